//! A rule for each lane, as the terms of a polynomial.

use super::set::LaneSet;
use crate::compile::Shape;
use rulelab_core::{CheckedRule, Neighborhoods, Offset, State};

/// A two-state rule that goes by the number of live cells in the Moore neighborhood.
#[derive(Clone, Copy)]
pub struct Totalistic {
    /// By the cell's state, then by its live neighbors.
    next: [[bool; 9]; 2],
}

impl Totalistic {
    /// Under this rule nothing changes.
    pub const STILL: Self = Self { next: [[false; 9], [true; 9]] };

    /// `rule`, if it says that it is such a one, and answers every case.
    pub fn of(rule: &CheckedRule) -> Option<Self> {
        let offsets = &rule.info().neighborhood;
        let is_moore = offsets.len() == 8 && Offset::MOORE.iter().all(|at| offsets.contains(at));
        if !is_moore || rule.states() != 2 || !rule.has_table() || rule.is_random() {
            return None;
        }
        let shape = Shape::asked(rule);
        if !shape.counted || shape.neighbors.len() != 8 {
            return None;
        }

        let mut cases = Neighborhoods::default();
        for state in 0..2 {
            for count in 0..9 {
                cases.push(state, (0..8).map(|neighbor| State::from(neighbor < count)), 0);
            }
        }
        let mut answers = Vec::new();
        rule.answer(&mut cases, &mut answers).ok()?;
        let row = |state: usize| std::array::from_fn(|count| answers[9 * state + count] == 1);
        Some(Self { next: [row(0), row(1)] })
    }

    /// The next state by the live cells of all nine. One that cannot occur is dead.
    fn at(self, state: usize, total: usize) -> bool {
        total.checked_sub(state).and_then(|count| self.next[state].get(count)) == Some(&true)
    }

    /// A bit for each of the terms of [`LaneRules`].
    fn terms(self) -> [bool; TERMS] {
        // A total of 8 with a live cell takes the place of 0 with one, which cannot occur.
        let low = |state, total| self.at(state, if (state, total) == (1, 0) { 8 } else { total });
        let mut terms = [false; TERMS];
        for (index, term) in terms[..16].iter_mut().enumerate() {
            *term = low(index % 2, index / 2);
        }
        // From the values to the coefficients, one variable at a time.
        for variable in [1, 2, 4, 8] {
            for index in (0..16).filter(|index| index & variable != 0) {
                terms[index] ^= terms[index ^ variable];
            }
        }
        terms[16] = self.at(0, 8) ^ low(0, 0);
        terms[17] = self.at(1, 9) ^ low(1, 1);
        terms
    }
}

const TERMS: usize = 18;

/// A rule for each lane.
///
/// The next state is a polynomial, with XOR for its sum, in the cell's state and the three low bits
/// of the total. Two more terms put right what it gives for totals of 8 and 9.
#[derive(Clone)]
pub struct LaneRules([LaneSet; TERMS]);

impl FromIterator<Totalistic> for LaneRules {
    fn from_iter<I: IntoIterator<Item = Totalistic>>(rules: I) -> Self {
        let mut all = Self([LaneSet::NONE; TERMS]);
        for (lane, rule) in rules.into_iter().enumerate() {
            all.set(lane, rule);
        }
        all
    }
}

impl LaneRules {
    /// Changes the rule of one lane.
    pub fn set(&mut self, lane: usize, rule: Totalistic) {
        for (set, term) in self.0.iter_mut().zip(rule.terms()) {
            let word = &mut set.0[lane / 64];
            *word = *word & !(1 << (lane % 64)) | u64::from(term) << (lane % 64);
        }
    }

    /// The next state in the lanes of one word, given the bits of the total from the lowest.
    #[inline(always)]
    pub(super) fn next(&self, word: usize, state: u64, total: [u64; 4]) -> u64 {
        let term = |index: usize| self.0[index].0[word];
        let by_state = |first: usize| term(first) ^ (state & term(first + 1));
        let by_ones = |first: usize| by_state(first) ^ (total[0] & by_state(first + 2));
        let by_twos = |first: usize| by_ones(first) ^ (total[1] & by_ones(first + 4));
        let low = by_twos(0) ^ (total[2] & by_twos(8));
        let correction = !state & term(16) | total[0] & term(17);
        low ^ (total[3] & correction)
    }
}
