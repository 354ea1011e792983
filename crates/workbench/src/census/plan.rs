//! A census that is ready to run.

use super::report::{Report, Subject};
use crate::job::{Job, prepare};
use crate::lookup::Workbench;
use crate::paths::shown;
use crate::spec::{JobSpec, Settings, split_rule};
use rulelab_core::{BuiltInTopology, Cells, Error, Limits, Remedy, Result, World};
use rulelab_lab::Namer;
use rulelab_lab::census::{Fate, SoupRunner, Soups, Tally};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

const DEFAULT_ROOT: &str = "soup_";
const DEFAULT_STEPS: u64 = 100_000;
/// A rule is explosive if half of its first so many soups explode.
const FIRST_SOUPS: u64 = 16;
/// Some soups take a thousand times as long as most, so each thread gets several stretches.
const STRETCHES_PER_THREAD: u64 = 16;
/// The counts are also held as a report and as text.
const COPIES_OF_TALLY: u128 = 8;

/// Which soups to run. A scenario's `[census]` table makes some choices, and a front end may go over them.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    /// How many.
    pub soups: Option<u64>,
    /// What their names start with.
    pub root: Option<String>,
}

/// A census that is ready to run.
pub struct Census {
    soups: Soups,
    count: u64,
    subject: Subject,
    files: Vec<PathBuf>,
    warnings: Vec<Error>,
    /// Kept for what they have learned, each with the memory that it was given.
    runners: Mutex<Vec<(u64, SoupRunner)>>,
}

impl Census {
    /// The census of `spec`. A scenario with no `[census]` table gives only its rule.
    pub fn new(spec: &JobSpec, choices: Choices, workbench: &Workbench) -> Result<Self> {
        let own = spec.census.clone().unwrap_or_default();
        let Some(count) = choices.soups.or(own.soups) else {
            let error = Error::new("the number of soups is missing");
            return Err(error.with_remedy(Remedy::GiveSoups));
        };
        let mut job = prepare(spec, workbench)?;
        let mut layers = &spec.layers[..];
        if spec.is_scenario && spec.census.is_none() {
            layers = &layers[spec.file_layers..];
            let message = "only the scenario's rule is used, as it has no `[census]` table";
            job.warnings = vec![Error::new(message).in_file(&spec.name)];
            if !layers.iter().any(names_topology) {
                job.world = World::new(job.world.rule().clone(), BuiltInTopology::PLANE.into(), 0)?;
            }
        }

        let steps = layers.iter().rev().find_map(|layer| layer.generations);
        let soups = Soups::new(
            &job.world,
            choices.root.or(own.root).unwrap_or(DEFAULT_ROOT.to_owned()),
            layers.iter().rev().find_map(|layer| layer.symmetry).unwrap_or_default(),
            steps.map_or(DEFAULT_STEPS, |steps| u64::try_from(steps).unwrap_or(u64::MAX)),
        );
        let soups = soups
            .map_err(|error| if spec.is_scenario { error.in_file(&spec.name) } else { error })?;
        let subject = Subject {
            rule: job.world.rule().name().to_owned(),
            symmetry: soups.symmetry.name().to_owned(),
            root: soups.root.clone(),
            generations: soups.steps,
        };
        let mut files = spec.folder.used();
        files.retain(|path| shown(path) != spec.name);
        Ok(Self { soups, count, subject, files, warnings: job.warnings, runners: Mutex::default() })
    }

    /// How many soups it has.
    pub fn soups(&self) -> u64 {
        self.count
    }

    /// What it is a census of.
    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    /// The rule files and libraries that the counts depend on.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// What the user should know before it runs.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// The report of its first few soups, if they show the rule to be explosive.
    pub fn explosive(&self, workbench: &Workbench) -> Result<Option<Report>> {
        let mut tally = Tally::default();
        self.run(0..FIRST_SOUPS.min(self.count), &mut tally, workbench)?;
        let exploded = tally.unsettled.get(&Fate::Exploded).map_or(0, |found| found.count);
        let is_explosive = 2 * exploded >= tally.soups;
        Ok(is_explosive.then(|| Report { subject: self.subject.clone(), tally, is_explosive }))
    }

    /// Runs the soups with these numbers on all threads, and adds them to `tally`.
    pub fn run(&self, numbers: Range<u64>, tally: &mut Tally, workbench: &Workbench) -> Result<()> {
        let count = numbers.end - numbers.start;
        let length = count.div_ceil(STRETCHES_PER_THREAD * workbench.options.threads as u64).max(1);
        let run = |index: usize, share: &Workbench| {
            let first = numbers.start + index as u64 * length;
            self.run_stretch(first..numbers.end.min(first.saturating_add(length)), share)
        };
        let is_out_of_memory =
            |part: &Result<Tally>| part.as_ref().is_err_and(Error::is_out_of_memory);
        for part in
            workbench.map_within_memory(count.div_ceil(length) as usize, run, is_out_of_memory)
        {
            tally.add(&part?);
        }
        check_room(tally, &workbench.options.limits)
    }

    fn run_stretch(&self, numbers: Range<u64>, share: &Workbench) -> Result<Tally> {
        let memory = share.options.limits.memory_for_board();
        let runners = || self.runners.lock().unwrap_or_else(PoisonError::into_inner);
        runners().retain(|(given, _)| *given == memory);
        let idle = runners().pop();
        let mut runner = match idle {
            Some((_, runner)) => runner,
            None => SoupRunner::new(&self.soups, &share.options)?,
        };
        let tally = runner.run(numbers)?;
        runners().push((memory, runner));
        Ok(tally)
    }

    /// Runs all of it at once, unless the rule is explosive.
    pub fn report(&self, workbench: &Workbench) -> Result<Report> {
        if let Some(report) = self.explosive(workbench)? {
            return Ok(report);
        }
        let mut tally = Tally::default();
        self.run(0..self.count, &mut tally, workbench)?;
        Ok(Report::new(self.subject.clone(), tally))
    }

    /// A board with only the object that has this apgcode, if the code spells its cells.
    pub fn job_of(&self, code: &str) -> Result<Option<Job>> {
        let world = self.soups.world();
        let cells = Namer::of(world.rule())?.cells(code);
        Ok(cells.map(|cells| Job::new(world.clone(), world.board(cells, Cells::default(), 0))))
    }
}

fn names_topology(layer: &Settings) -> bool {
    layer.rule.as_ref().is_some_and(|rule| split_rule(rule).1.is_some())
}

fn check_room(tally: &Tally, limits: &Limits) -> Result<()> {
    limits.check_memory(COPIES_OF_TALLY * tally.held_bytes(), || "the counts of the census".into())
}
