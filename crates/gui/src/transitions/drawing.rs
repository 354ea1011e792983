//! A small picture of a neighborhood or a block.

use crate::appearance::color32;
use crate::board::corners_of;
use eframe::egui::{Color32, Painter as Canvas, Pos2, Rect, Shape, emath::RectTransform, pos2};
use rulelab_core::{Grid, Offset, Point, State};
use rulelab_render::{Painter, lattice_axes};
use rulelab_viewer::Xy;

/// More could not be told apart.
const MOST_CELLS: usize = 15 * 15;

/// Draws `cells` as large as they fit in `place`.
pub fn draw(canvas: &Canvas, place: Rect, cells: &[(Offset, State)], grid: Grid, colors: &Painter) {
    if cells.is_empty() || cells.len() > MOST_CELLS {
        return;
    }
    let [column, slant, row] = lattice_axes(grid);
    let laid_out = |Xy { x, y }| pos2((x * column + y * slant) as f32, (y * row) as f32);
    let outline_of = |at: Offset| -> Vec<Pos2> {
        let cell = Point::new(at.dx.into(), at.dy.into());
        corners_of(cell, grid).into_iter().map(laid_out).collect()
    };
    let outlines: Vec<_> = cells.iter().map(|&(at, _)| outline_of(at)).collect();

    let whole = Rect::from_points(&outlines.concat());
    let zoom = (place.size() / whole.size()).min_elem();
    let fit =
        RectTransform::from_to(whole, Rect::from_center_size(place.center(), whole.size() * zoom));
    for (outline, &(_, state)) in outlines.into_iter().zip(cells) {
        let corners = outline.into_iter().map(|corner| fit * corner).collect();
        let fill = color32(colors.state_color(state));
        canvas.add(Shape::convex_polygon(corners, fill, (0.5, Color32::GRAY)));
    }
}
