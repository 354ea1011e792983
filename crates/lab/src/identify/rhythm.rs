//! The mod, the heat and the volatility of a pattern that comes back.

use crate::sequence::Cycle;
use crate::start::Start;
use rulelab_core::{Board, Cells, Generation, Grid, Point, Result};
use rulelab_formats::apgcode::ORIENTATIONS;

/// A larger pattern is not turned, cell by cell, to look for its mod.
const MOST_TURNED: u64 = 1 << 20;

/// How a pattern changes in one period.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rhythm {
    /// The first generation at which it is a turned or mirrored copy of itself. Only square cells
    /// have one.
    pub modulus: Option<u64>,
    /// The mean number of cells that change in a step.
    pub heat: f64,
    /// The share of the cells ever alive that are not always alive, unless it moves.
    pub volatility: Option<f64>,
}

/// That of the run from `start`, which is in `cycle`.
pub(super) fn rhythm(start: Start<'_>, cycle: Cycle, moves: bool) -> Result<Rhythm> {
    let options = start.beside(5 * start.board.held_bytes());
    let mut run = Start { options: &options, ..start }.stepwise()?;
    run.advance(cycle.start as Generation)?;
    let foreground = |board: &Board| board.foreground().into_owned().into_cells(&options.limits);

    let first_board = run.board();
    let first = foreground(&first_board)?;
    let has_modulus =
        start.world.rule().grid() == Grid::Square && first.population() <= MOST_TURNED;
    let period = cycle.period as u64;
    let mut modulus = None;
    let mut changes = 0;
    let mut ever_alive = Cells::default();
    let mut flickering = Cells::default();
    let mut earlier = first.clone();
    for step in 1..=period {
        run.advance(1)?;
        let board = run.board();
        let cells = foreground(&board)?;
        changes += earlier.count_differences(&cells);
        if !moves {
            let alive = cells.difference(&Cells::default());
            ever_alive.overlay(&alive);
            flickering.overlay(&alive.difference(&first.difference(&Cells::default())));
        }
        let may_be_copy = has_modulus
            && period.is_multiple_of(step)
            && board.background == first_board.background;
        if may_be_copy && modulus.is_none() && (step == period || are_congruent(&first, &cells)) {
            modulus = Some(step);
        }
        earlier = cells;
    }
    let volatility =
        (!moves).then(|| flickering.population() as f64 / ever_alive.population() as f64);
    Ok(Rhythm { modulus, heat: changes as f64 / period as f64, volatility })
}

/// Whether some turn or mirroring of `first` is `second`, anywhere.
pub(super) fn are_congruent(first: &Cells, second: &Cells) -> bool {
    if first.population() != second.population() {
        return false;
    }
    let target = second.clone().in_corner();
    let image = |orient: fn(Point) -> Point| -> Cells {
        first.iter().map(|(at, state)| (orient(at), state)).collect()
    };
    ORIENTATIONS.into_iter().any(|orient| image(orient).in_corner() == target)
}
