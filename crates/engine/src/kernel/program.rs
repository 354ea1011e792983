//! A circuit laid over a block of columns, as straight-line operations on words.

use super::formula::{Formula, Gates, Logic};
use super::memory::{Columns, Layout};
use crate::circuit::{Circuit, INPUTS, Node, Signal, UNUSED, apply, choose};
use rustc_hash::FxHashMap;

/// The index of the operation that makes a value.
pub(super) type Value = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Area {
    Source,
    Given,
}

/// Offsets count words from the first one worked on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Op {
    Load(Area, isize),
    /// The word of the source that starts half a word past this offset.
    LoadBetween(isize),
    /// This bit in every place.
    Fill(bool),
    Binary(Logic, [Value; 2]),
    Ternary(u8, [Value; 3]),
    ShiftUp(u32, [Value; 1]),
    ShiftDown(u32, [Value; 1]),
    /// The low word of a low and a high word shifted down together.
    Funnel(u32, [Value; 2]),
    Store(isize, [Value; 1]),
}

impl Op {
    pub fn inputs(&self) -> &[Value] {
        match self {
            Self::Load(..) | Self::LoadBetween(_) | Self::Fill(_) => &[],
            Self::Ternary(_, inputs) => inputs,
            Self::Binary(_, inputs) | Self::Funnel(_, inputs) => inputs,
            Self::ShiftUp(_, inputs) | Self::ShiftDown(_, inputs) | Self::Store(_, inputs) => {
                inputs
            }
        }
    }
}

/// Which operations a back end has beyond the plain ones.
#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub gates: Gates,
    pub funnel: bool,
    pub load_between: bool,
}

pub(super) struct Program {
    /// Inputs come before the operations that use them.
    pub ops: Vec<Op>,
}

impl Program {
    pub fn new(circuit: &Circuit, layout: Layout, dialect: Dialect) -> Self {
        let mut outputs = circuit.outputs.clone();
        if layout.columns == Columns::Alone && circuit.is_random {
            outputs.push(circuit.chance);
        }
        let columns = match layout.columns {
            Columns::Several(columns) => columns,
            Columns::Alone => 1,
        };

        let mut writer = Writer {
            circuit,
            layout,
            dialect,
            columns,
            ops: Vec::new(),
            known: FxHashMap::default(),
            values: vec![None; circuit.nodes.len() * (columns + 2)],
        };
        for column in 0..columns as isize {
            for (plane, &output) in outputs.iter().enumerate() {
                let value = writer.signal(output, column);
                let offset = writer.offset(column, circuit.outputs.len(), plane);
                writer.ops.push(Op::Store(offset, [value]));
            }
        }
        Self { ops: writer.ops }
    }

    /// For each value, the operations that use it, last first.
    pub fn uses(&self) -> Vec<Vec<usize>> {
        let mut uses = vec![Vec::new(); self.ops.len()];
        for (index, op) in self.ops.iter().enumerate().rev() {
            for &input in op.inputs() {
                uses[input].push(index);
            }
        }
        uses
    }
}

struct Writer<'a> {
    circuit: &'a Circuit,
    layout: Layout,
    dialect: Dialect,
    columns: usize,
    ops: Vec<Op>,
    known: FxHashMap<Op, Value>,
    /// By column from -1, then by node.
    values: Vec<Option<Value>>,
}

