//! Which tiles exist, and which of them each round steps.

mod listing;

pub(super) use listing::Listing;

use super::buffer::Buffer;
use super::grid::Grid;
use super::queue::{GROUP, Gap, Wanted, enqueue};
use super::tile_set::TileSet;
use super::tiling::{
    BATCH, Batch, MISSING, OWN_PLACE, Outcomes, PLACES, Places, Tile, TileId, Tiling,
};
use crate::engine::{Deadline, Engine};
use crate::engine_kind::EngineKind;
use crate::setup::Setup;
use rulelab_core::{Cells, Content, Extent, Generation, Point, Result, TILE};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// This many steps repay a change to the longest jump.
const MANY_STEPS: Generation = 64;
/// Keeps a small pattern from being pruned all the time.
const PRUNING_SLACK: usize = 128;

pub(super) struct Sparse<T: Tiling> {
    setup: Arc<Setup>,
    tiling: T,
    grid: Grid,
    has_edges: bool,
    tiles: Vec<Tile>,
    /// By corner.
    index: FxHashMap<Point, TileId>,
    free: Vec<TileId>,
    /// Every tile now, and as it was a round ago.
    now: Buffer<T>,
    before: Buffer<T>,
    /// The tiles to step in the next round.
    queue: TileSet,
    /// Room for the tiles of the round in progress.
    due: Vec<TileId>,
    /// The generations in each recent round, or 0 if `before` is of no use.
    jump: usize,
    /// How many tiles there may be before empty ones are dropped.
    prune_at: usize,
    /// Whether cells have been changed since the last round.
    was_edited: bool,
}

impl<T: Tiling> Sparse<T> {
    pub fn new(setup: &Arc<Setup>, tiling: T, cells: &Cells) -> Result<Self> {
        let mut sparse = Self {
            setup: setup.clone(),
            grid: Grid::new(&setup.world, tiling.side()),
            has_edges: setup.world.extent() != Extent::PLANE,
            tiling,
            tiles: Vec::new(),
            index: FxHashMap::default(),
            free: Vec::new(),
            now: Buffer::new(),
            before: Buffer::new(),
            queue: TileSet::default(),
            due: Vec::new(),
            jump: 0,
            prune_at: 0,
            was_edited: false,
        };
        sparse.clear();
        for (corner, _) in cells.tiles().chain(setup.walls.tiles()) {
            sparse.load_square(cells, corner)?;
        }
        sparse.prune();
        Ok(sparse)
    }

    /// Loads the tiles that overlap one of the board's own, whose side is [`TILE`].
    fn load_square(&mut self, cells: &Cells, square: Point) -> Result<()> {
        for corner in self.grid.corners_in(square, TILE as i64) {
            if !self.index.contains_key(&corner) {
                let id = self.create(corner)?;
                let sizes = self.tiles[id as usize].sizes;
                self.tiling.load(cells, corner, sizes, self.now.tile_mut(id, &self.tiling));
            }
        }
        Ok(())
    }

    #[cold]
    fn create_beside(&mut self, id: TileId, place: usize) -> Result<TileId> {
        let corner = self.grid.around(self.tiles[id as usize].corner)[place];
        self.create(corner.expect("only places on the board are queued"))
    }

    #[cold]
    fn create(&mut self, corner: Point) -> Result<TileId> {
        let id = match self.free.pop() {
            Some(id) => id,
            None => self.allocate()?,
        };
        self.index.insert(corner, id);
        let corners = self.grid.around(corner);
        let id_at = |corner: Option<Point>| self.index.get(&corner?).copied();
        let around = corners.map(|corner| id_at(corner).unwrap_or(MISSING));
        self.tiles[id as usize] = Tile {
            corner,
            around,
            sizes: self.grid.sizes_at(corner),
            places: Grid::places(&corners),
            forced_rounds: 0,
        };
        self.link(around, id);
        Ok(id)
    }

    fn allocate(&mut self) -> Result<TileId> {
        let id = self.tiles.len();
        let count = id + 1;
        let length = self.tiling.length();
        // Two buffers and the links, their room to grow, and a copy for the result.
        let bytes = count * (5 * length * size_of::<T::Word>() + 3 * size_of::<Tile>());
        self.setup.limits().check_memory(bytes as u128, || "the growing pattern".into())?;

        self.add_tile();
        Ok(id as TileId)
    }

    fn add_tile(&mut self) {
        self.tiles.push(Tile::default());
        let count = self.tiles.len();
        self.now.grow(count, &self.tiling);
        self.before.grow(count, &self.tiling);
        self.queue.resize(count);
    }

    /// Makes `id` the tile that those `around` it see in the middle.
    fn link(&mut self, around: [TileId; PLACES], id: TileId) {
        for (place, other) in around.into_iter().enumerate() {
            if other != MISSING {
                let opposite = PLACES - 1 - place;
                self.tiles[other as usize].around[opposite] = id;
            }
        }
    }

    /// Queues the tiles at some places around each of a group, and makes those that are missing.
    #[inline(always)]
    fn enqueue(&mut self, ids: &[TileId], places: [Places; GROUP]) -> Result<()> {
        let mut wanted = Wanted::new(places);
        while let Some(Gap { beside, place }) =
            enqueue(&mut self.queue, &self.tiles, ids, &mut wanted)
        {
            self.create_beside(beside, place)?;
        }
        Ok(())
    }

    /// Forgets the past: every tile is stepped for two rounds, which refills both buffers.
    fn restart(&mut self) -> Result<()> {
        self.before.words.fill(T::Word::default());
        let ids: Vec<TileId> = self.index.values().copied().collect();
        ids.into_iter().try_for_each(|id| self.force(id))
    }

