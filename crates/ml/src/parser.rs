//! The parser's state, its cursor over the tokens, and its errors.

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_core::{DataType, Expr, ExprKind, InputError, MAX_NESTING, Name, Rounding, Span};

use crate::contracts::mistyped_clause;
use crate::escapes::Escapes;
use crate::lexer::{Kind, Token};
use crate::scope::Scope;

pub type Parsed<T> = Result<T, InputError>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    OCaml,
    Gospel,
    WhyML,
}

/// What a first reading learns too late to use. A second reading starts with it.
#[derive(Default)]
pub struct Hindsight {
    /// The later names of each group of mutually recursive functions, by where the group starts.
    pub groups: FxHashMap<u32, Vec<Name>>,
    /// Where references are bound that are used as values, and so cannot become plain variables.
    pub shared_references: FxHashSet<u32>,
}

impl Hindsight {
    pub fn changes_something(&self) -> bool {
        !self.groups.is_empty() || !self.shared_references.is_empty()
    }
}

pub struct Parser<'a> {
    pub source: &'a str,
    tokens: &'a [Token<'a>],
    position: usize,
    depth: usize,
    /// How much source has been lowered twice, for the middle operands of chained comparisons.
    pub copied_bytes: usize,
    pub notation: Notation,
    /// Whether a contract's term is being read, rather than code.
    pub in_term: bool,
    pub scope: Scope,
    pub escapes: Escapes,
    /// Where the body of the function at hand starts, and the label that stands there.
    pub entry: (u32, Option<&'a str>),
    pub hindsight: Hindsight,
    pub data_types: Vec<DataType>,
    pub type_aliases: FxHashMap<Name, statproof_core::Type>,
    /// The clause in which the contract just read says that one of the program's own objects changes.
    pub changed: Option<Span>,
    /// The lemmas and axioms so far, which later contracts may rely on.
    pub lemmas: Vec<Name>,
    /// How WhyML's `div` and `mod` round: the last division module in use decides.
    pub rounding: Rounding,
    /// Whether WhyML's `/` divides integers, as it does after `use mach.int.Int`.
    pub slash_is_quotient: bool,
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a str, tokens: &'a [Token<'a>], notation: Notation, hindsight: Hindsight) -> Self {
        Self {
            source,
            tokens,
            position: 0,
            depth: 0,
            copied_bytes: 0,
            notation,
            in_term: false,
            scope: Scope::default(),
            escapes: Escapes::default(),
            entry: (0, None),
            hindsight,
            data_types: Vec::new(),
            type_aliases: FxHashMap::default(),
            changed: None,
            lemmas: Vec::new(),
            rounding: Rounding::TowardZero,
            slash_is_quotient: notation != Notation::WhyML,
        }
    }

    pub fn is_whyml(&self) -> bool {
        self.notation == Notation::WhyML
    }

    pub fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    pub fn ahead(&self, count: usize) -> Token<'a> {
        self.tokens[(self.position + count).min(self.tokens.len() - 1)]
    }

    pub fn previous(&self) -> Token<'a> {
        self.tokens[self.position.saturating_sub(1)]
    }

    pub fn advance(&mut self) -> Token<'a> {
        let token = self.peek();
        match token.kind {
            Kind::GospelStart => self.notation = Notation::Gospel,
            Kind::GospelEnd => self.notation = Notation::OCaml,
            Kind::End => return token,
            _ => {}
        }
        self.position += 1;
        token
    }

    pub fn at(&self, text: &str) -> bool {
        self.peek().text == text
    }

    /// Like `at`, for a word that is reserved in only some notations.
    pub fn at_keyword(&self, text: &str) -> bool {
        self.peek().kind == Kind::Keyword && self.at(text)
    }

    pub fn eat(&mut self, text: &str) -> bool {
        self.at(text) && self.advance().text == text
    }

    pub fn eat_keyword(&mut self, text: &str) -> bool {
        self.peek().kind == Kind::Keyword && self.eat(text)
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"))) }
    }

    pub fn expect_kind(&mut self, kind: Kind, what: &str) -> Parsed<Token<'a>> {
        if self.peek().kind == kind { Ok(self.advance()) } else { Err(self.unexpected(what)) }
    }

    pub fn unexpected(&self, expected: &str) -> InputError {
        let token = self.peek();
        let found = match token.kind {
            Kind::End => "the end of the text".to_owned(),
            Kind::GospelStart => return self.stray_contract(),
            _ => format!("`{}`", token.text),
        };
        mistyped_clause(token)
            .filter(|_| self.notation != Notation::OCaml)
            .unwrap_or_else(|| InputError::new(token.span, format!("syntax error: expected {expected}, found {found}")))
    }

    pub fn stray_contract(&self) -> InputError {
        InputError::new(self.peek().span, "this Gospel comment is attached to nothing")
            .with_help("a contract goes right after its `let` definition, and an invariant right after its loop's `do`")
    }

    pub fn unsupported(&self, what: &str) -> InputError {
        InputError::new(self.peek().span, format!("statproof does not read {what}"))
    }

    /// From `start` to the end of the last token read.
    pub fn since(&self, start: Span) -> Span {
        start.to(self.previous().span)
    }

    pub fn finish(&self, start: Span, kind: ExprKind) -> Expr {
        Expr::new(self.since(start), kind)
    }

    /// Counts one more level of the tree, until the enclosing `nested` ends.
    pub fn deepen(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            let message = format!("this is nested more than {MAX_NESTING} levels deep");
            return Err(InputError::new(self.peek().span, message).with_help("name some of its parts with `let`"));
        }
        Ok(())
    }

    /// Counts a copy of `part`, with the copies made in it since the count was `before`. Nested copies double.
    pub fn note_copy(&mut self, part: Span, before: usize) -> Parsed<()> {
        self.copied_bytes += self.copied_bytes - before + part.text(self.source).len();
        if self.copied_bytes > 16 * self.source.len() {
            return Err(InputError::new(part, "chained comparisons are nested too deeply here"));
        }
        Ok(())
    }

    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let depth = self.depth;
        self.deepen()?;
        let result = read(self);
        self.depth = depth;
        result
    }

    /// Reads something whose names are not visible after it.
    pub fn scoped<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let mark = self.scope.mark();
        let result = read(self);
        self.scope.hide_since(mark);
        result
    }

    /// One or more items with `separator` between them.
    pub fn separated<T>(&mut self, separator: &str, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(separator) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Items up to and including `closer`, with semicolons between them and perhaps after the last.
    pub fn until<T>(&mut self, closer: &str, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(closer) {
            items.push(item(self)?);
            if !self.at(closer) && !self.eat(";") {
                return Err(self.unexpected(&format!("`;` or `{closer}`")));
            }
        }
        Ok(items)
    }
}
