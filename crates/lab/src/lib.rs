//! Experiments on a board or a rule: compare, identify, take a census, see how a run ends, find
//! symmetries, list what a rule does, and find which of that a run puts to the test.
//!
//! They know nothing of scenarios or files, so they work alike for every rule and topology.

pub mod census;
mod compare;
pub mod coverage;
mod drift;
mod ending;
mod family;
mod identify;
mod objects;
pub mod outline;
mod repeating;
pub mod rule_search;
mod sequence;
mod soup;
mod start;
mod symmetry;
mod transitions;

pub use compare::{CellStep, Divergence, compare};
pub use drift::drift;
pub use ending::{Ending, Outcome, SideBySide, ending};
pub use identify::{
    Growth, GrowthKind, Identity, PatternKind, Rhythm, RuleRange, identify, used_masks,
};
pub use objects::motion::speed;
pub use objects::namer::Namer;
pub use soup::{SoupSymmetry, soup};
pub use start::Start;
pub use symmetry::symmetries;
pub use transitions::{Difference, Differences, differences};
