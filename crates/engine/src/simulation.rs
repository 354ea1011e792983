//! A board in motion: the one way in to the engines.

use crate::auto::{self, Tuning};
use crate::compile::{Effort, KernelCounts};
use crate::dense::BitView;
use crate::engine::{Deadline, Engine, drive, is_forced};
use crate::engine_kind::EngineKind;
use crate::hashlife::HashLife;
use crate::options::Options;
use crate::reference::Reference;
use crate::setup::Setup;
use crate::{dense, sparse, windows};
use rulelab_core::{
    Board, Cells, Content, Error, ErrorKind, Generation, MAX_GENERATION, Offset, Result, World,
};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// About what a rule, its plans and a stepper's rows take for each neighbor. There may be a million.
const BYTES_PER_NEIGHBOR: u128 = 56;

/// How long a run goes between two looks at its interrupt.
const INTERRUPT_INTERVAL: Duration = Duration::from_millis(100);

/// A board and the engine that advances it.
pub struct Simulation {
    setup: Arc<Setup>,
    engine: Box<dyn Engine>,
    generation: Generation,
}

impl Simulation {
    /// Starts at `board`. `horizon` is about how many steps will be asked for; it affects only
    /// speed.
    pub fn new(
        world: &World,
        board: Board,
        horizon: Generation,
        options: &Options,
    ) -> Result<Self> {
        Self::with_tuning(world, board, horizon, options, Tuning::FOR_TARGET)
    }

    /// [`new`](Self::new) for tests, which need `auto` to do all that it can in a short run.
    #[doc(hidden)]
    pub fn with_tuning(
        world: &World,
        board: Board,
        horizon: Generation,
        options: &Options,
        tuning: Tuning,
    ) -> Result<Self> {
        world.check_board(&board)?;
        let rule_bytes = world.rule().info().neighborhood.len() as u128 * BYTES_PER_NEIGHBOR;
        options.limits.check_total(rule_bytes, "a rule of so wide a range")?;

        let kind = match options.engine.objection(world) {
            Some(_) => EngineKind::Auto,
            None => options.engine,
        };
        let phases = match kind {
            EngineKind::Reference => Vec::new(),
            _ => options.cache.compile(world, effort_for(world, &board.content, horizon))?,
        };

        let Board { content, walls, generation, .. } = board;
        let limits = &options.limits.beside(rule_bytes);
        let options = Options { limits: *limits, ..options.clone() };
        let setup = Arc::new(Setup::new(world, walls, options, phases));
        let engine: Box<dyn Engine> = match kind {
            EngineKind::Reference => {
                Box::new(Reference { setup: setup.clone(), cells: content.into_cells(limits)? })
            }
            EngineKind::Dense => dense::start(&setup, content.into_cells(limits)?)?,
            EngineKind::Sparse => sparse::start(&setup, &content.into_cells(limits)?)?,
            EngineKind::HashLife => Box::new(HashLife::new(&setup, &content, limits)?),
            EngineKind::Auto => {
                auto::start(&setup, content, generation.saturating_add(horizon), tuning)?
            }
        };
        Ok(Self { setup, engine, generation })
    }

    /// The rule, topology and seed.
    pub fn world(&self) -> &World {
        &self.setup.world
    }

    /// State 1 where there is a wall.
    pub fn walls(&self) -> &Cells {
        &self.setup.walls
    }

    /// The current generation.
    pub fn generation(&self) -> Generation {
        self.generation
    }

    /// The engine at work now; never `Auto`.
    pub fn engine(&self) -> EngineKind {
        self.engine.kind()
    }

    /// How the cached kernels for this rule and instruction set are run. No result shows that, so
    /// tests ask.
    #[doc(hidden)]
    pub fn kernel_counts(&self) -> KernelCounts {
        KernelCounts::of(&self.setup.phases, self.setup.options.isa)
    }

    /// Advances by `steps` generations. With one thread it also works on a target that has neither
    /// clock nor threads.
    pub fn advance(&mut self, steps: Generation) -> Result<()> {
        self.run(steps, Deadline::Never)?;
        Ok(())
    }

    /// Advances by `steps` generations or until about `deadline`, and says by how many.
    pub fn advance_until(&mut self, steps: Generation, deadline: Instant) -> Result<Generation> {
        self.run(steps, Deadline::At(deadline))
    }

