//! Settings from `statproof.toml`, or from `[tool.statproof]` in `pyproject.toml`.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::ValueEnum;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde::{Deserialize, Deserializer};
use statproof_report::Rule;
pub use statproof_verify::Solver;

use crate::allowances;
use crate::arguments::Overrides;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Calculus {
    /// Rules that bound the error rate
    #[default]
    Calibrated,
    /// The published rules, to reproduce StatWhy's results
    Statwhy,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub calculus: Calculus,
    pub solver: Solver,
    pub strict: bool,
    /// Silenced in all plain code.
    #[serde(deserialize_with = "rules")]
    pub allow: Vec<Rule>,
    exclude: Vec<String>,
    #[serde(skip)]
    excluded: Option<Gitignore>,
}

fn rules<'de, D: Deserializer<'de>>(names: D) -> Result<Vec<Rule>, D::Error> {
    let rule = |name: &String| allowances::rule(name).map_err(|error| serde::de::Error::custom(error.in_full()));
    Vec::<String>::deserialize(names)?.iter().map(rule).collect()
}

#[derive(Deserialize)]
struct Pyproject {
    tool: Option<Tools>,
}

#[derive(Deserialize)]
struct Tools {
    statproof: Option<Settings>,
}

impl Settings {
    pub fn without_solver(&self) -> Self {
        Self { solver: Solver::None, ..self.clone() }
    }

    pub fn excludes(&self, file: &Path) -> bool {
        self.excluded.as_ref().is_some_and(|patterns| {
            absolute(file).is_ok_and(|file| patterns.matched_path_or_any_parents(file, false).is_ignore())
        })
    }

    /// The settings that stand in this very folder.
    fn in_folder(folder: &Path) -> Result<Option<Self>> {
        let own = Self::read(&folder.join("statproof.toml"), |text| Ok(Some(toml::from_str(text)?)))?;
        if own.is_some() {
            return Ok(own);
        }
        Self::read(&folder.join("pyproject.toml"), |text| {
            // Another tool's file is not ours to judge, nor to spend time on.
            let project = text.contains("statproof").then(|| toml::from_str::<Pyproject>(text)).transpose()?;
            Ok(project.and_then(|project| project.tool?.statproof))
        })
    }

    fn read(path: &Path, parse: impl Fn(&str) -> Result<Option<Self>>) -> Result<Option<Self>> {
        let read = || match std::fs::read_to_string(path) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
            text => parse(&text?)?.map(|settings| settings.rooted(path.parent().unwrap_or(path))).transpose(),
        };
        read().with_context(|| format!("cannot use the settings in {}", path.display()))
    }

    fn rooted(mut self, folder: &Path) -> Result<Self> {
        if !self.exclude.is_empty() {
            let mut patterns = GitignoreBuilder::new(folder);
            for pattern in &self.exclude {
                patterns.add_line(None, pattern)?;
            }
            self.excluded = Some(patterns.build()?);
        }
        Ok(self)
    }

    fn overridden(self, overrides: Overrides) -> Self {
        Self {
            calculus: overrides.calculus.unwrap_or(self.calculus),
            solver: overrides.solver.unwrap_or(self.solver),
            strict: overrides.strict || self.strict,
            ..self
        }
    }
}

/// Finds the nearest settings above each file, and looks into each folder once.
pub struct Finder {
    overrides: Overrides,
    folders: HashMap<PathBuf, Arc<Settings>>,
}

impl Finder {
    pub fn new(overrides: Overrides) -> Self {
        Self { overrides, folders: HashMap::new() }
    }

    pub fn for_file(&mut self, file: &Path) -> Result<Arc<Settings>> {
        let file = absolute(file)?;
        self.for_folder(file.parent().unwrap_or(&file))
    }

    fn for_folder(&mut self, folder: &Path) -> Result<Arc<Settings>> {
        if let Some(settings) = self.folders.get(folder) {
            return Ok(settings.clone());
        }
        let settings = match (Settings::in_folder(folder)?, folder.parent()) {
            (None, Some(parent)) => self.for_folder(parent)?,
            (found, _) => Arc::new(found.unwrap_or_default().overridden(self.overrides)),
        };
        self.folders.insert(folder.into(), settings.clone());
        Ok(settings)
    }
}

/// Without `..`, so that a path's ancestors are the folders around it.
fn absolute(path: &Path) -> Result<PathBuf> {
    let whole = std::path::absolute(path).with_context(|| format!("cannot find `{}`", path.display()))?;
    Ok(path_clean::clean(whole))
}
