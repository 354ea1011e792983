//! Follows a run, and measures it where a plan says.

use super::measures::{Measured, Measures};
use super::observation::{Observation, open_cells};
use super::plan::{Method, Plan};
use super::quantity::Need;
use super::scripted::Gauge;
use super::{block_entropy, damage};
use crate::job::Job;
use crate::sampling::{Progress, Schedule, advance, sample};
use crate::table::Value;
use rulelab_core::{BigUint, Generation, Result};
use rulelab_engine::{BitView, Options, Simulation};
use std::time::Instant;

/// Takes a sample's generation, and its value for each quantity.
type Listener<'a> = Box<dyn FnMut(Generation, &[Value]) -> Result<()> + 'a>;

/// It steps the run itself, so that it can stop wherever it must look.
pub struct Meter<'a> {
    plan: &'a Plan,
    listener: Listener<'a>,
    steps: Generation,
    done: Generation,
    walls: u64,
    twin: Option<Simulation>,
    /// For each item of the plan that a script defines, if the board is bounded.
    gauges: Vec<Option<Gauge>>,
    /// The cells one step before the next reading, if changes are counted.
    earlier: Option<BitView<'static>>,
    /// The last reading.
    values: Vec<Value>,
    /// Whether every later reading is known to be the same.
    is_settled: bool,
    measured: Vec<Measured>,
}

/// Runs `job` for `steps` only to measure it. `listener` hears each sample.
pub fn measure(
    job: &Job,
    plan: &Plan,
    steps: Generation,
    options: &Options,
    progress: &dyn Progress,
    listener: impl FnMut(Generation, &[Value]) -> Result<()>,
) -> Result<Measures> {
    let mut simulation = job.start(options).simulation(steps)?;
    let mut meter = Meter::start(plan, &mut simulation, steps, options, listener)?;
    sample(&mut simulation, steps, &Schedule::ENDS, Some(&mut meter), progress, |_| Ok(()))?;
    Ok(meter.finish())
}

impl<'a> Meter<'a> {
    /// Reads the first generation of a run of `steps`. `listener` hears each sample.
    pub fn start(
        plan: &'a Plan,
        simulation: &mut Simulation,
        steps: Generation,
        options: &Options,
        listener: impl FnMut(Generation, &[Value]) -> Result<()> + 'a,
    ) -> Result<Self> {
        let mut meter = Self {
            plan,
            listener: Box::new(listener),
            steps,
            done: 0,
            walls: simulation.walls().population(),
            twin: None,
            gauges: plan.items.iter().map(|_| None).collect(),
            earlier: None,
            values: Vec::new(),
            is_settled: false,
            measured: plan.items.iter().map(|item| Measured::new(&item.name.text)).collect(),
        };
        if simulation.world().extent().size().is_some() {
            meter.start_helpers(simulation, options)?;
        }
        meter.look(simulation)?;
        Ok(meter)
    }

    /// Starts the runs that some quantities need beside the one that is measured.
    fn start_helpers(&mut self, simulation: &Simulation, options: &Options) -> Result<()> {
        let world = simulation.world();
        // An engine holds the board twice. The first board and one or two copies come on top.
        let copies = if self.plan.needs(Need::Changes) { 3 } else { 2 };
        let mut held = simulation.held_bytes() / 2 * (2 + copies);
        if self.plan.needs(Need::Changes) {
            options.limits.check_total(held, "measuring the activity")?;
        }
        let beside = |held| Options { limits: options.limits.beside(held), ..options.clone() };

        if self.plan.needs(Need::Twin)
            && let Some(board) = damage::twin_of(simulation.board(), world, &options.limits)?
        {
            let twin = Simulation::new(world, board, self.steps, &beside(held))
                .map_err(|error| error.context("measuring the damage"))?;
            held += twin.held_bytes();
            self.twin = Some(twin);
        }
        for (item, slot) in self.plan.items.iter().zip(&mut self.gauges) {
            if let Method::Scripted(quantity) = &item.method {
                let samples = self.plan.samples.count(self.steps);
                let gauge = Gauge::new(quantity, simulation, samples, &beside(held))
                    .map_err(|error| error.context(format!("measuring `{}`", item.name.text)))?;
                held += gauge.held_bytes();
                *slot = Some(gauge);
            }
        }
        Ok(())
    }

