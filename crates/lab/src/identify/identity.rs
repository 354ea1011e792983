//! What is found out about a pattern.

use super::rhythm::Rhythm;
use super::rule_range::RuleRange;
use crate::sequence::Cycle;
use rulelab_core::Generation;
use std::collections::BTreeMap;

/// What a pattern becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatternKind {
    /// Nothing.
    Dies,
    /// Cells that never change.
    StillLife,
    /// Cells that come back.
    Oscillator,
    /// Cells that come back somewhere else.
    Spaceship,
    /// Debris, and spaceships that will never meet it or one another.
    Ash,
    /// A population that has grown steadily. This is evidence, where the others are proof.
    Growing,
    /// None of these, within the limit.
    Unknown,
}

impl PatternKind {
    /// The word for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dies => "dies",
            Self::StillLife => "still-life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Ash => "ash",
            Self::Growing => "growing",
            Self::Unknown => "unknown",
        }
    }
}

/// What makes a pattern grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GrowthKind {
    /// It stays where it is, and sends out spaceships.
    Gun,
    /// It moves, and leaves debris.
    Puffer,
    /// It moves, and leaves only spaceships.
    Rake,
    /// It makes copies of itself.
    Replicator,
    /// Anything else, such as a stretching wick, several engines, or chaos.
    Other,
}

impl GrowthKind {
    /// The word for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Rake => "rake",
            Self::Replicator => "replicator",
            Self::Other => "other",
        }
    }
}

/// How a pattern grows.
#[derive(Clone, Debug)]
pub struct Growth {
    /// By what.
    pub kind: GrowthKind,
    /// Of the active part, or else of the population's growth, if it has one.
    pub period: Option<u64>,
    /// How far the active part moves in that time, if it comes back.
    pub displacement: Option<(i64, i64)>,
    /// How many of each object it emits in that time, by apgcode.
    pub emits: BTreeMap<String, u64>,
}

impl Growth {
    pub(super) fn new(kind: GrowthKind, period: Option<u64>) -> Self {
        Self { kind, period, displacement: None, emits: BTreeMap::new() }
    }
}

/// All that was found out about a pattern.
#[derive(Clone, Debug)]
pub struct Identity {
    /// What it becomes.
    pub kind: PatternKind,
    /// The last generation that was looked at.
    pub examined: Generation,
    /// The first generation from which it, or else its population or growth, is periodic.
    pub settles_at: Option<Generation>,
    /// The population then, or else at the last generation looked at.
    pub population: u64,
    /// The least and greatest population of a cycle.
    pub population_range: Option<(u64, u64)>,
    /// The period.
    pub period: Option<u64>,
    /// How far it moves in one period.
    pub displacement: Option<(i64, i64)>,
    /// Its name on Catagolue.
    pub apgcode: Option<String>,
    /// The rules in which it does exactly the same.
    pub rules: Vec<RuleRange>,
    /// How it changes in a period, if it comes back.
    pub rhythm: Option<Rhythm>,
    /// How many of each object it settles into, by apgcode, where they can be told apart.
    pub objects: Option<BTreeMap<String, u64>>,
    /// How it grows, if it does.
    pub growth: Option<Growth>,
}

impl Identity {
    /// What follows from the population of each generation from `first` on, and from their cycle.
    pub(super) fn new(
        kind: PatternKind,
        first: Generation,
        populations: &[u64],
        cycle: Option<Cycle>,
    ) -> Self {
        let last = populations.len() - 1;
        let mut identity = Self {
            kind,
            examined: first + last as Generation,
            settles_at: None,
            population: populations[last],
            population_range: None,
            period: None,
            displacement: None,
            apgcode: None,
            rules: Vec::new(),
            rhythm: None,
            objects: None,
            growth: None,
        };
        let Some(cycle) = cycle else { return identity };

        identity.settles_at = Some(first + cycle.start as Generation);
        identity.population = populations[cycle.start];
        if kind != PatternKind::Dies {
            identity.period = Some(cycle.period as u64);
        }
        // A growing pattern's cycle is that of its growth, and its population has no greatest.
        if kind != PatternKind::Growing {
            let one_period = cycle.one_period(populations).iter().copied();
            identity.population_range = one_period.clone().min().zip(one_period.max());
        }
        identity
    }
}
