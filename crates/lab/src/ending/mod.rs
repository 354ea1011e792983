//! One case of a sweep: run it, then see whether the final board comes back.

mod side_by_side;

pub use side_by_side::SideBySide;

use crate::start::Start;
use rulelab_core::{Board, Cells, Generation, Result};
use rulelab_engine::Simulation;

/// About how many generations are stepped between looks for the start of the cycle.
const STRIDE: Generation = 32;

/// What a run came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Nothing is left.
    Dies,
    /// The board no longer changes.
    Still,
    /// The board comes back.
    Periodic,
    /// It did not come back within the window, or only by chance.
    Active,
}

impl Outcome {
    /// Every outcome.
    pub const ALL: [Self; 4] = [Self::Dies, Self::Still, Self::Periodic, Self::Active];

    /// The word for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dies => "dies",
            Self::Still => "still",
            Self::Periodic => "periodic",
            Self::Active => "active",
        }
    }
}

/// The end of a run.
#[derive(Clone, Debug)]
pub struct Ending {
    /// The final board.
    pub board: Board,
    /// How many cells changed in the last step, if there was one.
    pub changed: Option<u64>,
    /// What it came to.
    pub outcome: Outcome,
    /// The period, and the first generation of the cycle.
    pub cycle: Option<(u64, Generation)>,
}

impl Ending {
    fn new(board: Board, changed: Option<u64>, cycle: Option<(u64, Generation)>) -> Self {
        let outcome = match cycle {
            None => Outcome::Active,
            Some(_) if board.bounds().is_none() => Outcome::Dies,
            Some((1, _)) => Outcome::Still,
            Some(_) => Outcome::Periodic,
        };
        Self { board, changed, outcome, cycle }
    }
}

/// Takes `run`, which is at `start`, through `steps` generations by calls of `advance`. Then it runs
/// up to `window` more in search of the period.
pub fn ending(
    start: Start<'_>,
    mut run: Simulation,
    steps: Generation,
    window: u64,
    mut advance: impl FnMut(&mut Simulation, Generation) -> Result<()>,
) -> Result<Ending> {
    advance(&mut run, steps.saturating_sub(1))?;
    let next_to_last = run.cells()?;
    advance(&mut run, steps.min(1))?;
    let bytes = run.held_bytes() + 2 * next_to_last.held_bytes();
    start.limits().check_total(bytes, "looking for the period")?;
    let last = Frame::of(&run)?;
    let changed = (steps > 0).then(|| next_to_last.count_differences(&last.cells));
    drop(next_to_last);

    let period = find_period(start, run, &last, window)?;
    let cycle = match period {
        Some(period) => Some((period, first_on_cycle(start, &last, period.into())?)),
        None => None,
    };

    let board = start.world.board(last.cells, start.board.walls.clone(), last.generation);
    Ok(Ending::new(board, changed, cycle))
}

/// A run's cells at one generation.
struct Frame {
    cells: Cells,
    generation: Generation,
}

impl Frame {
    fn of(run: &Simulation) -> Result<Self> {
        Ok(Self { cells: run.cells()?, generation: run.generation() })
    }
}

/// Advances `run`, which is at `last`, until it is there again. A return by chance is no period.
fn find_period(
    start: Start<'_>,
    mut run: Simulation,
    last: &Frame,
    window: u64,
) -> Result<Option<u64>> {
    for steps in 1..=window {
        run.advance(1)?;
        if run.holds(&last.cells)? && start.is_same_phase_after(steps) {
            drop(run);
            if !start.is_forced(&last.cells, last.generation, steps)? {
                return Ok(None);
            }
            let is_still = start.is_still(&last.cells, last.generation, steps)?;
            return Ok(Some(if is_still { 1 } else { steps }));
        }
    }
    Ok(None)
}

/// The first generation that is on the cycle through `last`.
fn first_on_cycle(start: Start<'_>, last: &Frame, period: Generation) -> Result<Generation> {
    let copy_bytes = last.cells.held_bytes();
    let options = start.beside(2 * copy_bytes);
    let before = shortly_before_cycle(Start { options: &options, ..start }, last, period)?;

    let options = start.one_of_two(copy_bytes);
    let start = Start { options: &options, ..start };
    let mut run = start.stepwise_from(before.cells, before.generation)?;

    // `cycle` is kept a whole number of periods ahead of `run`, so they agree once `run` settles.
    let mut cycle = start.stepwise_from(last.cells.clone(), last.generation)?;
    let excess = (last.generation - before.generation) % period;
    cycle.advance((period - excess) % period)?;

    while !run.holds(&cycle.cells()?)? {
        run.advance(1)?;
        cycle.advance(1)?;
    }
    Ok(run.generation())
}

/// A generation at most one stride before the run reaches the cycle through `last`.
fn shortly_before_cycle(start: Start<'_>, last: &Frame, period: Generation) -> Result<Frame> {
    let stride = STRIDE.next_multiple_of(period);
    let mut run = start.stepwise()?;
    let mut before = Frame::of(&run)?;

    // Each look is a whole number of periods before `last`, so on the cycle it equals `last`.
    run.advance((last.generation - start.board.generation) % stride)?;
    while !run.holds(&last.cells)? {
        before = Frame::of(&run)?;
        run.advance(stride)?;
    }
    Ok(before)
}
