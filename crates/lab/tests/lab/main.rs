//! Experiments against published facts and against plain stepping.

mod short_cuts;

use rulelab_core::random::soup;
use rulelab_core::{BuiltInTopology, Cells, CheckedRule, Generation, Limits, Point, Source, World};
use rulelab_engine::{Options, Shape};
use rulelab_lab::{
    Divergence, Identity, Outcome, PatternKind, Start, compare, differences, ending, identify,
    speed, symmetries,
};

const PLANE: &str = "P0,0";
const GLIDER: &str = "bo$2bo$3o!";
const GOSPER_GLIDER_GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
    2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

fn rule(text: &str) -> CheckedRule {
    rulelab_rules::parse(text).unwrap().unwrap()
}

fn world(rule_text: &str, topology: &str) -> World {
    let topology = BuiltInTopology::spelled(topology).unwrap().unwrap();
    World::new(rule(rule_text), topology.into(), 0).unwrap()
}

fn cells(rle: &str) -> Cells {
    let limits = Limits::default();
    let document = rulelab_formats::rle::read(&Source::new("test", rle), &limits).unwrap();
    document.content.into_cells(&limits).unwrap()
}

fn identify_among_walls(topology: &str, cells: Cells, walls: Cells, limit: u64) -> Identity {
    let world = world("B3/S23", topology);
    let board = world.board(cells, walls, 0);
    let start = Start { world: &world, board: &board, options: &Options::default() };
    identify(start, limit, &mut |_| {}).unwrap()
}

fn identify_on(topology: &str, cells: Cells, limit: u64) -> Identity {
    identify_among_walls(topology, cells, Cells::default(), limit)
}

fn identify_rle(rle: &str) -> Identity {
    identify_on(PLANE, cells(rle), 20_000)
}

#[test]
fn the_glider_is_known_by_every_measure() {
    let glider = identify_rle(GLIDER);
    assert_eq!(glider.kind, PatternKind::Spaceship);
    assert_eq!(glider.period, Some(4));
    assert_eq!(glider.displacement, Some((1, 1)));
    assert_eq!(glider.apgcode.as_deref(), Some("xq4_153"));
    assert_eq!(glider.population_range, Some((5, 5)));

    // LifeWiki gives these as the glider's rule ranges.
    let [totalistic, isotropic] = glider.rules.try_into().unwrap();
    assert_eq!(totalistic.least, "B3/S23");
    assert_eq!(totalistic.greatest, "B3678/S0235678");
    assert_eq!(isotropic.least, "B3aijn/S2ae3jnr");
}

#[test]
fn methuselahs_settle_when_the_lexicon_says() {
    let r_pentomino = identify_rle("b2o$2o$bo!");
    assert_eq!(r_pentomino.kind, PatternKind::Ash);
    assert_eq!(r_pentomino.settles_at, Some(1103));
    assert_eq!(r_pentomino.population, 116);

    let diehard = identify_rle("6bo$2o$bo3b3o!");
    assert_eq!(diehard.kind, PatternKind::Dies);
    assert_eq!(diehard.settles_at, Some(130));
    assert_eq!(diehard.population, 0);
}

#[test]
fn a_glider_on_its_way_to_a_collision_is_not_ash() {
    let mut both = cells(GLIDER);
    both.overlay(&cells("2o$2o!").moved(300, 300));
    assert_eq!(identify_on(PLANE, both.clone(), 1000).kind, PatternKind::Unknown);
    assert!(identify_on(PLANE, both, 5000).settles_at.unwrap() > 1100);
}

#[test]
fn a_glider_is_a_spaceship_only_if_no_wall_is_in_its_way() {
    let with_wall_at = |place: i64| {
        let walls = cells("2o$2o!").moved(place, place);
        identify_among_walls(PLANE, cells(GLIDER), walls, 5000).kind
    };
    assert_ne!(with_wall_at(300), PatternKind::Spaceship);
    assert_eq!(with_wall_at(-100), PatternKind::Spaceship);
}

#[test]
fn growth_is_recognized() {
    let gun = identify_rle(GOSPER_GLIDER_GUN);
    assert_eq!(gun.kind, PatternKind::Growing);
    assert_eq!(gun.period, Some(30));
}

#[test]
fn a_torus_lets_a_glider_fly_and_a_box_stops_it() {
    let one_to_the_left = |cell: Point| Point::new((cell.x + 11) % 12, cell.y);
    let across_the_edge =
        cells(GLIDER).iter().map(|(cell, state)| (one_to_the_left(cell), state)).collect();
    let flying = identify_on("T12,12", across_the_edge, 500);
    assert_eq!(flying.kind, PatternKind::Spaceship);
    assert_eq!(flying.settles_at, Some(0));
    assert_eq!(flying.period, Some(4));

    assert_eq!(identify_on("P12,12", cells(GLIDER), 500).kind, PatternKind::StillLife);
}

