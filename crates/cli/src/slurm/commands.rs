//! Slurm's own commands.

use super::sbatch_options::{SBATCH_VARIABLES, SbatchOptions};
use rulelab_core::{Error, Result, printable};
use rulelab_workbench::paths::shown;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// A job in any other state may yet write its part. Slurm's releases keep adding to those.
const FINAL_STATES: [&str; 10] = [
    "BOOT_FAIL",
    "CANCELLED",
    "COMPLETED",
    "DEADLINE",
    "FAILED",
    "NODE_FAIL",
    "OUT_OF_MEMORY",
    "PREEMPTED",
    "REVOKED",
    "TIMEOUT",
];

/// One task of a job array that has not ended.
pub struct QueuedTask {
    /// The array's job number.
    pub array: String,
    pub index: u64,
}

/// The tasks with this name that run in `folder`, whoever submitted them.
pub fn queued(name: &str, folder: &Path, clusters: Option<&str>) -> Result<Vec<QueuedTask>> {
    let mut squeue = Command::new("squeue");
    // These are the user's filters and formats, which would hide tasks.
    for (variable, _) in env::vars_os() {
        if variable.as_encoded_bytes().starts_with(b"SQUEUE_") {
            squeue.env_remove(variable);
        }
    }
    set_clusters(&mut squeue, clusters);
    // `--all` adds hidden partitions. The format is the array's job number, and the task's index,
    // state and folder.
    squeue.args(["--noheader", "--array", "--all", "--states=all", "--format=%F %K %T %Z"]);
    squeue.args(["--name", name]);

    let output = run(&mut squeue)?;
    if !output.status.success() {
        return Err(failure("squeue", &output));
    }
    Ok(String::from_utf8_lossy(&output.stdout)
        .lines()
        .filter_map(|line| task_in(line, folder))
        .collect())
}

fn task_in(line: &str, folder: &Path) -> Option<QueuedTask> {
    let (array, rest) = line.split_once(' ')?;
    let (index, rest) = rest.split_once(' ')?;
    let (state, own_folder) = rest.split_once(' ')?;
    if Path::new(own_folder) != folder || FINAL_STATES.contains(&state) {
        return None;
    }
    Some(QueuedTask { array: array.to_owned(), index: index.parse().ok()? })
}

/// A script to submit.
pub struct Submission<'a> {
    pub script: PathBuf,
    pub folder: &'a Path,
    /// The name of its log in `folder`.
    pub log: &'a str,
    pub users_options: &'a SbatchOptions,
    pub own_options: Vec<String>,
}

/// A job that sbatch has accepted.
pub struct Job {
    pub number: String,
    pub cluster: Option<String>,
}

impl Submission<'_> {
    pub fn submit(&self) -> Result<Job> {
        let output = run(self.sbatch().arg(&self.script))?;
        // A site's wrapper may print lines of its own.
        let job = String::from_utf8_lossy(&output.stdout).lines().rev().find_map(job_in);
        match (job, output.status.success()) {
            (Some(job), true) => Ok(job),
            // Under `--wait`, sbatch ends as the job did.
            (Some(job), false) => {
                Err(Error::new(format!("job {} failed ({})", job.number, output.status))
                    .with_help(format!("logs are in {}", shown(self.folder))))
            }
            (None, true) => Err(Error::new("`sbatch` gave no job number").with_help(
                "see with `squeue` whether it took the job, and leave out any option that silences it",
            )),
            (None, false) => Err(failure("sbatch", &output)),
        }
    }

    /// Submits nothing, and gives sbatch's estimate of when the job would start.
    pub fn test(&self) -> Result<String> {
        let output = run(self.sbatch().arg("--test-only").arg(&self.script))?;
        if !output.status.success() {
            return Err(failure("sbatch", &output));
        }
        Ok(printable(String::from_utf8_lossy(&output.stderr).trim()))
    }

    fn sbatch(&self) -> Command {
        let mut sbatch = Command::new("sbatch");
        for variable in SBATCH_VARIABLES {
            sbatch.env_remove(variable);
        }
        // Later options win: the user may move the logs, but not what finds and orders the jobs.
        sbatch.arg(format!("--output={}", self.log));
        sbatch.args(&self.users_options.others).args(&self.own_options);
        set_clusters(&mut sbatch, self.users_options.clusters.as_deref());
        sbatch.arg("--chdir").arg(self.folder).arg("--parsable");
        sbatch
    }
}

/// Reads `NUMBER` or `NUMBER;CLUSTER`.
fn job_in(line: &str) -> Option<Job> {
    let mut parts = line.trim().split(';');
    let number: u64 = parts.next()?.parse().ok()?;
    Some(Job { number: number.to_string(), cluster: parts.next().map(str::to_owned) })
}

fn set_clusters(command: &mut Command, clusters: Option<&str>) {
    if let Some(clusters) = clusters {
        command.arg(format!("--clusters={clusters}"));
    }
}

fn run(command: &mut Command) -> Result<Output> {
    let program = command.get_program().display().to_string();
    command.output().map_err(|error| {
        Error::from(error)
            .context(format!("cannot run `{program}`"))
            .with_help("`--slurm` needs Slurm's commands on the PATH; `--shard I/N` works anywhere")
    })
}

fn failure(program: &str, output: &Output) -> Error {
    let cause = String::from_utf8_lossy(&output.stderr);
    let error = Error::new(format!("`{program}` failed: {}", cause.trim()));
    if !cause.contains("Invalid job array specification") {
        return error;
    }
    error.with_help(
        "give `--slurm` fewer tasks than the cluster's `MaxArraySize`, which is 1001 by default; \
         `scontrol show config` shows it",
    )
}
