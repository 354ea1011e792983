//! Runs a census, so that a stop at any moment loses little.

use super::record::{Record, lock, record_path};
use crate::sweep::{Batches, Resume, Shard, discard, files_digest};
use rulelab_core::{Error, Remedy, Result};
use rulelab_workbench::Workbench;
use rulelab_workbench::census::{Census, Report};
use rulelab_workbench::paths::shown;
use rulelab_workbench::sampling::Progress;
use std::path::Path;
use std::time::Duration;

/// Threads wait for one another at the end of each batch, so these are longer than a sweep's.
const BATCH_TIME: Duration = Duration::from_secs(1);
const LARGEST_BATCH: u64 = 1 << 24;

/// Runs the shards of one census.
pub struct CensusWriter<'a> {
    census: &'a Census,
    workbench: &'a Workbench,
    files_digest: u64,
}

impl<'a> CensusWriter<'a> {
    /// Reads the files that the census depends on, to tell its counts from those of any other.
    pub fn new(census: &'a Census, workbench: &'a Workbench) -> Result<Self> {
        Ok(Self { census, workbench, files_digest: files_digest(census.files())? })
    }

    fn blank(&self, shard: Shard) -> Record {
        Record::new(self.census.subject().clone(), self.files_digest, self.census.soups(), shard)
    }

    /// The record to go on from. It is an error if `output` belongs to another census.
    fn resumed(&self, output: &Path, shard: Shard, resume: Resume) -> Result<Record> {
        let mut record = self.blank(shard);
        if resume == Resume::Restart || !record_path(output).exists() {
            return Ok(record);
        }
        let earlier = Record::read(output, &self.workbench.options.limits)?;
        if !record.continues(&earlier) {
            let message = format!(
                "`{}` belongs to a different census: the rule, a flag or the shard has changed, or it has more soups",
                shown(output)
            );
            return Err(Error::new(message).with_remedy(Remedy::RestartSweep));
        }
        record.tally = earlier.tally;
        Ok(record)
    }

    /// Whether an earlier run has counted some of this shard into `output`.
    pub fn is_begun(&self, output: &Path, shard: Shard, resume: Resume) -> Result<bool> {
        Ok(self.resumed(output, shard, resume)?.tally.soups > 0)
    }

    /// Whether one has counted all of it.
    pub fn is_written(&self, output: &Path, shard: Shard) -> Result<bool> {
        Ok(self.resumed(output, shard, Resume::Continue)?.missing().is_empty())
    }

    /// Runs a shard with no file, so that it cannot be resumed.
    pub fn count(&self, shard: Shard, progress: &dyn Progress) -> Result<Report> {
        let mut record = self.blank(shard);
        self.run(&mut record, progress, |_| Ok(()))?;
        Ok(record.into_report())
    }

    /// Runs what `output` lacks of a shard.
    pub fn write(
        &self,
        output: &Path,
        shard: Shard,
        resume: Resume,
        progress: &dyn Progress,
        warn: &dyn Fn(&Error),
    ) -> Result<Report> {
        let mut record = self.resumed(output, shard, resume)?;
        let part = lock(output, warn)?;
        if resume == Resume::Restart {
            record.write(output)?;
            discard(output)?;
        }
        self.run(&mut record, progress, |record| record.write(output))?;
        record.finish(part, output)
    }

    fn run(
        &self,
        record: &mut Record,
        progress: &dyn Progress,
        save: impl Fn(&Record) -> Result<()>,
    ) -> Result<()> {
        let smallest = self.workbench.options.threads as u64;
        Batches { time: BATCH_TIME, smallest, largest: LARGEST_BATCH }.run(
            record.missing(),
            |soups| {
                self.census.run(soups, &mut record.tally, self.workbench)?;
                progress.report(record.tally.soups.into(), record.own_count().into());
                save(record)?;
                progress.check()?;
                Ok(true)
            },
        )
    }
}
