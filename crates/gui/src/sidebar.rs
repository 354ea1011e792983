//! The controls and the figures beside the board.

use crate::action::Action;
use crate::app::App;
use crate::board::Tool;
use crate::graph;
use crate::widgets::swatch;
use eframe::egui::{Button, Grid, Label, RichText, ScrollArea, Slider, Ui, vec2};
use rulelab_core::State;
use rulelab_render::Painter;
use rulelab_viewer::{Brush, Command, Frame, Speed, grouped};

pub const WIDTH: f32 = 250.0;
/// Rules have up to 256 states, so a longer list of brushes scrolls.
const TALLEST_BRUSH_LIST: f32 = 150.0;

pub fn show(app: &mut App, ui: &mut Ui) {
    ScrollArea::vertical().show(ui, |ui| contents(app, ui));
}

fn contents(app: &mut App, ui: &mut Ui) {
    let painter = Painter::new(&app.appearance.theme, app.player.frame().world.rule());
    ui.add_space(6.0);
    ui.horizontal(|ui| play_buttons(app, ui));
    ui.add_space(4.0);
    ui.horizontal(|ui| speed_slider(app, ui));
    ui.separator();
    Grid::new("facts").num_columns(2).show(ui, |ui| facts(app, ui));

    if app.sliders.follow(&app.player) {
        heading(ui, "Parameters");
        if let Some(edit) = app.sliders.show(ui, &app.player) {
            app.edit(edit);
        }
    }

    ui.separator();
    ui.horizontal(|ui| tools(app, ui));
    let list = ScrollArea::vertical().id_salt("brushes").max_height(TALLEST_BRUSH_LIST);
    list.auto_shrink([false, true]).show(ui, |ui| brushes(app, ui, &painter));

    heading(ui, "Population by generation");
    graph::show(ui, app.player.frame(), &painter);
}

fn heading(ui: &mut Ui, text: &str) {
    ui.separator();
    ui.strong(text);
}

fn play_buttons(app: &mut App, ui: &mut Ui) {
    let play = if app.player.frame().playback.is_playing { "Pause" } else { "Play" };
    let buttons = [
        ("Reset", Action::Reset),
        ("Back", Action::StepBack),
        (play, Action::TogglePlay),
        ("Step", Action::Step),
    ];
    let gap = ui.spacing().item_spacing.x;
    let size = vec2((ui.available_width() + gap) / buttons.len() as f32 - gap, 28.0);
    for (name, action) in buttons {
        if ui.add_sized(size, Button::new(name)).on_hover_text(action.caption().keys).clicked() {
            app.perform(action);
        }
    }
}

fn tools(app: &mut App, ui: &mut Ui) {
    for tool in [Tool::Draw, Tool::Select] {
        let caption = Action::Use(tool).caption();
        ui.selectable_value(&mut app.tool, tool, caption.name).on_hover_text(caption.keys);
    }
}

fn speed_slider(app: &mut App, ui: &mut Ui) {
    const ROOM_FOR_LAST_LABEL: f32 = 36.0;

    let stops = Speed::stops();
    let rate = app.player.frame().playback.speed.rate();
    let mut index = stops.partition_point(|stop| stop.rate() < rate);

    let label = ui.weak("Slow");
    ui.spacing_mut().slider_width = ui.available_width() - ROOM_FOR_LAST_LABEL;
    let slider = ui.add(Slider::new(&mut index, 0..=stops.len() - 1).show_value(false));
    if slider.labelled_by(label.id).changed() {
        app.player.send(Command::Speed(stops[index]));
    }
    ui.weak("Fast");
}

fn facts(app: &mut App, ui: &mut Ui) {
    let frame = app.player.frame().clone();
    fact(ui, "Generation", RichText::new(grouped(frame.board.generation)).strong());
    fact(ui, "Population", RichText::new(grouped(frame.population())).strong());
    fact(ui, "Speed", RichText::new(frame.playback.speed_text()).strong());

    changeable_fact(app, ui, "Rule", frame.world.rule().name(), Action::ChangeRule);
    let topology = frame.world.topology().to_string();
    changeable_fact(app, ui, "Topology", &topology, Action::ChangeTopology);

    fact(ui, "Seed", frame.world.seed().to_string());
    fact(ui, "Engine", frame.engine.map_or("idle", |engine| engine.name()));
    fact(ui, "Zoom", app.board.zoom_text());
    let pointer = app.board.hovered.map(|cell| format!("{}, {}", cell.x, cell.y));
    fact(ui, "Pointer", pointer.unwrap_or_default());
    let selection = frame.selection.map(|area| format!("{} × {}", area.width, area.height));
    fact(ui, "Selected", selection.unwrap_or_default());
}

fn fact(ui: &mut Ui, name: &str, value: impl Into<RichText>) {
    let name = ui.label(name);
    ui.add(Label::new(value.into()).truncate()).labelled_by(name.id);
    ui.end_row();
}

fn changeable_fact(app: &mut App, ui: &mut Ui, name: &str, value: &str, action: Action) {
    ui.label(name);
    if ui.add(Button::new(value).truncate()).on_hover_text(action.caption().name).clicked() {
        app.perform(action);
    }
    ui.end_row();
}

fn brushes(app: &mut App, ui: &mut Ui, painter: &Painter) {
    let states = app.player.frame().world.rule().states();
    let live = (1..states).map(|state| Brush::State(state as State));
    for brush in live.chain([Brush::Wall, Brush::State(0)]) {
        ui.horizontal(|ui| brush_row(app, ui, painter, brush));
    }
}

fn brush_row(app: &mut App, ui: &mut Ui, painter: &Painter, brush: Brush) {
    let frame = app.player.frame();
    let rule = frame.world.rule();
    let name = match brush {
        Brush::Wall => "Wall".to_owned(),
        Brush::State(0) => "Eraser".to_owned(),
        Brush::State(state) if rule.state_name(state).is_some() => rule.state_label(state),
        Brush::State(_) if rule.states() == 2 => "Alive".to_owned(),
        Brush::State(state) => format!("State {state}"),
    };
    let color = match brush {
        Brush::State(state) => painter.state_color(state),
        Brush::Wall => painter.wall_color(),
    };

    swatch(ui, color);
    let button = Button::selectable(app.brush == brush, name)
        .right_text(count_text(frame, brush).unwrap_or_default())
        .min_size(vec2(ui.available_width(), 0.0));
    if ui.add(button).clicked() {
        app.perform(Action::Choose(brush));
    }
}

/// How many cells are in the brush's state. Walls and the background are not counted.
fn count_text(frame: &Frame, brush: Brush) -> Option<String> {
    let Brush::State(state) = brush else { return None };
    if state == frame.board.background {
        return None;
    }
    frame.samples.last()?.by_state.get(usize::from(state)).map(grouped)
}
