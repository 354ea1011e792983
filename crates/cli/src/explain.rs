//! `rulelab explain`.

use crate::board_args::rule_alone;
use crate::terminal::{counted, print_json, print_table, say};
use clap::Args;
use rulelab_args::print_warnings;
use rulelab_core::questions::Stepping;
use rulelab_core::{CheckedRule, Error, Grid, Offset, Result, State, is_plain_name};
use rulelab_engine::Shape;
use rulelab_runner::Facts;
use rulelab_runner::files;
use rulelab_workbench::Workbench;
use rulelab_workbench::explain::{self, Explanation};
use rulelab_workbench::paths::shown;
use rulelab_workbench::spec::BaseFolder;
use std::path::{Path, PathBuf};

/// How many turns and mirrorings are tried.
const ALL_SYMMETRIES: usize = 6;
const NEIGHBORHOODS: [(&str, &[Offset]); 3] = [
    ("Moore", &Offset::MOORE),
    ("von Neumann", &Offset::VON_NEUMANN),
    ("hexagonal", &Offset::HEXAGONAL),
];

#[derive(Args)]
pub struct ExplainArgs {
    /// A rule string or name
    rule: String,
    /// Write the rule as a Golly rule file
    #[arg(long, value_name = "FILE.rule")]
    export: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long, conflicts_with = "export")]
    json: bool,
}

pub fn explain(args: &ExplainArgs, workbench: &Workbench) -> Result<()> {
    let name = rule_alone(&args.rule);
    let folder = BaseFolder::current();
    let rule = workbench.rule(&name, &folder)?;
    if let Some(path) = &args.export {
        return export(&rule, path, &folder, workbench);
    }
    let explanation = explain::explain(&rule)?;
    if args.json { print_json(&explanation) } else { print_table(&facts(&rule, &explanation).0) }
}

fn facts(rule: &CheckedRule, explanation: &Explanation) -> Facts {
    let mut facts = Facts::default();
    facts.add("rule", &explanation.rule);
    facts.add_if_known("the same as", explanation.equivalent.as_ref());
    facts.add("source", &explanation.origin);
    facts.add("states", explanation.states);
    if !explanation.names.is_empty() {
        let named = (0..=State::MAX).filter(|&state| rule.state_name(state).is_some());
        let labels: Vec<String> = named.map(|state| rule.state_label(state)).collect();
        facts.add("names", labels.join(", "));
    }
    facts.add("neighborhood", neighborhood(rule));
    facts.add_if_known(
        "period",
        explanation.period.map(|[x, y, t]| format!("x: {x}, y: {y}, t: {t}")),
    );
    if rule.has_chances() {
        facts.add("chance", "with probabilities that the rule computes");
    }
    if !explanation.draws.is_empty() {
        let chances: Vec<String> = explanation.draws.iter().map(f64::to_string).collect();
        facts.add("draws", format!("with probability {}", chances.join(", ")));
    }
    if rule.has_table() {
        facts.add("symmetries", symmetries(explanation.symmetries.as_deref()));
    }
    if rule.stepping() == Stepping::Cells && rule.grid() != Grid::Triangular {
        facts.add("structure", structure(rule, &explanation.shape));
    }
    facts.add("runs as", &explanation.method);
    facts
}

fn symmetries(found: Option<&[&str]>) -> String {
    match found {
        None => "too many cases to try".to_owned(),
        Some([]) => "none".to_owned(),
        Some(all) if all.len() == ALL_SYMMETRIES => {
            "every turn and mirror of the square".to_owned()
        }
        Some(some) => some.join(", "),
    }
}

/// The neighborhood without the cell itself.
fn neighbors(rule: &CheckedRule) -> Vec<Offset> {
    let offsets = rule.info().neighborhood.iter().copied();
    offsets.filter(|&at| at != Offset::new(0, 0)).collect()
}

fn neighborhood(rule: &CheckedRule) -> String {
    if rule.stepping() == Stepping::Blocks {
        return "blocks of 2 x 2, which shift by a cell at each step".to_owned();
    }
    if rule.grid() == Grid::Triangular {
        return format!("triangles within range {}", rule.range());
    }
    let own = neighbors(rule);
    let size = format!("{} within range {}", counted(own.len(), "neighbor"), rule.range());
    for (name, offsets) in NEIGHBORHOODS {
        if offsets.len() == own.len() && own.iter().all(|at| offsets.contains(at)) {
            return format!("{name}, {size}");
        }
    }
    size
}

fn structure(rule: &CheckedRule, shape: &Shape) -> String {
    let what = if shape.counted { "only the counts" } else { "the positions" };
    let mut parts = vec![format!("{what} of the neighbors matter")];
    let ignored = neighbors(rule).len().saturating_sub(shape.neighbors.len());
    if ignored > 0 {
        parts.push(format!("it ignores {}", counted(ignored, "neighbor")));
    }
    for class in shape.classes.iter().filter(|class| class.len() > 1) {
        parts.push(format!("states {} look alike to a neighbor", abridged(rule, class)));
    }
    parts.join("; ")
}

/// `0, 2, 3, 4, …, 255` for more than eight.
fn abridged(rule: &CheckedRule, states: &[State]) -> String {
    let mut words: Vec<String> = states.iter().map(|&state| rule.state_label(state)).collect();
    if words.len() > 8 {
        words.splice(4..words.len() - 1, ["…".to_owned()]);
    }
    words.join(", ")
}

fn export(
    rule: &CheckedRule,
    path: &Path,
    folder: &BaseFolder,
    workbench: &Workbench,
) -> Result<()> {
    // Golly finds a rule by its file's name, which must match the name inside.
    let stem = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".rule"));
    let Some(name) = stem.filter(|name| is_plain_name(name)) else {
        return Err(Error::new(format!("Golly cannot load a rule from `{}`", shown(path)))
            .with_help("name the file NAME.rule, with only letters, digits, `-` and `_` in NAME"));
    };
    files::check_writable(path)?;
    let export = explain::export(rule, name, folder, workbench)?;
    files::write_text(path, &export.text)?;
    print_warnings(&export.warnings);
    say!("wrote {}; Golly knows it as the rule `{name}`", shown(path))
}
