//! Goes through every way that a small pattern can evolve.
//!
//! A transition is left open until some cell needs it, and then both of its results are tried. So
//! one path stands for all the rules that differ only in transitions that the pattern never uses.

use super::patch::{Patch, Symmetry};
use super::{Find, Listener, rule_of};
use rulelab_core::Result;

/// A bit for each transition.
pub(super) type Transitions = u128;

/// Which transition each 3 × 3 neighborhood is. Bit 3y + x of an index is the cell (x, y).
pub(super) type Classes = [u8; 512];

/// The longest side that leaves two columns free on each side of a row's word.
pub(super) const LONGEST_SIDE: usize = 60;
/// Progress is reported after so many generations.
const STEPS_TO_A_REPORT: u64 = 1 << 18;

/// What bounds a search.
#[derive(Clone, Copy)]
pub(super) struct Confines {
    pub width: u32,
    pub height: u32,
    pub steps: u64,
}

/// Whether the set bits of `mask` lie within `length` of one another.
fn spans_at_most(mask: u64, length: u32) -> bool {
    mask.checked_shr(mask.trailing_zeros() + length).unwrap_or(0) == 0
}

/// Where a path is.
#[derive(Clone, Copy)]
struct Place {
    step: u64,
    /// Of the pattern's top left, from where it started.
    offset: (i64, i64),
    /// The share of all branches that lie beyond it.
    share: f64,
}

/// What a neighborhood gives. Those of a few cells add up to a byte of live cells and one of open ones.
const DEAD: u16 = 0;
const LIVE: u16 = 1;
const OPEN: u16 = 1 << CELLS_AT_ONCE;
const CELLS_AT_ONCE: usize = 8;

/// The columns that those cells see, with bit x moved to bit 3x.
const SPREAD: [u32; 4 << CELLS_AT_ONCE] = {
    let mut spread = [0; _];
    let mut cells = 1;
    while cells < spread.len() {
        spread[cells] = spread[cells / 2] << 3 | cells as u32 & 1;
        cells += 1;
    }
    spread
};

/// An open transition, and the cells that wait for it.
#[derive(Clone, Copy)]
struct Choice<const N: usize> {
    transition: u8,
    cells: Patch<N>,
}

struct Walker<'a, const N: usize> {
    start: Patch<N>,
    /// A pattern never loses a symmetry, so one that gains any of these cannot come back.
    lacking: Vec<Symmetry>,
    confines: Confines,
    classes: &'a Classes,
    /// By transition: [`DEAD`], [`LIVE`] or [`OPEN`].
    results: [u16; 256],
    /// Those of each generation on the path, the latest last.
    choices: Vec<Choice<N>>,
    steps_taken: u64,
    share_done: f64,
    listener: &'a mut dyn Listener,
}

/// Tells `listener` of each way in which the pattern of these `rows` comes back. It must lie against
/// the top and the left, and fit its confines, and those [`LONGEST_SIDE`]. Only the `open`
/// transitions can give a live cell. `N` is at least two more than the confines' height, since a
/// generation may grow so much before it is found not to fit.
pub(super) fn walk<const N: usize>(
    rows: &[u64],
    confines: Confines,
    classes: &Classes,
    open: Transitions,
    listener: &mut dyn Listener,
) -> Result<()> {
    let mut start = Patch::<N>::EMPTY;
    for (y, &cells) in rows.iter().enumerate() {
        start.add_row(y, cells);
    }
    let is_open = |index: usize| open.checked_shr(index as u32).is_some_and(|rest| rest & 1 == 1);
    let results = std::array::from_fn(|index| if is_open(index) { OPEN } else { DEAD });
    let choices = Vec::new();
    let lacking = Symmetry::all().filter(|&symmetry| !start.has(symmetry)).collect();
    let mut walker = Walker {
        start,
        lacking,
        confines,
        classes,
        results,
        choices,
        steps_taken: 0,
        share_done: 0.0,
        listener,
    };
    walker.evolve(start, Place { step: 0, offset: (0, 0), share: 1.0 })
}

