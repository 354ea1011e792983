use super::Window;
use eframe::egui::PointerButton::{self, Primary, Secondary};
use eframe::egui::{
    Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, Pos2, TouchPhase, vec2,
};
use rulelab_core::Point;

const EMPTY: &str = "--size 20x20 -p 0 --rule p2life";

impl Window {
    /// Holds a button from the first of these cells to the last. With one cell, that is a click.
    pub fn trace(
        &mut self,
        button: PointerButton,
        modifiers: Modifiers,
        cells: &[(i64, i64)],
    ) -> &mut Self {
        let path: Vec<Pos2> = cells.iter().map(|&(x, y)| self.middle_of(x, y)).collect();
        let event = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        self.harness.hover_at(path[0]);
        self.harness.event(event(path[0], true));
        for &position in &path[1..] {
            self.harness.hover_at(position);
        }
        self.send(event(path[path.len() - 1], false))
    }

    pub fn draw(&mut self, cells: &[(i64, i64)]) -> &mut Self {
        self.trace(Primary, Modifiers::NONE, cells)
    }
}

#[test]
fn a_click_toggles_a_cell_of_either_player_or_a_wall() {
    let mut window = Window::open(EMPTY);
    window.draw(&[(0, 0)]).click("State 2").draw(&[(19, 19)]).click("Wall").draw(&[(5, 6)]);
    assert_eq!(window.cells(), [(0, 0, 1), (19, 19, 2)]);
    assert_eq!(window.frame().board.walls.get(Point::new(5, 6)), 1);
    assert_eq!(window.press(Key::Num2).draw(&[(19, 19)]).cells(), [(0, 0, 1)]);
}

#[test]
fn a_drag_draws_while_paused_and_is_undone_whole() {
    let mut window = Window::open(EMPTY);
    window.draw(&[(1, 1), (3, 1), (3, 3)]);
    assert_eq!(window.cells(), [(1, 1, 1), (2, 1, 1), (3, 1, 1), (3, 2, 1), (3, 3, 1)]);
    assert_eq!(window.click("Edit").click("Undo").cells(), []);
}

#[test]
fn a_drag_pans_while_playing_or_with_the_right_button() {
    let mut window = Window::open(EMPTY);
    for button in [Secondary, Primary] {
        let goal = window.middle_of(8, 9);
        window.trace(button, Modifiers::NONE, &[(5, 5), (6, 6), (8, 9)]);
        assert_eq!(window.middle_of(5, 5), goal);
        window.press(Key::Space);
    }
    assert!(!window.frame().is_unsaved);
}

#[test]
fn the_wheel_zooms_about_the_pointer_and_fitting_comes_back() {
    let mut window = Window::open("--pattern gosper-glider-gun");
    let fitted = window.app().board.camera;
    let pointer = window.middle_of(30, 2);
    window.harness.hover_at(pointer);
    window.send(Event::MouseWheel {
        unit: MouseWheelUnit::Line,
        delta: vec2(0.0, 3.0),
        phase: TouchPhase::Move,
        source: MouseWheelSource::Wheel,
        modifiers: Modifiers::NONE,
    });
    assert_ne!(window.app().board.camera.scale, fitted.scale);
    assert_eq!(window.app().board.hovered, Some(Point::new(30, 2)));
    assert_eq!(window.press(Key::F).app().board.camera, fitted);
}

#[test]
fn control_and_right_click_offers_patterns_by_category() {
    let mut window = Window::open(EMPTY);
    window.press(Key::Num2).trace(Secondary, Modifiers::CTRL, &[(4, 7)]);
    window.click("Oscillators").click("blinker");
    assert_eq!(window.cells(), [(3, 7, 2), (4, 7, 2), (5, 7, 2)]);
}

#[test]
fn what_closes_a_menu_does_nothing_else() {
    let mut window = Window::open(EMPTY);
    assert!(!window.click("File").draw(&[(15, 15)]).shows("Reload"));
    assert!(!window.click("File").press(Key::Escape).shows("Reload"));
    assert!(window.cells().is_empty() && !window.harness.state().is_closed);
}

#[test]
fn a_fitted_board_follows_the_size_of_the_window() {
    let mut window = Window::open("--size 100x100");
    for size in [vec2(200.0, 200.0), vec2(1400.0, 1000.0)] {
        window.harness.set_size(size);
        let corner = window.settle().middle_of(99, 99);
        assert!(corner.x < size.x && (size.y / 2.0..size.y).contains(&corner.y), "{corner}");
    }
}
