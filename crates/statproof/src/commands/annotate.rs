//! `statproof annotate`: drafts the contract that plain code needs.

mod draft;
mod splice;

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use statproof_report::{Source, Status};

use crate::analysis::{Analysis, Detail};
use crate::arguments::Annotate;
use crate::input::{Input, Kind, Refusal};
use crate::output;
use crate::settings::Finder;
use draft::Comment;

pub fn run(arguments: &Annotate) -> Result<Status> {
    let settings = Finder::new(Default::default()).for_file(&arguments.file)?;
    let input = match Input::read(&arguments.file) {
        Ok(input) => input,
        Err(refusal) => return Ok(output::refuse(&refusal)),
    };
    ensure!(!matches!(input.kind, Kind::OCaml | Kind::WhyML), "annotate drafts contracts for Python and R only");
    let analysis = Analysis::of_input(&input, &settings, Detail::Proofs);
    if !analysis.report.errors.is_empty() {
        return Ok(output::refuse(&analysis.report));
    }
    let (annotated, count) = with_readable(&input, &analysis.report.source, draft::comments(&analysis))?;
    if count == 0 {
        output::complain(&format!("nothing to draft in {}\n", input.path));
    } else if arguments.write {
        replace(&arguments.file, &annotated.contents).with_context(|| format!("cannot write {}", input.path))?;
        output::complain(&format!("clauses drafted in {}: {count}; give a reason for each \"TODO\"\n", input.path));
    } else {
        let diff = similar::TextDiff::from_lines(&input.contents, &annotated.contents);
        output::print(&diff.unified_diff().header(&input.path, &input.path).to_string())?;
    }
    Ok(Status::Fine)
}

/// The input with those comments that the front end accepts, and their number. Some assumptions are only prose.
fn with_readable(input: &Input, source: &Source, mut comments: Vec<Comment>) -> Result<(Input, usize)> {
    loop {
        let annotated = Input { path: input.path.clone(), contents: splice::into(input, source, &comments)?, ..*input };
        let Err(refusal) = annotated.lower() else { return Ok((annotated, comments.len())) };
        let refused = refused_lines(&refusal);
        // Each comment is one line, so the ones before it tell where it stands now.
        let lines = (0..).zip(&comments).map(|(before, comment)| source.line(comment.offset) + before);
        let mut keep = lines.map(|line| !refused.contains(&line)).collect::<Vec<_>>().into_iter();
        let left_out: Vec<_> = comments.extract_if(.., |_| keep.next() == Some(false)).collect();
        if left_out.is_empty() {
            bail!("the draft would break {}, so nothing was changed", input.path);
        }
        for comment in left_out {
            output::complain(&format!("{}: no clause can state: {}\n", source.address(comment.offset), comment.about));
        }
    }
}

fn refused_lines(refusal: &Refusal) -> Vec<u32> {
    refusal.errors.iter().filter_map(|error| error.span).map(|span| refusal.source.line(span.start)).collect()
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
