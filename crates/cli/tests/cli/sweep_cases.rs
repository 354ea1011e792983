//! Each case of a sweep is the same run alone, expectations included.

use crate::folder::Folder;
use crate::process::{Status, assert_says, finish};
use std::collections::BTreeMap;
use std::fs;

/// A blinker keeps its three cells under the first and the last rule only.
const BLINKERS: &str = "generations = 2\nboard.pattern = 'blinker'\nexpect.population = 3\n\
    sweep.rule = ['B3/S23', 'B3/S3', 'B/S', 'B36/S23']";
const OVERVIEW: &str = "`[expect]` fails in 2 cases: 1, 2";

fn rows(csv: &str) -> Vec<BTreeMap<&str, &str>> {
    let mut lines = csv.lines();
    let header = lines.next().unwrap().split(',');
    lines.map(|line| header.clone().zip(line.split(',')).collect()).collect()
}

fn failure(folder: &Folder, words: &str) -> String {
    folder.shell(&format!("rulelab {words}"), Status::Differs)
}

#[test]
fn expectations_are_checked_for_each_case_and_every_row_is_written() {
    let folder = Folder::with(&[("s.toml", BLINKERS)]);
    for words in ["sweep s.toml", "sweep s.toml -o a.csv", "test"] {
        let parts = ["case 1: expected a population of 3, found 0", "s.toml:3:21", OVERVIEW];
        assert_says(&failure(&folder, words), &parts);
    }
    assert_eq!(rows(&folder.read("a.csv")).len(), 4);
    folder.ok("run s.toml --case 0");
    failure(&folder, "run s.toml --case 2");

    folder.edit("s.toml", "'B3/S3', 'B/S', ", "");
    folder.ok("sweep s.toml");
    assert_says(&folder.ok("test"), &["1 passed"]);
}

#[test]
fn a_failure_outlasts_a_rerun_a_resume_and_a_merge() {
    let folder = Folder::with(&[("s.toml", BLINKERS)]);
    failure(&folder, "sweep s.toml -o a.csv");
    let manifest = folder.read("a.csv.sweep.json");
    assert_says(&failure(&folder, "sweep s.toml -o a.csv"), &[OVERVIEW]);

    let whole = folder.read("a.csv");
    for kept in 0..5 {
        fs::remove_file(folder.path("a.csv")).unwrap();
        folder.write("a.csv.part", &whole.split_inclusive('\n').take(kept).collect::<String>());
        assert_says(&failure(&folder, "sweep s.toml -o a.csv"), &[OVERVIEW]);
        assert_eq!(folder.read("a.csv"), whole);
    }

    failure(&folder, "sweep s.toml -o 1.csv --shard 1/2");
    failure(&folder, "sweep s.toml -o 2.csv --shard 2/2");
    assert_says(&failure(&folder, "sweep merge 2.csv 1.csv -o b.csv"), &[OVERVIEW]);
    assert_eq!(folder.read("b.csv.sweep.json"), manifest);
}

#[test]
fn rows_that_were_never_checked_are_checked_now() {
    let folder = Folder::with(&[("s.toml", BLINKERS)]);
    failure(&folder, "sweep s.toml -o a.csv");
    let mut manifest: serde_json::Value =
        serde_json::from_str(&folder.read("a.csv.sweep.json")).unwrap();
    manifest.as_object_mut().unwrap().remove("expect").unwrap();
    folder.write("a.csv.sweep.json", &manifest.to_string());
    assert_says(&failure(&folder, "sweep s.toml -o a.csv"), &[OVERVIEW]);
}

#[test]
fn a_changed_expected_board_is_checked_anew() {
    let scenario = "generations = 2\nboard.pattern = 'blinker'\nexpect.file = 'last.rle'\n\
        sweep.rule = ['Life', 'HighLife']";
    let folder = Folder::with(&[("s.toml", scenario), ("last.rle", "3o!")]);
    folder.ok("sweep s.toml -o a.csv");
    folder.write("last.rle", "2o!");
    assert_says(&failure(&folder, "sweep s.toml -o a.csv"), &["fails in 2 cases"]);
}

