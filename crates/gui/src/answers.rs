//! What has been found out about the board: what it is, and where its twin parts from it.

use crate::action::Action;
use crate::app::App;
use crate::widgets::action_button;
use eframe::egui::{Context, Grid, Label, Ui, Window, vec2};
use rulelab_args::with_flags;
use rulelab_core::printable;
use rulelab_runner::Facts;
use rulelab_viewer::{Command, Parting, grouped};

pub fn show_identity(app: &mut App, ctx: &Context) {
    let Some(Facts(facts)) = &app.identity else { return };
    let mut is_open = true;
    let window = Window::new("Identified")
        .open(&mut is_open)
        .collapsible(false)
        .default_size([280.0, 300.0])
        .scroll([false, true])
        .default_pos(app.board.rect().min + vec2(10.0, 10.0));
    window.show(ctx, |ui| {
        Grid::new("identity").num_columns(2).show(ui, |ui| {
            for [name, value] in facts {
                ui.weak(name);
                ui.add(Label::new(printable(value)).wrap().selectable(true));
                ui.end_row();
            }
        });
    });
    if !is_open {
        app.identity = None;
    }
}

pub fn show_parting(app: &mut App, ui: &mut Ui) {
    match app.player.frame().parting.clone() {
        Some(Parting::At(generation, cell)) => {
            let place = cell.map(|cell| format!(", in cell ({}, {})", cell.x, cell.y));
            let place = place.unwrap_or_default();
            ui.label(format!("They first differ at generation {}{place}.", grouped(generation)));
            if ui.button("Go there").clicked() {
                app.player.send(Command::GoTo(generation));
                if let Some(cell) = cell {
                    app.board.bring_into_view(cell);
                }
            }
        }
        Some(Parting::After(generation)) => {
            ui.label(format!("They agree up to generation {}.", grouped(generation)));
        }
        Some(Parting::Unknown(error)) => {
            let text = printable(&format!("No difference was found: {}", with_flags(&error)));
            ui.colored_label(ui.visuals().warn_fg_color, text);
        }
        None => {
            ui.spinner();
            ui.label("Looking for the first difference");
        }
    }
    action_button(app, ui, Action::StopComparing);
}
