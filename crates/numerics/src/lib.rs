//! Hypothesis tests, corrections, distributions and resampling.

#![warn(missing_docs)]
