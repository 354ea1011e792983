//! Gives a program's values registers.
//!
//! When registers run out, the value that is needed last gives up its own.

use super::machine::{Address, Machine, Pointer, Register};
use crate::circuit::{INPUTS, apply};
use crate::kernel::program::{Op, Program, Value};

pub(super) struct Assembly {
    pub code: Vec<u8>,
    pub scratch_words: usize,
}

pub(super) fn assemble(program: &Program, machine: impl Machine) -> Option<Assembly> {
    let mut assembler = Assembler {
        uses: program.uses(),
        holders: vec![None; machine.register_count()],
        addresses: vec![None; program.ops.len()],
        free_slots: Vec::new(),
        scratch_words: 0,
        machine,
    };
    for (value, op) in program.ops.iter().enumerate() {
        assembler.operation(value, op);
    }
    Some(Assembly { code: assembler.machine.finish()?, scratch_words: assembler.scratch_words })
}

struct Assembler<M> {
    machine: M,
    /// For each value, the operations still to use it, last first.
    uses: Vec<Vec<usize>>,
    /// The value in each register.
    holders: Vec<Option<Value>>,
    /// Where each value can be loaded from, if anywhere.
    addresses: Vec<Option<Address>>,
    free_slots: Vec<Address>,
    scratch_words: usize,
}

impl<M: Machine> Assembler<M> {
    /// Room in the scratch for one vector.
    fn take_slot(&mut self) -> Address {
        if let Some(slot) = self.free_slots.pop() {
            return slot;
        }
        let slot = Address::of_word(Pointer::Scratch, self.scratch_words as isize);
        self.scratch_words += self.machine.lanes();
        slot
    }

    /// A free register, or else the one whose value is needed last and is not in `keep`.
    fn cheapest_register(&self, keep: &[Value]) -> Register {
        if let Some(free) = self.holders.iter().position(Option::is_none) {
            return free;
        }
        let next_use = |&register: &Register| match self.holders[register] {
            Some(held) if keep.contains(&held) => 0,
            Some(held) => self.uses[held].last().copied().unwrap_or(usize::MAX),
            None => usize::MAX,
        };
        (0..self.holders.len()).max_by_key(next_use).expect("there are registers")
    }

    /// A register for `value`, taken from none of `keep`.
    fn claim(&mut self, value: Value, keep: &[Value]) -> Register {
        let register = self.cheapest_register(keep);
        if let Some(evicted) = self.holders[register].replace(value)
            && self.addresses[evicted].is_none()
        {
            let slot = self.take_slot();
            self.addresses[evicted] = Some(slot);
            self.machine.store(slot, register);
        }
        register
    }

    fn holder(&self, value: Value) -> Option<Register> {
        self.holders.iter().position(|&held| held == Some(value))
    }

    /// The register of `value`, which is loaded if it is in none.
    fn fetch(&mut self, value: Value, keep: &[Value]) -> Register {
        if let Some(register) = self.holder(value) {
            return register;
        }
        let register = self.claim(value, keep);
        let address = self.addresses[value].expect("a value in no register is in memory");
        self.machine.load(register, address);
        register
    }

    /// Notes one use of `value`, and frees its register and slot after the last.
    fn release(&mut self, value: Value) {
        self.uses[value].pop();
        if !self.uses[value].is_empty() {
            return;
        }
        if let Some(register) = self.holder(value) {
            self.holders[register] = None;
        }
        if let Some(address) = self.addresses[value]
            && address.pointer == Pointer::Scratch
        {
            self.free_slots.push(address);
        }
    }

    fn operation(&mut self, value: Value, op: &Op) {
        // A load waits until its value is needed.
        if let Some(address) = Address::of_load(op) {
            self.addresses[value] = Some(address);
            return;
        }

        let mut registers = [0; 3];
        for (register, &input) in registers.iter_mut().zip(op.inputs()) {
            *register = self.fetch(input, op.inputs());
        }
        for &input in op.inputs() {
            self.release(input);
        }

        match *op {
            Op::Store(offset, _) => {
                self.machine.store(Address::of_word(Pointer::Target, offset), registers[0]);
            }
            Op::Ternary(table, inputs) => self.ternary(value, table, inputs, registers),
            _ => {
                let out = self.claim(value, &[]);
                self.machine.operate(op, out, [registers[0], registers[1]]);
            }
        }
    }

    /// The instruction overwrites its first input, so an input that is no longer needed goes first.
    fn ternary(
        &mut self,
        value: Value,
        table: u8,
        inputs: [Value; 3],
        mut registers: [Register; 3],
    ) {
        let mut tables = INPUTS;
        if let Some(spent) = inputs.iter().position(|&input| self.uses[input].is_empty()) {
            registers.swap(0, spent);
            tables.swap(0, spent);
            self.holders[registers[0]] = Some(value);
        } else {
            let copy = self.claim(value, &inputs);
            self.machine.copy(copy, registers[0]);
            registers[0] = copy;
        }
        self.machine.ternary(apply(table, tables), registers);
    }
}
