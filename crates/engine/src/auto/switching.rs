//! Runs the plane step by step, and gives HashLife a trial when much is left to do.
//!
//! Which is faster cannot be told from the pattern, so it is measured. The run is cut into turns,
//! each twice as long as the last, and the engine may change after each.

use super::focusing::Focusing;
use super::tuning::Tuning;
use crate::engine::{Deadline, Engine, drive};
use crate::engine_kind::EngineKind;
use crate::hashlife::HashLife;
use crate::setup::Setup;
use rulelab_core::{Content, Generation, Quadtree, Result};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Below this many generations HashLife does not earn back its memos.
const FEWEST_FOR_HASHLIFE: Generation = 1 << 15;
/// The same for a rule that is looked up, whose steps cost far more.
const FEWEST_COSTLY_FOR_HASHLIFE: Generation = 1 << 10;
/// Nor does it where the board is looked at more often than this.
const SHORTEST_LEG_FOR_HASHLIFE: Generation = 16;
/// A quadtree that takes this many bytes when spelled out is left to HashLife.
const LARGE_PATTERN: u128 = 32 << 20;
/// How long the sparse engine runs before its pace is first judged.
const FIRST_TURN: Duration = Duration::from_millis(1);
/// HashLife's turn, as a share of the time that the sparse engine would need to finish.
const TRIAL_SHARE: f64 = 0.25;
/// Under a rule that is looked up, HashLife may be this many times slower while it learns the parts
/// of a machine, and then be far faster.
const LEARNING: f64 = 3.0;
/// Keeps the trial in a run of 2^120 generations within a `Duration`.
const LONGEST_TRIAL_SECONDS: f64 = 1e6;

/// A stretch of time in which one engine runs.
struct Turn {
    allowed: Duration,
    spent: Duration,
    done: Generation,
}

impl Turn {
    fn lasting(allowed: Duration) -> Self {
        Self { allowed, spent: Duration::ZERO, done: 0 }
    }

    /// Generations a second.
    fn pace(&self) -> f64 {
        self.done as f64 / self.spent.as_secs_f64()
    }
}

pub(super) struct Switching {
    setup: Arc<Setup>,
    tuning: Tuning,
    /// HashLife, or an engine that steps.
    engine: Box<dyn Engine>,
    /// The generation that the run is expected to end at.
    end: Generation,
    turn: Turn,
    /// What HashLife has to beat, going by the sparse engine's pace when it last gave way.
    sparse_pace: f64,
    /// The population that `sparse_pace` holds for.
    paced_population: f64,
    /// Time spent in trials that HashLife lost.
    wasted: Duration,
    is_too_large_for_hashlife: bool,
}

impl Switching {
    pub fn new(
        setup: &Arc<Setup>,
        content: Content,
        end: Generation,
        tuning: Tuning,
    ) -> Result<Self> {
        let engine: Box<dyn Engine> = match &content {
            Content::Tree(tree) if suits_hashlife(setup) && !is_small(tree) => {
                Box::new(HashLife::new(setup, &content, setup.limits())?)
            }
            _ => Box::new(Focusing::new(setup, content.into_cells(setup.limits())?, tuning)?),
        };
        Ok(Self {
            setup: setup.clone(),
            tuning,
            engine,
            end,
            turn: Turn::lasting(FIRST_TURN),
            sparse_pace: 0.0,
            paced_population: 0.0,
            wasted: Duration::ZERO,
            is_too_large_for_hashlife: false,
        })
    }

    fn fewest_for_hashlife(&self) -> Generation {
        if self.setup.looks_up() { FEWEST_COSTLY_FOR_HASHLIFE } else { FEWEST_FOR_HASHLIFE }
    }

    fn can_switch_to_hashlife(&self) -> bool {
        self.engine.kind() != EngineKind::HashLife
            && !self.is_too_large_for_hashlife
            && suits_hashlife(&self.setup)
    }

