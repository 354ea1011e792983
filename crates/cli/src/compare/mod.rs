//! `rulelab compare`.

mod report;

use crate::board_args::{open_board, rule_alone, warn_of_input};
use crate::ignored::warn_if;
use crate::measures::print_measures;
use crate::pictures::{ThemeArgs, figure_path};
use crate::progress::ProgressBar;
use crate::terminal::{print_json, say};
use clap::Args;
use rulelab_args::{InputArgs, parse_generations, print_warnings};
use rulelab_core::{Error, Generation, Result, printable};
use rulelab_runner::output::{self, ComparisonPictures};
use rulelab_runner::{Input, files};
use rulelab_workbench::compare::{self, Choice, Side};
use rulelab_workbench::job::prepare;
use rulelab_workbench::spec::{BaseFolder, JobSpec, Settings};
use rulelab_workbench::{Workbench, unused};
use std::cell::RefCell;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct CompareArgs {
    #[command(flatten)]
    input: InputArgs,
    /// A second board, to run as the first is run
    other: Option<PathBuf>,
    /// Twice to compare two rules. Once alone, it is compared with the input's own
    #[arg(short, long = "rule", value_name = "RULE")]
    rules: Vec<String>,
    /// Twice to compare two topologies
    #[arg(short, long = "topology", value_name = "TOPOLOGY")]
    topologies: Vec<String>,
    /// Twice to compare two variants; `base` is the scenario itself
    #[arg(long = "variant", value_name = "NAME")]
    variants: Vec<String>,
    /// The most generations to compare [default: the input's, else 1000]
    #[arg(short, long, value_name = "N", value_parser = parse_generations)]
    generations: Option<Generation>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Plot the samples of [measure], or else both populations, as .svg or .png
    #[arg(long, value_name = "FILE", value_parser = figure_path, help_heading = "Pictures")]
    plot: Option<PathBuf>,
    /// Draw both final boards, as .png or .svg
    #[arg(long, value_name = "FILE", value_parser = figure_path, help_heading = "Pictures")]
    sheet: Option<PathBuf>,
    #[command(flatten)]
    theme: ThemeArgs,
}

impl CompareArgs {
    /// What each side is. A flag that is given once goes for both, unless it is the only one.
    fn choices(&self) -> Result<[Choice<'_>; 2]> {
        let counts = [self.rules.len(), self.topologies.len(), self.variants.len()];
        let has_pair = counts.contains(&2);
        let is_alone = counts.iter().sum::<usize>() == 1;
        if counts.iter().any(|&count| count > 2) || !has_pair && !is_alone {
            return Err(Error::new("`compare` needs exactly two sides")
                .with_help("give `--rule`, `--topology` or `--variant` twice"));
        }
        let first = if is_alone { Choice::default() } else { self.choice(<[String]>::first) };
        Ok([first, self.choice(<[String]>::last)])
    }

