//! Brings in the files that an R program runs with `source()`, and the children of a document.

use std::path::{Path, PathBuf};

use statproof_core::{InputError, Program, Span};
use statproof_r::{Anchor, Document, Engine, FileStep, Location, Sourced};
use statproof_report::Source;

use crate::input::Input;

/// Further files are left out, like those that cannot be found.
const MAX_INCLUDED: usize = 64;

/// Lowers the code in `parts` with what it sources, and what that sources in turn.
pub fn lower(source: &mut Source, parts: &[Span]) -> Result<Program, Vec<InputError>> {
    let sourced = sourced_by(source, parts);
    statproof_r::lower_parts(&source.program_text(), parts, &sourced)
}

/// Puts the R code of a plain document's children among its own parts. With contracts, a child leaves them `unknown`.
pub fn add_children(source: &mut Source, children: Vec<(Span, String)>, parts: &mut Vec<Span>) {
    if children.is_empty() || source.text.contains("#@") {
        return;
    }
    let own = parts.clone();
    for (place, path) in children.into_iter().take(MAX_INCLUDED) {
        let Ok(input) = Input::read(&Path::new(&source.path).with_file_name(&path)) else { continue };
        let text = input.text();
        if text.contains("#@") {
            continue;
        }
        let offset = source.include(path, place, &text).start;
        let moved = |part: Span| Span { start: part.start + offset, end: part.end + offset };
        let at = parts.len() - own.iter().filter(|part| part.start > place.start).count();
        parts.splice(at..at, Document::read(&text).code(Engine::R).into_iter().map(moved));
    }
}

fn sourced_by(source: &mut Source, parts: &[Span]) -> Vec<Sourced> {
    let Ok(script) = Path::new(&source.path).canonicalize() else { return Vec::new() };
    let mut session = Session { folders: around(&script).collect(), open: vec![script], ..Session::default() };
    session.run(source, parts);
    session.sourced
}

/// R is usually started in the script's folder or one of the two above it.
fn around(file: &Path) -> impl Iterator<Item = PathBuf> {
    file.ancestors().skip(1).take(3).map(Path::to_owned)
}

#[derive(Default)]
struct Session {
    /// What the working directory may be; empty if it is not known.
    folders: Vec<PathBuf>,
    /// Whether some code may change it at any time.
    is_adrift: bool,
    /// The files that are running, the script first.
    open: Vec<PathBuf>,
    sourced: Vec<Sourced>,
}

impl Session {
    fn run(&mut self, source: &mut Source, parts: &[Span]) {
        for step in statproof_r::file_steps(&source.program_text(), parts) {
            match step {
                FileStep::Source { call, file, enters } => self.include(source, call, file, enters),
                FileStep::Move(folder) => self.folders = self.candidates(&folder, Path::is_dir),
                FileStep::MayMove => self.is_adrift = true,
            }
        }
    }

    /// All that a location may be, likeliest first.
    fn candidates(&self, location: &Location, exists: fn(&Path) -> bool) -> Vec<PathBuf> {
        let starts = match location.anchor {
            _ if Path::new(&location.path).is_absolute() => vec![PathBuf::new()],
            Anchor::WorkingDirectory if self.is_adrift => Vec::new(),
            Anchor::WorkingDirectory => self.folders.clone(),
            Anchor::Project => around(&self.open[0]).collect(),
            Anchor::Script => around(&self.open[0]).take(1).collect(),
        };
        let paths = starts.iter().map(|start| start.join(&location.path)).filter(|path| exists(path));
        paths.filter_map(|path| path.canonicalize().ok()).collect()
    }

    fn include(&mut self, source: &mut Source, call: Span, file: Location, enters: bool) {
        let found = self.candidates(&file, Path::is_file);
        let is_guess = found.is_empty() || found.iter().any(|other| *other != found[0]);
        if file.anchor == Anchor::WorkingDirectory {
            // From anywhere else the program would have stopped here.
            self.folders.retain(|folder| found.is_empty() || folder.join(&file.path).is_file());
        }
        let mut nearby = self.open.iter().rev().flat_map(|open| around(open)).map(|folder| folder.join(&file.path));
        let path = found.into_iter().next().or_else(move || nearby.find(|path| path.is_file())?.canonicalize().ok());
        let Some(path) = path else { return };
        let is_script = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("R"));
        if self.open.contains(&path) || !is_script || source.included.len() >= MAX_INCLUDED {
            return;
        }
        let Ok(input) = Input::read(&path) else { return };
        let code = source.include(file.path, call, &input.text());
        self.sourced.push(Sourced { call, code, is_guess });
        let outer = enters.then(|| std::mem::replace(&mut self.folders, around(&path).take(1).collect()));
        self.open.push(path);
        self.run(source, &[code]);
        self.open.pop();
        if let Some(outer) = outer {
            self.folders = outer;
        }
    }
}
