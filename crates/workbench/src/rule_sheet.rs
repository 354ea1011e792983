//! A rule's transitions as a sheet of neighborhoods, each of which can be flipped.

use crate::conversion::Conversion;
use crate::terms::Terms;
use rulelab_core::questions::Stepping;
use rulelab_core::{CheckedRule, Error, Generation, Limits, Offset, Result, Source, State};
use rulelab_lab::Start;
use rulelab_lab::coverage::{self, Transitions};
use rulelab_rules::{Annotation, LifeLike, Masks, export_tree};
use std::fmt;
use std::sync::Arc;

/// Nobody looks through more.
const MOST_ENTRIES: usize = 20_000;
/// On a larger board the reference engine would take seconds for a step.
const LARGEST_BOARD_BYTES: u128 = 1 << 20;
const EDITED: &str = "-edited";

/// How finely a rule of birth and survival is taken apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// By the number of neighbors, unless the rule goes by more.
    Counts,
    /// By their arrangement.
    Isotropic,
}

/// One transition.
pub struct Entry {
    /// Such as `B3`, `S2a`, or `cell = 1, count(2) = 3`.
    pub name: String,
    /// A neighborhood that takes it, with the cell itself, or else a block. It is empty if none is
    /// known.
    pub cells: Vec<(Offset, State)>,
    /// The next state, or the four of a block.
    pub next: Vec<State>,
}

/// A rule that differs from a sheet's in one transition.
#[derive(Clone, Debug)]
pub struct Flipped {
    /// Its name.
    pub name: String,
    /// Its `@RULE`, if no notation spells it.
    pub file: Option<Arc<Source>>,
}

enum Form {
    /// With each entry's state, 0 or 1, and its masks.
    Spelled(LifeLike, Vec<(usize, Masks)>),
    Listed(Arc<Transitions>),
}

/// All that a rule does.
pub struct Sheet {
    /// The rule.
    pub rule: CheckedRule,
    /// Its transitions. Births come before survivals.
    pub entries: Vec<Entry>,
    form: Form,
}

impl fmt::Debug for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sheet({})", self.rule.name())
    }
}

impl Sheet {
    /// That of `rule`, unless it has too many transitions.
    pub fn of(rule: &CheckedRule, detail: Detail) -> Result<Self> {
        match LifeLike::parse(rule.name()).ok().or(LifeLike::recognize(rule)?) {
            Some(spelled) => Ok(Self::of_spelled(rule, spelled, detail)),
            None => Self::of_listed(rule),
        }
    }

    fn of_spelled(rule: &CheckedRule, spelled: LifeLike, detail: Detail) -> Self {
        let lattice = spelled.lattice;
        let by_counts = detail == Detail::Counts && spelled.is_totalistic();
        let mut entries = Vec::new();
        let mut parts = Vec::new();
        for (state, prefix) in ['B', 'S'].into_iter().enumerate() {
            for part in if by_counts { lattice.counts() } else { lattice.finest() } {
                let mask = lattice.masks().find(|&mask| part.masks.contains(mask)).unwrap_or(0);
                let neighbor = |&at: &Offset| (at, lattice.state_at(mask, at).unwrap_or(0));
                let mut cells = Vec::from_iter(lattice.offsets().iter().map(neighbor));
                cells.push((Offset::new(0, 0), state as State));

                let letter = part.letter.map(String::from).unwrap_or_default();
                let next = vec![spelled.alive_next[state].covers(part.masks).into()];
                entries.push(Entry {
                    name: format!("{prefix}{}{letter}", part.count),
                    cells,
                    next,
                });
                parts.push((state, part.masks));
            }
        }
        Self { rule: rule.clone(), entries, form: Form::Spelled(spelled, parts) }
    }

