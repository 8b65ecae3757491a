//! What statproof knows about libraries, as data: hypothesis tests, corrections and ordinary functions.

mod binder;
mod entry;
mod library;
mod operation;
mod spelling;

pub use binder::*;
pub use entry::*;
pub use library::*;
pub use operation::*;
pub use spelling::*;
