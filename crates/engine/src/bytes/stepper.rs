//! Steps a rectangle row by row, from the rule's table, a memo or its tree of questions.

use super::asked::Row;
use super::memo::{Memo, SUM_BYTES, draws_matter};
use super::rule::ByteRule;
use super::running_sum::RunningSum;
use crate::kernel::Isa;
use rulelab_core::random::Draw;
use rulelab_core::{Generation, Point, Result, State, World};
use std::sync::Arc;

/// A rectangle of cells with a border as wide as the rule's range on every side.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    /// From the border's top left.
    pub cells: &'a [State],
    pub stride: usize,
    /// Without the border, as are `height` and `corner`.
    pub width: usize,
    pub height: usize,
    pub corner: Point,
}

/// One thread's means of stepping fields.
pub(super) struct ByteStepper {
    shared: Arc<ByteRule>,
    isa: Isa,
    sums: Vec<RunningSum>,
    memo: Memo,
    /// The memo's key for each cell of the current part of a row.
    keys: Vec<u8>,
    /// For each cell of the current row, a bit for each draw.
    draws: Vec<u8>,
}

impl ByteStepper {
    pub fn new(shared: Arc<ByteRule>, isa: Isa, memo_bytes: u64) -> Self {
        let sums = shared.plans.iter().map(|_| RunningSum::default()).collect();
        let memo = Memo::new(&shared.rule, memo_bytes);
        Self { shared, isa, sums, memo, keys: Vec::new(), draws: Vec::new() }
    }

    /// Says whether a draw mattered.
    pub fn step(
        &mut self,
        field: Field<'_>,
        world: &World,
        generation: Generation,
        out: &mut [State],
    ) -> Result<bool> {
        let isa = self.isa;
        if let Some(lookup) = &self.shared.lookup {
            isa.vectorize(
                #[inline(always)]
                || lookup.step(field, out),
            );
            return Ok(false);
        }
        isa.vectorize(
            #[inline(always)]
            || self.step_rows(field, world, generation, out),
        )
    }

    #[inline(always)]
    fn step_rows(
        &mut self,
        field: Field<'_>,
        world: &World,
        generation: Generation,
        out: &mut [State],
    ) -> Result<bool> {
        let draws: Vec<Draw> = world.draws(generation).collect();
        let shared = self.shared.clone();
        let range = shared.rule.range();
        let width = field.width;
        let bordered_row = |y: usize| &field.cells[y * field.stride..][..width + 2 * range];
        for (sum, plan) in self.sums.iter_mut().zip(&shared.plans) {
            sum.start(plan, width);
            for y in 0..2 * range {
                sum.push(plan, bordered_row(y));
            }
        }

        let mut by_chance = false;
        for y in 0..field.height {
            let states = &bordered_row(y + range)[range..][..width];
            let out = &mut out[y * field.stride..][..width];
            for (sum, plan) in self.sums.iter_mut().zip(&shared.plans) {
                sum.push(plan, bordered_row(y + 2 * range));
                sum.total(plan, states);
            }
            self.draw_row(&draws, Point::new(field.corner.x, field.corner.y + y as i64), width);
            if let Some(table) = &shared.table {
                by_chance |= self.look_up(table, states, out);
            } else if shared.is_asked {
                let row = Row { field, y, sums: &self.sums, draws: &self.draws };
                by_chance |= row.step(world, generation, out)?;
            } else {
                let batch_length = self.memo.batch_length();
                for (index, out) in out.chunks_mut(batch_length).enumerate() {
                    let x = index * batch_length;
                    self.make_keys(field, x, y, &states[x..][..out.len()]);
                    by_chance |=
                        self.memo.answer(&shared.rule, &self.keys, &self.draws[x..], out)?;
                }
            }
        }
        Ok(by_chance)
    }

    fn draw_row(&mut self, draws: &[Draw], start: Point, width: usize) {
        self.draws.clear();
        self.draws.resize(width, 0);
        for (index, draw) in draws.iter().enumerate() {
            // Draws come a word at a time, for a column of 64 cells.
            let mut word = [0];
            for (x, bits) in (start.x..).zip(&mut self.draws) {
                let place = x.rem_euclid(64);
                if x == start.x || place == 0 {
                    draw.fill_column(x.div_euclid(64), start.y, &mut word);
                }
                *bits |= ((word[0] >> place & 1) as u8) << index;
            }
        }
    }

    /// Says whether a draw mattered.
    #[inline(always)]
    fn look_up(&mut self, table: &[State], states: &[State], out: &mut [State]) -> bool {
        let least = *self.shared.plans[0].values().start();
        let state_count = self.shared.rule.states() as i32;
        let outcomes = self.shared.rule.outcomes();

        // The sums become indices in a loop of their own, which vectorizes as the look-ups do not.
        let indices = &mut self.sums[0].totals;
        for (index, &state) in indices.iter_mut().zip(states) {
            *index = ((*index - least) * state_count + i32::from(state)) * outcomes as i32;
        }
        for ((next, &index), &draws) in out.iter_mut().zip(&*indices).zip(&self.draws) {
            *next = table[index as usize + usize::from(draws)];
        }
        outcomes > 1
            && indices.iter().any(|&index| draws_matter(&table[index as usize..][..outcomes]))
    }

    /// The key of each cell from (`x`, `y`) on: its state, then its sums or its neighbors.
    #[inline(always)]
    fn make_keys(&mut self, field: Field<'_>, x: usize, y: usize, states: &[State]) {
        let length = self.memo.key_length();
        self.keys.resize(states.len() * length, 0);
        for (key, &state) in self.keys.chunks_exact_mut(length).zip(states) {
            key[0] = state;
        }
        for (index, sum) in self.sums.iter().enumerate() {
            for (key, total) in self.keys.chunks_exact_mut(length).zip(&sum.totals[x..]) {
                key[1 + SUM_BYTES * index..][..SUM_BYTES].copy_from_slice(&total.to_le_bytes());
            }
        }
        if self.sums.is_empty() {
            self.add_neighbors_to_keys(field, x, y);
        }
    }

    #[inline(always)]
    fn add_neighbors_to_keys(&mut self, field: Field<'_>, x: usize, y: usize) {
        let info = self.shared.rule.info();
        let range = self.shared.rule.range() as i32;
        let length = self.memo.key_length();
        for (index, offset) in info.neighborhood.iter().enumerate() {
            let row = y + (range + offset.dy) as usize;
            let neighbors = &field.cells[row * field.stride + x + (range + offset.dx) as usize..];
            for (key, &state) in self.keys.chunks_exact_mut(length).zip(neighbors) {
                key[1 + index] = state;
            }
        }
        if info.counts_only {
            // Every order of the same neighbors then shares one key.
            for key in self.keys.chunks_exact_mut(length) {
                key[1..=info.neighborhood.len()].sort_unstable();
            }
        }
    }
}
