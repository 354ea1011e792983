//! The axis of every rule between two, of a sample of them, or of those next to one.

use super::axis::{Axis, convert};
use crate::lookup::Workbench;
use crate::spec::BaseFolder;
use rulelab_core::random::mix;
use rulelab_core::{Error, Result, Source, UserText};
use rulelab_rules::{LifeLike, Masks};
use serde::Deserialize;
use std::sync::Arc;
use toml::{Spanned, Value};

/// The places of births and of survivals in [`LifeLike::alive_next`].
const DEAD: usize = 0;
const ALIVE: usize = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RuleSpan {
    from: String,
    to: String,
    #[serde(default)]
    isotropic: bool,
    sample: Option<u64>,
    #[serde(default)]
    seed: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Near {
    near: String,
    #[serde(default)]
    isotropic: bool,
}

/// A transition that the greatest rule has and the least lacks.
struct FreeTransition {
    cell: usize,
    masks: Masks,
}

pub(super) fn read(span: &Value) -> Result<Axis<UserText>> {
    let RuleSpan { from, to, isotropic, sample, seed } = convert(span)?;
    let least = LifeLike::parse(&from)?;
    let greatest = LifeLike::parse(&to)?;
    if !includes(greatest, least) {
        return Err(Error::new(format!(
            "`{to}` must have every transition of `{from}`, and the same neighborhood and states"
        )));
    }

    let free = free_transitions(least, greatest, isotropic);
    let count = 1u128 << free.len();
    let Some(sample) = sample else {
        return Ok(Axis::range(count, move |index| rule_at(index.into(), least, &free)));
    };
    if u128::from(sample) > count {
        let message = format!("the sample is larger than the range, which has {count} rules");
        return Err(Error::new(message));
    }
    Ok(Axis::range(sample.into(), move |index| {
        rule_at(shuffled(index.into(), free.len() as u32, seed), least, &free)
    }))
}

/// A rule, and then each that differs from it in one transition, births first.
pub(super) fn read_near(
    written: &Spanned<Value>,
    source: &Arc<Source>,
    folder: &BaseFolder,
    workbench: &Workbench,
) -> Result<Axis<UserText>> {
    let located = |text: String| UserText::at(text, source, written.span());
    let Near { near, isotropic } =
        convert(written.get_ref()).map_err(|error| located(String::new()).blame(error))?;
    let near = located(near);
    let rule = workbench.rule(&near, folder)?;
    let Some(center) = LifeLike::parse(rule.name()).ok().or(LifeLike::recognize(&rule)?) else {
        let message = format!(
            "`near` needs a rule that B/S notation can spell, and `{}` is none",
            rule.name()
        );
        return Err(near.blame(Error::new(message)));
    };

    let by_counts = !isotropic && center.is_totalistic();
    let transitions = if by_counts { center.lattice.counts() } else { center.lattice.finest() };
    let mut rules = vec![center];
    for cell in [DEAD, ALIVE] {
        for transition in transitions {
            rules.push(center.flipped(cell, transition.masks));
        }
    }
    Ok(Axis::Listed(rules.iter().map(|rule| located(rule.to_string())).collect()))
}

fn includes(greatest: LifeLike, least: LifeLike) -> bool {
    let is_same_family = LifeLike { alive_next: greatest.alive_next, ..least } == greatest;
    is_same_family
        && [DEAD, ALIVE]
            .iter()
            .all(|&cell| greatest.alive_next[cell].covers(least.alive_next[cell]))
}

/// Survivals come first, so that they change fastest from case to case.
fn free_transitions(least: LifeLike, greatest: LifeLike, isotropic: bool) -> Vec<FreeTransition> {
    let by_counts = !isotropic && least.is_totalistic() && greatest.is_totalistic();
    let transitions = if by_counts { least.lattice.counts() } else { least.lattice.finest() };
    let mut free = Vec::new();
    for cell in [ALIVE, DEAD] {
        for transition in transitions.iter() {
            let masks = transition.masks;
            if greatest.alive_next[cell].covers(masks) && !least.alive_next[cell].covers(masks) {
                free.push(FreeTransition { cell, masks });
            }
        }
    }
    free
}

/// `least`, with each free transition whose bit is set in `choice`.
fn rule_at(choice: u128, least: LifeLike, free: &[FreeTransition]) -> UserText {
    let mut rule = least;
    for (bit, transition) in free.iter().enumerate() {
        if choice >> bit & 1 == 1 {
            rule.alive_next[transition.cell] = rule.alive_next[transition.cell] | transition.masks;
        }
    }
    UserText::new(rule.to_string())
}

/// A seeded permutation of the numbers of `bits` bits, so that a sample has no repeats. It is a
/// Feistel network: each half is mixed into the other, which can be undone whatever `mix` does.
fn shuffled(number: u128, bits: u32, seed: u64) -> u128 {
    let low_bits = bits / 2;
    let low_mask = (1 << low_bits) - 1;
    let high_mask = (1 << (bits - low_bits)) - 1;
    let mut low = number as u64 & low_mask;
    let mut high = (number >> low_bits) as u64;
    for round in 0..3 {
        high ^= mix(mix(seed, 2 * round), low) & high_mask;
        low ^= mix(mix(seed, 2 * round + 1), high) & low_mask;
    }
    u128::from(high) << low_bits | u128::from(low)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn a_shuffle_is_a_permutation() {
        for bits in [0, 1, 7, 10] {
            let images: BTreeSet<u128> =
                (0..1 << bits).map(|number| shuffled(number, bits, 5)).collect();
            assert!(images.into_iter().eq(0..1 << bits));
        }
        assert_ne!(shuffled(1, 102, 5) >> 64, 0);
    }
}
