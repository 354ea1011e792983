//! Cells as bit planes in square tiles. Empty tiles take no room.

use super::bounds::Bounds;
use super::hash::Hash;
use super::tile::{
    BitPlane, MAX_PLANES, StripPart, TILE, TILE_OVERHEAD, TileKey, any_bits, has_bit,
    highest_in_tile, low_bits, matching, occupied, planes_for, state_at, strip_parts, within_tile,
};
use rulelab_plugin::{Point, State};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A state for every point, of which finitely many are not 0. A clone takes no room until one of
/// the two changes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cells {
    /// No tile is empty or ends with an empty plane, so equal cells compare equal.
    pub(super) tiles: Arc<BTreeMap<TileKey, Vec<BitPlane>>>,
}

impl Cells {
    /// Whether every cell is 0.
    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }

    /// Roughly the bytes that the cells take if a tile has `planes` planes.
    pub fn bytes(&self, planes: usize) -> u128 {
        (self.tiles.len() * (planes * size_of::<BitPlane>() + TILE_OVERHEAD)) as u128
    }

    /// Roughly the bytes that the cells take.
    pub fn held_bytes(&self) -> u128 {
        self.bytes(self.planes())
    }

    /// The state at `point`.
    pub fn get(&self, point: Point) -> State {
        state_at(self.tile(TileKey::of(point)), within_tile(point.x), within_tile(point.y))
    }

    /// Sets the state at `point`.
    pub fn set(&mut self, point: Point, state: State) {
        let key = TileKey::of(point);
        let row = within_tile(point.y);
        let bit = 1 << within_tile(point.x);

        if self.get(point) != 0 {
            self.edit_tile(key, |planes| {
                for plane in planes {
                    plane[row] &= !bit;
                }
            });
        }
        for plane in 0..MAX_PLANES {
            if has_bit(state, plane) {
                self.plane_mut(key, plane)[row] |= bit;
            }
        }
    }

    /// The planes of a tile. An empty tile has none.
    #[inline]
    fn tile(&self, key: TileKey) -> &[BitPlane] {
        self.tiles.get(&key).map_or(&[], Vec::as_slice)
    }

    /// The plane of a tile, which the caller must leave with a bit set.
    pub(super) fn plane_mut(&mut self, key: TileKey, plane: usize) -> &mut BitPlane {
        let planes = Arc::make_mut(&mut self.tiles).entry(key).or_default();
        if planes.len() <= plane {
            // A vector would otherwise make room for four planes, and most boards need one.
            planes.reserve_exact(plane + 1 - planes.len());
            planes.resize(plane + 1, [0; TILE]);
        }
        &mut planes[plane]
    }

    /// Lets `edit` change a tile in any way, and then drops what it has left empty.
    fn edit_tile(&mut self, key: TileKey, edit: impl FnOnce(&mut Vec<BitPlane>)) {
        let tiles = Arc::make_mut(&mut self.tiles);
        let planes = tiles.entry(key).or_default();
        edit(planes);
        while planes.last() == Some(&[0; TILE]) {
            planes.pop();
        }
        if planes.is_empty() {
            tiles.remove(&key);
        }
    }

    /// Sets bits of one plane in a strip 64 cells wide, a word a row, from `corner` down.
    pub fn or_column(&mut self, plane: usize, corner: Point, words: &[u64]) {
        let shift = within_tile(corner.x);
        for StripPart { tile, first_row, rows } in strip_parts(corner, words.len()) {
            let words = &words[rows];
            // A plane is made only if it gains a bit.
            let columns = any_bits(words);
            if columns << shift != 0 {
                let rows = &mut self.plane_mut(tile, plane)[first_row..];
                for (row, word) in rows.iter_mut().zip(words) {
                    *row |= word << shift;
                }
            }
            // A strip that is not aligned reaches into the next tile.
            if shift != 0 && columns >> (TILE - shift) != 0 {
                let rows = &mut self.plane_mut(tile.right(), plane)[first_row..];
                for (row, word) in rows.iter_mut().zip(words) {
                    *row |= word >> (TILE - shift);
                }
            }
        }
    }

    /// Reads one plane of a strip 64 cells wide, a word a row, from `corner` down.
    pub fn read_column(&self, plane: usize, corner: Point, words: &mut [u64]) {
        let shift = within_tile(corner.x);
        words.fill(0);
        for StripPart { tile, first_row, rows } in strip_parts(corner, words.len()) {
            let words = &mut words[rows];
            if let Some(rows) = self.tile(tile).get(plane) {
                for (word, row) in words.iter_mut().zip(&rows[first_row..]) {
                    *word |= row >> shift;
                }
            }
            // A strip that is not aligned reaches into the next tile.
            if shift != 0
                && let Some(rows) = self.tile(tile.right()).get(plane)
            {
                for (word, row) in words.iter_mut().zip(&rows[first_row..]) {
                    *word |= row << (TILE - shift);
                }
            }
        }
    }

    /// Each tile's top left and planes, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (Point, &[BitPlane])> {
        self.tiles.iter().map(|(key, planes)| (key.corner(), planes.as_slice()))
    }

    /// The number of planes in use.
    pub fn planes(&self) -> usize {
        self.tiles.values().map(Vec::len).max().unwrap_or(0)
    }

    /// How many cells are not 0.
    pub fn population(&self) -> u64 {
        self.tiles.values().map(|planes| tile_population(planes)).sum()
    }

    /// How many cells are in each state, with 0 for state 0.
    pub fn count_by_state(&self) -> [u64; 256] {
        let mut counts = [0; 256];
        for planes in self.tiles.values() {
            for row in 0..TILE {
                // Each turn counts all the cells that share the leftmost uncounted one's state.
                let mut uncounted = occupied(planes, row);
                while uncounted != 0 {
                    let state = state_at(planes, uncounted.trailing_zeros() as usize, row);
                    let same = matching(planes, row, state);
                    counts[usize::from(state)] += u64::from(same.count_ones());
                    uncounted &= !same;
                }
            }
        }
        counts
    }

    /// The highest state that any cell has.
    pub fn highest_state(&self) -> State {
        let planes = self.planes();
        if planes <= 1 {
            return planes as State;
        }
        let fullest = self.tiles.values().filter(|tile| tile.len() == planes);
        fullest.map(|tile| highest_in_tile(tile)).max().unwrap_or(0)
    }

    /// State 1 wherever a cell is in `state`, which is not 0.
    pub fn only(&self, state: State) -> Self {
        let mut found = Self::default();
        for (corner, planes) in
            self.tiles().filter(|(_, planes)| planes.len() >= planes_for(usize::from(state) + 1))
        {
            let rows: BitPlane = std::array::from_fn(|row| matching(planes, row, state));
            found.or_column(0, corner, &rows);
        }
        found
    }

    /// The smallest rectangle that holds every cell other than 0.
    pub fn bounds(&self) -> Option<Bounds> {
        self.tiles().map(|(corner, planes)| tile_bounds(corner, planes)).fold(None, Bounds::union)
    }

    /// The hash of the cells and their positions.
    pub fn hash(&self) -> Hash {
        self.tiles()
            .map(|(corner, planes)| Hash::of_tile(planes).moved(corner.x.into(), corner.y.into()))
            .sum()
    }

    /// The same cells somewhere else.
    pub fn moved(self, dx: i64, dy: i64) -> Self {
        if dx == 0 && dy == 0 {
            return self;
        }
        let mut moved = Self::default();
        // Each tile is freed once it is copied, so a large board is never held twice.
        for (key, planes) in Arc::unwrap_or_clone(self.tiles) {
            let corner = key.corner();
            moved.or_tile(Point::new(corner.x + dx, corner.y + dy), &planes);
        }
        moved
    }

    /// The same cells with their top left at (0, 0).
    pub fn in_corner(self) -> Self {
        let corner = self.bounds().map(Bounds::corner).unwrap_or_default();
        self.moved(-corner.x, -corner.y)
    }

    fn or_tile(&mut self, corner: Point, planes: &[BitPlane]) {
        for (index, plane) in planes.iter().enumerate() {
            self.or_column(index, corner, plane);
        }
    }

    /// State 1 wherever the two differ.
    pub fn difference(&self, other: &Self) -> Self {
        let mut differing = Self::default();
        for (corner, rows) in self.tile_differences(other) {
            differing.or_column(0, corner, &rows);
        }
        differing
    }

    /// In how many cells the two differ.
    pub fn count_differences(&self, other: &Self) -> u64 {
        self.tile_differences(other).map(|(_, rows)| tile_population(&[rows])).sum()
    }

    fn tile_differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (Point, BitPlane)> {
        let only_in_other = other.tiles.keys().filter(|key| !self.tiles.contains_key(key));
        let keys = self.tiles.keys().chain(only_in_other);
        keys.map(|&key| (key.corner(), tile_difference(self.tile(key), other.tile(key))))
    }

    /// Sets to 0 every cell that is not 0 in `mask`.
    pub fn clear(&mut self, mask: &Self) {
        for (&key, mask_planes) in mask.tiles.iter() {
            self.edit_tile(key, |planes| clear_tile(planes, mask_planes));
        }
    }

    /// Copies every cell of `top` that is not 0 over these.
    pub fn overlay(&mut self, top: &Self) {
        self.clear(top);
        for (corner, planes) in top.tiles() {
            self.or_tile(corner, planes);
        }
    }

    /// A bounded board of this size with 0 and `state` exchanged, except under `walls`.
    pub fn swapped_with_zero(&self, state: State, size: (u32, u32), walls: &Self) -> Self {
        let mut swapped = Self::default();
        for band in self.swapped_bands(state, size, walls) {
            for (corner, planes) in band.tiles() {
                swapped.or_tile(corner, planes);
            }
        }
        swapped
    }

    /// [`swapped_with_zero`](Self::swapped_with_zero), a row of tiles at a time.
    pub(super) fn swapped_bands(
        &self,
        state: State,
        (width, height): (u32, u32),
        walls: &Self,
    ) -> impl Iterator<Item = Self> {
        (0..height).step_by(TILE).map(move |top| {
            let rows = TILE.min((height - top) as usize);
            let mut band = Self::default();
            for left in (0..width).step_by(TILE) {
                let columns = TILE.min((width - left) as usize);
                let key = TileKey::of(Point::new(left.into(), top.into()));
                band.edit_tile(key, |planes| {
                    *planes = self.tile(key).to_vec();
                    swap_in_tile(planes, state, columns, rows);
                    clear_tile(planes, walls.tile(key));
                });
            }
            band
        })
    }
}