#[test]
fn speeds_are_written_as_the_field_writes_them() {
    assert_eq!(speed((1, -1), 4).unwrap(), "c/4 diagonal");
    assert_eq!(speed((-2, 0), 4).unwrap(), "c/2 orthogonal");
    assert_eq!(speed((0, 2), 5).unwrap(), "2c/5 orthogonal");
    assert_eq!(speed((1, 2), 6).unwrap(), "(2,1)c/6 oblique");
    assert_eq!(speed((1, 0), 1).unwrap(), "c orthogonal");
}

/// The cells of each generation up to `last`.
fn history(start: Start<'_>, last: usize) -> Vec<Cells> {
    let mut run = start.simulation(0).unwrap();
    let mut history = Vec::new();
    for _ in 0..=last {
        history.push(run.cells().unwrap());
        run.advance(1).unwrap();
    }
    history
}

/// The period with which generation `end` comes back in `history`, and where that cycle starts.
fn cycle_through(history: &[Cells], end: usize) -> Option<(u64, Generation)> {
    let period = (1..history.len() - end).find(|period| history[end + period] == history[end])?;
    let settles_at = (0..=end).find(|&step| history[step] == history[step + period]).unwrap();
    Some((period as u64, settles_at as Generation))
}

#[test]
fn an_ending_agrees_with_keeping_every_board() {
    const STEPS: usize = 150;
    const WINDOW: usize = 20;
    let rules = ["B3/S23", "B36/S125", "B02/S13", "B3/S45678", "B2/S"];

    let mut outcomes = Vec::new();
    for (seed, rule) in (0..60).zip(rules.iter().cycle()) {
        let world = world(rule, "T13,11");
        let board = world.board(soup(seed, 0.4, 13, 11, &[1]), Cells::default(), 0);
        let start = Start { world: &world, board: &board, options: &Options::default() };
        let history = history(start, STEPS + WINDOW);
        let changed = history[STEPS - 1].difference(&history[STEPS]).population();

        let run = start.simulation(0).unwrap();
        let found =
            ending(start, run, STEPS as Generation, WINDOW as u64, |run, steps| run.advance(steps))
                .unwrap();
        assert_eq!(found.cycle, cycle_through(&history, STEPS), "{rule} {seed}");
        assert_eq!(found.changed, Some(changed), "{rule} {seed}");
        outcomes.push(found.outcome);
    }
    assert!(Outcome::ALL.iter().all(|outcome| outcomes.contains(outcome)));
}

fn compare_life_and_highlife(rle: &str) -> Option<Divergence> {
    let life = world("B3/S23", PLANE);
    let highlife = world("B36/S23", PLANE);
    let board = life.board(cells(rle), Cells::default(), 0);
    let options = Options::default();
    let starts = [&life, &highlife].map(|world| Start { world, board: &board, options: &options });
    compare(starts, 50, &mut |_| {}).unwrap()
}

#[test]
fn life_and_highlife_differ_at_the_first_six() {
    assert!(compare_life_and_highlife(GLIDER).is_none());

    let divergence = compare_life_and_highlife("3o2$3o!").unwrap();
    let (cell, [life, highlife]) = divergence.first.unwrap();
    assert_eq!(divergence.boards[0].generation, 1);
    assert_eq!(cell, Point::new(1, 1));
    assert_eq!(life.next, 0);
    assert_eq!(highlife.next, 1);
    assert_eq!(life.neighbors.iter().filter(|(_, state)| *state == 1).count(), 6);
}

fn differing_cases(left: &str, right: &str) -> Vec<String> {
    let found = differences([&rule(left), &rule(right)], 9).unwrap();
    found.listed.into_iter().map(|difference| difference.case).collect()
}

#[test]
fn differing_transitions_are_listed() {
    assert_eq!(differing_cases("B3/S23", "B36/S2-i3"), ["B6", "S2i"]);
    assert_eq!(differing_cases("345/2/4", "34/2/4"), ["state 1, neighbors: 5 in state 1"]);
    assert_eq!(
        differing_cases("R9,C2,S5-9,B7", "R9,C2,S5-9,B7-8"),
        ["state 0, neighbors: 8 in state 1"]
    );
    assert!(differing_cases("B3/S23", "1,3,3,3,4").is_empty());
}

fn symmetries_of(text: &str) -> Vec<&'static str> {
    let rule = rule(text);
    symmetries(&rule, &Shape::declared(&rule)).unwrap().unwrap()
}

#[test]
fn symmetries_are_found() {
    assert_eq!(symmetries_of("B2-a/S12").len(), 6);
    assert_eq!(symmetries_of("B2/S34H"), ["half turn", "diagonal mirror", "antidiagonal mirror"]);
    assert_eq!(symmetries_of("W90"), ["left-right mirror"]);
    assert!(symmetries_of("W30").is_empty());
}
