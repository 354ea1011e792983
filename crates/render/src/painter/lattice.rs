//! Draws cells as hexagons or triangles. Lengths here are in widths of a cell.

use super::{Painter, Viewport, for_each_subject, true_state};
use crate::picture::{PIXEL_BYTES, Picture, check_size};
use rulelab_core::{Board, Bounds, Color, Extent, Grid, Limits, Point, Result};

/// From one row to the next, on both lattices: the height of a triangle.
const ROW: f64 = 0.866_025_403_784_438_6;
/// From a hexagon's middle to its top corner.
const HEXAGON_TOP: f64 = 2.0 / 3.0 * ROW;
/// Smaller cells get no lines between them.
const LEAST_LINED: f64 = 6.0;
/// Where in a pixel its color is sampled, which smooths the slanted edges.
const SAMPLES: [(f64, f64); 4] = [(0.375, 0.125), (0.875, 0.375), (0.125, 0.625), (0.625, 0.875)];

/// An area of hexagons or triangles, laid out in pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lattice {
    grid: Grid,
    area: Bounds,
    /// Pixels to a cell's width.
    size: f64,
    pub width: usize,
    pub height: usize,
    /// Where the picture's top left is, from that of the area.
    shift: (f64, f64),
}

/// How a board's coordinates are laid out: the widths to the right for a column, to the right for
/// a row, and down for a row.
pub fn lattice_axes(grid: Grid) -> [f64; 3] {
    match grid {
        Grid::Square => [1.0, 0.0, 1.0],
        Grid::Hexagonal => [1.0, -0.5, ROW],
        Grid::Triangular => [0.5, 0.0, ROW],
    }
}

/// The cell at a point of the board. The middle of cell (0, 0) is at (0.5, 0.5) on every lattice.
pub fn cell_at(grid: Grid, x: f64, y: f64) -> Point {
    let square = Point::new(x.floor() as i64, y.floor() as i64);
    if grid == Grid::Square {
        return square;
    }
    let area = Bounds::new(square.x, square.y, 1, 1);
    let lattice = Lattice { grid, area, size: 1.0, width: 0, height: 0, shift: (0.0, 0.0) };
    let (across, down) = lattice.place_of(x - x.floor(), y - y.floor());
    let hit = lattice.hit(across, down);
    Point::new(square.x + hit.x, square.y + hit.y)
}

/// The cell under a point, from the area's corner.
struct Hit {
    x: i64,
    y: i64,
    /// How far the point is from the cell's nearest edge.
    margin: f64,
}

/// How wide and high an area is.
fn span(grid: Grid, area: Bounds) -> (f64, f64) {
    let columns = area.width as f64;
    let rows = area.height as f64;
    match grid {
        Grid::Triangular => ((columns + 1.0) / 2.0, rows * ROW),
        _ => (columns + (rows - 1.0) / 2.0, (rows - 1.0) * ROW + 2.0 * HEXAGON_TOP),
    }
}

impl Lattice {
    /// The largest cell at which `area` fits in `side` pixels, but none too small to be seen.
    pub fn fitting_size(grid: Grid, area: Bounds, side: u32) -> u32 {
        let (width, height) = span(grid, area);
        // Two triangles share each width.
        let least = if grid == Grid::Triangular { 2 } else { 1 };
        ((f64::from(side) / width.max(height)) as u32).max(least)
    }

    pub fn new(grid: Grid, area: Bounds, size: u32, limits: &Limits) -> Result<Self> {
        let size = f64::from(size);
        let (width, height) = span(grid, area);
        let [width, height] = [width, height].map(|length| (length * size).ceil() as u128);
        // A color for each cell is held beside the picture, and a pixel may show three cells.
        check_size(width, height, 4 * PIXEL_BYTES, limits)?;
        Ok(Self {
            grid,
            area,
            size,
            width: width as usize,
            height: height as usize,
            shift: (0.0, 0.0),
        })
    }

    /// That of a picture whose top left is at the point of the board that `view` starts at.
    pub fn covering(grid: Grid, view: &Viewport, size: u32) -> Self {
        // A cell's shape reaches beyond its square.
        const MARGIN: i128 = 2;
        let size = f64::from(size);
        let [column, slant, row] = lattice_axes(grid);
        let rows = view.height as f64 / size / row;
        let columns = (view.width as f64 / size - rows * slant) / column;
        let area = Bounds::new(view.x, view.y, columns as i128, rows as i128).grown(MARGIN);
        let Viewport { width, height, .. } = *view;
        let lattice = Self { grid, area, size, width, height, shift: (0.0, 0.0) };
        Self { shift: lattice.place_of(MARGIN as f64, MARGIN as f64), ..lattice }
    }

