//! Finds birth and survival behind a rule of more than two states, from its answers alone.

use rulelab_core::{Cells, CheckedRule, Result, State};
use rulelab_engine::{Shape, Table};
use rulelab_rules::{Lattice, LifeLike, Masks};

/// A rule with a larger table is judged only by what it declares.
const MOST_ENTRIES: usize = 1 << 18;

/// A rule of one of the three lattices, with the states that a neighbor cannot tell apart.
struct Classed<'a> {
    rule: &'a CheckedRule,
    lattice: Lattice,
    /// The first holds state 0.
    classes: Vec<Vec<State>>,
}

impl<'a> Classed<'a> {
    fn of(rule: &'a CheckedRule) -> Result<Option<Self>> {
        let lattice = Lattice::with_offsets(&rule.info().neighborhood);
        let Some(lattice) =
            lattice.filter(|_| rule.states() > 2 && rule.has_table() && !rule.is_random())
        else {
            return Ok(None);
        };
        let mut shape = Shape::declared(rule);
        if rule.info().sums.is_empty()
            && shape.entries(rule) <= MOST_ENTRIES
            && let Some(table) = Table::of(rule)?
        {
            shape = table.shape;
        }
        Ok(Some(Self { rule, lattice, classes: shape.classes }))
    }

    fn class_of(&self, state: State) -> Option<usize> {
        self.classes.iter().position(|class| class.contains(&state))
    }

    /// What a cell in state `own` becomes for each mask of neighbors in state 1.
    fn results(&self, own: State) -> Result<Vec<State>> {
        let next = |mask: u8| {
            let offsets = self.rule.info().neighborhood.iter();
            let neighbors: Vec<State> =
                offsets.map(|&at| self.lattice.state_at(mask, at).unwrap_or(0)).collect();
            Ok(self.rule.outcomes_of(own, &neighbors)?[0])
        };
        self.lattice.masks().map(next).collect()
    }

    /// The masks whose result a neighbor takes for state 1.
    fn alive_next(&self, results: &[State]) -> Masks {
        let is_alive = |&mask: &u8| self.class_of(results[usize::from(mask)]) == self.class_of(1);
        self.lattice.masks().filter(is_alive).collect()
    }

    /// The rule with these births and survivals, if a rule string can spell it.
    fn spelled(&self, alive_next: [Masks; 2], states: u32) -> Option<LifeLike> {
        let found = LifeLike { lattice: self.lattice, alive_next, states, annotation: None };
        found.is_isotropic().then_some(found)
    }
}

/// The Generations rule that `rule` amounts to, if there is one.
pub(crate) fn generations(rule: &CheckedRule) -> Result<Option<LifeLike>> {
    let Some(classed) = Classed::of(rule)? else { return Ok(None) };
    if classed.classes[1..] != [vec![1]] {
        return Ok(None);
    }
    let mut alive_next = [Masks::default(); 2];
    for own in 0..rule.states() {
        let results = classed.results(own as State)?;
        let aged = if own == 0 { 0 } else { ((own + 1) % rule.states()) as State };
        if !results.iter().all(|&next| next == aged || next == 1 && own <= 1) {
            return Ok(None);
        }
        if let Some(masks) = alive_next.get_mut(own) {
            *masks = classed.alive_next(&results);
        }
    }
    Ok(classed.spelled(alive_next, rule.states() as u32))
}

/// The two-state rule and the live cells, if all other states that can come of `cells` are mere
/// marks on live and dead cells, as the trail of a History rule is.
pub(crate) fn without_marks(
    rule: &CheckedRule,
    cells: &Cells,
) -> Result<Option<(LifeLike, Cells)>> {
    let Some(classed) = Classed::of(rule)? else { return Ok(None) };
    let [dead, live] = [0, 1].map(|state| classed.class_of(state));
    let counts = cells.count_by_state();
    let mut states: Vec<State> =
        (0..=State::MAX).filter(|&state| state <= 1 || counts[usize::from(state)] > 0).collect();

    let mut alive_next = [None; 2];
    let mut done = 0;
    while let Some(&own) = states.get(done) {
        let class = classed.class_of(own);
        let results = classed.results(own)?;
        let masks = classed.alive_next(&results);
        if class != dead && class != live
            || *alive_next[usize::from(class == live)].get_or_insert(masks) != masks
        {
            return Ok(None);
        }
        for next in results {
            if !states.contains(&next) {
                states.push(next);
            }
        }
        done += 1;
    }
    let [Some(birth), Some(survival)] = alive_next else { return Ok(None) };
    // Birth on 0 is stored in a way of its own under each rule.
    let Some(plain) = classed.spelled([birth, survival], 2).filter(|_| !birth.contains(0)) else {
        return Ok(None);
    };
    let mut live_cells = Cells::default();
    for &state in states.iter().filter(|&&state| classed.class_of(state) == live) {
        live_cells.overlay(&cells.only(state));
    }
    Ok(Some((plain, live_cells)))
}
