//! Boards and rules that an engine lays out in a way of its own.

use crate::case::{Area, Case, Walls, with};
use crate::rules::{self, Family, NoiseRule};
use crate::strategies::{Edges, any_edges, any_rule, any_walls, case_of, seeded};
use proptest::prelude::*;
use proptest::sample::select;
use rulelab_core::{CheckedRule, Offset, Origin, Point, State};
use rulelab_engine::{EngineKind, Options, analyze};
use rulelab_plugin::{Cell, Error, Rule, RuleInfo, Sum};
use std::sync::Arc;

/// The reference engine would take too long for a wide rule on these boards.
fn any_near_rule() -> impl Strategy<Value = NoiseRule> {
    any_rule().prop_filter("too wide", |rule| rule.checked().info().neighborhood.len() <= 25)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_narrow_board_is_folded_into_strips(
        rule in any_near_rule(),
        edges in any_edges(),
        width in prop_oneof![1..6u32, Just(30)],
        height in 512..530u32,
        walls in any_walls(),
    ) {
        case_of(rule, &edges.area(width, height), walls).assert_engines_agree(&[1, 2]);
    }

    #[test]
    fn tiles_fit_a_board_of_any_size(
        rule in any_near_rule(),
        edges in select(&[Edges::Torus, Edges::Box][..]),
        width in 8..80u32,
        height in 8..60u32,
        walls in any_walls(),
    ) {
        let rule = NoiseRule { birth_on_zero: false, ..rule };
        let case = case_of(rule, &edges.area(width, height), walls);
        prop_assert_eq!(EngineKind::Sparse.objection(&case.world), None);
        case.assert_engines_agree(&[8, 3]);
    }
}

#[test]
fn a_glider_wakes_the_tiles_across_an_edge() {
    let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    for topology in ["T61,50", "T0,31", "T25,0", "P61,50", "T9,100"] {
        for turned in [false, true] {
            let at = |(x, y)| if turned { Point::new(4 - x, 4 - y) } else { Point::new(x, y) };
            Case::pattern(rules::life(), topology, &glider.map(at), 0).assert_engines_agree(&[300]);
        }
    }
}

#[test]
fn auto_steps_only_what_is_busy() {
    let soup = |side| Case::soup(rules::life(), &Area::new("T600,600", side, side), Walls::None, 1);
    for (side, first, last) in
        [(20, EngineKind::Sparse, EngineKind::Sparse), (600, EngineKind::Dense, EngineKind::Sparse)]
    {
        let mut simulation = soup(side).start(&Options::default(), 0);
        assert_eq!(simulation.engine(), first);
        simulation.advance(9000).unwrap();
        assert_eq!(simulation.engine(), last);
        assert!(simulation.holds(&soup(side).run(&with(EngineKind::Dense), &[9000])[0]).unwrap());
    }

    let seeds = Case::soup(rules::seeds(), &Area::new("T600,600", 20, 20), Walls::None, 1);
    let mut simulation = seeds.start(&Options::default(), 0);
    simulation.advance(600).unwrap();
    assert_eq!(simulation.engine(), EngineKind::Dense);
}

#[test]
fn hashlife_has_small_leaves_under_a_large_circuit() {
    let rule = (0..).map(|seed| NoiseRule::new(Family::LargeTable, seed));
    let rule = rule.map(NoiseRule::checked).find(|rule| rule.states() == 6).unwrap();
    assert!(analyze(&rule).unwrap().gates.unwrap() > 1000);
    for walls in [Walls::None, Walls::Scattered] {
        Case::soup(rule.clone(), &Area::plane(20), walls, 1).assert_engines_agree(&[32, 7]);
    }
}

#[test]
fn a_rule_of_range_17_gets_a_circuit() {
    let rules = (0..).map(|seed| NoiseRule::new(Family::WideSquare, seed).checked());
    let rule = rules.into_iter().find(|rule| rule.range() == 17).unwrap();
    assert!(analyze(&rule).unwrap().gates.is_some());
    Case::soup(rule, &Edges::Klein.area(70, 20), Walls::Scattered, 1).assert_engines_agree(&[2]);
}

/// Empty space goes through all its states.
struct Clock(u32);

impl Rule for Clock {
    fn info(&self) -> RuleInfo {
        RuleInfo::new("clock", self.0, Offset::MOORE).with_sums([Sum::count(1, 8)])
    }

    fn next(&self, cell: Cell<'_>) -> Result<State, Error> {
        let waits = cell.sums[0] == 2 || cell.sums[0] == 3;
        Ok(((u32::from(cell.state) + u32::from(!waits)) % self.0) as State)
    }
}

#[test]
fn a_background_may_have_a_long_cycle() {
    for states in [11, 256] {
        let rule = CheckedRule::new(Arc::new(Clock(states)), &Origin::Linked).unwrap();
        let case = Case::soup(rule, &Area::plane(12), Walls::None, 2);
        assert_eq!(case.world.phases(), states as usize);
        case.assert_engines_agree(&[1, 6, 20]);
    }
}
