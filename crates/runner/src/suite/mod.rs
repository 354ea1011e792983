//! Finds scenarios, runs them, and holds them against their snapshots.

mod search;
mod test;

pub use search::Suite;
pub use test::{OnChange, Report, Status, ci_variable, dependencies, orphans, test, test_against};
