//! The layout of the screen: heading, board, status, and the help over them.

use crate::app::App;
use crate::glyphs::CellStyle;
use crate::styles::{outline, tinted};
use crate::{help, status};
use ratatui::Frame as Screen;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};
use rulelab_args::with_flags;
use rulelab_core::{Result, printable};
use rulelab_viewer::{CellGrid, Fates, Severity, Xy};

const HINTS: &str = "? help  Q quit  Space play/pause  Enter step  +/- speed  R reseed  V view";
const MOST_NOTICE_LINES: usize = 4;
/// The room that the board's outline takes.
const OUTLINE: Margin = Margin::new(1, 1);

pub fn draw(app: &mut App, screen: &mut Screen) {
    let footer_height = footer_height(app, screen.area().width);
    let layout = Layout::vertical([Length(1), Fill(1), Length(1), Length(footer_height)]);
    let [heading, board, status, footer] = layout.areas(screen.area());

    if let Err(error) = draw_board(app, screen, board) {
        screen.render_widget(wrapped(printable(&with_flags(&error).to_string())), board);
    }
    draw_heading(app, screen, heading);
    status::draw(app, screen, status);
    screen.render_widget(footer_text(app), footer);
    if app.shows_help {
        help::draw(app, screen);
    }
}

fn footer_height(app: &App, width: u16) -> u16 {
    let Some(notice) = &app.notice else { return 1 };
    let width = usize::from(width.max(1));
    let length = notice.text.chars().count();
    if length <= width {
        return 1;
    }
    // Wrapping at words wastes part of each line.
    (length / width + 2).min(MOST_NOTICE_LINES) as u16
}

fn footer_text(app: &App) -> Paragraph<'static> {
    let is_identifying = app.player.frame().playback.is_identifying;
    let Some(notice) = &app.notice else {
        return Paragraph::new(if is_identifying { "Identifying… Esc stops it" } else { HINTS })
            .dim();
    };
    let style = match notice.severity {
        Severity::Note => Style::new(),
        Severity::Warning => tinted(app, Color::Yellow),
        Severity::Failure => tinted(app, Color::LightRed).bold(),
    };
    wrapped(notice.text.clone()).style(style)
}

fn wrapped(text: String) -> Paragraph<'static> {
    Paragraph::new(text).wrap(Wrap { trim: true })
}

fn draw_board(app: &mut App, screen: &mut Screen, room: Rect) -> Result<()> {
    let view = app.view_in(room.inner(OUTLINE).as_size());
    if view.width == 0 || view.height == 0 {
        return Ok(());
    }
    let style = app.cell_style;
    let shows_fates = style == CellStyle::Letters && !app.is_light;
    let fates = if shows_fates { Fates::Wanted } else { Fates::Skipped };
    let grid = match app.zoom() {
        0 => CellGrid::new(app.player.frame(), view.area(), fates)?,
        log => CellGrid::from_afar(app.player.frame(), &view, log),
    };

    let cells = Xy::new(view.width, view.height);
    let characters =
        Xy::from_fn(|axis| cells[axis].div_ceil(style.cells_per_character()[axis]) as u16);
    let outlined = room.centered(
        Length(characters.x + 2 * OUTLINE.horizontal),
        Length(characters.y + 2 * OUTLINE.vertical),
    );
    draw_outline(app, screen, outlined);

    let palette = app.palette();
    let inner = outlined.inner(OUTLINE);
    for at in inner.positions() {
        let column = usize::from(at.x - inner.x);
        let row = usize::from(at.y - inner.y);
        let (glyph, glyph_style) = style.glyph(&grid, palette, column, row);
        screen.buffer_mut()[at].set_char(glyph).set_style(glyph_style);
    }
    Ok(())
}

/// It names the cell in the middle, if there is room between its corners.
fn draw_outline(app: &App, screen: &mut Screen, area: Rect) {
    let Xy { x, y } = app.middle().map(coordinate_text);
    let position = Line::from(format!(" {x}, {y} ")).right_aligned();
    let has_room = position.width() + 2 <= area.width.into();
    let title = if has_room { position } else { "".into() };
    screen.render_widget(outline().title_bottom(title), area);
}

fn coordinate_text(coordinate: f64) -> String {
    // A float holds about 15 digits.
    if coordinate.abs() < 1e15 { coordinate.to_string() } else { format!("{coordinate:.3e}") }
}

fn draw_heading(app: &App, screen: &mut Screen, area: Rect) {
    let frame = app.player.frame();
    let world = &frame.world;
    let mut details = format!(" · {} · {}", world.rule().name(), world.topology());
    if world.seed() != 0 {
        details += &format!(" · seed {}", world.seed());
    }
    match app.zoom() {
        0 => {}
        log @ ..=10 => details += &format!(" · 1:{}", 1 << log),
        log => details += &format!(" · 1:2^{log}"),
    }
    let heading = Line::from_iter([printable(&frame.name).bold(), printable(&details).into()]);
    screen.render_widget(heading, area);
}
