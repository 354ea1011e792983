//! How far and how fast patterns move.

use num_integer::{div_ceil, div_floor, gcd};
use rulelab_core::{Bounds, Point};

/// A move across the board, in cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Displacement {
    pub dx: i64,
    pub dy: i64,
}

impl Displacement {
    pub const ZERO: Self = Self { dx: 0, dy: 0 };

    pub fn between(from: Point, to: Point) -> Self {
        Self { dx: to.x - from.x, dy: to.y - from.y }
    }
}

/// Cells a generation, as a fraction in lowest terms.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Velocity {
    dx: i64,
    dy: i64,
    period: i64,
}

impl Velocity {
    pub const AT_REST: Self = Self { dx: 0, dy: 0, period: 1 };

    pub fn new(Displacement { dx, dy }: Displacement, period: u64) -> Self {
        let common = gcd(gcd(dx.unsigned_abs(), dy.unsigned_abs()), period) as i64;
        Self { dx: dx / common, dy: dy / common, period: period as i64 / common }
    }

    /// How far it has come after `steps`, rounded down and rounded up.
    pub fn after(self, steps: i64) -> [Displacement; 2] {
        let rounded = |round: fn(i64, i64) -> i64| Displacement {
            dx: round(self.dx * steps, self.period),
            dy: round(self.dy * steps, self.period),
        };
        [rounded(div_floor), rounded(div_ceil)]
    }

    /// How long it takes to close `gap`, if it heads for something that comes at the speed of light.
    pub fn steps_to_meet_light(self, gap: u64, range: usize) -> u64 {
        let period = self.period as u64;
        let speed = self.dx.unsigned_abs().max(self.dy.unsigned_abs());
        gap.saturating_mul(period) / (range as u64 * period + speed)
    }

    /// How far it moves as seen from `other`, in the product of their periods.
    pub fn relative_to(self, other: Self) -> Displacement {
        Displacement {
            dx: self.dx * other.period - other.dx * self.period,
            dy: self.dy * other.period - other.dy * self.period,
        }
    }
}

/// Whether `own`, moving in `direction` relative to `other`, is out of its reach for good.
pub(crate) fn stays_clear(
    own: Bounds,
    direction: Displacement,
    other: Bounds,
    range: usize,
) -> bool {
    // Across a narrower gap, some cell between the two would see both.
    let gap = 2 * range as i128;
    let stays_right = direction.dx >= 0 && own.x >= other.right() + gap;
    let stays_left = direction.dx <= 0 && other.x >= own.right() + gap;
    let stays_below = direction.dy >= 0 && own.y >= other.bottom() + gap;
    let stays_above = direction.dy <= 0 && other.y >= own.bottom() + gap;
    stays_right || stays_left || stays_below || stays_above
}

/// A speed as the field writes it: `c/4 diagonal`, `2c/5 orthogonal`, `(2,1)c/6 oblique`.
pub fn speed((dx, dy): (i64, i64), period: u64) -> Option<String> {
    let Velocity { dx, dy, period } = Velocity::new(Displacement { dx, dy }, period);
    let longer = dx.abs().max(dy.abs());
    let shorter = dx.abs().min(dy.abs());
    if longer == 0 {
        return None;
    }

    let cells = if longer == 1 { String::new() } else { longer.to_string() };
    let per_period = if period == 1 { String::new() } else { format!("/{period}") };
    Some(if shorter == 0 {
        format!("{cells}c{per_period} orthogonal")
    } else if shorter == longer {
        format!("{cells}c{per_period} diagonal")
    } else {
        format!("({longer},{shorter})c{per_period} oblique")
    })
}

/// Whether `own`, moving in `direction` relative to `other`, is ever within its reach. Unlike
/// [`stays_clear`], this sees that they will pass by one another.
pub(crate) fn ever_meets(
    own: Bounds,
    direction: Displacement,
    other: Bounds,
    range: usize,
) -> bool {
    let gap = 2 * range as i128;
    let across =
        Approach::new(other.x - gap - own.right(), other.right() + gap - own.x, direction.dx);
    let down =
        Approach::new(other.y - gap - own.bottom(), other.bottom() + gap - own.y, direction.dy);
    across.is_to_come()
        && down.is_to_come()
        && across.starts_before_end_of(down)
        && down.starts_before_end_of(across)
}

/// Along one axis, two things are within reach once one has come `from` far, until it has come `to`.
#[derive(Clone, Copy)]
struct Approach {
    from: i128,
    to: i128,
    speed: i128,
}

impl Approach {
    /// Mirrors the axis if need be, so that the speed is not negative.
    fn new(from: i128, to: i128, speed: i64) -> Self {
        let speed = i128::from(speed);
        if speed < 0 {
            Self { from: -to, to: -from, speed: -speed }
        } else {
            Self { from, to, speed }
        }
    }

    fn is_to_come(self) -> bool {
        self.to > 0 && (self.from < 0 || self.speed > 0)
    }

    /// Times are distances over speeds, which are multiplied out.
    fn starts_before_end_of(self, other: Self) -> bool {
        self.from < 0 || self.from * other.speed < other.to * self.speed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn things_meet_if_they_are_within_reach_at_some_moment() {
        // In twelfths of a cell and of a step, which is fine enough for these speeds.
        const FINE: i128 = 12;
        let other = Bounds::new(0, 0, 3, 2);
        let reached = Bounds::new(0, 0, 3 * FINE, 2 * FINE).grown(2 * FINE);
        for (x, y) in (-9..9).flat_map(|x| (-9..9).map(move |y| (x, y))) {
            for (dx, dy) in [(0, 0), (1, 0), (0, -1), (1, 1), (-1, 1), (2, -1), (-3, -2)] {
                let own = Bounds::new(x * FINE, y * FINE, 2 * FINE, FINE);
                let expected = (0..20 * FINE as i64)
                    .any(|time| own.moved(dx * time, dy * time).overlaps(reached));
                let found = ever_meets(Bounds::new(x, y, 2, 1), Displacement { dx, dy }, other, 1);
                assert_eq!(found, expected, "from ({x}, {y}) by ({dx}, {dy})");
            }
        }
    }
}
