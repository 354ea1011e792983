//! `rulelab._native`: the library, as the Python package calls it.
//!
//! The package turns keywords into a scenario's text and arrays into `.npy` bytes, so they are read
//! by the same code as the command's files. Results go back as the command's JSON and CSV.
#![cfg(feature = "extension")]

mod around;
mod board;
mod comparing;
mod errors;
mod finding;
mod pictures;
mod request;
mod rule;
mod running;
mod snapshot;
mod sweeping;
mod worker;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use pyo3::prelude::*;
    use std::ffi::OsString;
    use std::io::Write;
    use std::path::PathBuf;

    #[pymodule_export]
    use crate::{
        around::{Around, Block},
        board::LastBoard,
        comparing::{Parting, compare, compare_rules},
        finding::{census, identify, search},
        pictures::Looks,
        rule::Compiled,
        running::{frames, run},
        snapshot::snapshot,
        sweeping::sweep,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// How many threads can run at once.
    #[pyfunction]
    fn cores() -> usize {
        std::thread::available_parallelism().map_or(1, usize::from)
    }

    /// Runs the `rulelab` command, and gives its exit status.
    #[pyfunction]
    fn command(py: Python<'_>, arguments: Vec<OsString>, launcher: PathBuf) -> u8 {
        let status = py.detach(|| rulelab_command::main(arguments, Some(launcher)));
        // Rust does this as a program ends, and Python does not know of its buffer.
        let _ = std::io::stdout().flush();
        status
    }
}
