//! The rule compiler, the kernels, and the engines that run them.
//!
//! An engine never learns a rule's name or origin. The compiler asks the rule for its table, finds
//! what structure the table has, and makes a boolean circuit of it; a kernel runs that circuit on
//! 64 cells to a word. A rule with no table of workable size is stepped a byte to a cell instead.
//! Whichever path is taken, the result is that of `rulelab_core::reference`.

mod allocator;
mod auto;
mod bytes;
mod circuit;
mod compile;
mod dense;
mod engine;
mod engine_kind;
mod given;
mod hashlife;
mod kernel;
mod lanes;
mod options;
mod reference;
mod setup;
mod simulation;
mod sparse;
mod tally;
mod windows;

#[doc(hidden)]
pub use allocator::release_freed_memory;
#[doc(hidden)]
pub use auto::Tuning;
#[doc(hidden)]
pub use compile::KernelCounts;
pub use compile::{Analysis, Cache, Shape, Table, analyze};
pub use dense::BitView;
pub use engine_kind::EngineKind;
pub use kernel::Isa;
pub use lanes::{LaneBoards, LaneRules, LaneSet, Lanes, Totalistic};
pub use options::{Interrupt, Options};
pub use simulation::Simulation;
pub use sparse::{Lone, Plane};
