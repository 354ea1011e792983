//! The dense engine: every cell of a rectangle, with a border that is filled from the topology
//! before each step. An infinite axis gets a window that follows the pattern.

mod bits;
mod blocking;
mod border;
mod bytes;
mod frame;
mod geometry;
mod loading;
mod luck;
mod stepper;
mod strips;
mod view;
mod window;
mod word_copy;

pub use view::BitView;
pub(crate) use window::{area_per_thread, frame_area, start};
