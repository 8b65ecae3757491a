//! A temporary folder to run the command in.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

pub const BINARY: &str = env!("CARGO_BIN_EXE_statproof");

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// In a folder of the repository, in order.
pub fn files_under(folder: &str) -> Vec<PathBuf> {
    let entries = ignore::WalkBuilder::new(repository().join(folder)).sort_by_file_path(Path::cmp).build();
    entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file()).collect()
}

/// A number from the environment, for a larger batch.
pub fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap())
}

pub struct Project(tempfile::TempDir);

#[derive(Debug)]
pub struct Outcome {
    /// `None` where a signal ended the process.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        for (name, contents) in files {
            project.write(name, contents);
        }
        project
    }

    /// With a copy of each of these samples.
    pub fn of_samples(names: &[&str]) -> Self {
        let project = Self::new(&[]);
        names.iter().for_each(|name| project.write(name, sample(name)));
        project
    }

    /// With a copy of the folder `examples`.
    pub fn with_examples() -> Self {
        let project = Self::new(&[]);
        for path in files_under("examples") {
            project.write(path.strip_prefix(repository()).unwrap().to_str().unwrap(), std::fs::read(&path).unwrap());
        }
        project
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    /// Runs statproof with these arguments, split at spaces.
    pub fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(self.command(BINARY).args(arguments.split_whitespace()))
    }
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    pub fn says(&self, text: &str) -> bool {
        self.stdout.contains(text) || self.stderr.contains(text)
    }

    #[track_caller]
    pub fn expect(&self, status: i32, texts: &[&str]) -> &Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        for text in texts {
            assert!(self.says(text), "no `{text}` in:\n{}{}", self.stdout, self.stderr);
        }
        self
    }
}

pub fn items(array: &Value) -> &[Value] {
    array.as_array().unwrap_or_else(|| panic!("not an array: {array}"))
}

/// One of the programs in `tests/samples`.
pub fn sample(name: &str) -> String {
    std::fs::read_to_string(repository().join("tests/samples").join(name)).unwrap()
}

/// A notebook as Jupyter writes it: a heading, then these code cells.
pub fn notebook(cells: &[&str]) -> String {
    let code = cells.iter().zip(1..).map(|(text, count)| {
        let lines: Vec<_> = text.split_inclusive('\n').collect();
        json!({"cell_type": "code", "execution_count": count, "metadata": {}, "outputs": [], "source": lines})
    });
    let heading = json!({"cell_type": "markdown", "metadata": {}, "source": ["# Résultats"]});
    let cells: Vec<_> = std::iter::once(heading).chain(code).collect();
    format!("{:#}\n", json!({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}))
}
