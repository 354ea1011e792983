//! Edits of the rule and the topology.

use super::EditContext;
use crate::checkpoint::{Checkpoint, Twin};
use crate::loader::Loader;
use crate::piece::OwnRule;
use crate::refit::refit;
use rulelab_core::{CheckedRule, Error, Result, UserText, World, planes_for};
use rulelab_workbench::rule_sheet::{Flipped, Sheet};
use rulelab_workbench::spec::{Size, split_rule};
use std::sync::Arc;

impl EditContext<'_> {
    pub(super) fn with_rule(&mut self, text: &str) -> Result<Checkpoint> {
        let (written, suffix) = split_rule(&UserText::new(text));
        let rule = self.loader.find_rule(&written, self.current);
        // Even after a failure, so that mending the file is noticed.
        self.loader.watch_used_files();

        let topology = if suffix.is_some() {
            let size = self.loader.size_of(self.current.board.extent);
            self.loader.find_topology(Some(text), "plane", size)?
        } else {
            self.current.world.topology().clone()
        };
        let world = World::new(rule?, topology, self.current.world.seed())?;
        Ok(Checkpoint { rule_as_written: written.text, ..self.with_world(world)? })
    }

    pub(super) fn with_topology(&mut self, name: &str, size: Size) -> Result<Checkpoint> {
        let topology = self.loader.find_topology(None, name, size);
        self.loader.watch_used_files();
        let old = &self.current.world;
        self.with_world(World::new(old.rule().clone(), topology?, old.seed())?)
    }

    pub(super) fn with_own_rule(&mut self, own: &OwnRule) -> Result<Checkpoint> {
        let old = &self.current.world;
        let topology = match &own.topology {
            Some(name) => {
                self.loader.find_topology(None, name, self.loader.size_of(old.extent()))?
            }
            None => old.topology().clone(),
        };
        let world = World::new(own.rule.clone(), topology, old.seed())?;
        Ok(Checkpoint { rule_as_written: own.written.clone(), ..self.with_world(world)? })
    }

    pub(super) fn with_flip(&mut self, sheet: &Sheet, index: usize) -> Result<Checkpoint> {
        let Flipped { name, file } = sheet.flipped(index, self.loader.limits())?;
        let Loader { workbench, spec, .. } = &*self.loader;
        let rule =
            workbench.rule_with_embedded(&UserText::new(&name), &spec.folder, file.as_slice())?;
        let restarted = self.restarted(self.current.world.under(rule)?)?;
        Ok(Checkpoint { rule_as_written: name, ..restarted })
    }

    pub(super) fn with_twin(&mut self, name: &str) -> Result<Checkpoint> {
        let (written, suffix) = split_rule(&UserText::new(name));
        if suffix.is_some() {
            return Err(Error::new("both rules run on the board's own topology"));
        }
        let rule = self.loader.find_rule(&written, self.current)?;
        let restarted = self.restarted(self.current.world.clone())?;
        let twin = self.at(&restarted).twin_under(rule)?;
        Ok(Checkpoint { twin: Some(twin), ..restarted })
    }

    /// The board as it is, under another rule.
    pub fn twin_under(&self, rule: CheckedRule) -> Result<Twin> {
        let own = self.current;
        let world = own.world.under(rule)?;
        let (board, _) = refit(&own.board, own.world.rule(), &world, self.loader.limits())?;
        Ok(Twin { world, board: Arc::new(board) })
    }

    /// The first board of the run, in `world`.
    pub(super) fn restarted(&mut self, world: World) -> Result<Checkpoint> {
        let start = self.current.lineage.start();
        let Checkpoint { world, board, .. } = self.at(start).with_world(world)?;
        let selection = self.current.selection.filter(|area| area.fits(world.extent()));
        Ok(Checkpoint { world, board, selection, ..self.current.clone() })
    }

    /// Moves the board to `world`, with a warning for each thing that is lost.
    pub fn with_world(&mut self, world: World) -> Result<Checkpoint> {
        let limits = self.loader.limits();
        limits.check_area(world.extent(), planes_for(world.rule().states()))?;
        let old = self.current;
        let (board, notes) = refit(&old.board, old.world.rule(), &world, limits)?;
        for note in notes {
            self.warnings.push(Error::new(note).with_help("undo brings the old board back"));
        }
        let selection = old.selection.filter(|_| world.extent() == old.world.extent());
        Ok(Checkpoint { world, selection, ..self.with_board(board) })
    }
}
