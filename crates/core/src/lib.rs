//! The core language. Front ends lower to it; the verifier and the interpreter read nothing else.

mod comments;
mod contract;
mod number;
mod source;
mod suggest;
mod syntax;
mod walk;

pub use comments::*;
pub use contract::*;
pub use number::Number;
pub use source::*;
pub use suggest::did_you_mean;
pub use syntax::*;
pub use walk::{Node, NodeMut};

/// An identifier. Front ends with lexical shadowing make names unique by adding `#` and a counter.
pub type Name = compact_str::CompactString;

/// A name as its author wrote it.
pub fn written_name(name: &str) -> &str {
    name.split_once('#').map_or(name, |(written, _)| written)
}
