//! What stays the same while a board runs.

use crate::compile::Compiled;
use crate::given::Given;
use crate::kernel::{Columns, Kernel, Layout};
use crate::options::Options;
use rulelab_core::{Cells, Generation, Limits, World, planes_for};
use std::sync::Arc;

pub(crate) struct Setup {
    pub world: World,
    pub walls: Cells,
    pub options: Options,
    /// The rule for each phase of its period and of the background's cycle.
    pub phases: Vec<Arc<Compiled>>,
    pub given: Given,
}

impl Setup {
    pub fn new(world: &World, walls: Cells, options: Options, phases: Vec<Arc<Compiled>>) -> Self {
        Self { given: Given::of(world.rule()), world: world.clone(), walls, options, phases }
    }

    pub fn phase(&self, generation: Generation) -> usize {
        // Most rules have one phase, and dividing 128 bits is slow.
        if self.phases.len() == 1 {
            0
        } else {
            (generation % self.phases.len() as Generation) as usize
        }
    }

    /// The bits in a state.
    pub fn planes(&self) -> usize {
        planes_for(self.world.rule().states())
    }

    pub fn range(&self) -> usize {
        self.world.rule().range()
    }

    pub fn limits(&self) -> &Limits {
        &self.options.limits
    }

    pub fn has_walls(&self) -> bool {
        !self.walls.is_empty()
    }

    pub fn has_circuits(&self) -> bool {
        self.phases.iter().all(|phase| phase.circuit.is_some())
    }

    /// Whether bit planes are quicker than a byte to a cell.
    pub fn prefers_bits(&self) -> bool {
        let gates_in_a_look_up = self.options.isa.gates_in_a_look_up();
        let is_slow =
            |phase: &Arc<Compiled>| phase.can_look_up() && phase.gates > gates_in_a_look_up;
        self.has_circuits() && !self.phases.iter().all(is_slow)
    }

    /// Whether each cell is looked up in one table, at every place and time.
    pub fn looks_up(&self) -> bool {
        matches!(&self.phases[..], [phase] if phase.can_look_up()) && !self.prefers_bits()
    }

    /// For each phase, the kernel for a column with nothing beside it and planes `stride` apart.
    pub fn lone_kernels(&self, stride: usize) -> Vec<Arc<Kernel>> {
        let layout = Layout { stride, columns: Columns::Alone, walls: self.has_walls() };
        self.phases.iter().map(|phase| phase.kernel(layout, self.options.isa)).collect()
    }
}
