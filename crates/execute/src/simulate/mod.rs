//! Measures how often a program makes a false claim.

mod law;

pub(crate) use law::{Law, NormalSummary, standard_normal};
