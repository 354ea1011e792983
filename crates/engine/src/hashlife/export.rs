//! From HashLife's squares to the board's quadtree, with leaves of 8 x 8.

use super::leaves::Form;
use super::small_leaves::words_of;
use super::square::{EMPTY, Id, QUARTERS, start_in_leaf};
use super::store::Store;
use rulelab_core::{Limits, NodeId, Quadtree, Result, State, TreeBuilder, map_bytes};
use rustc_hash::FxHashMap;

/// The cells under `root`, without the walls.
pub(super) fn export(
    store: &Store,
    root: Id,
    level: u8,
    form: Form,
    limits: &Limits,
) -> Result<Quadtree> {
    let mut exporter = Exporter {
        store,
        form,
        limits,
        builder: TreeBuilder::default(),
        known: FxHashMap::default(),
    };
    let root = exporter.square(root, level)?;
    Ok(exporter.builder.finish(root))
}

struct Exporter<'a> {
    store: &'a Store,
    form: Form,
    limits: &'a Limits,
    builder: TreeBuilder,
    known: FxHashMap<Id, NodeId>,
}

impl Exporter<'_> {
    fn square(&mut self, id: Id, level: u8) -> Result<NodeId> {
        if let Some(&node) = self.known.get(&id) {
            return Ok(node);
        }
        self.builder.check_memory(map_bytes(&self.known, 1), self.limits)?;
        let node = match self.form {
            _ if id == EMPTY => self.builder.branch(level, [0; 4]),
            form if level > form.level() => {
                let mut nodes = [0; 4];
                for (node, quarter) in nodes.iter_mut().zip(self.store.quarters(id)) {
                    *node = self.square(quarter, level - 1)?;
                }
                self.builder.branch(level, nodes)
            }
            Form::Planes(count) => {
                let nodes = QUARTERS.map(|quarter| self.quarter_of_leaf(id, count, quarter));
                self.builder.branch(level, nodes)
            }
            Form::Bytes => self.builder.leaf(&words_of(self.store.planes(id))),
        };
        self.known.insert(id, node);
        Ok(node)
    }

    fn quarter_of_leaf(&mut self, leaf: Id, planes: usize, quarter: usize) -> NodeId {
        let (x, y) = start_in_leaf(quarter);
        let mut words = [0; State::BITS as usize];
        for (word, plane) in words.iter_mut().zip(&self.store.planes(leaf)[..planes]) {
            *word = u64::from_le_bytes(std::array::from_fn(|row| (plane[y + row] >> x) as u8));
        }
        self.builder.leaf(&words)
    }
}
