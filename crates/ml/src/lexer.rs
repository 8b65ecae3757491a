//! Text to tokens. Comments vanish; a Gospel comment leaves its tokens between two markers.

use statproof_core::{InputError, Span};

use crate::parser::{Notation, Parsed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Lower,
    Upper,
    Keyword,
    TypeVariable,
    Integer,
    Decimal,
    Text,
    Operator,
    Punctuation,
    /// `[@run]`. Other attributes are dropped.
    Run,
    GospelStart,
    GospelEnd,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Span,
}

pub fn tokens<'a>(source: &'a str, pieces: &[Span], notation: Notation) -> Parsed<Vec<Token<'a>>> {
    let mut lexer = Lexer { source, at: 0, notation, gospel_start: 0, comment: (0, 0), tokens: Vec::new() };
    for piece in pieces {
        lexer.source = &source[..piece.end as usize];
        lexer.at = piece.start as usize;
        lexer.skip_comment();
        while lexer.at < lexer.source.len() {
            lexer.step()?;
        }
    }
    if let (start, 1..) = lexer.comment {
        return Err(unclosed(start, "comment", "*)"));
    }
    if lexer.notation == Notation::Gospel {
        return Err(unclosed(lexer.gospel_start, "Gospel comment", "*)"));
    }
    let end = lexer.tokens.last().map_or(lexer.at, |last| last.span.end as usize);
    lexer.tokens.push(Token { kind: Kind::End, text: "", span: Span::new(end, end) });
    Ok(lexer.tokens)
}

struct Lexer<'a> {
    source: &'a str,
    at: usize,
    notation: Notation,
    gospel_start: usize,
    /// Where the last comment starts, and how deep in it the lexer is. A comment may run on into the next piece.
    comment: (usize, usize),
    tokens: Vec<Token<'a>>,
}

