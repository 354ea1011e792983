//! Going forward and back.

use super::Session;
use crate::checkpoint::Checkpoint;
use crate::recent::{Age, Recent};
use rulelab_core::{Board, Error, Generation, MAX_GENERATION, Result, World};
use rulelab_engine::{Options, Simulation};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Tells the engine that a run is long enough to repay some preparation.
const EXPECTED_GENERATIONS: Generation = 1000;
/// The keyframes may take one part in this many of the memory limit, and so may the past rows.
const MEMORY_DIVISOR: u64 = 8;
const MOST_ROWS: usize = 1024;
const SLICE: Duration = Duration::from_secs(1);

/// The engine of a board or its twin, and what it has lately shown.
#[derive(Default)]
pub(super) struct Runner {
    /// Made at the first step after a change, so that drawing costs no engine's setup.
    pub simulation: Option<Simulation>,
    pub recent: Recent,
}

impl Runner {
    /// It is put back only on success, as an engine that has failed is of no more use.
    fn take(&mut self, world: &World, board: &Board, options: &Options) -> Result<Simulation> {
        match self.simulation.take() {
            Some(simulation) => Ok(simulation),
            None => Simulation::new(world, board.clone(), EXPECTED_GENERATIONS, options),
        }
    }

    fn put_back(&mut self, run: Simulation, now: &mut Arc<Board>, later: Vec<Board>, depth: usize) {
        self.recent.follow(now, later, depth);
        self.recent.add_sample(now, run.world().rule().states());
        self.simulation = Some(run);
    }

    pub fn jump_to(&mut self, world: &World, board: &Board) {
        self.simulation = None;
        self.recent.boards.clear();
        self.recent.add_sample(board, world.rule().states());
    }
}

impl Session {
    /// Makes the next steps a run of their own, which one undo takes back.
    pub fn end_run(&mut self) {
        self.is_run_kept = false;
    }

    /// Makes the next steps part of the last edit, which one undo takes back with them.
    pub(crate) fn join_run_to_edit(&mut self) {
        self.is_run_kept = true;
    }

    /// Advances by one generation, however long that takes.
    pub fn step(&mut self) -> Result<()> {
        while self.advance(1, Instant::now() + SLICE)? == 0 {}
        Ok(())
    }

    /// How many of the generations just before are kept.
    fn depth(&self) -> usize {
        if self.shows_time() {
            let memory = u128::from(self.loader.limits().memory / MEMORY_DIVISOR);
            (memory / self.current.bytes().max(1)).min(MOST_ROWS as u128) as usize
        } else if self.tracks_ages {
            Age::GENERATIONS_NEEDED
        } else {
            0
        }
    }

    /// Advances by `steps` generations or until about `deadline`, and says by how many.
    pub fn advance(&mut self, mut steps: Generation, deadline: Instant) -> Result<Generation> {
        let depth = self.depth();
        let Checkpoint { world, board, twin, .. } = &self.current;
        let mut options = self.options().clone();
        if twin.is_some() {
            // The twin must go as far, and may be much slower.
            steps = steps.min(self.twin_stride);
            options.limits = options.limits.shared_by(2);
        }
        let mut run = self.own.take(world, board, &options)?;
        let boards = simulate(&mut run, steps, depth, Some(deadline))?;
        let done = run.generation() - board.generation;

        let mut twin_steps = None;
        if let Some(twin) = twin {
            let mut run = self.twin.take(&twin.world, &twin.board, &options)?;
            let boards = simulate(&mut run, done, depth, None)?;
            twin_steps = Some((run, boards));
            let is_late = Instant::now() > deadline;
            self.twin_stride = if is_late { done.div_ceil(2) } else { 2 * done }.max(1);
        }

        self.keep_run_for_undo();
        self.own.put_back(run, &mut self.current.board, boards, depth);
        if let Some((twin, (run, boards))) = self.current.twin.as_mut().zip(twin_steps) {
            self.twin.put_back(run, &mut twin.board, boards, depth);
        }
        self.keyframes.add(&self.current, self.loader.limits().memory / MEMORY_DIVISOR);
        Ok(done)
    }

