//! Watches a run for a board that it has shown before, perhaps somewhere else. Hashes only suggest
//! a repeat; cells confirm it.

use crate::objects::motion::{Displacement, stays_clear};
use crate::sequence::Cycle;
use crate::start::Start;
use rulelab_core::{Bounds, Cells, Generation, Hash, Phase, Point, Result, State, map_bytes};
use rulelab_engine::Simulation;
use rustc_hash::FxHashMap;

/// In each period of the cycle the cells come back, moved by `displacement`.
#[derive(Clone, Copy)]
pub(super) struct Recurrence {
    pub cycle: Cycle,
    pub displacement: Displacement,
}

/// What two steps have in common if one may repeat the other.
#[derive(PartialEq, Eq, Hash)]
enum Fingerprint {
    /// The cells where they are.
    InPlace { hash: Hash, background: State, phase: Phase },
    /// The cells with their anchor moved to the origin.
    Anywhere { hash: Hash, background: State, phase: Phase },
}

pub(super) struct Watcher<'a> {
    start: Start<'a>,
    /// The size of the board if it is a plain torus, on which every place is like every other.
    torus: Option<(u32, u32)>,
    run: Simulation,
    cells: Cells,
    /// For each step so far.
    populations: Vec<u64>,
    /// For each step so far.
    bounds: Vec<Option<Bounds>>,
    /// The last step that had each fingerprint.
    seen: FxHashMap<Fingerprint, usize>,
    /// After a repeat that was only chance, none is believed before this step.
    doubtful_until: Option<usize>,
}

impl<'a> Watcher<'a> {
    pub fn new(start: Start<'a>) -> Result<Self> {
        let run = start.stepwise()?;
        Ok(Self {
            start,
            torus: plain_torus(start),
            cells: run.cells()?,
            run,
            populations: Vec::new(),
            bounds: Vec::new(),
            seen: FxHashMap::default(),
            doubtful_until: None,
        })
    }

    pub fn generation(&self) -> Generation {
        self.run.generation()
    }

    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    /// The population of each step that has been looked at.
    pub fn populations(&self) -> &[u64] {
        &self.populations
    }

    /// The rectangle that has held the cells since step `first`.
    pub fn envelope(&self, first: usize) -> Option<Bounds> {
        self.bounds[first..].iter().copied().fold(None, Bounds::union)
    }

    pub fn advance(&mut self) -> Result<()> {
        self.run.advance(1)?;
        self.start.limits().check_total(self.held_bytes(), "following the pattern")?;
        // Freed first, so that two copies are never in memory together.
        self.cells = Cells::default();
        self.cells = self.run.cells()?;
        Ok(())
    }

    /// Roughly the bytes of the run, and of all that is remembered of it.
    pub fn held_bytes(&self) -> u128 {
        let history = size_of_val(&self.populations[..]) + size_of_val(&self.bounds[..]);
        self.run.held_bytes() + self.cells.held_bytes() + history as u128 + map_bytes(&self.seen, 2)
    }

    /// Ends the run, and gives the population of each step that has been looked at.
    pub fn into_populations(self) -> Vec<u64> {
        self.populations
    }

    /// Looks at up to `limit` steps.
    pub fn find(&mut self, limit: usize) -> Result<Option<Recurrence>> {
        for _ in 0..=limit {
            if let Some(recurrence) = self.look()? {
                return Ok(Some(recurrence));
            }
            self.advance()?;
        }
        Ok(None)
    }

    /// Records the current step, and says whether it repeats an earlier one.
    pub fn look(&mut self) -> Result<Option<Recurrence>> {
        let step = self.populations.len();
        self.populations.push(self.population());
        self.bounds.push(self.cells.bounds());
        let alike = self.fingerprints(step).map(|fingerprint| self.seen.insert(fingerprint, step));
        if self.doubtful_until.is_some_and(|until| step < until) {
            return Ok(None);
        }

        for earlier in alike.into_iter().flatten() {
            let recurrence = Recurrence {
                cycle: Cycle { start: earlier, period: step - earlier },
                displacement: Displacement::between(self.anchor(earlier), self.anchor(step)),
            };
            if !self.is_free_to_move(recurrence) {
                continue;
            }
            if self.comes_again(recurrence)? {
                return self.shortened(self.traced_back(recurrence)?).map(Some);
            }
            // A check runs a whole period, and a random rule may repeat by chance at every step.
            let steps = self.populations.len();
            self.doubtful_until = Some(steps + steps / 16);
        }
        Ok(None)
    }

    fn population(&self) -> u64 {
        if self.start.world.background().at(self.generation()) == 0 {
            return self.cells.population();
        }
        let walls = self.start.board.walls.clone();
        let board = self.start.world.board(self.cells.clone(), walls, self.generation());
        board.population().try_into().unwrap_or(u64::MAX)
    }

