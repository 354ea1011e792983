//! What lives in a rule: the objects that its soups settle into.

mod plan;
mod report;
pub(crate) mod snapshot;

pub use plan::{Census, Choices};
pub use report::{Entry, EntryKind, Report, Subject};
pub use rulelab_lab::census::Tally;
