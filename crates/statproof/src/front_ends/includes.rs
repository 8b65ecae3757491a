//! Brings in the files that an R program runs with `source()`.

use std::path::{Path, PathBuf};

use statproof_core::{InputError, Program, Span};
use statproof_r::Sourced;
use statproof_report::Source;

use crate::input::Input;

/// Further files are left out, like those that cannot be found.
const MAX_INCLUDED: usize = 64;

/// Lowers the code in `parts` with what it sources, and what that sources in turn.
pub fn lower(source: &mut Source, parts: &[Span]) -> Result<Program, Vec<InputError>> {
    let script = PathBuf::from(&source.path);
    include(source, parts, &mut script.canonicalize().into_iter().collect());
    let sourced: Vec<_> =
        source.included.iter().map(|file| Sourced { call: file.statement, code: file.span }).collect();
    statproof_r::lower_parts(&source.program_text(), parts, &sourced)
}

fn include(source: &mut Source, parts: &[Span], open: &mut Vec<PathBuf>) {
    for (call, name) in statproof_r::sourced_files(&source.program_text(), parts) {
        // R looks in the working directory, which is usually the script's folder or one above it.
        let folders = open.iter().rev().flat_map(|file| file.ancestors().skip(1).take(3));
        let found = folders.map(|folder| folder.join(&name)).find(|path| path.is_file());
        let Some(path) = found.and_then(|path| path.canonicalize().ok()) else { continue };
        let is_script = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("R"));
        if open.contains(&path) || !is_script || source.included.len() >= MAX_INCLUDED {
            continue;
        }
        if let Ok(input) = Input::read(Path::new(&path)) {
            let part = source.include(name, call, &input.text());
            open.push(path);
            include(source, &[part], open);
            open.pop();
        }
    }
}
