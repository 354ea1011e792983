//! The panel of the rule's transitions.

mod drawing;

use eframe::egui::{
    Align2, FontId, Label, Rect, Response, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2,
};
use rulelab_args::with_flags;
use rulelab_core::{Offset, State, printable};
use rulelab_engine::Options;
use rulelab_render::{Painter, Theme};
use rulelab_viewer::{Edit, Player, SheetView, grouped};
use rulelab_workbench::rule_sheet::{Detail, Entry, Sheet};
use std::time::Duration;

pub const WIDTH: f32 = 290.0;
const TILE: Vec2 = vec2(46.0, 58.0);
const DRAWING: Vec2 = vec2(34.0, 34.0);
const ROW_HEIGHT: f32 = 46.0;
const POLL_INTERVAL: Duration = Duration::from_millis(30);

pub struct Transitions {
    options: Options,
    /// None while the panel is closed, so that nothing is worked out for it.
    pub view: Option<SheetView>,
    is_isotropic: bool,
}

impl Transitions {
    pub fn new(options: Options) -> Self {
        Self { options, view: None, is_isotropic: false }
    }

    pub fn is_open(&self) -> bool {
        self.view.is_some()
    }

    pub fn toggle(&mut self) {
        self.view = if self.is_open() { None } else { Some(SheetView::new(self.options.clone())) };
    }

    /// Returns the flip that has been asked for.
    pub fn show(&mut self, ui: &mut Ui, player: &Player, theme: &Theme) -> Option<Edit> {
        let view = self.view.as_mut()?;
        view.follow(
            player.frame(),
            if self.is_isotropic { Detail::Isotropic } else { Detail::Counts },
        );
        if view.is_at_work() {
            ui.ctx().request_repaint_after(POLL_INTERVAL);
        }

        ui.add_space(6.0);
        ui.strong("Click a transition to flip it");
        let sheet = match view.sheet.clone() {
            Some(Ok(sheet)) => sheet,
            Some(Err(error)) => {
                ui.label(printable(&with_flags(&error).to_string()));
                return None;
            }
            None => {
                ui.spinner();
                return None;
            }
        };
        let legend = legend(view);
        ui.add(Label::new(&legend).truncate());
        if sheet.is_of_birth_and_survival() {
            ui.checkbox(&mut self.is_isotropic, "By arrangement");
        }
        ui.separator();

        let used = view.used.as_ref().and_then(|used| used.as_deref().ok()).unwrap_or_default();
        let list = List { sheet: &sheet, used, colors: Painter::new(theme, &sheet.rule) };
        let clicked = list.show(ui)?;
        // A flip of a sheet that is out of date would take back the flip before.
        (view.is_current() && player.is_caught_up()).then_some(Edit::Flip(sheet, clicked))
    }
}

fn legend(view: &SheetView) -> String {
    match &view.used {
        Some(Ok(_)) => format!("A dot: used within {} generations", grouped(view.steps)),
        Some(Err(error)) => printable(&format!("Uses are not marked: {}", error.message())),
        None => "Looking for those in use…".to_owned(),
    }
}

struct List<'a> {
    sheet: &'a Sheet,
    /// Empty until it is known.
    used: &'a [bool],
    colors: Painter,
}

impl List<'_> {
    /// Returns the index of the entry that was clicked.
    fn show(&self, ui: &mut Ui) -> Option<usize> {
        let area = ScrollArea::vertical().auto_shrink(false);
        let count = self.sheet.entries.len();
        if self.sheet.is_of_birth_and_survival() {
            return area.show(ui, |ui| self.tiles(ui)).inner;
        }
        let rows = area.show_rows(ui, ROW_HEIGHT, count, |ui, indices| {
            indices.filter(|&index| self.row(ui, index).clicked()).last()
        });
        rows.inner
    }

    fn tiles(&self, ui: &mut Ui) -> Option<usize> {
        let half = self.sheet.entries.len() / 2;
        let mut clicked = None;
        for (title, indices) in [("Birth", 0..half), ("Survival", half..2 * half)] {
            ui.label(title);
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = Vec2::splat(4.0);
                clicked =
                    indices.filter(|&index| self.tile(ui, index).clicked()).last().or(clicked);
            });
        }
        clicked
    }

    fn tile(&self, ui: &mut Ui, index: usize) -> Response {
        let entry = &self.sheet.entries[index];
        let is_on = entry.next[0] != 0;
        let label = format!("{}, {}", entry.name, if is_on { "on" } else { "off" });
        let response = self.button(ui, index, TILE, is_on, label);

        let rect = response.rect;
        self.draw(ui, Rect::from_min_size(rect.min + vec2(6.0, 6.0), DRAWING), &entry.cells);
        let place = rect.center_bottom() - vec2(0.0, 2.0);
        let color = ui.visuals().strong_text_color();
        ui.painter().text(
            place,
            Align2::CENTER_BOTTOM,
            &entry.name,
            FontId::proportional(12.0),
            color,
        );
        response
    }

    fn row(&self, ui: &mut Ui, index: usize) -> Response {
        let entry = &self.sheet.entries[index];
        let states: Vec<_> =
            entry.next.iter().map(|&state| self.sheet.rule.state_label(state)).collect();
        let label = printable(&format!("{} gives {}", entry.name, states.join(" ")));
        let size = vec2(ui.available_width(), ROW_HEIGHT);
        let response = self.button(ui, index, size, false, label.clone());

        let rect = response.rect;
        let before = Rect::from_min_size(rect.min + vec2(6.0, 6.0), DRAWING);
        let after = before.translate(vec2(DRAWING.x, 0.0)).shrink(8.0);
        self.draw(ui, before, &entry.cells);
        self.draw(ui, after, &outcome(entry));
        let words = rect.with_min_x(after.right() + 6.0).shrink(2.0);
        let canvas = ui.painter_at(words);
        let color = ui.visuals().text_color();
        let text =
            canvas.layout(label.clone(), FontId::proportional(11.0), color, words.width() - 8.0);
        canvas.galley(words.min, text, color);
        response.on_hover_text(label)
    }

    /// The ground of an entry, with its dot if it is used.
    fn button(
        &self,
        ui: &mut Ui,
        index: usize,
        size: Vec2,
        is_on: bool,
        label: String,
    ) -> Response {
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
        let is_used = self.used.get(index) == Some(&true);
        let label = if is_used { label + ", used" } else { label };
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));

        let visuals = ui.style().interact_selectable(&response, is_on);
        ui.painter().rect_filled(rect, 4.0, visuals.weak_bg_fill);
        if is_used {
            let place = rect.right_bottom() - vec2(6.0, 9.0);
            ui.painter().circle_filled(place, 3.0, ui.visuals().warn_fg_color);
        }
        response
    }

    fn draw(&self, ui: &Ui, place: Rect, cells: &[(Offset, State)]) {
        drawing::draw(ui.painter(), place, cells, self.sheet.rule.grid(), &self.colors);
    }
}

/// The next cell, or block.
fn outcome(entry: &Entry) -> Vec<(Offset, State)> {
    let places = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| Offset::new(x, y));
    places.into_iter().zip(entry.next.iter().copied()).collect()
}
