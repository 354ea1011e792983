//! Tiles of bits near an edge of the board, which may be smaller than the others or have nothing
//! beside them. In a tile's rows and a patch's alike, the first cell is at bit `halo`.

use super::bits::PATCH_ROWS;
use super::tiling::{OWN_PLACE, PLACES, Places, Sizes, Tile, places_by_row};

type Patch = [u32; PATCH_ROWS];

/// The bits of a row that are the tile's own.
pub(super) fn own_bits(sizes: Sizes, halo: usize) -> u32 {
    ((1 << sizes.width) - 1) << halo
}

/// Fills `patch` from one plane of a tile and the eight `around` it.
pub(super) fn gather(patch: &mut Patch, around: [&[u32]; PLACES], sizes: Sizes, halo: usize) {
    let above = usize::from(sizes.above);
    let mut rows = patch.iter_mut();
    for (tiles, ys) in around.chunks(3).zip([above - halo..above, 0..sizes.height.into(), 0..halo])
    {
        for (y, row) in ys.zip(&mut rows) {
            *row = tiles[0][y] >> sizes.left | tiles[1][y] | tiles[2][y] << sizes.width;
        }
    }
}

/// Writes the tile's own part of `patch` to it, and gives the tiles within reach of a change.
pub(super) fn scatter(patch: &Patch, tile: &mut [u32], sizes: Sizes, halo: usize) -> Places {
    let own = own_bits(sizes, halo);
    let mut changed = [0; PATCH_ROWS];
    for y in 0..sizes.height.into() {
        let new = patch[halo + y] & own;
        changed[y] = std::mem::replace(&mut tile[y], new) ^ new;
    }
    reach_of(&changed, sizes, halo)
}

/// The tiles within reach of these cells.
pub(super) fn reach_of(rows: &[u32], sizes: Sizes, halo: usize) -> Places {
    let across = |rows: &[u32]| {
        let cells = rows.iter().fold(0, |any, row| any | row);
        let left = Places::from(cells << (PATCH_ROWS - 2 * halo) != 0);
        let right = Places::from(cells >> sizes.width != 0);
        left | Places::from(cells != 0) << 1 | right << 2
    };
    let rows = &rows[..sizes.height.into()];
    places_by_row(across(&rows[..halo]), across(rows), across(&rows[rows.len() - halo..]))
}

/// Empties the part of a tile's `patch` that is off the board.
pub(super) fn clear_outside(patch: &mut Patch, tile: &Tile, halo: usize) {
    let has = |place: usize| tile.places >> place & 1 == 1;
    let mut inside = !0;
    if !has(OWN_PLACE - 1) {
        inside &= !0 << halo;
    }
    if !has(OWN_PLACE + 1) {
        inside &= (1 << (halo + usize::from(tile.sizes.width))) - 1;
    }
    for row in &mut *patch {
        *row &= inside;
    }
    if !has(OWN_PLACE - 3) {
        patch[..halo].fill(0);
    }
    if !has(OWN_PLACE + 3) {
        patch[halo + usize::from(tile.sizes.height)..].fill(0);
    }
}
