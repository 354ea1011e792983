use crate::{cells, open, paste};
use rulelab_core::{Bounds, Point};
use rulelab_viewer::{Edit, SelectionEdit, Session, Transform};

fn edit(session: &mut Session, edit: SelectionEdit) {
    session.edit(&Edit::Selection(edit)).unwrap();
}

#[test]
fn an_edit_keeps_to_its_side_of_the_selection_and_is_undone() {
    let area = Bounds::new(4, 6, 8, 8);
    let parts = |session: &Session| -> (Vec<_>, Vec<_>) {
        cells(session.board())
            .into_iter()
            .partition(|(x, y, _)| (4..12).contains(x) && (6..14).contains(y))
    };
    let mut session = open("--size 20x20 --seed 1");
    session.select(Some(area)).unwrap();
    let (inside, outside) = parts(&session);

    edit(&mut session, SelectionEdit::Clear);
    assert_eq!(parts(&session), (vec![], outside.clone()));
    session.undo();
    edit(&mut session, SelectionEdit::ClearOutside);
    assert_eq!(parts(&session), (inside.clone(), vec![]));
    session.undo();
    edit(&mut session, SelectionEdit::Fill);
    let (filled, rest) = parts(&session);
    assert!(!filled.is_empty() && filled != inside && rest == outside);
}

/// A turn that did not map the lattice onto itself would give a pattern with another future.
#[test]
fn a_turned_pattern_evolves_as_it_did_on_every_lattice() {
    use Transform::{Clockwise, Counterclockwise, MirrorAcross, MirrorDown};
    let populations = |session: &mut Session| {
        let step = |_| session.step().map(|()| session.board().population()).unwrap();
        (0..6).map(step).collect::<Vec<_>>()
    };
    for rule in ["B3/S23", "B2/S34H", "B4/S345L"] {
        let flags = format!("--rule {rule} --random 0.5 --size 9x6 --topology plane --seed 2");
        let expected = populations(&mut open(&flags));
        for transform in [Clockwise, Counterclockwise, MirrorAcross, MirrorDown] {
            let mut session = open(&flags);
            let before = cells(session.board());
            session.select(Some(session.frame().pattern_area())).unwrap();
            edit(&mut session, SelectionEdit::Transform(transform));
            assert_ne!(cells(session.board()), before);
            assert_eq!(populations(&mut session), expected, "{rule} {transform:?}");
        }
    }
}

#[test]
fn an_embedded_rule_is_adopted_and_copied_with_the_pattern() {
    let post = "#C From a post\nx = 2, y = 1, rule = Swap\nAB!\n\n@RULE Swap\n@TABLE\nn_states:3\n\
        neighborhood:vonNeumann\nsymmetries:permute\n1,2,0,0,0,2\n2,1,0,0,0,1\n";
    let mut text = post.to_owned();
    for _ in 0..2 {
        let mut session = open("--random 0 --topology plane");
        paste(&mut session, &text, Point::new(1, 0), true).unwrap();
        text = session.to_rle().unwrap();
        assert!(text.contains("#C From a post"), "{text}");
        session.step().unwrap();
        assert_eq!(cells(session.board()), [(0, 0, 2), (1, 0, 1)]);
    }
}
