//! The sparse engine: the plane as tiles, of which only those near a change are stepped.
//!
//! A round advances tiles by the same few generations, from one of two buffers into the other. The
//! buffer written holds the tile as it was two rounds ago. If nothing within reach of a tile
//! differs from then, and no draw mattered, it already holds the answer. So still lifes, and
//! oscillators whose period divides two rounds, cost nothing.

mod bits;
mod buffer;
mod bytes;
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
use rulelab_core::{Cells, Result};
use std::sync::Arc;

pub(crate) fn start(setup: &Arc<Setup>, cells: &Cells) -> Result<Box<dyn Engine>> {
    Ok(with_tiles(setup, cells)?)
}

fn with_tiles(setup: &Arc<Setup>, cells: &Cells) -> Result<Box<dyn Listing>> {
    if !setup.has_circuits() {
        Ok(Box::new(Sparse::new(setup, ByteTiles::new(setup), cells)?))
    } else if setup.range() <= 2 {
        Ok(Box::new(Sparse::new(setup, NarrowHalo::new(setup), cells)?))
    } else {
        Ok(Box::new(Sparse::new(setup, WideHalo::new(setup), cells)?))
    }
}
