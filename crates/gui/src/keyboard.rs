//! Turns key presses into actions. Held keys repeat at the user's own rate, not the system's.

use crate::action::Action;
use eframe::egui::{Context, Event, Key, Modifiers};
use std::time::Duration;

/// Seconds before the first repeat, so that a tap is never taken for two.
const FIRST_DELAY: f64 = 0.35;

/// What the keys are meant for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    Board,
    /// A menu, a dialog or a field.
    Widget,
}

struct Held {
    key: Key,
    repeat: Option<Repeat>,
}

/// What a held key does again.
struct Repeat {
    action: Action,
    /// On egui's clock.
    due: f64,
}

pub struct Keyboard {
    /// Seconds between repeats. Zero turns them off.
    interval: f64,
    held: Option<Held>,
}

impl Keyboard {
    pub fn new(interval: Duration) -> Self {
        Self { interval: interval.as_secs_f64(), held: None }
    }

    /// The actions of the keys that have just gone down. Keys that are meant for a widget have
    /// none, even if they are still held when the widget has gone.
    pub fn presses(&mut self, ctx: &Context, focus: Focus) -> Vec<Action> {
        let now = ctx.input(|input| input.time);
        let mut actions = Vec::new();
        for event in ctx.input(|input| input.events.clone()) {
            match event {
                // Any release will do: `+` comes up as `=` if Shift is let go first.
                Event::Key { pressed: false, .. } | Event::WindowFocused(false) => self.held = None,
                Event::Key { key, .. } if self.is_held(key) => {}
                Event::Key { key, modifiers, .. } => {
                    let mut repeat = None;
                    if let Some(action) = action_of(key, modifiers, focus) {
                        actions.push(action);
                        repeat = self.first_repeat(action, now);
                    }
                    self.held = Some(Held { key, repeat });
                }
                Event::Copy if focus == Focus::Board => actions.push(Action::Copy),
                Event::Cut if focus == Focus::Board => actions.push(Action::Cut),
                _ => {}
            }
        }
        actions
    }

    fn is_held(&self, key: Key) -> bool {
        self.held.as_ref().is_some_and(|held| held.key == key)
    }

    fn first_repeat(&self, action: Action, now: f64) -> Option<Repeat> {
        let repeats = action.repeats() && self.interval > 0.0;
        repeats.then(|| Repeat { action, due: now + FIRST_DELAY.max(self.interval) })
    }

    /// The action of a held key, if it is due again.
    pub fn repeat(&mut self, ctx: &Context) -> Option<Action> {
        let repeat = self.held.as_mut()?.repeat.as_mut()?;
        let now = ctx.input(|input| input.time);
        let is_due = now >= repeat.due;
        if is_due {
            repeat.due = now + self.interval;
        }
        ctx.request_repaint_after(Duration::from_secs_f64(repeat.due - now));
        is_due.then_some(repeat.action)
    }
}

fn action_of(key: Key, modifiers: Modifiers, focus: Focus) -> Option<Action> {
    if focus == Focus::Widget || modifiers.alt {
        None
    } else if modifiers.command || modifiers.ctrl {
        Action::of_shortcut(key, modifiers)
    } else {
        Action::of_key(key, modifiers)
    }
}
