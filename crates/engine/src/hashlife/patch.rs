//! A square of 32 x 32 cells, advanced a few generations with nothing around it.
//!
//! Each step spoils one more ring of cells, so the middle 16 x 16 stays right for 8 steps.

use super::square::{LEAF_SIDE, LeafPlane};
use crate::bytes::{Field, Steppers};
use crate::kernel::{Buffers, Kernel, LANES, Words};
use crate::setup::Setup;
use rulelab_core::{Generation, Point, Result, State};
use std::sync::Arc;

const HALO: usize = 8;
const SIDE: usize = 32;
/// Where every patch starts in the rule's period. As in Golly, a quadtree's middle is at (0, 1).
const CORNER: Point = Point { x: 0, y: 1 };
/// Words in a plane, two rows to each, with a margin.
const STRIDE: usize = SIDE / 2 + LANES;

enum Method {
    /// One for each phase.
    Kernels(Vec<Arc<Kernel>>),
    Bytes(Steppers),
}

pub(super) struct Patch {
    setup: Arc<Setup>,
    method: Method,
    state_planes: usize,
    current: Words,
    /// Room for the next generation.
    next: Words,
    /// The place, then the walls.
    given: Words,
    scratch: Words,
}

fn start_of(plane: usize) -> usize {
    LANES + plane * STRIDE
}

#[inline(always)]
fn rows_from(words: &mut [u64]) -> &mut [u32; SIDE] {
    bytemuck::cast_slice_mut(words).first_chunk_mut().expect("every plane has room for its rows")
}

impl Patch {
    pub fn new(setup: &Arc<Setup>) -> Self {
        let method = if setup.has_circuits() {
            Method::Kernels(setup.lone_kernels(STRIDE))
        } else {
            Method::Bytes(Steppers::new(setup, 1))
        };
        let mut given = Words::zeroed(start_of(setup.given.planes() + 1));
        for plane in setup.given.place_planes() {
            let mut words = [0; SIDE];
            setup.given.fill_place(plane, CORNER, &mut words);
            *rows_from(&mut given[start_of(plane)..]) = words.map(|word| word as u32);
        }
        Self {
            setup: setup.clone(),
            method,
            state_planes: setup.planes(),
            current: Words::zeroed(start_of(setup.planes())),
            next: Words::zeroed(start_of(setup.planes())),
            given,
            scratch: Words::default(),
        }
    }

    /// The planes of the state, and then one of walls if the board has any.
    pub fn planes(&self) -> usize {
        self.state_planes + usize::from(self.setup.has_walls())
    }

    #[inline(always)]
    pub fn load(&mut self, [nw, ne, sw, se]: [&[LeafPlane]; 4]) {
        for plane in 0..self.planes() {
            let (halves, _) = self.rows(plane).as_chunks_mut::<LEAF_SIDE>();
            let pairs = [(nw[plane], ne[plane]), (sw[plane], se[plane])];
            for (rows, (left, right)) in halves.iter_mut().zip(pairs) {
                for y in 0..LEAF_SIDE {
                    rows[y] = u32::from(left[y]) | u32::from(right[y]) << LEAF_SIDE;
                }
            }
        }
    }

    #[inline(always)]
    pub fn store_middle(&mut self, leaf: &mut [LeafPlane]) {
        for (plane, middle) in leaf.iter_mut().enumerate() {
            let rows = self.rows(plane);
            for y in 0..LEAF_SIDE {
                middle[y] = (rows[HALO + y] >> HALO) as u16;
            }
        }
    }

    #[inline(always)]
    fn rows(&mut self, plane: usize) -> &mut [u32; SIDE] {
        let words = if plane < self.state_planes {
            &mut self.current[start_of(plane)..]
        } else {
            &mut self.given[start_of(self.setup.given.planes())..]
        };
        rows_from(words)
    }

    #[inline(always)]
    pub fn advance(&mut self, generation: Generation, steps: usize) -> Result<()> {
        let Method::Kernels(kernels) = &self.method else {
            return self.advance_bytes(generation, steps);
        };
        let mut phase = self.setup.phase(generation);
        let mut source = &mut self.current[..];
        let mut target = &mut self.next[..];
        for step in 0..steps {
            // The last step needs to make only the middle.
            let top = if step + 1 == steps { HALO / 2 } else { 0 };
            let start = start_of(0) + top;
            let buffers = Buffers {
                source,
                start,
                target: &mut target[start..],
                given: &self.given[start..],
                scratch: &mut self.scratch,
            };
            kernels[phase].run(buffers, SIDE / 2 - 2 * top);
            std::mem::swap(&mut source, &mut target);
            phase = if phase + 1 == kernels.len() { 0 } else { phase + 1 };
        }
        if steps % 2 == 1 {
            std::mem::swap(&mut self.current, &mut self.next);
        }
        Ok(())
    }

    #[inline(never)]
    fn advance_bytes(&mut self, generation: Generation, steps: usize) -> Result<()> {
        let mut source = [0; SIDE * SIDE];
        for plane in 0..self.state_planes {
            unpack(self.rows(plane), &mut source, |cell, bit| *cell |= bit << plane);
        }
        // All ones where there is no wall, and 0 where there is.
        let mut masks = [0; SIDE * SIDE];
        unpack(self.rows(self.state_planes), &mut masks, |mask, wall| *mask = wall.wrapping_sub(1));

        let Method::Bytes(steppers) = &mut self.method else { unreachable!("kernels step bits") };
        let mut target = [0; SIDE * SIDE];
        // Each step makes only the square that later ones need, `inset` from the edge.
        let diagonal = |inset: usize| inset * (SIDE + 1);
        for (inset, generation) in (HALO + 1 - steps..=HALO).zip(generation..) {
            let side = SIDE - 2 * inset;
            let field = Field {
                cells: &source[diagonal(inset - 1)..],
                stride: SIDE,
                width: side,
                height: side,
                corner: Point::new(CORNER.x + inset as i64, CORNER.y + inset as i64),
            };
            steppers.step(field, generation, &mut target[diagonal(inset)..])?;
            for ((cell, next), mask) in source.iter_mut().zip(&target).zip(&masks) {
                *cell = next & mask;
            }
        }

        for plane in 0..self.state_planes {
            pack(&source, plane, self.rows(plane));
        }
        Ok(())
    }
}

/// Calls `set` with each cell and its bit of `rows`.
fn unpack(rows: &[u32], cells: &mut [State], set: impl Fn(&mut State, State)) {
    for (word, row) in rows.iter().zip(cells.as_chunks_mut::<SIDE>().0) {
        for (x, cell) in row.iter_mut().enumerate() {
            set(cell, (word >> x & 1) as State);
        }
    }
}

/// Writes one plane of `cells` to `rows`.
fn pack(cells: &[State], plane: usize, rows: &mut [u32]) {
    for (word, row) in rows.iter_mut().zip(cells.as_chunks::<SIDE>().0) {
        *word = row.iter().enumerate().map(|(x, state)| u32::from(state >> plane & 1) << x).sum();
    }
}
