//! `FILE.sweep.json`, and how much of a file's rows can be trusted.

use super::shard::Shard;
use crate::files;
use crate::output::wording::StateLooks;
use rulelab_core::{Error, Limits, Result};
use rulelab_workbench::paths::{failure, with_suffix};
use rulelab_workbench::sweep::{FailedCases, Sweep};
use rulelab_workbench::{digest, read_json};
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::ops::Range;
use std::path::{Path, PathBuf};

const FORMAT: u32 = 1;

/// Which sweep, and which part of it, a file holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    format: u32,
    /// A digest of all that decides the rows.
    fingerprint: String,
    /// The cases of the whole sweep.
    pub cases: u64,
    /// How many cases in a row differ only in their seed.
    pub seeds: u64,
    pub(super) header: String,
    pub(super) shard: Shard,
    /// Set while the rows are in `FILE.part`. Whatever is in `FILE` then is not this sweep's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) unfinished: bool,
    /// How the rows so far fare, if there are expectations and they were checked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) expect: Option<ExpectRecord>,
    /// The cases so far that could not be run.
    #[serde(default, skip_serializing_if = "FailedCases::is_empty")]
    pub(super) errors: FailedCases,
    /// Set if the file is the sweep's series, and not its rows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) lines_per_case: Option<u64>,
    /// For figures, if they may show states that have names or are measured.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) states: Option<StateLooks>,
}

/// The cases of a sweep that did not go well.
#[derive(Clone, Debug, Default)]
pub struct Mishaps {
    /// Those in which an expectation fails.
    pub failed: FailedCases,
    /// Those that could not be run.
    pub errors: FailedCases,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct ExpectRecord {
    /// A digest of the expected board's file, which has no part in the fingerprint.
    pub file: Option<String>,
    pub failed: FailedCases,
}

impl ExpectRecord {
    fn of(sweep: &Sweep) -> Result<Option<Self>> {
        if !sweep.has_expectations() {
            return Ok(None);
        }
        let file = match sweep.expected_file() {
            Some(path) => Some(format!("{:016x}", file_digest(&path)?)),
            None => None,
        };
        Ok(Some(Self { file, failed: FailedCases::default() }))
    }
}

fn file_digest(path: &Path) -> Result<u64> {
    let bytes = fs::read(path).map_err(|error| failure("read", path, error))?;
    Ok(digest(0, &bytes))
}

/// A sum, so that neither the files' names nor their order counts.
pub(crate) fn files_digest(paths: &[PathBuf]) -> Result<u64> {
    paths.iter().try_fold(0u64, |sum, path| Ok(sum.wrapping_add(file_digest(path)?)))
}

/// The start of a file, up to its first case that is cut short or out of order.
#[derive(Clone, Copy, Default)]
pub(super) struct SoundPart {
    pub bytes: u64,
    pub cases: u64,
}

pub(crate) fn manifest_path(output: &Path) -> PathBuf {
    with_suffix(output, ".sweep.json")
}

pub(super) fn part_path(output: &Path) -> PathBuf {
    with_suffix(output, ".part")
}

impl Manifest {
    /// The manifest of the whole of `sweep`.
    pub(super) fn of(sweep: &Sweep) -> Result<Self> {
        let states = StateLooks::of(sweep.first_rule());
        Ok(Self {
            format: FORMAT,
            fingerprint: format!("{:016x}", sweep.fingerprint(files_digest(sweep.files())?)),
            cases: sweep.cases(),
            seeds: sweep.seeds(),
            header: sweep.csv_header()?,
            shard: Shard::WHOLE,
            unfinished: false,
            expect: ExpectRecord::of(sweep)?,
            errors: FailedCases::default(),
            lines_per_case: None,
            states: (sweep.is_measured() || states.has_names()).then_some(states),
        })
    }

    /// The manifest of the series of `sweep`, whose rows have this one.
    pub(super) fn of_series(&self, sweep: &Sweep) -> Result<Self> {
        let (header, lines) = sweep.series_shape()?;
        Ok(Self { header, lines_per_case: Some(lines), expect: None, ..self.clone() })
    }

