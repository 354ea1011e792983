//! What every experiment on a board starts from.

use rulelab_core::{Board, Cells, Generation, Limits, Result, World};
use rulelab_engine::{Options, Simulation};

/// A board in its world, from which any number of runs can start.
#[derive(Clone, Copy)]
pub struct Start<'a> {
    /// The rule, topology and seed.
    pub world: &'a World,
    /// The first generation.
    pub board: &'a Board,
    /// How to run it.
    pub options: &'a Options,
}

/// The horizon of a run that is taken a few steps at a time.
pub(crate) const NO_HORIZON: Generation = 0;

impl Start<'_> {
    /// A run of about `horizon` steps.
    pub fn simulation(&self, horizon: Generation) -> Result<Simulation> {
        Simulation::new(
            self.world,
            self.board.clone(),
            horizon,
            &self.beside(self.board.held_bytes()),
        )
    }

    /// The options for runs that are made while `bytes` are held.
    pub(crate) fn beside(&self, bytes: u128) -> Options {
        Options { limits: self.options.limits.beside(bytes), ..self.options.clone() }
    }

    /// The options for each of two runs that are made at once, while `bytes` are held.
    pub(crate) fn one_of_two(&self, bytes: u128) -> Options {
        Options { limits: self.options.limits.beside(bytes).shared_by(2), ..self.options.clone() }
    }

    /// The limits for what is held beside the first board.
    pub(crate) fn limits(&self) -> Limits {
        self.options.limits.beside(self.board.held_bytes())
    }

    /// A run that is taken a few steps at a time.
    pub(crate) fn stepwise(&self) -> Result<Simulation> {
        self.simulation(NO_HORIZON)
    }

    /// A run that is taken a few steps at a time from other cells, among the same walls.
    pub(crate) fn stepwise_from(&self, cells: Cells, generation: Generation) -> Result<Simulation> {
        let board = self.world.board(cells, self.board.walls.clone(), generation);
        Simulation::new(self.world, board, NO_HORIZON, &self.beside(self.board.held_bytes()))
    }

    /// Whether the `steps` generations that follow `cells` are the same however the draws fall.
    pub(crate) fn is_forced(&self, cells: &Cells, first: Generation, steps: u64) -> Result<bool> {
        if !self.world.rule().is_random() {
            return Ok(true);
        }
        let mut run = self.stepwise_from(cells.clone(), first)?;
        for _ in 0..steps {
            if !run.is_forced()? {
                return Ok(false);
            }
            run.advance(1)?;
        }
        Ok(true)
    }

    /// Whether stored cells that are equal `steps` apart mean equal boards under an equal rule.
    pub(crate) fn is_same_phase_after(&self, steps: u64) -> bool {
        steps.is_multiple_of(self.world.phases() as u64)
    }

    /// Whether `cells`, which come back after `steps`, in fact never change. Under a rule with a
    /// period in time that takes a whole period to see.
    pub(crate) fn is_still(&self, cells: &Cells, first: Generation, steps: u64) -> Result<bool> {
        let time_period = u64::from(self.world.rule().period().t);
        if steps == 1 || steps != time_period || self.world.stored_background().period() > 1 {
            return Ok(false);
        }
        let mut run = self.stepwise_from(cells.clone(), first)?;
        for _ in 1..steps {
            run.advance(1)?;
            if !run.holds(cells)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
