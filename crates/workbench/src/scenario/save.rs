//! Writes a board as a scenario, so that a discovery becomes a snapshot test.

use crate::job::Job;
use rulelab_core::{Bounds, Error, Limits, Origin, Remedy, Result, World};
use rulelab_formats::{Comment, Format, drawing};
use toml::Value;

/// A board with a longer side is saved as RLE.
const LARGEST_DRAWN: u32 = 100;

/// A scenario that starts from the job's board and needs no board file.
pub fn to_toml(job: &Job, description: &str, limits: &Limits) -> Result<String> {
    with_board_in("board", job, description, limits)
}

/// The same as a variant, to follow a scenario that [`to_toml`] has written.
pub fn variant_to_toml(
    job: &Job,
    name: &str,
    description: &str,
    limits: &Limits,
) -> Result<String> {
    let keys = with_board_in("variant.board", job, description, limits)?;
    Ok(format!("[[variant]]\nname = {}\n{keys}", Value::from(name)))
}

fn with_board_in(table: &str, job: &Job, description: &str, limits: &Limits) -> Result<String> {
    let world = &job.world;
    let generations = saved_generations(job)?;

    let mut lines = vec![
        format!("description = {}", Value::from(description)),
        format!("rule = {}", Value::from(world.rule().name())),
        format!("topology = {}", Value::from(world.topology().name())),
        format!("generations = {generations}"),
    ];
    if world.rule().is_random() {
        lines.push(format!("seed = {}", world.seed()));
    }
    let plugins = plugins_of(world);
    if !plugins.is_empty() {
        lines.push(format!("plugins = {}", Value::from(plugins)));
    }

    lines.push(format!("\n[{table}]"));
    if let Some(width) = job.board.extent.width {
        lines.push(format!("width = {width}"));
    }
    if let Some(height) = job.board.extent.height {
        lines.push(format!("height = {height}"));
    }
    if let Some(area) = drawable_area(job) {
        let cells = job.board.content.cells(limits)?;
        let mut rows: Vec<String> = job.comments.iter().map(Comment::above_drawing).collect();
        rows.extend(drawing::rows(&cells, &job.board.walls, area));
        Ok(ending_in_text(&lines, "cells", rows.join("\n")))
    } else {
        // A run also holds its last board, and RLE is written from a copy that is then moved.
        let mut rle =
            limits.beside(4 * job.board.held_bytes()).text_of("the scenario's text", |out| {
                job.output(limits).write(Format::RLE, false, out).map(drop)
            })?;
        rle.truncate(rle.trim_end().len());
        Ok(ending_in_text(&lines, "rle", rle))
    }
}

/// The value of `generations` in the job's scenario, unless TOML has no number so large.
pub fn saved_generations(job: &Job) -> Result<u64> {
    u64::try_from(job.generations.unwrap_or(0)).map_err(|_| {
        Error::new("a scenario holds fewer than 2^64 generations")
            .with_remedy(Remedy::GiveGenerationsLater)
    })
}

/// The `lines`, and then a key whose value has several lines. Only a comment in it can need escapes.
fn ending_in_text(lines: &[String], key: &str, mut text: String) -> String {
    let start = format!("{}\n{key} = ", lines.join("\n"));
    if text.contains("'''") || text.contains(|c: char| c.is_control() && !"\n\t".contains(c)) {
        return format!("{start}{}\n", Value::from(text));
    }
    // In place, since the text may be too large to copy.
    text.insert_str(0, &format!("{start}'''\n"));
    text + "\n'''\n"
}

fn plugins_of(world: &World) -> Vec<&str> {
    let mut names = Vec::new();
    for origin in [world.rule().code_origin(), world.topology().origin()] {
        if let Origin::Plugin(name) = origin
            && !names.contains(&name.as_str())
        {
            names.push(name.as_str());
        }
    }
    names
}

/// The whole board, if a drawing can stand for it.
fn drawable_area(Job { world, board, .. }: &Job) -> Option<Bounds> {
    // A drawing has no position or generation, and draws, periods and backgrounds depend on both.
    let (width, height) = board.extent.size()?;
    let depends_on_time =
        world.rule().is_random() || world.rule().period().t > 1 || !world.background().is_empty();
    let is_drawable = width.max(height) <= LARGEST_DRAWN
        && (board.generation == 0 || !depends_on_time)
        // Only RLE has room for the rule's own text.
        && world.rule().embedded_file().is_none()
        && board.content.highest_state() <= drawing::LAST_STATE;
    if is_drawable { board.frame() } else { None }
}
