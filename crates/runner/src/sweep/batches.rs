//! Cuts long work into batches that each take about the same time.

use rulelab_core::Result;
use std::ops::Range;
use std::time::{Duration, Instant};

/// How large the batches are.
pub struct Batches {
    /// About how much work a kill can lose.
    pub time: Duration,
    /// The size of the first.
    pub smallest: u64,
    /// The size that none passes.
    pub largest: u64,
}

impl Batches {
    /// Hands `run` all of `numbers` in order. It says whether a larger batch would fit in memory.
    ///
    /// Sizes double and halve, so a batch fills the vectors of the cases that run side by side.
    pub fn run(
        &self,
        numbers: Range<u64>,
        mut run: impl FnMut(Range<u64>) -> Result<bool>,
    ) -> Result<()> {
        let mut size = self.smallest;
        let mut next = numbers.start;
        while next < numbers.end {
            let start = Instant::now();
            let end = numbers.end.min(next.saturating_add(size));
            let has_room = run(next..end)?;
            next = end;
            size = if start.elapsed() < self.time && has_room {
                (2 * size).min(self.largest)
            } else {
                (size / 2).max(self.smallest)
            };
        }
        Ok(())
    }
}
