//! The cells in view, one by one, with the age and the fate of each live one.

use crate::fate::{self, Fate, PaddedCells};
use crate::frame::Frame;
use crate::geometry::Axis;
use crate::recent::Age;
use rulelab_core::{
    Board, Bounds, Cells, CheckedTopology, Content, Point, Result, State, swap_with_zero,
};
use rulelab_render::{Viewport, states_by_pixel};
use std::borrow::Cow;

/// What is at one place in view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellInfo {
    /// No cell: the place is beyond an edge.
    Outside,
    /// A wall.
    Wall,
    /// A cell in state 0.
    Dead,
    /// A cell in another state, with its age and its fate if they are known.
    Live(State, Age, Option<Fate>),
}

/// Whether to work out fates, which takes time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fates {
    /// Find them, unless the rule's neighborhood is too large.
    Wanted,
    /// Leave them unknown.
    Skipped,
}

/// A rectangle of the board, cell by cell.
pub struct CellGrid {
    width: usize,
    cells: Vec<CellInfo>,
}

impl CellGrid {
    /// Reads `area`, which goes around the edges that allow it.
    pub fn new(frame: &Frame, area: Bounds, fates: Fates) -> Result<Self> {
        let width = area.width as usize;
        let height = area.height as usize;
        let rule = frame.world.rule();
        let finds_fates = fates == Fates::Wanted && fate::is_affordable(rule);
        let margin = if finds_fates { rule.range() } else { 0 };
        let padded = padded(area, margin as i128);
        if !padded.is_near() {
            return Ok(Self { width, cells: vec![CellInfo::Outside; width * height] });
        }

        let points = points_of(padded, frame.world.topology());
        let now = StateReader::new(&frame.board, padded);
        let past: Vec<_> = frame.past.iter().map(|board| StateReader::new(board, padded)).collect();
        let mut cells = Vec::with_capacity(width * height);
        // Where the live cells are among `points`.
        let mut live_indices = Vec::new();
        for y in margin..margin + height {
            for x in margin..margin + width {
                let index = y * padded.width as usize + x;
                let cell = describe(points[index], &frame.board, &now, &past);
                if matches!(cell, CellInfo::Live(..)) {
                    live_indices.push(index);
                }
                cells.push(cell);
            }
        }

        let mut grid = Self { width, cells };
        if finds_fates {
            let padded_cells = PaddedCells {
                world: &frame.world,
                generation: frame.board.generation,
                points: &points,
                states: states_at(&points, &now, frame)?,
                width: padded.width as isize,
            };
            grid.set_fates(padded_cells.fates(&live_indices)?);
        }
        Ok(grid)
    }

    /// Reads a view that has 2^`log` cells to the side of each place. One with any cell is alive.
    pub fn from_afar(frame: &Frame, view: &Viewport, log: u32) -> Self {
        let states = states_by_pixel(&frame.board.content, view, log);
        let walls = states_by_pixel(&frame.board.walls.clone().into(), view, log);
        let describe = |(state, wall)| match (state, wall) {
            (0, 0) => CellInfo::Dead,
            (0, _) => CellInfo::Wall,
            _ => CellInfo::Live(state, Age::Old, None),
        };
        Self { width: view.width, cells: states.into_iter().zip(walls).map(describe).collect() }
    }

    /// Gives each live cell its fate, in order.
    fn set_fates(&mut self, fates: Vec<Fate>) {
        let mut fates = fates.into_iter();
        for cell in &mut self.cells {
            if let CellInfo::Live(.., fate) = cell {
                *fate = fates.next();
            }
        }
    }

    /// What is this far from the top left. Beyond the grid is outside.
    pub fn get(&self, x: usize, y: usize) -> CellInfo {
        if x >= self.width {
            return CellInfo::Outside;
        }
        self.cells.get(y * self.width + x).copied().unwrap_or(CellInfo::Outside)
    }
}

