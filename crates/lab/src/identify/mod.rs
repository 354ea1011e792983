//! What a pattern becomes.
//!
//! Every generation is checked for a board that came before. Ash and growth never give one, so now
//! and then the population is checked for signs of them.

mod ash;
mod counter;
mod emitter;
mod growth;
mod identity;
mod naming;
mod recurrence;
mod replicator;
mod rhythm;
mod rule_range;
mod search;
mod signs;

pub use identity::{Growth, GrowthKind, Identity, PatternKind};
pub use rhythm::Rhythm;
pub use rule_range::{RuleRange, used_masks};
pub use search::identify;
