//! Tiles of bit planes, half a word to a row.
//!
//! A tile with its halo is a patch of 32 x 32 cells. Each step spoils the cells within range of the
//! patch's edge, so the tile stays right for as many steps as the halo allows. A batch of patches
//! is stacked into one strip, which a kernel steps in a single call; what leaks from one patch into
//! the next stays in the halos.

use super::edges;
use super::tiling::{
    ALL_PLACES, BATCH, Batch, Outcomes, Places, Sizes, Tile, TileId, Tiling, places_by_row,
};
use crate::kernel::{Buffers, Kernel, LANES, Words};
use crate::setup::Setup;
use crate::tally::Tally;
use rulelab_core::{Cells, Extent, Generation, LiveCell, Phase, Point, Result, State};
use std::sync::Arc;

pub(super) const PATCH_ROWS: usize = 32;
const PATCH_WORDS: usize = PATCH_ROWS / 2;
/// Words in a plane of the strip, which has a margin at each end.
const STRIDE: usize = BATCH * PATCH_WORDS + 2 * LANES;

/// One plane of a tile, with the halo's bits clear.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Rows<const SIDE: usize>([u32; SIDE]);

impl<const SIDE: usize> Default for Rows<SIDE> {
    fn default() -> Self {
        Self([0; SIDE])
    }
}

/// Small tiles follow a glider closely, and spend less on cells that do not change.
pub(super) type NarrowHalo = BitTiles<4, 24>;
pub(super) type WideHalo = BitTiles<8, 16>;

pub(super) struct BitTiles<const HALO: usize, const SIDE: usize> {
    setup: Arc<Setup>,
    /// One for each phase.
    kernels: Vec<Arc<Kernel>>,
    state_planes: usize,
    /// Those of the state, and then one of walls if the board has any.
    planes: usize,
    is_random: bool,
    has_places: bool,
    has_edges: bool,
    /// The planes of the state, and then one of the cells where a draw mattered.
    strip: Words,
    /// Room for its next generation.
    next_strip: Words,
    /// Luck, the place, and then the walls.
    given: Words,
    /// Where in the rule's period each patch of `given` lies.
    places: [Option<Phase>; BATCH],
    /// Room to draw the luck of one patch.
    luck: Vec<u64>,
    scratch: Words,
}

impl<const HALO: usize, const SIDE: usize> BitTiles<HALO, SIDE> {
    /// The bits of a patch's row that are the tile's own.
    const MIDDLE: u32 = !0 >> (2 * HALO) << HALO;
    const WHOLE: Sizes = Sizes::whole(SIDE);

    pub fn new(setup: &Arc<Setup>) -> Self {
        const { assert!(SIDE + 2 * HALO == PATCH_ROWS) };
        let state_planes = setup.planes();
        Self {
            setup: setup.clone(),
            kernels: setup.lone_kernels(STRIDE),
            state_planes,
            planes: state_planes + usize::from(setup.has_walls()),
            is_random: setup.given.luck_planes() > 0,
            has_places: !setup.given.place_planes().is_empty(),
            has_edges: setup.world.extent() != Extent::PLANE,
            strip: Words::zeroed((state_planes + 1) * STRIDE),
            next_strip: Words::zeroed((state_planes + 1) * STRIDE),
            given: Words::zeroed((setup.given.planes() + 1) * STRIDE),
            places: [None; BATCH],
            luck: Vec::new(),
            scratch: Words::default(),
        }
    }

    #[inline(always)]
    fn patches(strip: &mut [u64], plane: usize) -> &mut [[u32; PATCH_ROWS]] {
        let words = &mut strip[plane * STRIDE + LANES..][..BATCH * PATCH_WORDS];
        bytemuck::cast_slice_mut(words).as_chunks_mut().0
    }

    /// A tile's last plane may be of walls, which the kernel takes as given.
    #[inline(always)]
    fn patches_of_tile_plane(&mut self, plane: usize) -> &mut [[u32; PATCH_ROWS]] {
        if plane < self.state_planes {
            Self::patches(&mut self.strip, plane)
        } else {
            Self::patches(&mut self.given, self.setup.given.planes())
        }
    }

