//! A rectangle with a byte to a cell, for rules that get no circuit.

use super::frame::{CELLS_PER_THREAD, Frame};
use crate::bytes::{Field, Steppers};
use crate::engine::{Deadline, Engine};
use crate::engine_kind::EngineKind;
use crate::setup::Setup;
use rayon::prelude::*;
use rulelab_core::{Bounds, Cells, Content, Generation, Point, Result, State};
use std::ops::Range;
use std::sync::Arc;

/// A byte costs many times what a bit does, so threads pay on smaller boards.
const BYTES_PER_THREAD: usize = CELLS_PER_THREAD / 32;
/// Enough to repay waking the threads.
const BYTES_PER_SHARED_CALL: usize = 1 << 21;

/// Where cells lie in a buffer: row by row, with a border as wide as the rule's range.
#[derive(Clone, Copy)]
struct Grid {
    frame: Frame,
    range: usize,
}

impl Grid {
    fn stride(self) -> usize {
        self.frame.width + 2 * self.range
    }

    fn rows(self) -> usize {
        self.frame.height + 2 * self.range
    }

    /// `point` counts from the frame's corner.
    fn index(self, point: Point) -> usize {
        let range = self.range as i64;
        (point.y + range) as usize * self.stride() + (point.x + range) as usize
    }

    /// The cells of a row of the frame, and the point of the board that they start at.
    fn row(self, y: usize) -> (Range<usize>, Point) {
        let start = self.index(Point::new(0, y as i64));
        let corner = self.frame.corner;
        (start..start + self.frame.width, Point::new(corner.x, corner.y + y as i64))
    }
}

/// Cells to copy into the border.
struct BorderCopy {
    source: Range<usize>,
    target: usize,
}

pub(super) struct ByteBoard {
    grid: Grid,
    current: Vec<State>,
    /// Room for the next generation.
    next: Vec<State>,
    /// What these leave out of the border stays 0.
    border: Vec<BorderCopy>,
    walls: Vec<Range<usize>>,
    /// For each thread.
    steppers: Vec<Steppers>,
}

impl ByteBoard {
    pub fn new(setup: &Arc<Setup>, frame: Frame, cells: &Cells) -> Result<Self> {
        let range = setup.range();
        let grid = Grid { frame, range };
        // Two buffers and a copy for the result, and the ring of rows of each running sum.
        let sum_rows = setup.world.rule().info().sums.len() * (2 * range + 3);
        let column_bytes = 3 * grid.rows() + size_of::<i32>() * sum_rows;
        let bytes = grid.stride() as u128 * column_bytes as u128;
        frame.check_memory(setup, bytes)?;
        let wall_bytes = setup.walls.runs().count() * size_of::<Range<usize>>();
        setup.limits().check_total(bytes + wall_bytes as u128, "a board with so many walls")?;

        let mut current = vec![0; grid.stride() * grid.rows()];
        for y in 0..frame.height {
            let (row, start) = grid.row(y);
            cells.read_row(start, &mut current[row]);
        }

        // A thread reads `range` rows on each side of its band, which should not outweigh the band.
        let most_threads = (frame.area() / BYTES_PER_THREAD).min(frame.height / (2 * range));
        let threads = setup.options.threads.min(most_threads).max(1);
        Ok(Self {
            grid,
            next: vec![0; current.len()],
            current,
            border: border_copies(setup, grid)?,
            walls: wall_ranges(&setup.walls, grid),
            steppers: (0..threads).map(|_| Steppers::new(setup, threads)).collect(),
        })
    }

    fn step(&mut self, generation: Generation) -> Result<()> {
        for copy in &self.border {
            self.current.copy_within(copy.source.clone(), copy.target);
        }
        self.step_bands(generation)?;
        for wall in &self.walls {
            self.next[wall.clone()].fill(0);
        }
        std::mem::swap(&mut self.current, &mut self.next);
        Ok(())
    }

