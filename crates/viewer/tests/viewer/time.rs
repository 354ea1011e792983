use crate::{cells, open};
use rulelab_core::Point;
use rulelab_viewer::{Brush, Edit};

#[test]
fn every_earlier_generation_is_as_it_was() {
    for flags in [
        "--size 30x30 --seed 1",
        "--size 30x30 --seed 1 --rule forest-fire",
        "--size 30x30 --seed 1 --rule B0123/S01234",
        "--size 256x256 --seed 1 --memory 1M",
        "--pattern r-pentomino --engine hashlife",
    ] {
        let mut session = open(flags);
        let mut hashes = vec![session.board().hash()];
        for _ in 0..150 {
            session.step().unwrap();
            hashes.push(session.board().hash());
        }
        for goal in [149, 148, 3, 120, 0, 77, 76, 150] {
            session.go_to(goal).unwrap();
            assert_eq!(session.board().generation, goal);
            assert_eq!(session.board().hash(), hashes[goal as usize], "{flags} at {goal}");
        }
    }
}

#[test]
fn the_way_back_crosses_an_edit_and_can_be_undone() {
    let mut session = open("--pattern blinker");
    let start = cells(session.board());
    session.go_to(4).unwrap();
    session.edit(&Edit::Pattern("block".into(), Point::new(20, 20), Brush::State(1))).unwrap();
    session.go_to(9).unwrap();
    session.go_to(5).unwrap();
    assert_eq!(cells(session.board()).len(), 7);
    session.go_to(2).unwrap();
    assert_eq!(cells(session.board()), start);
    session.undo();
    assert_eq!((session.board().generation, cells(session.board()).len()), (5, 7));
    session.edit(&Edit::Reset).unwrap();
    assert_eq!((session.board().generation, cells(session.board())), (0, start));
}

#[test]
fn a_row_is_shown_below_its_past() {
    let mut session = open("--rule wolfram(rule=90) --random 0 --size 101x1 --topology torus");
    session.track_rows();
    session.edit(&Edit::Toggle(Point::new(63, 0), Brush::State(1))).unwrap();
    session.go_to(9).unwrap();
    session.go_to(2).unwrap();
    let pascal = [(61, 0, 1), (62, -1, 1), (63, -2, 1), (64, -1, 1), (65, 0, 1)];
    assert_eq!(cells(&session.frame().shown_board()), pascal);
}

#[test]
fn the_graph_has_the_generations_on_the_way() {
    let mut session = open("--pattern r-pentomino");
    session.go_to(100).unwrap();
    let generations: Vec<_> =
        session.frame().samples.iter().map(|sample| sample.generation).collect();
    assert_eq!(generations, Vec::from_iter(0..=100));
}
