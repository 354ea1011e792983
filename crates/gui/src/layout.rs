//! The window as a whole: what goes where, and in which order each frame is made.

use crate::app::App;
use crate::widgets::Floating;
use crate::{answers, busy, help, menus, offer, sidebar, style, transitions};
use eframe::egui::{Align2, CentralPanel, Context, Panel, Ui, vec2};

/// In a narrower window the board gets all the room.
const LEAST_WIDTH_WITH_SIDEBAR: f32 = 480.0;

/// Lays out one frame and handles its input.
pub fn show(app: &mut App, ui: &mut Ui) {
    app.poll_player();
    style::follow(ui.ctx(), &app.appearance.theme);

    Panel::top("menus").show(ui, |ui| menus::bar(app, ui));
    if app.transitions.is_open() {
        let width = transitions::WIDTH.min(ui.available_width() / 2.0);
        let panel = Panel::left("transitions").resizable(false).exact_size(width);
        panel.show(ui, |ui| show_transitions(app, ui));
    }
    if ui.available_width() >= LEAST_WIDTH_WITH_SIDEBAR {
        let panel = Panel::right("sidebar").resizable(false).exact_size(sidebar::WIDTH);
        panel.show(ui, |ui| sidebar::show(app, ui));
    }
    if app.player.frame().twin.is_some() {
        let row = |ui: &mut Ui| ui.horizontal_wrapped(|ui| answers::show_parting(app, ui));
        Panel::bottom("parting").resizable(false).show(ui, row);
    }
    CentralPanel::no_frame().show(ui, |ui| app.show_board(ui));
    if app.offer.is_some() {
        show_offer(app, ui.ctx());
    }
    answers::show_identity(app, ui.ctx());
    busy::show(app, ui.ctx());
    app.notices.show(ui.ctx(), app.board.rect());
    help::show(ui.ctx(), &mut app.shows_help);
    app.show_dialog();

    // After the dialog, so that the key which opens one is not typed into it.
    app.handle_input();
    app.update_gif_view();
    app.update_title();
}

fn show_transitions(app: &mut App, ui: &mut Ui) {
    if let Some(flip) = app.transitions.show(ui, &app.player, &app.appearance.theme) {
        app.edit(flip);
    }
}

fn show_offer(app: &mut App, ctx: &Context) {
    let board = app.board.rect();
    let position = board.min + vec2(10.0, 10.0);
    let most_width = board.width() - 40.0;
    let row = Floating { name: "offer", pivot: Align2::LEFT_TOP, position, most_width };
    row.show(ctx, |ui| offer::show_choices(app, ui));
}
