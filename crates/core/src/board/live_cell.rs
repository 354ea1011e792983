//! Cells one by one, for patterns so small that tiles would not pay.

use super::bounds::Bounds;
use super::cells::Cells;
use rulelab_plugin::{Point, State};
use std::cmp::Ordering;
use std::ops::{Range, RangeInclusive};

/// A cell that is not in state 0. Cells sort row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LiveCell {
    /// Its row.
    pub y: i64,
    /// Its column.
    pub x: i64,
    /// Its state.
    pub state: State,
}

impl LiveCell {
    /// The same cell somewhere else.
    #[inline]
    pub fn moved(self, dx: i64, dy: i64) -> Self {
        Self { y: self.y + dy, x: self.x + dx, ..self }
    }

    /// The smallest rectangle that holds `cells`, which are in order.
    pub fn bounds(cells: &[Self]) -> Option<Bounds> {
        let left = cells.iter().map(|cell| cell.x).min()?;
        let right = cells.iter().map(|cell| cell.x).max()?;
        let top = cells.first()?.y;
        Some(Bounds::new(left, top, right - left + 1, cells.last()?.y - top + 1))
    }

    /// The indices of those of `cells` that are in these rows. The cells are in order.
    pub fn rows(cells: &[Self], rows: RangeInclusive<i64>) -> Range<usize> {
        cells.partition_point(|cell| cell.y < *rows.start())
            ..cells.partition_point(|cell| cell.y <= *rows.end())
    }

    /// One number for both coordinates, which sorts with no branch.
    #[inline]
    fn place(self) -> i128 {
        (i128::from(self.y) << i64::BITS) + i128::from(self.x)
    }
}

impl Ord for LiveCell {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (self.place(), self.state).cmp(&(other.place(), other.state))
    }
}

impl PartialOrd for LiveCell {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Cells {
    /// Each cell that is not in state 0, row by row.
    pub fn listed(&self) -> Vec<LiveCell> {
        let mut cells: Vec<LiveCell> =
            self.iter().map(|(Point { x, y }, state)| LiveCell { y, x, state }).collect();
        cells.sort_unstable();
        cells
    }

    /// The cells of a list.
    pub fn of_list(cells: &[LiveCell]) -> Self {
        cells.iter().map(|cell| (Point::new(cell.x, cell.y), cell.state)).collect()
    }
}
