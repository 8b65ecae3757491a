//! The concrete interpreter: runs a program on real data, and tests its claims on generated data.

#![allow(dead_code)]

mod arguments;
mod code;
mod compile;
mod fault;
mod ledger;
mod library;
mod machine;
mod ops;
mod run;
mod simulate;
mod stats;
mod tables;
mod value;

pub use arguments::Argument;
pub use fault::{Cause, ClauseKind, Fault};
pub use ledger::Guarantee;
pub use run::{Belief, CheckedClause, Effect, Run, SampleRecord, TestRecord, call, run};
pub use stats::has_kernel;
pub use tables::Files;
pub use value::{Datum, brief};
