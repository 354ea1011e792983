//! The `rulelab` command: arguments in, text out.
//!
//! It is a library only so that the Python wheel can hold it, and promises nothing as one.

mod board_args;
mod census;
mod compare;
mod coverage;
mod explain;
mod given_flags;
mod identify;
mod ignored;
mod list;
mod measures;
mod new;
mod paths;
mod pictures;
mod plugin;
mod program;
mod progress;
mod review;
mod run;
mod search;
mod slurm;
mod sweep;
mod terminal;
mod test;
mod verdict;
mod watch;
mod workbench;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use given_flags::GivenFlags;
use ignored::SharedFlags;
use review::Decision;
use rulelab_args::{WorkbenchArgs, exit_on_signals, print_error};
use rulelab_core::Result;
use rulelab_workbench::scenario;
use std::ffi::OsString;
use std::path::PathBuf;
use terminal::say;
use verdict::Verdict;

/// A workbench for cellular-automaton rules
#[derive(Parser)]
#[command(name = "rulelab", version, propagate_version = true, max_term_width = 100)]
#[command(after_help = "Example:\n  rulelab new glider && rulelab test && rulelab review\n\n\
    Exit status: 0 done, 1 a snapshot, an expectation or --min fails, 2 bad input or another failure.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    workbench: WorkbenchArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Run a board, and print or save the result
    #[command(after_help = "Examples:\n  rulelab run --pattern glider -g 4\n  \
        rulelab run grid.csv --topology torus -g 100 -o next.csv -o run.gif")]
    Run(run::RunArgs),
    /// Watch a board in the terminal
    #[command(after_help = "With no input, the board is a random torus of 100 x 100. \
        Press ? for the keys.\n\nExamples:\n  rulelab view --pattern gosper-glider-gun\n  \
        rulelab view --rule p2life -w 200 -H 120 --cells braille")]
    View(rulelab_tui::ViewArgs),
    /// Compare scenarios with their snapshots
    #[command(after_help = "Example:\n  rulelab test scenarios/ --watch")]
    Test(test::TestArgs),
    /// Step through pending snapshots, or write a page about them
    #[command(after_help = "Example:\n  rulelab review --html review.html")]
    Review(review::ReviewArgs),
    /// Accept pending snapshots
    #[command(after_help = "Example:\n  rulelab accept scenarios/glider.toml")]
    Accept(paths::Paths),
    /// Discard pending snapshots
    #[command(after_help = "Example:\n  rulelab reject scenarios/glider.toml")]
    Reject(paths::Paths),
    /// Find which transitions of their rules the scenarios pin, and which they leave loose
    #[command(after_help = "Examples:\n  rulelab coverage scenarios/ --min 100\n  \
        rulelab coverage --fill scenarios/loose.toml")]
    Coverage(coverage::CoverageArgs),
    /// Write a starter scenario
    #[command(after_help = "Example:\n  rulelab new scenarios/glider")]
    New(new::NewArgs),
    /// List rules, topologies, patterns or plugins
    #[command(after_help = "Example:\n  rulelab list rules")]
    List(list::ListArgs),
    /// Find where two rules, topologies, variants or boards part ways
    #[command(after_help = "Examples:\n  \
        rulelab compare --pattern r-pentomino --rule Life --rule HighLife\n  \
        rulelab compare soup.rle twin.rle --rule HighLife\n  \
        rulelab compare --rule Life --rule tlife")]
    Compare(compare::CompareArgs),
    /// Find what a pattern becomes
    #[command(after_help = "Example:\n  rulelab identify --pattern acorn")]
    Identify(identify::IdentifyArgs),
    /// Find what lives in a rule, by counting the objects that soups settle into
    #[command(after_help = "Examples:\n  rulelab census --rule HighLife --soups 10000\n  \
        rulelab census --rule brain.rhai --symmetry D8_1 --soups 1e6 -o all.csv --sheet all.png")]
    Census(Box<census::CensusArgs>),
    /// Find every isotropic rule in which a pattern comes back
    #[command(
        after_help = "Example:\n  rulelab search --pattern blinker --within 5x5 -g 8 -o finds.rle"
    )]
    Search(search::SearchArgs),
    /// Run every combination in a scenario's [sweep] table
    #[command(after_help = "Examples:\n  rulelab sweep ash.toml -o ash.csv --plot ash.svg\n  \
        rulelab sweep sir.toml -o sir.csv --heatmap phases.png --x beta --by gamma --y density_2")]
    Sweep(Box<sweep::SweepArgs>),
    /// Show a rule's structure and source, or export it for Golly
    #[command(after_help = "Example:\n  rulelab explain BriansBrain --export Brain.rule")]
    Explain(explain::ExplainArgs),
    /// Write, check and install plugins
    #[command(subcommand, after_help = "Example:\n  rulelab plugin new vote --lang c")]
    Plugin(plugin::PluginCommand),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(rulelab completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the JSON Schema of scenario files
    #[command(after_help = "Example:\n  rulelab schema > scenario.schema.json")]
    Schema,
}

