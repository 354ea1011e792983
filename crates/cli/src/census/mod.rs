//! `rulelab census`.

mod args;
mod report;

pub use args::CensusArgs;

use crate::given_flags::GivenFlags;
use crate::ignored::warn_if;
use crate::progress::ProgressBar;
use crate::slurm::{self, Work};
use crate::terminal::print_json;
use crate::workbench;
use args::{CensusCommand, MergeArgs};
use rulelab_args::{WorkbenchArgs, print_warning, print_warnings};
use rulelab_core::{Error, Limits, Result};
use rulelab_runner::census::{self, CensusWriter};
use rulelab_runner::files;
use rulelab_runner::sweep::{Shard, Tables};
use rulelab_workbench::census::{Census, Report};
use std::path::Path;

pub fn census(args: &CensusArgs, flags: &WorkbenchArgs, given: &GivenFlags) -> Result<()> {
    if let Some(CensusCommand::Merge(args)) = &args.command {
        return merge(args, &flags.limits());
    }
    let workbench = workbench::open(flags)?;
    let options = &workbench.options;
    let census = Census::new(&args.spec(&options.limits)?, args.choices(), &workbench)?;
    let theme = args.theme.theme(&options.limits)?;
    let file = args.output.as_deref().filter(|path| !files::is_stream(path));
    check_outputs(args, file, &census)?;
    print_warnings(census.warnings());

    let writer = CensusWriter::new(&census, &workbench)?;
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let is_begun = file.map_or(Ok(false), |file| writer.is_begun(file, shard, args.resume()))?;
    let explosive =
        if args.keep_going || is_begun { None } else { census.explosive(&workbench)? };
    if explosive.is_none()
        && let Some((tasks, file)) = args.slurm.zip(file)
        && (args.restart || !writer.is_written(file, shard)?)
    {
        let work = Work {
            command: "census",
            scenario: args.scenario.as_deref(),
            tables: Tables { rows: file, series: None },
            length: census.soups(),
            restart: args.restart,
            sbatch: &args.sbatch,
            is_written: &|part, shard| writer.is_written(part.rows, shard),
        };
        return slurm::submit(&work, tasks, flags, given);
    }

    let report = match (explosive, file) {
        (Some(report), _) => {
            warn_if(file.is_some(), "-o", "on an explosive rule, without `--keep-going`");
            report
        }
        (None, Some(file)) => {
            writer.write(file, shard, args.resume(), &ProgressBar::new("soups"), &print_warning)?
        }
        (None, None) => writer.count(shard, &ProgressBar::new("soups"))?,
    };
    print(&report, args.output.as_deref(), args.json)?;
    if let Some(path) = &args.sheet {
        print_warnings(&census::write_sheet(path, &census, &report, &theme, options)?);
    }
    Ok(())
}

/// `file` is the output, unless that is a stream.
fn check_outputs(args: &CensusArgs, file: Option<&Path>, census: &Census) -> Result<()> {
    let outputs = || args.output.iter().chain(&args.sheet);
    files::require_distinct(args.scenario.iter().chain(outputs()))?;
    files::require_not_read(outputs(), census.files())?;
    require_one_stream(args.output.as_deref(), args.json)?;
    if args.slurm.is_some() && file.is_none() {
        return Err(Error::new("Slurm needs `-o` to name a file"));
    }
    warn_if(args.restart && file.is_none(), "--restart", "unless `-o` names a file");
    match &args.sheet {
        Some(path) => files::check_writable(path)?,
        None => args.theme.warn_of_all("without `--sheet`"),
    }
    Ok(())
}

fn require_one_stream(output: Option<&Path>, json: bool) -> Result<()> {
    if json && output == Some(Path::new("-")) {
        return Err(Error::new("`--json` and `-o -` would both go to standard output"));
    }
    Ok(())
}

fn merge(args: &MergeArgs, limits: &Limits) -> Result<()> {
    require_one_stream(Some(&args.output), args.json)?;
    let report = census::merge(&args.parts, &args.output, limits, &print_warning)?;
    if args.only_join { Ok(()) } else { print(&report, Some(&args.output), args.json) }
}

/// An `output` that is a file has been written already.
fn print(report: &Report, output: Option<&Path>, json: bool) -> Result<()> {
    let stream = output.filter(|path| files::is_stream(path));
    if let Some(path) = stream {
        files::write(path, |out| Ok(out.write_all(&report.csv()?)?))?;
    }
    match stream {
        _ if json => print_json(&report.json()),
        Some(_) if report.is_explosive => {
            print_warning(&Error::new(report::verdict(report)));
            Ok(())
        }
        Some(_) => Ok(()),
        None => report::print(report),
    }
}
