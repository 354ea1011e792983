//! What a call asks for: a board, a scenario's keys, rules from Python, and options.

use crate::board::LastBoard;
use crate::errors::exception;
use crate::rule::Compiled;
use crate::worker::{Reporter, execute, lock};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use rulelab_args::WorkbenchArgs;
use rulelab_core::{Error, Generation, Result, UserText, parse_amount};
use rulelab_engine::{EngineKind, Options};
use rulelab_formats::{BoardFile, CellValues};
use rulelab_runner::{Input, WorkbenchConfig, files};
use rulelab_workbench::job::{Job, prepare};
use rulelab_workbench::scenario::is_scenario_path;
use rulelab_workbench::spec::{BoardSource, JobSpec, Settings};
use rulelab_workbench::{Scenario, Workbench, unused};
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// The name of the scenario that the keywords make.
pub const KEYWORDS: &str = "keywords";
/// The name that the rule of an earlier run's board is found by. No other rule can have it.
const BOARD_RULE: &str = "<the board's rule>";

/// It keeps the installed plugins loaded, and rules compiled, from one call to the next.
static SHARED: Mutex<Option<Workbench>> = Mutex::new(None);

#[derive(FromPyObject)]
pub enum Source {
    /// Those of a board file. An array comes as `.npy`.
    Bytes(PyBackedBytes),
    Board(Py<LastBoard>),
    Pattern(String),
    Path(PathBuf),
}

/// The attributes of the package's `Request`.
#[derive(FromPyObject)]
pub struct Request {
    source: Option<Source>,
    /// As TOML.
    keys: String,
    /// Any number of generations that TOML cannot hold.
    generations: Option<Generation>,
    variant: Option<String>,
    /// Each with the name that `keys` has for it.
    rules: Vec<(String, Py<Compiled>)>,
    threads: NonZeroU16,
    engine: String,
    memory: Option<String>,
    max_file_size: Option<String>,
    max_script_operations: Option<String>,
    max_cases: Option<String>,
    libraries: Vec<PathBuf>,
    rule_folders: Vec<PathBuf>,
    listener: Py<PyAny>,
}

/// A request that has been read.
pub struct Call<'a> {
    pub workbench: Workbench,
    pub reporter: &'a Reporter,
    pub variant: Option<String>,
    /// Those of the keywords. They go over the source's, as the command's flags do.
    pub settings: Settings,
    keys: Scenario,
    source: Option<Source>,
}

impl Request {
    /// Does `work` without the GIL.
    pub fn execute<T: Send + 'static>(
        self,
        py: Python<'_>,
        work: impl FnOnce(Call<'_>) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let listener = self.listener.bind(py).clone();
        let (workbench, warnings) = self.workbench().map_err(|error| exception(py, &error))?;
        execute(&listener, workbench.options.threads, move |reporter| {
            reporter.warn(&warnings);
            work(self.read(workbench, reporter)?)
        })
    }

    fn options(&self) -> Result<Options> {
        let amount = |keyword: &str, text: &Option<String>| {
            let amount = text.as_deref().map(parse_amount).transpose();
            amount.map_err(|error| error.context(format!("`{keyword}`")))
        };
        let engines = EngineKind::ALL;
        let Some(engine) = engines.into_iter().find(|engine| engine.name() == self.engine) else {
            return Err(Error::unknown("engine", &self.engine, engines.map(EngineKind::name)));
        };
        let flags = WorkbenchArgs {
            memory: amount("memory", &self.memory)?,
            max_file_size: amount("max_file_size", &self.max_file_size)?,
            max_script_operations: amount("max_script_operations", &self.max_script_operations)?,
            max_cases: amount("max_cases", &self.max_cases)?,
            ..WorkbenchArgs::default()
        };
        Ok(Options {
            engine,
            threads: self.threads.get().into(),
            isa: rulelab_args::isa()?,
            limits: flags.limits(),
            ..Options::default()
        })
    }

    /// With warnings about installed plugins that fail. It is made under the GIL, so that no fork
    /// finds its lock held.
    fn workbench(&self) -> Result<(Workbench, Vec<Error>)> {
        let config = WorkbenchConfig {
            options: self.options()?,
            libraries: self.libraries.clone(),
            rule_folders: self.rule_folders.clone(),
        };
        if !config.libraries.is_empty() || !config.rule_folders.is_empty() {
            return config.open();
        }

        let mut shared = lock(&SHARED);
        let (kept, warnings) = match shared.take() {
            Some(kept) => (kept, Vec::new()),
            None => config.open()?,
        };
        let kept = shared.insert(kept);
        kept.forget_files();
        let mut workbench = kept.shared_by(1);
        workbench.options = Options { cache: kept.options.cache.clone(), ..config.options };
        Ok((workbench, warnings))
    }

