//! A rule, a topology and a seed: all that decides what a board does next.

use crate::background::{Background, Unrest};
use crate::board::{Board, Cells, Content};
use crate::built_in_topology::BuiltInTopology;
use crate::error::{Error, Result};
use crate::generation::Generation;
use crate::period::{Phase, block_around};
use crate::questions::{Luck, Stepping};
use crate::random::{Chances, Draw};
use crate::rule::{CheckedRule, Neighborhoods, Recall, Site};
use crate::seams;
use crate::topology::CheckedTopology;
use num_integer::lcm;
use rulelab_plugin::{Batch, Extent, Point, State};

const CHOOSE_BOUNDED: &str = "choose a bounded topology, such as `torus`";

/// A rule on a topology, with a seed for its draws.
#[derive(Clone, Debug)]
pub struct World {
    rule: CheckedRule,
    topology: CheckedTopology,
    seed: u64,
    background: Background,
}

impl World {
    /// Joins the three, unless the rule would fill an infinite board or does not fit the edges.
    pub fn new(rule: CheckedRule, topology: CheckedTopology, seed: u64) -> Result<Self> {
        rule.check_ahead()?;
        seams::check(&rule, &topology)?;

        let background = match Background::of(&rule)? {
            Ok(background) => background,
            Err(_) if topology.extent().size().is_some() => Background::empty(),
            Err(unrest) => {
                let does = match unrest {
                    Unrest::Random => "gives random birth in empty space",
                    Unrest::Patterned => "draws a pattern in empty space",
                };
                let name = rule.name();
                let message =
                    format!("rule `{name}` {does}, so it cannot run on an infinite board");
                return Err(Error::new(message).with_help(CHOOSE_BOUNDED));
            }
        };
        Ok(Self { rule, topology, seed, background })
    }

    /// The same topology and seed under another rule.
    pub fn under(&self, rule: CheckedRule) -> Result<Self> {
        Self::new(rule, self.topology.clone(), self.seed)
    }

    /// The rule.
    pub fn rule(&self) -> &CheckedRule {
        &self.rule
    }

    /// The topology.
    pub fn topology(&self) -> &CheckedTopology {
        &self.topology
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The board's size.
    pub fn extent(&self) -> Extent {
        self.topology.extent()
    }

    /// What empty space does.
    pub fn background(&self) -> &Background {
        &self.background
    }

    /// The background that stored cells are relative to: none on a bounded board, which holds true
    /// states.
    pub fn stored_background(&self) -> Background {
        if self.extent().size().is_some() { Background::empty() } else { self.background.clone() }
    }

    /// After how many generations stored cells meet the same rule again.
    pub fn phases(&self) -> usize {
        lcm(self.stored_background().period(), self.rule.period().t as usize)
    }

    /// Whether Golly runs this world differently: outside its box is an emulated background.
    pub fn box_differs_in_golly(&self) -> bool {
        let is_box = self.topology.built_in().is_some_and(BuiltInTopology::is_box);
        is_box && self.rule.golly_inverts() && !self.background.is_empty()
    }

    /// The rule's draws for the step that starts at `generation`.
    pub fn draws(&self, generation: Generation) -> impl Iterator<Item = Draw> + '_ {
        let probabilities = self.rule.info().draws.iter().zip(0..);
        probabilities.map(move |(&probability, stream)| {
            Draw::new(self.seed, stream, generation, probability)
        })
    }

    /// The draws behind the calls of `chance` in the step that starts at `generation`.
    pub fn chances(&self, generation: Generation) -> Chances {
        Chances::new(self.seed, generation)
    }

    /// The point whose draws answer a cell's calls of `chance`. A block's cells share one, and two
    /// rows of blocks are one row of points, so that no random word is made in vain.
    pub fn chance_point(&self, cell: Point, generation: Generation) -> Result<Point> {
        if self.rule.stepping() == Stepping::Cells {
            return Ok(cell);
        }
        let first = if self.cuts_block(cell, generation) {
            seams::cells_of_block(&self.topology, cell, generation)?[0]
        } else {
            block_around(cell, generation)[0]
        };
        Ok(Point::new(first.x, (first.y + 1).div_euclid(2)))
    }

