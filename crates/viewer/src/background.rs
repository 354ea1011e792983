//! Work that may take long, on a thread of its own.

use rulelab_core::{Error, Result};
use rulelab_engine::{Interrupt, Options};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

/// As much as the main thread has, on which the same rules run in other commands.
pub const STACK_BYTES: usize = 8 * 1024 * 1024;
/// It runs beside the board, its history and perhaps other such work.
const MEMORY_DIVISOR: usize = 4;

/// Dropping it stops the work.
pub(crate) struct Background<T> {
    interrupt: Interrupt,
    outcome: Receiver<Result<T>>,
}

impl<T: Send + 'static> Background<T> {
    /// `work` must use the options that it is given.
    pub fn start(
        options: &Options,
        work: impl FnOnce(&Options) -> Result<T> + Send + 'static,
    ) -> Self {
        let interrupt = Interrupt::default();
        let options = Options {
            limits: options.limits.shared_by(MEMORY_DIVISOR),
            interrupt: Some(interrupt.clone()),
            threads: 1,
            ..options.clone()
        };
        let (outbox, outcome) = channel();
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        // A thread that cannot start drops its sender, and `poll` reports that.
        let _ = thread.spawn(move || outbox.send(work(&options)));
        Self { interrupt, outcome }
    }

    /// The outcome of the work in `slot` once it has ended, which leaves the slot empty.
    pub fn poll(slot: &mut Option<Self>) -> Option<Result<T>> {
        let outcome = match slot.as_ref()?.outcome.try_recv() {
            Ok(outcome) => outcome,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => Err(Error::new("a helping thread has crashed")),
        };
        *slot = None;
        Some(outcome)
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.interrupt.raise();
    }
}
