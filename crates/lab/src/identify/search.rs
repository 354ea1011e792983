//! Runs a pattern until it is clear what it becomes.

use super::counter::{Counter, Tally};
use super::identity::{Identity, PatternKind};
use super::recurrence::{Recurrence, Watcher};
use super::rule_range::rule_ranges;
use super::signs::{Checks, Seen};
use super::{naming, rhythm};
use crate::family;
use crate::objects::motion::Displacement;
use crate::objects::periodic::MOST_CELLS;
use crate::start::Start;
use rulelab_core::{Generation, Result};

/// Runs the pattern for up to `limit` generations. `report` hears of each step.
///
/// Some states only mark cells, as a History rule's trail does. Whatever leaves a trail for ever is
/// judged without it.
pub fn identify(
    start: Start<'_>,
    limit: u64,
    report: &mut dyn FnMut(Generation),
) -> Result<Identity> {
    let Start { world, board, .. } = start;
    // A bounded board comes back with its marks, sooner or later.
    if world.rule().states() > 2
        && world.extent().size().is_none()
        && let Some((rule, cells)) =
            family::without_marks(world.rule(), &*board.content.cells(&start.limits())?)?
    {
        let world = &world.under(rule.into_rule()?)?;
        let board = &world.board(cells, board.walls.clone(), board.generation);
        let plain = follow(Start { world, board, ..start }, limit, report)?;
        if !matches!(
            plain.kind,
            PatternKind::Dies | PatternKind::StillLife | PatternKind::Oscillator
        ) {
            return Ok(plain);
        }
        let Identity { apgcode, rules, rhythm, objects, .. } = plain;
        return Ok(Identity { apgcode, rules, rhythm, objects, ..follow(start, limit, report)? });
    }
    follow(start, limit, report)
}

fn follow(start: Start<'_>, limit: u64, report: &mut dyn FnMut(Generation)) -> Result<Identity> {
    if let Some(identity) = scout(start, limit, report)? {
        return Ok(identity);
    }
    let mut watcher = Watcher::new(start)?;
    let mut checks = Checks::up_to(limit);
    loop {
        if let Some(recurrence) = watcher.look()? {
            return as_recurrent(start, &watcher.into_populations(), recurrence);
        }

        let steps = watcher.populations().len() - 1;
        if checks.is_due(steps) {
            let seen = Seen {
                populations: watcher.populations(),
                cells: watcher.cells(),
                generation: watcher.generation(),
                held_bytes: watcher.held_bytes(),
            };
            if let Some(identity) = seen.as_ash_or_growth(start)? {
                return Ok(identity);
            }
        }
        if steps as u64 == limit {
            return Ok(unknown(start, watcher.populations()));
        }

        watcher.advance()?;
        report(steps as Generation);
    }
}

/// Ash and growth show in the population, which costs far less at each step than a hash of the
/// cells. So this follows the population alone, and gives up if the cells may have come back.
fn scout(
    start: Start<'_>,
    limit: u64,
    report: &mut dyn FnMut(Generation),
) -> Result<Option<Identity>> {
    let background = start.world.background();
    let is_space_empty = background.period() == 1 && background.at(0) == 0;
    // Walls count as debris, so a lone spaceship among them would pass for ash.
    if start.world.extent().size().is_some() || !is_space_empty || !start.board.walls.is_empty() {
        return Ok(None);
    }
    let mut run = start.stepwise()?;
    let mut populations = Vec::new();
    let mut checks = Checks::up_to(limit);
    loop {
        let steps = populations.len();
        populations.push(run.stored_population()?);
        let held_bytes = run.held_bytes() + size_of_val(&populations[..]) as u128;
        start.limits().check_total(held_bytes, "following the pattern")?;

        if checks.is_due(steps) {
            let cells = &run.cells()?;
            let seen = Seen {
                populations: &populations,
                cells,
                generation: run.generation(),
                held_bytes: held_bytes + cells.held_bytes(),
            };
            let found = seen.as_ash_or_growth(start)?;
            if found.is_some() || seen.population_cycle().is_some() {
                return Ok(found);
            }
        }
        if steps as u64 == limit {
            let may_have_come_back = populations[..steps].contains(&populations[steps]);
            return Ok((!may_have_come_back).then(|| unknown(start, &populations)));
        }

        run.advance(1)?;
        report(steps as Generation);
    }
}

fn unknown(start: Start<'_>, populations: &[u64]) -> Identity {
    Identity::new(PatternKind::Unknown, start.board.generation, populations, None)
}

/// The identity of a pattern whose cells come back.
fn as_recurrent(start: Start<'_>, populations: &[u64], found: Recurrence) -> Result<Identity> {
    let Recurrence { cycle, displacement } = found;
    let settled = &populations[cycle.start..];
    let kind = if settled.iter().all(|&population| population == 0) {
        PatternKind::Dies
    } else if displacement != Displacement::ZERO {
        PatternKind::Spaceship
    } else if cycle.period == 1 {
        PatternKind::StillLife
    } else {
        PatternKind::Oscillator
    };

    let mut identity = Identity::new(kind, start.board.generation, populations, Some(cycle));
    identity.rules = rule_ranges(start, cycle.start + cycle.period)?;
    if kind != PatternKind::Dies {
        identity.displacement = Some((displacement.dx, displacement.dy));
        identity.apgcode = naming::apgcode(start, kind, cycle, settled)?;
        identity.rhythm = Some(rhythm::rhythm(start, cycle, kind == PatternKind::Spaceship)?);
    }
    if settled.iter().sum::<u64>() <= MOST_CELLS {
        identity.objects = objects(start, found)?;
    }
    Ok(identity)
}

/// The objects of a pattern whose cells come back.
fn objects(
    start: Start<'_>,
    Recurrence { cycle, displacement }: Recurrence,
) -> Result<Option<Tally>> {
    let Some(mut counter) = Counter::new(start, cycle.period * start.world.phases())? else {
        return Ok(None);
    };
    let mut run = start.stepwise()?;
    run.advance(cycle.start as Generation)?;
    match displacement {
        Displacement::ZERO => counter.count_at_rest(&run.cells()?, run.generation(), Tally::new()),
        _ => counter.count_moving(&run.cells()?, run.generation()),
    }
}
