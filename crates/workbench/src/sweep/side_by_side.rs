//! Runs the cases of a sweep that are small and Life-like in the lanes of one vector.

use super::cases::Sweep;
use super::layout::{Results, name_case};
use super::running::Finished;
use crate::job::Job;
use crate::lookup::Workbench;
use crate::measure::Measures;
use rulelab_core::Result;
use rulelab_lab::{Ending, SideBySide};
use std::ops::Range;

impl Sweep {
    /// For each of `cases`, what came of it. One that does not suit, or fails, is left to run alone.
    pub(super) fn run_side_by_side(
        &self,
        cases: Range<u64>,
        workbench: &Workbench,
    ) -> Vec<Option<Finished>> {
        let count = cases.clone().count();
        let mut finished = Vec::new();
        // What is done case by case after the run would keep too few threads busy.
        let is_plain = !self.is_measured() && !self.identifies && !self.has_expectations();
        if is_plain && count >= SideBySide::FEWEST * workbench.options.threads {
            let run = |index: usize, share: &Workbench| {
                let first = cases.start + (index * SideBySide::MOST) as u64;
                self.run_group(first..cases.end.min(first + SideBySide::MOST as u64), share)
            };
            let groups =
                workbench.map_within_memory(count.div_ceil(SideBySide::MOST), run, |_| false);
            finished.extend(groups.into_iter().flatten());
        }
        finished.resize_with(count, || None);
        finished
    }

    fn run_group(&self, cases: Range<u64>, workbench: &Workbench) -> Vec<Option<Finished>> {
        let mut finished: Vec<_> = cases.clone().map(|_| None).collect();
        let options = &workbench.options;
        let side_by_side = SideBySide { steps: self.steps, window: self.window };
        let mut jobs = Vec::new();
        for case in cases.clone() {
            // Large boards must not be held by the hundred.
            match self.job(case, workbench) {
                Ok(job) if side_by_side.suits(job.start(options)) => {
                    jobs.push((case, job));
                }
                _ if jobs.is_empty() => return finished,
                _ => {}
            }
        }

        let starts: Vec<_> = jobs.iter().map(|(_, job)| job.start(options)).collect();
        for ((case, job), ending) in jobs.iter().zip(side_by_side.endings(&starts)) {
            let finish = |ending| self.finish(*case, job, ending, workbench).ok();
            finished[(case - cases.start) as usize] = ending.and_then(finish);
        }
        finished
    }

    fn finish(
        &self,
        number: u64,
        job: &Job,
        ending: Ending,
        workbench: &Workbench,
    ) -> Result<Finished> {
        let case = name_case(number, &self.spec, &self.axes.settings(number), Some(job));
        let results =
            Results { ending, window: self.window, identity: None, measures: Measures::default() };
        self.check(case, job, &results, None, workbench)
    }
}
