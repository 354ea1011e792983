//! The latest news, which floats over the board, since the board would jump if it had to make room.

use eframe::egui::{Align2, Area, Context, Frame, Id, Rect, Ui, vec2};
use rulelab_viewer::{Notice, Severity};
use std::time::Duration;

const NOTE_SECONDS: f64 = 5.0;

#[derive(Default)]
pub struct Notices {
    latest: Option<Notice>,
    /// When it came, on egui's clock.
    since: f64,
}

impl Notices {
    pub fn post(&mut self, ctx: &Context, notice: Notice) {
        let now = ctx.input(|input| input.time);
        // A note must not hide a warning that came with it.
        if let Some(latest) = &self.latest
            && self.since == now
            && latest.severity > notice.severity
        {
            return;
        }
        self.latest = Some(notice);
        self.since = now;
    }

    pub fn clear(&mut self) {
        self.latest = None;
    }

    /// Shows the latest in a corner of `board`.
    pub fn show(&mut self, ctx: &Context, board: Rect) {
        let Some(notice) = &self.latest else { return };
        // Bad news stays until the user does something else.
        if notice.severity == Severity::Note {
            let seconds_left = self.since + NOTE_SECONDS - ctx.input(|input| input.time);
            let Ok(time_left) = Duration::try_from_secs_f64(seconds_left) else {
                self.clear();
                return;
            };
            ctx.request_repaint_after(time_left);
        }

        let area = Area::new(Id::unique(("notice", &notice.text)))
            .pivot(Align2::LEFT_BOTTOM)
            .fixed_pos(board.left_bottom() + vec2(10.0, -10.0))
            .interactable(false);
        let width = (board.width() - 40.0).max(100.0);
        area.show(ctx, |ui| {
            Frame::popup(ui.style()).show(ui, |ui| show_text(ui, notice, width));
        });
    }
}

fn show_text(ui: &mut Ui, notice: &Notice, width: f32) {
    ui.set_max_width(width);
    let color = match notice.severity {
        Severity::Note => ui.visuals().strong_text_color(),
        Severity::Warning => ui.visuals().warn_fg_color,
        Severity::Failure => ui.visuals().error_fg_color,
    };
    ui.colored_label(color, &notice.text);
}
