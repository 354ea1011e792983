//! Questions for the user. A dialog stays open until the player has done what it asked, so that a
//! mistake can be put right where it was made.

mod files;
mod form;
mod generation;
mod world;

use eframe::egui::{Context, Id, Key, Modal, Ui};
use files::{LoadForm, SaveForm};
use form::Form;
use generation::GenerationForm;
use rulelab_args::with_flags;
use rulelab_core::Entry;
use rulelab_viewer::{Frame, Player, View};
use std::path::Path;
use world::WorldForm;

const WIDTH: f32 = 480.0;

/// What has become of a dialog.
#[derive(Clone, Copy)]
pub enum Outcome {
    Open,
    Closed,
    /// The user wants to save and then exit.
    SaveFirst,
    /// The file that the exit waited for is written.
    SavedToQuit,
    /// The user wants to exit without saving.
    Discard,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum FormButton {
    Submit,
    Cancel,
}

pub struct Dialog {
    /// The question about unsaved work has none.
    form: Option<Box<dyn Form>>,
    is_waiting: bool,
    quits_after: bool,
    error: Option<String>,
}

impl Dialog {
    pub fn unsaved() -> Self {
        Self { form: None, is_waiting: false, quits_after: false, error: None }
    }

    fn of(form: impl Form + 'static) -> Self {
        Self { form: Some(Box::new(form)), ..Self::unsaved() }
    }

    pub fn save(folder: &Path) -> Self {
        Self::of(SaveForm::new(folder))
    }

    pub fn save_then_quit(folder: &Path) -> Self {
        Self { quits_after: true, ..Self::save(folder) }
    }

    pub fn load(folder: &Path) -> Self {
        Self::of(LoadForm::new(folder))
    }

    pub fn rule(frame: &Frame, known: &[Entry]) -> Self {
        Self::of(WorldForm::rule(frame, known))
    }

    pub fn twin(frame: &Frame, known: &[Entry]) -> Self {
        Self::of(WorldForm::twin(frame, known))
    }

    pub fn generation(frame: &Frame) -> Self {
        Self::of(GenerationForm::new(frame))
    }

    pub fn topology(frame: &Frame, known: &[Entry]) -> Self {
        Self::of(WorldForm::topology(frame, known))
    }

    /// Whether the player is at work on what it asked.
    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    pub fn fail(&mut self, error: String) {
        self.is_waiting = false;
        self.error = Some(error);
    }

    pub fn show(&mut self, ctx: &Context, player: &mut Player, view: &View) -> Outcome {
        if self.is_waiting && player.is_caught_up() {
            return if self.quits_after { Outcome::SavedToQuit } else { Outcome::Closed };
        }
        let title = self.form.as_ref().map_or("Save before exiting?", |form| form.title());
        let modal = Modal::new(Id::unique(title)).show(ctx, |ui| {
            ui.set_width(WIDTH.min(ctx.content_rect().width() - 30.0));
            ui.spacing_mut().item_spacing.y = 6.0;
            ui.heading(title);
            self.show_contents(ui, player, view)
        });
        if modal.should_close() { Outcome::Closed } else { modal.inner }
    }

    fn show_contents(&mut self, ui: &mut Ui, player: &mut Player, view: &View) -> Outcome {
        let Some(form) = &mut self.form else { return ask_about_unsaved(ui) };
        let is_entered = form.show(ui);
        if let Some(error) = &self.error {
            ui.colored_label(ui.visuals().error_fg_color, error);
        }
        let choices = [(form.submit_label(), FormButton::Submit), ("Cancel", FormButton::Cancel)];
        let pressed = closing_row(ui, |ui| {
            let pressed = buttons(ui, &choices);
            if self.is_waiting {
                ui.spinner();
            }
            pressed
        });

        if (is_entered || pressed == Some(FormButton::Submit)) && !self.is_waiting {
            self.submit(player, view);
            ui.ctx().request_repaint();
        }
        if pressed == Some(FormButton::Cancel) { Outcome::Closed } else { Outcome::Open }
    }

    fn submit(&mut self, player: &mut Player, view: &View) {
        let Some(form) = &mut self.form else { return };
        self.error = None;
        match form.submit(view) {
            Ok(Some(command)) => {
                self.is_waiting = true;
                player.send(command);
            }
            Ok(None) => {}
            Err(error) => self.fail(format!("error: {}", with_flags(&error))),
        }
    }
}

fn ask_about_unsaved(ui: &mut Ui) -> Outcome {
    ui.label("The board has changes that no file holds.");
    let choices = [
        ("Save… (S)", Outcome::SaveFirst),
        ("Discard (D)", Outcome::Discard),
        ("Cancel (Esc)", Outcome::Closed),
    ];
    if let Some(outcome) = closing_row(ui, |ui| buttons(ui, &choices)) {
        outcome
    } else if ui.input(|input| input.key_pressed(Key::S)) {
        Outcome::SaveFirst
    } else if ui.input(|input| input.key_pressed(Key::D)) {
        Outcome::Discard
    } else {
        Outcome::Open
    }
}

fn closing_row<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.separator();
    ui.horizontal_wrapped(contents).inner
}

/// Shows a button for each choice. Returns the value of the one that was pressed.
fn buttons<T: Copy>(ui: &mut Ui, choices: &[(&str, T)]) -> Option<T> {
    ui.spacing_mut().button_padding = [12.0, 4.0].into();
    let mut pressed = None;
    for &(name, value) in choices {
        if ui.button(name).clicked() {
            pressed.get_or_insert(value);
        }
    }
    pressed
}
