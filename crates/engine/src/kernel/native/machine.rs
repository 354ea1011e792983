//! What the giving of registers needs of a processor.

use crate::kernel::program::{Area, Dialect, Op};

pub(super) const WORD_BYTES: isize = 8;

/// A vector register, numbered from 0.
pub(super) type Register = usize;

/// The pointers that the code is called with. All but the scratch move down the rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pointer {
    Source,
    Target,
    Given,
    Scratch,
}

#[derive(Clone, Copy)]
pub(super) struct Address {
    pub pointer: Pointer,
    pub bytes: isize,
}

impl Address {
    pub fn of_word(pointer: Pointer, offset: isize) -> Self {
        Self { pointer, bytes: WORD_BYTES * offset }
    }

    /// What `op` reads, if it is a load.
    pub fn of_load(op: &Op) -> Option<Self> {
        match *op {
            Op::Load(Area::Source, offset) => Some(Self::of_word(Pointer::Source, offset)),
            Op::Load(Area::Given, offset) => Some(Self::of_word(Pointer::Given, offset)),
            Op::LoadBetween(offset) => {
                Some(Self { pointer: Pointer::Source, bytes: WORD_BYTES * offset + WORD_BYTES / 2 })
            }
            _ => None,
        }
    }
}

/// Encodes the body of a loop over rows.
pub(super) trait Machine {
    fn dialect(&self) -> Dialect;
    /// Words in a vector.
    fn lanes(&self) -> usize;
    fn register_count(&self) -> usize;
    fn load(&mut self, to: Register, from: Address);
    fn store(&mut self, to: Address, from: Register);
    fn copy(&mut self, to: Register, from: Register);
    /// An operation with at most two inputs. `out` may be either of them.
    fn operate(&mut self, op: &Op, out: Register, inputs: [Register; 2]);
    /// A gate of the dialect, with its inputs in any order. It overwrites the first.
    fn ternary(&mut self, table: u8, inputs: [Register; 3]);
    /// Closes the loop, and gives the whole function unless something could not be encoded.
    fn finish(self) -> Option<Vec<u8>>;
}
