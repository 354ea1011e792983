//! A whole run, as layers of settings.

use super::base_folder::BaseFolder;
use super::expectations::Expectations;
use super::measure::Measure;
use super::settings::{BoardSource, Settings, Share};
use crate::census::Choices;
use rulelab_core::{Error, Generation, Result, UserText};
use std::sync::Arc;

/// A job's description: layers of settings, of which the later ones win.
#[derive(Clone, Debug)]
pub struct JobSpec {
    /// The input, as messages show it.
    pub name: String,
    /// Where its paths start from.
    pub folder: BaseFolder,
    /// The settings.
    pub layers: Vec<Settings>,
    /// How many of the layers, from the first, an input file gives. The others override them.
    pub file_layers: usize,
    /// The plugins that must be there.
    pub plugins: Vec<UserText>,
    /// What must come out.
    pub expectations: Expectations,
    /// What is measured on the way.
    pub measure: Option<Arc<Measure>>,
    /// Its soups, if it is a census.
    pub census: Option<Choices>,
    /// Whether it is a scenario, which must say how many generations to run.
    pub is_scenario: bool,
    /// Whether the file's keys also serve variants, and so may rightly do nothing in this run.
    pub has_variants: bool,
    /// Whether the file has a `[sweep]` table that this is no case of.
    pub has_sweep: bool,
    /// Whether the file expects something that an override has put in doubt.
    pub has_dropped_expectations: bool,
    /// What the user should know about how the input was read.
    pub warnings: Vec<Error>,
}

impl JobSpec {
    /// A description with no file behind it but those that `settings` name.
    pub fn new(name: impl Into<String>, folder: BaseFolder, settings: Settings) -> Self {
        Self {
            name: name.into(),
            folder,
            layers: vec![settings],
            file_layers: 0,
            plugins: Vec::new(),
            expectations: Expectations::default(),
            measure: None,
            census: None,
            is_scenario: false,
            has_variants: false,
            has_sweep: false,
            has_dropped_expectations: false,
            warnings: Vec::new(),
        }
    }

    /// The same with `settings` on top. What was expected before may no longer hold.
    pub fn with(mut self, settings: Settings) -> Self {
        if !settings.is_empty() {
            self.layers.push(settings);
            self.has_dropped_expectations |= !self.expectations.is_empty();
            self.expectations = Expectations::default();
        }
        self
    }

    /// The same as one case of its sweep. What is expected must hold for every case.
    pub(crate) fn as_case(&self, settings: Settings) -> Self {
        let mut case = self.clone();
        case.layers.push(self.keeping_shares(settings));
        case.has_sweep = false;
        case
    }

    /// The settings of a sweep's case. Its density is shared among the states as the board's is.
    pub(crate) fn keeping_shares(&self, mut settings: Settings) -> Settings {
        if let Some(BoardSource::Random(density)) = settings.source
            && let Some(total) = self.density().filter(|&total| total > 0.0)
            && !self.shares().is_empty()
        {
            let scaled = |share: &Share| Share {
                probability: share.probability * (density / total),
                ..share.clone()
            };
            settings.source =
                Some(BoardSource::Mixture(self.shares().iter().map(scaled).collect()));
        }
        settings
    }

    /// The latest layer's word on something.
    pub fn latest<'a, T>(&'a self, get: impl Fn(&'a Settings) -> Option<T>) -> Option<T> {
        self.layers.iter().rev().find_map(get)
    }

    /// The density that the board starts from, if it is a soup.
    pub fn density(&self) -> Option<f64> {
        self.latest(|layer| layer.source.as_ref()).and_then(BoardSource::density)
    }

    /// Each state's part of the soup. Empty if the rule's soup states have equal parts.
    pub fn shares(&self) -> &[Share] {
        match self.latest(|layer| layer.source.as_ref()) {
            Some(BoardSource::Mixture(shares)) => shares,
            _ => &[],
        }
    }

    /// How many steps a run of it takes. A bare board takes one, but a scenario must say.
    pub fn steps(&self) -> Result<Generation> {
        match self.latest(|layer| layer.generations) {
            Some(steps) => Ok(steps),
            None if !self.is_scenario => Ok(1),
            None => Err(Error::new("missing key `generations`")
                .with_help("say how many steps to advance, as in `generations = 100`")
                .in_file(&self.name)),
        }
    }

    /// Refuses a description with no board, such as a scenario that a failed save left empty.
    pub fn require_board(&self) -> Result<()> {
        if self.layers.iter().any(|layer| {
            layer.source.is_some() || layer.placements.is_some() || layer.flipped.is_some()
        }) {
            return Ok(());
        }
        let help = match self.census {
            Some(_) => "it is a census; name one of its soups to run that",
            None => {
                "add `board = \"FILE\"`, or a `[board]` table with `pattern`, `cells`, `rle` \
                 or `random`"
            }
        };
        Err(Error::new("the scenario has no board").with_help(help).in_file(&self.name))
    }
}
