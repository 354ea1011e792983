//! The instructions of AVX2 and AVX-512.

mod vector;

use super::machine::{Address, Machine, Pointer, Register, WORD_BYTES};
use crate::kernel::formula::{Gates, Logic};
use crate::kernel::isa::{Isa, Level};
use crate::kernel::program::{Dialect, Op};
use iced_x86::Register::{R8, RCX, RDI, RDX, RSI};
use iced_x86::{Code, Encoder, IcedError, Instruction, MemoryOperand};
use vector::{FUNNEL, TERNARY, Vector};

pub(super) type Entry = unsafe extern "sysv64" fn(
    source: *const u64,
    target: *mut u64,
    given: *const u64,
    scratch: *mut u64,
    rows: usize,
);

// The arguments, where the System V convention passes them.
const ROWS: iced_x86::Register = R8;

fn base(pointer: Pointer) -> iced_x86::Register {
    match pointer {
        Pointer::Source => RDI,
        Pointer::Target => RSI,
        Pointer::Given => RDX,
        Pointer::Scratch => RCX,
    }
}

fn operand(address: Address) -> MemoryOperand {
    MemoryOperand::with_base_displ(base(address.pointer), address.bytes as i64)
}

/// The processor itself sees to it that code which was written is the code that runs.
pub(super) fn publish(_code: &[u8]) {}

#[inline(always)]
pub(super) fn prepare_to_run(_code: &[u8]) {}

pub(super) struct Host {
    vector: Vector,
    has_funnel: bool,
    encoder: Encoder,
    /// Bytes of code so far, unless an instruction could not be encoded.
    length: Option<usize>,
}

impl Host {
    /// `None` if `isa` is portable.
    pub fn new(isa: Isa) -> Option<Self> {
        let vector = match isa.level() {
            Level::Portable => return None,
            Level::Avx2 => Vector::Ymm,
            Level::Avx512 | Level::Avx512Vbmi2 => Vector::Zmm,
        };
        let has_funnel = isa.level() == Level::Avx512Vbmi2;
        Some(Self { vector, has_funnel, encoder: Encoder::new(64), length: Some(0) })
    }

    fn emit(&mut self, instruction: Result<Instruction, IcedError>) {
        let Some(length) = self.length else { return };
        let added = instruction.and_then(|known| self.encoder.encode(&known, length as u64));
        self.length = added.ok().map(|added| length + added);
    }
}

impl Machine for Host {
    fn dialect(&self) -> Dialect {
        let gates = if self.vector == Vector::Zmm { Gates::All } else { Gates::Binary };
        Dialect { gates, funnel: self.has_funnel, load_between: true }
    }

    fn lanes(&self) -> usize {
        self.vector.lanes()
    }

    fn register_count(&self) -> usize {
        self.vector.register_count()
    }

    fn load(&mut self, to: Register, from: Address) {
        self.emit(Instruction::with2(self.vector.load(), self.vector.register(to), operand(from)));
    }

    fn store(&mut self, to: Address, from: Register) {
        self.emit(Instruction::with2(self.vector.store(), operand(to), self.vector.register(from)));
    }

    fn copy(&mut self, to: Register, from: Register) {
        let [to, from] = [to, from].map(|register| self.vector.register(register));
        self.emit(Instruction::with2(self.vector.load(), to, from));
    }

    fn operate(&mut self, op: &Op, out: Register, [a, b]: [Register; 2]) {
        const ALWAYS_TRUE: u32 = 0xff;
        let vector = self.vector;
        let [out, a, b] = [out, a, b].map(|register| vector.register(register));
        self.emit(match *op {
            // Whatever a register holds, it differs from itself nowhere and equals itself everywhere.
            Op::Fill(false) => Instruction::with3(vector.logic(Logic::Xor), out, out, out),
            Op::Fill(true) if vector == Vector::Ymm => {
                Instruction::with3(Code::VEX_Vpcmpeqq_ymm_ymm_ymmm256, out, out, out)
            }
            Op::Fill(true) => Instruction::with4(TERNARY, out, out, out, ALWAYS_TRUE),
            Op::Binary(logic, _) => Instruction::with3(vector.logic(logic), out, a, b),
            Op::ShiftUp(by, _) => Instruction::with3(vector.shift_up(), out, a, by),
            Op::ShiftDown(by, _) => Instruction::with3(vector.shift_down(), out, a, by),
            Op::Funnel(by, _) => Instruction::with4(FUNNEL, out, a, b, by),
            Op::Load(..) | Op::LoadBetween(_) | Op::Store(..) | Op::Ternary(..) => {
                unreachable!("these have methods of their own")
            }
        });
    }

    fn ternary(&mut self, table: u8, inputs: [Register; 3]) {
        let [a, b, c] = inputs.map(|register| self.vector.register(register));
        self.emit(Instruction::with4(TERNARY, a, b, c, u32::from(table)));
    }

    fn finish(mut self) -> Option<Vec<u8>> {
        let lanes = self.lanes() as i32;
        for pointer in [Pointer::Source, Pointer::Target, Pointer::Given] {
            let bytes = WORD_BYTES as i32 * lanes;
            self.emit(Instruction::with2(Code::Add_rm64_imm8, base(pointer), bytes));
        }
        self.emit(Instruction::with2(Code::Sub_rm64_imm8, ROWS, lanes));
        self.emit(Instruction::with_branch(Code::Jne_rel32_64, 0));
        // The caller's SSE code would be slow while the upper halves of registers are in use.
        self.emit(Ok(Instruction::with(Code::VEX_Vzeroupper)));
        self.emit(Ok(Instruction::with(Code::Retnq)));
        self.length.map(|_| self.encoder.take_buffer())
    }
}
