//! The one set of colors that a snapshot's pictures have.
//!
//! A difference has no color of its own. It is the new board, with a hatched veil over each cell
//! that has not changed, so that no state can be taken for a change.

use crate::output::with_margin;
use rulelab_core::{
    Board, Bounds, Cells, CheckedRule, Color, Extent, Limits, Result, State, blend,
};
use rulelab_render::{Painter, Picture, Shot, Theme};
use rulelab_workbench::panel::{Panel, view_of};

/// The longest side of a picture, in pixels.
const SIDE: u32 = 340;
/// The longest side of the part that [`difference_pictures`] shows, in cells.
const LARGEST_PART: i128 = 32;
/// The stripes of the veil. `review.css` has them too, for the legend.
const VEIL: [Color; 2] = [[134, 140, 150], [158, 164, 173]];
const STRIPE: usize = 4;
/// How much of an unchanged cell shows through.
const SHEEN: f32 = 0.16;

pub(super) type Png = Vec<u8>;

pub(super) struct Palette {
    rule: CheckedRule,
    painter: Painter,
    /// Paints live cells so that each pixel differs from empty space.
    stencil: Painter,
    has_walls: bool,
}

/// The pictures of one moment.
pub(super) struct Pictures {
    pub new: Png,
    /// The old board and the difference, if the old one is known.
    pub others: Option<[Png; 2]>,
}

impl Palette {
    pub fn new(rule: &CheckedRule, has_walls: bool) -> Self {
        let stark = Theme { cell: Some([255; 3]), background: Some([0; 3]), ..Theme::default() };
        Self {
            rule: rule.clone(),
            painter: Painter::new(&Theme { show_grid: true, ..Theme::default() }, rule),
            stencil: Painter::new(&stark, rule),
            has_walls,
        }
    }

    pub fn color(&self, state: State) -> Color {
        self.painter.state_color(state)
    }

    pub fn name(&self, state: State) -> String {
        self.rule.state_name(state).map_or(format!("state {state}"), str::to_owned)
    }

    /// Each name with its color.
    pub fn key(&self) -> Vec<(String, Color)> {
        let states = (0..self.rule.states()).map(|state| state as State);
        let mut key: Vec<_> = states.map(|state| (self.name(state), self.color(state))).collect();
        if self.has_walls {
            key.push(("wall".to_owned(), self.painter.wall_color()));
        }
        key
    }

    pub fn shot(&self, area: Option<Bounds>, limits: &Limits) -> Result<Shot> {
        self.painter.within(area.unwrap_or(Bounds::new(0, 0, 8, 8)), SIDE, limits)
    }

    pub fn pictures(
        &self,
        old: Option<&Board>,
        new: &Board,
        shot: &Shot,
        limits: &Limits,
    ) -> Result<Pictures> {
        let mut picture = self.painter.shoot(new, shot);
        let mut pictures = Pictures { new: encoded(&picture)?, others: None };
        if let Some(old) = old {
            // Where empty space itself differs, nearly every cell does.
            let space = |board: &Board| board.extent.size().map_or(board.background, |_| 0);
            if space(old) == space(new) {
                let differing = Panel::of(old, limits)?.difference(&Panel::of(new, limits)?);
                self.veil(&mut picture, differing, shot);
            }
            pictures.others = Some([encoded(&self.painter.shoot(old, shot))?, encoded(&picture)?]);
        }
        Ok(pictures)
    }

    /// Draws the veil over all of `picture` but the `differing` cells.
    fn veil(&self, picture: &mut Picture, differing: Cells, shot: &Shot) {
        let [marked, blank] = [differing, Cells::default()].map(|cells| {
            self.stencil.shoot(&board_of(Panel { cells, ..Panel::default() }, 0), shot)
        });
        let width = picture.width;
        for (index, pixel) in picture.pixels.iter_mut().enumerate() {
            if marked.pixels[index] == blank.pixels[index] {
                let stripe = (index % width + index / width) / STRIPE % 2;
                *pixel = blend(VEIL[stripe], *pixel, SHEEN);
            }
        }
    }
}

/// Two boards of `rule` and their difference, each as PNG. Of large boards it shows the part where
/// they differ most, or else a few cells would be too small to see.
pub fn difference_pictures(
    rule: &CheckedRule,
    [first, second]: [&Board; 2],
    limits: &Limits,
) -> Result<[Vec<u8>; 3]> {
    let palette = Palette::new(rule, !second.walls.is_empty());
    let whole = with_margin(Bounds::union(first.frame(), second.frame()), second);
    let differing = Panel::of(first, limits)?.difference(&Panel::of(second, limits)?);
    let area = view_of(whole, &differing, LARGEST_PART, LARGEST_PART);
    let pictures =
        palette.pictures(Some(first), second, &palette.shot(Some(area), limits)?, limits)?;
    let [old, difference] = pictures.others.expect("an old board was given");
    Ok([old, pictures.new, difference])
}

/// The cells of `panel` on the plane, as differences from `background`.
pub(super) fn board_of(panel: Panel, background: State) -> Board {
    Board {
        extent: Extent::PLANE,
        generation: 0,
        background,
        content: panel.cells.into(),
        walls: panel.walls,
    }
}

fn encoded(picture: &Picture) -> Result<Png> {
    let mut png = Vec::new();
    picture.write_png(&mut png)?;
    Ok(png)
}