    fn of_listed(rule: &CheckedRule) -> Result<Self> {
        let refusal = |why| Error::new(format!("`{}` cannot be listed, as {why}", rule.name()));
        let all = Transitions::of(rule).map_err(|obstacle| refusal(obstacle.to_string()))?;
        if all.list.len() > MOST_ENTRIES {
            return Err(refusal(format!("it has {} transitions", all.list.len())));
        }

        let terms = Terms::new(&all.info, all.stepping);
        let is_block = all.stepping == Stepping::Blocks;
        let mut entries = Vec::new();
        for (transition, example) in all.list.iter().zip(all.examples(0..all.list.len())) {
            let mut cells = Vec::new();
            if let Some(example) = example {
                cells.extend(all.info.rule.neighborhood.iter().copied().zip(example.neighbors));
                if !is_block {
                    cells.push((Offset::new(0, 0), example.state));
                }
            }
            let next = transition.verdict[..if is_block { 4 } else { 1 }].to_vec();
            entries.push(Entry { name: terms.steps(&transition.steps), cells, next });
        }
        Ok(Self { rule: rule.clone(), entries, form: Form::Listed(Arc::new(all)) })
    }

    /// Whether its entries are births and survivals, whose next state says only if they are on.
    pub fn is_of_birth_and_survival(&self) -> bool {
        matches!(self.form, Form::Spelled(..))
    }

    /// The rule in which the entry at `index` is off if it was on, or else gives the next state.
    pub fn flipped(&self, index: usize, limits: &Limits) -> Result<Flipped> {
        let all = match &self.form {
            Form::Listed(all) => all,
            Form::Spelled(spelled, parts) => {
                let (state, masks) = parts[index];
                let name = spelled.flipped(state, masks).to_string();
                return Ok(Flipped { name, file: None });
            }
        };

        // A board can carry a rule file, so what is flipped can be saved and copied.
        let own = self.rule.name().split('(').next().unwrap_or_default().trim_end_matches(EDITED);
        let name = own.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-") + EDITED;
        let refusal = |error: Error| {
            let message = format!("cannot flip a transition of `{}`", self.rule.name());
            error.context(message).with_help("change its parameters or its file")
        };
        let mut text = export_tree(&all.mutant(index)?, &name, limits).map_err(refusal)?;
        if !self.rule.names().is_empty() {
            text += "\n@NAMES\n\n";
            for (state, name) in self.rule.names().iter().enumerate() {
                text += &format!("{state} {name}\n");
            }
        }
        Ok(Flipped { file: Some(Source::new(&name, text)), name })
    }

    /// For each entry, whether a run of `steps` takes it. `start` is under the sheet's rule.
    pub fn used(&self, start: Start<'_>, steps: u32) -> Result<Vec<bool>> {
        match &self.form {
            Form::Spelled(spelled, parts) => {
                let used = used_masks(*spelled, start, steps)?;
                Ok(parts.iter().map(|&(state, masks)| used[state].meets(masks)).collect())
            }
            Form::Listed(_) if start.board.held_bytes() > LARGEST_BOARD_BYTES => {
                Err(Error::new("the board is too large"))
            }
            Form::Listed(all) => {
                let used = coverage::used(all, start, Generation::from(steps))?;
                Ok((0..self.entries.len()).map(|index| used.contains(&index)).collect())
            }
        }
    }
}

fn used_masks(rule: LifeLike, start: Start<'_>, steps: u32) -> Result<[Masks; 2]> {
    let has_live_background = rule.states > 2 && rule.birth().contains(0);
    if has_live_background || rule.annotation == Some(Annotation::Investigator) {
        return Err(Error::new("that cannot be told in this family of rules"));
    }
    if rule.annotation.is_none() {
        return rulelab_lab::used_masks(start, rule.lattice, steps as usize);
    }

    // The live cells go as they do under the rule without its marks.
    let name = LifeLike { annotation: None, states: 2, ..rule }.to_string();
    let plain = rulelab_rules::parse(&name).expect("a rule's own spelling is a notation")?;
    let cells = start.board.content.cells(&start.options.limits)?;
    let (live, _) = Conversion::between(start.world.rule(), &plain).apply(&cells);
    let world = start.world.under(plain)?;
    let board = world.board(live, start.board.walls.clone(), start.board.generation);
    let start = Start { world: &world, board: &board, ..start };
    rulelab_lab::used_masks(start, rule.lattice, steps as usize)
}
