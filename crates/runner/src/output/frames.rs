//! The boards of a run as one NumPy array, written as they come.

use super::recording::Recorder;
use crate::files::AtomicFile;
use rulelab_core::{Board, Bounds, Error, Generation, Limits, Remedy, Result, World};
use rulelab_engine::Options;
use rulelab_formats::{Output, npy};
use rulelab_workbench::job::Job;
use rulelab_workbench::paths::failure;
use rulelab_workbench::sampling::Schedule;
use std::path::{Path, PathBuf};

pub(super) struct FramesRecorder {
    path: PathBuf,
    file: AtomicFile,
    world: World,
    wall_value: i64,
    limits: Limits,
    area: Bounds,
    /// The frames lie evenly, so a last generation that comes sooner than the next is none of them.
    frames_left: u128,
}

/// The area that holds every frame. An infinite board is run once to see how far it gets, and no
/// further than `check` allows.
pub fn area_of_frames(
    job: &Job,
    steps: Generation,
    stride: Generation,
    options: &Options,
    check: impl Fn(Bounds) -> Result<()>,
) -> Result<Bounds> {
    let or_one_cell = |area: Option<Bounds>| area.unwrap_or(Bounds::new(0, 0, 1, 1));
    let mut covered = job.board.frame();
    if job.board.extent.size().is_none() {
        job.sample(steps - steps % stride, &Schedule::Every(stride), options, |board| {
            covered = Bounds::union(covered, board.frame());
            check(or_one_cell(covered))
        })?;
    }
    check(or_one_cell(covered))?;
    Ok(or_one_cell(covered))
}

impl FramesRecorder {
    pub fn start(
        path: &Path,
        job: &Job,
        steps: Generation,
        stride: Generation,
        options: &Options,
    ) -> Result<Self> {
        let frames = steps / stride + 1;
        let limits = options.limits;
        let refusal = |error: Error| {
            let error = failure("write", path, error);
            if error.remedy() == Some(Remedy::RaiseFileSize) && frames > 2 {
                return error.with_remedy(Remedy::SkipOrRaiseFileSize);
            }
            error
        };
        let check = |area| npy::check_frames(&job.output(&limits), area, frames).map_err(refusal);

        let area = area_of_frames(job, steps, stride, options, check)?;

        let mut file = AtomicFile::create(path)?;
        npy::start_frames(area, frames, &mut file).map_err(refusal)?;
        let world = job.world.clone();
        let wall_value = job.wall_value;
        Ok(Self {
            path: path.to_owned(),
            file,
            world,
            wall_value,
            limits,
            area,
            frames_left: frames,
        })
    }
}

impl Recorder for FramesRecorder {
    fn add_board(&mut self, board: &Board) -> Result<()> {
        let Some(left) = self.frames_left.checked_sub(1) else { return Ok(()) };
        self.frames_left = left;
        let output = Output {
            world: &self.world,
            board,
            wall_value: self.wall_value,
            comments: &[],
            limits: &self.limits,
        };
        npy::write_frame(&output, self.area, &mut self.file)
            .map_err(|error| failure("write", &self.path, error))
    }

    fn finish(self: Box<Self>) -> Result<()> {
        self.file.finish()
    }
}