    /// Stays with the sparse engine, for good, if there is no room for both.
    fn switch_to_hashlife(&mut self) {
        let limits = self.setup.limits().beside(self.engine.held_bytes());
        match HashLife::new(&self.setup, &self.engine.content(), &limits) {
            Ok(hashlife) => self.engine = Box::new(hashlife),
            Err(_) => self.is_too_large_for_hashlife = true,
        }
    }

    /// Leaves HashLife unless the pattern is too large for that, and says whether it did.
    fn try_switch_to_sparse(&mut self) -> Result<bool> {
        if self.engine.prepare_content().is_err() {
            return Ok(false);
        }
        let Content::Tree(tree) = self.engine.content() else { return Ok(false) };
        if !is_small(&tree) {
            return Ok(false);
        }
        let cells = tree.expand(self.setup.limits())?;
        self.engine = Box::new(Focusing::new(&self.setup, cells, self.tuning)?);
        Ok(true)
    }

    /// A colony of loops keeps growing, and the sparse engine would have slowed with it.
    fn allow_for_growth(&mut self) {
        if self.engine.prepare_content().is_ok()
            && let Content::Tree(tree) = self.engine.content()
            && let Ok(population) = u64::try_from(tree.population(None))
            && population as f64 > self.paced_population
        {
            self.sparse_pace *= self.paced_population / population as f64;
            self.paced_population = population as f64;
        }
    }

    /// Chooses the engine and the length of the next turn, with `left` generations to go.
    fn end_turn(&mut self, left: Generation) -> Result<()> {
        let pace = self.turn.pace();
        let mut allowed = 2 * self.turn.allowed;
        if self.engine.kind() == EngineKind::HashLife {
            let is_short_of_memory = self.engine.is_short_of_memory();
            if pace < self.sparse_pace && self.setup.looks_up() {
                self.allow_for_growth();
            }
            if pace < self.sparse_pace && self.try_switch_to_sparse()? {
                self.wasted += self.turn.spent;
                self.is_too_large_for_hashlife |= is_short_of_memory;
            }
        } else if left >= self.fewest_for_hashlife() && self.can_switch_to_hashlife() {
            let seconds = TRIAL_SHARE * left as f64 / pace;
            let trial = Duration::from_secs_f64(seconds.min(LONGEST_TRIAL_SECONDS));
            // A second trial is worth it only if the outlook has grown much worse.
            if trial > 4 * self.wasted + FIRST_TURN {
                self.paced_population = self.engine.stored_population().unwrap_or(0) as f64;
                self.sparse_pace = if self.setup.looks_up() { pace / LEARNING } else { pace };
                self.switch_to_hashlife();
                allowed = trial;
            }
        }
        self.turn = Turn::lasting(allowed);
        Ok(())
    }

    /// Runs the engine until the steps are done or its turn is over.
    fn advance_timed(
        &mut self,
        generation: Generation,
        steps: Generation,
        deadline: Deadline,
    ) -> Result<Generation> {
        let start = Instant::now();
        let end_of_turn = start + (self.turn.allowed - self.turn.spent);
        let deadline = deadline.or_sooner(end_of_turn);
        let done = match self.engine.kind() {
            // A jump that the turn cuts short shows no pace, and with small leaves a short one
            // costs little more.
            EngineKind::HashLife if self.setup.looks_up() => {
                let jump = (self.turn.done / 4).max(SHORTEST_LEG_FOR_HASHLIFE).next_power_of_two();
                self.engine.advance(generation, steps.min(jump), deadline)?
            }
            EngineKind::HashLife => self.engine.advance(generation, steps, deadline)?,
            _ => drive(&mut *self.engine, generation, steps, deadline)?,
        };
        self.turn.spent += start.elapsed();
        self.turn.done += done;
        // Once it has filled the memory, HashLife will not catch up.
        if self.engine.is_short_of_memory() && self.turn.pace() < self.sparse_pace {
            self.turn.allowed = self.turn.spent;
        }
        Ok(done)
    }
}

