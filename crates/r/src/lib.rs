//! Lowers R scripts, R Markdown and Quarto to the core language. It knows R's syntax and meaning, and no statistics.

mod document;
mod lower;
mod sourcing;
mod sugar;
mod syntax;

use statproof_core::{InputError, Program, Span};

pub use document::{Chunk, Document, Engine};
pub use lower::lower_parts;
pub use sourcing::{Sourced, sourced_files};

/// Lowers a script. A statement that does not parse becomes a part that is not analysed.
pub fn lower(source: &str) -> Result<Program, Vec<InputError>> {
    lower_parts(source, &[Span::new(0, source.len())], &[])
}
