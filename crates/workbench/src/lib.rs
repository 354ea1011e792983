//! The library under every front end of rulelab. It runs, compares, identifies and sweeps
//! scenarios, and gives the results as data.
//!
//! Whatever changes an answer is here, so that the command, the viewers and your program agree.
//! It opens no file and has no terminal, and so it also builds for WebAssembly. The files that a
//! scenario names come in through [`Files`].
//!
//! ```
//! use rulelab_workbench::{Scenario, Workbench};
//!
//! let text = r#"
//!     topology = "torus"
//!     generations = 1
//!     board = { pattern = "blinker", width = 5, height = 5 }
//! "#;
//! let run = Workbench::new().run(&Scenario::parse("blinker.toml", text)?)?;
//! assert_eq!(run.summary().population.to_u64(), Some(3));
//! assert_eq!([1, 2, 3].map(|y| run.state(2, y)), [Some(1); 3]);
//! # Ok::<(), rulelab_workbench::Error>(())
//! ```
//!
//! Later releases keep the items that this page shows. Hidden items serve rulelab's own front ends,
//! and may change.

mod api;
mod count;
mod digest;
mod files;
mod json;
mod parallel;
mod results;
mod terms;

pub use api::Run;
pub use count::Count;
pub use files::{Files, MemoryFiles};
pub use lookup::{Listing, Pattern, Workbench};
pub use results::{
    Area, CellStep, Comparison, Growth, Identification, Ratio, RuleRange, RunSummary, WorldSummary,
};
pub use rulelab_core::{Error, ErrorKind, Result};
/// The traits for rules and topologies of your own.
pub use rulelab_plugin as plugin;
pub use scenario::Scenario;
pub use sweep::Row;
pub use table::Value;

#[doc(hidden)]
pub mod census;
#[doc(hidden)]
pub mod compare;
#[doc(hidden)]
pub mod conversion;
#[doc(hidden)]
pub mod coverage;
#[doc(hidden)]
pub mod expect;
#[doc(hidden)]
pub mod explain;
#[doc(hidden)]
pub mod identify;
#[doc(hidden)]
pub mod input;
#[doc(hidden)]
pub mod job;
#[doc(hidden)]
pub mod lookup;
#[doc(hidden)]
pub mod measure;
#[doc(hidden)]
pub mod panel;
#[doc(hidden)]
pub mod paths;
#[doc(hidden)]
pub mod rule_sheet;
#[doc(hidden)]
pub mod sampling;
#[doc(hidden)]
pub mod scenario;
#[doc(hidden)]
pub mod search;
#[doc(hidden)]
pub mod snapshot;
#[doc(hidden)]
pub mod spec;
#[doc(hidden)]
pub mod sweep;
#[doc(hidden)]
pub mod table;
#[doc(hidden)]
pub mod unused;

#[doc(hidden)]
pub use {digest::digest, files::read_board_file, files::read_text, json::read_json};

/// Runs the manual's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
