//! Sets of tiles.

use super::tiling::TileId;

const WORD: usize = u64::BITS as usize;

/// A bit for each tile.
#[derive(Default)]
pub(super) struct TileSet(Vec<u64>);

impl TileSet {
    /// Makes room for the ids below `count`. With 0 it forgets all.
    pub fn resize(&mut self, count: usize) {
        self.0.resize(count.div_ceil(WORD), 0);
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn has(&self, id: TileId) -> bool {
        self.0[id as usize / WORD] >> (id as usize % WORD) & 1 == 1
    }

    #[inline(always)]
    pub fn insert(&mut self, id: TileId) {
        self.0[id as usize / WORD] |= 1 << (id as usize % WORD);
    }

    #[inline(always)]
    pub fn insert_all(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            *own |= other;
        }
    }

    /// Puts its tiles in place of those in `ids`, in order.
    #[inline(always)]
    pub fn list(&self, ids: &mut Vec<TileId>) {
        ids.clear();
        for (index, mut word) in self.0.iter().copied().enumerate() {
            while word != 0 {
                ids.push((index * WORD) as TileId + word.trailing_zeros());
                // Clears the lowest bit that is set.
                word &= word - 1;
            }
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.0.fill(0);
    }
}