    /// Whether an edge of the board runs through the block that holds `cell`.
    pub fn cuts_block(&self, cell: Point, generation: Generation) -> bool {
        let [first, _, _, last] = block_around(cell, generation);
        !(self.extent().contains(first) && self.extent().contains(last))
    }

    /// The site of each of `cells` in the step that starts at `generation`.
    fn sites(
        &self,
        cells: impl Iterator<Item = Point>,
        generation: Generation,
    ) -> Result<Vec<Site>> {
        let period = self.rule.period();
        let now = Phase::at_time(period, generation);
        let chances = self.chances(generation);
        let has_chances = self.rule.has_chances();
        let site = |cell: Point| {
            let point = if has_chances { self.chance_point(cell, generation)? } else { cell };
            Ok(Site { phase: now.moved_to(period, cell), luck: Luck::Drawn(chances, point) })
        };
        cells.map(site).collect()
    }

    /// The next true state of each of `cells`, under any rule. `see` gives the state and the
    /// neighbors of the cell at an index.
    pub fn next_states<N: Iterator<Item = State>>(
        &self,
        cells: &[Point],
        generation: Generation,
        recall: Recall,
        see: impl Fn(usize) -> (State, N),
    ) -> Result<Vec<State>> {
        let draws: Vec<Draw> = self.draws(generation).collect();
        let sites = self.sites(cells.iter().copied(), generation)?;
        let mut asked = Neighborhoods::default();
        let mut next = Vec::new();
        for (index, &cell) in cells.iter().enumerate() {
            let (state, neighbors) = see(index);
            asked.push(state, neighbors, draw_bits(&draws, cell));
            if asked.is_full() || index + 1 == cells.len() {
                let sites = &sites[next.len()..];
                self.rule.answer_at(&mut asked, |index| sites[index], recall, &mut next)?;
            }
        }
        Ok(next)
    }

    /// The next true states of cells that lie in a row from `start`, under any rule. Says whether
    /// luck may have had a say.
    pub fn next_row(
        &self,
        batch: Batch<'_>,
        start: Point,
        generation: Generation,
        out: &mut [State],
    ) -> Result<bool> {
        let cells = (start.x..).take(out.len()).map(|x| Point::new(x, start.y));
        let sites = self.sites(cells, generation)?;
        self.rule.next_at(batch, |index| sites[index], Recall::Allowed, out)
    }

    /// A board of this world. The cells must suit it; [`check_board`](Self::check_board) checks that.
    pub fn board(
        &self,
        content: impl Into<Content>,
        walls: Cells,
        generation: Generation,
    ) -> Board {
        let background = self.background.at(generation);
        Board { extent: self.extent(), generation, background, content: content.into(), walls }
    }

    /// Refuses a board that this world cannot run.
    pub fn check_board(&self, board: &Board) -> Result<()> {
        let name = self.rule.name();
        let states = self.rule.states();
        let highest = board.content.highest_state();
        if usize::from(highest) >= states {
            let last = states - 1;
            return Err(Error::new(format!(
                "the board has cells in state {highest}, but rule `{name}` has states 0 to {last}"
            )));
        }
        if !board.walls.is_empty() && !self.stored_background().is_empty() {
            let message = format!("rule `{name}` has birth on 0, so walls need a bounded board");
            return Err(Error::new(message).with_help(CHOOSE_BOUNDED));
        }
        Ok(())
    }
}

/// Bit `i` is set if draw `i` comes up yes for `cell`.
fn draw_bits(draws: &[Draw], cell: Point) -> u8 {
    let mut bits = 0;
    for (index, draw) in draws.iter().enumerate() {
        bits |= u8::from(draw.at(cell)) << index;
    }
    bits
}
