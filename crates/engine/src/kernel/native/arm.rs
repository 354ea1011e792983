//! The instructions of NEON.

use super::machine::{Address, Machine, Pointer, Register, WORD_BYTES};
use crate::circuit::{INPUTS, choose};
use crate::kernel::formula::{Gates, Logic};
use crate::kernel::isa::{Isa, Level};
use crate::kernel::program::{Dialect, Op};
use dynasmrt::aarch64::Aarch64Relocation;
use dynasmrt::{DynasmApi, DynasmLabelApi, VecAssembler};
use std::collections::VecDeque;
use std::ops::Range;

pub(super) use dynasmrt::cache_control::{
    prepare_for_execution as prepare_to_run, synchronize_icache as publish,
};

/// The arguments come in x0 to x4.
pub(super) type Entry = unsafe extern "C" fn(
    source: *const u64,
    target: *mut u64,
    given: *const u64,
    scratch: *mut u64,
    rows: usize,
);

const LANES: usize = 2;
const VECTOR_BYTES: isize = LANES as isize * WORD_BYTES;
/// The one vector register that holds no value.
const SPARE: u8 = 31;
/// The general registers that a function may overwrite, beside its arguments. Apple and Windows
/// keep x18 for themselves.
const ANCHOR_REGISTERS: Range<u8> = 5..18;
/// How far from its register a load or a store can reach, at any alignment.
const NEAR: Range<isize> = -256..256;
/// How far it can reach in whole vectors.
const NEAR_VECTORS: Range<isize> = 0..4096 * VECTOR_BYTES;

macro_rules! arm {
    ($code:expr; $($instructions:tt)*) => {
        dynasmrt::dynasm!($code; .arch aarch64; $($instructions)*)
    };
}

fn base(pointer: Pointer) -> u8 {
    match pointer {
        Pointer::Source => 0,
        Pointer::Target => 1,
        Pointer::Given => 2,
        Pointer::Scratch => 3,
    }
}

/// An address as an instruction can hold it: a general register, and bytes from there.
enum Operand {
    Near(u8, i32),
    NearVector(u8, u32),
}

/// A general register that points at an address, so that the rows around it are near.
#[derive(Clone, Copy)]
struct Anchor {
    register: u8,
    address: Address,
}

pub(super) struct Host {
    code: VecAssembler<Aarch64Relocation>,
    /// From the oldest.
    anchors: VecDeque<Anchor>,
}

impl Host {
    /// `None` if `isa` is portable.
    pub fn new(isa: Isa) -> Option<Self> {
        if isa.level() == Level::Portable {
            return None;
        }
        let mut code = VecAssembler::new(0);
        // The caller keeps values in the low halves of v8 to v15.
        arm!(code;
            stp d8, d9, [sp, -64]!;
            stp d10, d11, [sp, 16];
            stp d12, d13, [sp, 32];
            stp d14, d15, [sp, 48];
            ->rows:
        );
        Some(Self { code, anchors: VecDeque::new() })
    }

    fn operand(&mut self, address: Address) -> Operand {
        let Address { pointer, bytes } = address;
        if NEAR.contains(&bytes) {
            return Operand::Near(base(pointer), bytes as i32);
        }
        if NEAR_VECTORS.contains(&bytes) && bytes % VECTOR_BYTES == 0 {
            return Operand::NearVector(base(pointer), bytes as u32);
        }
        for anchor in &self.anchors {
            let distance = bytes - anchor.address.bytes;
            if anchor.address.pointer == pointer && NEAR.contains(&distance) {
                return Operand::Near(anchor.register, distance as i32);
            }
        }
        Operand::Near(self.anchor(address), 0)
    }

    /// Points a general register at `address`.
    fn anchor(&mut self, address: Address) -> u8 {
        let register = match ANCHOR_REGISTERS.clone().nth(self.anchors.len()) {
            Some(unused) => unused,
            None => self.anchors.pop_front().expect("all the registers are in use").register,
        };
        self.anchors.push_back(Anchor { register, address });

        // An instruction holds 16 bits of a number. The addition then extends its sign.
        let bytes = address.bytes as i32 as u32;
        arm!(self.code; movz W(register), bytes & 0xffff);
        if bytes >> 16 != 0 {
            arm!(self.code; movk W(register), bytes >> 16, lsl 16);
        }
        arm!(self.code; add XSP(register), XSP(base(address.pointer)), W(register), sxtw);
        register
    }

