//! The scenario file as it is written. The comments here are also the JSON Schema's descriptions.

use super::expect_table::ExpectTable;
use super::random_key::RandomKey;
use super::sweep_table::SweepTable;
use crate::spec::Flip;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, Visitor};
use std::fmt;
use std::num::{NonZeroU8, NonZeroU32, NonZeroU64};
use toml::Spanned;

/// A rulelab scenario: a board, a topology, a rule and a number of generations.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "rulelab scenario")]
pub(super) struct File {
    /// The version of this format.
    #[schemars(range(min = 1, max = 1))]
    pub format: Option<u64>,
    /// What the scenario shows.
    pub description: Option<String>,
    /// A rule string or name. Default: the board file's rule, else B3/S23.
    #[schemars(with = "Option<String>")]
    pub rule: Option<Spanned<String>>,
    /// A topology's name or Golly's spelling. Default: the rule's :suffix, else plane.
    #[schemars(with = "Option<String>")]
    pub topology: Option<Spanned<String>>,
    /// How many steps to advance.
    pub generations: Option<u64>,
    /// The seed for random boards and rules. Default: 0.
    pub seed: Option<u64>,
    /// The names of the plugins that the scenario needs.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub plugins: Vec<Spanned<String>>,
    /// The starting board, or the path of its file.
    #[schemars(with = "Option<BoardKey>")]
    pub board: Option<Spanned<BoardKey>>,
    /// Quantities to follow through the run.
    pub measure: Option<MeasureTable>,
    /// Known truths about the result.
    pub expect: Option<ExpectTable>,
    /// What the snapshot shows.
    pub snapshot: Option<SnapshotTable>,
    /// The same scenario with some settings changed, each with a snapshot of its own.
    #[serde(default)]
    pub variant: Vec<Variant>,
    /// Axes for `rulelab sweep`.
    pub sweep: Option<SweepTable>,
    /// Soups to run in place of a board. The snapshot counts the objects that they settle into.
    #[schemars(with = "Option<CensusTable>")]
    pub census: Option<Spanned<CensusTable>>,
}

/// Settings that replace the scenario's. `expect` is not inherited.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Variant {
    /// Letters, digits, - and _. The snapshot is SCENARIO@NAME.snap.
    #[schemars(with = "String")]
    pub name: Spanned<String>,
    pub description: Option<String>,
    #[schemars(with = "Option<String>")]
    pub rule: Option<Spanned<String>>,
    #[schemars(with = "Option<String>")]
    pub topology: Option<Spanned<String>>,
    pub generations: Option<u64>,
    pub seed: Option<u64>,
    /// More plugins, besides the scenario's.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub plugins: Vec<Spanned<String>>,
    #[schemars(with = "Option<BoardKey>")]
    pub board: Option<Spanned<BoardKey>>,
    pub measure: Option<MeasureTable>,
    pub expect: Option<ExpectTable>,
    pub snapshot: Option<SnapshotTable>,
}

#[derive(JsonSchema)]
#[schemars(untagged)]
pub(super) enum BoardKey {
    File(String),
    Table(Box<BoardTable>),
}

/// By hand, because serde's untagged enums lose the place and the cause of a mistake.
impl<'de> Deserialize<'de> for BoardKey {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(BoardKeyVisitor)
    }
}

struct BoardKeyVisitor;

impl<'de> Visitor<'de> for BoardKeyVisitor {
    type Value = BoardKey;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the path of a board file, or a [board] table")
    }

    fn visit_str<E: de::Error>(self, path: &str) -> Result<BoardKey, E> {
        Ok(BoardKey::File(path.to_owned()))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<BoardKey, A::Error> {
        let table = Deserialize::deserialize(de::value::MapAccessDeserializer::new(map))?;
        Ok(BoardKey::Table(table))
    }
}

