//! A Python function as a rule that asks.

use crate::around::{Around, Block, Lent};
use crate::errors::exception;
use crate::worker::lock;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rulelab_core::questions::{Case, Logic, Obstacle, Stepping, Verdict};
use rulelab_core::{
    CheckedRule, Error, Offset, Origin, Period, Result, State, neighborhood_called, parse_color,
};
use rulelab_plugin::{AskingInfo, RuleInfo, Spec};
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

/// A sweep goes through more values of the parameters than are worth keeping.
const MOST_REMEMBERED: usize = 256;
const CHANCE_HELP: &str = "for a random choice, call `around.chance(p)`";

#[derive(FromPyObject)]
enum Neighborhood {
    Named(String),
    Offsets(Vec<[i32; 2]>),
}

/// The attributes of the package's `Declaration`.
#[derive(FromPyObject)]
struct Declaration {
    name: String,
    file: String,
    /// With its parameters bound.
    function: Py<PyAny>,
    block: bool,
    states: u32,
    neighborhood: Neighborhood,
    period: [u32; 3],
    names: Vec<String>,
    colors: Vec<String>,
    draws: Vec<f64>,
    draw_names: Vec<String>,
    soup: Vec<State>,
    counts_only: bool,
    mentions_chance: bool,
}

impl Declaration {
    fn offsets(&self) -> Result<Vec<Offset>> {
        match &self.neighborhood {
            _ if self.block => Ok(Vec::new()),
            Neighborhood::Offsets(list) => {
                Ok(list.iter().map(|&[dx, dy]| Offset::new(dx, dy)).collect())
            }
            Neighborhood::Named(name) => neighborhood_called(name).ok_or_else(|| {
                Error::unknown("neighborhood", name, ["moore", "von-neumann", "hexagonal"])
            }),
        }
    }

    fn rule(&self, py: Python<'_>, uses_chance: bool) -> Result<CheckedRule> {
        let colors = self.colors.iter().map(|color| parse_color(color));
        let rule = RuleInfo::new(&self.name, self.states, self.offsets()?)
            .with_draws(self.draws.clone())
            .with_colors(colors.collect::<Result<Vec<_>>>()?)
            .with_counts_only(self.counts_only)
            .with_soup_states(self.soup.clone());
        let [x, y, t] = self.period;
        let info = AskingInfo::new(rule)
            .with_period(Period { x, y, t })
            .with_names(&self.names)
            .with_chance(uses_chance);

        let stepping = if self.block { Stepping::Blocks } else { Stepping::Cells };
        let function = Function {
            function: self.function.clone_ref(py),
            name: self.name.clone(),
            stepping,
            states: self.states,
            draw_names: self.draw_names.as_slice().into(),
        };
        CheckedRule::of_logic(
            Box::new(function),
            info,
            stepping,
            &Origin::Script(self.file.clone()),
        )
    }

    /// Runs the function on every case, so that a fault in it shows before any board is stepped.
    fn explored(&self, py: Python<'_>) -> Result<CheckedRule> {
        let rule = self.rule(py, true)?;
        match rule.decisions() {
            Some(Err(Obstacle::Fails(error))) => Err(error),
            // With too many cases to try, only its text can tell that it is not random.
            Some(Err(Obstacle::TooWide | Obstacle::TooManyAnswers(_))) if !self.mentions_chance => {
                self.rule(py, false)
            }
            _ => Ok(rule),
        }
    }
}

/// The rules that one function has given, by the values of its parameters.
#[pyclass(frozen, module = "rulelab._native")]
pub struct Compiled {
    /// Takes the parameters' text by name, and gives a declaration.
    declare: Py<PyAny>,
    parameters: Vec<String>,
    known: Mutex<HashMap<Vec<Option<String>>, CheckedRule>>,
}

impl Compiled {
    pub fn rule(&self, spec: &Spec<'_>) -> Result<CheckedRule> {
        spec.allow(&Vec::from_iter(self.parameters.iter().map(String::as_str)))?;
        let values = self.parameters.iter().map(|key| spec.value(key).map(str::to_owned));
        let values: Vec<Option<String>> = values.collect();
        if let Some(rule) = lock(&self.known).get(&values) {
            return Ok(rule.clone());
        }

        let rule = Python::attach(|py| {
            let declaration = self.declare.bind(py).call1((&values,));
            let declaration = declaration.and_then(|declared| declared.extract::<Declaration>());
            declaration.map_err(Error::caused_by)?.explored(py)
        })?;
        let mut known = lock(&self.known);
        // Dropping a rule may run Python code, so that is left until the lock is free.
        let forgotten = (known.len() >= MOST_REMEMBERED).then(|| std::mem::take(&mut *known));
        known.insert(values, rule.clone());
        drop((known, forgotten));
        Ok(rule)
    }
}

