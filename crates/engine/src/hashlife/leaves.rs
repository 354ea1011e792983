//! The two kinds of leaf, and the step of the square that four of them make.

use super::patch::Patch;
use super::small_leaves::{self, SmallLeaves};
use super::square::{EMPTY_LEAF, HALF_LEAF, Id, LEAF_LEVEL, LEAF_SIDE, LeafPlane};
use super::store::Store;
use crate::kernel::Isa;
use crate::setup::Setup;
use rulelab_core::{Generation, Result};
use std::sync::Arc;

/// How a leaf holds its cells.
#[derive(Clone, Copy)]
pub(super) enum Form {
    /// 16 x 16 cells in so many bit planes of state, and then one of walls.
    Planes(usize),
    /// 8 x 8 states, a byte to each, and then as many walls.
    Bytes,
}

impl Form {
    pub fn of(setup: &Setup) -> Self {
        if setup.looks_up() { Self::Bytes } else { Self::Planes(setup.planes()) }
    }

    pub fn level(self) -> u8 {
        match self {
            Self::Planes(_) => LEAF_LEVEL,
            Self::Bytes => small_leaves::LEVEL,
        }
    }
}

pub(super) enum Leaves {
    Large(Box<Patch>, Isa),
    Small(SmallLeaves),
}

impl Leaves {
    pub fn new(setup: &Arc<Setup>) -> Self {
        match Form::of(setup) {
            Form::Planes(_) => Self::Large(Box::new(Patch::new(setup)), setup.options.isa),
            Form::Bytes => Self::Small(SmallLeaves::new(setup)),
        }
    }

    /// How many of the store's planes a leaf takes.
    pub fn planes(&self) -> usize {
        match self {
            Self::Large(patch, _) => patch.planes(),
            Self::Small(small) => small.planes(),
        }
    }

    /// The middle of four leaves after `steps`, which are at most half a leaf's side.
    pub fn advance(
        &mut self,
        store: &mut Store,
        leaves: [Id; 4],
        generation: Generation,
        steps: usize,
    ) -> Result<Id> {
        match self {
            Self::Large(patch, isa) => isa.vectorize(
                #[inline(always)]
                || {
                    let mut planes = EMPTY_LEAF;
                    let planes = &mut planes[..store.plane_count()];
                    patch.load(planes_of(store, leaves));
                    patch.advance(generation, steps)?;
                    patch.store_middle(planes);
                    Ok(store.leaf(planes))
                },
            ),
            Self::Small(small) => {
                let mut planes = EMPTY_LEAF;
                let planes = &mut planes[..store.plane_count()];
                small.advance(planes_of(store, leaves), steps, planes)?;
                Ok(store.leaf(planes))
            }
        }
    }

    /// The middle of four leaves as it is now.
    pub fn middle(&mut self, store: &mut Store, leaves: [Id; 4]) -> Result<Id> {
        if let Self::Small(_) = self {
            return self.advance(store, leaves, 0, 0);
        }
        let mut planes = EMPTY_LEAF;
        let planes = &mut planes[..store.plane_count()];
        for (plane, rows) in planes.iter_mut().enumerate() {
            *rows = middle_of_planes(leaves.map(|leaf| &store.planes(leaf)[plane]));
        }
        Ok(store.leaf(planes))
    }
}

#[inline(always)]
fn planes_of(store: &Store, [nw, ne, sw, se]: [Id; 4]) -> [&[LeafPlane]; 4] {
    [store.planes(nw), store.planes(ne), store.planes(sw), store.planes(se)]
}

/// The middle of one plane of four leaves.
#[inline(always)]
fn middle_of_planes([nw, ne, sw, se]: [&LeafPlane; 4]) -> LeafPlane {
    let inner_halves = |left: u16, right: u16| left >> HALF_LEAF | right << HALF_LEAF;
    let mut rows = [0; LEAF_SIDE];
    for y in 0..HALF_LEAF {
        rows[y] = inner_halves(nw[HALF_LEAF + y], ne[HALF_LEAF + y]);
        rows[HALF_LEAF + y] = inner_halves(sw[y], se[y]);
    }
    rows
}