/// Give at most one of file, pattern, random, soup, cells and rle.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct BoardTable {
    /// A board file, relative to the scenario.
    #[schemars(with = "Option<String>")]
    pub file: Option<Spanned<String>>,
    /// A pattern's name or apgcode.
    #[schemars(with = "Option<String>")]
    pub pattern: Option<Spanned<String>>,
    /// The density of a random board, from 0 to 1, or that of each state: { 1 = 0.6, 2 = 0.01 }.
    #[schemars(with = "Option<RandomKey>")]
    pub random: Option<Spanned<RandomKey>>,
    /// The name of one of Catagolue's soups, such as k_abc123.
    #[schemars(with = "Option<String>")]
    pub soup: Option<Spanned<String>>,
    /// The symmetry of that soup, such as D8_1. Default: C1.
    #[schemars(with = "Option<String>")]
    pub symmetry: Option<Spanned<String>>,
    /// A drawing: . is dead, O is alive, # is a wall, and a digit is that state.
    #[schemars(with = "Option<String>")]
    pub cells: Option<Spanned<String>>,
    /// A pattern in RLE.
    #[schemars(with = "Option<String>")]
    pub rle: Option<Spanned<String>>,
    /// Default: the file's or drawing's width, else 50.
    pub width: Option<NonZeroU32>,
    /// Default: the file's or drawing's height, else 50.
    pub height: Option<NonZeroU32>,
    /// The CSV value of a wall. Default: the rule's number of states.
    pub wall: Option<i64>,
    /// Patterns to put on the board.
    #[schemars(with = "Option<Vec<PlaceTable>>")]
    pub place: Option<Vec<Spanned<PlaceTable>>>,
    /// Cells to put in state 0, after the patterns. Each is [x, y] or [x, y, width, height].
    #[schemars(with = "Option<Vec<Vec<i64>>>")]
    pub clear: Option<Vec<Spanned<Vec<i64>>>>,
    /// Cells to take from state 0 to 1 and from any other to 0, last of all. They are as in clear.
    #[schemars(with = "Option<Vec<Vec<i64>>>")]
    pub flip: Option<Vec<Spanned<Vec<i64>>>>,
}

/// Give one of pattern, file, cells and rle.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct PlaceTable {
    #[schemars(with = "Option<String>")]
    pub pattern: Option<Spanned<String>>,
    #[schemars(with = "Option<String>")]
    pub file: Option<Spanned<String>>,
    #[schemars(with = "Option<String>")]
    pub cells: Option<Spanned<String>>,
    #[schemars(with = "Option<String>")]
    pub rle: Option<Spanned<String>>,
    /// The pattern's top left, [x, y]. Default: centered.
    #[schemars(with = "Option<[i64; 2]>")]
    pub at: Option<Spanned<Vec<i64>>>,
    /// Degrees clockwise, a multiple of 90. It comes after the flip.
    #[schemars(with = "Option<i64>")]
    pub rotate: Option<Spanned<i64>>,
    pub flip: Option<Flip>,
    /// The state for all of its cells.
    pub state: Option<NonZeroU8>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct MeasureTable {
    /// Any of population, density, population_STATE, density_STATE, activity, entropy,
    /// block_entropy and damage, and functions of a script that take (cell, around).
    #[schemars(with = "Vec<String>")]
    pub quantities: Spanned<Vec<Spanned<String>>>,
    /// The step of the first sample, counted from the start. Default: 0.
    #[schemars(with = "Option<u64>")]
    pub from: Option<Spanned<u64>>,
    /// The steps from one sample to the next. Default: 1.
    pub every: Option<NonZeroU64>,
    /// A script with more quantities than the rule's own has, relative to the scenario.
    #[schemars(with = "Option<String>")]
    pub script: Option<Spanned<String>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct SnapshotTable {
    /// Generations to show besides the last, counted from the start.
    #[serde(default)]
    #[schemars(with = "Vec<u64>")]
    pub at: Vec<Spanned<u64>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct CensusTable {
    /// How many soups to run.
    pub soups: NonZeroU64,
    /// What their names start with, before their numbers. Default: soup_.
    pub root: Option<String>,
    /// Their symmetry, such as D8_1. Default: C1.
    #[schemars(with = "Option<String>")]
    pub symmetry: Option<Spanned<String>>,
}
