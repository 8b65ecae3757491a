//! The text that spans refer to, and the places that readers know it by.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use line_index::{LineIndex, TextSize, WideEncoding};
use statproof_core::Span;

#[derive(Debug, Default)]
pub struct Source {
    /// As the user named it.
    pub path: String,
    /// For a notebook, its code and Markdown cells one after another.
    pub text: String,
    /// In the order of `text`. Empty unless the file is a notebook.
    pub cells: Vec<Cell>,
    /// Other files that the program runs. Their spans lie past the end of `text`.
    pub included: Vec<Included>,
    lines: OnceLock<LineIndex>,
}

/// A file that is part of a program. Each place in it is shown at the statement that includes it.
#[derive(Debug)]
pub struct Included {
    /// As the program names it.
    pub path: String,
    pub statement: Span,
    pub span: Span,
    text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// From 1, counting cells of every kind from the top.
    pub number: usize,
    pub start: u32,
    /// Whether this is the first cell that was last run before a cell above it.
    pub ran_early: bool,
}

/// Lines and columns count from 1. In a notebook, lines count from the top of the cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub cell: Option<usize>,
    pub line: u32,
    /// In characters.
    pub column: u32,
}

impl Source {
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into(), ..Self::default() }
    }

    /// Adds a file, and gives its place in [`Self::program_text`].
    pub fn include(&mut self, path: String, statement: Span, text: &str) -> Span {
        let start = self.included.last().map_or(self.text.len(), |last| last.span.end as usize) + 1;
        let span = Span::new(start, start + text.len());
        self.included.push(Included { path, statement, span, text: text.to_owned() });
        span
    }

    /// The text with the included files after it.
    pub fn program_text(&self) -> Cow<'_, str> {
        self.included.iter().fold(Cow::from(&self.text), |all, file| format!("{all}\n{}", file.text).into())
    }

    pub fn included_at(&self, offset: u32) -> Option<&Included> {
        self.included.iter().find(|file| (file.span.start..=file.span.end).contains(&offset))
    }

    /// The span, or the statement of this file that includes it.
    pub fn own_span(&self, span: Span) -> Span {
        self.included_at(span.start).map_or(span, |file| self.own_span(file.statement))
    }

    pub fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| LineIndex::new(&self.text))
    }

    /// The span as a range that is safe to slice the text with.
    pub fn range(&self, span: Span) -> Range<usize> {
        let span = self.own_span(span);
        let start = self.text.floor_char_boundary(span.start as usize);
        start..self.text.ceil_char_boundary(span.end as usize).max(start)
    }

    /// The whole lines that the span touches, without the last line break.
    pub fn whole_lines(&self, span: Span) -> Range<usize> {
        let Range { start, end } = self.range(span);
        let last = start + self.text[start..end].trim_end_matches('\n').len();
        let start = self.text[..start].rfind('\n').map_or(0, |found| found + 1);
        start..self.text[last..].find('\n').map_or(self.text.len(), |found| last + found)
    }

    pub fn cell(&self, offset: u32) -> Option<Cell> {
        self.cells[..self.cells.partition_point(|cell| cell.start <= offset)].last().copied()
    }

    /// The line and column in the whole text, both from 0.
    pub fn position(&self, offset: u32, encoding: WideEncoding) -> (u32, u32) {
        let offset = self.range(Span { start: offset, end: offset }).start;
        let bytes = self.lines().line_col(TextSize::new(offset as u32));
        (bytes.line, self.lines().to_wide(encoding, bytes).map_or(bytes.col, |wide| wide.col))
    }

    /// The line in the whole text, from 0.
    pub fn line(&self, offset: u32) -> u32 {
        self.position(offset, WideEncoding::Utf32).0
    }

    pub fn place(&self, offset: u32) -> Place {
        let (line, column) = self.position(offset, WideEncoding::Utf32);
        let cell = self.cell(offset);
        let first_line = cell.map_or(0, |cell| self.line(cell.start));
        Place { cell: cell.map(|cell| cell.number), line: line - first_line + 1, column: column + 1 }
    }

    /// `analysis.py:12`, or `analysis.ipynb:cell 3:2`.
    pub fn address(&self, offset: u32) -> String {
        match self.place(offset) {
            _ if let Some(file) = self.included_at(offset) => {
                let before = Span::new(0, (offset - file.span.start) as usize).text(&file.text);
                format!("{}:{}", file.path, before.matches('\n').count() + 1)
            }
            Place { cell: Some(cell), line, .. } => format!("{}:cell {cell}:{line}", self.path),
            Place { line, .. } => format!("{}:{line}", self.path),
        }
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if let Some(cell) = self.cell {
            write!(out, "cell {cell}, ")?;
        }
        write!(out, "line {}", self.line)
    }
}
