//! Some moments since the last edit, from which going back is quick.

use crate::checkpoint::Checkpoint;
use rulelab_core::Generation;

const MOST: usize = 256;

/// By generation, each with its bytes.
#[derive(Default)]
pub(crate) struct Keyframes(Vec<(Checkpoint, u128)>);

impl Keyframes {
    /// Keeps `now`, and as many others as fit in `memory` bytes with it.
    pub fn add(&mut self, now: &Checkpoint, memory: u64) {
        let generation = now.board.generation;
        let index = self.0.partition_point(|(kept, _)| kept.board.generation < generation);
        if self.generation(index) != Some(generation) {
            self.0.insert(index, (now.clone(), now.bytes()));
        }
        let mut bytes: u128 = self.0.iter().map(|(_, bytes)| bytes).sum();
        while self.0.len() > MOST || bytes > memory.into() {
            bytes -= self.0.remove(self.least_needed(generation)).1;
        }
    }

    fn generation(&self, index: usize) -> Option<Generation> {
        Some(self.0.get(index)?.0.board.generation)
    }

    /// The one that leaves the smallest gap for its distance from `now`. So they lie closest
    /// together near the present, where most steps back go.
    fn least_needed(&self, now: Generation) -> usize {
        let need = |index: usize| {
            let own = self.0[index].0.board.generation;
            let before = index.checked_sub(1).and_then(|index| self.generation(index));
            let gap = self.generation(index + 1).unwrap_or(own + 1) - before.unwrap_or(0);
            gap as f64 / own.abs_diff(now) as f64
        };
        (0..self.0.len()).min_by(|&a, &b| need(a).total_cmp(&need(b))).unwrap_or(0)
    }

    /// The last one that is no later than `generation`.
    pub fn before(&self, generation: Generation) -> Option<&Checkpoint> {
        let kept = self.0.iter().map(|(kept, _)| kept);
        kept.take_while(|kept| kept.board.generation <= generation).last()
    }
}
