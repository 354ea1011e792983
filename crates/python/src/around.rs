//! `around` and `block`: what a function can ask about the case that it is run on.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rulelab_core::State;
use rulelab_core::questions::Case;
use std::sync::Arc;

/// A case, for as long as the function runs.
pub struct Lent {
    pub case: Option<Case>,
    /// Empty if the draws are numbered.
    pub draw_names: Arc<[String]>,
}

impl Lent {
    fn ask<T>(&mut self, question: impl FnOnce(&mut Case) -> Result<T, String>) -> PyResult<T> {
        let Some(case) = &mut self.case else {
            return Err(PyValueError::new_err(
                "it answers only during the call that it was given to",
            ));
        };
        question(case).map_err(PyValueError::new_err)
    }
}

/// What a rule can ask about one cell's surroundings. The fewer its questions, the faster it runs.
#[pyclass(module = "rulelab")]
pub struct Around(pub Lent);

#[pymethods]
impl Around {
    /// How many neighbors are in `state`.
    fn count(&mut self, state: i64) -> PyResult<i32> {
        self.0.ask(|case| case.count(state))
    }

    /// The neighbors' states, added up.
    fn sum(&mut self) -> PyResult<i32> {
        self.0.ask(Case::total)
    }

    /// The state of the neighbor `dx` cells to the right and `dy` down.
    fn at(&mut self, dx: i64, dy: i64) -> PyResult<State> {
        self.0.ask(|case| case.at(dx, dy))
    }

    /// True with this probability, independently of every other call.
    fn chance(&mut self, probability: f64) -> PyResult<bool> {
        self.0.ask(|case| case.chance(probability))
    }

    /// Whether one of the rule's `draws`, given by its name or its index, came up true.
    fn draw(&mut self, which: Draw) -> PyResult<bool> {
        let index = match which {
            Draw::Index(index) => index,
            Draw::Name(name) => match self.0.draw_names.iter().position(|known| *known == name) {
                Some(index) => index as i64,
                None => return Err(PyValueError::new_err(format!("`draws` has no draw `{name}`"))),
            },
        };
        self.0.ask(|case| case.draw(index))
    }

    /// The cell's column, modulo the rule's period.
    #[getter]
    fn x(&mut self) -> PyResult<i32> {
        self.0.ask(|case| Ok(case.x()))
    }

    /// The cell's row, modulo the rule's period.
    #[getter]
    fn y(&mut self) -> PyResult<i32> {
        self.0.ask(|case| Ok(case.y()))
    }

    /// The generation that the step starts from, modulo the rule's period.
    #[getter]
    fn t(&mut self) -> PyResult<i32> {
        self.0.ask(|case| Ok(case.t()))
    }

    /// The neighbor above.
    #[getter]
    fn n(&mut self) -> PyResult<State> {
        self.at(0, -1)
    }

    /// The neighbor above and to the right.
    #[getter]
    fn ne(&mut self) -> PyResult<State> {
        self.at(1, -1)
    }

    /// The neighbor to the right.
    #[getter]
    fn e(&mut self) -> PyResult<State> {
        self.at(1, 0)
    }

    /// The neighbor below and to the right.
    #[getter]
    fn se(&mut self) -> PyResult<State> {
        self.at(1, 1)
    }

    /// The neighbor below.
    #[getter]
    fn s(&mut self) -> PyResult<State> {
        self.at(0, 1)
    }

    /// The neighbor below and to the left.
    #[getter]
    fn sw(&mut self) -> PyResult<State> {
        self.at(-1, 1)
    }

    /// The neighbor to the left.
    #[getter]
    fn w(&mut self) -> PyResult<State> {
        self.at(-1, 0)
    }

    /// The neighbor above and to the left.
    #[getter]
    fn nw(&mut self) -> PyResult<State> {
        self.at(-1, -1)
    }
}

#[derive(FromPyObject)]
enum Draw {
    Index(i64),
    Name(String),
}

/// What a block rule can ask about a block of two by two cells.
#[pyclass(module = "rulelab")]
pub struct Block(pub Lent);

#[pymethods]
impl Block {
    /// How many of the four are in `state`.
    fn count(&mut self, state: i64) -> PyResult<i32> {
        self.0.ask(|case| case.count(state))
    }

    /// The four states, added up.
    fn sum(&mut self) -> PyResult<i32> {
        self.0.ask(Case::total)
    }

    /// True with this probability, for the whole block.
    fn chance(&mut self, probability: f64) -> PyResult<bool> {
        self.0.ask(|case| case.chance(probability))
    }

    /// The generation that the step starts from, modulo the period, or modulo 2 if there is none.
    #[getter]
    fn t(&mut self) -> PyResult<i32> {
        self.0.ask(|case| Ok(case.t()))
    }

    /// The top left cell.
    #[getter]
    fn nw(&mut self) -> PyResult<State> {
        self.0.ask(|case| case.at(0, 0))
    }

    /// The top right cell.
    #[getter]
    fn ne(&mut self) -> PyResult<State> {
        self.0.ask(|case| case.at(1, 0))
    }

    /// The bottom left cell.
    #[getter]
    fn sw(&mut self) -> PyResult<State> {
        self.0.ask(|case| case.at(0, 1))
    }

    /// The bottom right cell.
    #[getter]
    fn se(&mut self) -> PyResult<State> {
        self.0.ask(|case| case.at(1, 1))
    }
}
