//! Boolean circuits of three-input gates, which simplify themselves as they are built.

use crate::given::Given;
use rustc_hash::FxHashMap;
use std::ops::Not;

/// The truth tables of a gate's three inputs, as `vpternlog` numbers them.
pub(crate) const INPUTS: [u8; 3] = [0xf0, 0xcc, 0xaa];

/// The index of [`Node::False`], which also fills a gate's unused inputs.
pub(crate) const UNUSED: usize = 0;

/// A node's value, or its complement: the node's index, then one bit that says which.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Signal(u32);

impl Signal {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);

    pub fn node(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub fn is_inverted(self) -> bool {
        self.0 & 1 == 1
    }

    fn of(node: usize, inverted: bool) -> Self {
        Self((node as u32) << 1 | u32::from(inverted))
    }
}

impl Not for Signal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// One bit for each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    False,
    /// A bit of the state of the cell `dy` rows down.
    Cell {
        plane: usize,
        dy: i32,
    },
    /// A bit that is given for the cell itself: those of [`Given`], and then whether it is a wall.
    /// Only one that is the same all along a row may be shifted.
    Given(usize),
    /// Another node's value `dx` cells to the right. This is how neighbors share work.
    Shift {
        source: usize,
        dx: i32,
    },
    /// False when all inputs are. Unused inputs come last.
    Gate {
        inputs: [usize; 3],
        table: u8,
    },
}

/// Evaluates `table` on three truth tables at once.
pub(crate) fn apply(table: u8, [a, b, c]: [u8; 3]) -> u8 {
    // Negation spreads one bit of the table over all eight.
    let entry = |index: u8| (table >> index & 1).wrapping_neg();
    let pair = |first: u8| choose(c, entry(first + 1), entry(first));
    let half = |first: u8| choose(b, pair(first + 2), pair(first));
    choose(a, half(4), half(0))
}

/// The bits of `high` where `by` is set, and of `low` elsewhere.
pub(crate) fn choose(by: u8, high: u8, low: u8) -> u8 {
    by & high | !by & low
}

fn ignores_input(table: u8, input: usize) -> bool {
    // Entries that differ only in this input lie 4, 2 or 1 bits apart.
    let distance = 4 >> input;
    (table & INPUTS[input]) >> distance == table & !INPUTS[input]
}

/// The truth table of `node` among `leaves`, which it joins if it is new and there is room.
fn table_of_leaf(leaves: &mut [usize; 3], node: usize) -> Option<u8> {
    if node == UNUSED {
        return Some(0);
    }
    let place = leaves.iter().position(|&leaf| leaf == node || leaf == UNUSED)?;
    leaves[place] = node;
    Some(INPUTS[place])
}

/// Three signals as functions of at most three nodes.
struct Expansion {
    leaves: [usize; 3],
    tables: [u8; 3],
}

/// A rule's next state as a function of bit planes.
#[derive(Clone, Debug)]
pub(crate) struct Circuit {
    /// Inputs come before the nodes that use them.
    pub nodes: Vec<Node>,
    index: FxHashMap<Node, usize>,
    /// Each plane of the next state.
    pub outputs: Vec<Signal>,
    /// Whether luck decides the next state.
    pub chance: Signal,
    pub is_random: bool,
    /// The given planes, without that of the walls.
    pub given: usize,
}

impl Circuit {
    pub fn new(given: &Given) -> Self {
        Self {
            nodes: vec![Node::False],
            index: FxHashMap::default(),
            outputs: Vec::new(),
            chance: Signal::FALSE,
            is_random: given.luck_planes() > 0,
            given: given.planes(),
        }
    }

    /// A circuit with the same given planes, and no gates.
    pub fn emptied(&self) -> Self {
        Self {
            nodes: vec![Node::False],
            index: FxHashMap::from_iter([(Node::False, UNUSED)]),
            outputs: Vec::new(),
            chance: Signal::FALSE,
            ..*self
        }
    }

    pub fn add(&mut self, node: Node) -> Signal {
        let id = *self.index.entry(node).or_insert(self.nodes.len());
        if id == self.nodes.len() {
            self.nodes.push(node);
        }
        Signal::of(id, false)
    }

