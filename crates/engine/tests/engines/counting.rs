//! What is counted in bit planes, against a count of one cell at a time.

use crate::case::{Area, Case, Walls, with};
use crate::strategies::{any_bounded_area, any_rule, any_walls, case_of, seeded};
use proptest::prelude::*;
use rulelab_core::{Cells, CheckedRule, Offset, Origin, Point, State, reference};
use rulelab_engine::{EngineKind, Isa, Options};
use rulelab_plugin::{Cell, Error, Rule, RuleInfo};
use std::collections::BTreeMap;

const WINDOW: [Offset; 4] =
    [Offset::new(0, 0), Offset::new(1, 0), Offset::new(0, 1), Offset::new(2, 1)];

fn points(case: &Case) -> impl Iterator<Item = Point> {
    let (width, height) = case.world.extent().size().unwrap();
    (0..height.into()).flat_map(move |y| (0..width.into()).map(move |x| Point::new(x, y)))
}

fn windows_by_hand(case: &Case, cells: &Cells) -> Vec<u64> {
    let mut counts = BTreeMap::new();
    for Point { x, y } in points(case) {
        let under = WINDOW.map(|at| Point::new(x + i64::from(at.dx), y + i64::from(at.dy)));
        if under.iter().all(|&at| case.world.extent().contains(at) && case.walls.get(at) == 0) {
            *counts.entry(under.map(|at| cells.get(at))).or_insert(0) += 1;
        }
    }
    let mut counts: Vec<u64> = counts.into_values().collect();
    counts.sort_unstable();
    counts
}

fn assert_counts_are_right(case: &Case) {
    let dense = Isa::available().into_iter().map(|isa| Options { isa, ..with(EngineKind::Dense) });
    for options in dense.chain([with(EngineKind::Reference)]) {
        let mut simulation = case.start(&options, 0);
        let before = simulation.view().unwrap().unwrap().into_owned();
        simulation.advance(1).unwrap();
        let cells = simulation.cells().unwrap();
        let view = simulation.view().unwrap().unwrap();

        let mut by_state = vec![0; case.world.rule().states().next_power_of_two()];
        for point in points(case) {
            by_state[usize::from(cells.get(point))] += 1;
        }
        assert_eq!(view.count_by_state(), by_state);
        let changed = points(case).filter(|&at| cells.get(at) != case.cells.get(at)).count();
        assert_eq!(view.count_differences(&before), changed as u64);
        assert_eq!(simulation.count_windows(WINDOW).unwrap(), windows_by_hand(case, &cells));
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn counts_match(rule in any_rule(), area in any_bounded_area(), walls in any_walls()) {
        assert_counts_are_right(&case_of(rule, &area, walls));
    }
}

/// Each cell takes the state of the one on its left, but now and then a 2 becomes a 0.
struct Shift {
    decay: f64,
}

impl Rule for Shift {
    fn info(&self) -> RuleInfo {
        RuleInfo::new("shift", 3, [Offset::new(-1, 0)]).with_draws([self.decay])
    }

    fn next(&self, cell: Cell<'_>) -> Result<State, Error> {
        Ok(if cell.neighbors[0] == 2 && cell.draws == 1 { 0 } else { cell.neighbors[0] })
    }
}

fn shifting(decay: f64, width: u32, height: u32) -> Case {
    let rule = CheckedRule::new(std::sync::Arc::new(Shift { decay }), &Origin::Linked).unwrap();
    Case::soup(rule, &Area::new(format!("T{width},{height}"), width, height), Walls::None, 3)
}

#[test]
fn a_folded_row_and_a_tall_board_count_each_cell_once() {
    for (width, height) in
        [(128, 1), (130, 1), (1100, 1), (2049, 1), (3, 1100), (1, 700), (70, 1100)]
    {
        assert_counts_are_right(&shifting(0.0, width, height));
    }
}

#[test]
fn a_step_is_forced_just_when_the_reference_says_so() {
    let case = shifting(0.3, 70, 2);
    let mut simulation = case.start(&with(EngineKind::Dense), 0);
    let mut answers = Vec::new();
    for generation in 0..40 {
        let cells = simulation.cells().unwrap();
        let view = reference::View::new(&case.world, &cells, &case.walls, generation).unwrap();
        answers.push(simulation.is_forced().unwrap());
        assert_eq!(answers.last(), Some(&view.is_forced().unwrap()), "{generation}");
        simulation.advance(1).unwrap();
    }
    assert!(answers.contains(&true) && answers.contains(&false));
}

/// No engine could step through the long leg.
#[test]
fn a_random_rule_is_not_stepped_once_luck_has_no_say() {
    // While a 2 is left, the board often comes back by chance.
    let case = shifting(0.004, 6, 3);
    let mut stepped = case.start(&with(EngineKind::Dense), 0);
    stepped.advance(6000 + (1 << 100) % 6).unwrap();
    assert_eq!(stepped.cells().unwrap().highest_state(), 1);

    let mut skipped = case.start(&Options::default(), 0);
    skipped.advance(1 << 100).unwrap();
    assert!(skipped.holds(&stepped.cells().unwrap()).unwrap());
}
