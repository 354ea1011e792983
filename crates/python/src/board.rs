//! The board that a run ended with.

use crate::pictures::Looks;
use crate::request::Request;
use pyo3::prelude::*;
use rulelab_core::{Board, CheckedRule, Error, Limits, Result, World};
use rulelab_formats::{CellValues, Comment, Format, Output};
use rulelab_render::Picture;
use rulelab_runner::output::{Savable, SaveFormat, save};
use rulelab_workbench::job::Job;
use rulelab_workbench::scenario::to_toml;
use std::path::PathBuf;

#[pyclass(frozen, module = "rulelab._native")]
pub struct LastBoard {
    world: World,
    board: Board,
    wall_value: i64,
    comments: Vec<Comment>,
    limits: Limits,
}

/// What stands for a wall in the arrays of `job`.
pub fn wall_value(job: &Job) -> i64 {
    match job.wall_value {
        CellValues::NO_WALL => job.world.rule().states() as i64,
        value => value,
    }
}

impl LastBoard {
    pub fn new(job: Job, board: Board, limits: Limits) -> Self {
        let wall_value = wall_value(&job);
        Self { world: job.world, board, wall_value, comments: job.comments, limits }
    }

    pub fn rule(&self) -> &CheckedRule {
        self.world.rule()
    }

    /// None if it has no walls.
    pub fn wall_value(&self) -> Option<i64> {
        (!self.board.walls.is_empty()).then_some(self.wall_value)
    }

    /// A file that holds all of it, with its topology, generation and seed.
    pub fn file(&self) -> Result<Vec<u8>> {
        // Only a macrocell can hold what HashLife may have made.
        self.encoded("rle").or_else(|error| self.encoded("mc").map_err(|_| error))
    }

    fn encoded(&self, extension: &str) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match Format::of_file(extension) {
            Some((format, gzip)) => drop(self.output().write(format, gzip, &mut bytes)?),
            None => self.picture()?.write_png(&mut bytes)?,
        }
        Ok(bytes)
    }
}

impl Savable for LastBoard {
    fn output(&self) -> Output<'_> {
        let Self { world, board, wall_value, comments, limits } = self;
        Output { world, board, wall_value: *wall_value, comments, limits }
    }

    fn picture(&self) -> Result<Picture> {
        Looks::picture(self.rule(), &self.board, &self.limits)
    }

    /// One that starts from this board.
    fn scenario(&self) -> Result<String> {
        let job = Job::new(self.world.clone(), self.board.clone());
        to_toml(&job, &format!("{} on {}", self.rule().name(), self.world.topology()), &self.limits)
    }
}

#[pymethods]
impl LastBoard {
    /// The bytes of a board file with this extension, or of a PNG.
    fn encode(
        own: Py<Self>,
        py: Python<'_>,
        request: Request,
        extension: String,
    ) -> PyResult<Vec<u8>> {
        request.execute(py, move |_| own.get().encoded(&extension))
    }

    fn save(own: Py<Self>, py: Python<'_>, request: Request, path: PathBuf) -> PyResult<()> {
        request.execute(py, move |call| {
            let name = path.to_string_lossy();
            let Some(format) = SaveFormat::of_name(&name) else {
                let error = Error::new(format!("the name `{name}` does not tell a format"));
                return Err(error.with_help("end it in `.rle`, `.csv`, `.npy`, `.png` or the like"));
            };
            call.reporter.warn(&save(own.get(), &path, format)?);
            Ok(())
        })
    }
}
