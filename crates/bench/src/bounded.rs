//! Soups on bounded boards, where every cell is stepped in every generation.

use crate::programs::{GollyInput, Programs};
use crate::run::{Run, speedup};
use crate::table::Table;
use crate::table::Target::AtLeast;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::process::Command;

const RANDOM_MAP: &str =
    "MAPdbFlIkpYt5HfavHYMD5hzcS7hsPRxCcQPDRMQYnrLx571dR+RG/OwqPYEXNhEOV4G8zOppZ2LmEWxunJLZm/NQ";
const LIFE_SCRIPT: &str = "fn next(cell, around) {
    around.count(1) == 3 || cell == 1 && around.count(1) == 2
}";

const RANGE_2_SCRIPT: &str = "const neighborhood = {
    let offsets = [];
    for dy in -2..=2 { for dx in -2..=2 { if dx != 0 || dy != 0 { offsets.push([dx, dy]); } } }
    offsets
};
fn next(cell, around) {
    let sum = around.sum();
    if sum >= 7 && sum <= 11 { 1 } else if sum == 12 { around.at(2, -1) } else { 0 }
}";

/// A board that is held against the yardstick.
struct Case {
    name: &'static str,
    /// The flags for its cells, topology and rule.
    flags: String,
    size: (u64, u64),
    generations: u64,
    /// The least share of the yardstick's speed.
    least: f64,
}

impl Case {
    /// With the size, length and target that most cases have.
    fn new(name: &'static str, flags: &str) -> Self {
        Self { name, flags: flags.to_owned(), size: (1024, 1024), generations: 10_000, least: 0.5 }
    }

    fn soup(name: &'static str, flags: &str) -> Self {
        Self::new(name, &format!("--random 0.5 -t torus {flags}"))
    }

    fn model(name: &'static str, rule: &str, least: f64) -> Self {
        Self { generations: 2000, least, ..Self::soup(name, &format!("-r {rule}")) }
    }
}

fn cases() -> Vec<Case> {
    let random_map = format!("-r {RANDOM_MAP}");
    let wires = "wires.csv -t torus -r WireWorld --wall 4";
    vec![
        Case { least: 0.8, ..Case::soup("Life, 1024²", "") },
        Case { size: (8192, 8192), generations: 256, least: 0.8, ..Case::soup("Life, 8192²", "") },
        Case { size: (1000, 1000), ..Case::soup("Life, 1000²", "") },
        Case::new("Life, 5% walls", "walls.csv -t torus"),
        Case::new("Life, Klein bottle", "--random 0.5 -t klein"),
        Case {
            size: (1000, 1000),
            ..Case::new("Life, 1000² Klein bottle with walls", "walls1000.csv -t klein")
        },
        Case::soup("Day & Night", "-r B3678/S34678"),
        Case::soup("B12467/S03478, drawn at random", "-r B12467/S03478"),
        Case { least: 0.25, ..Case::soup("B2-a/S12", "-r B2-a/S12") },
        Case { generations: 2000, least: 0.08, ..Case::soup("A random MAP", &random_map) },
        Case { generations: 5000, least: 0.15, ..Case::soup("Star Wars", "-r StarWars") },
        Case { generations: 5000, least: 0.1, ..Case::new("WireWorld, from its table", wires) },
        Case { generations: 2000, least: 0.04, ..Case::soup("p2life", "-r p2life") },
        Case::model("Cyclic, 16 states", "cyclic", 0.03),
        Case::model("Range 2, a sum and one neighbor", "range-2", 0.1),
        Case::model("Critters, a block rule", "critters", 0.3),
        Case::model("BML traffic", "bml", 0.3),
        Case::model("SIR, with a computed chance", "sir", 0.02),
        Case::model("Asynchronous Life, one draw for each cell", "async-life", 0.08),
        Case { size: (3, 100_000), least: 0.2, ..Case::soup("Life, 3 × 100,000", "") },
        Case::model("Triangular B45/S34L", "B45/S34L", 0.2),
        Case {
            size: (1 << 20, 1),
            ..Case::new("Rule 30 on a ring of 2^20", "--random 0.5 -t ring -r wolfram(rule=30)")
        },
        Case {
            size: (1 << 20, 1),
            generations: 500,
            least: 0.01,
            ..Case::new("Percolation on a ring of 2^20", "--random 1 -t ring -r domany-kinzel")
        },
    ]
}

/// Knuth's MMIX generator, so that every run measures the same boards.
struct Generator(u64);

impl Generator {
    /// A value `i`, with a chance of `percents[i]` in 100.
    fn pick(&mut self, percents: &[u64]) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        // Its low bits have short periods.
        let draw = (self.0 >> 33) % 100;
        (0..percents.len()).find(|&value| draw < percents[..=value].iter().sum()).unwrap_or(0)
    }
}

