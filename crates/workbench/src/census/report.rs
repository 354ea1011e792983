//! The result of a census.

use crate::lookup::common_name;
use crate::table::{TableWriter, Value};
use rulelab_core::Result;
use rulelab_lab::census::Tally;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;

const COLUMNS: [&str; 5] = ["object", "kind", "name", "count", "soup"];

/// What a census is of. With the rule's files, it decides what each soup comes to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subject {
    /// The rule's name.
    pub rule: String,
    /// That of the soups.
    pub symmetry: String,
    /// What their names start with.
    pub root: String,
    /// How long each may take to settle.
    pub generations: u64,
}

/// What a line of a report counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    /// Objects that never change.
    StillLife,
    /// Those that come back in their place.
    Oscillator,
    /// Those that come back somewhere else.
    Spaceship,
    /// Soups that did not settle.
    Unsettled,
}

impl EntryKind {
    fn of_code(code: &str) -> Self {
        match code.trim_start_matches("ov_").trim_start_matches('x').chars().next() {
            Some('s') => Self::StillLife,
            Some('q') => Self::Spaceship,
            _ => Self::Oscillator,
        }
    }

    /// The word for it in results.
    pub fn name(self) -> &'static str {
        match self {
            Self::StillLife => "still-life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Unsettled => "unsettled",
        }
    }
}

/// One line of a report.
pub struct Entry<'a> {
    /// The apgcode, or what became of the soups.
    pub object: &'a str,
    /// What is counted.
    pub kind: EntryKind,
    /// What people call it.
    pub name: Option<&'static str>,
    /// How often it came up.
    pub count: u64,
    /// The name of the first soup in which it did.
    pub soup: String,
}

/// The result of a census.
pub struct Report {
    /// What it is of.
    pub subject: Subject,
    /// The counts.
    pub tally: Tally,
    /// Whether it ended after its first few soups, because so many of them exploded.
    pub is_explosive: bool,
}

/// Its fields are the keys of the command's JSON.
#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    subject: &'a Subject,
    soups: u64,
    explosive: bool,
    objects: BTreeMap<&'a str, u64>,
    unsettled: BTreeMap<&'a str, u64>,
    samples: BTreeMap<&'a str, String>,
}

impl Report {
    /// That of a census which ran all of its soups.
    pub fn new(subject: Subject, tally: Tally) -> Self {
        Self { subject, tally, is_explosive: false }
    }

    fn soup(&self, number: u64) -> String {
        format!("{}{number}", self.subject.root)
    }

    /// Each kind of object, from the commonest.
    pub fn objects(&self) -> Vec<Entry<'_>> {
        let mut entries = Vec::new();
        for (code, found) in &self.tally.objects {
            entries.push(Entry {
                object: code,
                kind: EntryKind::of_code(code),
                name: common_name(code),
                count: found.count,
                soup: self.soup(found.soup),
            });
        }
        entries.sort_by_key(|entry| Reverse(entry.count));
        entries
    }

    /// At most so many of them. Rare still lifes are legion, so they are the first to be left out.
    pub fn notable_objects(&self, most: usize) -> Vec<Entry<'_>> {
        let mut entries = self.objects();
        let always_shown = (most / 2).min(entries.len());
        entries[always_shown..].sort_by_key(|entry| match entry.kind {
            EntryKind::Spaceship => 0,
            EntryKind::Oscillator => 1,
            _ => 2,
        });
        entries.truncate(most);
        entries.sort_by_key(|entry| (Reverse(entry.count), entry.object));
        entries
    }

    /// Each way in which soups did not settle.
    pub fn unsettled(&self) -> Vec<Entry<'_>> {
        let mut entries = Vec::new();
        for (fate, found) in &self.tally.unsettled {
            entries.push(Entry {
                object: fate.name(),
                kind: EntryKind::Unsettled,
                name: None,
                count: found.count,
                soup: self.soup(found.soup),
            });
        }
        entries
    }

    /// Every entry as CSV.
    pub fn csv(&self) -> Result<Vec<u8>> {
        let mut table = TableWriter::new(Vec::new(), &COLUMNS.map(str::to_owned))?;
        for Entry { object, kind, name, count, soup } in
            self.objects().into_iter().chain(self.unsettled())
        {
            let name = name.map_or(Value::Empty, Value::text);
            table.write(&[
                Value::text(object),
                Value::text(kind.name()),
                name,
                Value::count(count),
                Value::Text(soup),
            ])?;
        }
        table.finish()
    }

    /// What the command prints as JSON.
    pub fn json(&self) -> impl Serialize {
        let objects = self.objects();
        let unsettled = self.unsettled();
        Json {
            subject: &self.subject,
            soups: self.tally.soups,
            explosive: self.is_explosive,
            objects: objects.iter().map(|entry| (entry.object, entry.count)).collect(),
            unsettled: unsettled.iter().map(|entry| (entry.object, entry.count)).collect(),
            samples: objects
                .into_iter()
                .chain(unsettled)
                .map(|entry| (entry.object, entry.soup))
                .collect(),
        }
    }
}
