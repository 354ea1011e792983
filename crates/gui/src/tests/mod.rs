//! The window, driven through egui_kittest.

mod dialogs;
mod keys;
mod pointer;
mod workbench;

use crate::app::App;
use crate::flags::Flags;
use crate::launch::Launch;
use clap::Parser;
use eframe::egui::{
    Event, Key, Modifiers, OutputCommand, Pos2, Ui, ViewportCommand, ViewportState,
};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use rulelab_core::{Limits, Point, State};
use rulelab_viewer::Frame;
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// The app, and what it has asked of the platform.
struct Desktop {
    window: crate::window::Window,
    clipboard: String,
    is_closed: bool,
}

fn show(ui: &mut Ui, desktop: &mut Desktop) {
    desktop.window.show(ui);

    for command in ui.ctx().output(|output| output.commands.clone()) {
        if let OutputCommand::CopyText(text) = command {
            desktop.clipboard = text;
        }
    }
    let closes = |viewport: &ViewportState| viewport.commands.contains(&ViewportCommand::Close);
    desktop.is_closed |= ui.ctx().viewport(closes);
}

struct Window {
    harness: Harness<'static, Desktop>,
    folder: TempDir,
}

impl Window {
    fn open(flags: &str) -> Self {
        Self::with_settings(flags, "")
    }

    fn with_settings(flags: &str, settings: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("rulelab.toml"), settings).unwrap();
        let flags = Flags::parse_from(["gui"].into_iter().chain(flags.split_whitespace()));
        let launch = Launch::new(&flags, folder.path()).unwrap();
        let session = launch.take_session(Duration::from_secs(120)).unwrap();
        let window = crate::window::Window::new(launch, session);
        let desktop = Desktop { window, clipboard: String::new(), is_closed: false };

        let builder = Harness::builder().with_size([900.0, 700.0]).with_step_dt(0.05);
        let mut window = Self { harness: builder.build_ui_state(show, desktop), folder };
        window.settle();
        window
    }

    fn app(&self) -> &App {
        self.harness.state().window.app.as_ref().unwrap()
    }

    fn frame(&self) -> &Frame {
        self.app().player.frame()
    }

    fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        let give_up = Instant::now() + Duration::from_secs(120);
        self.harness.step();
        while !is_done(self) {
            assert!(Instant::now() < give_up, "the window never got there");
            std::thread::sleep(Duration::from_millis(1));
            self.harness.step();
        }
        self
    }

    /// Lets the player catch up, and a new dialog or menu find its size and take the focus.
    fn settle(&mut self) -> &mut Self {
        let is_done = |window: &Self| {
            window.app().player.is_caught_up() && window.frame().playback.goal.is_none()
        };
        self.wait_until(is_done).harness.run_steps(3);
        self
    }

    fn send(&mut self, event: Event) -> &mut Self {
        self.harness.event(event);
        self.settle()
    }

    fn press(&mut self, key: Key) -> &mut Self {
        self.harness.key_press(key);
        self.settle()
    }

    fn press_with_control(&mut self, key: Key) -> &mut Self {
        self.harness.key_press_modifiers(Modifiers::COMMAND, key);
        self.settle()
    }

    /// Types a line into the field that has the focus.
    fn enter(&mut self, text: &str) -> &mut Self {
        self.send(Event::Text(text.into())).press(Key::Enter)
    }

    /// Clicks the one widget whose label has these words.
    fn click(&mut self, words: &str) -> &mut Self {
        self.harness.get_by_label_contains(words).click();
        self.settle()
    }

    fn shows(&self, words: &str) -> bool {
        self.harness.query_all_by_label_contains(words).next().is_some()
    }

    fn middle_of(&self, x: i64, y: i64) -> Pos2 {
        self.app().board.screen(0).middle_of(Point::new(x, y))
    }

    /// Each live cell's x, y and state, in order.
    fn cells(&self) -> Vec<(i64, i64, State)> {
        let cells = self.frame().board.content.cells(&Limits::default()).unwrap();
        let mut all: Vec<_> = cells.iter().map(|(at, state)| (at.x, at.y, state)).collect();
        all.sort_unstable();
        all
    }
}

/// A pipe stands in for a file that is slow to read.
#[test]
#[cfg(unix)]
fn a_slow_board_shows_a_sign_and_then_opens_or_fails() {
    for (text, opens) in [("x = 3, y = 1\n3o!", true), ("x = 3, y = 1\n3?!", false)] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("slow.rle");
        assert!(std::process::Command::new("mkfifo").arg(&path).status().unwrap().success());
        let flags = Flags::parse_from(["gui".as_ref(), path.as_os_str()]);
        let window = crate::window::Window::new(Launch::new(&flags, folder.path()).unwrap(), None);
        let desktop = Desktop { window, clipboard: String::new(), is_closed: false };
        let mut window = Window { harness: Harness::new_ui_state(show, desktop), folder };
        assert!(window.shows("Opening the board"));

        std::fs::write(&path, text).unwrap();
        window.wait_until(|window| window.harness.state().is_closed || !window.shows("Opening"));
        let ended = &window.harness.state().window;
        assert_eq!((ended.app.is_some(), ended.failure.is_none()), (opens, opens));
    }
}
