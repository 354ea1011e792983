//! Which transitions of their rules some scenarios pin.

mod fill;
mod report;

pub use fill::Filled;
pub use report::{Coverage, Drawn, RuleCoverage, Uncounted};

use crate::expect::{self, Checks, Shrinking};
use crate::job::{Job, prepare};
use crate::lookup::Workbench;
use crate::measure::Measures;
use crate::sampling::{Progress, Schedule, Silent};
use crate::scenario::Scenario;
use crate::snapshot::recorded_steps;
use crate::spec::{JobSpec, Settings};
use crate::sweep::{OnError, Sweep};
use rulelab_core::questions::Obstacle;
use rulelab_core::{CheckedRule, Error, Generation, Result, World};
use rulelab_lab::coverage::{Pins, Watch};
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Each case of a sweep costs a run for each loose transition that it uses.
const MOST_CASES: u64 = 1 << 10;

/// One rule of the suite.
struct Subject {
    rule: CheckedRule,
    pins: OnceLock<Result<Pins, Obstacle>>,
}

/// By the rule's name and the origin of its code.
#[derive(Default)]
struct Subjects(Mutex<BTreeMap<(String, String), Arc<Subject>>>);

impl Subjects {
    fn of(&self, rule: &CheckedRule) -> Arc<Subject> {
        let key = (rule.name().to_owned(), rule.code_origin().to_string());
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let new = || Arc::new(Subject { rule: rule.clone(), pins: OnceLock::new() });
        all.entry(key).or_insert_with(new).clone()
    }
}

/// The coverage of each rule in `scenarios`, on all threads. Their snapshots are taken to be
/// accepted as they would come out now.
pub fn coverage(
    scenarios: &[&Scenario],
    workbench: &Workbench,
    progress: &(dyn Progress + Sync),
) -> Result<Coverage> {
    // Short runs pin most, and leave less to look for in the long ones.
    let mut scenarios = scenarios.to_vec();
    scenarios.sort_by_key(|scenario| (scenario.is_sweep(), scenario.spec.steps().unwrap_or(0)));

    let subjects = Subjects::default();
    let done = AtomicU64::new(0);
    let add = |index: usize, share: &Workbench| {
        let scenario = scenarios[index];
        let added = add_scenario(scenario, &subjects, share);
        if added.is_ok() {
            progress
                .report((done.fetch_add(1, Ordering::Relaxed) + 1).into(), scenarios.len() as u128);
        }
        added.map_err(|error| error.in_file(&scenario.spec.name))
    };
    let is_out_of_memory = |added: &Result<_>| added.as_ref().is_err_and(Error::is_out_of_memory);

    let mut coverage = Coverage::default();
    for added in workbench.map_within_memory(scenarios.len(), add, is_out_of_memory) {
        for warning in added? {
            if !coverage.warnings.contains(&warning) {
                coverage.warnings.push(warning);
            }
        }
    }
    for subject in subjects.0.into_inner().unwrap_or_else(PoisonError::into_inner).values() {
        coverage.add(&subject.rule, subject.pins());
    }
    Ok(coverage)
}

/// Pins what `scenario` does, and gives what the user should know.
fn add_scenario(
    scenario: &Scenario,
    subjects: &Subjects,
    workbench: &Workbench,
) -> Result<Vec<Error>> {
    let spec = &scenario.spec;
    if scenario.is_census() {
        let message = "the census is not counted, as its snapshot has no boards";
        return Ok(vec![Error::new(message).in_file(&spec.name)]);
    }
    if !scenario.is_sweep() {
        spec.require_board()?;
        let job = prepare(spec, workbench)?;
        let recorded = recorded_steps(scenario, &job, spec.steps()?);
        subjects.of(job.world.rule()).add_run(spec, &job, &recorded, workbench)?;
        return Ok(job.warnings);
    }

    let sweep = Sweep::new(scenario, Settings::default(), OnError::Stop, workbench)?;
    let mut warnings = sweep.warnings().to_vec();
    let lack = if sweep.cases() > MOST_CASES && sweep.has_expectations() {
        Some(format!("it has more than {MOST_CASES} cases"))
    } else if sweep.has_expectations() {
        for case in 0..sweep.cases() {
            let job = sweep.job(case, workbench)?;
            subjects.of(job.world.rule()).add_run(spec, &job, &BTreeSet::new(), workbench)?;
        }
        None
    } else {
        sweep
            .wants_snapshot()
            .then(|| "its snapshot has no boards, and it has no `[expect]`".to_owned())
    };
    if let Some(lack) = lack {
        warnings
            .push(Error::new(format!("the sweep is not counted, as {lack}")).in_file(&spec.name));
    }
    Ok(warnings)
}

impl Subject {
    fn pins(&self) -> &Result<Pins, Obstacle> {
        self.pins.get_or_init(|| Pins::new(&self.rule))
    }

    fn add_run(
        &self,
        spec: &JobSpec,
        job: &Job,
        recorded: &BTreeSet<Generation>,
        workbench: &Workbench,
    ) -> Result<()> {
        let checks = Checks::new(spec, job, workbench)?;
        let Ok(pins) = self.pins() else { return Ok(()) };
        if pins.loose().is_empty() {
            return Ok(());
        }
        let steps = spec.steps()?;
        let examined =
            expect::identity(&spec.expectations, job, workbench)?.map(|found| found.examined);
        let horizon = steps.max(examined.map_or(0, |last| last - job.board.generation));

        let own_failures = OnceCell::new();
        let breaks_expectation = |world: &World| {
            if spec.expectations.is_empty() {
                return Ok(false);
            }
            let board = world.board(
                job.board.content.clone(),
                job.board.walls.clone(),
                job.board.generation,
            );
            let mutant = Job { world: world.clone(), board, ..job.clone() };
            let own =
                own_failures.get_or_init(|| failures(&checks, job, steps, workbench)).clone()?;
            Ok(failures(&checks, &mutant, steps, workbench)? > own)
        };
        let horizon = (!checks.need_a_twin()).then_some(horizon);
        let watch = Watch { recorded, horizon, breaks_expectation: &breaks_expectation };
        pins.add_run(job.start(&workbench.options), &watch)
    }
}

/// How many of `checks` fail for `job`.
fn failures(
    checks: &Checks<'_>,
    job: &Job,
    steps: Generation,
    workbench: &Workbench,
) -> Result<usize> {
    let last = job.sample(steps, &Schedule::ENDS, &workbench.options, |_| Ok(()))?;
    let failures =
        checks.of_other(job).failures(&last, &Measures::default(), Shrinking::Unwanted, &Silent)?;
    Ok(failures.len())
}
