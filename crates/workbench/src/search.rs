//! Every rule in which a job's pattern comes back.

use crate::job::Job;
use crate::sampling::Progress;
use crate::spec::Size;
use rulelab_core::{Bounds, Error, Limits, Result};
use rulelab_formats::rle;
use rulelab_lab::rule_search::{self, Listener, RuleSearch};
use serde::Serialize;

/// Progress is counted in so many parts.
const PARTS: u128 = 1_000_000;

/// One evolution in which the pattern comes back. Its fields are the keys of the command's JSON.
#[derive(Clone, Debug, Serialize)]
pub struct Find {
    /// The rule with every transition off that the evolution does not use.
    pub least: String,
    /// The rule with all of those on.
    pub greatest: String,
    /// When it first comes back.
    pub period: u64,
    /// How far it has moved then, as (dx, dy).
    pub displacement: (i64, i64),
}

/// A search that is ready to run.
pub struct Search {
    search: RuleSearch,
    area: Bounds,
    /// The pattern's lines of RLE.
    runs: String,
    /// What the user should know.
    pub warnings: Vec<Error>,
}

impl Search {
    /// For the pattern of `job`, whatever its rule, to come back within `steps` and stay `within` a box.
    pub fn new(job: &Job, within: Size, steps: u64, limits: &Limits) -> Result<Self> {
        let board = &job.board;
        if !board.walls.is_empty() {
            return Err(Error::new(
                "a search takes no walls, since its box moves with the pattern",
            ));
        }
        let pattern = board.foreground().cells(limits)?.into_owned();
        let search = RuleSearch::new(&pattern, within.width, within.height, steps)?;
        let area = pattern.bounds().expect("an empty pattern is refused");

        let mut warnings = Vec::new();
        if board.extent.width.or(board.extent.height).is_some() {
            warnings.push(Error::new("the topology has no effect, as a search is on the plane"));
        }
        let runs = rle::lines(&pattern, area.corner(), false).collect::<Vec<_>>().join("\n");
        Ok(Self { search, area, runs, warnings })
    }

    /// Hands each find to `take` as it comes.
    pub fn run(&self, progress: &dyn Progress, take: impl FnMut(Find) -> Result<()>) -> Result<()> {
        self.search.run(&mut Relay { progress, take })
    }

    /// The pattern under the least rule of `find`, as RLE.
    pub fn rle(&self, find: &Find) -> String {
        let Find { least, greatest, period, displacement: (dx, dy) } = find;
        let what = match rulelab_lab::speed(find.displacement, *period) {
            Some(speed) => {
                format!("A {speed} spaceship of period {period}, which moves by ({dx}, {dy})")
            }
            None if *period == 1 => "A still life".to_owned(),
            None => format!("An oscillator of period {period}"),
        };
        let Bounds { width, height, .. } = self.area;
        format!(
            "#C {what}\n#C The same in every rule up to {greatest}\n\
             x = {width}, y = {height}, rule = {least}\n{}\n",
            self.runs
        )
    }
}

struct Relay<'a, F> {
    progress: &'a dyn Progress,
    take: F,
}

impl<F: FnMut(Find) -> Result<()>> Listener for Relay<'_, F> {
    fn found(&mut self, find: rule_search::Find) -> Result<()> {
        let rule_search::Find { least, greatest, period, displacement } = find;
        (self.take)(Find {
            least: least.to_string(),
            greatest: greatest.to_string(),
            period,
            displacement,
        })
    }

    fn passed(&mut self, share: f64) -> Result<()> {
        self.progress.report((share * PARTS as f64) as u128, PARTS);
        self.progress.check()
    }
}
