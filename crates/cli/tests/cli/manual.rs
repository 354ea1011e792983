//! Follows pages of the manual in an empty folder.
//!
//! A `toml` or `rust` block whose first line is a comment with a file's name is written to that
//! file. A `console` block is a session: each `$` line is run, and must print the lines after it,
//! where `...` stands for any number of them.

use crate::folder::{Folder, project};
use crate::process::Status;
use std::fs;

fn follow(page: &str) {
    let text = fs::read_to_string(project(page)).unwrap();
    let folder = Folder::new();
    let mut has_session = false;

    // Of the stretches between fences, every second one is a block.
    for block in text.split("```").skip(1).step_by(2) {
        let (language, body) = block.split_once('\n').unwrap();
        match language {
            "toml" | "rust" => write_if_named(&folder, body),
            "console" => {
                follow_session(&folder, page, body);
                has_session = true;
            }
            _ => {}
        }
    }
    assert!(has_session, "{page} shows no command");
}

fn write_if_named(folder: &Folder, body: &str) {
    let first_line = body.lines().next().unwrap_or_default();
    if let Some(name) = first_line.strip_prefix("# ").or(first_line.strip_prefix("// ")) {
        folder.write(name, body);
    }
}

fn follow_session(folder: &Folder, page: &str, session: &str) {
    let session = session.strip_prefix("$ ").expect("a session starts with a command");
    for exchange in session.split("\n$ ") {
        let (command, expected) = exchange.split_once('\n').unwrap_or((exchange, ""));
        // The manual shows commands that find a difference, but none that is refused.
        let printed = folder.shell(&format!("{{ {command}\n}} 2>&1 || test $? = 1"), Status::Done);
        let is_true = matches(&lines(&printed), &lines(expected));
        assert!(is_true, "{page}: `{command}` printed:\n{printed}");
    }
}

fn lines(text: &str) -> Vec<&str> {
    text.trim().lines().map(str::trim_end).collect()
}

fn matches(printed: &[&str], expected: &[&str]) -> bool {
    match expected {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skip| matches(&printed[skip..], rest)),
        [line, rest @ ..] => printed.first() == Some(line) && matches(&printed[1..], rest),
    }
}

#[test]
fn the_readme_is_true() {
    follow("README.md");
}

#[test]
fn the_page_on_models_is_true() {
    follow("docs/models.md");
}

#[test]
fn the_page_on_measures_is_true() {
    follow("docs/measures.md");
}

#[test]
fn the_page_on_expectations_is_true() {
    follow("docs/expectations.md");
}

#[test]
fn the_tutorial_is_true() {
    follow("docs/tutorial.md");
}

#[test]
fn the_page_on_the_census_is_true() {
    follow("docs/census.md");
}
