//! Edits of the selected cells.

use super::EditContext;
use crate::checkpoint::Checkpoint;
use crate::edit::SelectionEdit;
use crate::editor::{BoardEditor, shift_to, spanning};
use crate::piece::{Piece, Transform, transformed_area};
use rulelab_core::random::mix;
use rulelab_core::{Bounds, BuiltInTopology, Cells, Error, Point, Result, World};
use rulelab_workbench::job::soup_in;
use rulelab_workbench::spec::Size;

fn middle_of(area: Bounds) -> Point {
    Point::new((area.x + area.width / 2) as i64, (area.y + area.height / 2) as i64)
}

impl EditContext<'_> {
    pub(super) fn with_selection_edit(&mut self, edit: SelectionEdit) -> Result<Checkpoint> {
        let world = &self.current.world;
        let mut area = self.current.selection.ok_or_else(|| Error::new("nothing is selected"))?;
        let mut editor = self.editor()?;
        let piece = editor.lift(area);
        match edit {
            SelectionEdit::Clear => {}
            SelectionEdit::ClearOutside => {
                let generation = self.current.board.generation;
                let empty = world.board(Cells::default(), Cells::default(), generation);
                editor = BoardEditor::new(world, &empty, self.loader.limits())?;
                editor.put(piece, Point::default())?;
            }
            SelectionEdit::Fill => {
                editor.put(Piece { cells: self.soup_in(area)?, ..piece }, Point::default())?;
            }
            SelectionEdit::Move(by) => {
                let middle = middle_of(area.moved(by.x, by.y));
                area = self.put_around(&mut editor, piece, area, middle)?;
            }
            SelectionEdit::Transform(transform) => {
                area = self.put_transformed(&mut editor, &piece, area, transform)?;
            }
        }
        let last = Point::new(area.right() as i64 - 1, area.bottom() as i64 - 1);
        let selection = spanning(area.corner(), last, world.extent());
        Ok(Checkpoint { selection, ..self.with_board(editor.finish()?) })
    }

    /// Gives the new place of `area`, which holds the piece.
    fn put_around(
        &self,
        editor: &mut BoardEditor<'_>,
        piece: Piece,
        area: Bounds,
        middle: Point,
    ) -> Result<Bounds> {
        let world = &self.current.world;
        let by = shift_to(area, middle, world.extent(), world.rule().grid());
        editor.put(piece, by)?;
        Ok(area.moved(by.x, by.y))
    }

    fn put_transformed(
        &self,
        editor: &mut BoardEditor<'_>,
        piece: &Piece,
        area: Bounds,
        transform: Transform,
    ) -> Result<Bounds> {
        let world = &self.current.world;
        let grid = world.rule().grid();
        let piece = piece.transformed(transform, grid);
        let mut turned = transformed_area(area, transform, grid);
        // On hexagons the rectangle would grow with each turn, and a turned one may not fit.
        let has_grown = turned.width * turned.height > area.width * area.height;
        let fits = Bounds { x: 0, y: 0, ..turned }.fits(world.extent());
        if has_grown || !fits {
            turned = piece.bounds().unwrap_or(area);
        }
        self.put_around(editor, piece, turned, middle_of(area))
    }

    /// Another soup at each edit, which does not touch the run's seed.
    fn soup_in(&self, area: Bounds) -> Result<Cells> {
        let limits = self.loader.limits();
        let side = |length| u32::try_from(length).map_err(|_| limits.out_of_memory("the soup"));
        let size = Size { width: side(area.width)?, height: side(area.height)? };
        let own = &self.current.world;
        let seed = mix(own.seed(), self.current.revision);
        let plane = World::new(own.rule().clone(), BuiltInTopology::PLANE.into(), seed)?;
        let shares = self.loader.shares(own.rule());
        let soup = soup_in(&plane, self.loader.density(), shares, size, limits)?;
        Ok(soup.moved(area.corner().x, area.corner().y))
    }
}
