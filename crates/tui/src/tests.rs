//! Keys in, screens out, on ratatui's test back end.

use crate::app::{App, Request};
use crate::{ViewArgs, screen};
use clap::Parser;
use insta::assert_snapshot;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Cell;
use ratatui::crossterm::event::KeyCode::{self, Char, Down, Enter, Esc, Left, Right, Up};
use ratatui::style::{Color, Modifier};
use rulelab_args::WorkbenchArgs;
use std::time::{Duration, Instant};

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    view: ViewArgs,
    #[command(flatten)]
    workbench: WorkbenchArgs,
}

struct Viewer {
    app: App,
}

impl Viewer {
    /// Opens it paused, and in color unless the flags say otherwise.
    fn open(flags: &str) -> Self {
        let mut words = vec!["view", "--paused"];
        if !flags.contains("-c ") {
            words.push("--color=yes");
        }
        words.extend(flags.split_whitespace());
        let args = Flags::parse_from(words);
        Self { app: App::open(&args.view, &args.workbench).unwrap() }
    }

    fn of_scenario(text: &str, flags: &str) -> (Self, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("board.toml");
        std::fs::write(&path, format!("generations = 0\n{text}")).unwrap();
        (Self::open(&format!("{} {flags}", path.display())), folder)
    }

    fn wait_until(&mut self, is_done: impl Fn(&App) -> bool) {
        let give_up = Instant::now() + Duration::from_secs(120);
        while !is_done(&self.app) {
            assert!(Instant::now() < give_up, "the viewer never got there");
            std::thread::sleep(Duration::from_millis(2));
            self.app.poll();
        }
    }

    fn press(&mut self, keys: &[KeyCode]) -> &mut Self {
        for &key in keys {
            // Panning starts from what is on screen.
            self.screen(80, 12);
            assert_eq!(self.app.press(key.into()), None);
            self.wait_until(|app| app.player.is_caught_up());
        }
        self
    }

    fn screen(&mut self, width: u16, height: u16) -> TestBackend {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| screen::draw(&mut self.app, frame)).unwrap();
        terminal.backend().clone()
    }

    /// The characters inside the board's outline, row by row.
    fn board(&mut self) -> Vec<Vec<Cell>> {
        let inside = |row: &[Cell]| {
            let mut parts = row.split(|cell| cell.symbol() == "│");
            parts.nth(1).map(<[Cell]>::to_vec)
        };
        self.screen(80, 12).buffer().content.chunks(80).filter_map(inside).collect()
    }

    fn rows(&mut self) -> Vec<String> {
        let text = |row: &Vec<Cell>| row.iter().map(Cell::symbol).collect::<String>();
        self.board().iter().map(|row| text(row).replace(' ', ".")).collect()
    }

    fn live(&mut self) -> Vec<Cell> {
        self.board().concat().into_iter().filter(|cell| cell.symbol() != " ").collect()
    }

    fn colors(&mut self) -> Vec<Color> {
        self.live().iter().map(|cell| cell.fg).collect()
    }
}

const TWO_PLAYERS: &str = "rule = 'p2life'\ntopology = 'torus'\n[board]\nrle = '2A2.2B$2A2.2B!'\n\
    width = 8\nheight = 4";

#[test]
fn life_on_the_plane() {
    assert_snapshot!(Viewer::open("--pattern r-pentomino").press(&[Enter; 9]).screen(80, 14));
}

#[test]
fn life_on_a_torus_in_each_style() {
    let mut viewer = Viewer::open("-w 24 -H 8 -p 0.4 --seed 7");
    viewer.press(&[Enter; 2]);
    assert_snapshot!("letters", viewer.screen(60, 13));
    assert_snapshot!("blocks", viewer.press(&[Char('v')]).screen(60, 9));
    assert_snapshot!("braille", viewer.press(&[Char('V')]).screen(60, 7));
}

#[test]
fn help() {
    let mut viewer = Viewer::open("--pattern glider --rule p2life");
    assert_snapshot!(viewer.press(&[Char('?')]).screen(80, 24));
    assert!(!viewer.press(&[Esc]).app.shows_help);
}

#[test]
fn the_default_is_a_random_torus_of_100_by_100() {
    let screen = Viewer::open("").screen(80, 24).to_string();
    assert!(screen.contains("random board · B3/S23 · torus, 100 x 100"), "{screen}");
}

#[test]
fn letters_tell_fates_across_the_edge_and_beside_walls() {
    let board = "topology = 'torus'\n[board]\ncells = '''\nOO.....O\n........\n\
        ...O....\n..OOO.#.\n...O....\n........\n'''";
    let (mut viewer, _folder) = Viewer::of_scenario(board, "");
    assert_eq!(viewer.rows()[..5], ["o*.....*", "........", "...o....", "..oOo.#.", "...o...."]);
}

#[test]
fn colors_tell_ages() {
    use Color::{Cyan, Green, White, Yellow};
    let mut viewer = Viewer::open("--pattern blinker");
    assert_eq!(viewer.colors(), [Yellow; 3]);
    for middle in [Green, Cyan, Cyan, Cyan, White, White] {
        assert_eq!(viewer.press(&[Enter]).colors(), [Yellow, middle, Yellow]);
    }
}

#[test]
fn light_tracks_neither_fates_nor_ages() {
    let mut viewer = Viewer::open("--pattern blinker --light");
    let live = viewer.press(&[Enter]).live();
    assert_eq!(live.len(), 3);
    assert!(live.iter().all(|cell| cell.symbol() == "o" && cell.fg == Color::White));
    assert!(viewer.app.player.frame().past.is_empty());
}

