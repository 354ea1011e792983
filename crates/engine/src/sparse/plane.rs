//! The sparse engine by itself, for many small patterns in turn.

use super::rounds::Listing;
use crate::compile::Effort;
use crate::engine::{Deadline, drive};
use crate::options::Options;
use crate::setup::Setup;
use rulelab_core::{Bounds, Cells, Generation, LiveCell, Result, World};
use std::sync::Arc;

/// The cells of a small pattern's tiles.
const USUAL_AREA: u128 = 1 << 12;

/// A small pattern that is changing, with empty space all around it.
pub struct Lone {
    /// In order.
    pub cells: Vec<LiveCell>,
    /// As from [`Plane::gap_around`], if they were not there.
    pub gap: u64,
}

/// The infinite plane with no walls. Unlike a [`Simulation`](crate::Simulation), it takes a new
/// pattern in about a microsecond.
pub struct Plane {
    engine: Box<dyn Listing>,
    generation: Generation,
}

impl Plane {
    /// An empty one, under the rule of `world`. `horizon` is about how many steps will be asked for; it
    /// affects only speed.
    pub fn new(world: &World, horizon: Generation, options: &Options) -> Result<Self> {
        let effort = Effort::for_updates(horizon.saturating_mul(USUAL_AREA));
        let phases = options.cache.compile(world, effort)?;
        let setup = Arc::new(Setup::new(world, Cells::default(), options.clone(), phases));
        Ok(Self { engine: super::with_tiles(&setup, &Cells::default())?, generation: 0 })
    }

    /// Starts again at `generation`, with only these cells.
    pub fn load(&mut self, cells: &[LiveCell], generation: Generation) -> Result<()> {
        self.generation = generation;
        self.engine.clear();
        self.put(cells)
    }

    /// Adds cells.
    pub fn put(&mut self, cells: &[LiveCell]) -> Result<()> {
        self.engine.edit(cells)
    }

    /// Takes cells away.
    pub fn erase(&mut self, cells: &[LiveCell]) -> Result<()> {
        let dead: Vec<LiveCell> = cells.iter().map(|&cell| LiveCell { state: 0, ..cell }).collect();
        self.engine.edit(&dead)
    }

    /// Advances by `steps` generations.
    pub fn advance(&mut self, steps: u64) -> Result<()> {
        self.generation +=
            drive(&mut *self.engine, self.generation, steps.into(), Deadline::Never)?;
        Ok(())
    }

    /// How many cells differ from the background.
    pub fn population(&mut self) -> u64 {
        self.engine.population()
    }

    /// Those cells, row by row.
    pub fn cells(&mut self) -> Vec<LiveCell> {
        let mut cells = self.engine.list();
        cells.sort_unstable();
        cells
    }

    /// At least so many cells are empty on every side of `area`, and all within it unless this is 0.
    pub fn gap_around(&mut self, area: Bounds) -> u64 {
        self.engine.gap_around(area)
    }

    /// Some of the patterns that are far from all others. Which ones depends on how cells are stored.
    pub fn lone_patterns(&mut self) -> Vec<Lone> {
        self.engine.lone_patterns()
    }
}
