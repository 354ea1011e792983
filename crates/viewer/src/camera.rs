//! Which part of the board is on screen.

use crate::geometry::Xy;
use rulelab_core::{Bounds, Grid, MAX_COORDINATE, Point};
use rulelab_render::{Scale, Viewport, cell_at, lattice_axes};

/// The cell sizes that zooming stops at.
const STOPS: [u32; 14] = [1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 22, 32, 45, 64];
/// A small pattern that filled the screen would have no room to grow.
const LARGEST_FITTED: u32 = 24;
/// Together these keep every corner of a screen within 128 bits.
const FARTHEST_LOG: u32 = 110;
const FARTHEST_CENTER: f64 = (1u128 << 123) as f64;

/// Which way to change the size of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    /// Cells grow.
    In,
    /// Cells shrink.
    Out,
}

/// Maps cells to the pixels of a screen. A terminal is a screen with a pixel to a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the board in the middle of the screen. Cell (0, 0) reaches from 0 to 1.
    pub center: Xy<f64>,
    /// How large cells are.
    pub scale: Scale,
    /// The screen's width and height in pixels.
    pub size: Xy<usize>,
    /// The shape of cells, where they are large enough to have one.
    pub grid: Grid,
}

/// Pixels to a cell's side.
fn magnification(scale: Scale) -> f64 {
    match scale {
        Scale::PixelsPerCell(size) => size.into(),
        Scale::CellsPerPixelLog2(log) => 0.5f64.powi(log as i32),
    }
}

impl Camera {
    /// The most pixels to a cell's side.
    pub const LARGEST_CELL: u32 = 64;

    /// Looks at the origin, with cells of `cell_size` pixels, on a screen that has no size yet.
    pub fn new(cell_size: u32) -> Self {
        Self {
            center: Xy::default(),
            scale: Scale::PixelsPerCell(cell_size),
            size: Xy::default(),
            grid: Grid::Square,
        }
    }

    /// The point of the board under a pixel.
    pub fn to_board(&self, pixel: Xy<f64>) -> Xy<f64> {
        let distance = self.in_cells(Xy::from_fn(|axis| pixel[axis] - self.middle_pixel()[axis]));
        Xy::from_fn(|axis| self.center[axis] + distance[axis])
    }

    /// The pixel over a point of the board.
    pub fn to_screen(&self, point: Xy<f64>) -> Xy<f64> {
        let Xy { x, y } = Xy::from_fn(|axis| point[axis] - self.center[axis]);
        let [column, slant, row] = lattice_axes(self.shown_grid());
        let widths = Xy::new(x * column + y * slant, y * row);
        Xy::from_fn(|axis| widths[axis] * magnification(self.scale) + self.middle_pixel()[axis])
    }

    /// A shift on the screen as one on the board.
    fn in_cells(&self, pixels: Xy<f64>) -> Xy<f64> {
        let widths = pixels.map(|pixels| pixels / magnification(self.scale));
        let [column, slant, row] = lattice_axes(self.shown_grid());
        let y = widths.y / row;
        Xy::new((widths.x - y * slant) / column, y)
    }

    /// The shape that cells have at this scale.
    pub fn shown_grid(&self) -> Grid {
        if matches!(self.scale, Scale::PixelsPerCell(2..)) { self.grid } else { Grid::Square }
    }

    fn middle_pixel(&self) -> Xy<f64> {
        self.size.map(|pixels| (pixels / 2) as f64)
    }

    /// The cell under a pixel, unless it is too far out to edit.
    pub fn cell_at(&self, pixel: Xy<f64>) -> Option<Point> {
        let Xy { x, y } = self.to_board(pixel);
        let is_near = x.abs().max(y.abs()) < (MAX_COORDINATE / 2) as f64;
        is_near.then(|| cell_at(self.shown_grid(), x, y))
    }

    /// Moves the board across the screen by this many pixels.
    pub fn pan(&mut self, pixels: Xy<f64>) {
        let cells = self.in_cells(pixels);
        let moved = Xy::from_fn(|axis| self.center[axis] - cells[axis]);
        self.center = moved.map(|at| at.clamp(-FARTHEST_CENTER, FARTHEST_CENTER));
    }

    /// Zooms by one stop, and keeps what is under `pixel` there.
    pub fn zoom(&mut self, zoom: Zoom, pixel: Xy<f64>) {
        let held = self.to_board(pixel);
        self.scale = self.next_scale(zoom, |size| match zoom {
            Zoom::In => STOPS.into_iter().find(|&stop| stop > size),
            Zoom::Out => STOPS.into_iter().rfind(|&stop| stop < size),
        });
        let now = self.to_screen(held);
        self.pan(Xy::new(pixel.x - now.x, pixel.y - now.y));
    }

    /// Makes cells one pixel larger or smaller. Below one pixel it doubles or halves them.
    pub fn resize_cells(&mut self, zoom: Zoom) {
        self.scale = self.next_scale(zoom, |size| match zoom {
            Zoom::In => (size < Self::LARGEST_CELL).then_some(size + 1),
            Zoom::Out => Some(size - 1),
        });
    }

