//! Stops stepping a bounded board under a random rule, once luck has no more say in it.
//!
//! Cells that are the same at two looks may be so by chance. So the steps that follow are taken one
//! by one, and if each is the same however luck falls until the cells are back, that is a cycle.

use super::tuning::Tuning;
use crate::dense::BitView;
use crate::engine::{Deadline, Engine, is_forced};
use crate::engine_kind::EngineKind;
use crate::setup::Setup;
use num_integer::lcm;
use rulelab_core::{Cells, Content, Generation, Result};
use std::sync::Arc;

/// Generations between looks. A step with luck is slow, so a look this often costs little.
const LOOK_INTERVAL: Generation = 60;
const EAGER_LOOK_INTERVAL: Generation = 2;

enum Progress {
    /// The next look is so many steps away.
    Waiting(Generation),
    /// So many steps since the last look have left nothing to luck.
    Proving(Generation),
    /// The board comes back after so many steps.
    Cycling(Generation),
}

pub(super) struct Resting {
    inner: Box<dyn Engine>,
    setup: Arc<Setup>,
    /// A multiple of the rule's phases.
    look_interval: Generation,
    /// The cells at the last look.
    seen: Option<Cells>,
    progress: Progress,
}

impl Resting {
    pub fn new(inner: Box<dyn Engine>, setup: &Arc<Setup>, tuning: Tuning) -> Self {
        let interval = match tuning {
            Tuning::Timed | Tuning::Untimed => LOOK_INTERVAL,
            Tuning::Eager => EAGER_LOOK_INTERVAL,
        };
        let look_interval = lcm(interval, setup.phases.len() as Generation);
        let progress = Progress::Waiting(look_interval);
        Self { inner, setup: setup.clone(), look_interval, seen: None, progress }
    }

    fn cells(&self) -> Result<Cells> {
        self.inner.content().into_cells(self.setup.limits())
    }

    fn look(&mut self) -> Result<Progress> {
        let cells = Some(self.cells()?);
        if cells == self.seen {
            return Ok(Progress::Proving(0));
        }
        self.seen = cells;
        Ok(Progress::Waiting(self.look_interval))
    }

    /// Takes one step after `forced` others, and says how many it completed.
    fn prove(&mut self, generation: Generation, forced: Generation) -> Result<Generation> {
        // A proof that fails, even for want of memory, only means that the run goes on.
        if !is_forced(&mut *self.inner, &self.setup, generation).unwrap_or(false) {
            // A board that mostly rests would otherwise be tried at every look.
            self.look_interval = self.look_interval.saturating_mul(2);
            self.progress = Progress::Waiting(self.look_interval);
            return Ok(0);
        }
        let done = self.inner.advance(generation, 1, Deadline::Never)?;
        let forced = forced + done;
        let is_in_phase = forced.is_multiple_of(self.setup.phases.len() as Generation);
        self.progress = if is_in_phase && Some(self.cells()?) == self.seen {
            Progress::Cycling(forced)
        } else if forced < self.look_interval {
            Progress::Proving(forced)
        } else {
            self.look()?
        };
        Ok(done)
    }
}

impl Engine for Resting {
    fn kind(&self) -> EngineKind {
        self.inner.kind()
    }

    fn advance(
        &mut self,
        generation: Generation,
        steps: Generation,
        deadline: Deadline,
    ) -> Result<Generation> {
        match self.progress {
            Progress::Waiting(left) => {
                let done = self.inner.advance(generation, steps.min(left), deadline)?;
                self.progress =
                    if done == left { self.look()? } else { Progress::Waiting(left - done) };
                Ok(done)
            }
            Progress::Proving(forced) => self.prove(generation, forced),
            Progress::Cycling(period) if steps >= period => Ok(steps - steps % period),
            Progress::Cycling(_) => self.inner.advance(generation, steps, deadline),
        }
    }

    fn held_bytes(&self) -> u128 {
        self.inner.held_bytes() + self.seen.as_ref().map_or(0, Cells::held_bytes)
    }

    fn content(&self) -> Content {
        self.inner.content()
    }

    fn stored_counts(&self) -> Option<Vec<u64>> {
        self.inner.stored_counts()
    }

    fn stored_population(&mut self) -> Option<u64> {
        self.inner.stored_population()
    }

    fn plainly_differs(&self, cells: &Cells) -> bool {
        self.inner.plainly_differs(cells)
    }

    fn view(&self) -> Option<BitView<'_>> {
        self.inner.view()
    }

    fn is_forced(&mut self, generation: Generation) -> Option<bool> {
        self.inner.is_forced(generation)
    }

    fn is_known_still(&self) -> bool {
        matches!(self.progress, Progress::Cycling(1))
    }
}