    /// Where a point of the board is that lies so far from the area's corner.
    fn place_of(&self, x: f64, y: f64) -> (f64, f64) {
        match self.grid {
            Grid::Triangular => ((x + 0.5) / 2.0, y * ROW),
            _ => (x + (self.area.height as f64 - 0.5 - y) / 2.0, HEXAGON_TOP + (y - 0.5) * ROW),
        }
    }

    fn hit(&self, across: f64, down: f64) -> Hit {
        match self.grid {
            Grid::Triangular => self.triangle(across, down),
            _ => self.hexagon(across, down),
        }
    }

    /// The hexagon whose middle is nearest. Each row starts half a cell left of the one above.
    fn hexagon(&self, across: f64, down: f64) -> Hit {
        let last_row = self.area.height as f64 - 1.0;
        let above = ((down - HEXAGON_TOP) / ROW).floor();
        let nearest_in = |y: f64| {
            let first = 0.5 + (last_row - y) / 2.0;
            let x = (across - first).round();
            (x, y, (across - first - x).abs(), (down - HEXAGON_TOP - y * ROW).abs())
        };
        // How far a point is toward the edge that is nearest: an upright one, or a slanted one.
        let reach = |&(_, _, dx, dy): &(f64, f64, f64, f64)| dx.max(dx / 2.0 + dy * ROW);
        let [upper, lower] = [above, above + 1.0].map(nearest_in);
        let nearer = if reach(&upper) <= reach(&lower) { upper } else { lower };
        Hit { x: nearer.0 as i64, y: nearer.1 as i64, margin: 0.5 - reach(&nearer) }
    }

    /// Triangle x has its middle at (x + 1) / 2, and points down where x + y is even.
    fn triangle(&self, across: f64, down: f64) -> Hit {
        let y = (down / ROW).floor();
        let below_top = down / ROW - y;
        let margin_in = |x: f64| {
            let points_down = (self.area.x + self.area.y + (x + y) as i128) % 2 == 0;
            let from_base = if points_down { below_top } else { 1.0 - below_top };
            let from_side = (1.0 - from_base - (2.0 * across - x - 1.0).abs()) / 2.0;
            from_base.min(from_side) * ROW
        };
        let right = (2.0 * across).floor();
        let x = if margin_in(right) >= margin_in(right - 1.0) { right } else { right - 1.0 };
        Hit { x: x as i64, y: y as i64, margin: margin_in(x) }
    }
}

impl Painter {
    pub(super) fn paint_lattice(&self, board: &Board, lattice: &Lattice) -> Picture {
        let Lattice { area, size, .. } = *lattice;
        let colors = self.cell_colors(board, area);
        let is_lined = self.theme.show_grid && size >= LEAST_LINED;
        let is_within = |at: i64, length: i128| (0..length as i64).contains(&at);
        let (left, top) = lattice.shift;
        let hit_at = |across: f64, down: f64| lattice.hit(left + across / size, top + down / size);
        let color_of = |Hit { x, y, margin }: Hit| {
            let is_off = |at: i128, length: Option<u32>| {
                length.is_some_and(|length| !(0..length.into()).contains(&at))
            };
            let Extent { width, height } = board.extent;
            if is_off(area.x + i128::from(x), width) || is_off(area.y + i128::from(y), height) {
                self.outside_color()
            } else if is_lined && margin * size < 0.5 {
                self.grid_color()
            } else if !is_within(x, area.width) || !is_within(y, area.height) {
                self.state_color(true_state(board, 0))
            } else {
                colors[y as usize * area.width as usize + x as usize]
            }
        };
        Picture::from_fn(lattice.width, lattice.height, |x, y| {
            let middle = hit_at(x as f64 + 0.5, y as f64 + 0.5);
            // No sample of such a pixel is near an edge.
            if middle.margin * size > 1.0 {
                return color_of(middle);
            }
            let samples = SAMPLES.map(|(dx, dy)| color_of(hit_at(x as f64 + dx, y as f64 + dy)));
            let mean = |channel: usize| {
                samples.iter().map(|color| usize::from(color[channel])).sum::<usize>()
                    / SAMPLES.len()
            };
            [0, 1, 2].map(|channel| mean(channel) as u8)
        })
    }

    /// The color of each cell of `area`, row by row.
    fn cell_colors(&self, board: &Board, area: Bounds) -> Vec<Color> {
        let mut colors = Vec::with_capacity(area.width as usize * area.height as usize);
        for_each_subject(board, area, |_, _, subject| colors.push(self.color_of(subject)));
        colors
    }
}
