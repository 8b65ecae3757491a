//! Lowers R scripts, R Markdown and Quarto to the core language. It knows R's syntax and meaning.
//! Of statistics it knows only which verbs and layers of a plot run a test; which test is the catalogue's to say.

mod document;
mod language;
mod lower;
mod sourcing;
mod sugar;
mod syntax;

use statproof_core::{InputError, Program, Span};

pub use document::{Chunk, Document, Engine};
pub use lower::{doubts_between_languages, lower_parts};
pub use sourcing::{Anchor, FileStep, Location, Sourced, file_steps};

/// Lowers a script. A statement that does not parse becomes a part that is not analysed.
pub fn lower(source: &str) -> Result<Program, Vec<InputError>> {
    lower_parts(source, &[Span::new(0, source.len())], &[])
}
