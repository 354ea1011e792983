//! Rules, topologies and quantities written in Rhai.
//!
//! A script is an ordinary `Rule` or `Topology`, so the engines ask it for a table and never run it
//! for each cell. Its interpreter has no way to reach a file, a process, a clock or a network.

mod around;
mod compile;
mod declaration;
mod errors;
mod many;
mod output;
mod parameters;
mod quantity;
mod rule;
mod sandbox;
mod script;
mod size;
mod stack;
mod topology;
mod watch;

pub use output::ScriptOutput;
pub use quantity::{CellQuantity, Lookup, load_quantity};
pub use rule::load_rule;
pub use topology::{is_topology, load_topology};
