//! The check behind the pytest fixture.

use crate::errors::message;
use crate::request::Request;
use pyo3::prelude::*;
use rulelab_core::Error;
use rulelab_runner::side_by_side::failure_details;
use rulelab_runner::snapshot::{Diff, SnapshotFile};
use rulelab_runner::suite::{OnChange, Status, ci_variable, test_against};
use rulelab_workbench::paths::shown;
use std::path::PathBuf;

/// Holds a run against the snapshot `name` of the test in `file`. Gives the story of a failure, or
/// no text.
#[pyfunction]
pub fn snapshot(py: Python<'_>, request: Request, file: PathBuf, name: String) -> PyResult<String> {
    request.execute(py, move |call| {
        let (mut scenario, overrides) = call.scenario()?;
        // The point of the test may be that another rule does what the scenario expects.
        let expectations = scenario.spec.expectations.clone();
        scenario.spec = scenario.spec.with(overrides);
        scenario.spec.expectations = expectations;
        scenario.spec.has_dropped_expectations = false;

        let snapshot = SnapshotFile::of_python_test(&file, &name);
        let on_change = ci_variable().map_or(OnChange::Propose, |_| OnChange::OnlyReport);
        let report = test_against(snapshot, &scenario, &call.workbench, on_change);
        call.reporter.warn(&report.warnings);

        let mut story = String::new();
        for failure in &report.failures {
            story += &format!("{}\n{}", message(&failure.error), failure_details(failure));
        }
        match report.status {
            Status::Broken(error) => return Err(error),
            Status::Skipped => {
                return Err(Error::new(
                    "the sweep has neither `snapshot = true` nor an expectation",
                ));
            }
            Status::Changed(diff) => story += &change(&diff, &report.snapshot, on_change),
            Status::Same | Status::Upgraded | Status::NoSnapshot => {}
        }
        Ok(anstream::adapter::strip_str(&story).to_string())
    })
}

fn change(diff: &Diff, snapshot: &SnapshotFile, on_change: OnChange) -> String {
    let story = match diff.is_first() {
        true => format!("A new snapshot:\n\n{}", diff.new),
        false => diff.report(),
    };
    if on_change == OnChange::OnlyReport {
        return format!("{story}\nThis is CI, so no snapshot was written.");
    }
    format!("{story}\nNext: `rulelab review {}`", shown(&snapshot.pending_path()))
}