    /// Has a tile stepped for two rounds, and those within reach of its cells for one.
    fn force(&mut self, id: TileId) -> Result<()> {
        let mut places = [0; GROUP];
        let tile = &mut self.tiles[id as usize];
        let reach = self.tiling.reach(self.now.tile(id, &self.tiling), tile.sizes);
        places[0] = reach & tile.places | 1 << OWN_PLACE;
        tile.forced_rounds = 1;
        self.enqueue(&[id], places)
    }

    /// Whether a tile is empty in both buffers, and nothing is about to change that.
    fn is_unused(&self, id: TileId) -> bool {
        let is_empty = |buffer: &Buffer<T>| self.tiling.is_empty(buffer.tile(id, &self.tiling));
        !self.queue.has(id) && is_empty(&self.now) && is_empty(&self.before)
    }

    fn prune(&mut self) {
        let unused: Vec<TileId> =
            self.index.values().copied().filter(|&id| self.is_unused(id)).collect();
        for id in unused {
            let Tile { corner, around, .. } = self.tiles[id as usize];
            self.link(around, MISSING);
            self.index.remove(&corner);
            self.free.push(id);
        }
        self.prune_at = 2 * self.index.len() + PRUNING_SLACK;
    }

    /// Whether a round of `jump` generations repeats the one before last, on the same phase of the
    /// background.
    fn can_continue_with(&self, jump: usize) -> bool {
        // Most rules have one phase, and dividing is slow.
        let phases = self.setup.phases.len();
        jump == self.jump && (phases == 1 || (2 * jump).is_multiple_of(phases))
    }

    /// Changing the jump costs two rounds of every tile, so a few steps are cut into equal jumps.
    fn choose_jump(&self, steps: Generation) -> Generation {
        let longest = self.tiling.longest_jump() as Generation;
        let last = self.jump as Generation;
        if steps >= MANY_STEPS || (last == longest && steps >= longest) {
            longest
        } else if last > 1 && steps.is_multiple_of(last) {
            last
        } else {
            (1..=longest).rev().find(|&jump| steps.is_multiple_of(jump)).unwrap_or(1)
        }
    }

    fn run_round(&mut self, generation: Generation, steps: usize) -> Result<()> {
        let is_restart = !self.can_continue_with(steps);
        self.jump = steps;
        if is_restart {
            self.restart()?;
        }
        let was_edited = std::mem::take(&mut self.was_edited);
        let may_be_forced = is_restart || was_edited || self.setup.world.rule().is_random();

        let mut due = std::mem::take(&mut self.due);
        self.queue.list(&mut due);
        self.before.uncounted.insert_all(&self.queue);
        self.queue.clear();
        for ids in due.chunks(BATCH) {
            let Self { tiles, now, before, .. } = self;
            let batch =
                Batch { ids, tiles, now: &now.words, next: &mut before.words, generation, steps };
            let mut outcomes = Outcomes::default();
            self.tiling.advance(batch, &mut outcomes)?;
            if self.has_edges {
                for (&id, changed) in ids.iter().zip(&mut outcomes.changed) {
                    *changed &= self.tiles[id as usize].places;
                }
            }
            if may_be_forced {
                self.keep_forced_tiles(ids, &mut outcomes);
            }
            for (ids, places) in ids.chunks(GROUP).zip(outcomes.changed.as_chunks().0) {
                self.enqueue(ids, *places)?;
            }
        }
        self.due = due;

        std::mem::swap(&mut self.now, &mut self.before);
        if self.index.len() > self.prune_at {
            self.prune();
        }
        Ok(())
    }

    /// Marks the tiles that must be stepped again though nothing changed.
    #[inline(always)]
    fn keep_forced_tiles(&mut self, ids: &[TileId], outcomes: &mut Outcomes) {
        for (index, &id) in ids.iter().enumerate() {
            let tile = &mut self.tiles[id as usize];
            // What a draw decided predicts nothing, so both buffers must be written anew.
            let by_chance = outcomes.by_chance >> index & 1 == 1;
            let rounds = if by_chance { 2 } else { tile.forced_rounds };
            tile.forced_rounds = rounds.saturating_sub(1);
            outcomes.changed[index] |= Places::from(rounds > 0) << OWN_PLACE;
        }
    }
}

impl<T: Tiling> Engine for Sparse<T> {
    fn kind(&self) -> EngineKind {
        EngineKind::Sparse
    }

    fn advance(
        &mut self,
        generation: Generation,
        steps: Generation,
        _: Deadline,
    ) -> Result<Generation> {
        // With nothing queued, the whole board repeats every two rounds.
        let period = 2 * self.jump as Generation;
        let is_settled = period != 0 && self.queue.is_empty() && self.can_continue_with(self.jump);
        if is_settled && steps >= period {
            return Ok(steps - steps % period);
        }

        let jump = self.choose_jump(steps);
        self.run_round(generation, jump as usize)?;
        Ok(jump)
    }

    fn held_bytes(&self) -> u128 {
        (2 * size_of_val(&self.now.words[..]) + 2 * size_of_val(&self.tiles[..])) as u128
    }

    fn content(&self) -> Content {
        let mut cells = Cells::default();
        for (&corner, &id) in &self.index {
            self.tiling.store(self.now.tile(id, &self.tiling), corner, &mut cells);
        }
        cells.into()
    }

    fn stored_counts(&self) -> Option<Vec<u64>> {
        let mut counts = vec![0; 1 << self.setup.planes()];
        self.tiling.count_states(&self.now.words, &mut counts);
        Some(counts)
    }

    fn stored_population(&mut self) -> Option<u64> {
        Some(self.population())
    }
}
