//! A rectangle of bit planes, stepped by kernels.

use super::blocking::{self, Block};
use super::border::Border;
use super::frame::{CELLS_PER_THREAD, Fold, Frame};
use super::geometry::Geometry;
use super::loading::{load, load_given};
use super::luck::Luck;
use super::stepper::{KernelsByWidth, Part, Stepper};
use super::view::BitView;
use crate::compile::Compiled;
use crate::engine::{Deadline, Engine};
use crate::engine_kind::EngineKind;
use crate::kernel::{Columns, LANES, Layout, Words};
use crate::setup::Setup;
use rulelab_core::{Cells, Content, Generation, Point, Result};
use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

/// Both buffers of a board up to this size stay in the second-level cache as they are.
const CACHED_BYTES: usize = 768 << 10;
/// Columns times gates in one kernel, so that its code stays in the instruction cache.
const KERNEL_GATES: usize = 1024;
const WIDEST_KERNEL: usize = 8;
/// Enough words to step in one call to make a look at the clock negligible.
const WORDS_PER_CALL: Generation = 1 << 16;
/// Enough to repay waking the threads.
const WORDS_PER_SHARED_CALL: Generation = 1 << 24;
/// The most draws and calls of `chance` whose every way of falling is tried.
const MOST_LUCK_SOURCES: usize = 8;

pub(super) struct BitBoard {
    stepper: Stepper,
    border: Border,
    /// All the columns, and the rows rounded up to whole vectors.
    whole: Block,
    current: Words,
    /// Room for the next generation.
    next: Words,
    /// Luck, the place, and then the walls.
    given: Words,
    /// One for each thread.
    scratch: Vec<Words>,
    /// Whether it is too large for the cache, and is stepped as `blocking` describes.
    is_blocked: bool,
}

impl BitBoard {
    pub fn new(setup: &Arc<Setup>, frame: Frame, cells: Cells) -> Result<Self> {
        let columns = frame.columns();
        let rows = frame.height.next_multiple_of(LANES);
        let geometry = Geometry::new(setup.planes(), rows, setup.range());
        let given_planes = setup.given.planes() + usize::from(setup.has_walls());
        let given = Geometry::new(given_planes, rows, setup.range());
        // Two buffers, a copy for the result, and the given planes.
        let column_bytes = (3 * geometry.column_length() + given.column_length()) as u128 * 8;
        frame.check_memory(setup, (columns as u128 + 2) * column_bytes)?;

        let current = load(&cells, frame, geometry, 0..geometry.planes);
        // The memory limit does not allow for the cells beside both buffers.
        drop(cells);
        let border = Border::new(setup, frame, geometry)?;

        let threads =
            setup.options.threads.min(frame.area() / CELLS_PER_THREAD).min(columns).max(1);
        let both_buffers = 2 * size_of_val(&current[..]);
        let is_blocked = border.is_shallow && both_buffers > CACHED_BYTES * threads;
        let cuts = if is_blocked || threads > 1 { Cuts::Anywhere } else { Cuts::Nowhere };
        let kernels_for = |phase: &Arc<Compiled>| kernels(setup, phase, geometry, columns, cuts);
        let kernels = setup.phases.iter().map(kernels_for).collect();

        Ok(Self {
            stepper: Stepper {
                setup: setup.clone(),
                frame,
                cells: geometry,
                given,
                kernels,
                luck: Luck::new(setup, frame)?,
            },
            border,
            whole: Block { columns: 0..columns, rows: 0..rows },
            given: load_given(setup, frame, given),
            next: Words::zeroed(current.len()),
            current,
            scratch: (0..threads).map(|_| Words::default()).collect(),
            is_blocked,
        })
    }

    fn fill_border(&mut self) {
        self.stepper.setup.options.isa.vectorize(
            #[inline(always)]
            || self.border.fill(&mut self.current, self.stepper.cells),
        );
    }

    /// One generation of the blocks that `blocks` picks from each part.
    fn step<const N: usize>(
        &mut self,
        generation: Generation,
        blocks: impl Fn(Block) -> [Block; N] + Sync,
    ) {
        let Self { stepper, whole, current, next, given, scratch, .. } = self;
        stepper.each_part([next], given, scratch, |part, [target]| {
            for block in blocks(Block { columns: part.columns.clone(), rows: whole.rows.clone() }) {
                stepper.step(current, -1, target, part, &block, generation);
            }
        });
        std::mem::swap(current, next);
    }

