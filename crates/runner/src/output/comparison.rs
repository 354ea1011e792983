//! Follows two runs to their ends, and draws them.

use super::pictures::{self, TILE_SIDE, write_figure};
use super::statistics::Tracer;
use super::traces::{self, MOST_POINTS, Trace};
use crate::files;
use rulelab_core::{Generation, Result};
use rulelab_engine::Options;
use rulelab_render::Theme;
use rulelab_render::figure::{Chart, Sheet, Tile};
use rulelab_workbench::Value;
use rulelab_workbench::compare::{Differences, Side, differences, steps_of};
use rulelab_workbench::measure::{Measures, Observation, POPULATION, measure};
use rulelab_workbench::sampling::{Progress, Schedule};
use serde::Serialize;
use std::path::PathBuf;

/// What two runs showed on the way to their ends.
#[derive(Default)]
pub struct Followed {
    /// What was measured on each side, if either asks for anything.
    pub measures: Option<[Measures; 2]>,
    /// How many cells differ, if the sides are two boards under one rule.
    pub differences: Option<Differences>,
    measured: Vec<Trace>,
    differing: Vec<Trace>,
}

/// Its fields are the keys of the command's JSON.
#[derive(Serialize)]
struct Report<'a, Comparison> {
    #[serde(flatten)]
    comparison: Comparison,
    #[serde(skip_serializing_if = "Option::is_none")]
    differences: &'a Option<Differences>,
    #[serde(skip_serializing_if = "Option::is_none")]
    measures: &'a Option<[Measures; 2]>,
}

impl Followed {
    /// All that is known of the two runs, to be serialized.
    pub fn with_comparison(&self, comparison: impl Serialize) -> impl Serialize {
        Report { comparison, differences: &self.differences, measures: &self.measures }
    }
}

/// Measures each side that asks for it. If they `are_two_boards`, it also counts where they differ.
pub fn follow(
    sides: &[Side; 2],
    are_two_boards: bool,
    options: &Options,
    progress: &dyn Progress,
) -> Result<Followed> {
    let jobs = sides.each_ref().map(|side| &side.job);
    let steps = steps_of(jobs);
    let mut followed = Followed::default();
    if are_two_boards {
        let mut tracer = Tracer::new(&jobs[0].world, "", &["cells that differ".into()], steps + 1);
        let add = |generation, count| tracer.add(generation, &[Value::count(count)]);
        followed.differences = Some(differences(jobs, options, progress, add)?);
        followed.differing = tracer.traces;
    }
    for (index, Side { title, job, plan }) in sides.iter().enumerate() {
        let Some(plan) = plan else { continue };
        let mut tracer = Tracer::new(&job.world, title, &plan.names(), plan.samples.count(steps));
        let measures = measure(job, plan, steps, options, progress, |generation, values| {
            tracer.add(generation, values);
            Ok(())
        })?;
        followed.measures.get_or_insert_default()[index] = measures;
        followed.measured.extend(tracer.traces);
    }
    Ok(followed)
}

/// The pictures that a comparison is asked for.
#[derive(Clone, Debug, Default)]
pub struct ComparisonPictures {
    /// What is measured, or else both populations, by generation.
    pub plot: Option<PathBuf>,
    /// Both last boards.
    pub sheet: Option<PathBuf>,
}

impl ComparisonPictures {
    /// The files that are asked for.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.plot.iter().chain(&self.sheet)
    }

    /// Refuses, before the work, files that could not be written.
    pub fn check(&self) -> Result<()> {
        files::require_distinct(self.paths())?;
        for path in self.paths() {
            files::check_writable(path)?;
        }
        Ok(())
    }

    /// Draws both sides, and runs them again for what was not `followed`.
    pub fn write(
        &self,
        sides: &[Side; 2],
        followed: Followed,
        theme: &Theme,
        options: &Options,
    ) -> Result<()> {
        let [first, second] = sides;
        let steps = steps_of([&first.job, &second.job]);
        let title = format!("{} and {}", first.title, second.title);
        if let Some(path) = &self.plot {
            let mut measured = followed.measured;
            if measured.is_empty() {
                for side in sides {
                    measured.extend(populations(side, steps, options)?);
                }
            }
            let blank = traces::over_time(false);
            let mut panels = traces::panels(measured, &blank);
            panels.extend(traces::panels(followed.differing, &blank));
            let chart = Chart { title: title.clone(), subtitle: String::new(), panels };
            write_figure(path, &chart, &options.limits)?;
        }
        if let Some(path) = &self.sheet {
            let mut sheet = Sheet { title, columns: sides.len(), ..Sheet::default() };
            for Side { title, job, .. } in sides {
                let (picture, last) =
                    pictures::tile(job.clone(), steps, TILE_SIDE, theme, options)?;
                sheet.subtitle = format!("generation {}", last.generation);
                let caption = vec![title.clone(), format!("population {}", last.population())];
                sheet.tiles.push(Some(Tile { picture, caption }));
            }
            let [key, other_key] =
                [first, second].map(|side| pictures::key(side.job.world.rule(), theme));
            if key == other_key {
                sheet.key = key;
            }
            write_figure(path, &sheet, &options.limits)?;
        }
        Ok(())
    }
}

fn populations(side: &Side, steps: Generation, options: &Options) -> Result<Vec<Trace>> {
    let world = &side.job.world;
    let mut tracer = Tracer::new(world, &side.title, &[POPULATION.name.into()], MOST_POINTS);
    side.job.sample(steps, &Schedule::spread(steps, MOST_POINTS), options, |board| {
        let observation = Observation::of(board, world.rule().states());
        tracer.add(board.generation, &[(POPULATION.of_board)(&observation)]);
        Ok(())
    })?;
    Ok(tracer.traces)
}
