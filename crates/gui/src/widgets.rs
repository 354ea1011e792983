//! Small parts that several panels have.

use crate::action::{Action, Caption};
use crate::app::App;
use crate::appearance::color32;
use eframe::egui::{Align2, Area, Color32, Context, Frame, Id, Pos2, Sense, StrokeKind, Ui, vec2};
use rulelab_core::Color;

pub fn action_button(app: &mut App, ui: &mut Ui, action: Action) {
    let Caption { name, keys } = action.caption();
    if ui.button(name).on_hover_text(keys).clicked() {
        app.perform(action);
    }
}

pub fn swatch(ui: &mut Ui, color: Color) {
    let (rect, _) = ui.allocate_exact_size(vec2(14.0, 14.0), Sense::hover());
    ui.painter().rect(rect, 2.0, color32(color), (1.0, Color32::GRAY), StrokeKind::Inside);
}

/// A row of widgets that floats over the board, which would jump if it had to make room.
pub struct Floating {
    pub name: &'static str,
    /// Which of its points is at `position`.
    pub pivot: Align2,
    pub position: Pos2,
    pub most_width: f32,
}

impl Floating {
    pub fn show(self, ctx: &Context, contents: impl FnOnce(&mut Ui)) {
        let area = Area::new(Id::unique(self.name)).pivot(self.pivot).fixed_pos(self.position);
        area.show(ctx, |ui| {
            Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_max_width(self.most_width.max(100.0));
                ui.horizontal_wrapped(contents);
            });
        });
    }
}
