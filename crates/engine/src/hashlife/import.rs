//! From the board's quadtrees, with leaves of 8 x 8, to HashLife's own, whose leaves also hold the
//! walls.

use super::leaves::Form;
use super::small_leaves::{PLANES_IN_LAYER, layer_of};
use super::square::{
    EMPTY, EMPTY_LEAF, Id, LEAF_LEVEL, LeafPlane, QUARTERS, opposite, start_in_leaf,
};
use super::store::Store;
use rulelab_core::{Limits, Node, NodeId, Quadtree, Result, map_bytes};
use rustc_hash::FxHashMap;

/// The root, and its level.
pub(super) fn import(
    store: &mut Store,
    cells: &Quadtree,
    walls: &Quadtree,
    form: Form,
    limits: &Limits,
) -> Result<(Id, u8)> {
    let level = root_of(cells).level().max(root_of(walls).level()).max(LEAF_LEVEL + 1) + 1;
    let mut importer = Importer { store, cells, walls, form, limits, known: FxHashMap::default() };
    let mut quarters = [EMPTY; 4];
    for quarter in QUARTERS {
        let cells = Square::of_plane(cells, quarter);
        let walls = Square::of_plane(walls, quarter);
        quarters[quarter] = importer.square(Layers { cells, walls }, level - 1)?;
    }
    Ok((store.branch(quarters), level))
}

fn root_of(tree: &Quadtree) -> &Node {
    &tree.nodes()[tree.root() as usize]
}

/// A node, perhaps as one corner of a larger square that is otherwise empty.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Square {
    node: NodeId,
    /// Which quarter holds the node while the square is larger than it.
    corner: usize,
}

impl Square {
    const EMPTY: Self = Self { node: 0, corner: 0 };

    /// A quarter of the plane, whose cells lie in the corner nearest the middle.
    fn of_plane(tree: &Quadtree, quarter: usize) -> Self {
        match root_of(tree) {
            Node::Branch(_, quarters) => {
                Self { node: quarters[quarter], corner: opposite(quarter) }
            }
            Node::Leaf(_) => Self::EMPTY,
        }
    }

    fn is_empty(self) -> bool {
        self.node == Self::EMPTY.node
    }

    fn quarter(self, tree: &Quadtree, level: u8, quarter: usize) -> Self {
        match tree.nodes()[self.node as usize] {
            Node::Branch(own_level, quarters) if own_level == level => {
                Self { node: quarters[quarter], corner: 0 }
            }
            _ if quarter == self.corner => self,
            _ => Self::EMPTY,
        }
    }

    /// The planes of a square of 8 x 8.
    fn words(self, tree: &Quadtree) -> &[u64] {
        match &tree.nodes()[self.node as usize] {
            Node::Leaf(words) => words,
            Node::Branch(..) => &[],
        }
    }

    /// Writes a square of 8 x 8 as one quarter of a leaf's planes.
    fn write(self, tree: &Quadtree, quarter: usize, planes: &mut [LeafPlane]) {
        let (x, y) = start_in_leaf(quarter);
        for (plane, word) in planes.iter_mut().zip(self.words(tree)) {
            for (row, byte) in plane[y..].iter_mut().zip(word.to_le_bytes()) {
                *row |= u16::from(byte) << x;
            }
        }
    }
}

/// The same square of both trees.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Layers {
    cells: Square,
    walls: Square,
}

struct Importer<'a> {
    store: &'a mut Store,
    cells: &'a Quadtree,
    walls: &'a Quadtree,
    form: Form,
    limits: &'a Limits,
    /// By square and level.
    known: FxHashMap<(Layers, u8), Id>,
}

impl Importer<'_> {
    fn square(&mut self, layers: Layers, level: u8) -> Result<Id> {
        if layers.cells.is_empty() && layers.walls.is_empty() {
            return Ok(EMPTY);
        }
        if let Some(&id) = self.known.get(&(layers, level)) {
            return Ok(id);
        }

        let quarters = QUARTERS.map(|quarter| Layers {
            cells: layers.cells.quarter(self.cells, level, quarter),
            walls: layers.walls.quarter(self.walls, level, quarter),
        });
        let id = if level == self.form.level() {
            self.leaf(layers, quarters)
        } else {
            let mut ids = [EMPTY; 4];
            for (id, quarter) in ids.iter_mut().zip(quarters) {
                *id = self.square(quarter, level - 1)?;
            }
            self.store.branch(ids)
        };
        let bytes = self.store.bytes() as u128 + map_bytes(&self.known, 1);
        self.limits.check_total(bytes, "the pattern's quadtree")?;
        self.known.insert((layers, level), id);
        Ok(id)
    }

    fn leaf(&mut self, whole: Layers, quarters: [Layers; 4]) -> Id {
        let mut planes = EMPTY_LEAF;
        match self.form {
            Form::Planes(state_planes) => {
                for (quarter, layers) in quarters.iter().enumerate() {
                    layers.cells.write(self.cells, quarter, &mut planes);
                    layers.walls.write(self.walls, quarter, &mut planes[state_planes..]);
                }
            }
            Form::Bytes => {
                let (layers, _) = planes.as_chunks_mut::<PLANES_IN_LAYER>();
                layers[0] = layer_of(whole.cells.words(self.cells));
                layers[1] = layer_of(whole.walls.words(self.walls));
            }
        }
        self.store.leaf(&planes[..self.store.plane_count()])
    }
}
