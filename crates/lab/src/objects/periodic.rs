//! Runs cells by themselves, to see whether they come back.

use super::motion::Displacement;
use rulelab_core::{Generation, Limits, LiveCell, Point, Result, World};
use rulelab_engine::{Options, Plane};

/// Every phase is kept, so this limits the cells of all of them together.
pub(crate) const MOST_CELLS: u64 = 1_000_000;

/// Cells that come back by themselves.
pub(crate) struct Periodic {
    /// One for each step of the period.
    pub phases: Vec<Vec<LiveCell>>,
    pub displacement: Displacement,
}

impl Periodic {
    pub fn moves(&self) -> bool {
        self.displacement != Displacement::ZERO
    }

    /// The cells after any number of steps.
    pub fn after(&self, steps: u64) -> impl ExactSizeIterator<Item = LiveCell> {
        let period = self.phases.len() as u64;
        let laps = (steps / period) as i64;
        let Displacement { dx, dy } = self.displacement;
        self.phases[(steps % period) as usize]
            .iter()
            .map(move |cell| cell.moved(laps * dx, laps * dy))
    }

    /// Cells that never change have the period 1, whatever period the rule has in time.
    pub fn least_phases(&self, world: &World) -> &[Vec<LiveCell>] {
        let is_still = !self.moves()
            && world.stored_background().period() == 1
            && self.phases.iter().all(|phase| *phase == self.phases[0]);
        if is_still { &self.phases[..1] } else { &self.phases }
    }
}

/// An empty plane on which cells are tried.
pub(super) struct Alone {
    pub world: World,
    limits: Limits,
    plane: Plane,
}

impl Alone {
    pub fn new(world: &World, horizon: Generation, options: &Options) -> Result<Self> {
        let plane = Plane::new(world, horizon, options)?;
        Ok(Self { world: world.clone(), limits: options.limits, plane })
    }

    /// The top left of `cells`, or the nearest place before it at which the rule's period starts.
    pub fn origin(&self, cells: &[LiveCell]) -> Point {
        let period = self.world.rule().period();
        let left = cells.iter().map(|cell| cell.x).min().unwrap_or(0);
        let top = cells.first().map_or(0, |cell| cell.y);
        // Most rules have no period in place, and dividing is slow.
        if (period.x, period.y) == (1, 1) {
            return Point::new(left, top);
        }
        Point::new(left - left.rem_euclid(period.x.into()), top - top.rem_euclid(period.y.into()))
    }

    /// `cells`, with their origin moved to (0, 0).
    pub fn shape(&self, cells: &[LiveCell]) -> Vec<LiveCell> {
        let origin = self.origin(cells);
        cells.iter().map(|cell| cell.moved(-origin.x, -origin.y)).collect()
    }

    /// Runs `cells` from `generation`, for up to `longest_period` steps.
    pub fn periodic(
        &mut self,
        cells: &[LiveCell],
        generation: Generation,
        longest_period: u64,
    ) -> Result<Option<Periodic>> {
        let Some(period) = self.period(cells, generation, longest_period)? else { return Ok(None) };
        let image = self.plane.cells();
        let displacement = Displacement::between(self.origin(cells), self.origin(&image));

        // The run goes on for a second period.
        let mut phases = vec![cells.to_vec()];
        for _ in 1..period {
            self.plane.advance(1)?;
            let mut phase = self.plane.cells();
            for cell in &mut phase {
                *cell = cell.moved(-displacement.dx, -displacement.dy);
            }
            phases.push(phase);
        }
        Ok(Some(Periodic { phases, displacement }))
    }

    /// Runs `cells` until they come back. Their population tells cheaply when they have not.
    fn period(
        &mut self,
        cells: &[LiveCell],
        generation: Generation,
        longest: u64,
    ) -> Result<Option<u64>> {
        /// The phases, their islands, and a copy to name.
        const BYTES_PER_CELL: u64 = 4 * size_of::<LiveCell>() as u64;

        let shape = self.shape(cells);
        let phases = self.world.phases() as u64;
        let mut held = 0;
        self.plane.load(cells, generation)?;
        for step in 1..=longest {
            self.plane.advance(1)?;
            let population = self.plane.population();
            held += population;
            if population == 0 || held > MOST_CELLS {
                break;
            }
            if population != cells.len() as u64 || !step.is_multiple_of(phases) {
                continue;
            }
            let now = self.plane.cells();
            if self.shape(&now) == shape {
                self.limits.check_total((held * BYTES_PER_CELL).into(), "counting the objects")?;
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    /// Whether the first of `steps`, which is at `generation`, evolves into the others.
    pub fn evolves(
        &mut self,
        mut steps: impl Iterator<Item = Vec<LiveCell>>,
        generation: Generation,
    ) -> Result<bool> {
        self.plane.load(&steps.next().unwrap_or_default(), generation)?;
        for cells in steps {
            self.plane.advance(1)?;
            if self.plane.cells() != cells {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
