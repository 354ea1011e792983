//! Tiles with a byte to a cell, for rules that get no circuit.

use super::tiling::{Batch, Outcomes, PLACES, Places, Tiling, places_by_row};
use crate::bytes::{ByteStepper, Field};
use crate::setup::Setup;
use rulelab_core::{Cells, Generation, LiveCell, Point, Result, State};
use std::sync::Arc;

pub(super) struct ByteTiles {
    setup: Arc<Setup>,
    side: usize,
    /// The length of a row with its border.
    stride: usize,
    /// One for each phase.
    steppers: Vec<ByteStepper>,
    /// A tile with its border, and its next generation in rows as long.
    field: Vec<State>,
    next: Vec<State>,
}

impl ByteTiles {
    pub fn new(setup: &Arc<Setup>) -> Self {
        // A tile of a few ranges does not spend most of its time on the border.
        let side = (3 * setup.range()).next_multiple_of(64);
        let stride = side + 2 * setup.range();
        Self {
            setup: setup.clone(),
            side,
            stride,
            steppers: setup.byte_steppers(1),
            field: vec![0; stride * stride],
            next: vec![0; stride * stride],
        }
    }

    /// Fills `field` from a tile and those around it.
    fn gather(&mut self, around: [&[State]; PLACES]) {
        let side = self.side;
        let range = self.setup.range();
        // `y` counts from the top of the tiles above.
        for (row, y) in self.field.chunks_mut(self.stride).zip(side - range..) {
            let row_of = |column: usize| &around[y / side * 3 + column][y % side * side..][..side];
            row[..range].copy_from_slice(&row_of(0)[side - range..]);
            row[range..][..side].copy_from_slice(row_of(1));
            row[range + side..].copy_from_slice(&row_of(2)[..range]);
        }
    }

    /// Steps `field` into `next`, and says whether a draw mattered.
    fn step(&mut self, corner: Point, generation: Generation) -> Result<bool> {
        let Self { side, stride, .. } = *self;
        let field = Field { cells: &self.field, stride, width: side, height: side, corner };
        let stepper = &mut self.steppers[self.setup.phase(generation)];
        let by_chance = stepper.step(field, &self.setup.world, generation, &mut self.next)?;
        if self.setup.has_walls() {
            self.clear_walls(corner);
        }
        Ok(by_chance)
    }

    fn clear_walls(&mut self, corner: Point) {
        let mut walls = vec![0; self.side];
        for (row, y) in self.next.chunks_mut(self.stride).take(self.side).zip(corner.y..) {
            self.setup.walls.read_row(Point::new(corner.x, y), &mut walls);
            for (cell, wall) in row.iter_mut().zip(&walls) {
                // A wall's 1 becomes a mask of zeros, and a 0 one of ones, with no branch.
                *cell &= wall.wrapping_sub(1);
            }
        }
    }

    /// Copies `next` over `tile`, and gives the tiles within reach of a change.
    fn scatter(&self, tile: &mut [State]) -> Places {
        let mut changed = 0;
        let rows = tile.chunks_mut(self.side).zip(self.next.chunks(self.stride));
        for (y, (old, new)) in rows.enumerate() {
            let new = &new[..self.side];
            changed |= self.reach_of_change(y, old, new);
            old.copy_from_slice(new);
        }
        changed
    }

    /// The tiles within reach of the cells in which two versions of row `y` differ.
    fn reach_of_change(&self, y: usize, old: &[State], new: &[State]) -> Places {
        let near = self.setup.range();
        let far = self.side - near;
        let left = Places::from(old[..near] != new[..near]);
        let middle = Places::from(old != new);
        let right = Places::from(old[far..] != new[far..]);
        let row = left | middle << 1 | right << 2;
        places_by_row(if y < near { row } else { 0 }, row, if y >= far { row } else { 0 })
    }
}

impl Tiling for ByteTiles {
    type Word = State;

    fn side(&self) -> i64 {
        self.side as i64
    }

    fn length(&self) -> usize {
        self.side * self.side
    }

    fn longest_jump(&self) -> usize {
        1
    }

    fn load(&self, cells: &Cells, corner: Point, tile: &mut [State]) {
        for (row, y) in tile.chunks_mut(self.side).zip(corner.y..) {
            cells.read_row(Point::new(corner.x, y), row);
        }
    }

    fn store(&self, tile: &[State], corner: Point, cells: &mut Cells) {
        for (row, y) in tile.chunks(self.side).zip(corner.y..) {
            cells.write_row(Point::new(corner.x, y), row);
        }
    }

    fn set(&self, tile: &mut [State], x: usize, y: usize, state: State) {
        tile[y * self.side + x] = state;
    }

    fn is_empty(&self, tile: &[State]) -> bool {
        tile.iter().fold(0, |any, state| any | state) == 0
    }

    fn list(&self, tile: &[State], corner: Point, cells: &mut Vec<LiveCell>) {
        for (row, y) in tile.chunks(self.side).zip(corner.y..) {
            let live = row.iter().zip(corner.x..).filter(|&(&state, _)| state != 0);
            cells.extend(live.map(|(&state, x)| LiveCell { y, x, state }));
        }
    }

    fn population(&self, tile: &[State]) -> u32 {
        tile.iter().map(|&state| u32::from(state != 0)).sum()
    }

    fn reach(&self, tile: &[State]) -> Places {
        let empty = vec![0; self.side];
        let mut places = 0;
        for (y, row) in tile.chunks(self.side).enumerate() {
            places |= self.reach_of_change(y, row, &empty);
        }
        places
    }

    fn advance(&mut self, batch: Batch<'_, State>, outcomes: &mut Outcomes) -> Result<()> {
        let length = self.length();
        for (index, &id) in batch.ids.iter().enumerate() {
            let tile = &batch.tiles[id as usize];
            self.gather(tile.around.map(|other| &batch.now[other as usize * length..][..length]));
            let by_chance = self.step(tile.corner, batch.generation)?;
            outcomes.by_chance |= u32::from(by_chance) << index;
            let next = &mut batch.next[id as usize * length..][..length];
            outcomes.changed[index] = self.scatter(next);
        }
        Ok(())
    }
}
