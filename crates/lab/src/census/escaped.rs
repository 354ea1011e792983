//! Spaceships that have left a soup, and are followed by their velocity alone.
//!
//! This only saves time. A spaceship is put back before anything could reach it at the speed of
//! light, so the soup is exactly what it would have been.

use crate::objects::known::Known;
use crate::objects::object::Placed;
use rulelab_core::{LiveCell, Result};
use rulelab_engine::Plane;

/// Each spaceship is held against the whole soup now and then, which does not pay beyond these.
const MOST_SHIPS: usize = 32;
const MOST_CELLS: u64 = 2000;

struct Ship {
    placed: Placed,
    /// The step at which it was taken off the plane.
    since: u64,
    /// Nothing on the plane can have met it before this step.
    safe_until: u64,
}

/// No two of them ever meet.
#[derive(Default)]
pub(super) struct Escaped(Vec<Ship>);

impl Escaped {
    pub fn population(&self, now: u64) -> u64 {
        self.0.iter().map(|ship| ship.placed.after(now - ship.since).len() as u64).sum()
    }

    pub fn cells(&self, now: u64) -> impl Iterator<Item = LiveCell> {
        self.0.iter().flat_map(move |ship| ship.placed.after(now - ship.since))
    }

    /// Makes it safe to run `plane` from the step `now` to the step `next`.
    pub fn update(
        &mut self,
        plane: &mut Plane,
        known: &mut Known,
        now: u64,
        next: u64,
    ) -> Result<()> {
        let range = known.range();
        while let Some(index) = self.0.iter().position(|ship| ship.safe_until < next) {
            let ship = &mut self.0[index];
            let gap = plane.gap_around(ship.placed.area_after(now - ship.since));
            ship.safe_until = now.saturating_add(ship.placed.steps_to_cross(gap, range));
            if ship.safe_until < next {
                plane.put(&ship.placed.after(now - ship.since).collect::<Vec<_>>())?;
                self.0.swap_remove(index);
                // It may be nearer to the others than anything was.
                for other in &mut self.0 {
                    other.safe_until = now;
                }
            }
        }

        if self.0.len() >= MOST_SHIPS || plane.population() > MOST_CELLS {
            return Ok(());
        }
        for lone in plane.lone_patterns() {
            let Some(placed) = known.recall(&lone.cells).filter(Placed::moves) else { continue };
            let gap = lone.gap.saturating_sub(placed.overhang());
            let safe_until = now.saturating_add(placed.steps_to_cross(gap, range));
            let meets = |other: &Ship| placed.ever_meets(&other.placed, now - other.since, range);
            if safe_until >= next && !self.0.iter().any(meets) {
                plane.erase(&lone.cells)?;
                self.0.push(Ship { placed, since: now, safe_until });
            }
        }
        Ok(())
    }
}
