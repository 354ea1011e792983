//! The file that starts this command again, for workers, probes and Slurm's scripts.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::{env, io};

static LAUNCHER: OnceLock<PathBuf> = OnceLock::new();

pub fn set(launcher: PathBuf) {
    LAUNCHER.get_or_init(|| launcher);
}

pub fn path() -> io::Result<PathBuf> {
    LAUNCHER.get().cloned().map_or_else(env::current_exe, Ok)
}
