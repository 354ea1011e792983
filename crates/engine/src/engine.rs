//! The interface that every engine has.

use crate::dense::BitView;
use crate::engine_kind::EngineKind;
use crate::setup::Setup;
use rulelab_core::reference::View;
use rulelab_core::{Cells, Content, Generation, Result};
use std::time::Instant;

/// When to hand control back.
#[derive(Clone, Copy)]
pub(crate) enum Deadline {
    /// Reads no clock, so it serves on a target that has none.
    Never,
    At(Instant),
}

impl Deadline {
    pub fn has_passed(self) -> bool {
        match self {
            Self::Never => false,
            Self::At(deadline) => Instant::now() >= deadline,
        }
    }

    pub fn or_sooner(self, other: Instant) -> Self {
        match self {
            Self::Never => Self::At(other),
            Self::At(deadline) => Self::At(deadline.min(other)),
        }
    }
}

pub(crate) trait Engine: Send {
    fn kind(&self) -> EngineKind;

    /// Does some work toward `steps` steps from `generation`, and says how many it completed, which
    /// may be none. Work that a deadline cuts short is not lost.
    fn advance(
        &mut self,
        generation: Generation,
        steps: Generation,
        deadline: Deadline,
    ) -> Result<Generation>;

    /// Roughly the bytes that it holds now.
    fn held_bytes(&self) -> u128;

    /// Whether it has just had to forget what would have made it faster.
    fn is_short_of_memory(&self) -> bool {
        false
    }

    /// Refuses if [`content`](Self::content) would not fit in memory. Most engines have allowed for
    /// it from the start.
    fn prepare_content(&mut self) -> Result<()> {
        Ok(())
    }

    fn content(&self) -> Content;

    /// How many of the stored cells are not in state 0, if it can tell without copying them.
    fn stored_population(&mut self) -> Option<u64> {
        None
    }

    /// The same for each state from 1 on, by its index. Other entries mean nothing.
    fn stored_counts(&self) -> Option<Vec<u64>> {
        None
    }

    /// Whether a quick look shows that the cells are not these. False says nothing.
    fn plainly_differs(&self, _cells: &Cells) -> bool {
        false
    }

    /// The cells of a bounded board, if it holds them as bit planes.
    fn view(&self) -> Option<BitView<'_>> {
        None
    }

    /// Takes the cells of `view` in place of its own, if that is a plain copy, and says if it did.
    fn overwrite(&mut self, _view: &BitView<'_>) -> bool {
        false
    }

    /// Whether the step from `generation` is the same however luck falls, if it can tell quickly.
    fn is_forced(&mut self, _generation: Generation) -> Option<bool> {
        None
    }

    /// Whether it has found that no cell will change again. False says nothing.
    fn is_known_still(&self) -> bool {
        false
    }
}

/// [`Engine::is_forced`], and where that cannot tell, the answer of the reference engine.
pub(crate) fn is_forced(
    engine: &mut dyn Engine,
    setup: &Setup,
    generation: Generation,
) -> Result<bool> {
    if let Some(is_forced) = engine.is_forced(generation) {
        return Ok(is_forced);
    }
    let cells = engine.content().into_cells(setup.limits())?;
    let bytes = View::step_bytes(&setup.world, &cells);
    setup.limits().check_total(bytes, "telling a cycle from chance")?;
    View::new(&setup.world, &cells, &setup.walls, generation)?.is_forced()
}

/// Calls [`Engine::advance`] until the steps are done or the deadline has passed.
pub(crate) fn drive(
    engine: &mut dyn Engine,
    generation: Generation,
    steps: Generation,
    deadline: Deadline,
) -> Result<Generation> {
    let mut done = 0;
    while done < steps {
        done += engine.advance(generation + done, steps - done, deadline)?;
        if deadline.has_passed() {
            break;
        }
    }
    Ok(done)
}
