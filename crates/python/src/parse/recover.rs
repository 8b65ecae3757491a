//! Masks the statements that do not parse, keeping every position, so that the rest can be read.

use std::collections::BTreeMap;
use std::ops::Range;

use ruff_python_ast::ModModule;
use ruff_python_parser::Parsed;
use ruff_text_size::{TextRange, TextSize};
use statproof_core::{InputError, Span};

use super::lines::{self, Line};
use super::{Masked, Shift, magic, parse, syntax_error};

/// Errors between lines, such as bad indentation, cost a parse each. After this many, nothing is read.
const MAX_ROUNDS: usize = 24;
const TIME: &str = "%time ";
const PRINT: &str = "print ";

struct Recovery<'a> {
    text: &'a str,
    lines: Vec<Line>,
    /// By start, with their ends.
    masks: BTreeMap<usize, (usize, Masked)>,
}

/// Parses `text`, whose first `skipped` bytes are not from the source.
pub fn recover(text: &str, skipped: usize, shift: Shift) -> (Parsed<ModModule>, Vec<(Span, Masked)>) {
    let mut lines = lines::split(text);
    lines.retain(|line| line.code.start >= skipped);
    let mut recovery = Recovery { text, lines, masks: BTreeMap::new() };
    recovery.mask_bad_lines(shift);
    let mut parsed = parse(&recovery.masked_text());
    for round in 0..=MAX_ROUNDS {
        let Some(error) = parsed.errors().first() else { break };
        let at = recovery.lines.partition_point(|line| line.code.end < error.location.start().to_usize());
        let culprit = recovery.unmasked_statement(at).filter(|_| round < MAX_ROUNDS);
        let broken = Masked::Broken(syntax_error(error, shift));
        match culprit {
            Some(range) => recovery.mask(range, broken),
            None => recovery.mask(skipped + usize::from(skipped > 0)..text.len(), broken),
        }
        parsed = parse(&recovery.masked_text());
    }
    let range = |start: usize, end: usize| TextRange::new(TextSize::new(start as u32), TextSize::new(end as u32));
    let masks = recovery.masks.into_iter().map(|(start, (end, masked))| (shift.span(range(start, end)), masked));
    (parsed, masks.collect())
}

fn keyword(code: &str) -> &str {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or("")
}

/// The first error of one logical line, read with just enough around it to make a whole statement.
fn error_alone(code: &str) -> Option<String> {
    let (before, after) = match keyword(code) {
        "elif" | "else" => ("if 1: 0\n", ""),
        "except" | "finally" => ("try: 0\n", ""),
        "try" => ("", "\nfinally: 0"),
        "case" if code.contains(':') && code[4..].starts_with(' ') => ("match 0:\n ", ""),
        _ if code.starts_with('@') => ("", "\ndef f(): 0"),
        _ => ("", ""),
    };
    let body = match (code.ends_with(':'), keyword(code)) {
        (false, _) => "",
        (true, "match") => "\n case 0: 0",
        (true, _) => " 0",
    };
    parse(&format!("{before}{code}{body}{after}")).errors().first().map(|error| error.error.to_string())
}

/// Whether this is a Python 2 print statement that calls nothing but formatting functions.
fn only_prints(code: &str) -> bool {
    let formats = |name: &str| matches!(name.rsplit('.').next(), Some("str" | "repr" | "round" | "format" | "len"));
    code.strip_prefix(PRINT).is_some_and(|values| {
        lines::names(values, true).into_iter().all(|(name, is_called)| !is_called || formats(name))
            && error_alone(&format!("print,{values}")).is_none()
    })
}

impl Recovery<'_> {
    fn code(&self, at: usize) -> &str {
        &self.text[self.lines[at].code.clone()]
    }

    fn mask(&mut self, range: Range<usize>, masked: Masked) {
        self.masks.extract_if(range.clone(), |_, _| true).for_each(drop);
        self.masks.insert(range.start, (range.end, masked));
    }

    fn is_masked(&self, range: &Range<usize>) -> bool {
        self.masks.range(..=range.start).next_back().is_some_and(|(_, (end, _))| *end >= range.end)
    }

    fn mask_bad_lines(&mut self, shift: Shift) {
        for at in 0..self.lines.len() {
            let (range, code) = (self.lines[at].code.clone(), self.code(at));
            if self.is_masked(&range) {
                continue;
            }
            if let Some(masked) = magic::cell_magic(code) {
                let end = if masked == Masked::Wrapper { range.end } else { self.text.trim_end().len() };
                self.mask(range.start..end.max(range.end), masked);
            } else if code.strip_prefix(TIME).is_some_and(|timed| error_alone(&format!("0;{timed}")).is_none()) {
                self.mask(range.start..range.start + TIME.len(), Masked::Wrapper);
            } else if let Some(message) = error_alone(code) {
                if only_prints(code) {
                    self.mask(range.start..range.start + PRINT.len(), Masked::PrintWord);
                } else if let Some(masked) = magic::line_magic(code) {
                    self.mask(range, masked);
                } else if keyword(code) == "print" && !code[5..].trim_start().starts_with('(') {
                    self.mask(range, Masked::OldPrint);
                } else {
                    let span = shift.span(TextRange::at(TextSize::new(range.start as u32), TextSize::of(code)));
                    let error = InputError::new(span, format!("syntax error: {message}"));
                    self.mask(self.statement(at), Masked::Broken(error));
                }
            }
        }
    }

    /// Whether line `at` goes on with the statement of the line above it at the same depth.
    fn continues(&self, at: usize) -> bool {
        matches!(keyword(self.code(at)), "elif" | "else" | "except" | "finally")
            || (at > 0 && self.code(at - 1).starts_with('@'))
    }

    /// The whole statement that line `at` starts or continues, with its blocks.
    fn statement(&self, at: usize) -> Range<usize> {
        let indent = self.lines[at].indent;
        let mut first = at;
        while self.continues(first) {
            match self.lines[..first].iter().rposition(|line| line.indent <= indent) {
                Some(above) if self.lines[above].indent == indent => first = above,
                _ => break,
            }
        }
        let belongs = |&next: &usize| {
            self.lines[next].indent > indent || (self.lines[next].indent == indent && self.continues(next))
        };
        let last = (at + 1..self.lines.len()).take_while(belongs).last().unwrap_or(at);
        self.lines[first].code.start..self.lines[last].code.end
    }

    /// The least statement around line `at` that is not masked yet.
    fn unmasked_statement(&self, at: usize) -> Option<Range<usize>> {
        let mut at = at.min(self.lines.len().checked_sub(1)?);
        // A header without a block is only noticed on the line after it.
        if at > 0 && self.code(at - 1).ends_with(':') && self.lines[at].indent <= self.lines[at - 1].indent {
            at -= usize::from(!self.is_masked(&self.lines[at - 1].code));
        }
        loop {
            let statement = self.statement(at);
            if !self.is_masked(&statement) {
                return Some(statement);
            }
            at = self.lines[..at].iter().rposition(|line| line.indent < self.lines[at].indent)?;
        }
    }

    fn masked_text(&self) -> String {
        let mut masked = String::with_capacity(self.text.len());
        for (&start, (end, kind)) in &self.masks {
            let placeholder = match kind {
                Masked::Wrapper => "0;",
                Masked::PrintWord => "print,",
                _ => "0",
            };
            masked.push_str(&self.text[masked.len()..start]);
            masked.push_str(placeholder);
            masked.extend(std::iter::repeat_n(' ', end.saturating_sub(masked.len())));
        }
        masked + self.text.get(self.masks.values().next_back().map_or(0, |(end, _)| *end)..).unwrap_or("")
    }
}
