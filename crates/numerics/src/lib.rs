//! Hypothesis tests, corrections, distributions and resampling.

#![warn(missing_docs)]

mod error;

pub use error::{Error, Result};

pub mod arithmetic;
pub mod correction;
pub mod random;
pub mod resample;
pub mod streaming;
pub mod vector;
