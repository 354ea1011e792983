//! The form for choosing a rule or a topology.

use super::form::{Field, Form, list_area};
use eframe::egui::{Button, DragValue, Label, Response, RichText, Ui};
use rulelab_core::{Entry, Result};
use rulelab_runner::Opening;
use rulelab_viewer::{Command, Edit, Frame, View};
use rulelab_workbench::spec::Size;

/// What is being chosen.
#[derive(Clone, Copy)]
enum Subject {
    Rule,
    /// A rule to run beside the board's own.
    Twin,
    Topology(Size),
}

pub struct WorldForm {
    name: Field,
    known: Vec<Entry>,
    /// The last name that was not typed. Only typing narrows the list.
    offered: String,
    subject: Subject,
}

impl WorldForm {
    fn new(name: &str, known: &[Entry], subject: Subject) -> Self {
        Self {
            name: Field::selected(name.into()),
            known: known.into(),
            offered: name.into(),
            subject,
        }
    }

    pub fn rule(frame: &Frame, known: &[Entry]) -> Self {
        Self::new(frame.world.rule().name(), known, Subject::Rule)
    }

    pub fn twin(frame: &Frame, known: &[Entry]) -> Self {
        Self::new(frame.world.rule().name(), known, Subject::Twin)
    }

    pub fn topology(frame: &Frame, known: &[Entry]) -> Self {
        let extent = frame.board.extent;
        let used = frame.board_area();
        let size = Size {
            width: extent.width.unwrap_or(offered_side(used.width)),
            height: extent.height.unwrap_or(offered_side(used.height)),
        };
        Self::new(frame.world.topology().name(), known, Subject::Topology(size))
    }

    /// Says whether a name was double-clicked.
    fn show_list(&mut self, ui: &mut Ui) -> bool {
        let is_typed = self.name.text != self.offered;
        let sought = if is_typed { self.name.text.trim().to_lowercase() } else { String::new() };
        let mut is_chosen = false;
        for entry in self.known.iter().filter(|entry| entry.name.to_lowercase().contains(&sought)) {
            let is_current = entry.name.eq_ignore_ascii_case(&self.name.text);
            let response = entry_row(ui, entry, Button::selectable(is_current, &entry.name));
            if response.clicked() {
                self.name = Field::selected(entry.name.clone());
                self.offered.clone_from(&entry.name);
                // A narrowed list is about to grow, so a second click would hit another name.
                is_chosen = response.double_clicked() && is_current;
            }
        }
        is_chosen
    }
}

/// The side to offer along an infinite axis, of which `used` cells are in use.
fn offered_side(used: i128) -> u32 {
    u32::try_from(used).unwrap_or(0).max(Opening::DEFAULT_SIDE)
}

/// Shows `button` with the entry's summary beside it.
fn entry_row(ui: &mut Ui, entry: &Entry, button: Button) -> Response {
    let row = ui.horizontal(|ui| {
        let response = ui.add(button.right_text("").min_size([140.0, 0.0].into()));
        ui.add(Label::new(RichText::new(&entry.summary).weak()).truncate());
        response
    });
    row.inner
}

fn size_fields(ui: &mut Ui, size: &mut Size) {
    for (name, side) in [("Width", &mut size.width), ("Height", &mut size.height)] {
        let label = ui.label(name);
        ui.add(DragValue::new(side).range(1..=u32::MAX)).labelled_by(label.id);
    }
}

impl Form for WorldForm {
    fn title(&self) -> &'static str {
        match self.subject {
            Subject::Rule => "Change the rule",
            Subject::Twin => "Run another rule beside it",
            Subject::Topology(_) => "Change the topology",
        }
    }

    fn submit_label(&self) -> &'static str {
        "Apply"
    }

    fn show(&mut self, ui: &mut Ui) -> bool {
        let label = match self.subject {
            Subject::Topology(_) => "A name, or a spelling such as T30+5,20",
            _ => "A name, or a notation such as B36/S23",
        };
        let is_entered = self.name.show(ui, label);
        if let Subject::Topology(size) = &mut self.subject {
            ui.horizontal(|ui| size_fields(ui, size));
        }
        list_area(ui).show(ui, |ui| self.show_list(ui)).inner || is_entered
    }

    fn submit(&mut self, _: &View) -> Result<Option<Command>> {
        let name = self.name.text.trim().to_owned();
        Ok(Some(Command::Edit(match self.subject {
            Subject::Rule => Edit::Rule(name),
            Subject::Twin => Edit::Compare(name),
            Subject::Topology(size) => Edit::Topology(name, size),
        })))
    }
}
