//! The core language. Front ends lower to it; the verifier and the interpreter read nothing else.

mod comments;
mod contract;
mod language;
mod notation;
mod number;
mod source;
mod suggest;
mod syntax;
mod walk;

pub use comments::*;
pub use contract::*;
pub use language::*;
pub use notation::Notation;
pub use number::Number;
pub use source::*;
pub use suggest::did_you_mean;
pub use syntax::*;
pub use walk::{Node, NodeMut};

/// An identifier. Front ends with lexical shadowing make names unique by adding `#` and a counter.
pub type Name = compact_str::CompactString;

/// The order of texts in R's usual locales: by letters whatever their case, then with the lower case first.
pub fn collate(a: &str, b: &str) -> std::cmp::Ordering {
    let key =
        |text: &str| text.chars().flat_map(char::to_lowercase).map(|c| (c.is_alphanumeric(), c)).collect::<Vec<_>>();
    key(a).cmp(&key(b)).then_with(|| b.cmp(a))
}

/// Whether a name is one of those that a text lists, with spaces between them.
pub fn is_among(names: &str, name: &str) -> bool {
    names.contains(name) && names.split_ascii_whitespace().any(|own| own == name)
}

/// A name as its author wrote it.
pub fn written_name(name: &str) -> &str {
    name.split_once('#').map_or(name, |(written, _)| written)
}
