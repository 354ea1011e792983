//! What decides a picture of a board.

use rulelab_core::{Board, CheckedRule, Extent, Grid};
use rulelab_render::{Painter, Picture, Scale, Theme, Viewport};

/// All that decides a picture of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// Colors and shapes.
    pub theme: Theme,
    /// The part of the board.
    pub viewport: Viewport,
}

impl View {
    /// The picture for a file, which leaves out what lies beyond the edges of a board of squares.
    pub(crate) fn cropped_picture(&self, board: &Board, rule: &CheckedRule) -> Picture {
        let painter = Painter::new(&self.theme, rule);
        match painter.grid_at(self.viewport.scale) {
            Grid::Square => painter.paint(board, &cropped(self.viewport, board.extent)),
            _ => painter.paint_shaped(board, &self.viewport),
        }
    }
}

/// An axis along which the board is infinite, or out of view, is left as it is.
fn cropped(mut viewport: Viewport, extent: Extent) -> Viewport {
    let area = viewport.area();
    if let Some((start, cells)) = part_on_board(area.x, area.right(), extent.width) {
        viewport.x = start;
        viewport.width = viewport.width.min(pixels_for(cells, viewport.scale));
    }
    if let Some((start, cells)) = part_on_board(area.y, area.bottom(), extent.height) {
        viewport.y = start;
        viewport.height = viewport.height.min(pixels_for(cells, viewport.scale));
    }
    viewport
}

/// The first cell of `start..end` that is on an axis of `length`, and how many are.
fn part_on_board(start: i128, end: i128, length: Option<u32>) -> Option<(i128, i128)> {
    let start = start.max(0);
    let end = end.min(length?.into());
    (start < end).then(|| (start, end - start))
}

fn pixels_for(cells: i128, scale: Scale) -> usize {
    let pixels = match scale {
        Scale::PixelsPerCell(size) => cells.saturating_mul(size.into()),
        // Divides by 2^log, rounding up.
        Scale::CellsPerPixelLog2(log) => ((cells - 1) >> log) + 1,
    };
    pixels as usize
}
