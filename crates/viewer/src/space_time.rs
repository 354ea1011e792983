//! A board of one row, shown below its earlier generations.

use rulelab_core::{Board, Bounds, Cells, Extent, Limits, Point, TILE};
use std::sync::Arc;

/// The least number of generations, and of cells of an infinite row, that a view has room for.
const LEAST_SPAN: i128 = 120;

/// One board that has `now` in row 0, and each of the `past`, which start with the latest, a row
/// further up.
pub(crate) fn stacked(now: &Board, past: &[Arc<Board>]) -> Board {
    let mut cells = Cells::default();
    let mut walls = Cells::default();
    for (board, age) in std::iter::once(now).chain(past.iter().map(Arc::as_ref)).zip(0..) {
        // Only the plane has quadtrees, so nothing is spelled out here.
        if let Ok(row) = board.content.cells(&Limits::default()) {
            copy_row(&row, &mut cells, -age);
        }
        copy_row(&board.walls, &mut walls, -age);
    }
    let extent = Extent { width: now.extent.width, height: None };
    Board { extent, generation: now.generation, background: 0, content: cells.into(), walls }
}

/// It goes by tiles, since the cells of an infinite row may be far apart.
fn copy_row(from: &Cells, to: &mut Cells, y: i64) {
    let mut states = [0; TILE];
    for (corner, _) in from.tiles() {
        from.read_row(corner, &mut states);
        to.write_row(Point::new(corner.x, y), &states);
    }
}

/// `row` with room above it for time, and beside it if it can spread.
pub(crate) fn with_time(row: Bounds, extent: Extent) -> Bounds {
    let spread = if extent.width.is_some() { 0 } else { (LEAST_SPAN - row.width / 2).max(0) };
    let width = row.width + 2 * spread;
    let height = (width / 2).max(LEAST_SPAN.min(width));
    Bounds::new(row.x - spread, 1 - height, width, height)
}
