//! What a session remembers of the last generations: populations to graph, and boards for ages.

use rulelab_core::{BigUint, Board, Generation};
use std::collections::VecDeque;
use std::sync::Arc;

const MOST_SAMPLES: usize = 600;

/// The population at one generation.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    /// The generation.
    pub generation: Generation,
    /// All cells that differ from the background.
    pub population: BigUint,
    /// The same for each state, as exactly as a graph needs.
    pub by_state: Vec<f64>,
}

impl Sample {
    fn of(board: &Board, states: usize) -> Self {
        let counts = board.population_by_state(states);
        Self {
            generation: board.generation,
            population: counts.iter().sum(),
            by_state: counts.iter().map(approximate).collect(),
        }
    }
}

fn approximate(count: &BigUint) -> f64 {
    let base = 2f64.powi(32);
    let mut value = 0.0;
    for digit in count.iter_u32_digits().rev() {
        value = value * base + f64::from(digit);
    }
    value
}

/// How long a cell has been in its state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Age {
    /// Just born.
    Newborn,
    /// One generation.
    Young,
    /// Two to four generations.
    Grown,
    /// Five or more.
    Old,
}

impl Age {
    /// How many earlier generations it takes to tell.
    pub(crate) const GENERATIONS_NEEDED: usize = 5;

    pub(crate) fn of(generations: usize) -> Self {
        match generations {
            0 => Self::Newborn,
            1 => Self::Young,
            2..Self::GENERATIONS_NEEDED => Self::Grown,
            _ => Self::Old,
        }
    }
}

#[derive(Default)]
pub(crate) struct Recent {
    /// The generations just before, latest first. It is empty unless ages or rows are tracked.
    pub boards: VecDeque<Arc<Board>>,
    /// Oldest first.
    pub samples: VecDeque<Arc<Sample>>,
}

impl Recent {
    /// Puts each of `later` in turn in place of `now`, and remembers up to `depth` of the replaced.
    pub fn follow(&mut self, now: &mut Arc<Board>, later: Vec<Board>, depth: usize) {
        for board in later {
            let before = std::mem::replace(now, Arc::new(board));
            if before.generation + 1 != now.generation {
                self.boards.clear();
                continue;
            }
            self.boards.push_front(before);
            self.boards.truncate(depth);
        }
    }

    /// Counts `board`, in place of any samples of its generation or a later one.
    pub fn add_sample(&mut self, board: &Board, states: usize) {
        while self.samples.back().is_some_and(|last| last.generation >= board.generation) {
            self.samples.pop_back();
        }
        self.samples.push_back(Arc::new(Sample::of(board, states)));
        if self.samples.len() > MOST_SAMPLES {
            self.samples.pop_front();
        }
    }
}
