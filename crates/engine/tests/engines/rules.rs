//! Seeded random rules of every family that the compiler tells apart.

use rulelab_core::random::mix;
use rulelab_core::{CheckedRule, Offset, Origin, State};
use rulelab_plugin::{Cell, Error, Rule, RuleInfo, Sum};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    Totalistic,
    /// Only counts matter, but the rule does not say so.
    SecretlyCounted,
    DeclaredCounted,
    TwoStateTable,
    SmallTable,
    TooLargeToTabulate,
    ManyStates,
    SeveralSums,
    ScatteredOffsets,
    WideSquare,
    WideWeighted,
    WideOffsets,
    /// Its circuit is so large that cells are looked up.
    LargeTable,
}

impl Family {
    pub const ALL: [Self; 13] = [
        Self::Totalistic,
        Self::SecretlyCounted,
        Self::DeclaredCounted,
        Self::TwoStateTable,
        Self::SmallTable,
        Self::TooLargeToTabulate,
        Self::ManyStates,
        Self::SeveralSums,
        Self::ScatteredOffsets,
        Self::WideSquare,
        Self::WideWeighted,
        Self::WideOffsets,
        Self::LargeTable,
    ];

    pub fn always_gets_a_circuit(self) -> bool {
        matches!(self, Self::Totalistic | Self::TwoStateTable | Self::ScatteredOffsets)
    }
}

/// A rule that hashes all that it sees, so that any slip in an engine shows.
#[derive(Clone, Copy, Debug)]
pub struct NoiseRule {
    pub family: Family,
    pub seed: u64,
    pub is_random: bool,
    pub birth_on_zero: bool,
}

impl NoiseRule {
    pub fn new(family: Family, seed: u64) -> Self {
        Self { family, seed, is_random: false, birth_on_zero: false }
    }

    pub fn checked(self) -> CheckedRule {
        let draws: &[f64] = if self.is_random { &[0.5, 0.1] } else { &[] };
        let noise = Noise { info: self.info().with_draws(draws), settings: self };
        CheckedRule::new(Arc::new(noise), &Origin::Linked).unwrap()
    }

    /// The seed's choice. Choices with different numbers are independent.
    fn pick<T: Copy>(self, number: u64, choices: &[T]) -> T {
        choices[(mix(self.seed, number) % choices.len() as u64) as usize]
    }

    fn info(self) -> RuleInfo {
        let near: &[Offset] =
            self.pick(0, &[&Offset::MOORE[..], &Offset::HEXAGONAL, &Offset::VON_NEUMANN]);
        match self.family {
            Family::Totalistic => counting(2, near),
            Family::SecretlyCounted => plain(3, near),
            Family::DeclaredCounted => plain(self.pick(1, &[3, 4, 9]), near).with_counts_only(true),
            Family::TwoStateTable => plain(2, near),
            Family::SmallTable => plain(self.pick(1, &[3, 4, 5]), &Offset::VON_NEUMANN),
            Family::LargeTable => plain(self.pick(1, &[6, 10]), &Offset::VON_NEUMANN),
            Family::TooLargeToTabulate => plain(11, &Offset::MOORE),
            Family::ManyStates => counting(self.pick(1, &[5, 37, 256]), near),
            Family::SeveralSums => self.several_sums(near),
            Family::ScatteredOffsets => {
                plain(2, &self.scattered(self.pick(1, &[2, 3, 4, 5, 6, 7, 8]), 6))
            }
            Family::WideSquare => self.wide_square(),
            Family::WideWeighted => self.wide_weighted(),
            Family::WideOffsets => plain(3, &self.scattered(12, 5)),
        }
    }

    /// `count` offsets from anywhere within `range`.
    fn scattered(self, range: i32, count: usize) -> Vec<Offset> {
        let mut offsets = square(range);
        offsets.sort_by_key(|offset| mix(self.seed, (offset.dx * 99 + offset.dy) as u64));
        offsets.truncate(count);
        offsets
    }

