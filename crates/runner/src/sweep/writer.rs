//! Runs a sweep into its files, so that a stop at any moment loses little.

use super::batches::Batches;
use super::manifest::{Manifest, Mishaps};
use super::shard::Shard;
use super::table_file::{Found, Resume, TableFile};
use crate::files::{self, AtomicFile};
use rulelab_core::{Error, Remedy, Result};
use rulelab_workbench::Workbench;
use rulelab_workbench::paths::failure;
use rulelab_workbench::sampling::Progress;
use rulelab_workbench::sweep::{CsvRows, Series, Sweep};
use std::collections::BTreeSet;
use std::io::Write;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

const BATCH_TIME: Duration = Duration::from_millis(250);
const LARGEST_BATCH: u64 = 1 << 14;
/// The part of the memory that the series of one batch may take.
const SERIES_SHARE: u64 = 16;

/// Where a sweep, or a shard of it, is written.
#[derive(Clone, Copy)]
pub struct Tables<'a> {
    /// A line for each case.
    pub rows: &'a Path,
    /// A line for each sample of each quantity.
    pub series: Option<&'a Path>,
}

/// Writes the shards of one sweep.
pub struct SweepWriter<'a> {
    sweep: &'a Sweep,
    workbench: &'a Workbench,
    whole: Manifest,
}

impl<'a> SweepWriter<'a> {
    /// Reads the files that the sweep depends on, to tell its rows from those of any other.
    pub fn new(sweep: &'a Sweep, workbench: &'a Workbench) -> Result<Self> {
        Ok(Self { sweep, workbench, whole: Manifest::of(sweep)? })
    }

    /// The manifest of the whole sweep.
    pub fn manifest(&self) -> &Manifest {
        &self.whole
    }

    /// The manifest of its whole series.
    pub fn series_manifest(&self) -> Result<Manifest> {
        self.whole.of_series(self.sweep)
    }

    /// Whether `tables` hold all of this shard. It is an error if one belongs to another sweep.
    pub fn is_written(&self, tables: Tables<'_>, shard: Shard) -> Result<bool> {
        let (rows, series) = self.find(tables, shard, Resume::Continue)?;
        Ok(rows.is_done() && series.is_none_or(|series| series.is_done()))
    }

    fn find<'t>(
        &self,
        tables: Tables<'t>,
        shard: Shard,
        resume: Resume,
    ) -> Result<(Found<'t>, Option<Found<'t>>)> {
        let series = match tables.series {
            Some(path) => Some(Found::at(path, self.series_manifest()?.with_shard(shard), resume)?),
            None => None,
        };
        Ok((Found::at(tables.rows, self.whole.with_shard(shard), resume)?, series))
    }

    /// Writes a shard's rows to a stream, which cannot be resumed. If its reader goes away, the
    /// sweep runs on only for its expectations.
    pub fn stream(&self, shard: Shard, path: &Path, progress: &dyn Progress) -> Result<Mishaps> {
        let mut out = AtomicFile::create(path)?;
        let mut write = |bytes: &[u8]| {
            let written = out.write_all(bytes).and_then(|()| out.flush());
            let written = written.map_err(|error| failure("write", path, error));
            if self.sweep.has_expectations() { files::unless_closed_pipe(written) } else { written }
        };
        write(self.whole.header.as_bytes())?;

        let cases = shard.cases(self.whole.cases);
        let mut mishaps = Mishaps::default();
        self.run(cases.clone(), Series::Unwanted, |batch, rows| {
            progress.report((batch.end - cases.start).into(), (cases.end - cases.start).into());
            mishaps.failed.add(&rows.failed);
            mishaps.errors.add(&rows.errors);
            write(&rows.text)
        })?;
        Ok(mishaps)
    }

    /// Writes a shard to files, and gives the cases that did not go well, those of earlier runs
    /// included. Each file is taken up where it was left, and a case is run if either needs it.
    pub fn write(
        &self,
        tables: Tables<'_>,
        shard: Shard,
        resume: Resume,
        progress: &dyn Progress,
        warn: &dyn Fn(&Error),
    ) -> Result<Mishaps> {
        let (rows, series) = self.find(tables, shard, resume)?;
        let mut rows = rows.open(warn)?;
        let mut series = series.map(|series| series.open(warn)).transpose()?;

        let cases = shard.cases(self.whole.cases);
        let report = |next: u64| {
            progress.report((next - cases.start).into(), (cases.end - cases.start).into());
        };
        // Between two of these, every case is needed for the same things.
        let mut turns = BTreeSet::from([rows.first_unchecked, rows.first_new, cases.end]);
        turns.extend(series.as_ref().map(|series| series.first_new));
        for &[start, end] in Vec::from_iter(turns).array_windows() {
            for table in series.iter().chain([&rows]).filter(|table| table.first_new == start) {
                table.claim()?;
            }
            let has_series = series.as_ref().is_some_and(|series| series.first_new <= start);
            let wanted = if has_series { Series::Wanted } else { Series::Unwanted };
            report(start);
            self.run(start..end, wanted, |batch, lines| {
                report(batch.end);
                if let Some(series) = &mut series {
                    series.append(batch.start, &lines.series)?;
                }
                take_rows(&mut rows, batch.start, lines)
            })?;
        }

        series.map(TableFile::finish).transpose()?;
        Ok(rows.finish()?.mishaps())
    }

    /// Hands over the rows of `cases` in order, a batch at a time.
    fn run(
        &self,
        cases: Range<u64>,
        series: Series,
        mut take: impl FnMut(Range<u64>, &CsvRows) -> Result<()>,
    ) -> Result<()> {
        let options = &self.workbench.options;
        let batches =
            Batches { time: BATCH_TIME, smallest: options.threads as u64, largest: LARGEST_BATCH };
        batches.run(cases, |batch| {
            let rows =
                self.sweep.csv_rows(batch.clone(), series, self.workbench).map_err(with_way_on)?;
            take(batch, &rows)?;
            Ok(rows.series.len() as u64 <= options.limits.memory / SERIES_SHARE / 2)
        })
    }
}

/// Gives `table` the `rows` of the cases from `first` on, as far as it needs them.
fn take_rows(table: &mut TableFile<'_>, first: u64, rows: &CsvRows) -> Result<()> {
    if first >= table.first_unchecked {
        table.manifest.add_failed(&rows.failed);
    }
    if first >= table.first_new && !(rows.failed.is_empty() && rows.errors.is_empty()) {
        table.manifest.errors.add(&rows.errors);
        // Before the rows, so that no row that is kept has a failure that is not.
        table.claim()?;
    }
    table.append(first, &rows.text)
}

fn with_way_on(error: Error) -> Error {
    if error.help().is_some() { error } else { error.with_remedy(Remedy::KeepGoing) }
}
