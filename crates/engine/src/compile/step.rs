//! One step of a rule's period, and the choice of how to compile it.

use super::blocks::by_partners;
use super::lower::lower;
use super::shape::Shape;
use super::synthesis::{Effort, synthesize};
use super::table::Table;
use crate::circuit::Circuit;
use rulelab_core::questions::{Decisions, Stepping};
use rulelab_core::{Background, CheckedRule, Generation, Phase, Result, State, relative_rule};

/// A table up to this size is quickly made, and its structure may give a smaller circuit.
const SMALL_TABLE: usize = 1 << 18;

/// A rule at one time, acting on differences from a background.
#[derive(Clone)]
pub(crate) struct Step {
    pub rule: CheckedRule,
    /// The generation, modulo the rule's period.
    pub time: u32,
    /// The background before the step.
    pub before: State,
    pub after: State,
}

/// What a circuit was compiled from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Questions,
    Table,
}

/// What came of compiling a step.
pub(super) struct Made {
    /// The smallest that was found, if any is small enough to pay.
    pub circuit: Option<(Circuit, Source)>,
    /// If it was made on the way.
    pub table: Option<Table>,
}

impl Step {
    pub fn new(rule: &CheckedRule, background: &Background, generation: Generation) -> Self {
        Self {
            rule: rule.clone(),
            time: Phase::at_time(rule.period(), generation).t,
            before: background.at(generation),
            after: background.at(generation + 1),
        }
    }

    pub fn told_time(&self) -> i32 {
        self.rule.told_time(self.time) as i32
    }

    /// The step as a rule of its own, if it has a table.
    pub fn as_rule(&self) -> Result<Option<CheckedRule>> {
        if !self.rule.has_table() {
            return Ok(None);
        }
        relative_rule(&self.rule, self.before, self.after).map(Some)
    }

    pub(super) fn compile(&self, effort: Effort) -> Result<Made> {
        let decisions = self.rule.decisions().and_then(Result::ok);
        let lowered = decisions.and_then(|decisions| self.circuit_of(decisions, effort));
        let has_small_table = || Shape::declared(&self.rule).entries(&self.rule) <= SMALL_TABLE;

        let mut table = None;
        let mut synthesized = None;
        if (lowered.is_none() || (effort == Effort::Thorough && has_small_table()))
            && let Some(rule) = self.as_rule()?
        {
            table = Table::for_circuit(&rule, effort)?;
            synthesized = table.as_ref().and_then(|table| synthesize(&rule, table, effort));
        }

        let synthesized = synthesized.map(|circuit| (circuit, Source::Table));
        let lowered = lowered.map(|circuit| (circuit, Source::Questions));
        let circuits = synthesized.into_iter().chain(lowered);
        Ok(Made { circuit: circuits.min_by_key(|(circuit, _)| circuit.gates()), table })
    }

    fn circuit_of(&self, decisions: &Decisions, effort: Effort) -> Option<Circuit> {
        let mut circuits = Vec::from_iter(lower(self, decisions));
        if self.rule.stepping() == Stepping::Blocks {
            circuits.extend(by_partners(self, decisions, effort));
        }
        circuits.into_iter().min_by_key(Circuit::gates)
    }
}
