//! What a viewer asks of its player.

use crate::edit::Edit;
use crate::pace::Speed;
use crate::piece::Clip;
use crate::recorder::GifSettings;
use crate::view::View;
use rulelab_core::{Bounds, Generation};
use std::path::PathBuf;

/// What a viewer asks for. Commands are carried out in order.
#[derive(Clone, Debug)]
pub enum Command {
    /// Plays if paused, and pauses if playing.
    TogglePlay,
    /// Pauses.
    Pause,
    /// Advances by one generation, if paused.
    Step,
    /// Pauses and goes back by one generation.
    StepBack,
    /// Pauses and goes to a generation, earlier or later. The next pause ends the way there.
    GoTo(Generation),
    /// Selects these cells, or none.
    Select(Option<Bounds>),
    /// Asks what the selection, or else the board, becomes. The answer comes as
    /// [`Event::Identified`](crate::Event::Identified).
    Identify,
    /// Ends the way to a generation, and the work on an identification.
    Cancel,
    /// Plays at this speed.
    Speed(Speed),
    /// Goes to the next speed up.
    Faster,
    /// Goes to the next speed down.
    Slower,
    /// Changes the board.
    Edit(Edit),
    /// Pauses and goes back to before the last edit or run.
    Undo,
    /// Pauses and takes back the last undo.
    Redo,
    /// Asks for the selection, or else the board, as RLE. It comes as
    /// [`Event::Copied`](crate::Event::Copied).
    Copy,
    /// The same for the selection, which is then cleared.
    Cut,
    /// Reads a piece to place, which comes as [`Event::Offered`](crate::Event::Offered). What is no
    /// such piece, as a scenario is not, is opened.
    Offer(Clip),
    /// Writes a file, as [`Session::save`](crate::Session::save) does.
    Save(PathBuf, Generation, View),
    /// Pauses and opens another board.
    Load(Clip),
    /// Reads the input again and starts over.
    Reload,
    /// While this is set, each stretch from play to pause becomes a GIF.
    Record(Option<GifSettings>),
}
