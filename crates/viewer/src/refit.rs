//! Moves a board to another rule or topology.

use crate::numbers::grouped;
use rulelab_core::{Board, Cells, CheckedRule, Content, Extent, Generation, Limits, Result, World};
use rulelab_workbench::conversion::Conversion;

/// `board`, which is of `rule`, in `world`, and a note for each thing that had to give.
pub(crate) fn refit(
    board: &Board,
    rule: &CheckedRule,
    world: &World,
    limits: &Limits,
) -> Result<(Board, Vec<String>)> {
    let mut content = board.foreground().into_owned();
    let mut walls = board.walls.clone();
    let mut notes = Vec::new();

    let conversion = Conversion::between(rule, world.rule());
    if conversion.changes_any_up_to(content.highest_state()) {
        let (cells, note) = conversion.apply(&*content.cells(limits)?);
        content = cells.into();
        notes.extend(note);
    }

    let extent = world.extent();
    if extent != board.extent
        && let Some(used) = board.frame()
    {
        let dx = shift_to_center(used.x, used.width, extent.width);
        let dy = shift_to_center(used.y, used.height, extent.height);
        let mut cells = content.into_cells(limits)?.moved(dx, dy);
        walls = walls.moved(dx, dy);
        let lost = crop(&mut cells, extent) + crop(&mut walls, extent);
        if lost > 0 {
            notes.push(format!("{} cells did not fit", grouped(lost)));
        }
        content = cells.into();
    }

    let board = from_foreground(world, content, walls, board.generation, limits)?;
    world.check_board(&board)?;
    Ok((board, notes))
}

/// How far to move `span` cells from `start` to center them on an axis, if it has a `length`.
fn shift_to_center(start: i128, span: i128, length: Option<u32>) -> i64 {
    match length {
        Some(length) => (i128::from(length / 2) - (start + span / 2)) as i64,
        None => 0,
    }
}

/// Removes the cells beyond `extent`, and counts them.
fn crop(cells: &mut Cells, extent: Extent) -> u64 {
    if cells.bounds().is_none_or(|used| used.fits(extent)) {
        return 0;
    }
    let before = cells.population();
    *cells = cells.iter().filter(|&(cell, _)| extent.contains(cell)).collect();
    before - cells.population()
}

/// The board whose cells differ from the background as `content` says.
fn from_foreground(
    world: &World,
    mut content: Content,
    walls: Cells,
    generation: Generation,
    limits: &Limits,
) -> Result<Board> {
    if let Some(size) = world.extent().size() {
        let cells = content.into_cells(limits)?;
        content = match world.background().at(generation) {
            0 => cells.into(),
            background => cells.swapped_with_zero(background, size, &walls).into(),
        };
    }
    Ok(world.board(content, walls, generation))
}
