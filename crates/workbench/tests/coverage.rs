//! Coverage, held against a plain mutate-and-rerun.

use rulelab_core::{Generation, Hash};
use rulelab_engine::{EngineKind, Options};
use rulelab_lab::coverage::{Pins, Watch};
use rulelab_workbench::coverage::coverage;
use rulelab_workbench::job::{Job, prepare};
use rulelab_workbench::sampling::{Schedule, Silent};
use rulelab_workbench::{Scenario, Workbench};
use std::collections::BTreeSet;

fn scenario(text: &str) -> Scenario {
    Scenario::parse("a.toml", text).unwrap()
}

fn hashes(job: &Job, steps: &BTreeSet<Generation>, engine: EngineKind) -> Vec<Hash> {
    let mut hashes = Vec::new();
    let options = Options { engine, ..Options::default() };
    let last = *steps.last().unwrap();
    let add = |board: &rulelab_core::Board| {
        hashes.push(board.hash());
        Ok(())
    };
    job.sample(last, &Schedule::At(steps.clone()), &options, add).unwrap();
    hashes
}

#[test]
fn a_transition_is_pinned_just_when_its_mutant_changes_a_recorded_board() {
    // A small board takes notes, and a large one runs under a marker.
    let cases = [
        ("tlife", "T9,9", 0.3),
        ("Life", "T96,96", 0.04),
        ("HighLife", "plane", 0.3),
        ("B013/S0", "plane", 0.05),
        ("StarWars", "klein", 0.2),
        ("WireWorld", "box", 0.2),
        ("LifeHistory", "T80,80", 0.05),
        ("p2life", "T80,80", 0.06),
        ("sir(beta=0.05)", "T80,80", 0.001),
        ("q2r", "T80,80", 0.01),
        ("critters", "T80,80", 0.002),
        ("sand(slip=0.5)", "P80,80", 0.003),
        ("B45/S34L", "T64,64", 0.15),
    ];
    // Few generations are recorded, so that most mutants must be run, and some heal in time.
    let recorded = BTreeSet::from([7, 20]);
    for (seed, (rule, topology, density)) in cases.into_iter().enumerate() {
        let size = if topology.contains(',') { "" } else { "board.width = 10\nboard.height = 10" };
        let text = format!(
            "rule = '{rule}'\ntopology = '{topology}'\nseed = {seed}\nboard.random = {density}\n{size}"
        );
        let job = prepare(&scenario(&text).spec, &Workbench::new()).unwrap();
        let pins = Pins::new(job.world.rule()).unwrap();
        let reachable = pins.loose();

        let own = hashes(&job, &recorded, EngineKind::Reference);
        let is_loose = |&index: &usize| {
            let mutant = pins.transitions().mutant(index).unwrap();
            let world = job.world.under(mutant).unwrap();
            let board = world.board(job.board.content.clone(), job.board.walls.clone(), 0);
            hashes(&Job { world, board, ..job.clone() }, &recorded, EngineKind::Auto) == own
        };
        let loose: BTreeSet<usize> = reachable.iter().copied().filter(is_loose).collect();
        assert!(!loose.is_empty() && loose != reachable, "{rule} shows nothing");

        let watch =
            Watch { recorded: &recorded, horizon: Some(20), breaks_expectation: &|_| Ok(false) };
        pins.add_run(job.start(&Options::default()), &watch).unwrap();
        assert_eq!(pins.loose(), loose, "{rule}");
    }
}

/// Life with the transition of this name the other way, as a rule string.
fn life_but(name: &str) -> String {
    let counts = |prefix: char, own: &str| -> String {
        let has = |count: &char| own.contains(*count) != (name == format!("{prefix}{count}"));
        ('0'..='8').filter(has).collect()
    };
    format!("B{}/S{}", counts('B', "3"), counts('S', "23"))
}

/// All that a test of `text` under `rule` would notice.
fn outcome(rule: &str, text: &str) -> (Vec<String>, usize) {
    let scenario = scenario(&format!("rule = '{rule}'\n{text}"));
    let found =
        rulelab_workbench::snapshot::evaluate(&scenario, None, &Workbench::new()).unwrap().unwrap();
    let snapshot = found.text.unwrap_or_default();
    let hashes = snapshot.lines().filter_map(|line| Some(line.split_once(", hash ")?.1.to_owned()));
    (hashes.collect(), found.failures.len())
}

#[test]
fn a_transition_of_life_is_pinned_just_when_a_test_would_notice_its_change() {
    let boards = [
        "topology = 'T16,16'\ngenerations = 40\nboard.pattern = 'r-pentomino'",
        "topology = 'T16,16'\ngenerations = 0\nboard.pattern = 'toad'\nexpect.period = 2",
        "topology = 'T6,6'\ngenerations = 9\nsweep = { random = [0.3], seed = [1, 2] }\nexpect.always.population.max = 20",
        "topology = 'T12,12'\ngenerations = 3\nboard.pattern = 'block'\nexpect.max_damage.max = 0.03",
        "topology = 'ring'\ngenerations = 7\nboard.cells = 'O..OO.....'",
    ];
    let names = || {
        ['B', 'S']
            .into_iter()
            .flat_map(|prefix| (0..=8).map(move |count| format!("{prefix}{count}")))
    };
    for text in boards {
        let (hashes, failures) = outcome("B3/S23", text);
        let is_loose = |name: &String| {
            let mutant = outcome(&life_but(name), text);
            mutant.0 == hashes && mutant.1 <= failures
        };
        let loose: Vec<String> = names().filter(is_loose).collect();
        assert!((1..18).contains(&loose.len()), "{text} shows nothing");

        let found = coverage(&[&scenario(text)], &Workbench::new(), &Silent).unwrap();
        assert_eq!(found.rules[0].loose, loose, "{text}");
    }
}
