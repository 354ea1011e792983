//! Finds the transitions that a run pins.

use super::example::reachable;
use super::transitions::Transitions;
use super::uses::{Notebook, first_marks, mark_of, marker, moved_to, stepped};
use crate::start::Start;
use rulelab_core::questions::Obstacle;
use rulelab_core::{Board, CheckedRule, Content, Generation, Hash, Result, State, World};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// About what compiling a rule costs, in cells that the reference engine steps: so much, and more
/// for each transition. That engine is used until it has cost as much.
const COMPILING: u128 = 2000;
const COMPILING_A_TRANSITION: u128 = 20;
/// Each of several runs may go through the same few sets of loose transitions.
const MOST_MARKERS_KEPT: usize = 8;
/// The boards that are held beside a run: the last with no mark, the first with one, and a mutant's.
const COPIES: u128 = 6;

/// What a test looks at in one run.
pub struct Watch<'a> {
    /// The steps after which the board is recorded.
    pub recorded: &'a BTreeSet<Generation>,
    /// The steps that anything looks at. With `None`, other boards have a say too.
    pub horizon: Option<Generation>,
    /// Whether an expectation fails in another world that holds in the run's own.
    pub breaks_expectation: &'a dyn Fn(&World) -> Result<bool>,
}

/// The transitions of one rule, and which of them no run has pinned so far.
pub struct Pins {
    transitions: Arc<Transitions>,
    reachable: Vec<bool>,
    in_empty_space: BTreeSet<usize>,
    loose: Mutex<BTreeSet<usize>>,
    markers: Mutex<Vec<(BTreeSet<usize>, CheckedRule)>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Pins {
    /// Every transition of `rule` is loose.
    pub fn new(rule: &CheckedRule) -> Result<Self, Obstacle> {
        let transitions = Arc::new(Transitions::of(rule)?);
        let reachable = reachable(&transitions);
        let loose = (0..reachable.len()).filter(|&index| reachable[index]);
        Ok(Self {
            loose: Mutex::new(loose.collect()),
            in_empty_space: transitions.in_empty_space(),
            markers: Mutex::default(),
            transitions,
            reachable,
        })
    }

    /// The rule's transitions.
    pub fn transitions(&self) -> &Arc<Transitions> {
        &self.transitions
    }

    /// Whether a board can come to the one at `index`.
    pub fn is_reachable(&self, index: usize) -> bool {
        self.reachable[index]
    }

    /// The indices of those that a board can reach, and that no run pins.
    pub fn loose(&self) -> BTreeSet<usize> {
        locked(&self.loose).clone()
    }

    /// Pins what the run from `start` pins. The order of runs makes no difference.
    pub fn add_run(&self, start: Start<'_>, watch: &Watch<'_>) -> Result<()> {
        let options = start.beside(COPIES * start.board.held_bytes());
        let start = Start { options: &options, ..start };
        Search { pins: self, start, watch, open: self.loose(), records: None }.run()
    }

    fn known_marker(&self, sought: &BTreeSet<usize>) -> Option<CheckedRule> {
        locked(&self.markers).iter().find(|(own, _)| own == sought).map(|(_, rule)| rule.clone())
    }

    fn marker(&self, sought: &BTreeSet<usize>, mark: State) -> Result<CheckedRule> {
        if let Some(rule) = self.known_marker(sought) {
            return Ok(rule);
        }
        let rule = marker(&self.transitions, sought.clone(), mark)?;
        let mut markers = locked(&self.markers);
        markers.insert(0, (sought.clone(), rule.clone()));
        markers.truncate(MOST_MARKERS_KEPT);
        Ok(rule)
    }

    fn cost_of_compiling(&self) -> u128 {
        COMPILING + COMPILING_A_TRANSITION * self.transitions.list.len() as u128
    }
}

/// What is recorded of a board.
#[derive(Clone, Copy, PartialEq)]
struct Record {
    hash: Hash,
    /// That of an infinite board at the last generation.
    background: Option<State>,
}

struct Search<'a> {
    pins: &'a Pins,
    start: Start<'a>,
    watch: &'a Watch<'a>,
    /// The loose transitions that this run has not been seen to use.
    open: BTreeSet<usize>,
    /// By step, under the rule itself, once a mutant has needed them.
    records: Option<BTreeMap<Generation, Record>>,
}

