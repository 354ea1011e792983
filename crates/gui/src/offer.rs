//! A piece that has been pasted or dropped, and the choices about it until it is placed.

use crate::action::Action;
use crate::app::App;
use crate::widgets::action_button;
use eframe::egui::Ui;
use rulelab_core::printable;
use rulelab_viewer::{Clip, Frame, OwnRule, Piece, Transform};
use std::sync::Arc;

pub struct Offer {
    pub piece: Arc<Piece>,
    /// What it was read from.
    pub clip: Clip,
    pub adopts_rule: bool,
}

impl Offer {
    /// The rule is adopted at first if that can harm nothing, or the piece cannot do without it.
    pub fn new(piece: Arc<Piece>, clip: Clip, frame: &Frame) -> Self {
        let is_empty = frame.board.bounds().is_none();
        let needs_states = usize::from(piece.cells.highest_state()) >= frame.world.rule().states();
        Self { piece, clip, adopts_rule: is_empty || needs_states }
    }

    pub fn turn(&mut self, transform: Transform, frame: &Frame) {
        let adopted = self.piece.own_rule.as_ref().filter(|_| self.adopts_rule);
        let rule = adopted.map_or(frame.world.rule(), |own| &own.rule);
        self.piece = Arc::new(self.piece.transformed(transform, rule.grid()));
    }
}

pub fn show_choices(app: &mut App, ui: &mut Ui) {
    let Some(offer) = &mut app.offer else { return };
    ui.strong("Click to place");
    if let Some(OwnRule { written, topology, .. }) = &offer.piece.own_rule {
        let suffix = topology.as_ref().map(|topology| format!(":{topology}")).unwrap_or_default();
        let text = printable(&format!("Adopt its rule, {written}{suffix}"));
        ui.checkbox(&mut offer.adopts_rule, text)
            .on_hover_text(Action::ToggleAdoption.caption().keys);
    }
    for action in Action::TURNS {
        action_button(app, ui, action);
    }
    action_button(app, ui, Action::OpenPiece);
    if ui.button("Cancel").on_hover_text("Esc").clicked() {
        app.offer = None;
    }
}
