//! Names a pattern that grows steadily, by the part of it that is no object.
//!
//! That part is the gun's or the puffer's engine. Once it has come back, whatever objects the board
//! has gained are what it emits in a period.

use super::counter::{Counter, Tally};
use super::identity::{Growth, GrowthKind};
use crate::objects::motion::Displacement;
use crate::start::Start;
use rulelab_core::{Cells, Generation, Point, Result, State};

/// The longest period of something that is emitted.
const LONGEST_EMITTED: usize = 256;
/// The engine's period divides one of the first so many multiples of the population's.
const MOST_MULTIPLES: usize = 4;

/// How `cells` grow from `generation` on, if their population's growth has this `period`.
pub(super) fn growth(
    start: Start<'_>,
    cells: &Cells,
    generation: Generation,
    period: usize,
) -> Result<Growth> {
    let other = Growth::new(GrowthKind::Other, Some(period as u64));
    let Some(mut counter) = Counter::new(start, LONGEST_EMITTED)? else { return Ok(other) };
    let (objects, engine) = counter.sort_out(cells, generation)?;
    let Some(home) = engine.bounds() else { return Ok(other) };

    let mut run = start.stepwise_from(cells.clone(), generation)?;
    let may_be_period =
        |steps: &usize| (1..=MOST_MULTIPLES).any(|times| (times * period).is_multiple_of(*steps));
    for steps in (1..=MOST_MULTIPLES * period).filter(may_be_period) {
        run.advance(generation + steps as Generation - run.generation())?;
        let later = run.cells()?;
        // This costs far less than sorting out.
        if !holds_copy(&later, &engine) {
            continue;
        }
        let (later_objects, later_engine) = counter.sort_out(&later, run.generation())?;
        let Some(area) = later_engine.bounds() else { continue };
        let Displacement { dx, dy } = Displacement::between(home.corner(), area.corner());
        if engine.clone().moved(dx, dy) != later_engine {
            continue;
        }
        let Some(emits) = gain(&objects, later_objects) else { continue };
        let kind = match emits.keys().all(|code| code.starts_with("xq")) {
            _ if (dx, dy) == (0, 0) => GrowthKind::Gun,
            true => GrowthKind::Rake,
            false => GrowthKind::Puffer,
        };
        return Ok(Growth {
            kind,
            period: Some(steps as u64),
            displacement: Some((dx, dy)),
            emits,
        });
    }
    Ok(other)
}

/// Whether all of `part`, moved somewhere, is among `cells`.
fn holds_copy(cells: &Cells, part: &Cells) -> bool {
    let part: Vec<(Point, State)> = part.iter().collect();
    let Some(&(first, _)) = part.first() else { return true };
    cells.iter().any(|(image, _)| {
        let Displacement { dx, dy } = Displacement::between(first, image);
        part.iter().all(|&(at, state)| cells.get(Point::new(at.x + dx, at.y + dy)) == state)
    })
}

/// What `later` has beyond `earlier`, if it has more and has lost nothing.
fn gain(earlier: &Tally, mut later: Tally) -> Option<Tally> {
    for (code, count) in earlier {
        let own = later.get_mut(code)?;
        *own = own.checked_sub(*count)?;
    }
    later.retain(|_, count| *count > 0);
    (!later.is_empty()).then_some(later)
}
