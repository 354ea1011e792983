//! Still lifes, oscillators and spaceships: how they are found among other cells, split and named.
//!
//! Objects are small and many, so their cells are lists here, always in order.

pub mod clusters;
pub mod known;
mod links;
pub mod motion;
pub mod namer;
pub mod object;
pub mod periodic;
mod separate;
