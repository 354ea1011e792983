//! What the window starts from.

use crate::appearance::Appearance;
use crate::flags::Flags;
use rulelab_core::{Error, Result};
use rulelab_viewer::{Preferences, STACK_BYTES, Session};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

/// All that is read before there is a window, so that bad input opens none unless it is slow to read.
pub struct Launch {
    pub preferences: Preferences,
    pub appearance: Appearance,
    pub folder: PathBuf,
    /// It is opened on another thread.
    session: Receiver<Result<Session>>,
}

impl Launch {
    /// Settings and textures are sought in `folder`, and new files go there.
    pub fn new(flags: &Flags, folder: &Path) -> Result<Self> {
        let limits = flags.workbench.limits();
        let preferences = match &flags.settings {
            Some(path) => Preferences::read(path, &limits)?,
            None => Preferences::find(folder, &limits)?,
        };
        let appearance = Appearance::new(flags, &preferences, folder)?;

        let opening = flags.open.opening()?;
        let config = flags.workbench.config()?;
        let (outbox, session) = channel();
        let thread = std::thread::Builder::new().name("opener".into()).stack_size(STACK_BYTES);
        thread.spawn(move || outbox.send(Session::open(opening, config)).is_ok())?;
        Ok(Self { preferences, appearance, folder: folder.into(), session })
    }

    /// The session, if it is ready within `patience`. It is given once.
    pub fn take_session(&self, patience: Duration) -> Result<Option<Session>> {
        match self.session.recv_timeout(patience) {
            Ok(session) => session.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(Error::new("the board could not be opened")),
        }
    }
}
