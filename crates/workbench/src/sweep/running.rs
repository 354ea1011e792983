//! Runs the cases of a sweep.

use super::cases::{OnError, Sweep};
use super::failed::FailedCases;
use super::layout::{Results, name_case};
use super::row::Row;
use super::series::SeriesLines;
use crate::expect::{Checks, Failure, Shrinking};
use crate::identify::{identification, identify};
use crate::job::Job;
use crate::lookup::Workbench;
use crate::measure::{Measures, Meter, Plan};
use crate::sampling::Silent;
use crate::table::{TableWriter, Value};
use rulelab_core::{Error, Generation, Result};
use rulelab_engine::{Options, Simulation};
use std::ops::Range;

/// Some cases that have been run.
#[derive(Default)]
pub struct CsvRows {
    /// Their lines of the sweep's CSV.
    pub text: Vec<u8>,
    /// Their lines of its series, if that is wanted.
    pub series: Vec<u8>,
    /// Those in which an expectation fails.
    pub failed: Vec<u64>,
    /// Those that could not be run.
    pub errors: Vec<u64>,
}

/// Whether each sample is written down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Series {
    /// It is.
    Wanted,
    /// Only the rows are.
    Unwanted,
}

pub(super) struct Finished {
    row: Row,
    series: Vec<u8>,
}

impl Sweep {
    /// Runs `cases` on all threads. Of several errors it gives the first.
    pub fn rows(&self, cases: Range<u64>, workbench: &Workbench) -> Result<Vec<Row>> {
        let finished = self.run_all(cases, Series::Unwanted, workbench).into_iter();
        finished.map(|case| Ok(case?.row)).collect()
    }

    /// Runs `cases`, and writes their rows.
    pub fn csv_rows(
        &self,
        cases: Range<u64>,
        series: Series,
        workbench: &Workbench,
    ) -> Result<CsvRows> {
        let mut table = TableWriter::continuing(Vec::new());
        let mut rows = CsvRows::default();
        for (case, outcome) in cases.clone().zip(self.run_all(cases, series, workbench)) {
            let finished = match outcome {
                Err(_) if self.on_error == OnError::KeepGoing => {
                    rows.errors.push(case);
                    self.in_place_of(case, series, workbench)?
                }
                outcome => outcome?,
            };
            table.write(&finished.row.values)?;
            rows.series.extend(finished.series);
            if !finished.row.failures.is_empty() {
                rows.failed.push(case);
            }
        }
        Ok(CsvRows { text: table.finish()?, ..rows })
    }

    /// What fails in the first of the `failed` cases, which is run again, and which others fail.
    pub fn explain(&self, failed: &FailedCases, workbench: &Workbench) -> Result<Vec<Failure>> {
        let (Some(case), Some(overview)) = (failed.first(), failed.error()) else {
            return Ok(Vec::new());
        };
        let job = self.job(case, workbench)?;
        let mut simulation = job.start(&workbench.options).simulation(self.steps)?;
        simulation.advance(self.steps)?;

        let checks = Checks::new(&self.spec, &job, workbench)?;
        let last = simulation.board();
        let mut failures =
            checks.failures(&last, &Measures::default(), Shrinking::Wanted, &Silent)?;
        let title = self.combination(case, Some(&job)).title();
        let which = format!("case {case} is {title}, with seed {}", job.world.seed());
        for failure in &mut failures {
            failure.error = failure.error.clone().context(format!("case {case}")).with_help(&which);
        }
        failures.push(overview.in_file(&self.spec.name).into());
        Ok(failures)
    }

    /// Why `case` could not be run, unless it can be now.
    pub fn error_of(&self, case: u64, workbench: &Workbench) -> Option<Error> {
        self.rows(case..case + 1, workbench).err()
    }

    fn run_all(
        &self,
        cases: Range<u64>,
        series: Series,
        workbench: &Workbench,
    ) -> Vec<Result<Finished>> {
        let side_by_side = self.run_side_by_side(cases.clone(), workbench);
        let others = cases.zip(&side_by_side).filter(|(_, finished)| finished.is_none());
        let others: Vec<u64> = others.map(|(case, _)| case).collect();

        let run = |index: usize, share: &Workbench| {
            let case = others[index];
            self.run(case, series, share).map_err(|error| error.context(format!("case {case}")))
        };
        let is_out_of_memory =
            |case: &Result<Finished>| case.as_ref().is_err_and(Error::is_out_of_memory);
        let mut others =
            workbench.map_within_memory(others.len(), run, is_out_of_memory).into_iter();
        side_by_side.into_iter().filter_map(|case| case.map(Ok).or_else(|| others.next())).collect()
    }

