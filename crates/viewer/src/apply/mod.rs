//! Works out the checkpoint that an edit leads to.

mod selection;
mod world;

use crate::checkpoint::Checkpoint;
use crate::edit::{Brush, Edit};
use crate::editor::{BoardEditor, shift_to};
use crate::loader::Loader;
use crate::piece::Piece;
use rulelab_core::{Board, Cells, Error, Point, Result, World};
use rulelab_workbench::conversion::Conversion;
use rulelab_workbench::job::soup_in;
use rulelab_workbench::lookup::pattern;
use std::sync::Arc;

/// The parts of a session that an edit needs.
pub(crate) struct EditContext<'a> {
    pub current: &'a Checkpoint,
    pub loader: &'a mut Loader,
    pub warnings: &'a mut Vec<Error>,
}

impl EditContext<'_> {
    pub fn apply(&mut self, edit: &Edit) -> Result<Checkpoint> {
        let world = &self.current.world;
        match edit {
            Edit::Toggle(cell, brush) => {
                let mut editor = self.editor()?;
                editor.toggle(*cell, *brush);
                Ok(self.with_board(editor.finish()?))
            }
            Edit::Draw { cells, brush, .. } => {
                let mut editor = self.editor()?;
                for &cell in cells {
                    editor.paint(cell, *brush);
                }
                Ok(self.with_board(editor.finish()?))
            }
            Edit::Pattern(name, middle, brush) => self.with_piece(
                Piece { cells: pattern(name)?, ..Piece::default() },
                *middle,
                *brush,
            ),
            Edit::Place { piece, middle, brush, adopts_rule } => {
                let piece = Piece::clone(piece);
                match piece.own_rule.as_ref().filter(|_| *adopts_rule) {
                    Some(own) => {
                        let adopted = self.with_own_rule(own)?;
                        self.at(&adopted).with_piece(piece, *middle, *brush)
                    }
                    None => self.with_piece(piece, *middle, *brush),
                }
            }
            Edit::Selection(edit) => self.with_selection_edit(*edit),
            Edit::Clear => {
                let empty = world.board(Cells::default(), Cells::default(), 0);
                Ok(Checkpoint { comments: Arc::default(), ..self.with_board(empty) })
            }
            Edit::Reseed => self.reseeded(),
            Edit::Rule(name) | Edit::Tune { name, .. } => self.with_rule(name),
            Edit::Topology(name, size) => self.with_topology(name, *size),
            Edit::Reset => self.restarted(world.clone()),
            Edit::Flip(sheet, index) => self.with_flip(sheet, *index),
            Edit::Compare(name) => self.with_twin(name),
            Edit::StopComparing => Ok(Checkpoint { twin: None, ..self.current.clone() }),
        }
    }

    /// The same for an edit of another checkpoint.
    fn at<'b>(&'b mut self, current: &'b Checkpoint) -> EditContext<'b> {
        EditContext { current, loader: self.loader, warnings: self.warnings }
    }

    fn with_piece(&mut self, mut piece: Piece, middle: Point, brush: Brush) -> Result<Checkpoint> {
        let rule = self.current.world.rule();
        // This goes by the cells that were previewed, of which a conversion may drop some.
        let used = piece.bounds().ok_or_else(|| Error::new("the pattern has no cells"))?;
        let by = shift_to(used, middle, self.current.world.extent(), rule.grid());
        if let Some(own) = &piece.own_rule {
            let (cells, note) = Conversion::between(&own.rule, rule).apply(&piece.cells);
            piece.cells = cells;
            if let Some(note) = note {
                self.warnings.push(Error::new(note).context("in the pattern"));
            }
        }
        let mut comments = self.current.comments.to_vec();
        comments.extend(
            piece.comments.iter().filter(|new| !self.current.comments.contains(new)).cloned(),
        );

        piece.recolor(brush);
        let mut editor = self.editor()?;
        editor.put(piece, by)?;
        Ok(Checkpoint { comments: comments.into(), ..self.with_board(editor.finish()?) })
    }

    fn editor(&self) -> Result<BoardEditor<'_>> {
        BoardEditor::new(&self.current.world, &self.current.board, self.loader.limits())
    }

    fn with_board(&self, board: Board) -> Checkpoint {
        Checkpoint { board: Arc::new(board), ..self.current.clone() }
    }

    fn reseeded(&self) -> Result<Checkpoint> {
        let old = &self.current.world;
        let seed = old.seed().wrapping_add(1);
        let world = World::new(old.rule().clone(), old.topology().clone(), seed)?;
        let size = self.loader.size_of(world.extent());

        let walls = self.current.board.walls.clone();
        let mut cells = soup_in(
            &world,
            self.loader.density(),
            self.loader.shares(old.rule()),
            size,
            self.loader.limits(),
        )?;
        cells.clear(&walls);
        let board = world.board(cells, walls, 0);
        Ok(Checkpoint { world, ..self.with_board(board) })
    }
}
