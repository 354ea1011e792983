//! The viewer's state, and what each key does to it.

use crate::args::ViewArgs;
use crate::glyphs::{CellStyle, Palette};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::layout::Size;
use rulelab_args::{WorkbenchArgs, with_flags};
use rulelab_core::{Bounds, Result, printable};
use rulelab_render::{Scale, Viewport};
use rulelab_runner::Facts;
use rulelab_viewer::{
    Axis, Camera, Command, Edit, Event, Notice, Player, Session, Severity, Speed, Xy, Zoom,
    wraps_along,
};
use std::sync::Arc;

const FRAME_RATE: f64 = 50.0;

/// What only the owner of the terminal can do.
#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    Quit,
    Suspend,
}

pub struct App {
    pub player: Player,
    pub cell_style: CellStyle,
    pub is_light: bool,
    pub has_colors: bool,
    pub shows_help: bool,
    /// The latest news. It stays until the next key.
    pub notice: Option<Notice>,
    /// Whether colors tell states and not ages, once the user has said.
    colors_by_state: Option<bool>,
    camera: Camera,
    /// Whether the next screen is to hold the whole pattern.
    wants_whole: bool,
    /// The epoch of the board that the camera was last aimed at.
    aimed_at: Option<u64>,
}

impl App {
    pub fn open(args: &ViewArgs, workbench: &WorkbenchArgs) -> Result<Self> {
        let mut session = Session::open(args.open.opening()?, workbench.config()?)?;
        if !args.light {
            session.track_ages();
        }
        let mut player = Player::start(session, Speed::default(), FRAME_RATE, || {})?;
        if !args.paused {
            player.send(Command::TogglePlay);
        }
        Ok(Self {
            player,
            cell_style: args.cells,
            is_light: args.light,
            has_colors: args.color.is_on(),
            shows_help: false,
            notice: None,
            colors_by_state: None,
            camera: Camera::new(1),
            wants_whole: false,
            aimed_at: None,
        })
    }

    /// Takes up the player's news, and says whether there is any.
    pub fn poll(&mut self) -> bool {
        let before = self.player.frame().clone();
        let mut has_notice = false;
        for event in self.player.poll() {
            let notice = match &event {
                Event::Identified(facts) => Some(identified(facts)),
                _ => event.notice(with_flags),
            };
            if let Some(notice) = notice {
                self.notice = Some(notice);
                has_notice = true;
            }
        }
        has_notice || !Arc::ptr_eq(&before, self.player.frame())
    }

    pub fn palette(&self) -> Palette {
        if !self.has_colors {
            return Palette::Plain;
        }
        // Reverse video sets one more state apart, but only where a cell has a character to itself.
        let most_states = if self.cell_style == CellStyle::Letters { 3 } else { 2 };
        let needs_colors = self.player.frame().world.rule().states() > most_states;
        let by_state = self.is_light || self.colors_by_state.unwrap_or(needs_colors);
        if by_state { Palette::States } else { Palette::Ages }
    }

    /// A place on the screen has 2^this cells to a side.
    pub fn zoom(&self) -> u32 {
        match self.camera.scale {
            Scale::PixelsPerCell(_) => 0,
            Scale::CellsPerPixelLog2(log) => log,
        }
    }

    /// What to show in at most this many characters. A board is never shown twice over.
    pub fn view_in(&mut self, room: Size) -> Viewport {
        let frame = self.player.frame().clone();
        if self.aimed_at != Some(frame.epoch) {
            self.aimed_at = Some(frame.epoch);
            self.camera.center_on(frame.board_area());
        }
        let per_character = self.cell_style.cells_per_character();
        let characters = Xy::new(room.width, room.height).map(usize::from);
        let places = Xy::from_fn(|axis| characters[axis] * per_character[axis]);
        if std::mem::take(&mut self.wants_whole) {
            self.show_whole(frame.pattern_area(), places);
        }
        self.fit_axis(Axis::X, places.x);
        self.fit_axis(Axis::Y, places.y);

        let size = self.camera.size;
        Viewport { width: size.x, height: size.y, ..self.camera.viewport() }
    }

    fn show_whole(&mut self, area: Bounds, places: Xy<usize>) {
        // A view from afar starts on a whole place, so the pattern may reach into one more at each end.
        let fits_as_it_is = area.width <= places.x as i128 && area.height <= places.y as i128;
        self.camera.size =
            places.map(|places| if fits_as_it_is { places } else { places.saturating_sub(2) });
        self.camera.fit(area);
        if self.zoom() == 0 {
            self.camera.scale = Scale::PixelsPerCell(1);
        }
    }

