//! The short cuts of sweeps and comparisons, against the long way.

use crate::world;
use rulelab_core::random::soup;
use rulelab_core::{Board, Cells, Generation, Point, World};
use rulelab_engine::{Isa, Options, Simulation};
use rulelab_lab::{Outcome, SideBySide, Start, compare, ending};

/// Rules that are spread over all the Life-like ones.
fn life_like(index: u64) -> String {
    let bits = index.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 46;
    let counts = |first: u64| (0..9).filter(move |count| bits >> (first + count) & 1 == 1);
    let digits = |first| counts(first).map(|count| count.to_string()).collect::<String>();
    format!("B{}/S{}", digits(0), digits(9))
}

#[test]
fn boards_end_side_by_side_as_they_do_alone() {
    let mut outcomes = Vec::new();
    let cases = [("T7,6", 90, 8), ("K9*,5", 1, 64), ("P66,3", 70, 40), ("S5", 33, 2)];
    for (case, (topology, steps, window)) in cases.into_iter().enumerate() {
        let walls: Cells = (0..case as i64).map(|x| (Point::new(x, 1), 1)).collect();
        let start = |index: u64| {
            let world = world(&life_like(index), topology);
            let (width, height) = world.extent().size().unwrap();
            let open = |(point, _): &(Point, u8)| walls.get(*point) == 0;
            let cells: Cells = soup(index, 0.4, width, height, &[1]).iter().filter(open).collect();
            (world.board(cells, walls.clone(), 3), world)
        };
        let all: Vec<(Board, World)> = (0..SideBySide::FEWEST as u64 + 7).map(start).collect();
        let isas = Isa::available();
        let options = Options { isa: isas[case % isas.len()], ..Options::default() };
        let starts = Vec::from_iter(all.iter().map(|(board, world)| Start {
            world,
            board,
            options: &options,
        }));

        for (&start, found) in starts.iter().zip(SideBySide { steps, window }.endings(&starts)) {
            let run = start.simulation(steps).unwrap();
            let alone = ending(start, run, steps, window, Simulation::advance).unwrap();
            let found = found.expect("every rule is Life-like");
            assert_eq!(
                (found.board.hash(), found.changed, found.outcome, found.cycle),
                (alone.board.hash(), alone.changed, alone.outcome, alone.cycle),
                "{} on {topology}",
                start.world.rule().name()
            );
            outcomes.push(found.outcome);
        }
    }
    assert!(Outcome::ALL.iter().all(|outcome| outcomes.contains(outcome)));
}

/// The generation at which Life and HighLife part, and how many steps it took to tell.
fn compare_life_and_highlife(cells: Cells, topology: &str) -> (Option<Generation>, Generation) {
    let worlds = ["B3/S23", "B36/S23"].map(|rule| world(rule, topology));
    let board = worlds[0].board(cells, Cells::default(), 0);
    let options = Options::default();
    let starts = worlds.each_ref().map(|world| Start { world, board: &board, options: &options });
    let mut stepped = 0;
    let found = compare(starts, 2000, &mut |step| stepped = step).unwrap();
    (found.map(|divergence| divergence.boards[0].generation), stepped)
}

#[test]
fn a_comparison_ends_once_both_sides_repeat() {
    let cells =
        |points: &[(i64, i64)]| points.iter().map(|&(x, y)| (Point::new(x, y), 1)).collect();
    let block = [(0, 0), (1, 0), (0, 1), (1, 1)];
    let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    for (points, topology) in [(&block[..], "P0,0"), (&glider, "P0,0"), (&glider, "T8,8")] {
        let (parting, stepped) = compare_life_and_highlife(cells(points), topology);
        assert_eq!(parting, None);
        assert!(stepped < 100, "{stepped} steps on {topology}");
    }

    // In a box a glider does not repeat until it has met the edge, some 230 generations on.
    let (_, stepped) = compare_life_and_highlife(cells(&glider), "P60,60");
    assert!(stepped > 220, "{stepped} steps");
}
