//! Looks up a dotted path.

use crate::{Operation, Procedure, Spelling, Test};

/// A library function that is no test.
#[derive(Debug)]
pub struct Row {
    pub paths: &'static [&'static str],
    /// In Python's notation: `name`, `name=default`, `*rest`, `**rest`, and `*` before those given by name only. A
    /// call with any other argument is not this operation.
    pub signature: &'static str,
    pub operation: Operation,
}

#[derive(Clone, Copy, Debug)]
pub enum Entry {
    Test(&'static Test, &'static Spelling),
    Procedure(&'static Procedure, &'static Spelling),
    Function(&'static Row),
}

/// The entries with this path. A method is `method.NAME` and a computed attribute `attribute.NAME`; both take
/// their object as the first argument.
pub fn lookup(_path: &str) -> Vec<Entry> {
    Vec::new()
}