/// Whether the view can go around along `axis`: where opposite edges join with no twist.
pub fn wraps_along(axis: Axis, topology: &CheckedTopology) -> bool {
    let extent = topology.extent();
    let Some(length) = axis.length_of(extent) else { return false };
    let breadth = match axis {
        Axis::X => extent.height,
        Axis::Y => extent.width,
    };
    let point = |along, across| match axis {
        Axis::X => Point::new(along, across),
        Axis::Y => Point::new(across, along),
    };

    // A twist or a shift would move the ends of the edge.
    let ends = [0, i64::from(breadth.unwrap_or(1)) - 1];
    let beyond = ends.map(|across| point(-1, across));
    let opposite = ends.map(|across| Some(point(i64::from(length) - 1, across)));
    topology.locate(&beyond).is_ok_and(|cells| cells == opposite)
}

/// Reads true states from a board.
struct StateReader<'a> {
    cells: Cow<'a, Cells>,
    /// What stored states are relative to.
    background: State,
}

impl<'a> StateReader<'a> {
    /// Of a quadtree, only `area` is read.
    fn new(board: &'a Board, area: Bounds) -> Self {
        let cells = match &board.content {
            Content::Cells(cells) => Cow::Borrowed(cells),
            Content::Tree(tree) => Cow::Owned(tree.window(area, Bounds::new(0, 0, 1, 1))),
        };
        let background = if board.extent.size().is_some() { 0 } else { board.background };
        Self { cells, background }
    }

    fn get(&self, cell: Point) -> State {
        swap_with_zero(self.cells.get(cell), self.background)
    }
}

fn padded(area: Bounds, margin: i128) -> Bounds {
    Bounds::new(area.x - margin, area.y - margin, area.width + 2 * margin, area.height + 2 * margin)
}

/// All about `cell` but its fate.
fn describe(cell: Point, board: &Board, now: &StateReader, past: &[StateReader]) -> CellInfo {
    if !board.extent.contains(cell) {
        return CellInfo::Outside;
    }
    if board.walls.get(cell) != 0 {
        return CellInfo::Wall;
    }
    let state = now.get(cell);
    if state == 0 {
        return CellInfo::Dead;
    }
    let generations = past.iter().take_while(|earlier| earlier.get(cell) == state).count();
    CellInfo::Live(state, Age::of(generations), None)
}

/// Each point of `area` row by row, brought onto the board along the axes that wrap.
fn points_of(area: Bounds, topology: &CheckedTopology) -> Vec<Point> {
    let x_period = period(Axis::X, topology);
    let y_period = period(Axis::Y, topology);
    let mut points = Vec::with_capacity((area.width * area.height) as usize);
    for y in area.y..area.bottom() {
        for x in area.x..area.right() {
            points.push(Point::new(wrapped(x, x_period), wrapped(y, y_period)));
        }
    }
    points
}

/// After how many cells the view repeats along `axis`, if it does.
fn period(axis: Axis, topology: &CheckedTopology) -> Option<u32> {
    if wraps_along(axis, topology) { axis.length_of(topology.extent()) } else { None }
}

fn wrapped(coordinate: i128, period: Option<u32>) -> i64 {
    match period {
        Some(period) => coordinate.rem_euclid(period.into()) as i64,
        None => coordinate as i64,
    }
}

/// The state that a neighbor at each point is read as.
fn states_at(points: &[Point], now: &StateReader, frame: &Frame) -> Result<Vec<State>> {
    let extent = frame.board.extent;
    let off_board: Vec<Point> =
        points.iter().copied().filter(|&point| !extent.contains(point)).collect();
    let mut located = frame.world.topology().locate(&off_board)?.into_iter();

    let mut states = Vec::with_capacity(points.len());
    for &point in points {
        let cell = if extent.contains(point) { Some(point) } else { located.next().flatten() };
        states.push(cell.map_or(now.background, |cell| now.get(cell)));
    }
    Ok(states)
}
