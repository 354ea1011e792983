//! The engines by name, and what each can run.

use crate::sparse;
use rulelab_core::{Extent, World};

/// Which engine runs a board. The result is the same with each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EngineKind {
    /// Whichever is likely to be fastest, changing during the run if need be.
    #[default]
    Auto,
    /// One cell at a time.
    Reference,
    /// Every cell of a rectangle.
    Dense,
    /// Only the tiles where something happens.
    Sparse,
    /// A memoized quadtree, for regular patterns and huge numbers of generations.
    HashLife,
}

impl EngineKind {
    /// Every kind.
    pub const ALL: [Self; 5] =
        [Self::Auto, Self::Reference, Self::Dense, Self::Sparse, Self::HashLife];

    /// The name that users type.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Reference => "reference",
            Self::Dense => "dense",
            Self::Sparse => "sparse",
            Self::HashLife => "hashlife",
        }
    }

    /// Why this engine cannot run `world`, if it cannot. `Auto` then stands in for it.
    pub fn objection(self, world: &World) -> Option<&'static str> {
        match self {
            Self::Sparse => sparse::objection(world),
            Self::HashLife if world.extent() != Extent::PLANE => Some("runs only on the plane"),
            Self::HashLife if world.rule().is_random() => Some("runs no random rule"),
            Self::HashLife if world.rule().range() > 1 => Some("runs only rules of range 1"),
            Self::HashLife if !has_aligned_periods(world) => {
                Some("runs no rule or background with a period other than 1, 2, 4 or 8")
            }
            _ => None,
        }
    }
}

/// Whether the rule is the same for all of HashLife's squares, which lie 8 cells and 8 generations
/// apart.
fn has_aligned_periods(world: &World) -> bool {
    let period = world.rule().period();
    [period.x as usize, period.y as usize, world.phases()].iter().all(|period| 8 % period == 0)
}
