//! The words of every tile at one generation, and their population.

use super::tile_set::TileSet;
use super::tiling::{TileId, Tiling};

pub(super) struct Buffer<T: Tiling> {
    pub words: Vec<T::Word>,
    /// The tiles that may have changed since they were counted. Whoever writes one adds it.
    pub uncounted: TileSet,
    populations: Vec<u32>,
    population: u64,
}

impl<T: Tiling> Buffer<T> {
    pub fn new() -> Self {
        Self {
            words: Vec::new(),
            uncounted: TileSet::default(),
            populations: Vec::new(),
            population: 0,
        }
    }

    /// Adds empty tiles until there are `count`.
    pub fn grow(&mut self, count: usize, tiling: &T) {
        self.words.resize(count * tiling.length(), T::Word::default());
        self.uncounted.resize(count);
        self.populations.resize(count, 0);
    }

    /// Drops every tile.
    pub fn clear(&mut self) {
        self.words.clear();
        self.uncounted.resize(0);
        self.populations.clear();
        self.population = 0;
    }

    pub fn tile(&self, id: TileId, tiling: &T) -> &[T::Word] {
        &self.words[id as usize * tiling.length()..][..tiling.length()]
    }

    pub fn tile_mut(&mut self, id: TileId, tiling: &T) -> &mut [T::Word] {
        self.uncounted.insert(id);
        &mut self.words[id as usize * tiling.length()..][..tiling.length()]
    }

    /// Counts the tiles that have changed, and gives the population of all. `ids` is room to work in.
    #[inline(always)]
    pub fn count(&mut self, tiling: &T, ids: &mut Vec<TileId>) -> u64 {
        self.uncounted.list(ids);
        self.uncounted.clear();
        for &id in &*ids {
            let now = tiling.population(self.tile(id, tiling));
            let earlier = std::mem::replace(&mut self.populations[id as usize], now);
            self.population = self.population + u64::from(now) - u64::from(earlier);
        }
        self.population
    }

    /// Of each tile, as of the last [`count`](Self::count).
    pub fn populations(&self) -> &[u32] {
        &self.populations
    }
}
