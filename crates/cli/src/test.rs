//! `rulelab test`.

use crate::paths::Paths;
use crate::progress::ProgressBar;
use crate::terminal::{BOLD, GREEN, RED, YELLOW, counted, say};
use crate::verdict::Verdict;
use crate::watch::write_dependencies;
use clap::Args;
use rulelab_args::{print_error, print_warning, print_warnings, with_flags};
use rulelab_core::{Error, Result, printable};
use rulelab_runner::report::junit;
use rulelab_runner::side_by_side::failure_details;
use rulelab_runner::snapshot::{Diff, SnapshotFile, by_cause};
use rulelab_runner::suite::{self, OnChange, Report, Status};
use rulelab_runner::{diagnostics, files};
use rulelab_workbench::Workbench;
use rulelab_workbench::paths::shown;
use std::path::PathBuf;

#[derive(Args)]
pub struct TestArgs {
    #[command(flatten)]
    pub paths: Paths,
    /// Keep running, and rerun what a changed file affects
    #[arg(short, long, conflicts_with = "junit")]
    pub watch: bool,
    /// Rewrite the snapshots that pass in the current format
    #[arg(long, conflicts_with = "watch")]
    upgrade: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Where a worker of --watch lists the files that each scenario depends on
    #[arg(long, value_name = "FILE", hide = true)]
    dependencies: Option<PathBuf>,
}

pub fn test(args: &TestArgs, workbench: &Workbench) -> Result<Verdict> {
    let suite = args.paths.suite()?;
    if let Some(path) = &args.junit {
        files::require_not_read([path], &suite.scenarios)?;
        files::check_writable(path)?;
    }
    let on_change = match suite::ci_variable() {
        _ if args.upgrade => OnChange::Upgrade,
        Some(_) => OnChange::OnlyReport,
        None => OnChange::Propose,
    };
    let mut reports = suite::test(&suite, workbench, on_change, &ProgressBar::new("scenarios"));

    for report in &mut reports {
        if let Status::Broken(error) = &mut report.status {
            *error = with_flags(error);
        }
    }
    for group in by_cause(&reports, Report::diff) {
        print_group(&group)?;
    }
    for snapshot in suite::orphans(&suite, &reports) {
        print_warning(&orphan_warning(snapshot));
    }
    if let Some(path) = &args.junit {
        files::write_text(path, &junit(&reports)?)?;
    }
    if let Some(path) = &args.dependencies {
        write_dependencies(path, &reports, workbench)?;
    }

    let tally = Tally::of(&reports);
    say!("{}", tally.text())?;
    if tally.changed + tally.new > 0 {
        print_next_step(&args.paths, on_change)?;
    }
    Ok(tally.verdict())
}

/// Prints reports that have changed for the same reason, or one report of any kind.
fn print_group(group: &[&Report]) -> Result<()> {
    let Some(diff) = group[0].diff().filter(|_| group.len() > 1) else {
        return print_report(group[0], Diff::report);
    };
    say!("{YELLOW}{} snapshots changed for one reason.{YELLOW:#}", group.len())?;
    say!("{}", diff.report_of_causes())?;
    // One whose cells have changed shows the most.
    let has_boards = |report: &&Report| report.diff().is_some_and(|diff| !diff.boards().is_empty());
    let shown = group.iter().position(has_boards).unwrap_or(0);
    print_report(group[shown], Diff::report_of_effects)?;
    for report in group[..shown].iter().chain(&group[shown + 1..]) {
        print_report(report, |diff| diff.brief_report().trim_end().to_owned())?;
    }
    say!("")
}

fn print_report(report: &Report, describe: fn(&Diff) -> String) -> Result<()> {
    let title = format!("{BOLD}{}{BOLD:#}", printable(&report.snapshot.title()));
    print_warnings(&report.warnings);
    match &report.status {
        Status::Same | Status::NoSnapshot | Status::Skipped => {}
        Status::Upgraded => say!("{GREEN}upgraded{GREEN:#} {title}")?,
        Status::Broken(error) => {
            say!("{RED}broken{RED:#} {title}")?;
            print_error(error);
        }
        Status::Changed(diff) if diff.is_first() => say!("{YELLOW}new{YELLOW:#} {title}")?,
        Status::Changed(diff) => say!("{YELLOW}changed{YELLOW:#} {title}\n{}", describe(diff))?,
    }
    for failure in &report.failures {
        let error = diagnostics::error(&failure.error);
        say!("{RED}failed{RED:#} {title}\n{error}\n{}", failure_details(failure))?;
    }
    Ok(())
}

fn orphan_warning(snapshot: &SnapshotFile) -> Error {
    let accepted = snapshot.path();
    let path = if accepted.exists() { accepted.to_owned() } else { snapshot.pending_path() };
    Error::new(format!("orphaned snapshot `{}`: no scenario writes it", shown(&path)))
        .with_help("delete it, or rename it to match its scenario")
}

fn print_next_step(paths: &Paths, on_change: OnChange) -> Result<()> {
    match suite::ci_variable().filter(|_| on_change == OnChange::OnlyReport) {
        None => say!(
            "Next: `{}` to decide one by one, or `{}` to take all.",
            paths.command("review")?,
            paths.command("accept")?
        ),
        Some(variable) => {
            let command = paths.command("test")?;
            say!("Nothing was written, because {variable} is set. Next: `{command}` without it.")
        }
    }
}

#[derive(Default)]
struct Tally {
    passed: usize,
    changed: usize,
    new: usize,
    /// An expectation fails. Its snapshot may also be changed or new.
    failed: usize,
    broken: usize,
    skipped: usize,
}

impl Tally {
    fn of(reports: &[Report]) -> Self {
        let mut tally = Self::default();
        for report in reports {
            match &report.status {
                Status::Same | Status::Upgraded | Status::NoSnapshot
                    if report.failures.is_empty() =>
                {
                    tally.passed += 1
                }
                Status::Same | Status::Upgraded | Status::NoSnapshot => {}
                Status::Changed(diff) if diff.is_first() => tally.new += 1,
                Status::Changed(_) => tally.changed += 1,
                Status::Broken(_) => tally.broken += 1,
                Status::Skipped => tally.skipped += 1,
            }
            if !report.failures.is_empty() {
                tally.failed += 1;
            }
        }
        tally
    }

    fn text(&self) -> String {
        let mut text = format!("{GREEN}{} passed{GREEN:#}", self.passed);
        let problems = [
            (self.changed, YELLOW, "changed"),
            (self.new, YELLOW, "new"),
            (self.failed, RED, "failed [expect]"),
            (self.broken, RED, "broken"),
        ];
        for (count, style, what) in problems {
            if count > 0 {
                text += &format!(", {style}{count} {what}{style:#}");
            }
        }
        if self.skipped > 0 {
            text += &format!(", {} not run", counted(self.skipped, "sweep"));
        }
        text
    }

    fn verdict(&self) -> Verdict {
        if self.broken > 0 {
            Verdict::Failed
        } else if self.changed + self.new + self.failed > 0 {
            Verdict::Differs
        } else {
            Verdict::Done
        }
    }
}