    /// After an error the engine may be in the middle of a step, and the board is of no use.
    fn run(&mut self, steps: Generation, deadline: Deadline) -> Result<Generation> {
        if self.generation.saturating_add(steps) > MAX_GENERATION {
            let error = Error::new("the run would pass generation 2^120, which is the limit");
            return Err(error.with_kind(ErrorKind::Limit));
        }
        let done = self.drive(steps, deadline)?;
        self.generation += done;
        if done == steps {
            self.engine.prepare_content()?;
        }
        Ok(done)
    }

    fn drive(&mut self, steps: Generation, deadline: Deadline) -> Result<Generation> {
        let Some(interrupt) = &self.setup.options.interrupt else {
            return drive(&mut *self.engine, self.generation, steps, deadline);
        };
        let mut done = 0;
        loop {
            interrupt.check()?;
            let pause = deadline.or_sooner(Instant::now() + INTERRUPT_INTERVAL);
            done += drive(&mut *self.engine, self.generation + done, steps - done, pause)?;
            if done == steps || deadline.has_passed() {
                return Ok(done);
            }
        }
    }

    /// Roughly the bytes that the engine holds now.
    pub fn held_bytes(&self) -> u128 {
        self.engine.held_bytes()
    }

    /// A copy of the cells as they are now.
    pub fn content(&self) -> Content {
        self.engine.content()
    }

    /// [`content`](Self::content) spelled out, if it fits in the memory limit.
    pub fn cells(&self) -> Result<Cells> {
        self.content().into_cells(&self.setup.limits().beside(self.held_bytes()))
    }

    /// How many of [`cells`](Self::cells) are in each state, with none in state 0, if the engine can
    /// count them without a copy.
    pub fn counts_in_place(&mut self) -> Option<Vec<u64>> {
        let states = self.world().rule().states();
        if states == 2 {
            return Some(vec![0, self.engine.stored_population()?]);
        }
        let mut counts = self.engine.stored_counts()?;
        counts.truncate(states);
        counts[0] = 0;
        Some(counts)
    }

    /// The population of [`cells`](Self::cells).
    pub fn stored_population(&mut self) -> Result<u64> {
        match self.engine.stored_population() {
            Some(population) => Ok(population),
            None => Ok(self.cells()?.population()),
        }
    }

    /// Whether the cells are now exactly these. A board that differs is usually told at a glance.
    pub fn holds(&self, cells: &Cells) -> Result<bool> {
        Ok(!self.engine.plainly_differs(cells) && self.cells()? == *cells)
    }

    /// Whether the next step is the same however luck falls.
    pub fn is_forced(&mut self) -> Result<bool> {
        if !self.world().rule().is_random() {
            return Ok(true);
        }
        is_forced(&mut *self.engine, &self.setup, self.generation)
    }

    /// Whether it has been found that no cell will change again. False says nothing.
    pub fn is_known_still(&self) -> bool {
        self.engine.is_known_still()
    }

    /// The cells as bit planes, unless the board is infinite. The dense engine lends its own.
    pub fn view(&self) -> Result<Option<BitView<'_>>> {
        let Some(size) = self.world().extent().size() else { return Ok(None) };
        match self.engine.view() {
            Some(view) => Ok(Some(view)),
            None => BitView::of(&self.setup, &self.cells()?, size).map(Some),
        }
    }

    /// How often each arrangement of states occurs as `window` slides over a bounded board, from the
    /// rarest. It does not cross an edge or cover a wall.
    pub fn count_windows(&self, window: [Offset; 4]) -> Result<Vec<u64>> {
        let Some(size) = self.world().extent().size() else { return Ok(Vec::new()) };
        windows::count(&self.setup, &self.cells()?, size, window)
    }

    /// Goes on from the cells and the generation of `other`, which has the same walls.
    pub fn take_over(&mut self, other: &Self) -> Result<()> {
        self.generation = other.generation;
        if !other.engine.view().is_some_and(|view| self.engine.overwrite(&view)) {
            let Setup { world, options, .. } = &*self.setup.clone();
            *self = Self::new(world, other.board(), 0, options)?;
        }
        Ok(())
    }

    /// A copy of the board as it is now.
    pub fn board(&self) -> Board {
        self.setup.world.board(self.content(), self.setup.walls.clone(), self.generation)
    }
}

fn effort_for(world: &World, content: &Content, horizon: Generation) -> Effort {
    let area = match (world.extent().size(), content) {
        (Some((width, height)), _) => u128::from(width) * u128::from(height),
        // One plane has a bit for each cell.
        (None, Content::Cells(cells)) => cells.bytes(1) * 8,
        (None, Content::Tree(_)) => u128::MAX,
    };
    Effort::for_updates(area.saturating_mul(horizon))
}
