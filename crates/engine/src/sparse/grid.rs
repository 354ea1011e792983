//! Where tiles lie on a board, and which lie beside one another.
//!
//! Along a finite axis the last two tiles share what is left, so that neither is narrower than a
//! halo.

use super::tiling::{PLACES, Places, Sizes};
use rulelab_core::{Point, World};

#[derive(Clone, Copy)]
struct Axis {
    side: i64,
    /// Where the last tile starts and where the board ends, unless it is infinite.
    end: Option<(i64, i64)>,
    wraps: bool,
}

impl Axis {
    fn new(side: i64, length: Option<u32>, wraps: bool) -> Self {
        let end = length.map(i64::from).map(|length| {
            let before_last = ((length - 1) / side - 1) * side;
            let last = if length <= side { 0 } else { (before_last + length + 1) / 2 };
            (last, length)
        });
        Self { side, end, wraps }
    }

    /// Where the tile starts that holds `at`, or the one that it stands for.
    fn start_of(self, at: i64) -> Option<i64> {
        let Some((last, length)) = self.end else { return Some(at - at.rem_euclid(self.side)) };
        if !self.wraps && !(0..length).contains(&at) {
            return None;
        }
        let at = at.rem_euclid(length);
        Some(if at >= last { last } else { at - at % self.side })
    }

    fn size_at(self, start: i64) -> i64 {
        match self.end {
            Some((last, length)) if start == last => length - last,
            Some((last, _)) => self.side.min(last - start),
            None => self.side,
        }
    }

    /// The starts of the tile before the one at `start`, of itself, and of the one after.
    fn around(self, start: i64) -> [Option<i64>; 3] {
        if self.end.is_none() {
            return [Some(start - self.side), Some(start), Some(start + self.side)];
        }
        [self.start_of(start - 1), Some(start), self.start_of(start + self.size_at(start))]
    }

    /// The starts of the tiles that hold the `length` cells from `first`, which is on the board.
    fn starts_in(self, first: i64, length: i64) -> impl Iterator<Item = i64> {
        let end = self.end.map_or(i64::MAX, |(_, end)| end).min(first + length);
        let next = move |&start: &i64| Some(start + self.size_at(start)).filter(|&next| next < end);
        std::iter::successors(self.start_of(first), next)
    }

    /// The size of the tile before the one at `start`, and its own.
    fn sizes_at(self, start: i64) -> [u16; 2] {
        let [before, ..] = self.around(start);
        [before.map_or(self.side, |before| self.size_at(before)) as u16, self.size_at(start) as u16]
    }
}

#[derive(Clone, Copy)]
pub(super) struct Grid {
    x: Axis,
    y: Axis,
}

impl Grid {
    /// For a world that the sparse engine has no objection to.
    pub fn new(world: &World, side: i64) -> Self {
        let extent = world.extent();
        let wraps = super::wraps(world);
        Self { x: Axis::new(side, extent.width, wraps), y: Axis::new(side, extent.height, wraps) }
    }

    /// The corners of the tiles that overlap the square of this `side` at `corner`.
    pub fn corners_in(self, corner: Point, side: i64) -> impl Iterator<Item = Point> {
        let row = move |y| self.x.starts_in(corner.x, side).map(move |x| Point::new(x, y));
        self.y.starts_in(corner.y, side).flat_map(row)
    }

    /// The corner of the tile at each place around the one at `corner`, unless an edge is there.
    pub fn around(self, corner: Point) -> [Option<Point>; PLACES] {
        let columns = self.x.around(corner.x);
        let rows = self.y.around(corner.y);
        std::array::from_fn(|place| Some(Point::new(columns[place % 3]?, rows[place / 3]?)))
    }

    /// The places in `around` that are on the board.
    pub fn places(around: &[Option<Point>; PLACES]) -> Places {
        (0..PLACES).map(|place| Places::from(around[place].is_some()) << place).sum()
    }

    pub fn sizes_at(self, corner: Point) -> Sizes {
        let [left, width] = self.x.sizes_at(corner.x);
        let [above, height] = self.y.sizes_at(corner.y);
        Sizes { left, width, above, height }
    }
}
