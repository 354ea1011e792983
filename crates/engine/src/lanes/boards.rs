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
                let mut sums = vec![[LaneSet::NONE; 2]; 3 * self.width];
                let (mut above, rest) = sums.split_at_mut(self.width);
                let (mut level, mut below) = rest.split_at_mut(self.width);
                add_across(&cells[..stride], above);
                add_across(&cells[stride..][..stride], level);

                let mut differing = LaneSet::NONE;
                for first in (stride + 1..).step_by(stride).take(self.height) {
                    add_across(&cells[first + stride - 1..][..stride], below);
                    let own = &mut cells[first..][..self.width];
                    let open = &self.open[first..][..self.width];
                    let other = &other.0[first..][..self.width];
                    differing =
                        differing | step_row(own, [above, level, below], rules, open, other);
                    (above, level, below) = (level, below, above);
                }
                !differing
            },
        )
    }
}

/// The low and the high bit of a sum of three cells.
type Sum = [LaneSet; 2];

#[inline(always)]
fn add(a: u64, b: u64, c: u64) -> [u64; 2] {
    [a ^ b ^ c, a & b | c & (a | b)]
}

/// A set of lanes is a whole vector already. Without this the compiler would make vectors from the words of
/// several, which is up to four times as slow.
#[inline(always)]
fn keep_vectors_apart() {
    std::hint::black_box(());
}

/// Adds each cell of a `row` with its border to its two neighbors in that row.
#[inline(always)]
fn add_across(row: &[LaneSet], sums: &mut [Sum]) {
    for (&[left, own, right], sum) in row.array_windows().zip(sums) {
        sum[0] = left ^ own ^ right;
        keep_vectors_apart();
        sum[1] = left & own | right & (left | own);
        keep_vectors_apart();
    }
}

/// Steps the row `own` in place, given the sums of the rows above, at and below it. Gives the lanes
/// in which it then differs from `other`.
#[inline(always)]
fn step_row(
    own: &mut [LaneSet],
    [above, level, below]: [&[Sum]; 3],
    rules: &LaneRules,
    open: &[u64],
    other: &[LaneSet],
) -> LaneSet {
    let mut differing = LaneSet::NONE;
    for x in 0..own.len() {
        let state = own[x];
        let [a, b, c] = [above[x], level[x], below[x]];
        let mut next = LaneSet::NONE;
        for word in 0..WORDS {
            let [ones, carry] = add(a[0].0[word], b[0].0[word], c[0].0[word]);
            let [twos, fours] = add(a[1].0[word], b[1].0[word], c[1].0[word]);
            let total = [ones, twos ^ carry, fours ^ (twos & carry), fours & twos & carry];
            next.0[word] = rules.next(word, state.0[word], total) & open[x];
        }
        own[x] = next;
        differing = differing | next ^ other[x];
        keep_vectors_apart();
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
