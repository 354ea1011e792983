//! Tells when two runs that have agreed so far will agree for ever.
//!
//! In Brent's way, the cells are held against one saved copy, which is renewed each time that the
//! run has doubled in length.

use crate::start::Start;
use rulelab_core::{Cells, Extent, Generation, Period};

struct Saved {
    step: Generation,
    cells: Cells,
    population: u64,
}

pub(crate) struct Repeating<'a> {
    sides: [Start<'a>; 2],
    /// Whether cells do the same wherever they are, so that a spaceship repeats too.
    is_uniform: bool,
    saved: Option<Saved>,
}

impl<'a> Repeating<'a> {
    pub fn new(sides: [Start<'a>; 2]) -> Self {
        let is_uniform = sides.iter().all(|Start { world, board, .. }| {
            let Period { x, y, .. } = world.rule().period();
            world.extent() == Extent::PLANE && board.walls.is_empty() && (x, y) == (1, 1)
        });
        Self { sides, is_uniform, saved: None }
    }

    /// Whether both sides, which have these `cells` at `step`, will only repeat what they have done.
    pub fn is_back(&mut self, cells: &Cells, step: Generation, has_room: bool) -> bool {
        if !has_room {
            self.saved = None;
            return false;
        }
        if let Some(saved) = &self.saved
            && self.is_like(saved, cells, step)
        {
            // A proof that fails, even for want of memory, only means that the runs go on.
            let is_forced = |side: &Start<'_>| {
                let first = side.board.generation + saved.step;
                side.is_forced(&saved.cells, first, (step - saved.step) as u64).unwrap_or(false)
            };
            if self.sides.iter().all(is_forced) {
                return true;
            }
            // Cells that mostly rest would otherwise be tried at every step.
            self.saved = None;
        }
        if step.is_power_of_two() {
            self.saved = Some(Saved { step, cells: cells.clone(), population: cells.population() });
        }
        false
    }

    fn is_like(&self, saved: &Saved, cells: &Cells, step: Generation) -> bool {
        let steps = (step - saved.step) as u64;
        let is_moved = || {
            cells.population() == saved.population
                && cells.clone().in_corner() == saved.cells.clone().in_corner()
        };
        self.sides.iter().all(|side| side.is_same_phase_after(steps))
            && (*cells == saved.cells || self.is_uniform && is_moved())
    }
}