#[test]
fn without_colors_nothing_has_one() {
    let mut viewer = Viewer::open("-c no --rule p2life");
    for key in [Enter, Char('v'), Char('v'), Char('?')] {
        let screen = viewer.press(&[key]).screen(80, 24);
        let is_plain = |cell: &Cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset);
        assert!(screen.buffer().content.iter().all(is_plain));
    }
}

#[test]
fn two_players_look_different_on_a_torus_and_on_the_plane() {
    for flags in ["", "--topology plane"] {
        let (mut viewer, _folder) = Viewer::of_scenario(TWO_PLAYERS, flags);
        let is_reversed = |cell: &Cell| cell.modifier.contains(Modifier::REVERSED);
        let reversed: Vec<bool> = viewer.press(&[Enter]).live().iter().map(is_reversed).collect();
        assert_eq!(reversed, [false, false, true, true].repeat(2));
        let players = [Color::White, Color::White, Color::LightRed, Color::LightRed].repeat(2);
        assert_eq!(viewer.press(&[Char('c')]).colors(), players);
        assert_eq!(viewer.press(&[Char('v')]).colors()[..4], players[..4]);
    }
}

#[test]
fn arrows_go_around_a_torus_and_stop_at_the_edge_of_a_box() {
    let mut viewer = Viewer::open("--pattern block --size 4x3 --topology torus");
    assert_eq!(viewer.rows(), [".oo.", ".oo.", "...."]);
    assert_eq!(viewer.press(&[Right, Right, Down]).rows(), ["o..o", "....", "o..o"]);
    assert_eq!(viewer.press(&[Left; 6]).press(&[Up; 4]).rows(), [".oo.", ".oo.", "...."]);
    let mut viewer = Viewer::open("--pattern block --size 4x3 --topology box");
    assert_eq!(viewer.press(&[Right, Down]).rows(), [".oo.", ".oo.", "...."]);
}

#[test]
fn a_pattern_that_was_panned_away_is_found_again() {
    let mut viewer = Viewer::open("--pattern block");
    assert_eq!(viewer.press(&[Down; 9]).live().len(), 0);
    assert_eq!(viewer.press(&[Char('f')]).live().len(), 4);
}

#[test]
fn keys_play_pause_set_the_speed_and_reseed() {
    let mut viewer = Viewer::open("--seed 1");
    let first = viewer.rows();
    viewer.press(&[Char('+'), Char('+'), Char('-'), Char(' ')]);
    viewer.wait_until(|app| app.player.frame().board.generation >= 3);
    assert!(viewer.screen(80, 12).to_string().contains("playing"));
    let screen = viewer.press(&[Char(' '), Char('R')]).screen(80, 12).to_string();
    for words in ["paused   gen 0", "15 gen/s", "seed 2"] {
        assert!(screen.contains(words), "{screen}");
    }
    assert_ne!(viewer.rows(), first);
    for key in [Char('q'), Char('Q'), Esc] {
        assert_eq!(viewer.app.press(key.into()), Some(Request::Quit));
    }
}

#[test]
fn a_screen_of_any_size_is_survived() {
    let mut viewer = Viewer::open("--pattern block --topology klein --size 9x7");
    let before = viewer.rows();
    for key in [Char('v'), Char('v'), Char('v'), Char('?'), Esc] {
        viewer.press(&[key]);
        for (width, height) in [(0, 0), (1, 1), (2, 40), (40, 2), (3, 6), (500, 200)] {
            viewer.screen(width, height);
        }
    }
    assert_eq!(viewer.press(&[Char('f')]).rows(), before);
}

#[test]
fn a_broken_file_is_reported_without_its_escape_codes() {
    let (mut viewer, folder) = Viewer::of_scenario("[board]\npattern = 'block'", "");
    let broken = "generations = 0\n[board]\npattern = \"\\u001b[2Jblock\"";
    std::fs::write(folder.path().join("new"), broken).unwrap();
    std::fs::rename(folder.path().join("new"), folder.path().join("board.toml")).unwrap();
    viewer.wait_until(|app| app.notice.is_some());
    let screen = viewer.screen(300, 12).to_string();
    assert!(screen.contains("board.toml:3:11: unknown pattern `\u{fffd}[2Jblock`"), "{screen}");
    assert_eq!(viewer.live().len(), 4);
}

#[test]
fn a_failure_names_the_flag_that_would_help() {
    let mut viewer = Viewer::open("--rule B1357/S1357 --random 0.5 --engine sparse --memory 1M");
    viewer.press(&[Char('+'); 12]).press(&[Char(' ')]);
    viewer.wait_until(|app| app.notice.is_some());
    let screen = viewer.screen(300, 12).to_string();
    assert!(screen.contains("raise the limit with `--memory`, as in `--memory 8G`"), "{screen}");
}

#[test]
fn a_step_is_taken_back_and_the_board_identified() {
    let mut viewer = Viewer::open("--pattern glider");
    let after_one = viewer.press(&[Enter]).rows();
    assert_ne!(viewer.press(&[Enter]).rows(), after_one);
    viewer.press(&[Char('b')]).wait_until(|app| app.player.frame().playback.goal.is_none());
    assert_eq!(viewer.rows(), after_one);
    viewer.press(&[Char('i')]).wait_until(|app| app.notice.is_some());
    assert!(viewer.app.notice.as_ref().unwrap().text.contains("xq4_153"));
}

#[test]
fn a_large_pattern_is_shown_whole() {
    let board = "[board]\nrle = '2o1000000b2o$2o1000000b2o!'";
    let (mut viewer, _folder) = Viewer::of_scenario(board, "");
    assert_eq!(viewer.live().len(), 0);
    assert_eq!(viewer.press(&[Char('w')]).live().len(), 2);
    assert_eq!(viewer.press(&[Char(']'), Char(']')]).live().len(), 0);
}
