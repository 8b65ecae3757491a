//! The data that `run` and `test` read.

use std::io::{Error, Result};
use std::path::Path;
use std::sync::Arc;

use statproof_execute::Files;

const MAX_BYTES: u64 = 256 << 20;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    match std::fs::metadata(path)? {
        about if !about.is_file() => Err(Error::other("it is not a regular file")),
        about if about.len() > MAX_BYTES => Err(Error::other("it is larger than the limit of 256 MiB")),
        _ => std::fs::read(path),
    }
}

/// Looks in the current folder, then beside the program.
pub fn near(program: &Path) -> Files {
    let folder = program.parent().unwrap_or(Path::new("")).to_owned();
    Arc::new(move |name| if Path::new(name).exists() { read(Path::new(name)) } else { read(&folder.join(name)) })
}
