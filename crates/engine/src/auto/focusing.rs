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

const FIRST_INTERVAL: Generation = 512;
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
        let interval = if tuning == Tuning::Eager { EAGER_INTERVAL } else { FIRST_INTERVAL };
        let kind = choose(setup, &cells, area_of(&cells), interval, EngineKind::Sparse);
        Ok(Self {
            setup: setup.clone(),
            tuning,
            engine: start(kind, setup, cells)?,
            interval,
            progress: Progress::Waiting(interval),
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

        let kind = match (self.tuning, self.engine.kind()) {
            (Tuning::Eager, EngineKind::Dense) => EngineKind::Sparse,
            (Tuning::Eager, _) => EngineKind::Dense,
            (_, now) => choose(&self.setup, &cells, busy, self.interval, now),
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

/// The engine for the next `steps`, where an area of `busy` cells is changing.
fn choose(
    setup: &Setup,
    cells: &Cells,
    busy: f64,
    steps: Generation,
    now: EngineKind,
) -> EngineKind {
    let Some(bounds) = cells.bounds() else { return EngineKind::Sparse };
    let is_plane = setup.world.extent() == Extent::PLANE;
    let area = dense::frame_area(setup, bounds, 0);
    let farthest = steps.min(1 << 40) as i128 * setup.range() as i128;
    if !has_room(setup, dense::frame_area(setup, bounds, farthest)) {
        // A full tile takes about three times the room that its cells take in a frame.
        let is_full = !is_plane && 3.0 * area_of(cells) > area;
        return if is_full { EngineKind::Dense } else { EngineKind::Sparse };
    }
    if is_plane && busy < SMALL_AREA {
        return EngineKind::Sparse;
    }

    // How many cells of a frame take as long as one of a tile.
    let tile_cost = match (sparse::has_bits(setup), setup.prefers_bits()) {
        (true, _) => 3.0,
        (false, true) => 12.0,
        (false, false) => 1.5,
    };
    let lead = if now == EngineKind::Sparse { LEAD } else { LEAD.recip() };
    if busy * tile_cost > lead * dense::area_per_thread(setup, area) {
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
