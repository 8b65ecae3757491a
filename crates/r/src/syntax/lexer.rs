//! Splits R source into tokens.

use statproof_core::{Name, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// An identifier or a reserved word.
    Word,
    Backticked,
    Number,
    Text,
    /// An operator or a bracket.
    Mark,
    /// A quote that is never closed, or a character that R does not use.
    Invalid,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub span: Span,
    pub starts_line: bool,
}

pub struct Lexer<'a> {
    pub source: &'a str,
    /// Where `source` starts in its file.
    pub offset: usize,
    pub at: usize,
    /// The comments passed so far that hold an `@`, in order.
    pub comments: Vec<Span>,
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a str, offset: usize) -> Self {
        Self { source, offset, at: 0, comments: Vec::new() }
    }

    pub fn span(&self, start: usize, end: usize) -> Span {
        Span::new(self.offset + start, self.offset + end)
    }

    pub fn next_token(&mut self) -> Token<'a> {
        let starts_line = self.skip_blanks();
        let (start, rest) = (self.at, &self.source[self.at..]);
        let (kind, length) = match rest.as_bytes() {
            [] => (TokenKind::End, 0),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (TokenKind::Number, number_length(rest.as_bytes())),
            [b'"' | b'\'', ..] => closed(TokenKind::Text, quoted_length(rest.as_bytes())),
            [b'`', ..] => closed(TokenKind::Backticked, quoted_length(rest.as_bytes())),
            [b'r' | b'R', b'"' | b'\'', ..] => closed(TokenKind::Text, raw_text(rest).map(|(_, length)| length)),
            [b'%', ..] => {
                let end = rest[1..].find(['%', '\n']).filter(|end| rest[1 + end..].starts_with('%'));
                closed(TokenKind::Mark, end.map(|end| end + 2))
            }
            [b'<', b'<', b'-', ..] | [b'-', b'>', b'>', ..] | [b':', b':', b':', ..] => (TokenKind::Mark, 3),
            [b'<' | b'>' | b'=' | b'!' | b':', b'=', ..]
            | [b'<', b'-', ..]
            | [b'-' | b'|', b'>', ..]
            | [b'&', b'&', ..]
            | [b'|', b'|', ..]
            | [b':', b':', ..]
            | [b'*', b'*', ..]
            | [b'[', b'[', ..] => (TokenKind::Mark, 2),
            [first, ..] if first.is_ascii_punctuation() && !matches!(first, b'.' | b'_') => (TokenKind::Mark, 1),
            _ => match rest.find(|c| !is_word_character(c)).unwrap_or(rest.len()) {
                0 => (TokenKind::Invalid, rest.chars().next().map_or(1, char::len_utf8)),
                length => (TokenKind::Word, length),
            },
        };
        self.at += length;
        Token { kind, text: &rest[..length], span: self.span(start, self.at), starts_line }
    }

    /// Passes spaces and comments, and says whether a line ended among them.
    fn skip_blanks(&mut self) -> bool {
        let mut line_ended = false;
        while let Some(next) = self.source[self.at..].chars().next() {
            if next == '#' {
                let rest = &self.source[self.at..];
                let end = self.at + rest.find(['\n', '\r']).unwrap_or(rest.len());
                let comment = self.span(self.at, end);
                if self.source[self.at..end].contains('@') && self.comments.last().is_none_or(|last| *last < comment) {
                    self.comments.push(comment);
                }
                self.at = end;
            } else if next.is_whitespace() || next == '\u{feff}' {
                line_ended |= matches!(next, '\n' | '\r');
                self.at += next.len_utf8();
            } else {
                break;
            }
        }
        line_ended
    }
}

fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '.' | '_')
}

fn closed(kind: TokenKind, length: Option<usize>) -> (TokenKind, usize) {
    length.map_or((TokenKind::Invalid, 1), |length| (kind, length))
}

fn number_length(text: &[u8]) -> usize {
    let run = |from: usize, wanted: fn(&u8) -> bool| from + text[from..].iter().take_while(|b| wanted(b)).count();
    let mut end;
    if matches!(text, [b'0', b'x' | b'X', ..]) {
        end = run(2, u8::is_ascii_hexdigit);
    } else {
        end = run(0, u8::is_ascii_digit);
        if text.get(end) == Some(&b'.') {
            end = run(end + 1, u8::is_ascii_digit);
        }
        match text[end..] {
            [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => {
                end = run(end + 2, u8::is_ascii_digit);
            }
            _ => {}
        }
    }
    end + usize::from(matches!(text.get(end), Some(b'L' | b'i')))
}

fn quoted_length(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    while *text.get(at)? != text[0] {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

/// The contents and the whole length of `r"---(contents)---"`.
fn raw_text(text: &str) -> Option<(&str, usize)> {
    let dashes = text[2..].bytes().take_while(|&b| b == b'-').count();
    let bracket = match text.as_bytes().get(2 + dashes)? {
        b'(' => ')',
        b'[' => ']',
        b'{' => '}',
        _ => return None,
    };
    let ending = format!("{bracket}{}{}", &text[2..2 + dashes], &text[1..2]);
    let start = 3 + dashes;
    let length = text[start..].find(&ending)?;
    Some((&text[start..start + length], start + length + ending.len()))
}

/// What a quoted token stands for.
pub fn unquote(token: &str) -> Name {
    if token.starts_with(['r', 'R']) {
        return raw_text(token).map_or("", |(contents, _)| contents).into();
    }
    let mut rest = &token[1..token.len() - 1];
    let mut value = Name::default();
    while let Some((before, escape)) = rest.split_once('\\') {
        value.push_str(before);
        let (character, length) = escaped(escape);
        value.push(character);
        rest = &escape[length..];
    }
    value.push_str(rest);
    value
}

/// The character that follows a backslash, and how many bytes spell it.
fn escaped(text: &str) -> (char, usize) {
    let coded = |from: usize, most: usize, radix: u32| {
        let braces = usize::from(text[from..].starts_with('{'));
        let digits = &text[from + braces..];
        let count = digits.chars().take(most).take_while(|c| c.is_digit(radix)).count();
        let character = u32::from_str_radix(&digits[..count], radix).ok().and_then(char::from_u32);
        let closing = usize::from(braces == 1 && digits[count..].starts_with('}'));
        (character.unwrap_or(char::REPLACEMENT_CHARACTER), from + braces + count + closing)
    };
    match text.chars().next() {
        Some('n') => ('\n', 1),
        Some('t') => ('\t', 1),
        Some('r') => ('\r', 1),
        Some('x') => coded(1, 2, 16),
        Some('u') => coded(1, 4, 16),
        Some('U') => coded(1, 8, 16),
        Some('0'..='7') => coded(0, 3, 8),
        Some(other) => (other, other.len_utf8()),
        None => ('\\', 0),
    }
}

/// The distinct words of text that does not parse. Quotes there cannot be trusted, so their contents count.
pub fn names_in(text: &str) -> Vec<Name> {
    let code = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    let words = code.flat_map(|line| line.split(|c| !is_word_character(c)));
    let mut names: Vec<Name> =
        words.filter(|word| word.starts_with(|c: char| c.is_alphabetic() || c == '.')).map(Name::from).collect();
    names.sort_unstable();
    names.dedup();
    names
}
