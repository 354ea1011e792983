//! A stepper for each phase of a rule, made when its turn first comes.

use super::stepper::{ByteStepper, Field};
use crate::setup::Setup;
use rulelab_core::{Generation, Result, State};
use std::sync::Arc;

pub(crate) struct Steppers {
    setup: Arc<Setup>,
    memo_bytes: u64,
    by_phase: Vec<Option<ByteStepper>>,
}

impl Steppers {
    /// For one of `threads`. All their memos share a fifth of the memory.
    pub fn new(setup: &Arc<Setup>, threads: usize) -> Self {
        let phases = setup.phases.len();
        Self {
            setup: setup.clone(),
            memo_bytes: setup.limits().memory_for_board() / (5 * threads * phases) as u64,
            by_phase: (0..phases).map(|_| None).collect(),
        }
    }

    /// Writes the field's next generation to the rows of `out`, which are as far apart as its own.
    /// Says whether a draw mattered.
    pub fn step(
        &mut self,
        field: Field<'_>,
        generation: Generation,
        out: &mut [State],
    ) -> Result<bool> {
        let Setup { world, options, phases, .. } = &*self.setup;
        let phase = self.setup.phase(generation);
        let new = || ByteStepper::new(phases[phase].byte_rule(), options.isa, self.memo_bytes);
        self.by_phase[phase].get_or_insert_with(new).step(field, world, generation, out)
    }
}
