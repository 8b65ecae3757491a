//! Tests of the `statproof` command, run as users run it.

mod cases;
mod input;
mod project;