    /// Advances `simulation` by all of `steps`.
    pub fn run(&mut self, simulation: &mut Simulation, mut steps: Generation) -> Result<()> {
        while steps > 0 {
            steps -= self.advance(simulation, steps, None)?;
        }
        Ok(())
    }

    /// Advances `simulation` by `steps`, or to the next look or the deadline, and says by how many.
    pub(crate) fn advance(
        &mut self,
        simulation: &mut Simulation,
        steps: Generation,
        deadline: Option<Instant>,
    ) -> Result<Generation> {
        let stop = self.next_look();
        let done = advance(simulation, steps.min(stop - self.done), deadline)?;
        if let Some(twin) = &mut self.twin {
            twin.advance(done)?;
        }
        self.done += done;
        if self.done == stop {
            self.look(simulation)?;
        }
        Ok(done)
    }

    /// Whether every later sample is known to be the same as the last.
    pub(crate) fn is_settled(&self) -> bool {
        self.is_settled
    }

    /// What the run came to.
    pub fn finish(self) -> Measures {
        Measures(self.measured)
    }

    fn next_reading(&self) -> Generation {
        self.plan.samples.after(self.done).min(self.steps)
    }

    fn counts_changes(&self) -> bool {
        !self.is_settled && self.plan.needs(Need::Changes)
    }

    fn next_look(&self) -> Generation {
        let reading = self.next_reading();
        if self.counts_changes() { (reading - 1).max(self.done + 1) } else { reading }
    }

    fn look(&mut self, simulation: &mut Simulation) -> Result<()> {
        let is_sample = self.plan.samples.contains(self.done);
        let is_reading = is_sample || self.done == 0 || self.done == self.steps;
        if is_reading && !self.is_settled {
            self.read(simulation)?;
        }
        if is_reading {
            for (measured, value) in self.measured.iter_mut().zip(&self.values) {
                if self.done == 0 {
                    measured.initial = value.clone();
                }
                if self.done == self.steps {
                    measured.last = value.clone();
                }
                if is_sample {
                    measured.add_sample(value);
                }
            }
        }
        if is_sample {
            (self.listener)(simulation.generation(), &self.values)?;
        }
        if self.counts_changes() && self.next_reading() == self.done + 1 {
            self.earlier = simulation.view()?.map(BitView::into_owned);
        }
        Ok(())
    }

    fn read(&mut self, simulation: &mut Simulation) -> Result<()> {
        let observation = self.observe(simulation)?;
        self.values.clear();
        for (item, gauge) in self.plan.items.iter().zip(&mut self.gauges) {
            self.values.push(match (&item.method, gauge) {
                (Method::OfBoard(quantity), _) => (quantity.of_board)(&observation),
                (Method::OfState(quantity, state), _) => quantity
                    .of_state
                    .map_or(Value::Empty, |of_state| of_state(&observation, *state)),
                (Method::Scripted(_), Some(gauge)) => gauge.read(simulation)?,
                (Method::Scripted(_), None) => Value::Empty,
            });
        }
        self.is_settled = simulation.is_known_still()
            && simulation.world().background().period() == 1
            && self.twin.as_ref().is_none_or(Simulation::is_known_still)
            && !self.plan.items.iter().any(|item| item.depends_on_time());
        Ok(())
    }

    fn observe(&mut self, simulation: &mut Simulation) -> Result<Observation> {
        let Some(view) = simulation.view()? else { return Ok(Observation::of_run(simulation)) };
        let world = simulation.world();
        let mut observation = Observation {
            open_cells: open_cells(world.extent(), self.walls),
            background: world.background().at(simulation.generation()),
            changed: self.earlier.take().map(|earlier| view.count_differences(&earlier)),
            ..Observation::default()
        };
        if self.plan.needs(Need::States) {
            let mut counts = view.count_by_state();
            counts[0] -= self.walls;
            counts[usize::from(observation.background)] = 0;
            counts.truncate(world.rule().states());
            observation.differing = counts.into_iter().map(BigUint::from).collect();
        }
        if let Some(twin) = &self.twin {
            observation.damaged = twin.view()?.map(|twin| view.count_differences(&twin));
        }
        if self.plan.needs(Need::Blocks) {
            observation.blocks =
                simulation.count_windows(block_entropy::block_on(world.extent()))?;
        }
        Ok(observation)
    }
}
