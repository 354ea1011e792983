//! Draws boards.

mod density;
mod lattice;
mod shot;
mod sprites;
mod viewport;

pub use lattice::{cell_at, lattice_axes};
pub use shot::Shot;
pub use viewport::{Scale, Viewport};

use crate::picture::Picture;
use crate::theme::{DotStyle, Theme, contrast};
use density::Density;
use lattice::Lattice;
use rulelab_core::{
    Board, Bounds, Cells, CheckedRule, Color, Content, Grid, Point, State, WALL_COLOR, blend,
    swap_with_zero,
};
use sprites::{SpriteStyle, Sprites, Subject};
use std::borrow::Cow;

/// A theme applied to one rule.
#[derive(Clone, Debug)]
pub struct Painter {
    theme: Theme,
    state_colors: Vec<Color>,
    grid: Grid,
}

impl Painter {
    /// The painter for boards of `rule`.
    pub fn new(theme: &Theme, rule: &CheckedRule) -> Self {
        Self { theme: theme.clone(), state_colors: theme.state_colors(rule), grid: rule.grid() }
    }

    /// The color of a state.
    pub fn state_color(&self, state: State) -> Color {
        self.state_colors[usize::from(state).min(self.state_colors.len() - 1)]
    }

    /// The color of walls.
    pub fn wall_color(&self) -> Color {
        self.theme.wall.unwrap_or(WALL_COLOR)
    }

    /// The color of the lines between cells.
    pub fn grid_color(&self) -> Color {
        self.theme.grid.unwrap_or(contrast(self.state_color(0), 0.1))
    }

    /// The color beyond a board's edges.
    pub fn outside_color(&self) -> Color {
        contrast(self.state_color(0), 0.06)
    }

    /// Draws the part of `board` that `view` shows, with square cells.
    pub fn paint(&self, board: &Board, view: &Viewport) -> Picture {
        let mut picture = match view.scale {
            Scale::PixelsPerCell(size) => self.paint_cells(board, view, size as usize),
            Scale::CellsPerPixelLog2(log) => self.paint_density(board, view, log),
        };
        self.paint_outside(&mut picture, board, view);
        picture
    }

    /// The shape that cells have at `scale`. Dots and textures are made for squares, and a cell of a
    /// pixel has no shape.
    pub fn grid_at(&self, scale: Scale) -> Grid {
        let is_plain = self.theme.dot == DotStyle::Square && self.theme.textures.is_none();
        if is_plain && matches!(scale, Scale::PixelsPerCell(2..)) {
            self.grid
        } else {
            Grid::Square
        }
    }

    /// The same as [`paint`](Self::paint), with cells of the shape that [`grid_at`](Self::grid_at)
    /// gives.
    pub fn paint_shaped(&self, board: &Board, view: &Viewport) -> Picture {
        match (self.grid_at(view.scale), view.scale) {
            (grid @ (Grid::Hexagonal | Grid::Triangular), Scale::PixelsPerCell(size)) => {
                self.paint_lattice(board, &Lattice::covering(grid, view, size))
            }
            _ => self.paint(board, view),
        }
    }

    /// Draws each cell as a square with `size` pixels to a side.
    fn paint_cells(&self, board: &Board, view: &Viewport, size: usize) -> Picture {
        let mut sprites = Sprites::new(SpriteStyle {
            theme: &self.theme,
            size,
            states: self.state_colors.len(),
            background: self.state_color(0),
            grid: self.grid_color(),
        });

        let mut picture = Picture::filled(view.width, view.height, self.state_color(0));
        for_each_subject(board, view.area(), |x, y, subject| {
            if !sprites.is_plain_background(subject) {
                let sprite = sprites.get(subject, self.color_of(subject));
                picture.paste(sprite, x * size as i64, y * size as i64);
            }
        });
        // The middle of such a cell has the color of its state.
        if size > 1 && self.theme.textures.is_none() && self.theme.dot != DotStyle::Ring {
            picture.cell_size = Some(size);
        }
        picture
    }

