//! Hypothesis tests, corrections, distributions and resampling.

#![warn(missing_docs)]

mod error;
mod outcome;
mod sort;
mod summary;

pub use error::{Error, Result};
pub use outcome::{Alternative, Basis, Comparison, Confidence, Df, Estimate, ExactWhen, Interval, TestResult};

pub mod arithmetic;
pub mod correction;
pub mod design;
pub mod distribution;
pub mod effect;
pub mod exact;
pub mod hypothesis;
pub mod random;
pub mod rank;
pub mod resample;
pub mod streaming;
pub mod vector;

/// The examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/numerics.md")]
#[doc = include_str!("../../../docs/sampling.md")]
mod manual {}
