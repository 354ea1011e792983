//! The flags of `rulelab census`.

use crate::pictures::{ThemeArgs, figure_path};
use crate::slurm::ArraySize;
use clap::{Args, Subcommand};
use rulelab_args::{parse_generations, parse_symmetry};
use rulelab_core::{Error, Generation, Limits, Result, UserText};
use rulelab_runner::Input;
use rulelab_runner::sweep::{Resume, Shard};
use rulelab_workbench::census::Choices;
use rulelab_workbench::scenario::is_scenario_path;
use rulelab_workbench::spec::{JobSpec, Settings, SoupSymmetry};
use std::ffi::OsString;
use std::path::PathBuf;

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct CensusArgs {
    #[command(subcommand)]
    pub command: Option<CensusCommand>,
    /// A scenario with a [census] table, or any other for its rule
    #[arg(index = 1, value_parser = scenario_path)]
    pub scenario: Option<PathBuf>,
    /// One of the scenario's variants
    #[arg(long, value_name = "NAME", requires = "scenario")]
    variant: Option<String>,
    /// A rule string or name, such as B36/S23 or BriansBrain [default: B3/S23]
    #[arg(short, long)]
    rule: Option<String>,
    /// How many soups to run, such as 10000 or 1e6
    #[arg(long, value_name = "N", value_parser = parse_soups)]
    soups: Option<u64>,
    /// Their symmetry, such as D8_1 [default: C1]
    #[arg(long, value_name = "NAME", value_parser = parse_symmetry)]
    symmetry: Option<SoupSymmetry>,
    /// What their names start with, before their numbers [default: soup_]
    #[arg(long, value_name = "TEXT")]
    root: Option<String>,
    /// The most generations that a soup may take to settle [default: 100000]
    #[arg(short, long, value_name = "N", value_parser = parse_generations)]
    generations: Option<Generation>,
    /// Run every soup, even if the first few show that the rule is explosive
    #[arg(long)]
    pub keep_going: bool,
    /// Write every count as CSV. A census that stopped, or that had fewer soups, goes on from there
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Print the counts as JSON
    #[arg(long)]
    pub json: bool,
    /// Discard what an earlier census wrote to the file
    #[arg(long, requires = "output")]
    pub restart: bool,
    /// Run only part I of N, counted from 1
    #[arg(long, value_name = "I/N", conflicts_with = "slurm")]
    pub shard: Option<Shard>,
    /// Submit the census to Slurm as an array of N tasks, at most M at a time, and a job that merges
    /// them
    #[arg(long, value_name = "N[%M]", requires = "output")]
    pub slurm: Option<ArraySize>,
    /// Options for sbatch
    #[arg(index = 2, last = true, value_name = "SBATCH_OPTION", requires = "slurm")]
    pub sbatch: Vec<OsString>,
    /// Draw the objects, as .png or .svg
    #[arg(long, value_name = "FILE", value_parser = figure_path, help_heading = "Pictures")]
    pub sheet: Option<PathBuf>,
    #[command(flatten)]
    pub theme: ThemeArgs,
}

fn scenario_path(text: &str) -> Result<PathBuf> {
    let path = PathBuf::from(text);
    if !is_scenario_path(&path) {
        return Err(Error::new(
            "expected a scenario, which ends in .toml; a rule goes after --rule",
        ));
    }
    Ok(path)
}

fn parse_soups(text: &str) -> Result<u64> {
    let count = parse_generations(text).ok().and_then(|count| u64::try_from(count).ok());
    count
        .filter(|&count| count > 0)
        .ok_or(Error::new("expected a whole number from 1, such as 10000 or 1e6"))
}

impl CensusArgs {
    pub fn spec(&self, limits: &Limits) -> Result<JobSpec> {
        let settings = Settings {
            rule: self.rule.as_deref().map(UserText::new),
            symmetry: self.symmetry,
            generations: self.generations,
            ..Settings::default()
        };
        let input = match (self.scenario.clone(), self.variant.clone()) {
            (Some(scenario), Some(name)) => Input::Variant { scenario, name },
            (Some(scenario), None) => Input::Path(scenario),
            (None, _) => Input::described("census", Settings::default()),
        };
        input.open(settings, limits)
    }

    pub fn choices(&self) -> Choices {
        Choices { soups: self.soups, root: self.root.clone() }
    }

    pub fn resume(&self) -> Resume {
        if self.restart { Resume::Restart } else { Resume::Continue }
    }
}

#[derive(Subcommand)]
pub enum CensusCommand {
    /// Join the shards of a census into the file that it would have written whole
    #[command(after_help = "Example:\n  rulelab census merge part-*.csv -o all.csv")]
    Merge(MergeArgs),
}

#[derive(Args)]
pub struct MergeArgs {
    /// Every shard's CSV file, in any order
    #[arg(required = true, value_name = "PART")]
    pub parts: Vec<PathBuf>,
    /// The whole CSV file
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// Print the counts as JSON
    #[arg(long)]
    pub json: bool,
    /// Print nothing
    #[arg(long, hide = true)]
    pub only_join: bool,
}
