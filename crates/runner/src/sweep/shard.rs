//! The part of a sweep or a census that one machine runs.

use rulelab_core::{Error, Result};
use rulelab_workbench::paths::shown;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

/// One of several equal stretches of a sweep's cases, or of the soups of a census.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub index: u64,
    /// How many there are.
    pub count: u64,
}

impl Shard {
    /// The whole sweep.
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// Its cases, out of `all`.
    pub fn cases(self, all: u64) -> Range<u64> {
        let end_of =
            |index: u64| (u128::from(all) * u128::from(index) / u128::from(self.count)) as u64;
        end_of(self.index - 1)..end_of(self.index)
    }

    pub(crate) fn is_valid(self) -> bool {
        (1..=self.count).contains(&self.index)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (index, count) = text.split_once('/').unwrap_or_default();
        match (index.parse(), count.parse()) {
            (Ok(index), Ok(count)) if (Self { index, count }).is_valid() => {
                Ok(Self { index, count })
            }
            _ => Err(Error::new("expected I/N, with I from 1 to N")),
        }
    }
}

/// `parts` are files in the order of their shards, of which they have the same count.
pub(crate) fn require_each_once(parts: &[(&Path, Shard)]) -> Result<()> {
    for &[(earlier, shard), (later, next)] in parts.array_windows() {
        if shard == next {
            let message =
                format!("`{}` and `{}` are both shard {shard}", shown(later), shown(earlier));
            return Err(Error::new(message));
        }
    }
    let count = parts.first().map_or(0, |(_, shard)| shard.count);
    let mut given = parts.iter().map(|&(_, shard)| shard);
    for index in 1..=count {
        let shard = Shard { index, count };
        if given.next() != Some(shard) {
            let message = format!("shard {shard} is missing; {} of them were given", parts.len());
            return Err(Error::new(message));
        }
    }
    Ok(())
}