    /// Steps on this thread. Nothing is set up twice, since a small board takes only nanoseconds.
    #[inline(always)]
    fn step_alone(&mut self, generations: Range<Generation>) {
        let stepper = &self.stepper;
        let whole = Block { columns: 0..self.whole.columns.end, rows: 0..self.whole.rows.end };
        let mut part = Part {
            columns: whole.columns.clone(),
            given: &mut self.given[stepper.given.column_length()..],
            scratch: &mut self.scratch[0],
        };
        let is_odd = (generations.end - generations.start) % 2 == 1;
        let mut source = &mut self.current[..];
        let mut target = &mut self.next[..];
        for generation in generations {
            self.border.fill(source, stepper.cells);
            let own = &mut target[stepper.cells.column_length()..];
            stepper.step(source, -1, own, &mut part, &whole, generation);
            std::mem::swap(&mut source, &mut target);
        }
        if is_odd {
            std::mem::swap(&mut self.current, &mut self.next);
        }
    }

    /// `depth` generations, each part's interior first and then the rims.
    fn step_blocked(&mut self, generation: Generation, depth: usize) {
        self.fill_border();
        let Self { stepper, whole, current, next, given, scratch, .. } = self;
        stepper.each_part([current, next], given, scratch, |part, buffers| {
            step_interior(stepper, part, whole.rows.clone(), buffers, generation, depth);
        });

        for step in 0..depth {
            if step > 0 {
                self.fill_border();
            }
            self.step(generation + step as Generation, |whole| blocking::rim(&whole, step));
        }
    }

    fn step_all(&mut self, generations: Range<Generation>) {
        let end = generations.end;
        if self.is_blocked && end - generations.start > 1 {
            for generation in generations.step_by(blocking::DEPTH) {
                self.step_blocked(generation, blocking::DEPTH.min((end - generation) as usize));
            }
        } else if self.scratch.len() == 1 {
            let isa = self.stepper.setup.options.isa;
            isa.vectorize(
                #[inline(always)]
                || self.step_alone(generations),
            );
        } else {
            for generation in generations {
                self.fill_border();
                self.step(generation, |whole| [whole]);
            }
        }
    }

    /// The current words of a plane of a column, from row `top` to the frame's last.
    fn column(&self, column: usize, plane: usize, top: usize) -> &[u64] {
        let start = self.stepper.cells.index(column as isize, plane, top as isize);
        &self.current[start..][..self.stepper.frame.height - top]
    }

    fn view_of<'a>(&self, words: &'a [u64]) -> BitView<'a> {
        let Stepper { frame, cells, setup, .. } = &self.stepper;
        BitView { words: words.into(), frame: *frame, geometry: *cells, isa: setup.options.isa }
    }

    /// Steps `current` into `next` with the same luck for every cell: yes in each plane whose source
    /// has its bit set in `luck`.
    fn step_with_luck(&mut self, generation: Generation, luck: usize) {
        let Self { stepper, whole, current, next, given, scratch, .. } = self;
        for (plane, source) in stepper.setup.given.luck_sources().enumerate() {
            let word = if luck >> source & 1 == 1 { !0 } else { 0 };
            for column in whole.columns.clone() {
                let start = stepper.given.index(column as isize, plane, 0);
                given[start..][..whole.rows.end].fill(word);
            }
        }
        stepper.each_part([next], given, &mut scratch[..1], |part, [target]| {
            stepper.step_with(current, -1, target, part, whole, generation, |_, _| {});
        });
    }

    /// Whether the first plane differs from the rows of the tile at `corner`.
    fn differs_from_tile(&self, corner: Point, rows: &[u64]) -> bool {
        let frame = self.stepper.frame;
        // A negative distance wraps to one that is outside too.
        let x = (corner.x - frame.corner.x) as usize;
        let y = (corner.y - frame.corner.y) as usize;
        if x >= frame.width || y >= frame.height || frame.fold != Fold::None {
            return false;
        }
        let used = frame.used_bits(x / 64);
        self.column(x / 64, 0, y).iter().zip(rows).any(|(word, row)| word & used != *row)
    }
}

/// Where a board may be cut into blocks, which decides the widths of kernel that it needs.
#[derive(Clone, Copy, PartialEq)]
enum Cuts {
    Nowhere,
    Anywhere,
}

