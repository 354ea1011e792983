//! What becomes of a board's states when it goes from one rule to another.

use rulelab_core::{Cells, CheckedRule, State};
use rulelab_engine::Shape;
use rulelab_rules::Annotation;

/// Whether its odd states are alive and its even ones dead. Golly's own rule files of these
/// families say so only by their names.
fn marks_by_parity(rule: &CheckedRule) -> bool {
    let has_suffix = |family: Annotation| rule.name().ends_with(family.suffix());
    has_suffix(Annotation::History) || has_suffix(Annotation::Super)
}

/// For each state of one rule, its state under another.
pub struct Conversion(Vec<State>);

impl Conversion {
    /// A state stays if `new` has it. Otherwise it becomes 0 if neighbors take it for empty, as they
    /// do a trail or a dying cell, and else 1.
    pub fn between(old: &CheckedRule, new: &CheckedRule) -> Self {
        let has_marks = marks_by_parity(old);
        let kept = if has_marks && !marks_by_parity(new) { 2 } else { new.states() };
        let classes = Shape::declared(old).classes;
        let empty = classes.iter().find(|class| class.contains(&0));
        let converted = |state: State| match state {
            _ if usize::from(state) < kept => state,
            _ if has_marks => state % 2,
            _ => State::from(!empty.is_some_and(|class| class.contains(&state))),
        };
        Self((0..=State::MAX).map(converted).collect())
    }

    /// Whether any state up to `highest` becomes another.
    pub fn changes_any_up_to(&self, highest: State) -> bool {
        (0..=highest).any(|state| self.0[usize::from(state)] != state)
    }

    /// The converted cells, and a note if any has changed.
    pub fn apply(&self, cells: &Cells) -> (Cells, Option<String>) {
        let mut converted = Cells::default();
        // The states that became 0, and those that became 1.
        let mut changed = [Vec::new(), Vec::new()];
        for (state, count) in (0..=State::MAX).zip(cells.count_by_state()).skip(1) {
            let new = self.0[usize::from(state)];
            if count > 0 && new != state {
                changed[usize::from(new)].push(state.to_string());
            }
        }
        for (cell, state) in cells.iter() {
            converted.set(cell, self.0[usize::from(state)]);
        }

        let mut parts = Vec::new();
        for (new, states) in changed.iter().enumerate().rev() {
            match states.as_slice() {
                [] => {}
                [state] => parts.push(format!("state {state} became {new}")),
                [first, _, _, _, .., last] => {
                    parts.push(format!(
                        "{} states from {first} to {last} became {new}",
                        states.len()
                    ));
                }
                _ => parts.push(format!("states {} became {new}", states.join(", "))),
            }
        }
        (converted, (!parts.is_empty()).then(|| parts.join("; ")))
    }
}
