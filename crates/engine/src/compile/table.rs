//! A rule's table, and the structure that can be read from it.

use super::shape::{Shape, increment, merge_classes};
use super::synthesis::Effort;
use rulelab_core::questions::CIRCUIT_RANGE;
use rulelab_core::{CheckedRule, Neighborhoods, Offset, Result, State};

/// The widest range of a circuit that is made from a table. Past it, running sums are about as fast.
pub(crate) const WIDEST_CIRCUIT: usize = 32;

/// Every answer of a rule.
#[derive(Clone, Debug)]
pub struct Table {
    /// The least that the answers depend on.
    pub shape: Shape,
    states: usize,
    surroundings: usize,
    /// By draws, then by the cell's state, then by its surroundings. Impossible counts hold 0.
    next: Vec<State>,
}

impl Table {
    /// Tabulates `rule`, unless it has no table, looks too far or the table would be too large.
    pub fn of(rule: &CheckedRule) -> Result<Option<Self>> {
        if rule.range() > CIRCUIT_RANGE { Ok(None) } else { Self::of_any_range(rule) }
    }

    /// The same for a circuit, which may be wider if `effort` allows for listing so many neighbors.
    pub(super) fn for_circuit(rule: &CheckedRule, effort: Effort) -> Result<Option<Self>> {
        let most_neighbors: usize = match effort {
            Effort::Quick => 1 << 23,
            Effort::Thorough => 1 << 26,
        };
        let is_quick_to_list = || {
            let entries = Shape::declared(rule).entries(rule);
            entries.saturating_mul(rule.info().neighborhood.len()) <= most_neighbors
        };
        if rule.range() <= CIRCUIT_RANGE || rule.range() <= WIDEST_CIRCUIT && is_quick_to_list() {
            return Self::of_any_range(rule);
        }
        Ok(None)
    }

    fn of_any_range(rule: &CheckedRule) -> Result<Option<Self>> {
        if !rule.has_table() {
            return Ok(None);
        }
        let mut shape = Shape::declared(rule);
        if !shape.is_tabulable(rule) {
            // Few neighbors of many states have fewer arrangements than lists of counts.
            shape.counted = false;
        }
        if !shape.is_tabulable(rule) {
            return Ok(None);
        }

        let table = Self::fill(rule, shape)?;
        let simpler = table.simplest_shape();
        if simpler != table.shape && simpler.is_tabulable(rule) {
            return Ok(Some(Self::fill(rule, simpler)?));
        }
        Ok(Some(table))
    }

    /// The next state of a cell whose surroundings have this index.
    pub(super) fn next(&self, draws: usize, state: usize, surroundings: usize) -> State {
        self.next[(draws * self.states + state) * self.surroundings + surroundings]
    }

    /// The answers of a table that has neither counts nor draws. The digits of an index are the
    /// states of the neighbors that matter, from the lowest, and then that of the cell.
    pub(crate) fn by_states(&self) -> Vec<State> {
        let mut class_of = vec![0; self.states];
        for (class, states) in self.shape.classes.iter().enumerate() {
            for &state in states {
                class_of[usize::from(state)] = class;
            }
        }
        let mut indices: Vec<usize> = (0..self.states).collect();
        for _ in &self.shape.neighbors {
            let radix = self.shape.radix();
            let longer = |index: usize| class_of.iter().map(move |class| index * radix + class);
            indices = indices.into_iter().flat_map(longer).collect();
        }
        indices.into_iter().map(|index| self.next[index]).collect()
    }

