//! The `statproof` command: the only crate that reads files, talks to editors or prints.

mod allowances;
mod analysis;
mod arguments;
mod commands;
mod data_files;
mod discovery;
mod front_ends;
mod input;
mod output;
mod placement;
mod settings;
mod suggestion;
mod workers;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::Parser;
use statproof_report::Status;

/// Evaluation makes many small, short-lived allocations.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let Arguments { command } = Arguments::parse();
    let work = || match command {
        Command::Check(arguments) => commands::check::run(&arguments),
        Command::Proof(arguments) => commands::proof::run(&arguments),
        Command::Annotate(arguments) => commands::annotate::run(&arguments),
        Command::Run(arguments) => commands::run::run(&arguments),
        Command::Test(arguments) => commands::test::run(&arguments),
        Command::Explain { name } => commands::explain::run(name.as_deref()),
        Command::Lsp { overrides, .. } => commands::lsp::run(overrides),
        Command::Completions { shell } => commands::completions(shell),
    };
    let bug = |_| Err(anyhow::anyhow!("statproof failed; this is a bug in statproof, and says nothing about the file"));
    let outcome = workers::with_large_stack(|| catch_unwind(AssertUnwindSafe(work))).unwrap_or_else(bug);
    let status = outcome.unwrap_or_else(|error| {
        output::complain(&format!("error: {error:#}\n"));
        Status::BadInput
    });
    ExitCode::from(status as u8)
}