    fn choice(&self, pick: fn(&[String]) -> Option<&String>) -> Choice<'_> {
        Choice {
            rule: pick(&self.rules).map(String::as_str),
            topology: pick(&self.topologies).map(String::as_str),
            variant: pick(&self.variants).map(String::as_str),
        }
    }

    /// Prepares both sides, and gives the descriptions that they were made from.
    fn sides(&self, workbench: &Workbench) -> Result<([Side; 2], Vec<JobSpec>)> {
        if let Some(other) = &self.other {
            return self.two_boards(other, workbench);
        }
        let shared = Settings { generations: self.generations, ..self.input.settings(None, None) };
        let specs = RefCell::new(Vec::new());
        let open = |variant: Option<&str>, settings| {
            let spec = open_board(&self.input, variant, settings, &workbench.options.limits)?;
            specs.borrow_mut().push(spec.clone());
            Ok(spec)
        };
        let sides = compare::sides(self.choices()?, &shared, open, workbench)?;
        Ok((sides, specs.into_inner()))
    }

    fn two_boards(&self, other: &Path, workbench: &Workbench) -> Result<([Side; 2], Vec<JobSpec>)> {
        if [&self.rules, &self.topologies, &self.variants].iter().any(|given| given.len() > 1) {
            return Err(Error::new("two boards are compared under one rule and one topology")
                .with_help("give `--rule`, `--topology` and `--variant` at most once"));
        }
        let limits = &workbench.options.limits;
        let Choice { rule, topology, variant } = self.choice(<[String]>::first);
        let settings =
            Settings { generations: self.generations, ..self.input.settings(rule, topology) };
        let spec = open_board(&self.input, variant, settings, limits)?;
        let first = Side::new(spec.name.clone(), prepare(&spec, workbench)?, &spec, workbench)?;

        let other =
            if other == Path::new("-") { Input::StandardInput } else { Input::Path(other.into()) };
        let second = compare::with_other_board(
            &first,
            &other.open(Settings::default(), limits)?,
            workbench,
        )?;
        Ok(([first, second], vec![spec]))
    }

    /// Prints what the user should know of the sides, which were made from `specs`.
    fn print_warnings(&self, sides: &[Side; 2], specs: &[JobSpec], workbench: &Workbench) {
        let mut warnings = Vec::new();
        for Side { job, plan, .. } in sides {
            warnings.extend(job.warnings_under(&workbench.options));
            for warning in plan.iter().flat_map(|plan| plan.warnings(job)) {
                if !warnings.contains(&warning) {
                    warnings.push(warning);
                }
            }
        }
        print_warnings(&warnings);
        // Two variants may use a setting in ways of their own, and are not judged.
        if let [spec] = specs {
            let jobs = sides.each_ref().map(|side| &side.job);
            print_warnings(&unused::settings(spec, &jobs));
            warn_of_input(&self.input, spec, jobs[0].has_csv_input);
        }
    }
}

pub fn compare(args: &CompareArgs, workbench: &Workbench) -> Result<()> {
    let options = &workbench.options;
    let pictures = ComparisonPictures { plot: args.plot.clone(), sheet: args.sheet.clone() };
    pictures.check()?;
    let theme = args.theme.theme(&options.limits)?;
    if args.sheet.is_none() {
        args.theme.warn_of_all("without `--sheet`");
    }
    let wants_pictures = pictures.paths().next().is_some();
    if !args.input.is_given() && args.topologies.is_empty() && !wants_pictures {
        return compare_rules(args, workbench);
    }

    let (sides, specs) = args.sides(workbench)?;
    let mut read: Vec<PathBuf> = specs.iter().flat_map(|spec| spec.folder.used()).collect();
    read.extend(args.other.clone());
    files::require_not_read(pictures.paths(), &read)?;
    args.print_warnings(&sides, &specs, workbench);
    drop(specs);

    let progress = || ProgressBar::new("generations");
    let followed = output::follow(&sides, args.other.is_some(), options, &progress())?;
    let jobs = sides.each_ref().map(|side| &side.job);
    let found = compare::divergence(jobs, options, &progress())?;
    if args.json {
        print_json(&followed.with_comparison(compare::comparison(jobs, found.as_ref())))?;
    } else {
        let rules = jobs.map(|job| job.world.rule());
        let steps = compare::steps_of(jobs);
        report::print_runs(&sides, rules, found.as_ref(), steps, &options.limits)?;
        if let Some(differences) = followed.differences.as_ref().filter(|_| found.is_some()) {
            report::print_differences(differences, steps)?;
        }
        for (side, measures) in sides.iter().zip(followed.measures.iter().flatten()) {
            if side.plan.is_some() {
                say!("")?;
                print_measures(&printable(&side.title), measures)?;
            }
        }
    }

    // The pictures take runs of their own, which need the memory.
    drop(found);
    pictures.write(&sides, followed, &theme, options)
}

fn compare_rules(args: &CompareArgs, workbench: &Workbench) -> Result<()> {
    let [first, second] = args.rules.as_slice() else {
        return Err(Error::new("with no board, `compare` needs `--rule` twice"));
    };
    let why = "without a board";
    warn_if(args.generations.is_some(), "--generations", why);
    warn_if(!args.variants.is_empty(), "--variant", why);
    warn_if(args.input.size.is_some(), "--size", why);
    warn_if(args.input.seed.is_some(), "--seed", why);
    warn_if(args.input.wall.is_some(), "--wall", why);

    let rule = |name: &str| workbench.rule(&rule_alone(name), &BaseFolder::current());
    let rules = [&rule(first)?, &rule(second)?];
    let found = compare::compare_rules(rules)?;
    if args.json { print_json(&found) } else { report::print_rules(rules, &found) }
}
