//! Gosper's HashLife: each distinct square remembers what its middle becomes.
//!
//! The smallest square that is stepped is 32 x 32, by the same kernels as every other engine, or
//! 16 x 16 by look-ups. A jump that runs out of time or memory is abandoned, which loses nothing:
//! the memos stay.

mod export;
mod import;
mod jumps;
mod leaves;
mod patch;
mod small_leaves;
mod square;
mod store;

pub(crate) use jumps::HashLife;
