//! Jupyter notebooks, in format 4.

use serde::Deserialize;
use statproof_core::{InputError, Program, Span};

use crate::parse::Dialect;

/// The code and the Markdown of a notebook, in the order of the document.
#[derive(Clone, Debug, Default)]
pub struct Notebook {
    /// The cells one after another, each ending in a line break. Spans refer to this text.
    pub text: String,
    pub cells: Vec<Cell>,
    /// The kernel's language in lower case, where the notebook states one.
    pub language: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// From 1, counting cells of every kind.
    pub number: usize,
    pub span: Span,
    pub is_code: bool,
    pub execution_count: Option<u64>,
}

/// Outputs are absent here, so that the reader skips their images without copying them.
#[derive(Deserialize)]
#[serde(expecting = "a notebook")]
struct Stored {
    /// Older formats keep them elsewhere.
    cells: Option<Vec<StoredCell>>,
    nbformat: u32,
    #[serde(default)]
    metadata: Metadata,
}

#[derive(Deserialize)]
struct StoredCell {
    cell_type: String,
    source: Lines,
    execution_count: Option<u64>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a cell's source is neither text nor a list of lines")]
enum Lines {
    Split(Vec<String>),
    Joined(String),
}

#[derive(Default, Deserialize)]
struct Metadata {
    kernelspec: Option<Kernel>,
    language_info: Option<LanguageInfo>,
}

#[derive(Deserialize)]
struct Kernel {
    language: Option<String>,
}

#[derive(Deserialize)]
struct LanguageInfo {
    name: Option<String>,
}

impl Notebook {
    /// Reads an `.ipynb` file. The span of an error is in `json`.
    pub fn read(json: &str) -> Result<Self, InputError> {
        let unmarked = json.trim_start_matches('\u{feff}');
        let stored: Stored = serde_json::from_str(unmarked).map_err(|error| {
            let line: usize = json.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let at = json.floor_char_boundary(line + error.column().saturating_sub(1));
            let what = if error.is_eof() { "the notebook is cut off" } else { "this is not a valid notebook" };
            InputError::new(Span::new(at, at), format!("{what}: {error}"))
        })?;
        if stored.nbformat != 4 {
            return Err(InputError::new(Span::default(), format!("the notebook is in format {}", stored.nbformat))
                .with_help("save it in format 4: jupyter nbconvert --to notebook --inplace FILE"));
        }
        let is_known = |cell: &StoredCell| ["code", "markdown", "raw"].contains(&cell.cell_type.as_str());
        let Some(cells) = stored.cells.filter(|cells| cells.iter().all(is_known)) else {
            return Err(InputError::new(Span::default(), "this is not a valid notebook")
                .with_help("it needs `cells`, each with a `cell_type` of `code`, `markdown` or `raw`"));
        };
        let Metadata { kernelspec, language_info } = stored.metadata;
        let language = kernelspec.and_then(|it| it.language).or(language_info.and_then(|it| it.name));
        // VS Code writes this where no kernel has been chosen.
        let language = language.filter(|name| name != "plaintext");
        let mut notebook = Self { language: language.map(|name| name.to_lowercase()), ..Self::default() };
        for (cell, number) in cells.into_iter().zip(1..).filter(|(cell, _)| cell.cell_type != "raw") {
            let start = notebook.text.len();
            match cell.source {
                Lines::Split(lines) => notebook.text.extend(lines),
                Lines::Joined(text) => notebook.text.push_str(&text),
            }
            notebook.text.push('\n');
            let span = Span::new(start, notebook.text.len());
            let is_code = cell.cell_type == "code";
            notebook.cells.push(Cell { number, span, is_code, execution_count: cell.execution_count });
        }
        Ok(notebook)
    }

    /// Lowers the cells as Python, from top to bottom.
    pub fn lower(&self) -> Result<Program, Vec<InputError>> {
        crate::lower_regions(&self.text, &self.code(), Dialect::Notebook)
    }

    pub fn code(&self) -> Vec<Span> {
        self.cells.iter().filter(|cell| cell.is_code).map(|cell| cell.span).collect()
    }

    /// The first cell that was last run before a cell above it.
    pub fn first_out_of_order(&self) -> Option<Cell> {
        let run = || self.cells.iter().filter(|cell| cell.execution_count.is_some());
        let (_, cell) = run().zip(run().skip(1)).find(|(above, cell)| cell.execution_count < above.execution_count)?;
        Some(*cell)
    }
}
