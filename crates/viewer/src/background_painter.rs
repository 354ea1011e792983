//! Paints boards on a thread of its own, since a zoomed-out view has to visit every live cell.

use crate::frame::Frame;
use crate::view::View;
use rulelab_core::Result;
use rulelab_render::{Painter, Picture, Viewport};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

#[derive(Clone)]
struct Request {
    frame: Arc<Frame>,
    view: View,
}

impl Request {
    fn gives_same_picture(&self, frame: &Frame, view: &View) -> bool {
        Arc::ptr_eq(&self.frame.board, &frame.board)
            && self.frame.world.rule().is(frame.world.rule())
            && self.view == *view
    }
}

/// Keeps a picture of the latest frame coming, and skips those that it has no time for.
pub struct BackgroundPainter {
    requests: Sender<Request>,
    pictures: Receiver<(Picture, Viewport)>,
    last_request: Option<Request>,
    is_painting: bool,
}

impl BackgroundPainter {
    /// Starts the thread, which calls `wake` whenever a picture is ready.
    pub fn start(wake: impl Fn() + Send + 'static) -> Result<Self> {
        let (requests, inbox) = channel();
        let (outbox, pictures) = channel();
        let thread = std::thread::Builder::new().name("painter".into());
        thread.spawn(move || paint_requests(inbox, &outbox, &wake))?;
        Ok(Self { requests, pictures, last_request: None, is_painting: false })
    }

    /// Whether a picture is on its way.
    pub fn is_painting(&self) -> bool {
        self.is_painting
    }

    /// Asks for a picture of `frame`, and returns any picture finished since the last call.
    pub fn poll(&mut self, frame: &Arc<Frame>, view: &View) -> Option<(Picture, Viewport)> {
        let finished = self.pictures.try_recv().ok();
        if finished.is_some() {
            self.is_painting = false;
        }

        let is_repeat =
            self.last_request.as_ref().is_some_and(|last| last.gives_same_picture(frame, view));
        if !self.is_painting && !is_repeat {
            let request = Request { frame: frame.clone(), view: view.clone() };
            self.last_request = Some(request.clone());
            self.is_painting = self.requests.send(request).is_ok();
        }
        finished
    }
}

fn paint_requests(inbox: Receiver<Request>, outbox: &Sender<(Picture, Viewport)>, wake: &dyn Fn()) {
    for Request { frame, view } in inbox {
        let painter = Painter::new(&view.theme, frame.world.rule());
        let picture = painter.paint_shaped(&frame.shown_board(), &view.viewport);
        if outbox.send((picture, view.viewport)).is_ok() {
            wake();
        }
    }
}
