//! Runs soups until they settle, and counts the objects that are left.
//!
//! A soup has settled when all of it is objects that never meet. That is proved and not guessed: the
//! population only says when to try. What is remembered from other soups saves time and decides
//! nothing, so a soup gives the same objects whichever came before it.

mod ash;
mod escaped;
mod populations;
mod soups;
mod tally;

pub use soups::{SoupRunner, Soups};
pub use tally::{Count, Fate, Tally};
