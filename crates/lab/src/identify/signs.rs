//! Ash and growth never repeat exactly, so a run is checked for signs of them now and then.

use super::counter::Counter;
use super::identity::{Identity, PatternKind};
use super::rule_range::rule_ranges;
use super::{ash, growth};
use crate::sequence::{Cycle, find_cycle};
use crate::start::Start;
use rulelab_core::{Cells, Generation, Result};

const FIRST_CHECK: usize = 64;
/// The fewest populations in which a period is looked for.
const SHORTEST_WINDOW: usize = 48;

/// When to check. A check costs more the longer the run is, so checks get rarer.
pub(super) struct Checks {
    next: usize,
    last: u64,
}

impl Checks {
    pub fn up_to(last: u64) -> Self {
        Self { next: FIRST_CHECK, last }
    }

    /// To be asked once for each step, in order.
    pub fn is_due(&mut self, step: usize) -> bool {
        let is_next = step == self.next;
        if is_next {
            self.next += self.next / 8;
        }
        is_next || step as u64 == self.last
    }
}

/// A run so far.
#[derive(Clone, Copy)]
pub(super) struct Seen<'a> {
    /// For each step.
    pub populations: &'a [u64],
    /// Those of the last step.
    pub cells: &'a Cells,
    pub generation: Generation,
    /// By whatever follows the run.
    pub held_bytes: u128,
}

impl Seen<'_> {
    /// Either is only possible on an infinite board.
    pub fn as_ash_or_growth(self, start: Start<'_>) -> Result<Option<Identity>> {
        if start.world.extent().size().is_some() {
            return Ok(None);
        }
        match self.as_ash(start)? {
            Some(ash) => Ok(Some(ash)),
            None => growth::as_growing(start, self),
        }
    }

    /// The cycle that the populations have lately been in.
    pub fn population_cycle(self) -> Option<Cycle> {
        find_cycle(self.populations, self.window())
    }

    fn steps(self) -> usize {
        self.populations.len() - 1
    }

    fn window(self) -> usize {
        (self.steps() / 4).max(self.steps().min(SHORTEST_WINDOW))
    }

    fn as_ash(self, start: Start<'_>) -> Result<Option<Identity>> {
        let Some(cycle) = self.population_cycle() else { return Ok(None) };

        // The cells are copied into clusters, and those into fleets.
        let options = start.beside(self.held_bytes + self.cells.held_bytes());
        let start = Start { options: &options, ..start };
        let longest_period = self.window() / 2;
        if !ash::is_ash(start, self.cells, self.generation, longest_period)? {
            return Ok(None);
        }
        let first = start.board.generation;
        let mut identity = Identity::new(PatternKind::Ash, first, self.populations, Some(cycle));
        identity.rules = rule_ranges(start, self.steps() + longest_period)?;
        if let Some(mut counter) = Counter::new(start, longest_period)? {
            identity.objects = counter.count_ash(self.cells, self.generation)?;
        }
        Ok(Some(identity))
    }
}
