//! The rectangle that a dense engine holds.

use super::strips::Strips;
use crate::kernel::LANES;
use crate::setup::Setup;
use rulelab_core::{CheckedRule, Extent, Point, Result};
use std::ops::Range;

/// Boards smaller than this lose more to waking threads than they gain.
pub(super) const CELLS_PER_THREAD: usize = 1 << 21;
/// Wide enough that joining the folds costs little.
const FOLDED_COLUMNS: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Frame {
    /// Its `x` is a multiple of 64, as the draws need.
    pub corner: Point,
    pub width: usize,
    pub height: usize,
    pub fold: Fold,
}

/// How a board that would leave most of a vector empty is laid into a frame.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fold {
    None,
    /// A lone row whose cells see only each other is cut into pieces that lie below one another.
    /// The last ends with the row, so it may repeat some of the one before.
    Row {
        length: usize,
    },
    Strips(Strips),
}

/// A part of a column of words whose rows lie below one another on the board too.
pub(super) struct Piece {
    /// The point of the board that is at the first row and the lowest bit.
    pub corner: Point,
    pub rows: Range<usize>,
    pub bits: Range<usize>,
}

impl Piece {
    /// Adds the piece to a `plane` of its column. `read` gives words of the board, from a corner down.
    pub fn write(&self, plane: &mut [u64], read: impl FnOnce(Point, &mut [u64])) {
        let rows = &mut plane[self.rows.clone()];
        if self.bits.len() == 64 {
            return read(self.corner, rows);
        }
        let mut words = vec![0; rows.len()];
        read(self.corner, &mut words);
        for (row, word) in rows.iter_mut().zip(words) {
            *row |= (word & self.mask()) << self.bits.start;
        }
    }

    /// As many low bits as it is wide.
    pub fn mask(&self) -> u64 {
        !0 >> (64 - self.bits.len())
    }
}

impl Frame {
    pub fn new(corner: Point, width: usize, height: usize) -> Self {
        Self { corner, width, height, fold: Fold::None }
    }

    /// The same cells, folded if that fills the vectors better.
    pub fn folded_for(self, rule: &CheckedRule) -> Self {
        if let Some(strips) = Strips::new(self.width, self.height, rule.range()) {
            let width = strips.count() * strips.pitch();
            return Self { width, height: strips.rows(), fold: Fold::Strips(strips), ..self };
        }
        if self.height > 1 || self.width < 2 * 64 || !rule.sees_only_own_row() {
            return self;
        }
        let columns = (self.width / 64 / LANES).clamp(1, FOLDED_COLUMNS);
        let width = 64 << columns.ilog2();
        let fold = Fold::Row { length: self.width };
        Self { width, height: self.width.div_ceil(width), fold, ..self }
    }

    /// The same cells as they lie on the board.
    pub fn unfolded(self) -> Self {
        match self.fold {
            Fold::None => self,
            Fold::Row { length } => Self::new(self.corner, length, 1),
            Fold::Strips(strips) => Self::new(self.corner, strips.width, strips.height),
        }
    }

    pub fn area(self) -> usize {
        self.width * self.height
    }

    /// How many columns of 64 cells cover it.
    pub fn columns(self) -> usize {
        self.width.div_ceil(64)
    }

    /// The bits of a column's words that are cells. The rest are border.
    pub fn used_bits(self, column: usize) -> u64 {
        if let Fold::Strips(strips) = self.fold {
            return strips.cell_bits(strips.count());
        }
        let beyond = 64usize.saturating_sub(self.width - 64 * column);
        !0 >> beyond
    }

    /// The rows of a column in two parts, each with the bits that are cells and repeat no others.
    pub fn distinct_cells(self, column: usize) -> [(Range<usize>, u64); 2] {
        let used = self.used_bits(column);
        let (split, upper, lower) = match self.fold {
            Fold::None => (0, used, used),
            Fold::Row { length } => {
                let repeated = (self.area() - length).saturating_sub(64 * column);
                (self.height - 1, used, used.unbounded_shl(repeated as u32))
            }
            Fold::Strips(strips) => (strips.repeated(), strips.cell_bits(strips.count() - 1), used),
        };
        [(0..split, upper), (split..self.height, lower)]
    }

    pub fn pieces(self, column: usize) -> impl Iterator<Item = Piece> {
        let count = match self.fold {
            Fold::None => 1,
            Fold::Row { .. } => self.height,
            Fold::Strips(strips) => strips.count(),
        };
        (0..count).map(move |index| {
            let (rows, bits) = match self.fold {
                Fold::None => (0..self.height, 0..64),
                Fold::Row { .. } => (index..index + 1, 0..64),
                Fold::Strips(strips) => {
                    (0..self.height, index * strips.pitch()..(index + 1) * strips.pitch())
                }
            };
            let first = Point::new((64 * column + bits.start) as i64, rows.start as i64);
            Piece { corner: self.absolute(first), rows, bits }
        })
    }

    /// The point of the board that is at `point` from the frame's corner.
    pub fn absolute(self, point: Point) -> Point {
        let unfolded = match self.fold {
            Fold::None => point,
            Fold::Row { length } => {
                let start = (point.y * self.width as i64).clamp(0, (length - self.width) as i64);
                Point::new(start + point.x, 0)
            }
            Fold::Strips(strips) => strips.unfolded(point),
        };
        Point::new(self.corner.x + unfolded.x, self.corner.y + unfolded.y)
    }

    /// The cell that each point around the frame stands for. Both count from the frame's corner.
    pub fn sources(self, setup: &Setup, points: &[Point]) -> Result<Vec<Option<Point>>> {
        let extent = setup.world.extent();
        let absolute = points.iter().map(|&point| self.absolute(point));
        let off_board: Vec<Point> =
            absolute.clone().filter(|&point| !extent.contains(point)).collect();
        let mut located = setup.world.topology().locate(&off_board)?.into_iter();

        let source = |point: Point| {
            // A point of the board beyond a window is empty.
            self.relative(if extent.contains(point) { point } else { located.next()?? })
        };
        Ok(absolute.map(source).collect())
    }

    /// `cell` counted from the corner, if it is in the frame.
    fn relative(self, cell: Point) -> Option<Point> {
        let relative = Point::new(cell.x - self.corner.x, cell.y - self.corner.y);
        let Self { width, height, .. } = self.unfolded();
        if !Extent::bounded(width as u32, height as u32).contains(relative) {
            return None;
        }
        Some(match self.fold {
            Fold::None => relative,
            Fold::Row { .. } => {
                let row = relative.x / self.width as i64;
                Point::new(cell.x - self.absolute(Point::new(0, row)).x, row)
            }
            Fold::Strips(strips) => strips.folded(relative),
        })
    }

    pub fn check_memory(self, setup: &Setup, bytes: u128) -> Result<()> {
        let Self { width, height, .. } = self.unfolded();
        let what = || format!("a board of {width} x {height}");
        setup.limits().check_memory(bytes, what)
    }
}
