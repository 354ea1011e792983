//! Reading and writing cells in row order, as board files hold them.

use super::cells::Cells;
use super::tile::{
    BitPlane, MAX_PLANES, TILE, TileKey, has_bit, low_bits, matching, occupied, planes_for,
    state_at, within_tile,
};
use crate::error::Result;
use crate::limits::Limits;
use rulelab_plugin::{Point, State};

/// Adjacent cells of one row, all in one state other than 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The leftmost cell.
    pub start: Point,
    /// The number of cells.
    pub length: i64,
    /// Their state.
    pub state: State,
}

impl Run {
    /// The column after the last.
    #[inline]
    fn end(self) -> i64 {
        self.start.x + self.length
    }

    #[inline]
    fn cells(self) -> impl Iterator<Item = (Point, State)> {
        let Self { start, length, state } = self;
        (0..length).map(move |dx| (Point::new(start.x + dx, start.y), state))
    }
}

impl Cells {
    /// The longest runs, row by row.
    pub fn runs(&self) -> impl Iterator<Item = Run> + '_ {
        self.tile_rows().flat_map(|tiles| (0..TILE).flat_map(move |row| runs_of_row(&tiles, row)))
    }

    /// The tiles, grouped by their top edge.
    fn tile_rows(&self) -> impl Iterator<Item = Vec<(Point, &[BitPlane])>> {
        let mut tiles = self.tiles().peekable();
        std::iter::from_fn(move || {
            let &(first, _) = tiles.peek()?;
            let row = std::iter::from_fn(|| tiles.next_if(|(corner, _)| corner.y == first.y));
            Some(row.collect())
        })
    }

    /// Each cell other than 0, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Point, State)> + '_ {
        self.runs().flat_map(Run::cells)
    }

    /// Reads the states from `start` rightward.
    pub fn read_row(&self, start: Point, states: &mut [State]) {
        states.fill(0);
        let end = Point::new(start.x + states.len() as i64, start.y);
        let row = within_tile(start.y);
        for (key, planes) in self.tiles.range(TileKey::of(start)..=TileKey::of(end)) {
            let from = start.x.max(key.corner().x);
            let to = end.x.min(key.right().corner().x);
            let states = &mut states[(from - start.x) as usize..(to - start.x) as usize];
            for (index, plane) in planes.iter().enumerate() {
                if plane[row] != 0 {
                    unpack_plane(plane[row] >> within_tile(from), index, states);
                }
            }
        }
    }

    /// Writes `states` from `start` rightward, over cells that are 0.
    pub fn write_row(&mut self, start: Point, states: &[State]) {
        for (index, states) in states.chunks(TILE).enumerate() {
            let corner = Point::new(start.x + (index * TILE) as i64, start.y);
            let used_bits = states.iter().fold(0, |any, state| any | state);
            for plane in 0..MAX_PLANES {
                if has_bit(used_bits, plane) {
                    self.or_column(plane, corner, &[pack_plane(states, plane)]);
                }
            }
        }
    }
}

/// The lowest bit of each byte.
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// The word whose bit x is bit `plane` of `states[x]`.
fn pack_plane(states: &[State], plane: usize) -> u64 {
    // Multiplying moves bit 0 of byte i to bit 56 + i, and no two products overlap.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let (eights, rest) = states.as_chunks::<8>();
    let mut word = 0;
    for state in rest.iter().rev() {
        word = word << 1 | u64::from(state >> plane & 1);
    }
    for &eight in eights.iter().rev() {
        word =
            word << 8 | (u64::from_le_bytes(eight) >> plane & LOW_BITS).wrapping_mul(GATHER) >> 56;
    }
    word
}

