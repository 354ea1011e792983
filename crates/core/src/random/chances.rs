//! The draws behind `chance`. Each call of a run has its own stream, so a cell has one random
//! number for it, whatever probability the rule holds that against.

use super::comparing::{ROWS, copy_some, fill_below};
use super::{DIGITS, WORD, mix, stream_key};
use crate::generation::Generation;
use rulelab_plugin::Point;

/// From here on there is a stream for each call.
const FIRST_STREAM: u64 = 1024;
/// The pairs of digits that are made for every cell. They leave one in 65,536 tied with a
/// threshold, and that one gets the rest of its digits by itself.
const SHARED_PAIRS: usize = 8;

/// A word for each row that is drawn at once.
type Rows = [u64; ROWS];

/// For each value from 0 to 4, the cells in which one pair of digits is below it. A vector that lay
/// across two cache lines would take twice as long to load.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Pair([Rows; 5]);

/// Columns of words, one for each of several bits of a cell.
pub struct Planes<'a> {
    /// From the first row of the first plane.
    pub words: &'a mut [u64],
    /// Words from one plane to the next.
    pub stride: usize,
    /// Words in a plane.
    pub rows: usize,
}

impl<'a> Planes<'a> {
    /// Planes with no gap between them.
    pub fn packed(words: &'a mut [u64], rows: usize) -> Self {
        Self { words, stride: rows, rows }
    }

    /// The words of one plane.
    #[inline(always)]
    pub fn plane(&mut self, index: usize) -> &mut [u64] {
        &mut self.words[index * self.stride..][..self.rows]
    }

    /// All but the first `count` planes.
    #[inline(always)]
    pub fn skipping(&mut self, count: usize) -> Planes<'_> {
        Planes { words: &mut self.words[count * self.stride..], ..*self }
    }
}

/// The random numbers behind every call of `chance` in one generation.
#[derive(Clone, Copy, Debug)]
pub struct Chances {
    seed: u64,
    generation: Generation,
}

/// One step of xoroshiro128++. It gives the next binary digit of 64 cells' numbers, for a third of
/// what [`mix`] costs in vector instructions.
#[inline(always)]
fn next_digits(low: &mut u64, high: &mut u64) -> u64 {
    let digits = low.wrapping_add(*high).rotate_left(17).wrapping_add(*low);
    *high ^= *low;
    *low = low.rotate_left(49) ^ *high ^ (*high << 21);
    *high = high.rotate_left(28);
    digits
}

/// What the generators of a column's rows are seeded from.
#[derive(Clone, Copy)]
struct ColumnKeys([u64; 2]);

impl ColumnKeys {
    #[inline(always)]
    fn seed(self, y: i64) -> Seed {
        Seed(mix(self.0[0], y as u64), mix(self.0[1], y as u64))
    }
}

/// The state that the generator of one word of cells starts from.
#[derive(Clone, Copy)]
struct Seed(u64, u64);

impl Seed {
    /// The digits of one cell's number, from the highest.
    fn digits(self, place: u32) -> impl Iterator<Item = u32> {
        let Self(mut low, mut high) = self;
        (0..DIGITS).map(move |_| (next_digits(&mut low, &mut high) >> place) as u32 & 1)
    }

    /// The low and the high halves of a seed for each row.
    #[inline(always)]
    fn for_rows(seed: impl Fn(usize) -> Self) -> [Rows; 2] {
        let mut low = [0; ROWS];
        let mut high = [0; ROWS];
        for row in 0..ROWS {
            Self(low[row], high[row]) = seed(row);
        }
        [low, high]
    }

    /// Makes the first digits of the words that have these seeds.
    #[inline(always)]
    fn compare_pairs(seed: impl Fn(usize) -> Self, pairs: &mut [Pair]) {
        let [mut low, mut high] = Self::for_rows(seed);
        for Pair(below) in pairs {
            for row in 0..ROWS {
                let twos = next_digits(&mut low[row], &mut high[row]);
                let ones = next_digits(&mut low[row], &mut high[row]);
                below[1][row] = !(twos | ones);
                below[2][row] = !twos;
                below[3][row] = !(twos & ones);
            }
        }
    }
}

impl Chances {
    /// Those of the step that starts at `generation`.
    pub fn new(seed: u64, generation: Generation) -> Self {
        Self { seed, generation }
    }

    #[inline(always)]
    fn keys(self, call: u32, column: i64) -> ColumnKeys {
        let key = stream_key(self.seed, FIRST_STREAM + u64::from(call), self.generation);
        let column_key = mix(key, column as u64);
        ColumnKeys([mix(column_key, 0), mix(column_key, 1)])
    }

    /// Whether the call that has `call` others before it says yes at `point`, straight from the
    /// definition. `threshold` is in units of 2^-32.
    pub fn at(self, call: u32, threshold: u32, point: Point) -> bool {
        let keys = self.keys(call, point.x.div_euclid(WORD));
        let digits = keys.seed(point.y).digits(point.x.rem_euclid(WORD) as u32);
        digits.lt((0..DIGITS).rev().map(|place| (threshold >> place) & 1))
    }

    /// [`at`](Self::at) for the 64 cells from x = 64 * `column` and the rows from `top`, with a
    /// plane of `out` for each of `thresholds`.
    #[inline(always)]
    pub fn fill_column(
        self,
        call: u32,
        thresholds: &[u32],
        column: i64,
        top: i64,
        out: &mut Planes<'_>,
    ) {
        let keys = self.keys(call, column);
        Self::fill(
            thresholds,
            #[inline(always)]
            |row| keys.seed(top.wrapping_add(row as i64)),
            out,
        );
    }

