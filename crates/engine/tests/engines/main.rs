//! Every engine, instruction set and thread count against the reference engine.

mod asking;
mod auto;
mod case;
mod counting;
mod examples;
mod plane;
mod properties;
mod rules;
mod shapes;
mod strategies;
