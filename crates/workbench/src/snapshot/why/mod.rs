//! Why a snapshot has changed.
//!
//! The old run is rebuilt from the old snapshot where that can be done, and is believed only if it
//! gives the history that the snapshot has. All else is read from the two texts. What neither
//! shows is said to be unknown.

mod causes;
mod rebuild;
mod rule_change;

pub use causes::Cause;

use super::evaluate::passes;
use super::parse::ParsedSnapshot;
use super::run::{self, Format};
use crate::census;
use crate::job::{Job, prepare};
use crate::lookup::Workbench;
use crate::panel::{Panel, symbol, view_of};
use crate::scenario::Scenario;
use crate::terms::Terms;
use rulelab_core::{Board, Bounds, CheckedRule, Error, Generation, Result, State};
use rulelab_lab::{CellStep, Divergence};

/// The most bytes of boards that are stepped through, one generation at a time, to find the first
/// that differs. It takes a second or so.
const MOST_COMPARED: u128 = 1 << 31;
/// What a generation costs beside its board, in the same units.
const COST_OF_A_STEP: u128 = 1 << 12;
/// The longest side of the part that is kept of a large board.
const LARGEST_PART: i128 = 160;

/// What is known of a change.
#[derive(Clone, Debug, Default)]
pub struct Why {
    /// What was changed. Snapshots with the same causes have changed for the same reason.
    pub causes: Vec<Cause>,
    /// When the runs began to differ, in a sentence.
    pub onset: Option<String>,
    /// The first generation that differs, if that is known.
    pub parting: Option<Generation>,
    /// The first cell that differs.
    pub first_cell: Option<FirstCell>,
    /// Why the old run cannot be rebuilt, if that leaves something unknown.
    pub unknown: Option<String>,
    /// Which character stands for which named state, as in `. ground, O tree`.
    pub key: Option<String>,
    /// Where the last boards differ most, if the snapshots are too large to hold their cells.
    pub last_boards: Option<LastBoards>,
}

/// The first cell in which two runs differ.
#[derive(Clone, Debug)]
pub struct FirstCell {
    /// What the old run and the new one saw around it, and made of it.
    pub steps: [CellStep; 2],
    /// That in a sentence.
    pub sentence: String,
}

/// A part of the last board of each run.
#[derive(Clone, Debug)]
pub struct LastBoards {
    /// Old and new.
    pub panels: [Panel; 2],
    /// How many cells of the whole boards differ.
    pub differing: u64,
}

/// The runs behind two snapshots, or why each cannot be had.
pub struct Runs {
    /// That of the accepted one.
    pub old: Result<Job>,
    /// That of the other.
    pub new: Result<Job>,
}

/// A job that has been run, and found to give its snapshot.
struct Rerun {
    job: Job,
    last: Board,
}

/// Why `new`, the snapshot of `scenario`, differs from `old`.
pub fn explain(
    old: Option<&str>,
    new: &str,
    scenario: Result<&Scenario>,
    workbench: &Workbench,
) -> (Why, Runs) {
    let (Some(old), Some(parsed)) = (old.and_then(ParsedSnapshot::read), ParsedSnapshot::read(new))
    else {
        let causes = census::snapshot::changes(old.unwrap_or_default(), new);
        let new = scenario.and_then(|scenario| prepare(&scenario.spec, workbench));
        return (
            Why { causes, ..Why::default() },
            Runs { old: Err(Error::new("there is no snapshot of it")), new },
        );
    };
    let new_run =
        scenario.clone().and_then(|scenario| rerun(scenario, new, parsed.format, workbench));
    let rebuilt = match (scenario, &new_run) {
        (Ok(scenario), Ok(current)) => {
            rebuild::old_run(&old, &parsed, &scenario.spec, &current.job, workbench)
        }
        (Err(error), _) => rebuild::Rebuilt::failed(error),
        (_, Err(error)) => rebuild::Rebuilt::failed(error.clone()),
    };

    let current = new_run.as_ref().ok().map(|run| &run.job);
    let parting = Parting::of(&old, &parsed);
    let cells_differ = parting.first_differing.is_some();
    let mut why = Why {
        causes: causes::all(&old, &parsed, &rebuilt, current, cells_differ, workbench),
        onset: parting.sentence(),
        parting: parting.first_differing.filter(|_| parting.last_agreed.is_none()),
        key: current.and_then(|job| key(job.world.rule())),
        ..Why::default()
    };
    match (&rebuilt.run, &new_run) {
        (Ok(old_run), Ok(new_run)) => {
            why.find_first_cell([&old_run.job, &new_run.job], parting, workbench);
            if !(has_last_cells(&old) && has_last_cells(&parsed)) && old.steps() <= parsed.steps() {
                why.last_boards = last_boards([&old_run.last, &new_run.last], workbench);
            }
        }
        (Err(error), _) if cells_differ && parting.last_agreed.is_some() => {
            let cause = error.message();
            why.unknown = Some(format!("The first cell to differ is not known: {cause}."));
        }
        _ => {
            let is_recorded = |job: &Job| workbench.record_of(job.world.rule()).is_some();
            if old.format == Format::One && current.is_some_and(is_recorded) && !rebuilt.has_drifted
            {
                why.unknown =
                    Some("Format 1 does not tell whether the rule changed too.".to_owned());
            }
        }
    }
    (why, Runs { old: rebuilt.run.map(|run| run.job), new: new_run.map(|run| run.job) })
}

