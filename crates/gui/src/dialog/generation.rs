//! The form for going to a generation.

use super::form::{Field, Form};
use eframe::egui::Ui;
use rulelab_args::parse_generations;
use rulelab_core::{Generation, Result};
use rulelab_viewer::{Command, Frame, View};

pub struct GenerationForm {
    goal: Field,
    now: Generation,
}

impl GenerationForm {
    pub fn new(frame: &Frame) -> Self {
        let now = frame.board.generation;
        Self { goal: Field::selected(now.to_string()), now }
    }
}

impl Form for GenerationForm {
    fn title(&self) -> &'static str {
        "Go to a generation"
    }

    fn submit_label(&self) -> &'static str {
        "Go"
    }

    fn show(&mut self, ui: &mut Ui) -> bool {
        self.goal.show(ui, "Such as 500 or 1e6, or from here, +100 or -100")
    }

    fn submit(&mut self, _: &View) -> Result<Option<Command>> {
        let text = self.goal.text.trim();
        let goal = if let Some(steps) = text.strip_prefix('+') {
            self.now.saturating_add(parse_generations(steps)?)
        } else if let Some(steps) = text.strip_prefix('-') {
            self.now.saturating_sub(parse_generations(steps)?)
        } else {
            parse_generations(text)?
        };
        Ok(Some(Command::GoTo(goal)))
    }
}
