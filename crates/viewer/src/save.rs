//! The board that is on screen, as something to save.

use crate::checkpoint::Checkpoint;
use crate::view::View;
use rulelab_core::{Board, Error, Generation, Limits, Result};
use rulelab_formats::{Format, Output};
use rulelab_render::Picture;
use rulelab_runner::output::{Savable, SaveFormat};
use rulelab_workbench::job::Job;
use rulelab_workbench::paths::shown;
use rulelab_workbench::scenario;
use std::path::Path;

pub(crate) struct OnScreen<'a> {
    pub current: &'a Checkpoint,
    /// What a picture is of, and what part of that.
    pub shown: &'a Board,
    pub view: &'a View,
    /// How long a scenario runs.
    pub generations: Generation,
    /// The CSV value of a wall.
    pub wall_value: i64,
    pub limits: &'a Limits,
}

impl Savable for OnScreen<'_> {
    fn output(&self) -> Output<'_> {
        Output { wall_value: self.wall_value, ..output(self.current, self.limits) }
    }

    fn picture(&self) -> Result<Picture> {
        Ok(self.view.cropped_picture(self.shown, self.current.world.rule()))
    }

    fn scenario(&self) -> Result<String> {
        let generations = Some(self.generations);
        let job = Job { generations, ..self.current.job() };
        let description = format!("Saved from the viewer at generation {}", job.board.generation);
        let mut text = scenario::to_toml(&job, &description, self.limits)?;
        if let Some(twin) = &self.current.twin {
            let job = Job { generations, ..twin.job() };
            text += "\n";
            text += &scenario::variant_to_toml(&job, "other", "The rule beside it", self.limits)?;
        }
        Ok(text)
    }
}

fn output<'a>(current: &'a Checkpoint, limits: &'a Limits) -> Output<'a> {
    let wall_value = current.world.rule().states() as i64;
    Output {
        world: &current.world,
        board: &current.board,
        wall_value,
        comments: &current.comments,
        limits,
    }
}

pub(crate) fn to_rle(current: &Checkpoint, limits: &Limits) -> Result<String> {
    let mut text = Vec::new();
    output(current, limits).write(Format::RLE, false, &mut text)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// The format that the name of `path` asks for.
pub(crate) fn format_of(path: &Path) -> Result<SaveFormat> {
    if let Some(format) = SaveFormat::of_name(&path.to_string_lossy()) {
        return Ok(format);
    }
    let extensions: Vec<&str> = Format::writable().flat_map(Format::extensions).copied().collect();
    let others = extensions.join(", .");
    Err(Error::new(format!("cannot tell a format from `{}`", shown(path)))
        .with_help(format!("end the name with .toml for a scenario, or .png, .{others}")))
}
