//! `rulelab census`.

use crate::folder::Folder;
use crate::process::{Status, assert_says, finish};
use serde_json::{Value, json};
use std::collections::BTreeMap;

const LIFE_SCRIPT: &str = "fn next(cell, around) { let n = around.count(1); if n == 3 || cell == 1 && n == 2 { 1 } else { 0 } }";

fn counts(map: &Value) -> BTreeMap<String, u64> {
    serde_json::from_value(map.clone()).unwrap()
}

#[test]
fn the_counts_are_those_of_apgsearch() {
    // From apgsearch 5.2, for the same soups.
    let census = Folder::new().json("census --rule B3/S2-i34q --root k_given0_ --soups 500");
    for (code, count) in
        [("xs4_33", 852), ("xq5_27", 141), ("xq4_153", 124), ("xp160_3v", 24), ("xs8_33cc", 17)]
    {
        assert_eq!(census["objects"][code], count, "{code}");
    }
    assert_eq!(counts(&census["objects"]).len(), 22);
    assert_eq!(census["unsettled"], json!({}));
}

#[test]
fn each_soup_has_the_objects_that_identify_finds_in_it() {
    let folder = Folder::new();
    for flags in [
        "--rule B3/S23",
        "--rule B3/S23 --symmetry D4_x1",
        "--rule B3/S23/C3",
        "--rule B3678/S34678 --symmetry C2_4",
        "--rule B2o/S2m34H",
        "--rule B0123478/S01234678",
        "--rule B0134/S2",
        "--rule LifeHistory",
        "--rule R2,C0,M1,S9..16,B10..12,NM",
    ] {
        let mut expected = BTreeMap::new();
        for soup in 0..4 {
            let found = folder.json(&format!("identify {flags} --soup a{soup}"));
            assert!(found["objects"].is_object(), "{flags}: {found}");
            for (code, count) in counts(&found["objects"]) {
                *expected.entry(code).or_default() += count;
            }
        }
        let census = folder.json(&format!("census {flags} --root a --soups 4"));
        assert_eq!(counts(&census["objects"]), expected, "{flags}");
    }
}

#[test]
fn a_script_has_the_census_of_the_rule_that_it_computes() {
    let folder = Folder::with(&[("mine.rhai", LIFE_SCRIPT)]);
    let life = folder.json("census --soups 50");
    assert_eq!(folder.json("census --rule mine --soups 50")["objects"], life["objects"]);
    let mut portable = folder.rulelab("census --soups 50 --json");
    let printed = finish(portable.env("RULELAB_ISA", "portable"), Status::Done).stdout;
    assert_eq!(serde_json::from_str::<Value>(&printed).unwrap(), life);
}

#[test]
fn a_block_rule_has_spaceships_that_move_by_whole_blocks() {
    // Every lone cell crosses its block, and so flies off along a diagonal.
    let gas =
        "fn block(b) { if b.count(1) == 1 { [b.se, b.sw, b.ne, b.nw] } else { [0, 0, 0, 0] } }";
    let census = Folder::with(&[("gas.rhai", gas)]).json("census --rule gas --soups 20");
    assert_eq!(Vec::from_iter(counts(&census["objects"]).keys()), ["xq2_1"]);
}

#[test]
fn the_counts_do_not_depend_on_threads_shards_or_stops() {
    let folder = Folder::new();
    folder.ok("census --soups 300 --threads 1 -o whole.csv");
    let whole = folder.read("whole.csv");
    assert_eq!(folder.ok("census --soups 300 --threads 3 -o -"), whole);

    for shard in 1..=3 {
        folder.ok(&format!("census --soups 300 --shard {shard}/3 -o {shard}.csv"));
    }
    assert_says(&folder.refused("census merge 1.csv 3.csv -o all.csv"), &["shard 2/3 is missing"]);
    assert_says(
        &folder.refused("census merge 1.csv whole.csv -o all.csv"),
        &["not of the same census"],
    );
    folder.ok("census merge 3.csv 1.csv 2.csv -o all.csv");
    assert_eq!(folder.read("all.csv"), whole);

    // Soups that are counted are never run again, so a mark in their counts survives.
    folder.ok("census --soups 100 -o more.csv");
    folder.edit(
        "more.csv.census.json",
        "\"objects\":{",
        "\"objects\":{\"xs1_1\":{\"count\":1,\"soup\":0},",
    );
    folder.ok("census --soups 300 -o more.csv");
    assert_eq!(folder.read("more.csv").replace("xs1_1,still-life,,1,soup_0\n", ""), whole);
    assert_ne!(folder.read("more.csv"), whole);
}

