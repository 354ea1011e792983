//! What users stored with a release must open in every later one. Never edit the frozen `fixtures`.

use crate::folder::Folder;
use crate::process::assert_says;

fn version_1() -> Folder {
    Folder::copy_of("crates/cli/tests/fixtures/v1")
}

#[test]
fn scenarios_scripts_boards_and_snapshots_pass_with_a_plugin_built_on_its_own_header() {
    let folder = version_1();
    folder.compile_with_header(
        &folder.path("plugin/cyclic.c"),
        &folder.path("plugin"),
        "",
        "cyclic.so",
    );
    assert_says(&folder.ok("test --plugin cyclic.so"), &["8 passed"]);
}

#[test]
fn a_half_finished_sweep_is_resumed_and_not_redone() {
    let folder = version_1();
    // A row that is already there is never computed again, so a mark in it survives.
    for name in ["sweep/half.csv.part", "sweep/whole.csv"] {
        folder.edit(name, "\n1,", "\n1,marked ");
    }
    folder.ok("sweep sweep/sweep.toml -o sweep/half.csv");
    assert_eq!(folder.read("sweep/half.csv"), folder.read("sweep/whole.csv"));
}

#[test]
fn chances_mixtures_and_a_rule_2_plugin_pass_as_they_were_frozen() {
    let folder = Folder::copy_of("crates/cli/tests/fixtures/v2");
    let source = folder.path("plugin/epidemic.c");
    folder.compile_with_header(&source, &folder.path("plugin"), "", "epidemic.so");
    assert_says(&folder.ok("test asking.toml --plugin epidemic.so"), &["3 passed"]);
}

#[test]
fn a_half_finished_sweep_with_measures_and_a_series_is_resumed() {
    let folder = Folder::copy_of("crates/cli/tests/fixtures/v2/measured");
    for name in ["half.csv.part", "whole.csv"] {
        folder.edit(name, "\n1,", "\n1,marked ");
    }
    folder.refused("sweep sweep.toml -o half.csv --series half-series.csv --keep-going");
    assert_eq!(folder.read("half.csv"), folder.read("whole.csv"));
    assert_eq!(folder.read("half-series.csv"), folder.read("whole-series.csv"));
}

#[test]
fn snapshots_of_format_2_pass_as_they_were_frozen() {
    let folder = Folder::copy_of("crates/cli/tests/fixtures/v2/snapshots");
    assert_says(&folder.ok("test"), &["6 passed"]);

    // Their listings can still be read.
    folder.edit("rules/spread.rhai", "0.3", "0.2");
    folder.edit("rules/fall.rhai", "[0, b.ne", "[1, b.ne");
    let report = folder.differs("test");
    assert_says(&report, &["`spread` changed in 3 transitions", "`fall` changed in 4 transitions"]);
    assert_eq!(report.matches("began at generation 1, in the cell").count(), 2);
}

#[test]
fn a_census_passes_and_resumes_as_it_was_frozen() {
    let folder = Folder::copy_of("crates/cli/tests/fixtures/v2/census");
    assert_says(&folder.ok("test"), &["3 passed"]);
    folder.ok("census census.toml -o half.csv");
    assert_eq!(folder.read("half.csv"), folder.read("whole.csv"));
}