impl<const N: usize> Walker<'_, N> {
    fn fits(&self, columns: u64, lines: u64) -> bool {
        spans_at_most(columns, self.confines.width) && spans_at_most(lines, self.confines.height)
    }

    /// Steps `pattern` until it needs an open transition, and then tries each result.
    fn evolve(&mut self, mut pattern: Patch<N>, mut place: Place) -> Result<()> {
        let first_choice = self.choices.len();
        // Brent's way of finding a cycle: look back to ever later patterns.
        let mut earlier = pattern;
        let mut steps = 0u64;
        while place.step < self.confines.steps {
            self.count_step()?;
            let Some(next) = self.step(&pattern) else { break };
            if self.choices.len() > first_choice {
                let outcome = self.choose(first_choice, &next, place);
                self.choices.truncate(first_choice);
                return outcome;
            }
            match self.arrive(&next, &mut place)? {
                Some(later) if later != earlier => pattern = later,
                _ => break,
            }
            steps += 1;
            if steps.is_power_of_two() {
                earlier = pattern;
            }
        }
        self.share_done += place.share;
        Ok(())
    }

    fn count_step(&mut self) -> Result<()> {
        self.steps_taken += 1;
        if self.steps_taken.is_multiple_of(STEPS_TO_A_REPORT) {
            self.listener.passed(self.share_done)?;
        }
        Ok(())
    }

    /// The cells that are sure to be alive next, one further right and down, unless they do not fit.
    /// Those that need an open transition are added to the choices.
    fn step(&mut self, pattern: &Patch<N>) -> Option<Patch<N>> {
        let (old_width, old_height) = pattern.size();
        let width = old_width + 2;
        let height = old_height + 2;
        let mut next = Patch::EMPTY;
        let mut waiting = [0u64; N];
        let mut around = [0u64; 3];
        for (y, &row) in pattern.rows[..height].iter().enumerate() {
            around = [around[1], around[2], row << 2];
            let mut live = 0;
            for first in (0..width).step_by(CELLS_AT_ONCE) {
                let [alive, open] = self.results_from(around, first);
                live |= u64::from(alive) << first;
                waiting[y] |= u64::from(open) << first;
            }
            next.add_row(y, live);
        }
        if !self.fits(next.columns, next.lines) {
            return None;
        }

        let first_choice = self.choices.len();
        for (y, mut cells) in waiting.into_iter().enumerate().take(height) {
            while cells != 0 {
                let x = cells.trailing_zeros();
                let row = |above: usize| y.checked_sub(above).map_or(0, |y| pattern.rows[y] << 2);
                self.wait_for(self.class_at([row(2), row(1), row(0)], x), first_choice)
                    .add_row(y, 1 << x);
                cells &= cells - 1;
            }
        }
        Some(next)
    }

    /// Which of a few cells from column `first` on will be alive, and which are open.
    fn results_from(&self, around: [u64; 3], first: u32) -> [u8; 2] {
        let [above, own, below] = around.map(|row| SPREAD[(row >> first) as usize % SPREAD.len()]);
        // Nine bits in a row are a neighborhood, mirrored in its diagonal, which keeps its class.
        let columns = above | own << 1 | below << 2;
        let mut results = 0;
        for x in 0..CELLS_AT_ONCE {
            let class = self.classes[(columns >> (3 * x)) as usize % self.classes.len()];
            results |= self.results[usize::from(class)] << x;
        }
        results.to_le_bytes()
    }

    fn class_at(&self, [above, own, below]: [u64; 3], x: u32) -> u8 {
        self.classes[(above >> x & 7 | (own >> x & 7) << 3 | (below >> x & 7) << 6) as usize]
    }

    /// The cells that wait for `transition`, among the choices from `first_choice` on.
    fn wait_for(&mut self, transition: u8, first_choice: usize) -> &mut Patch<N> {
        let known =
            self.choices[first_choice..].iter().position(|choice| choice.transition == transition);
        let index = known.map_or(self.choices.len(), |index| first_choice + index);
        if known.is_none() {
            self.choices.push(Choice { transition, cells: Patch::EMPTY });
        }
        &mut self.choices[index].cells
    }

    /// Tries both results of each choice from `index` on. `next` has the cells that are alive so far.
    fn choose(&mut self, index: usize, next: &Patch<N>, mut place: Place) -> Result<()> {
        let Some(Choice { transition, cells }) = self.choices.get(index) else {
            return match self.arrive(next, &mut place)? {
                Some(pattern) => self.evolve(pattern, place),
                None => {
                    self.share_done += place.share;
                    Ok(())
                }
            };
        };
        let transition = usize::from(*transition);
        if self.fits(next.columns | cells.columns, next.lines | cells.lines)
            && !self.would_expand(transition)
        {
            place.share /= 2.0;
            let larger = next.joined(cells);
            self.results[transition] = LIVE;
            self.choose(index + 1, &larger, place)?;
        }
        self.results[transition] = DEAD;
        self.choose(index + 1, next, place)?;
        self.results[transition] = OPEN;
        Ok(())
    }

    /// With birth on both 1e and 2a, every pattern grows on all sides for ever: the cell beyond the
    /// first of an outermost row sees one or the other.
    fn would_expand(&self, transition: usize) -> bool {
        let [one_edge, two_adjacent] =
            [0b010, 0b011].map(|top_row| usize::from(self.classes[top_row]));
        transition == one_edge && self.results[two_adjacent] == LIVE
            || transition == two_adjacent && self.results[one_edge] == LIVE
    }

    /// Whether `pattern` is too small to be the start, and can never grow: no cell is born of
    /// neighbors that all lie on one side of it.
    fn has_shrunk(&self, pattern: &Patch<N>) -> bool {
        let (width, height) = pattern.size();
        let (start_width, start_height) = self.start.size();
        (width < start_width || height < start_height)
            && self.classes[..8].iter().all(|&top_row| self.results[usize::from(top_row)] == DEAD)
    }

    /// Moves `place` on to the generation `next`, and gives that unless the path ends there.
    fn arrive(&mut self, next: &Patch<N>, place: &mut Place) -> Result<Option<Patch<N>>> {
        if next.columns == 0 {
            return Ok(None);
        }
        place.step += 1;
        place.offset.0 += i64::from(next.columns.trailing_zeros()) - 1;
        place.offset.1 += i64::from(next.lines.trailing_zeros()) - 1;
        let pattern = next.in_corner();
        if pattern != self.start {
            let is_trapped = self.has_shrunk(&pattern)
                || self.lacking.iter().any(|&symmetry| pattern.has(symmetry));
            return Ok((!is_trapped).then_some(pattern));
        }

        let with = |wanted: u16| {
            let indices =
                (0..Transitions::BITS).filter(|&index| self.results[index as usize] == wanted);
            indices.map(|index| 1 << index).sum()
        };
        let live: Transitions = with(LIVE);
        let found = Find {
            least: rule_of(live),
            greatest: rule_of(live | with(OPEN)),
            period: place.step,
            displacement: place.offset,
        };
        self.listener.found(found)?;
        Ok(None)
    }
}
