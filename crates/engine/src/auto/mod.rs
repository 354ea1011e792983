//! What `auto` adds to the fixed engines: a choice among them, and the skipping of cycles on a
//! bounded board.

mod focusing;
mod looping;
mod resting;
mod switching;
mod tuning;

pub use tuning::Tuning;

use crate::dense;
use crate::engine::Engine;
use crate::setup::Setup;
use focusing::Focusing;
use looping::Looping;
use resting::Resting;
use rulelab_core::{Content, Extent, Generation, Result};
use std::sync::Arc;
use switching::Switching;

/// A copy of a board with more cells would cost too much memory.
const LARGEST_WATCHED: u64 = 1 << 26;

/// `end` is the generation that the run is expected to end at.
pub(crate) fn start(
    setup: &Arc<Setup>,
    content: Content,
    end: Generation,
    tuning: Tuning,
) -> Result<Box<dyn Engine>> {
    if setup.world.extent() == Extent::PLANE {
        return Ok(Box::new(Switching::new(setup, content, end, tuning)?));
    }
    let cells = content.into_cells(setup.limits())?;
    let engine = if Focusing::suits(setup, tuning) {
        Box::new(Focusing::new(setup, cells, tuning)?)
    } else {
        dense::start(setup, cells)?
    };
    if !can_watch(&*engine, setup) {
        Ok(engine)
    } else if setup.world.rule().is_random() {
        Ok(Box::new(Resting::new(engine, setup, tuning)))
    } else {
        Ok(Box::new(Looping::new(engine, setup, tuning)))
    }
}

/// Whether the board is bounded, and there is room for the copies that show a cycle.
fn can_watch(engine: &dyn Engine, setup: &Setup) -> bool {
    let Some((width, height)) = setup.world.extent().size() else { return false };
    let area = u64::from(width) * u64::from(height);
    // The saved cells come on top of what the engine has allowed for.
    let copy_bytes = u128::from(area) * setup.planes() as u128 / 6;
    area <= LARGEST_WATCHED
        && setup.limits().check_total(engine.held_bytes() + 2 * copy_bytes, "").is_ok()
}
