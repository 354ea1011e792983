//! Many small boards at once, one to each bit of a vector, and each under its own Life-like rule.
//!
//! A small board alone leaves most of its time to the border and to compiling its rule. Here a
//! vector holds one cell of every board, a neighbor is another vector, and the rule is data.

mod boards;
mod rules;
mod set;

pub use boards::{LaneBoards, Lanes};
pub use rules::{LaneRules, Totalistic};
pub use set::LaneSet;
