//! What every thread that steps one rule shares.

use super::lookup::Lookup;
use super::plan::Plan;
use crate::compile::{Step, Table};
use rulelab_core::{CheckedRule, State, relative_sums};
use rulelab_plugin::Batch;

const MAX_TABLE_ENTRIES: usize = 1 << 22;
/// How many entries are asked for at once. A question is six times the size of its answer.
const BATCH: usize = 1 << 16;

pub(crate) struct ByteRule {
    pub(super) rule: CheckedRule,
    /// One for each of the rule's sums.
    pub(super) plans: Vec<Plan>,
    /// For a rule with one sum of moderate range: the next state by sum, then state, then draws.
    pub(super) table: Option<Vec<State>>,
    pub(super) lookup: Option<Lookup>,
    /// Whether it depends on place, time or chance, so that each cell must be asked about.
    pub(super) is_asked: bool,
}

impl ByteRule {
    /// For a rule that has a table, and acts on what the board stores.
    pub fn of_table(rule: &CheckedRule) -> Self {
        let plans: Vec<Plan> = rule.info().sums.iter().map(|sum| Plan::new(rule, sum)).collect();
        let table = match &plans[..] {
            [only] => tabulate(rule, only),
            _ => None,
        };
        Self { rule: rule.clone(), plans, table, lookup: None, is_asked: false }
    }

    /// For a table that [suits](Lookup::suits) it.
    pub fn of_lookup(rule: &CheckedRule, table: &Table) -> Self {
        let lookup = Some(Lookup::new(rule, table));
        Self { rule: rule.clone(), plans: Vec::new(), table: None, lookup, is_asked: false }
    }

    pub fn of_questions(step: &Step) -> Self {
        let sums = relative_sums(&step.rule, step.before);
        let plans = sums.iter().map(|sum| Plan::new(&step.rule, sum)).collect();
        Self { rule: step.rule.clone(), plans, table: None, lookup: None, is_asked: true }
    }
}

/// `None` if the table would be too large, or the rule fails somewhere. That may be on a sum that
/// cannot occur, so it is no error yet.
fn tabulate(rule: &CheckedRule, plan: &Plan) -> Option<Vec<State>> {
    let outcomes = rule.outcomes();
    let cases = rule.states() * outcomes;
    let entries = plan.values().count().saturating_mul(cases);
    if entries > MAX_TABLE_ENTRIES {
        return None;
    }

    let least = i64::from(*plan.values().start());
    let mut table = vec![0; entries];
    for (batch, answers) in table.chunks_mut(BATCH).enumerate() {
        let indices = batch * BATCH..batch * BATCH + answers.len();
        let sums: Vec<i32> =
            indices.clone().map(|index| (least + (index / cases) as i64) as i32).collect();
        let states: Vec<State> =
            indices.clone().map(|index| (index % cases / outcomes) as State).collect();
        let draws: Vec<u8> = indices.map(|index| (index % outcomes) as u8).collect();
        rule.next_batch(Batch::new(&states, &[], &sums, &draws), answers).ok()?;
    }
    Some(table)
}
