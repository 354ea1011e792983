//! The window's state, and what events and input do to it.

mod actions;

use crate::appearance::Appearance;
use crate::board::{BoardView, Gesture, Hand, Tool};
use crate::busy::Busy;
use crate::dialog::{Dialog, Outcome};
use crate::keyboard::{Focus, Keyboard};
use crate::launch::Launch;
use crate::notices::Notices;
use crate::offer::Offer;
use crate::sliders::Sliders;
use crate::transitions::Transitions;
use eframe::egui::{self, Context, Popup, Ui, ViewportCommand};
use rulelab_args::with_flags;
use rulelab_core::{Error, Point, Result, printable};
use rulelab_runner::Facts;
use rulelab_viewer::{
    Brush, Catalog, Clip, Command, Edit, Event, GifSettings, Notice, Player, Session, Severity,
    View,
};
use std::path::PathBuf;

pub struct App {
    pub player: Player,
    pub board: BoardView,
    pub appearance: Appearance,
    pub brush: Brush,
    pub tool: Tool,
    /// What has been pasted or dropped, and is not yet placed.
    pub offer: Option<Offer>,
    /// What the last pattern was identified as.
    pub identity: Option<Facts>,
    pub transitions: Transitions,
    pub sliders: Sliders,
    pub busy: Busy,
    pub shows_help: bool,
    pub dialog: Option<Dialog>,
    pub notices: Notices,
    /// What the player was last told to record with. It is set in GIF mode.
    pub gif_settings: Option<GifSettings>,
    gif_seconds: f64,
    keyboard: Keyboard,
    /// What had the keys when the last frame ended.
    focus: Focus,
    catalog: Catalog,
    folder: PathBuf,
    title: String,
    is_closing: bool,
    ctx: Context,
}

impl App {
    pub fn new(launch: Launch, mut session: Session, ctx: &Context) -> Result<Self> {
        let Launch { preferences, appearance, folder, .. } = launch;
        session.track_rows();
        let transitions = Transitions::new(session.options().clone());
        let waker = || {
            let ctx = ctx.clone();
            move || ctx.request_repaint()
        };
        Ok(Self {
            player: Player::start(session, preferences.speed(), preferences.frame_rate, waker())?,
            board: BoardView::new(preferences.cell_size, waker())?,
            appearance,
            brush: Brush::State(1),
            tool: Tool::Draw,
            offer: None,
            identity: None,
            transitions,
            sliders: Sliders::default(),
            busy: Busy::default(),
            shows_help: preferences.shows_help,
            dialog: None,
            notices: Notices::default(),
            gif_settings: None,
            gif_seconds: preferences.gif_seconds,
            keyboard: Keyboard::new(preferences.key_repeat),
            focus: Focus::Board,
            catalog: Catalog::default(),
            folder,
            title: String::new(),
            is_closing: false,
            ctx: ctx.clone(),
        })
    }

    /// Takes up the player's latest frame and its events.
    pub fn poll_player(&mut self) {
        for event in self.player.poll() {
            self.handle_event(event);
        }
        if !self.has_brush(self.brush) {
            self.brush = Brush::State(1);
        }
    }

    /// Takes in what the player says, or what has gone wrong here.
    pub fn handle_event(&mut self, event: Event) {
        if let Some(notice) = event.notice(with_flags) {
            self.tell_user(notice);
        }
        match event {
            Event::Copied(text) => self.ctx.copy_text(text),
            Event::Catalog(catalog) => self.catalog = catalog,
            Event::Offered(piece, clip) => {
                self.offer = Some(Offer::new(piece, clip, self.player.frame()));
            }
            Event::Identified(facts) => self.identity = Some(facts),
            Event::Note(_) | Event::Warning(_) | Event::Failure(_) => {}
        }
    }

    /// A failure goes to the dialog that waits for it, if one does.
    fn tell_user(&mut self, notice: Notice) {
        match &mut self.dialog {
            Some(dialog) if dialog.is_waiting() && notice.severity == Severity::Failure => {
                dialog.fail(notice.text);
            }
            _ => self.notices.post(&self.ctx, notice),
        }
    }

    pub fn show_board(&mut self, ui: &mut Ui) {
        let piece = self.offer.as_ref().map(|offer| &*offer.piece);
        let hand = Hand { tool: self.tool, brush: self.brush, piece };
        for gesture in self.board.show(ui, self.player.frame(), &self.appearance.theme, hand) {
            match gesture {
                Gesture::Edit(edit) => self.edit(edit),
                Gesture::Select(area) => self.player.send(Command::Select(area)),
                Gesture::Place(middle) => self.place_piece(Some(middle)),
            }
        }
    }

