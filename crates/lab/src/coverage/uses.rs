//! Finds when a run first uses a transition.
//!
//! A small board is stepped by the reference engine, under a rule that takes notes. A large one
//! runs at full speed under a *marker* rule, in which the transitions that are sought give a state
//! of their own that never goes away. Only the cells that get it are then looked at.

use super::transitions::{Function, Transitions};
use crate::outline::{rule_of, unchanged};
use crate::start::Start;
use rulelab_core::questions::{Case, Question, Stepping};
use rulelab_core::reference::View;
use rulelab_core::{Board, Cells, CheckedRule, Generation, Limits, Result, State, World};
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

/// The same cells in another world.
pub(super) fn moved_to(world: &World, board: &Board) -> Board {
    world.board(board.content.clone(), board.walls.clone(), board.generation)
}

/// `board` one generation later, by the reference engine.
pub(super) fn stepped(world: &World, board: &Board, limits: &Limits) -> Result<Board> {
    let cells = board.content.cells(limits)?;
    let next = View::new(world, &cells, &board.walls, board.generation)?.step()?;
    Ok(world.board(next, board.walls.clone(), board.generation + 1))
}

/// A world like another, whose rule notes the transitions that it takes.
pub(super) struct Notebook {
    world: World,
    notes: Arc<Mutex<BTreeSet<usize>>>,
}

impl Notebook {
    pub fn new(transitions: &Arc<Transitions>, world: &World) -> Result<Self> {
        let notes: Arc<Mutex<BTreeSet<usize>>> = Arc::default();
        let all = transitions.clone();
        let own_notes = notes.clone();
        let rule = transitions.rule_giving(move |index| {
            own_notes.lock().unwrap_or_else(PoisonError::into_inner).insert(index);
            all.list[index].verdict
        })?;
        Ok(Self { world: world.under(rule)?, notes })
    }

    fn take_notes(&self) -> BTreeSet<usize> {
        std::mem::take(&mut self.notes.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The transitions that `board` takes in its next step, and the board after that.
    pub fn step(&self, board: &Board, limits: &Limits) -> Result<(BTreeSet<usize>, Board)> {
        // The rule has also been run to find out about it.
        self.take_notes();
        let next = stepped(&self.world, board, limits)?;
        Ok((self.take_notes(), next))
    }

    /// The transitions that `some` cells of `board` take in its next step.
    pub fn taken_by(&self, some: Cells, board: &Board, limits: &Limits) -> Result<BTreeSet<usize>> {
        self.take_notes();
        let cells = board.content.cells(limits)?;
        View::among(&self.world, &cells, &board.walls, board.generation, some)?.step()?;
        Ok(self.take_notes())
    }
}

/// The state that marks a cell, unless the rule leaves none free.
pub(super) fn mark_of(transitions: &Transitions) -> Option<State> {
    State::try_from(transitions.info.rule.states).ok()
}

/// The rule in which the `sought` transitions give `mark`.
pub(super) fn marker(
    transitions: &Arc<Transitions>,
    sought: BTreeSet<usize>,
    mark: State,
) -> Result<CheckedRule> {
    let all = transitions.clone();
    let logic = move |case: &mut Case| {
        let own = unchanged(case, all.stepping);
        if own.contains(&mark) {
            return own;
        }
        // A marked neighbor is read as empty, so that marks do not spread.
        let answer = |question| match (question, case.ask(question)) {
            (Question::At(_), state) if state == i32::from(mark) => 0,
            (_, answer) => answer,
        };
        match (all.find(answer), all.stepping) {
            (Some(index), _) if !sought.contains(&index) => all.list[index].verdict,
            (_, Stepping::Cells) => [mark, 0, 0, 0],
            (_, Stepping::Blocks) => [mark; 4],
        }
    };
    let mut info = transitions.info.clone();
    info.rule.states += 1;
    rule_of(Function(logic), info, transitions.stepping)
}

/// The last board with no mark, and the one after it, if there is a mark within `steps`.
pub(super) fn first_marks(
    start: Start<'_>,
    mark: State,
    mut steps: Generation,
) -> Result<Option<[Board; 2]>> {
    let mut clean = start.board.clone();
    let mut run = start.simulation(steps)?;
    let mut stride: Generation = 1;
    let mut is_closing_in = false;
    while steps > 0 {
        stride = stride.min(steps);
        run.advance(stride)?;
        let board = run.board();
        if board.content.highest_state() < mark {
            clean = board;
            steps -= stride;
            stride *= if is_closing_in { 1 } else { 2 };
        } else if stride == 1 {
            return Ok(Some([clean, board]));
        } else {
            is_closing_in = true;
            stride = stride.div_ceil(2);
            drop((run, board));
            run = Start { board: &clean, ..start }.simulation(steps)?;
        }
    }
    Ok(None)
}

/// The indices of the transitions that a run of `steps` takes.
pub fn used(
    transitions: &Arc<Transitions>,
    start: Start<'_>,
    steps: Generation,
) -> Result<BTreeSet<usize>> {
    let notebook = Notebook::new(transitions, start.world)?;
    let is_infinite = start.world.extent().size().is_none();
    let mut used = if is_infinite { transitions.in_empty_space() } else { BTreeSet::new() };
    let mut board = start.board.clone();
    let end = board.generation + steps;
    while board.generation < end && used.len() < transitions.list.len() {
        start.options.check_interrupt()?;
        let (taken, next) = notebook.step(&board, &start.limits())?;
        let has_news = !taken.is_subset(&used);
        used.extend(taken);
        board = moved_to(start.world, &next);

        // While each step brings something new, a marker would be compiled for nothing.
        if !has_news && let Some(mark) = mark_of(transitions) {
            let sought = (0..transitions.list.len()).filter(|index| !used.contains(index));
            let world = start.world.under(marker(transitions, sought.collect(), mark)?)?;
            let marked = Start { world: &world, board: &moved_to(&world, &board), ..start };
            let Some([clean, _]) = first_marks(marked, mark, end - board.generation)? else {
                break;
            };
            board = moved_to(start.world, &clean);
        }
    }
    Ok(used)
}
