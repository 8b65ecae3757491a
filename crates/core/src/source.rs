//! Places in source text, and input that cannot be read.

/// A range of bytes in the text that a front end was given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// The least span that covers both.
    pub fn to(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    pub fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// The text that this span covers.
    pub fn text(self, source: &str) -> &str {
        source.get(self.start as usize..self.end as usize).unwrap_or("")
    }
}

/// Why a file cannot be checked: a syntax error, a mistyped contract word, a limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
}

impl InputError {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: None }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

/// Front ends refuse syntax nested deeper than this, so that later passes may recurse.
pub const MAX_NESTING: usize = 2_000;
