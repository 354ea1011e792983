//! Fills the border of a bit-plane board from the cells that its points stand for.
//!
//! The topology is asked once. Its answers are gathered into copies of whole words, and those into
//! runs down a column, so that a torus or a Klein bottle costs a few vector loops and any other
//! joining still works.

use super::frame::{Fold, Frame};
use super::geometry::Geometry;
use super::word_copy::{Bit, Run, Single};
use crate::kernel::LANES;
use crate::setup::Setup;
use rulelab_core::{Point, Result};

pub(super) struct Border {
    runs: Vec<Run>,
    singles: Vec<Single>,
    /// Whether every source lies in the outermost words, which cache blocking relies on.
    pub is_shallow: bool,
}

impl Border {
    pub fn new(setup: &Setup, frame: Frame, geometry: Geometry) -> Result<Self> {
        let range = setup.range() as i64;
        let last_column = (frame.width as i64 + range - 1) / 64;
        let mut builder = Builder::default();
        let mut is_shallow = setup.range() <= LANES;
        let mut points = Vec::new();
        for column in -1..=last_column {
            list_points(frame, range, column, &mut points);
            let mut sources = frame.sources(setup, &points)?.into_iter();
            builder.start_column();
            for row in points.chunk_by(|a, b| a.y == b.y) {
                for (&point, source) in row.iter().zip(&mut sources) {
                    is_shallow &= source.is_none_or(|cell| is_outermost(frame, cell));
                    let source = source.map(|cell| bit_of(geometry, cell));
                    builder.add_bit(source, bit_of(geometry, point));
                }
                builder.end_row();
            }
        }

        let mut runs = builder.runs;
        let singles = runs.iter().filter_map(Run::as_single).collect();
        runs.retain(|run| run.as_single().is_none());
        Ok(Self { runs, singles, is_shallow })
    }

    #[inline(always)]
    pub fn fill(&self, words: &mut [u64], geometry: Geometry) {
        for plane in 0..geometry.planes {
            let words = &mut words[plane * geometry.stride..];
            for single in &self.singles {
                single.apply(words);
            }
            for run in &self.runs {
                run.apply(words);
            }
        }
    }
}

/// Sets `points` to those of the border that lie in `column`, row by row.
fn list_points(frame: Frame, range: i64, column: i64, points: &mut Vec<Point>) {
    let width = frame.width as i64;
    let height = frame.height as i64;
    let across = (64 * column).max(-range)..(64 * column + 64).min(width + range);
    let beside = if column < 0 { across.clone() } else { across.start.max(width)..across.end };

    points.clear();
    let reach = match frame.fold {
        Fold::None => range,
        // Nothing looks above or below a folded row.
        Fold::Row { .. } => 0,
        Fold::Strips(_) if column == 0 => return list_gutters(frame, range, points),
        Fold::Strips(_) => return,
    };
    for (xs, ys) in [(&across, -reach..0), (&beside, 0..height), (&across, height..height + reach)]
    {
        if xs.is_empty() {
            continue;
        }
        for y in ys {
            points.extend(xs.clone().map(|x| Point::new(x, y)));
        }
    }
}

/// Adds all the points around each strip, row by row.
fn list_gutters(frame: Frame, range: i64, points: &mut Vec<Point>) {
    let height = frame.height as i64;
    let cells = frame.used_bits(0);
    for y in -range..height + range {
        let is_border = |&x: &i64| !(0..height).contains(&y) || cells >> x & 1 == 0;
        points.extend((0..frame.width as i64).filter(is_border).map(|x| Point::new(x, y)));
    }
}

fn bit_of(geometry: Geometry, point: Point) -> Bit {
    let column = point.x.div_euclid(64) as isize;
    Bit { word: geometry.index(column, 0, point.y as isize), place: point.x.rem_euclid(64) as u32 }
}

/// Whether `cell` is within a word of the frame's sides, or a vector of its top or bottom.
fn is_outermost(frame: Frame, cell: Point) -> bool {
    let from_side = cell.x.min(frame.width as i64 - 1 - cell.x);
    let from_end = cell.y.min(frame.height as i64 - 1 - cell.y);
    from_side < 64 || from_end < LANES as i64
}

/// Gathers bits into runs.
#[derive(Default)]
struct Builder {
    runs: Vec<Run>,
    /// The runs of the current row, each one word long.
    row: Vec<Run>,
    /// The indices of the runs that reach the row above, and of those that reach this one.
    open: Vec<usize>,
    continued: Vec<usize>,
}

impl Builder {
    fn start_column(&mut self) {
        self.open.clear();
    }

    #[inline]
    fn add_bit(&mut self, source: Option<Bit>, target: Bit) {
        // Gutters take turns between a few moves, so the last one alone would not do.
        const RECENT: usize = 4;
        let mut recent = self.row.iter_mut().rev().take(RECENT);
        if !recent.any(|run| run.widen(source, target.place)) {
            self.row.push(Run::of_bit(source, target));
        }
    }

    fn end_row(&mut self) {
        for run in self.row.drain(..) {
            let lengthened = self.open.iter().find(|&&index| self.runs[index].lengthen(&run));
            if let Some(&index) = lengthened {
                self.continued.push(index);
            } else {
                self.continued.push(self.runs.len());
                self.runs.push(run);
            }
        }
        std::mem::swap(&mut self.open, &mut self.continued);
        self.continued.clear();
    }
}
