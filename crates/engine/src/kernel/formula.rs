//! Three-input gates as smaller operations, for back ends that have only those.

use crate::circuit::{INPUTS, choose};
use std::sync::LazyLock;

/// How many truth tables are false when their inputs are, but not always.
const GATE_TABLES: usize = 127;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Logic {
    And,
    Or,
    Xor,
    /// The second input, where the first is clear.
    AndNot,
}

impl Logic {
    pub fn apply(self, a: u8, b: u8) -> u8 {
        match self {
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::AndNot => !a & b,
        }
    }
}

/// The gates that a back end has as single operations.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gates {
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    Binary,
    #[cfg_attr(not(target_arch = "aarch64"), allow(dead_code))]
    BinaryAndSelect,
    All,
}

/// A truth table as an operation on others.
#[derive(Clone, Copy)]
pub(super) enum Formula {
    Binary(Logic, [u8; 2]),
    /// The second where the first is set, and the third elsewhere.
    Select([u8; 3]),
}

/// By truth table.
type Formulas = [Option<Formula>; 256];

impl Formula {
    /// The shortest formula for a table that is false when its inputs are. An input has none.
    pub fn shortest(table: u8, gates: Gates) -> Option<Self> {
        static BINARY: LazyLock<Formulas> = LazyLock::new(|| shortest_formulas(&[binaries]));
        static BOTH: LazyLock<Formulas> =
            LazyLock::new(|| shortest_formulas(&[binaries, selections]));
        let formulas = if matches!(gates, Gates::Binary) { &BINARY } else { &BOTH };
        formulas[usize::from(table)]
    }

    fn table(self) -> u8 {
        match self {
            Self::Binary(logic, [left, right]) => logic.apply(left, right),
            Self::Select([by, high, low]) => choose(by, high, low),
        }
    }
}

/// Entry n lists the tables that take n operations.
type BySize = [Vec<u8>];

/// Each of `kinds` lists its formulas of the next size.
fn shortest_formulas(kinds: &[fn(&BySize) -> Vec<Formula>]) -> Formulas {
    let mut formulas = [None; 256];
    let mut by_size = vec![INPUTS.to_vec()];
    while by_size.iter().map(Vec::len).sum::<usize>() < GATE_TABLES {
        let mut found = Vec::new();
        for formula in kinds.iter().flat_map(|kind| kind(&by_size)) {
            let table = formula.table();
            let known = &mut formulas[usize::from(table)];
            if table != 0 && !INPUTS.contains(&table) && known.is_none() {
                *known = Some(formula);
                found.push(table);
            }
        }
        by_size.push(found);
    }
    formulas
}

/// The pairs of tables whose sizes add up to the greatest in `by_size`.
fn pairs(by_size: &BySize) -> Vec<[u8; 2]> {
    let mut pairs = Vec::new();
    for (lefts, rights) in by_size.iter().zip(by_size.iter().rev()) {
        for &left in lefts {
            pairs.extend(rights.iter().map(|&right| [left, right]));
        }
    }
    pairs
}

fn binaries(by_size: &BySize) -> Vec<Formula> {
    let logics = [Logic::Xor, Logic::And, Logic::Or, Logic::AndNot];
    let of_pair = |pair| logics.map(|logic| Formula::Binary(logic, pair));
    pairs(by_size).into_iter().flat_map(of_pair).collect()
}

fn selections(by_size: &BySize) -> Vec<Formula> {
    let mut formulas = Vec::new();
    for (size, choosers) in by_size.iter().enumerate() {
        for [high, low] in pairs(&by_size[..by_size.len() - size]) {
            formulas.extend(choosers.iter().map(|&by| Formula::Select([by, high, low])));
        }
    }
    formulas
}
