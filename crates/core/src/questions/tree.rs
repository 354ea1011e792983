//! The runs of a rule so far, as a tree of questions.

use super::case::Step;
use super::question::{Facts, Question, Verdict};
use rulelab_plugin::Error;
use rustc_hash::FxHashMap;

/// The index of a node. A child's is greater than its parent's.
pub type NodeId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    Ask(Question),
    Leaf(Verdict),
}

/// A node, and an answer to its question.
pub type Edge = (NodeId, i32);

#[derive(Clone, Default)]
pub struct Tree {
    /// The root comes first.
    pub nodes: Vec<Node>,
    /// By a node and its answer. Most of a sum's values never come up, so there is no list.
    pub children: FxHashMap<Edge, NodeId>,
}

/// What a walk through the tree found.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub verdict: Verdict,
    /// Whether the rule looked at a draw or a chance.
    pub by_luck: bool,
}

impl Tree {
    /// About what a node takes, with its edge and their room to grow.
    pub const BYTES_PER_NODE: u64 = 80;

    /// What the rule does with `facts`, if it has been run on a case with the same answers.
    pub fn walk(&self, facts: &Facts<'_>) -> Option<Outcome> {
        let mut id = 0;
        let mut by_luck = false;
        loop {
            match *self.nodes.get(id as usize)? {
                Node::Leaf(verdict) => return Some(Outcome { verdict, by_luck }),
                Node::Ask(question) => {
                    by_luck |= question.is_luck();
                    id = *self.children.get(&(id, facts.answer(question)))?;
                }
            }
        }
    }

    /// Adds a run. Its new nodes come last, and each is the child of the one before.
    pub fn insert(&mut self, steps: &[Step], verdict: Verdict) -> Result<(), Error> {
        let mut id = 0;
        for &(question, answer) in steps {
            self.put(id, Node::Ask(question))?;
            id = *self.children.entry((id, answer)).or_insert(self.nodes.len() as NodeId);
        }
        self.put(id, Node::Leaf(verdict))
    }

    fn put(&mut self, id: NodeId, node: Node) -> Result<(), Error> {
        match self.nodes.get(id as usize) {
            None => self.nodes.push(node),
            Some(known) if *known == node => {}
            Some(_) => {
                return Err(Error::new(
                    "it did two different things after the same answers, so it depends on \
                     something that it did not ask for; a random choice must come from `chance`",
                ));
            }
        }
        Ok(())
    }
}
