//! Says from a soup's population when it may have settled.

use crate::sequence::steady_growth;

/// The longest period that is looked for, in samples.
const LONGEST_PERIOD: usize = 32;
/// So many equal samples in a row seldom come by chance.
const FEWEST_REPEATED: usize = 2;

/// The population at even steps.
#[derive(Default)]
pub(super) struct Populations {
    samples: Vec<u64>,
    /// How many of the latest have been periodic, when that was last reported.
    reported_span: usize,
    /// How many there must be before it is reported again, if they stay so.
    next_report: usize,
}

impl Populations {
    pub fn clear(&mut self) {
        self.samples.clear();
        self.reported_span = 0;
        self.next_report = 0;
    }

    /// Adds a sample, and says how many of the latest are periodic: when they first are, and then
    /// each time that they have been so for twice as long.
    pub fn add(&mut self, population: u64) -> Option<usize> {
        self.samples.push(population);
        let Some(period) =
            (1..=LONGEST_PERIOD.min(self.samples.len() / 2)).find(|&period| self.ends_with(period))
        else {
            self.reported_span = 0;
            self.next_report = 0;
            return None;
        };
        if self.samples.len() < self.next_report {
            return None;
        }
        self.reported_span = (2 * self.reported_span).max(period + period.max(FEWEST_REPEATED));
        self.next_report = self.samples.len() + self.reported_span;
        Some(self.reported_span)
    }

    fn ends_with(&self, period: usize) -> bool {
        let repeated = period.max(FEWEST_REPEATED);
        let latest = self.samples.iter().rev();
        self.samples.len() >= period + repeated
            && latest.clone().zip(latest.skip(period)).take(repeated).all(|(now, then)| now == then)
    }

    /// Whether it has grown steadily for half of the time.
    pub fn is_growing(&self) -> bool {
        self.samples.len() > LONGEST_PERIOD && steady_growth(&self.samples).is_some()
    }
}
