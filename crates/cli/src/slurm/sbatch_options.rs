//! The user's options for sbatch. Most are only handed on, but a few bear on how jobs are tracked.

use rulelab_core::{Error, Result};
use std::env;
use std::ffi::OsString;

/// The variables that [`SbatchOptions`] stands in for, or that would make the merge an array.
pub const SBATCH_VARIABLES: [&str; 4] =
    ["SBATCH_CLUSTERS", "SLURM_CLUSTERS", "SBATCH_WAIT", "SBATCH_ARRAY_INX"];

/// sbatch's short options that take no value, and so can lead a word such as `-HQ`.
const SWITCHES: &str = "HOQsvW";

#[derive(Default)]
pub struct SbatchOptions {
    /// For every job, as they were typed.
    pub others: Vec<OsString>,
    /// `--clusters`, which squeue needs too.
    pub clusters: Option<String>,
    /// `--wait`, which is for the merge alone: that would otherwise not be queued until the end.
    pub waits: bool,
    /// `--test-only`.
    pub is_test: bool,
    pub warnings: Vec<Error>,
}

impl SbatchOptions {
    /// Reads `words`, and the variables that sbatch would.
    pub fn read(words: &[OsString]) -> Result<Self> {
        let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let mut options = Self {
            clusters: variable("SLURM_CLUSTERS").or(variable("SBATCH_CLUSTERS")),
            waits: env::var_os("SBATCH_WAIT").is_some(),
            ..Self::default()
        };

        let mut words = words.iter().flat_map(unbundled);
        while let Some(word) = words.next() {
            let (name, value) = name_and_value(word.to_str().unwrap_or_default());
            match name {
                // It would hide the job's number, and nothing that sbatch says is shown anyway.
                "-Q" | "--quiet" => {}
                "-W" | "--wait" => options.waits = true,
                "--test-only" => options.is_test = true,
                "-M" | "--cluster" | "--clusters" => {
                    let Some(clusters) = value.map(OsString::from).or_else(|| words.next()) else {
                        return Err(Error::new(format!(
                            "sbatch's `{name}` needs a cluster's name"
                        )));
                    };
                    options.clusters = Some(clusters.display().to_string());
                }
                "-a" | "--array" => {
                    return Err(Error::new(format!("`--slurm` sets sbatch's `{name}` itself"))
                        .with_help("`--slurm 100%10` makes 100 tasks, and runs 10 at a time"));
                }
                "-J" | "--job-name" | "-D" | "--chdir" => {
                    options.warnings.push(Error::new(format!(
                        "sbatch's `{name}` is ignored: rulelab finds its jobs by name and folder"
                    )));
                    options.others.push(word);
                }
                _ => options.others.push(word),
            }
        }
        Ok(options)
    }

    /// Whether Slurm is left to choose a cluster for each job.
    pub fn has_many_clusters(&self) -> bool {
        self.clusters.as_ref().is_some_and(|names| names == "all" || names.contains(','))
    }
}

/// `-HQpshort` as `-H`, `-Q` and `-pshort`.
fn unbundled(word: &OsString) -> Vec<OsString> {
    let Some(mut letters) = word.to_str().and_then(|text| text.strip_prefix('-')) else {
        return vec![word.clone()];
    };
    let mut words = Vec::new();
    while letters.len() > 1 && letters.starts_with(|letter| SWITCHES.contains(letter)) {
        words.push(format!("-{}", &letters[..1]).into());
        letters = &letters[1..];
    }
    words.push(format!("-{letters}").into());
    words
}

/// The parts of `--name=value` or `-Xvalue`.
fn name_and_value(word: &str) -> (&str, Option<&str>) {
    let parts =
        if word.starts_with("--") { word.split_once('=') } else { word.split_at_checked(2) };
    match parts {
        Some((name, value)) if !value.is_empty() => (name, Some(value)),
        _ => (word, None),
    }
}
