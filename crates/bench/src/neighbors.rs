//! Jobs that are held against one that differs in a single respect.

use crate::programs::Programs;
use crate::run::speedup;
use crate::table::Table;
use crate::table::Target::{AtLeast, AtMost};
use anyhow::{Context, Result, ensure};

const SOUP: &str = "run --random 0.5 -t T1024,1024 --engine dense";
const ACORN: &str = "run --pattern acorn -g 300000";
const GUN: &str = "run --pattern gosper-glider-gun -g 60000";

/// A job that may take longer than its neighbor, from start to exit.
struct Slower {
    name: &'static str,
    command: &'static str,
    /// Those of the job, and those of its neighbor.
    flags: [&'static str; 2],
    unit: &'static str,
    most: f64,
}

const SLOWER: [Slower; 5] = [
    Slower {
        name: "Acorn on `T0,900`",
        command: ACORN,
        flags: ["-t T0,900", "--engine sparse"],
        unit: "× the time of `sparse` on the plane",
        most: 3.0,
    },
    Slower {
        name: "Acorn on `T0,900`, beside HashLife",
        command: ACORN,
        flags: ["-t T0,900", ""],
        unit: "× the time on the plane",
        most: 3.0,
    },
    Slower {
        name: "The Gosper gun with `--stats`",
        command: GUN,
        flags: ["--stats stats.csv", "--engine sparse"],
        unit: "× the time of `sparse` without",
        most: 3.0,
    },
    Slower {
        name: "The Gosper gun with `--stats`, beside HashLife",
        command: GUN,
        flags: ["--stats stats.csv", ""],
        unit: "× the time without",
        most: 3.0,
    },
    Slower {
        name: "HROT at range 9",
        command: SOUP,
        flags: ["-g 500 -r R9,C2,S120-220,B120-170", "-g 500 -r R8,C2,S100-180,B100-140"],
        unit: "× the time at range 8",
        most: 2.0,
    },
];

/// A side, and the least gain from a second thread.
const THREADED: [(u64, f64); 5] =
    [(1024, 0.95), (2048, 0.95), (3000, 0.95), (4096, 0.95), (8192, 1.6)];

pub fn rows(programs: &Programs, table: &mut Table) -> Result<()> {
    for Slower { name, command, flags: [own, other], unit, most } in SLOWER {
        if table.wants(name) {
            let run = |flags: &str| programs.whole(&format!("{command} {flags}"));
            let [ours, neighbor] = programs.race([&|| run(own), &|| run(other)])?;
            let ratio = speedup(&neighbor.context("no run")?, ours.as_ref());
            table.row(name, &ours.context("no run")?.summary(), ratio, unit, AtMost(most));
        }
    }
    for (side, least) in THREADED {
        threads(programs, side, least, table)?;
    }
    portable(programs, table)
}

fn threads(programs: &Programs, side: u64, least: f64, table: &mut Table) -> Result<()> {
    const UPDATES: u64 = 1 << 35;
    let name = format!("Two threads, {side}²");
    if !table.wants(&name) {
        return Ok(());
    }
    let generations = UPDATES / (side * side);
    let soup = format!("run --random 0.5 -t T{side},{side} -g {generations} --engine dense");
    let run =
        |count: u8| programs.stepping(&mut programs.rulelab(&format!("{soup} --threads {count}")));
    let [two, one] = programs.race([&|| run(2), &|| run(1)])?;
    let two = two.context("no run")?;
    let one = one.context("no run")?;
    ensure!(two.result == one.result, "{name} differs");
    table.row(&name, &two.summary(), speedup(&two, Some(&one)), "× one", AtLeast(least));
    Ok(())
}

fn portable(programs: &Programs, table: &mut Table) -> Result<()> {
    let name = "Life on the portable path";
    if !table.wants(name) || !cfg!(target_arch = "x86_64") {
        return Ok(());
    }
    let words = format!("{SOUP} -g 5000");
    let run = |isa: &str| programs.stepping(programs.rulelab(&words).env("RULELAB_ISA", isa));
    let [ours, avx2] = programs.race([&|| run("portable"), &|| run("avx2")])?;
    let ours = ours.context("no run")?;
    table.row(name, &ours.summary(), speedup(&ours, avx2.as_ref()), "× AVX2", AtLeast(0.25));
    Ok(())
}
