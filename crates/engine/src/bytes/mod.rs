//! Stepping with a byte to a cell, for rules that get no circuit.

mod asked;
mod lookup;
mod memo;
mod plan;
mod rule;
mod running_sum;
mod stepper;
mod steppers;

pub(crate) use lookup::Lookup;
pub(crate) use rule::ByteRule;
pub(crate) use stepper::Field;
pub(crate) use steppers::Steppers;
