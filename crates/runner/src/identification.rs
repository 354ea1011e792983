//! What a pattern has been found to be, in the words that the command and the viewers share.

use crate::facts::Facts;
use rulelab_lab::{GrowthKind, PatternKind};
use rulelab_workbench::lookup::common_name;
use rulelab_workbench::{Growth, Identification};
use std::cmp::Reverse;
use std::collections::BTreeMap;

const LONGEST_SHOWN: usize = 80;

/// What `found`, which is of this `kind`, says.
pub fn facts(kind: PatternKind, found: &Identification) -> Facts {
    let examined = found.examined;
    let replicator = GrowthKind::Replicator.name();
    let is_replicator = found.growth.as_ref().is_some_and(|growth| growth.kind == replicator);
    let kind = match kind {
        PatternKind::Unknown => format!("unknown after generation {examined}"),
        PatternKind::Growing if is_replicator => {
            format!("growing, in bursts up to generation {examined}")
        }
        PatternKind::Growing => format!("growing, steadily up to generation {examined}"),
        PatternKind::Ash => "ash: debris and escaping spaceships".to_owned(),
        other => other.name().to_owned(),
    };
    let population = match found.population_range {
        Some((least, most)) if least != most => {
            format!("{}, between {least} and {most} in a period", found.population)
        }
        _ => found.population.to_string(),
    };

    let mut facts = Facts::default();
    facts.add("kind", kind);
    if let Some(generation) = found.settles_at {
        facts.add("settles at", format!("generation {generation}"));
    }
    facts.add("population", population);
    facts.add_if_known("period", found.period);
    if let Some((dx, dy)) = found.displacement
        && (dx, dy) != (0, 0)
    {
        facts.add("displacement", format!("({dx}, {dy})"));
    }
    facts.add_if_known("speed", found.speed.as_ref());
    if found.period > Some(1) {
        facts.add_if_known("mod", found.modulus);
        facts.add_if_known("heat", found.heat.map(|heat| format!("{:.2}", heat.to_f64())));
        facts.add_if_known(
            "volatility",
            found.volatility.map(|share| format!("{:.2}", share.to_f64())),
        );
    }
    // A code that holds a whole soup's ash is of no use to read.
    let objects = found.objects.as_ref().filter(|objects| objects.values().sum::<u64>() > 1);
    facts.add_if_known(
        "apgcode",
        found.apgcode.as_ref().filter(|code| objects.is_none() || code.len() <= LONGEST_SHOWN),
    );
    if let Some(objects) = objects {
        add_objects(&mut facts, "objects", objects);
    }
    if let Some(growth) = &found.growth {
        facts.add("growth", in_words(growth));
        add_objects(&mut facts, "emits", &growth.emits);
    }
    for range in &found.rule_ranges {
        facts.add(range.family, format!("the same from {} to {}", range.least, range.greatest));
    }
    facts
}

fn in_words(growth: &Growth) -> String {
    let mut words = growth.kind.to_owned();
    if let Some(period) = growth.period {
        words += &format!(", period {period}");
    }
    if let Some((dx, dy)) = growth.displacement.filter(|&by| by != (0, 0)) {
        words += &format!(", moving by ({dx}, {dy})");
    }
    words
}

/// A line for each object, the commonest first.
fn add_objects(facts: &mut Facts, title: &str, objects: &BTreeMap<String, u64>) {
    let mut objects = Vec::from_iter(objects);
    objects.sort_by_key(|&(_, count)| Reverse(count));
    for (index, (code, count)) in objects.into_iter().enumerate() {
        let name = common_name(code).map(|name| format!(" ({name})")).unwrap_or_default();
        facts.add(if index == 0 { title } else { "" }, format!("{count} × {code}{name}"));
    }
}
