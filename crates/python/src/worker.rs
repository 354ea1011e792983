//! Runs the library on other threads, while the caller's listens for signals and shows progress.

use crate::errors::{exception, message};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use rulelab_core::{Error, Result};
use rulelab_engine::Interrupt;
use rulelab_workbench::sampling::Progress;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(100);
/// What the command's main thread has.
const STACK_BYTES: usize = 8 << 20;

/// Each call has a pool to itself, so that calls from several threads run at once. A pool is kept
/// with the id of its process, since its threads do not survive a fork.
static IDLE_POOLS: Mutex<Vec<(u32, ThreadPool)>> = Mutex::new(Vec::new());

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

enum Event {
    Warning(String),
    /// The work has ended, with a result or with a panic.
    End,
}

/// The work's line to the caller.
pub struct Reporter {
    pub interrupt: Interrupt,
    events: Sender<Event>,
    /// So much is done, of so much.
    progress: Arc<Mutex<(u128, u128)>>,
}

impl Reporter {
    pub fn warn<'a>(&self, warnings: impl IntoIterator<Item = &'a Error>) {
        for warning in warnings {
            // Nobody listens once the call has been interrupted.
            let _ = self.events.send(Event::Warning(message(warning)));
        }
    }
}

impl Progress for Reporter {
    fn next_report(&self) -> Option<Instant> {
        Some(Instant::now() + TICK)
    }

    fn report(&self, done: u128, total: u128) {
        *lock(&self.progress) = (done, total);
    }

    fn check(&self) -> Result<()> {
        self.interrupt.check()
    }
}

/// The result of `work`. `listener` is a Python object with the methods `warn` and `show`.
pub fn execute<T: Send + 'static>(
    listener: &Bound<'_, PyAny>,
    threads: usize,
    work: impl FnOnce(&Reporter) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let pool = take_pool(threads)?;
    let interrupt = Interrupt::default();
    let progress = Arc::new(Mutex::new((0, 0)));
    let (events, inbox) = mpsc::channel();
    let (outbox, outcome) = mpsc::channel();
    let reporter = Reporter { interrupt: interrupt.clone(), events, progress: progress.clone() };
    pool.spawn(move || {
        let _ = outbox.send(catch_unwind(AssertUnwindSafe(|| work(&reporter))));
        let _ = reporter.events.send(Event::End);
    });

    // Work that is interrupted ends by itself, and the caller need not wait for that.
    listen(listener, inbox, &progress).inspect_err(|_| interrupt.raise())?;
    lock(&IDLE_POOLS).push((std::process::id(), pool));
    match outcome.recv() {
        Ok(Ok(result)) => result.map_err(|error| exception(listener.py(), &error)),
        _ => Err(PyRuntimeError::new_err(
            "rulelab has a bug, and has printed where; please report it",
        )),
    }
}

fn listen(
    listener: &Bound<'_, PyAny>,
    mut inbox: Receiver<Event>,
    progress: &Mutex<(u128, u128)>,
) -> PyResult<()> {
    let py = listener.py();
    loop {
        let inbox = &mut inbox;
        match py.detach(move || inbox.recv_timeout(TICK)) {
            Ok(Event::Warning(text)) => {
                listener.call_method1("warn", (text,))?;
            }
            Ok(Event::End) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals()?;
                let now = *lock(progress);
                listener.call_method1("show", now)?;
            }
        }
    }
}

fn take_pool(threads: usize) -> PyResult<ThreadPool> {
    let mut idle = lock(&IDLE_POOLS);
    let suits = |(process, pool): &(u32, ThreadPool)| {
        *process == std::process::id() && pool.current_num_threads() == threads
    };
    if let Some(index) = idle.iter().position(suits) {
        return Ok(idle.swap_remove(index).1);
    }
    let builder = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
    builder.build().map_err(|error| PyRuntimeError::new_err(error.to_string()))
}
