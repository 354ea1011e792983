//! The endings of many small boards, run in the lanes of one vector.
//!
//! The run is cut into legs, and each step is held against the start of its leg. So a board is seen
//! to be on its cycle at most a leg after it gets there, and only that leg is run again to find when.

use super::Ending;
use crate::start::Start;
use rulelab_core::{Cells, Content, Generation};
use rulelab_engine::{EngineKind, LaneBoards, LaneRules, LaneSet, Lanes, Totalistic};

/// A larger board is as quick by itself.
const MOST_CELLS: u64 = 1 << 14;
/// In a longer run, a board by itself gains more by skipping its cycles.
const MOST_STEPS: Generation = 1 << 14;
/// Shorter legs would spend their time on copies.
const SHORTEST_LEG: u64 = 32;
/// The boards that are held at once, with the cases' own cells.
const COPIES: u128 = 7;

/// How far boards are run side by side.
#[derive(Clone, Copy)]
pub struct SideBySide {
    /// The length of the run.
    pub steps: Generation,
    /// The longest period that is looked for.
    pub window: u64,
}

/// A start as a lane takes it.
struct Lane<'a> {
    /// Among all the starts.
    index: usize,
    start: Start<'a>,
    cells: &'a Cells,
    rule: Totalistic,
}

impl<'a> Lane<'a> {
    fn of(index: usize, start: Start<'a>) -> Option<Self> {
        let Content::Cells(cells) = &start.board.content else { return None };
        start.world.check_board(start.board).ok()?;
        Some(Self { index, start, cells, rule: Totalistic::of(start.world.rule())? })
    }

    fn has_same_board(&self, other: &Self) -> bool {
        self.start.world.topology().is(other.start.world.topology())
            && self.start.board.walls == other.start.board.walls
    }
}

impl SideBySide {
    /// How many boards are run at once.
    pub const MOST: usize = LaneSet::LANES;
    /// Fewer are quicker one by one.
    pub const FEWEST: usize = Self::MOST / 4;

    /// Whether a run from `start` may be quicker beside others.
    pub fn suits(self, start: Start<'_>) -> bool {
        let Some(size @ (width, height)) = start.world.extent().size() else { return false };
        let rule = start.world.rule();
        u64::from(width) * u64::from(height) <= MOST_CELLS
            && self.steps > 0
            && self.steps.saturating_add(self.window.into()) <= MOST_STEPS
            && start.options.engine == EngineKind::Auto
            && rule.states() == 2
            && !rule.is_random()
            && start.limits().check_total(COPIES * Lanes::bytes(size), "").is_ok()
    }

