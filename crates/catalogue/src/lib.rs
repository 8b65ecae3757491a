//! What statproof knows about libraries, as data: hypothesis tests, corrections and ordinary functions.

mod binder;
mod entries;
mod entry;
mod explain;
pub mod formula;
mod library;
mod notation;
mod operation;
mod procedures;
pub mod query;
mod relocation;
mod routes;
mod rows;
mod spelling;
pub mod statwhy;
mod unlisted;

pub use binder::*;
pub use entries::*;
pub use entry::*;
pub use explain::*;
pub use library::*;
pub use operation::*;
pub use procedures::*;
pub use relocation::relocated;
pub use spelling::*;
pub use unlisted::*;
