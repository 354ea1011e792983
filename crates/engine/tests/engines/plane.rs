//! The plane that is loaded again and again, and edited while it runs.

use crate::case::{Area, Walls, with};
use crate::strategies::{any_rule, case_of, seeded};
use proptest::prelude::*;
use rulelab_core::{Background, Cells, LiveCell};
use rulelab_engine::{EngineKind, Options, Plane, Simulation};

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn edits_between_rounds_match_the_reference(rule in any_rule()) {
        prop_assume!(Background::of(&rule.checked()).unwrap().is_ok());
        let case = case_of(rule, &Area::plane(8), Walls::None);
        prop_assume!(case.world.rule().range() <= 2);
        let soup = case.cells.listed();
        let far: Vec<LiveCell> = soup.iter().map(|cell| cell.moved(59, 0)).collect();
        let mut plane = Plane::new(&case.world, 0, &Options::default()).unwrap();
        plane.load(&far, 1).unwrap();
        plane.advance(3).unwrap();
        plane.load(&soup, 0).unwrap();

        let mut cells = case.cells.clone();
        for leg in 0..3 {
            let board = case.world.board(cells, Cells::default(), 8 * leg);
            let mut reference = Simulation::new(&case.world, board, 0, &with(EngineKind::Reference)).unwrap();
            reference.advance(8).unwrap();
            plane.advance(8).unwrap();
            cells = reference.cells().unwrap();
            assert!(plane.cells() == cells.listed(), "leg {leg}");
            assert_eq!(plane.population(), cells.population());

            let erased: Vec<LiveCell> = cells.listed().into_iter().filter(|cell| cell.x < -10).collect();
            plane.erase(&erased).unwrap();
            plane.put(&far).unwrap();
            cells.clear(&Cells::of_list(&erased));
            cells.overlay(&Cells::of_list(&far));
        }
    }
}