    fn run(&self, number: u64, series: Series, workbench: &Workbench) -> Result<Finished> {
        let job = self.job(number, workbench)?;
        let case = name_case(number, &self.spec, &self.axes.settings(number), Some(&job));
        let mut lines = self.series_lines(&case, series, workbench)?;
        let add_sample = |generation, values: &[Value]| match &mut lines {
            Some(lines) => lines.add(generation, values),
            None => Ok(()),
        };
        let results = self.results(&job, workbench, add_sample)?;
        self.check(case, &job, &results, lines, workbench)
    }

    /// Holds the `results` of the case that these values name against its expectations.
    pub(super) fn check(
        &self,
        case: Vec<Value>,
        job: &Job,
        results: &Results,
        lines: Option<SeriesLines<'_>>,
        workbench: &Workbench,
    ) -> Result<Finished> {
        let checks = Checks::new(&self.spec, job, workbench)?;
        let last = &results.ending.board;
        let failures = checks.failures(last, &results.measures, Shrinking::Unwanted, &Silent)?;
        let failures = failures.into_iter().map(|failure| failure.error).collect();
        let values = self.layout.row(case, results);
        Ok(self.finished(values, failures, lines))
    }

    fn results(
        &self,
        job: &Job,
        workbench: &Workbench,
        add_sample: impl FnMut(Generation, &[Value]) -> Result<()>,
    ) -> Result<Results> {
        // The cases already keep every thread busy.
        let options = Options { threads: 1, ..workbench.options.clone() };
        let Self { steps, window, .. } = *self;
        let start = job.start(&options);
        let mut run = start.simulation(steps)?;

        let (ending, measures) = match Plan::new(&self.spec, job, workbench)? {
            Some(plan) => {
                let mut meter = Meter::start(&plan, &mut run, steps, &options, add_sample)?;
                let advance = |run: &mut Simulation, steps| meter.run(run, steps);
                (rulelab_lab::ending(start, run, steps, window, advance)?, meter.finish())
            }
            None => {
                let ending = rulelab_lab::ending(start, run, steps, window, Simulation::advance)?;
                (ending, Measures::default())
            }
        };
        let identity = if self.identifies {
            Some(identification(job, &identify(job, steps, &options, &Silent)?))
        } else {
            None
        };
        Ok(Results { ending, window, identity, measures })
    }

    /// What stands for a case that could not be run. It has as many lines as any other, so that a
    /// series can be resumed by counting them.
    fn in_place_of(&self, number: u64, series: Series, workbench: &Workbench) -> Result<Finished> {
        let job = self.job(number, workbench).ok();
        let case = name_case(number, &self.spec, &self.axes.settings(number), job.as_ref());
        let mut lines = self.series_lines(&case, series, workbench)?;
        if let (Some(lines), Some(measure)) = (&mut lines, &self.spec.measure) {
            let first = job.map_or(0, |job| job.board.generation) + measure.samples.from;
            for sample in 0..measure.samples.count(self.steps) {
                lines.add(first + sample * measure.samples.every, &[])?;
            }
        }
        Ok(self.finished(self.layout.error_row(case), Vec::new(), lines))
    }

    fn series_lines<'a>(
        &self,
        case: &[Value],
        series: Series,
        workbench: &'a Workbench,
    ) -> Result<Option<SeriesLines<'a>>> {
        let measure = self.spec.measure.as_ref().filter(|_| series == Series::Wanted);
        measure
            .map(|measure| SeriesLines::new(case, measure, &workbench.options.limits))
            .transpose()
    }

    fn finished(
        &self,
        values: Vec<Value>,
        failures: Vec<Error>,
        lines: Option<SeriesLines<'_>>,
    ) -> Finished {
        let row = Row { columns: self.layout.columns.clone(), values, failures };
        Finished { row, series: lines.map(SeriesLines::finish).unwrap_or_default() }
    }
}