    /// A shift, and then one that inserts. The first must not overwrite what the second reads.
    fn funnel(&mut self, by: u32, out: u8, mut low: u8, high: u8) {
        if out != high {
            arm!(self.code;
                ushr V(out).d2, V(low).d2, by;
                sli V(out).d2, V(high).d2, 64 - by
            );
            return;
        }
        if out == low {
            self.copy(SPARE.into(), low.into());
            low = SPARE;
        }
        arm!(self.code;
            shl V(out).d2, V(high).d2, 64 - by;
            sri V(out).d2, V(low).d2, by
        );
    }
}

impl Machine for Host {
    fn dialect(&self) -> Dialect {
        Dialect { gates: Gates::BinaryAndSelect, funnel: true, load_between: true }
    }

    fn lanes(&self) -> usize {
        LANES
    }

    fn register_count(&self) -> usize {
        SPARE.into()
    }

    fn load(&mut self, to: Register, from: Address) {
        let to = to as u8;
        match self.operand(from) {
            Operand::Near(base, bytes) => arm!(self.code; ldur Q(to), [XSP(base), bytes]),
            Operand::NearVector(base, bytes) => arm!(self.code; ldr Q(to), [XSP(base), bytes]),
        }
    }

    fn store(&mut self, to: Address, from: Register) {
        let from = from as u8;
        match self.operand(to) {
            Operand::Near(base, bytes) => arm!(self.code; stur Q(from), [XSP(base), bytes]),
            Operand::NearVector(base, bytes) => arm!(self.code; str Q(from), [XSP(base), bytes]),
        }
    }

    fn copy(&mut self, to: Register, from: Register) {
        let [to, from] = [to as u8, from as u8];
        arm!(self.code; mov V(to).b16, V(from).b16);
    }

    fn operate(&mut self, op: &Op, out: Register, [a, b]: [Register; 2]) {
        let [out, a, b] = [out as u8, a as u8, b as u8];
        match *op {
            Op::Fill(false) => arm!(self.code; movi V(out).b16, 0),
            Op::Fill(true) => arm!(self.code; movi V(out).b16, 255),
            Op::Binary(Logic::And, _) => arm!(self.code; and V(out).b16, V(a).b16, V(b).b16),
            Op::Binary(Logic::Or, _) => arm!(self.code; orr V(out).b16, V(a).b16, V(b).b16),
            Op::Binary(Logic::Xor, _) => arm!(self.code; eor V(out).b16, V(a).b16, V(b).b16),
            Op::Binary(Logic::AndNot, _) => arm!(self.code; bic V(out).b16, V(b).b16, V(a).b16),
            Op::ShiftUp(by, _) => arm!(self.code; shl V(out).d2, V(a).d2, by),
            Op::ShiftDown(by, _) => arm!(self.code; ushr V(out).d2, V(a).d2, by),
            Op::Funnel(by, _) => self.funnel(by, out, a, b),
            Op::Load(..) | Op::LoadBetween(_) | Op::Store(..) | Op::Ternary(..) => {
                unreachable!("these have methods of their own")
            }
        }
    }

    /// There is an instruction for each of the three inputs that a selection may overwrite.
    fn ternary(&mut self, table: u8, inputs: [Register; 3]) {
        let [a, b, c] = inputs.map(|register| register as u8);
        let [first, second, third] = INPUTS;
        if table == choose(first, second, third) {
            arm!(self.code; bsl V(a).b16, V(b).b16, V(c).b16);
        } else if table == choose(second, first, third) {
            arm!(self.code; bif V(a).b16, V(c).b16, V(b).b16);
        } else {
            assert_eq!(table, choose(third, second, first), "the dialect has only selections");
            arm!(self.code; bit V(a).b16, V(b).b16, V(c).b16);
        }
    }

    fn finish(mut self) -> Option<Vec<u8>> {
        arm!(self.code;
            add x0, x0, VECTOR_BYTES as u32;
            add x1, x1, VECTOR_BYTES as u32;
            add x2, x2, VECTOR_BYTES as u32;
            subs x4, x4, LANES as u32;
            b.ne ->rows;
            ldp d14, d15, [sp, 48];
            ldp d12, d13, [sp, 32];
            ldp d10, d11, [sp, 16];
            ldp d8, d9, [sp], 64;
            ret
        );
        self.code.finalize().ok()
    }
}
