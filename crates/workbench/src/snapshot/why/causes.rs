//! What was changed between two snapshots.

use super::rebuild::Rebuilt;
use super::rule_change;
use crate::job::Job;
use crate::lookup::Workbench;
use crate::snapshot::parse::ParsedSnapshot;
use crate::snapshot::run::Format;

/// One thing that was changed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cause {
    /// What, in a sentence.
    pub sentence: String,
    /// A line for each part of it, such as a transition.
    pub details: Vec<String>,
}

impl Cause {
    pub(crate) fn new(sentence: impl Into<String>) -> Self {
        Self { sentence: sentence.into(), details: Vec::new() }
    }
}

/// Every cause. `current` is the job of `new`, and `cells_differ` says whether the histories part.
pub(super) fn all(
    old: &ParsedSnapshot,
    new: &ParsedSnapshot,
    rebuilt: &Rebuilt,
    current: Option<&Job>,
    cells_differ: bool,
    workbench: &Workbench,
) -> Vec<Cause> {
    let mut causes = Vec::new();
    // Without its scenario, as when a plugin is not loaded, a rule is still known by its listing.
    let listed =
        |snapshot: &ParsedSnapshot| snapshot.rule.as_ref()?.rule(snapshot.setting("rule")?, None);
    let rules = match current {
        Some(job) => rebuilt.rule.clone().zip(Some(job.world.rule().clone())),
        None => listed(old).zip(listed(new)),
    };
    causes.extend(rule_change::cause(old, new, rules.as_ref().map(|(old, new)| [old, new])));
    let has_rule_changed = !causes.is_empty();

    // A key that only one of them has comes with another cause, or with the format.
    let changed = |key| old.setting(key).zip(new.setting(key)).filter(|(old, new)| old != new);
    let has_other_edges = changed("edges").is_some();
    if let Some((old, new)) = changed("topology") {
        causes.push(Cause::new(format!("The topology changed from {old} to {new}.")));
    } else if has_other_edges {
        let name = new.setting("topology").unwrap_or_default();
        causes.push(Cause::new(format!("The topology {name} joins its edges in another way.")));
    }
    if let Some((old, new)) = changed("seed") {
        causes.push(Cause::new(format!("The seed changed from {old} to {new}.")));
    }
    if let Some((old, new)) = changed("soup") {
        causes.push(Cause::new(format!("The density of the soup changed from {old} to {new}.")));
    }

    let [old_start, new_start] = [old, new].map(|snapshot| &snapshot.history[0]);
    if old_start.hash() != new_start.hash() && !rebuilt.has_same_board {
        let may_be_the_seed = new.setting("soup").is_some()
            && old.format == Format::One
            && old.setting("seed").is_none();
        let doubt =
            if may_be_the_seed { " Format 1 does not tell whether its seed did." } else { "" };
        causes.push(Cause::new(format!("The starting board changed.{doubt}")));
    }
    if old_start.generation != new_start.generation {
        let [old, new] = [old_start.generation, new_start.generation];
        causes.push(Cause::new(format!("The first generation changed from {old} to {new}.")));
    }
    if old.setting("walls") != new.setting("walls") && changed("topology").is_none() {
        causes.push(Cause::new("The walls changed."));
    }
    let is_explained = !causes.is_empty();
    if old.steps() != new.steps() {
        let [old, new] = [old.steps(), new.steps()];
        causes.push(Cause::new(format!("The number of generations changed from {old} to {new}.")));
    }
    if cells_differ && !is_explained || rebuilt.has_drifted && !has_rule_changed && !has_other_edges
    {
        causes.push(unrecorded(old, current, workbench));
    }
    causes
}

/// What is left when nothing that both snapshots record explains why the cells differ.
fn unrecorded(old: &ParsedSnapshot, current: Option<&Job>, workbench: &Workbench) -> Cause {
    let mut suspects = Vec::new();
    if let Some(world) = current.map(|job| &job.world) {
        if workbench.record_of(world.rule()).is_some() {
            suspects.push(format!("the rule `{}`", world.rule().name()));
        }
        if world.topology().built_in().is_none() {
            suspects.push(format!("the topology `{}`", world.topology().name()));
        }
    }
    if suspects.is_empty() {
        return Cause::new("The cells differ in a way that the snapshots do not explain.");
    }
    let limit = match old.format {
        Format::One => "A snapshot of format 1 does not record what it did.",
        Format::Two => "The old snapshot has only a sample of what it did, and that is the same.",
    };
    Cause::new(format!("Only a change to {} explains the cells. {limit}", suspects.join(" or ")))
}
