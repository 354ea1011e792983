//! The snapshot of a census, which is a stored format, and how two of them differ.

use super::report::{Entry, Report, Subject};
use crate::lookup::common_name;
use crate::snapshot::why::Cause;
use rulelab_core::printable;
use std::collections::BTreeSet;

const HEADING: &str = "rulelab census snapshot 1";
const OBJECTS: &str = "objects";
const UNSETTLED: &str = "unsettled";
/// A cause lists no more objects than this.
const MOST_LISTED: usize = 10;

/// It holds no common names, so that more can be added.
pub(crate) fn text(report: &Report) -> String {
    let Subject { rule, symmetry, root, generations } = &report.subject;
    let mut text = format!(
        "{HEADING}\nrule: {}\nsymmetry: {symmetry}\nfirst soup: {}0\nsoups: {}\ngenerations: {generations}\nexplosive: {}\n",
        printable(rule),
        printable(root),
        report.tally.soups,
        if report.is_explosive { "yes" } else { "no" },
    );
    for (title, entries) in [(OBJECTS, report.objects()), (UNSETTLED, report.unsettled())] {
        if !entries.is_empty() {
            text += &format!("\n{title}\n");
        }
        for Entry { object, count, .. } in entries {
            text += &format!("{object}: {count}\n");
        }
    }
    text
}

/// The lines under one title, each as what stands before and after its colon.
struct Block<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Block<'a> {
    fn read(text: &'a str, title: &str) -> Self {
        let lines = text.lines().skip_while(|&line| line != title).skip(1);
        Self(lines.map_while(|line| line.split_once(": ")).collect())
    }

    fn get(&self, key: &str) -> Option<&'a str> {
        self.0.iter().find(|(own, _)| *own == key).map(|&(_, value)| value)
    }

    /// Those of its lines that `other` has no key for.
    fn beyond(&self, other: &Self) -> Vec<(&'a str, &'a str)> {
        let keys: BTreeSet<&str> = other.0.iter().map(|&(key, _)| key).collect();
        self.0.iter().copied().filter(|(key, _)| !keys.contains(key)).collect()
    }
}

/// How the snapshot `new` differs from `old`. It is empty unless both are of a census.
pub(crate) fn changes(old: &str, new: &str) -> Vec<Cause> {
    let mut causes = Vec::new();
    if [old, new].iter().any(|text| text.lines().next() != Some(HEADING)) {
        return causes;
    }
    let blocks = |title: &str| [old, new].map(|text| Block::read(text, title));

    let [old_settings, new_settings] = blocks(HEADING);
    for (key, now) in new_settings.0 {
        match (key, old_settings.get(key).unwrap_or("missing")) {
            (_, before) if before == now => {}
            ("explosive", "no") => causes.push(Cause::new("The rule has become explosive.")),
            ("explosive", _) => causes.push(Cause::new("The rule is no longer explosive.")),
            (_, before) => causes.push(Cause::new(format!(
                "The setting `{key}` changed from `{before}` to `{now}`."
            ))),
        }
    }

    let [before, now] = blocks(OBJECTS);
    let times = |(code, count): (&str, &str)| format!("{count} × {}", described(code));
    add(
        &mut causes,
        "The census has lost these objects:",
        before.beyond(&now).into_iter().map(times),
    );
    add(
        &mut causes,
        "The census has gained these objects:",
        now.beyond(&before).into_iter().map(times),
    );
    let recounted = now.0.iter().filter_map(|&(code, count)| {
        let earlier = before.get(code).filter(|&earlier| earlier != count)?;
        Some(format!("{}: {earlier} before, and now {count}", described(code)))
    });
    add(&mut causes, "These counts have changed:", recounted);

    let [before, now] = blocks(UNSETTLED);
    let fates: BTreeSet<&str> = before.0.iter().chain(&now.0).map(|&(fate, _)| fate).collect();
    let unsettled = fates.into_iter().filter_map(|fate| {
        let [earlier, count] = [&before, &now].map(|block| block.get(fate).unwrap_or("0"));
        (earlier != count).then(|| format!("{fate}: {earlier} before, and now {count}"))
    });
    add(&mut causes, "The soups that do not settle have changed:", unsettled);
    causes
}

fn described(code: &str) -> String {
    common_name(code).map_or(code.to_owned(), |name| format!("{name} ({code})"))
}

fn add(causes: &mut Vec<Cause>, sentence: &str, mut lines: impl Iterator<Item = String>) {
    let mut details: Vec<String> = lines.by_ref().take(MOST_LISTED).collect();
    if let more @ 1.. = lines.count() {
        details.push(format!("and {more} more"));
    }
    if !details.is_empty() {
        causes.push(Cause { sentence: sentence.to_owned(), details });
    }
}
