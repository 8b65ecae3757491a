//! `statproof annotate`: drafts the contract that plain code needs.

mod candidates;
mod comments;
mod splice;
mod trial;

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use statproof_report::{GUESS, Status};

use crate::analysis::{Analysis, Detail};
use crate::arguments::Annotate;
use crate::input::Input;
use crate::output;
use crate::settings::Finder;
use trial::Annotated;

pub fn run(arguments: &Annotate) -> Result<Status> {
    let settings = Finder::new(Default::default()).for_file(&arguments.file)?;
    let input = match Input::read(&arguments.file) {
        Ok(input) => input,
        Err(refusal) => return Ok(output::refuse(&refusal)),
    };
    ensure!(input.front_end.takes_drafts, "annotate drafts contracts for Python and R only");
    // R files are read whatever their encoding, but would not be written back the same.
    let is_exact = std::fs::read(&arguments.file)? == input.contents.as_bytes();
    ensure!(is_exact, "{} is not UTF-8 text; save it with the UTF-8 encoding", input.path);
    let analysis = Analysis::of_input(&input, &settings, Detail::Drafts);
    if !analysis.report.errors.is_empty() {
        return Ok(output::refuse(&analysis.report));
    }
    let Annotated { input: annotated, clauses, obstacles, silenced } = trial::annotated(&input, analysis, &settings)?;
    if clauses == 0 {
        output::complain(&format!("nothing to draft in {}\n", input.path));
    } else if arguments.write {
        let is_intact = std::fs::read(&arguments.file)? == input.contents.as_bytes();
        ensure!(is_intact, "cannot write {}: it is not UTF-8 text, or has just been changed", input.path);
        replace(&arguments.file, &annotated.contents).with_context(|| format!("cannot write {}", input.path))?;
        output::complain(&format!(
            "clauses drafted in {}: {clauses}; give a reason for each \"{GUESS}\"\n",
            input.path
        ));
    } else {
        let diff = similar::TextDiff::from_lines(&input.contents, &annotated.contents);
        output::print(&diff.unified_diff().header(&input.path, &input.path).to_string())?;
    }
    obstacles.iter().chain(&silenced).for_each(|remark| output::complain(&format!("note: {remark}\n")));
    Ok(Status::Fine)
}

/// Atomically, through symbolic links, and keeping the file's permissions.
fn replace(path: &Path, contents: &str) -> Result<()> {
    let path = path.canonicalize()?;
    let permissions = path.metadata()?.permissions();
    ensure!(!permissions.readonly(), "the file is read-only");
    let mut new = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    new.write_all(contents.as_bytes())?;
    new.as_file().set_permissions(permissions)?;
    new.as_file().sync_all()?;
    new.persist(&path)?;
    Ok(())
}
