//! Operators and indexing: what needs no state.

mod arithmetic;
mod compare;
mod index;
mod store;

pub(crate) use arithmetic::*;
pub(crate) use compare::*;
pub(crate) use index::*;
pub(crate) use store::*;

/// No operation builds a longer sequence.
pub(crate) const MAX_LENGTH: usize = 20_000_000;