    /// Steps `current` into `next`, in a band of rows for each thread.
    fn step_bands(&mut self, generation: Generation) -> Result<()> {
        let Frame { corner, width, height, .. } = self.grid.frame;
        let stride = self.grid.stride();
        let band_rows = height.div_ceil(self.steppers.len());
        let band_from = |top: usize| Field {
            cells: &self.current[top * stride..],
            stride,
            width,
            height: band_rows.min(height - top),
            corner: Point::new(corner.x, corner.y + top as i64),
        };

        let first_cell = self.grid.index(Point::default());
        let out = &mut self.next[first_cell..][..(height - 1) * stride + width];
        // One band is stepped without rayon, so that it needs no threads.
        if let [steppers] = &mut self.steppers[..] {
            steppers.step(band_from(0), generation, out)?;
            return Ok(());
        }
        let bands = out.par_chunks_mut(band_rows * stride).zip(&mut self.steppers);
        bands.enumerate().try_for_each(|(band, (out, steppers))| {
            steppers.step(band_from(band * band_rows), generation, out)?;
            Ok(())
        })
    }
}

fn border_copies(setup: &Setup, grid: Grid) -> Result<Vec<BorderCopy>> {
    /// A topology answers many points more quickly than few.
    const POINTS_AT_ONCE: usize = 1 << 12;

    let range = grid.range as i64;
    let width = grid.frame.width as i64;
    let height = grid.frame.height as i64;
    let mut copies = Vec::new();
    let mut points = Vec::new();
    for y in -range..height + range {
        let resume_at = if (0..height).contains(&y) { width } else { 0 };
        points.extend((-range..0).chain(resume_at..width + range).map(|x| Point::new(x, y)));
        if points.len() < POINTS_AT_ONCE && y + 1 < height + range {
            continue;
        }
        for (&point, source) in points.iter().zip(grid.frame.sources(setup, &points)?) {
            if let Some(cell) = source {
                add_copy(&mut copies, grid.index(cell), grid.index(point));
            }
        }
        points.clear();
    }
    Ok(copies)
}

/// Adds the copy of one cell, as part of the last copy if it follows on from that.
fn add_copy(copies: &mut Vec<BorderCopy>, source: usize, target: usize) {
    if let Some(last) = copies.last_mut()
        && last.source.end == source
        && last.target + last.source.len() == target
    {
        last.source.end += 1;
    } else {
        copies.push(BorderCopy { source: source..source + 1, target });
    }
}

fn wall_ranges(walls: &Cells, grid: Grid) -> Vec<Range<usize>> {
    let corner = grid.frame.corner;
    let width = grid.frame.width as i64;
    let area = Bounds::new(corner.x, corner.y, width, grid.frame.height as i64);
    let mut ranges = Vec::new();
    for run in walls.runs() {
        let Point { x, y } = run.start;
        if area.overlaps(Bounds::new(x, y, run.length, 1)) {
            let at = |x: i64| grid.index(Point::new((x - corner.x).clamp(0, width), y - corner.y));
            ranges.push(at(x)..at(x + run.length));
        }
    }
    ranges
}

impl Engine for ByteBoard {
    fn kind(&self) -> EngineKind {
        EngineKind::Dense
    }

    fn advance(
        &mut self,
        generation: Generation,
        steps: Generation,
        _: Deadline,
    ) -> Result<Generation> {
        if self.steppers.len() == 1 {
            self.step(generation)?;
            return Ok(1);
        }
        // Work passes between the pool's own threads many times faster than into the pool.
        let steps = steps.min((1 + BYTES_PER_SHARED_CALL / self.current.len()) as Generation);
        rayon::scope(|_| (generation..generation + steps).try_for_each(|now| self.step(now)))?;
        Ok(steps)
    }

    fn held_bytes(&self) -> u128 {
        (2 * self.current.len() + size_of_val(&self.border[..]) + size_of_val(&self.walls[..]))
            as u128
    }

    fn content(&self) -> Content {
        let mut cells = Cells::default();
        for y in 0..self.grid.frame.height {
            let (row, start) = self.grid.row(y);
            cells.write_row(start, &self.current[row]);
        }
        cells.into()
    }
}
