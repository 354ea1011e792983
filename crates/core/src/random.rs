//! Random draws and random boards, as pure functions of seed, generation and position.
//!
//! Both are defined for an aligned run of 64 cells at once, so an engine gets a word of them for a
//! few multiplications. Snapshots depend on every constant here; `docs/randomness.md` is the
//! specification.

mod chances;
mod comparing;

pub use chances::{Chances, Planes};

use crate::board::Cells;
use crate::board::tile::{MAX_PLANES, TILE, has_bit, low_bits};
use crate::generation::Generation;
use comparing::{ROWS, fill_below};
use rulelab_plugin::{Point, State};

/// The step of SplitMix64: 2^64 divided by the golden ratio.
const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;
/// Streams below this belong to a rule's draws.
const SOUP_STREAM: u64 = 256;
/// The binary digits in the random number of one cell.
const DIGITS: u32 = 32;
/// The cells that share a random word, one bit each.
const WORD: i64 = 64;

/// Folds `value` into `key` with the SplitMix64 finalizer.
#[inline(always)]
pub fn mix(key: u64, value: u64) -> u64 {
    let z = key.wrapping_add(value.wrapping_add(1).wrapping_mul(GAMMA));
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// What one stream's numbers are made from, in the step that starts at `generation`.
#[inline(always)]
fn stream_key(seed: u64, stream: u64, generation: Generation) -> u64 {
    mix(mix(mix(0, seed), stream), generation as u64)
}

/// A probability in units of 2^-32.
pub(crate) fn threshold_of(probability: f64) -> u64 {
    (probability * 2f64.powi(DIGITS as i32)).round() as u64
}

/// One yes-or-no draw for every cell in one generation.
#[derive(Clone, Copy, Debug)]
pub struct Draw {
    key: u64,
    /// The probability in units of 2^-32.
    threshold: u64,
}

impl Draw {
    /// Draw number `stream` of the step that starts at `generation`.
    pub fn new(seed: u64, stream: u64, generation: Generation, probability: f64) -> Self {
        Self { key: stream_key(seed, stream, generation), threshold: threshold_of(probability) }
    }

    /// The draws of the 64 cells from x = 64 * `column`, a word of `out` for each row from `top`.
    ///
    /// A cell says yes if its own random 32-bit number is below the threshold. The numbers are made
    /// one binary digit at a time, so most of their digits are never needed.
    #[inline(always)]
    pub fn fill_column(&self, column: i64, top: i64, out: &mut [u64]) {
        let is_certain = self.threshold >> DIGITS != 0;
        if is_certain {
            out.fill(u64::MAX);
            return;
        }
        let column_key = mix(self.key, column as u64);
        for (index, rows) in out.chunks_mut(ROWS).enumerate() {
            let first_row = top.wrapping_add((index * ROWS) as i64) as u64;
            fill_below(
                self.threshold as u32,
                #[inline(always)]
                |digit, row| mix(mix(column_key, digit.into()), first_row.wrapping_add(row as u64)),
                rows,
            );
        }
    }

    /// The draw of one cell, straight from the definition.
    pub fn at(&self, point: Point) -> bool {
        let column_key = mix(self.key, point.x.div_euclid(WORD) as u64);
        let mut number = 0;
        for digit in 0..DIGITS {
            let bits = mix(mix(column_key, digit.into()), point.y as u64);
            number = (number << 1) | ((bits >> point.x.rem_euclid(WORD)) & 1);
            // The first digit that differs decides.
            let limit = self.threshold >> (DIGITS - 1 - digit);
            if number != limit {
                return number < limit;
            }
        }
        false
    }
}

/// A `width` x `height` board in which each cell is alive with probability `density`, in one of
/// `states` with equal chances.
pub fn soup(seed: u64, density: f64, width: u32, height: u32, states: &[State]) -> Cells {
    let share = |(index, &state): (usize, &State)| (state, 1.0 / (states.len() - index) as f64);
    let shares: Vec<(State, f64)> = states.iter().enumerate().map(share).collect();
    shared_soup(seed, density, width, height, &shares)
}

/// A board in which each cell is in each of some states with the probability beside it. Those add
/// up to at most 1, and state 0 has the rest.
pub fn mixture(seed: u64, width: u32, height: u32, probabilities: &[(State, f64)]) -> Cells {
    let from = |first: usize| probabilities[first..].iter().map(|(_, own)| own).sum::<f64>();
    let share = |(index, &(state, own)): (usize, &(State, f64))| {
        (state, if own > 0.0 { own / from(index) } else { 0.0 })
    };
    let shares: Vec<(State, f64)> = probabilities.iter().enumerate().map(share).collect();
    shared_soup(seed, from(0).min(1.0), width, height, &shares)
}

/// Each state in turn takes its share of the live cells that are left.
fn shared_soup(seed: u64, density: f64, width: u32, height: u32, shares: &[(State, f64)]) -> Cells {
    let alive = Draw::new(seed, SOUP_STREAM, 0, density);
    let mut cells = Cells::default();
    for top in (0..i64::from(height)).step_by(TILE) {
        let rows = TILE.min((i64::from(height) - top) as usize);
        for left in (0..width).step_by(TILE) {
            let corner = Point::new(left.into(), top);
            let on_board = low_bits(TILE.min((width - left) as usize));
            let live = &mut [0; TILE][..rows];
            alive.fill_column(corner.x / WORD, corner.y, live);
            for word in live.iter_mut() {
                *word &= on_board;
            }
            give_states(&mut cells, corner, live, seed, shares);
        }
    }
    cells
}

/// Shares out the `live` cells of one tile.
fn give_states(
    cells: &mut Cells,
    corner: Point,
    live: &mut [u64],
    seed: u64,
    shares: &[(State, f64)],
) {
    let taken = &mut [0; TILE][..live.len()];
    for (index, &(state, share)) in shares.iter().enumerate() {
        let draw = Draw::new(seed, SOUP_STREAM + 1 + index as u64, 0, share);
        draw.fill_column(corner.x / WORD, corner.y, taken);
        for (live, taken) in live.iter_mut().zip(taken.iter_mut()) {
            *taken &= *live;
            *live &= !*taken;
        }

        for plane in 0..MAX_PLANES {
            if has_bit(state, plane) {
                cells.or_column(plane, corner, taken);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Bounds;

    #[test]
    fn mix_is_splitmix64() {
        // The published first outputs of SplitMix64 from seed 1234567.
        assert_eq!(
            [0, 1, 2].map(|n| mix(1_234_567, n)),
            [6457827717110365317, 3203168211198807973, 9817491932198370423]
        );
    }

    #[test]
    fn a_column_of_draws_follows_the_definition() {
        for probability in [0.0, 1e-3, 0.25, 0.37, 0.5, 1.0] {
            let draw = Draw::new(7, 1, 99, probability);
            let mut words = [0; 2 * ROWS + 2];
            draw.fill_column(-2, -5, &mut words);
            for (word, y) in words.into_iter().zip(-5..) {
                for bit in 0..WORD {
                    assert_eq!((word >> bit) & 1 == 1, draw.at(Point::new(-2 * WORD + bit, y)));
                }
            }
        }
    }

    #[test]
    fn a_mixture_has_each_state_with_its_own_probability() {
        let counts = mixture(3, 1000, 1000, &[(1, 0.6), (2, 0.0), (3, 0.01)]).count_by_state();
        // The standard deviations are 490 and 100.
        assert!(
            counts[1].abs_diff(600_000) < 2000 && counts[3].abs_diff(10_000) < 400,
            "{counts:?}"
        );
        assert_eq!(counts[2], 0);
    }

    #[test]
    fn a_soup_has_its_density_and_equal_shares() {
        let cells = soup(3, 0.3, 1000, 1000, &[1, 2, 5]);
        let counts = cells.count_by_state();
        // Each share is 100,000 with a standard deviation of 300.
        for state in [1, 2, 5] {
            assert!(counts[state].abs_diff(100_000) < 1200, "{counts:?}");
        }
        assert_eq!(cells.bounds(), Some(Bounds::new(0, 0, 1000, 1000)));
    }
}
