//! Mutation coverage: which of a rule's transitions a run would notice a change in.
//!
//! A transition's mutant gives the state after the one that it gives. It can make no difference
//! before the run first uses the transition, and none at all if the run never does. So a mutant is
//! run only for a transition that is used, and only from there. Most need not be run at all, since
//! the generation right after their first use is recorded.

mod example;
mod filling;
mod pins;
mod sums;
mod transitions;
mod uses;

pub use example::Example;
pub use filling::{Filling, fill};
pub use pins::{Pins, Watch};
pub use transitions::{Transition, Transitions};
pub use uses::used;
