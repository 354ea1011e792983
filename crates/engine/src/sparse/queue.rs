//! Finds the tiles to step in the next round.

use super::tile_set::TileSet;
use super::tiling::{MISSING, Places, Tile, TileId};

/// How many tiles' places fit in a [`Wanted`].
pub(super) const GROUP: usize = (u64::BITS / Places::BITS) as usize;

/// The places still to queue around each of a group of tiles, from the lowest bits.
pub(super) struct Wanted(u64);

impl Wanted {
    #[inline(always)]
    pub fn new(places: [Places; GROUP]) -> Self {
        let mut all = 0;
        for &own in places.iter().rev() {
            all = all << Places::BITS | u64::from(own);
        }
        Self(all)
    }
}

/// A place around a tile where there is none yet.
pub(super) struct Gap {
    pub beside: TileId,
    pub place: usize,
}

/// Moves the tiles around `ids` from `wanted` to `queue`, and stops at one that is missing.
///
/// One loop serves several tiles, since the processor cannot guess where it ends.
#[inline]
pub(super) fn enqueue(
    queue: &mut TileSet,
    tiles: &[Tile],
    ids: &[TileId],
    wanted: &mut Wanted,
) -> Option<Gap> {
    while wanted.0 != 0 {
        let bit = wanted.0.trailing_zeros() as usize;
        let id = ids[bit / Places::BITS as usize];
        let place = bit % Places::BITS as usize;
        let other = tiles[id as usize].around[place];
        if other == MISSING {
            return Some(Gap { beside: id, place });
        }
        queue.insert(other);
        // Clears the lowest bit that is set.
        wanted.0 &= wanted.0 - 1;
    }
    None
}
