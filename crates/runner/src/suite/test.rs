//! Holds a suite's scenarios against their snapshots.

use super::search::Suite;
use crate::files;
use crate::snapshot::{Diff, SnapshotFile};
use rulelab_core::{Error, Result};
use rulelab_workbench::expect::Failure;
use rulelab_workbench::paths::{folder_of, shown};
use rulelab_workbench::sampling::Progress;
use rulelab_workbench::snapshot::{Format, evaluate};
use rulelab_workbench::spec::BaseFolder;
use rulelab_workbench::{Scenario, Workbench};
use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// What a test does to the files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnChange {
    /// A change becomes a pending snapshot, and a match removes any that is left over.
    Propose,
    /// The same, and a snapshot that passes is rewritten if its format is not the current one.
    Upgrade,
    /// Nothing is written or removed.
    OnlyReport,
}

/// The variable that makes this a CI run, if one does. They are read as insta reads them.
pub fn ci_variable() -> Option<&'static str> {
    match env::var("CI").as_deref() {
        Ok("" | "0" | "false") => None,
        Ok(_) => Some("CI"),
        // Azure Pipelines sets this one alone.
        Err(_) => env::var("TF_BUILD").is_ok().then_some("TF_BUILD"),
    }
}

/// How a scenario compares with its snapshot.
pub enum Status {
    /// It matches.
    Same,
    /// It matched, and has been rewritten in the current format.
    Upgraded,
    /// It differs, or has no snapshot yet.
    Changed(Box<Diff>),
    /// It could not be run.
    Broken(Error),
    /// It is a sweep that was run for its expectations, and asks for no snapshot.
    NoSnapshot,
    /// It is a sweep with no expectation that asks for no snapshot, and so was not run.
    Skipped,
}

/// The outcome of testing one scenario or variant.
pub struct Report {
    /// The scenario's file.
    pub scenario: PathBuf,
    /// Its snapshot.
    pub snapshot: SnapshotFile,
    /// How it compares.
    pub status: Status,
    /// The expectations that fail.
    pub failures: Vec<Failure>,
    /// What the user should know.
    pub warnings: Vec<Error>,
    /// How long it took.
    pub time: Duration,
    /// The files that were read for it.
    used: Vec<PathBuf>,
}

impl Report {
    fn new(scenario: &Path, snapshot: SnapshotFile, status: Status) -> Self {
        Self {
            scenario: scenario.to_owned(),
            snapshot,
            status,
            failures: Vec::new(),
            warnings: Vec::new(),
            time: Duration::ZERO,
            used: vec![scenario.to_owned()],
        }
    }

    /// Runs the scenario, and notes how it compares.
    fn fill(
        &mut self,
        scenario: &Scenario,
        workbench: &Workbench,
        on_change: OnChange,
    ) -> Result<()> {
        // A sweep that asks for no snapshot is none the worse for a broken one.
        let accepted = self.snapshot.accepted();
        let known = accepted.as_ref().ok().and_then(Option::as_deref);
        let Some(evaluation) = evaluate(scenario, known, workbench)? else { return Ok(()) };
        self.failures = evaluation.failures;
        self.warnings = evaluation.warnings;
        let Some(text) = evaluation.text else {
            self.status = Status::NoSnapshot;
            return Ok(());
        };

        let diff = Diff::of_test(accepted?, &text, scenario, workbench);
        match (on_change, &diff) {
            (OnChange::OnlyReport, _) => {}
            (_, Some(_)) => self.snapshot.propose(&text)?,
            (_, None) => self.snapshot.reject()?,
        }
        let is_outdated = Format::of(&text).is_some_and(|format| format != Format::CURRENT);
        self.status = match diff {
            Some(diff) => Status::Changed(Box::new(diff)),
            None if on_change == OnChange::Upgrade && is_outdated && self.failures.is_empty() => {
                self.upgrade(scenario, workbench)?;
                Status::Upgraded
            }
            None => Status::Same,
        };
        Ok(())
    }

