//! The one loop that runs a board and stops to look at it. Snapshots, statistics, plots, GIFs and
//! players all go through it, so they all see the same generations.

use crate::measure::Meter;
use rulelab_core::{Generation, Result};
use rulelab_engine::Simulation;
use std::collections::BTreeSet;
use std::time::Instant;

/// After which steps a run is sampled. Its first and its last generation always are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Schedule {
    /// After every so many, which must be at least 1.
    Every(Generation),
    /// After each of these, counted from the start.
    At(BTreeSet<Generation>),
}

impl Schedule {
    /// Nowhere in between.
    pub const ENDS: Self = Self::Every(Generation::MAX);

    /// Evenly through a run of `steps`, with at most `most` samples after the first.
    pub fn spread(steps: Generation, most: Generation) -> Self {
        Self::Every(steps.div_ceil(most).max(1))
    }

    /// The step of the sample that follows `done`, in a run of `steps`.
    fn next(&self, done: Generation, steps: Generation) -> Generation {
        let wanted = match self {
            Self::Every(stride) => done.checked_add(*stride),
            Self::At(stops) => stops.range(done + 1..).next().copied(),
        };
        wanted.map_or(steps, |step| step.min(steps))
    }
}

/// Hears how long work is going. The clock belongs to the front end, so it says when to report.
pub trait Progress {
    /// When the engine should pause for the next report. With `None` it runs on undisturbed.
    fn next_report(&self) -> Option<Instant>;

    /// So much is done, of so much.
    fn report(&self, done: u128, total: u128);

    /// Fails if the work is no longer wanted. Work that runs no [`Simulation`] asks as it reports.
    fn check(&self) -> Result<()> {
        Ok(())
    }
}

/// Progress that nobody watches.
pub struct Silent;

impl Progress for Silent {
    fn next_report(&self) -> Option<Instant> {
        None
    }

    fn report(&self, _: u128, _: u128) {}
}

/// Advances `simulation` by `steps`, and shows it to `visit` at each sample of `schedule`. A `meter`
/// makes stops of its own on the way.
pub fn sample(
    simulation: &mut Simulation,
    steps: Generation,
    schedule: &Schedule,
    mut meter: Option<&mut Meter<'_>>,
    progress: &dyn Progress,
    mut visit: impl FnMut(&mut Simulation) -> Result<()>,
) -> Result<()> {
    visit(simulation)?;
    let mut done = 0;
    while done < steps {
        let stop = schedule.next(done, steps);
        while done < stop {
            let deadline = progress.next_report();
            done += match &mut meter {
                Some(meter) => meter.advance(simulation, stop - done, deadline)?,
                None => advance(simulation, stop - done, deadline)?,
            };
            progress.report(done, steps);
        }
        visit(simulation)?;
    }
    Ok(())
}

/// Advances by `steps`, or until the deadline, and says by how many.
pub(crate) fn advance(
    simulation: &mut Simulation,
    steps: Generation,
    deadline: Option<Instant>,
) -> Result<Generation> {
    if let Some(deadline) = deadline {
        return simulation.advance_until(steps, deadline);
    }
    simulation.advance(steps)?;
    Ok(steps)
}
