//! Saving, opening, and following the files in use.

use super::Session;
use super::clipboard::CLIPBOARD;
use crate::checkpoint::Checkpoint;
use crate::loader::Loaded;
use crate::piece::Clip;
use crate::save::{self, OnScreen};
use crate::view::View;
use rulelab_core::{Error, Generation, Result};
use rulelab_runner::output::{self, SaveFormat};
use rulelab_runner::{Input, Opening};
use rulelab_workbench::lookup::is_rule_file;
use rulelab_workbench::paths;
use rulelab_workbench::spec::{BoardSource, Settings};
use std::path::Path;

impl Session {
    /// Writes what the extension asks for: a scenario that runs for `generations`, a board file, or
    /// a picture of `view`.
    pub fn save(&mut self, path: &Path, generations: Generation, view: &View) -> Result<()> {
        let format = save::format_of(path)?;
        let limits = self.loader.limits();
        let wall_value = self.loader.wall_value(&self.current.world);
        let shown = &self.frame().shown_board();
        let board =
            OnScreen { current: &self.current, shown, view, generations, wall_value, limits };
        self.warnings.extend(output::save(&board, path, format)?);
        if format == SaveFormat::Png {
            // A picture cannot be opened again, so the edits are as unsaved as before.
            return Ok(());
        }
        if format == SaveFormat::Scenario {
            let twin = self.current.twin.as_ref().map(|twin| &twin.world);
            for world in std::iter::once(&self.current.world).chain(twin) {
                self.warnings.extend(output::lost_rule(world.rule(), path, &self.loader.workbench));
            }
        }

        self.saved_revision = self.current.revision;
        // Saving over the input is no reason to load it again.
        self.loader.watcher.changed();
        Ok(())
    }

    /// Opens another board. The settings that the session began with do not apply to it.
    pub fn load(&mut self, clip: &Clip) -> Result<()> {
        let opening = match clip {
            Clip::File(path) => Opening::of_file(path),
            Clip::Text(_) => {
                let source = Some(BoardSource::Loaded(self.board_file(clip)?));
                let input = Input::described(CLIPBOARD, Settings { source, ..Settings::default() });
                Opening { input, settings: Settings::default(), density: None }
            }
        };
        let loaded = self.loader.load(opening)?;
        self.restart(loaded);
        self.epoch += 1;
        Ok(())
    }

    /// Reads the input again and starts over.
    pub fn reload(&mut self) -> Result<()> {
        let loaded = self.loader.reload()?;
        self.restart(loaded);
        Ok(())
    }

    fn restart(&mut self, loaded: Loaded) {
        self.keep_for_undo();
        self.last_revision += 1;
        self.saved_revision = self.last_revision;
        self.warnings.extend(loaded.warnings);
        self.own.recent.samples.clear();
        self.start_from(Checkpoint { revision: self.last_revision, ..loaded.checkpoint });
    }

    /// Follows changes to the files in use, and names one if there are any. A changed rule takes
    /// over the board as it is; a changed scenario or board starts over.
    pub fn refresh(&mut self) -> Result<Option<String>> {
        let changed = self.loader.watcher.changed();
        let Some(first) = changed.first() else { return Ok(None) };
        if changed.iter().all(|path| is_rule_file(path)) {
            self.follow_changed_rule()?;
        } else {
            self.follow_changed_input()?;
        }
        Ok(Some(paths::shown(first)))
    }

    fn follow_changed_rule(&mut self) -> Result<()> {
        let world = self.loader.reload_world(&self.current)?;
        let moved = self.edit_context().with_world(world)?;
        self.keep_for_undo();
        self.start_from(moved);
        Ok(())
    }

    fn follow_changed_input(&mut self) -> Result<()> {
        let had_edits = self.is_unsaved();
        self.reload()?;
        if had_edits {
            let name = &self.loader.spec.name;
            let warning = Error::new(format!("`{name}` has changed and replaced your edits"));
            self.warnings.push(warning.with_help("in the window, undo brings them back"));
        }
        Ok(())
    }
}
