//! Verdicts and findings, and how they are shown.

mod finding;
mod rule;

pub use finding::*;
pub use rule::*;
