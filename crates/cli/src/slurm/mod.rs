//! Hands a sweep or a census to Slurm: a job array of shards, and a job that merges them.

mod commands;
mod sbatch_options;

use crate::given_flags::GivenFlags;
use crate::program;
use crate::terminal::{counted, say, shell_word};
use commands::{Submission, queued};
use rulelab_args::{WorkbenchArgs, print_warnings};
use rulelab_core::{Error, Result};
use rulelab_runner::files;
use rulelab_runner::sweep::{Shard, Tables};
use rulelab_workbench::paths::{shown, with_suffix};
use sbatch_options::SbatchOptions;
use std::collections::BTreeSet;
use std::env;
use std::ffi::{OsStr, OsString};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// The flags that a shard's task does without, beside those for pictures. It gets all others as
/// they were typed.
const NOT_FOR_SHARDS: &[&str] = &["slurm", "output", "series", "summary", "json"];
/// The same for the job that makes the figures, which must not discard the merged rows.
const NOT_FOR_FIGURES: &[&str] = &["slurm", "restart"];

/// `N` or `N%M`, after sbatch's `--array`.
#[derive(Clone, Copy)]
pub struct ArraySize {
    tasks: NonZeroU32,
    most_at_once: Option<NonZeroU32>,
}

impl FromStr for ArraySize {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let count = |text: &str| {
            text.parse().map_err(|_| "expected N or N%M, each 1 or more, as in 100 or 100%10")
        };
        match text.split_once('%') {
            Some((tasks, most)) => {
                Ok(Self { tasks: count(tasks)?, most_at_once: Some(count(most)?) })
            }
            None => Ok(Self { tasks: count(text)?, most_at_once: None }),
        }
    }
}

/// What is handed over.
pub struct Work<'a> {
    /// `sweep` or `census`.
    pub command: &'static str,
    pub scenario: Option<&'a Path>,
    /// Where the whole goes.
    pub tables: Tables<'a>,
    /// Its cases or soups.
    pub length: u64,
    pub restart: bool,
    /// The user's options for sbatch.
    pub sbatch: &'a [OsString],
    /// Whether these files hold all of a shard.
    pub is_written: &'a dyn Fn(Tables<'_>, Shard) -> Result<bool>,
}

pub fn submit(
    work: &Work<'_>,
    size: ArraySize,
    flags: &WorkbenchArgs,
    given: &GivenFlags,
) -> Result<()> {
    let Work { command, tables, .. } = *work;
    let output = tables.rows;
    files::check_writable(output)?;
    let options = SbatchOptions::read(work.sbatch)?;
    print_warnings(&options.warnings);
    let folder = with_suffix(output, ".shards");
    files::create_folder(&folder)?;
    let count = u64::from(size.tasks.get()).min(work.length);
    let mut jobs = Jobs { work, given, options, folder: folder.canonicalize()?, count };

    let queued = queued(&jobs.array_name(), &jobs.folder, jobs.options.clusters.as_deref())?;
    if work.restart && !queued.is_empty() {
        return Err(Error::new(format!("tasks of this {command} are still in the queue"))
            .with_help("cancel them with `scancel` before `--restart`"));
    }
    if jobs.options.has_many_clusters() && !queued.is_empty() {
        return Err(Error::new(format!(
            "tasks of this {command} are still in the queue of one of the clusters"
        ))
        .with_help("give `--clusters` only that one, since no job can wait for another cluster"));
    }
    let mut missing = Vec::new();
    for index in 1..=count {
        if queued.iter().any(|task| task.index == index) {
            continue;
        }
        let series = tables.series.map(|_| jobs.series_part(index));
        let parts = Tables { rows: &jobs.part(index), series: series.as_deref() };
        if work.restart || !(work.is_written)(parts, Shard { index, count })? {
            missing.push(index);
        }
    }

    if jobs.options.is_test {
        let submission = if missing.is_empty() {
            jobs.merge(output, &BTreeSet::new())?
        } else {
            jobs.shards(&missing, size, flags)?
        };
        return say!("{}\nsubmitted nothing, because of `--test-only`", submission.test()?);
    }

    let mut arrays: BTreeSet<String> = queued.into_iter().map(|task| task.array).collect();
    if !missing.is_empty() {
        let array = jobs.shards(&missing, size, flags)?.submit()?;
        let shards = counted(missing.len(), "shard");
        say!("submitted {shards} of {count} as job {}: {}", array.number, ranges(&missing))?;
        arrays.insert(array.number);
        if jobs.options.has_many_clusters() && array.cluster.is_some() {
            // A job can wait only for jobs of its own cluster.
            jobs.options.clusters = array.cluster;
        }
    }
    let merge = jobs.merge(output, &arrays)?.submit()?.number;
    let logs = shown(&jobs.folder);
    say!("submitted the merge into {} as job {merge}; logs are in {logs}", shown(output))
}

/// The jobs of one piece of work.
struct Jobs<'a> {
    work: &'a Work<'a>,
    given: &'a GivenFlags,
    options: SbatchOptions,
    /// Holds the parts, the scripts and the logs.
    folder: PathBuf,
    /// How many shards there are.
    count: u64,
}