/// Runs the command, and gives its exit status. `launcher` is the script that started it, if this
/// process is an interpreter.
#[doc(hidden)]
pub fn main(arguments: impl IntoIterator<Item = OsString>, launcher: Option<PathBuf>) -> u8 {
    if let Some(launcher) = launcher {
        program::set(launcher);
    }
    let matches = Cli::command().get_matches_from(arguments);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    // The viewer has a handler of its own, which restores the terminal.
    if !matches!(cli.command, Command::View(_)) {
        exit_on_signals(progress::clear);
    }
    let verdict = match execute(cli, &matches) {
        Ok(verdict) => verdict,
        // Work stops for a closed pipe only when that stream was all that it was for.
        Err(error) if error.is_closed_pipe() => Verdict::Done,
        Err(error) => {
            print_error(&error);
            Verdict::Failed
        }
    };
    verdict as u8
}

impl Command {
    /// Which of the flags that every command accepts can make a difference to this one.
    fn shared_flags(&self) -> SharedFlags {
        match self {
            Self::Run(_) => SharedFlags::All,
            Self::Sweep(args) if args.command.is_none() => SharedFlags::All,
            Self::Census(args) if args.command.is_none() => {
                SharedFlags::AllBut(&["engine", "max_cases"])
            }
            Self::Census(_) => SharedFlags::Only(&["memory", "max_file_size"]),
            Self::Test(_) | Self::Coverage(_) => SharedFlags::AllBut(&["max_pixels"]),
            Self::Compare(_) => SharedFlags::AllBut(&["max_cases"]),
            Self::Review(args) if args.html.is_some() => SharedFlags::AllBut(&["max_cases"]),
            Self::Review(_) | Self::View(_) | Self::Identify(_) => {
                SharedFlags::AllBut(&["max_cases", "max_pixels"])
            }
            Self::Explain(_) | Self::Search(_) => {
                SharedFlags::AllBut(&["engine", "threads", "max_cases", "max_pixels"])
            }
            Self::List(_) => SharedFlags::Only(&["plugins", "rule_folders", "max_file_size"]),
            Self::Sweep(_) => SharedFlags::Only(&["memory", "max_pixels"]),
            Self::Accept(_)
            | Self::Reject(_)
            | Self::New(_)
            | Self::Plugin(_)
            | Self::Completions { .. }
            | Self::Schema => SharedFlags::Only(&[]),
        }
    }
}

fn execute(Cli { command, workbench: flags }: Cli, matches: &ArgMatches) -> Result<Verdict> {
    command.shared_flags().warn_of_others(&Cli::command(), matches);
    let workbench = || workbench::open(&flags);
    let given = || GivenFlags::of(Cli::command(), matches);
    match command {
        Command::Run(args) => return run::run(&args, &workbench()?),
        Command::View(args) => rulelab_tui::view(&args, &flags)?,
        Command::Test(args) if args.watch => watch::watch(&args.paths, &flags, &given())?,
        Command::Test(args) => return test::test(&args, &workbench()?),
        Command::Review(args) => review::review(&args, &flags)?,
        Command::Accept(paths) => review::settle_all(&paths, Decision::Accept)?,
        Command::Reject(paths) => review::settle_all(&paths, Decision::Reject)?,
        Command::Coverage(args) => return coverage::coverage(&args, &workbench()?),
        Command::New(args) => new::new(&args)?,
        Command::List(args) => list::list(&args, &workbench()?)?,
        Command::Compare(args) => compare::compare(&args, &workbench()?)?,
        Command::Identify(args) => identify::identify(&args, &workbench()?)?,
        Command::Census(args) => census::census(&args, &flags, &given())?,
        Command::Search(args) => search::search(&args, &workbench()?)?,
        Command::Sweep(args) => return sweep::sweep(&args, &flags, &given()),
        Command::Explain(args) => explain::explain(&args, &workbench()?)?,
        Command::Plugin(command) => plugin::execute(&command)?,
        Command::Completions { shell } => print_completions(shell)?,
        Command::Schema => say!("{:#}", scenario::schema())?,
    }
    Ok(Verdict::Done)
}

fn print_completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "rulelab", &mut script);
    say!("{}", String::from_utf8_lossy(&script).trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_has_examples(command: &clap::Command) {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        assert!(command.is_hide_set() || help.contains("Example"), "{}", command.get_name());
        for subcommand in command.get_subcommands() {
            assert_has_examples(subcommand);
        }
    }

    #[test]
    fn every_command_has_an_example() {
        Cli::command().debug_assert();
        assert_has_examples(&Cli::command());
    }
}