/// Sets bit `plane` of `states[x]` wherever bit x of `word` is set.
fn unpack_plane(mut word: u64, plane: usize, states: &mut [State]) {
    // Bit i of byte i.
    const DIAGONAL: u64 = 0x8040_2010_0804_0201;
    let (eights, rest) = states.as_chunks_mut::<8>();
    for eight in eights {
        // Each byte keeps its own bit of a copy, and the addition carries that to its top.
        let own_bits = ((word & 0xff) * LOW_BITS) & DIAGONAL;
        let ones = (own_bits + 0x7f * LOW_BITS) >> 7 & LOW_BITS;
        *eight = (u64::from_le_bytes(*eight) | ones << plane).to_le_bytes();
        word >>= 8;
    }
    for (x, state) in rest.iter_mut().enumerate() {
        *state |= ((word >> x & 1) as State) << plane;
    }
}

/// The runs of one row of cells across `tiles`, which lie side by side.
fn runs_of_row(tiles: &[(Point, &[BitPlane])], row: usize) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for &(corner, planes) in tiles {
        let mut unread = occupied(planes, row);
        while unread != 0 {
            let column = unread.trailing_zeros();
            let state = state_at(planes, column as usize, row);
            let length = (matching(planes, row, state) >> column).trailing_ones();
            // Keep what lies right of the run. A plain shift by all 64 bits would overflow.
            unread &= u64::MAX.checked_shl(column + length).unwrap_or(0);

            let start = Point::new(corner.x + i64::from(column), corner.y + row as i64);
            match runs.last_mut() {
                // The run began in the tile before.
                Some(last) if last.state == state && last.end() == start.x => {
                    last.length += i64::from(length);
                }
                _ => runs.push(Run { start, length: length.into(), state }),
            }
        }
    }
    runs
}

/// Builds cells from runs that do not overlap, within a memory limit.
pub struct RowWriter<'a> {
    cells: Cells,
    limits: &'a Limits,
    /// The leftmost cell of the word being filled. Runs gather there, to save looking up its tile.
    word_start: Point,
    /// That word of each plane.
    words: [u64; MAX_PLANES],
    /// How many planes the states so far need.
    planes: usize,
}

impl<'a> RowWriter<'a> {
    /// Starts with no cells.
    pub fn new(limits: &'a Limits) -> Self {
        Self {
            cells: Cells::default(),
            limits,
            word_start: Point::default(),
            words: [0; MAX_PLANES],
            planes: 1,
        }
    }

    /// Adds a run.
    pub fn push(&mut self, run: Run) -> Result<()> {
        const BYTES_PER_COLUMN: usize = size_of::<BitPlane>() / TILE;
        self.planes = self.planes.max(planes_for(usize::from(run.state) + 1));
        // A run fills a plane in each tile that it crosses, so a huge one is refused at once.
        self.check_memory(run.length as u128 * BYTES_PER_COLUMN as u128)?;

        let mut x = run.start.x;
        while x < run.end() {
            let column = within_tile(x);
            let word_start = Point::new(x - column as i64, run.start.y);
            if self.word_start != word_start {
                self.flush()?;
                self.word_start = word_start;
            }

            let length = (run.end() - x).min((TILE - column) as i64);
            let mask = low_bits(length as usize) << column;
            for plane in 0..self.planes {
                if has_bit(run.state, plane) {
                    self.words[plane] |= mask;
                }
            }
            x += length;
        }
        Ok(())
    }

    /// The cells.
    pub fn finish(mut self) -> Result<Cells> {
        self.flush()?;
        Ok(self.cells)
    }

    fn flush(&mut self) -> Result<()> {
        let key = TileKey::of(self.word_start);
        let row = within_tile(self.word_start.y);
        for (plane, word) in self.words.iter_mut().enumerate() {
            if *word != 0 {
                self.cells.plane_mut(key, plane)[row] |= std::mem::take(word);
            }
        }
        self.check_memory(self.cells.bytes(self.planes))
    }

    fn check_memory(&self, bytes: u128) -> Result<()> {
        self.limits.check_memory(bytes, || "the pattern".into())
    }
}
