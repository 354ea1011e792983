//! Tells what a cluster of cells is, by running it alone the first time that it is seen.
//!
//! What is remembered saves time, and never changes what [`Known::find`] answers.

use super::namer::{Namer, prefix};
use super::object::{Object, Placed};
use super::periodic::{Alone, Periodic};
use super::separate::separate;
use rulelab_core::{Cells, Generation, LiveCell, Point, Result, World};
use rulelab_engine::Options;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The time to take a cluster apart grows with the square of its cells.
pub(crate) const MOST_IN_A_CLUSTER: usize = 2000;
/// A larger cluster that is no object is not likely to come again.
const LARGEST_SPARK: usize = 64;
/// All is forgotten when it takes this many bytes, or a third of the memory.
const MOST_BYTES: u64 = 64 << 20;

/// Cells that lie at the origin, at a phase of the world.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Shape {
    cells: Vec<LiveCell>,
    generation: Generation,
}

enum Answer {
    Object(Arc<Object>),
    /// It does not come back in so many steps.
    NotWithin(u64),
}

pub(crate) struct Known {
    alone: Alone,
    namer: Namer,
    answers: FxHashMap<Shape, Answer>,
    /// By the phase of an object that sorts first, so that its others need no work.
    codes: FxHashMap<Shape, Vec<String>>,
    bytes: u64,
    most_bytes: u64,
    /// Room for the shape that is looked up.
    shape: Shape,
}

impl Known {
    /// `horizon` is about how many steps will be taken in all; it affects only speed.
    pub fn new(world: &World, horizon: Generation, options: &Options) -> Result<Self> {
        // A part each for what is remembered, for the run of a cluster, and for its phases.
        let options = Options { limits: options.limits.shared_by(3), ..options.clone() };
        Ok(Self {
            alone: Alone::new(world, horizon, &options)?,
            namer: Namer::of(world.rule())?,
            answers: FxHashMap::default(),
            codes: FxHashMap::default(),
            bytes: 0,
            most_bytes: MOST_BYTES.min(options.limits.memory_for_board()),
            shape: Shape::default(),
        })
    }

    pub fn range(&self) -> usize {
        self.alone.world.rule().range()
    }

    /// The object that `cells` are at `generation`, if they come back within `longest_period`.
    pub fn find(
        &mut self,
        cells: &[LiveCell],
        generation: Generation,
        longest_period: u64,
    ) -> Result<Option<Placed>> {
        let origin = self.take_shape(cells, generation);
        let object = match self.answers.get(&self.shape) {
            Some(Answer::Object(object)) => Some(object.clone()),
            Some(&Answer::NotWithin(tried)) if tried >= longest_period => None,
            _ => self.learn(self.shape.clone(), longest_period)?,
        };
        // A longer period would not have been found just now.
        let object = object.filter(|object| object.period() <= longest_period);
        Ok(object.map(|object| Placed::new(object, origin)))
    }

    /// The object that `cells` are at the start of the world's period, if that is remembered.
    pub fn recall(&mut self, cells: &[LiveCell]) -> Option<Placed> {
        let origin = self.take_shape(cells, 0);
        match self.answers.get(&self.shape)? {
            Answer::Object(object) => Some(Placed::new(object.clone(), origin)),
            Answer::NotWithin(_) => None,
        }
    }

    /// Makes the shape that of `cells`, and gives their origin.
    fn take_shape(&mut self, cells: &[LiveCell], generation: Generation) -> Point {
        let origin = self.alone.origin(cells);
        self.shape.cells.clear();
        self.shape.cells.extend(cells.iter().map(|cell| cell.moved(-origin.x, -origin.y)));
        // Dividing 128 bits is slow.
        self.shape.generation = match generation {
            0 => 0,
            _ => generation % self.alone.world.phases() as Generation,
        };
        origin
    }

    fn learn(&mut self, shape: Shape, longest_period: u64) -> Result<Option<Arc<Object>>> {
        let Some(periodic) = self.alone.periodic(&shape.cells, shape.generation, longest_period)?
        else {
            if shape.cells.len() <= LARGEST_SPARK {
                self.make_room(&shape, 0);
                self.answers.insert(shape, Answer::NotWithin(longest_period));
            }
            return Ok(None);
        };
        let codes = self.codes(&periodic, shape.generation)?;
        let object = Arc::new(Object::new(periodic, codes));
        self.make_room(&shape, object.held_bytes());
        self.answers.insert(shape, Answer::Object(object.clone()));
        Ok(Some(object))
    }

    /// Makes room for an entry, of `shape` and `bytes` more.
    fn make_room(&mut self, shape: &Shape, bytes: usize) {
        // A table has three times its slots while it grows.
        let bytes =
            (bytes + size_of_val(&shape.cells[..]) + 4 * size_of::<(Shape, Answer)>()) as u64;
        if self.bytes + bytes > self.most_bytes {
            self.answers = FxHashMap::default();
            self.codes = FxHashMap::default();
            self.bytes = 0;
        }
        self.bytes += bytes;
    }

    /// The codes of the smallest objects that `whole` is made of.
    fn codes(&mut self, whole: &Periodic, generation: Generation) -> Result<Vec<String>> {
        let alike = whole.phases.iter().step_by(self.alone.world.phases());
        let cells = alike.map(|phase| self.alone.shape(phase)).min().unwrap_or_default();
        let first = Shape { cells, generation };
        if let Some(codes) = self.codes.get(&first) {
            return Ok(codes.clone());
        }
        // Where it can be split in several ways, the choice must not depend on the phase.
        let codes = self.split_and_name(&first.cells, generation, whole.phases.len() as u64)?;
        self.make_room(&first, codes.iter().map(|code| size_of::<String>() + code.len()).sum());
        self.codes.insert(first, codes.clone());
        Ok(codes)
    }

    fn split_and_name(
        &mut self,
        cells: &[LiveCell],
        generation: Generation,
        period: u64,
    ) -> Result<Vec<String>> {
        let whole = self.alone.periodic(cells, generation, period)?.expect("each phase comes back");
        let phases = whole.least_phases(&self.alone.world);
        if cells.len() > MOST_IN_A_CLUSTER {
            return Ok(vec![format!(
                "ov_{}",
                prefix(phases.len(), cells.len() as u64, whole.moves())
            )]);
        }
        let parts = separate(&mut self.alone, &whole, generation)?;
        if parts.len() == 1 {
            let phases: Vec<Cells> = phases.iter().map(|phase| Cells::of_list(phase)).collect();
            return Ok(vec![self.namer.code(&phases, whole.moves())]);
        }
        let mut codes = Vec::new();
        for part in parts {
            // Its own period may be shorter.
            if let Some(own) = self.alone.periodic(&part, generation, period)? {
                codes.extend(self.codes(&own, generation)?);
            }
        }
        Ok(codes)
    }
}
