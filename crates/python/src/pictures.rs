//! Boards and frames as a notebook shows them.

use crate::request::Request;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use rulelab_core::{Board, Bounds, Cells, CheckedRule, Extent, Limits, Point, Result};
use rulelab_render::{Animation, Painter, Picture, Theme};
use rulelab_runner::output::with_margin;

/// The longest side of a picture, in pixels.
const SIDE: u32 = 512;
const FRAME_SECONDS: f64 = 0.1;

fn painter(rule: &CheckedRule) -> Painter {
    Painter::new(&Theme::default(), rule)
}

/// How the bytes of a run's frames are drawn.
#[pyclass(frozen, module = "rulelab._native")]
pub struct Looks {
    pub rule: CheckedRule,
    /// The top left cell's place, which decides its shape on a lattice.
    pub corner: Point,
}

impl Looks {
    pub fn picture(rule: &CheckedRule, board: &Board, limits: &Limits) -> Result<Picture> {
        let painter = painter(rule);
        Ok(painter.shoot(board, &painter.within(with_margin(board.frame(), board), SIDE, limits)?))
    }

    /// Any byte that is no state is a wall.
    fn board(&self, bytes: &[u8], width: usize) -> Board {
        let is_state = |byte: u8| usize::from(byte) < self.rule.states();
        let mut cells = Cells::default();
        let mut walls = Cells::default();
        for (row, y) in bytes.chunks(width).zip(self.corner.y..) {
            let start = Point::new(self.corner.x, y);
            let states = row.iter().map(|&byte| if is_state(byte) { byte } else { 0 });
            cells.write_row(start, &Vec::from_iter(states));
            walls.write_row(
                start,
                &Vec::from_iter(row.iter().map(|&byte| u8::from(!is_state(byte)))),
            );
        }
        Board { extent: Extent::PLANE, generation: 0, background: 0, content: cells.into(), walls }
    }

    fn draw(&self, bytes: &[u8], [height, width]: [usize; 2], limits: &Limits) -> Result<Vec<u8>> {
        let Point { x, y } = self.corner;
        let painter = painter(&self.rule);
        let shot = painter.within(Bounds::new(x, y, width as i64, height as i64), SIDE, limits)?;
        let mut animation = Animation::new(Vec::new(), shot.width(), shot.height(), FRAME_SECONDS)?;
        for frame in bytes.chunks(height * width) {
            animation.push(&painter.shoot(&self.board(frame, width), &shot))?;
        }
        animation.finish()
    }
}

#[pymethods]
impl Looks {
    /// A GIF of frames that each have this height and width.
    fn gif(
        own: Py<Self>,
        py: Python<'_>,
        request: Request,
        bytes: PyBackedBytes,
        shape: [usize; 2],
    ) -> PyResult<Vec<u8>> {
        request
            .execute(py, move |call| own.get().draw(&bytes, shape, &call.workbench.options.limits))
    }
}
