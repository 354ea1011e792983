//! `rulelab sweep`.

mod args;
mod merge;

pub use args::SweepArgs;

use crate::board_args::warn_of_input;
use crate::given_flags::GivenFlags;
use crate::ignored::warn_if;
use crate::progress::ProgressBar;
use crate::slurm::{self, Work};
use crate::terminal::{counted, print_table, say};
use crate::verdict::Verdict;
use crate::workbench;
use args::SweepCommand;
use rulelab_args::{WorkbenchArgs, print_error, print_failure, print_warning, print_warnings};
use rulelab_core::{Error, Limits, Result};
use rulelab_runner::files;
use rulelab_runner::sweep::{self, Figures, Manifest, Mishaps, Shard, SweepWriter, Tables};
use rulelab_workbench::Workbench;
use rulelab_workbench::paths::shown;
use rulelab_workbench::sampling::Silent;
use rulelab_workbench::sweep::Sweep;
use std::io::IsTerminal;
use std::path::Path;

/// The summary is printed if it has no more rows than this.
const MOST_PRINTED: u64 = 40;
const SHOW_CASE: &str = "`rulelab run SCENARIO --case N` shows why";

pub fn sweep(args: &SweepArgs, flags: &WorkbenchArgs, given: &GivenFlags) -> Result<Verdict> {
    if let Some(SweepCommand::Merge(args)) = &args.command {
        return merge::merge(args, &flags.limits());
    }
    let figures = args.figures.figures();
    let outputs =
        || args.output.iter().chain(&args.series).chain(figures.paths()).chain(&args.sheet);
    files::require_distinct(args.board.input.input.iter().chain(outputs()))?;

    let workbench = workbench::open(flags)?;
    let sweep = args.board.sweep(args.generations, args.on_error(), &workbench)?;
    files::require_not_read(outputs(), sweep.files().iter().chain(&sweep.expected_file()))?;
    let writer = SweepWriter::new(&sweep, &workbench)?;
    let theme = args.theme.theme(&workbench.options.limits)?;
    print_sweep_warnings(args, &sweep, &workbench)?;

    let Some(output) = args.output.as_deref().filter(|path| !files::is_stream(path)) else {
        return verdict(&stream(args, &writer)?, &sweep, &workbench);
    };
    figures.check(writer.manifest(), Some(&sweep.axes()))?;
    for path in args.sheet.iter().chain(&args.series) {
        files::check_writable(path)?;
    }
    let tables = Tables { rows: output, series: args.series.as_deref() };
    if tables.series.is_some_and(files::is_stream) {
        return Err(Error::new("`--series` must name a file, so that it can be resumed"));
    }
    let series =
        tables.series.map(|path| Ok::<_, Error>((path, writer.series_manifest()?))).transpose()?;
    if let Some(tasks) = args.slurm
        && (args.restart || !writer.is_written(tables, Shard::WHOLE)?)
    {
        let work = Work {
            command: "sweep",
            scenario: args.board.input.input.as_deref(),
            tables,
            length: sweep.cases(),
            restart: args.restart,
            sbatch: &args.sbatch,
            is_written: &|parts, shard| writer.is_written(parts, shard),
        };
        slurm::submit(&work, tasks, flags, given)?;
        return Ok(Verdict::Done);
    }

    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let mishaps =
        writer.write(tables, shard, args.resume(), &ProgressBar::new("cases"), &print_warning)?;
    let limits = &workbench.options.limits;
    if shard == Shard::WHOLE {
        sum_up(output, writer.manifest(), &figures, limits)?;
    }
    if let Some((path, manifest)) = series {
        print_warnings(&figures.write_series(path, &manifest, limits)?);
    }
    if let Some(path) = &args.sheet {
        let choices = &figures.choices;
        let warnings = sweep::write_sheet(
            path,
            &sweep,
            choices,
            &theme,
            &workbench,
            &ProgressBar::new("boards"),
        )?;
        print_warnings(&warnings);
    }
    verdict(&mishaps, &sweep, &workbench)
}

fn print_sweep_warnings(args: &SweepArgs, sweep: &Sweep, workbench: &Workbench) -> Result<()> {
    print_warnings(sweep.warnings());
    if args.board.input.wall.is_some() {
        warn_of_input(&args.board.input, &sweep.spec(0)?, sweep.job(0, workbench)?.has_csv_input);
    }
    args.figures.warn_of_ignored(args.sheet.is_some());
    if args.sheet.is_none() {
        args.theme.warn_of_all("without `--sheet`");
    }
    Ok(())
}

/// Writes the rows to a pipe or a device, from which nothing can be read back.
fn stream(args: &SweepArgs, writer: &SweepWriter<'_>) -> Result<Mishaps> {
    let has_figures = args.figures.figures().paths().next().is_some();
    if args.slurm.is_some() || args.sheet.is_some() || args.series.is_some() || has_figures {
        return Err(Error::new("summaries, series, pictures and Slurm need `-o` to name a file"));
    }
    warn_if(args.restart, "--restart", "unless `-o` names a file");

    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let path = args.output.as_deref().unwrap_or(Path::new("-"));
    // On a terminal the rows are the sign of progress, and a bar would be torn by them.
    if std::io::stdout().is_terminal() {
        return writer.stream(shard, path, &Silent);
    }
    writer.stream(shard, path, &ProgressBar::new("cases"))
}

/// Prints why the first case of each kind of mishap went wrong.
fn verdict(mishaps: &Mishaps, sweep: &Sweep, workbench: &Workbench) -> Result<Verdict> {
    let failures = sweep.explain(&mishaps.failed, workbench)?;
    for failure in &failures {
        print_failure(failure);
    }
    let Some(case) = mishaps.errors.first() else {
        return Ok(if failures.is_empty() { Verdict::Done } else { Verdict::Differs });
    };
    let help = match sweep.error_of(case, workbench) {
        Some(cause) => {
            print_error(&cause);
            SHOW_CASE
        }
        None => "the first of them can be run now; `--restart` runs the sweep again",
    };
    print_errors(mishaps, help);
    Ok(Verdict::Failed)
}

/// Says which cases could not be run, if any.
fn print_errors(mishaps: &Mishaps, help: &str) {
    if let Some(cases) = mishaps.errors.in_words() {
        print_error(&Error::new(format!("the sweep could not run {cases}")).with_help(help));
    }
}

fn sum_up(rows: &Path, sweep: &Manifest, figures: &Figures, limits: &Limits) -> Result<()> {
    print_warnings(&figures.write(rows, sweep, limits)?);
    if sweep.combinations() <= MOST_PRINTED {
        let groups = sweep::groups(rows, sweep.seeds)?;
        let lines: Vec<_> =
            groups.iter().map(|group| [group.combination.title(), group.measures()]).collect();
        print_table(&lines)?;
    }
    say!("{} in {}", counted(sweep.cases, "case"), shown(rows))
}
