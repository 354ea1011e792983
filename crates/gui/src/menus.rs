//! The menu bar.

use crate::action::Action::{self, *};
use crate::action::Caption;
use crate::app::App;
use crate::board::Tool;
use crate::pattern_menu;
use eframe::egui::{Align, Button, Layout, MenuBar, Ui};
use rulelab_render::{DotStyle, Theme};
use rulelab_viewer::{Edit, Event};

/// A menu's actions, in groups with a line between them.
type Groups = &'static [&'static [Action]];

const FILE: Groups = &[&[Load, Reload, Save], &[ToggleGif], &[Quit]];
const EDIT: Groups = &[&[Undo, Redo], &[Cut, Copy, Paste], &[Clear, Reseed]];
const SELECTION: Groups = &[
    &[Use(Tool::Draw), Use(Tool::Select), SelectAll, SelectNone],
    &[ClearSelection, ClearOutside, Fill],
    &Action::TURNS,
];
const RUN: Groups =
    &[&[TogglePlay, Step, StepBack], &[GoTo, Reset], &[Faster, Slower], &[Identify]];
const RULE: Groups = &[&[ChangeRule, ChangeTopology], &[ToggleTransitions, Compare, StopComparing]];
const VIEW: Groups =
    &[&[FitPattern, FitBoard, LargerCells, SmallerCells], &[ToggleGrid, ToggleTextures, NextDot]];
const HELP: Groups = &[&[ToggleHelp]];

pub fn bar(app: &mut App, ui: &mut Ui) {
    MenuBar::new().ui(ui, |ui| menus(app, ui));
}

fn menus(app: &mut App, ui: &mut Ui) {
    ui.menu_button("File", |ui| items(app, ui, FILE));
    ui.menu_button("Edit", |ui| items(app, ui, EDIT));
    ui.menu_button("Selection", |ui| items(app, ui, SELECTION));
    ui.menu_button("Run", |ui| items(app, ui, RUN));
    ui.menu_button("Rules", |ui| items(app, ui, RULE));
    ui.menu_button("View", |ui| view_menu(app, ui));
    ui.menu_button("Patterns", |ui| patterns(app, ui));
    ui.menu_button("Help", |ui| items(app, ui, HELP));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| gif_state(app, ui));
}

fn items(app: &mut App, ui: &mut Ui, groups: Groups) {
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &action in *group {
            item(app, ui, action);
        }
    }
}

fn item(app: &mut App, ui: &mut Ui, action: Action) {
    let frame = app.player.frame();
    let is_possible = match action {
        Undo => frame.can_undo,
        Redo => frame.can_redo,
        Cut | SelectNone | ClearSelection | ClearOutside | Fill => frame.selection.is_some(),
        Turn(_) => frame.selection.is_some() || app.offer.is_some(),
        StopComparing => frame.twin.is_some(),
        _ => true,
    };
    let is_on = match action {
        ToggleGrid => app.appearance.theme.show_grid,
        ToggleTextures => app.appearance.theme.textures.is_some(),
        ToggleGif => app.gif_settings.is_some(),
        ToggleTransitions => app.transitions.is_open(),
        Use(tool) => app.tool == tool,
        _ => false,
    };

    let Caption { name, keys } = action.caption();
    let name = if is_on { format!("{name} (on)") } else { name.into() };
    if ui.add_enabled(is_possible, Button::new(name).shortcut_text(keys)).clicked() {
        app.perform(action);
    }
}

fn view_menu(app: &mut App, ui: &mut Ui) {
    items(app, ui, VIEW);
    ui.menu_button("Dot style", |ui| dot_styles(app, ui));
    ui.menu_button("Theme", |ui| themes(app, ui));
}

fn dot_styles(app: &mut App, ui: &mut Ui) {
    for dot in DotStyle::ALL {
        ui.selectable_value(&mut app.appearance.theme.dot, dot, dot.name());
    }
}

fn themes(app: &mut App, ui: &mut Ui) {
    for name in Theme::NAMES {
        if ui.button(name).clicked()
            && let Err(error) = app.appearance.recolor(name)
        {
            app.handle_event(Event::Failure(error));
        }
    }
}

fn patterns(app: &mut App, ui: &mut Ui) {
    if let Some(name) = pattern_menu::show(ui)
        && let Some(cell) = app.board.middle()
    {
        app.edit(Edit::Pattern(name.into(), cell, app.brush));
    }
}

fn gif_state(app: &App, ui: &mut Ui) {
    if let Some(frames) = app.player.frame().playback.recorded {
        ui.colored_label(ui.visuals().error_fg_color, format!("Recording a GIF: {frames} frames"));
    } else if app.gif_settings.is_some() {
        ui.colored_label(ui.visuals().warn_fg_color, "GIF mode: play to record");
    }
}
