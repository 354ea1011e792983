//! The thread behind a [`Player`](crate::Player): commands and time in, frames and events out.

use crate::command::Command;
use crate::edit::{Edit, SelectionEdit};
use crate::event::Event;
use crate::frame::{Frame, Playback};
use crate::pace::{Pace, Speed};
use crate::piece::Clip;
use crate::questions::Questions;
use crate::recorder::{GifSettings, MOST_FRAMES, Recorder};
use crate::session::Session;
use rulelab_core::{Error, Generation, Result};
use rulelab_workbench::paths::shown;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

const WATCH_INTERVAL: Duration = Duration::from_millis(400);
/// How often work in the background is asked for its answer.
const ANSWER_INTERVAL: Duration = Duration::from_millis(15);
/// How long the way to a generation goes between frames. Most are over before the first.
const GOAL_INTERVAL: Duration = Duration::from_millis(150);

/// The latest frame, and how many commands went into it.
#[derive(Clone)]
pub(crate) struct Progress {
    pub frame: Arc<Frame>,
    pub handled: u64,
}

pub(crate) struct Worker {
    session: Session,
    events: Sender<Event>,
    is_playing: bool,
    /// The generation that it is on its way to.
    goal: Option<Generation>,
    questions: Questions,
    speed: Speed,
    pace: Pace,
    gif_settings: Option<GifSettings>,
    recorder: Option<Recorder>,
    /// How many commands have been carried out.
    handled: u64,
    /// Whether anything has happened since the last frame.
    needs_frame: bool,
    next_file_check: Instant,
}

impl Worker {
    pub fn new(session: Session, speed: Speed, frame_rate: f64, events: Sender<Event>) -> Self {
        let pace = Pace::new(Duration::from_secs_f64(frame_rate.recip()), Instant::now());
        Self {
            session,
            events,
            is_playing: false,
            goal: None,
            questions: Questions::default(),
            speed,
            pace,
            gif_settings: None,
            recorder: None,
            handled: 0,
            needs_frame: true,
            next_file_check: Instant::now() + WATCH_INTERVAL,
        }
    }

