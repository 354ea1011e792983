//! The selection, and what is copied from it or pasted beside it.

use super::Session;
use crate::checkpoint::Checkpoint;
use crate::editor::within;
use crate::piece::{Clip, OwnRule, Piece};
use crate::save;
use rulelab_core::{
    Bounds, BuiltInTopology, CheckedRule, Content, Error, Point, Result, UserText, World,
};
use rulelab_formats::{BoardFile, CellValues, Document};
use rulelab_runner::files;
use rulelab_workbench::job::Job;
use rulelab_workbench::paths::folder_of;
use rulelab_workbench::scenario::is_scenario_path;
use rulelab_workbench::spec::{BaseFolder, split_rule};
use std::sync::Arc;

/// What messages call pasted text.
pub(super) const CLIPBOARD: &str = "clipboard";
/// A quadtree that takes more when it is spelled out is too large to drag about.
const LARGEST_PIECE_BYTES: u128 = 4 << 20;

impl Session {
    /// Selects these cells, or none.
    pub fn select(&mut self, area: Option<Bounds>) -> Result<()> {
        if area.is_some_and(|area| !area.is_near()) {
            return Err(Error::new("the pattern is too large to select"));
        }
        self.current.selection = area;
        Ok(())
    }

    /// The selection alone on the plane, or else the whole board.
    fn subject(&self) -> Result<Checkpoint> {
        let Checkpoint { world, board, selection, .. } = &self.current;
        let Some(area) = *selection else { return Ok(self.current.clone()) };
        let cells = within(&*board.foreground().cells(self.loader.limits())?, area);
        let walls = within(&board.walls, area);
        let used = Bounds::union(cells.bounds(), walls.bounds());
        let corner = used.ok_or_else(|| Error::new("the selection is empty"))?.corner();

        // Where and when it is matters only to luck, and as far as the rule and empty space repeat.
        let rule = world.rule();
        let plane = World::new(rule.clone(), BuiltInTopology::PLANE.into(), world.seed())?;
        let (from, generation) = match rule.is_random() {
            true => (Point::default(), board.generation),
            false if plane.phases() > 1 || !plane.background().is_empty() => {
                (rule.in_step(corner), board.generation)
            }
            false => (rule.in_step(corner), 0),
        };
        let [cells, walls] = [cells, walls].map(|part| part.moved(-from.x, -from.y));
        let board = Arc::new(plane.board(cells, walls, generation));
        Ok(Checkpoint { world: plane, board, ..self.current.clone() })
    }

    /// The selection, or else the board, as RLE with its rule and comments.
    pub fn to_rle(&self) -> Result<String> {
        let text = save::to_rle(&self.subject()?, self.loader.limits())?;
        // On a forum, a line that says nothing is only in the way.
        Ok(text.strip_prefix("#CXRLE Pos=0,0\n").unwrap_or(&text).to_owned())
    }

    /// The selection, or else the board, for an experiment.
    pub(crate) fn job(&self) -> Result<Job> {
        Ok(self.subject()?.job())
    }

    pub(super) fn board_file(&self, clip: &Clip) -> Result<BoardFile> {
        match clip {
            Clip::Text(text) => {
                BoardFile::new(CLIPBOARD, text.clone().into(), self.loader.limits())
            }
            Clip::File(path) => files::read_board(path, self.loader.limits()),
        }
    }

    /// The piece in `clip`, or `None` if it can only be opened by itself.
    pub fn read_piece(&mut self, clip: &Clip) -> Result<Option<Piece>> {
        if matches!(clip, Clip::File(path) if path.is_dir() || is_scenario_path(path)) {
            return Ok(None);
        }
        let limits = *self.loader.limits();
        let world = &self.current.world;
        let values = || Ok(CellValues::new(world.rule(), self.loader.wall_value(world)));
        let mut document = self.board_file(clip)?.read(values, &limits)?;
        if let Content::Tree(tree) = &document.content
            && (tree.expanded_bytes() > LARGEST_PIECE_BYTES
                || tree.bounds().is_some_and(|area| !area.is_near()))
        {
            return Ok(None);
        }

        self.warnings.append(&mut document.warnings);
        let own_rule = self.own_rule(&document, clip).unwrap_or_else(|error| {
            self.warnings.push(error.context("the pattern's rule cannot be adopted"));
            None
        });
        let Document { content, walls, comments, .. } = document;
        let piece = Piece { cells: content.into_cells(&limits)?, walls, own_rule, comments };
        piece.bounds().ok_or_else(|| Error::new("the pattern has no cells"))?;
        Ok(Some(piece))
    }

    /// The rule of `document`, unless that and its topology are the board's own.
    fn own_rule(&self, document: &Document, clip: &Clip) -> Result<Option<OwnRule>> {
        let Some((written, suffix)) = document.rule.as_ref().map(split_rule) else {
            return Ok(None);
        };
        let name = UserText::new(&written.text);
        let find = |folder: &BaseFolder| {
            self.loader.workbench.rule_with_embedded(&name, folder, &document.rule_files)
        };
        let rule = match clip {
            Clip::File(path) => find(&BaseFolder::new(folder_of(path))),
            Clip::Text(_) if document.rule_files.is_empty() => {
                self.loader.find_rule(&name, &self.current)
            }
            Clip::Text(_) => find(&self.loader.spec.folder),
        }?;

        let world = &self.current.world;
        let own_spelling = world.topology().built_in().and_then(|own| own.golly_spelling());
        let topology =
            suffix.map(|suffix| suffix.text).filter(|new| Some(new) != own_spelling.as_ref());
        let text_of =
            |rule: &CheckedRule| rule.embedded_file().map(|file| file.text.trim().to_owned());
        let is_same = rule.name() == world.rule().name() && text_of(&rule) == text_of(world.rule());
        Ok((!is_same || topology.is_some()).then_some(OwnRule {
            rule,
            written: written.text,
            topology,
        }))
    }
}
