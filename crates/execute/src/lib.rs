//! The concrete interpreter: runs a program on real data, and tests its claims on generated data.

mod arguments;
mod code;
mod compile;
mod excerpt;
mod fault;
mod ledger;
mod library;
mod machine;
mod ops;
mod property;
mod reach;
mod run;
mod simulate;
mod stats;
mod tables;
mod testing;
mod value;

pub use arguments::Argument;
pub use fault::{Cause, ClauseKind, Fault};
pub use ledger::Guarantee;
pub use property::ENDLESS;
pub use run::{Belief, CheckedClause, Effect, Request, Run, SampleRecord, TestRecord, call, run};
pub use simulate::POWER_EFFECT;
pub use stats::{has_kernel, solve_power};
pub use tables::Files;
pub use testing::{Counterexample, ErrorRate, Evidence, Options, Outcome, Progress, UnitTest, refute, test};
pub use value::{Datum, brief};
