//! Steps by looking each cell up in the rule's whole table, where a circuit would be too large.

use super::stepper::Field;
use crate::compile::{Shape, Table};
use rulelab_core::{CheckedRule, Offset, State};
use std::ops::{Add, Mul};

/// A table up to this size has indices of 16 bits, and twice as many fit in a vector.
const SHORT_ENTRIES: usize = 1 << 16;
/// The cell and its neighbors. With three states, more would not fit in a table.
const MOST_DIGITS: usize = 13;

pub(crate) struct Lookup {
    states: u16,
    range: usize,
    /// The cells whose states are the digits of an index, from the highest.
    digits: Vec<Offset>,
    next: Vec<State>,
}

/// A number that indexes the table.
trait Index: Copy + From<u8> + From<u16> + Add<Output = Self> + Mul<Output = Self> {}

impl Index for u16 {}
impl Index for u32 {}

impl Lookup {
    /// Whether one can be made of this table.
    pub fn suits(rule: &CheckedRule, table: &Table) -> bool {
        let entries = rule.states().checked_pow(table.shape.neighbors.len() as u32 + 1);
        rule.states() > 2
            && !rule.is_random()
            && !table.shape.counted
            && entries.is_some_and(|entries| entries <= Shape::MAX_ENTRIES)
    }

    pub fn new(rule: &CheckedRule, table: &Table) -> Self {
        let neighbors = table.shape.neighbors.iter().rev();
        let mut digits = vec![Offset::new(0, 0)];
        digits.extend(neighbors.map(|&index| rule.info().neighborhood[index]));
        let mut next = table.by_states();
        // Any short index then lies within it, and needs no check.
        next.resize(next.len().max(SHORT_ENTRIES), 0);
        Self { states: rule.states() as u16, range: rule.range(), digits, next }
    }

    #[inline(always)]
    pub fn step(&self, field: Field<'_>, out: &mut [State]) {
        let any_entry = |index: u32| self.next[index as usize];
        let short: Option<&[State; SHORT_ENTRIES]> = self.next[..].try_into().ok();
        match (short, field.width) {
            (_, ..16) => self.step_by::<u32, 1>(field, out, any_entry),
            (None, _) => self.step_by::<u32, 16>(field, out, any_entry),
            (Some(next), _) => {
                self.step_by::<u16, 16>(field, out, |index| next[usize::from(index)])
            }
        }
    }

    /// Works out `N` indices at once. The last ones of a row may repeat some before.
    #[inline(always)]
    fn step_by<I: Index, const N: usize>(
        &self,
        field: Field<'_>,
        out: &mut [State],
        entry: impl Fn(I) -> State,
    ) {
        let mut starts = [0; MOST_DIGITS];
        for (start, offset) in starts.iter_mut().zip(&self.digits) {
            let row = self.range.wrapping_add_signed(offset.dy as isize);
            *start = row * field.stride + self.range.wrapping_add_signed(offset.dx as isize);
        }
        let starts = &starts[..self.digits.len()];

        let radix = I::from(self.states);
        for y in 0..field.height {
            for x in (0..field.width).step_by(N) {
                let first = y * field.stride + x.min(field.width - N);
                let mut indices = [I::from(0u8); N];
                for start in starts {
                    let states = &field.cells[first + start..][..N];
                    for cell in 0..N {
                        indices[cell] = indices[cell] * radix + I::from(states[cell]);
                    }
                }
                let out = &mut out[first..][..N];
                for cell in 0..N {
                    out[cell] = entry(indices[cell]);
                }
            }
        }
    }
}