    /// What [`ending`](super::ending) gives for each of at most [`MOST`](Self::MOST) starts that
    /// [suit](Self::suits). There is none unless its rule is Life-like, and enough others share its
    /// topology and walls.
    pub fn endings(self, starts: &[Start<'_>]) -> Vec<Option<Ending>> {
        let mut endings = vec![None; starts.len()];
        let all = starts.iter().enumerate();
        let mut waiting: Vec<Lane<'_>> =
            all.filter_map(|(index, &at)| Lane::of(index, at)).collect();
        while waiting.len() >= Self::FEWEST {
            let mut group = vec![waiting.remove(0)];
            let alike: Vec<_> =
                waiting.extract_if(.., |lane| lane.has_same_board(&group[0])).collect();
            group.extend(alike);
            if group.len() >= Self::FEWEST
                && let Some(found) = self.run(&group)
            {
                for (lane, ending) in group.iter().zip(found) {
                    endings[lane.index] = Some(ending);
                }
            }
        }
        endings
    }

    /// `None` if the topology fails, which each board then meets by itself.
    fn run(self, group: &[Lane<'_>]) -> Option<Vec<Ending>> {
        let Start { world, board, options } = group[0].start;
        let size = world.extent().size()?;
        let lanes = Lanes::new(world.topology(), size, &board.walls, options.isa).ok()?;
        let mut run = Run::new(self, group, &lanes);
        run.advance(self.steps as u64 - 1);
        let next_to_last = lanes.cells(&run.now, group.len());
        run.advance(1);
        let last = lanes.cells(&run.now, group.len());
        run.advance(self.window);

        let mut endings = Vec::new();
        for (lane, (cells, cycle)) in last.into_iter().zip(run.cycles()).enumerate() {
            let Start { world, board, .. } = group[lane].start;
            let changed = next_to_last[lane].count_differences(&cells);
            let last = world.board(cells, board.walls.clone(), board.generation + self.steps);
            let cycle =
                cycle.map(|cycle| (cycle.period, board.generation + Generation::from(cycle.start)));
            endings.push(Ending::new(last, Some(changed), cycle));
        }
        Some(endings)
    }
}

#[derive(Clone, Copy)]
struct Cycle {
    period: u64,
    /// The steps to its first generation. At first it is only known to be no earlier.
    start: u64,
}

struct Run<'a> {
    length: SideBySide,
    lanes: &'a Lanes,
    rules: LaneRules,
    now: LaneBoards,
    done: u64,
    /// The boards at the start of this leg, and the steps to there and to the start of the last.
    saved: LaneBoards,
    saved_at: u64,
    saved_before_at: u64,
    /// For each lane, the board at the start of the leg before the one in which it came back.
    before: LaneBoards,
    have_returned: LaneSet,
    cycles: Vec<Option<Cycle>>,
}

impl<'a> Run<'a> {
    fn new(length: SideBySide, group: &[Lane<'_>], lanes: &'a Lanes) -> Self {
        let now = lanes.load(&Vec::from_iter(group.iter().map(|lane| lane.cells)));
        Self {
            length,
            lanes,
            rules: group.iter().map(|lane| lane.rule).collect(),
            saved: now.clone(),
            before: now.clone(),
            now,
            done: 0,
            saved_at: 0,
            saved_before_at: 0,
            // The lanes that are not in use are of no interest.
            have_returned: (group.len()..LaneSet::LANES).collect(),
            cycles: vec![None; group.len()],
        }
    }

    fn advance(&mut self, steps: u64) {
        let SideBySide { steps: end, window, .. } = self.length;
        for _ in 0..steps {
            // The window is the last leg.
            let left = (end as u64).checked_sub(self.done);
            if left.is_some_and(|left| left.is_multiple_of(window.max(SHORTEST_LEG))) {
                self.before.take(&self.saved, !self.have_returned);
                self.saved.copy(&self.now);
                self.saved_before_at = std::mem::replace(&mut self.saved_at, self.done);
            }

            let are_back = self.lanes.step(&mut self.now, &self.rules, &self.saved);
            self.done += 1;
            let cycle = Cycle { period: self.done - self.saved_at, start: self.saved_before_at };
            for lane in (are_back & !self.have_returned).lanes() {
                self.cycles[lane] = (cycle.period <= window).then_some(cycle);
            }
            self.have_returned = self.have_returned | are_back;
        }
    }

    /// Runs each board beside a twin that is one period ahead, until they agree.
    fn cycles(self) -> Vec<Option<Cycle>> {
        let Self { lanes, rules, now: mut ahead, mut before, mut cycles, .. } = self;
        let period_of = |lane: usize| cycles[lane].map_or(0, |cycle| cycle.period);
        let all = 0..cycles.len();

        ahead.copy(&before);
        let mut slowing = rules.clone();
        for period in 1..=all.clone().map(period_of).max().unwrap_or(0) {
            lanes.step(&mut ahead, &slowing, &before);
            for lane in all.clone().filter(|&lane| period_of(lane) == period) {
                slowing.set(lane, Totalistic::STILL);
            }
        }

        let periodic: LaneSet = all.filter(|&lane| period_of(lane) > 0).collect();
        let mut apart = periodic & !lanes.alike(&before, &ahead);
        while apart != LaneSet::NONE {
            for lane in apart.lanes() {
                cycles[lane].as_mut().expect("the lane has a cycle").start += 1;
            }
            lanes.step(&mut ahead, &rules, &before);
            apart = apart & !lanes.step(&mut before, &rules, &ahead);
        }
        cycles
    }
}
