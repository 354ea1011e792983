//! Skips whole cycles once a bounded board repeats, which it must in the end.
//!
//! It looks for a cycle in Brent's way: the cells are compared with one saved copy, which is
//! renewed each time that the run has doubled in length.

use super::tuning::Tuning;
use crate::dense::BitView;
use crate::engine::{Deadline, Engine};
use crate::engine_kind::EngineKind;
use crate::setup::Setup;
use rulelab_core::{Cells, Content, Generation, Result};
use std::sync::Arc;

/// Generations between looks at the board; most small periods divide it.
const LOOK_INTERVAL: Generation = 5040;
const EAGER_LOOK_INTERVAL: Generation = 3;

struct Saved {
    stepped: Generation,
    cells: Cells,
}

pub(super) struct Looping {
    inner: Box<dyn Engine>,
    setup: Arc<Setup>,
    look_interval: Generation,
    /// Generations stepped, which skipped ones are not.
    stepped: Generation,
    /// Generations to step before the next look.
    until_look: Generation,
    saved: Option<Saved>,
    /// A multiple of the board's period, once one is known.
    period: Option<Generation>,
}

impl Looping {
    pub fn new(inner: Box<dyn Engine>, setup: &Arc<Setup>, tuning: Tuning) -> Self {
        let look_interval = match tuning {
            Tuning::Timed | Tuning::Untimed => LOOK_INTERVAL,
            Tuning::Eager => EAGER_LOOK_INTERVAL,
        };
        Self {
            inner,
            setup: setup.clone(),
            look_interval,
            stepped: 0,
            until_look: look_interval,
            saved: None,
            period: None,
        }
    }

    fn look(&mut self) -> Result<()> {
        let cells = self.inner.content().into_cells(self.setup.limits())?;
        // The same cells go the same way only under the same phase of the rule.
        let phases = self.setup.phases.len() as Generation;
        match &self.saved {
            Some(saved)
                if saved.cells == cells
                    && (self.stepped - saved.stepped).is_multiple_of(phases) =>
            {
                self.period = Some(self.stepped - saved.stepped);
            }
            Some(saved) if self.stepped < 2 * saved.stepped => {}
            _ => self.saved = Some(Saved { stepped: self.stepped, cells }),
        }
        Ok(())
    }
}

impl Engine for Looping {
    fn kind(&self) -> EngineKind {
        self.inner.kind()
    }

    fn advance(
        &mut self,
        generation: Generation,
        steps: Generation,
        deadline: Deadline,
    ) -> Result<Generation> {
        if let Some(period) = self.period
            && steps >= period
        {
            return Ok(steps - steps % period);
        }

        let done = self.inner.advance(generation, steps.min(self.until_look), deadline)?;
        self.stepped += done;
        self.until_look -= done;
        if self.until_look == 0 {
            self.until_look = self.look_interval;
            if self.period.is_none() {
                self.look()?;
            }
        }
        Ok(done)
    }

    fn held_bytes(&self) -> u128 {
        self.inner.held_bytes() + self.saved.as_ref().map_or(0, |saved| saved.cells.held_bytes())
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
}
