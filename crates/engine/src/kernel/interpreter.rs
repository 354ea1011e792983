//! The portable back end. Each operation runs over a block of rows, so that choosing it costs
//! little and the compiler can use whatever vectors the target always has.

use super::formula::Gates;
use super::gates::{self, Operation};
use super::memory::{Buffers, LANES, Layout, Words};
use super::program::{Area, Dialect, Op, Program};
use crate::circuit::{Circuit, INPUTS};

/// The words of scratch that stay in the first-level cache.
const CACHED_WORDS: usize = 2048;
const SHORTEST_BLOCK: usize = 64;
const DIALECT: Dialect = Dialect { gates: Gates::All, funnel: true, load_between: false };

/// Where a value is.
#[derive(Clone, Copy)]
enum Place {
    Memory(Area, isize),
    /// A block of the scratch.
    Slot(usize),
}

/// Where a result goes.
#[derive(Clone, Copy)]
enum Output {
    Target(isize),
    Slot(usize),
}

#[derive(Clone, Copy)]
struct Step {
    operation: Operation,
    shift: u32,
    inputs: [Place; 3],
    output: Output,
}

impl Step {
    /// `places` has those of the values before it.
    fn new(op: Op, places: &[Place], output: Output) -> Self {
        let (operation, shift): (Operation, u32) = match op {
            Op::Fill(ones) => (gates::gate(if ones { !0 } else { 0 }), 0),
            Op::Binary(logic, _) => (gates::gate(logic.apply(INPUTS[0], INPUTS[1])), 0),
            Op::Ternary(table, _) => (gates::gate(table), 0),
            Op::ShiftUp(by, _) => (gates::shift_up, by),
            Op::ShiftDown(by, _) => (gates::shift_down, by),
            Op::Funnel(by, _) => (gates::funnel, by),
            Op::Store(..) => (gates::gate(INPUTS[0]), 0),
            Op::Load(..) | Op::LoadBetween(_) => {
                unreachable!("loads are places, and the dialect has no others")
            }
        };
        // An input that the operation lacks makes no difference.
        let mut inputs = [Place::Memory(Area::Source, 0); 3];
        for (input, &value) in inputs.iter_mut().zip(op.inputs()) {
            *input = places[value];
        }
        Self { operation, shift, inputs, output }
    }
}

pub(super) struct Interpreter {
    steps: Vec<Step>,
    slots: usize,
    /// Rows in a block.
    block: usize,
}

impl Interpreter {
    pub fn new(circuit: &Circuit, layout: Layout) -> Self {
        let program = Program::new(circuit, layout, DIALECT);
        let uses = program.uses();
        let mut places = Vec::new();
        let mut free = Vec::new();
        let mut slots = 0;
        let mut steps: Vec<Step> = Vec::new();
        for (index, &op) in program.ops.iter().enumerate() {
            match op {
                Op::Load(area, offset) => places.push(Place::Memory(area, offset)),
                Op::Store(offset, [value]) => {
                    // A value that was just made, and is only stored, needs no copy.
                    let is_fresh = value + 1 == index && uses[value].len() == 1;
                    match steps.last_mut() {
                        Some(last) if is_fresh && matches!(places[value], Place::Slot(_)) => {
                            last.output = Output::Target(offset);
                        }
                        _ => steps.push(Step::new(op, &places, Output::Target(offset))),
                    }
                    // A store has no value, but keeps its number.
                    places.push(places[value]);
                }
                _ => {
                    let slot = free.pop().unwrap_or(slots);
                    slots = slots.max(slot + 1);
                    steps.push(Step::new(op, &places, Output::Slot(slot)));
                    places.push(Place::Slot(slot));
                }
            }

            // A slot is free again after the last use of its value.
            for &value in op.inputs() {
                if let Place::Slot(slot) = places[value]
                    && uses[value][0] == index
                    && !free.contains(&slot)
                {
                    free.push(slot);
                }
            }
        }
        let block = (CACHED_WORDS / slots.max(1)).next_multiple_of(LANES).max(SHORTEST_BLOCK);
        Self { steps, slots, block }
    }

    #[inline(never)]
    pub fn run(&self, buffers: Buffers<'_>, rows: usize) {
        let Buffers { source, start, target, given, scratch } = buffers;
        let block = self.block;
        if scratch.len() < self.slots * block {
            *scratch = Words::zeroed(self.slots * block);
        }
        let scratch = &mut scratch[..];
        for first in (0..rows).step_by(block) {
            let length = block.min(rows - first);
            for step in &self.steps {
                // The slots on each side of the output can be read while it is written.
                let (before, out, after): (&[u64], _, &[u64]) = match step.output {
                    Output::Target(offset) => {
                        (scratch, &mut target[first.wrapping_add_signed(offset)..], &[])
                    }
                    Output::Slot(slot) => {
                        let (before, rest) = scratch.split_at_mut(slot * block);
                        let (own, after) = rest.split_at_mut(block);
                        (before, own, after)
                    }
                };
                let read = |place| match place {
                    Place::Memory(Area::Source, offset) => {
                        &source[(start + first).wrapping_add_signed(offset)..][..length]
                    }
                    Place::Memory(Area::Given, offset) => {
                        &given[first.wrapping_add_signed(offset)..][..length]
                    }
                    Place::Slot(slot) if slot * block < before.len() => {
                        &before[slot * block..][..length]
                    }
                    Place::Slot(slot) => &after[(slot - 1) * block - before.len()..][..length],
                };
                let [a, b, c] = step.inputs;
                (step.operation)(&mut out[..length], [read(a), read(b), read(c)], step.shift);
            }
        }
    }
}
