//! Text for standard output.

use anstyle::{AnsiColor, Style};
use rulelab_core::{Error, Result, printable};
use serde::Serialize;
use std::fmt::{Arguments, Display};
use std::io::{self, BufWriter, ErrorKind, Write};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GREEN: Style = AnsiColor::Green.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
pub const RED: Style = AnsiColor::Red.on_default().bold();

/// Like `println!`, but it strips colors where they are unwanted and never panics.
macro_rules! say {
    ($($words:tt)*) => { $crate::terminal::write_line(format_args!($($words)*)) };
}
pub(crate) use say;

/// A reader that went away is no failure: the command goes on, and exits as it would have.
pub fn write_line(line: Arguments<'_>) -> Result<()> {
    unless_reader_left(anstream::stdout().write_all(format!("{line}\n").as_bytes()))
}

fn unless_reader_left(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::from(error).context("cannot write to standard output"))
        }
        _ => Ok(()),
    }
}

/// Prints a result as one line of JSON, which may be too long to hold.
pub fn print_json(result: &(impl Serialize + ?Sized)) -> Result<()> {
    let mut out = BufWriter::new(anstream::stdout());
    let written = serde_json::to_writer(&mut out, result).map_err(io::Error::from);
    unless_reader_left(written.and_then(|()| writeln!(out)).and_then(|()| out.flush()))
}

/// Prints rows in aligned columns, the first of them bold.
pub fn print_table<const N: usize>(rows: &[[String; N]]) -> Result<()> {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: [usize; N] = std::array::from_fn(|column| width(column).unwrap_or(0));
    for row in rows {
        let padded = |column: usize| format!("{:1$}", printable(&row[column]), widths[column]);
        let rest: Vec<String> = (1..N).map(padded).collect();
        say!("{BOLD}{}{BOLD:#}  {}", padded(0), rest.join("  ").trim_end())?;
    }
    Ok(())
}

/// `1 case` or `2 cases`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// `word` as a POSIX shell reads it back.
pub fn shell_word(word: &str) -> Result<String> {
    Ok(shlex::try_quote(word).map_err(Error::caused_by)?.into_owned())
}