    fn color_of(&self, subject: Subject) -> Color {
        match subject {
            Subject::Cell(state) => self.state_color(state),
            Subject::Wall => self.wall_color(),
        }
    }

    /// Draws each square with 2^`log` cells to a side as one pixel, shaded by how full it is.
    fn paint_density(&self, board: &Board, view: &Viewport, log: u32) -> Picture {
        let color = |stored| self.state_color(true_state(board, stored));
        let mut picture = Picture::filled(view.width, view.height, color(0));
        // Tallies are larger than the picture, so those of the walls go before those of cells come.
        if !board.walls.is_empty() {
            let mut walls = Density::new(view, log);
            walls.add_cells(&board.walls);
            for (pixel, walls) in picture.pixels.iter_mut().zip(walls.tallies()) {
                *pixel = blend(*pixel, self.wall_color(), walls.shade(log));
            }
        }

        let cells = density_of(&board.content, view, log);
        for (pixel, cells) in picture.pixels.iter_mut().zip(cells.tallies()) {
            *pixel = blend(*pixel, color(cells.state), cells.shade(log));
        }
        picture
    }

    /// Covers whatever is beyond the board's edges.
    fn paint_outside(&self, picture: &mut Picture, board: &Board, view: &Viewport) {
        let color = self.outside_color();
        let columns = view.columns_on(board.extent);
        let rows = view.rows_on(board.extent);
        for (y, row) in picture.pixels.chunks_mut(view.width.max(1)).enumerate() {
            if rows.contains(&y) {
                row[..columns.start].fill(color);
                row[columns.end..].fill(color);
            } else {
                row.fill(color);
            }
        }
    }
}

fn density_of<'a>(content: &Content, view: &'a Viewport, log: u32) -> Density<'a> {
    let mut density = Density::new(view, log);
    match content {
        Content::Cells(cells) => density.add_cells(cells),
        Content::Tree(tree) => density.add_tree(tree),
    }
    density
}

/// For each pixel of a view with 2^`log` cells to a pixel's side, row by row, the state of one of
/// its cells that is not 0, or else 0.
pub fn states_by_pixel(content: &Content, view: &Viewport, log: u32) -> Vec<State> {
    density_of(content, view, log).tallies().iter().map(|tally| tally.state).collect()
}

/// Visits what stands in each cell of `area`, row by row, with its place from the area's corner.
fn for_each_subject(board: &Board, area: Bounds, mut visit: impl FnMut(i64, i64, Subject)) {
    let (cells, corner) = cells_in(&board.content, area);
    let mut states = vec![0; area.width as usize];
    let mut walls = vec![0; area.width as usize];
    for y in 0..area.height as i64 {
        cells.read_row(Point::new(corner.x, corner.y + y), &mut states);
        if area.is_near() {
            board.walls.read_row(Point::new(area.corner().x, area.corner().y + y), &mut walls);
        }
        for (x, (&stored, &wall)) in states.iter().zip(&walls).enumerate() {
            let subject = match wall {
                0 => Subject::Cell(true_state(board, stored)),
                _ => Subject::Wall,
            };
            visit(x as i64, y, subject);
        }
    }
}

/// What a stored state stands for, which differs from it only on an infinite board.
fn true_state(board: &Board, stored: State) -> State {
    if board.extent.size().is_some() { stored } else { swap_with_zero(stored, board.background) }
}

/// Cells that include those in `area`, and the place of its top left among them.
fn cells_in(content: &Content, area: Bounds) -> (Cow<'_, Cells>, Point) {
    match content {
        Content::Cells(cells) if area.is_near() => (Cow::Borrowed(cells), area.corner()),
        // Only a tree reaches so far.
        Content::Cells(_) => (Cow::Owned(Cells::default()), Point::default()),
        Content::Tree(tree) => (Cow::Owned(tree.window(area, area)), Point::default()),
    }
}
