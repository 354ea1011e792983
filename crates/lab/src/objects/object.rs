//! Cells that come back by themselves, and the room that they need.

use super::motion::{Velocity, ever_meets};
use super::periodic::Periodic;
use rulelab_core::{Bounds, LiveCell, Point};
use std::sync::Arc;

/// An object, or several that lie close together.
pub(crate) struct Object {
    periodic: Periodic,
    /// Of its smallest parts.
    codes: Vec<String>,
    velocity: Velocity,
    /// Holds it at all times, if it moves along at the velocity.
    area: Bounds,
    /// Every cell that is ever alive. A spaceship has none.
    envelope: Vec<LiveCell>,
}

impl Object {
    pub(super) fn new(periodic: Periodic, codes: Vec<String>) -> Self {
        let velocity = Velocity::new(periodic.displacement, periodic.phases.len() as u64);
        let mut area = None;
        for (phase, step) in periodic.phases.iter().zip(0..) {
            let own = LiveCell::bounds(phase);
            for way in velocity.after(step) {
                area = Bounds::union(area, own.map(|own| own.moved(-way.dx, -way.dy)));
            }
        }

        let mut envelope = if periodic.moves() { Vec::new() } else { periodic.phases.concat() };
        envelope.sort_unstable();
        envelope.dedup_by_key(|cell| (cell.y, cell.x));
        envelope.shrink_to_fit();
        Self { periodic, codes, velocity, area: area.expect("an object has cells"), envelope }
    }

    pub(super) fn period(&self) -> u64 {
        self.periodic.phases.len() as u64
    }

    pub(super) fn held_bytes(&self) -> usize {
        let codes: usize = self.codes.iter().map(|code| size_of::<String>() + code.len()).sum();
        let lists = self.periodic.phases.iter().chain([&self.envelope]);
        let cells: usize = lists.map(|list| (2 + list.capacity()) * size_of::<LiveCell>()).sum();
        size_of::<Self>() + codes + cells
    }
}

/// An object on a board.
pub(crate) struct Placed {
    object: Arc<Object>,
    /// Where the object's own origin lies.
    origin: Point,
    area: Bounds,
}

impl Placed {
    pub(super) fn new(object: Arc<Object>, origin: Point) -> Self {
        Self { area: object.area.moved(origin.x, origin.y), object, origin }
    }

    /// The apgcodes of its smallest parts.
    pub fn codes(&self) -> &[String] {
        &self.object.codes
    }

    pub fn moves(&self) -> bool {
        self.object.periodic.moves()
    }

    /// Its cells, so many steps after it was found.
    pub fn after(&self, steps: u64) -> impl ExactSizeIterator<Item = LiveCell> {
        self.object.periodic.after(steps).map(|cell| cell.moved(self.origin.x, self.origin.y))
    }

    /// Whether both keep their distance, and are so near that some cell may see them both.
    pub fn is_beside(&self, other: &Self, range: usize) -> bool {
        let reach = 2 * range as i64;
        other.area.grown(reach.into()).overlaps(self.area)
            && self.object.velocity == other.object.velocity
            && (self.moves() || self.envelope_is_within(reach, other))
    }

    fn envelope_is_within(&self, reach: i64, other: &Self) -> bool {
        let theirs = &other.object.envelope;
        self.object.envelope.iter().any(|cell| {
            let LiveCell { x, y, .. } =
                cell.moved(self.origin.x - other.origin.x, self.origin.y - other.origin.y);
            let rows = &theirs[LiveCell::rows(theirs, y - reach..=y + reach)];
            rows.iter().any(|near| (near.x - x).abs() <= reach)
        })
    }

    /// Whether their velocities differ, and some cell may see them both now or later.
    pub fn may_hit(&self, other: &Self, range: usize) -> bool {
        self.object.velocity != other.object.velocity && self.ever_meets(other, 0, range)
    }

    /// Whether some cell may ever see them both. `other` was found so many steps `earlier`.
    pub fn ever_meets(&self, other: &Self, earlier: u64, range: usize) -> bool {
        let direction = self.object.velocity.relative_to(other.object.velocity);
        ever_meets(self.area, direction, other.area_after(earlier), range)
    }

    /// Where its area has come in so many steps.
    pub fn area_after(&self, steps: u64) -> Bounds {
        if steps == 0 {
            return self.area;
        }
        let [least, most] = self.object.velocity.after(steps as i64);
        let Bounds { x, y, width, height } = self.area.moved(least.dx, least.dy);
        Bounds::new(
            x,
            y,
            width + i128::from(most.dx - least.dx),
            height + i128::from(most.dy - least.dy),
        )
    }

    /// At most by so many cells does its area reach beyond the cells that were found.
    pub fn overhang(&self) -> u64 {
        let Object { area, periodic, .. } = &*self.object;
        let own = LiveCell::bounds(&periodic.phases[0]).unwrap_or(*area);
        (area.width - own.width).max(area.height - own.height) as u64
    }

    /// For so many steps it is out of reach of anything that is `gap` cells from its area.
    pub fn steps_to_cross(&self, gap: u64, range: usize) -> u64 {
        self.object.velocity.steps_to_meet_light(gap.saturating_sub(2 * range as u64), range)
    }

    /// Whether it lies within `reach` of one of `cells`.
    pub fn is_near(&self, cells: &[LiveCell], reach: i64) -> bool {
        let area = self.area.grown(reach.into());
        let rows = &cells[LiveCell::rows(cells, area.y as i64..=area.bottom() as i64 - 1)];
        rows.iter().any(|cell| (area.x..area.right()).contains(&cell.x.into()))
    }
}
