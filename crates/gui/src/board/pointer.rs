//! Turns the wheel, pinches and drags into zooming, panning, strokes and selections.

use super::screen::Screen;
use eframe::egui::{CursorIcon, Event, MouseWheelUnit, PointerButton, Pos2, Response, Ui, Vec2};
use rulelab_core::{Bounds, Point};
use rulelab_viewer::{Frame, Zoom, line, spanning};

/// How far a touchpad scrolls for one notch of a wheel.
const POINTS_PER_NOTCH: f32 = 40.0;
/// How much a pinch spreads for one notch.
const PINCH_PER_NOTCH: f32 = 1.25;
const MOST_NOTCHES_AT_ONCE: f32 = 20.0;

#[derive(Default)]
pub struct Wheel {
    /// Scrolling that does not yet amount to a step of zoom.
    notches: f32,
}

impl Wheel {
    /// The steps of zoom that this frame's input asks for.
    pub fn steps(&mut self, ui: &Ui) -> Vec<Zoom> {
        self.notches += ui.input(|input| input.events.iter().map(notches_of).sum::<f32>());
        let zoom = if self.notches > 0.0 { Zoom::In } else { Zoom::Out };
        let count = self.notches.abs().min(MOST_NOTCHES_AT_ONCE) as usize;
        self.notches = self.notches.fract();
        vec![zoom; count]
    }
}

fn notches_of(event: &Event) -> f32 {
    match *event {
        Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => delta.y / POINTS_PER_NOTCH,
        Event::MouseWheel { delta, .. } => delta.y,
        Event::Zoom(factor) if factor > 0.0 => factor.log(PINCH_PER_NOTCH),
        _ => 0.0,
    }
}

/// What the left button does on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Draw,
    Select,
}

/// What a drag does. It is settled when the drag starts.
#[derive(Clone, Copy)]
enum DragMode {
    Pan,
    /// With the cell that the stroke has reached.
    Draw(Point),
    /// With the first corner.
    Select(Point),
    /// With the cell at which the selection is held.
    Move(Point),
}

/// What a drag has done in one frame.
pub enum DragStep {
    /// It has moved the board by this many points.
    Pan(Vec2),
    /// It has drawn over cells, perhaps going on with a stroke.
    Draw { cells: Vec<Point>, continues: bool },
    /// It would leave these cells selected, if it ended now.
    Reach(Option<Bounds>),
    /// It has ended with these cells selected.
    Select(Option<Bounds>),
    /// It has ended with the selection moved by so much.
    Move(Point),
}

#[derive(Default)]
pub struct Drag {
    /// None between drags.
    mode: Option<DragMode>,
}

impl Drag {
    pub fn is_under_way(&self) -> bool {
        self.mode.is_some()
    }

    pub fn follow(
        &mut self,
        response: &Response,
        frame: &Frame,
        tool: Option<Tool>,
        screen: &Screen,
    ) -> Option<DragStep> {
        if response.drag_started() {
            self.mode = Some(mode_of(response, frame, tool, screen).unwrap_or(DragMode::Pan));
        }
        let mode = self.mode?;
        // The frame in which the button is let go still counts.
        let has_ended = !response.dragged();
        if has_ended {
            self.mode = None;
        }

        let pointer = response.interact_pointer_pos()?;
        let cell = screen.cell_at(pointer);
        match mode {
            DragMode::Pan => {
                response.ctx.set_cursor_icon(CursorIcon::Grabbing);
                Some(DragStep::Pan(distance_dragged(response, pointer)))
            }
            DragMode::Draw(from) => self.draw(from, cell?, !response.drag_started()),
            DragMode::Select(corner) => {
                let area = spanning(corner, cell?, frame.board.extent);
                Some(if has_ended { DragStep::Select(area) } else { DragStep::Reach(area) })
            }
            DragMode::Move(held) => {
                let by = Point::new(cell?.x - held.x, cell?.y - held.y);
                let area = frame.selection.map(|area| area.moved(by.x, by.y));
                Some(if has_ended { DragStep::Move(by) } else { DragStep::Reach(area) })
            }
        }
    }

    fn draw(&mut self, from: Point, to: Point, continues: bool) -> Option<DragStep> {
        self.mode = self.mode.and(Some(DragMode::Draw(to)));
        (!continues || to != from).then(|| DragStep::Draw { cells: line(from, to), continues })
    }
}

/// That of the drag that starts now, unless it pans.
fn mode_of(
    response: &Response,
    frame: &Frame,
    tool: Option<Tool>,
    screen: &Screen,
) -> Option<DragMode> {
    let modifiers = response.ctx.input(|input| input.modifiers);
    if !response.dragged_by(PointerButton::Primary) || modifiers.shift {
        return None;
    }
    let cell = screen.cell_at(response.ctx.input(|input| input.pointer.press_origin())?)?;
    if tool? == Tool::Draw && !modifiers.command {
        return (!frame.playback.is_playing).then_some(DragMode::Draw(cell));
    }
    let is_held = frame.selection.is_some_and(|area| area.contains(cell));
    Some(if is_held { DragMode::Move(cell) } else { DragMode::Select(cell) })
}

fn distance_dragged(response: &Response, pointer: Pos2) -> Vec2 {
    match response.ctx.input(|input| input.pointer.press_origin()) {
        // egui holds back the first few points of a drag, while it could still be a click.
        Some(origin) if response.drag_started() => pointer - origin,
        _ => response.drag_delta(),
    }
}
