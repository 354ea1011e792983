//! What the pointer does on a board.

use super::BoardView;
use super::pointer::{DragStep, Tool};
use crate::pattern_menu;
use eframe::egui::{Pos2, Response, Ui};
use rulelab_core::{Bounds, Point};
use rulelab_viewer::{Brush, Edit, Frame, Piece, SelectionEdit};

/// What the pointer carries.
#[derive(Clone, Copy)]
pub struct Hand<'a> {
    pub tool: Tool,
    pub brush: Brush,
    /// A click places it, whatever the tool.
    pub piece: Option<&'a Piece>,
}

/// What the pointer has asked for.
pub enum Gesture {
    Edit(Edit),
    Select(Option<Bounds>),
    /// The piece in hand goes around this cell.
    Place(Point),
}

impl BoardView {
    pub(super) fn handle_pointer(
        &mut self,
        ui: &Ui,
        response: &Response,
        frame: &Frame,
        hand: Hand,
    ) -> Vec<Gesture> {
        if let Some(pointer) = response.hover_pos() {
            if !self.drag.is_under_way() {
                self.active =
                    self.rects.iter().position(|rect| rect.contains(pointer)).unwrap_or(0);
            }
            for zoom in self.wheel.steps(ui) {
                self.camera.zoom(zoom, self.screen(self.active).pixel_at(pointer));
                self.fitted = None;
            }
        }

        let dragged = self.follow_drag(response, frame, hand);
        // A click that closes a menu is not meant for the board.
        let is_clicked = response.clicked() && !ui.ctx().any_popup_open();
        let clicked =
            self.click(response.interact_pointer_pos().filter(|_| is_clicked), frame, hand);
        self.hovered = self
            .cell_at(response.hover_pos())
            .filter(|&cell| hand.piece.is_some() || frame.board.extent.contains(cell));
        let chosen = self.offer_patterns(response, hand.brush);
        [dragged, clicked, chosen].into_iter().flatten().collect()
    }

    fn cell_at(&self, position: Option<Pos2>) -> Option<Point> {
        self.screen(self.active).cell_at(position?)
    }

    fn click(&self, position: Option<Pos2>, frame: &Frame, hand: Hand) -> Option<Gesture> {
        let cell = self.cell_at(position)?;
        if hand.piece.is_some() {
            return Some(Gesture::Place(cell));
        }
        match hand.tool {
            Tool::Select => Some(Gesture::Select(None)),
            Tool::Draw if frame.board.extent.contains(cell) => {
                Some(Gesture::Edit(Edit::Toggle(cell, hand.brush)))
            }
            Tool::Draw => None,
        }
    }

    fn offer_patterns(&mut self, response: &Response, brush: Brush) -> Option<Gesture> {
        if response.secondary_clicked() {
            self.menu_cell = self.cell_at(response.interact_pointer_pos());
        }
        let mut chosen = None;
        response.context_menu(|ui| chosen = pattern_menu::show(ui));
        Some(Gesture::Edit(Edit::Pattern(chosen?.into(), self.menu_cell?, brush)))
    }

    fn follow_drag(&mut self, response: &Response, frame: &Frame, hand: Hand) -> Option<Gesture> {
        let screen = self.screen(self.active);
        let tool = hand.piece.is_none().then_some(hand.tool);
        self.reached = None;
        match self.drag.follow(response, frame, tool, &screen)? {
            DragStep::Pan(points) => {
                self.camera.pan(screen.pixels_of(points));
                self.fitted = None;
                None
            }
            DragStep::Reach(area) => {
                self.reached = area;
                None
            }
            DragStep::Draw { cells, continues } => {
                Some(Gesture::Edit(Edit::Draw { cells, brush: hand.brush, continues }))
            }
            DragStep::Select(area) => Some(Gesture::Select(area)),
            DragStep::Move(by) => Some(Gesture::Edit(Edit::Selection(SelectionEdit::Move(by)))),
        }
    }
}
