//! `run` and `frames`.

use crate::board::{LastBoard, wall_value};
use crate::errors::{json, message};
use crate::pictures::Looks;
use crate::request::{Call, Request, require_board};
use numpy::PyArray1;
use pyo3::prelude::*;
use rulelab_core::{Bounds, Generation, Limits, Result};
use rulelab_engine::Options;
use rulelab_formats::{Output, npy};
use rulelab_runner::output::area_of_frames;
use rulelab_workbench::job::prepare;
use rulelab_workbench::measure::Measures;
use rulelab_workbench::sampling::{Schedule, sample};
use rulelab_workbench::{RunSummary, Value};
use serde::Serialize;
use std::num::NonZeroU128;

/// About what a sample's value takes here, as JSON and as a Python object.
const BYTES_PER_VALUE: u128 = 128;

#[derive(Serialize)]
struct Finished {
    summary: RunSummary,
    measures: Measures,
    quantities: Vec<String>,
    /// Each is a generation, and then a value for each quantity.
    samples: Vec<Vec<Value>>,
    failures: Vec<String>,
}

/// The last board, and JSON with all else that is known of the run.
#[pyfunction]
pub fn run(py: Python<'_>, request: Request) -> PyResult<(LastBoard, String)> {
    request.execute(py, |call| {
        let Call { workbench, reporter, .. } = &call;
        let limits = workbench.options.limits;
        let spec = call.spec()?;
        require_board(&spec)?;
        let job = prepare(&spec, workbench)?;

        let mut samples = Vec::new();
        let run = workbench.run_job(&spec, &job, *reporter, |generation, values| {
            samples.push([&[Value::count(generation)], values].concat());
            let count = samples.len() * (values.len() + 1);
            limits.check_total(count as u128 * BYTES_PER_VALUE, "keeping the samples")
        })?;
        reporter.warn(run.warnings().iter().chain(run.failures()));

        let summary = run.summary().clone();
        let failures = run.failures().iter().map(message).collect();
        let (board, measures) = run.into_parts();
        let quantities = measures.0.iter().map(|measured| measured.name.clone()).collect();
        let finished = Finished { summary, measures, quantities, samples, failures };
        Ok((LastBoard::new(job, board, limits), json(&finished)?))
    })
}

/// The bytes of every frame, the height and width of each, and how to draw them.
#[pyfunction]
pub fn frames(
    py: Python<'_>,
    request: Request,
    every: NonZeroU128,
) -> PyResult<(Bound<'_, PyArray1<u8>>, [i128; 2], Looks)> {
    let (bytes, area, looks) = request.execute(py, move |call| record(&call, every.get()))?;
    Ok((PyArray1::from_vec(py, bytes), [area.height, area.width], looks))
}

fn record(call: &Call<'_>, stride: Generation) -> Result<(Vec<u8>, Bounds, Looks)> {
    let options = &call.workbench.options;
    let (spec, mut job) = call.job()?;
    job.wall_value = wall_value(&job);
    let count = spec.steps()? / stride + 1;
    let steps = (count - 1) * stride;

    // They are held in memory, and are no file.
    let limits = Limits { file_size: u64::MAX, ..options.limits };
    let size =
        |area: Bounds| (area.width.saturating_mul(area.height) as u128).saturating_mul(count);
    let area = area_of_frames(&job, steps, stride, options, |area| {
        limits.check_total(size(area), "keeping the frames")?;
        npy::check_frames(&job.output(&limits), area, count)
    })?;

    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size(area) as usize).map_err(std::io::Error::from)?;
    let options = Options { limits: options.limits.beside(size(area)), ..options.clone() };
    let mut simulation = job.start(&options).simulation(steps)?;
    sample(&mut simulation, steps, &Schedule::Every(stride), None, call.reporter, |now| {
        npy::write_frame(&Output { board: &now.board(), ..job.output(&limits) }, area, &mut bytes)
    })?;
    Ok((bytes, area, Looks { rule: job.world.rule().clone(), corner: area.corner() }))
}
