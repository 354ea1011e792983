use crate::{cells, open, paste};
use rulelab_core::Point;
use rulelab_viewer::{Brush, Edit, Session, line};
use rulelab_workbench::spec::Size;

const ALIVE: Brush = Brush::State(1);

fn empty(flags: &str) -> Session {
    open(&format!("--random 0 {flags}"))
}

#[test]
fn a_toggle_paints_a_cell_and_empties_it_again() {
    let mut session = empty("--rule p2life");
    let at = Point::new(-3, 5);
    let expected = [
        (ALIVE, vec![(-3, 5, 1)], 0),
        (Brush::State(2), vec![(-3, 5, 2)], 0),
        (Brush::Wall, vec![], 1),
        (Brush::Wall, vec![], 0),
        (ALIVE, vec![(-3, 5, 1)], 0),
        (ALIVE, vec![], 0),
    ];
    for (brush, live, walls) in expected {
        session.edit(&Edit::Toggle(at, brush)).unwrap();
        assert_eq!((cells(session.board()), session.board().walls.population()), (live, walls));
    }
}

#[test]
fn a_stroke_and_a_run_are_each_undone_whole() {
    let mut session = empty("--topology torus --size 8x8");
    for (from, to, continues) in [(-2, 1, false), (1, 2, true)] {
        let cells = line(Point::new(from, 3), Point::new(to, 3));
        session.edit(&Edit::Draw { cells, brush: ALIVE, continues }).unwrap();
    }
    for _ in 0..3 {
        session.step().unwrap();
    }
    assert_eq!(cells(session.board()), [(1, 2, 1), (1, 3, 1), (1, 4, 1)]);
    session.undo();
    assert_eq!(cells(session.board()), [(0, 3, 1), (1, 3, 1), (2, 3, 1)]);
    assert!(session.frame().is_unsaved);
    session.undo();
    assert_eq!(cells(session.board()), []);
    assert!(!session.frame().is_unsaved && !session.frame().can_undo);
    for _ in 0..2 {
        session.redo();
    }
    assert_eq!((session.board().generation, session.frame().can_redo), (3, false));
}

#[test]
fn a_pattern_takes_the_brush_and_stays_on_the_board() {
    let mut session = empty("--rule p2life --topology torus --size 8x8");
    session.edit(&Edit::Pattern("block".into(), Point::new(99, 0), Brush::State(2))).unwrap();
    assert_eq!(cells(session.board()), [(6, 0, 2), (6, 1, 2), (7, 0, 2), (7, 1, 2)]);
}

#[test]
fn what_is_copied_can_be_pasted() {
    for (flags, brush) in [("", ALIVE), ("--rule p2life", Brush::State(2))] {
        let mut source = empty(flags);
        source.edit(&Edit::Pattern("glider".into(), Point::new(1, 1), brush)).unwrap();
        let mut target = empty(flags);
        paste(&mut target, &source.to_rle().unwrap(), Point::new(1, 1), false).unwrap();
        assert_eq!(cells(target.board()), cells(source.board()));
    }
}

#[test]
fn a_refused_edit_says_why_and_changes_nothing() {
    let mut session = open("--pattern glider --topology torus --size 8x8");
    let before = cells(session.board());
    let at = Point::new(4, 4);
    let refusals = [
        (Edit::Pattern("pulsar".into(), at, ALIVE), "13 x 13 does not fit"),
        (Edit::Rule("HighLfie".into()), "did you mean `HighLife`?"),
        (Edit::Topology("tours".into(), Size { width: 8, height: 8 }), "did you mean `torus`?"),
        (Edit::Topology("torus".into(), Size { width: u32::MAX, height: u32::MAX }), "memory"),
    ];
    for (edit, cause) in refusals {
        let error = session.edit(&edit).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!((cells(session.board()), session.frame().can_undo), (before.clone(), false));
    }
    for (text, cause) in
        [("x = 2, y = 1\nAB!", "has states 0 to 1"), ("Dear Sir,", "holds no board")]
    {
        let error = paste(&mut session, text, at, false).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(cells(session.board()), before);
    }
}

#[test]
fn a_new_rule_takes_over_in_mid_run() {
    let mut session = open("--pattern block");
    session.step().unwrap();
    session.edit(&Edit::Rule("B/S".into())).unwrap();
    assert_eq!((session.board().generation, cells(session.board()).len()), (1, 4));
    session.step().unwrap();
    assert_eq!(cells(session.board()), []);
    session.edit(&Edit::Rule("Life:T30,20".into())).unwrap();
    assert_eq!(session.frame().world.topology().to_string(), "torus, 30 x 20");
}

#[test]
fn what_a_new_world_cannot_hold_is_reported() {
    let mut session = open("--rule p2life --random 1 --size 4x4 --topology torus");
    session.edit(&Edit::Rule("Life".into())).unwrap();
    session.edit(&Edit::Topology("box".into(), Size { width: 2, height: 3 })).unwrap();
    let warnings: Vec<_> = session.take_warnings().iter().map(|w| w.message().to_owned()).collect();
    assert_eq!(warnings, ["state 2 became 1", "10 cells did not fit"]);
    assert_eq!(cells(session.board()).len(), 6);
}

#[test]
fn reseeding_gives_the_board_of_the_next_seed_and_keeps_walls() {
    let mut session = open("--seed 4 -p 0.5");
    session.edit(&Edit::Reseed).unwrap();
    assert_eq!(cells(session.board()), cells(open("--seed 5 -p 0.5").board()));
    session.edit(&Edit::Toggle(Point::new(0, 0), Brush::Wall)).unwrap();
    session.edit(&Edit::Reseed).unwrap();
    assert_eq!(session.board().walls.population(), 1);
    session.edit(&Edit::Clear).unwrap();
    assert!(session.board().walls.is_empty() && cells(session.board()).is_empty());
}
