//! The `rulelab` command, run as users run it.
//!
//! Tests that need other programs are ignored by default.
#![cfg(unix)]

mod arrays;
mod board_files;
mod census;
mod compatibility;
mod coverage;
mod diffs;
mod expectations;
mod experiments;
mod faults;
mod figures;
mod folder;
mod golly;
mod ignored;
mod limits;
mod literature;
mod lost_work;
mod manual;
mod measures;
mod memory;
mod models;
mod objects;
mod parameters;
mod pictures;
mod plugins;
mod process;
mod rule_files;
mod run;
mod samples;
mod script_output;
mod search;
mod series;
mod slurm;
mod snapshot_format;
mod snapshots;
mod sweep_cases;
mod sweeps;
mod walks;
