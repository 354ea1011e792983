//! The help: the keys, and what the letters and colors mean.

use crate::app::App;
use crate::glyphs::{CellStyle, Palette};
use crate::styles::outline;
use ratatui::Frame as Screen;
use ratatui::layout::Constraint::Length;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Padding, Paragraph};
use rulelab_core::State;
use rulelab_viewer::{Age, CellInfo, Fate};

const KEYS: [(&str, &str); 12] = [
    ("Space", "play or pause"),
    ("Enter", "step, while paused"),
    ("B", "step back"),
    ("+ -", "faster, slower"),
    ("Arrows", "pan; with Shift, by half a screen"),
    ("F", "find the pattern"),
    ("[ ] W", "zoom out, in, or to the whole pattern"),
    ("I", "identify the pattern"),
    ("R", "reseed with a new random board"),
    ("V", "view as letters, blocks or Braille"),
    ("C", "color by age or by state"),
    ("Q Esc", "quit"),
];
const FATES: [(Fate, &str); 3] = [
    (Fate::Isolated, "dies of isolation"),
    (Fate::Survives, "survives"),
    (Fate::Crowded, "dies of overcrowding"),
];
const AGES: [(Age, &str); 4] = [
    (Age::Newborn, "just born"),
    (Age::Young, "1 generation"),
    (Age::Grown, "2 to 4"),
    (Age::Old, "5 or more"),
];
/// The colors repeat after this many states, state 0 included.
const MOST_STATES_SHOWN: usize = 8;

pub fn draw(app: &App, screen: &mut Screen) {
    let mut lines = Vec::new();
    for (key, effect) in KEYS {
        lines.push(Line::from_iter([row_title(key), effect.into()]));
    }
    lines.push(Line::default());
    lines.extend(legend(app));

    // The outline takes a character all around, and the padding one more at each side.
    let width = lines.iter().map(Line::width).max().unwrap_or(0) as u16 + 4;
    let height = lines.len() as u16 + 2;
    let area = screen.area().centered(Length(width), Length(height));
    let block = outline()
        .title(" Help ".bold().not_dim())
        .title_bottom(Line::from(" any key closes this ").right_aligned())
        .padding(Padding::horizontal(1));
    screen.render_widget(Clear, area);
    screen.render_widget(Paragraph::new(lines).block(block), area);
}

/// What the letters and colors mean as things are now.
fn legend(app: &App) -> Vec<Line<'static>> {
    let palette = app.palette();
    let mut rows = Vec::new();
    if !app.is_light && app.cell_style == CellStyle::Letters {
        let examples = FATES.map(|(fate, meaning)| (live(1, Age::Old, fate), meaning));
        rows.push(legend_row("Fate", palette, &examples));
    }
    if palette == Palette::Ages {
        let examples = AGES.map(|(age, meaning)| (live(1, age, Fate::Survives), meaning));
        rows.push(legend_row("Age", palette, &examples));
    }

    let states = app.player.frame().world.rule().states();
    let mut examples = Vec::new();
    for state in 1..states.min(MOST_STATES_SHOWN) as State {
        examples.push((live(state, Age::Old, Fate::Survives), state.to_string()));
    }
    examples.push((CellInfo::Wall, "wall".to_owned()));
    rows.push(legend_row("State", palette, &examples));
    rows
}

fn live(state: State, age: Age, fate: Fate) -> CellInfo {
    CellInfo::Live(state, age, Some(fate))
}

fn legend_row(
    title: &str,
    palette: Palette,
    examples: &[(CellInfo, impl AsRef<str>)],
) -> Line<'static> {
    let mut row = Line::from(row_title(title));
    for (cell, meaning) in examples {
        let (letter, style) = palette.letter(*cell);
        row.push_span(Span::styled(letter.to_string(), style));
        row.push_span(format!(" {}  ", meaning.as_ref()));
    }
    row
}

fn row_title(title: &str) -> Span<'static> {
    format!("{title:8}").bold()
}
