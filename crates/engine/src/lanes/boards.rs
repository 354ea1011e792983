//! The boards of all lanes, and their step.

use super::rules::LaneRules;
use super::set::LaneSet;
use crate::kernel::{Isa, LANES as WORDS};
use rulelab_core::{Cells, CheckedTopology, Point, Result};

/// A board for each lane: row by row, with a border one cell wide.
#[derive(Clone)]
pub struct LaneBoards(Vec<LaneSet>);

impl LaneBoards {
    /// Takes the boards of `other` in these `lanes`.
    pub fn take(&mut self, other: &Self, lanes: LaneSet) {
        for (own, &other) in self.0.iter_mut().zip(&other.0) {
            *own = *own & !lanes | other & lanes;
        }
    }

    /// Takes all the boards of `other`.
    pub fn copy(&mut self, other: &Self) {
        self.0.copy_from_slice(&other.0);
    }
}

/// What the lanes share: a bounded topology, and walls.
pub struct Lanes {
    width: usize,
    height: usize,
    isa: Isa,
    /// Each point of the border that stands for a cell, and that cell.
    border: Vec<(usize, usize)>,
    /// All ones for each cell that is no wall.
    open: Vec<u64>,
}

impl Lanes {
    /// The bytes of one [`LaneBoards`] of this size.
    pub fn bytes((width, height): (u32, u32)) -> u128 {
        (u128::from(width) + 2) * (u128::from(height) + 2) * size_of::<LaneSet>() as u128
    }

    /// `size` is that of the topology.
    pub fn new(
        topology: &CheckedTopology,
        (width, height): (u32, u32),
        walls: &Cells,
        isa: Isa,
    ) -> Result<Self> {
        let row = |y| (-1..=width.into()).map(move |x| Point::new(x, y));
        let points = (-1..=height.into()).flat_map(row);
        let mut lanes = Self {
            width: width as usize,
            height: height as usize,
            isa,
            border: Vec::new(),
            open: points.clone().map(|point| if walls.get(point) == 0 { !0 } else { 0 }).collect(),
        };
        let outside: Vec<Point> =
            points.filter(|&point| !topology.extent().contains(point)).collect();
        for (&point, cell) in outside.iter().zip(topology.locate(&outside)?) {
            if let Some(cell) = cell {
                lanes.border.push((lanes.index(point), lanes.index(cell)));
            }
        }
        Ok(lanes)
    }

    fn stride(&self) -> usize {
        self.width + 2
    }

    fn index(&self, point: Point) -> usize {
        (point.y + 1) as usize * self.stride() + (point.x + 1) as usize
    }

    /// The index of the first of the up to 64 cells from (`x`, `y`), and how many there are.
    fn span(&self, x: usize, y: usize) -> (usize, usize) {
        (self.index(Point::new(x as i64, y as i64)), 64.min(self.width - x))
    }

    /// These boards in the first lanes, and empty ones in the rest.
    pub fn load(&self, boards: &[&Cells]) -> LaneBoards {
        let mut loaded = vec![LaneSet::NONE; self.open.len()];
        let mut columns = vec![0; 64 * self.height];
        for (word, boards) in boards.chunks(64).enumerate() {
            for x in (0..self.width).step_by(64) {
                columns.fill(0);
                for (cells, column) in boards.iter().zip(columns.chunks_mut(self.height)) {
                    cells.read_column(0, Point::new(x as i64, 0), column);
                }
                for y in 0..self.height {
                    let cells =
                        transposed(std::array::from_fn(|lane| columns[lane * self.height + y]));
                    let (first, count) = self.span(x, y);
                    for (set, lanes) in loaded[first..][..count].iter_mut().zip(cells) {
                        set.0[word] = lanes;
                    }
                }
            }
        }
        LaneBoards(loaded)
    }

    /// The boards of the first `count` lanes.
    pub fn cells(&self, boards: &LaneBoards, count: usize) -> Vec<Cells> {
        let mut all = vec![Cells::default(); count];
        let mut columns = vec![0; 64 * self.height];
        for (word, all) in all.chunks_mut(64).enumerate() {
            for x in (0..self.width).step_by(64) {
                for y in 0..self.height {
                    let (first, count) = self.span(x, y);
                    let mut cells = [0; 64];
                    for (lanes, set) in cells.iter_mut().zip(&boards.0[first..][..count]) {
                        *lanes = set.0[word];
                    }
                    for (lane, row) in transposed(cells).into_iter().enumerate() {
                        columns[lane * self.height + y] = row;
                    }
                }
                for (cells, column) in all.iter_mut().zip(columns.chunks(self.height)) {
                    cells.or_column(0, Point::new(x as i64, 0), column);
                }
            }
        }
        all
    }

