//! Which other files a program runs.

use statproof_core::Span;

use crate::syntax::{Item, Kind, Node, Parser};

/// A `source(...)` statement, and the place where the code of its file has been added to the text.
#[derive(Clone, Copy, Debug)]
pub struct Sourced {
    pub call: Span,
    pub code: Span,
}

/// The top-level `source(...)` statements in these parts whose path is a constant, each with that path.
pub fn sourced_files(text: &str, parts: &[Span]) -> Vec<(Span, String)> {
    let candidates = parts.iter().filter(|part| part.text(text).contains("source("));
    let items = candidates.flat_map(|part| Parser::new(part.text(text), part.start as usize).items().0);
    let sourced = |item| match item {
        Item::Parsed(node) => match node.as_call()? {
            ("source", [file, rest @ ..])
                if (file.name.is_none() || file.is_named("file"))
                    && rest.iter().all(|it| !it.is_named("local") || matches!(*it.value.kind, Kind::Bool(_))) =>
            {
                Some((node.span, path(&file.value)?))
            }
            _ => None,
        },
        Item::Broken(..) => None,
    };
    items.filter_map(sourced).collect()
}

fn path(node: &Node) -> Option<String> {
    if let Kind::Text(text) = &*node.kind {
        return Some(text.to_string());
    }
    let ("here" | "file.path", pieces) = node.as_call()? else { return None };
    Some(pieces.iter().map(|piece| path(&piece.value)).collect::<Option<Vec<_>>>()?.join("/"))
}
