//! The command line.

use clap::Parser;
use std::path::PathBuf;

/// Benchmarks rulelab beside bgolly, lifelib and a hand-tuned kernel. Prints a Markdown table.
#[derive(Parser)]
pub struct Options {
    /// Run only the rows whose name contains one of these
    pub only: Vec<String>,
    /// C source of the kernel to compare with: built with -DN=side, run with a number of
    /// generations, and printing billions of cell updates a second
    #[arg(long, value_name = "FILE")]
    pub yardstick: Option<PathBuf>,
    /// Measure this build of rulelab, and not a new one
    #[arg(long, value_name = "PROGRAM")]
    pub rulelab: Option<PathBuf>,
    /// In place of the usual rows, cross rules, boards and outputs, and list the slow jobs
    #[arg(long)]
    pub cross: bool,
    /// A Python with any of python-lifelib, rulelab and cellpylib
    #[arg(long, value_name = "PROGRAM")]
    pub python: Option<PathBuf>,
    /// Golly's pattern collection
    #[arg(long, value_name = "DIR", default_value = "/usr/share/golly/Patterns")]
    pub patterns: PathBuf,
    /// How often to run each side, unless a row has taken 15 seconds
    #[arg(long, default_value_t = 51, value_parser = clap::value_parser!(u8).range(1..))]
    pub rounds: u8,
}