fn has_last_cells(snapshot: &ParsedSnapshot) -> bool {
    snapshot.boards.last().is_some_and(|board| board.panel.is_some())
}

/// The run of `scenario`, if it still gives `text`.
fn rerun(scenario: &Scenario, text: &str, format: Format, workbench: &Workbench) -> Result<Rerun> {
    let job = prepare(&scenario.spec, workbench)?;
    let (own, last) = run::text(scenario, &job, format, workbench)?;
    if !passes(text, &own, &job) {
        return Err(Error::new("the scenario has changed again since it was tested"));
    }
    Ok(Rerun { job, last })
}

/// Where two histories part.
#[derive(Clone, Copy, Default)]
struct Parting {
    last_agreed: Option<Generation>,
    first_differing: Option<Generation>,
}

impl Parting {
    fn of(old: &ParsedSnapshot, new: &ParsedSnapshot) -> Self {
        let mut parting = Self::default();
        for sample in &new.history {
            match old.history.iter().find(|other| other.generation == sample.generation) {
                Some(other) if other.hash() == sample.hash() => {
                    parting.last_agreed = Some(sample.generation)
                }
                Some(_) => return Self { first_differing: Some(sample.generation), ..parting },
                None => {}
            }
        }
        parting
    }

    fn sentence(self) -> Option<String> {
        Some(match (self.last_agreed, self.first_differing) {
            (None, None) => return None,
            (None, Some(_)) => "The starting boards differ.".to_owned(),
            (Some(last), None) => {
                format!("The cells are the same at each generation of the history, up to {last}.")
            }
            (Some(last), Some(first)) if last + 1 == first => {
                format!("The change began at generation {first}.")
            }
            (Some(last), Some(first)) => {
                format!("The change began between generations {last} and {first}.")
            }
        })
    }
}

impl Why {
    /// Steps both from the start, since a difference may come and go between two samples.
    fn find_first_cell(&mut self, jobs: [&Job; 2], parting: Parting, workbench: &Workbench) {
        let Parting { last_agreed: Some(_), first_differing: Some(end) } = parting else { return };
        let first = &jobs[1].board;
        let affordable = MOST_COMPARED / (first.held_bytes() + COST_OF_A_STEP);
        let steps = (end - first.generation).min(affordable);
        let starts = jobs.map(|job| job.start(&workbench.options));

        let found = rulelab_lab::compare(starts, steps, &mut |_| {});
        let Ok(Some(Divergence { boards: [board, _], cells, first })) = found else {
            self.unknown =
                Some("The run is too large to look for the first cell to differ.".to_owned());
            return;
        };
        let generation = board.generation;
        self.parting = Some(generation);
        let Some((at, steps)) = first else {
            self.onset =
                Some(format!("The change began at generation {generation}, in empty space."));
            return;
        };
        let others = match cells.population() - 1 {
            0 => String::new(),
            1 => " and 1 other".to_owned(),
            more => format!(" and {more} others"),
        };
        self.onset = Some(format!(
            "The change began at generation {generation}, in the cell ({}, {}){others}.",
            at.x, at.y
        ));

        let [old, new] = jobs.map(|job| Terms::of(job.world.rule()));
        let sentence = format!(
            "That cell was in state {}. Its next state was {}, and is now {}.",
            old.state(steps[0].state),
            old.state(steps[0].next),
            new.state(steps[1].next)
        );
        self.first_cell = Some(FirstCell { steps, sentence });
    }
}

fn key(rule: &CheckedRule) -> Option<String> {
    let named = |state: State| Some(format!("{} {}", symbol(state), rule.state_name(state)?));
    let parts: Vec<String> = (0..=State::MAX).filter_map(named).collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

fn last_boards(boards: [&Board; 2], workbench: &Workbench) -> Option<LastBoards> {
    let limits = workbench.options.limits.shared_by(8);
    let [old, new] = boards.map(|board| Panel::of(board, &limits).ok());
    let [old, new] = [old?, new?];
    let whole = Bounds::union(old.frame, new.frame).filter(|whole| whole.is_near())?;
    let difference = old.difference(&new);
    let view = view_of(whole, &difference, LARGEST_PART, LARGEST_PART);
    Some(LastBoards {
        panels: [old.within(view), new.within(view)],
        differing: difference.population(),
    })
}
