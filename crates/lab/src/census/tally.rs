//! What some soups came to.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Why a soup's objects are not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    /// Its population grows steadily, as a gun's or a puffer's does.
    Growing,
    /// It has more cells than are followed.
    Exploded,
    /// It was still active at the last generation.
    Active,
}

impl Fate {
    /// The word for it in results.
    pub fn name(self) -> &'static str {
        match self {
            Self::Growing => "growing",
            Self::Exploded => "exploded",
            Self::Active => "active",
        }
    }
}

/// How often something came up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Count {
    /// In all.
    pub count: u64,
    /// The number of the first soup in which it did.
    pub soup: u64,
}

impl Count {
    fn add(&mut self, other: Self) {
        // A stored count can be any number.
        self.count = self.count.saturating_add(other.count);
        self.soup = self.soup.min(other.soup);
    }
}

/// What some soups came to. The order in which they are added makes no difference.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// How many there were.
    pub soups: u64,
    /// The objects of those that settled, by apgcode.
    pub objects: BTreeMap<String, Count>,
    /// The others.
    pub unsettled: BTreeMap<Fate, Count>,
}

impl Tally {
    /// Adds the soups of `other`.
    pub fn add(&mut self, other: &Self) {
        self.soups = self.soups.saturating_add(other.soups);
        for (code, &count) in &other.objects {
            self.add_object(code, count);
        }
        for (&fate, &count) in &other.unsettled {
            self.add_unsettled(fate, count);
        }
    }

    pub(super) fn add_object(&mut self, code: &str, count: Count) {
        match self.objects.get_mut(code) {
            Some(own) => own.add(count),
            None => drop(self.objects.insert(code.to_owned(), count)),
        }
    }

    pub(super) fn add_unsettled(&mut self, fate: Fate, count: Count) {
        self.unsettled.entry(fate).and_modify(|own| own.add(count)).or_insert(count);
    }

    /// Roughly the bytes that it takes.
    pub fn held_bytes(&self) -> u128 {
        const ENTRY: usize = 2 * size_of::<(String, Count)>();
        self.objects.keys().map(|code| (ENTRY + code.len()) as u128).sum()
    }
}
