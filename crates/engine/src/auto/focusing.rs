//! Runs a board with the sparse engine while little of it is busy, and with the dense one otherwise.
//!
//! Now and then it compares the cells with those of a few generations before. The time between two
//! such reviews doubles, so they cost little.

use super::tuning::Tuning;
use crate::dense::{self, BitView};
use crate::engine::{Deadline, Engine};
use crate::engine_kind::EngineKind;
use crate::setup::Setup;
use crate::sparse;
use rulelab_core::{Cells, Content, Extent, Generation, Result};
use std::cell::Cell;
use std::sync::Arc;

/// For a rule of range 1 with a circuit. Other rules have slower steps, and are reviewed sooner.
const FIRST_INTERVAL: Generation = 512;
const FIRST_INTERVAL_OF_BYTES: Generation = 4;
const EAGER_INTERVAL: Generation = 1;
/// Either engine is quick on a smaller area.
const SMALL_AREA: f64 = (1 << 17) as f64;
/// How much faster the other engine must look, since changing costs time.
const LEAD: f64 = 1.25;

enum Progress {
    /// The next review is so many steps away.
    Waiting(Generation),
    /// It ends in so many steps, and began with these cells.
    Reviewing(Generation, Cells),
}

pub(super) struct Focusing {
    setup: Arc<Setup>,
    tuning: Tuning,
    engine: Box<dyn Engine>,
    interval: Generation,
    progress: Progress,
    /// The most steps that have been asked for at once since the last review.
    leg: Generation,
    /// Whether bit planes have been asked for, which only the dense engine can lend.
    is_viewed: Cell<bool>,
}

impl Focusing {
    /// Whether both engines can run the board, and the choice could matter.
    pub fn suits(setup: &Setup, tuning: Tuning) -> bool {
        if let Some((width, height)) = setup.world.extent().size() {
            let area = f64::from(width) * f64::from(height);
            let is_large = area >= SMALL_AREA || tuning == Tuning::Eager;
            // Only the dense engine can quickly tell that luck has no more say.
            if !is_large || !has_room(setup, area) || setup.world.rule().is_random() {
                return false;
            }
        }
        sparse::objection(&setup.world).is_none()
    }

    pub fn new(setup: &Arc<Setup>, cells: Cells, tuning: Tuning) -> Result<Self> {
        let interval = match tuning {
            Tuning::Eager => EAGER_INTERVAL,
            _ if sparse::has_bits(setup) => FIRST_INTERVAL / setup.range().max(1) as Generation,
            _ => FIRST_INTERVAL_OF_BYTES,
        };
        let outlook = Outlook { busy: area_of(&cells), steps: interval, is_stepwise: false };
        let kind = choose(setup, &cells, outlook, EngineKind::Sparse);
        Ok(Self {
            setup: setup.clone(),
            tuning,
            engine: start(kind, setup, cells)?,
            interval,
            progress: Progress::Waiting(interval),
            leg: 0,
            is_viewed: Cell::new(false),
        })
    }

    fn cells(&self) -> Result<Cells> {
        self.engine.content().into_cells(self.setup.limits())
    }

    fn change_to(&mut self, kind: EngineKind, cells: Cells) -> Result<()> {
        if kind != self.engine.kind() {
            // The memory limit allows for one engine at a time.
            self.engine = sparse::start(&self.setup, &Cells::default())?;
            self.engine = start(kind, &self.setup, cells)?;
        }
        Ok(())
    }

    fn begin_review(&mut self) -> Result<Progress> {
        if self.tuning != Tuning::Eager {
            self.interval = self.interval.saturating_mul(2);
        }
        if self.setup.limits().check_total(3 * self.engine.held_bytes(), "").is_err() {
            return Ok(Progress::Waiting(self.interval));
        }
        // The sparse engine skips what is the same after two of its rounds.
        let steps = if sparse::has_bits(&self.setup) { 8 } else { 2 };
        Ok(Progress::Reviewing(steps, self.cells()?))
    }

    fn end_review(&mut self, before: Cells) -> Result<Progress> {
        let cells = self.cells()?;
        let busy = area_of(&cells.difference(&before));
        drop(before);

        let is_stepwise = std::mem::take(&mut self.leg) == 1;
        let outlook = Outlook { busy, steps: self.interval, is_stepwise };
        let kind = match (self.tuning, self.engine.kind()) {
            (Tuning::Eager, EngineKind::Dense) => EngineKind::Sparse,
            (Tuning::Eager, _) => EngineKind::Dense,
            (_, now) => choose(&self.setup, &cells, outlook, now),
        };
        self.change_to(kind, cells)?;
        let has_settled = busy == 0.0 && kind == EngineKind::Sparse;
        Ok(Progress::Waiting(if has_settled { Generation::MAX } else { self.interval }))
    }
}

