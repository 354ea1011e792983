//! Runs rulelab and its peers in turn on seeded inputs, and prints how they compare.

mod bounded;
mod coverage;
mod crossing;
mod finding;
mod measuring;
mod neighbors;
mod options;
mod plane;
mod programs;
mod python;
mod run;
mod table;
mod waits;
mod whole_runs;

use anyhow::Result;
use clap::Parser;
use options::Options;
use programs::Programs;
use table::Table;

fn main() -> Result<()> {
    let options = Options::parse();
    let programs = Programs::prepare(&options)?;
    if options.cross {
        return crossing::list_slow_jobs(&programs, &options.only);
    }
    let mut table = Table::start(options.only);
    bounded::rows(&programs, &mut table)?;
    measuring::rows(&programs, &mut table)?;
    plane::rows(&programs, &options.patterns, &mut table)?;
    neighbors::rows(&programs, &mut table)?;
    waits::rows(&programs, &mut table)?;
    whole_runs::rows(&programs, &mut table)?;
    coverage::rows(&programs, &mut table)?;
    finding::rows(&programs, &options.patterns, &mut table)?;
    python::rows(&programs, &mut table)?;
    table.finish();
    Ok(())
}