    /// Fills each patch from its tile and the eight around it.
    #[inline(always)]
    fn gather(&mut self, batch: &Batch<'_, Rows<SIDE>>, planes: usize, has_edges: bool) {
        for plane in 0..planes {
            let patches = self.patches_of_tile_plane(plane);
            for (patch, &id) in patches.iter_mut().zip(batch.ids) {
                let Tile { around, sizes, .. } = batch.tiles[id as usize];
                let tile = |id: TileId| &batch.now[id as usize * planes + plane].0;
                if has_edges && sizes != Self::WHOLE {
                    edges::gather(patch, around.map(|id| &tile(id)[..]), sizes, HALO);
                    continue;
                }
                let [nw, n, ne, w, own, e, sw, s, se] = around;
                Self::join::<HALO>(patch, [tile(nw), tile(n), tile(ne)], SIDE - HALO);
                Self::join::<SIDE>(&mut patch[HALO..], [tile(w), tile(own), tile(e)], 0);
                Self::join::<HALO>(&mut patch[HALO + SIDE..], [tile(sw), tile(s), tile(se)], 0);
            }
        }
    }

    /// Joins `ROWS` rows of three tiles that lie side by side, from row `first`. Shifting by a
    /// tile's side leaves just the cells that fall in the halo.
    #[inline(always)]
    fn join<const ROWS: usize>(
        out: &mut [u32],
        [left, middle, right]: [&[u32; SIDE]; 3],
        first: usize,
    ) {
        let mut joined = [0; ROWS];
        for (row, word) in (first..).zip(&mut joined) {
            *word = left[row] >> SIDE | middle[row] | right[row] << SIDE;
        }
        out[..ROWS].copy_from_slice(&joined);
    }

    fn patch_corner(batch: &Batch<'_, Rows<SIDE>>, id: TileId) -> Point {
        let corner = batch.tiles[id as usize].corner;
        Point::new(corner.x - HALO as i64, corner.y - HALO as i64)
    }

    fn fill_places(&mut self, batch: &Batch<'_, Rows<SIDE>>) {
        let period = self.setup.world.rule().period();
        for (index, &id) in batch.ids.iter().enumerate() {
            let corner = Self::patch_corner(batch, id);
            // Most periods divide a tile's side, so that every patch has the same.
            let place = Some(Phase::default().moved_to(period, corner));
            if std::mem::replace(&mut self.places[index], place) == place {
                continue;
            }
            for plane in self.setup.given.place_planes() {
                let mut words = [0; PATCH_ROWS];
                self.setup.given.fill_place(plane, corner, &mut words);
                Self::patches(&mut self.given, plane)[index] = words.map(|word| word as u32);
            }
        }
    }

    #[inline(always)]
    fn draw(&mut self, batch: &Batch<'_, Rows<SIDE>>, generation: Generation) {
        let Setup { world, given, .. } = &*self.setup;
        for (index, &id) in batch.ids.iter().enumerate() {
            let corner = Self::patch_corner(batch, id);
            let luck = given.luck_of(world, generation, corner, [PATCH_ROWS; 2], &mut self.luck);
            for (plane, words) in luck.as_chunks::<PATCH_ROWS>().0.iter().enumerate() {
                Self::patches(&mut self.given, plane)[index] = words.map(|word| word as u32);
            }
        }
    }

    /// A bit for each of `count` patches in which a draw mattered, at least `inset` from the edge.
    #[inline(always)]
    fn chance(&mut self, inset: usize, count: usize) -> u32 {
        let patches = &Self::patches(&mut self.strip, self.state_planes)[..count];
        let mut by_chance = 0;
        for patch in patches.iter().rev() {
            let mut columns = 0;
            for row in &patch[inset..PATCH_ROWS - inset] {
                columns |= row;
            }
            // Shifts `inset` bits off each end.
            let inner_columns = columns << inset >> (2 * inset);
            by_chance = by_chance << 1 | u32::from(inner_columns != 0);
        }
        by_chance
    }

