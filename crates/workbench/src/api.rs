//! One call for each experiment: the part of the library that other programs use.

use crate::expect::{Checks, Shrinking};
use crate::job::{Job, prepare};
use crate::lookup::Workbench;
use crate::measure::{Measures, Meter, Plan};
use crate::results::{Comparison, Identification, RunSummary};
use crate::sampling::{Progress, Schedule, Silent, sample};
use crate::scenario::Scenario;
use crate::spec::{JobSpec, Settings};
use crate::sweep::{OnError, Row, Sweep};
use crate::table::Value;
use crate::{compare, identify, unused};
use rulelab_core::{Board, Bounds, Content, Error, Generation, Point, Result, swap_with_zero};

/// A scenario that has run to its last generation.
#[derive(Clone, Debug)]
pub struct Run {
    summary: RunSummary,
    board: Board,
    measures: Measures,
    failures: Vec<Error>,
    warnings: Vec<Error>,
}

impl Run {
    /// The last board, in figures.
    pub fn summary(&self) -> &RunSummary {
        &self.summary
    }

    /// The state of a cell of the last board, or `None` for a wall or a point beyond an edge.
    ///
    /// The top left of a bounded board is (0, 0), and y grows downward.
    pub fn state(&self, x: i64, y: i64) -> Option<u8> {
        let board = &self.board;
        let point = Point::new(x, y);
        if !board.extent.contains(point) || board.walls.get(point) != 0 {
            return None;
        }
        let stored = match &board.content {
            Content::Cells(cells) => cells.get(point),
            Content::Tree(tree) => {
                let cell = Bounds::new(x, y, 1, 1);
                tree.window(cell, cell).get(Point::new(0, 0))
            }
        };
        // An infinite board stores how each cell differs from the background.
        let is_infinite = board.extent.size().is_none();
        Some(if is_infinite { swap_with_zero(stored, board.background) } else { stored })
    }

    /// One column of the scenario's `[measure]` table, such as `mean_density`.
    pub fn measure(&self, column: &str) -> Option<Value> {
        self.measures.columns().find(|(name, _)| name == column).map(|(_, value)| value)
    }

    /// The last board, and all that was measured.
    #[doc(hidden)]
    pub fn into_parts(self) -> (Board, Measures) {
        (self.board, self.measures)
    }

    /// Each of the scenario's expectations that does not hold.
    pub fn failures(&self) -> &[Error] {
        &self.failures
    }

    /// What the user should know about how the scenario was read.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }
}

impl Workbench {
    /// Runs a scenario to its last generation, and checks its expectations.
    pub fn run(&self, scenario: &Scenario) -> Result<Run> {
        let job = self.job(scenario)?;
        self.run_job(&scenario.spec, &job, &Silent, |_, _| Ok(()))
    }

    /// The same for `job`, which is that of `spec`. `listener` hears each sample of its measures.
    #[doc(hidden)]
    pub fn run_job(
        &self,
        spec: &JobSpec,
        job: &Job,
        progress: &dyn Progress,
        listener: impl FnMut(Generation, &[Value]) -> Result<()>,
    ) -> Result<Run> {
        let steps = spec.steps()?;
        let checks = Checks::new(spec, job, self)?;
        let plan = Plan::new(spec, job, self)?;
        let mut warnings = [unused::in_run(spec, job), job.warnings_under(&self.options)].concat();
        warnings.extend(plan.iter().flat_map(|plan| plan.warnings(job)));

        let mut simulation = job.start(&self.options).simulation(steps)?;
        let start = |plan| Meter::start(plan, &mut simulation, steps, &self.options, listener);
        let mut meter = plan.as_ref().map(start).transpose()?;
        sample(&mut simulation, steps, &Schedule::ENDS, meter.as_mut(), progress, |_| Ok(()))?;
        let measures = meter.map(Meter::finish).unwrap_or_default();
        let board = simulation.board();

        let failures = checks.failures(&board, &measures, Shrinking::Unwanted, progress)?;
        Ok(Run {
            summary: RunSummary::of(&job.world, &board),
            board,
            failures: failures.into_iter().map(|failure| failure.error).collect(),
            measures,
            warnings,
        })
    }

    /// Finds what a scenario's board becomes, within `generations`.
    pub fn identify(&self, scenario: &Scenario, generations: u64) -> Result<Identification> {
        let job = self.job(scenario)?;
        let found = identify::identify(&job, generations.into(), &self.options, &Silent)?;
        Ok(identify::identification(&job, &found))
    }

    /// Finds where two scenarios, or two variants of one, part ways. It looks as far as the shorter
    /// runs, or 1,000 generations if neither says.
    pub fn compare(&self, first: &Scenario, second: &Scenario) -> Result<Comparison> {
        let mut first = self.job(first)?;
        let mut second = self.job(second)?;
        compare::line_up_both(&mut first, &mut second, &self.options.limits)?;

        let jobs = [&first, &second];
        let found = compare::divergence(jobs, &self.options, &Silent)?;
        compare::listed_comparison(jobs, found.as_ref(), &self.options.limits)
    }

    /// Runs every case of a scenario's `[sweep]` table, on all threads, and hands over their rows
    /// in order. It gives what the user should know about how the scenario was read.
    pub fn sweep(&self, scenario: &Scenario, mut take: impl FnMut(Row)) -> Result<Vec<Error>> {
        let sweep = Sweep::new(scenario, Settings::default(), OnError::Stop, self)?;
        for cases in sweep.batches() {
            for row in sweep.rows(cases, self)? {
                take(row);
            }
        }
        Ok(sweep.warnings().to_vec())
    }

    fn job(&self, scenario: &Scenario) -> Result<Job> {
        scenario.spec.require_board()?;
        prepare(&scenario.spec, self)
    }
}
