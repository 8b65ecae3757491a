//! One module for each subcommand.

pub mod annotate;
pub mod check;
pub mod explain;
pub mod lsp;
pub mod proof;
pub mod run;
pub mod test;

use anyhow::Result;
use clap::CommandFactory;
use statproof_report::Status;

use crate::arguments::Arguments;
use crate::output;

pub fn completions(shell: clap_complete::Shell) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "statproof", &mut script);
    output::print(&String::from_utf8(script)?)?;
    Ok(Status::Fine)
}