    /// Asks the rule for every entry of a shape that is tabulable.
    fn fill(rule: &CheckedRule, shape: Shape) -> Result<Self> {
        let offsets = &rule.info().neighborhood;
        let own_place = offsets.iter().position(|&offset| offset == Offset::new(0, 0));
        let mut asked = Neighborhoods::default();
        let mut answers = Vec::new();
        let mut possible = Vec::new();
        shape.enumerate(&mut vec![0; offsets.len()], |index, around| {
            possible.push(index);
            ask_every_row(rule, own_place, around, &mut asked);
            if asked.is_full() { rule.answer(&mut asked, &mut answers) } else { Ok(()) }
        })?;
        rule.answer(&mut asked, &mut answers)?;

        let surroundings = shape.surroundings().expect("the shape is tabulable");
        let rows = rule.states() * rule.outcomes();
        let mut next = vec![0; rows * surroundings];
        for (&index, answers) in possible.iter().zip(answers.chunks(rows)) {
            for (row, &answer) in answers.iter().enumerate() {
                next[row * surroundings + index] = answer;
            }
        }
        Ok(Self { shape, states: rule.states(), surroundings, next })
    }

    /// Merges classes that no answer tells apart, drops neighbors that never matter, and notices
    /// when only counts do.
    fn simplest_shape(&self) -> Shape {
        let Shape { neighbors, classes, counted } = self.shape.clone();
        if counted {
            let classes = merge_classes(classes, |a, b| self.counts_alike(a, b));
            return Shape { neighbors, classes, counted };
        }

        let radix = classes.len();
        let matters = |digit: usize| (1..radix).any(|class| !self.alike_at(digit, 0, class));
        let digits: Vec<usize> = (0..neighbors.len()).filter(|&digit| matters(digit)).collect();
        let counted = digits.len() > 2
            && digits.windows(2).all(|pair| self.are_interchangeable(pair[0], pair[1]));
        let alike = |a, b| digits.iter().all(|&digit| self.alike_at(digit, a, b));
        Shape {
            neighbors: digits.iter().map(|&digit| neighbors[digit]).collect(),
            classes: merge_classes(classes, alike),
            counted,
        }
    }

    /// How far apart the entries lie that differ by one in `digit`.
    fn stride(&self, digit: usize) -> usize {
        self.shape.radix().pow(digit as u32)
    }

    /// Whether no answer tells classes `a` and `b` apart at the neighbor of this digit.
    fn alike_at(&self, digit: usize, a: usize, b: usize) -> bool {
        let stride = self.stride(digit);
        self.next
            .chunks(stride * self.shape.radix())
            .all(|block| block[a * stride..][..stride] == block[b * stride..][..stride])
    }

    /// Whether swapping the neighbors of two digits never changes an answer.
    fn are_interchangeable(&self, low_digit: usize, high_digit: usize) -> bool {
        let radix = self.shape.radix();
        let low = self.stride(low_digit);
        let high = self.stride(high_digit);
        for index in (0..self.next.len()).step_by(low) {
            let a = index / low % radix;
            let b = index / high % radix;
            if a < b {
                let swapped = index + (b - a) * low - (b - a) * high;
                if self.next[index..][..low] != self.next[swapped..][..low] {
                    return false;
                }
            }
        }
        true
    }

    /// Whether moving one neighbor from class `b` to the earlier class `a` never changes an answer.
    fn counts_alike(&self, a: usize, b: usize) -> bool {
        let radix = self.shape.radix();
        // The first class has no digit: it is whatever the others leave.
        let gain = if a == 0 { 0 } else { self.stride(a - 1) };
        let loss = self.stride(b - 1);
        let mut digits = vec![0; self.shape.digit_count()];
        for index in 0..self.surroundings {
            if digits[b - 1] > 0 && self.shape.is_possible(&digits) {
                let moved = index + gain - loss;
                if self.next.chunks(self.surroundings).any(|row| row[index] != row[moved]) {
                    return false;
                }
            }
            increment(&mut digits, |_| radix);
        }
        true
    }
}

/// Adds a question for each fall of the draws and each state of the cell. `own_place` is where the
/// cell is its own neighbor, if it is.
fn ask_every_row(
    rule: &CheckedRule,
    own_place: Option<usize>,
    around: &mut [State],
    asked: &mut Neighborhoods,
) {
    for draws in 0..rule.outcomes() {
        for state in 0..rule.states() {
            if let Some(place) = own_place {
                around[place] = state as State;
            }
            asked.push(state as State, around.iter().copied(), draws as u8);
        }
    }
}