impl Jobs<'_> {
    fn array_name(&self) -> String {
        format!("rulelab-{}", self.count)
    }

    fn part(&self, index: u64) -> PathBuf {
        self.folder.join(format!("{index}-of-{}.csv", self.count))
    }

    fn series_part(&self, index: u64) -> PathBuf {
        self.folder.join(format!("{index}-of-{}.series.csv", self.count))
    }

    fn program(&self) -> Result<String> {
        Ok(format!("{} {}", word(program::path()?)?, self.work.command))
    }

    /// The command that the user typed, without some of its flags.
    fn typed_command(&self, without: &[&str]) -> Result<String> {
        // The `./` keeps a scenario called `merge` or `-x` from meaning something else.
        let scenario = self.work.scenario.map(|path| Path::new(".").join(path));
        let arguments =
            scenario.iter().map(|path| path.as_os_str()).chain(self.given.without(without));
        Ok(format!("{} {}", self.program()?, words(arguments)?))
    }

    fn shards(
        &self,
        indices: &[u64],
        size: ArraySize,
        flags: &WorkbenchArgs,
    ) -> Result<Submission<'_>> {
        let mut left_out = self.given.ids_under("Pictures");
        left_out.extend(NOT_FOR_SHARDS);
        let mut command = format!("exec {}", self.typed_command(&left_out)?);
        if flags.threads.is_none() {
            command += " --threads \"${SLURM_CPUS_PER_TASK:-1}\"";
        }
        let task = "\"$SLURM_ARRAY_TASK_ID\"";
        let count = self.count;
        command +=
            &format!(" --shard {task}/{count} -o {}/{task}-of-{count}.csv", word(&self.folder)?);
        if self.work.tables.series.is_some() {
            command += &format!(" --series {}/{task}-of-{count}.series.csv", word(&self.folder)?);
        }

        let mut array = format!("--array={}", ranges(indices));
        if let Some(most) = size.most_at_once {
            array += &format!("%{most}");
        }
        let options = vec![format!("--job-name={}", self.array_name()), array];
        self.submission("shard.sh", "shard-%a.log", options, &command)
    }

    fn merge(&self, output: &Path, arrays: &BTreeSet<String>) -> Result<Submission<'_>> {
        let parts = words((1..=self.count).map(|index| self.part(index)))?;
        let mut join = format!("{} merge {parts}", self.program()?);
        if let Some(series) = self.work.tables.series {
            let parts = words((1..=self.count).map(|index| self.series_part(index)))?;
            join += &format!(" {parts} --series={}", word(series)?);
        }
        // With the rows whole, the user's own command only makes its figures, and says which cases
        // went wrong.
        let commands = format!(
            "{join} -o {} --only-join > /dev/null\nexec {}",
            word(output)?,
            self.typed_command(NOT_FOR_FIGURES)?
        );
        let mut options = vec!["--job-name=rulelab-merge".to_owned()];
        if !arrays.is_empty() {
            // After any end, so that a failed task gives a message and no job waits forever.
            let arrays: Vec<&str> = arrays.iter().map(String::as_str).collect();
            options.push(format!("--dependency=afterany:{}", arrays.join(":")));
        }
        if self.options.waits {
            options.push("--wait".to_owned());
        }
        self.submission("merge.sh", "merge.log", options, &commands)
    }

    /// Writes a script that runs `commands` in the current folder.
    fn submission(
        &self,
        script: &str,
        log: &'static str,
        own_options: Vec<String>,
        commands: &str,
    ) -> Result<Submission<'_>> {
        let script = self.folder.join(script);
        let current = word(env::current_dir()?)?;
        files::write_text(&script, &format!("#!/bin/sh\nset -e\ncd {current}\n{commands}\n"))?;
        Ok(Submission {
            script,
            folder: &self.folder,
            log,
            users_options: &self.options,
            own_options,
        })
    }
}

fn word(text: impl AsRef<OsStr>) -> Result<String> {
    let text = text.as_ref();
    match text.to_str() {
        Some(text) => shell_word(text),
        None => {
            let message = format!("`{}` is not UTF-8, so a script cannot name it", text.display());
            Err(Error::new(message))
        }
    }
}

fn words(all: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<String> {
    Ok(all.into_iter().map(word).collect::<Result<Vec<_>>>()?.join(" "))
}

/// `1-3,7`
fn ranges(indices: &[u64]) -> String {
    let mut ranges = Vec::new();
    for run in indices.chunk_by(|a, b| a + 1 == *b) {
        match run {
            [first, .., last] => ranges.push(format!("{first}-{last}")),
            single => ranges.push(single[0].to_string()),
        }
    }
    ranges.join(",")
}

#[cfg(test)]
mod tests {
    #[test]
    fn neighboring_indices_make_a_range() {
        assert_eq!(super::ranges(&[1, 2, 3, 7, 9, 10]), "1-3,7,9-10");
    }
}
