//! What a viewer shows of one moment.

use crate::pace::Speed;
use crate::questions::Parting;
use crate::recent::Sample;
use crate::space_time;
use rulelab_core::{BigUint, Board, Bounds, Generation, World};
use rulelab_engine::EngineKind;
use std::path::PathBuf;
use std::sync::Arc;

/// The state of play.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Playback {
    /// Whether generations go by on their own.
    pub is_playing: bool,
    /// The speed asked for.
    pub speed: Speed,
    /// Generations a second of late.
    pub measured: Option<f64>,
    /// The frames so far of the GIF that is being recorded.
    pub recorded: Option<usize>,
    /// The generation that it is on its way to.
    pub goal: Option<Generation>,
    /// Whether a pattern is being identified.
    pub is_identifying: bool,
}

impl Playback {
    /// The speed asked for, and the speed reached if that is clearly less.
    pub fn speed_text(&self) -> String {
        /// A measured speed above this share of the one asked for is not worth showing.
        const CLOSE_ENOUGH: f64 = 0.8;

        let measured = match self.measured {
            Some(rate) if self.is_playing && rate < CLOSE_ENOUGH * self.speed.rate() => {
                Speed::PerSecond(rate)
            }
            _ => return self.speed.to_string(),
        };
        match self.speed {
            Speed::FlatOut => format!("{measured}, flat out"),
            Speed::PerSecond(_) => format!("{measured}, set to {}", self.speed),
        }
    }
}

/// The board and all that is said about it. It never changes, so it can be shared among threads.
#[derive(Clone)]
pub struct Frame {
    /// The input's name.
    pub name: String,
    /// The folder that the input is in.
    pub folder: PathBuf,
    /// The rule, topology and seed.
    pub world: World,
    /// The board.
    pub board: Arc<Board>,
    /// The generations just before, latest first, if ages or rows are tracked.
    pub past: Vec<Arc<Board>>,
    /// Whether it is a board of one row that is shown below its past.
    pub shows_time: bool,
    /// The board that the run began with, or that the last edit left.
    pub origin: Arc<Board>,
    /// The generation that the run began at.
    pub first_generation: Generation,
    /// The selected cells.
    pub selection: Option<Bounds>,
    /// The same moment under the rule that runs beside this one.
    pub twin: Option<Arc<Frame>>,
    /// Where the two part ways, once that is known.
    pub parting: Option<Parting>,
    /// Recent populations, oldest first. The last is this board's.
    pub samples: Vec<Arc<Sample>>,
    /// The engine at work, once there has been a step.
    pub engine: Option<EngineKind>,
    /// Goes up when the board is replaced or moved, and a viewer should aim at it afresh.
    pub epoch: u64,
    /// Whether there are edits that no file holds.
    pub is_unsaved: bool,
    /// Whether there is something to undo.
    pub can_undo: bool,
    /// Whether there is something to redo.
    pub can_redo: bool,
    /// Whether and how fast it is playing.
    pub playback: Playback,
}

impl Frame {
    /// How many cells differ from the background.
    pub fn population(&self) -> BigUint {
        self.samples.last().map(|sample| sample.population.clone()).unwrap_or_default()
    }

    /// What a picture is of.
    pub fn shown_board(&self) -> Arc<Board> {
        if self.shows_time {
            Arc::new(space_time::stacked(&self.board, &self.past))
        } else {
            self.board.clone()
        }
    }

    /// What to fit in a picture to show `area` of the board.
    pub fn shown_area(&self, area: Bounds) -> Bounds {
        if self.shows_time { space_time::with_time(area, self.board.extent) } else { area }
    }

    /// What to show first: all of a bounded board, or else the pattern.
    pub fn board_area(&self) -> Bounds {
        let side = |length: Option<u32>| length.unwrap_or(1);
        let extent = self.board.extent;
        self.board.frame().unwrap_or(Bounds::new(0, 0, side(extent.width), side(extent.height)))
    }

    /// The smallest rectangle around the cells and walls, its twin's included, or the board's area if
    /// there are none.
    pub fn pattern_area(&self) -> Bounds {
        let used = Bounds::union(self.board.bounds(), self.board.walls.bounds());
        let used_by_twin = self.twin.as_ref().and_then(|twin| twin.board.bounds());
        Bounds::union(used, used_by_twin).unwrap_or_else(|| self.board_area())
    }
}
