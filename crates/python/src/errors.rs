//! The library's errors as Python's own exceptions.

use crate::request::KEYWORDS;
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use rulelab_core::{Error, ErrorKind, Remedy, Result};
use serde::Serialize;
use std::io;

/// An exception that a rule's function raised comes back as it is.
pub fn exception(py: Python<'_>, error: &Error) -> PyErr {
    if let Some(raised) = raised_within(error) {
        return raised.clone_ref(py);
    }
    let message = message(error);
    match error.kind() {
        ErrorKind::Io(kind) => io::Error::new(kind, message).into(),
        _ if error.is_out_of_memory() => PyMemoryError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

fn raised_within(error: &Error) -> Option<&PyErr> {
    let first: &dyn std::error::Error = error;
    let mut causes = std::iter::successors(Some(first), |cause| cause.source());
    causes.find_map(|cause| cause.downcast_ref())
}

/// One line. A place among the keywords is shown by its text, since the user never saw its number.
pub fn message(error: &Error) -> String {
    let mut shown = error.clone();
    if error.file() == Some(KEYWORDS) {
        shown = shown.without_place();
        if let Some(place) = error.place() {
            // A list has a line for each of its items.
            let text = place.excerpt.trim().trim_end_matches(',').trim_end_matches(" = [");
            shown = shown.context(format!("`{text}`"));
        }
    }
    if let Some(help) = error.remedy().and_then(help_with_keyword) {
        shown = shown.with_help(help);
    }
    shown.to_string()
}

fn help_with_keyword(remedy: Remedy) -> Option<&'static str> {
    Some(match remedy {
        Remedy::RaiseMemory => "raise the limit, as in `memory=\"8G\"`",
        Remedy::RaiseFileSize => "raise the limit with `max_file_size=`",
        Remedy::RaiseScriptOperations => "raise the limit with `max_script_operations=`",
        Remedy::RaiseSweepCases => "take a `sample` of the rules, or raise `max_cases=`",
        Remedy::NameWallValue => {
            "choose a rule with more states, or name a wall's value with `wall=`"
        }
        Remedy::AddRuleFolder => "give the rule's bare name, and its folder in `rule_folders=`",
        Remedy::LoadPlugin => "give its library in `libraries=`",
        Remedy::GiveSoups => "say how many to run, with `soups=`",
        Remedy::KeepGoing => "`keep_going=True` records such cases and goes on",
        Remedy::ListRules => "the command `rulelab list rules` shows them all",
        Remedy::ListTopologies => "the command `rulelab list topologies` shows them all",
        Remedy::ListPatterns => "the command `rulelab list patterns` shows them all",
        _ => return None,
    })
}

pub fn json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(Error::caused_by)
}
