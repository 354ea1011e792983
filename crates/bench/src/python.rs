//! The Python package, from an array of 64-bit numbers to an array.

use crate::programs::Programs;
use crate::run::{Run, speedup};
use crate::table::Table;
use crate::table::Target::{self, AtLeast, AtMost};
use anyhow::{Context, Result, ensure};

const NAME: &str = "Python: Life as a function";

pub fn rows(programs: &Programs, table: &mut Table) -> Result<()> {
    if !table.wants(NAME) {
        return Ok(());
    }
    if !programs.has_python_module("rulelab") {
        table.row(NAME, "no package", None, "", Target::None);
        return Ok(());
    }
    let time = |side: &str, length: u64, generations: u64| {
        programs.python("python_sides.py", &[side, &length.to_string(), &generations.to_string()])
    };

    const GENERATIONS: u64 = 2000;
    let updates = (1024 * 1024 * GENERATIONS) as f64;
    let [ours, built_in, numpy, yardstick] = programs.race([
        &|| time("function", 1024, GENERATIONS),
        &|| time("built-in", 1024, GENERATIONS),
        &|| time("numpy", 1024, GENERATIONS),
        &|| programs.yardstick(1024, updates),
    ])?;
    let ours = ours.context("no run")?;
    require_same(&ours, [&built_in, &numpy])?;
    let rate = format!("{:.0} Gcell/s", updates / ours.seconds / 1e9);
    table.row(NAME, &rate, speedup(&ours, yardstick.as_ref()), "Y", AtLeast(0.6));
    let ratio = speedup(&ours, built_in.as_ref());
    table.row("  beside the built-in rule", "", ratio, "× built in", AtLeast(0.9));
    table.row(
        "  beside a tuned NumPy step",
        "",
        speedup(&ours, numpy.as_ref()),
        "× NumPy",
        Target::None,
    );

    let has_cellpylib = programs.has_python_module("cellpylib");
    let [small, cellpylib] = programs.race([&|| time("function", 64, 10), &|| {
        if has_cellpylib { time("cellpylib", 64, 10) } else { Ok(None) }
    }])?;
    let small = small.context("no run")?;
    require_same(&small, [&cellpylib])?;
    table.row("  a call for 64², 10 generations", "", Some(small.seconds * 1e3), "ms", AtMost(1.0));
    let ratio = speedup(&small, cellpylib.as_ref());
    table.row("  that call beside CellPyLib", "", ratio, "× CellPyLib", Target::None);
    Ok(())
}

fn require_same<const N: usize>(ours: &Run, others: [&Option<Run>; N]) -> Result<()> {
    for other in others.into_iter().flatten() {
        ensure!(other.result == ours.result, "{NAME}: the populations differ");
    }
    Ok(())
}