    pub fn shift(&mut self, signal: Signal, dx: i32) -> Signal {
        if dx == 0 || signal.node() == UNUSED {
            return signal;
        }
        let shifted = self.add(Node::Shift { source: signal.node(), dx });
        Signal::of(shifted.node(), signal.is_inverted())
    }

    pub fn select(&mut self, by: Signal, high: Signal, low: Signal) -> Signal {
        if high == low { low } else { self.gate([by, high, low], choose) }
    }

    /// Any function of three signals. Input gates are absorbed while three inputs are enough.
    pub fn gate(&mut self, inputs: [Signal; 3], function: impl Fn(u8, u8, u8) -> u8) -> Signal {
        /// Sets of inputs, with a bit for each, from the largest.
        const SUBSETS: [u8; 8] = [0b111, 0b110, 0b101, 0b011, 0b100, 0b010, 0b001, 0b000];

        let mut gates = 0;
        for (index, input) in inputs.iter().enumerate() {
            if matches!(self.nodes[input.node()], Node::Gate { .. }) {
                gates |= 1 << index;
            }
        }
        let expansion = SUBSETS
            .into_iter()
            .filter(|absorbed| absorbed & !gates == 0)
            .find_map(|absorbed| self.expand(inputs, absorbed))
            .expect("absorbing nothing always fits");

        let table = function(INPUTS[0], INPUTS[1], INPUTS[2]);
        self.normalized(expansion.leaves, apply(table, expansion.tables))
    }

    /// Replaces the `absorbed` inputs by their own, unless that makes more than three.
    fn expand(&self, inputs: [Signal; 3], absorbed: u8) -> Option<Expansion> {
        let mut leaves = [UNUSED; 3];
        let mut table_of = |node: usize| table_of_leaf(&mut leaves, node);
        let mut tables = [0; 3];
        for (index, input) in inputs.iter().enumerate() {
            let plain = match self.nodes[input.node()] {
                Node::Gate { inputs: [a, b, c], table } if absorbed >> index & 1 == 1 => {
                    apply(table, [table_of(a)?, table_of(b)?, table_of(c)?])
                }
                _ => table_of(input.node())?,
            };
            tables[index] = if input.is_inverted() { !plain } else { plain };
        }
        Some(Expansion { leaves, tables })
    }

    /// One spelling for each function, so that equal gates are shared.
    fn normalized(&mut self, mut leaves: [usize; 3], table: u8) -> Signal {
        for (index, leaf) in leaves.iter_mut().enumerate() {
            if ignores_input(table, index) {
                *leaf = UNUSED;
            }
        }

        let mut inputs = leaves;
        inputs.sort_unstable_by(|a, b| b.cmp(a));
        let moved = |leaf: usize| {
            let place = inputs.iter().position(|&input| leaf != UNUSED && input == leaf);
            place.map_or(0, |place| INPUTS[place])
        };
        let table = apply(table, leaves.map(moved));

        // The lowest entry is for inputs that are all false, where a gate must be false too.
        let inverted = table & 1 == 1;
        let table = if inverted { !table } else { table };
        let node = match inputs {
            [only, UNUSED, UNUSED] => only,
            _ => self.add(Node::Gate { inputs, table }).node(),
        };
        Signal::of(node, inverted)
    }

    /// The same circuit with every wall held at state 0.
    pub fn with_walls(&self) -> Self {
        let mut walled = self.clone();
        let wall = walled.add(Node::Given(self.given));
        for (plane, &output) in self.outputs.iter().enumerate() {
            walled.outputs[plane] = walled.select(wall, Signal::FALSE, output);
        }
        walled.chance = walled.select(wall, Signal::FALSE, self.chance);
        walled
    }

    /// The gates and shifts that the outputs need.
    pub fn gates(&self) -> usize {
        let mut needed = vec![false; self.nodes.len()];
        for output in &self.outputs {
            needed[output.node()] = true;
        }

        let mut count = 0;
        for (id, node) in self.nodes.iter().enumerate().rev() {
            let inputs = match node {
                Node::Gate { inputs, .. } if needed[id] => &inputs[..],
                Node::Shift { source, .. } if needed[id] => std::slice::from_ref(source),
                _ => continue,
            };
            for &input in inputs {
                needed[input] = true;
            }
            count += 1;
        }
        count
    }
}
