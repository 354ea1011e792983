//! The flags of `rulelab sweep`.

use crate::board_args::BoardArgs;
use crate::ignored::warn_if;
use crate::pictures::{ThemeArgs, figure_path};
use crate::slurm::ArraySize;
use clap::{Arg, Args, Subcommand, ValueEnum};
use rulelab_args::parse_generations;
use rulelab_core::Generation;
use rulelab_runner::sweep::{Choices, Figures, Resume, Shard};
use rulelab_workbench::sweep::OnError;
use std::ffi::OsString;
use std::path::PathBuf;

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true, mut_arg("input", as_scenario))]
pub struct SweepArgs {
    #[command(subcommand)]
    pub command: Option<SweepCommand>,
    #[command(flatten)]
    pub board: BoardArgs,
    /// How many steps to advance each case [default: the scenario's]
    #[arg(short, long, value_name = "N", value_parser = parse_generations)]
    pub generations: Option<Generation>,
    /// The CSV file, with a row for each case. An unfinished one is resumed [default: standard
    /// output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Discard what an earlier sweep wrote to the file
    #[arg(long)]
    pub restart: bool,
    /// Write each sample of [measure] as CSV, a line for each quantity. It is resumed as the rows are
    #[arg(long, value_name = "FILE", requires = "output")]
    pub series: Option<PathBuf>,
    /// Record a case that cannot be run, go on, and exit with 2 at the end
    #[arg(long)]
    pub keep_going: bool,
    /// Run only part I of N, counted from 1
    #[arg(long, value_name = "I/N", conflicts_with_all = ["slurm", "summary", "plot", "heatmap", "series_plot", "sheet"])]
    pub shard: Option<Shard>,
    /// Submit the sweep to Slurm as an array of N tasks, at most M at a time, and a job that merges
    /// them
    #[arg(long, value_name = "N[%M]", requires = "output")]
    pub slurm: Option<ArraySize>,
    /// Options for sbatch
    #[arg(index = 2, last = true, value_name = "SBATCH_OPTION", requires = "slurm")]
    pub sbatch: Vec<OsString>,
    #[command(flatten)]
    pub figures: FigureArgs,
    /// Draw the final board of each combination's first seed, laid out by the axes, as .png or .svg
    #[arg(long, value_name = "FILE", value_parser = figure_path, requires = "output")]
    #[arg(help_heading = "Pictures")]
    pub sheet: Option<PathBuf>,
    #[command(flatten)]
    pub theme: ThemeArgs,
}

fn as_scenario(input: Arg) -> Arg {
    input.index(1).value_name("SCENARIO").help("A scenario with a [sweep] table")
}

impl SweepArgs {
    pub fn resume(&self) -> Resume {
        if self.restart { Resume::Restart } else { Resume::Continue }
    }

    pub fn on_error(&self) -> OnError {
        if self.keep_going { OnError::KeepGoing } else { OnError::Stop }
    }
}

#[derive(Subcommand)]
pub enum SweepCommand {
    /// Join the shards of a sweep into the file that it would have written whole
    #[command(after_help = "Example:\n  rulelab sweep merge part-*.csv -o all.csv")]
    Merge(MergeArgs),
}

#[derive(Args)]
pub struct MergeArgs {
    /// Every shard's CSV file, and with --series every shard's series, in any order
    #[arg(required = true, value_name = "PART")]
    pub parts: Vec<PathBuf>,
    /// The whole CSV file
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// The whole series
    #[arg(long, value_name = "FILE")]
    pub series: Option<PathBuf>,
    /// Exit with 0 once the files are whole, whatever became of their cases
    #[arg(long, hide = true)]
    pub only_join: bool,
    #[command(flatten)]
    pub figures: FigureArgs,
}

#[derive(Args)]
pub struct FigureArgs {
    /// Write the mean and standard error over the seeds of each combination, as CSV
    #[arg(long, value_name = "FILE")]
    summary: Option<PathBuf>,
    /// Plot columns against an axis, with error bars and a line for each value of the others, as .svg
    /// or .png
    #[arg(long, value_name = "FILE", value_parser = figure_path, help_heading = "Pictures")]
    plot: Option<PathBuf>,
    /// Draw columns as colors over two axes
    #[arg(long, value_name = "FILE", value_parser = figure_path, help_heading = "Pictures")]
    heatmap: Option<PathBuf>,
    /// Plot the series through time, with the mean over the seeds
    #[arg(long, value_name = "FILE", value_parser = figure_path, help_heading = "Pictures")]
    #[arg(requires = "series")]
    series_plot: Option<PathBuf>,
    /// What goes across: a parameter, rule, topology, size, random or seed. In a plot it may be a
    /// column [default: the fittest axis]
    #[arg(long, value_name = "AXIS", help_heading = "Pictures")]
    x: Option<String>,
    /// The second axis: up a heat map, or down a sheet. `seed` gives each seed its own line
    #[arg(long, value_name = "AXIS", help_heading = "Pictures")]
    by: Option<String>,
    /// A column to show, or an outcome for its share (repeatable) [default: the mean of each quantity
    /// of [measure], else the final density]
    #[arg(long, value_name = "COLUMN", help_heading = "Pictures")]
    y: Vec<String>,
    /// Make a scale logarithmic (repeatable)
    #[arg(long, value_name = "SCALE", help_heading = "Pictures")]
    log: Vec<Scale>,
    /// What stands above each figure [default: the rule]
    #[arg(long, value_name = "TEXT", help_heading = "Pictures")]
    title: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Scale {
    /// What goes across a plot
    X,
    /// The values that are shown
    Y,
}

impl FigureArgs {
    pub fn figures(&self) -> Figures {
        Figures {
            summary: self.summary.clone(),
            plot: self.plot.clone(),
            heat_map: self.heatmap.clone(),
            series_plot: self.series_plot.clone(),
            choices: Choices {
                x: self.x.clone(),
                by: self.by.clone(),
                columns: self.y.clone(),
                is_x_log: self.log.contains(&Scale::X),
                is_y_log: self.log.contains(&Scale::Y),
                title: self.title.clone(),
            },
        }
    }

    /// Warns of each choice that none of the figures has a use for.
    pub fn warn_of_ignored(&self, has_sheet: bool) {
        let has_curves = self.plot.is_some() || self.series_plot.is_some();
        let has_chart = has_curves || self.heatmap.is_some();
        let has_axes = self.plot.is_some() || self.heatmap.is_some() || has_sheet;
        warn_if(self.x.is_some() && !has_axes, "--x", "without `--plot`, `--heatmap` or `--sheet`");
        warn_if(self.log.contains(&Scale::X) && !has_curves, "--log x", "without a plot");
        if !has_chart {
            let why = "without a plot or a heat map";
            warn_if(!self.y.is_empty(), "--y", why);
            warn_if(self.log.contains(&Scale::Y), "--log y", why);
        }
        if !has_chart && !has_sheet {
            warn_if(self.by.is_some(), "--by", "without a figure");
            warn_if(self.title.is_some(), "--title", "without a figure");
        }
    }

    /// Warns of each file that is asked for. `why` ends the sentence.
    pub fn warn_of_files(&self, why: &str) {
        warn_if(self.summary.is_some(), "--summary", why);
        warn_if(self.plot.is_some(), "--plot", why);
        warn_if(self.heatmap.is_some(), "--heatmap", why);
    }
}
