//! What is drawn over a board's picture.

use super::screen::Screen;
use crate::appearance::color32;
use eframe::egui::{Color32, FontId, Painter as Canvas, Shape, Stroke, Vec2, vec2};
use rulelab_core::{Bounds, Point, blend};
use rulelab_render::Painter;
use rulelab_viewer::{Frame, Piece, shift_to};

/// How far the outlines' color is from that of state 0 towards that of state 1.
const OUTLINE_STRENGTH: f32 = 0.45;
/// A piece with more is shown by its outline alone.
const MOST_PREVIEWED_CELLS: u64 = 20_000;
/// These show on dark boards and on light ones.
const SELECTED: Color32 = Color32::from_rgb(150, 110, 255);
const PARTED: Color32 = Color32::from_rgb(235, 60, 130);

pub struct Marks<'a> {
    pub canvas: &'a Canvas,
    pub screen: Screen,
    pub colors: &'a Painter,
}

impl Marks<'_> {
    fn faint_line(&self) -> Stroke {
        let [dead, alive] = [0, 1].map(|state| self.colors.state_color(state));
        Stroke::new(1.0, color32(blend(dead, alive, OUTLINE_STRENGTH)))
    }

    pub fn edge(&self, board: Bounds) {
        self.canvas.add(Shape::closed_line(self.screen.area_outline(board), self.faint_line()));
    }

    pub fn hovered(&self, cell: Point) {
        self.canvas.add(Shape::closed_line(self.screen.cell_outline(cell), self.faint_line()));
    }

    pub fn selection(&self, area: Bounds) {
        let fill = SELECTED.gamma_multiply(0.18);
        self.canvas.add(Shape::convex_polygon(
            self.screen.area_outline(area),
            fill,
            (1.5, SELECTED),
        ));
    }

    /// The ring is large enough to be found from afar.
    pub fn parting(&self, cell: Point) {
        let middle = self.screen.middle_of(cell);
        let reach = middle.distance(self.screen.cell_outline(cell)[0]);
        self.canvas.circle_stroke(middle, reach + 6.0, (2.0, PARTED));
    }

    /// Shows where `piece` would land if it were put around `middle`.
    pub fn preview(&self, piece: &Piece, middle: Point, frame: &Frame) {
        let Some(area) = piece.bounds() else { return };
        let by = shift_to(area, middle, frame.board.extent, frame.world.rule().grid());
        self.selection(area.moved(by.x, by.y));
        if piece.cells.population() + piece.walls.population() > MOST_PREVIEWED_CELLS {
            return;
        }

        let cells = piece.cells.iter().map(|(at, state)| (at, self.colors.state_color(state)));
        let walls = piece.walls.iter().map(|(at, _)| (at, self.colors.wall_color()));
        for (at, color) in cells.chain(walls) {
            let outline = self.screen.cell_outline(Point::new(at.x + by.x, at.y + by.y));
            let fill = color32(color).gamma_multiply(0.7);
            self.canvas.add(Shape::convex_polygon(outline, fill, Stroke::NONE));
        }
    }

    /// Names the board in its corner.
    pub fn caption(&self, text: &str) {
        const PADDING: Vec2 = vec2(6.0, 3.0);
        let visuals = self.canvas.ctx().global_style().visuals.clone();
        let width = self.screen.rect.width() - 2.0 * PADDING.x;
        let color = visuals.strong_text_color();
        let words = self.canvas.layout(text.to_owned(), FontId::proportional(14.0), color, width);
        let place = words.rect.translate(self.screen.rect.min.to_vec2() + PADDING);
        self.canvas.rect_filled(place.expand2(PADDING), 0.0, visuals.panel_fill);
        self.canvas.galley(place.min, words, color);
    }
}