    /// Sizes the view along `axis`, and keeps it on a board that ends there.
    fn fit_axis(&mut self, axis: Axis, places: usize) {
        let frame = self.player.frame();
        let Some(length) = axis.length_of(frame.board.extent) else {
            self.camera.size[axis] = places;
            return;
        };
        let place = 2f64.powi(self.zoom() as i32);
        let on_board = (f64::from(length) / place).ceil();
        let shown = places.min(on_board as usize);
        self.camera.size[axis] = shown;

        let center = self.camera.center[axis];
        self.camera.center[axis] = if self.zoom() == 0 && wraps_along(axis, frame.world.topology())
        {
            center.rem_euclid(on_board)
        } else {
            let before_center = (shown / 2) as f64;
            center.clamp(before_center * place, (on_board - shown as f64 + before_center) * place)
        };
    }

    /// The cell in the middle of the view.
    pub fn middle(&self) -> Xy<f64> {
        self.camera.center.map(f64::floor)
    }

    /// Moves the view by a character, or with Shift by half a screen. `sign` is -1 for left or up.
    fn pan(&mut self, axis: Axis, sign: f64, modifiers: KeyModifiers) {
        let cells = if modifiers.contains(KeyModifiers::SHIFT) {
            self.camera.size[axis] / 2
        } else {
            self.cell_style.cells_per_character()[axis]
        };
        // The board moves against the view.
        let mut shift = Xy::default();
        shift[axis] = -sign * cells as f64;
        self.camera.pan(shift);
    }

    pub fn press(&mut self, key: KeyEvent) -> Option<Request> {
        if key.kind == KeyEventKind::Release {
            return None;
        }
        let code = match key.code {
            KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
            other => other,
        };
        let is_control = key.modifiers.contains(KeyModifiers::CONTROL);
        let was_showing_help = std::mem::take(&mut self.shows_help);
        self.notice = None;

        match code {
            KeyCode::Char('c') if is_control => return Some(Request::Quit),
            KeyCode::Char('z') if is_control => return Some(Request::Suspend),
            KeyCode::Char(_) if is_control => {}
            KeyCode::Char('q') => return Some(Request::Quit),
            _ if was_showing_help => {}
            KeyCode::Esc if self.player.frame().playback.is_identifying => {
                self.player.send(Command::Cancel)
            }
            KeyCode::Esc => return Some(Request::Quit),
            KeyCode::Char('?' | 'h') => self.shows_help = true,
            KeyCode::Left => self.pan(Axis::X, -1.0, key.modifiers),
            KeyCode::Right => self.pan(Axis::X, 1.0, key.modifiers),
            KeyCode::Up => self.pan(Axis::Y, -1.0, key.modifiers),
            KeyCode::Down => self.pan(Axis::Y, 1.0, key.modifiers),
            KeyCode::Char('f') => self.camera.center_on(self.player.frame().pattern_area()),
            KeyCode::Char('w') => self.wants_whole = true,
            KeyCode::Char('[') => self.camera.resize_cells(Zoom::Out),
            KeyCode::Char(']') if self.zoom() > 0 => self.camera.resize_cells(Zoom::In),
            KeyCode::Char('i') => self.player.send(Command::Identify),
            KeyCode::Backspace | KeyCode::Char('b') => self.player.send(Command::StepBack),
            KeyCode::Char('v') => self.cell_style = self.cell_style.next(),
            KeyCode::Char('c') => self.colors_by_state = Some(self.palette() != Palette::States),
            KeyCode::Char(' ') => self.player.send(Command::TogglePlay),
            KeyCode::Enter | KeyCode::Char('n') => self.player.send(Command::Step),
            KeyCode::Char('+' | '=') => self.player.send(Command::Faster),
            KeyCode::Char('-' | '_' | '−') => self.player.send(Command::Slower),
            KeyCode::Char('r') => self.player.send(Command::Edit(Edit::Reseed)),
            _ => {}
        }
        None
    }
}

/// The facts on one line.
fn identified(Facts(facts): &Facts) -> Notice {
    let mut text = String::new();
    for [name, value] in facts {
        text += &match name.as_str() {
            _ if text.is_empty() => value.clone(),
            "" => format!(", {value}"),
            _ => format!(" · {name} {value}"),
        };
    }
    Notice { severity: Severity::Note, text: printable(&text) }
}
