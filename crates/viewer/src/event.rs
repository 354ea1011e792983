//! What a player tells its viewer, and how that is put to the user.

use crate::piece::{Clip, Piece};
use rulelab_core::{Entry, Error, printable};
use rulelab_runner::Facts;
use std::sync::Arc;

/// The rules and the topologies that have names.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    /// The rules.
    pub rules: Vec<Entry>,
    /// The topologies.
    pub topologies: Vec<Entry>,
}

/// What a viewer is told.
#[derive(Clone, Debug)]
pub enum Event {
    /// Something was done that does not show on the board.
    Note(String),
    /// Something was done, but not quite as the user may think.
    Warning(Error),
    /// Something could not be done.
    Failure(Error),
    /// The selection or the board as RLE.
    Copied(String),
    /// A piece to place, and what it was read from.
    Offered(Arc<Piece>, Clip),
    /// What the selection or the board becomes.
    Identified(Facts),
    /// What has a name. It comes at the start and with each new input.
    Catalog(Catalog),
}

/// How much a [`Notice`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// All is well.
    Note,
    /// It was done, with a catch.
    Warning,
    /// It was not done.
    Failure,
}

/// Words for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    /// How much they matter.
    pub severity: Severity,
    /// The words, with nothing in them that could command a terminal.
    pub text: String,
}

impl Event {
    /// What to tell the user about it, if anything. Errors and warnings pass through `reword`,
    /// where a front end puts their next step in its own terms, such as a flag.
    pub fn notice(&self, reword: impl Fn(&Error) -> Error) -> Option<Notice> {
        let (severity, text) = match self {
            Self::Note(text) => (Severity::Note, text.clone()),
            Self::Warning(warning) => (Severity::Warning, format!("warning: {}", reword(warning))),
            Self::Failure(error) => (Severity::Failure, format!("error: {}", reword(error))),
            Self::Copied(_) => (Severity::Note, "Copied as RLE".into()),
            Self::Catalog(_) | Self::Offered(..) | Self::Identified(_) => return None,
        };
        Some(Notice { severity, text: printable(&text) })
    }
}
