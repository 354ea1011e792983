//! What a format is given, to recognize a file and to read it.

use crate::{drawing, scan};
use rulelab_core::{CheckedRule, Color, Error, Limits, Result, Source, State};
use std::sync::Arc;

/// How far down a file the signs of its format are looked for.
const LINES_SEARCHED: usize = 10_000;

/// What the numbers or the colors of a board that names no rule mean.
#[derive(Clone, Debug)]
pub struct CellValues {
    /// The numbers below this are states.
    pub states: usize,
    /// This number is a wall, even if it is also a state.
    pub wall: i64,
    /// The color of each state.
    pub colors: Vec<Color>,
}

impl CellValues {
    /// For [`wall`](Self::wall), where the board is to have none.
    pub const NO_WALL: i64 = i64::MIN;

    /// Those of `rule`, with this number for a wall.
    pub fn new(rule: &CheckedRule, wall: i64) -> Self {
        Self { states: rule.states(), wall, colors: rule.state_colors(None, None) }
    }

    /// The state that `number` is, if it is one.
    pub(crate) fn state(&self, number: f64) -> Option<State> {
        let state = number as State;
        (f64::from(state) == number && usize::from(state) < self.states).then_some(state)
    }

    /// What a number may be, in words.
    pub(crate) fn meanings(&self) -> String {
        let states = format!("the rule's states are 0 to {}", self.states - 1);
        match self.wall {
            Self::NO_WALL => states,
            wall => format!("{states}, and {wall} is a wall"),
        }
    }
}

/// The top of a file, by which its format is recognized.
pub(crate) struct Preview<'a> {
    /// The whole file.
    pub(crate) text: &'a str,
    /// The lines that are not blank, without the space around them.
    pub(crate) lines: Vec<&'a str>,
    /// The first of them, or `""`.
    pub(crate) first_line: &'a str,
    /// The first of them that is no comment, or `""`.
    pub(crate) first_data: &'a str,
}

impl<'a> Preview<'a> {
    pub(crate) fn of(text: &'a str) -> Self {
        let lines: Vec<&str> = scan::filled_lines(text).take(LINES_SEARCHED).collect();
        let first_line = lines.first().copied().unwrap_or_default();
        let first_data =
            lines.iter().copied().find(|line| !drawing::is_comment(line)).unwrap_or_default();
        Self { text, lines, first_line, first_data }
    }
}

/// A file to read.
pub(crate) struct Input<'a> {
    pub(crate) source: &'a Arc<Source>,
    pub(crate) preview: Preview<'a>,
    pub(crate) limits: &'a Limits,
    /// This needs the rule, so only a format that cannot name one may ask for it.
    pub(crate) cell_values: Box<dyn FnOnce() -> Result<CellValues> + 'a>,
    /// The refusal of a file that turns out to be in no format.
    pub(crate) no_board: fn() -> Error,
}