    fn place_piece(&mut self, middle: Option<Point>) {
        if let Some(middle) = middle
            && let Some(Offer { piece, adopts_rule, .. }) = self.offer.take()
        {
            self.edit(Edit::Place { piece, middle, brush: self.brush, adopts_rule });
        }
    }

    pub fn show_dialog(&mut self) {
        let view = self.view();
        let Some(dialog) = &mut self.dialog else { return };
        match dialog.show(&self.ctx, &mut self.player, &view) {
            Outcome::Open => return,
            Outcome::Closed => self.dialog = None,
            Outcome::SaveFirst => self.dialog = Some(Dialog::save_then_quit(&self.folder)),
            Outcome::SavedToQuit => self.quit(),
            Outcome::Discard => self.close(),
        }
        self.ctx.request_repaint();
    }

    /// Handles the input that no widget has taken.
    pub fn handle_input(&mut self) {
        self.handle_keys();

        let input = self.ctx.input(|input| input.raw.clone());
        for event in &input.events {
            if let egui::Event::Paste(text) = event {
                self.paste(text);
            }
        }
        match &input.dropped_files[..] {
            [] => {}
            [file] => self.take_clip(Clip::File(file.path().into())),
            _ => self.handle_event(Event::Failure(Error::new("drop one file at a time"))),
        }
        if input.viewport().close_requested() && !self.is_closing && self.player.is_unsaved() {
            self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.quit();
        }

        let is_keyboard_taken = self.dialog.is_some()
            || Popup::is_any_open(&self.ctx)
            || self.ctx.egui_wants_keyboard_input();
        self.focus = if is_keyboard_taken { Focus::Widget } else { Focus::Board };
    }

    fn handle_keys(&mut self) {
        let mut actions = self.keyboard.presses(&self.ctx, self.focus);
        // Repeats must not pile up behind a slow board.
        if let Some(action) = self.keyboard.repeat(&self.ctx)
            && self.player.is_caught_up()
        {
            actions.push(action);
        }
        for action in actions {
            self.perform(if self.offer.is_some() { action.while_placing() } else { action });
        }
    }

    fn paste(&mut self, text: &str) {
        if self.focus == Focus::Board {
            self.take_clip(Clip::Text(text.to_owned()));
        }
    }

    fn take_clip(&mut self, clip: Clip) {
        self.notices.clear();
        self.offer = None;
        self.player.send(Command::Offer(clip));
    }

    fn has_brush(&self, brush: Brush) -> bool {
        let states = self.player.frame().world.rule().states();
        match brush {
            Brush::State(state) => usize::from(state) < states,
            Brush::Wall => true,
        }
    }

    pub fn edit(&mut self, edit: Edit) {
        self.notices.clear();
        self.player.send(Command::Edit(edit));
    }

    /// Closes the window, but asks first about unsaved work.
    fn quit(&mut self) {
        if self.player.is_unsaved() {
            self.player.send(Command::Pause);
            self.dialog = Some(Dialog::unsaved());
        } else {
            self.close();
        }
    }

    fn close(&mut self) {
        self.is_closing = true;
        self.dialog = None;
        self.ctx.send_viewport_cmd(ViewportCommand::Close);
    }

    fn view(&self) -> View {
        self.board.view(&self.appearance.theme)
    }

    fn record_current_view(&mut self) {
        let settings = GifSettings {
            view: self.view(),
            frame_seconds: self.gif_seconds,
            folder: self.folder.clone(),
        };
        self.set_gif_settings(Some(settings));
    }

    fn set_gif_settings(&mut self, settings: Option<GifSettings>) {
        self.gif_settings.clone_from(&settings);
        self.player.send(Command::Record(settings));
    }

    /// A GIF has one size, so it keeps the view that it starts with.
    pub fn update_gif_view(&mut self) {
        let is_outdated =
            self.gif_settings.as_ref().is_some_and(|settings| settings.view != self.view());
        if is_outdated && !self.player.frame().playback.is_playing {
            self.record_current_view();
        }
    }

    pub fn update_title(&mut self) {
        let frame = self.player.frame();
        let mark = if frame.is_unsaved { "*" } else { "" };
        let moment = if frame.playback.is_playing {
            "playing".to_owned()
        } else {
            format!("generation {}", frame.board.generation)
        };
        let title = printable(&format!("{}{mark} ({moment}) - rulelab", frame.name));
        if title != self.title {
            self.title.clone_from(&title);
            self.ctx.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }
}