#[test]
fn each_rule_reads_a_csv_as_it_does_alone() {
    let scenario = "topology = 'torus'\ngenerations = 1\nboard = 'grid.csv'\n\
        sweep.rule = ['Life', 'BriansBrain', 'StarWars']";
    let grid = "0,0,0,0,0\n0,1,2,0,0\n0,1,2,1,0\n0,0,0,0,0\n";
    let folder = Folder::with(&[("s.toml", scenario), ("grid.csv", grid)]);
    let csv = folder.ok("sweep s.toml");
    for (case, rule) in ["Life", "BriansBrain", "StarWars"].into_iter().enumerate() {
        let alone = folder.json(&format!("run grid.csv -t torus -r {rule}"));
        let population = alone["population"].as_f64().unwrap();
        let open_cells = if rule == "Life" { 18.0 } else { 20.0 };
        assert_eq!(rows(&csv)[case]["density"], (population / open_cells).to_string(), "{rule}");
        assert_eq!(folder.hash(&format!("run s.toml --case {case}")), alone["hash"], "{rule}");
        assert_eq!(folder.hash(&format!("run s.toml -r {rule}")), alone["hash"], "{rule}");
    }
}

#[test]
fn a_scenario_with_a_rule_of_its_own_keeps_its_walls_and_says_so() {
    let scenario = "rule = 'Life'\ntopology = 'box'\ngenerations = 0\nboard = 'grid.csv'\n\
        sweep.rule = ['BriansBrain']";
    let folder = Folder::with(&[("s.toml", scenario), ("grid.csv", "1,2\n")]);
    let printed = finish(&mut folder.rulelab("sweep s.toml"), Status::Done);
    assert_eq!(rows(&printed.stdout)[0]["population_2"], "0");
    assert_says(&printed.stderr, &["the value 2 is read as a wall"]);
}

#[test]
fn a_soup_in_place_of_a_file_has_the_size_that_it_has_alone() {
    let scenario = "topology = 'torus'\ngenerations = 1\nboard = 'a.rle'\nsweep.random = [0.5]";
    let folder = Folder::with(&[("s.toml", scenario), ("a.rle", "x = 3, y = 1\n3o!")]);
    let alone = folder.json("run s.toml --random 0.5");
    let csv = folder.ok("sweep s.toml");
    assert_eq!(rows(&csv)[0]["width"], alone["width"].to_string());
    assert_eq!(rows(&csv)[0]["population"], alone["population"].to_string());
}

/// Under this rule empty space goes through states 0, 1 and 2.
#[test]
fn a_state_counts_its_true_cells_whatever_the_background() {
    let scenario = "rule = 'B0/S/C3'\ntopology = 'torus'\ngenerations = 1\n\
        board = { cells = 'O#', width = 6, height = 5 }\nsweep.topology = ['torus']";
    let folder = Folder::with(&[("s.toml", scenario)]);
    folder.ok("run s.toml -g 4 --stats stats.csv");
    let stats = folder.read("stats.csv");
    for (generation, row) in rows(&stats).iter().enumerate() {
        let board = folder.ok(&format!("run s.toml -g {generation} -o - --format csv"));
        for state in ["1", "2"] {
            let count = board.matches(state).count().to_string();
            assert_eq!(row[format!("population_{state}").as_str()], count, "{generation}");
        }
    }

    // Of 29 cells that are no wall, the live one and its seven such neighbors are not born.
    let csv = folder.ok("sweep s.toml");
    assert_eq!(rows(&csv)[0]["population_1"], "21");
    assert_eq!(rows(&csv)[0]["density_1"], (21.0 / 29.0).to_string());

    folder.ok("run --pattern block -r B0/S/C3 --stats plane.csv");
    assert_eq!(rows(&folder.read("plane.csv"))[1]["population_1"], "");
}

#[test]
fn cases_that_run_side_by_side_give_the_rows_that_they_give_alone() {
    let text = "topology = 'klein'\ngenerations = 40\n\
        board = { random = 0.4, width = 9, height = 8 }\n\
        sweep = { rule = { from = 'B/S', to = 'B0368/S02348' }, seed = [1, 2] }";
    let folder = Folder::with(&[("s.toml", text)]);
    folder.ok("sweep s.toml -o together.csv --threads 1");
    folder.ok("sweep s.toml -o alone.csv --engine dense");
    assert_eq!(folder.table("alone.csv").len(), 1024);
    assert!(folder.read("together.csv") == folder.read("alone.csv"));
}
