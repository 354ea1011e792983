//! Joins the shards of a sweep.

use super::manifest::{Manifest, Mishaps, manifest_path, part_path};
use super::shard::{Shard, require_each_once};
use crate::files::{self, AtomicFile};
use rulelab_core::{Error, Result};
use rulelab_workbench::paths::{failure, shown};
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// One shard's file.
#[derive(Clone)]
struct Part<'a> {
    path: &'a Path,
    manifest: Manifest,
}

impl<'a> Part<'a> {
    fn read(path: &'a Path) -> Result<Self> {
        let help = "each part needs the `.sweep.json` file that was written beside it";
        let manifest = Manifest::read(path).map_err(|error| error.with_help(help))?;
        Ok(Self { path, manifest })
    }

    fn check_against(&self, first: &Part<'_>) -> Result<()> {
        let shard = self.manifest.shard;
        let expected =
            first.manifest.with_shard(Shard { index: shard.index, ..first.manifest.shard });
        if !self.manifest.has_same_rows(&expected) {
            return Err(Error::new(format!(
                "`{}` is not of the same sweep as `{}`: the scenario, a flag, a rule file, a \
                 plugin or the number of shards differs",
                shown(self.path),
                shown(first.path)
            )));
        }
        if !self.manifest.is_complete(self.path) {
            let message =
                format!("`{}` is not complete; run shard {shard} again", shown(self.path));
            return Err(Error::new(message));
        }
        Ok(())
    }
}

/// The shards of one sweep, each once and each complete.
pub struct Merge<'a> {
    /// In order.
    parts: Vec<Part<'a>>,
    whole: Manifest,
    mishaps: Mishaps,
}

impl<'a> Merge<'a> {
    /// Those of `paths` that hold rows, and those that hold a series.
    pub fn sorted(paths: &[PathBuf]) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
        let mut rows = Vec::new();
        let mut series = Vec::new();
        for path in paths {
            match Part::read(path)?.manifest.lines_per_case {
                None => rows.push(path.clone()),
                Some(_) => series.push(path.clone()),
            }
        }
        Ok((rows, series))
    }

    /// Checks the shards at `paths`, which may be in any order.
    pub fn new(paths: &'a [PathBuf]) -> Result<Self> {
        let mut parts = paths.iter().map(|path| Part::read(path)).collect::<Result<Vec<_>>>()?;
        let Some(first) = parts.first().cloned() else {
            return Err(Error::new("there are no parts to merge"));
        };
        for part in &parts {
            part.check_against(&first)?;
        }
        parts.sort_by_key(|part| part.manifest.shard.index);
        require_each_once(&Vec::from_iter(
            parts.iter().map(|part| (part.path, part.manifest.shard)),
        ))?;

        let mut mishaps = Mishaps::default();
        for own in parts.iter().map(|part| part.manifest.mishaps()) {
            mishaps.failed.append(&own.failed);
            mishaps.errors.append(&own.errors);
        }
        let mut whole = first.manifest.with_shard(Shard::WHOLE);
        whole.errors = mishaps.errors.clone();
        let are_all_checked = parts.iter().all(|part| part.manifest.has_same_expectations(&whole));
        match &mut whole.expect {
            Some(record) if are_all_checked => record.failed = mishaps.failed.clone(),
            // The sweep's own command then checks every case again.
            _ => whole.expect = None,
        }
        Ok(Self { parts, whole, mishaps })
    }

    /// The manifest of the whole sweep.
    pub fn manifest(&self) -> &Manifest {
        &self.whole
    }

    /// The cases that are known not to have gone well.
    pub fn mishaps(&self) -> &Mishaps {
        &self.mishaps
    }

    /// Writes the file of one whole run.
    pub fn write(&self, output: &Path) -> Result<()> {
        if files::is_stream(output) {
            return files::write(output, |out| Ok(self.copy_rows(out)?));
        }
        self.require_no_other_sweep(output)?;
        let mut file = AtomicFile::create(output)?;
        self.copy_rows(&mut file).map_err(|error| failure("write", output, error))?;

        // A stop at any point here must not leave rows beside a manifest that wrongly claims them.
        let part = part_path(output);
        if part.exists() {
            fs::remove_file(&part).map_err(|error| failure("delete", &part, error))?;
        }
        self.whole.while_unfinished().write(output)?;
        file.finish()?;
        self.whole.write(output)
    }

    fn require_no_other_sweep(&self, output: &Path) -> Result<()> {
        let part = part_path(output);
        if part.exists()
            && manifest_path(output).exists()
            && !Manifest::read(output)?.has_same_rows(&self.whole)
        {
            let message = format!("`{}` holds the first rows of another sweep", shown(&part));
            return Err(
                Error::new(message).with_help("merge into another file, or delete that one")
            );
        }
        Ok(())
    }

    fn copy_rows(&self, out: &mut dyn Write) -> io::Result<()> {
        let header = &self.whole.header;
        out.write_all(header.as_bytes())?;
        for part in &self.parts {
            let mut file = File::open(part.path)?;
            file.seek(SeekFrom::Start(header.len() as u64))?;
            io::copy(&mut file, out)?;
        }
        Ok(())
    }
}
