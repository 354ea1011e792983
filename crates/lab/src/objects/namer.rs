//! The names that Catagolue gives objects.

use crate::family;
use rulelab_core::{Cells, CheckedRule, Result, State};
use rulelab_formats::apgcode;

/// Whether the same cells may do something else in another place.
pub(crate) fn varies_with_place(rule: &CheckedRule) -> bool {
    rule.period().x != 1 || rule.period().y != 1
}

/// `s` and the population of a still life, `p` and the period of an oscillator, or `q` and that of a
/// spaceship.
pub(super) fn prefix(period: usize, population: u64, moves: bool) -> String {
    match period {
        _ if moves => format!("q{period}"),
        1 => format!("s{population}"),
        _ => format!("p{period}"),
    }
}

/// Gives objects their apgcodes under one rule.
#[derive(Clone, Copy)]
pub struct Namer {
    /// Catagolue numbers the states of such a rule in a way of its own.
    generations_states: Option<u16>,
}

impl Namer {
    /// The one for `rule`.
    pub fn of(rule: &CheckedRule) -> Result<Self> {
        let generations_states = family::generations(rule)?.map(|rule| rule.states as u16);
        Ok(Self { generations_states })
    }

    /// The code of the object that has these `phases`, one for each step of its period.
    pub(crate) fn code(self, phases: &[Cells], moves: bool) -> String {
        let cells = apgcode::canonical(phases, |state| self.number(state));
        format!("x{}_{cells}", prefix(phases.len(), phases[0].population(), moves))
    }

    /// The cells that `code` spells, if it is an apgcode.
    pub fn cells(self, code: &str) -> Option<Cells> {
        let numbers = apgcode::read_layers(code).ok().filter(|_| apgcode::is_code(code))?;
        let state = |number| (1..=State::MAX).find(|&state| self.number(state) == number);
        numbers.into_iter().map(|(at, number)| Some((at, state(number)?))).collect()
    }

    /// Under Generations, bit 1 marks a dying cell, and the bits above it count the steps that it
    /// has left.
    fn number(self, state: State) -> u16 {
        match (self.generations_states, u16::from(state)) {
            (Some(states), dying @ 2..) if dying < states => 4 * (states - dying) - 2,
            (_, state) => state,
        }
    }
}
