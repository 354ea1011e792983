//! The moments of a run that no rule led to: its start, and each edit since.
//!
//! Luck follows from the seed and the generation, so any other moment can be worked out again from
//! the last of these before it.

use crate::checkpoint::Checkpoint;
use rulelab_core::Generation;
use std::sync::Arc;

const MOST_ORIGINS: usize = 256;

#[derive(Clone, Default)]
pub(crate) struct Lineage {
    /// It stays when it has been dropped from `origins`. None only in an origin's own lineage.
    start: Option<Arc<Checkpoint>>,
    /// By generation.
    origins: Vec<Arc<Checkpoint>>,
}

impl Lineage {
    /// Adds `edited` in place of all from its generation on. Old origins give way to `memory`.
    pub fn add(&mut self, edited: &Checkpoint, memory: u64) {
        let generation = edited.board.generation;
        let origin = Arc::new(Checkpoint { lineage: Self::default(), ..edited.clone() });
        if self.start.as_ref().is_none_or(|start| start.board.generation >= generation) {
            self.start = Some(origin.clone());
        }
        self.origins.retain(|earlier| earlier.board.generation < generation);
        self.origins.push(origin);

        let mut bytes: u128 = self.origins.iter().map(|origin| origin.bytes()).sum();
        while self.origins.len() > MOST_ORIGINS || self.origins.len() > 1 && bytes > memory.into() {
            bytes -= self.origins.remove(0).bytes();
        }
    }

    pub fn start(&self) -> &Arc<Checkpoint> {
        self.start.as_ref().expect("a session's checkpoints have a start")
    }

    /// The origin of the present moment.
    pub fn latest(&self) -> &Arc<Checkpoint> {
        self.origins.last().expect("a session's checkpoints have an origin")
    }

    /// The first generation that can be worked out again.
    pub fn earliest(&self) -> Generation {
        self.origins.first().unwrap_or(self.start()).board.generation
    }

    /// What it was at `generation`, which is no earlier than [`earliest`](Self::earliest).
    pub fn up_to(&self, generation: Generation) -> Self {
        let mut earlier = self.clone();
        earlier.origins.retain(|origin| origin.board.generation <= generation);
        earlier
    }
}
