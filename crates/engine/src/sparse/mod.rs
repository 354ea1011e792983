//! The sparse engine: the board as tiles, of which only those near a change are stepped.
//!
//! A round advances tiles by the same few generations, from one of two buffers into the other. The
//! buffer written holds the tile as it was two rounds ago. If nothing within reach of a tile
//! differs from then, and no draw mattered, it already holds the answer. So still lifes, and
//! oscillators whose period divides two rounds, cost nothing.

mod bits;
mod buffer;
mod bytes;
mod edges;
mod grid;
mod plane;
mod queue;
mod rounds;
mod tile_set;
mod tiling;

pub use plane::{Lone, Plane};

use crate::engine::Engine;
use crate::setup::Setup;
use bits::{NarrowHalo, WideHalo};
use bytes::ByteTiles;
use rounds::{Listing, Sparse};
use rulelab_core::questions::Stepping;
use rulelab_core::{Background, BuiltInTopology, Cells, Extent, Result, World};
use std::sync::Arc;

/// The widest halo of a tile of bits.
const WIDEST_HALO: usize = 8;

/// Why it cannot run `world`, if it cannot.
pub(crate) fn objection(world: &World) -> Option<&'static str> {
    let Extent { width, height } = world.extent();
    let rule = world.rule();
    let is_narrow = |length: u32| (length as usize) < rule.range().max(WIDEST_HALO);
    let stays_empty =
        || matches!(Background::of(rule), Ok(Ok(background)) if background.is_empty());
    if world.extent() == Extent::PLANE {
        None
    } else if !wraps(world) && !world.topology().built_in().is_some_and(BuiltInTopology::is_open) {
        Some("runs only on the plane, a box or a plain torus")
    } else if width.into_iter().chain(height).any(is_narrow) {
        Some("runs no board that is narrower than 8 cells or than the rule's range")
    } else if world.extent().size().is_some() && !stays_empty() {
        Some("runs a rule with birth on 0 only on an infinite board")
    } else if rule.stepping() == Stepping::Blocks && rule.has_chances() {
        Some("runs a block rule with chance only on the plane")
    } else {
        None
    }
}

/// Whether opposite edges join.
fn wraps(world: &World) -> bool {
    world.topology().built_in().is_some_and(BuiltInTopology::is_plain_torus)
}

/// Whether its tiles are of bits.
pub(crate) fn has_bits(setup: &Setup) -> bool {
    setup.prefers_bits() && setup.range() <= WIDEST_HALO
}

pub(crate) fn start(setup: &Arc<Setup>, cells: &Cells) -> Result<Box<dyn Engine>> {
    Ok(with_tiles(setup, cells)?)
}

fn with_tiles(setup: &Arc<Setup>, cells: &Cells) -> Result<Box<dyn Listing>> {
    if !has_bits(setup) {
        Ok(Box::new(Sparse::new(setup, ByteTiles::new(setup), cells)?))
    } else if setup.range() <= 2 {
        Ok(Box::new(Sparse::new(setup, NarrowHalo::new(setup), cells)?))
    } else {
        Ok(Box::new(Sparse::new(setup, WideHalo::new(setup), cells)?))
    }
}
