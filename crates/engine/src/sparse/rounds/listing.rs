//! The sparse engine's cells as lists, and changes to them between rounds.

use super::{PRUNING_SLACK, Sparse};
use crate::engine::Engine;
use crate::sparse::plane::Lone;
use crate::sparse::tiling::{Tile, TileId, Tiling};
use rulelab_core::{Bounds, LiveCell, Point, Result};

/// What a [`Plane`](crate::Plane) needs of its engine. Lists may be in any order.
pub(in crate::sparse) trait Listing: Engine {
    fn clear(&mut self);
    /// State 0 takes a cell away.
    fn edit(&mut self, cells: &[LiveCell]) -> Result<()>;
    fn list(&mut self) -> Vec<LiveCell>;
    fn population(&mut self) -> u64;
    fn gap_around(&mut self, area: Bounds) -> u64;
    fn lone_patterns(&mut self) -> Vec<Lone>;
}

/// The gap between `area` and the nearest of the tiles at these corners.
fn least_gap(area: Bounds, corners: impl Iterator<Item = Point>, side: i64) -> u64 {
    let first = area.corner();
    let end = Point::new(area.right() as i64, area.bottom() as i64);
    let gap =
        |Point { x, y }| (x - end.x).max(first.x - x - side).max(y - end.y).max(first.y - y - side);
    corners.map(gap).min().unwrap_or(i64::MAX).max(0) as u64
}

/// The ids and the corners of the tiles that have cells.
fn occupied(tiles: &[Tile], populations: &[u32]) -> impl Iterator<Item = (TileId, Point)> {
    let all = (0..).zip(tiles).zip(populations);
    all.filter(|&(_, &population)| population > 0).map(|((id, tile), _)| (id, tile.corner))
}

impl<T: Tiling> Listing for Sparse<T> {
    fn clear(&mut self) {
        self.tiles.clear();
        self.now.clear();
        self.before.clear();
        self.index.clear();
        // Or one large pattern would slow all that follow it.
        self.index.shrink_to(PRUNING_SLACK);
        self.free.clear();
        self.queue.resize(0);
        self.jump = 0;
        self.prune_at = PRUNING_SLACK;
        // The one that stands for any that is missing.
        self.add_tile();
    }

    fn edit(&mut self, cells: &[LiveCell]) -> Result<()> {
        let side = self.tiling.side();
        let corner_of = |cell: &LiveCell| {
            Point::new(cell.x - cell.x.rem_euclid(side), cell.y - cell.y.rem_euclid(side))
        };
        // A first round steps every tile anyway.
        let is_running = self.jump != 0;
        for run in cells.chunk_by(|one, next| corner_of(one) == corner_of(next)) {
            let corner = corner_of(&run[0]);
            let id = match self.index.get(&corner) {
                Some(&id) => id,
                None => self.create(corner)?,
            };
            // Both for the tiles that saw the old cells, and for those that will see the new.
            if is_running {
                self.force(id)?;
            }
            let words = self.now.tile_mut(id, &self.tiling);
            for cell in run {
                self.tiling.set(
                    words,
                    (cell.x - corner.x) as usize,
                    (cell.y - corner.y) as usize,
                    cell.state,
                );
            }
            if is_running {
                self.force(id)?;
            }
        }
        self.was_edited = true;
        Ok(())
    }

    fn list(&mut self) -> Vec<LiveCell> {
        let mut cells = Vec::with_capacity(self.population() as usize);
        for (id, corner) in occupied(&self.tiles, self.now.populations()) {
            self.tiling.list(self.now.tile(id, &self.tiling), corner, &mut cells);
        }
        cells
    }

    fn population(&mut self) -> u64 {
        self.setup.options.isa.vectorize(
            #[inline(always)]
            || self.now.count(&self.tiling, &mut self.due),
        )
    }

    fn gap_around(&mut self, area: Bounds) -> u64 {
        self.population();
        let corners = occupied(&self.tiles, self.now.populations()).map(|(_, corner)| corner);
        least_gap(area, corners, self.tiling.side())
    }

    fn lone_patterns(&mut self) -> Vec<Lone> {
        self.population();
        self.queue.list(&mut self.due);
        let populations = self.now.populations();
        let mut found = Vec::new();
        for &id in &self.due {
            let Tile { corner, around, .. } = self.tiles[id as usize];
            let own = populations[id as usize];
            if own == 0 || around.iter().map(|&near| populations[near as usize]).sum::<u32>() > own
            {
                continue;
            }
            let mut cells = Vec::with_capacity(own as usize);
            self.tiling.list(self.now.tile(id, &self.tiling), corner, &mut cells);
            let area = LiveCell::bounds(&cells).expect("the tile has cells");
            let others = occupied(&self.tiles, populations).filter(|&(other, _)| other != id);
            let gap = least_gap(area, others.map(|(_, corner)| corner), self.tiling.side());
            found.push(Lone { cells, gap });
        }
        found
    }
}
