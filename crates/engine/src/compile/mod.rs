//! From a rule to a boolean circuit, by its questions (`lower`, `blocks`) or by its table
//! (`synthesis`).

mod analysis;
mod blocks;
mod cache;
mod diagram;
mod digits;
mod inputs;
mod lower;
mod number;
mod recent;
mod relative;
mod shape;
mod step;
mod synthesis;
mod table;

pub use analysis::{Analysis, analyze};
pub(crate) use cache::Compiled;
pub use cache::{Cache, KernelCounts};
pub use shape::Shape;
pub(crate) use step::Step;
pub(crate) use synthesis::Effort;
pub use table::Table;
pub(crate) use table::WIDEST_CIRCUIT;
