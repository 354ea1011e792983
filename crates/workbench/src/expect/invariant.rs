//! What must hold at every generation: `always` and `conserved`.

use super::Failure;
use crate::job::Job;
use crate::measure::{Finder, Item, Meter, Plan};
use crate::sampling::Progress;
use crate::spec::{Bound, Expectations, Range, Samples};
use crate::table::{Field, Value};
use rulelab_core::{Generation, Result};
use rulelab_engine::Options;
use std::cell::RefCell;

/// A quantity, and what it must keep to.
#[derive(Clone)]
pub(super) struct Invariant<'a> {
    pub item: Item,
    /// With none, it must keep its first value.
    bound: Option<&'a Bound>,
}

/// The first time that an invariant does not hold.
#[derive(Clone)]
pub(super) struct Breach {
    /// Counted from the start.
    pub step: Generation,
    first: Value,
    found: Value,
}

impl<'a> Invariant<'a> {
    pub fn all(expectations: &'a Expectations, finder: &Finder<'_>) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for bound in &expectations.always {
            all.push(Self { item: finder.item_with_value(&bound.name)?, bound: Some(bound) });
        }
        for name in &expectations.conserved {
            all.push(Self { item: finder.item_with_value(name)?, bound: None });
        }
        Ok(all)
    }

    fn allows(&self, first: &Value, now: &Value) -> bool {
        match (self.bound, first, now) {
            (Some(bound), ..) => now.to_f64().is_none_or(|number| bound.range.contains(number)),
            (None, Value::Number(first), Value::Number(now)) => Range::only(*first).contains(*now),
            (None, ..) => first == now,
        }
    }

    pub fn failure(&self, breach: &Breach, job: &Job) -> Failure {
        let name = &self.item.name.text;
        let found = Field(&breach.found);
        let generation = job.board.generation + breach.step;
        match self.bound {
            Some(Bound { range, written, .. }) => {
                let message = format!(
                    "expected `{name}` always to be {range}, found {found} at generation {generation}"
                );
                Failure::new(written, message)
            }
            None => {
                let first = Field(&breach.first);
                let message = format!(
                    "`{name}` is not conserved: it goes from {first} to {found} at generation \
                     {generation}"
                );
                Failure::new(&self.item.name, message)
            }
        }
    }

    /// Its line in an `[expect]` table.
    pub fn as_toml(&self) -> String {
        let name = toml::Value::from(self.item.name.text.as_str());
        match self.bound {
            Some(bound) => format!("always = {{ {name} = {} }}", bound.range.as_toml()),
            None => format!("conserved = [{name}]"),
        }
    }
}

/// How one invariant has fared so far.
#[derive(Clone, Default)]
struct Record {
    first: Option<Value>,
    breach: Option<Breach>,
}

/// Runs `job` for up to `steps`, and gives the first breach of each of `invariants`.
pub(super) fn breaches(
    invariants: &[Invariant<'_>],
    job: &Job,
    steps: Generation,
    options: &Options,
    progress: &dyn Progress,
) -> Result<Vec<Option<Breach>>> {
    if invariants.is_empty() {
        return Ok(Vec::new());
    }
    let items = invariants.iter().map(|invariant| invariant.item.clone()).collect();
    let plan = Plan { samples: Samples::EVERY_STEP, items };
    let records = RefCell::new(vec![Record::default(); invariants.len()]);
    let listen = |generation: Generation, values: &[Value]| {
        let mut records = records.borrow_mut();
        for ((invariant, record), now) in invariants.iter().zip(&mut *records).zip(values) {
            // `activity` has no value before the first step.
            if record.breach.is_some() || *now == Value::Empty {
                continue;
            }
            let first = record.first.get_or_insert_with(|| now.clone());
            if !invariant.allows(first, now) {
                let step = generation - job.board.generation;
                record.breach = Some(Breach { step, first: first.clone(), found: now.clone() });
            }
        }
        Ok(())
    };

    let mut simulation = job.start(options).simulation(steps)?;
    let mut meter = Meter::start(&plan, &mut simulation, steps, options, listen)?;
    for done in 0..steps {
        if meter.is_settled() || records.borrow().iter().all(|record| record.breach.is_some()) {
            break;
        }
        meter.run(&mut simulation, 1)?;
        progress.report(done + 1, steps);
    }
    Ok(records.take().into_iter().map(|record| record.breach).collect())
}