impl Lexer<'_> {
    fn byte(&self, ahead: usize) -> u8 {
        self.source.as_bytes().get(self.at + ahead).copied().unwrap_or(0)
    }

    fn sees(&self, text: &str) -> bool {
        self.source.as_bytes()[self.at..].starts_with(text.as_bytes())
    }

    fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) {
        while wanted(self.byte(0)) {
            self.at += 1;
        }
    }

    fn take(&mut self, length: usize, kind: Kind) -> Kind {
        self.at += length;
        kind
    }

    fn step(&mut self) -> Parsed<()> {
        let start = self.at;
        let kind = match (self.byte(0), self.byte(1)) {
            (b' ' | b'\t' | b'\r' | b'\n' | b'\x0c', _) => {
                self.skip_while(|byte| byte.is_ascii_whitespace());
                return Ok(());
            }
            (b'(', b'*') if self.byte(2) == b'@' && self.notation == Notation::OCaml => {
                (self.notation, self.gospel_start) = (Notation::Gospel, start);
                self.take(3, Kind::GospelStart)
            }
            (b'(', b'*') if self.byte(2) == b'@' && self.notation == Notation::WhyML => {
                return Err(InputError::new(Span::new(start, start + 3), "WhyML does not read Gospel comments")
                    .with_help("write `requires { ... }` and `ensures { ... }` before the function's `=`"));
            }
            (b'(', b'*') if self.byte(2) != b')' || self.notation != Notation::WhyML => {
                (self.comment, self.at) = ((start, 1), start + 2);
                self.skip_comment();
                return Ok(());
            }
            (b'*', b')') if self.notation == Notation::Gospel => {
                self.notation = Notation::OCaml;
                self.take(2, Kind::GospelEnd)
            }
            (b'[', b'@') => return self.attribute(),
            (b'a'..=b'z' | b'A'..=b'Z' | b'_', _) => self.word(),
            (b'0'..=b'9', _) => self.number(),
            (b'"', _) => self.text()?,
            (b'\'', _) if self.character_length().is_some() => {
                self.take(self.character_length().unwrap_or(0), Kind::Text)
            }
            (b'\'', b'a'..=b'z' | b'_') => {
                self.at += 1;
                self.skip_while(is_word_byte);
                Kind::TypeVariable
            }
            (b'[', b'|') | (b'|', b']') | (b';', b';') | (b':', b'=') | (b'.', b'.') => self.take(2, Kind::Punctuation),
            (b':', b':') => self.take(2, Kind::Operator),
            (b'(' | b')' | b'[' | b']' | b'{' | b'}' | b',' | b';' | b':' | b'.', _) => self.take(1, Kind::Punctuation),
            (byte, _) if is_operator_byte(byte) => self.operator(),
            _ => {
                let found = self.source[start..].chars().next().unwrap_or_default();
                let span = Span::new(start, start + found.len_utf8());
                return Err(InputError::new(span, format!("syntax error: unexpected character {found:?}")));
            }
        };
        self.push(kind, start);
        Ok(())
    }

    fn push(&mut self, kind: Kind, start: usize) {
        self.tokens.push(Token { kind, text: &self.source[start..self.at], span: Span::new(start, self.at) });
    }

    fn skip_comment(&mut self) {
        while self.comment.1 > 0 && self.at < self.source.len() {
            match (self.byte(0), self.byte(1)) {
                (b'(', b'*') if self.notation == Notation::WhyML && self.byte(2) == b')' => self.at += 3,
                (b'(', b'*') => (self.comment.1, self.at) = (self.comment.1 + 1, self.at + 2),
                (b'*', b')') => (self.comment.1, self.at) = (self.comment.1 - 1, self.at + 2),
                _ => self.at += 1,
            }
        }
    }

    fn attribute(&mut self) -> Parsed<()> {
        let start = self.at;
        self.at += 1 + self.source[start..].find(']').ok_or_else(|| unclosed(start, "attribute", "]"))?;
        let name = self.source[start + 1..self.at - 1].trim_start_matches('@').trim();
        if name.starts_with("gospel") {
            return Err(InputError::new(Span::new(start, self.at), "a contract written as an attribute is not read")
                .with_help("write it as a `(*@ ... *)` comment after the definition"));
        }
        if name == "run" {
            self.push(Kind::Run, start);
        }
        Ok(())
    }

    fn word(&mut self) -> Kind {
        let start = self.at;
        self.skip_while(is_word_byte);
        match &self.source[start..self.at] {
            "_" => Kind::Punctuation,
            word if word.as_bytes()[0].is_ascii_uppercase() => Kind::Upper,
            word if is_keyword(word, self.notation) => Kind::Keyword,
            _ => Kind::Lower,
        }
    }

    fn number(&mut self) -> Kind {
        let digit = |byte: u8| byte.is_ascii_digit() || byte == b'_';
        let mut kind = Kind::Integer;
        self.skip_while(digit);
        if self.byte(0) == b'.' && self.byte(1) != b'.' {
            kind = self.take(1, Kind::Decimal);
            self.skip_while(digit);
        }
        if matches!(self.byte(0), b'e' | b'E') {
            kind = self.take(if matches!(self.byte(1), b'+' | b'-') { 2 } else { 1 }, Kind::Decimal);
        }
        self.skip_while(is_word_byte);
        kind
    }

    fn text(&mut self) -> Parsed<Kind> {
        let start = self.at;
        self.at += 1;
        while self.at < self.source.len() {
            match self.byte(0) {
                b'"' => return Ok(self.take(1, Kind::Text)),
                b'\\' => self.at += 2,
                _ => self.at += 1,
            }
        }
        Err(unclosed(start, "string", "\""))
    }

    /// The length of the OCaml character literal that starts here.
    fn character_length(&self) -> Option<usize> {
        let close = if self.byte(1) == b'\\' { 3 } else { 2 };
        (self.notation != Notation::WhyML && self.byte(close) == b'\'').then_some(close + 1)
    }

    fn operator(&mut self) -> Kind {
        let start = self.at;
        self.at += 1;
        while (is_operator_byte(self.byte(0)) || matches!(self.byte(0), b'.' | b':'))
            && !(self.notation == Notation::Gospel && self.sees("*)"))
        {
            self.at += 1;
        }
        if self.byte(0) == b'\'' && self.character_length().is_none() && !self.byte(1).is_ascii_lowercase() {
            self.at += 1;
        }
        if matches!(&self.source[start..self.at], "|" | "<-") { Kind::Punctuation } else { Kind::Operator }
    }
}

fn unclosed(start: usize, what: &str, closer: &str) -> InputError {
    InputError::new(Span::new(start, start + closer.len()), format!("this {what} is never closed"))
        .with_help(format!("end it with `{closer}`"))
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'\'')
}

fn is_operator_byte(byte: u8) -> bool {
    b"!$%&*+-/<=>?@^|~\\".contains(&byte)
}

fn is_keyword(word: &str, notation: Notation) -> bool {
    match word {
        "as" | "assert" | "begin" | "do" | "done" | "downto" | "else" | "end" | "exception" | "false" | "for"
        | "fun" | "function" | "if" | "in" | "let" | "match" | "module" | "rec" | "then" | "to" | "true" | "try"
        | "type" | "val" | "while" | "with" | "mutable" => true,
        "and" | "of" | "open" | "struct" | "when" | "mod" | "external" | "include" | "sig" => {
            notation != Notation::WhyML
        }
        "requires" | "ensures" | "variant" | "invariant" | "raises" | "diverges" | "forall" | "exists" | "not"
        | "old" | "predicate" | "lemma" | "axiom" => notation != Notation::OCaml,
        "modifies" | "checks" | "pure" | "consumes" | "equivalent" => notation == Notation::Gospel,
        "returns" | "writes" | "reads" | "use" | "clone" | "goal" | "constant" | "ghost" | "assume" | "check"
        | "absurd" | "theory" | "meta" | "return" | "break" | "continue" | "label" | "at" | "by" | "so" | "scope"
        | "import" | "export" | "inductive" => notation == Notation::WhyML,
        _ => false,
    }
}
