//! Compiled rules and their kernels, kept for the next board.

use super::recent::Recent;
use super::relative::relative;
use super::step::{Made, Step};
use super::synthesis::Effort;
use super::table::Table;
use crate::bytes::{ByteRule, Lookup};
use crate::circuit::Circuit;
use crate::kernel::{Isa, Kernel, Layout};
use rulelab_core::{Background, CheckedRule, Generation, Result, World};
use std::sync::{Arc, OnceLock};

/// A background with a longer cycle would take too long to compile phase by phase.
const LONGEST_COMPILED_CYCLE: usize = 8;

/// Recently compiled rules.
#[derive(Default)]
pub struct Cache(Recent<Request, Vec<Arc<Compiled>>>);

/// All that a compilation depends on.
struct Request {
    rule: CheckedRule,
    has_background: bool,
    effort: Effort,
}

impl PartialEq for Request {
    fn eq(&self, other: &Self) -> bool {
        self.rule.is(&other.rule)
            && self.has_background == other.has_background
            && self.effort == other.effort
    }
}

impl Cache {
    /// The compiled rule for each of the world's phases.
    pub(crate) fn compile(&self, world: &World, effort: Effort) -> Result<Vec<Arc<Compiled>>> {
        let background = world.stored_background();
        let request =
            Request { rule: world.rule().clone(), has_background: !background.is_empty(), effort };
        if let Some(phases) = self.0.get(&request) {
            return Ok(phases);
        }

        let rule = world.rule();
        // For each step of the rule's own period, if the phases are to be made from those.
        let mut plain = Vec::new();
        if background.period() > LONGEST_COMPILED_CYCLE {
            for time in 0..rule.period().t.into() {
                plain.push(Step::new(rule, &Background::empty(), time).compile(effort)?.circuit);
            }
        }

        let mut phases = Vec::new();
        for generation in 0..world.phases() as Generation {
            let step = Step::new(rule, &background, generation);
            let made = match plain.get(step.time as usize) {
                Some(plain) => {
                    let circuit = plain.as_ref().map(|(circuit, source)| {
                        (relative(circuit, step.before, step.after), *source)
                    });
                    Made { circuit, table: None }
                }
                None => step.compile(effort)?,
            };
            phases.push(Arc::new(Compiled::new(step, made)?));
        }
        self.0.insert(request, phases.clone());
        Ok(phases)
    }
}

/// A rule, ready for the engines.
pub(crate) struct Compiled {
    step: Step,
    /// The step as a rule of its own, if it has a table.
    tabled: Option<CheckedRule>,
    pub circuit: Option<Circuit>,
    /// In the circuit, and more than any number without one.
    pub gates: usize,
    /// Its table, if cells can be looked up in it.
    table: Option<Table>,
    kernels: Recent<(Layout, Isa), Arc<Kernel>>,
    bytes: OnceLock<Arc<ByteRule>>,
}

impl Compiled {
    fn new(step: Step, made: Made) -> Result<Self> {
        let circuit = made.circuit.map(|(circuit, _)| circuit);
        Ok(Self {
            tabled: step.as_rule()?,
            gates: circuit.as_ref().map_or(usize::MAX, Circuit::gates),
            circuit,
            table: made.table.filter(|table| Lookup::suits(&step.rule, table)),
            step,
            kernels: Recent::default(),
            bytes: OnceLock::new(),
        })
    }

    pub fn can_look_up(&self) -> bool {
        self.table.is_some()
    }

    /// The circuit as code for one arrangement of memory.
    pub fn kernel(&self, layout: Layout, isa: Isa) -> Arc<Kernel> {
        if let Some(kernel) = self.kernels.get(&(layout, isa)) {
            return kernel;
        }
        let circuit = self.circuit.as_ref().expect("only engines for circuits ask for a kernel");
        let kernel = Arc::new(Kernel::new(circuit, layout, isa));
        self.kernels.insert((layout, isa), kernel.clone());
        kernel
    }

    /// The rule for engines that hold a byte to a cell.
    pub fn byte_rule(&self) -> Arc<ByteRule> {
        let new = || match (&self.tabled, &self.table) {
            (Some(rule), Some(table)) => ByteRule::of_lookup(rule, table),
            (Some(rule), None) => ByteRule::of_table(rule),
            (None, _) => ByteRule::of_questions(&self.step),
        };
        self.bytes.get_or_init(|| Arc::new(new())).clone()
    }
}

/// How many kernels are run in each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KernelCounts {
    /// As machine code.
    pub generated: usize,
    /// By the portable interpreter.
    pub interpreted: usize,
}

impl KernelCounts {
    /// Counts the cached kernels that were made for `isa`.
    pub(crate) fn of(phases: &[Arc<Compiled>], isa: Isa) -> Self {
        let mut counts = Self::default();
        for phase in phases {
            let entries = phase.kernels.entries();
            for (_, kernel) in entries.iter().filter(|((_, made_for), _)| *made_for == isa) {
                if kernel.is_interpreted() {
                    counts.interpreted += 1;
                } else {
                    counts.generated += 1;
                }
            }
        }
        counts
    }
}