fn kernels(
    setup: &Setup,
    phase: &Compiled,
    geometry: Geometry,
    columns: usize,
    cuts: Cuts,
) -> KernelsByWidth {
    let highest = (KERNEL_GATES / phase.gates.max(1)).clamp(1, WIDEST_KERNEL.min(columns)).ilog2();
    let mut kernels = Vec::new();
    for power in 0..=highest {
        let width = 1 << power;
        // What the widest kernel leaves over is done by the binary digits of the count.
        let occurs = cuts == Cuts::Anywhere || power == highest || columns & width != 0;
        let layout = Layout {
            stride: geometry.stride,
            columns: Columns::Several(width),
            walls: setup.has_walls(),
        };
        kernels.push(occurs.then(|| phase.kernel(layout, setup.options.isa)));
    }
    kernels
}

/// Takes a part's interior through `depth` generations, back and forth between two buffers.
fn step_interior(
    stepper: &Stepper,
    part: &mut Part<'_>,
    rows: Range<usize>,
    [even, odd]: [&mut [u64]; 2],
    generation: Generation,
    depth: usize,
) {
    let whole = Block { columns: part.columns.clone(), rows };
    let first_column = part.columns.start as isize;
    blocking::sweep_interior(&whole, depth, stepper.cells.planes, |step, block| {
        let generation = generation + step as Generation;
        if step % 2 == 0 {
            stepper.step(even, first_column, odd, part, &block, generation);
        } else {
            stepper.step(odd, first_column, even, part, &block, generation);
        }
    });
}

impl Engine for BitBoard {
    fn kind(&self) -> EngineKind {
        EngineKind::Dense
    }

    fn advance(
        &mut self,
        generation: Generation,
        steps: Generation,
        _: Deadline,
    ) -> Result<Generation> {
        let threads = self.scratch.len();
        let words = (self.whole.columns.end * self.whole.rows.end) as Generation;
        let most_words = if threads == 1 { WORDS_PER_CALL } else { WORDS_PER_SHARED_CALL };
        let mut most_steps = 1 + most_words / words;
        if self.is_blocked {
            most_steps = most_steps.next_multiple_of(blocking::DEPTH as Generation);
        }

        let steps = steps.min(most_steps);
        let generations = generation..generation + steps;
        if threads == 1 {
            self.step_all(generations);
        } else {
            // Work passes between the pool's own threads many times faster than into the pool.
            rayon::scope(|_| self.step_all(generations));
        }
        Ok(steps)
    }

    fn held_bytes(&self) -> u128 {
        (2 * size_of_val(&self.current[..]) + size_of_val(&self.given[..])) as u128
    }

    fn content(&self) -> Content {
        let mut cells = Cells::default();
        for column in self.whole.columns.clone() {
            let used = self.stepper.frame.used_bits(column);
            for plane in 0..self.stepper.cells.planes {
                let words = self.column(column, plane, 0);
                for piece in self.stepper.frame.pieces(column) {
                    let mut words = Cow::from(&words[piece.rows.clone()]);
                    if used != !0 {
                        let own = |word: &u64| (word & used) >> piece.bits.start & piece.mask();
                        words = words.iter().map(own).collect();
                    }
                    cells.or_column(plane, piece.corner, &words);
                }
            }
        }
        cells.into()
    }

    fn stored_counts(&self) -> Option<Vec<u64>> {
        Some(self.view_of(&self.current).count_by_state())
    }

    fn stored_population(&mut self) -> Option<u64> {
        Some(self.view_of(&self.current).count_by_state()[1..].iter().sum())
    }

    fn plainly_differs(&self, cells: &Cells) -> bool {
        cells.tiles().any(|(corner, planes)| self.differs_from_tile(corner, &planes[0]))
    }

    fn view(&self) -> Option<BitView<'_>> {
        Some(self.view_of(&self.current))
    }

    fn overwrite(&mut self, view: &BitView<'_>) -> bool {
        let fits = view.is_laid_out_as(&self.view_of(&[]));
        if fits {
            self.current.copy_from_slice(&view.words);
        }
        fits
    }

    /// A cell meets only its own luck, and each draw or call once. So a few steps in which all cells
    /// have the same luck show every way that each of them can go.
    fn is_forced(&mut self, generation: Generation) -> Option<bool> {
        let sources = self.stepper.setup.given.luck_sources().last().map_or(0, |last| last + 1);
        if sources > MOST_LUCK_SOURCES {
            return None;
        }
        self.fill_border();
        self.step_with_luck(generation, 0);
        let first = self.view_of(&self.next).into_owned();
        for luck in 1..1 << sources {
            self.step_with_luck(generation, luck);
            if self.view_of(&self.next).count_differences(&first) > 0 {
                return Some(false);
            }
        }
        Some(true)
    }
}
