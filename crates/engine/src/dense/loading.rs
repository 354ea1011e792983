//! Fills new buffers of bit planes.

use super::frame::Frame;
use super::geometry::Geometry;
use crate::kernel::Words;
use crate::setup::Setup;
use rulelab_core::Cells;
use std::ops::Range;

/// A new buffer with the planes of `cells` as its `planes`.
pub(super) fn load(cells: &Cells, frame: Frame, geometry: Geometry, planes: Range<usize>) -> Words {
    let mut words = Words::zeroed(geometry.buffer_length(frame.columns()));
    for column in 0..frame.columns() {
        for (from, to) in planes.clone().enumerate() {
            let plane = &mut words[geometry.index(column as isize, to, 0)..];
            for piece in frame.pieces(column) {
                piece.write(plane, |corner, words| cells.read_column(from, corner, words));
            }
        }
    }
    words
}

/// A new buffer of the given planes, with all that stays the same from step to step.
pub(super) fn load_given(setup: &Setup, frame: Frame, geometry: Geometry) -> Words {
    let mut words = load(&setup.walls, frame, geometry, setup.given.planes()..geometry.planes);
    for column in 0..frame.columns() {
        for index in setup.given.place_planes() {
            let plane = &mut words[geometry.index(column as isize, index, 0)..];
            for piece in frame.pieces(column) {
                piece.write(plane, |corner, words| setup.given.fill_place(index, corner, words));
            }
        }
    }
    words
}
