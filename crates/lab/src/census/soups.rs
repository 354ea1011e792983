//! Runs soups, one after another.

use super::ash::{self, Attempt};
use super::escaped::Escaped;
use super::populations::Populations;
use super::tally::{Count, Fate, Tally};
use crate::family;
use crate::objects::clusters::BYTES_PER_CELL;
use crate::objects::known::Known;
use crate::objects::object::Placed;
use crate::soup::{SoupSymmetry, listed_soup};
use num_integer::lcm;
use rulelab_core::{Cells, Error, Extent, Generation, Result, World};
use rulelab_engine::{Options, Plane};
use std::ops::Range;

/// The steps between two looks at the population. The commonest periods divide it.
const STRIDE: u64 = 24;
/// A soup has exploded once it has more cells than this, times its images and the rule's range.
const MOST_CELLS: u64 = 10_000;
/// After so many steps, and each time that they double, a soup is looked at whatever its population does.
const FIRST_THOROUGH: u64 = 4096;
/// The longest period that is looked for.
const LONGEST_PERIOD: u64 = 4096;
/// Every census is long enough to repay the best circuit.
const HORIZON: Generation = Generation::MAX;

/// An endless row of soups, and how they are run.
#[derive(Clone)]
pub struct Soups {
    world: World,
    /// Each soup's name is this and its number.
    pub root: String,
    /// Their shape.
    pub symmetry: SoupSymmetry,
    /// How long each may take to settle.
    pub steps: u64,
}

impl Soups {
    /// Refuses a world in which an object is not the same everywhere and every time.
    pub fn new(world: &World, root: String, symmetry: SoupSymmetry, steps: u64) -> Result<Self> {
        if world.extent() != Extent::PLANE {
            let message = "a census needs the plane, where spaceships can leave";
            return Err(Error::new(message).with_help("leave out the topology"));
        }
        if world.rule().is_random() {
            let name = world.rule().name();
            return Err(Error::new(format!(
                "rule `{name}` uses chance, so it has no objects to count"
            )));
        }
        // A trail would make every spaceship grow.
        let world = match family::without_marks(world.rule(), &Cells::default())? {
            Some((plain, _)) => world.under(plain.into_rule()?)?,
            None => world.clone(),
        };
        Ok(Self { world, root, symmetry, steps })
    }

    /// The world that they run in. States that only mark cells are left out of its rule.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The name of the soup with this number.
    pub fn name(&self, number: u64) -> String {
        format!("{}{number}", self.root)
    }
}

/// One thread's part of a census. It gets faster as it learns the rule's objects.
pub struct SoupRunner {
    soups: Soups,
    options: Options,
    plane: Plane,
    known: Known,
    populations: Populations,
}

impl SoupRunner {
    /// One that knows no object yet.
    pub fn new(soups: &Soups, options: &Options) -> Result<Self> {
        // A part each for the soup, its cells as lists, and the clusters.
        let options =
            Options { threads: 1, limits: options.limits.shared_by(3), ..options.clone() };
        Ok(Self {
            plane: Plane::new(&soups.world, HORIZON, &options)?,
            known: Known::new(&soups.world, HORIZON, &options)?,
            soups: soups.clone(),
            options,
            populations: Populations::default(),
        })
    }

    /// What the soups with these numbers come to. After an error it is of no more use.
    pub fn run(&mut self, numbers: Range<u64>) -> Result<Tally> {
        let mut tally = Tally::default();
        for soup in numbers {
            let name = self.soups.name(soup);
            let end = self.settle(&name).map_err(|error| error.context(format!("soup {name}")))?;
            let once = Count { count: 1, soup };
            tally.soups += 1;
            match end {
                Ok(objects) => {
                    for code in objects.iter().flat_map(Placed::codes) {
                        tally.add_object(code, once);
                    }
                }
                Err(fate) => tally.add_unsettled(fate, once),
            }
        }
        Ok(tally)
    }

    fn settle(&mut self, name: &str) -> Result<Result<Vec<Placed>, Fate>> {
        let world = &self.soups.world;
        let stride = lcm(STRIDE, world.phases() as u64);
        let most_cells =
            MOST_CELLS * self.soups.symmetry.images() * world.rule().range().max(1) as u64;
        self.plane.load(&listed_soup(name, self.soups.symmetry), 0)?;
        self.populations.clear();

        let mut steps = 0;
        let mut next_thorough = FIRST_THOROUGH;
        let mut escaped = Escaped::default();
        loop {
            escaped.update(&mut self.plane, &mut self.known, steps, steps + stride)?;
            self.plane.advance(stride)?;
            steps += stride;
            let population = self.plane.population() + escaped.population(steps);
            if population == 0 {
                return Ok(Ok(Vec::new()));
            }
            if population > most_cells {
                return Ok(Err(Fate::Exploded));
            }

            let steady_steps = self.populations.add(population).map(|span| span as u64 * stride);
            let is_last = steps >= self.soups.steps;
            let is_thorough = is_last || steps >= next_thorough;
            if is_thorough {
                if self.populations.is_growing() {
                    return Ok(Err(Fate::Growing));
                }
                next_thorough *= 2;
            }
            let longest_period = steady_steps.max(is_thorough.then_some((steps / 16).max(stride)));
            if let Some(longest_period) = longest_period {
                let longest_period = longest_period.min(LONGEST_PERIOD);
                self.options.limits.check_total(
                    2 * u128::from(population) * BYTES_PER_CELL,
                    "counting the objects",
                )?;
                let mut cells = self.plane.cells();
                cells.extend(escaped.cells(steps));
                let attempt = Attempt { longest_period, is_thorough };
                if let Some(objects) = ash::objects(cells, attempt, &mut self.known)? {
                    return Ok(Ok(objects));
                }
            }
            if is_last {
                return Ok(Err(Fate::Active));
            }
        }
    }
}
