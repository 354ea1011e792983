//! Two boards under one rule.

use super::runs::steps_of;
use super::sides::Side;
use crate::job::{Job, read_board};
use crate::lookup::Workbench;
use crate::sampling::Progress;
use crate::spec::{JobSpec, split_rule};
use rulelab_core::{Error, Generation, Result, UserText};
use rulelab_engine::Options;
use rulelab_formats::{CellValues, Document};
use serde::Serialize;

/// How many cells differ between two runs. Its fields are keys of the command's JSON.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Differences {
    /// At the start.
    pub initial: u64,
    /// At most.
    pub max: u64,
    /// At the end.
    pub last: u64,
    /// The first generation at which none does, if there is one.
    pub merges_at: Option<Generation>,
}

/// The side that is `first` with the board of `other` in place of its own.
pub fn with_other_board(first: &Side, other: &JobSpec, workbench: &Workbench) -> Result<Side> {
    let Side { job: first, plan, .. } = first;
    let source = other.latest(|layer| layer.source.as_ref()).filter(|_| other.file_layers == 0);
    let Some(source) = source else {
        let help = "to compare two scenarios, make one a variant of the other";
        return Err(Error::new("the second input must be a board")
            .with_help(help)
            .in_file(&other.name));
    };
    let values = || Ok(CellValues::new(first.world.rule(), first.wall_value));
    let mut document = read_board(source, &other.folder, workbench, values)?;
    let mut warnings = std::mem::take(&mut document.warnings);
    warnings.extend(overruled(&document, first, other, workbench));

    document.generation = first.board.generation;
    let in_other = |error: Error| error.in_file(&other.name);
    let board = document.place(&first.world, &workbench.options.limits).map_err(in_other)?;
    first.world.check_board(&board).map_err(in_other)?;
    if board.walls != first.board.walls {
        return Err(in_other(Error::new("the two boards have different walls")));
    }
    Ok(Side {
        title: other.name.clone(),
        job: Job { board, warnings, ..first.clone() },
        plan: plan.clone(),
    })
}

/// A warning, if the second file asks for another run than the first has.
fn overruled(
    document: &Document,
    first: &Job,
    other: &JobSpec,
    workbench: &Workbench,
) -> Option<Error> {
    let world = &first.world;
    let (rule, topology) = document.rule.as_ref().map(split_rule).unzip();
    let is_same_rule = |name: UserText| {
        name.text == world.rule().name()
            || workbench
                .rule(&name, &other.folder)
                .is_ok_and(|own| own.name() == world.rule().name())
    };
    let own_topology = world.topology().built_in().and_then(|own| own.golly_spelling());
    let is_same = rule.is_none_or(is_same_rule)
        && topology.flatten().is_none_or(|spelled| Some(spelled.text) == own_topology)
        && document.generation == first.board.generation;
    if is_same {
        return None;
    }
    let message = format!(
        "this board is run as the first is, whatever its file says: under {} on {}, from generation {}",
        world.rule().name(),
        world.topology(),
        first.board.generation
    );
    Some(Error::new(message).in_file(&other.name))
}

/// Follows two boards under one rule. `visit` hears each generation, and how many cells differ then.
pub fn differences(
    jobs: [&Job; 2],
    options: &Options,
    progress: &dyn Progress,
    mut visit: impl FnMut(Generation, u64),
) -> Result<Differences> {
    let steps = steps_of(jobs);
    let mut found = Differences::default();
    rulelab_lab::drift(jobs.map(|job| job.start(options)), steps, &mut |step, differing| {
        let generation = jobs[0].board.generation + step;
        if step == 0 {
            found.initial = differing;
        }
        found.max = found.max.max(differing);
        found.last = differing;
        found.merges_at = (differing == 0).then_some(generation);
        visit(generation, differing);
        progress.report(step, steps);
    })?;
    Ok(found)
}