    fn several_sums(self, offsets: &[Offset]) -> RuleInfo {
        let weights: Vec<i32> =
            (0..offsets.len() as u64).map(|index| self.pick(10 + index, &[-1, 0, 1, 2])).collect();
        plain(3, offsets).with_sums([Sum::count(2, offsets.len()), Sum::new(weights, [0, 1, -1])])
    }

    fn wide_square(self) -> RuleInfo {
        let mut offsets = square(self.pick(1, &[2, 5, 9, 17]));
        let is_checkered = self.pick(2, &[false, true]);
        if is_checkered {
            offsets.retain(|offset| (offset.dx + offset.dy) % 2 != 0);
        }
        counting(self.pick(3, &[2, 3]), &offsets)
    }

    fn wide_weighted(self) -> RuleInfo {
        let offsets = square(self.pick(1, &[3, 9]));
        let weights: Vec<i32> =
            offsets.iter().map(|at| 2 - (at.dx * at.dx + at.dy * at.dy) / 9).collect();
        let mut sums = vec![Sum::new(weights, [0, 2, 1])];
        let has_second_sum = self.pick(2, &[true, false]);
        if has_second_sum {
            sums.push(Sum::count(2, offsets.len()));
        }
        plain(3, &offsets).with_sums(sums)
    }
}

fn square(range: i32) -> Vec<Offset> {
    (-range..=range).flat_map(|dy| (-range..=range).map(move |dx| Offset::new(dx, dy))).collect()
}

fn plain(states: u32, offsets: &[Offset]) -> RuleInfo {
    RuleInfo::new("noise", states, offsets.to_vec())
}

fn counting(states: u32, offsets: &[Offset]) -> RuleInfo {
    plain(states, offsets).with_sums([Sum::count(1, offsets.len())])
}

struct Noise {
    info: RuleInfo,
    settings: NoiseRule,
}

impl Rule for Noise {
    fn info(&self) -> RuleInfo {
        self.info.clone()
    }

    fn next(&self, cell: Cell<'_>) -> Result<State, Error> {
        let mut seen: Vec<u64> = cell.neighbors.iter().map(|&state| state.into()).collect();
        if matches!(self.settings.family, Family::SecretlyCounted | Family::DeclaredCounted) {
            seen.sort_unstable();
        }
        seen.extend(cell.sums.iter().map(|&sum| sum as u64));
        if cell.state == 0 && seen.iter().all(|&value| value == 0) {
            return Ok(self.settings.birth_on_zero.into());
        }

        let mut hash = mix(self.settings.seed, cell.state.into());
        for value in seen {
            hash = mix(hash, value);
        }
        // Draws matter only here and there, so that areas can settle.
        if hash.is_multiple_of(4) {
            hash = mix(hash, cell.draws.into());
        }
        // The top four bits make 9 in 16 cells die, which keeps boards from filling up.
        if hash >> 60 < 9 {
            return Ok(0);
        }
        Ok(((hash >> 8) % u64::from(self.info.states)) as State)
    }
}

/// Two states in the Moore neighborhood.
struct Simple {
    /// The probability of its one draw, if it has one.
    draw: Option<f64>,
    lives: fn(Cell<'_>) -> bool,
}

impl Rule for Simple {
    fn info(&self) -> RuleInfo {
        RuleInfo::new("simple", 2, Offset::MOORE).with_draws(self.draw.as_slice())
    }

    fn next(&self, cell: Cell<'_>) -> Result<State, Error> {
        Ok((self.lives)(cell).into())
    }
}

fn simple(draw: Option<f64>, lives: fn(Cell<'_>) -> bool) -> CheckedRule {
    CheckedRule::new(Arc::new(Simple { draw, lives }), &Origin::Linked).unwrap()
}

pub fn life() -> CheckedRule {
    simple(None, |cell| cell.count(1) == 3 || cell.state == 1 && cell.count(1) == 2)
}

pub fn seeds() -> CheckedRule {
    simple(None, |cell| cell.state == 0 && cell.count(1) == 2)
}

/// Still everywhere, except that a lone cell has a small chance to die.
pub fn decay() -> CheckedRule {
    simple(Some(0.002), |cell| cell.state == 1 && !(cell.count(1) == 0 && cell.draw(0)))
}
