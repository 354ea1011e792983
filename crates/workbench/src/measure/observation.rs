//! What has been counted of a board at one generation.

use crate::table::Value;
use rulelab_core::{BigUint, Board, Extent, State};
use rulelab_engine::Simulation;

/// The counts that quantities are worked out from. What was not counted is empty.
#[derive(Clone, Debug, Default)]
pub struct Observation {
    /// How many cells are no wall, unless the board is infinite.
    pub(super) open_cells: Option<u64>,
    pub(super) background: State,
    /// How many cells are truly in each state, with 0 for the background's.
    pub(super) differing: Vec<BigUint>,
    /// How many cells changed in the step that led here.
    pub changed: Option<u64>,
    /// How many differ from those of the twin.
    pub(super) damaged: Option<u64>,
    /// How often each kind of block occurs.
    pub(super) blocks: Vec<u64>,
}

impl Observation {
    /// The cells in each state of a board that has none above `states`.
    pub fn of(board: &Board, states: usize) -> Self {
        let differing = if states == 2 {
            // One count is enough, and much quicker.
            let mut counts = vec![BigUint::ZERO, board.population()];
            counts.swap(0, board.background.into());
            counts
        } else {
            board.population_by_state(states)
        };
        Self {
            open_cells: open_cells(board.extent, board.walls.population()),
            background: board.background,
            differing,
            ..Self::default()
        }
    }

    /// The same for a run as it is now. Most engines count without a copy.
    pub fn of_run(simulation: &mut Simulation) -> Self {
        let world = simulation.world();
        let extent = world.extent();
        let states = world.rule().states();
        let background = world.background().at(simulation.generation());
        // A bounded board holds true states, and not those that differ from its background.
        let stores_differences = background == 0 || extent.size().is_none();
        if stores_differences && let Some(counts) = simulation.counts_in_place() {
            let mut differing: Vec<BigUint> = counts.into_iter().map(BigUint::from).collect();
            differing.swap(0, background.into());
            let open_cells = open_cells(extent, simulation.walls().population());
            return Self { open_cells, background, differing, ..Self::default() };
        }
        Self::of(&simulation.board(), states)
    }

    /// How many cells differ from the background.
    pub fn population(&self) -> BigUint {
        self.differing.iter().sum()
    }

    /// How many cells are truly in `state`. An infinite board's background has no count.
    pub fn count(&self, state: State) -> Option<BigUint> {
        if state == self.background {
            return self.open_cells.map(|all| all - self.population());
        }
        Some(self.differing.get(usize::from(state)).cloned().unwrap_or_default())
    }

    /// `count` over the cells that are no wall. An infinite board has no such share.
    pub(super) fn share(&self, count: Option<impl TryInto<u64>>) -> Value {
        match (count.and_then(|count| count.try_into().ok()), self.open_cells) {
            (Some(count), Some(open_cells @ 1..)) => {
                Value::Number(count as f64 / open_cells as f64)
            }
            _ => Value::Empty,
        }
    }
}

pub(super) fn open_cells(extent: Extent, walls: u64) -> Option<u64> {
    let (width, height) = extent.size()?;
    Some(u64::from(width) * u64::from(height) - walls)
}
