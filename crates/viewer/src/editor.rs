//! Paints cells, walls and patterns onto a board.

use crate::edit::Brush;
use crate::piece::Piece;
use rulelab_core::{
    Board, Bounds, Cells, Error, Extent, Generation, Grid, Limits, Point, Result, State, World,
    swap_with_zero,
};

/// A board, spelled out so that it can be changed.
pub(crate) struct BoardEditor<'a> {
    world: &'a World,
    generation: Generation,
    /// What stored states are relative to.
    background: State,
    cells: Cells,
    walls: Cells,
}

impl<'a> BoardEditor<'a> {
    pub fn new(world: &'a World, board: &Board, limits: &Limits) -> Result<Self> {
        let cells = board.content.clone().into_cells(limits);
        Ok(Self {
            world,
            generation: board.generation,
            background: world.stored_background().at(board.generation),
            cells: cells.map_err(|error| error.context("cannot edit this board"))?,
            walls: board.walls.clone(),
        })
    }

    fn get(&self, cell: Point) -> Brush {
        match self.walls.get(cell) {
            0 => Brush::State(swap_with_zero(self.cells.get(cell), self.background)),
            _ => Brush::Wall,
        }
    }

    pub fn paint(&mut self, cell: Point, brush: Brush) {
        if !self.world.extent().contains(cell) {
            return;
        }
        let stored = match brush {
            Brush::State(state) => swap_with_zero(state, self.background),
            Brush::Wall => 0,
        };
        self.cells.set(cell, stored);
        self.walls.set(cell, State::from(brush == Brush::Wall));
    }

    pub fn toggle(&mut self, cell: Point, brush: Brush) {
        let brush = if self.get(cell) == brush { Brush::State(0) } else { brush };
        self.paint(cell, brush);
    }

    /// Adds a piece, moved by so much. Cells that do not fit are refused, never dropped.
    pub fn put(&mut self, piece: Piece, by: Point) -> Result<()> {
        let Some(used) = piece.bounds() else { return Ok(()) };
        let target = used.moved(by.x, by.y);
        if !target.fits(self.world.extent()) || !target.is_near() {
            return Err(Error::new(format!(
                "the pattern of {} x {} does not fit on the board ({})",
                used.width,
                used.height,
                self.world.topology()
            )));
        }
        self.cells.overlay(&piece.cells.moved(by.x, by.y));
        self.walls.overlay(&piece.walls.moved(by.x, by.y));
        self.cells.clear(&self.walls);
        Ok(())
    }

    /// Takes the cells and walls of `area` off the board.
    pub fn lift(&mut self, area: Bounds) -> Piece {
        let cells = within(&self.cells, area);
        let walls = within(&self.walls, area);
        self.cells.clear(&cells);
        self.walls.clear(&walls);
        Piece { cells, walls, ..Piece::default() }
    }

    /// The board, unless the rule cannot run it.
    pub fn finish(self) -> Result<Board> {
        let board = self.world.board(self.cells, self.walls, self.generation);
        self.world.check_board(&board)?;
        Ok(board)
    }
}

/// The cells that lie in `area`.
pub(crate) fn within(cells: &Cells, area: Bounds) -> Cells {
    cells.iter().filter(|&(cell, _)| area.contains(cell)).collect()
}

/// The part on the board of the rectangle that has these two corners.
pub fn spanning(one: Point, other: Point, extent: Extent) -> Option<Bounds> {
    let along = |one: i64, other: i64, length: Option<u32>| {
        let (first, last) = match length {
            Some(length) => (one.min(other).max(0), one.max(other).min(i64::from(length) - 1)),
            None => (one.min(other), one.max(other)),
        };
        (first <= last).then_some((first, last - first + 1))
    };
    let (x, width) = along(one.x, other.x, extent.width)?;
    let (y, height) = along(one.y, other.y, extent.height)?;
    Some(Bounds::new(x, y, width, height))
}

/// How far to move `area` to center it on `middle`, or as near as keeps it on the board.
pub fn shift_to(area: Bounds, middle: Point, extent: Extent, grid: Grid) -> Point {
    let dx = (centered_start(middle.x, area.width, extent.width) - area.x) as i64;
    let dy = (centered_start(middle.y, area.height, extent.height) - area.y) as i64;
    if grid != Grid::Triangular || (dx + dy) % 2 == 0 {
        return Point::new(dx, dy);
    }
    // Each triangle must still point the same way.
    let has_room = area.moved(dx + 1, dy).fits(extent);
    Point::new(if has_room { dx + 1 } else { dx - 1 }, dy)
}

/// Where `span` cells around `middle` start, kept within an axis that has a `length`.
fn centered_start(middle: i64, span: i128, length: Option<u32>) -> i128 {
    let start = i128::from(middle) - span / 2;
    match length {
        Some(length) => start.min(i128::from(length) - span).max(0),
        None => start,
    }
}