    /// Whether both are of one sweep, be they of its rows or of its series.
    pub fn is_same_sweep(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }

    /// How many combinations of all axes but the seed there are.
    pub fn combinations(&self) -> u64 {
        self.cases / self.seeds
    }

    /// The manifest of another part of the same sweep.
    pub(super) fn with_shard(&self, shard: Shard) -> Self {
        Self { shard, ..self.clone() }
    }

    /// The same, for the time in which the rows are not yet in place.
    pub(super) fn while_unfinished(&self) -> Self {
        Self { unfinished: true, ..self.clone() }
    }

    /// Whether both are of the same rows, however far each has come.
    pub(super) fn has_same_rows(&self, other: &Self) -> bool {
        let rows_of = |manifest: &Self| Self {
            unfinished: false,
            expect: None,
            errors: FailedCases::default(),
            states: None,
            ..manifest.clone()
        };
        rows_of(self) == rows_of(other)
    }

    /// Whether the rows of both were held against the same expectations, or against none.
    pub(super) fn has_same_expectations(&self, other: &Self) -> bool {
        self.expect.as_ref().map(|record| &record.file)
            == other.expect.as_ref().map(|record| &record.file)
    }

    /// The cases that are known not to have gone well.
    pub fn mishaps(&self) -> Mishaps {
        let failed = self.expect.as_ref().map(|record| record.failed.clone());
        Mishaps { failed: failed.unwrap_or_default(), errors: self.errors.clone() }
    }

    pub(super) fn add_failed(&mut self, cases: &[u64]) {
        if let Some(record) = &mut self.expect {
            record.failed.add(cases);
        }
    }

    /// The manifest beside `output`.
    pub(super) fn read(output: &Path) -> Result<Self> {
        let source = files::read(&manifest_path(output), &Limits::default())?;
        let manifest: Self = read_json(&source)?;
        if manifest.format != FORMAT
            || !manifest.shard.is_valid()
            || manifest.seeds == 0
            || manifest.lines_per_case == Some(0)
        {
            let message =
                format!("this rulelab cannot read this sweep file (format {})", manifest.format);
            return Err(Error::new(message).in_file(&source.name));
        }
        Ok(manifest)
    }

    pub(super) fn write(&self, output: &Path) -> Result<()> {
        let json = serde_json::to_string_pretty(self).map_err(Error::caused_by)?;
        files::write_text(&manifest_path(output), &format!("{json}\n"))
    }

    /// The cases of its own shard.
    pub(super) fn own_cases(&self) -> Range<u64> {
        self.shard.cases(self.cases)
    }

    pub(super) fn sound_part(&self, file: &File) -> io::Result<SoundPart> {
        let mut reader = BufReader::new(file);
        let mut line = Vec::new();
        reader.read_until(b'\n', &mut line)?;
        if line != self.header.as_bytes() {
            return Ok(SoundPart::default());
        }

        let mut sound = SoundPart { bytes: line.len() as u64, cases: 0 };
        for case in self.own_cases() {
            let start = format!("{case},");
            let mut bytes = 0;
            for _ in 0..self.lines_per_case.unwrap_or(1) {
                line.clear();
                bytes += reader.read_until(b'\n', &mut line)? as u64;
                // A crash of the machine can leave zeros in place of data.
                if !line.starts_with(start.as_bytes())
                    || !line.ends_with(b"\n")
                    || line.contains(&0)
                {
                    return Ok(sound);
                }
            }
            sound.bytes += bytes;
            sound.cases += 1;
        }
        Ok(sound)
    }

    /// Whether `output` is finished, and has every row of the shard and nothing else.
    pub(super) fn is_complete(&self, output: &Path) -> bool {
        !self.unfinished
            && !part_path(output).exists()
            && self.has_all_rows(output).unwrap_or(false)
    }

    fn has_all_rows(&self, output: &Path) -> io::Result<bool> {
        let file = File::open(output)?;
        let sound = self.sound_part(&file)?;
        let cases = self.own_cases();
        let has_header = sound.bytes > 0;
        Ok(has_header
            && sound.cases == cases.end - cases.start
            && sound.bytes == file.metadata()?.len())
    }
}
