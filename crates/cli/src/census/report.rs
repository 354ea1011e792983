//! A census for a terminal.

use crate::terminal::{DIM, counted, print_table, say};
use rulelab_core::Result;
use rulelab_runner::Facts;
use rulelab_workbench::census::Report;

/// No more kinds of object than this are listed.
const MOST_LISTED: usize = 60;

pub fn verdict(report: &Report) -> String {
    let soups = counted(report.tally.soups, "soup");
    format!(
        "the rule is explosive, so the census stopped after {soups}; `--keep-going` runs them all"
    )
}

pub fn print(report: &Report) -> Result<()> {
    let total = report.tally.objects.values().map(|found| found.count).fold(0, u64::saturating_add);
    let kinds = report.tally.objects.len();
    let mut facts = Facts::default();
    facts.add("rule", &report.subject.rule);
    facts.add_if_known("verdict", report.is_explosive.then(|| verdict(report)));
    facts.add("soups", format!("{}, of symmetry {}", report.tally.soups, report.subject.symmetry));
    for entry in report.unsettled() {
        facts
            .add(entry.object, format!("{}, such as {}", counted(entry.count, "soup"), entry.soup));
    }
    facts.add("objects", format!("{total}, of {}", counted(kinds, "kind")));
    print_table(&facts.0)?;

    let entries = report.notable_objects(MOST_LISTED);
    if let Some(commonest) = entries.first() {
        let width = commonest.count.to_string().len().max("count".len());
        let heading = [&format!("{:>width$}", "count"), "  share", "name", "first soup", "apgcode"];
        let mut rows = vec![heading.map(str::to_owned)];
        for entry in &entries {
            rows.push([
                format!("{:width$}", entry.count),
                format!("{:6.2}%", 100.0 * entry.count as f64 / total as f64),
                entry.name.unwrap_or_default().to_owned(),
                entry.soup.clone(),
                entry.object.to_owned(),
            ]);
        }
        say!("")?;
        print_table(&rows)?;
    }
    if kinds > entries.len() {
        say!("and {} more; `-o FILE.csv` lists them all", kinds - entries.len())?;
    }
    say!(
        "\n{DIM}`--soup NAME` gives run, view and identify a soup, under the same rule and symmetry.{DIM:#}"
    )
}
