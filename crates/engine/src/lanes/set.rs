//! A bit for each lane.

use crate::kernel::LANES as WORDS;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// Some of the lanes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct LaneSet(pub(super) [u64; WORDS]);

impl LaneSet {
    /// How many lanes there are.
    pub const LANES: usize = 64 * WORDS;
    /// The empty set.
    pub const NONE: Self = Self([0; WORDS]);

    /// Adds a lane.
    pub fn insert(&mut self, lane: usize) {
        self.0[lane / 64] |= 1 << (lane % 64);
    }

    /// Its lanes, in order.
    pub fn lanes(self) -> impl Iterator<Item = usize> {
        let end = if self == Self::NONE { 0 } else { Self::LANES };
        (0..end).filter(move |lane| self.0[lane / 64] >> (lane % 64) & 1 == 1)
    }

    #[inline(always)]
    fn combine(mut self, other: Self, word: impl Fn(u64, u64) -> u64) -> Self {
        for index in 0..WORDS {
            self.0[index] = word(self.0[index], other.0[index]);
        }
        self
    }
}

impl FromIterator<usize> for LaneSet {
    fn from_iter<I: IntoIterator<Item = usize>>(lanes: I) -> Self {
        let mut set = Self::NONE;
        for lane in lanes {
            set.insert(lane);
        }
        set
    }
}

impl BitAnd for LaneSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl BitOr for LaneSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl BitXor for LaneSet {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        self.combine(other, |a, b| a ^ b)
    }
}

impl Not for LaneSet {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.combine(self, |a, _| !a)
    }
}
