//! What the compiler makes of a rule, in words for its author.

use super::shape::Shape;
use super::step::{Source, Step};
use super::synthesis::{Effort, MAX_GATES};
use super::table::Table;
use crate::bytes::Lookup;
use crate::kernel::Isa;
use rulelab_core::questions::{CIRCUIT_RANGE, Obstacle};
use rulelab_core::{Background, CheckedRule, Generation, Result};

/// What the compiler makes of a rule.
pub struct Analysis {
    /// The rule's table with its structure, if it is small enough to make.
    pub table: Option<Table>,
    /// The size of its circuit in three-input gates, if it gets one. Of several, it is the largest.
    pub gates: Option<usize>,
    /// How the rule is stepped, and why, in a sentence.
    pub method: String,
}

/// Compiles `rule` and reports on it.
pub fn analyze(rule: &CheckedRule) -> Result<Analysis> {
    rule.check_ahead()?;
    let table = Table::of(rule)?;
    let can_look_up = table.as_ref().is_some_and(|table| Lookup::suits(rule, table));
    let Some((gates, source)) = largest_circuit(rule)? else {
        let method = method_without_circuit(rule, can_look_up, table.is_some());
        return Ok(Analysis { table, gates: None, method });
    };
    let is_looked_up =
        can_look_up && source == Source::Table && gates > Isa::best().gates_in_a_look_up();
    let source = match (source, rule.decisions()) {
        (Source::Questions, Some(Ok(decisions))) => {
            format!("the {} ways to answer its questions", decisions.cases())
        }
        _ => "its table".to_owned(),
    };
    let mut method = format!("a SIMD circuit of {gates} gates, compiled from {source}");
    if is_looked_up {
        method.push_str("; where that is quicker, look-ups in the table");
    }
    Ok(Analysis { table, gates: Some(gates), method })
}

/// `None` if any step of the period gets no circuit.
fn largest_circuit(rule: &CheckedRule) -> Result<Option<(usize, Source)>> {
    let mut sizes = Vec::new();
    for time in 0..Generation::from(rule.period().t) {
        let step = Step::new(rule, &Background::empty(), time);
        let made = step.compile(Effort::Thorough)?;
        let Some((circuit, source)) = made.circuit else { return Ok(None) };
        sizes.push((circuit.gates(), source));
    }
    Ok(sizes.into_iter().max_by_key(|&(gates, _)| gates))
}

fn method_without_circuit(rule: &CheckedRule, can_look_up: bool, is_tabulated: bool) -> String {
    let method = if !rule.has_table() {
        "a tree of its questions that grows as cases come up, a cell at a time"
    } else if can_look_up {
        "look-ups in its table"
    } else if rule.info().sums.is_empty() {
        "memoized, a cell at a time"
    } else {
        "SIMD running sums"
    };
    let reason = match rule.decisions() {
        None if rule.range() > CIRCUIT_RANGE => {
            "it has too many neighbors for a circuit".to_owned()
        }
        _ if rule.range() > CIRCUIT_RANGE => Obstacle::TooWide.to_string(),
        Some(Err(obstacle)) if !is_tabulated => obstacle.to_string(),
        None if !is_tabulated => {
            format!("its table would have more than {} entries", Shape::MAX_ENTRIES)
        }
        _ => format!("its circuit would have more than {MAX_GATES} gates"),
    };
    format!("{method}, because {reason}")
}