    fn keep_run_for_undo(&mut self) {
        if !self.is_run_kept {
            self.is_run_kept = true;
            self.keep_for_undo();
        }
    }

    /// Goes to the nearest known moment from which `goal` can be reached by
    /// [`approach`](Self::approach). Edits after `goal` are left behind.
    pub fn aim_at(&mut self, goal: Generation) -> Result<()> {
        self.check_within_reach(goal)?;
        let lineage = self.current.lineage.up_to(goal);
        let origin = lineage.latest().clone();
        let is_same_stretch = Arc::ptr_eq(&origin, self.origin());
        // The generations just before must be stepped through, to be shown.
        let wanted = goal.saturating_sub(self.depth() as Generation);
        let kept = self.keyframes.before(wanted).filter(|_| is_same_stretch).unwrap_or(&origin);
        if (kept.board.generation..=goal).contains(&self.board().generation) && is_same_stretch {
            return Ok(());
        }

        let selection = self.current.selection.filter(|area| area.fits(kept.board.extent));
        let base = Checkpoint { lineage, selection, ..kept.clone() };
        self.keep_run_for_undo();
        let keyframes = std::mem::take(&mut self.keyframes);
        self.jump_to(base);
        self.is_run_kept = true;
        if is_same_stretch {
            self.keyframes = keyframes;
        }
        Ok(())
    }

    fn check_within_reach(&self, goal: Generation) -> Result<()> {
        let first = self.current.lineage.start().board.generation;
        let earliest = self.current.lineage.earliest();
        if goal < first {
            Err(Error::new(format!("the run starts at generation {first}")))
        } else if goal < earliest {
            let message = format!("the edits before generation {earliest} are no longer in memory");
            Err(Error::new(message).with_help("a reset goes back to the start"))
        } else if goal > MAX_GENERATION {
            Err(Error::new("the last generation is 2^120"))
        } else {
            Ok(())
        }
    }

    /// Advances toward `goal` until about `deadline`, and says whether it is there.
    pub fn approach(&mut self, goal: Generation, deadline: Instant) -> Result<bool> {
        /// Halving more than this would cost HashLife its long jumps.
        const LONGEST_HALVED: Generation = 1 << 12;
        /// So many stops in the whole run give the graph its shape.
        const STOPS: Generation = 128;
        let stride = (goal.saturating_sub(self.origin().board.generation) / STOPS).max(1);
        while self.board().generation < goal {
            let left = goal - self.board().generation;
            // Each stop leaves a keyframe, so the next step back has little to do.
            let steps = if left > LONGEST_HALVED { left } else { left.div_ceil(2).min(stride) };
            self.advance(steps, deadline)?;
            if Instant::now() >= deadline {
                break;
            }
        }
        Ok(self.board().generation >= goal)
    }

    /// Goes to a generation, earlier or later, however long that takes.
    pub fn go_to(&mut self, goal: Generation) -> Result<()> {
        self.aim_at(goal)?;
        while !self.approach(goal, Instant::now() + SLICE)? {}
        self.end_run();
        Ok(())
    }
}

/// Runs `steps` generations or until about `deadline`, the last `depth` of them one at a time.
/// Returns each board that it stopped at.
fn simulate(
    simulation: &mut Simulation,
    steps: Generation,
    depth: usize,
    deadline: Option<Instant>,
) -> Result<Vec<Board>> {
    let single_steps = steps.min(depth as Generation);
    let mut done_at_once = steps - single_steps;
    match deadline {
        Some(deadline) => done_at_once = simulation.advance_until(done_at_once, deadline)?,
        None => simulation.advance(done_at_once)?,
    }

    let mut boards = Vec::new();
    if done_at_once > 0 {
        boards.push(simulation.board());
    }
    for _ in 0..single_steps {
        simulation.advance(1)?;
        boards.push(simulation.board());
        // Once generations have been skipped, the past needs all the single steps, however late.
        if done_at_once == 0 && deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            break;
        }
    }
    Ok(boards)
}
