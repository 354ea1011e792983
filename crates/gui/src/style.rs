//! The look of the widgets, which follows the board's theme.

use crate::appearance::color32;
use eframe::egui::{self, Color32, Context};
use rulelab_render::Theme;

/// Once, for both of egui's themes.
pub fn install(ctx: &Context) {
    for (theme, text, weak_text) in [(egui::Theme::Dark, 190, 150), (egui::Theme::Light, 50, 100)] {
        ctx.style_mut_of(theme, |style| {
            style.interaction.selectable_labels = false;
            style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(text);
            style.visuals.weak_text_color = Some(Color32::from_gray(weak_text));
        });
    }
    ctx.style_mut_of(egui::Theme::Dark, |style| style.visuals.error_fg_color = Color32::LIGHT_RED);
    // egui's own are too pale to read on white.
    ctx.style_mut_of(egui::Theme::Light, |style| {
        style.visuals.error_fg_color = Color32::from_rgb(190, 20, 30);
        style.visuals.warn_fg_color = Color32::from_rgb(160, 80, 0);
    });
}

pub fn follow(ctx: &Context, theme: &Theme) {
    let is_light = theme.background.is_some_and(|color| color32(color).intensity() > 0.5);
    ctx.set_theme(if is_light { egui::Theme::Light } else { egui::Theme::Dark });
}
