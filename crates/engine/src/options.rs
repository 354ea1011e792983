//! The choices that affect only speed and memory.

use crate::compile::Cache;
use crate::engine_kind::EngineKind;
use crate::kernel::Isa;
use rulelab_core::{Error, Limits, Result};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// How to run boards. None of it changes a result.
#[derive(Clone)]
pub struct Options {
    /// The engine.
    pub engine: EngineKind,
    /// The instruction set.
    pub isa: Isa,
    /// How many parts a large board is cut into for rayon's threads.
    pub threads: usize,
    /// The memory limit, among others.
    pub limits: Limits,
    /// Compiled rules, kept for the next board.
    pub cache: Arc<Cache>,
    /// For a front end that must outlive a stop. Runs then read the clock, to look at it in time.
    pub interrupt: Option<Interrupt>,
}

/// Ends work from another thread. Clones share one signal.
#[derive(Clone, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// Makes every later [`check`](Self::check) fail.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Fails once the work is to end.
    pub fn check(&self) -> Result<()> {
        if self.0.load(Ordering::Relaxed) { Err(Error::new("interrupted")) } else { Ok(()) }
    }
}

impl Options {
    /// Fails once the work is to end. A [`Simulation`](crate::Simulation) asks this by itself.
    pub fn check_interrupt(&self) -> Result<()> {
        self.interrupt.as_ref().map_or(Ok(()), Interrupt::check)
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            engine: EngineKind::Auto,
            isa: Isa::best(),
            threads: 1,
            limits: Limits::default(),
            cache: Arc::default(),
            interrupt: None,
        }
    }
}