#[pymethods]
impl Compiled {
    #[new]
    fn new(declare: Py<PyAny>, parameters: Vec<String>) -> Self {
        Self { declare, parameters, known: Mutex::default() }
    }

    /// Refuses a declaration that makes no sense. It does not run the function.
    #[staticmethod]
    fn check(py: Python<'_>, declaration: Declaration) -> PyResult<()> {
        declaration.rule(py, true).map(drop).map_err(|error| exception(py, &error))
    }

    /// Compiles it on the caller's thread, where a debugger and Ctrl-C reach the function.
    fn compile(&self, py: Python<'_>, spelling: &str) -> PyResult<()> {
        let rule = Spec::parse(spelling).map_err(Error::from).and_then(|spec| self.rule(&spec));
        rule.map(drop).map_err(|error| exception(py, &error))
    }
}

struct Function {
    function: Py<PyAny>,
    name: String,
    stepping: Stepping,
    states: u32,
    draw_names: Arc<[String]>,
}

impl Function {
    /// Calls it twice, since one call cannot show that it is not pure.
    fn decide(&self, py: Python<'_>, case: &mut Case) -> PyResult<Verdict> {
        let first = self.verdict(py, case)?;
        case.restart();
        if self.verdict(py, case)? != first {
            let name = &self.name;
            let case = case.description();
            return Err(PyValueError::new_err(format!(
                "rule `{name}` is not pure: it gave two answers for {case}; {CHANCE_HELP}"
            )));
        }
        Ok(first)
    }

    fn verdict(&self, py: Python<'_>, case: &mut Case) -> PyResult<Verdict> {
        let answer = self.call(py, case)?;
        if self.stepping == Stepping::Cells {
            return Ok([self.as_state(&answer, case)?, 0, 0, 0]);
        }
        let Ok([nw, ne, sw, se]) = answer.extract::<[Bound<'_, PyAny>; 4]>() else {
            return Err(self.bad_answer(&answer, case, "a block is four states: nw, ne, sw, se"));
        };
        let state = |cell| self.as_state(cell, case);
        Ok([state(&nw)?, state(&ne)?, state(&sw)?, state(&se)?])
    }

    fn call<'py>(&self, py: Python<'py>, case: &mut Case) -> PyResult<Bound<'py, PyAny>> {
        let function = self.function.bind(py);
        let cell = case.facts().state;
        let lent = Lent { case: Some(case.take()), draw_names: self.draw_names.clone() };
        let (answer, returned) = match self.stepping {
            Stepping::Cells => {
                let around = Bound::new(py, Around(lent))?;
                (function.call1((cell, &around)), around.try_borrow_mut()?.0.case.take())
            }
            Stepping::Blocks => {
                let block = Bound::new(py, Block(lent))?;
                (function.call1((&block,)), block.try_borrow_mut()?.0.case.take())
            }
        };
        *case = returned.expect("only this takes the case back");
        answer.or_else(|raised| {
            raised.add_note(py, format!("in rule `{}`, for {}", self.name, case.description()))?;
            Err(raised)
        })
    }

    fn as_state(&self, answer: &Bound<'_, PyAny>, case: &Case) -> PyResult<State> {
        // NumPy's Booleans are no integers, as Python's are.
        match answer.extract::<i64>().or_else(|_| answer.extract::<bool>().map(i64::from)) {
            Ok(state) if (0..i64::from(self.states)).contains(&state) => Ok(state as State),
            _ => {
                let complaint =
                    format!("the states are the whole numbers 0 to {}", self.states - 1);
                Err(self.bad_answer(answer, case, &complaint))
            }
        }
    }

    fn bad_answer(&self, answer: &Bound<'_, PyAny>, case: &Case, complaint: &str) -> PyErr {
        let name = &self.name;
        let case = case.description();
        PyValueError::new_err(format!("rule `{name}` gave {answer:?} for {case}, but {complaint}"))
    }
}

impl Logic for Function {
    fn run(&self, case: &mut Case) -> Result<Verdict, rulelab_plugin::Error> {
        let verdict = Python::try_attach(|py| {
            self.decide(py, case).map_err(rulelab_plugin::Error::caused_by)
        });
        verdict.unwrap_or_else(|| Err(rulelab_plugin::Error::new("Python is shutting down")))
    }
}
