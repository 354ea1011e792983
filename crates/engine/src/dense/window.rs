//! Chooses the frame: all of a bounded board, or a window on an infinite one.

use super::bits::BitBoard;
use super::bytes::ByteBoard;
use super::frame::{CELLS_PER_THREAD, Frame};
use crate::engine::{Deadline, Engine};
use crate::engine_kind::EngineKind;
use crate::setup::Setup;
use rulelab_core::{Bounds, Cells, Content, Generation, Point, Result};
use std::sync::Arc;

pub(crate) fn start(setup: &Arc<Setup>, cells: Cells) -> Result<Box<dyn Engine>> {
    let Some((width, height)) = setup.world.extent().size() else {
        return Ok(Box::new(Window::around(setup, cells)?));
    };
    let frame = Frame::new(Point::default(), width as usize, height as usize);
    start_in(frame, setup, cells)
}

fn start_in(frame: Frame, setup: &Arc<Setup>, cells: Cells) -> Result<Box<dyn Engine>> {
    if !setup.prefers_bits() {
        match ByteBoard::new(setup, frame, &cells) {
            // Bits take less room.
            Err(error) if error.is_out_of_memory() && setup.has_circuits() => {}
            bytes => return Ok(Box::new(bytes?)),
        }
    }
    Ok(Box::new(BitBoard::new(setup, frame.folded_for(setup.world.rule()), cells)?))
}

/// The cells of the frame that a pattern within `bounds` would get, once it has spread by `growth`
/// on every side.
pub(crate) fn frame_area(setup: &Setup, bounds: Bounds, growth: i128) -> f64 {
    let extent = setup.world.extent();
    let margin = margin_for(setup, bounds) + growth;
    let (_, width) = span(extent.width, bounds.x, bounds.width, margin);
    let (_, height) = span(extent.height, bounds.y, bounds.height, margin);
    width as f64 * height as f64
}

/// How much of a frame of this area each thread steps.
pub(crate) fn area_per_thread(setup: &Setup, area: f64) -> f64 {
    area / (area / CELLS_PER_THREAD as f64).clamp(1.0, setup.options.threads.max(1) as f64)
}

/// A frame with a margin along each infinite axis, renewed before the pattern could cross it.
struct Window {
    setup: Arc<Setup>,
    /// None once the board is empty, which it then stays.
    inner: Option<Box<dyn Engine>>,
    safe_steps: Generation,
}

impl Window {
    fn around(setup: &Arc<Setup>, cells: Cells) -> Result<Self> {
        let Some(bounds) = cells.bounds() else {
            return Ok(Self { setup: setup.clone(), inner: None, safe_steps: 0 });
        };
        let extent = setup.world.extent();
        let margin = margin_for(setup, bounds);
        let (x, width) = span(extent.width, bounds.x, bounds.width, margin);
        let (y, height) = span(extent.height, bounds.y, bounds.height, margin);
        if width.max(height) > i32::MAX.into() {
            let what = format!("a dense board of {width} x {height}");
            return Err(setup.limits().out_of_memory(&what));
        }

        let corner = Point::new(x as i64, y as i64);
        let frame = Frame::new(corner, width as usize, height as usize);
        let safe_steps = margin as Generation / setup.range() as Generation;
        Ok(Self { setup: setup.clone(), inner: Some(start_in(frame, setup, cells)?), safe_steps })
    }
}

/// Grows with the pattern, so that renewals stay rare, and lasts for at least four steps.
fn margin_for(setup: &Setup, bounds: Bounds) -> i128 {
    let extent = setup.world.extent();
    let shortest_infinite = match (extent.width, extent.height) {
        (Some(_), _) => bounds.height,
        (_, Some(_)) => bounds.width,
        (None, None) => bounds.width.min(bounds.height),
    };
    (shortest_infinite / 8).max(64).max(4 * setup.range() as i128)
}

/// The frame's start and length along one axis, given the pattern's.
fn span(board_length: Option<u32>, start: i128, length: i128, margin: i128) -> (i128, i128) {
    if let Some(board_length) = board_length {
        return (0, board_length.into());
    }
    let first = (start - margin).div_euclid(64) * 64;
    (first, start + length + margin - first)
}

impl Engine for Window {
    fn kind(&self) -> EngineKind {
        EngineKind::Dense
    }

    fn advance(
        &mut self,
        generation: Generation,
        steps: Generation,
        deadline: Deadline,
    ) -> Result<Generation> {
        if self.safe_steps == 0
            && let Some(inner) = self.inner.take()
        {
            let cells = inner.content().into_cells(self.setup.limits())?;
            // The memory limit allows for one frame at a time.
            drop(inner);
            *self = Self::around(&self.setup, cells)?;
        }
        let Some(inner) = &mut self.inner else { return Ok(steps) };
        let done = inner.advance(generation, steps.min(self.safe_steps), deadline)?;
        self.safe_steps -= done;
        Ok(done)
    }

    fn held_bytes(&self) -> u128 {
        self.inner.as_ref().map_or(0, |inner| inner.held_bytes())
    }

    fn stored_counts(&self) -> Option<Vec<u64>> {
        self.inner.as_ref()?.stored_counts()
    }

    fn stored_population(&mut self) -> Option<u64> {
        self.inner.as_mut()?.stored_population()
    }

    fn content(&self) -> Content {
        match &self.inner {
            Some(inner) => inner.content(),
            None => Cells::default().into(),
        }
    }
}
