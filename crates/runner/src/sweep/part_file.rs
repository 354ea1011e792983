//! `FILE.part`, which takes rows until they are whole, and whose lock keeps a second writer out.

use super::manifest::{Manifest, part_path};
use crate::files;
use rulelab_core::{Error, Result};
use rulelab_workbench::paths::{failure, shown};
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

pub(crate) struct PartFile {
    path: PathBuf,
    file: File,
}

impl PartFile {
    /// Opens and locks the part of `output`, and leaves what it holds as it is.
    pub fn open(output: &Path, warn: &dyn Fn(&Error)) -> Result<Self> {
        let path = part_path(output);
        let mut options = OpenOptions::new();
        options.read(true).write(true).create(true).truncate(false);
        let file = options.open(&path).map_err(|error| failure("write", &path, error))?;
        if let Some(warning) = judge_lock(file.try_lock(), output)? {
            warn(&warning);
        }
        Ok(Self { path, file })
    }

    /// Starts from the rows of `output`, unless it has rows of its own.
    pub fn fill_from(&mut self, output: &Path) -> Result<()> {
        let mut copy = || {
            if self.file.metadata()?.len() == 0 && output.exists() {
                io::copy(&mut File::open(output)?, &mut self.file)?;
            }
            Ok(())
        };
        copy().map_err(|error| self.unwritable(error))
    }

    /// Cuts off what follows its sound rows, and says of how many cases those are.
    pub fn keep_sound_rows(&mut self, manifest: &Manifest) -> Result<u64> {
        self.file.rewind().map_err(|error| self.unwritable(error))?;
        let sound = manifest.sound_part(&self.file).map_err(|error| self.unwritable(error))?;
        self.cut(sound.bytes)?;
        if sound.bytes == 0 {
            self.append(manifest.header.as_bytes())?;
        }
        Ok(sound.cases)
    }

    pub fn cut(&mut self, bytes: u64) -> Result<()> {
        self.file.set_len(bytes).map_err(|error| self.unwritable(error))?;
        self.file.seek(SeekFrom::End(0)).map_err(|error| self.unwritable(error))?;
        Ok(())
    }

    pub fn append(&mut self, rows: &[u8]) -> Result<()> {
        self.file.write_all(rows).map_err(|error| self.unwritable(error))
    }

    /// Makes the rows those of `output`. `claim` writes down beside it whose they are.
    pub fn finish(self, output: &Path, claim: impl FnOnce() -> Result<()>) -> Result<()> {
        self.file.sync_all().map_err(|error| self.unwritable(error))?;
        // First, so that a stop between the two leaves a whole part, which is quick to resume.
        claim()?;
        fs::rename(&self.path, files::link_target(output)).map_err(|error| self.unwritable(error))
    }

    fn unwritable(&self, error: io::Error) -> Error {
        failure("write", &self.path, error).with_help("the same command goes on from here")
    }
}

/// Only a lock that is held means another sweep. Some clusters' file systems have no locks, and a
/// sweep runs there with a warning.
fn judge_lock(attempt: Result<(), TryLockError>, output: &Path) -> Result<Option<Error>> {
    match attempt {
        Ok(()) => Ok(None),
        Err(TryLockError::WouldBlock) => {
            Err(Error::new(format!("another rulelab is writing `{}`", shown(output))))
        }
        Err(TryLockError::Error(error)) => {
            let help = "the sweep goes on, but nothing keeps a second one from writing there too";
            Ok(Some(failure("lock", &part_path(output), error).with_help(help)))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_system_without_locks_is_not_taken_for_another_sweep() {
        let output = Path::new("a.csv");
        let unsupported = TryLockError::Error(io::ErrorKind::Unsupported.into());
        let warning = judge_lock(Err(unsupported), output).unwrap().unwrap();
        assert_eq!(warning.message(), "cannot lock `a.csv.part`: unsupported");
        assert!(judge_lock(Err(TryLockError::WouldBlock), output).is_err());
    }
}