    fn upgrade(&self, scenario: &Scenario, workbench: &Workbench) -> Result<()> {
        if let Some(text) = evaluate(scenario, None, workbench)?.and_then(|new| new.text) {
            self.snapshot.propose(&text)?;
            self.snapshot.accept()?;
        }
        Ok(())
    }

    /// How it differs from its snapshot, if it does.
    pub fn diff(&self) -> Option<&Diff> {
        match &self.status {
            Status::Changed(diff) => Some(diff),
            _ => None,
        }
    }
}

/// Tests every scenario and variant of `suite`, on all threads, and reports on them in order.
pub fn test(
    suite: &Suite,
    workbench: &Workbench,
    on_change: OnChange,
    progress: &(dyn Progress + Sync),
) -> Vec<Report> {
    let paths = Vec::from_iter(&suite.scenarios);
    let done = AtomicU64::new(0);
    let test_and_count = |index: usize, share: &Workbench| {
        let reports = test_file(paths[index], share, on_change);
        if !is_out_of_memory(&reports) {
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            progress.report(done.into(), paths.len() as u128);
        }
        reports
    };
    let reports =
        workbench.map_within_memory(paths.len(), test_and_count, |one| is_out_of_memory(one));
    reports.into_iter().flatten().collect()
}

fn is_out_of_memory(reports: &[Report]) -> bool {
    let mut statuses = reports.iter().map(|report| &report.status);
    statuses.any(|status| matches!(status, Status::Broken(error) if error.is_out_of_memory()))
}

fn test_file(path: &Path, workbench: &Workbench, on_change: OnChange) -> Vec<Report> {
    match files::read_scenario(path, &workbench.options.limits) {
        Ok(file) => file.with_variants().map(|one| test_one(one, workbench, on_change)).collect(),
        Err(error) => vec![Report::new(path, SnapshotFile::of(path, None), Status::Broken(error))],
    }
}

fn test_one(scenario: &Scenario, workbench: &Workbench, on_change: OnChange) -> Report {
    let snapshot = SnapshotFile::of(&scenario.path, scenario.variant_name.as_deref());
    test_against(snapshot, scenario, workbench, on_change)
}

/// Tests one scenario or variant against `snapshot`.
pub fn test_against(
    snapshot: SnapshotFile,
    scenario: &Scenario,
    workbench: &Workbench,
    on_change: OnChange,
) -> Report {
    let start = Instant::now();
    let mut report = Report::new(&scenario.path, snapshot, Status::Skipped);
    if let Err(error) = report.fill(scenario, workbench, on_change) {
        report.status = Status::Broken(error);
    }
    report.time = start.elapsed();
    report.used = scenario.spec.folder.used();
    report
}

/// The snapshots that no scenario or variant writes any more. A broken scenario keeps its own.
pub fn orphans<'a>(suite: &'a Suite, reports: &[Report]) -> Vec<&'a SnapshotFile> {
    // Paths are compared as shown, so that `./a.snap` is `a.snap`.
    let mut written = BTreeSet::new();
    let mut broken = BTreeSet::new();
    for report in reports {
        if !matches!(report.status, Status::NoSnapshot | Status::Skipped) {
            written.insert(shown(report.snapshot.path()));
        }
        if matches!(report.status, Status::Broken(_)) {
            broken.insert(shown(&report.scenario));
        }
    }
    let is_orphan = |snapshot: &&SnapshotFile| {
        !written.contains(&shown(snapshot.path()))
            && !broken.contains(&shown(&snapshot.owner().scenario))
            && !snapshot.is_of_python_test()
            && snapshot.is_ours()
    };
    suite.snapshots.iter().filter(is_orphan).collect()
}

/// The files and folders in which a change can give `report` another outcome.
pub fn dependencies(report: &Report, workbench: &Workbench) -> Vec<PathBuf> {
    let folder = folder_of(&report.scenario);
    let mut paths = report.used.clone();
    paths.push(report.snapshot.path().to_owned());
    paths.extend(workbench.search_folders(&BaseFolder::new(folder)));
    // It may not be there yet.
    paths.push(folder.join("rules"));
    if matches!(report.status, Status::Broken(_)) {
        paths.extend(workbench.libraries().iter().map(|library| library.path.clone()));
    }
    paths
}
