//! A starting board, and the check that all engines agree on it.

use rulelab_core::random::soup;
use rulelab_core::{BuiltInTopology, Cells, CheckedRule, Generation, Point, World};
use rulelab_engine::{EngineKind, Isa, KernelCounts, Options, Simulation, Tuning};

/// A soup uses only the states below this.
const SOUP_STATES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Walls {
    None,
    Scattered,
}

/// A topology in Golly's notation, and the size of the soup on it.
#[derive(Clone, Debug)]
pub struct Area {
    pub topology: String,
    pub width: u32,
    pub height: u32,
}

impl Area {
    pub fn new(topology: impl Into<String>, width: u32, height: u32) -> Self {
        Self { topology: topology.into(), width, height }
    }

    pub fn plane(side: u32) -> Self {
        Self::new("P0,0", side, side)
    }
}

pub fn with(engine: EngineKind) -> Options {
    Options { engine, ..Options::default() }
}

pub struct Case {
    pub world: World,
    pub cells: Cells,
    pub walls: Cells,
    /// Whether the rule is one that always compiles to a circuit.
    pub needs_circuit: bool,
}

impl Case {
    pub fn soup(rule: CheckedRule, area: &Area, walls: Walls, seed: u64) -> Self {
        let states: Vec<u8> = (1..rule.states().min(SOUP_STATES) as u8).collect();
        let topology = BuiltInTopology::spelled(&area.topology).unwrap().unwrap();
        let world = World::new(rule, topology.into(), seed).unwrap();

        // Walls cannot stand in a background that is alive.
        let has_walls = walls == Walls::Scattered && world.stored_background().is_empty();
        let walls =
            soup(seed + 1, if has_walls { 0.1 } else { 0.0 }, area.width, area.height, &[1]);
        let mut cells = soup(seed, 0.4, area.width, area.height, &states);
        cells.clear(&walls);

        // On an infinite axis the soup lies at negative coordinates, across the edges of tiles.
        let dx = if world.extent().width.is_none() { -13 } else { 0 };
        let dy = if world.extent().height.is_none() { -70 } else { 0 };
        Self { world, cells: cells.moved(dx, dy), walls: walls.moved(dx, dy), needs_circuit: false }
    }

    pub fn pattern(rule: CheckedRule, topology: &str, points: &[Point], seed: u64) -> Self {
        let cells = points.iter().map(|&point| (point, 1)).collect();
        Self { cells, ..Self::soup(rule, &Area::new(topology, 1, 1), Walls::None, seed) }
    }

    pub fn start(&self, options: &Options, horizon: Generation) -> Simulation {
        let board = self.world.board(self.cells.clone(), self.walls.clone(), 0);
        Simulation::new(&self.world, board, horizon, options).unwrap()
    }

    pub fn start_tuned(&self, options: &Options, tuning: Tuning) -> Simulation {
        let board = self.world.board(self.cells.clone(), self.walls.clone(), 0);
        Simulation::with_tuning(&self.world, board, self.horizon(), options, tuning).unwrap()
    }

    /// Half of the cases look long, and so get the thorough search for a circuit.
    fn horizon(&self) -> Generation {
        Generation::from(self.world.seed() % 2) << 30
    }

    /// The cells after each of `legs`.
    pub fn run(&self, options: &Options, legs: &[Generation]) -> Vec<Cells> {
        cells_after(&mut self.start(options, self.horizon()), legs)
    }

    pub fn assert_engines_agree(&self, legs: &[Generation]) {
        let expected = self.run(&with(EngineKind::Reference), legs);
        let shared = Options::default();
        for engine in [EngineKind::Dense, EngineKind::Sparse, EngineKind::HashLife] {
            if engine.objection(&self.world).is_some() {
                continue;
            }
            for isa in Isa::available() {
                let options = Options { engine, isa, ..shared.clone() };
                let mut simulation = self.start(&options, self.horizon());
                let found = cells_after(&mut simulation, legs);
                assert!(found == expected, "{engine:?} with {isa:?} on {:?}", self.world);
                self.assert_code_is_generated(isa, simulation.kernel_counts());
            }
        }
        for tuning in [Tuning::Timed, Tuning::Untimed, Tuning::Eager] {
            let found = cells_after(&mut self.start_tuned(&shared, tuning), legs);
            assert!(found == expected, "auto, {tuning:?}, on {:?}", self.world);
        }
    }

    /// The interpreter stands in when no code can be made, and gives the same cells. So only this
    /// notices when code generation is broken.
    pub fn assert_code_is_generated(&self, isa: Isa, counts: KernelCounts) {
        if isa.name() == "portable" {
            assert_eq!(counts.generated, 0);
        } else {
            assert_eq!(counts.interpreted, 0, "no code for {isa:?} on {:?}", self.world);
        }
        // An empty infinite board needs no kernel.
        if self.needs_circuit && !self.cells.is_empty() {
            assert!(counts.generated + counts.interpreted > 0, "no kernel on {:?}", self.world);
        }
    }
}

fn cells_after(simulation: &mut Simulation, legs: &[Generation]) -> Vec<Cells> {
    let mut boards = Vec::new();
    for &steps in legs {
        simulation.advance(steps).unwrap();
        let cells = simulation.cells().unwrap();
        assert_eq!(simulation.stored_population().unwrap(), cells.population());
        if let Some(counts) = simulation.counts_in_place() {
            let mut expected = vec![0; counts.len()];
            for (_, state) in cells.iter() {
                expected[usize::from(state)] += 1;
            }
            assert_eq!(counts, expected);
        }
        boards.push(cells);
    }
    boards
}
