//! The latest picture of a board.

use super::screen::Screen;
use eframe::egui::{
    Color32, ColorImage, Painter, Pos2, Rect, TextureHandle, TextureOptions, Vec2, vec2,
};
use rulelab_core::Result;
use rulelab_render::Viewport;
use rulelab_viewer::{BackgroundPainter, Frame, View};
use std::sync::Arc;

pub struct BoardPicture {
    painter: BackgroundPainter,
    latest: Option<(TextureHandle, Viewport)>,
}

impl BoardPicture {
    pub fn new(wake: impl Fn() + Send + 'static) -> Result<Self> {
        Ok(Self { painter: BackgroundPainter::start(wake)?, latest: None })
    }

    pub fn is_painting(&self) -> bool {
        self.painter.is_painting()
    }

    pub fn show(&mut self, canvas: &Painter, screen: &Screen, frame: &Arc<Frame>, view: &View) {
        if let Some((picture, viewport)) = self.painter.poll(frame, view) {
            let size = [picture.width, picture.height];
            let image = ColorImage::from_rgb(size, picture.pixels.as_flattened());
            let texture = canvas.ctx().load_texture("board", image, TextureOptions::NEAREST);
            self.latest = Some((texture, viewport));
        }

        // Until a new picture comes, the old one is moved and stretched to where it now belongs.
        let Some((texture, viewport)) = &self.latest else { return };
        let (corner, pixels) = screen.camera.place(viewport);
        let size = vec2(pixels.x as f32, pixels.y as f32) / screen.pixels_per_point;
        let whole = Rect::from_min_size(Pos2::ZERO, Vec2::splat(1.0));
        let place = Rect::from_min_size(screen.position_of(corner), size);
        canvas.image(texture.id(), place, whole, Color32::WHITE);
    }
}
