//! A viewer's handle on the thread that runs its session.

use crate::background::STACK_BYTES;
use crate::command::Command;
use crate::event::Event;
use crate::frame::{Frame, Playback};
use crate::pace::Speed;
use crate::session::Session;
use crate::worker::{Progress, Worker};
use rulelab_core::{Error, Result};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Runs a [`Session`] on another thread. Only [`finish`](Self::finish) ever waits for it.
pub struct Player {
    commands: Sender<Command>,
    /// None once the thread has ended.
    events: Option<Receiver<Event>>,
    /// What the thread has last published.
    published: Arc<Mutex<Progress>>,
    /// What `poll` has last taken up.
    seen: Progress,
    /// How many commands have been sent.
    sent: u64,
    /// The number of the last command that was an edit, from 1.
    last_edit: u64,
}

impl Player {
    /// Starts paused. At most `frame_rate` frames come a second, and `wake` is called after each.
    pub fn start(
        session: Session,
        speed: Speed,
        frame_rate: f64,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Self> {
        let playback = Playback { speed, ..Playback::default() };
        let frame = Arc::new(Frame { playback, ..session.frame() });
        let seen = Progress { frame, handled: 0 };
        let published = Arc::new(Mutex::new(seen.clone()));

        let (commands, inbox) = channel();
        let (outbox, events) = channel();
        let worker = Worker::new(session, speed, frame_rate, outbox);
        let shared = published.clone();
        let thread = std::thread::Builder::new().name("player".into()).stack_size(STACK_BYTES);
        thread.spawn(move || worker.run(&inbox, &shared, &wake))?;

        Ok(Self { commands, events: Some(events), published, seen, sent: 0, last_edit: 0 })
    }

    /// Asks for something to be done.
    pub fn send(&mut self, command: Command) {
        self.sent += 1;
        if matches!(command, Command::Edit(_) | Command::Cut) {
            self.last_edit = self.sent;
        }
        // A thread that has died is reported by `poll`.
        let _ = self.commands.send(command);
    }

    /// Takes up the latest frame, and returns what has happened since the last call.
    pub fn poll(&mut self) -> Vec<Event> {
        self.seen = self.published.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let mut events = Vec::new();
        while let Some(inbox) = &self.events {
            match inbox.try_recv() {
                Ok(event) => events.push(event),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    events.push(Event::Failure(Error::new("the engine's thread has crashed")));
                    self.events = None;
                }
            }
        }
        events
    }

    /// The frame that [`poll`](Self::poll) last took up.
    pub fn frame(&self) -> &Arc<Frame> {
        &self.seen.frame
    }

    /// Whether the frame shows the outcome of every command sent.
    pub fn is_caught_up(&self) -> bool {
        self.seen.handled == self.sent
    }

    /// Whether there are edits that no file holds, counting those still on their way.
    pub fn is_unsaved(&self) -> bool {
        self.seen.frame.is_unsaved || self.seen.handled < self.last_edit
    }

    /// Ends the thread, and gives it up to `timeout` to finish its files. Returns its last events.
    pub fn finish(&mut self, timeout: Duration) -> Vec<Event> {
        // The thread ends when its channel closes, which replacing the sender does.
        let (unconnected, _) = channel();
        self.commands = unconnected;

        let Some(inbox) = self.events.take() else { return Vec::new() };
        let deadline = Instant::now() + timeout;
        let mut events = Vec::new();
        while let Ok(event) = inbox.recv_timeout(deadline - Instant::now()) {
            events.push(event);
        }
        events
    }
}
