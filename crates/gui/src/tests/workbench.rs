//! Paste, select, go back, flip and compare.

use super::Window;
use eframe::egui::{DroppedFile, Event, Key, Modifiers, Theme};
use egui_kittest::kittest::Queryable;
use rulelab_core::{Bounds, Grid, Point};
use rulelab_viewer::Parting;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const EMPTY: &str = "--size 20x20 -p 0";
const HOOK: &str = "#C A hook\nx = 3, y = 2, rule = B36/S23\n3o$o!";

impl Window {
    fn paste(&mut self, text: &str) -> &mut Self {
        self.send(Event::Paste(text.into()))
    }

    fn rule(&self) -> &str {
        self.frame().world.rule().name()
    }

    fn wait_for(&mut self, words: &str) -> &mut Self {
        self.wait_until(|window| window.shows(words)).settle()
    }
}

#[test]
fn a_paste_is_turned_before_it_is_placed_and_brings_its_rule_to_an_empty_board() {
    let mut window = Window::open(EMPTY);
    assert!(window.paste(HOOK).shows("Adopt its rule, B36/S23"));
    assert_eq!(window.cells(), []);
    window.press(Key::Period).draw(&[(10, 10)]);
    assert_eq!(window.cells(), [(9, 9, 1), (10, 9, 1), (10, 10, 1), (10, 11, 1)]);
    assert_eq!(window.rule(), "B36/S23");
    window.press(Key::Z);
    assert_eq!((window.rule(), window.cells()), ("B3/S23", vec![]));
}

#[test]
fn a_board_with_cells_keeps_its_rule_unless_asked() {
    let mut window = Window::open(EMPTY);
    window.draw(&[(0, 19)]).paste(HOOK).press(Key::Escape);
    assert!(window.cells().len() == 1 && !window.shows("Click to place"));
    assert_eq!(window.paste(HOOK).draw(&[(10, 10)]).rule(), "B3/S23");
    assert_eq!(window.paste(HOOK).press(Key::U).draw(&[(10, 15)]).rule(), "B36/S23");
    assert_eq!(window.cells().len(), 9);
    assert_eq!(window.paste(HOOK).press(Key::O).cells().len(), 4);
    assert_eq!(window.frame().board.extent.size(), None);
}

#[test]
fn a_selection_is_dragged_moved_mirrored_and_cut() {
    let mut window = Window::open(EMPTY);
    window.paste(HOOK).draw(&[(5, 10)]).press(Key::F4).draw(&[(4, 9), (5, 9), (6, 10)]);
    assert_eq!(window.frame().selection, Some(Bounds::new(4, 9, 3, 2)));
    window.draw(&[(5, 9), (6, 9), (15, 12)]).press(Key::M);
    assert_eq!(window.cells(), [(14, 12, 1), (15, 12, 1), (16, 12, 1), (16, 13, 1)]);
    assert_eq!(window.send(Event::Cut).cells(), []);
    assert_eq!(
        window.harness.state().clipboard,
        "#C A hook\nx = 3, y = 2, rule = B36/S23\n3o$2bo!\n"
    );
    window.press(Key::Escape);
    assert!(window.frame().selection.is_none() && !window.shows("Save before"));
}

#[test]
fn time_goes_back_by_a_step_to_a_generation_and_to_the_start() {
    let mut window = Window::open("--rule forest-fire --size 20x20 --seed 1");
    let start = window.cells();
    let ninth = window.press(Key::J).enter("9").cells();
    assert_ne!(window.press(Key::J).enter("+1").cells(), ninth);
    assert_eq!(window.press(Key::Backspace).cells(), ninth);
    assert_eq!(window.press_with_control(Key::R).cells(), start);
    assert!(window.press(Key::J).enter("soon").shows("error"));
}

#[test]
fn a_long_way_shows_that_it_is_busy_and_can_be_stopped() {
    let mut window = Window::open("--rule forest-fire --size 20x20");
    window.press(Key::J).send(Event::Text("1e18".into())).harness.key_press(Key::Enter);
    window
        .wait_until(|window| window.shows("Going to generation") && window.app().dialog.is_none());
    window.harness.run_steps(2);
    assert!(!window.press(Key::Escape).shows("Going to generation"));
    assert!(!window.harness.state().is_closed);
}

