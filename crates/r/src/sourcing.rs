//! Which other files a program runs, and what it does to the working directory that they are looked up in.

use statproof_core::Span;

use crate::syntax::{Arg, Item, Kind, Node, Parser};

/// Besides `setwd`, what sets the working directory: withr's functions, and knitr's option.
const MOVERS: [&str; 4] = ["setwd", "local_dir", "with_dir", "root.dir"];

/// A `source(...)` statement, and the place where the code of its file has been added to the text.
#[derive(Clone, Copy, Debug)]
pub struct Sourced {
    pub call: Span,
    pub code: Span,
    /// Whether R may run another file than this one.
    pub is_guess: bool,
}

/// What a path starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    WorkingDirectory,
    /// As in `here(...)`.
    Project,
    /// The folder of the file that is open in the editor.
    Script,
}

#[derive(Clone, Debug)]
pub struct Location {
    pub anchor: Anchor,
    pub path: String,
}

/// A top-level statement that bears on which files are run.
#[derive(Clone, Debug)]
pub enum FileStep {
    /// With `chdir = TRUE` it `enters` the file's folder while the file runs.
    Source {
        call: Span,
        file: Location,
        enters: bool,
    },
    Move(Location),
    /// Code that may change the working directory, now or when it is called.
    MayMove,
}

pub fn file_steps(text: &str, parts: &[Span]) -> Vec<FileStep> {
    let is_wanted = |part: &&Span| MOVERS.iter().chain(&["source("]).any(|word| part.text(text).contains(word));
    let candidates = parts.iter().filter(is_wanted);
    let items = candidates.flat_map(|part| Parser::new(part.text(text), part.start as usize).items().0);
    items.filter_map(|item| if let Item::Parsed(node) = item { step(&node) } else { None }).collect()
}

fn step(node: &Node) -> Option<FileStep> {
    let moves = |it: &Node| match &*it.kind {
        Kind::Symbol(name) | Kind::Exported(_, name) => MOVERS.contains(&name.as_str()),
        Kind::Call(_, arguments) => arguments.iter().any(|it| it.is_named("root.dir")),
        _ => false,
    };
    let followed = match node.as_call() {
        Some(("source", [file, options @ ..])) => sourcing(node.span, file, options),
        Some(("setwd", [folder])) => location(&folder.value).map(FileStep::Move),
        _ => None,
    };
    followed.or_else(|| node.contains(&moves).then_some(FileStep::MayMove))
}

fn sourcing(call: Span, file: &Arg, options: &[Arg]) -> Option<FileStep> {
    let flag = |name: &str| match options.iter().find(|it| it.is_named(name)).map(|it| &*it.value.kind) {
        None => Some(false),
        Some(Kind::Bool(is_on)) => Some(*is_on),
        Some(Kind::Symbol(letter)) if letter == "T" || letter == "F" => Some(letter == "T"),
        _ => None,
    };
    flag("local").filter(|_| file.name.is_none() || file.is_named("file"))?;
    Some(FileStep::Source { call, file: location(&file.value)?, enters: flag("chdir")? })
}

fn location(node: &Node) -> Option<Location> {
    let joined = |start: Location, pieces: &[Arg]| {
        pieces.iter().try_fold(start, |Location { anchor, path }, piece| match &*piece.value.kind {
            Kind::Text(text) if piece.name.is_none() => Some(Location {
                anchor,
                path: if path.is_empty() { text.to_string() } else { format!("{path}/{text}") },
            }),
            _ => None,
        })
    };
    let start = |anchor| Location { anchor, path: String::new() };
    if let Kind::Text(text) = &*node.kind {
        return Some(Location { anchor: Anchor::WorkingDirectory, path: text.to_string() });
    }
    match node.as_call()? {
        ("here", pieces) => joined(start(Anchor::Project), pieces),
        ("file.path", [first, pieces @ ..]) => joined(location(&first.value)?, pieces),
        ("dirname", [file]) if is_open_document(&file.value) => Some(start(Anchor::Script)),
        _ => None,
    }
}

/// `rstudioapi::getActiveDocumentContext()$path`.
fn is_open_document(node: &Node) -> bool {
    let Kind::Field(context, field) = &*node.kind else { return false };
    field == "path" && matches!(context.as_call(), Some(("getActiveDocumentContext" | "getSourceEditorContext", [])))
}
