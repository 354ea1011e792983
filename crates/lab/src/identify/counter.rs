//! Counts the objects on one board.

use crate::objects::clusters::{BYTES_PER_CELL, CLUSTER_REACH, clusters, tight_clusters};
use crate::objects::known::{Known, MOST_IN_A_CLUSTER};
use crate::objects::namer::varies_with_place;
use crate::objects::object::Placed;
use crate::start::{NO_HORIZON, Start};
use rulelab_core::{Cells, Extent, Generation, LiveCell, Result};
use std::collections::BTreeMap;

/// More cells than this are not counted, so that what is remembered of them stays small.
const MOST_COUNTED: u64 = 100_000;

/// How many there are of each apgcode.
pub(super) type Tally = BTreeMap<String, u64>;

/// Runs parts of boards by themselves.
pub(super) struct Counter<'a> {
    start: Start<'a>,
    known: Known,
    longest_period: usize,
}

impl<'a> Counter<'a> {
    /// `None` unless an object is the same wherever it is: on the plane, with no walls and no luck.
    pub fn new(start: Start<'a>, longest_period: usize) -> Result<Option<Self>> {
        let world = start.world;
        if world.extent() != Extent::PLANE
            || !start.board.walls.is_empty()
            || world.rule().is_random()
            || varies_with_place(world.rule())
        {
            return Ok(None);
        }
        let known = Known::new(world, NO_HORIZON, &start.beside(start.board.held_bytes()))?;
        Ok(Some(Self { start, known, longest_period }))
    }

    fn range(&self) -> i64 {
        self.start.world.rule().range() as i64
    }

    /// `reach` is in ranges of the rule.
    fn tight_clusters(&self, cells: &Cells, reach: i64) -> Result<Vec<Vec<LiveCell>>> {
        let bytes = u128::from(cells.population()) * BYTES_PER_CELL;
        self.start.limits().check_total(bytes, "counting the objects")?;
        Ok(tight_clusters(&cells.listed(), reach * self.range()))
    }

    /// The objects in ash, whose spaceships never meet anything.
    pub fn count_ash(&mut self, cells: &Cells, generation: Generation) -> Result<Option<Tally>> {
        let mut tally = Tally::new();
        let mut debris = Cells::default();
        for cluster in clusters(cells, CLUSTER_REACH * self.range()) {
            match self.name(&cluster, generation)? {
                Some(named) if named.moves() => add(&mut tally, &named),
                _ => debris.overlay(&cluster),
            }
        }
        self.count_at_rest(&debris, generation, tally)
    }

    /// The objects in a spaceship.
    pub fn count_moving(&mut self, cells: &Cells, generation: Generation) -> Result<Option<Tally>> {
        let mut tally = Tally::new();
        let Some(named) = self.name(cells, generation)? else { return Ok(None) };
        add(&mut tally, &named);
        Ok(Some(tally))
    }

    /// `tally` with the objects among cells that come back in their place.
    pub fn count_at_rest(
        &mut self,
        cells: &Cells,
        generation: Generation,
        mut tally: Tally,
    ) -> Result<Option<Tally>> {
        if cells.population() > MOST_COUNTED {
            return Ok(None);
        }
        // Cells that are never within two ranges of one another share no neighbor.
        for envelope in self.tight_clusters(&self.envelope(cells, generation)?, 2)? {
            let part: Cells =
                Cells::of_list(&envelope).iter().map(|(at, _)| (at, cells.get(at))).collect();
            let Some(named) = self.name(&part, generation)? else { return Ok(None) };
            add(&mut tally, &named);
        }
        Ok(Some(tally))
    }

    /// Every cell that is ever alive, until they all come back.
    fn envelope(&self, cells: &Cells, generation: Generation) -> Result<Cells> {
        let mut envelope = cells.clone();
        let mut run = self.start.stepwise_from(cells.clone(), generation)?;
        for step in 1..=self.longest_period as u64 {
            run.advance(1)?;
            let now = run.cells()?;
            if now == *cells && self.start.is_same_phase_after(step) {
                break;
            }
            envelope.overlay(&now);
        }
        Ok(envelope)
    }

    /// The objects on a board that is still active, and the cells that are none. What would come back
    /// by itself counts, though something may yet hit it.
    pub fn sort_out(&mut self, cells: &Cells, generation: Generation) -> Result<(Tally, Cells)> {
        let mut tally = Tally::new();
        let mut rest = cells.clone();
        // Some oscillators fall apart for a while.
        for reach in [2, 4, 8] {
            for cluster in self.tight_clusters(&rest, reach)? {
                let cluster = Cells::of_list(&cluster);
                if let Some(named) = self.name(&cluster, generation)? {
                    add(&mut tally, &named);
                    rest.clear(&cluster);
                }
            }
        }
        Ok((tally, rest))
    }

    /// What `cells` are, if they come back by themselves.
    fn name(&mut self, cells: &Cells, generation: Generation) -> Result<Option<Placed>> {
        if cells.population() > MOST_IN_A_CLUSTER as u64 {
            return Ok(None);
        }
        self.known.find(&cells.listed(), generation, self.longest_period as u64)
    }
}

fn add(tally: &mut Tally, found: &Placed) {
    for code in found.codes() {
        *tally.entry(code.clone()).or_default() += 1;
    }
}
