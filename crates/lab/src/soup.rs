//! Catagolue's soups, each made from its name.

use rulelab_core::{Cells, Error, LiveCell, Point, Result};
use sha2::{Digest, Sha256};
use std::str::FromStr;

/// Takes a cell to its image.
type Map = fn(Point) -> Point;

/// What the hash's bits make before any map is applied.
#[derive(Clone, Copy, Debug)]
enum Seed {
    /// Rows of this length.
    Rows(i64),
    /// The square's cells on and above its diagonal, and their mirror images.
    Triangle,
    /// That, and the same from below the diagonal, turned upside down with its first row at this y.
    Triangles(i64),
}

/// The shape and the symmetry of a soup.
#[derive(Clone, Copy, Debug)]
pub struct SoupSymmetry {
    name: &'static str,
    seed: Seed,
    /// Each adds its images in turn.
    maps: &'static [Map],
}

const SQUARE: Seed = Seed::Rows(16);
// Each is about a cell, and then about a corner or an edge between cells.
const HALF_TURN: [Map; 2] = [|at| Point::new(-at.x, -at.y), |at| Point::new(-1 - at.x, -1 - at.y)];
const QUARTER_TURN: [Map; 2] = [|at| Point::new(-at.y, at.x), |at| Point::new(-1 - at.y, at.x)];
const FLIP_X: [Map; 2] = [|at| Point::new(-at.x, at.y), |at| Point::new(-1 - at.x, at.y)];
const FLIP_Y: [Map; 2] = [|at| Point::new(at.x, -at.y), |at| Point::new(at.x, -1 - at.y)];

impl SoupSymmetry {
    /// By Catagolue's names. The first is the usual one.
    pub const ALL: [Self; 20] = [
        Self::new("C1", SQUARE, &[]),
        Self::new("C2_1", SQUARE, &[HALF_TURN[0]]),
        Self::new("C2_2", SQUARE, &[|at| Point::new(-at.x, -1 - at.y)]),
        Self::new("C2_4", SQUARE, &[HALF_TURN[1]]),
        Self::new("C4_1", SQUARE, &[QUARTER_TURN[0], HALF_TURN[0]]),
        Self::new("C4_4", SQUARE, &[QUARTER_TURN[1], HALF_TURN[1]]),
        Self::new("D2_+1", SQUARE, &[FLIP_Y[0]]),
        Self::new("D2_+2", SQUARE, &[FLIP_Y[1]]),
        Self::new("D2_x", Seed::Triangle, &[]),
        Self::new("D4_+1", SQUARE, &[FLIP_X[0], HALF_TURN[0]]),
        Self::new("D4_+2", SQUARE, &[FLIP_X[1], FLIP_Y[0]]),
        Self::new("D4_+4", SQUARE, &[FLIP_X[1], HALF_TURN[1]]),
        Self::new("D4_x1", Seed::Triangles(0), &[HALF_TURN[0]]),
        Self::new("D4_x4", Seed::Triangles(-1), &[HALF_TURN[1]]),
        Self::new("D8_1", Seed::Triangle, &[QUARTER_TURN[0], HALF_TURN[0]]),
        Self::new("D8_4", Seed::Triangle, &[QUARTER_TURN[1], HALF_TURN[1]]),
        Self::new("8x32", Seed::Rows(32), &[]),
        Self::new("4x64", Seed::Rows(64), &[]),
        Self::new("2x128", Seed::Rows(128), &[]),
        Self::new("1x256", Seed::Rows(256), &[]),
    ];

    const fn new(name: &'static str, seed: Seed, maps: &'static [Map]) -> Self {
        Self { name, seed, maps }
    }

    /// How many copies of the hash's cells a soup has.
    pub(crate) fn images(self) -> u64 {
        1 << self.maps.len()
    }

    /// Its name on Catagolue.
    pub fn name(self) -> &'static str {
        self.name
    }
}

impl Default for SoupSymmetry {
    fn default() -> Self {
        Self::ALL[0]
    }
}

impl FromStr for SoupSymmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let names = Self::ALL.map(Self::name);
        let found = Self::ALL.into_iter().find(|known| known.name.eq_ignore_ascii_case(text));
        found.ok_or_else(|| {
            Error::unknown("symmetry", text, names)
                .with_help(format!("expected one of: {}", names.join(", ")))
        })
    }
}

/// The soup called `name`, with its top left at (0, 0).
pub fn soup(name: &str, symmetry: SoupSymmetry) -> Cells {
    Cells::of_list(&listed_soup(name, symmetry))
}

/// The same in any order, and with a cell twice where it is its own image.
pub(crate) fn listed_soup(name: &str, symmetry: SoupSymmetry) -> Vec<LiveCell> {
    let hash = Sha256::digest(name);
    let in_rows = |length: i64| {
        let is_set = |&bit: &i64| hash[bit as usize / 8] >> (7 - bit % 8) & 1 == 1;
        (0..256).filter(is_set).map(move |bit| Point::new(bit % length, bit / length))
    };
    let mirrored = |at: Point| [at, Point::new(at.y, at.x)];
    let upper = || in_rows(16).filter(|at| at.x >= at.y).flat_map(mirrored);

    let mut points: Vec<Point> = match symmetry.seed {
        Seed::Rows(length) => in_rows(length).collect(),
        Seed::Triangle => upper().collect(),
        Seed::Triangles(top) => {
            let lower = in_rows(16).filter(|at| at.x <= at.y).flat_map(mirrored);
            upper().chain(lower.map(|at| Point::new(at.x, top - at.y))).collect()
        }
    };
    for map in symmetry.maps {
        points.extend(points.clone().into_iter().map(map));
    }
    let left = points.iter().map(|at| at.x).min().unwrap_or(0);
    let top = points.iter().map(|at| at.y).min().unwrap_or(0);
    points.into_iter().map(|at| LiveCell { y: at.y - top, x: at.x - left, state: 1 }).collect()
}
