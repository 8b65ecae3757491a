//! `statproof annotate`: drafts the contract that plain code needs.

mod draft;
mod splice;

use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use statproof_report::{DraftKind, FileReport, Status, Unit};

use crate::analysis::{Analysis, Detail};
use crate::arguments::Annotate;
use crate::input::Input;
use crate::output;
use crate::settings::{Finder, Settings};
use draft::Comment;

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
    let analysis = Analysis::of_input(&input, &settings, Detail::Proofs);
    if !analysis.report.errors.is_empty() {
        return Ok(output::refuse(&analysis.report));
    }
    let (annotated, count) = with_harmless_draft(&input, &analysis, &settings)?;
    if count == 0 {
        output::complain(&format!("nothing to draft in {}\n", input.path));
    } else if arguments.write {
        let is_intact = std::fs::read(&arguments.file)? == input.contents.as_bytes();
        ensure!(is_intact, "cannot write {}: it is not UTF-8 text, or has just been changed", input.path);
        replace(&arguments.file, &annotated.contents).with_context(|| format!("cannot write {}", input.path))?;
        output::complain(&format!("clauses drafted in {}: {count}; give a reason for each \"TODO\"\n", input.path));
    } else {
        let diff = similar::TextDiff::from_lines(&input.contents, &annotated.contents);
        output::print(&diff.unified_diff().header(&input.path, &input.path).to_string())?;
    }
    Ok(Status::Fine)
}

/// The input with the draft, and the number of its clauses. Where a guess would change a unit's verdict or findings,
/// its claims are left out, and failing that, all of its clauses.
fn with_harmless_draft(input: &Input, before: &Analysis, settings: &Settings) -> Result<(Input, usize)> {
    let source = &before.report.source;
    let mut comments = draft::comments(before);
    loop {
        let written = draft::distinct(&comments);
        let annotated = Input { path: input.path.clone(), contents: splice::into(input, source, &written)?, ..*input };
        if written.is_empty() {
            return Ok((annotated, 0));
        }
        let after = Analysis::of_input(&annotated, settings, Detail::Findings).report;
        let harmed = harmed_units(&before.report, &after, &written);
        if harmed.is_empty() && after.errors.is_empty() {
            return Ok((annotated, written.len()));
        }
        let count = comments.len();
        for unit in harmed {
            let has_claims = comments.iter().any(|comment| comment.unit == unit && comment.kind == DraftKind::Claim);
            comments.retain(|comment| comment.unit != unit || has_claims && comment.kind != DraftKind::Claim);
        }
        // What one unit assumes can also harm another that calls it.
        if comments.len() == count {
            comments.clear();
        }
    }
}

fn harmed_units(before: &FileReport, after: &FileReport, written: &[Comment]) -> BTreeSet<usize> {
    if after.errors.is_empty() {
        let outcome = |unit: &Unit| (unit.verdict, draft::faults(unit));
        let is_kept = |at: usize| after.units.get(at).map(outcome) == Some(outcome(&before.units[at]));
        return (0..before.units.len()).filter(|&at| !is_kept(at)).collect();
    }
    let refused: Vec<_> = after.errors.iter().filter_map(|error| Some(after.source.line(error.span?.start))).collect();
    // Each comment is one line, so the ones before it tell where it stands now.
    let is_refused =
        |(earlier, comment): &(u32, &Comment)| refused.contains(&(before.source.line(comment.offset) + earlier));
    (0..).zip(written).filter(is_refused).map(|(_, comment)| comment.unit).collect()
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
