//! Range-1 rules of birth and survival, with or without the aging of Generations or the states of
//! an annotation. B/S notation and `MAP` both spell these, and experiments take them apart.

use crate::annotation::Annotation;
use crate::family::{ONLY_LIVE, UNKNOWN_TO_GOLLY, aged, built_in};
use crate::lattice::{Lattice, Masks, Transition};
use rulelab_core::{CheckedRule, GollyAlgorithm, GollyRule, Result, State};
use rulelab_plugin::{Cell, Error, Rule, RuleInfo, Sum};

const DEAD: State = 0;
const ALIVE: State = 1;

/// A rule of birth and survival.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LifeLike {
    /// The neighborhood.
    pub lattice: Lattice,
    /// For a dead cell and for a live one, the masks with which it is alive next.
    pub alive_next: [Masks; 2],
    /// 2, or more for Generations.
    pub states: u32,
    /// The further states that a suffix gives it.
    pub annotation: Option<Annotation>,
}

impl LifeLike {
    /// What a two-state rule of any origin amounts to, if B/S notation can spell it.
    pub fn recognize(rule: &CheckedRule) -> Result<Option<Self>> {
        if rule.states() != 2 || rule.is_random() || !rule.has_table() {
            return Ok(None);
        }
        let Some(lattice) = Lattice::with_offsets(&rule.info().neighborhood) else {
            return Ok(None);
        };

        let birth = masks_that_give_life(rule, lattice, DEAD)?;
        let survival = masks_that_give_life(rule, lattice, ALIVE)?;
        let found = Self { lattice, alive_next: [birth, survival], states: 2, annotation: None };
        Ok(found.is_isotropic().then_some(found))
    }

    /// The masks that give birth.
    pub fn birth(&self) -> Masks {
        self.alive_next[usize::from(DEAD)]
    }

    /// The masks that let a cell survive.
    pub fn survival(&self) -> Masks {
        self.alive_next[usize::from(ALIVE)]
    }

    /// The same with these `masks` off for a cell in `state` if they are all on, and else on.
    pub fn flipped(mut self, state: usize, masks: Masks) -> Self {
        let own = self.alive_next[state];
        self.alive_next[state] = if own.covers(masks) { own & !masks } else { own | masks };
        self
    }

    /// Whether B/S notation can spell it.
    pub fn is_isotropic(&self) -> bool {
        self.is_made_of(self.lattice.finest())
    }

    /// Whether only the number of live neighbors matters.
    pub fn is_totalistic(&self) -> bool {
        self.is_made_of(self.lattice.counts())
    }

    /// The live neighbors as one sum: their count if only that matters, or else their mask.
    /// `liveness` is 1 for each state that counts as alive.
    pub(crate) fn live_sum(&self, liveness: impl Into<Vec<i32>>) -> Sum {
        let is_totalistic = self.is_totalistic();
        let bits = 0..self.lattice.offsets().len();
        let weights: Vec<i32> = bits.map(|bit| if is_totalistic { 1 } else { 1 << bit }).collect();
        Sum::new(weights, liveness)
    }

    /// Whether birth and survival each have all of a transition or none of it.
    fn is_made_of(&self, transitions: &[Transition]) -> bool {
        let splits = |set: Masks, part: Masks| set.meets(part) && !set.covers(part);
        transitions
            .iter()
            .all(|part| !splits(self.birth(), part.masks) && !splits(self.survival(), part.masks))
    }

    /// The rule under `name`, which Golly spells `golly_name` and runs with `algorithm`.
    pub(crate) fn named(
        self,
        name: String,
        golly_name: String,
        algorithm: GollyAlgorithm,
    ) -> Result<CheckedRule> {
        // An annotation records the cells that differ from a live background, as Golly does.
        let rule = if self.annotation.is_some() && self.has_live_background() {
            self.inverse()
        } else {
            self
        };
        let has_hexagonal_letters =
            self.lattice == Lattice::Hexagonal && !self.is_totalistic() && !name.starts_with("MAP");
        let objection = match algorithm {
            _ if has_hexagonal_letters => Some(UNKNOWN_TO_GOLLY),
            _ if !rule.birth().contains(0) => None,
            GollyAlgorithm::Generations => Some("Golly refuses birth on 0 in a Generations rule"),
            GollyAlgorithm::Super => Some(
                "Golly refuses birth on 0 in a History, Super or Investigator rule, unless a cell \
                 survives among all its neighbors",
            ),
            _ => None,
        };
        let golly =
            GollyRule { algorithm, name: Some(golly_name), range: 1, inverts: true, objection };
        let named = Named { rule, name, is_totalistic: self.is_totalistic() };
        let checked = match self.annotation {
            None => built_in(named)?,
            Some(annotation) => annotation.around(named)?,
        };
        Ok(checked.with_golly(golly))
    }

    pub(crate) fn golly_algorithm(&self) -> GollyAlgorithm {
        if self.annotation.is_some() {
            GollyAlgorithm::Super
        } else if self.states > 2 {
            GollyAlgorithm::Generations
        } else {
            GollyAlgorithm::Life
        }
    }

    /// Whether empty space comes alive and stays so.
    fn has_live_background(&self) -> bool {
        self.birth().contains(0) && self.survival().contains(self.lattice.all_alive())
    }

    /// The same rule with the live and the dead exchanged.
    fn inverse(self) -> Self {
        let all_alive = self.lattice.all_alive();
        let opposite = |masks: Masks| -> Masks {
            self.lattice.masks().filter(|mask| !masks.contains(mask ^ all_alive)).collect()
        };
        Self { alive_next: [opposite(self.survival()), opposite(self.birth())], ..self }
    }
}

/// The masks with which a cell in state `own` is alive next.
fn masks_that_give_life(rule: &CheckedRule, lattice: Lattice, own: State) -> Result<Masks> {
    let mut masks = Masks::default();
    for mask in lattice.masks() {
        let offsets = rule.info().neighborhood.iter();
        let neighbors: Vec<State> =
            offsets.map(|&at| lattice.state_at(mask, at).unwrap_or(DEAD)).collect();
        if rule.outcomes_of(own, &neighbors)? == [ALIVE] {
            masks.insert(mask);
        }
    }
    Ok(masks)
}

/// A rule of birth and survival, ready to be asked.
pub(crate) struct Named {
    pub rule: LifeLike,
    pub name: String,
    is_totalistic: bool,
}

impl Named {
    /// What a rule of this many states declares, before its sums.
    pub fn declared(&self, states: u32) -> RuleInfo {
        RuleInfo::new(&self.name, states, self.rule.lattice.offsets())
    }

    /// Whether a cell is alive next, given the value of [`LifeLike::live_sum`].
    pub fn is_alive_next(&self, is_alive: bool, live_sum: i32) -> bool {
        // Where only the count matters, any mask with that many bits will do.
        let mask = if self.is_totalistic { (1 << live_sum) - 1 } else { live_sum };
        self.rule.alive_next[usize::from(is_alive)].contains(mask as u8)
    }
}

impl Rule for Named {
    fn info(&self) -> RuleInfo {
        self.declared(self.rule.states).with_sums([self.rule.live_sum(ONLY_LIVE)])
    }

    fn next(&self, cell: Cell<'_>) -> Result<State, Error> {
        if cell.state <= ALIVE && self.is_alive_next(cell.state == ALIVE, cell.sums[0]) {
            return Ok(ALIVE);
        }
        Ok(aged(cell.state, self.rule.states))
    }
}
