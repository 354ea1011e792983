//! Tiles with a byte to a cell, for rules that get no circuit.

use super::tiling::{Batch, Outcomes, PLACES, Places, Sizes, Tile, Tiling, places_by_row};
use crate::bytes::{Field, Steppers};
use crate::setup::Setup;
use rulelab_core::{Cells, Generation, LiveCell, Point, Result, State};
use std::sync::Arc;

/// For rules that are looked up. Small tiles spend less on cells that do not change.
const NEAR: Shape = Shape { side: 16, range: 1 };

#[derive(Clone, Copy, PartialEq, Eq)]
struct Shape {
    side: usize,
    range: usize,
}

impl Shape {
    /// The length of a row with its border.
    #[inline(always)]
    fn stride(self) -> usize {
        self.side + 2 * self.range
    }

    /// The places left of, at and right of a tile that see where two versions of a row differ.
    #[inline(always)]
    fn across(self, old: &[State], new: &[State]) -> Places {
        let far = old.len() - self.range;
        let left = Places::from(old[..self.range] != new[..self.range]);
        let right = Places::from(old[far..] != new[far..]);
        left | Places::from(old != new) << 1 | right << 2
    }

    /// The tiles within reach of the cells in which `old` and `new` differ. The rows of `new` are
    /// `stride` apart.
    #[inline(always)]
    fn reach_of_change(self, old: &[State], new: &[State], stride: usize, sizes: Sizes) -> Places {
        let width = usize::from(sizes.width);
        let height = usize::from(sizes.height);
        let mut places = 0;
        for y in 0..height {
            let row = self.across(&old[y * self.side..][..width], &new[y * stride..][..width]);
            let top = if y < self.range { row } else { 0 };
            let bottom = if y >= height - self.range { row } else { 0 };
            places |= places_by_row(top, row, bottom);
        }
        places
    }
}

pub(super) struct ByteTiles {
    setup: Arc<Setup>,
    shape: Shape,
    steppers: Steppers,
    /// A tile with its border, and its next generation in rows as long.
    field: Vec<State>,
    next: Vec<State>,
}

impl ByteTiles {
    pub fn new(setup: &Arc<Setup>) -> Self {
        let range = setup.range();
        // A tile of a few ranges does not spend most of its time on the border.
        let wide = Shape { side: (3 * range).next_multiple_of(64), range };
        let looks_up = setup.phases.iter().all(|phase| phase.can_look_up());
        let shape = if range == NEAR.range && looks_up { NEAR } else { wide };
        Self {
            setup: setup.clone(),
            shape,
            steppers: Steppers::new(setup, 1),
            field: vec![0; shape.stride().pow(2)],
            next: vec![0; shape.stride().pow(2)],
        }
    }

    /// Fills `field` from a tile and those around it.
    #[inline(always)]
    fn gather(&mut self, around: [&[State]; PLACES], shape: Shape, sizes: Sizes) {
        let range = shape.range;
        let left = usize::from(sizes.left);
        let width = usize::from(sizes.width);
        let above = usize::from(sizes.above);
        let height = usize::from(sizes.height);
        // For each row of tiles: its first row that is needed, how many are, and where they go.
        let bands = [(above - range, range, 0), (0, height, range), (0, range, range + height)];
        for (tiles, (first, count, top)) in around.chunks(3).zip(bands) {
            for y in 0..count {
                let row = &mut self.field[(top + y) * shape.stride()..][..shape.stride()];
                let start = (first + y) * shape.side;
                row[..range].copy_from_slice(&tiles[0][start + left - range..][..range]);
                row[range..][..width].copy_from_slice(&tiles[1][start..][..width]);
                row[range + width..][..range].copy_from_slice(&tiles[2][start..][..range]);
            }
        }
    }

    fn clear_walls(&mut self, corner: Point) {
        let mut walls = vec![0; self.shape.side];
        let rows = self.next.chunks_mut(self.shape.stride()).take(self.shape.side);
        for (row, y) in rows.zip(corner.y..) {
            self.setup.walls.read_row(Point::new(corner.x, y), &mut walls);
            for (cell, wall) in row.iter_mut().zip(&walls) {
                // A wall's 1 becomes a mask of zeros, and a 0 one of ones, with no branch.
                *cell &= wall.wrapping_sub(1);
            }
        }
    }

