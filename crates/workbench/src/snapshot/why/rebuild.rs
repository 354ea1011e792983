//! The old run, from its snapshot and from what the scenario still has.

use super::Rerun;
use crate::job::{Job, prepare};
use crate::lookup::Workbench;
use crate::sampling::Schedule;
use crate::snapshot::parse::{ParsedSnapshot, Sample};
use crate::snapshot::run::{Format, history_line};
use crate::spec::{BoardSource, JobSpec, Settings};
use rulelab_core::{Board, CheckedRule, Error, Generation, Result, UserText};

/// As much of the old run as could be found.
pub(super) struct Rebuilt {
    /// The old rule, if it is known for certain, or gives the old history.
    pub rule: Option<CheckedRule>,
    /// Whether the scenario's board is the old one, under the old seed, size and density.
    pub has_same_board: bool,
    /// Whether that board, run as the scenario now is but for those, fails to give the old cells.
    pub has_drifted: bool,
    pub run: Result<Rerun>,
}

impl Rebuilt {
    pub fn failed(error: Error) -> Self {
        Self { rule: None, has_same_board: false, has_drifted: false, run: Err(error) }
    }
}

/// An old rule, and whether the snapshot proves that it is the one.
struct Candidate {
    rule: CheckedRule,
    is_certain: bool,
}

/// The run of `old`. `current` is the job of `spec`, whose snapshot is `new`.
pub(super) fn old_run(
    old: &ParsedSnapshot,
    new: &ParsedSnapshot,
    spec: &JobSpec,
    current: &Job,
    workbench: &Workbench,
) -> Rebuilt {
    let candidate = old_rule(old, spec, current.world.rule(), workbench);
    let setting = as_it_was_set(old, new, spec, workbench);
    let is_old_start = |board: &Board| board.hash().to_string() == old.history[0].hash();
    let has_same_board = setting.as_ref().is_ok_and(|job| is_old_start(&job.board));

    let run = match (&candidate, setting) {
        (Ok(candidate), Ok(job)) => {
            // The old run may have been cut short because it took so long.
            let steps = old.steps().min(new.steps());
            run_again(old, steps, &candidate.rule, job, has_same_board, workbench)
        }
        (Err(error), _) => Err(error.clone()),
        (_, Err(error)) => Err(error.context("the old settings cannot be run")),
    };
    let rule = candidate.ok().filter(|one| one.is_certain || run.is_ok()).map(|one| one.rule);
    let has_drifted = has_same_board && run.as_ref().is_err_and(|error| *error == mismatch(old));
    Rebuilt { rule, has_same_board, has_drifted, run }
}

fn old_rule(
    old: &ParsedSnapshot,
    spec: &JobSpec,
    current: &CheckedRule,
    workbench: &Workbench,
) -> Result<Candidate> {
    let name = old.setting("rule").unwrap_or_default();
    let by_name = match name == current.name() {
        true => Ok(current.clone()),
        false => workbench.rule(&UserText::new(name), &spec.folder),
    };
    let Some(record) = &old.rule else {
        let rule =
            by_name.map_err(|_| Error::new(format!("the old rule `{name}` is not found")))?;
        return Ok(Candidate { is_certain: workbench.record_of(&rule).is_none(), rule });
    };

    let is_recorded =
        |rule: &CheckedRule| workbench.record_of(rule).is_some_and(|own| record.fits(&own, rule));
    let rule = by_name.ok().filter(is_recorded).or_else(|| record.rule(name, Some(current)));
    match rule {
        Some(rule) => Ok(Candidate { rule, is_certain: true }),
        None => Err(Error::new("the old snapshot does not list the old rule")),
    }
}

/// The scenario's job with the topology, the seed and the density that `old` gives.
fn as_it_was_set(
    old: &ParsedSnapshot,
    new: &ParsedSnapshot,
    spec: &JobSpec,
    workbench: &Workbench,
) -> Result<Job> {
    let changed = |key| old.setting(key).filter(|&value| new.setting(key) != Some(value));
    let mut settings = Settings {
        seed: changed("seed").and_then(|seed| seed.parse().ok()),
        source: changed("soup")
            .and_then(|density| density.parse().ok())
            .filter(|density| (0.0..=1.0).contains(density))
            .map(BoardSource::Random),
        ..Settings::default()
    };
    if let Some(topology) = changed("topology") {
        let (name, size) = topology
            .rsplit_once(", ")
            .filter(|(_, size)| size.contains(" x "))
            .unwrap_or((topology, ""));
        let (width, height) = size.split_once(" x ").unwrap_or_default();
        settings.topology = Some(UserText::new(name));
        settings.width = width.parse().ok().filter(|&width| width > 0);
        settings.height = height.parse().ok().filter(|&height| height > 0);
    }
    prepare(&spec.clone().with(spec.keeping_shares(settings)), workbench)
}

/// Runs the board of `job`, or else the one that `old` starts with, and holds it against `old`.
fn run_again(
    old: &ParsedSnapshot,
    steps: Generation,
    rule: &CheckedRule,
    mut job: Job,
    has_same_board: bool,
    workbench: &Workbench,
) -> Result<Rerun> {
    let first = old.history[0].generation;
    let shown = old.boards.first().filter(|board| board.sample.generation == first);
    let shown = shown.and_then(|board| board.panel.clone());
    let Board { mut content, mut walls, .. } = job.board;
    if let Some(panel) = shown {
        content = panel.cells.into();
        walls = panel.walls;
    } else if !has_same_board {
        let cells = old
            .start()
            .ok_or_else(|| Error::new("the old snapshot does not hold its starting board"))?;
        content = cells.into();
    }
    if old.setting("walls").is_none() {
        walls = Default::default();
    }

    job.world = job.world.under(rule.clone())?;
    job.board = job.world.board(content, walls, first);
    job.generations = Some(steps);
    if job.board.content.bounds().is_some_and(|area| !area.fits(job.board.extent)) {
        return Err(mismatch(old));
    }

    let stops = old.history.iter().map(|sample| sample.generation - first).collect();
    let last = job.sample(steps, &Schedule::At(stops), &workbench.options, |board| {
        let expected = old.history.iter().find(|sample| sample.generation == board.generation);
        let is_same = expected.is_none() || Sample::read(&history_line(board)).as_ref() == expected;
        if is_same { Ok(()) } else { Err(mismatch(old)) }
    })?;
    Ok(Rerun { job, last })
}

fn mismatch(old: &ParsedSnapshot) -> Error {
    Error::new(match old.format {
        Format::One => "a snapshot of format 1 has too little to rebuild the old run from",
        Format::Two => "the old snapshot has too little to rebuild the old run from",
    })
}
