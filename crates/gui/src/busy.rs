//! The sign that something is taking its time.

use crate::app::App;
use crate::widgets::Floating;
use eframe::egui::{Align2, Context, vec2};
use rulelab_viewer::grouped;
use std::time::Duration;

/// Work that is over sooner would only make the sign flicker.
pub const PATIENCE: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Busy {
    /// On egui's clock.
    since: Option<f64>,
}

fn work_of(app: &App) -> Option<String> {
    let playback = app.player.frame().playback;
    if !app.player.is_caught_up() {
        Some("Working…".into())
    } else if let Some(goal) = playback.goal {
        Some(format!("Going to generation {}. Esc stops.", grouped(goal)))
    } else if playback.is_identifying {
        Some("Identifying. Esc stops.".into())
    } else if app.board.is_painting() && !playback.is_playing {
        Some("Drawing…".into())
    } else {
        None
    }
}

pub fn show(app: &mut App, ctx: &Context) {
    let Some(work) = work_of(app) else {
        app.busy.since = None;
        return;
    };
    let now = ctx.input(|input| input.time);
    if now - *app.busy.since.get_or_insert(now) < PATIENCE.as_secs_f64() {
        ctx.request_repaint_after(PATIENCE);
        return;
    }

    let board = app.board.rect();
    let position = board.right_bottom() - vec2(10.0, 10.0);
    let most_width = board.width() - 40.0;
    Floating { name: "busy", pivot: Align2::RIGHT_BOTTOM, position, most_width }.show(ctx, |ui| {
        ui.spinner();
        ui.label(work);
    });
}
