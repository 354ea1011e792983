//! A narrow board, cut into strips that lie side by side in one word.
//!
//! Each strip has a gutter on both sides, which is filled from the topology as a border is.

use rulelab_core::Point;

/// A lower board is over too soon to gain, and could not be cut evenly enough.
const FEWEST_ROWS: usize = 512;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Strips {
    /// Of the board.
    pub width: usize,
    pub height: usize,
    pub gutter: usize,
}

impl Strips {
    /// `None` unless two strips fit in a word.
    pub fn new(width: usize, height: usize, range: usize) -> Option<Self> {
        let strips = Self { width, height, gutter: range };
        (strips.count() > 1 && height >= FEWEST_ROWS).then_some(strips)
    }

    /// The bits from one strip to the next.
    pub fn pitch(self) -> usize {
        self.width + 2 * self.gutter
    }

    pub fn count(self) -> usize {
        64 / self.pitch()
    }

    /// Rows in a strip.
    pub fn rows(self) -> usize {
        self.height.div_ceil(self.count())
    }

    /// The row of the board that a strip starts at. The last strip ends with the board, so it may
    /// repeat some of the one before.
    pub fn top(self, strip: usize) -> usize {
        (strip * self.rows()).min(self.height - self.rows())
    }

    /// How many rows the last strip repeats.
    pub fn repeated(self) -> usize {
        self.count() * self.rows() - self.height
    }

    /// The bits that are cells in the first `count` strips.
    pub fn cell_bits(self, count: usize) -> u64 {
        let first = ((1 << self.width) - 1) << self.gutter;
        (0..count).map(|strip| first << (strip * self.pitch())).sum()
    }

    /// The point of the board for a point of the strips. Both count from their corners.
    pub fn unfolded(self, point: Point) -> Point {
        let x = point.x as usize;
        let top = self.top(x / self.pitch());
        Point::new((x % self.pitch()) as i64 - self.gutter as i64, top as i64 + point.y)
    }

    /// The reverse, for a cell of the board.
    pub fn folded(self, cell: Point) -> Point {
        let strip = cell.y as usize / self.rows();
        let left = strip * self.pitch() + self.gutter;
        Point::new(left as i64 + cell.x, cell.y - self.top(strip) as i64)
    }
}