impl FromIterator<(Point, State)> for Cells {
    fn from_iter<I: IntoIterator<Item = (Point, State)>>(states: I) -> Self {
        let mut cells = Self::default();
        for (point, state) in states {
            cells.set(point, state);
        }
        cells
    }
}

fn tile_population(planes: &[BitPlane]) -> u64 {
    (0..TILE).map(|row| u64::from(occupied(planes, row).count_ones())).sum()
}

#[inline]
fn tile_bounds(corner: Point, planes: &[BitPlane]) -> Option<Bounds> {
    let top = (0..TILE).position(|row| occupied(planes, row) != 0)? as i64;
    let bottom = (0..TILE).rposition(|row| occupied(planes, row) != 0)? as i64 + 1;
    let columns = planes.iter().flatten().fold(0, |any, word| any | word);
    let left = i64::from(columns.trailing_zeros());
    let right = i64::from(u64::BITS - columns.leading_zeros());
    Some(Bounds::new(corner.x + left, corner.y + top, right - left, bottom - top))
}

/// The cells in which two tiles differ.
fn tile_difference(ours: &[BitPlane], theirs: &[BitPlane]) -> BitPlane {
    let mut differing = [0; TILE];
    for plane in 0..ours.len().max(theirs.len()) {
        let ours = ours.get(plane).unwrap_or(&[0; TILE]);
        let theirs = theirs.get(plane).unwrap_or(&[0; TILE]);
        for row in 0..TILE {
            differing[row] |= ours[row] ^ theirs[row];
        }
    }
    differing
}

fn clear_tile(planes: &mut [BitPlane], mask: &[BitPlane]) {
    for plane in planes {
        for mask_plane in mask {
            for row in 0..TILE {
                plane[row] &= !mask_plane[row];
            }
        }
    }
}

/// Exchanges 0 and `state` in the first `columns` of a tile's first `rows`.
fn swap_in_tile(planes: &mut Vec<BitPlane>, state: State, columns: usize, rows: usize) {
    let needed = planes_for(usize::from(state) + 1);
    planes.resize(planes.len().max(needed), [0; TILE]);
    for row in 0..rows {
        let swapped = (matching(planes, row, 0) | matching(planes, row, state)) & low_bits(columns);
        // Flipping the bits that `state` has turns 0 into it, and it into 0.
        for (index, plane) in planes[..needed].iter_mut().enumerate() {
            if has_bit(state, index) {
                plane[row] ^= swapped;
            }
        }
    }
}
