//! The board on screen, with its twin if it has one.

mod gestures;
mod marks;
mod picture;
mod pointer;
mod screen;

pub use gestures::{Gesture, Hand};
pub use pointer::Tool;
pub use screen::corners_of;

use crate::appearance::color32;
use eframe::egui::{self, Rect, Sense, Ui};
use marks::Marks;
use picture::BoardPicture;
use pointer::{Drag, Wheel};
use rulelab_core::{Bounds, Generation, Grid, Point, Result};
use rulelab_render::{Painter, Scale, Theme};
use rulelab_viewer::{Camera, Frame, Parting, View, Xy, Zoom};
use screen::Screen;
use std::sync::Arc;

const GAP_BETWEEN_TWINS: f32 = 4.0;

pub struct BoardView {
    /// In the screen's own pixels, so that cells are sharp at any scaling.
    pub camera: Camera,
    /// The cell under the pointer.
    pub hovered: Option<Point>,
    /// Where the board is in the window, and then its twin.
    rects: Vec<Rect>,
    /// Which of them the pointer works on.
    active: usize,
    pixels_per_point: f32,
    pictures: [BoardPicture; 2],
    /// Whether the settings give a cell size, which a new board then keeps.
    has_own_cell_size: bool,
    /// The epoch of the board that the camera was last aimed at, and whether it showed time.
    aimed_at: Option<(u64, bool)>,
    /// What stays fitted through resizing, until the user moves the camera.
    fitted: Option<Bounds>,
    drag: Drag,
    /// What the drag would select.
    reached: Option<Bounds>,
    wheel: Wheel,
    /// Where the pattern menu was opened.
    menu_cell: Option<Point>,
}

impl BoardView {
    pub fn new(cell_size: Option<u32>, wake: impl Fn() + Clone + Send + 'static) -> Result<Self> {
        Ok(Self {
            camera: Camera::new(cell_size.unwrap_or(1)),
            hovered: None,
            rects: vec![Rect::ZERO],
            active: 0,
            pixels_per_point: 1.0,
            pictures: [BoardPicture::new(wake.clone())?, BoardPicture::new(wake)?],
            has_own_cell_size: cell_size.is_some(),
            aimed_at: None,
            fitted: None,
            drag: Drag::default(),
            reached: None,
            wheel: Wheel::default(),
            menu_cell: None,
        })
    }

    pub fn view(&self, theme: &Theme) -> View {
        View { theme: theme.clone(), viewport: self.camera.viewport() }
    }

    /// That of the board at 0, and of its twin at 1.
    pub fn screen(&self, index: usize) -> Screen {
        Screen {
            camera: self.camera,
            rect: self.rects[index],
            pixels_per_point: self.pixels_per_point,
        }
    }

    /// The cell in the middle of the view.
    pub fn middle(&self) -> Option<Point> {
        self.screen(0).cell_at(self.rects[0].center())
    }

    /// Where the boards are in the window.
    pub fn rect(&self) -> Rect {
        self.rects.iter().copied().fold(self.rects[0], Rect::union)
    }

    pub fn paste_target(&self) -> Option<Point> {
        self.hovered.or(self.middle())
    }

    pub fn is_painting(&self) -> bool {
        self.pictures[..self.rects.len()].iter().any(BoardPicture::is_painting)
    }

    /// Shows all of `area`, with some room to grow where the board has no end.
    pub fn fit(&mut self, area: Bounds, frame: &Frame) {
        let margin =
            |cells: i128, length: Option<u32>| if length.is_some() { 0 } else { cells / 8 + 2 };
        let extent = frame.board.extent;
        let dx = margin(area.width, extent.width);
        let dy = margin(area.height, extent.height);
        let roomy =
            Bounds::new(area.x - dx, area.y - dy, area.width + 2 * dx, area.height + 2 * dy);
        self.fitted = Some(frame.shown_area(roomy));
        self.keep_fitted();
    }

    /// Moves to `cell`, if it is out of sight.
    pub fn bring_into_view(&mut self, cell: Point) {
        if !self.rects[0].contains(self.screen(0).middle_of(cell)) {
            self.camera.center_on(Bounds::new(cell.x, cell.y, 1, 1));
            self.fitted = None;
        }
    }

    pub fn resize_cells(&mut self, zoom: Zoom) {
        self.camera.resize_cells(zoom);
        self.fitted = None;
    }

