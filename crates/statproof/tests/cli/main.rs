//! Tests of the `statproof` command, run as users run it.

mod agreement;
mod cases;
mod cross_check;
mod input;
mod project;
mod running;
mod simulation;