    /// Writes the middle of each patch to its tile, and notes what that changed.
    #[inline(always)]
    fn scatter(
        &mut self,
        batch: Batch<'_, Rows<SIDE>>,
        planes: usize,
        has_edges: bool,
        outcomes: &mut Outcomes,
    ) {
        for plane in 0..planes {
            let patches = self.patches_of_tile_plane(plane);
            for ((patch, &id), places) in patches.iter().zip(batch.ids).zip(&mut outcomes.changed) {
                let tile = &mut batch.next[id as usize * planes + plane].0;
                let sizes = batch.tiles[id as usize].sizes;
                if has_edges && sizes != Self::WHOLE {
                    *places |= edges::scatter(patch, tile, sizes, HALO);
                    continue;
                }
                let mut new = [0; SIDE];
                let mut changed = *tile;
                for row in 0..SIDE {
                    new[row] = patch[HALO + row] & Self::MIDDLE;
                    changed[row] ^= new[row];
                }
                *tile = new;
                *places |= Self::reach_of(&changed);
            }
        }
    }

    /// Empties what lies off the board, in each patch that has any.
    fn clear_outside(&mut self, batch: &Batch<'_, Rows<SIDE>>) {
        for (index, &id) in batch.ids.iter().enumerate() {
            let tile = &batch.tiles[id as usize];
            if tile.places != ALL_PLACES {
                for plane in 0..self.state_planes {
                    edges::clear_outside(
                        &mut Self::patches(&mut self.strip, plane)[index],
                        tile,
                        HALO,
                    );
                }
            }
        }
    }

    #[inline(always)]
    fn step(
        &mut self,
        batch: Batch<'_, Rows<SIDE>>,
        planes: usize,
        has_edges: bool,
        outcomes: &mut Outcomes,
    ) {
        self.gather(&batch, planes, has_edges);
        let is_outermost = |&id: &TileId| batch.tiles[id as usize].places != ALL_PLACES;
        let has_outside = has_edges && batch.ids.iter().any(is_outermost);
        if self.has_places {
            self.fill_places(&batch);
        }
        for (generation, steps_left) in (batch.generation..).zip((0..batch.steps).rev()) {
            if self.is_random {
                self.draw(&batch, generation);
            }
            let buffers = Buffers {
                source: &self.strip,
                start: LANES,
                target: &mut self.next_strip[LANES..],
                given: &self.given[LANES..],
                scratch: &mut self.scratch,
            };
            let rows = batch.ids.len() * PATCH_WORDS;
            self.kernels[self.setup.phase(generation)].run(buffers, rows);
            std::mem::swap(&mut self.strip, &mut self.next_strip);
            if has_outside {
                self.clear_outside(&batch);
            }
            if self.is_random {
                // Only a cell that can still reach the tile counts.
                let inset = HALO - steps_left * self.setup.range();
                outcomes.by_chance |= self.chance(inset, batch.ids.len());
            }
        }
        self.scatter(batch, planes, has_edges, outcomes);
    }

    /// The cells that are not in state 0.
    #[inline(always)]
    fn occupied(planes: &[Rows<SIDE>]) -> [u32; SIDE] {
        let mut occupied = planes[0].0;
        for Rows(rows) in &planes[1..] {
            occupied = std::array::from_fn(|y| occupied[y] | rows[y]);
        }
        occupied
    }

    /// The tiles within reach of these cells.
    ///
    /// Row by row and with no branch, so that it becomes a few vector instructions. The sets are
    /// kept in the high half, or the compiler would narrow the lanes and need twice as many.
    #[inline(always)]
    fn reach_of(rows: &[u32; SIDE]) -> Places {
        let if_any = |cells: u32, places: u32| if cells == 0 { 0 } else { places };
        let mut places = 0;
        for (y, &row) in rows.iter().enumerate() {
            let left_column = places_by_row((y < HALO).into(), 1, (y >= SIDE - HALO).into());
            let left = u32::from(left_column) << Places::BITS;
            // As in `join`, a shift by the side leaves the cells that a neighbor sees.
            places |=
                if_any(row << SIDE, left) | if_any(row, left << 1) | if_any(row >> SIDE, left << 2);
        }
        (places >> Places::BITS) as Places
    }
}

impl<const HALO: usize, const SIDE: usize> Tiling for BitTiles<HALO, SIDE> {
    type Word = Rows<SIDE>;

    fn side(&self) -> i64 {
        SIDE as i64
    }

    fn length(&self) -> usize {
        self.planes
    }

    fn longest_jump(&self) -> usize {
        // A halo that lies across a joined edge gets the draws of points that are off the board.
        if self.is_random && super::wraps(&self.setup.world) {
            1
        } else {
            HALO / self.setup.range()
        }
    }

