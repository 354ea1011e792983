//! Splits a periodic pattern into the smallest parts that evolve the same by themselves.
//!
//! Cells that touch, in one generation or from one to the next, are an *island*, which is never
//! split. Islands may need one another to keep a cell from being born, so sets of them are tried.

use super::links::Links;
use super::periodic::{Alone, Periodic};
use rulelab_core::questions::Stepping;
use rulelab_core::{CheckedRule, Generation, LiveCell, Result};
use rustc_hash::{FxHashMap, FxHashSet};

/// More islands that all need others are left as one object, since each set of them is tried.
const MOST_ENTANGLED: usize = 12;

/// Some cells in each step of the period, and in the first of the next.
type Part = Vec<Vec<LiveCell>>;

/// The first phase of each part of `whole`, which starts at `generation`.
pub(super) fn separate(
    alone: &mut Alone,
    whole: &Periodic,
    generation: Generation,
) -> Result<Vec<Vec<LiveCell>>> {
    let mut islands = islands(whole, alone.world.rule(), generation);
    if islands.len() == 1 {
        return Ok(vec![whole.phases[0].clone()]);
    }
    let mut trial = Trial { alone, generation };
    let mut parts = Vec::new();

    // Most islands need no other, and no other needs them.
    let mut index = 0;
    while index < islands.len() {
        let others = islands.iter().enumerate().filter(|&(other, _)| other != index);
        if trial.holds([&islands[index]])? && trial.holds(others.map(|(_, island)| island))? {
            parts.push(islands.remove(index).swap_remove(0));
        } else {
            index += 1;
        }
    }

    let all = match islands.len() {
        count @ ..=MOST_ENTANGLED => (1 << count) - 1,
        _ => {
            parts.push(joined(&islands, 0));
            return Ok(parts);
        }
    };
    let mut sets = Sets { trial, islands: &islands, known: FxHashMap::default() };
    for set in sets.partition(all)?.unwrap_or(vec![all]) {
        parts.push(joined(members(&islands, set), 0));
    }
    Ok(parts)
}

/// Which cells touch.
enum Touch {
    /// Those that are this far apart.
    Neighbors(FxHashSet<(i64, i64)>),
    /// Those of one block.
    Blocks,
}

impl Touch {
    fn of(rule: &CheckedRule) -> Self {
        if rule.stepping() == Stepping::Blocks {
            return Self::Blocks;
        }
        let mut offsets = FxHashSet::from_iter([(0, 0)]);
        for at in &rule.info().neighborhood {
            let (dx, dy) = (i64::from(at.dx), i64::from(at.dy));
            offsets.extend([(dx, dy), (-dx, -dy)]);
        }
        Self::Neighbors(offsets)
    }

    /// Whether two cells touch in the step from `generation`.
    fn joins(&self, a: LiveCell, b: LiveCell, generation: Generation) -> bool {
        match self {
            Self::Neighbors(offsets) => offsets.contains(&(b.x - a.x, b.y - a.y)),
            Self::Blocks => {
                let block = |at: i64| (at - (generation % 2) as i64).div_euclid(2);
                block(a.x) == block(b.x) && block(a.y) == block(b.y)
            }
        }
    }
}

fn islands(whole: &Periodic, rule: &CheckedRule, first: Generation) -> Vec<Part> {
    let range = rule.range() as i64;
    let touch = Touch::of(rule);

    let period = whole.phases.len();
    let steps: Part = (0..=period).map(|step| whole.after(step as u64).collect()).collect();
    // The number of each step's first cell. The last step has the cells of the first.
    let mut firsts = vec![0; period + 1];
    for step in 1..period {
        firsts[step] = firsts[step - 1] + steps[step - 1].len();
    }

    let mut links = Links::new(whole.phases.iter().map(Vec::len).sum());
    for (step, generation) in (0..period).zip(first..) {
        for (&cell, number) in steps[step].iter().zip(firsts[step]..) {
            for other in [step, step + 1] {
                for index in LiveCell::rows(&steps[other], cell.y - range..=cell.y + range) {
                    let near = steps[other][index];
                    if (near.x - cell.x).abs() <= range && touch.joins(cell, near, generation) {
                        links.join(number, firsts[other] + index);
                    }
                }
            }
        }
    }

    let (groups, count) = links.into_groups();
    let mut islands = vec![vec![Vec::new(); period + 1]; count];
    for (step, cells) in steps.into_iter().enumerate() {
        for (cell, &group) in cells.into_iter().zip(&groups[firsts[step]..]) {
            islands[group][step].push(cell);
        }
    }
    islands
}

fn joined<'a>(parts: impl IntoIterator<Item = &'a Part>, step: usize) -> Vec<LiveCell> {
    let mut cells: Vec<LiveCell> =
        parts.into_iter().flat_map(|part| &part[step]).copied().collect();
    cells.sort_unstable();
    cells
}

/// The islands that have a bit in `set`.
fn members(islands: &[Part], set: u32) -> impl Iterator<Item = &Part> {
    islands
        .iter()
        .enumerate()
        .filter(move |(index, _)| set >> index & 1 == 1)
        .map(|(_, island)| island)
}

struct Trial<'a> {
    alone: &'a mut Alone,
    generation: Generation,
}

impl Trial<'_> {
    /// Whether these islands together evolve the same without the others.
    fn holds<'p>(&mut self, islands: impl IntoIterator<Item = &'p Part>) -> Result<bool> {
        let islands: Vec<&Part> = islands.into_iter().collect();
        let Some(steps) = islands.first().map(|island| island.len()) else { return Ok(true) };
        let steps = (0..steps).map(|step| joined(islands.iter().copied(), step));
        self.alone.evolves(steps, self.generation)
    }
}

/// Sets of a few islands, a bit to each.
struct Sets<'a> {
    trial: Trial<'a>,
    islands: &'a [Part],
    /// Whether each set that has been tried holds.
    known: FxHashMap<u32, bool>,
}

impl Sets<'_> {
    fn holds(&mut self, set: u32) -> Result<bool> {
        if let Some(&holds) = self.known.get(&set) {
            return Ok(holds);
        }
        let holds = self.trial.holds(members(self.islands, set))?;
        self.known.insert(set, holds);
        Ok(holds)
    }

    /// Sets that hold and make up `all`. Taking the smallest first leaves none that can be split.
    fn partition(&mut self, all: u32) -> Result<Option<Vec<u32>>> {
        if all == 0 {
            return Ok(Some(Vec::new()));
        }
        let lowest = 1 << all.trailing_zeros();
        let mut sets: Vec<u32> =
            (1..=all).filter(|set| set & !all == 0 && set & lowest != 0).collect();
        sets.sort_by_key(|set| set.count_ones());
        for set in sets {
            if self.holds(set)?
                && let Some(mut rest) = self.partition(all & !set)?
            {
                rest.push(set);
                return Ok(Some(rest));
            }
        }
        Ok(None)
    }
}
