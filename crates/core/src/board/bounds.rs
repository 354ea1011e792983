//! Rectangles of cells.

use crate::limits::MAX_COORDINATE;
use rulelab_plugin::{Extent, Point};

/// A rectangle of cells that is not empty. It is wide enough for any quadtree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The first column.
    pub x: i128,
    /// The first row.
    pub y: i128,
    /// The number of columns.
    pub width: i128,
    /// The number of rows.
    pub height: i128,
}

impl Bounds {
    /// The rectangle with this top left and size.
    pub fn new(
        x: impl Into<i128>,
        y: impl Into<i128>,
        width: impl Into<i128>,
        height: impl Into<i128>,
    ) -> Self {
        Self { x: x.into(), y: y.into(), width: width.into(), height: height.into() }
    }

    /// The column after the last.
    pub fn right(self) -> i128 {
        self.x + self.width
    }

    /// The row after the last.
    pub fn bottom(self) -> i128 {
        self.y + self.height
    }

    /// The smallest rectangle that holds both.
    #[inline]
    pub fn union(a: Option<Self>, b: Option<Self>) -> Option<Self> {
        let (Some(a), Some(b)) = (a, b) else { return a.or(b) };
        let x = a.x.min(b.x);
        let y = a.y.min(b.y);
        Some(Self {
            x,
            y,
            width: a.right().max(b.right()) - x,
            height: a.bottom().max(b.bottom()) - y,
        })
    }

    /// Whether `cell` is one of its own.
    pub fn contains(self, cell: Point) -> bool {
        self.overlaps(Self::new(cell.x, cell.y, 1, 1))
    }

    /// Whether they share a cell.
    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.right()
            && other.x < self.right()
            && self.y < other.bottom()
            && other.y < self.bottom()
    }

    /// The same rectangle somewhere else.
    pub fn moved(self, dx: impl Into<i128>, dy: impl Into<i128>) -> Self {
        Self { x: self.x + dx.into(), y: self.y + dy.into(), ..self }
    }

    /// The same with `margin` more cells on each side.
    pub fn grown(self, margin: i128) -> Self {
        let Self { x, y, width, height } = self;
        Self {
            x: x - margin,
            y: y - margin,
            width: width + 2 * margin,
            height: height + 2 * margin,
        }
    }

    /// Whether every cell is on a board of this size.
    pub fn fits(self, extent: Extent) -> bool {
        let within = |start: i128, end: i128, length: Option<u32>| {
            length.is_none_or(|length| start >= 0 && end <= length.into())
        };
        within(self.x, self.right(), extent.width) && within(self.y, self.bottom(), extent.height)
    }

    /// Whether every cell is within [`MAX_COORDINATE`] of the origin.
    pub fn is_near(self) -> bool {
        [self.x, self.y, self.right(), self.bottom()]
            .iter()
            .all(|at| at.abs() <= MAX_COORDINATE.into())
    }

    /// The top left of a rectangle that [`is_near`](Self::is_near).
    pub fn corner(self) -> Point {
        Point::new(self.x as i64, self.y as i64)
    }
}