fn suits_hashlife(setup: &Setup) -> bool {
    EngineKind::HashLife.objection(&setup.world).is_none()
}

fn is_small(tree: &Quadtree) -> bool {
    tree.expanded_bytes() < LARGE_PATTERN && tree.bounds().is_none_or(|bounds| bounds.is_near())
}

impl Engine for Switching {
    fn kind(&self) -> EngineKind {
        self.engine.kind()
    }

    fn advance(
        &mut self,
        generation: Generation,
        steps: Generation,
        deadline: Deadline,
    ) -> Result<Generation> {
        let left = self.end.saturating_sub(generation).max(steps);
        match self.tuning {
            Tuning::Timed => {
                if self.turn.spent >= self.turn.allowed {
                    self.end_turn(if steps < SHORTEST_LEG_FOR_HASHLIFE { 0 } else { left })?;
                }
                self.advance_timed(generation, steps, deadline)
            }
            Tuning::Untimed => {
                // A wrong guess of HashLife costs some factor; one of sparse may never finish.
                if left >= FEWEST_FOR_HASHLIFE && self.can_switch_to_hashlife() {
                    self.switch_to_hashlife();
                }
                self.engine.advance(generation, steps, deadline)
            }
            Tuning::Eager => {
                if self.engine.kind() == EngineKind::HashLife {
                    self.try_switch_to_sparse()?;
                } else if self.can_switch_to_hashlife() {
                    self.switch_to_hashlife();
                }
                self.engine.advance(generation, steps, deadline)
            }
        }
    }

    fn held_bytes(&self) -> u128 {
        self.engine.held_bytes()
    }

    fn prepare_content(&mut self) -> Result<()> {
        self.engine.prepare_content()
    }

    fn content(&self) -> Content {
        self.engine.content()
    }

    fn stored_counts(&self) -> Option<Vec<u64>> {
        self.engine.stored_counts()
    }

    fn stored_population(&mut self) -> Option<u64> {
        self.engine.stored_population()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compile::Effort;
    use crate::options::Options;
    use rulelab_core::random::soup;
    use rulelab_core::{BuiltInTopology, Cells, CheckedRule, Offset, Origin, State, World};
    use rulelab_plugin::{Cell, Error, Rule, RuleInfo};

    struct Still;

    impl Rule for Still {
        fn info(&self) -> RuleInfo {
            RuleInfo::new("still", 2, Offset::MOORE)
        }

        fn next(&self, cell: Cell<'_>) -> Result<State, Error> {
            Ok(cell.state)
        }
    }

    fn start() -> Switching {
        let rule = CheckedRule::new(Arc::new(Still), &Origin::Linked).unwrap();
        let plane = BuiltInTopology::spelled("P0,0").unwrap().unwrap();
        let world = World::new(rule, plane.into(), 0).unwrap();
        let options = Options::default();
        let phases = options.cache.compile(&world, Effort::Quick).unwrap();
        let setup = Arc::new(Setup::new(&world, Cells::default(), options, phases));
        Switching::new(&setup, soup(1, 0.5, 20, 20, &[1]).into(), 0, Tuning::Timed).unwrap()
    }

    /// The measurements are made up, so no clock decides the test.
    #[test]
    fn the_measured_pace_chooses_the_engine() {
        let mut switching = start();
        for (pace, left, expected, why) in [
            (1000, 20_000, EngineKind::Sparse, "little is left"),
            (1000, 40_000, EngineKind::HashLife, "much is left"),
            (2000, 40_000, EngineKind::HashLife, "HashLife is faster"),
            (500, 40_000, EngineKind::Sparse, "HashLife is slower"),
            (4000, 40_000, EngineKind::Sparse, "it lost a trial"),
            (100, 40_000, EngineKind::HashLife, "the outlook is much worse"),
        ] {
            switching.turn.spent = Duration::from_secs(1);
            switching.turn.done = pace;
            switching.end_turn(left).unwrap();
            assert_eq!(switching.kind(), expected, "{why}");
        }
    }
}
