//! Patterns on the infinite plane, beside bgolly and lifelib.

use crate::programs::{GollyInput, Programs};
use crate::run::{Run, speedup};
use crate::table::Table;
use crate::table::Target::{self, AtLeast, AtMost};
use anyhow::{Context, Result, ensure};
use std::path::Path;

enum Source {
    /// The flags for its size and rule.
    Soup(&'static str),
    /// A path among Golly's patterns.
    Pattern(&'static str),
    /// Also the name of its pattern among Golly's loops.
    LoopRule(&'static str),
}

struct Case {
    name: &'static str,
    source: Source,
    generations: u64,
    /// Whether it suits HashLife.
    is_regular: bool,
    /// For the speed beside bgolly.
    target: Target,
}

const CASES: [Case; 7] = [
    Case {
        name: "Plane: 1024² soup, 10,000 generations",
        source: Source::Soup("--size 1024x1024"),
        generations: 10_000,
        is_regular: false,
        target: AtLeast(6.0),
    },
    Case {
        name: "Plane: B34/S34, which stays active",
        source: Source::Soup("--size 512x512 -r B34/S34"),
        generations: 1000,
        is_regular: false,
        target: Target::None,
    },
    Case {
        name: "Plane: Lidka, 30,000",
        source: Source::Pattern("Life/Methuselahs/lidka-predecessor.rle"),
        generations: 30_000,
        is_regular: false,
        target: AtLeast(6.0),
    },
    Case {
        name: "HashLife: metapixel-galaxy, 2^24",
        source: Source::Pattern("HashLife/metapixel-galaxy.mc.gz"),
        generations: 1 << 24,
        is_regular: true,
        target: AtLeast(3.0),
    },
    Case {
        name: "HashLife: Turing-Machine-3-state, 2^30",
        source: Source::Pattern("Life/Signal-Circuitry/Turing-Machine-3-state.rle"),
        generations: 1 << 30,
        is_regular: true,
        target: Target::None,
    },
    Case {
        name: "Evoloop, 10,000 generations",
        source: Source::LoopRule("Evoloop"),
        generations: 10_000,
        is_regular: true,
        target: AtLeast(3.0),
    },
    Case {
        name: "Langton's loops, 10,000 generations",
        source: Source::LoopRule("Langtons-Loops"),
        generations: 10_000,
        is_regular: true,
        target: AtLeast(3.0),
    },
];

impl Case {
    /// Whether it is a regular pattern of Life, for which lifelib is a peer too.
    fn suits_lifelib(&self) -> bool {
        self.is_regular && !matches!(self.source, Source::LoopRule(_))
    }

    fn input(&self) -> GollyInput {
        if let Source::LoopRule(_) = self.source {
            GollyInput { algorithm: "RuleLoader", file: "input.rle" }
        } else if self.is_regular {
            GollyInput { algorithm: "HashLife", file: "input.mc" }
        } else {
            GollyInput { algorithm: "QuickLife", file: "input.rle" }
        }
    }

    /// The engine that should suit it best.
    fn engine(&self) -> &'static str {
        if self.is_regular { "hashlife" } else { "sparse" }
    }

    /// Any further engine would take minutes: HashLife on a soup, or dense on a wide pattern.
    fn other_engine(&self) -> Option<&'static str> {
        match self.source {
            Source::LoopRule(_) => Some("sparse"),
            _ if self.is_regular => None,
            Source::Soup(_) => Some("dense"),
            Source::Pattern(_) => Some("hashlife"),
        }
    }
}

/// The best run of each side.
struct Runs {
    auto: Run,
    fixed: Run,
    other: Option<Run>,
    bgolly: Option<Run>,
    lifelib: Option<Run>,
}

pub fn rows(programs: &Programs, patterns: &Path, table: &mut Table) -> Result<()> {
    for case in &CASES {
        if !table.wants(case.name) {
            continue;
        }
        let mut convert = programs.rulelab(&format!("run -g 0 -o {}", case.input().file));
        match case.source {
            Source::Soup(flags) => convert.args(["--random", "0.5"]).args(flags.split(' ')),
            Source::Pattern(path) if patterns.join(path).exists() => {
                convert.arg(patterns.join(path))
            }
            Source::LoopRule(name) if patterns.exists() => {
                let file = format!("{name}.rule");
                std::fs::copy(patterns.join("../Rules").join(&file), programs.path(&file))?;
                convert.args(["--rules", "."]).arg(patterns.join(format!("Loops/{name}.rle")))
            }
            Source::Pattern(_) | Source::LoopRule(_) => {
                table.row(case.name, "no pattern", None, "", Target::None);
                continue;
            }
        };
        programs.time(&mut convert)?;
        report(case, &measure(programs, case)?, table);
    }
    Ok(())
}

/// Fails unless every side ends with the same population.
fn measure(programs: &Programs, case: &Case) -> Result<Runs> {
    let input = case.input();
    let generations = case.generations;
    let run = |engine: &str| {
        let words = format!("run {} -g {generations} --engine {engine}", input.file);
        programs.stepping(&mut programs.rulelab(&words))
    };
    let [auto, fixed, other, bgolly, lifelib] = programs.race([
        &|| run("auto"),
        &|| run(case.engine()),
        &|| case.other_engine().map_or(Ok(None), run),
        &|| programs.bgolly_stepping(input, generations),
        &|| if case.suits_lifelib() { programs.lifelib(input.file, generations) } else { Ok(None) },
    ])?;
    let auto = auto.context("no run")?;
    let fixed = fixed.context("no run")?;

    programs.confirm(input, generations, &auto.result)?;
    for run in [Some(&fixed), other.as_ref(), lifelib.as_ref()].into_iter().flatten() {
        ensure!(run.result == auto.result, "{}: results differ", case.name);
    }
    Ok(Runs { auto, fixed, other, bgolly, lifelib })
}

fn report(case: &Case, runs: &Runs, table: &mut Table) {
    let ours = if case.is_regular { &runs.fixed } else { &runs.auto };
    let bgolly = runs.bgolly.as_ref();
    table.row(case.name, &ours.summary(), speedup(ours, bgolly), "× bgolly", case.target);
    if case.suits_lifelib() {
        let ratio = speedup(ours, runs.lifelib.as_ref());
        table.row("  beside lifelib", "", ratio, "× lifelib", AtLeast(1.0));
        let memory = bgolly.map(|peer| ours.peak_bytes as f64 / peer.peak_bytes as f64);
        table.row("  memory", "", memory, "× bgolly's", AtMost(1.0));
    }

    let engines = [Some(&runs.fixed), runs.other.as_ref()].into_iter().flatten();
    let slowdown = engines.filter_map(|run| speedup(run, Some(&runs.auto))).reduce(f64::max);
    let time = runs.auto.summary();
    table.row("  time with `auto`", &time, slowdown, "× the best engine's", AtMost(2.0));
}