#[test]
fn a_flip_reruns_and_parts_from_the_rule_beside_it() {
    let mut window = Window::open("--pattern glider --size 8x6 --topology torus");
    window.press(Key::J).enter("4").press(Key::F8).press(Key::Enter).wait_for("They agree");
    window.press(Key::F7).wait_for("S4, off, used");
    assert!(
        window.shows("B3, on, used") && window.shows("B8, off") && !window.shows("B8, off, used")
    );

    // These are the figures of the README's example.
    window.click("S4, off").wait_for("They first differ at generation 2, in cell (4, 4)");
    assert_eq!((window.rule(), window.frame().board.generation), ("B3/S234", 4));
    assert_eq!(window.cells().len(), 11);
    assert_eq!(window.frame().twin.as_ref().unwrap().population(), 5u8.into());
    assert_eq!(window.frame().parting, Some(Parting::At(2, Some(Point::new(4, 4)))));
    assert_eq!(window.click("Go there").frame().board.generation, 2);
    assert!(window.click("Stop comparing").frame().twin.is_none());
}

#[test]
fn one_key_identifies_the_selection() {
    let mut window = Window::open(EMPTY);
    window.paste("x = 10, y = 3\nbo6b2o$2bo5b2o$3o!").draw(&[(10, 10)]);
    window.press(Key::F4).draw(&[(4, 8), (5, 8), (9, 13)]).press(Key::F6).wait_for("xq4_153");
    assert!(!window.press(Key::Escape).shows("xq4_153"));
}

#[test]
fn a_slider_changes_a_parameter_and_states_have_their_names() {
    let mut window = Window::open("--rule forest-fire --size 20x20");
    assert!(window.shows("2 (fire)") && window.harness.query_by_label("tree").is_some());
    let before = window.rule().to_owned();
    window.harness.get_by_role_and_label(eframe::egui::Role::Slider, "growth").click();
    let after = window.settle().settle().rule().to_owned();
    assert!(after != before && after.ends_with(",lightning=0.0001)"), "{after}");
    assert_eq!(window.press_with_control(Key::Z).rule(), before);
}

#[test]
fn a_click_finds_its_cell_on_every_lattice() {
    for (rule, grid) in [("B2/S34H", Grid::Hexagonal), ("B4/S345L", Grid::Triangular)] {
        let mut window = Window::open(&format!("{EMPTY} --rule {rule}"));
        assert_eq!(window.app().board.camera.shown_grid(), grid);
        window.draw(&[(2, 17)]).draw(&[(3, 17)]).draw(&[(19, 0)]);
        assert_eq!(window.cells(), [(2, 17, 1), (3, 17, 1), (19, 0, 1)]);
    }
}

#[test]
fn control_selects_while_drawing() {
    let mut window = Window::open(EMPTY);
    window.harness.event(Event::ModifiersChanged(Modifiers::COMMAND));
    window.trace(
        eframe::egui::PointerButton::Primary,
        Modifiers::COMMAND,
        &[(1, 1), (2, 2), (8, 8)],
    );
    assert_eq!(window.frame().selection, Some(Bounds::new(1, 1, 8, 8)));
    assert_eq!(window.cells(), []);
}

#[test]
fn the_panels_follow_the_theme() {
    for (name, theme) in [("light", Theme::Light), ("paper", Theme::Light), ("amber", Theme::Dark)]
    {
        assert_eq!(Window::open(&format!("{EMPTY} --theme {name}")).harness.ctx.theme(), theme);
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_dropped_board_is_offered_and_a_dropped_scenario_opened() {
    let mut window = Window::open(EMPTY);
    let drop = |window: &mut Window, name: &str, text: &str| {
        let path = window.folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        window.harness.input_mut().dropped_files.push(Arc::new(Dropped(path)));
        window.settle();
    };
    drop(&mut window, "hook.rle", HOOK);
    assert!(window.shows("Adopt its rule, B36/S23"));
    assert_eq!(window.press(Key::Enter).cells().len(), 4);
    drop(&mut window, "hook.rle", HOOK);
    drop(&mut window, "row.toml", "generations = 1\nboard.pattern = 'blinker'");
    assert_eq!((window.rule(), window.cells().len()), ("B3/S23", 3));
    assert!(!window.shows("Click to place"));
}