    fn load(&self, cells: &Cells, corner: Point, sizes: Sizes, tile: &mut [Self::Word]) {
        let own = edges::own_bits(sizes, HALO);
        for (plane, Rows(rows)) in tile.iter_mut().enumerate() {
            let mut words = [0; SIDE];
            let own_rows = &mut words[..sizes.height.into()];
            if plane < self.state_planes {
                cells.read_column(plane, corner, own_rows);
            } else {
                self.setup.walls.read_column(0, corner, own_rows);
            }
            *rows = words.map(|word| (word as u32) << HALO & own);
        }
    }

    fn store(&self, tile: &[Self::Word], corner: Point, cells: &mut Cells) {
        // The rows start with the halo's clear bits.
        let start = Point::new(corner.x - HALO as i64, corner.y);
        for (plane, Rows(rows)) in tile[..self.state_planes].iter().enumerate() {
            cells.or_column(plane, start, &rows.map(u64::from));
        }
    }

    fn set(&self, tile: &mut [Self::Word], x: usize, y: usize, state: State) {
        for (plane, Rows(rows)) in tile[..self.state_planes].iter_mut().enumerate() {
            let bit = HALO + x;
            rows[y] = rows[y] & !(1 << bit) | u32::from(state >> plane & 1) << bit;
        }
    }

    #[inline(always)]
    fn is_empty(&self, tile: &[Self::Word]) -> bool {
        tile.iter().all(|Rows(rows)| rows.iter().fold(0, |any, row| any | row) == 0)
    }

    fn list(&self, tile: &[Self::Word], corner: Point, cells: &mut Vec<LiveCell>) {
        let planes = &tile[..self.state_planes];
        for (y, mut row) in Self::occupied(planes).into_iter().enumerate() {
            while row != 0 {
                let bit = row.trailing_zeros();
                let bits = planes.iter().rev().map(|Rows(rows)| (rows[y] >> bit & 1) as State);
                cells.push(LiveCell {
                    y: corner.y + y as i64,
                    x: corner.x + i64::from(bit) - HALO as i64,
                    state: bits.fold(0, |state, bit| state << 1 | bit),
                });
                // Clears the lowest bit that is set.
                row &= row - 1;
            }
        }
    }

    #[inline(always)]
    fn population(&self, tile: &[Self::Word]) -> u32 {
        let occupied = Rows(Self::occupied(&tile[..self.state_planes]));
        let pairs: &[u64] = bytemuck::cast_slice(&occupied.0);
        pairs.iter().map(|pair| pair.count_ones()).sum()
    }

    fn count_states(&self, tiles: &[Self::Word], counts: &mut [u64]) {
        let mut tally = Tally::default();
        let mut planes = vec![Vec::new(); self.state_planes];
        self.setup.options.isa.vectorize(
            #[inline(always)]
            || {
                // A tile alone has too few words to be worth a tally.
                for batch in tiles.chunks(BATCH * self.planes) {
                    for (plane, rows) in planes.iter_mut().enumerate() {
                        rows.clear();
                        for Rows(own) in batch[plane..].iter().step_by(self.planes) {
                            rows.extend_from_slice(bytemuck::cast_slice(own));
                        }
                    }
                    let add = |state: u64, count: u64| counts[state as usize] += count;
                    tally.count(planes.len(), |plane| &planes[plane], !0, add);
                }
            },
        );
    }

    fn reach(&self, tile: &[Self::Word], sizes: Sizes) -> Places {
        let mut places = 0;
        for Rows(rows) in tile {
            places |= if sizes == Self::WHOLE {
                Self::reach_of(rows)
            } else {
                edges::reach_of(rows, sizes, HALO)
            };
        }
        places
    }

    fn advance(&mut self, batch: Batch<'_, Self::Word>, outcomes: &mut Outcomes) -> Result<()> {
        let isa = self.setup.options.isa;
        isa.vectorize(
            #[inline(always)]
            // A copy for the commonest case does without the multiplications and the tests.
            || match (self.planes, self.has_edges) {
                (1, false) => self.step(batch, 1, false, outcomes),
                (planes, has_edges) => self.step(batch, planes, has_edges, outcomes),
            },
        );
        Ok(())
    }
}
