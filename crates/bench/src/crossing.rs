//! Crosses rules with the ways to run them, and lists the jobs that are out of line.
//!
//! Each rule has a plain job: a soup on a square torus, with no output. The others have as many
//! cells and generations, and differ from it in one or two respects.

use crate::programs::Programs;
use anyhow::{Result, ensure};
use std::fs;
use std::time::Duration;

/// A job is listed if it takes this many times as long as the plain one.
const FAR_SLOWER: f64 = 10.0;
/// Or if it takes this many times as long under `auto` as under another engine.
const SLOWER_UNDER_AUTO: f64 = 2.0;
/// Nobody waits for a quicker job, and its time is mostly noise.
const NOTICEABLE_SECONDS: f64 = 0.05;
const PATIENCE: Duration = Duration::from_secs(2);

/// One of each family, with generations that take the plain job some hundredths of a second.
const RULES: [(&str, u32); 12] = [
    ("Life", 4000),
    ("B2-a/S12", 2000),
    ("B0123478/S01234678", 4000),
    ("StarWars", 1000),
    ("B2/S34H", 4000),
    ("B45/S34L", 1000),
    ("Bosco", 300),
    ("R20,C2,S500-900,B500-700", 50),
    ("cyclic", 500),
    ("critters", 2000),
    ("async-life", 500),
    ("LifeSuper", 30),
];

const PLAIN: &str = "-t torus --size 512x512";
const BOARDS: [&str; 11] = [
    PLAIN,
    "-t box --size 512x512",
    "-t klein --size 512x512",
    "-t sphere --size 512x512",
    "-t mirror --size 512x512",
    "-t plane --size 512x512",
    "-t T0,512 --size 512x512",
    "-t torus --size 500x524",
    "-t torus --size 32x8192",
    "-t torus --size 8192x32",
    "-t torus --size 4x65536",
];
const DENSE_SOUP: &str = "--random 0.5";
const THIN_SOUP: &str = "--random 0.02";
const WALLS: &str = "walls.csv --wall 255";
const OUTPUTS: [&str; 4] =
    ["-o board.rle", "-o board.png", "--stats stats.csv", "--frames frames.npy --every 100"];

/// The flags of each job beside the rule and the generations, from the plain one on.
fn variations() -> Vec<String> {
    let mut all = Vec::new();
    for board in BOARDS {
        all.push(format!("{DENSE_SOUP} {board}"));
    }
    for topology in ["torus", "klein", "plane"] {
        all.push(format!("{THIN_SOUP} -t {topology} --size 512x512"));
        all.push(format!("{WALLS} -t {topology}"));
    }
    for output in OUTPUTS {
        all.push(format!("{DENSE_SOUP} {PLAIN} {output}"));
    }
    all.push(format!("{DENSE_SOUP} -t plane --size 512x512 --stats stats.csv"));
    all
}

/// A soup with a wall in every twentieth cell.
fn walled_soup() -> String {
    let cell = |index: u64| match index.pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32 {
        draw if draw % 20 == 0 => "255",
        draw if draw / 20 % 2 == 0 => "0",
        _ => "1",
    };
    let row = |y: u64| Vec::from_iter((0..512).map(|x| cell(512 * y + x))).join(",") + "\n";
    (0..512).map(row).collect()
}

/// `only` has parts of the rules to run. With none, all are.
pub fn list_slow_jobs(programs: &Programs, only: &[String]) -> Result<()> {
    fs::write(programs.path("walls.csv"), walled_soup())?;
    fs::write(programs.path("mirror.rhai"), include_str!("../../../rules/mirror.rhai"))?;
    println!("| Job | Seconds | Finding |\n|---|---|---|");
    let mut count = 0;
    for (rule, generations) in RULES {
        if only.is_empty() || only.iter().any(|part| rule.contains(part)) {
            count += cross(programs, &format!("-r {rule} -g {generations}"))?;
        }
    }
    println!("\nJobs run: {count}");
    Ok(())
}

/// Says how many jobs it ran. One that rulelab refuses is listed with the reason.
fn cross(programs: &Programs, rule: &str) -> Result<usize> {
    let variations = variations();
    let mut plain_seconds = None;
    for flags in &variations {
        let job = format!("{rule} {flags}");
        let auto = programs.attempt(&mut programs.rulelab(&format!("run {job}")), PATIENCE)?;
        if auto.has_failed {
            ensure!(plain_seconds.is_some(), "{job}: {}", auto.printed);
            println!("| `{job}` | | {} |", auto.printed.lines().next().unwrap_or_default());
            continue;
        }
        let seconds = auto.seconds;
        let plain = *plain_seconds.get_or_insert(seconds);
        if seconds < NOTICEABLE_SECONDS {
            continue;
        }

        let more = if seconds >= PATIENCE.as_secs_f64() { "over " } else { "" };
        let list = |finding: String| println!("| `{job}` | {more}{seconds:.2} | {finding} |");
        if seconds > FAR_SLOWER * plain {
            list(format!("{:.0} × the plain job", seconds / plain));
        }
        let to_beat = Duration::from_secs_f64(seconds / SLOWER_UNDER_AUTO);
        for engine in ["dense", "sparse", "hashlife"] {
            let mut command = programs.rulelab(&format!("run {job} --engine {engine}"));
            let fixed = programs.attempt(&mut command, to_beat)?;
            if !fixed.has_failed && fixed.seconds < to_beat.as_secs_f64() {
                list(format!("{:.1} × `{engine}`", seconds / fixed.seconds));
            }
        }
    }
    Ok(variations.len())
}
