//! `rulelab plugin check`. A child process runs the probe, so that a crash or a hang is reported.

use crate::program;
use crate::terminal::{GREEN, say};
use clap::Args;
use rulelab_core::{Error, ErrorKind, Result, is_plain_name, printable};
use rulelab_workbench::paths::shown;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

/// Each of the child's own lines holds this. Anything else was printed by the plugin.
const MARK: &str = "rulelab-";
/// Starts the line for a step that the child is about to take.
pub const DOING: &str = "rulelab-doing ";
/// Starts the line for a test that has passed.
pub const PASSED: &str = "rulelab-passed ";
/// Starts the last line, which has the plugin's name.
pub const FINISHED: &str = "rulelab-finished ";

/// The exit status of a child that has printed an error.
const REPORTED_ERROR: i32 = 2;

#[derive(Args)]
pub struct CheckArgs {
    /// The plugin's library
    pub library: PathBuf,
    /// Check this rule, with its parameters, in place of the defaults (repeatable)
    #[arg(short, long = "rule", value_name = "RULE")]
    pub rules: Vec<String>,
    /// Check this topology, with its parameters, in place of the defaults (repeatable)
    #[arg(short, long = "topology", value_name = "TOPOLOGY")]
    pub topologies: Vec<String>,
    /// How long one step of the check may take
    #[arg(long, value_name = "SECONDS", default_value_t = 30)]
    timeout: u32,
}

/// Gives the name of a plugin that passes.
pub fn check(args: &CheckArgs) -> Result<String> {
    let mut child = spawn_probe(args)?;
    let output = child.stdout.take().expect("the child's output is piped");
    // A pipe cannot be read with a timeout, but a channel can.
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || forward_marked_lines(output, &sender));

    let timeout = Duration::from_secs(args.timeout.into());
    let mut doing = "starting".to_owned();
    let mut name = None;
    loop {
        let line = match lines.recv_timeout(timeout) {
            Ok(line) => line,
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => {
                child.kill()?;
                child.wait()?;
                let what = format!("hangs: no answer for {} seconds while {doing}", args.timeout);
                return Err(fault(args, &what).with_help("if it is only slow, raise `--timeout`"));
            }
        };
        if let Some(step) = line.strip_prefix(DOING) {
            doing = step.to_owned();
        } else if let Some(test) = line.strip_prefix(PASSED) {
            say!("{GREEN}ok{GREEN:#}  {}", printable(test))?;
        } else if let Some(plugin) = line.strip_prefix(FINISHED) {
            name = Some(plugin.to_owned());
        }
    }

    let status = child.wait()?;
    match name {
        Some(name) if status.success() && is_plain_name(&name) => Ok(name),
        _ if status.code() == Some(REPORTED_ERROR) => {
            Err(fault(args, &format!("failed the check while {doing}")))
        }
        _ => Err(fault(args, &format!("crashed ({status}) while {doing}"))),
    }
}

fn spawn_probe(args: &CheckArgs) -> Result<Child> {
    let child = Command::new(program::path()?)
        .args(["plugin", "probe"])
        .args(args.rules.iter().map(|rule| format!("--rule={rule}")))
        .args(args.topologies.iter().map(|topology| format!("--topology={topology}")))
        .arg("--")
        .arg(&args.library)
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .spawn()?;
    Ok(child)
}

fn forward_marked_lines(output: ChildStdout, sender: &Sender<String>) {
    for line in BufReader::new(output).split(b'\n') {
        let Ok(line) = line else { return };
        let line = String::from_utf8_lossy(&line);
        // The mark need not come first: the plugin may have printed something with no newline.
        let Some(start) = line.find(MARK) else { continue };
        if sender.send(line[start..].to_owned()).is_err() {
            return;
        }
    }
}

fn fault(args: &CheckArgs, what: &str) -> Error {
    Error::new(format!("the plugin `{}` {what}", shown(&args.library))).with_kind(ErrorKind::Fault)
}