    /// The same for words that all lie in row `y`. `column` gives that of each row of `out`, and is
    /// also asked about some rows past the last.
    #[inline(always)]
    pub fn fill_row(
        self,
        call: u32,
        thresholds: &[u32],
        column: impl Fn(usize) -> i64,
        y: i64,
        out: &mut Planes<'_>,
    ) {
        Self::fill(
            thresholds,
            #[inline(always)]
            |row| self.keys(call, column(row)).seed(y),
            out,
        );
    }

    /// With one threshold, no digit needs to be kept.
    #[inline(always)]
    fn fill_one(threshold: u32, seed: impl Fn(usize) -> Seed, out: &mut [u64]) {
        for (index, rows) in out.chunks_mut(ROWS).enumerate() {
            let [mut low, mut high] = Seed::for_rows(
                #[inline(always)]
                |row| seed(index * ROWS + row),
            );
            fill_below(
                threshold,
                #[inline(always)]
                |_, row| next_digits(&mut low[row], &mut high[row]),
                rows,
            );
        }
    }

    #[inline(always)]
    fn fill(thresholds: &[u32], seed: impl Fn(usize) -> Seed, out: &mut Planes<'_>) {
        if let [threshold] = *thresholds {
            return Self::fill_one(threshold, seed, out.plane(0));
        }
        // Past every threshold's last 1, a number that is still tied cannot fall below.
        let last_ones = thresholds.iter().map(|threshold| DIGITS - threshold.trailing_zeros());
        let deciding_pairs = last_ones.max().unwrap_or(0).div_ceil(2).max(1) as usize;
        let mut pairs = [Pair([0, 0, 0, 0, !0].map(|word| [word; ROWS])); SHARED_PAIRS];
        let pairs = &mut pairs[..deciding_pairs.min(SHARED_PAIRS)];

        for start in (0..out.rows).step_by(ROWS) {
            Seed::compare_pairs(
                #[inline(always)]
                |row| seed(start + row),
                pairs,
            );
            let mut tied = [0; ROWS];
            for (plane, &threshold) in thresholds.iter().enumerate() {
                let below = below(threshold, pairs, &mut tied);
                // A copy of a known length is a few instructions, and any other is a call.
                match out.plane(plane)[start..].first_chunk_mut() {
                    Some(rows) => *rows = below,
                    None => copy_some(&below, &mut out.plane(plane)[start..]),
                }
            }
            if deciding_pairs > SHARED_PAIRS && tied.iter().fold(0, |any, row| any | row) != 0 {
                break_ties(&seed, thresholds, &tied, start, out);
            }
        }
    }
}

/// The cells whose first digits are below those of `threshold`. Equal ones are added to `tied`.
#[inline(always)]
fn below(threshold: u32, pairs: &[Pair], tied: &mut Rows) -> Rows {
    let mut below = [0; ROWS];
    let mut at_most = [!0; ROWS];
    // From the lowest pair up, each overrules those before unless it is equal.
    let mut limits = threshold >> (DIGITS as usize - 2 * pairs.len());
    for Pair(pair) in pairs.iter().rev() {
        let limit = limits as usize & 3;
        limits >>= 2;
        for row in 0..ROWS {
            below[row] = pair[limit][row] | (pair[limit + 1][row] & below[row]);
            at_most[row] = pair[limit][row] | (pair[limit + 1][row] & at_most[row]);
        }
    }
    for row in 0..ROWS {
        tied[row] |= at_most[row] & !below[row];
    }
    below
}

/// Decides the `tied` cells by their whole numbers. Their rows start at `start` in `out`.
#[inline(never)]
fn break_ties(
    seed: &impl Fn(usize) -> Seed,
    thresholds: &[u32],
    tied: &Rows,
    start: usize,
    out: &mut Planes<'_>,
) {
    let rows = tied.iter().copied().enumerate().take(out.rows - start);
    for (row, mut cells) in rows.filter(|&(_, cells)| cells != 0) {
        while cells != 0 {
            let place = cells.trailing_zeros();
            cells &= cells - 1;
            let digits = seed(start + row).digits(place);
            let number = digits.fold(0, |number, digit| (number << 1) | digit);
            for (plane, &threshold) in thresholds.iter().enumerate() {
                out.plane(plane)[start + row] |= u64::from(number < threshold) << place;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_is_xoroshiro128_plus_plus() {
        // The first outputs of the authors' program from the state (1, 2).
        let [mut low, mut high] = [1, 2];
        let outputs = [(); 3].map(|()| next_digits(&mut low, &mut high));
        assert_eq!(outputs, [393217, 669327710093319, 1732421326133921491]);
    }

    #[test]
    fn a_column_follows_the_definition_and_has_each_probability() {
        const ROWS: usize = 2001;
        let chances = Chances::new(7, 99);
        for thresholds in
            [&[1, 0x0123_4567, 1 << 31, 0x9e37_79b9, u32::MAX][..], &[3 << 29], &[0xe666_6666]]
        {
            let mut words = vec![0; thresholds.len() * ROWS];
            chances.fill_column(3, thresholds, -2, -5, &mut Planes::packed(&mut words, ROWS));
            for (plane, &threshold) in words.chunks(ROWS).zip(thresholds) {
                for (word, y) in plane.iter().zip(-5..) {
                    for bit in 0..WORD {
                        let point = Point::new(bit - 2 * WORD, y);
                        assert_eq!((word >> bit) & 1 == 1, chances.at(3, threshold, point));
                    }
                }
                let yes: u32 = plane.iter().map(|word| word.count_ones()).sum();
                let share = f64::from(yes) / (64 * ROWS) as f64;
                // The standard deviation is at most 0.0014.
                assert!((share - f64::from(threshold) / 2f64.powi(32)).abs() < 0.005, "{share}");
            }
        }
    }
}
