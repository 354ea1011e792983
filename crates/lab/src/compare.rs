//! Where two runs first differ.

use crate::repeating::Repeating;
use crate::start::Start;
use rulelab_core::{
    Board, Cells, Generation, Offset, Point, Result, State, reference, swap_with_zero,
};
use rulelab_engine::Simulation;

/// What one side saw around a cell, and made of it.
#[derive(Clone, Debug)]
pub struct CellStep {
    /// The cell's state a generation earlier.
    pub state: State,
    /// Its neighbors then, as that side's rule and topology saw them.
    pub neighbors: Vec<(Offset, State)>,
    /// Its state now.
    pub next: State,
}

/// The first generation at which two runs differ.
#[derive(Clone, Debug)]
pub struct Divergence {
    /// Each side's board then.
    pub boards: [Board; 2],
    /// State 1 for each cell that differs. Where the backgrounds of an infinite board differ,
    /// almost every cell does, and none is listed.
    pub cells: Cells,
    /// The first of those cells, with each side's account of it. None if the starts or the
    /// backgrounds differ.
    pub first: Option<(Point, [CellStep; 2])>,
}

/// Steps both sides up to `steps` generations, or until they repeat. `report` hears of each step.
pub fn compare(
    [left, right]: [Start<'_>; 2],
    steps: Generation,
    report: &mut dyn FnMut(Generation),
) -> Result<Option<Divergence>> {
    let limits = left.limits();
    let options = [left.one_of_two(0), right.one_of_two(0)];
    let mut runs = [
        Start { options: &options[0], ..left }.stepwise()?,
        Start { options: &options[1], ..right }.stepwise()?,
    ];
    // Until the sides differ, one copy of the generation before serves both.
    let mut earlier: Option<Cells> = None;
    let mut repeating = Repeating::new([left, right]);

    for step in 0..=steps {
        let copy_bytes = earlier.as_ref().map_or(0, Cells::held_bytes);
        let run_bytes: u128 = runs.iter().map(Simulation::held_bytes).sum();
        limits.check_total(run_bytes + 3 * copy_bytes, "comparing the two runs")?;

        let sides = [Side::of(left, &runs[0])?, Side::of(right, &runs[1])?];
        if sides[0].background() != sides[1].background() || sides[0].cells != sides[1].cells {
            drop(runs);
            return divergence(sides, earlier.as_ref()).map(Some);
        }
        let [Side { cells, .. }, _] = sides;
        let has_room = limits.check_total(run_bytes + 5 * cells.held_bytes(), "").is_ok();
        if repeating.is_back(&cells, step, has_room) {
            return Ok(None);
        }
        earlier = Some(cells);

        if step < steps {
            for run in &mut runs {
                run.advance(1)?;
            }
        }
        report(step);
    }
    Ok(None)
}

fn divergence([left, right]: [Side<'_>; 2], earlier: Option<&Cells>) -> Result<Divergence> {
    let differing = if left.background() == right.background() {
        left.cells.difference(&right.cells)
    } else {
        Cells::default()
    };
    let mut first = None;
    if let Some(earlier) = earlier
        && let Some((cell, _)) = differing.iter().next()
    {
        first = Some((cell, [left.last_step(cell, earlier)?, right.last_step(cell, earlier)?]));
    }
    Ok(Divergence { boards: [left.into_board(), right.into_board()], cells: differing, first })
}

/// One of the two runs, at one generation.
struct Side<'a> {
    start: Start<'a>,
    generation: Generation,
    cells: Cells,
}

impl<'a> Side<'a> {
    fn of(start: Start<'a>, run: &Simulation) -> Result<Self> {
        Ok(Self { start, generation: run.generation(), cells: run.cells()? })
    }

    fn background(&self) -> State {
        self.start.world.stored_background().at(self.generation)
    }

    fn into_board(self) -> Board {
        self.start.world.board(self.cells, self.start.board.walls.clone(), self.generation)
    }

    /// What became of `cell` in the step from the cells `earlier`.
    fn last_step(&self, cell: Point, earlier: &Cells) -> Result<CellStep> {
        let Start { world, board, .. } = self.start;
        let view =
            reference::View::around(world, earlier, &board.walls, self.generation - 1, cell)?;
        let offsets = world.rule().info().neighborhood.iter().copied();
        Ok(CellStep {
            state: view.state(cell),
            neighbors: offsets.zip(view.neighbors(cell)).collect(),
            next: swap_with_zero(self.cells.get(cell), self.background()),
        })
    }
}
