//! Verdicts and findings, and how they are shown. Nothing here reads or writes a file.

mod draft;
mod file;
mod finding;
pub mod github;
pub mod html;
pub mod json;
mod proof;
mod rule;
pub mod sarif;
mod source;
pub mod terms;
pub mod text;

pub use draft::*;
pub use file::*;
pub use finding::*;
pub use rule::*;
pub use source::*;
