//! Which files a list of paths stands for.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use ignore::{DirEntry, WalkBuilder};

use crate::front_ends::FrontEnd;
use crate::settings::{Finder, Settings};

/// Other people's code, which projects often forget to ignore.
const INSTALLED_CODE: [&str; 6] = ["site-packages", "node_modules", "venv", "renv", "_build", "_opam"];

pub struct Target {
    pub path: PathBuf,
    pub settings: Arc<Settings>,
    /// Whether the user named it, rather than its folder.
    pub is_named: bool,
}

/// Each file once: in the order given, and sorted within a folder.
pub fn targets(paths: &[PathBuf], finder: &mut Finder, force_exclude: bool) -> Result<Vec<Target>> {
    let mut targets = Vec::new();
    let mut seen = HashSet::new();
    for path in paths {
        let is_folder = path.is_dir();
        for file in if is_folder { walk(path) } else { vec![path.clone()] } {
            let settings = finder.for_file(&file)?;
            let excluded = (is_folder || force_exclude) && settings.excludes(&file);
            if !excluded && seen.insert(path_clean::clean(&file)) {
                targets.push(Target { path: file, settings, is_named: !is_folder });
            }
        }
    }
    Ok(targets)
}

fn walk(folder: &Path) -> Vec<PathBuf> {
    let is_own = |entry: &DirEntry| !INSTALLED_CODE.iter().any(|name| entry.file_name() == *name);
    let entries = WalkBuilder::new(folder).require_git(false).filter_entry(is_own).build();
    let files = entries.filter_map(|entry| match entry {
        Ok(entry) => is_source(&entry).then(|| entry.into_path()),
        Err(error) => unreadable(error),
    });
    let mut files: Vec<_> =
        files.map(|file| file.strip_prefix(".").map_or_else(|_| file.clone(), Into::into)).collect();
    files.sort_unstable();
    files
}

fn is_source(entry: &DirEntry) -> bool {
    let is_file = |kind: std::fs::FileType| kind.is_file() || kind.is_symlink() && entry.path().is_file();
    FrontEnd::of(entry.path()).is_some() && entry.file_type().is_some_and(is_file)
}

/// A folder that cannot be listed stays a target, so that reading it reports the cause.
fn unreadable(error: ignore::Error) -> Option<PathBuf> {
    match error {
        ignore::Error::WithPath { path, err } => err.is_io().then_some(path),
        ignore::Error::WithDepth { err, .. } => unreadable(*err),
        _ => None,
    }
}
