//! The changes that a user can ask for.

use crate::piece::{Piece, Transform};
use rulelab_core::{Point, State};
use rulelab_workbench::rule_sheet::Sheet;
use rulelab_workbench::spec::Size;
use std::sync::Arc;

/// What drawing leaves in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    /// A state of the rule. State 0 erases walls too.
    State(State),
    /// A wall.
    Wall,
}

/// A change to the board that can be undone.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Paints a cell, or empties it if it is painted so already.
    Toggle(Point, Brush),
    /// Paints cells. Those off the board are skipped.
    Draw {
        /// The cells.
        cells: Vec<Point>,
        /// What to leave in them.
        brush: Brush,
        /// Whether this goes on with the last stroke, so that both are undone together.
        continues: bool,
    },
    /// Puts a named pattern around a cell.
    Pattern(String, Point, Brush),
    /// Puts a piece around a cell.
    Place {
        /// The piece.
        piece: Arc<Piece>,
        /// The cell.
        middle: Point,
        /// It colors a piece of two states.
        brush: Brush,
        /// Whether the board first takes the piece's own rule.
        adopts_rule: bool,
    },
    /// Changes what is selected, if anything is.
    Selection(SelectionEdit),
    /// Removes every cell and wall.
    Clear,
    /// Replaces the cells with a soup from the next seed. Walls stay.
    Reseed,
    /// Changes the rule, and the topology too if a `:suffix` names one.
    Rule(String),
    /// Changes the topology. One whose name holds no size takes this width and height.
    Topology(String, Size),
    /// Goes to the same rule with other parameters.
    Tune {
        /// Its name with them.
        name: String,
        /// Whether this goes on with the last drag of a slider, so that both are undone together.
        continues: bool,
    },
    /// Goes back to the start of the run, under the rule and the topology as they are now.
    Reset,
    /// Flips the entry of a sheet at this index, and goes back to the start.
    Flip(Arc<Sheet>, usize),
    /// Runs this rule beside the board's own, from the start.
    Compare(String),
    /// Runs the board alone again.
    StopComparing,
}

/// A change to the selected cells and walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelectionEdit {
    /// Removes them.
    Clear,
    /// Removes all others.
    ClearOutside,
    /// Replaces the cells with a soup. Walls stay.
    Fill,
    /// Moves them by so much, or as far as the board allows.
    Move(Point),
    /// Turns or mirrors them about their middle.
    Transform(Transform),
}

impl Edit {
    /// Whether it is undone together with the edit before.
    pub(crate) fn continues(&self) -> bool {
        matches!(self, Self::Draw { continues: true, .. } | Self::Tune { continues: true, .. })
    }

    /// Whether the run is then made again, up to the generation that it had reached.
    pub(crate) fn reruns(&self) -> bool {
        matches!(self, Self::Flip(..) | Self::Compare(_))
    }
}

/// The cells from one to the other, both included, with no gaps.
pub fn line(from: Point, to: Point) -> Vec<Point> {
    /// A drag across a far zoomed-out screen would otherwise exhaust the memory.
    const LONGEST: i128 = 1 << 16;

    let dx = i128::from(to.x) - i128::from(from.x);
    let dy = i128::from(to.y) - i128::from(from.y);
    let steps = dx.abs().max(dy.abs()).min(LONGEST);
    let along = |start: i64, span: i128, step: i128| {
        // This is `span * step / steps`, rounded to the nearest cell.
        let offset = (2 * span * step + steps).div_euclid(2 * steps.max(1));
        (i128::from(start) + offset) as i64
    };
    (0..=steps).map(|step| Point::new(along(from.x, dx, step), along(from.y, dy, step))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_has_both_ends_and_no_gaps() {
        let cells = |from, to| line(from, to).iter().map(|at| (at.x, at.y)).collect::<Vec<_>>();
        let origin = Point::new(0, 0);
        assert_eq!(cells(origin, origin), [(0, 0)]);
        assert_eq!(cells(origin, Point::new(-3, 1)), [(0, 0), (-1, 0), (-2, 1), (-3, 1)]);
        assert_eq!(cells(origin, Point::new(1 << 58, 0)).last(), Some(&(1 << 58, 0)));
    }
}
