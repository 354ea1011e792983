//! What is found out about a board in the background, while it plays.

use crate::background::Background;
use crate::checkpoint::Checkpoint;
use crate::session::Session;
use rulelab_core::{Error, Generation, Point, Result};
use rulelab_engine::Options;
use rulelab_runner::{Facts, identification};
use rulelab_workbench::job::Job;
use rulelab_workbench::sampling::Silent;
use rulelab_workbench::{compare, identify};
use std::sync::Arc;

/// How far a board is held against its twin.
const MOST_STEPS: Generation = 100_000;

/// Where a board and its twin part ways, since the last edit.
#[derive(Clone, Debug, PartialEq)]
pub enum Parting {
    /// They first differ at this generation, and in this cell unless empty space itself differs.
    At(Generation, Option<Point>),
    /// They agree up to this generation.
    After(Generation),
    /// It could not be found.
    Unknown(Error),
}

#[derive(Default)]
pub(crate) struct Questions {
    identifying: Option<Background<Facts>>,
    comparing: Option<Background<Parting>>,
    /// What `parting` is of.
    compared: Option<Arc<Checkpoint>>,
    pub parting: Option<Parting>,
}

impl Questions {
    pub fn identify(&mut self, job: Job, options: &Options) {
        self.identifying = Some(Background::start(options, move |options| {
            let identity = identify::identify(&job, identify::DEFAULT_LIMIT, options, &Silent)?;
            Ok(identification::facts(identity.kind, &identify::identification(&job, &identity)))
        }));
    }

    pub fn stop_identifying(&mut self) {
        self.identifying = None;
    }

    pub fn is_identifying(&self) -> bool {
        self.identifying.is_some()
    }

    pub fn is_at_work(&self) -> bool {
        self.identifying.is_some() || self.comparing.is_some()
    }

    pub fn take_identification(&mut self) -> Option<Result<Facts>> {
        Background::poll(&mut self.identifying)
    }

    /// Keeps `parting` true of the session, and says whether it has changed.
    pub fn follow_twin(&mut self, session: &Session) -> bool {
        let origin = session.origin();
        let wanted = origin.twin.is_some().then_some(origin);
        if wanted.map(Arc::as_ptr) != self.compared.as_ref().map(Arc::as_ptr) {
            self.compared = wanted.cloned();
            self.comparing =
                wanted.map(|origin| start_comparing(origin.clone(), session.options()));
            self.parting = None;
            return true;
        }
        let Some(found) = Background::poll(&mut self.comparing) else { return false };
        self.parting = Some(found.unwrap_or_else(Parting::Unknown));
        true
    }
}

fn start_comparing(origin: Arc<Checkpoint>, options: &Options) -> Background<Parting> {
    Background::start(options, move |options| {
        let own = Job { generations: Some(MOST_STEPS), ..origin.job() };
        let twin = origin.twin.as_ref().map_or_else(|| own.clone(), |twin| twin.job());
        Ok(match compare::divergence([&own, &twin], options, &Silent)? {
            Some(found) => {
                Parting::At(found.boards[0].generation, found.cells.iter().next().map(|(at, _)| at))
            }
            None => Parting::After(origin.board.generation + MOST_STEPS),
        })
    })
}
