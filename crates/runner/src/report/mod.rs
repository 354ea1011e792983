//! Reports on snapshots, for people and for CI.

mod html;
mod junit;
mod markup;
mod palette;
mod pending;
mod player;

pub use html::html;
pub use junit::junit;
pub use palette::difference_pictures;
pub use pending::Pending;
