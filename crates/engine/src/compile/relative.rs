//! From a rule's circuit to one that acts on differences from a background.
//!
//! That is quicker than compiling each phase of a long cycle, and gives a somewhat larger circuit.

use crate::circuit::{Circuit, Node, Signal, apply};
use rulelab_core::State;

/// `plain` for a background that goes from `before` to `after`.
pub(super) fn relative(plain: &Circuit, before: State, after: State) -> Circuit {
    let mut circuit = plain.emptied();
    // What each of the plain nodes has become.
    let mut signals: Vec<Signal> = Vec::new();
    for &node in &plain.nodes {
        let signal = match node {
            Node::False | Node::Given(_) => circuit.add(node),
            Node::Cell { plane, dy } => {
                let planes = 0..plain.outputs.len();
                let stored = planes.map(|plane| circuit.add(Node::Cell { plane, dy })).collect();
                swap_with_zero(&mut circuit, stored, before)[plane]
            }
            Node::Shift { source, dx } => circuit.shift(signals[source], dx),
            Node::Gate { inputs, table } => {
                circuit.gate(inputs.map(|input| signals[input]), |a, b, c| apply(table, [a, b, c]))
            }
        };
        signals.push(signal);
    }

    let moved = |signal: Signal| {
        if signal.is_inverted() { !signals[signal.node()] } else { signals[signal.node()] }
    };
    let outputs = plain.outputs.iter().copied().map(moved).collect();
    circuit.outputs = swap_with_zero(&mut circuit, outputs, after);
    circuit.chance = moved(plain.chance);
    circuit
}

/// The bits of a state, with 0 and `background` exchanged.
fn swap_with_zero(circuit: &mut Circuit, mut bits: Vec<Signal>, background: State) -> Vec<Signal> {
    let is_in_background = |plane: usize| background >> plane & 1 == 1;
    let Some(first) = (0..bits.len()).find(|&plane| is_in_background(plane)) else { return bits };

    // It is one of the two if the background's bits are all alike, and the others clear.
    let mut is_neither = Signal::FALSE;
    for (plane, &bit) in bits.iter().enumerate() {
        let wanted = if is_in_background(plane) { bits[first] } else { Signal::FALSE };
        is_neither = circuit.gate([is_neither, bit, wanted], |any, a, b| any | (a ^ b));
    }
    for (plane, bit) in bits.iter_mut().enumerate() {
        if is_in_background(plane) {
            *bit = circuit.select(is_neither, *bit, !*bit);
        }
    }
    bits
}