/// Writes a seeded CSV board, in which value `i` has the share `percents[i]`.
fn write_board(programs: &Programs, name: &str, side: usize, percents: &[u64]) -> Result<()> {
    let mut generator = Generator(1);
    let mut text = String::new();
    for _ in 0..side {
        let row: Vec<String> = (0..side).map(|_| generator.pick(percents).to_string()).collect();
        text.push_str(&row.join(","));
        text.push('\n');
    }
    Ok(fs::write(programs.path(name), text)?)
}

pub fn rows(programs: &Programs, table: &mut Table) -> Result<()> {
    write_board(programs, "walls.csv", 1024, &[48, 47, 5])?;
    write_board(programs, "walls1000.csv", 1000, &[48, 47, 5])?;
    write_board(programs, "wires.csv", 1024, &[50, 5, 5, 40])?;
    fs::write(programs.path("range-2.rhai"), RANGE_2_SCRIPT)?;
    for case in cases() {
        if table.wants(case.name) {
            beside_yardstick(programs, case, table)?;
        }
    }
    bosco(programs, table)?;
    beside_built_in(programs, table)
}

fn beside_yardstick(programs: &Programs, case: Case, table: &mut Table) -> Result<()> {
    let Case { name, flags, size: (width, height), generations, least } = case;
    // `auto` would skip the cells that rest, and the cycles of a board that repeats.
    let words = format!("run {flags} --size {width}x{height} -g {generations} --engine dense");
    let updates = (width * height * generations) as f64;
    let side = if width * height > 1 << 20 { 8192 } else { 1024 };
    let [ours, with_avx2, yardstick] = programs.race([
        &|| programs.stepping(&mut programs.rulelab(&words)),
        &|| without_avx512(programs, &words),
        &|| programs.yardstick(side, updates),
    ])?;
    let ours = ours.context("no run")?;

    let rate = |run: &Run| updates / run.seconds / 1e9;
    let text = match &with_avx2 {
        Some(with_avx2) => format!("{:.0} ({:.0}) Gcell/s", rate(&ours), rate(with_avx2)),
        None => format!("{:.0} Gcell/s", rate(&ours)),
    };
    table.row(name, &text, speedup(&ours, yardstick.as_ref()), "Y", AtLeast(least));
    Ok(())
}

/// The same run with AVX-512 switched off, where there is such a choice.
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn without_avx512(programs: &Programs, words: &str) -> Result<Option<Run>> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512f") {
        return programs.stepping(programs.rulelab(words).env("RULELAB_ISA", "avx2"));
    }
    Ok(None)
}

fn bosco(programs: &Programs, table: &mut Table) -> Result<()> {
    const GENERATIONS: u64 = 500;
    if !table.wants("Bosco") {
        return Ok(());
    }
    let make = "run --random 0.5 --size 1024x1024 -t torus -r Bosco -g 0 -o bosco.rle";
    programs.time(&mut programs.rulelab(make))?;
    let input = GollyInput { algorithm: "Larger than Life", file: "bosco.rle" };
    let [ours, bgolly] = programs.race([
        &|| programs.stepping(&mut programs.rulelab(&format!("run bosco.rle -g {GENERATIONS}"))),
        &|| programs.bgolly_stepping(input, GENERATIONS),
    ])?;
    let ours = ours.context("no run")?;
    programs.confirm(input, GENERATIONS, &ours.result)?;
    let ratio = speedup(&ours, bgolly.as_ref());
    table.row("Bosco", &ours.summary(), ratio, "× bgolly", AtLeast(10.0));
    Ok(())
}

/// Life from other sources against the built-in rule.
fn beside_built_in(programs: &Programs, table: &mut Table) -> Result<()> {
    fs::write(programs.path("scripted.rhai"), LIFE_SCRIPT)?;
    programs.time(&mut programs.rulelab("plugin new native --lang c"))?;
    programs.time(Command::new("make").args(["-C", "native"]))?;
    let plugin = format!("-r native --plugin native/libnative.{}", std::env::consts::DLL_EXTENSION);

    let soup = "run --random 0.5 -t T1024,1024 -g 10000 --engine dense";
    let run = |flags: &str| programs.stepping(&mut programs.rulelab(&format!("{soup} {flags}")));
    for (name, flags) in [("Life from a C plugin", &*plugin), ("Life from a script", "-r scripted")]
    {
        if table.wants(name) {
            let [ours, plain] = programs.race([&|| run(flags), &|| run("")])?;
            let ours = ours.context("no run")?;
            let plain = plain.context("no run")?;
            ensure!(plain.result == ours.result, "{name} differs");
            let ratio = speedup(&ours, Some(&plain));
            table.row(name, &ours.summary(), ratio, "× built in", AtLeast(0.95));
        }
    }
    Ok(())
}
