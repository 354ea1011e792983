//! One board under a user's hands: each change to it, and what that does to its history.

mod clipboard;
mod files;
mod time;

use crate::apply::EditContext;
use crate::checkpoint::Checkpoint;
use crate::edit::Edit;
use crate::event::Catalog;
use crate::frame::{Frame, Playback};
use crate::keyframes::Keyframes;
use crate::loader::{Loaded, Loader};
use crate::undo::UndoHistory;
use rulelab_core::{Board, CheckedRule, Error, Generation, Result, World};
use rulelab_engine::{Options, Simulation};
use rulelab_runner::{Opening, WorkbenchConfig};
use std::sync::Arc;
use time::Runner;

/// The undo history may take one part in this many of the memory limit.
const UNDO_MEMORY_DIVISOR: u64 = 4;
/// The same for the edits that the run has gone through.
const LINEAGE_MEMORY_DIVISOR: u64 = 16;

/// A board with its history. A method that fails leaves the board as it was.
pub struct Session {
    loader: Loader,
    current: Checkpoint,
    own: Runner,
    twin: Runner,
    /// The most steps that a board with a twin takes at once.
    twin_stride: Generation,
    keyframes: Keyframes,
    history: UndoHistory,
    /// Whether the history holds the board that the present run started from.
    is_run_kept: bool,
    last_revision: u64,
    saved_revision: u64,
    /// See [`Frame::epoch`].
    epoch: u64,
    tracks_ages: bool,
    tracks_rows: bool,
    warnings: Vec<Error>,
}

impl Session {
    /// Opens a board.
    pub fn open(opening: Opening, config: WorkbenchConfig) -> Result<Self> {
        let (loader, Loaded { checkpoint, warnings }) = Loader::open(opening, config)?;
        let mut session = Self {
            loader,
            current: checkpoint.clone(),
            own: Runner::default(),
            twin: Runner::default(),
            twin_stride: 1,
            keyframes: Keyframes::default(),
            history: UndoHistory::default(),
            is_run_kept: false,
            last_revision: 0,
            saved_revision: 0,
            epoch: 0,
            tracks_ages: false,
            tracks_rows: false,
            warnings,
        };
        session.start_from(checkpoint);
        Ok(session)
    }

    /// Keeps the last few generations from now on, so that the ages of cells can be told.
    pub fn track_ages(&mut self) {
        self.tracks_ages = true;
    }

    /// Keeps many generations of any board that is one row, to be shown above it.
    pub fn track_rows(&mut self) {
        self.tracks_rows = true;
    }

    fn shows_time(&self) -> bool {
        self.tracks_rows && self.board().extent.height == Some(1)
    }

    /// What the user should know and has not been told yet.
    pub fn take_warnings(&mut self) -> Vec<Error> {
        std::mem::take(&mut self.warnings)
    }

    /// The rules and the topologies that have names.
    pub fn catalog(&self) -> Catalog {
        self.loader.catalog()
    }

    /// The board as it is now.
    pub fn board(&self) -> &Board {
        &self.current.board
    }

    /// The rule as it is now.
    pub fn rule(&self) -> &CheckedRule {
        self.current.world.rule()
    }

    /// How boards are run.
    pub fn options(&self) -> &Options {
        &self.loader.workbench.options
    }

    /// The moment of the last edit, or else the start.
    pub(crate) fn origin(&self) -> &Arc<Checkpoint> {
        self.current.lineage.latest()
    }

    /// The present moment, as if paused.
    pub fn frame(&self) -> Frame {
        let Checkpoint { world, board, twin, .. } = &self.current;
        let twin = twin.as_ref().map(|twin| self.frame_of(&twin.world, &twin.board, &self.twin));
        Frame { twin: twin.map(Arc::new), ..self.frame_of(world, board, &self.own) }
    }

