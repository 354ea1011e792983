//! Signs that a population grows without end.

use super::identity::{Growth, GrowthKind, Identity, PatternKind};
use super::signs::Seen;
use super::{emitter, replicator};
use crate::sequence::{Cycle, steady_growth};
use crate::start::Start;
use rulelab_core::Result;

/// Growth is not believed before this many generations.
const FEWEST_STEPS: usize = 1024;

/// The identity of the pattern that has been `seen` from `start` on, if it is growing.
pub(super) fn as_growing(start: Start<'_>, seen: Seen<'_>) -> Result<Option<Identity>> {
    let populations = seen.populations;
    let growing = |cycle, growth| {
        let identity =
            Identity::new(PatternKind::Growing, start.board.generation, populations, cycle);
        Some(Identity { growth: Some(growth), ..identity })
    };
    if let Some(period) = replicator::period(start, populations)? {
        return Ok(growing(None, Growth::new(GrowthKind::Replicator, Some(period))));
    }
    if populations.len() <= FEWEST_STEPS {
        return Ok(None);
    }
    if let Some(cycle) = steady_growth(populations).or_else(|| growth_by_phase(populations)) {
        let growth = emitter::growth(start, seen.cells, seen.generation, cycle.period)?;
        return Ok(growing(Some(cycle), growth));
    }
    Ok(growing(None, Growth::new(GrowthKind::Other, None)).filter(|_| explodes(populations)))
}

/// The cycle of a population that grows at a rate of its own in each phase, as it does behind a
/// puffer whose oscillators all swell in step.
fn growth_by_phase(populations: &[u64]) -> Option<Cycle> {
    const FEWEST_PERIODS: usize = 4;
    let steps = populations.len() - 1;
    let gain =
        |step: usize, period: usize| populations[step + period] as i64 - populations[step] as i64;
    (1..=steps / 2 / FEWEST_PERIODS).find_map(|period| {
        let last = steps - 2 * period;
        let unsettled = (0..=last).rfind(|&step| gain(step, period) != gain(step + period, period));
        let start = unsettled.map_or(0, |step| step + 1);
        let is_growing =
            start <= steps / 2 && (last..last + period).all(|step| gain(step, period) > 0);
        is_growing.then_some(Cycle { start, period })
    })
}

/// Whether the population more than tripled in each of the last three doublings of time. An area
/// that grows with the square of time quadruples.
fn explodes(populations: &[u64]) -> bool {
    let last = populations.len() - 1;
    [last, last / 2, last / 4].iter().all(|&step| populations[step] > 3 * populations[step / 2])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growth_may_have_a_slope_for_each_phase() {
        let with_slopes = |slopes: [u64; 2]| -> Vec<u64> {
            (0..200).map(|step| 10 + step * slopes[step as usize % 2]).collect()
        };
        assert_eq!(steady_growth(&with_slopes([3, 4])), None);
        assert_eq!(growth_by_phase(&with_slopes([3, 4])), Some(Cycle { start: 0, period: 2 }));
        assert_eq!(growth_by_phase(&with_slopes([0, 0])), None);
    }
}
