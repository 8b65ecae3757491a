//! Library functions that are no tests. Of the rows that share a path, a call is the first that takes its arguments.
//!
//! A `Pure` or `Output` row promises that no argument changes, so its signature leaves out `out`, `inplace` and their
//! like, and any position that they could take.

mod ml;
mod numpy;
mod output;
mod python;
mod r;
mod studies;
mod tables;

use crate::{Operation, Row};

pub(crate) static ROWS: &[&[Row]] =
    &[python::ROWS, tables::ROWS, numpy::ROWS, output::ROWS, ml::ROWS, studies::ROWS, r::ROWS];

pub(crate) use output::PREFIXED;

pub(crate) const fn row(operation: Operation, signature: &'static str, paths: &'static [&'static str]) -> Row {
    Row { paths, signature, operation }
}

/// `paths!("math": sqrt exp)` is `&["math.sqrt", "math.exp"]`. Groups are separated by commas.
macro_rules! paths {
    ($($module:literal: $($name:ident)+),+) => { &[$($(concat!($module, ".", stringify!($name)),)+)+] };
}
pub(crate) use paths;
