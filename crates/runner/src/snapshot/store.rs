//! Snapshot files, in insta's format.
//!
//! They are read with insta and written here. insta's own macro is unfit for a program: it calls
//! cargo, panics, and obeys `INSTA_FORCE_PASS`.

use super::diff::Diff;
use crate::files;
use rulelab_core::{Error, Limits, Remedy, Result};
use rulelab_workbench::paths::{failure, has_extension, shown, with_suffix};
use rulelab_workbench::snapshot::why::{Runs, explain};
use rulelab_workbench::{Scenario, Workbench};
use std::fs;
use std::path::{Path, PathBuf};

/// Where one snapshot is kept, accepted or pending.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SnapshotFile(PathBuf);

/// What would write a snapshot.
pub(crate) struct Owner {
    pub scenario: PathBuf,
    pub variant: Option<String>,
}

impl SnapshotFile {
    /// `NAME.snap` beside `NAME.toml`, or `NAME@variant.snap`.
    pub fn of(scenario: &Path, variant: Option<&str>) -> Self {
        let suffix = match variant {
            Some(name) => format!("@{name}.snap"),
            None => ".snap".to_owned(),
        };
        Self(with_suffix(&scenario.with_extension(""), &suffix))
    }

    /// `FILE.py@NAME.snap` beside the file of a Python test.
    pub fn of_python_test(file: &Path, name: &str) -> Self {
        Self(with_suffix(file, &format!("@{name}.snap")))
    }

    /// The snapshot that a `.snap` or `.snap.new` file belongs to.
    pub fn at(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        let name = name.strip_suffix(".new").unwrap_or(name);
        name.ends_with(".snap").then(|| Self(path.with_file_name(name)))
    }

    /// The accepted snapshot's file.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The file of a snapshot that waits for review.
    pub fn pending_path(&self) -> PathBuf {
        with_suffix(&self.0, ".new")
    }

    /// The file's name without `.snap`.
    pub fn name(&self) -> String {
        self.0.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The path without `.snap`, as reports show it.
    pub fn title(&self) -> String {
        shown(&self.0.with_extension(""))
    }

    pub(crate) fn owner(&self) -> Owner {
        // A scenario's own name may have an `@` in it.
        let whole = self.0.with_extension("toml");
        match self.name().rsplit_once('@') {
            Some((name, variant)) if !whole.exists() => {
                let file = self.0.with_file_name(name);
                let scenario = with_suffix(&file, ".toml");
                let is_python = has_extension(&file, "py") && file.exists() && !scenario.exists();
                let scenario = if is_python { file } else { scenario };
                Owner { scenario, variant: Some(variant.to_owned()) }
            }
            _ => Owner { scenario: whole, variant: None },
        }
    }

    pub(crate) fn is_of_python_test(&self) -> bool {
        has_extension(&self.owner().scenario, "py")
    }

    /// The scenario or variant whose run this is the snapshot of.
    pub fn scenario(&self, limits: &Limits) -> Result<Scenario> {
        if self.is_of_python_test() {
            return Err(Error::new(
                "it is the snapshot of a Python test, which only pytest can run",
            ));
        }
        let owner = self.owner();
        let scenario = files::read_scenario(&owner.scenario, limits)?;
        if scenario.is_sweep() {
            return Err(Error::new("a sweep has no single run"));
        }
        if scenario.is_census() {
            return Err(Error::new("a census has no single run"));
        }
        match owner.variant {
            Some(name) => scenario.variant(&name).cloned(),
            None => Ok(scenario),
        }
    }

    /// Whether rulelab made the snapshot here, and not some other user of insta.
    pub(crate) fn is_ours(&self) -> bool {
        let is_ours =
            |path: &Path| matches!(read(path), Ok(Some(text)) if text.starts_with("rulelab "));
        is_ours(&self.pending_path()) || is_ours(&self.0)
    }

    /// The accepted text, if there is one.
    pub fn accepted(&self) -> Result<Option<String>> {
        read(&self.0)
    }

    /// How the pending snapshot differs from the accepted one, and the runs behind both.
    pub fn pending_diff(&self, workbench: &Workbench) -> Result<(Diff, Runs)> {
        let old = self.accepted()?;
        let pending = self.pending_path();
        let Some(new) = read(&pending)? else {
            return Err(Error::new(format!("`{}` is gone", shown(&pending))));
        };
        let scenario = self.scenario(&workbench.options.limits);
        let (why, runs) =
            explain(old.as_deref(), &new, scenario.as_ref().map_err(Error::clone), workbench);
        Ok((Diff::new(old, new, why), runs))
    }

    /// Writes `text` as the pending snapshot.
    pub fn propose(&self, text: &str) -> Result<()> {
        let scenario = self.owner().scenario;
        let file_name = scenario.file_name().unwrap_or_default().to_string_lossy();
        // A JSON string is also YAML.
        let source = serde_json::Value::from(file_name);
        files::write_text(&self.pending_path(), &format!("---\nsource: {source}\n---\n{text}"))
    }

    /// Makes the pending snapshot the accepted one.
    pub fn accept(&self) -> Result<()> {
        let pending = self.pending_path();
        fs::rename(&pending, &self.0).map_err(|error| failure("accept", &pending, error))
    }

    /// Deletes the pending snapshot, if there is one.
    pub fn reject(&self) -> Result<()> {
        let pending = self.pending_path();
        match fs::remove_file(&pending) {
            // A read-only folder gives an error even where there is nothing to delete.
            Err(error) if pending.exists() => Err(failure("delete", &pending, error)),
            _ => Ok(()),
        }
    }
}

/// A snapshot's text, or `None` if there is no file.
fn read(path: &Path) -> Result<Option<String>> {
    if !path.exists() {
        return Ok(None);
    }
    let source = files::read(path, &Limits::default())?;
    let after_header = source.text.strip_prefix("---\n").and_then(|rest| rest.split_once("---\n"));
    let Some((_, body)) = after_header else {
        return Err(Error::new("this is not a snapshot: it has no `---` header")
            .with_remedy(Remedy::DeleteSnapshot)
            .in_file(&source.name));
    };

    // insta cannot read a file that an editor gave a byte order mark, but its text is still good.
    let was_reencoded = fs::metadata(path).is_ok_and(|file| file.len() != source.text.len() as u64);
    if was_reencoded {
        return Ok(Some(body.trim().to_owned()));
    }
    let snapshot = insta::Snapshot::from_file(path).map_err(|error| {
        Error::new(format!("cannot read the snapshot: {error}")).in_file(&source.name)
    })?;
    let text = snapshot.as_text().map(ToString::to_string).unwrap_or_default();
    Ok(Some(text.trim().to_owned()))
}
