//! One more level of memos below the leaves, for rules whose circuits are large.
//!
//! Such rules have many states, so squares of 32 cells seldom come again, but those of 16 do. A
//! patch's 8 steps are then put together from thirteen of those, each advanced by 4.

use super::patch::{HALO, Patch};
use super::square::{HALF_LEAF, LEAF_SIDE, LeafPlane, QUARTERS, start_in_leaf};
use crate::setup::Setup;

const STEPS: usize = HALO / 2;
const MOST_PLANES: usize = 9;
const MOST_BYTES: u64 = 4 << 20;
/// 2^64 over the golden ratio. Multiplying by it mixes every bit into the high ones.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// A square of 8 x 8 cells: a word for each plane, with a byte for each row.
type Block = [u64; MOST_PLANES];

/// A square of four blocks, by their indices in a grid.
type Square = [usize; 4];

/// One plane of a square's four blocks, and of its middle after [`STEPS`].
#[derive(Clone, Copy, Default)]
struct Memo {
    quarters: [u64; 4],
    result: u64,
}

/// A cache with one slot for each hash value. An unused slot is that of the empty square.
pub(super) struct SmallSquares {
    planes: usize,
    /// A memo for each plane of each slot.
    memos: Vec<Memo>,
    slots: usize,
}

impl SmallSquares {
    /// `None` unless the rule is costly, and alike at every place and time.
    pub fn new(setup: &Setup, planes: usize) -> Option<Self> {
        let is_uniform = setup.phases.len() == 1 && setup.world.rule().has_table();
        if !(is_uniform && setup.has_circuits() && setup.is_costly()) {
            return None;
        }
        let bytes = MOST_BYTES.min(setup.limits().memory_for_board() / 16) as usize;
        let slots = (bytes / (planes * size_of::<Memo>())).max(1);
        Some(Self { planes, memos: vec![Memo::default(); slots * planes], slots })
    }

    /// Writes the middle of four leaves after [`HALO`] steps to `out`.
    #[inline(always)]
    pub fn advance(&mut self, patch: &mut Patch, leaves: [&[LeafPlane]; 4], out: &mut [LeafPlane]) {
        let mut sixteen = [Block::default(); 16];
        for (quarter, leaf) in leaves.into_iter().enumerate() {
            let first = quarter / 2 * 8 + quarter % 2 * 2;
            for (plane, rows) in leaf.iter().enumerate() {
                for (part, index) in QUARTERS.into_iter().zip(square_at(first, 4)) {
                    sixteen[index][plane] = block_of(rows, part);
                }
            }
        }
        let nine = self.advance_all(patch, &sixteen, [0, 1, 2, 4, 5, 6, 8, 9, 10], 4);
        let four = self.advance_all(patch, &nine, [0, 1, 3, 4], 3);
        for (plane, rows) in out.iter_mut().enumerate() {
            *rows = rows_of(QUARTERS.map(|quarter| four[quarter][plane]));
        }
    }

    /// The middles of the squares that start at `firsts`, in a `grid` of this `width`.
    #[inline(always)]
    fn advance_all<const N: usize>(
        &mut self,
        patch: &mut Patch,
        grid: &[Block],
        firsts: [usize; N],
        width: usize,
    ) -> [Block; N] {
        let mut results = [Block::default(); N];
        let mut missed = [0; N];
        let mut misses = 0;
        for (index, result) in results.iter_mut().enumerate() {
            let square = square_at(firsts[index], width);
            let mut is_known = true;
            for (plane, memo) in self.slot(grid, square).iter().enumerate() {
                is_known &= memo.quarters == quarters(grid, square, plane);
                result[plane] = memo.result;
            }
            missed[misses] = index;
            misses += usize::from(!is_known);
        }

        // Two squares lie side by side in the upper half of the patch.
        for pair in missed[..misses].chunks(2) {
            let squares = [pair[0], pair[pair.len() - 1]].map(|at| square_at(firsts[at], width));
            for (&index, result) in pair.iter().zip(self.learn(patch, grid, squares)) {
                results[index] = result;
            }
        }
        results
    }

    #[inline(always)]
    fn slot(&mut self, grid: &[Block], square: Square) -> &mut [Memo] {
        let mut hash = 0u64;
        for plane in 0..self.planes {
            let [nw, ne, sw, se] = quarters(grid, square, plane);
            let mixed =
                nw ^ ne.rotate_left(19) ^ sw.rotate_left(37).wrapping_add(se.rotate_left(53));
            hash = (hash.rotate_left(29) ^ mixed).wrapping_mul(MULTIPLIER);
        }
        // The high half, read as a fraction of the count, picks a slot without a division.
        let slot = ((hash >> 32) * self.slots as u64) >> 32;
        &mut self.memos[slot as usize * self.planes..][..self.planes]
    }

    #[inline(always)]
    fn learn(&mut self, patch: &mut Patch, grid: &[Block], squares: [Square; 2]) -> [Block; 2] {
        for plane in 0..self.planes {
            let left = rows_of(quarters(grid, squares[0], plane));
            let right = rows_of(quarters(grid, squares[1], plane));
            let rows = patch.rows(plane);
            for y in 0..LEAF_SIDE {
                rows[y] = u32::from(left[y]) | u32::from(right[y]) << LEAF_SIDE;
            }
        }
        patch.advance_upper_half(STEPS);

        let mut results = [Block::default(); 2];
        for (side, (square, result)) in squares.into_iter().zip(&mut results).enumerate() {
            for (plane, memo) in self.slot(grid, square).iter_mut().enumerate() {
                let rows = &patch.rows(plane)[STEPS..];
                let row = |y: usize| (rows[y] >> (side * LEAF_SIDE + STEPS)) as u8;
                result[plane] = u64::from_le_bytes(std::array::from_fn(row));
                *memo = Memo { quarters: quarters(grid, square, plane), result: result[plane] };
            }
        }
        results
    }
}

#[inline(always)]
fn square_at(first: usize, width: usize) -> Square {
    [first, first + 1, first + width, first + width + 1]
}

#[inline(always)]
fn quarters(grid: &[Block], [nw, ne, sw, se]: Square, plane: usize) -> [u64; 4] {
    [grid[nw][plane], grid[ne][plane], grid[sw][plane], grid[se][plane]]
}

/// One plane of a quarter of a leaf.
#[inline(always)]
fn block_of(rows: &LeafPlane, quarter: usize) -> u64 {
    let (x, y) = start_in_leaf(quarter);
    let mut bytes = [0; HALF_LEAF];
    for (byte, row) in bytes.iter_mut().zip(&rows[y..]) {
        *byte = (row >> x) as u8;
    }
    u64::from_le_bytes(bytes)
}

/// One plane of the leaf with these quarters.
#[inline(always)]
fn rows_of([nw, ne, sw, se]: [u64; 4]) -> LeafPlane {
    let mut rows = [0; LEAF_SIDE];
    for y in 0..HALF_LEAF {
        rows[y] = u16::from_le_bytes([nw.to_le_bytes()[y], ne.to_le_bytes()[y]]);
        rows[HALF_LEAF + y] = u16::from_le_bytes([sw.to_le_bytes()[y], se.to_le_bytes()[y]]);
    }
    rows
}
