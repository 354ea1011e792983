//! The desktop viewer, `rulelab-gui`.
//!
//! The board runs in a [`Player`](rulelab_viewer::Player) and is painted by a
//! [`BackgroundPainter`](rulelab_viewer::BackgroundPainter), each on a thread of its own. This
//! thread only lays out widgets and shows the latest picture, so no board can freeze the window.

mod action;
mod answers;
mod app;
mod appearance;
mod board;
mod busy;
mod dialog;
mod flags;
mod graph;
mod help;
mod keyboard;
mod launch;
mod layout;
mod menus;
mod notices;
mod offer;
mod pattern_menu;
mod sidebar;
mod sliders;
mod style;
#[cfg(test)]
mod tests;
mod transitions;
mod widgets;
mod window;

use clap::Parser;
use eframe::egui::ViewportBuilder;
use flags::Flags;
use launch::Launch;
use rulelab_args::{exit_on_signals, print_error};
use rulelab_core::{Error, Result};
use std::path::Path;
use std::process::ExitCode;
use window::Window;

const FAILED: u8 = 2;

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}

fn no_window(reason: &str) -> Error {
    // winit puts a place in its own source code before the cause.
    let cause = match reason.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": ")) {
        Some((_line, cause)) => cause,
        None => reason,
    };
    Error::new(format!("cannot open a window: {cause}"))
        .with_help("`rulelab view` plays a board in the terminal")
}

fn run(flags: &Flags) -> Result<()> {
    let launch = Launch::new(flags, Path::new(""))?;
    let session = launch.take_session(busy::PATIENCE)?;
    if !has_display() {
        return Err(no_window("there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)"));
    }

    let size = launch.preferences.window;
    let viewport = ViewportBuilder::default()
        .with_app_id("rulelab")
        .with_inner_size([size.x as f32, size.y as f32])
        .with_min_inner_size([200.0, 200.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let mut window = Window::new(launch, session);
    let start: eframe::AppCreator = Box::new(|_| Ok(Box::new(&mut window)));
    eframe::run_native("rulelab", options, start).map_err(|error| no_window(&error.to_string()))?;
    window.failure.map_or(Ok(()), Err)
}

fn main() -> ExitCode {
    let flags = Flags::parse();
    exit_on_signals(|| {});
    match run(&flags) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            print_error(&error);
            FAILED.into()
        }
    }
}
