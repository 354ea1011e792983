//! Where words lie in a buffer of bit planes.

use crate::compile::WIDEST_CIRCUIT;
use crate::kernel::LANES;

/// A buffer holds column after column, and in each the planes in turn. There is a spare column on
/// each side, and spare rows above and below.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Geometry {
    pub planes: usize,
    /// Words from one plane to the next.
    pub stride: usize,
    /// The spare rows on each side, in whole vectors.
    margin: usize,
}

impl Geometry {
    /// `rows` is a multiple of [`LANES`].
    pub fn new(planes: usize, rows: usize, range: usize) -> Self {
        let margin = range.min(WIDEST_CIRCUIT).next_multiple_of(LANES);
        // An odd number of cache lines keeps the columns out of one another's cache sets.
        Self { planes, stride: (rows + 2 * margin) | LANES, margin }
    }

    /// Column -1 is the spare one on the left.
    pub fn index(self, column: isize, plane: usize, row: isize) -> usize {
        self.index_in_slice((column + 1) as usize, plane, row)
    }

    /// The same for a slice that starts with some column, counting that one as 0.
    pub fn index_in_slice(self, column: usize, plane: usize, row: isize) -> usize {
        (column * self.planes + plane) * self.stride + (row + self.margin as isize) as usize
    }

    pub fn column_length(self) -> usize {
        self.planes * self.stride
    }

    /// Words in a buffer for this many columns.
    pub fn buffer_length(self, columns: usize) -> usize {
        (columns + 2) * self.column_length()
    }
}
