//! What each action does.

use super::App;
use crate::action::Action;
use crate::board::Tool;
use crate::dialog::Dialog;
use eframe::egui::ViewportCommand;
use rulelab_viewer::{Command, Edit, Event, SelectionEdit, Transform, Zoom};

impl App {
    pub fn perform(&mut self, action: Action) {
        self.notices.clear();
        self.ctx.request_repaint();
        let frame = self.player.frame().clone();
        match action {
            Action::TogglePlay => self.player.send(Command::TogglePlay),
            Action::Step => {
                self.player.send(Command::Pause);
                self.player.send(Command::Step);
            }
            Action::StepBack => self.player.send(Command::StepBack),
            Action::GoTo => self.dialog = Some(Dialog::generation(&frame)),
            Action::Reset => self.edit(Edit::Reset),
            Action::Faster => self.player.send(Command::Faster),
            Action::Slower => self.player.send(Command::Slower),

            Action::ChangeRule => self.dialog = Some(Dialog::rule(&frame, &self.catalog.rules)),
            Action::ChangeTopology => {
                self.dialog = Some(Dialog::topology(&frame, &self.catalog.topologies));
            }
            Action::ToggleTransitions => self.transitions.toggle(),
            Action::Compare => self.dialog = Some(Dialog::twin(&frame, &self.catalog.rules)),
            Action::StopComparing => self.edit(Edit::StopComparing),
            Action::Identify => {
                self.identity = None;
                self.player.send(Command::Identify);
            }

            Action::Undo => self.player.send(Command::Undo),
            Action::Redo => self.player.send(Command::Redo),
            Action::Cut => self.player.send(Command::Cut),
            Action::Copy => self.player.send(Command::Copy),
            Action::Paste => self.ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Action::PlacePiece => self.place_piece(self.board.paste_target()),
            Action::ToggleAdoption => self.toggle_adoption(),
            Action::OpenPiece => self.open_piece(),
            Action::Use(tool) => self.tool = tool,
            Action::SelectAll => self.player.send(Command::Select(Some(frame.pattern_area()))),
            Action::SelectNone => self.player.send(Command::Select(None)),
            Action::ClearSelection => self.edit(Edit::Selection(SelectionEdit::Clear)),
            Action::ClearOutside => self.edit(Edit::Selection(SelectionEdit::ClearOutside)),
            Action::Fill => self.edit(Edit::Selection(SelectionEdit::Fill)),
            Action::Turn(transform) => self.turn(transform),
            Action::Clear => self.edit(Edit::Clear),
            Action::Reseed => self.edit(Edit::Reseed),
            Action::Choose(brush) if self.has_brush(brush) => {
                self.brush = brush;
                self.tool = Tool::Draw;
            }
            Action::Choose(_) => {}

            Action::LargerCells => self.board.resize_cells(Zoom::In),
            Action::SmallerCells => self.board.resize_cells(Zoom::Out),
            Action::FitPattern => self.board.fit(frame.pattern_area(), &frame),
            Action::FitBoard => self.board.fit(frame.board_area(), &frame),
            Action::ToggleGrid => self.appearance.toggle_grid(),
            Action::NextDot => self.next_dot_style(),
            Action::ToggleTextures => self.toggle_textures(),
            Action::ToggleHelp => self.shows_help = !self.shows_help,

            Action::ToggleGif if self.gif_settings.is_some() => self.set_gif_settings(None),
            Action::ToggleGif => self.record_current_view(),
            Action::Save => {
                // The file gets the board that the user saw when asking.
                self.player.send(Command::Pause);
                self.dialog = Some(Dialog::save(&self.folder));
            }
            Action::Load => self.dialog = Some(Dialog::load(&self.folder)),
            Action::Reload => self.player.send(Command::Reload),
            Action::Escape => self.escape(),
            Action::Quit => self.quit(),
        }
    }

    fn escape(&mut self) {
        let frame = self.player.frame();
        if self.shows_help {
            self.shows_help = false;
        } else if self.offer.is_some() {
            self.offer = None;
        } else if frame.playback.goal.is_some() || frame.playback.is_identifying {
            self.player.send(Command::Cancel);
        } else if self.identity.is_some() {
            self.identity = None;
        } else if frame.selection.is_some() {
            self.player.send(Command::Select(None));
        } else if self.transitions.is_open() {
            self.transitions.toggle();
        } else {
            self.quit();
        }
    }

    /// Turns the piece that is being placed, or else the selection.
    fn turn(&mut self, transform: Transform) {
        match &mut self.offer {
            Some(offer) => offer.turn(transform, self.player.frame()),
            None => self.edit(Edit::Selection(SelectionEdit::Transform(transform))),
        }
    }

    fn toggle_adoption(&mut self) {
        if let Some(offer) = &mut self.offer {
            offer.adopts_rule = !offer.adopts_rule;
        }
    }

    fn open_piece(&mut self) {
        if let Some(offer) = self.offer.take() {
            self.player.send(Command::Load(offer.clip));
        }
    }

    fn next_dot_style(&mut self) {
        let dot = self.appearance.theme.dot.next();
        self.appearance.theme.dot = dot;
        self.handle_event(Event::Note(format!("Dot style: {}", dot.name())));
    }

    fn toggle_textures(&mut self) {
        if let Err(error) = self.appearance.toggle_textures() {
            self.handle_event(Event::Failure(error));
        }
    }
}
