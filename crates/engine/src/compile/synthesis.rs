//! From a table to a circuit.
//!
//! The inputs are turned into digits. The table then becomes a decision diagram over the digits, in
//! the best order of digits that a short search finds.

use super::diagram::{Function, MAX_NODES};
use super::digits::{CHANCE_BIT, Encoder};
use super::table::Table;
use crate::circuit::Circuit;
use rulelab_core::random::mix;
use rulelab_core::{CheckedRule, planes_for};

/// Past this many gates, looking each cell up is faster.
pub(super) const MAX_GATES: usize = 6000;
/// How many of the function's values a thorough search reads, over all of its attempts.
const SEARCH_BUDGET: usize = 1 << 17;
const MAX_ATTEMPTS: usize = 100;

/// How hard to search for a small circuit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    Quick,
    Thorough,
}

impl Effort {
    /// What so many cell updates repay.
    pub fn for_updates(updates: u128) -> Self {
        if updates >= 1 << 30 { Self::Thorough } else { Self::Quick }
    }
}

/// The circuit for one order of the digits.
struct Candidate {
    order: Vec<usize>,
    circuit: Circuit,
    gates: usize,
}

/// The circuit for `table`, unless it would be too large to pay.
pub(super) fn synthesize(rule: &CheckedRule, table: &Table, effort: Effort) -> Option<Circuit> {
    let mut encoder = Encoder::new(rule, table);
    let digits = encoder.digits();
    let values = encoder.values(&digits);
    let function = Function { digits: &digits, values: &values };

    let mut order: Vec<usize> = (0..digits.len()).rev().collect();
    if table.shape.counted && digits[0].radix == 2 {
        // Rules mostly treat adjacent counts alike, so a count's lowest bit goes best with the
        // state.
        order.rotate_right(1);
    }
    search(rule, &encoder.circuit, &function, order, effort)
}

/// The smallest circuit for `function` that is found from this first `order` of its digits.
/// `encoding` is the circuit that makes the digits.
pub(super) fn search(
    rule: &CheckedRule,
    encoding: &Circuit,
    function: &Function<'_>,
    order: Vec<usize>,
    effort: Effort,
) -> Option<Circuit> {
    let mut best = build(rule, encoding, function, order)?;

    let attempts = match effort {
        Effort::Quick => 0,
        Effort::Thorough => (SEARCH_BUDGET / function.values.len()).clamp(1, MAX_ATTEMPTS),
    };
    for attempt in 0..attempts as u64 {
        let order = with_one_moved(&best.order, attempt);
        if let Some(candidate) = build(rule, encoding, function, order)
            && candidate.gates <= best.gates
        {
            best = candidate;
        }
    }
    (best.gates <= MAX_GATES).then_some(best.circuit)
}

/// Adds the diagram of each output to a copy of `encoding`.
fn build(
    rule: &CheckedRule,
    encoding: &Circuit,
    function: &Function<'_>,
    order: Vec<usize>,
) -> Option<Candidate> {
    let mut circuit = encoding.clone();
    for plane in 0..planes_for(rule.states()) {
        let output = function.diagram(&mut circuit, &order, plane);
        circuit.outputs.push(output);
    }
    if rule.is_random() {
        circuit.chance = function.diagram(&mut circuit, &order, CHANCE_BIT);
    }
    if circuit.nodes.len() > MAX_NODES {
        return None;
    }
    Some(Candidate { order, gates: circuit.gates(), circuit })
}

/// The order to try at `attempt`, which is the same in every run.
fn with_one_moved(order: &[usize], attempt: u64) -> Vec<usize> {
    let mut changed = order.to_vec();
    if attempt == 0 {
        // Asks the first question last.
        changed.rotate_left(1);
    } else {
        let digit = changed.remove(mix(attempt, 0) as usize % order.len());
        changed.insert(mix(attempt, 1) as usize % order.len(), digit);
    }
    changed
}
