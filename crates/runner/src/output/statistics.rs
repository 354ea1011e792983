//! The samples of a run, as a table and as a plot.

use super::pictures::write_figure;
use super::recording::Recorder;
use super::traces::{self, Thinning, Trace};
use super::wording::StateLooks;
use crate::files::{self, AtomicFile};
use rulelab_core::{Generation, Limits, Result, World};
use rulelab_engine::Simulation;
use rulelab_render::figure::Chart;
use rulelab_workbench::Value;
use rulelab_workbench::measure::{Columns, Observation, POPULATION};
use rulelab_workbench::paths::failure;
use rulelab_workbench::table::TableWriter;
use std::path::{Path, PathBuf};

/// What a run with no `[measure]` table samples: the whole population, and that of each state.
#[derive(Clone, Copy)]
pub(super) struct Populations(Columns);

impl Populations {
    pub fn under(world: &World) -> Self {
        Self(Columns { quantities: &[POPULATION], states: world.rule().states() })
    }

    pub fn names(self) -> Vec<String> {
        [self.0.board_names(), self.0.state_names()].concat()
    }

    pub fn of(self, simulation: &mut Simulation) -> Vec<Value> {
        let observation = Observation::of_run(simulation);
        [self.0.board_values(&observation), self.0.state_values(&observation)].concat()
    }
}

pub(super) struct StatsRecorder {
    path: PathBuf,
    table: TableWriter<AtomicFile>,
}

impl StatsRecorder {
    pub fn start(path: &Path, quantities: &[String]) -> Result<Self> {
        let header = [&["generation".to_owned()], quantities].concat();
        let table = TableWriter::new(AtomicFile::create(path)?, &header);
        let table = table.map_err(|error| failure("write", path, error))?;
        Ok(Self { path: path.to_owned(), table })
    }
}

impl Recorder for StatsRecorder {
    fn add_sample(&mut self, generation: Generation, values: &[Value]) -> Result<()> {
        let row = [&[Value::count(generation)], values].concat();
        self.table.write(&row).map_err(|error| failure("write", &self.path, error))
    }

    fn finish(self: Box<Self>) -> Result<()> {
        let file = self.table.finish().map_err(|error| failure("write", &self.path, error))?;
        file.finish()
    }
}

/// Gathers a curve for each quantity of one run.
pub(super) struct Tracer {
    pub traces: Vec<Trace>,
    thinning: Thinning,
    seen: u128,
}

impl Tracer {
    /// For so many `samples` of the run called `run`.
    pub fn new(world: &World, run: &str, quantities: &[String], samples: u128) -> Self {
        let looks = StateLooks::of(world.rule());
        let trace = |name: &String| Trace::new(looks.of_quantity(name), run);
        let traces = quantities.iter().map(trace).collect();
        Self { traces, thinning: Thinning::new(samples, false), seen: 0 }
    }

    pub fn add(&mut self, generation: Generation, values: &[Value]) {
        if self.thinning.keeps(self.seen) {
            for (trace, value) in self.traces.iter_mut().zip(values) {
                trace.add(generation, value);
            }
        }
        self.seen += 1;
    }
}

pub(super) struct PlotRecorder {
    path: PathBuf,
    title: String,
    tracer: Tracer,
    limits: Limits,
}

impl PlotRecorder {
    pub fn start(
        path: &Path,
        world: &World,
        quantities: &[String],
        samples: u128,
        limits: &Limits,
    ) -> Result<Self> {
        files::check_writable(path)?;
        Ok(Self {
            path: path.to_owned(),
            title: format!("{} on {}", world.rule().name(), world.topology()),
            tracer: Tracer::new(world, "", quantities, samples),
            limits: *limits,
        })
    }
}

impl Recorder for PlotRecorder {
    fn add_sample(&mut self, generation: Generation, values: &[Value]) -> Result<()> {
        self.tracer.add(generation, values);
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<()> {
        let panels = traces::panels(self.tracer.traces, &traces::over_time(false));
        let chart = Chart { title: self.title, subtitle: String::new(), panels };
        write_figure(&self.path, &chart, &self.limits)
    }
}