    fn frame_of(&self, world: &World, board: &Arc<Board>, runner: &Runner) -> Frame {
        Frame {
            name: self.loader.spec.name.clone(),
            folder: self.loader.spec.folder.path().into(),
            world: world.clone(),
            board: board.clone(),
            past: runner.recent.boards.iter().cloned().collect(),
            shows_time: self.shows_time(),
            origin: self.origin().board.clone(),
            first_generation: self.current.lineage.start().board.generation,
            selection: self.current.selection,
            twin: None,
            parting: None,
            samples: runner.recent.samples.iter().cloned().collect(),
            engine: runner.simulation.as_ref().map(Simulation::engine),
            epoch: self.epoch,
            is_unsaved: self.is_unsaved(),
            can_undo: self.history.can_undo(),
            can_redo: self.history.can_redo(),
            playback: Playback::default(),
        }
    }

    fn is_unsaved(&self) -> bool {
        self.current.revision != self.saved_revision
    }

    fn keep_for_undo(&mut self) {
        let memory = self.loader.limits().memory / UNDO_MEMORY_DIVISOR;
        self.history.keep(self.current.clone(), memory);
    }

    /// Goes to a checkpoint that the engine did not lead to.
    fn jump_to(&mut self, checkpoint: Checkpoint) {
        if checkpoint.board.extent != self.board().extent {
            self.epoch += 1;
        }
        self.own.jump_to(&checkpoint.world, &checkpoint.board);
        match &checkpoint.twin {
            Some(twin) => self.twin.jump_to(&twin.world, &twin.board),
            None => self.twin = Runner::default(),
        }
        self.current = checkpoint;
        self.twin_stride = 1;
        self.keyframes = Keyframes::default();
        self.is_run_kept = false;
    }

    /// Goes on from a board that is new. A twin does so too, so that the two still start alike.
    fn start_from(&mut self, mut edited: Checkpoint) {
        if let Some(twin) = edited.twin.take() {
            let context = EditContext {
                current: &edited,
                loader: &mut self.loader,
                warnings: &mut self.warnings,
            };
            match context.twin_under(twin.world.rule().clone()) {
                Ok(twin) => edited.twin = Some(twin),
                Err(error) => self.warnings.push(error.context("the comparison has ended")),
            }
        }
        let mut lineage = std::mem::take(&mut edited.lineage);
        lineage.add(&edited, self.loader.limits().memory / LINEAGE_MEMORY_DIVISOR);
        self.jump_to(Checkpoint { lineage, ..edited });
    }

    /// Changes the board, its rule or its topology.
    pub fn edit(&mut self, edit: &Edit) -> Result<()> {
        let mut edited = self.edit_context().apply(edit)?;
        if !edit.continues() {
            self.keep_for_undo();
        }
        // A new soup is at the origin, and the user may have wandered far from there.
        if matches!(edit, Edit::Reseed) && edited.board.extent.size().is_none() {
            self.epoch += 1;
        }
        if !matches!(edit, Edit::Reset | Edit::Compare(_) | Edit::StopComparing) {
            self.last_revision += 1;
            edited.revision = self.last_revision;
        }

        // The rows above are still what has happened.
        let is_in_place = self.shows_time()
            && edited.board.generation == self.board().generation
            && edited.board.extent == self.board().extent;
        let past = std::mem::take(&mut self.own.recent.boards);
        self.start_from(edited);
        if is_in_place {
            self.own.recent.boards = past;
        }
        Ok(())
    }

    fn edit_context(&mut self) -> EditContext<'_> {
        EditContext {
            current: &self.current,
            loader: &mut self.loader,
            warnings: &mut self.warnings,
        }
    }

    /// Goes back to before the last edit or run.
    pub fn undo(&mut self) {
        if let Some(checkpoint) = self.history.undo(&self.current) {
            self.jump_to(checkpoint);
        }
    }

    /// Takes back the last undo.
    pub fn redo(&mut self) {
        if let Some(checkpoint) = self.history.redo(&self.current) {
            self.jump_to(checkpoint);
        }
    }
}