    /// Steps a tile into `next`. Gives the tiles within reach of a change, and whether a draw
    /// mattered.
    #[inline(always)]
    fn step(
        &mut self,
        tile: &Tile,
        now: &[State],
        next: &mut [State],
        generation: Generation,
        (shape, sizes): (Shape, Sizes),
    ) -> Result<(Places, bool)> {
        let length = shape.side * shape.side;
        let mut around = [&now[..length]; PLACES];
        for (cells, id) in around.iter_mut().zip(tile.around) {
            *cells = &now[id as usize * length..][..length];
        }
        self.gather(around, shape, sizes);

        let stride = shape.stride();
        let width = usize::from(sizes.width);
        let height = usize::from(sizes.height);
        let field = Field { cells: &self.field, stride, width, height, corner: tile.corner };
        let by_chance = self.steppers.step(field, generation, &mut self.next)?;
        if self.setup.has_walls() {
            self.clear_walls(tile.corner);
        }

        let next = &mut next[..length];
        let new = &self.next[..stride * stride];
        let changed = shape.reach_of_change(next, new, stride, sizes);
        for y in 0..height {
            next[y * shape.side..][..width].copy_from_slice(&new[y * stride..][..width]);
        }
        Ok((changed, by_chance))
    }
}

impl Tiling for ByteTiles {
    type Word = State;

    fn side(&self) -> i64 {
        self.shape.side as i64
    }

    fn length(&self) -> usize {
        self.shape.side * self.shape.side
    }

    fn longest_jump(&self) -> usize {
        1
    }

    fn load(&self, cells: &Cells, corner: Point, sizes: Sizes, tile: &mut [State]) {
        let rows = tile.chunks_mut(self.shape.side).take(sizes.height.into());
        for (row, y) in rows.zip(corner.y..) {
            cells.read_row(Point::new(corner.x, y), &mut row[..sizes.width.into()]);
        }
    }

    fn store(&self, tile: &[State], corner: Point, cells: &mut Cells) {
        for (row, y) in tile.chunks(self.shape.side).zip(corner.y..) {
            cells.write_row(Point::new(corner.x, y), row);
        }
    }

    fn set(&self, tile: &mut [State], x: usize, y: usize, state: State) {
        tile[y * self.shape.side + x] = state;
    }

    fn is_empty(&self, tile: &[State]) -> bool {
        tile.iter().fold(0, |any, state| any | state) == 0
    }

    fn list(&self, tile: &[State], corner: Point, cells: &mut Vec<LiveCell>) {
        for (row, y) in tile.chunks(self.shape.side).zip(corner.y..) {
            let live = row.iter().zip(corner.x..).filter(|&(&state, _)| state != 0);
            cells.extend(live.map(|(&state, x)| LiveCell { y, x, state }));
        }
    }

    fn population(&self, tile: &[State]) -> u32 {
        tile.iter().map(|&state| u32::from(state != 0)).sum()
    }

    fn count_states(&self, tiles: &[State], counts: &mut [u64]) {
        for cells in tiles.chunks(NEAR.side).filter(|cells| !self.is_empty(cells)) {
            for &state in cells {
                counts[usize::from(state)] += 1;
            }
        }
    }

    fn reach(&self, tile: &[State], sizes: Sizes) -> Places {
        // With no distance between them, one empty row stands for all.
        self.shape.reach_of_change(tile, &vec![0; self.shape.side], 0, sizes)
    }

    fn advance(&mut self, batch: Batch<'_, State>, outcomes: &mut Outcomes) -> Result<()> {
        const USUAL: (Shape, Sizes) = (NEAR, Sizes::whole(NEAR.side));
        let Batch { ids, tiles, now, next, generation, .. } = batch;
        for (index, &id) in ids.iter().enumerate() {
            let tile = &tiles[id as usize];
            let next = &mut next[id as usize * self.length()..];
            // In a copy for the usual sizes, each row is moved by an instruction and not by a call.
            let (changed, by_chance) = match (self.shape, tile.sizes) {
                USUAL => self.step(tile, now, next, generation, USUAL)?,
                other => self.step(tile, now, next, generation, other)?,
            };
            outcomes.changed[index] = changed;
            outcomes.by_chance |= u32::from(by_chance) << index;
        }
        Ok(())
    }
}
