//! The `rulelab-gui` program itself.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

fn gui(folder: &Path) -> Command {
    let mut gui = Command::new(env!("CARGO_BIN_EXE_rulelab-gui"));
    gui.current_dir(folder).env("NO_COLOR", "1");
    gui.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    gui
}

fn complaint(folder: &Path) -> String {
    let output = gui(folder).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn with_no_display_it_points_to_the_terminal_viewer() {
    let said = complaint(tempfile::tempdir().unwrap().path());
    assert!(said.contains("no display") && said.contains("`rulelab view`"), "{said}");
}

#[test]
fn a_bad_setting_is_named_before_any_window_opens() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("config.json"), r#"{"bg_color": "\u001b[2J"}"#).unwrap();
    let said = complaint(folder.path());
    assert!(
        said.contains("`bg_color`: unknown color") && said.contains("config.json:1:"),
        "{said}"
    );
    assert!(!said.contains('\u{1b}'));
}

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        if self.0.kill().is_ok() {
            let _ = self.0.wait();
        }
    }
}

fn wait_for<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let give_up = Instant::now() + Duration::from_secs(120);
    loop {
        if let Some(found) = check() {
            return found;
        }
        assert!(Instant::now() < give_up, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// An X server of the test's own.
struct Display {
    name: String,
    _server: Running,
}

impl Display {
    fn start() -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -noreset -nolisten tcp -screen 0 800x600x24".split(' '));
        let mut server = Running(xvfb.stdout(Stdio::piped()).spawn().expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next();
        Self { name: format!(":{}", number.expect("Xvfb starts").unwrap()), _server: server }
    }

    fn xdotool(&self, words: &str) -> String {
        let output =
            Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.name).output();
        String::from_utf8(output.expect("xdotool is installed").stdout).unwrap().trim().to_owned()
    }

    fn expect_title(&self, part: &str) {
        wait_for(part, || {
            self.xdotool("getwindowfocus getwindowname").contains(part).then_some(())
        });
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and Mesa"]
fn boards_are_edited_played_and_saved_in_a_real_window() {
    let display = Display::start();
    for (rule, topology) in
        [("B3/S23", "plane"), ("B3/S23", "torus"), ("p2life", "plane"), ("p2life", "torus")]
    {
        let folder = tempfile::tempdir().unwrap();
        let (mut program, window) = open_blinker(&display, folder.path(), rule, topology);
        play_and_edit(&display, &window);
        save_and_check(&display, folder.path(), rule, topology);

        let status = wait_for("the exit", || {
            display.xdotool("key Escape");
            program.0.try_wait().unwrap()
        });
        assert!(status.success());
    }
}

/// Starts the program and gives its window the focus. Returns the program and the window's id.
fn open_blinker(display: &Display, folder: &Path, rule: &str, topology: &str) -> (Running, String) {
    let settings =
        "x_resolution = 800\ny_resolution = 600\npixel_size = 20\nkey_repeat_interval = 0";
    std::fs::write(folder.join("rulelab.toml"), settings).unwrap();
    let mut command = gui(folder);
    command.args(["--pattern", "blinker", "--rule", rule, "--topology", topology]);
    let program = Running(command.env("DISPLAY", &display.name).spawn().unwrap());
    let window = wait_for("a window", || {
        Some(display.xdotool("search --onlyvisible --name ^blinker")).filter(|id| !id.is_empty())
    });
    display.xdotool(&format!("windowfocus --sync {window}"));
    assert!(display.xdotool(&format!("getwindowgeometry {window}")).contains("800x600"));
    (program, window)
}

fn play_and_edit(display: &Display, window: &str) {
    display.xdotool("key space");
    display.expect_title("(playing)");
    display.xdotool("key ctrl+z");
    display.expect_title("blinker (generation 0)");
    display.xdotool("key n n n");
    display.expect_title("blinker (generation 3)");
    display.xdotool("key BackSpace");
    display.expect_title("blinker (generation 2)");
    display.xdotool("key ctrl+r");
    display.expect_title("blinker (generation 0)");
    display.xdotool("key n");
    display.expect_title("blinker (generation 1)");
    display.xdotool(&format!("mousemove --window {window} 100 100 click 1"));
    display.expect_title("blinker* (generation 1)");
}

fn save_and_check(display: &Display, folder: &Path, rule: &str, topology: &str) {
    // Nothing outside the window shows when the dialog is ready, and a spare Enter is harmless.
    display.xdotool("key s");
    let saved = wait_for("the scenario", || {
        display.xdotool("key Return");
        std::fs::read_to_string(folder.join("board-001.toml")).ok()
    });
    assert!(saved.contains(&format!("rule = \"{rule}\"\ntopology = \"{topology}\"")), "{saved}");
    let board = rulelab_runner::Opening::of_file(folder.join("board-001.toml"));
    let reopened = rulelab_viewer::Session::open(board, Default::default()).unwrap();
    assert_eq!(reopened.board().population(), 4u8.into());
}
