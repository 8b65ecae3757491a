//! Tests of the `statproof` command, run as users run it.

mod agreement;
mod allowances;
mod annotate;
mod cases;
mod check;
mod cross_check;
mod drafts;
mod explain;
mod false_guesses;
mod folders;
mod fuzz;
mod input;
mod limits;
mod manual;
mod programs;
mod project;
mod proof;
mod running;
mod running_r;
mod simulation;
mod statwhy;
mod studies;
mod toy_language;
mod variants;