impl Search<'_> {
    fn run(mut self) -> Result<()> {
        let first = self.start.board;
        let (Some(horizon), Some(mark)) = (self.watch.horizon, mark_of(&self.pins.transitions))
        else {
            let open = self.open.clone();
            return open.into_iter().try_for_each(|index| self.try_mutant(index, first));
        };
        if self.open.is_empty() {
            return Ok(());
        }
        let end = first.generation + horizon;
        let notebook = Notebook::new(&self.pins.transitions, self.start.world)?;

        // A change to these changes what the stored cells stand for, so none can be marked.
        for &index in &self.pins.in_empty_space {
            if self.open.remove(&index) {
                self.try_mutant(index, first)?;
            }
        }
        let mut board = first.clone();
        loop {
            board = self.take_notes(&notebook, board, end)?;
            if self.open.is_empty() || board.generation == end {
                return Ok(());
            }
            match self.skip_to_next_use(&notebook, &board, mark, end)? {
                Some(later) => board = later,
                None => return Ok(()),
            }
        }
    }

    /// Steps by the reference engine for as long as that is cheaper than a new marker.
    fn take_notes(
        &mut self,
        notebook: &Notebook,
        mut board: Board,
        end: Generation,
    ) -> Result<Board> {
        if self.pins.known_marker(&self.open).is_some() {
            return Ok(board);
        }
        let mut spent = 0;
        while board.generation < end && !self.open.is_empty() {
            spent += cost_of_a_step(self.start.world, &board);
            if spent > self.pins.cost_of_compiling() {
                break;
            }
            let (used, next) = notebook.step(&board, &self.start.limits())?;
            if self.settle(&used, &board)? {
                spent = 0;
            }
            board = next;
        }
        Ok(board)
    }

    /// The first board from `board` on that uses an open transition, once some of those are settled.
    fn skip_to_next_use(
        &mut self,
        notebook: &Notebook,
        board: &Board,
        mark: State,
        end: Generation,
    ) -> Result<Option<Board>> {
        let limits = self.start.limits();
        let world = self.start.world.under(self.pins.marker(&self.open, mark)?)?;
        let start = Start { world: &world, board: &moved_to(&world, board), ..self.start };
        let Some([clean, marked]) = first_marks(start, mark, end - board.generation)? else {
            return Ok(None);
        };

        let marks = marked.content.cells(&limits)?.only(mark);
        let some = marks.iter().take(self.pins.cost_of_compiling() as usize).collect();
        let used = notebook.taken_by(some, &clean, &limits)?;
        let has_settled = self.settle(&used, &clean)?;
        Ok(has_settled.then_some(clean))
    }

    /// Settles the open ones of the transitions that `board` uses. Says whether there were any.
    fn settle(&mut self, used: &BTreeSet<usize>, board: &Board) -> Result<bool> {
        let next_step = board.generation + 1 - self.start.board.generation;
        let first_uses: Vec<usize> = used.intersection(&self.open).copied().collect();
        for &index in &first_uses {
            self.open.remove(&index);
            if self.watch.recorded.contains(&next_step) {
                locked(&self.pins.loose).remove(&index);
            } else {
                self.try_mutant(index, board)?;
            }
        }
        Ok(!first_uses.is_empty())
    }

    /// Pins the transition at `index` if its mutant, which is the same up to `board`, is noticed.
    fn try_mutant(&mut self, index: usize, board: &Board) -> Result<()> {
        if !locked(&self.pins.loose).contains(&index) {
            return Ok(());
        }
        let is_noticed = match self.start.world.under(self.pins.transitions.mutant(index)?) {
            Ok(world) if world.check_board(board).is_ok() => {
                self.changes_a_record(&world, board)? || (self.watch.breaks_expectation)(&world)?
            }
            // The scenario could not be run at all.
            _ => true,
        };
        if is_noticed {
            locked(&self.pins.loose).remove(&index);
        }
        Ok(())
    }

    fn changes_a_record(&mut self, world: &World, board: &Board) -> Result<bool> {
        let first = self.start.board.generation;
        let Some(&last_step) = self.watch.recorded.last() else { return Ok(false) };
        let records = match self.records.take() {
            Some(records) => records,
            None => records_of(self.start, self.watch.recorded, last_step)?,
        };
        let records = self.records.insert(records);
        let differs = |board: &Board| {
            let step = board.generation - first;
            records.get(&step).is_some_and(|&own| own != record_of(board, step == last_step))
        };

        let mut board = moved_to(world, board);
        let mut spent = cost_of_a_step(world, &board);
        while board.generation < first + last_step && spent <= self.pins.cost_of_compiling() {
            board = stepped(world, &board, &self.start.limits())?;
            if differs(&board) {
                return Ok(true);
            }
            spent += cost_of_a_step(world, &board);
        }

        let done = board.generation - first;
        if done >= last_step {
            return Ok(differs(&board));
        }
        let mut run = Start { world, board: &board, ..self.start }.simulation(last_step - done)?;
        for &step in self.watch.recorded.range(done + 1..) {
            run.advance(first + step - run.generation())?;
            if differs(&run.board()) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn records_of(
    start: Start<'_>,
    steps: &BTreeSet<Generation>,
    last_step: Generation,
) -> Result<BTreeMap<Generation, Record>> {
    let mut run = start.simulation(last_step)?;
    let mut records = BTreeMap::new();
    for &step in steps {
        run.advance(start.board.generation + step - run.generation())?;
        records.insert(step, record_of(&run.board(), step == last_step));
    }
    Ok(records)
}

fn record_of(board: &Board, is_last: bool) -> Record {
    let shows_background = is_last && board.extent.size().is_none();
    Record { hash: board.hash(), background: shows_background.then_some(board.background) }
}

/// About how many cells the reference engine steps, with a cell of many neighbors as several.
fn cost_of_a_step(world: &World, board: &Board) -> u128 {
    let rule = world.rule();
    let side = 2 * rule.range() as u128 + 1;
    let cells = match (&board.content, board.extent.size()) {
        (_, Some((width, height))) => u128::from(width) * u128::from(height),
        (Content::Tree(_), None) => u64::MAX.into(),
        (Content::Cells(cells), None) => {
            let across = board.extent.width.or(board.extent.height).map_or(side, u128::from);
            side * (across + u128::from(cells.population()))
        }
    };
    cells * (1 + rule.info().neighborhood.len() as u128 / 16)
}
