//! Runs ruff's parser over a script or a cell, after masking what it cannot read.

mod depth;
mod lines;
mod magic;
mod recover;

use std::ops::Range;

pub use depth::{check_depth, too_deep};
pub use lines::names;
pub use magic::{may_rebind, run_script};
use ruff_python_ast::token::TokenKind;
use ruff_python_ast::{ModModule, PySourceType, Stmt};
use ruff_python_parser::{ParseError, Parsed};
use ruff_text_size::{Ranged, TextRange};
use statproof_core::{InputError, Span, is_contract_comment};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Script,
    Notebook,
}

/// Why a stretch of source was masked. The parser sees a `0` in its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Masked {
    /// A prefix such as `%time`, after which the code is read as usual.
    Wrapper,
    /// A magic or shell command that leaves the program's variables alone.
    Command,
    /// A magic that may change the variables that it names.
    Magic,
    /// A magic that may change any variable, such as `%run`.
    Loader,
    /// A cell in another language.
    Foreign,
    OldPrint,
    /// The first word of a Python 2 print that only formats values. The parser sees `print,`, and so a tuple.
    PrintWord,
    Broken(InputError),
}

/// Turns positions in the text that was parsed into positions in the source.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shift(u32);

impl Shift {
    /// For text in which byte `parsed` is byte `source` of the source.
    pub fn new(parsed: usize, source: usize) -> Self {
        Self((source as u32).wrapping_sub(parsed as u32))
    }

    pub fn span(self, range: TextRange) -> Span {
        Span { start: range.start().to_u32().wrapping_add(self.0), end: range.end().to_u32().wrapping_add(self.0) }
    }
}

/// One script or cell.
pub struct Piece {
    pub region: Span,
    pub shift: Shift,
    /// In source order.
    pub masks: Vec<(Span, Masked)>,
    parsed: Parsed<ModModule>,
    /// Whether the first statement is [`INDENTER`].
    indented: bool,
    /// Why the text is not valid in its dialect.
    invalid: Option<InputError>,
}

/// IPython accepts a cell that is indented as a whole.
const INDENTER: &str = "if 1:\n";

fn parse(text: &str) -> Parsed<ModModule> {
    ruff_python_parser::parse_unchecked_source(text, PySourceType::Python)
}

pub fn syntax_error(error: &ParseError, shift: Shift) -> InputError {
    InputError::new(shift.span(error.location), format!("syntax error: {}", error.error))
}

impl Piece {
    pub fn parse(source: &str, region: Span, dialect: Dialect) -> Result<Self, InputError> {
        let text = region.text(source);
        check_depth(text, region)?;
        let (parsed, shift) = (parse(text), Shift::new(0, region.start as usize));
        let Some(error) = parsed.errors().first().map(|error| syntax_error(error, shift)) else {
            return Ok(Self { region, shift, masks: Vec::new(), parsed, indented: false, invalid: None });
        };
        let indented = dialect == Dialect::Notebook && lines::split(text).first().is_some_and(|line| line.indent > 0);
        let prefix = if indented { INDENTER } else { "" };
        let shift = Shift::new(prefix.len(), region.start as usize);
        let (parsed, masks) = recover::recover(&format!("{prefix}{text}"), prefix.len(), shift);
        let invalid = match dialect {
            Dialect::Script => Some(error),
            Dialect::Notebook => masks.iter().find_map(|(span, masked)| match masked {
                Masked::Broken(error) => Some(error.clone()),
                Masked::OldPrint | Masked::PrintWord => {
                    Some(InputError::new(*span, "syntax error: `print` needs parentheses"))
                }
                _ => None,
            }),
        };
        Ok(Self { region, shift, masks, parsed, indented, invalid })
    }

    pub fn statements(&self) -> impl Iterator<Item = &Stmt> {
        let all = self.parsed.suite().as_slice();
        match all {
            [Stmt::If(indenter), rest @ ..] if self.indented => indenter.body.iter().chain(rest),
            _ => all.iter().chain(&[]),
        }
    }

    fn hidden_contract(&self, source: &str) -> Option<Span> {
        let has_clause = |span: &Span| span.text(source).lines().any(|line| is_contract_comment(line.trim_start()));
        self.masks.iter().map(|(span, _)| *span).find(has_clause)
    }

    /// Whether a clause stands in a masked part, where nothing would read it.
    pub fn hides_contract(&self, source: &str) -> bool {
        self.hidden_contract(source).is_some()
    }

    /// What a file with contracts is refused for.
    pub fn syntax_error(&self, source: &str) -> Option<InputError> {
        let hidden = |span| InputError::new(span, "this cell has contracts, but its magic keeps it from being read");
        self.invalid.clone().or_else(|| self.hidden_contract(source).map(hidden))
    }
}

/// Where the comments and the other tokens stand.
#[derive(Default)]
pub struct Layout {
    pub comments: Vec<Span>,
    starts: Vec<u32>,
}

impl Layout {
    pub fn of(pieces: &[Piece]) -> Self {
        let mut layout = Self::default();
        for piece in pieces {
            let skipped = if piece.indented { INDENTER.len() } else { 0 };
            for token in piece.parsed.tokens().iter().filter(|token| token.start().to_usize() >= skipped) {
                let span = piece.shift.span(token.range());
                match token.kind() {
                    TokenKind::Comment => layout.comments.push(span),
                    TokenKind::Newline
                    | TokenKind::NonLogicalNewline
                    | TokenKind::Indent
                    | TokenKind::Dedent
                    | TokenKind::Semi => {}
                    _ => layout.starts.push(span.start),
                }
            }
        }
        layout
    }

    /// The stretch around `offset` that holds only comments, from the last token before it to the next.
    pub fn gap(&self, offset: u32) -> Range<u32> {
        let (before, after) = self.starts.split_at(self.starts.partition_point(|&start| start < offset));
        before.last().copied().unwrap_or(0)..after.first().copied().unwrap_or(u32::MAX)
    }
}
