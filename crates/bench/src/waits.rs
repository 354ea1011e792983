//! Commands that have little to do, and should not keep anyone waiting.

use crate::programs::Programs;
use crate::table::Table;
use crate::table::Target::AtMost;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::time::Duration;

const MIRROR: &str = include_str!("../../../rules/mirror.rhai");

/// Each may take a tenth of a second.
const ROWS: [(&str, &str); 5] = [
    ("Compare a block for 10^9 generations", "compare --pattern block -r Life -r HighLife -g 1e9"),
    ("Start B0/S2/C256", "run --pattern glider -g 1 -r B0/S2/C256"),
    ("Start B02-a/S2/C256", "run --pattern glider -g 1 -r B02-a/S2/C256"),
    ("Start R5,C256,S2-3,B0-3", "run --pattern glider -g 1 -r R5,C256,S2-3,B0-3"),
    (
        "Start range 100 on a scripted topology",
        "run --random 0.5 --size 256x256 -t mirror -g 1 -r R100,C2,S2-3,B3",
    ),
];

pub fn rows(programs: &Programs, table: &mut Table) -> Result<()> {
    fs::write(programs.path("mirror.rhai"), MIRROR)?;
    for (name, words) in ROWS {
        if table.wants(name) {
            let [ours] = programs.race([&|| programs.whole(words)])?;
            let ours = ours.context("no run")?;
            table.row(name, &ours.summary(), Some(ours.seconds), "s", AtMost(0.1));
        }
    }

    let name = "Refuse a pattern that outgrows 64 MB";
    if table.wants(name) {
        fs::write(programs.path("growing.rle"), "2o2bo$obo$bo2bo!")?;
        let mut command = programs.rulelab("run growing.rle -r B2/S -g 1e8 --memory 64M");
        let attempt = programs.attempt(&mut command, Duration::from_secs(60))?;
        ensure!(attempt.printed.contains("memory limit"), "it was not refused within a minute");
        table.row(name, "", Some(attempt.seconds), "s", AtMost(10.0));
    }
    Ok(())
}
