//! The least and greatest rule in which a pattern does the same: whatever transitions it never uses
//! are free.

use crate::family;
use crate::start::Start;
use rulelab_core::{Cells, Extent, Point, Result, World};
use rulelab_rules::{Lattice, LifeLike, Masks, Transition};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::ops::RangeInclusive;

/// Up to this many cells, the cases of a board are all held at once.
const FEW_CASES: usize = 1 << 14;

/// Every rule between these two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleRange {
    /// `totalistic` or `isotropic`.
    pub family: &'static str,
    /// The rule with every free transition off.
    pub least: String,
    /// The rule with every free transition on.
    pub greatest: String,
}

/// What a Life-like rule is asked about one cell. The default is empty space.
#[derive(Clone, Copy, Default)]
struct Case {
    is_alive: bool,
    /// A bit for each of the lattice's offsets, set if that neighbor is alive.
    mask: u8,
}

/// The ranges in which the first `steps` steps are the same.
pub(super) fn rule_ranges(start: Start<'_>, steps: usize) -> Result<Vec<RuleRange>> {
    let own = start.world.rule();
    let found = match LifeLike::recognize(own)? {
        Some(rule) => Some(rule),
        // Only cells of two states are stored as differences from a live background.
        None => family::generations(own)?.filter(|rule| !rule.birth().contains(0)),
    };
    let Some(rule) = found else { return Ok(Vec::new()) };
    let used = used_masks(start, rule.lattice, steps)?;

    let mut ranges = Vec::new();
    if rule.is_totalistic() {
        ranges.push(range("totalistic", rule, rule.lattice.counts(), used));
    }
    if rule.lattice == Lattice::Moore {
        ranges.push(range("isotropic", rule, rule.lattice.finest(), used));
    }
    Ok(ranges)
}

/// The range around `rule` in a family whose rules are made of these `transitions`.
fn range(
    family: &'static str,
    rule: LifeLike,
    transitions: &[Transition],
    used: [Masks; 2],
) -> RuleRange {
    let mut least = rule;
    let mut greatest = rule;
    for (state, used) in used.into_iter().enumerate() {
        for free in transitions.iter().filter(|transition| !used.meets(transition.masks)) {
            least.alive_next[state] = least.alive_next[state] & !free.masks;
            greatest.alive_next[state] = greatest.alive_next[state] | free.masks;
        }
    }
    RuleRange { family, least: least.to_string(), greatest: greatest.to_string() }
}

/// For a cell in each state, the masks of neighbors that occur in the first `steps` steps.
pub fn used_masks(start: Start<'_>, lattice: Lattice, steps: usize) -> Result<[Masks; 2]> {
    let all_neighbors = lattice.masks().last().unwrap_or(0);
    let mut is_used = [[false; 256]; 2];
    let mut run = start.stepwise()?;
    for _ in 0..steps {
        // Cells are stored as differences from the background, and the rule sees true states.
        let is_inverted = start.world.stored_background().at(run.generation()) == 1;
        let inversion = if is_inverted { all_neighbors } else { 0 };
        let (live, inert) = live_and_inert(run.cells()?, &start.board.walls);
        visit_cases(start.world, lattice, &live, &inert, |case| {
            let state = usize::from(case.is_alive != is_inverted);
            is_used[state][usize::from(case.mask ^ inversion)] = true;
        })?;
        // A soup soon uses every transition, and visiting its cells costs far more than a step.
        let uses_all = |used: Masks| lattice.finest().iter().all(|part| used.meets(part.masks));
        if is_used.iter().map(masks).all(uses_all) {
            break;
        }
        run.advance(1)?;
    }
    Ok(is_used.each_ref().map(masks))
}

/// A dying cell is like a wall: its neighbors read it as dead, and it takes no transition.
fn live_and_inert(cells: Cells, walls: &Cells) -> (Cells, Cow<'_, Cells>) {
    if cells.planes() <= 1 {
        return (cells, Cow::Borrowed(walls));
    }
    let live = cells.only(1);
    let mut inert = walls.clone();
    inert.overlay(&cells.difference(&live));
    (live, Cow::Owned(inert))
}

fn masks(is_used: &[bool; 256]) -> Masks {
    (0..=u8::MAX).filter(|&mask| is_used[usize::from(mask)]).collect()
}

/// Shows `visit` the case of every cell that is no wall, as stored, and empty space once.
fn visit_cases(
    world: &World,
    lattice: Lattice,
    cells: &Cells,
    walls: &Cells,
    mut visit: impl FnMut(Case),
) -> Result<()> {
    let extent = world.extent();
    let mut visited = 0;
    let mut visit_if_open = |(cell, case): (Point, Case)| {
        if extent.contains(cell) && walls.get(cell) == 0 {
            visited += 1;
            visit(case);
        }
    };

    let mut cases = FxHashMap::default();
    for neighbor in live_border(world, cells)? {
        add_neighbor(&mut cases, lattice, neighbor);
    }
    let mut most_held = FEW_CASES;
    for (cell, _) in cells.iter() {
        cases.entry(cell).or_default().is_alive = true;
        add_neighbor(&mut cases, lattice, cell);
        if cases.len() > most_held {
            // Cells come row by row, so a case that is two rows up has all its neighbors.
            for complete in cases.extract_if(|other, _| other.y < cell.y - 1) {
                visit_if_open(complete);
            }
            most_held = FEW_CASES.max(2 * cases.len());
        }
    }
    for complete in cases {
        visit_if_open(complete);
    }

    let has_empty_space = extent.size().is_none_or(|(width, height)| {
        visited + walls.population() < u64::from(width) * u64::from(height)
    });
    if has_empty_space {
        visit(Case::default());
    }
    Ok(())
}

/// Adds a live `neighbor` to the case of each cell that sees it.
fn add_neighbor(cases: &mut FxHashMap<Point, Case>, lattice: Lattice, neighbor: Point) {
    for (bit, offset) in lattice.offsets().iter().enumerate() {
        let x = neighbor.x - i64::from(offset.dx);
        let y = neighbor.y - i64::from(offset.dy);
        cases.entry(Point::new(x, y)).or_default().mask |= 1 << bit;
    }
}

/// The points just off the board that stand for live cells.
fn live_border(world: &World, cells: &Cells) -> Result<Vec<Point>> {
    let extent = world.extent();
    if extent == Extent::PLANE {
        return Ok(Vec::new());
    }
    let Some(pattern) = cells.bounds() else { return Ok(Vec::new()) };
    let columns = border_span(extent.width, pattern.x, pattern.right());
    let rows = border_span(extent.height, pattern.y, pattern.bottom());

    let mut border = Vec::new();
    for y in [*rows.start(), *rows.end()] {
        border.extend(columns.clone().map(|x| Point::new(x, y)));
    }
    for x in [*columns.start(), *columns.end()] {
        border.extend(rows.clone().map(|y| Point::new(x, y)));
    }
    border.retain(|&point| !extent.contains(point));

    let sources = world.topology().locate(&border)?;
    let is_alive = |source: Option<Point>| source.is_some_and(|cell| cells.get(cell) != 0);
    let live = border.into_iter().zip(sources).filter(|&(_, source)| is_alive(source));
    Ok(live.map(|(point, _)| point).collect())
}

/// A finite axis and one more at each end, or the pattern's part of an infinite axis.
fn border_span(length: Option<u32>, pattern_start: i128, pattern_end: i128) -> RangeInclusive<i64> {
    match length {
        Some(length) => -1..=length.into(),
        None => pattern_start as i64..=pattern_end as i64 - 1,
    }
}
