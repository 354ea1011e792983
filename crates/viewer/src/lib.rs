//! What the terminal viewer and the desktop viewer share. There is no UI toolkit here.
//!
//! A [`Session`] holds the board and all that can be done to it, and knows nothing of time or
//! threads. A [`Player`] runs one on a thread of its own: a viewer sends it [`Command`]s and shows
//! its latest [`Frame`], so no board is heavy enough to hold up a key press.

mod apply;
mod background;
mod background_painter;
mod camera;
mod cell_grid;
mod checkpoint;
mod command;
mod edit;
mod editor;
mod event;
mod fate;
mod frame;
mod geometry;
mod keyframes;
mod lineage;
mod loader;
mod numbers;
mod pace;
mod parameters;
mod piece;
mod player;
mod preferences;
mod questions;
mod recent;
mod recorder;
mod refit;
mod save;
mod session;
mod sheet_view;
mod space_time;
mod undo;
mod view;
mod worker;

pub use background::STACK_BYTES;
pub use background_painter::BackgroundPainter;
pub use camera::{Camera, Zoom};
pub use cell_grid::{CellGrid, CellInfo, Fates, wraps_along};
pub use command::Command;
pub use edit::{Brush, Edit, SelectionEdit, line};
pub use editor::{shift_to, spanning};
pub use event::{Catalog, Event, Notice, Severity};
pub use fate::Fate;
pub use frame::{Frame, Playback};
pub use geometry::{Axis, Xy};
pub use numbers::grouped;
pub use pace::Speed;
pub use parameters::{ParameterValue, Parameters};
pub use piece::{Clip, OwnRule, Piece, Transform};
pub use player::Player;
pub use preferences::Preferences;
pub use questions::Parting;
pub use recent::{Age, Sample};
pub use recorder::GifSettings;
pub use session::Session;
pub use sheet_view::SheetView;
pub use view::View;
