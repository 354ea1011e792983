//! Jumps of a power of two generations, by recursion over the squares.

use super::export::export;
use super::import::import;
use super::leaves::{Form, Leaves};
use super::square::{EMPTY, Id, NE, NW, QUARTERS, SE, SW, opposite};
use super::store::{Memos, Store};
use crate::engine::{Deadline, Engine};
use crate::engine_kind::EngineKind;
use crate::setup::Setup;
use rulelab_core::{Content, Error, ErrorKind, Generation, Limits, MAX_LEVEL, Quadtree, Result};
use std::sync::Arc;

/// Squares computed between looks at the clock and the memory.
const POLL_INTERVAL: u32 = 1024;

/// How many times the store's bytes its quadtree can take, if no two small leaves are alike.
const MOST_EXPORT_GROWTH: u128 = 10;

/// Why a jump was abandoned.
#[derive(Clone, Copy)]
enum Stop {
    Time,
    Memory,
    /// The error is in `fault`, which keeps results small.
    Fault,
}

pub(crate) struct HashLife {
    setup: Arc<Setup>,
    store: Store,
    leaves: Leaves,
    form: Form,
    root: Id,
    level: u8,
    /// The base-2 logarithm of the jump being made, and the generation that it starts at.
    jump: u8,
    generation: Generation,
    /// Lowered when a jump's working set does not fit in memory.
    longest_jump: u8,
    /// Whether garbage was collected during the jump being made.
    has_collected: bool,
    deadline: Deadline,
    until_poll: u32,
    fault: Option<Error>,
    /// The cells now, if only making them could tell that they fit in memory.
    exported: Option<Content>,
}

impl HashLife {
    pub fn new(setup: &Arc<Setup>, content: &Content, limits: &Limits) -> Result<Self> {
        let leaves = Leaves::new(setup);
        let form = Form::of(setup);
        let mut store = Store::new(leaves.planes());
        let walls = Quadtree::of(&setup.walls, limits)?;
        let limits = limits.beside(walls.held_bytes());
        let cells = content.tree(&limits)?;
        let limits = limits.beside(cells.held_bytes());
        let (root, level) = import(&mut store, &cells, &walls, form, &limits)?;
        Ok(Self {
            setup: setup.clone(),
            store,
            leaves,
            form,
            root,
            level,
            jump: 0,
            generation: 0,
            longest_jump: MAX_LEVEL,
            has_collected: false,
            deadline: Deadline::Never,
            until_poll: POLL_INTERVAL,
            fault: None,
            exported: None,
        })
    }

    fn export(&self, limits: &Limits) -> Result<Content> {
        export(&self.store, self.root, self.level, self.form, limits).map(Content::from)
    }

    /// Grows the root until the jump cannot take the pattern out of its middle half.
    fn make_room(&mut self) -> Result<()> {
        while !self.has_room() {
            if self.level >= MAX_LEVEL {
                let message = format!(
                    "the pattern would grow past a square of side 2^{MAX_LEVEL}, which is the limit"
                );
                return Err(Error::new(message).with_kind(ErrorKind::Limit));
            }
            self.grow_root();
        }
        Ok(())
    }

    /// Whether the pattern lies in the root's middle quarter, and the jump is no longer than the
    /// eighth of the side that lies between that and the edge of the middle half.
    fn has_room(&self) -> bool {
        if self.level < self.jump.max(self.form.level()) + 3 {
            return false;
        }
        let quarters = self.store.quarters(self.root);
        QUARTERS.into_iter().all(|quarter| {
            let inward = opposite(quarter);
            let inner = self.only_quarter(quarters[quarter], inward);
            inner.is_some_and(|inner| self.only_quarter(inner, inward).is_some())
        })
    }

    /// One quarter of a square, if the others are empty.
    fn only_quarter(&self, id: Id, quarter: usize) -> Option<Id> {
        let quarters = self.store.quarters(id);
        let is_alone = QUARTERS.iter().all(|&other| other == quarter || quarters[other] == EMPTY);
        is_alone.then_some(quarters[quarter])
    }

    /// Doubles the root's side, with the old root in the middle.
    fn grow_root(&mut self) {
        let mut quarters = self.store.quarters(self.root);
        for (quarter, id) in quarters.iter_mut().enumerate() {
            let mut padded = [EMPTY; 4];
            padded[opposite(quarter)] = *id;
            *id = self.store.branch(padded);
        }
        self.root = self.store.branch(quarters);
        self.level += 1;
    }

    /// Names the jump that a square of `level` makes: at most 2^(level - 2) generations.
    #[inline(always)]
    fn jump_tag(&self, level: u8) -> u16 {
        // The number of phases divides 8, so a mask finds the remainder.
        let phase = self.generation as u16 & (self.setup.phases.len() as u16 - 1);
        // Adding one keeps every tag apart from that of a square with no memo.
        u16::from(self.jump.min(level - 2) + 1) << 3 | phase
    }

    /// The middle of a square after its jump.
    #[inline(always)]
    fn result(&mut self, id: Id, level: u8) -> Result<Id, Stop> {
        let branch = &self.store.branches[id as usize];
        if id == EMPTY || branch.jump == self.jump_tag(level) {
            Ok(branch.result)
        } else {
            self.compute(id, level)
        }
    }

