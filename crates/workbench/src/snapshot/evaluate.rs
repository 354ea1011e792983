//! Runs a scenario as a test.

use super::parse::split_at_rule;
use super::rule_record::RuleRecord;
use super::run::Format;
use super::{run, sweep};
use crate::census::{self, Census, Choices};
use crate::expect::{Checks, Failure, Shrinking};
use crate::job::{Job, prepare};
use crate::lookup::Workbench;
use crate::measure::{Measures, Plan};
use crate::sampling::Silent;
use crate::scenario::Scenario;
use crate::spec::Settings;
use crate::sweep::{OnError, Sweep};
use crate::unused;
use rulelab_core::{Board, Error, Result};

/// What a scenario gave.
pub struct Evaluation {
    /// The snapshot to keep: the accepted one if it passes, or else a new one in the current
    /// format. A sweep has one only if it asks for it.
    pub text: Option<String>,
    /// The expectations that fail.
    pub failures: Vec<Failure>,
    /// What the user should know.
    pub warnings: Vec<Error>,
}

/// Runs a scenario or a variant. A sweep that has no expectation and asks for no snapshot is
/// checked but not run, and gives `None`.
pub fn evaluate(
    scenario: &Scenario,
    accepted: Option<&str>,
    workbench: &Workbench,
) -> Result<Option<Evaluation>> {
    let evaluation = if scenario.is_sweep() {
        evaluate_sweep(scenario, workbench)
    } else if scenario.is_census() {
        evaluate_census(scenario, workbench).map(Some)
    } else {
        evaluate_run(scenario, accepted, workbench).map(Some)
    };
    evaluation.map_err(|error| error.in_file(&scenario.spec.name))
}

fn evaluate_sweep(scenario: &Scenario, workbench: &Workbench) -> Result<Option<Evaluation>> {
    let sweep = Sweep::new(scenario, Settings::default(), OnError::Stop, workbench)?;
    if !sweep.wants_snapshot() && !sweep.has_expectations() {
        return Ok(None);
    }
    let (text, failed) = sweep::run(&sweep, workbench)?;
    let failures = sweep.explain(&failed, workbench)?;
    Ok(Some(Evaluation { text, failures, warnings: sweep.warnings().to_vec() }))
}

fn evaluate_census(scenario: &Scenario, workbench: &Workbench) -> Result<Evaluation> {
    let census = Census::new(&scenario.spec, Choices::default(), workbench)?;
    let text = census::snapshot::text(&census.report(workbench)?);
    Ok(Evaluation { text: Some(text), failures: Vec::new(), warnings: census.warnings().to_vec() })
}

fn evaluate_run(
    scenario: &Scenario,
    accepted: Option<&str>,
    workbench: &Workbench,
) -> Result<Evaluation> {
    let spec = &scenario.spec;
    spec.require_board()?;
    let job = prepare(spec, workbench)?;
    // A snapshot holds no measures, but a slip in their names should show in a test.
    Plan::new(spec, &job, workbench)?;
    let checks = Checks::new(spec, &job, workbench)?;
    let (text, last) = text_to_keep(scenario, &job, accepted, workbench)?;
    let failures = checks.failures(&last, &Measures::default(), Shrinking::Wanted, &Silent)?;
    let warnings = [unused::in_run(spec, &job), job.warnings].concat();
    Ok(Evaluation { text: Some(text), failures, warnings })
}

/// The snapshot to keep, and the last board.
fn text_to_keep(
    scenario: &Scenario,
    job: &Job,
    accepted: Option<&str>,
    workbench: &Workbench,
) -> Result<(String, Board)> {
    let format = accepted.and_then(Format::of).unwrap_or(Format::CURRENT);
    let (text, last) = run::text(scenario, job, format, workbench)?;
    match accepted {
        Some(accepted) if passes(accepted, &text, job) => {
            Ok((format!("{}\n", accepted.trim()), last))
        }
        _ if format == Format::CURRENT => Ok((text, last)),
        _ => {
            drop(last);
            run::text(scenario, job, Format::CURRENT, workbench)
        }
    }
}

/// Whether `accepted` says the same as `text`, which is that of `job`.
pub(super) fn passes(accepted: &str, text: &str, job: &Job) -> bool {
    let (accepted_run, accepted_rule) = split_at_rule(accepted);
    let (run, rule) = split_at_rule(text);
    if accepted_run != run || accepted_rule == rule {
        return accepted_run == run;
    }
    match [accepted_rule, rule].map(|text| text.and_then(RuleRecord::read)) {
        [Some(accepted), Some(own)] => accepted.fits(&own, job.world.rule()),
        _ => false,
    }
}
