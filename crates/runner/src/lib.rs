//! The disk and the plugin loader, around the workbench.
//!
//! Nothing here changes an answer. It finds and reads the inputs, loads native plugins, keeps
//! snapshots and sweep files, and writes results, pictures and reports.

pub mod census;
mod config;
pub mod diagnostics;
mod facts;
pub mod files;
pub mod identification;
mod input;
pub mod neighborhood;
pub mod output;
pub mod plugins;
pub mod report;
pub mod side_by_side;
pub mod snapshot;
pub mod suite;
pub mod sweep;

pub use config::{WorkbenchConfig, load_library};
pub use facts::Facts;
pub use input::{Input, Opening};
