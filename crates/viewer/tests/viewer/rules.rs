use crate::{cells, open, open_file, paste, view};
use rulelab_core::Point;
use rulelab_viewer::{Edit, ParameterValue, Parameters, Session};
use rulelab_workbench::rule_sheet::{Detail, Sheet};

const EVERY_HISTORY_STATE: &str = "x = 6, y = 1, rule = LifeHistory\nABCDEF!";

fn flip(session: &mut Session, detail: Detail, is_wanted: impl Fn(&str) -> bool) {
    let sheet = Sheet::of(session.rule(), detail).unwrap();
    let index = sheet.entries.iter().position(|entry| is_wanted(&entry.name)).unwrap();
    session.edit(&Edit::Flip(sheet.into(), index)).unwrap();
}

#[test]
fn only_the_odd_states_of_a_history_rule_are_alive() {
    let odd = [(0, 0, 1), (2, 0, 1), (4, 0, 1)];
    for adopts_rule in [true, false] {
        let mut session = open("--random 0 --topology plane");
        paste(&mut session, EVERY_HISTORY_STATE, Point::new(3, 0), adopts_rule).unwrap();
        session.edit(&Edit::Rule("Life".into())).unwrap();
        assert_eq!(cells(session.board()), odd);
    }
}

#[test]
fn a_flip_gives_the_rule_that_differs_in_it_from_the_start() {
    for (rule, detail, name, flipped) in [
        ("B3/S23", Detail::Counts, "B6", "B36/S23"),
        ("B3/S23", Detail::Isotropic, "S3q", "B3/S23-q"),
        ("B2/S34H", Detail::Counts, "S4", "B2/S3H"),
        ("B2/S/C3", Detail::Counts, "S1", "B2/S1/C3"),
    ] {
        let mut session = open(&format!("--size 20x20 --seed 1 --rule {rule}"));
        let start = cells(session.board());
        session.go_to(5).unwrap();
        flip(&mut session, detail, |entry| entry == name);
        assert_eq!((session.rule().name(), cells(session.board())), (flipped, start));
    }
}

#[test]
fn what_is_on_screen_is_saved_as_a_scenario_with_the_same_run() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("found.toml");
    std::fs::copy("../../rules/forest-fire.rhai", folder.path().join("forest-fire.rhai")).unwrap();
    type Change = fn(&mut Session);
    let changes: [(&str, Change); 4] = [
        ("Life", |session| flip(session, Detail::Isotropic, |name| name == "B2n")),
        ("WireWorld", |session| flip(session, Detail::Counts, |_| true)),
        ("Life", |session| session.edit(&Edit::Compare("HighLife".into())).unwrap()),
        ("forest-fire", |session| {
            let name = "forest-fire(growth=0.3)".into();
            session.edit(&Edit::Tune { name, continues: false }).unwrap();
        }),
    ];
    for (rule, change) in changes {
        let mut session = open(&format!("--size 20x20 --seed 1 --rule {rule}"));
        change(&mut session);
        session.go_to(3).unwrap();
        session.save(&path, 10, &view()).unwrap();
        session.go_to(13).unwrap();

        let mut saved = vec![(open_file(&path), session.frame().board)];
        if let Some(twin) = session.frame().twin {
            saved.push((open(&format!("{} --variant other", path.display())), twin.board.clone()));
        }
        for (mut reopened, expected) in saved {
            reopened.go_to(reopened.board().generation + 10).unwrap();
            assert_eq!(cells(reopened.board()), cells(&expected), "{rule}");
        }
    }
}

#[test]
fn parameters_keep_their_types() {
    use ParameterValue::{Real, Switch, Text, Whole};
    let name = "mine(a=3,b=3.0,c=true,d=moore)";
    let parameters = Parameters::of(name).unwrap();
    let values: Vec<_> = parameters.values.iter().map(|(_, value)| value.clone()).collect();
    assert_eq!(values, [Whole(3), Real(3.0), Switch(true), Text("moore".into())]);
    assert_eq!(parameters.to_string(), name);
    assert_eq!(Parameters::of("B3/S23"), None);
}

#[test]
fn fitting_the_pattern_takes_in_its_twin() {
    let mut session = open("--pattern glider --rule B/S");
    let start = session.frame().pattern_area();
    session.edit(&Edit::Compare("Life".into())).unwrap();
    session.go_to(40).unwrap();
    assert_eq!(session.frame().pattern_area(), start.moved(10, 10));
}
