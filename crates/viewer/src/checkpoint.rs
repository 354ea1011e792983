//! A board with its rule and topology, at one moment of a session.

use crate::lineage::Lineage;
use rulelab_core::{Board, Bounds, Content, World, planes_for};
use rulelab_formats::Comment;
use rulelab_workbench::job::Job;
use std::sync::Arc;

/// The same cells under another rule, kept in step.
#[derive(Clone)]
pub(crate) struct Twin {
    pub world: World,
    pub board: Arc<Board>,
}

/// All that undoing brings back.
#[derive(Clone)]
pub(crate) struct Checkpoint {
    pub world: World,
    pub board: Arc<Board>,
    /// The rule as the user wrote it, which is what finds its file again.
    pub rule_as_written: String,
    pub comments: Arc<[Comment]>,
    /// Differs after each edit, so that undoing back to what was saved counts as saved.
    pub revision: u64,
    pub selection: Option<Bounds>,
    pub twin: Option<Twin>,
    pub lineage: Lineage,
}

impl Checkpoint {
    /// About how much memory its own boards hold.
    pub fn bytes(&self) -> u128 {
        let twin = self.twin.as_ref().map_or(0, |twin| bytes_of(&twin.board, &twin.world));
        bytes_of(&self.board, &self.world) + twin
    }

    /// Its board, for an experiment.
    pub fn job(&self) -> Job {
        let job = Job::new(self.world.clone(), (*self.board).clone());
        Job { comments: self.comments.to_vec(), ..job }
    }
}

impl Twin {
    pub fn job(&self) -> Job {
        Job::new(self.world.clone(), (*self.board).clone())
    }
}

fn bytes_of(board: &Board, world: &World) -> u128 {
    let cells = match &board.content {
        Content::Cells(cells) => cells.bytes(planes_for(world.rule().states())),
        Content::Tree(tree) => size_of_val(tree.nodes()) as u128,
    };
    cells + board.walls.bytes(1)
}