    fn next_scale(&self, zoom: Zoom, next_size: impl Fn(u32) -> Option<u32>) -> Scale {
        use Scale::{CellsPerPixelLog2, PixelsPerCell};
        match (self.scale, zoom) {
            (PixelsPerCell(..=1), Zoom::Out) => CellsPerPixelLog2(1),
            (PixelsPerCell(size), _) => PixelsPerCell(next_size(size).unwrap_or(size)),
            (CellsPerPixelLog2(..=1), Zoom::In) => PixelsPerCell(1),
            (CellsPerPixelLog2(log), Zoom::In) => CellsPerPixelLog2(log - 1),
            (CellsPerPixelLog2(log), Zoom::Out) => CellsPerPixelLog2((log + 1).min(FARTHEST_LOG)),
        }
    }

    /// Puts the middle of `area` in the middle of the screen.
    pub fn center_on(&mut self, area: Bounds) {
        self.center.x = area.x as f64 + area.width as f64 / 2.0;
        self.center.y = area.y as f64 + area.height as f64 / 2.0;
    }

    /// Shows all of `area`, as large as looks well.
    pub fn fit(&mut self, area: Bounds) {
        let pixels = self.size.map(|pixels| pixels.max(1) as f64);
        let zoom_on = |grid| {
            let [column, slant, row] = lattice_axes(grid);
            let width = area.width as f64 * column - area.height as f64 * slant;
            f64::min(pixels.x / width, pixels.y / (area.height as f64 * row))
        };
        // Cells too small for their own shape are squares, which may then be no larger.
        let shaped = zoom_on(self.grid);
        let zoom = if shaped >= 2.0 { shaped } else { zoom_on(Grid::Square).min(1.0) };
        self.scale = match zoom as u32 {
            0 => Scale::CellsPerPixelLog2((-zoom.log2().floor() as u32).clamp(1, FARTHEST_LOG)),
            size => Scale::PixelsPerCell(size.min(LARGEST_FITTED)),
        };
        self.center_on(area);
    }

    /// A picture that covers the screen. It starts on a whole cell, and when zoomed out on a whole
    /// block of cells, so that panning does not make the board shimmer.
    pub fn viewport(&self) -> Viewport {
        let block = match self.scale {
            Scale::PixelsPerCell(_) => 1.0,
            Scale::CellsPerPixelLog2(_) => magnification(self.scale).recip(),
        };
        let mut corner = self.to_board(Xy::default());
        // An earlier row of hexagons starts further right.
        let is_slanted = self.shown_grid() == Grid::Hexagonal;
        corner.x -= f64::from(is_slanted);
        let Xy { x, y } = corner.map(|at| ((at / block).floor() * block) as i128);
        // Starting early takes up to one more cell, or block, to reach the far edge.
        let spare = match self.scale {
            Scale::PixelsPerCell(size) if is_slanted => 2 * size as usize,
            Scale::PixelsPerCell(size) => size as usize,
            Scale::CellsPerPixelLog2(_) => 1,
        };
        let size = self.size.map(|pixels| pixels + spare);
        Viewport { x, y, scale: self.scale, width: size.x, height: size.y }
    }

    /// The top left and the size on screen of a picture, perhaps from before the camera moved.
    pub fn place(&self, view: &Viewport) -> (Xy<f64>, Xy<f64>) {
        let stretch = magnification(self.scale) / magnification(view.scale);
        let corner = self.to_screen(Xy::new(view.x as f64, view.y as f64)).map(f64::round);
        let size = Xy::new(view.width, view.height).map(|pixels| pixels as f64 * stretch);
        (corner, size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn camera() -> Camera {
        Camera { size: Xy::new(800, 600), ..Camera::new(8) }
    }

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer() {
        let mut camera = camera();
        let pointer = Xy::new(123.0, 501.0);
        let cell = camera.cell_at(pointer);
        assert_eq!(cell, Some(Point::new(-35, 25)));
        for zoom in [Zoom::Out; 12].into_iter().chain([Zoom::In; 30]) {
            camera.zoom(zoom, pointer);
            assert_eq!(camera.cell_at(pointer), cell, "at {:?}", camera.scale);
        }
        assert_eq!(camera.scale, Scale::PixelsPerCell(Camera::LARGEST_CELL));
    }

    #[test]
    fn a_fitted_area_of_any_size_is_all_in_view() {
        for side in [1i128, 100, 600, 601, 5000, 1 << 40, 1 << 100] {
            let mut camera = camera();
            let area = Bounds::new(-7, side, side, side);
            camera.fit(area);
            let shown = camera.viewport().area();
            assert_eq!(Bounds::union(Some(shown), Some(area)), Some(shown), "side {side}");
            assert!(shown.height <= 30 + side * 21 / 10, "side {side} is shown too small");
        }
    }

    #[test]
    fn cells_grow_by_a_pixel_and_halve_below_one() {
        let mut camera = Camera::new(2);
        let mut scales = Vec::new();
        for zoom in [Zoom::In, Zoom::Out, Zoom::Out, Zoom::Out, Zoom::In] {
            camera.resize_cells(zoom);
            scales.push(magnification(camera.scale));
        }
        assert_eq!(scales, [3.0, 2.0, 1.0, 0.5, 1.0]);
    }

    #[test]
    fn the_farthest_view_has_no_cell_to_edit() {
        let mut camera = camera();
        for _ in 0..300 {
            camera.zoom(Zoom::Out, Xy::default());
        }
        camera.pan(Xy::new(1e9, 1e9));
        assert!(camera.viewport().area().right() < 0);
        assert_eq!(camera.cell_at(Xy::default()), None);
    }
}
