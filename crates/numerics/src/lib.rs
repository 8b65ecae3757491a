//! Hypothesis tests, corrections, distributions and resampling.

#![warn(missing_docs)]

mod error;

pub use error::{Error, Result};
