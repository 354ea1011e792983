//! `rulelab identify`.

use crate::board_args::{BoardArgs, warn_of_input};
use crate::progress::ProgressBar;
use crate::terminal::{print_json, print_table};
use clap::Args;
use rulelab_args::{parse_generations, print_warnings};
use rulelab_core::{Generation, Result};
use rulelab_lab::PatternKind;
use rulelab_runner::identification;
use rulelab_workbench::job::prepare;
use rulelab_workbench::{Workbench, identify, unused};

#[derive(Args)]
pub struct IdentifyArgs {
    #[command(flatten)]
    board: BoardArgs,
    /// The most generations to follow the pattern for
    #[arg(short, long, value_name = "N", default_value_t = identify::DEFAULT_LIMIT)]
    #[arg(value_parser = parse_generations)]
    generations: Generation,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn identify(args: &IdentifyArgs, workbench: &Workbench) -> Result<()> {
    let options = &workbench.options;
    let spec = args.board.spec(None, &options.limits)?;
    let job = prepare(&spec, workbench)?;
    print_warnings(&job.warnings_under(options));
    print_warnings(&unused::settings(&spec, &[&job]));
    warn_of_input(&args.board.input, &spec, job.has_csv_input);

    let identity =
        identify::identify(&job, args.generations, options, &ProgressBar::new("generations"))?;
    let found = identify::identification(&job, &identity);
    if args.json {
        return print_json(&found);
    }
    let mut facts = identification::facts(identity.kind, &found);
    if identity.kind == PatternKind::Unknown {
        facts.0[0][1] += "; -g looks further";
    }
    print_table(&facts.0)
}