fn start(kind: EngineKind, setup: &Arc<Setup>, cells: Cells) -> Result<Box<dyn Engine>> {
    match kind {
        EngineKind::Dense => dense::start(setup, cells),
        _ => sparse::start(setup, &cells),
    }
}

/// The area of the squares of 32 x 32 that hold any of `cells`.
fn area_of(cells: &Cells) -> f64 {
    let mut squares = 0;
    for (_, planes) in cells.tiles() {
        for half in [0..32, 32..64] {
            let rows = planes.iter().flat_map(|rows| &rows[half.clone()]);
            let columns = rows.fold(0, |any, row| any | row);
            squares += u64::from(columns as u32 != 0) + u64::from(columns >> 32 != 0);
        }
    }
    (squares * 32 * 32) as f64
}

/// Whether either engine could hold a full board of this area, with copies beside it.
fn has_room(setup: &Setup, area: f64) -> bool {
    let bytes_per_cell = if sparse::has_bits(setup) { 2 * (setup.planes() + 1) } else { 8 };
    area * bytes_per_cell as f64 <= setup.limits().memory_for_board() as f64
}

/// What is known of the time until the next review.
#[derive(Clone, Copy)]
struct Outlook {
    /// The area that is changing, in cells.
    busy: f64,
    steps: Generation,
    /// Whether the board is looked at after every step.
    is_stepwise: bool,
}

/// How many cells of a frame take as long as one of a tile.
fn tile_cost(setup: &Setup, is_stepwise: bool) -> f64 {
    if !sparse::has_bits(setup) {
        if setup.prefers_bits() { 12.0 } else { 1.5 }
    } else if is_stepwise || setup.world.rule().is_random() {
        // A tile is then gathered for one step, or its whole halo is drawn for.
        8.0
    } else {
        3.0
    }
}

fn choose(setup: &Setup, cells: &Cells, outlook: Outlook, now: EngineKind) -> EngineKind {
    let Outlook { busy, steps, is_stepwise } = outlook;
    let Some(bounds) = cells.bounds() else { return EngineKind::Sparse };
    let is_plane = setup.world.extent() == Extent::PLANE;
    let farthest = steps.min(1 << 40) as i128 * setup.range() as i128;
    // Ships leave at up to half the speed of light, and have gone half their way on average.
    let area = dense::frame_area(setup, bounds, farthest / 4);
    if !has_room(setup, dense::frame_area(setup, bounds, farthest)) {
        // A full tile takes about three times the room that its cells take in a frame.
        let is_full = !is_plane && 3.0 * area_of(cells) > area;
        return if is_full { EngineKind::Dense } else { EngineKind::Sparse };
    }
    if is_plane && busy < SMALL_AREA {
        return EngineKind::Sparse;
    }

    let lead = if now == EngineKind::Sparse { LEAD } else { LEAD.recip() };
    if busy * tile_cost(setup, is_stepwise) > lead * dense::area_per_thread(setup, area) {
        EngineKind::Dense
    } else {
        EngineKind::Sparse
    }
}

impl Engine for Focusing {
    fn kind(&self) -> EngineKind {
        self.engine.kind()
    }

    fn advance(
        &mut self,
        generation: Generation,
        steps: Generation,
        deadline: Deadline,
    ) -> Result<Generation> {
        if self.is_viewed.get() {
            if self.engine.kind() != EngineKind::Dense {
                self.change_to(EngineKind::Dense, self.cells()?)?;
            }
            return self.engine.advance(generation, steps, deadline);
        }

        self.leg = self.leg.max(steps);
        // A review waits for the next call, since there may be none.
        self.progress = match std::mem::replace(&mut self.progress, Progress::Waiting(0)) {
            Progress::Waiting(0) => self.begin_review()?,
            Progress::Reviewing(0, before) => self.end_review(before)?,
            unfinished => unfinished,
        };
        let (Progress::Waiting(left) | Progress::Reviewing(left, _)) = &mut self.progress;
        let done = self.engine.advance(generation, steps.min(*left), deadline)?;
        *left -= done;
        Ok(done)
    }

    fn held_bytes(&self) -> u128 {
        match &self.progress {
            Progress::Waiting(_) => self.engine.held_bytes(),
            Progress::Reviewing(_, before) => self.engine.held_bytes() + before.held_bytes(),
        }
    }

    fn content(&self) -> Content {
        self.engine.content()
    }

    fn stored_counts(&self) -> Option<Vec<u64>> {
        self.engine.stored_counts()
    }

    fn stored_population(&mut self) -> Option<u64> {
        self.engine.stored_population()
    }

    fn plainly_differs(&self, cells: &Cells) -> bool {
        self.engine.plainly_differs(cells)
    }

    fn view(&self) -> Option<BitView<'_>> {
        self.is_viewed.set(self.setup.prefers_bits());
        self.engine.view()
    }
}
