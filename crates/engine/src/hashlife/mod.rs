//! Gosper's HashLife: each distinct square remembers what its middle becomes.
//!
//! The smallest square that is stepped is 32 x 32, by the same kernels as every other engine. A
//! jump that runs out of time or memory is abandoned, which loses nothing: the memos stay.

mod export;
mod import;
mod jumps;
mod patch;
mod small_squares;
mod square;
mod store;

pub(crate) use jumps::HashLife;
