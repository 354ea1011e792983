//! One file of a shard, its rows or its series, taken up where an earlier run left it.

use super::manifest::{Manifest, manifest_path, part_path};
use super::part_file::PartFile;
use crate::files;
use rulelab_core::{Error, Remedy, Result};
use rulelab_workbench::paths::{failure, shown};
use std::fs;
use std::path::Path;

/// What becomes of the rows that an earlier run wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resume {
    /// They are kept, and the sweep goes on after them.
    Continue,
    /// They are discarded.
    Restart,
}

/// A file that has been found fit to write, but not yet touched.
pub(super) struct Found<'a> {
    output: &'a Path,
    wanted: Manifest,
    earlier: Option<Manifest>,
    resume: Resume,
}

impl<'a> Found<'a> {
    /// Looks at `output`, which is to hold what `wanted` says. It must not be another sweep's.
    pub fn at(output: &'a Path, wanted: Manifest, resume: Resume) -> Result<Self> {
        let earlier = match resume {
            Resume::Continue => earlier(output, &wanted)?,
            Resume::Restart => None,
        };
        Ok(Self { output, wanted, earlier, resume })
    }

    fn done(&self) -> Option<&Manifest> {
        self.earlier.as_ref().filter(|earlier| {
            earlier.is_complete(self.output) && earlier.has_same_expectations(&self.wanted)
        })
    }

    /// Whether it is whole.
    pub fn is_done(&self) -> bool {
        self.done().is_some()
    }

    pub fn open(self, warn: &dyn Fn(&Error)) -> Result<TableFile<'a>> {
        let output = self.output;
        let cases = self.wanted.own_cases();
        if let Some(manifest) = self.done().cloned() {
            let end = cases.end;
            return Ok(TableFile {
                output,
                manifest,
                part: None,
                first_unchecked: end,
                first_new: end,
            });
        }
        files::check_writable(output)?;
        let mut manifest = self.wanted;

        let mut part = PartFile::open(output, warn)?;
        match &self.earlier {
            // The finished file may have lost rows since, as in a copy that was cut short.
            Some(earlier) if !earlier.unfinished => part.fill_from(output)?,
            Some(_) => {}
            None => part.cut(0)?,
        }
        let first_new = cases.start + part.keep_sound_rows(&manifest)?;
        if self.resume == Resume::Restart {
            discard(output)?;
        }

        // Rows that were not held against these expectations are run again, only to check them.
        let mut first_unchecked = cases.start;
        if let Some(earlier) = self.earlier {
            if earlier.has_same_expectations(&manifest) {
                manifest.expect = earlier.expect;
                first_unchecked = first_new;
            }
            manifest.errors = earlier.errors.before(first_new);
        }
        Ok(TableFile { output, manifest, part: Some(part), first_unchecked, first_new })
    }
}

/// The manifest of the rows that an earlier run of this shard left, if it left any.
fn earlier(output: &Path, wanted: &Manifest) -> Result<Option<Manifest>> {
    let has_part = part_path(output).exists();
    if !manifest_path(output).exists() || !has_part && !output.exists() {
        return Ok(None);
    }
    let earlier = Manifest::read(output)?;
    if earlier.unfinished && !has_part {
        return Ok(None);
    }
    if !earlier.has_same_rows(wanted) {
        let message = format!(
            "`{}` belongs to a different sweep: the scenario, a flag, a rule file, a plugin or the \
             shard has changed",
            shown(output)
        );
        return Err(Error::new(message).with_remedy(Remedy::RestartSweep));
    }
    Ok(Some(earlier))
}

/// Deletes the rows of an earlier run, so that nobody takes them for the new one's.
pub(crate) fn discard(output: &Path) -> Result<()> {
    let file = files::link_target(output);
    if file.exists() {
        fs::remove_file(file).map_err(|error| failure("delete", output, error))?;
    }
    Ok(())
}

pub(super) struct TableFile<'a> {
    output: &'a Path,
    pub manifest: Manifest,
    /// None if the file is whole already.
    part: Option<PartFile>,
    /// The first case that has not been held against the expectations.
    pub first_unchecked: u64,
    /// The first case that the file lacks.
    pub first_new: u64,
}

impl TableFile<'_> {
    /// Says beside the file what it is to hold, and what has gone wrong so far.
    pub fn claim(&self) -> Result<()> {
        self.manifest.while_unfinished().write(self.output)
    }

    /// Adds the lines of the cases from `first` on, unless it has them.
    pub fn append(&mut self, first: u64, lines: &[u8]) -> Result<()> {
        match &mut self.part {
            Some(part) if first >= self.first_new => part.append(lines),
            _ => Ok(()),
        }
    }

    pub fn finish(self) -> Result<Manifest> {
        if let Some(part) = self.part {
            part.finish(self.output, || self.manifest.write(self.output))?;
        }
        Ok(self.manifest)
    }
}
