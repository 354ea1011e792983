//! `sweep`.

use crate::request::{Call, Request};
use pyo3::prelude::*;
use rulelab_core::Result;
use rulelab_runner::sweep::Batches;
use rulelab_workbench::sampling::Progress;
use rulelab_workbench::sweep::{FailedCases, OnError, Series, Sweep};
use std::time::Duration;

const BATCH_TIME: Duration = Duration::from_millis(250);
const LARGEST_BATCH: u64 = 1 << 14;
/// The text is copied for Python, and a table of it takes a few times as much.
const COPIES_OF_TEXT: u128 = 6;

/// The command's CSV of the rows or of the series, and the cases in which an expectation fails.
#[pyfunction]
pub fn sweep(
    py: Python<'_>,
    request: Request,
    series: bool,
    keep_going: bool,
) -> PyResult<(Vec<u8>, Vec<u64>)> {
    let series = if series { Series::Wanted } else { Series::Unwanted };
    let on_error = if keep_going { OnError::KeepGoing } else { OnError::Stop };
    request.execute(py, move |call| table(&call, series, on_error))
}

fn table(call: &Call<'_>, series: Series, on_error: OnError) -> Result<(Vec<u8>, Vec<u64>)> {
    let Call { workbench, reporter, .. } = call;
    let (scenario, overrides) = call.scenario()?;
    let sweep = Sweep::new(&scenario, overrides, on_error, workbench)?;
    reporter.warn(sweep.warnings());

    let header = match series {
        Series::Wanted => sweep.series_shape()?.0,
        Series::Unwanted => sweep.csv_header()?,
    };
    let mut text = header.into_bytes();
    let mut failed = Vec::new();
    let mut first_error = None;
    let smallest = workbench.options.threads as u64;
    let batches = Batches { time: BATCH_TIME, smallest, largest: LARGEST_BATCH };
    batches.run(0..sweep.cases(), |cases| {
        let rows = sweep.csv_rows(cases.clone(), series, workbench)?;
        text.extend(if series == Series::Wanted { rows.series } else { rows.text });
        failed.extend(rows.failed);
        first_error = first_error.or(rows.errors.first().copied());
        workbench.options.limits.check_total(COPIES_OF_TEXT * text.len() as u128, "the table")?;
        reporter.report(cases.end.into(), sweep.cases().into());
        reporter.check()?;
        Ok(true)
    })?;

    reporter.warn(&first_error.and_then(|case| sweep.error_of(case, workbench)));
    let mut listed = FailedCases::default();
    listed.add(&failed);
    reporter.warn(sweep.explain(&listed, workbench)?.iter().map(|failure| &failure.error));
    Ok((text, failed))
}
