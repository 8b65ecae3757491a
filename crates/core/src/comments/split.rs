//! Finds the `#@` comments and joins those that continue one another.

use super::clause::KEYWORDS;
use crate::{InputError, Span, Word, did_you_mean};

/// A stretch of the source, with comment marks and line ends turned into spaces so that no position moves.
#[derive(Clone, Copy, Debug)]
pub struct Fragment<'a> {
    pub text: &'a str,
    /// Where `text` starts in the source.
    pub offset: usize,
}

impl<'a> Fragment<'a> {
    pub fn span(self) -> Span {
        Span::new(self.offset, self.offset + self.text.len())
    }

    pub(super) fn trim(self) -> Self {
        let rest = self.text.trim_start();
        Self { text: rest.trim_end(), offset: self.offset + self.text.len() - rest.len() }
    }

    pub(super) fn split_at(self, at: usize) -> (Self, Self) {
        let (left, right) = self.text.split_at(at);
        (Self { text: left, ..self }.trim(), Self { text: right, offset: self.offset + at }.trim())
    }

    pub(super) fn after(self, prefix: &str) -> Option<Self> {
        self.text.starts_with(prefix).then(|| self.split_at(prefix.len()).1)
    }

    /// The leading name, and the rest.
    pub(super) fn word(self) -> (Self, Self) {
        self.split_at(leading_word(self.text).len())
    }

    /// The positions of the characters that stand outside all brackets and strings.
    pub(super) fn outermost(self) -> impl Iterator<Item = usize> + 'a {
        let mut scanner = Scanner::default();
        self.text.char_indices().filter_map(move |(at, c)| (scanner.is_code(c) && scanner.depth == 0).then_some(at))
    }
}

pub(super) fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.'
}

fn leading_word(text: &str) -> &str {
    text.split(|c| !is_name_character(c)).next().unwrap_or("")
}

#[derive(Default)]
struct Scanner {
    depth: usize,
    quote: Option<char>,
    escaped: bool,
}

impl Scanner {
    /// Takes the next character, and says whether it stands outside strings.
    fn is_code(&mut self, c: char) -> bool {
        match (self.quote, c) {
            (Some(_), _) if self.escaped => self.escaped = false,
            (Some(_), '\\') => self.escaped = true,
            (Some(quote), _) => self.quote = (c != quote).then_some(quote),
            (None, '"' | '\'' | '`') => self.quote = Some(c),
            (None, _) => {
                match c {
                    '(' | '[' | '{' => self.depth += 1,
                    ')' | ']' | '}' => self.depth = self.depth.saturating_sub(1),
                    _ => {}
                }
                return true;
            }
        }
        false
    }
}

/// One clause with its continuation lines.
pub(super) struct Written {
    /// From the first `#`.
    pub span: Span,
    pub column: usize,
    /// As long as the source that it covers.
    text: String,
    scanner: Scanner,
}

impl Written {
    pub fn fragment(&self) -> Fragment<'_> {
        Fragment { text: &self.text, offset: self.span.start as usize }.trim()
    }

    fn push(&mut self, source: &str, comment: Span) {
        let body = &comment.text(source)[2..];
        let end = body.char_indices().find(|&(_, c)| self.scanner.is_code(c) && c == '#');
        let body = body[..end.map_or(body.len(), |(at, _)| at)].trim_end();
        let gap = (comment.start - self.span.start) as usize + 2 - self.text.len();
        self.text.extend(std::iter::repeat_n(' ', gap));
        self.text.push_str(body);
        self.span.end = self.span.start + self.text.len() as u32;
    }
}

/// Whether a comment is meant as a clause. `#@jit` is a decorator commented out, and `#@param` a Colab form field.
pub fn is_contract_comment(comment: &str) -> bool {
    let Some(body) = comment.strip_prefix("#@") else { return false };
    let word = leading_word(body.trim_start());
    if body.starts_with(char::is_whitespace) {
        return body.contains(char::is_alphanumeric) && !matches!(word, "param" | "title" | "markdown");
    }
    KEYWORDS.contains(&word) || (body[word.len()..].starts_with(' ') && did_you_mean(word, KEYWORDS).is_some())
}

/// The keyword of a comment such as `# @ requires`. Documentation tags look alike, as in `# @requires numpy`.
fn near_miss(comment: &str, among_contracts: bool) -> Option<&str> {
    let unmarked = comment.trim_start_matches('#').trim_start();
    let body = unmarked.strip_prefix('@')?;
    let keyword = leading_word(body.trim_start());
    let reads_as_clause = || {
        body.contains(['=', '<', '>'])
            || body.contains(" because ")
            || Word::ALL.iter().any(|word| body.contains(&format!("{}(", word.name())))
    };
    (KEYWORDS.contains(&keyword) && (among_contracts || body.starts_with(' ') || reads_as_clause())).then_some(keyword)
}

pub(super) fn clauses(source: &str, comments: &[Span], errors: &mut Vec<InputError>) -> Vec<Written> {
    let among_contracts = comments.iter().any(|comment| is_contract_comment(comment.text(source)));
    let mut clauses: Vec<Written> = Vec::new();
    let mut previous_end = 0;
    let mut follows_clause = false;
    for &comment in comments {
        let text = comment.text(source);
        let between = &source[previous_end..comment.start as usize];
        previous_end = comment.end as usize;
        follows_clause = follows_clause && between.trim().is_empty();
        if let Some(body) = text.strip_prefix("#@")
            && let Some(open) = clauses.last_mut().filter(|_| follows_clause)
        {
            let word = leading_word(body.trim_start());
            let starts_clause = KEYWORDS.contains(&word) && body.trim_start()[word.len()..].starts_with(' ');
            if (open.scanner.depth > 0 && !starts_clause) || word == "because" {
                open.push(source, comment);
                continue;
            }
        }
        if is_contract_comment(text) {
            let indent = source[..comment.start as usize].rsplit(['\n', '\r']).next().unwrap_or("");
            let indent = indent.trim_start_matches('\u{feff}');
            if !indent.trim().is_empty() {
                errors.push(InputError::new(comment, "a `#@` clause needs a line of its own"));
                continue;
            }
            let mut written =
                Written { span: comment, column: indent.len(), text: String::new(), scanner: Scanner::default() };
            written.push(source, comment);
            clauses.push(written);
            follows_clause = true;
        } else if let Some(keyword) = near_miss(text, among_contracts) {
            let error = InputError::new(comment, "this looks like a contract, but it is an ordinary comment");
            errors.push(error.with_help(format!("start it with exactly `#@ {keyword}`")));
        }
    }
    clauses.retain(|written| {
        if written.scanner.quote.is_some() {
            errors.push(InputError::new(written.span, "a string in this clause is never closed"));
        } else if written.scanner.depth > 0 {
            let error = InputError::new(written.span, "a bracket in this clause is never closed");
            errors.push(error.with_help("a clause with an open bracket continues on the next `#@` line"));
        }
        written.scanner.quote.is_none() && written.scanner.depth == 0
    });
    clauses
}
