//! `FILE.census.json`, and how several are joined.

use crate::files;
use crate::sweep::{PartFile, Shard, manifest_path, require_each_once};
use rulelab_core::{Error, Limits, Result};
use rulelab_workbench::census::{Report, Subject, Tally};
use rulelab_workbench::paths::{shown, with_suffix};
use rulelab_workbench::read_json;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::path::{Path, PathBuf};

const FORMAT: u32 = 1;

/// Which census, and which part of it, a file holds.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Record {
    format: u32,
    subject: Subject,
    /// A digest of the rule's files.
    files: String,
    /// Those of the whole census.
    soups: u64,
    shard: Shard,
    /// Of the shard's first soups.
    pub tally: Tally,
}

pub(super) fn record_path(output: &Path) -> PathBuf {
    with_suffix(output, ".census.json")
}

impl Record {
    /// That of a shard before its first soup.
    pub fn new(subject: Subject, files_digest: u64, soups: u64, shard: Shard) -> Self {
        let files = format!("{files_digest:016x}");
        Self { format: FORMAT, subject, files, soups, shard, tally: Tally::default() }
    }

    /// The record beside `output`.
    pub fn read(output: &Path, limits: &Limits) -> Result<Self> {
        let source = files::read(&record_path(output), limits)?;
        let record: Self = read_json(&source)?;
        if record.format != FORMAT
            || !record.shard.is_valid()
            || record.tally.soups > record.own_count()
        {
            let message =
                format!("this rulelab cannot read this census file (format {})", record.format);
            return Err(Error::new(message).in_file(&source.name));
        }
        Ok(record)
    }

    pub fn write(&self, output: &Path) -> Result<()> {
        let json = serde_json::to_string(self).map_err(Error::caused_by)?;
        files::write_text(&record_path(output), &format!("{json}\n"))
    }

    /// How many soups its shard has.
    pub fn own_count(&self) -> u64 {
        let own = self.shard.cases(self.soups);
        own.end - own.start
    }

    /// The soups of its shard that are not yet counted.
    pub fn missing(&self) -> Range<u64> {
        let own = self.shard.cases(self.soups);
        own.start + self.tally.soups..own.end
    }

    fn has_same_soups(&self, other: &Self) -> bool {
        self.subject == other.subject && self.files == other.files
    }

    /// Whether the counts of `earlier` are those of its first soups. A whole census may be extended.
    pub fn continues(&self, earlier: &Self) -> bool {
        let fits = match self.shard {
            Shard::WHOLE => earlier.tally.soups <= self.soups,
            _ => earlier.soups == self.soups,
        };
        self.has_same_soups(earlier) && self.shard == earlier.shard && fits
    }

    pub fn into_report(self) -> Report {
        Report::new(self.subject, self.tally)
    }

    /// Writes it, and its counts as CSV.
    pub fn finish(self, mut part: PartFile, output: &Path) -> Result<Report> {
        let report = self.clone().into_report();
        part.cut(0)?;
        part.append(&report.csv()?)?;
        part.finish(output, || self.write(output))?;
        Ok(report)
    }
}

/// Takes the lock of `output`.
pub(super) fn lock(output: &Path, warn: &dyn Fn(&Error)) -> Result<PartFile> {
    if manifest_path(output).exists() {
        let message = format!("`{}` belongs to a sweep", shown(output));
        return Err(Error::new(message).with_help("write the census to another file"));
    }
    files::check_writable(output)?;
    PartFile::open(output, warn)
}

/// Joins the shards at `paths`, in any order, into the files of one whole run.
pub fn merge(
    paths: &[PathBuf],
    output: &Path,
    limits: &Limits,
    warn: &dyn Fn(&Error),
) -> Result<Report> {
    let mut whole: Option<Record> = None;
    let mut shards = Vec::new();
    for path in paths {
        let help = "each part needs the `.census.json` file that was written beside it";
        let part = Record::read(path, limits).map_err(|error| error.with_help(help))?;
        let whole = whole.get_or_insert_with(|| Record { tally: Tally::default(), ..part.clone() });
        if !whole.has_same_soups(&part)
            || (whole.soups, whole.shard.count) != (part.soups, part.shard.count)
        {
            return Err(Error::new(format!(
                "`{}` is not of the same census as `{}`: the rule, a flag or the number of shards differs",
                shown(path),
                shown(&paths[0])
            )));
        }
        if !part.missing().is_empty() {
            let message =
                format!("`{}` is not complete; run shard {} again", shown(path), part.shard);
            return Err(Error::new(message));
        }
        whole.tally.add(&part.tally);
        shards.push((path.as_path(), part.shard));
    }
    shards.sort_by_key(|(_, shard)| shard.index);
    require_each_once(&shards)?;

    let Some(whole) = whole.map(|parts| Record { shard: Shard::WHOLE, ..parts }) else {
        return Err(Error::new("there are no parts to merge"));
    };
    if files::is_stream(output) {
        return Ok(whole.into_report());
    }
    if record_path(output).exists() && !whole.continues(&Record::read(output, limits)?) {
        let message = format!("`{}` belongs to a different census", shown(output));
        return Err(Error::new(message).with_help("merge into another file"));
    }
    whole.finish(lock(output, warn)?, output)
}
