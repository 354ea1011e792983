//! A board at one generation: its cells, its walls, and what can be measured of them.

mod bounds;
mod cells;
mod content;
mod hash;
mod live_cell;
mod node;
mod quadtree;
mod rows;
pub(crate) mod tile;
mod tree_builder;

pub use bounds::Bounds;
pub use cells::Cells;
pub use content::Content;
pub use hash::Hash;
pub use live_cell::LiveCell;
pub use node::{Node, NodeId};
pub use quadtree::Quadtree;
pub use rows::{RowWriter, Run};
pub use tile::{BitPlane, TILE, planes_for};
pub use tree_builder::TreeBuilder;

use crate::generation::Generation;
use num_bigint::BigUint;
use rulelab_plugin::{Extent, State};
use std::borrow::Cow;

/// A board at one generation.
#[derive(Clone, Debug)]
pub struct Board {
    /// The size.
    pub extent: Extent,
    /// Which generation this is.
    pub generation: Generation,
    /// The state of empty space now: 0 except under birth on 0.
    pub background: State,
    /// True states on a bounded board, and differences from the background on an infinite one.
    /// A wall's cell is 0.
    pub content: Content,
    /// State 1 where there is a wall.
    pub walls: Cells,
}

impl Board {
    /// The cells that differ from the background, as Golly shows and stores them.
    pub fn foreground(&self) -> Cow<'_, Content> {
        // Only a bounded board holds true states.
        if self.background != 0
            && let Some(size) = self.extent.size()
            && let Content::Cells(cells) = &self.content
        {
            return Cow::Owned(cells.swapped_with_zero(self.background, size, &self.walls).into());
        }
        Cow::Borrowed(&self.content)
    }

    /// The [`foreground`](Self::foreground) in parts, so that measuring it takes no whole copy.
    fn foreground_parts(&self) -> Box<dyn Iterator<Item = Content> + '_> {
        if self.background != 0
            && let Some(size) = self.extent.size()
            && let Content::Cells(cells) = &self.content
        {
            let bands = cells.swapped_bands(self.background, size, &self.walls);
            return Box::new(bands.map(Content::Cells));
        }
        Box::new(std::iter::once(self.content.clone()))
    }

    /// Roughly the bytes that the cells and walls take.
    #[doc(hidden)]
    pub fn held_bytes(&self) -> u128 {
        self.content.held_bytes() + self.walls.held_bytes()
    }

    /// How many cells differ from the background. Walls do not count.
    pub fn population(&self) -> BigUint {
        let population = |part| match part {
            Content::Cells(cells) => cells.population().into(),
            Content::Tree(tree) => tree.population(None),
        };
        self.foreground_parts().map(population).sum()
    }

    /// How many cells are in each true state below `states`, with 0 for the background's.
    pub fn population_by_state(&self, states: usize) -> Vec<BigUint> {
        let mut counts = vec![BigUint::ZERO; states];
        for part in self.foreground_parts() {
            match part {
                Content::Cells(cells) => {
                    for (count, more) in counts.iter_mut().zip(cells.count_by_state()) {
                        *count += more;
                    }
                }
                Content::Tree(tree) => {
                    for (state, count) in counts.iter_mut().enumerate().skip(1) {
                        *count += tree.population(Some(state as State));
                    }
                }
            }
        }
        // The foreground has these two states exchanged.
        counts.swap(0, self.background.into());
        counts
    }

    /// The smallest rectangle that holds the population.
    pub fn bounds(&self) -> Option<Bounds> {
        self.foreground_parts().map(|part| part.bounds()).fold(None, Bounds::union)
    }

    /// The whole of each finite axis, and as much of each infinite one as holds cells or walls.
    pub fn frame(&self) -> Option<Bounds> {
        if let Some((width, height)) = self.extent.size() {
            return Some(Bounds::new(0, 0, width, height));
        }
        let mut frame = Bounds::union(self.content.bounds(), self.walls.bounds())?;
        if let Some(width) = self.extent.width {
            frame.x = 0;
            frame.width = width.into();
        }
        if let Some(height) = self.extent.height {
            frame.y = 0;
            frame.height = height.into();
        }
        Some(frame)
    }

    /// The hash of the stored cells and their positions.
    pub fn hash(&self) -> Hash {
        match &self.content {
            Content::Cells(cells) => cells.hash(),
            Content::Tree(tree) => tree.hash(),
        }
    }
}
