//! The model, driven as a viewer drives it.

mod editing;
mod files;
mod playing;
mod preferences;
mod rules;
mod selection;
mod time;

use clap::Parser;
use rulelab_args::{OpenArgs, WorkbenchArgs};
use rulelab_core::{Board, Limits, Point, Result, State};
use rulelab_render::Theme;
use rulelab_runner::{Opening, WorkbenchConfig};
use rulelab_viewer::{Brush, Camera, Clip, Edit, Session, View, Xy};
use std::path::{Path, PathBuf};

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    open: OpenArgs,
    #[command(flatten)]
    workbench: WorkbenchArgs,
}

fn open(flags: &str) -> Session {
    let flags = Flags::parse_from(["view"].into_iter().chain(flags.split_whitespace()));
    Session::open(flags.open.opening().unwrap(), flags.workbench.config().unwrap()).unwrap()
}

fn open_file(path: &Path) -> Session {
    Session::open(Opening::of_file(path), WorkbenchConfig::default()).unwrap()
}

/// Places `text` around a cell, under the board's own rule or with `adopts_rule` the text's.
fn paste(session: &mut Session, text: &str, middle: Point, adopts_rule: bool) -> Result<()> {
    let piece = session.read_piece(&Clip::Text(text.into()))?.unwrap().into();
    session.edit(&Edit::Place { piece, middle, brush: Brush::State(1), adopts_rule })
}

fn write(folder: &Path, name: &str, text: &str) -> PathBuf {
    let path = folder.join(name);
    std::fs::write(&path, text).unwrap();
    path
}

/// Each live cell's x, y and state, in order.
fn cells(board: &Board) -> Vec<(i64, i64, State)> {
    let cells = board.content.cells(&Limits::default()).unwrap();
    let mut all: Vec<_> = cells.iter().map(|(at, state)| (at.x, at.y, state)).collect();
    all.sort_unstable();
    all
}

/// A screen of 200 x 200 around the origin, with cells of 4 pixels.
fn view() -> View {
    let camera = Camera { size: Xy::new(200, 200), ..Camera::new(4) };
    View { theme: Theme::default(), viewport: camera.viewport() }
}
