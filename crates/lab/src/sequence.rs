//! Periods of sequences of numbers.

/// A period is believed once it has come this many times.
const FEWEST_REPEATS: usize = 3;

/// From step `start` on, a sequence repeats every `period` steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cycle {
    pub start: usize,
    pub period: usize,
}

impl Cycle {
    /// The values of the first period.
    pub fn one_period<T>(self, values: &[T]) -> &[T] {
        &values[self.start..][..self.period]
    }
}

/// The cycle that `values` end in, if its period fits three times in the last `window` of them.
pub(crate) fn find_cycle<T: PartialEq>(values: &[T], window: usize) -> Option<Cycle> {
    let period = shortest_period(&values[values.len() - window..])?;
    if FEWEST_REPEATS * period > window {
        return None;
    }
    let last_unsettled =
        (0..values.len() - period).rfind(|&index| values[index] != values[index + period]);
    Some(Cycle { start: last_unsettled.map_or(0, |index| index + 1), period })
}

/// The cycle of the changes in population, if they add up to a gain.
pub(crate) fn steady_growth(populations: &[u64]) -> Option<Cycle> {
    let changes: Vec<i64> =
        populations.windows(2).map(|pair| pair[1] as i64 - pair[0] as i64).collect();
    let cycle = find_cycle(&changes, changes.len() / 2)?;
    let gain: i64 = cycle.one_period(&changes).iter().sum();
    (gain > 0).then_some(cycle)
}

/// After Knuth, Morris and Pratt: the longest border, a proper prefix that is also a suffix, is one
/// period short of the whole.
fn shortest_period<T: PartialEq>(values: &[T]) -> Option<usize> {
    // The length of the longest border of each prefix.
    let mut borders = vec![0; values.len()];
    for end in 1..values.len() {
        let mut border = borders[end - 1];
        while border > 0 && values[end] != values[border] {
            border = borders[border - 1];
        }
        borders[end] = border + usize::from(values[end] == values[border]);
    }
    Some(values.len() - borders.last()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cycle_is_traced_back_to_its_start() {
        let settling = [9, 2, 7, 1, 1, 2, 1, 1, 2, 1, 1, 2, 1];
        assert_eq!(find_cycle(&settling, 9), Some(Cycle { start: 3, period: 3 }));
        assert_eq!(find_cycle(&[1, 2, 3, 4, 1, 2, 3, 4], 8), None);
    }
}