    fn compute(&mut self, id: Id, level: u8) -> Result<Id, Stop> {
        self.until_poll -= 1;
        if self.until_poll == 0 {
            self.poll()?;
        }
        let quarters = self.store.quarters(id);
        let result = if level == self.form.level() + 1 {
            let steps = 1 << self.jump.min(level - 2);
            let leaf = self.leaves.advance(&mut self.store, quarters, self.generation, steps);
            self.or_stop(leaf)?
        } else {
            self.step_branches(quarters, level)?
        };
        let tag = self.jump_tag(level);
        let branch = &mut self.store.branches[id as usize];
        branch.result = result;
        branch.jump = tag;
        Ok(result)
    }

    #[inline(always)]
    fn or_stop(&mut self, leaf: Result<Id>) -> Result<Id, Stop> {
        leaf.map_err(|error| {
            self.fault = Some(error);
            Stop::Fault
        })
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stop> {
        self.until_poll = POLL_INTERVAL;
        if self.store.bytes() as u64 > self.budget() || self.store.is_full() {
            Err(Stop::Memory)
        } else if self.deadline.has_passed() {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// Leaves room for the vectors' growth and for a copy of the result.
    fn budget(&self) -> u64 {
        self.setup.limits().memory_for_board() / 2
    }

    /// Advances nine overlapping squares of half the side, and joins their results into four. A
    /// jump of the full length advances those again; a shorter one only takes their middles.
    #[inline(always)]
    fn step_branches(&mut self, corners: [Id; 4], level: u8) -> Result<Id, Stop> {
        let [nw, ne, sw, se] = corners.map(|id| self.store.quarters(id));
        let [north, west, middle, east, south] = self.store.branches_of([
            [nw[NE], ne[NW], nw[SE], ne[SW]],
            [nw[SW], nw[SE], sw[NW], sw[NE]],
            [nw[SE], ne[SW], sw[NE], se[NW]],
            [ne[SW], ne[SE], se[NW], se[NE]],
            [sw[NE], se[NW], sw[SE], se[SW]],
        ]);
        let mut nine =
            [corners[NW], north, corners[NE], west, middle, east, corners[SW], south, corners[SE]];
        for id in &mut nine {
            *id = self.result(*id, level - 1)?;
        }

        let [nw, n, ne, w, middle, e, sw, s, se] = nine;
        let groups =
            [[nw, n, w, middle], [n, ne, middle, e], [w, middle, sw, s], [middle, e, s, se]];
        let mut four = [EMPTY; 4];
        if self.jump >= level - 2 {
            for (id, square) in four.iter_mut().zip(self.store.branches_of(groups)) {
                *id = self.result(square, level - 1)?;
            }
        } else {
            for (id, group) in four.iter_mut().zip(groups) {
                *id = self.middle(group, level - 1)?;
            }
        }
        Ok(self.store.branch(four))
    }

    /// The middle of the square of `level` with these quarters, as it is now.
    fn middle(&mut self, quarters: [Id; 4], level: u8) -> Result<Id, Stop> {
        if level == self.form.level() + 1 {
            let leaf = self.leaves.middle(&mut self.store, quarters);
            return self.or_stop(leaf);
        }
        let inner = |quarter: usize| self.store.quarters(quarters[quarter])[opposite(quarter)];
        Ok(self.store.branch(QUARTERS.map(inner)))
    }

    fn free_memory(&mut self) -> Result<()> {
        // A jump that fills the memory twice would only go on doing so.
        if self.has_collected {
            if self.jump == 0 {
                return Err(self.setup.limits().out_of_memory("the growing pattern"));
            }
            self.longest_jump = self.jump - 1;
        }
        self.has_collected = true;

        self.root = self.store.collect_garbage(self.root, Memos::Keep);
        if self.store.bytes() as u64 > self.budget() / 2 {
            self.root = self.store.collect_garbage(self.root, Memos::Drop);
        }
        Ok(())
    }
}

impl Engine for HashLife {
    fn kind(&self) -> EngineKind {
        EngineKind::HashLife
    }

    fn advance(
        &mut self,
        generation: Generation,
        steps: Generation,
        deadline: Deadline,
    ) -> Result<Generation> {
        self.exported = None;
        // Short jumps come first, while the pattern is likely to be small.
        self.jump = (steps.trailing_zeros() as u8).min(self.longest_jump);
        self.generation = generation;
        self.deadline = deadline;
        self.make_room()?;
        match self.result(self.root, self.level) {
            Ok(middle) => {
                self.root = middle;
                self.level -= 1;
                self.has_collected = false;
                Ok(1 << self.jump)
            }
            Err(Stop::Time) => Ok(0),
            Err(Stop::Memory) => {
                self.free_memory()?;
                Ok(0)
            }
            Err(Stop::Fault) => {
                Err(self.fault.take().expect("a fault is stored before it is reported"))
            }
        }
    }

    fn held_bytes(&self) -> u128 {
        self.store.bytes() as u128 + self.exported.as_ref().map_or(0, Content::held_bytes)
    }

    fn is_short_of_memory(&self) -> bool {
        self.has_collected
    }

    fn prepare_content(&mut self) -> Result<()> {
        let store_bytes = self.store.bytes() as u128;
        let limits = self.setup.limits().beside(store_bytes);
        let surely_fits = limits.check_total(MOST_EXPORT_GROWTH * store_bytes, "").is_ok();
        if !surely_fits && self.exported.is_none() {
            self.exported = Some(self.export(&limits)?);
        }
        Ok(())
    }

    fn content(&self) -> Content {
        if let Some(content) = &self.exported {
            return content.clone();
        }
        let unlimited = Limits { memory: u64::MAX, ..Limits::default() };
        self.export(&unlimited).expect("only a limit stops an export")
    }
}
