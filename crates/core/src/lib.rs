//! Boards, built-in topologies, the registry and the reference engine.
//!
//! Nothing here does I/O, and nothing here is tuned: this crate defines the right answer, and the
//! fast engines are tested against it.
//!
//! Each file imports from the file that defines a name, never from this one, and only from a
//! later line of this list:
//!
//! 1. `reference`, `registry`
//! 2. `world`
//! 3. `background`, `seams`
//! 4. `rule`, `topology`
//! 5. `questions`
//! 6. `random`
//! 7. `board`, `built_in_topology`, `toml_file`
//! 8. `color`, `limits`, `period`, `source`
//! 9. `error`
//! 10. `generation`, `origin`, `place`, `remedy`, `text`

mod background;
mod board;
mod built_in_topology;
mod color;
mod error;
mod generation;
mod limits;
mod memory;
mod origin;
mod period;
mod place;
pub mod questions;
pub mod random;
pub mod reference;
mod registry;
mod remedy;
mod rule;
mod seams;
mod source;
mod text;
mod toml_file;
mod topology;
mod world;

pub use background::{Background, relative_rule, relative_sums, swap_with_zero};
pub use board::{
    BitPlane, Board, Bounds, Cells, Content, Hash, LiveCell, Node, NodeId, Quadtree, RowWriter,
    Run, TILE, TreeBuilder, planes_for,
};
pub use built_in_topology::{BUILT_IN_TOPOLOGIES, BuiltInTopology};
pub use color::{CELL_SIZE_KEYWORD, blend, parse_color};
pub use error::{Error, ErrorKind, Result};
pub use generation::Generation;
pub use limits::{Limits, MAX_COORDINATE, MAX_GENERATION, MAX_LEVEL, MAX_RANGE, parse_amount};
pub use memory::map_bytes;
pub use num_bigint::BigUint;
pub use origin::Origin;
pub use period::Phase;
pub use place::Place;
pub use registry::{Entry, Registry};
pub use remedy::Remedy;
pub use rule::{
    CheckedRule, GollyAlgorithm, GollyRule, Grid, Neighborhoods, Recall, ScriptText, WALL_COLOR,
    neighborhood_called,
};
pub use rulelab_plugin::{Color, Extent, Offset, Period, Point, State};
pub use source::{Source, UserText};
pub use text::{is_plain_name, nearest, printable};
pub use toml_file::{explain_serde_message, read_toml};
pub use topology::CheckedTopology;
pub use world::World;
