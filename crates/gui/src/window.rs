//! The window from its opening to its end.

use crate::app::App;
use crate::launch::Launch;
use crate::{layout, style};
use eframe::egui::{CentralPanel, Context, Ui, ViewportCommand};
use rulelab_core::{Error, Result};
use rulelab_viewer::{Event, Session};
use std::time::Duration;

/// How long the end of the program waits for a file that is being written.
const EXIT_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Window {
    /// Until the board is open.
    launch: Option<Launch>,
    /// The board, if it was open before the window.
    session: Option<Session>,
    pub app: Option<App>,
    /// Why the window has closed itself.
    pub failure: Option<Error>,
}

impl Window {
    pub fn new(launch: Launch, session: Option<Session>) -> Self {
        Self { launch: Some(launch), session, app: None, failure: None }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        if let Err(error) = self.start_when_ready(ui.ctx()) {
            self.launch = None;
            self.failure = Some(error);
            ui.ctx().send_viewport_cmd(ViewportCommand::Close);
        }
        match &mut self.app {
            Some(app) => layout::show(app, ui),
            None => show_wait(ui),
        }
    }

    fn start_when_ready(&mut self, ctx: &Context) -> Result<()> {
        let Some(launch) = &self.launch else { return Ok(()) };
        style::install(ctx);
        style::follow(ctx, &launch.appearance.theme);
        if self.session.is_none() {
            self.session = launch.take_session(Duration::ZERO)?;
        }
        if let Some(session) = self.session.take()
            && let Some(launch) = self.launch.take()
        {
            self.app = Some(App::new(launch, session, ctx)?);
        }
        Ok(())
    }
}

fn show_wait(ui: &mut Ui) {
    CentralPanel::default().show(ui, |ui| {
        ui.add_space(ui.available_height() / 2.0 - 20.0);
        ui.vertical_centered(|ui| {
            ui.spinner();
            ui.label("Opening the board…");
        });
    });
}

impl eframe::App for &mut Window {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        let Some(app) = &mut self.app else { return };
        for event in app.player.finish(EXIT_TIMEOUT) {
            if let Event::Failure(error) = event {
                rulelab_args::print_error(&error);
            }
        }
        rulelab_runner::files::abandon_writes();
    }
}
