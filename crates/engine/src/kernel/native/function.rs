//! Generated code in executable memory, and the one call into it.
#![allow(unsafe_code)]

use super::host::{self, Entry, Host};
use super::machine::Machine;
use super::registers::assemble;
use crate::circuit::Circuit;
use crate::kernel::isa::Isa;
use crate::kernel::memory::{Buffers, LANES, Layout, Words};
use crate::kernel::program::{Area, Op, Program};
use memmap2::{Mmap, MmapMut};

/// An offset of fewer words than this fits in 32 bits, as bytes.
const OFFSET_LIMIT: usize = 1 << 27;

/// How many words from its current row the code goes at most, in each buffer.
#[derive(Default)]
struct Reach {
    source_before: usize,
    source_after: usize,
    target_after: usize,
    /// `None` if it reads no given plane.
    given_after: Option<usize>,
}

impl Reach {
    /// `None` if an offset does not fit an instruction, or lies before the target or given planes.
    fn of(program: &Program) -> Option<Self> {
        let mut reach = Self::default();
        for op in &program.ops {
            match *op {
                Op::Load(Area::Source, offset) => reach.include_source(offset),
                Op::LoadBetween(offset) => {
                    reach.include_source(offset);
                    reach.include_source(offset + 1);
                }
                Op::Store(offset, _) => {
                    reach.target_after = reach.target_after.max(usize::try_from(offset).ok()?);
                }
                Op::Load(Area::Given, offset) => {
                    reach.given_after = reach.given_after.max(Some(usize::try_from(offset).ok()?));
                }
                _ => {}
            }
        }
        let in_source = reach.source_before.max(reach.source_after);
        let elsewhere = reach.target_after.max(reach.given_after.unwrap_or(0));
        (in_source.max(elsewhere) < OFFSET_LIMIT).then_some(reach)
    }

    fn include_source(&mut self, offset: isize) {
        let side = if offset < 0 { &mut self.source_before } else { &mut self.source_after };
        *side = offset.unsigned_abs().max(*side);
    }
}

pub(in crate::kernel) struct Function {
    code: Mmap,
    reach: Reach,
    scratch_words: usize,
}

impl Function {
    /// `None` if `isa` is portable, an offset does not fit an instruction, or the system refuses.
    pub fn new(circuit: &Circuit, layout: Layout, isa: Isa) -> Option<Self> {
        let machine = Host::new(isa)?;
        let program = Program::new(circuit, layout, machine.dialect());
        let reach = Reach::of(&program)?;
        let assembly = assemble(&program, machine)?;

        // The pages are never writable and executable at once, which macOS on Arm would refuse.
        let mut pages = MmapMut::map_anon(assembly.code.len()).ok()?;
        pages.copy_from_slice(&assembly.code);
        let code = pages.make_exec().ok()?;
        host::publish(&code);
        Some(Self { code, reach, scratch_words: assembly.scratch_words })
    }

    #[inline(always)]
    pub fn run(&self, buffers: Buffers<'_>, rows: usize) {
        let Buffers { source, start, target, given, scratch } = buffers;
        if scratch.len() < self.scratch_words {
            *scratch = Words::zeroed(self.scratch_words);
        }
        let reach = &self.reach;
        assert!(rows > 0 && rows.is_multiple_of(LANES));
        assert!(start >= reach.source_before && start + reach.source_after + rows <= source.len());
        assert!(reach.target_after + rows <= target.len());
        assert!(reach.given_after.is_none_or(|after| after + rows <= given.len()));

        let source = source.as_ptr().wrapping_add(start);
        let scratch = scratch.as_mut_ptr();
        host::prepare_to_run(&self.code);
        // SAFETY: `code` is executable, and holds a whole function of this signature.
        let entry = unsafe { std::mem::transmute::<*const u8, Entry>(self.code.as_ptr()) };
        // SAFETY: the `Isa` proved that the instructions exist. For each row the code touches only
        // its program's offsets, whose extremes were just checked against the slices, and
        // `scratch_words` words of scratch.
        unsafe { entry(source, target.as_mut_ptr(), given.as_ptr(), scratch, rows) };
    }
}
