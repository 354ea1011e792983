//! Chooses between generated code and the interpreter.

use super::interpreter::Interpreter;
use super::isa::Isa;
use super::memory::{Buffers, Layout};
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use super::native;
use crate::circuit::Circuit;

enum BackEnd {
    Interpreted(Interpreter),
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    Native(native::Function),
}

impl BackEnd {
    #[cfg_attr(not(any(target_arch = "x86_64", target_arch = "aarch64")), expect(unused_variables))]
    fn new(circuit: &Circuit, layout: Layout, isa: Isa) -> Self {
        // A system may forbid generated code; the interpreter then gives the same answer.
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        if let Some(function) = native::Function::new(circuit, layout, isa) {
            return Self::Native(function);
        }
        Self::Interpreted(Interpreter::new(circuit, layout))
    }
}

pub(crate) struct Kernel(BackEnd);

impl Kernel {
    pub fn new(circuit: &Circuit, layout: Layout, isa: Isa) -> Self {
        if layout.walls {
            Self(BackEnd::new(&circuit.with_walls(), layout, isa))
        } else {
            Self(BackEnd::new(circuit, layout, isa))
        }
    }

    pub fn is_interpreted(&self) -> bool {
        matches!(self.0, BackEnd::Interpreted(_))
    }

    /// Steps `rows` words down the column, a multiple of [`LANES`](super::LANES).
    #[inline(always)]
    pub fn run(&self, buffers: Buffers<'_>, rows: usize) {
        match &self.0 {
            BackEnd::Interpreted(interpreter) => interpreter.run(buffers, rows),
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            BackEnd::Native(function) => function.run(buffers, rows),
        }
    }
}
