//! A board that is ready to run.

use crate::sampling::{Schedule, Silent, sample};
use rulelab_core::{Board, Bounds, Error, Generation, Limits, Result, World};
use rulelab_engine::{Options, Simulation};
use rulelab_formats::{Comment, Output};
use rulelab_lab::Start;

/// A board that is ready to run.
#[derive(Clone)]
pub struct Job {
    /// The rule, topology and seed.
    pub world: World,
    /// The first generation.
    pub board: Board,
    /// How many steps to advance, if anything says.
    pub generations: Option<Generation>,
    /// The CSV value of a wall.
    pub wall_value: i64,
    /// Whether the board was read from CSV, where that value counts.
    pub has_csv_input: bool,
    /// What people wrote about the patterns on the board.
    pub comments: Vec<Comment>,
    /// What the user should know.
    pub warnings: Vec<Error>,
}

impl Job {
    /// A board that came from no file.
    pub fn new(world: World, board: Board) -> Self {
        Self {
            wall_value: world.rule().states() as i64,
            world,
            board,
            generations: None,
            has_csv_input: false,
            comments: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// The start of an experiment.
    pub fn start<'a>(&'a self, options: &'a Options) -> Start<'a> {
        Start { world: &self.world, board: &self.board, options }
    }

    /// The first generation, to be written to a file.
    pub fn output<'a>(&'a self, limits: &'a Limits) -> Output<'a> {
        Output {
            world: &self.world,
            board: &self.board,
            wall_value: self.wall_value,
            comments: &self.comments,
            limits,
        }
    }

    /// Starts to run, without keeping a copy of the board.
    pub fn into_simulation(self, options: &Options) -> Result<Simulation> {
        Simulation::new(&self.world, self.board, self.generations.unwrap_or(0), options)
    }

    /// Runs `steps` generations, shows `visit` the board at each sample, and gives the last board.
    pub fn sample(
        &self,
        steps: Generation,
        schedule: &Schedule,
        options: &Options,
        mut visit: impl FnMut(&Board) -> Result<()>,
    ) -> Result<Board> {
        let mut simulation = self.start(options).simulation(steps)?;
        sample(&mut simulation, steps, schedule, None, &Silent, |now| visit(&now.board()))?;
        Ok(simulation.board())
    }

    /// The area that the sampled generations cover. On an infinite board only a run can tell.
    pub fn area_covered(
        &self,
        steps: Generation,
        schedule: &Schedule,
        options: &Options,
    ) -> Result<Option<Bounds>> {
        let mut area = self.board.frame();
        if self.board.extent.size().is_none() {
            self.sample(steps, schedule, options, |board| {
                area = Bounds::union(area, board.frame());
                Ok(())
            })?;
        }
        Ok(area)
    }

    /// The job's warnings, and one more if the engine that was asked for cannot run it.
    pub fn warnings_under(&self, options: &Options) -> Vec<Error> {
        let mut warnings = self.warnings.clone();
        if let Some(objection) = options.engine.objection(&self.world) {
            let engine = options.engine.name();
            warnings
                .push(Error::new(format!("the {engine} engine {objection}, so another is used")));
        }
        warnings
    }
}

/// The smallest rectangle that holds a board's stored cells and its walls.
pub(crate) fn occupied(board: &Board) -> Option<Bounds> {
    Bounds::union(board.content.bounds(), board.walls.bounds())
}

/// Moves the cells and walls of `board` by (`dx`, `dy`).
pub(crate) fn move_board(board: &mut Board, dx: i64, dy: i64, limits: &Limits) -> Result<()> {
    if (dx, dy) != (0, 0) {
        let cells = board.content.cells(limits)?.into_owned();
        board.content = cells.moved(dx, dy).into();
        board.walls = std::mem::take(&mut board.walls).moved(dx, dy);
    }
    Ok(())
}
