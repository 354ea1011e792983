//! The sheet of the rule that is on screen, and which of its entries the board uses.

use crate::background::Background;
use crate::frame::Frame;
use rulelab_core::{Board, CheckedRule, Result};
use rulelab_engine::Options;
use rulelab_workbench::job::Job;
use rulelab_workbench::rule_sheet::{Detail, Sheet};
use std::sync::Arc;

/// Uses are looked for this far, or a power of two times as far once the run has gone further.
const FEWEST_STEPS: u32 = 1000;
const MOST_STEPS: u32 = FEWEST_STEPS << 7;

/// Both are worked out in the background.
pub struct SheetView {
    options: Options,
    /// It stays until the next has come, so that a flip does not make the panel blink.
    pub sheet: Option<Result<Arc<Sheet>>>,
    /// For each entry, whether the board takes it within `steps`.
    pub used: Option<Result<Vec<bool>>>,
    /// How many generations from the frame's origin that is of.
    pub steps: u32,
    asked_sheet: Option<(CheckedRule, Detail)>,
    asked_uses: Option<Arc<Board>>,
    making: Option<Background<Arc<Sheet>>>,
    following: Option<Background<Vec<bool>>>,
}

impl SheetView {
    /// For a session with these options.
    pub fn new(options: Options) -> Self {
        Self {
            options,
            sheet: None,
            used: None,
            steps: FEWEST_STEPS,
            asked_sheet: None,
            asked_uses: None,
            making: None,
            following: None,
        }
    }

    /// Whether there is more to come.
    pub fn is_at_work(&self) -> bool {
        self.making.is_some() || self.following.is_some()
    }

    /// Whether the sheet is that of the last frame's rule.
    pub fn is_current(&self) -> bool {
        self.making.is_none()
    }

    /// Takes up what has been found, and starts on what `frame` needs.
    pub fn follow(&mut self, frame: &Frame, detail: Detail) {
        let rule = frame.world.rule();
        if !self.asked_sheet.as_ref().is_some_and(|asked| asked.0.is(rule) && asked.1 == detail) {
            self.asked_sheet = Some((rule.clone(), detail));
            let rule = rule.clone();
            let make = move |_: &Options| Sheet::of(&rule, detail).map(Arc::new);
            self.making = Some(Background::start(&self.options, make));
            self.asked_uses = None;
            self.following = None;
            self.used = None;
        }
        if let Some(sheet) = Background::poll(&mut self.making) {
            self.sheet = Some(sheet);
        }
        if let Some(Ok(sheet)) = self.sheet.clone().filter(|_| self.is_current()) {
            self.follow_uses(frame, sheet);
        }
    }

    fn follow_uses(&mut self, frame: &Frame, sheet: Arc<Sheet>) {
        let done = frame.board.generation - frame.origin.generation;
        let mut steps = FEWEST_STEPS;
        while u128::from(steps) < done && steps < MOST_STEPS {
            steps *= 2;
        }
        let is_same =
            self.asked_uses.as_ref().is_some_and(|asked| Arc::ptr_eq(asked, &frame.origin));
        if !is_same || steps != self.steps {
            self.asked_uses = Some(frame.origin.clone());
            self.steps = steps;
            self.used = None;
            let world = frame.world.clone();
            let origin = frame.origin.clone();
            self.following = Some(Background::start(&self.options, move |options| {
                sheet.used(Job::new(world, (*origin).clone()).start(options), steps)
            }));
        }
        if let Some(used) = Background::poll(&mut self.following) {
            self.used = Some(used);
        }
    }
}
