//! Tiles, and the interface for storing and stepping their cells.

use rulelab_core::{Cells, Generation, LiveCell, Point, Result, State};

/// Tiles that are stepped together. Their patches stay in the first-level cache.
pub(super) const BATCH: usize = 32;

pub(super) type TileId = u32;

/// A tile that is always empty, and stands for any that is missing.
pub(super) const MISSING: TileId = 0;

/// The nine places around and at a tile are numbered 3 * row + column.
pub(super) const PLACES: usize = 9;
pub(super) const OWN_PLACE: usize = 4;

/// A set of places, with a bit for each.
pub(super) type Places = u16;

pub(super) const ALL_PLACES: Places = (1 << PLACES) - 1;

/// A set from its three rows, each with bits for the left, middle and right places.
#[inline(always)]
pub(super) fn places_by_row(top: Places, middle: Places, bottom: Places) -> Places {
    top | middle << 3 | bottom << 6
}

/// How large a tile is, and the ones that its halo starts in. Only near an edge are any of them less
/// than the tiling's side.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Sizes {
    pub left: u16,
    pub width: u16,
    pub above: u16,
    pub height: u16,
}

impl Sizes {
    pub const fn whole(side: usize) -> Self {
        let side = side as u16;
        Self { left: side, width: side, above: side, height: side }
    }
}

/// One to a cache line.
#[derive(Clone, Default)]
#[repr(align(64))]
pub(super) struct Tile {
    pub corner: Point,
    pub around: [TileId; PLACES],
    pub sizes: Sizes,
    /// Those around it that are on the board.
    pub places: Places,
    /// For how many more rounds it is queued whatever changes.
    pub forced_rounds: u8,
}

/// Some tiles to advance by `steps` generations, from one buffer into the other.
pub(super) struct Batch<'a, Word> {
    pub ids: &'a [TileId],
    pub tiles: &'a [Tile],
    pub now: &'a [Word],
    pub next: &'a mut [Word],
    pub generation: Generation,
    pub steps: usize,
}

/// What came of a batch.
#[derive(Default)]
pub(super) struct Outcomes {
    /// For each tile, those within reach of a cell that differs from what was overwritten.
    pub changed: [Places; BATCH],
    /// A bit for each tile in which a draw mattered.
    pub by_chance: u32,
}

/// How tiles are stored and stepped.
pub(super) trait Tiling: Send {
    type Word: Copy + Default + Send;

    /// In cells.
    fn side(&self) -> i64;
    /// Words in a tile.
    fn length(&self) -> usize;
    /// The most generations in one round.
    fn longest_jump(&self) -> usize;
    fn load(&self, cells: &Cells, corner: Point, sizes: Sizes, tile: &mut [Self::Word]);
    fn store(&self, tile: &[Self::Word], corner: Point, cells: &mut Cells);
    /// Gives a state to the cell at this column and row.
    fn set(&self, tile: &mut [Self::Word], x: usize, y: usize, state: State);
    /// Whether it has neither cells nor walls.
    fn is_empty(&self, tile: &[Self::Word]) -> bool;
    /// Adds the tile's cells to `cells`, in order.
    fn list(&self, tile: &[Self::Word], corner: Point, cells: &mut Vec<LiveCell>);
    /// How many cells of the tile are not in state 0.
    fn population(&self, tile: &[Self::Word]) -> u32;
    /// Adds the cells of any number of tiles to the count of their state, unless that is 0.
    fn count_states(&self, tiles: &[Self::Word], counts: &mut [u64]);
    /// The tiles within reach of this one's cells.
    fn reach(&self, tile: &[Self::Word], sizes: Sizes) -> Places;
    fn advance(&mut self, batch: Batch<'_, Self::Word>, outcomes: &mut Outcomes) -> Result<()>;
}