    pub fn zoom_text(&self) -> String {
        match self.camera.scale {
            Scale::PixelsPerCell(size) => format!("{size} px a cell"),
            Scale::CellsPerPixelLog2(log @ ..=10) => format!("{} cells a px", 1 << log),
            Scale::CellsPerPixelLog2(log) => format!("2^{log} cells a px"),
        }
    }

    /// Fills `ui` with the board, and returns what the pointer has asked for.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        frame: &Arc<Frame>,
        theme: &Theme,
        hand: Hand,
    ) -> Vec<Gesture> {
        // It takes no focus, since a focused widget would take the keys.
        let response = ui.allocate_response(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Board"));
        self.resize(ui, response.rect, frame.twin.is_some());
        let largest = Scale::PixelsPerCell(Camera::LARGEST_CELL);
        self.camera.grid = Painter::new(theme, frame.world.rule()).grid_at(largest);
        self.aim(frame);
        let gestures = self.handle_pointer(ui, &response, frame, hand);

        ui.painter().rect_filled(response.rect, 0.0, ui.visuals().weak_text_color());
        for index in 0..self.rects.len() {
            self.paint(ui, index, frame, theme, hand);
        }
        gestures
    }

    fn resize(&mut self, ui: &Ui, mut rect: Rect, has_twin: bool) {
        self.rects.clear();
        if has_twin {
            let half = ((rect.width() - GAP_BETWEEN_TWINS) / 2.0).floor().max(0.0);
            self.rects.push(rect.with_max_x(rect.left() + half));
            rect = rect.with_min_x(rect.right() - half);
        }
        self.rects.push(rect);
        self.active = self.active.min(self.rects.len() - 1);

        self.pixels_per_point = ui.pixels_per_point();
        // A picture is up to two cells larger than the screen, and has to fit in a texture.
        let largest = ui.input(|input| input.max_texture_side) - 2 * Camera::LARGEST_CELL as usize;
        let size = rect.size() * self.pixels_per_point;
        self.camera.size =
            Xy::new(size.x, size.y).map(|pixels| (pixels.ceil() as usize).min(largest));
    }

    fn aim(&mut self, frame: &Frame) {
        if self.aimed_at != Some((frame.epoch, frame.shows_time)) {
            self.aimed_at = Some((frame.epoch, frame.shows_time));
            self.fitted = None;
            if self.has_own_cell_size {
                self.camera.center_on(frame.board_area());
            } else {
                self.fit(frame.board_area(), frame);
            }
        }
        self.keep_fitted();
    }

    fn keep_fitted(&mut self) {
        if let Some(area) = self.fitted {
            self.camera.fit(area);
        }
    }

    fn paint(&mut self, ui: &Ui, index: usize, own: &Arc<Frame>, theme: &Theme, hand: Hand) {
        let frame = own.twin.as_ref().filter(|_| index == 1).unwrap_or(own);
        let colors = Painter::new(theme, frame.world.rule());
        let mut screen = self.screen(index);
        screen.camera.grid = colors.grid_at(screen.camera.scale);
        let view = View { theme: theme.clone(), viewport: screen.camera.viewport() };
        let canvas = ui.painter_at(screen.rect);
        canvas.rect_filled(screen.rect, 0.0, color32(colors.outside_color()));
        self.pictures[index].show(&canvas, &screen, frame, &view);

        let marks = Marks { canvas: &canvas, screen, colors: &colors };
        // Other lattices have ragged edges, which the picture shows.
        if let Some((width, height)) = frame.board.extent.size()
            && screen.camera.shown_grid() == Grid::Square
        {
            marks.edge(Bounds::new(0, 0, width, height));
        }
        if let Some(area) = self.reached.or(own.selection) {
            marks.selection(area);
        }
        if let Some((piece, middle)) = hand.piece.zip(self.paste_target()) {
            marks.preview(piece, middle, own);
        } else if let Some(cell) = self.hovered {
            marks.hovered(cell);
        }
        if own.twin.is_some() {
            if let Some(Parting::At(generation, Some(cell))) = own.parting {
                marks.parting(shown_place(cell, generation, own));
            }
            marks.caption(frame.world.rule().name());
        }
    }
}

/// Where the picture has `cell` of `generation`. In a picture of time, it has moved up since.
fn shown_place(cell: Point, generation: Generation, frame: &Frame) -> Point {
    let age = if frame.shows_time { frame.board.generation.saturating_sub(generation) } else { 0 };
    Point::new(cell.x, cell.y - i64::try_from(age).unwrap_or(i64::MAX))
}
