//! A file or notebook as the editor holds it, and the way between its positions and our spans.

use std::cell::OnceCell;
use std::path::PathBuf;

use line_index::{LineIndex, WideEncoding, WideLineCol};
use lsp_types::{Location, Position, Range, TextDocumentContentChangeEvent, TextDocumentItem, Uri};
use serde_json::json;
use statproof_core::Span;
use statproof_report::{FileError, Source};

use crate::analysis::{Analysis, Detail};
use crate::arguments::Overrides;
use crate::front_ends::FrontEnd;
use crate::input::{Input, refusal};
use crate::settings::Finder;

pub struct Document {
    pub uri: Uri,
    front_end: &'static FrontEnd,
    overrides: Overrides,
    /// A notebook's cells, or the one text of a file.
    parts: Vec<Part>,
    analysis: OnceCell<Analysis>,
    pub published: bool,
}

pub struct Part {
    pub item: TextDocumentItem,
    pub is_code: bool,
    /// When a cell was last run.
    pub execution_order: Option<u32>,
}

impl Document {
    pub fn new(uri: Uri, front_end: &'static FrontEnd, parts: Vec<Part>, overrides: Overrides) -> Self {
        Self { uri, front_end, overrides, parts, analysis: OnceCell::new(), published: false }
    }

    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// Also forgets what was known about the old text.
    pub fn parts_mut(&mut self) -> &mut Vec<Part> {
        self.analysis.take();
        self.published = false;
        &mut self.parts
    }

    pub fn analysis(&self) -> &Analysis {
        self.analysis.get_or_init(|| {
            let path = path_of(&self.uri);
            let input =
                Input { path: path.display().to_string(), front_end: self.front_end, contents: self.contents() };
            match Finder::new(self.overrides).for_file(&path) {
                Ok(settings) => Analysis::of_input(&input, &settings, Detail::Findings),
                Err(error) => refusal(Source::new(input.path, ""), [FileError::new(format!("{error:#}"))]).into(),
            }
        })
    }

    /// What saving would write, so that the editor and `check` share one path.
    fn contents(&self) -> String {
        if !self.front_end.is_notebook {
            return self.parts[0].item.text.clone();
        }
        let cells = self.parts.iter().map(|Part { item, is_code, execution_order }| match is_code {
            true => json!({
                "cell_type": "code", "metadata": {}, "source": item.text,
                "execution_count": execution_order, "outputs": [],
            }),
            false => json!({"cell_type": "markdown", "metadata": {}, "source": item.text}),
        });
        json!({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells.collect::<Vec<_>>()}).to_string()
    }

    /// `None` only in a notebook without cells.
    pub fn location(&self, span: Span) -> Option<Location> {
        let source = &self.analysis().report.source;
        let cell = source.cell(span.start);
        let first_line = cell.map_or(0, |cell| source.line(cell.start));
        let position = |offset: u32| {
            let (line, character) = source.position(offset.max(span.start), WideEncoding::Utf16);
            Position::new(line - first_line, character)
        };
        let part = self.parts.get(cell.map_or(0, |cell| cell.number - 1))?;
        Some(Location::new(part.item.uri.clone(), Range::new(position(span.start), position(span.end))))
    }

    pub fn offset(&self, uri: &Uri, position: Position) -> Option<u32> {
        let source = &self.analysis().report.source;
        let first_line = if self.front_end.is_notebook {
            let number = self.parts.iter().position(|part| part.item.uri == *uri)? + 1;
            source.line(source.cells.iter().find(|cell| cell.number == number)?.start)
        } else {
            0
        };
        let position = Position { line: position.line.checked_add(first_line)?, ..position };
        Some(offset(&source.text, source.lines(), position) as u32)
    }
}

impl Part {
    pub fn edit(&mut self, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        self.item.version = version;
        let text = &mut self.item.text;
        for change in changes {
            let replaced = change.range.map_or(0..text.len(), |range| {
                let lines = LineIndex::new(text);
                let start = offset(text, &lines, range.start);
                start..offset(text, &lines, range.end).max(start)
            });
            text.replace_range(replaced, &change.text);
        }
    }
}

/// A position past the end of its line, or of the text, means that end.
fn offset(text: &str, lines: &LineIndex, Position { line, character }: Position) -> usize {
    let Some(whole) = lines.line(line) else { return text.len() };
    let length = text[whole].trim_end_matches(['\r', '\n']).len() as u32;
    let wide = WideLineCol { line, col: character.min(length) };
    let column = lines.to_utf8(WideEncoding::Utf16, wide).map_or(length, |bytes| bytes.col.min(length));
    text.floor_char_boundary(usize::from(whole.start()) + column as usize)
}

pub fn path_of(uri: &Uri) -> PathBuf {
    let path = uri.path().as_estr().decode().into_string_lossy();
    // On Windows, `/c:/work` stands for `c:/work`.
    PathBuf::from(path.strip_prefix('/').filter(|_| cfg!(windows)).unwrap_or(&path))
}
