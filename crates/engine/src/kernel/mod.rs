//! Kernels: a circuit made into code for one arrangement of memory and one instruction set.
//!
//! A word holds 64 cells of a row. Words are stored down each column, so a vector holds adjacent
//! rows, the neighbor above is a load one word earlier, and the one beside is a shift. A gate's
//! truth table is an immediate of `vpternlog`, which is why code is generated while the program
//! runs.

mod back_end;
mod formula;
mod gates;
mod interpreter;
mod isa;
mod memory;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod native;
mod program;

pub(crate) use back_end::Kernel;
pub use isa::Isa;
pub(crate) use memory::{Buffers, Columns, LANES, Layout, Words};
