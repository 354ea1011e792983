//! `identify`, `search` and `census`.

use crate::errors::json;
use crate::request::Request;
use pyo3::prelude::*;
use rulelab_core::{Error, Generation};
use rulelab_runner::census::CensusWriter;
use rulelab_runner::sweep::Shard;
use rulelab_workbench::census::{Census, Choices};
use rulelab_workbench::identify::identification;
use rulelab_workbench::search::Search;
use std::num::NonZeroU64;

/// About what a find takes here, as JSON and in a table.
const BYTES_PER_FIND: u128 = 1024;

/// The command's JSON.
#[pyfunction]
pub fn identify(py: Python<'_>, request: Request, limit: Generation) -> PyResult<String> {
    request.execute(py, move |call| {
        let (_, job) = call.job()?;
        let options = &call.workbench.options;
        let found = rulelab_workbench::identify::identify(&job, limit, options, call.reporter)?;
        json(&identification(&job, &found))
    })
}

/// A list of each find with its RLE, as JSON.
#[pyfunction]
pub fn search(py: Python<'_>, request: Request, within: String, limit: u64) -> PyResult<String> {
    request.execute(py, move |call| {
        let limits = &call.workbench.options.limits;
        let within = within.parse().map_err(|error: Error| error.context("`within`"))?;
        let (_, job) = call.job()?;
        let search = Search::new(&job, within, limit, limits)?;
        call.reporter.warn(&search.warnings);

        let mut finds = Vec::new();
        search.run(call.reporter, |find| {
            finds.push((search.rle(&find), find));
            limits.check_total(finds.len() as u128 * BYTES_PER_FIND, "keeping the finds")
        })?;
        json(&finds)
    })
}

/// The command's CSV, and its JSON.
#[pyfunction]
pub fn census(
    py: Python<'_>,
    request: Request,
    soups: Option<NonZeroU64>,
    root: Option<String>,
    symmetry: Option<String>,
    keep_going: bool,
) -> PyResult<(Vec<u8>, String)> {
    request.execute(py, move |mut call| {
        call.settings.symmetry = symmetry.map(|name| name.parse()).transpose()?;
        let workbench = &call.workbench;
        let choices = Choices { soups: soups.map(u64::from), root };
        let census = Census::new(&call.spec()?, choices, workbench)?;
        call.reporter.warn(census.warnings());

        let explosive = if keep_going { None } else { census.explosive(workbench)? };
        let report = match explosive {
            Some(report) => {
                let message = "the rule is explosive, so only its first few soups were run";
                call.reporter.warn([&Error::new(message).with_help("`keep_going=True` runs all")]);
                report
            }
            None => CensusWriter::new(&census, workbench)?.count(Shard::WHOLE, call.reporter)?,
        };
        Ok((report.csv()?, json(&report.json())?))
    })
}