    /// Works until the player hangs up.
    pub fn run(
        mut self,
        commands: &Receiver<Command>,
        published: &Mutex<Progress>,
        wake: &dyn Fn(),
    ) {
        self.send_catalog();
        loop {
            if self.needs_frame {
                self.publish(published);
                wake();
            }
            match commands.recv_timeout(self.next_deadline() - Instant::now()) {
                Ok(command) => self.handle(command),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            for command in commands.try_iter() {
                self.handle(command);
            }
            if self.is_playing && Instant::now() >= self.pace.due {
                self.tick_or_pause();
            }
            self.approach_goal();
            self.take_answers();
            if Instant::now() >= self.next_file_check {
                self.check_files();
            }
        }
        self.pause_or_report();
    }

    /// When there is work to do even if no command comes.
    fn next_deadline(&self) -> Instant {
        let mut deadline = self.next_file_check;
        if self.is_playing {
            deadline = deadline.min(self.pace.due);
        }
        if self.questions.is_at_work() {
            deadline = deadline.min(Instant::now() + ANSWER_INTERVAL);
        }
        if self.goal.is_some() { Instant::now() } else { deadline }
    }

    fn approach_goal(&mut self) {
        let Some(goal) = self.goal else { return };
        self.needs_frame = true;
        match self.session.approach(goal, Instant::now() + GOAL_INTERVAL) {
            Ok(false) => return,
            Ok(true) => {}
            Err(error) => self.report(error),
        }
        self.pause_or_report();
    }

    fn take_answers(&mut self) {
        self.needs_frame |= self.questions.follow_twin(&self.session);
        if let Some(answer) = self.questions.take_identification() {
            self.send(answer.map_or_else(Event::Failure, Event::Identified));
            self.needs_frame = true;
        }
    }

    fn publish(&mut self, published: &Mutex<Progress>) {
        let progress = Progress { frame: Arc::new(self.frame()), handled: self.handled };
        *published.lock().unwrap_or_else(PoisonError::into_inner) = progress;
        self.needs_frame = false;
    }

    fn handle(&mut self, command: Command) {
        if let Err(error) = self.execute(command) {
            self.report(error);
        }
        self.handled += 1;
        self.needs_frame = true;
    }

    fn tick_or_pause(&mut self) {
        if let Err(error) = self.tick() {
            self.report(error);
            self.pause_or_report();
        }
        self.needs_frame = true;
    }

    fn pause_or_report(&mut self) {
        if let Err(error) = self.pause() {
            self.report(error);
        }
    }

    fn check_files(&mut self) {
        self.next_file_check = Instant::now() + WATCH_INTERVAL;
        match self.session.refresh() {
            Ok(None) => return,
            Ok(Some(name)) => self.note("Reloaded", &name),
            Err(error) => self.report(error),
        }
        self.needs_frame = true;
    }

    fn frame(&mut self) -> Frame {
        for warning in self.session.take_warnings() {
            self.send(Event::Warning(warning));
        }
        let playback = Playback {
            is_playing: self.is_playing,
            speed: self.speed,
            measured: self.pace.measured,
            recorded: self.recorder.as_ref().map(|recorder| recorder.frames),
            goal: self.goal,
            is_identifying: self.questions.is_identifying(),
        };
        Frame { playback, parting: self.questions.parting.clone(), ..self.session.frame() }
    }

    fn send(&self, event: Event) {
        // A viewer that has gone needs no news.
        let _ = self.events.send(event);
    }

    fn note(&self, verb: &str, name: &str) {
        self.send(Event::Note(format!("{verb} {name}")));
    }

    fn send_catalog(&self) {
        self.send(Event::Catalog(self.session.catalog()));
    }

    fn report(&self, error: Error) {
        self.send(Event::Failure(error));
    }

    fn execute(&mut self, command: Command) -> Result<()> {
        match command {
            Command::TogglePlay if !self.is_playing => {
                self.goal = None;
                self.is_playing = true;
                self.set_speed(self.speed);
            }
            Command::TogglePlay | Command::Pause => self.pause()?,
            Command::Step if self.is_playing => {}
            Command::Step => {
                self.session.step()?;
                self.session.end_run();
            }
            Command::StepBack => self.step_back()?,
            Command::GoTo(goal) => self.go_to(goal)?,
            Command::Select(area) => self.session.select(area)?,
            Command::Identify => {
                self.questions.identify(self.session.job()?, self.session.options())
            }
            Command::Cancel => {
                self.goal = None;
                self.questions.stop_identifying();
            }
            Command::Speed(speed) => self.set_speed(speed),
            Command::Faster => self.set_speed(self.speed.faster()),
            Command::Slower => self.set_speed(self.speed.slower()),
            Command::Edit(edit) => self.edit(&edit)?,
            Command::Undo => {
                self.pause()?;
                self.session.undo();
            }
            Command::Redo => {
                self.pause()?;
                self.session.redo();
            }
            Command::Copy => self.send(Event::Copied(self.session.to_rle()?)),
            Command::Cut => {
                let text = self.session.to_rle()?;
                self.edit(&Edit::Selection(SelectionEdit::Clear))?;
                self.send(Event::Copied(text));
            }
            Command::Offer(clip) => match self.session.read_piece(&clip)? {
                Some(piece) => self.send(Event::Offered(Arc::new(piece), clip)),
                None => self.load(&clip)?,
            },
            Command::Save(path, generations, view) => {
                self.session.save(&path, generations, &view)?;
                self.note("Saved", &shown(&path));
            }
            Command::Load(clip) => self.load(&clip)?,
            Command::Reload => {
                self.goal = None;
                self.session.reload()?;
                self.note("Reloaded", &self.session.frame().name);
                self.send_catalog();
            }
            Command::Record(gif_settings) => {
                self.gif_settings = gif_settings;
                if self.gif_settings.is_none() {
                    self.end_recording()?;
                }
            }
        }
        Ok(())
    }

    fn edit(&mut self, edit: &Edit) -> Result<()> {
        let reached = self.goal.unwrap_or(self.session.board().generation);
        self.session.edit(edit)?;
        self.goal = None;
        if matches!(edit, Edit::Reset) {
            self.pause()?;
        } else if edit.reruns() && !self.is_playing {
            self.session.join_run_to_edit();
            self.goal = Some(reached);
        }
        Ok(())
    }

    fn step_back(&mut self) -> Result<()> {
        let now = self.goal.unwrap_or(self.session.board().generation);
        if now > self.session.frame().first_generation {
            return self.go_to(now - 1);
        }
        self.send(Event::Note("This is the start of the run".into()));
        self.pause()
    }

    fn go_to(&mut self, goal: Generation) -> Result<()> {
        self.pause()?;
        self.session.aim_at(goal)?;
        self.goal = Some(goal);
        Ok(())
    }

    fn load(&mut self, clip: &Clip) -> Result<()> {
        self.pause()?;
        self.session.load(clip)?;
        self.questions.stop_identifying();
        self.note("Loaded", &self.session.frame().name);
        self.send_catalog();
        Ok(())
    }

    fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
        self.pace = Pace::new(self.pace.frame_time, Instant::now());
    }

    fn pause(&mut self) -> Result<()> {
        self.is_playing = false;
        self.goal = None;
        self.session.end_run();
        self.end_recording()
    }

    fn end_recording(&mut self) -> Result<()> {
        if let Some(recorder) = self.recorder.take() {
            self.send(Event::Note(recorder.finish()?));
        }
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        let now = Instant::now();
        let steps = self.pace.begin(self.speed, now);
        let done = if self.gif_settings.is_some() {
            // A GIF has every generation, even if play has to slow down for it.
            self.record_step()?;
            1
        } else {
            self.session.advance(steps, now + self.pace.frame_time)?
        };
        self.pace.end(done, Instant::now());
        Ok(())
    }

    /// Advances by one generation and adds it to the GIF, which it starts if need be.
    fn record_step(&mut self) -> Result<()> {
        let Some(settings) = &self.gif_settings else { return Ok(()) };
        let session = &mut self.session;
        let recorder = match &mut self.recorder {
            Some(recorder) => recorder,
            None => self.recorder.insert(Recorder::start(
                settings,
                &session.frame().shown_board(),
                session.rule(),
            )?),
        };
        session.step()?;
        recorder.push(settings, &session.frame().shown_board(), session.rule())?;
        if recorder.frames >= MOST_FRAMES {
            self.pause()?;
        }
        Ok(())
    }
}
