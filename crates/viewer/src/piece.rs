//! Cells that are off the board: pasted, dropped, or lifted from a selection.

use crate::edit::Brush;
use rulelab_core::{Bounds, Cells, CheckedRule, Grid, Point};
use rulelab_formats::Comment;
use std::path::PathBuf;

/// What has been pasted or dropped.
#[derive(Clone, Debug)]
pub enum Clip {
    /// The text of a board file.
    Text(String),
    /// Anything that can be opened.
    File(PathBuf),
}

/// A turn or a mirror image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    /// By the least turn that the lattice has: a quarter, a sixth, or for triangles a half.
    Clockwise,
    /// The other way.
    Counterclockwise,
    /// Left and right change places.
    MirrorAcross,
    /// Top and bottom do.
    MirrorDown,
}

impl Transform {
    /// Each maps the lattice onto itself, so a pattern of an isotropic rule still works.
    fn apply(self, Point { x, y }: Point, grid: Grid) -> Point {
        let (x, y) = match (grid, self) {
            (Grid::Square, Self::Clockwise) => (-y, x),
            (Grid::Square, Self::Counterclockwise) => (y, -x),
            (Grid::Square | Grid::Triangular, Self::MirrorAcross) => (-x, y),
            (Grid::Square, Self::MirrorDown) => (x, -y),
            (Grid::Hexagonal, Self::Clockwise) => (x - y, x),
            (Grid::Hexagonal, Self::Counterclockwise) => (y, y - x),
            (Grid::Hexagonal, Self::MirrorAcross) => (y - x, y),
            (Grid::Hexagonal, Self::MirrorDown) => (x - y, -y),
            // A triangle that is turned over must land where triangles point the other way.
            (Grid::Triangular, Self::MirrorDown) => (x, 1 - y),
            (Grid::Triangular, Self::Clockwise | Self::Counterclockwise) => (-x, 1 - y),
        };
        Point::new(x, y)
    }
}

/// The rule that a piece was written for.
#[derive(Clone)]
pub struct OwnRule {
    /// The rule.
    pub rule: CheckedRule,
    /// As the piece spells it.
    pub written: String,
    /// What followed its colon.
    pub topology: Option<String>,
}

impl std::fmt::Debug for OwnRule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.written)
    }
}

/// Cells and walls to put on a board.
#[derive(Clone, Debug, Default)]
pub struct Piece {
    /// The cells.
    pub cells: Cells,
    /// The walls.
    pub walls: Cells,
    /// Its rule, if that or its topology is not the board's.
    pub own_rule: Option<OwnRule>,
    /// What people wrote about it.
    pub comments: Vec<Comment>,
}

impl Piece {
    /// The smallest rectangle around it.
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::union(self.cells.bounds(), self.walls.bounds())
    }

    /// The same, turned or mirrored about the origin.
    pub fn transformed(&self, transform: Transform, grid: Grid) -> Self {
        let each = |cells: &Cells| {
            cells.iter().map(|(at, state)| (transform.apply(at, grid), state)).collect()
        };
        Self { cells: each(&self.cells), walls: each(&self.walls), ..self.clone() }
    }

    /// Gives a piece of two states the brush's state, or turns it into walls.
    pub(crate) fn recolor(&mut self, brush: Brush) {
        if self.cells.planes() > 1 {
            return;
        }
        match brush {
            Brush::Wall => self.walls.overlay(&std::mem::take(&mut self.cells)),
            Brush::State(0 | 1) => {}
            Brush::State(state) => {
                self.cells = self.cells.iter().map(|(cell, _)| (cell, state)).collect();
            }
        }
    }
}

/// The smallest rectangle around `area` once that is turned or mirrored.
pub(crate) fn transformed_area(area: Bounds, transform: Transform, grid: Grid) -> Bounds {
    let first = area.corner();
    let last = Point::new(area.right() as i64 - 1, area.bottom() as i64 - 1);
    let corners = [first, last, Point::new(first.x, last.y), Point::new(last.x, first.y)];
    let cells = corners.map(|corner| transform.apply(corner, grid));
    let each = cells.map(|cell| Some(Bounds::new(cell.x, cell.y, 1, 1)));
    each.into_iter().fold(None, Bounds::union).unwrap_or(area)
}
