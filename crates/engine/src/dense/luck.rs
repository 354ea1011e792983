//! Draws the luck of a frame's cells.

use super::frame::{Fold, Frame};
use super::strips::Strips;
use crate::setup::Setup;
use rulelab_core::questions::Stepping;
use rulelab_core::random::Planes;
use rulelab_core::{Generation, Point, Result};

/// A cell whose block an edge of the board cuts.
struct CutCell {
    /// From the corner of the unfolded frame.
    cell: Point,
    /// The point whose draws the whole block shares.
    draws_at: Point,
}

pub(super) struct Luck {
    frame: Frame,
    /// For even and for odd generations, by column. Empty unless blocks take chances.
    cut_cells: [Vec<Vec<CutCell>>; 2],
}

impl Luck {
    pub fn new(setup: &Setup, frame: Frame) -> Result<Self> {
        let rule = setup.world.rule();
        let unfolded = frame.unfolded();
        let mut cut_cells = [Vec::new(), Vec::new()];
        if rule.stepping() == Stepping::Blocks && rule.has_chances() {
            for (generation, columns) in (0..).zip(&mut cut_cells) {
                columns.resize_with(unfolded.columns(), Vec::new);
                for cell in rim(unfolded) {
                    let point = unfolded.absolute(cell);
                    if setup.world.cuts_block(point, generation) {
                        let draws_at = setup.world.chance_point(point, generation)?;
                        columns[cell.x as usize / 64].push(CutCell { cell, draws_at });
                    }
                }
            }
        }
        Ok(Self { frame, cut_cells })
    }

    /// Fills the luck planes of one column, from row `top` down.
    #[inline(always)]
    pub fn fill(
        &self,
        setup: &Setup,
        generation: Generation,
        column: usize,
        top: usize,
        out: &mut Planes<'_>,
    ) {
        match self.frame.fold {
            Fold::None => self.fill_unfolded(setup, generation, column, top, out),
            Fold::Row { .. } => self.fill_folds(setup, generation, column, top, out),
            Fold::Strips(strips) => self.fill_strips(setup, generation, strips, top, out),
        }
    }

    #[inline(always)]
    fn fill_strips(
        &self,
        setup: &Setup,
        generation: Generation,
        strips: Strips,
        top: usize,
        out: &mut Planes<'_>,
    ) {
        let planes = setup.given.luck_planes();
        for plane in 0..planes {
            out.plane(plane).fill(0);
        }
        let mut words = vec![0; planes * out.rows];
        let cells = strips.cell_bits(1);
        for strip in 0..strips.count() {
            let drawn = &mut Planes::packed(&mut words, out.rows);
            self.fill_unfolded(setup, generation, 0, strips.top(strip) + top, drawn);
            for plane in 0..planes {
                for (own, word) in out.plane(plane).iter_mut().zip(drawn.plane(plane)) {
                    *own |= (*word << strips.gutter & cells) << (strip * strips.pitch());
                }
            }
        }
    }

    #[inline(always)]
    fn fill_unfolded(
        &self,
        setup: &Setup,
        generation: Generation,
        column: usize,
        top: usize,
        out: &mut Planes<'_>,
    ) {
        let corner = self.frame.unfolded().absolute(Point::new(64 * column as i64, top as i64));
        setup.given.fill_luck(&setup.world, generation, corner.x >> 6, corner.y, out);
        if let Some(cells) = self.cut_cells[(generation % 2) as usize].get(column) {
            redraw(setup, generation, cells, top, out);
        }
    }

    /// All the folds are of one row, and are drawn side by side as the rows of a column would be.
    #[inline(always)]
    fn fill_folds(
        &self,
        setup: &Setup,
        generation: Generation,
        column: usize,
        top: usize,
        out: &mut Planes<'_>,
    ) {
        let folds = out.rows.min(self.frame.height.saturating_sub(top));
        let Some(last) = folds.checked_sub(1) else { return };
        let start =
            |fold: usize| self.frame.absolute(Point::new(64 * column as i64, (top + fold) as i64));
        // The row's last fold may straddle two of the columns that draws are defined on, so the word
        // after it is drawn too. The shift rounds down, as division would not for a negative x.
        let column_of = |fold: usize| (start(fold.min(last)).x >> 6) + i64::from(fold > last);
        let skipped = start(last).x & 63;

        let mut words = vec![0; setup.given.luck_planes() * (folds + 1)];
        let planes = &mut Planes::packed(&mut words, folds + 1);
        setup.given.fill_row_luck(&setup.world, generation, column_of, start(0).y, planes);
        for (plane, words) in words.chunks(folds + 1).enumerate() {
            let own = out.plane(plane);
            own[..last].copy_from_slice(&words[..last]);
            // Two shifts, because one by all 64 bits would overflow.
            own[last] = words[last] >> skipped | words[folds] << 1 << (63 - skipped);
        }
    }
}

/// Gives the `cells` that lie in `out` the draws of their blocks.
fn redraw(
    setup: &Setup,
    generation: Generation,
    cells: &[CutCell],
    top: usize,
    out: &mut Planes<'_>,
) {
    let chances = setup.world.chances(generation);
    for (plane, chance) in setup.given.chances() {
        let words = out.plane(plane);
        for CutCell { cell, draws_at } in cells {
            // A row above `top` wraps to one that is outside too.
            if let Some(word) = words.get_mut((cell.y as usize).wrapping_sub(top)) {
                let place = cell.x % 64;
                let is_yes = chances.at(chance.call, chance.threshold, *draws_at);
                *word = *word & !(1 << place) | u64::from(is_yes) << place;
            }
        }
    }
}

/// The outermost cells of a frame. Some may come twice.
fn rim(frame: Frame) -> impl Iterator<Item = Point> {
    let right = frame.width as i64 - 1;
    let bottom = frame.height as i64 - 1;
    let ends = (0..=right).flat_map(move |x| [Point::new(x, 0), Point::new(x, bottom)]);
    let sides = (0..=bottom).flat_map(move |y| [Point::new(0, y), Point::new(right, y)]);
    ends.chain(sides)
}
