//! All that is written as a run goes.

use super::frames::FramesRecorder;
use super::gif::GifRecorder;
use super::run_files::RunFiles;
use super::spacetime::SpacetimeRecorder;
use super::statistics::{PlotRecorder, Populations, StatsRecorder};
use crate::files;
use rulelab_core::{Board, Generation, Result};
use rulelab_engine::{Options, Simulation};
use rulelab_workbench::Value;
use rulelab_workbench::job::Job;
use rulelab_workbench::measure::Plan;

/// Writes one file, from the recorded boards or from the samples.
pub(super) trait Recorder {
    fn add_board(&mut self, _board: &Board) -> Result<()> {
        Ok(())
    }

    fn add_sample(&mut self, _generation: Generation, _values: &[Value]) -> Result<()> {
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<()>;
}

/// Every file that is written as a run goes.
pub(super) struct Recording {
    recorders: Vec<Box<dyn Recorder>>,
    /// Whether any of them takes whole boards.
    wants_boards: bool,
    /// Set if the samples are made here from the boards, since no meter gives them.
    populations: Option<Populations>,
}

impl Recording {
    pub fn start(
        files: &RunFiles,
        job: &Job,
        plan: Option<&Plan>,
        steps: Generation,
        options: &Options,
    ) -> Result<Self> {
        let stride = files.stride(steps);
        let mut recorders: Vec<Box<dyn Recorder>> = Vec::new();
        for path in files.gifs() {
            recorders.push(Box::new(GifRecorder::start(path, files, job, steps, options)?));
        }
        if let Some(path) = &files.spacetime {
            recorders.push(Box::new(SpacetimeRecorder::start(path, files, job, steps, options)?));
        }
        if let Some(path) = &files.frames {
            recorders.push(Box::new(FramesRecorder::start(path, job, steps, stride, options)?));
        }
        let wants_boards = !recorders.is_empty();

        let populations = Populations::under(&job.world);
        let (quantities, samples) = match plan {
            Some(plan) => (plan.names(), plan.samples.count(steps)),
            None => (populations.names(), steps.div_ceil(stride) + 1),
        };
        if let Some(path) = &files.stats {
            recorders.push(Box::new(StatsRecorder::start(path, &quantities)?));
        }
        if let Some(path) = &files.plot {
            let plot =
                PlotRecorder::start(path, &job.world, &quantities, samples, &options.limits)?;
            recorders.push(Box::new(plot));
        }
        let wants_samples = files.stats.is_some() || files.plot.is_some();
        let populations = (wants_samples && plan.is_none()).then_some(populations);
        Ok(Self { recorders, wants_boards, populations })
    }

    /// Takes a recorded generation.
    pub fn add_board(&mut self, simulation: &mut Simulation) -> Result<()> {
        if self.recorders.is_empty() {
            return Ok(());
        }
        if let Some(populations) = self.populations {
            self.add_sample(simulation.generation(), &populations.of(simulation))?;
        }
        // A huge board has no room for a copy that nothing needs.
        if !self.wants_boards {
            return Ok(());
        }
        let board = simulation.board();
        self.each(|recorder| recorder.add_board(&board))
    }

    pub fn add_sample(&mut self, generation: Generation, values: &[Value]) -> Result<()> {
        self.each(|recorder| recorder.add_sample(generation, values))
    }

    /// A stream whose reader has gone is dropped. It is an error only once none is left.
    fn each(&mut self, add: impl Fn(&mut dyn Recorder) -> Result<()>) -> Result<()> {
        let mut closed_pipe = None;
        for mut recorder in std::mem::take(&mut self.recorders) {
            match add(&mut *recorder) {
                Ok(()) => self.recorders.push(recorder),
                Err(error) if error.is_closed_pipe() => closed_pipe = Some(error),
                Err(error) => return Err(error),
            }
        }
        match closed_pipe {
            Some(error) if self.recorders.is_empty() => Err(error),
            _ => Ok(()),
        }
    }

    /// Finishes each file, whatever becomes of the others.
    pub fn finish(self) -> Vec<Result<()>> {
        let finish = |recorder: Box<dyn Recorder>| files::unless_closed_pipe(recorder.finish());
        self.recorders.into_iter().map(finish).collect()
    }
}
