//! Sorts a board into objects that never meet, if that is all that it is.

use crate::objects::clusters::tight_clusters;
use crate::objects::known::Known;
use crate::objects::object::Placed;
use rulelab_core::{LiveCell, Result};

/// Some objects fall apart for a while, so cells that are none by themselves are put together with
/// all that lies ever farther away. These are in ranges of the rule.
const REACHES: [i64; 4] = [2, 4, 8, 16];

/// How hard to try.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub longest_period: u64,
    /// Whether to run all that is left as one object, such as a spaceship between two mirrors.
    pub is_thorough: bool,
}

/// The objects that `cells` are, which are of a generation at which the world's period starts.
pub(super) fn objects(
    cells: Vec<LiveCell>,
    attempt: Attempt,
    known: &mut Known,
) -> Result<Option<Vec<Placed>>> {
    let range = known.range();
    let mut sorting = Sorting {
        known,
        longest_period: attempt.longest_period,
        placed: Vec::new(),
        strays: cells,
    };
    for reach in REACHES.map(|reach| reach * range as i64) {
        if sorting.strays.is_empty() {
            break;
        }
        let strays = sorting.take_strays(|placed, strays| placed.is_near(strays, reach));
        sorting.place(tight_clusters(&strays, reach))?;
    }

    if attempt.is_thorough && !sorting.is_done() {
        let escaping: Vec<bool> =
            sorting.placed.iter().map(|own| own.moves() && !sorting.may_be_hit(own)).collect();
        let mut escaping = escaping.into_iter();
        let rest = sorting.take_strays(|_, _| escaping.next() == Some(false));
        sorting.place(vec![rest])?;
    }
    Ok(sorting.is_done().then_some(sorting.placed))
}

struct Sorting<'a> {
    known: &'a mut Known,
    longest_period: u64,
    /// None of them is beside another.
    placed: Vec<Placed>,
    /// The cells that are in no object so far.
    strays: Vec<LiveCell>,
}

impl Sorting<'_> {
    /// The strays in order, with the cells of each object that `belongs` with them.
    fn take_strays(
        &mut self,
        mut belongs: impl FnMut(&Placed, &[LiveCell]) -> bool,
    ) -> Vec<LiveCell> {
        let mut cells = std::mem::take(&mut self.strays);
        // This sort is quick where most are in order already.
        cells.sort();
        let taken: Vec<Placed> =
            self.placed.extract_if(.., |placed| belongs(placed, &cells)).collect();
        if !taken.is_empty() {
            cells.extend(taken.iter().flat_map(|placed| placed.after(0)));
            cells.sort_unstable();
        }
        cells
    }

    fn place(&mut self, mut clusters: Vec<Vec<LiveCell>>) -> Result<()> {
        let range = self.known.range();
        while let Some(cluster) = clusters.pop() {
            let Some(new) = self.known.find(&cluster, 0, self.longest_period)? else {
                self.strays.extend(cluster);
                continue;
            };
            // Two that come near in some phase may disturb one another, so they are run together.
            match self.placed.iter().position(|other| other.is_beside(&new, range)) {
                Some(index) => {
                    let mut both = cluster;
                    both.extend(self.placed.swap_remove(index).after(0));
                    both.sort_unstable();
                    clusters.push(both);
                }
                None => self.placed.push(new),
            }
        }
        Ok(())
    }

    fn may_be_hit(&self, own: &Placed) -> bool {
        self.placed.iter().any(|other| own.may_hit(other, self.known.range()))
    }

    fn is_done(&self) -> bool {
        self.strays.is_empty() && !self.placed.iter().any(|own| own.moves() && self.may_be_hit(own))
    }
}