impl Writer<'_> {
    /// Adds `op`, unless an equal one is there already.
    fn emit(&mut self, op: Op) -> Value {
        *self.known.entry(op).or_insert_with(|| {
            self.ops.push(op);
            self.ops.len() - 1
        })
    }

    /// Where a plane starts, in a buffer with `planes` to a column.
    fn offset(&self, column: isize, planes: usize, plane: usize) -> isize {
        (column * planes as isize + plane as isize) * self.layout.stride as isize
    }

    fn signal(&mut self, signal: Signal, column: isize) -> Value {
        if !signal.is_inverted() {
            return self.node(signal.node(), column);
        }
        match self.circuit.nodes[signal.node()] {
            Node::False => self.emit(Op::Fill(true)),
            Node::Gate { inputs, table } if self.dialect.gates == Gates::All => {
                self.gate(inputs, !table, column)
            }
            _ => {
                let inputs = [self.node(signal.node(), column), self.emit(Op::Fill(true))];
                self.emit(Op::Binary(Logic::Xor, inputs))
            }
        }
    }

    fn node(&mut self, node: usize, column: isize) -> Value {
        let slot = (column + 1) as usize * self.circuit.nodes.len() + node;
        if let Some(value) = self.values[slot] {
            return value;
        }
        let value = match self.circuit.nodes[node] {
            Node::False => self.emit(Op::Fill(false)),
            Node::Cell { plane, dy } => {
                let start = self.offset(column, self.circuit.outputs.len(), plane);
                self.cell(start, dy as isize)
            }
            Node::Given(plane) => {
                let planes = self.circuit.given + usize::from(self.layout.walls);
                // A plane that is read from beside the block is the same all along a row.
                let column = column.clamp(0, self.columns as isize - 1);
                self.emit(Op::Load(Area::Given, self.offset(column, planes, plane)))
            }
            Node::Shift { source, dx } => self.shift(source, dx, column),
            Node::Gate { inputs, table } => self.gate(inputs, table, column),
        };
        self.values[slot] = Some(value);
        value
    }

    /// The cells `dy` rows down in the plane at `start`.
    fn cell(&mut self, start: isize, dy: isize) -> Value {
        if self.layout.columns != Columns::Alone {
            return self.emit(Op::Load(Area::Source, start + dy));
        }

        // With two rows to a word, an odd distance falls between two words.
        let offset = start + dy.div_euclid(2);
        if dy % 2 == 0 {
            return self.emit(Op::Load(Area::Source, offset));
        }
        if self.dialect.load_between {
            return self.emit(Op::LoadBetween(offset));
        }
        // A word's first row is its high half on a big-endian processor.
        let order = if cfg!(target_endian = "big") { [1, 0] } else { [0, 1] };
        let words = order.map(|word| self.emit(Op::Load(Area::Source, offset + word)));
        self.emit(Op::Funnel(32, words))
    }

    /// The value of `source` for the cells `dx` to the right, which are in higher bits.
    fn shift(&mut self, source: usize, dx: i32, column: isize) -> Value {
        if self.layout.columns == Columns::Alone {
            let word = [self.node(source, column)];
            let by = dx.unsigned_abs();
            return self.emit(if dx > 0 { Op::ShiftDown(by, word) } else { Op::ShiftUp(by, word) });
        }

        // The cells straddle two columns, and start `by` bits into the first.
        let first = if dx > 0 { column } else { column - 1 };
        let by = dx.rem_euclid(64) as u32;
        let low = self.node(source, first);
        let high = self.node(source, first + 1);
        if self.dialect.funnel {
            return self.emit(Op::Funnel(by, [low, high]));
        }
        let parts = [self.emit(Op::ShiftDown(by, [low])), self.emit(Op::ShiftUp(64 - by, [high]))];
        self.emit(Op::Binary(Logic::Or, parts))
    }

    fn gate(&mut self, inputs: [usize; 3], table: u8, column: isize) -> Value {
        // An unused input comes last, and any value will do for it.
        let nodes = inputs.map(|input| if input == UNUSED { inputs[0] } else { input });
        let values = nodes.map(|node| self.node(node, column));
        if self.dialect.gates == Gates::All {
            return self.emit(Op::Ternary(table, values));
        }
        if inputs[2] == UNUSED {
            return self.formula(apply(table, [INPUTS[0], INPUTS[1], 0]), values);
        }
        self.formula(table, values)
    }

    /// A gate as smaller operations.
    fn formula(&mut self, table: u8, values: [Value; 3]) -> Value {
        let op = match Formula::shortest(table, self.dialect.gates) {
            Some(Formula::Binary(logic, parts)) => {
                Op::Binary(logic, parts.map(|part| self.formula(part, values)))
            }
            Some(Formula::Select(parts)) => {
                let [by, high, low] = INPUTS;
                Op::Ternary(choose(by, high, low), parts.map(|part| self.formula(part, values)))
            }
            None => {
                let input = INPUTS.iter().position(|&input| input == table);
                return values[input.expect("a table with no formula is an input")];
            }
        };
        self.emit(op)
    }
}
