//! Where cells are in the window.

use eframe::egui::{Pos2, Rect, Vec2, vec2};
use rulelab_core::{Bounds, Grid, Point};
use rulelab_render::cell_at;
use rulelab_viewer::{Camera, Xy};

/// Farther beyond the screen than this many pixels, a float is too coarse to draw with.
const FARTHEST_PIXEL: f64 = 1e6;

/// A camera, and the part of the window that shows what it sees.
#[derive(Clone, Copy)]
pub struct Screen {
    pub camera: Camera,
    pub rect: Rect,
    pub pixels_per_point: f32,
}

impl Screen {
    pub fn pixels_of(&self, points: Vec2) -> Xy<f64> {
        let pixels = points * self.pixels_per_point;
        Xy::new(pixels.x.into(), pixels.y.into())
    }

    pub fn pixel_at(&self, position: Pos2) -> Xy<f64> {
        self.pixels_of(position - self.rect.min)
    }

    pub fn cell_at(&self, position: Pos2) -> Option<Point> {
        self.camera.cell_at(self.pixel_at(position))
    }

    pub fn position_of(&self, pixel: Xy<f64>) -> Pos2 {
        let Xy { x, y } = pixel.map(|at| at.round().clamp(-FARTHEST_PIXEL, FARTHEST_PIXEL) as f32);
        self.rect.min + vec2(x, y) / self.pixels_per_point
    }

    fn position_of_point(&self, point: Xy<f64>) -> Pos2 {
        self.position_of(self.camera.to_screen(point))
    }

    pub fn middle_of(&self, cell: Point) -> Pos2 {
        self.position_of_point(Xy::new(cell.x as f64 + 0.5, cell.y as f64 + 0.5))
    }

    /// The corners of an area, which on hexagons is slanted.
    pub fn area_outline(&self, area: Bounds) -> Vec<Pos2> {
        let (right, bottom) = (area.right(), area.bottom());
        let corners = [(area.x, area.y), (right, area.y), (right, bottom), (area.x, bottom)];
        corners.map(|(x, y)| self.position_of_point(Xy::new(x as f64, y as f64))).into()
    }

    pub fn cell_outline(&self, cell: Point) -> Vec<Pos2> {
        let corners = corners_of(cell, self.camera.shown_grid());
        corners.into_iter().map(|corner| self.position_of_point(corner)).collect()
    }
}

/// The points of the board at which a cell has its corners, clockwise.
pub fn corners_of(cell: Point, grid: Grid) -> Vec<Xy<f64>> {
    const THIRD: f64 = 1.0 / 3.0;
    const SQUARE: &[[f64; 2]] = &[[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
    const UPWARD: &[[f64; 2]] = &[[0.0, -0.5], [1.0, 0.5], [-1.0, 0.5]];
    const DOWNWARD: &[[f64; 2]] = &[[-1.0, -0.5], [1.0, -0.5], [0.0, 0.5]];
    const HEXAGON: &[[f64; 2]] = &[
        [-THIRD, -2.0 * THIRD],
        [THIRD, -THIRD],
        [2.0 * THIRD, THIRD],
        [THIRD, 2.0 * THIRD],
        [-THIRD, THIRD],
        [-2.0 * THIRD, -THIRD],
    ];

    let middle = Xy::new(cell.x as f64 + 0.5, cell.y as f64 + 0.5);
    let is_wide_below = || cell_at(grid, middle.x + 0.7, middle.y + 0.45) == cell;
    let from_middle = match grid {
        Grid::Square => SQUARE,
        Grid::Hexagonal => HEXAGON,
        Grid::Triangular if is_wide_below() => UPWARD,
        Grid::Triangular => DOWNWARD,
    };
    from_middle.iter().map(|[x, y]| Xy::new(middle.x + x, middle.y + y)).collect()
}
