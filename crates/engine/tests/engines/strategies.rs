//! Random rules and boards for the property tests. Each shrinks toward the plainest.

use crate::case::{Area, Case, Walls};
use crate::rules::{Family, NoiseRule};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// The same cases in every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(2),
        cases,
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// How the edges of a bounded board meet.
#[derive(Clone, Copy, Debug)]
pub enum Edges {
    Torus,
    Box,
    TorusShiftedAcross,
    TorusShiftedDown,
    Klein,
    KleinShiftedAcross,
    KleinShiftedDown,
    CrossSurface,
    Sphere,
}

impl Edges {
    const ALL: [Self; 9] = [
        Self::Torus,
        Self::Box,
        Self::TorusShiftedAcross,
        Self::TorusShiftedDown,
        Self::Klein,
        Self::KleinShiftedAcross,
        Self::KleinShiftedDown,
        Self::CrossSurface,
        Self::Sphere,
    ];

    /// A board of this size, or as near to it as these edges allow.
    pub fn area(self, mut width: u32, mut height: u32) -> Area {
        match self {
            Self::KleinShiftedAcross => width = width.next_multiple_of(2),
            Self::KleinShiftedDown => height = height.next_multiple_of(2),
            Self::Sphere => {
                width = width.min(70);
                height = width;
            }
            _ => {}
        }
        let topology = match self {
            Self::Torus => format!("T{width},{height}"),
            Self::Box => format!("P{width},{height}"),
            Self::TorusShiftedAcross => format!("T{width}+5,{height}"),
            Self::TorusShiftedDown => format!("T{width},{height}-3"),
            Self::Klein => format!("K{width},{height}*"),
            Self::KleinShiftedAcross => format!("K{width}*+1,{height}"),
            Self::KleinShiftedDown => format!("K{width},{height}*+1"),
            Self::CrossSurface => format!("C{width},{height}"),
            Self::Sphere => format!("S{width}"),
        };
        Area::new(topology, width, height)
    }
}

pub fn any_edges() -> impl Strategy<Value = Edges> {
    select(&Edges::ALL[..])
}

pub fn any_walls() -> impl Strategy<Value = Walls> {
    select(&[Walls::None, Walls::Scattered][..])
}

prop_compose! {
    pub fn any_rule()(
        family in select(&Family::ALL[..]),
        seed in 0..1_000_000u64,
        is_random in prop::bool::weighted(0.3),
        birth_on_zero in prop::bool::weighted(0.2),
    ) -> NoiseRule {
        NoiseRule { family, seed, is_random, birth_on_zero }
    }
}

prop_compose! {
    /// Widths lie around one and two words, or need every width of kernel.
    pub fn any_bounded_area()(
        edges in any_edges(),
        width in prop_oneof![1..12u32, 60..70u32, 126..131u32, Just(583)],
        height in 1..26u32,
    ) -> Area {
        // The reference engine is slow.
        edges.area(width, if width > 200 { height.min(4) } else { height })
    }
}

/// The plane in half of the cases, since only it has every engine.
pub fn any_infinite_area() -> impl Strategy<Value = Area> {
    select(
        &["P0,0", "P0,0", "P0,0", "P0,0", "P0,0", "T0,14", "P20,0", "T20,0", "P0,27", "T50,0"][..],
    )
    .prop_map(|topology| Area::new(topology, 20, 14))
}

pub fn case_of(rule: NoiseRule, area: &Area, walls: Walls) -> Case {
    let mut case = Case::soup(rule.checked(), area, walls, rule.seed);
    case.needs_circuit = rule.family.always_gets_a_circuit();
    case
}
