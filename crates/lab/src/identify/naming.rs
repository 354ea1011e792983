//! The name that Catagolue gives a still life, an oscillator or a spaceship.

use super::identity::PatternKind;
use crate::objects::namer::{Namer, varies_with_place};
use crate::objects::periodic::MOST_CELLS;
use crate::sequence::Cycle;
use crate::start::Start;
use rulelab_core::{Board, Cells, Generation, Result};

/// Catagolue has no code for a larger object either.
const LONGEST_SIDE: i128 = 100_000;

/// The apgcode of an object that owes nothing to walls or edges. `populations` are those from the
/// start of its cycle on.
pub(super) fn apgcode(
    start: Start<'_>,
    kind: PatternKind,
    cycle: Cycle,
    populations: &[u64],
) -> Result<Option<String>> {
    // A code does not say where an object lies.
    if populations.iter().sum::<u64>() > MOST_CELLS || varies_with_place(start.world.rule()) {
        return Ok(None);
    }
    let namer = Namer::of(start.world.rule())?;
    Ok(phases(start, cycle)?.map(|phases| namer.code(&phases, kind == PatternKind::Spaceship)))
}

/// The cells at each step of the cycle, unless some step cannot have a code.
fn phases(start: Start<'_>, cycle: Cycle) -> Result<Option<Vec<Cells>>> {
    let mut run = start.stepwise()?;
    run.advance(cycle.start as Generation)?;

    let limits = start.limits().beside(run.held_bytes());
    let mut phases = Vec::new();
    let mut bytes = 0;
    for _ in 0..cycle.period {
        let board = run.board();
        if !can_have_code(&board, start.world.rule().range() as i128) {
            return Ok(None);
        }
        let phase = board.foreground().cells(&limits)?.into_owned();
        bytes += phase.held_bytes();
        limits.check_total(bytes, "finding the apgcode")?;
        phases.push(phase);
        run.advance(1)?;
    }
    Ok(Some(phases))
}

/// Whether the board has a pattern that is small enough, with no wall or edge within `range`.
fn can_have_code(board: &Board, range: i128) -> bool {
    let Some(area) = board.bounds() else { return false };
    let in_range = area.grown(range);
    let is_near_wall = board.walls.bounds().is_some_and(|walls| walls.overlaps(in_range));
    !is_near_wall && in_range.fits(board.extent) && area.width.max(area.height) <= LONGEST_SIDE
}