    /// The lanes in which the two have the same board.
    pub fn alike(&self, one: &LaneBoards, other: &LaneBoards) -> LaneSet {
        let mut differing = LaneSet::NONE;
        for y in 1..=self.height {
            for index in (y * self.stride() + 1..).take(self.width) {
                differing = differing | one.0[index] ^ other.0[index];
            }
        }
        !differing
    }

    /// Advances `boards` by one generation, and gives the lanes that are then as in `other`.
    pub fn step(&self, boards: &mut LaneBoards, rules: &LaneRules, other: &LaneBoards) -> LaneSet {
        self.isa.vectorize(
            #[inline(always)]
            || {
                let cells = &mut boards.0[..];
                for &(point, cell) in &self.border {
                    cells[point] = cells[cell];
                }

                let stride = self.stride();
                let mut above = cells[..stride].to_vec();
                let mut differing = LaneSet::NONE;
                for first in (stride..).step_by(stride).take(self.height) {
                    let (own, below) = cells[first..][..2 * stride].split_at_mut(stride);
                    let open = &self.open[first..][..stride];
                    let other = &other.0[first..][..stride];
                    differing = differing | step_row(&mut above, own, below, rules, open, other);
                }
                !differing
            },
        )
    }
}

/// The low and the high bit of the sum of three bits.
#[inline(always)]
fn add(a: u64, b: u64, c: u64) -> [u64; 2] {
    [a ^ b ^ c, a & b | c & (a | b)]
}

/// Steps the row `own` in place, and leaves what it was in `above`. Gives the lanes in which it then
/// differs from `other`.
#[inline(always)]
fn step_row(
    above: &mut [LaneSet],
    own: &mut [LaneSet],
    below: &[LaneSet],
    rules: &LaneRules,
    open: &[u64],
    other: &[LaneSet],
) -> LaneSet {
    // The sums of the columns to the left of the cell and at it, each as its low and high bits.
    let mut left = [LaneSet::NONE; 2];
    let mut middle = [LaneSet::NONE; 2];
    for word in 0..WORDS {
        [left[0].0[word], left[1].0[word]] =
            add(above[0].0[word], own[0].0[word], below[0].0[word]);
        [middle[0].0[word], middle[1].0[word]] =
            add(above[1].0[word], own[1].0[word], below[1].0[word]);
    }
    above[..2].copy_from_slice(&own[..2]);

    let mut differing = LaneSet::NONE;
    for x in 1..own.len() - 1 {
        let state = own[x];
        let column = [above[x + 1], own[x + 1], below[x + 1]];
        let mut right = [LaneSet::NONE; 2];
        let mut next = LaneSet::NONE;
        for word in 0..WORDS {
            let [low, high] = add(column[0].0[word], column[1].0[word], column[2].0[word]);
            let [ones, carry] = add(left[0].0[word], middle[0].0[word], low);
            let [twos, fours] = add(left[1].0[word], middle[1].0[word], high);
            let total = [ones, twos ^ carry, fours ^ (twos & carry), fours & twos & carry];
            next.0[word] = rules.next(word, state.0[word], total) & open[x];
            right[0].0[word] = low;
            right[1].0[word] = high;
        }
        above[x + 1] = column[1];
        own[x] = next;
        differing = differing | next ^ other[x];
        left = middle;
        middle = right;
    }
    differing
}

/// Exchanges the rows and the columns of a square of bits, by swapping ever smaller quarters.
fn transposed(mut rows: [u64; 64]) -> [u64; 64] {
    let mut low_halves = u64::from(u32::MAX);
    for half in [32, 16, 8, 4, 2, 1] {
        for square in rows.chunks_exact_mut(2 * half) {
            let (upper, lower) = square.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> half ^ *lower) & low_halves;
                *upper ^= differing << half;
                *lower ^= differing;
            }
        }
        low_halves ^= low_halves << (half / 2);
    }
    rows
}
