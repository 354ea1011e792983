//! Commands timed from start to exit.

use crate::programs::{GollyInput, Programs};
use crate::run::{Run, speedup};
use crate::table::Table;
use crate::table::Target::{AtLeast, AtMost};
use anyhow::{Context, Result, ensure};
use std::fs;

type Row = fn(&Programs, &str, &mut Table) -> Result<()>;

const ROWS: [(&str, Row); 4] = [
    ("A glider for 4 generations, whole process", glider),
    ("1,000 small scenarios under `rulelab test`", scenarios),
    ("Memory for a torus of 32768², soup included", memory),
    ("Sweep: all 262,144 Life-like rules, 64², 1,000 generations", sweep),
];

pub fn rows(programs: &Programs, table: &mut Table) -> Result<()> {
    fs::write(programs.path("glider.rle"), "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n")?;
    for (name, row) in ROWS {
        if table.wants(name) {
            row(programs, name, table)?;
        }
    }
    Ok(())
}

/// Our run, and how many times as long it takes as bgolly does for a glider.
fn beside_bgolly_start(programs: &Programs, words: &str) -> Result<(Run, Option<f64>)> {
    let input = GollyInput { algorithm: "QuickLife", file: "glider.rle" };
    let [ours, bgolly] =
        programs.race([&|| programs.whole(words), &|| programs.bgolly(input, "-q -q -m 4")])?;
    let ours = ours.context("no run")?;
    let ratio = speedup(&ours, bgolly.as_ref()).map(f64::recip);
    Ok((ours, ratio))
}

fn glider(programs: &Programs, name: &str, table: &mut Table) -> Result<()> {
    let (ours, ratio) = beside_bgolly_start(programs, "run glider.rle -g 4")?;
    table.row(name, &ours.summary(), ratio, "× bgolly's time", AtMost(2.0));
    Ok(())
}

fn scenarios(programs: &Programs, name: &str, table: &mut Table) -> Result<()> {
    write_scenarios(programs)?;
    let (ours, ratio) = beside_bgolly_start(programs, "test many")?;
    ensure!(ours.result.starts_with("1000 passed"), "{}", ours.result);
    table.row(name, &ours.summary(), ratio, "starts of bgolly", AtMost(200.0));
    Ok(())
}

fn memory(programs: &Programs, name: &str, table: &mut Table) -> Result<()> {
    let words = "run --random 0.5 -t torus --size 32768x32768 -g 16";
    let ours = programs.time(&mut programs.rulelab(words))?;
    let bits = ours.peak_bytes as f64 * 8.0 / 32768f64.powi(2);
    table.row(name, &ours.summary(), Some(bits), "bits a cell", AtMost(4.0));
    Ok(())
}

fn sweep(programs: &Programs, name: &str, table: &mut Table) -> Result<()> {
    const UPDATES: f64 = 262_144.0 * 64.0 * 64.0 * 1000.0;
    const SCENARIO: &str =
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenarios/literature/life-like.toml");
    fs::copy(SCENARIO, programs.path("sweep.toml"))?;
    let [ours] = programs.race([&|| programs.whole("sweep sweep.toml -o sweep.csv --restart")])?;
    let ours = ours.context("no run")?;

    // The sweep has time for one round, which is held against the median of the yardstick's.
    let [mut yardstick] = programs.race([&|| programs.yardstick(1024, UPDATES)])?;
    if let Some(run) = &mut yardstick {
        run.rounds.sort_by(f64::total_cmp);
        run.rounds.drain(..run.rounds.len() / 2);
    }
    table.row(name, &ours.summary(), speedup(&ours, yardstick.as_ref()), "Y", AtLeast(0.35));
    Ok(())
}

/// Soups and patterns under a few rules and topologies, with their snapshots accepted.
pub fn write_scenarios(programs: &Programs) -> Result<()> {
    fs::create_dir_all(programs.path("many"))?;
    for index in 0..1000 {
        let rule = ["B3/S23", "HighLife", "B3678/S34678"][index % 3];
        let topology = ["torus", "box", "klein", "plane"][index % 4];
        let size = "board.width = 16\nboard.height = 16";
        let board = match (index % 5, topology) {
            (0, "plane") => "board.pattern = 'glider'".to_owned(),
            (0, _) => format!("board.pattern = 'glider'\n{size}"),
            _ => format!("seed = {index}\nboard.random = 0.4\n{size}"),
        };
        let text = format!("rule = '{rule}'\ntopology = '{topology}'\ngenerations = 20\n{board}\n");
        fs::write(programs.path(&format!("many/{index}.toml")), text)?;
    }
    programs.time(&mut programs.rulelab("test many"))?;
    programs.time(&mut programs.rulelab("accept many"))?;
    Ok(())
}
