use crate::{cells, open, open_file, paste, view, write};
use rulelab_core::{Limits, Point};
use rulelab_render::{Painter, Picture};
use rulelab_viewer::{Brush, Clip, Edit};
use tempfile::tempdir;

#[test]
fn a_saved_scenario_goes_on_as_the_board_would_have() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("found.toml");
    for rule in ["Life", "p2life"] {
        for topology in ["plane", "torus"] {
            let mut session = open(&format!("--rule {rule} --topology {topology} --seed 3 -p 0.6"));
            session.edit(&Edit::Toggle(Point::new(9, 9), Brush::Wall)).unwrap();
            for _ in 0..5 {
                session.step().unwrap();
            }
            session.save(&path, 10, &view()).unwrap();
            assert!(!session.frame().is_unsaved);
            let mut reopened = open_file(&path);
            for each in [&mut session, &mut reopened] {
                for _ in 0..10 {
                    each.step().unwrap();
                }
            }
            assert_eq!(cells(reopened.board()), cells(session.board()), "{rule} on a {topology}");
            assert_eq!(reopened.board().walls, session.board().walls);
        }
    }
}

#[test]
fn a_picture_shows_the_board_and_does_not_count_as_saving_it() {
    let folder = tempdir().unwrap();
    let mut session = open("--size 6x5 -p 0");
    session.edit(&Edit::Toggle(Point::new(2, 1), Brush::State(1))).unwrap();
    let path = folder.path().join("board.png");
    session.save(&path, 0, &view()).unwrap();
    let picture = Picture::read_png(&std::fs::read(path).unwrap(), [0; 3], &Limits::default());
    let Picture { width, height, pixels, .. } = picture.unwrap();
    let alive = Painter::new(&view().theme, session.rule()).state_color(1);
    assert_eq!((width, height), (24, 20));
    assert_eq!(pixels.iter().position(|&pixel| pixel == alive), Some(4 * 24 + 8));
    assert!(session.frame().is_unsaved);
}

#[test]
fn a_name_that_tells_no_format_is_refused() {
    let folder = tempdir().unwrap();
    let error = open("").save(&folder.path().join("board.doc"), 0, &view()).unwrap_err();
    assert!(error.message().starts_with("cannot tell a format"), "{error}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_changed_scenario_starts_over_and_a_broken_one_leaves_the_board() {
    let folder = tempdir().unwrap();
    let put = |pattern: &str| {
        write(folder.path(), "a.toml", &format!("generations = 1\nboard.pattern = '{pattern}'"))
    };
    let mut session = open_file(&put("block"));
    session.step().unwrap();
    assert_eq!(session.refresh().unwrap(), None);
    put("no such thing");
    assert!(session.refresh().unwrap_err().to_string().contains("a.toml:2:"));
    assert_eq!((session.board().generation, cells(session.board()).len()), (1, 4));
    session.edit(&Edit::Clear).unwrap();
    put("glider");
    assert!(session.refresh().unwrap().is_some());
    assert!(session.take_warnings()[0].message().ends_with("replaced your edits"));
    assert_eq!((session.board().generation, cells(session.board()).len()), (0, 5));
}

#[test]
fn a_changed_script_takes_over_the_board_as_it_is() {
    let folder = tempdir().unwrap();
    let put = |next: &str| {
        let head = "const states = 2;\nconst neighborhood = \"moore\";";
        write(folder.path(), "mine.rhai", &format!("{head}\nfn next(cell, around) {{ {next} }}"))
    };
    put("cell");
    let scenario = "rule = 'mine'\ngenerations = 1\nboard.pattern = 'glider'";
    let mut session = open_file(&write(folder.path(), "a.toml", scenario));
    session.step().unwrap();
    put("0");
    assert!(session.refresh().unwrap().unwrap().ends_with("mine.rhai"));
    assert_eq!((session.board().generation, cells(session.board()).len()), (1, 5));
    session.step().unwrap();
    assert_eq!(cells(session.board()), []);
}

#[test]
fn loading_can_be_undone() {
    let folder = tempdir().unwrap();
    let mut session = open("--pattern block");
    let path = write(folder.path(), "b.rle", "x = 3, y = 1, rule = B36/S23\n3o!");
    session.load(&Clip::File(path)).unwrap();
    assert_eq!((session.rule().name(), cells(session.board()).len()), ("B36/S23", 3));
    session.undo();
    assert_eq!((session.rule().name(), cells(session.board()).len()), ("B3/S23", 4));
}

#[test]
fn a_csv_is_saved_and_pasted_with_the_wall_value_that_it_was_opened_with() {
    let folder = tempdir().unwrap();
    let path = write(folder.path(), "grid.csv", "0,9,1\n0,0,0\n");
    let mut session = open(&format!("{} --topology box --wall 9", path.display()));
    paste(&mut session, "9,1,0", Point::new(1, 1), false).unwrap();
    session.save(&path, 0, &view()).unwrap();
    assert_eq!(std::fs::read_to_string(path).unwrap(), "0,9,1\n9,1,0\n");
}
