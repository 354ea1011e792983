//! Leaves of 8 x 8 cells with a byte to a cell, for rules that are looked up in their tables.
//!
//! Such rules have many states, so squares of 32 cells seldom come again, but those of 16 do.

use super::square::LeafPlane;
use crate::bytes::{Field, Steppers};
use crate::setup::Setup;
use rulelab_core::{Point, Result, State};
use std::sync::Arc;

pub(super) const LEVEL: u8 = 3;
const SIDE: usize = 1 << LEVEL;
/// Of the square that four leaves make.
const STRIDE: usize = 2 * SIDE;
/// How many of the store's planes hold the bytes of one layer: the states, or the walls.
pub(super) const PLANES_IN_LAYER: usize = size_of::<Layer>() / size_of::<LeafPlane>();

type Layer = [[u8; SIDE]; SIDE];
/// Four leaves side by side, between two rows of padding.
type Square = [u8; STRIDE * (STRIDE + 2)];

/// The layer with these bit planes, each a word with a byte for each row.
pub(super) fn layer_of(words: &[u64]) -> [LeafPlane; PLANES_IN_LAYER] {
    let mut cells = [0; SIDE * SIDE];
    for (plane, word) in words.iter().enumerate() {
        for (bit, cell) in cells.iter_mut().enumerate() {
            *cell |= ((word >> bit & 1) as State) << plane;
        }
    }
    bytemuck::cast(cells)
}

/// The bit planes of a leaf's states.
pub(super) fn words_of(leaf: &[LeafPlane]) -> [u64; State::BITS as usize] {
    let cells = layer(leaf, 0).as_flattened();
    std::array::from_fn(|plane| {
        cells.iter().rev().fold(0, |word, cell| word << 1 | u64::from(cell >> plane & 1))
    })
}

fn layer(leaf: &[LeafPlane], index: usize) -> &Layer {
    &bytemuck::cast_slice(leaf)[index]
}

fn join(leaves: [&[LeafPlane]; 4], index: usize) -> Square {
    let mut square = [0; _];
    for (quarter, leaf) in leaves.into_iter().enumerate() {
        let first = STRIDE + quarter / 2 * SIDE * STRIDE + quarter % 2 * SIDE;
        for (y, row) in layer(leaf, index).iter().enumerate() {
            square[first + y * STRIDE..][..SIDE].copy_from_slice(row);
        }
    }
    square
}

fn middle_of(square: &Square) -> [LeafPlane; PLANES_IN_LAYER] {
    let first = STRIDE + SIDE / 2 * (STRIDE + 1);
    let mut middle = Layer::default();
    for (y, row) in middle.iter_mut().enumerate() {
        row.copy_from_slice(&square[first + y * STRIDE..][..SIDE]);
    }
    bytemuck::cast(middle)
}

pub(super) struct SmallLeaves {
    steppers: Steppers,
    has_walls: bool,
}

impl SmallLeaves {
    pub fn new(setup: &Arc<Setup>) -> Self {
        Self { steppers: Steppers::new(setup, 1), has_walls: setup.has_walls() }
    }

    pub fn planes(&self) -> usize {
        PLANES_IN_LAYER * (1 + usize::from(self.has_walls))
    }

    /// Writes the middle of four leaves after at most 4 `steps` to `out`.
    pub fn advance(
        &mut self,
        leaves: [&[LeafPlane]; 4],
        steps: usize,
        out: &mut [LeafPlane],
    ) -> Result<()> {
        let walls = self.has_walls.then(|| join(leaves, 1));
        let mut cells = &mut join(leaves, 0);
        let mut next: &mut Square = &mut [0; _];
        // Whole rows fill a vector. Their ends see the row before or after, which spoils only cells
        // that are of no use, and a whole table has an answer for them.
        for inset in SIDE / 2 + 1 - steps..=SIDE / 2 {
            let first = STRIDE * (1 + inset);
            let field = Field {
                cells: &cells[first - STRIDE - 1..],
                stride: STRIDE,
                width: STRIDE,
                height: STRIDE - 2 * inset,
                corner: Point::new(0, 0),
            };
            self.steppers.step(field, 0, &mut next[first..])?;
            std::mem::swap(&mut cells, &mut next);
            if let Some(walls) = &walls {
                for (cell, wall) in cells.iter_mut().zip(walls) {
                    // A wall's 1 becomes a mask of zeros, and a 0 one of ones.
                    *cell &= wall.wrapping_sub(1);
                }
            }
        }

        let (states, rest) = out.split_at_mut(PLANES_IN_LAYER);
        states.copy_from_slice(&middle_of(cells));
        if let Some(walls) = &walls {
            rest.copy_from_slice(&middle_of(walls));
        }
        Ok(())
    }
}