#[test]
fn the_file_of_another_census_or_of_a_sweep_is_kept() {
    let folder = Folder::with(&[("mine.rhai", LIFE_SCRIPT), ("s.toml", crate::samples::SWEEP)]);
    folder.ok("census --rule mine --soups 20 -o a.csv");
    let first = folder.read("a.csv");
    for flags in
        ["--soups 10", "--soups 20 --root b", "--soups 20 --symmetry C2_1", "--soups 20 -g 500"]
    {
        assert_says(
            &folder.refused(&format!("census --rule mine {flags} -o a.csv")),
            &["different census", "--restart"],
        );
    }
    folder.edit("mine.rhai", "n == 3", "n == 3 || n == 8");
    folder.refused("census --rule mine --soups 20 -o a.csv");
    assert_eq!(folder.read("a.csv"), first);
    folder.ok("census --rule mine --soups 20 -o a.csv --restart");
    assert_ne!(folder.read("a.csv"), first);

    folder.ok("sweep s.toml -o rows.csv");
    assert_says(&folder.refused("census --soups 5 -o rows.csv"), &["belongs to a sweep"]);
}

#[test]
fn a_sample_soup_makes_its_object() {
    let folder = Folder::new();
    let report = folder.ok("census --soups 200 --root =k -o a.csv --sheet a.svg");
    assert_says(&report, &["200, of symmetry C1", "block", "xs4_33"]);
    assert_says(&folder.read("a.svg"), &["beehive", "200 soups"]);

    let rarest = folder.table("a.csv").pop().unwrap();
    // A spreadsheet must not take the name for a formula.
    let soup = rarest["soup"].strip_prefix('\'').unwrap();
    assert_eq!(folder.json(&format!("identify --soup {soup}"))["objects"][&rarest["object"]], 1);
}

#[test]
fn soups_that_do_not_settle_are_counted() {
    let folder = Folder::new();
    let hurried = folder.json("census --soups 40 -g 240");
    let active = hurried["unsettled"]["active"].as_u64().unwrap();
    let lasts = |soup: &u32| {
        folder.json(&format!("identify --soup soup_{soup}"))["settles_at"].as_u64().unwrap()
    };
    let lives: Vec<u64> = (0..40).map(|soup| lasts(&soup)).collect();
    assert_eq!(active, lives.iter().filter(|&&life| life > 240).count() as u64);

    let puffing = folder.json("census --rule BriansBrain --soups 16 --shard 15/16 --keep-going");
    assert_eq!(puffing["unsettled"], json!({"growing": 1}));
    assert_eq!(puffing["samples"], json!({"growing": "soup_14"}));
    assert_eq!(folder.json("identify --rule BriansBrain --soup soup_14")["kind"], "growing");
}

#[test]
fn an_explosive_rule_gets_that_verdict() {
    let folder = Folder::new();
    let census = folder.json("census --rule B2/S --soups 1000");
    assert_eq!(
        (&census["explosive"], &census["unsettled"]),
        (&json!(true), &json!({"exploded": 16}))
    );
    assert_says(&folder.ok("census --rule B2/S --soups 20"), &["explosive", "--keep-going"]);
    assert_eq!(
        folder.json("census --rule B2/S --soups 20 --keep-going")["unsettled"]["exploded"],
        20
    );
}

#[test]
fn what_cannot_be_counted_is_refused() {
    let torus = "topology = 'torus'\n[census]\nsoups = 1";
    let board = "[census]\nsoups = 1\n[[variant]]\nname = 'v'\nboard.random = 0.5";
    let folder = Folder::with(&[("torus.toml", torus), ("board.toml", board)]);
    for (words, message) in [
        ("census", "`--soups 10000`"),
        ("census --soups 0", "from 1"),
        ("census B3/S23 --soups 1", "after --rule"),
        ("census --rule p2life --soups 1", "uses chance"),
        ("census --rule B3/S23:T20,20 --soups 1", "needs the plane"),
        ("census torus.toml", "needs the plane"),
        ("census board.toml", "board.toml:1:1"),
        ("census --soups 1 --json -o -", "both go to standard output"),
        ("census --rule B2/S --soups 1 --memory 10K", "soup soup_0"),
    ] {
        assert_says(&folder.refused(words), &[message]);
    }
}

#[test]
fn a_diff_says_that_a_rule_lost_its_glider() {
    let scenario = "rule = 'mine'\n[census]\nsoups = 30\nsymmetry = 'C2_1'";
    let folder = Folder::accepted(&[("mine.rhai", LIFE_SCRIPT), ("c.toml", scenario)]);
    let gliders = &folder.json("census c.toml")["objects"]["xq4_153"];
    assert_says(&folder.read("c.snap"), &["symmetry: C2_1", &format!("xq4_153: {gliders}\n")]);

    folder.edit("mine.rhai", "n == 3 ||", "cell == 0 && n == 3 ||");
    let lost = ["has lost these objects", &format!("{gliders} × glider (xq4_153)")];
    assert_says(&folder.differs("test"), &lost);
    folder.ok("review --html page.html");
    assert_says(&folder.read("page.html"), &lost);
}
