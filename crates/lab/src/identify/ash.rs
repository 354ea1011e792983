//! Proves that a board is debris and escaping spaceships.
//!
//! A steady population is not enough: a glider may be on its way to a collision. So the spaceships
//! are picked out and put into fleets, one for each velocity. Each fleet and the debris are shown
//! to be periodic by themselves, and the fleets to stay clear of the debris and of one another.

use super::recurrence::{Recurrence, Watcher};
use crate::objects::clusters::{CLUSTER_REACH, clusters};
use crate::objects::motion::{Velocity, stays_clear};
use crate::start::Start;
use rulelab_core::{Bounds, Cells, Generation, Result};
use std::collections::BTreeMap;

/// A spaceship, a fleet, or the debris.
struct Object {
    velocity: Velocity,
    /// Holds the object at all times, if it moves along at the velocity.
    envelope: Option<Bounds>,
}

/// Runs parts of one generation's board by themselves.
struct Isolation<'a> {
    start: Start<'a>,
    generation: Generation,
    longest_period: usize,
}

impl Isolation<'_> {
    /// The object that these cells are, if they are periodic from the start.
    fn object(&self, cells: Cells, walls: Cells) -> Result<Option<Object>> {
        let board = self.start.world.board(cells, walls, self.generation);
        let mut watcher = Watcher::new(Start { board: &board, ..self.start })?;
        let Some(Recurrence { cycle, displacement }) = watcher.find(self.longest_period)? else {
            return Ok(None);
        };
        if cycle.start != 0 {
            return Ok(None);
        }

        // An envelope that moves evenly must hold each phase whether it comes early or late.
        let covered = watcher.envelope(0);
        let moved_back = covered.map(|area| area.moved(-displacement.dx, -displacement.dy));
        let envelope = Bounds::union(covered, moved_back);
        Ok(Some(Object {
            velocity: Velocity::new(displacement, cycle.period as u64),
            envelope: Bounds::union(envelope, board.walls.bounds()),
        }))
    }
}

/// Whether `cells` are ash, all of whose parts have periods up to `longest_period`.
pub(super) fn is_ash(
    start: Start<'_>,
    cells: &Cells,
    generation: Generation,
    longest_period: usize,
) -> Result<bool> {
    let isolation = Isolation { start, generation, longest_period };
    let range = start.world.rule().range();

    // The debris counts as the fleet that is at rest.
    let mut fleets = BTreeMap::from([(Velocity::AT_REST, Cells::default())]);
    let mut objects = Vec::new();
    for cluster in clusters(cells, CLUSTER_REACH * range as i64) {
        let mut velocity = Velocity::AT_REST;
        if let Some(spaceship) = isolation.object(cluster.clone(), Cells::default())?
            && spaceship.velocity != Velocity::AT_REST
        {
            velocity = spaceship.velocity;
            objects.push(spaceship);
        }
        fleets.entry(velocity).or_default().overlay(&cluster);
    }
    if objects.is_empty() {
        return Ok(false);
    }

    for (velocity, cells) in fleets {
        let is_debris = velocity == Velocity::AT_REST;
        let walls = if is_debris { start.board.walls.clone() } else { Cells::default() };
        let Some(fleet) = isolation.object(cells, walls)? else { return Ok(false) };
        if fleet.velocity != velocity {
            return Ok(false);
        }
        if is_debris {
            objects.push(fleet);
        }
    }
    Ok(!is_one_fleet(&objects) && none_ever_meet(&objects, range))
}

/// A fleet with nothing else on the board is a spaceship, and not ash.
fn is_one_fleet(objects: &[Object]) -> bool {
    let mut present = objects.iter().filter(|object| object.envelope.is_some());
    present.all(|object| object.velocity == objects[0].velocity)
}

fn none_ever_meet(objects: &[Object], range: usize) -> bool {
    (0..objects.len()).all(|index| {
        objects[..index].iter().all(|earlier| never_meet(&objects[index], earlier, range))
    })
}

fn never_meet(first: &Object, second: &Object, range: usize) -> bool {
    // They are in one fleet, which has been run as a whole.
    if first.velocity == second.velocity {
        return true;
    }
    let Some((own, other)) = first.envelope.zip(second.envelope) else { return true };
    stays_clear(own, first.velocity.relative_to(second.velocity), other, range)
}
