//! The window that lists the keys and what the mouse does.

use crate::action::Action::{self, *};
use crate::action::Caption;
use crate::board::Tool;
use eframe::egui::{Align2, Context, Grid, Ui, Vec2, Window, vec2};
use rulelab_viewer::Brush;

const MOUSE: [Caption; 7] = [
    Caption { name: "Toggle a cell", keys: "Click" },
    Caption { name: "Draw", keys: "Drag, while paused" },
    Caption { name: "Pan", keys: "Drag, while playing" },
    Caption { name: "Pan at any time", keys: "Right, middle or Shift drag" },
    Caption { name: "Select, or move that", keys: "Ctrl + drag" },
    Caption { name: "Zoom", keys: "Wheel" },
    Caption { name: "Place a pattern", keys: "Ctrl + right click" },
];
const RUNNING: [Action; 8] = [TogglePlay, Step, StepBack, GoTo, Reset, Faster, Slower, Identify];
const RULES: [Action; 4] = [ChangeRule, ChangeTopology, ToggleTransitions, Compare];
const EDITING: [Action; 9] =
    [Choose(Brush::State(0)), Choose(Brush::Wall), Clear, Reseed, Undo, Redo, Cut, Copy, Paste];
const SELECTING: [Action; 7] =
    [Use(Tool::Draw), Use(Tool::Select), SelectAll, SelectNone, ClearSelection, ClearOutside, Fill];
const VIEWING: [Action; 8] = [
    LargerCells,
    SmallerCells,
    FitPattern,
    FitBoard,
    ToggleGrid,
    NextDot,
    ToggleTextures,
    ToggleHelp,
];
const FILES: [Action; 5] = [Save, Load, Reload, ToggleGif, Escape];
/// In a smaller window the help scrolls.
const FULL_SIZE: Vec2 = vec2(940.0, 540.0);

pub fn show(ctx: &Context, is_open: &mut bool) {
    let room = ctx.content_rect().size();
    let window = Window::new("Controls")
        .open(is_open)
        .collapsible(false)
        .resizable(false)
        .default_size(room.min(FULL_SIZE))
        .scroll([room.x < FULL_SIZE.x, room.y < FULL_SIZE.y])
        .pivot(Align2::CENTER_CENTER)
        .default_pos(ctx.content_rect().center());
    window.show(ctx, |ui| {
        ui.horizontal_top(columns);
    });
}

fn columns(ui: &mut Ui) {
    let of = |actions: &[Action]| actions.iter().map(|action| action.caption()).collect::<Vec<_>>();
    column(ui, "left", &[&MOUSE, &of(&RUNNING), &of(&RULES)]);
    ui.add_space(24.0);
    column(ui, "middle", &[&of(&EDITING), &of(&SELECTING), &of(&Action::TURNS)]);
    ui.add_space(24.0);
    column(ui, "right", &[&of(&VIEWING), &of(&FILES)]);
}

fn column(ui: &mut Ui, id: &str, groups: &[&[Caption]]) {
    ui.vertical(|ui| {
        Grid::new(id).spacing([14.0, 2.0]).show(ui, |ui| rows(ui, groups));
    });
}

/// An empty row parts the groups.
fn rows(ui: &mut Ui, groups: &[&[Caption]]) {
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.end_row();
        }
        for caption in *group {
            ui.strong(caption.keys);
            ui.label(caption.name.trim_end_matches('…'));
            ui.end_row();
        }
    }
}
