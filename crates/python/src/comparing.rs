//! `compare`.

use crate::errors::json;
use crate::request::{Call, Request, Source, require_board};
use pyo3::prelude::*;
use rulelab_core::{Board, CheckedRule, Result, UserText};
use rulelab_runner::output::follow;
use rulelab_runner::report::difference_pictures;
use rulelab_workbench::compare::{self as library, Choice, Side};
use rulelab_workbench::job::prepare;
use rulelab_workbench::spec::{BaseFolder, Settings};
use rulelab_workbench::unused;

/// The attributes of the package's `Side`.
#[derive(FromPyObject)]
pub struct Chosen {
    rule: Option<String>,
    topology: Option<String>,
    variant: Option<String>,
}

impl Chosen {
    fn choice(&self) -> Choice<'_> {
        Choice {
            rule: self.rule.as_deref(),
            topology: self.topology.as_deref(),
            variant: self.variant.as_deref(),
        }
    }
}

/// The first boards that differ.
#[pyclass(frozen, module = "rulelab._native")]
pub struct Parting {
    /// The one with more states, whose colors do for both.
    rule: CheckedRule,
    boards: [Board; 2],
}

#[pymethods]
impl Parting {
    /// Each board and their difference, as PNG.
    fn pictures(own: Py<Self>, py: Python<'_>, request: Request) -> PyResult<[Vec<u8>; 3]> {
        request.execute(py, move |call| {
            let Self { rule, boards } = own.get();
            difference_pictures(rule, boards.each_ref(), &call.workbench.options.limits)
        })
    }
}

/// The command's JSON, and where the runs part if they do.
#[pyfunction]
pub fn compare(
    py: Python<'_>,
    request: Request,
    chosen: [Chosen; 2],
    other: Option<Source>,
) -> PyResult<(String, Option<Parting>)> {
    request.execute(py, move |call| {
        let options = &call.workbench.options;
        let sides = match &other {
            Some(other) => two_boards(&call, other)?,
            None => two_choices(&call, &chosen)?,
        };
        for Side { job, plan, .. } in &sides {
            call.reporter.warn(&job.warnings_under(options));
            call.reporter.warn(&plan.as_ref().map(|plan| plan.warnings(job)).unwrap_or_default());
        }

        let followed = follow(&sides, other.is_some(), options, call.reporter)?;
        let jobs = sides.each_ref().map(|side| &side.job);
        let found = library::divergence(jobs, options, call.reporter)?;
        let text = json(&followed.with_comparison(library::comparison(jobs, found.as_ref())))?;

        let [first, second] = jobs.map(|job| job.world.rule());
        let rule = if first.states() > second.states() { first } else { second }.clone();
        Ok((text, found.map(|found| Parting { rule, boards: found.boards })))
    })
}

fn two_choices(call: &Call<'_>, chosen: &[Chosen; 2]) -> Result<[Side; 2]> {
    let spec = call.open(chosen[0].variant.as_deref(), call.settings.clone())?;
    require_board(&spec)?;
    let open = |variant: Option<&str>, settings| call.open(variant, settings);
    let choices = chosen.each_ref().map(Chosen::choice);
    let sides = library::sides(choices, &call.settings, open, &call.workbench)?;
    // Two variants may use a setting in ways of their own, and are not judged.
    if chosen[0].variant == chosen[1].variant {
        call.reporter.warn(&unused::settings(&spec, &[&sides[0].job, &sides[1].job]));
    }
    Ok(sides)
}

fn two_boards(call: &Call<'_>, other: &Source) -> Result<[Side; 2]> {
    let workbench = &call.workbench;
    let spec = call.spec()?;
    require_board(&spec)?;
    let first = Side::new(spec.name.clone(), prepare(&spec, workbench)?, &spec, workbench)?;
    call.reporter.warn(&unused::settings(&spec, &[&first.job]));
    let other = call.input_of(other)?.open(Settings::default(), &workbench.options.limits)?;
    let second = library::with_other_board(&first, &other, workbench)?;
    Ok([first, second])
}

/// The transitions in which two rules differ, as the command's JSON.
#[pyfunction]
pub fn compare_rules(py: Python<'_>, request: Request, names: [String; 2]) -> PyResult<String> {
    request.execute(py, move |call| {
        let rule =
            |name: &String| call.workbench.rule(&UserText::new(name), &BaseFolder::current());
        json(&library::compare_rules([&rule(&names[0])?, &rule(&names[1])?])?)
    })
}
