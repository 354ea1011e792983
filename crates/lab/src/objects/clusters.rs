//! Groups cells that are near one another.

use super::links::Links;
use rulelab_core::{Cells, LiveCell, Point};
use std::collections::VecDeque;

/// Cells this many times the rule's range apart, or nearer, are taken for one object.
pub(crate) const CLUSTER_REACH: i64 = 4;

/// What a cell takes in a list and in [`tight_clusters`] of it.
pub(crate) const BYTES_PER_CELL: u128 = 4 * size_of::<LiveCell>() as u128;

/// Lays a grid of squares with this `side` over the cells, and groups those in touching squares.
pub(crate) fn clusters(cells: &Cells, side: i64) -> impl Iterator<Item = Cells> {
    let square_of = move |cell: Point| Point::new(cell.x.div_euclid(side), cell.y.div_euclid(side));
    // State 1 for each square whose cells are in no cluster yet.
    let mut squares: Cells = cells.iter().map(|(cell, _)| (square_of(cell), 1)).collect();
    cells.iter().filter_map(move |(cell, _)| {
        let square = square_of(cell);
        (squares.get(square) != 0).then(|| take_cluster(cells, side, &mut squares, square))
    })
}

/// Takes out the square `first` and all that touching squares lead to, and gives their cells.
fn take_cluster(cells: &Cells, side: i64, squares: &mut Cells, first: Point) -> Cells {
    let mut cluster = Cells::default();
    let mut row = vec![0; side as usize];
    let mut frontier = VecDeque::from([first]);
    squares.set(first, 0);
    while let Some(square) = frontier.pop_front() {
        for y in square.y * side..(square.y + 1) * side {
            let start = Point::new(square.x * side, y);
            cells.read_row(start, &mut row);
            cluster.write_row(start, &row);
        }
        for dy in -1..=1 {
            for dx in -1..=1 {
                let touching = Point::new(square.x + dx, square.y + dy);
                if squares.get(touching) != 0 {
                    squares.set(touching, 0);
                    frontier.push_back(touching);
                }
            }
        }
    }
    cluster
}

/// Groups the cells that a chain of steps joins, each of at most `reach` along both axes. The cells
/// are in order, and stay so within a group.
pub(crate) fn tight_clusters(cells: &[LiveCell], reach: i64) -> Vec<Vec<LiveCell>> {
    /// Most objects have no more cells than this.
    const USUAL_CELLS: usize = 8;

    let (columns, width) = close_columns(cells, reach);
    // The row and the index of each column's lowest cell so far. Any above it that is within reach
    // of a later cell is within reach of that one.
    let mut lowest = vec![(i64::MIN, 0); width];
    let mut links = Links::new(cells.len());
    for (index, (cell, column)) in cells.iter().zip(columns).enumerate() {
        for &(row, other) in &lowest[column - reach as usize..=column + reach as usize] {
            if row >= cell.y - reach {
                links.join(index, other);
            }
        }
        lowest[column] = (cell.y, index);
    }

    let (groups, count) = links.into_groups();
    let mut clusters: Vec<_> = (0..count).map(|_| Vec::with_capacity(USUAL_CELLS)).collect();
    for (&cell, group) in cells.iter().zip(groups) {
        clusters[group].push(cell);
    }
    clusters
}

/// The column of each cell once every gap is cut down to just over `reach`, and how many columns
/// there are then, with a margin of `reach` on both sides.
fn close_columns(cells: &[LiveCell], reach: i64) -> (Vec<usize>, usize) {
    let mut used: Vec<i64> = cells.iter().map(|cell| cell.x).collect();
    used.sort_unstable();
    used.dedup();

    let mut column = reach as usize;
    let mut closed = vec![column];
    for [left, right] in used.array_windows() {
        column += (right - left).min(reach + 1) as usize;
        closed.push(column);
    }
    let columns = cells.iter().map(|cell| closed[used.partition_point(|&x| x < cell.x)]);
    (columns.collect(), column + reach as usize + 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use rulelab_core::random::soup;

    #[test]
    fn a_cluster_is_all_that_a_chain_of_steps_leads_to() {
        for reach in 1..=4 {
            let cells = soup(7, 0.3 / (reach * reach) as f64, 60, 40, &[1]).listed();
            let is_near =
                |a: &LiveCell, b: &LiveCell| (a.x - b.x).abs().max((a.y - b.y).abs()) <= reach;
            let clusters = tight_clusters(&cells, reach);
            assert_eq!(clusters.concat().len(), cells.len());
            for cluster in clusters {
                let mut reached = vec![cluster[0]];
                while let Some(&next) = cells.iter().find(|cell| {
                    !reached.contains(cell) && reached.iter().any(|own| is_near(own, cell))
                }) {
                    reached.push(next);
                }
                reached.sort_unstable();
                assert_eq!(cluster, reached);
            }
        }
    }
}