    /// The fingerprints of the current step, which is `step`.
    fn fingerprints(&self, step: usize) -> [Fingerprint; 2] {
        let hash = self.cells.hash();
        let background = self.start.world.stored_background().at(self.generation());
        let anchor = self.anchor(step);
        let at_origin = hash.moved((-anchor.x).into(), (-anchor.y).into());
        let phase_at = |point| self.start.world.rule().likeness(point, self.generation());
        [
            Fingerprint::InPlace { hash, background, phase: phase_at(Point::default()) },
            Fingerprint::Anywhere { hash: at_origin, background, phase: phase_at(anchor) },
        ]
    }

    /// The pattern's corner at `step`, along each axis on which it could move forever.
    fn anchor(&self, step: usize) -> Point {
        let corner = self.bounds[step].map(Bounds::corner).unwrap_or_default();
        let extent = self.start.world.extent();
        let is_endless = |length: Option<u32>| length.is_none() || self.torus.is_some();
        let x = if is_endless(extent.width) { corner.x } else { 0 };
        let y = if is_endless(extent.height) { corner.y } else { 0 };
        Point::new(x, y)
    }

    /// Whether no wall is in the pattern's way.
    fn is_free_to_move(&self, Recurrence { cycle, displacement }: Recurrence) -> bool {
        if displacement == Displacement::ZERO {
            return true;
        }
        let Some(walls) = self.start.board.walls.bounds() else { return true };
        let Some(pattern) = self.envelope(cycle.start) else { return true };
        stays_clear(pattern, displacement, walls, self.start.world.rule().range())
    }

    fn moved(&self, cells: Cells, displacement: Displacement) -> Cells {
        let Displacement { dx, dy } = displacement;
        match self.torus {
            Some((width, height)) if displacement != Displacement::ZERO => {
                let x = |cell: Point| (cell.x + dx).rem_euclid(width.into());
                let y = |cell: Point| (cell.y + dy).rem_euclid(height.into());
                cells.iter().map(|(cell, state)| (Point::new(x(cell), y(cell)), state)).collect()
            }
            _ => cells.moved(dx, dy),
        }
    }

    /// Whether the current cells come back after one more period, however the draws fall.
    fn comes_again(&self, Recurrence { cycle, displacement }: Recurrence) -> Result<bool> {
        let options = self.start.beside(self.held_bytes() + self.cells.held_bytes());
        let start = Start { options: &options, ..self.start };
        let mut ahead = start.stepwise_from(self.cells.clone(), self.generation())?;
        ahead.advance(cycle.period as Generation)?;
        Ok(start.is_forced(&self.cells, self.generation(), cycle.period as u64)?
            && ahead.holds(&self.moved(self.cells.clone(), displacement))?)
    }

    /// Gives cells that never change the period 1, whatever period the rule has in time.
    fn shortened(&self, mut found: Recurrence) -> Result<Recurrence> {
        let period = found.cycle.period as u64;
        if found.displacement == Displacement::ZERO
            && self.start.is_still(&self.cells, self.generation(), period)?
        {
            found.cycle.period = 1;
        }
        Ok(found)
    }

    /// Finds the true start of a cycle, which is noticed late if it lay across a torus's edge,
    /// beside a wall, or behind a repeat by chance.
    fn traced_back(&self, found: Recurrence) -> Result<Recurrence> {
        let Recurrence { cycle, displacement } = found;
        let may_be_late = self.doubtful_until.is_some()
            || (self.torus.is_some() && displacement != Displacement::ZERO)
            || !self.start.board.walls.is_empty();
        if !may_be_late {
            return Ok(found);
        }

        let options = self.start.one_of_two(self.held_bytes() + self.cells.held_bytes());
        let start = Start { options: &options, ..self.start };
        let mut run = start.stepwise()?;
        let mut a_period_later = start.stepwise()?;
        a_period_later.advance(cycle.period as Generation)?;
        for step in 0..cycle.start {
            let candidate = Recurrence { cycle: Cycle { start: step, ..cycle }, displacement };
            let cells = run.cells()?;
            if a_period_later.holds(&self.moved(cells.clone(), displacement))?
                && self.is_free_to_move(candidate)
                && self.start.is_forced(&cells, run.generation(), cycle.period as u64)?
            {
                return Ok(candidate);
            }
            run.advance(1)?;
            a_period_later.advance(1)?;
        }
        Ok(found)
    }
}

/// The width and height of the board, if it is a torus with no shift and no walls.
fn plain_torus(start: Start<'_>) -> Option<(u32, u32)> {
    let topology = start.world.topology();
    let is_torus = topology.built_in().is_some() && topology.name() == "torus";
    if is_torus && start.board.walls.is_empty() { topology.extent().size() } else { None }
}