    fn read(self, mut workbench: Workbench, reporter: &Reporter) -> Result<Call<'_>> {
        workbench.options.interrupt = Some(reporter.interrupt.clone());
        let listener = self.listener;
        workbench.on_script_output(move |line| {
            // A line that cannot be printed is no reason to end the run.
            let _ = Python::try_attach(|py| listener.call_method1(py, "print", (line,)));
        });
        for (name, rule) in self.rules {
            workbench.define_rule(name, move |spec| rule.get().rule(spec));
        }
        if let Some(Source::Board(board)) = &self.source {
            let rule = board.get().rule().clone();
            workbench.define_rule(BOARD_RULE.into(), move |spec| {
                spec.allow(&[])?;
                Ok(rule.clone())
            });
        }

        let keys = Scenario::parse(KEYWORDS, &self.keys)?;
        let mut settings = keys.spec.layers.last().cloned().unwrap_or_default();
        settings.generations = self.generations.or(settings.generations);
        let Self { source, variant, .. } = self;
        Ok(Call { workbench, reporter, variant, settings, keys, source })
    }
}

impl Call<'_> {
    fn scenario_file(&self) -> Option<&Path> {
        match &self.source {
            Some(Source::Path(path)) if is_scenario_path(path) => Some(path),
            _ => None,
        }
    }

    /// The input that is only this board.
    pub fn input_of(&self, source: &Source) -> Result<Input> {
        let limits = &self.workbench.options.limits;
        let loaded = |bytes| BoardFile::new("the board", bytes, limits).map(BoardSource::Loaded);
        let settings = match source {
            Source::Path(path) => return Ok(Input::Path(path.clone())),
            Source::Pattern(name) => Settings {
                source: Some(BoardSource::Pattern(UserText::new(name))),
                ..Settings::default()
            },
            Source::Bytes(bytes) => Settings {
                source: Some(loaded(bytes.to_vec())?),
                // In a notebook a value past the states is far more often a slip than a wall.
                wall: Some(CellValues::NO_WALL),
                ..Settings::default()
            },
            Source::Board(board) => Settings {
                source: Some(loaded(board.get().file()?)?),
                rule: Some(UserText::new(BOARD_RULE)),
                wall: board.get().wall_value(),
                ..Settings::default()
            },
        };
        Ok(Input::described(KEYWORDS, settings))
    }

    /// The source, or its `variant`, with `settings` and the keywords' tables on top.
    pub fn open(&self, variant: Option<&str>, settings: Settings) -> Result<JobSpec> {
        let input = match (self.scenario_file(), variant, &self.source) {
            (Some(path), Some(name), _) => {
                Input::Variant { scenario: path.into(), name: name.into() }
            }
            (None, Some(_), _) => return Err(Error::new("only a scenario's file has variants")),
            (None, None, Some(_)) if settings.source.is_some() => {
                return Err(Error::new(
                    "the board is given twice, as an argument and by a keyword",
                ));
            }
            (_, None, Some(source)) => self.input_of(source)?,
            (_, None, None) => Input::described(KEYWORDS, Settings::default()),
        };
        let mut spec = input.open(settings, &self.workbench.options.limits)?;
        self.add_tables(&mut spec);
        Ok(spec)
    }

    fn add_tables(&self, spec: &mut JobSpec) {
        let own = &self.keys.spec;
        spec.plugins.extend_from_slice(&own.plugins);
        spec.measure = own.measure.clone().or(spec.measure.take());
        if !own.expectations.is_empty() {
            spec.expectations = own.expectations.clone();
            spec.has_dropped_expectations = false;
        }
    }

    pub fn spec(&self) -> Result<JobSpec> {
        self.open(self.variant.as_deref(), self.settings.clone())
    }

    /// The job of a call that checks no expectation. Its warnings have been given.
    pub fn job(&self) -> Result<(JobSpec, Job)> {
        let spec = self.spec()?;
        require_board(&spec)?;
        let job = prepare(&spec, &self.workbench)?;
        self.reporter.warn(&job.warnings_under(&self.workbench.options));
        self.reporter.warn(&unused::settings(&spec, &[&job]));
        Ok((spec, job))
    }

    /// The scenario of a sweep or a snapshot, and the settings that are still to go over it.
    pub fn scenario(&self) -> Result<(Scenario, Settings)> {
        if let Some(path) = self.scenario_file().filter(|_| !self.keys.is_sweep()) {
            let file = files::read_scenario(path, &self.workbench.options.limits)?;
            let mut scenario = file.variant(self.variant.as_deref().unwrap_or("base"))?.clone();
            self.add_tables(&mut scenario.spec);
            return Ok((scenario, self.settings.clone()));
        }
        let mut scenario = self.keys.clone();
        scenario.spec = JobSpec { is_scenario: true, ..self.spec()? };
        Ok((scenario, Settings::default()))
    }
}

pub fn require_board(spec: &JobSpec) -> Result<()> {
    spec.require_board().map_err(|error| match spec.is_scenario {
        true => error,
        false => Error::new("there is no board").with_help(
            "give an array, a file or a pattern's name, or a keyword such as `random=0.5`",
        ),
    })
}
