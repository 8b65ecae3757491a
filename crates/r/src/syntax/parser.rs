//! Parses R by precedence climbing, with the precedences of `?Syntax`.

use statproof_core::{MAX_NESTING, Name, Number, Span};

use super::lexer::{Lexer, Token, TokenKind, unquote};
use super::pipes::pipe;
use super::{Arg, Kind, Node};

/// Lowering turns one level of R into several of the core.
const MAX_HEIGHT: usize = MAX_NESTING / 4;
/// Each recovery may read the rest of the part again, so their number is bounded.
const MAX_RECOVERIES: usize = 100;

#[derive(Clone, Debug)]
pub struct SyntaxError {
    pub span: Span,
    pub message: String,
    /// The source may be valid R, but it is past a limit of ours.
    pub is_limit: bool,
}

/// A top-level expression, or the source that an error costs.
pub enum Item {
    Parsed(Node),
    Broken(Span, SyntaxError),
}

type Parsed<T> = Result<T, SyntaxError>;

/// What a line break means where it stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Context {
    /// It ends an expression.
    TopLevel,
    /// It ends an expression, unless `else` follows.
    Braces,
    Brackets,
}

const EQUALS: u8 = 2;

/// How tightly an infix operator holds its left and its right side.
fn infix_power(mark: &str) -> Option<(u8, u8)> {
    let (left, right) = (|level| Some((level, level + 1)), |level| Some((level, level)));
    match mark {
        "?" => left(1),
        "=" => right(EQUALS),
        "<-" | "<<-" | ":=" => right(3),
        "->" | "->>" => left(4),
        "~" => left(5),
        "|" | "||" => left(6),
        "&" | "&&" => left(7),
        "==" | "!=" | "<" | "<=" | ">" | ">=" => left(9),
        "+" | "-" => left(10),
        "*" | "/" => left(11),
        "|>" => left(12),
        ":" => left(13),
        "^" | "**" => right(15),
        _ if mark.starts_with('%') => left(12),
        _ => None,
    }
}

fn prefix_power(mark: &str) -> Option<u8> {
    match mark {
        "?" => Some(2),
        "~" => Some(6),
        "!" => Some(8),
        "+" | "-" => Some(14),
        _ => None,
    }
}

pub struct Parser<'a> {
    lexer: Lexer<'a>,
    token: Token<'a>,
    previous_end: u32,
    context: Context,
    depth: usize,
    /// The height of the tallest expression finished inside the one being read.
    height: usize,
}

impl<'a> Parser<'a> {
    /// `source` is the part of a file that starts at `offset`.
    pub fn new(source: &'a str, offset: usize) -> Self {
        let mut lexer = Lexer::new(source, offset);
        let token = lexer.next_token();
        Self { lexer, token, previous_end: offset as u32, context: Context::TopLevel, depth: 0, height: 0 }
    }

    /// The whole part as one expression, in which line breaks mean nothing.
    pub fn single_expression(mut self) -> Parsed<Node> {
        self.context = Context::Brackets;
        let node = self.expression(0)?;
        if self.token.kind == TokenKind::End { Ok(node) } else { Err(self.unexpected("the end of the expression")) }
    }

    /// The part's top-level expressions and the comments that may be contracts.
    pub fn items(mut self) -> (Vec<Item>, Vec<Span>) {
        let (mut items, mut recoveries) = (Vec::new(), 0);
        loop {
            while self.eat(";") {}
            if self.token.kind == TokenKind::End {
                return (items, self.lexer.comments);
            }
            let start = self.token.span.start as usize - self.lexer.offset;
            match self.statement() {
                Ok(node) => items.push(Item::Parsed(node)),
                Err(error) => {
                    recoveries += 1;
                    let gives_up = error.is_limit || recoveries > MAX_RECOVERIES;
                    let end = if gives_up { self.lexer.source.len() } else { self.resumption(start, error.span) };
                    let length = self.lexer.source[start..end].trim_end().len();
                    items.push(Item::Broken(self.lexer.span(start, start + length), error));
                    (self.lexer.at, self.context, self.depth) = (end, Context::TopLevel, 0);
                    self.token = self.lexer.next_token();
                }
            }
        }
    }

    /// The first line, from the error on, that looks like a new top-level statement.
    fn resumption(&self, start: usize, error: Span) -> usize {
        let source = self.lexer.source;
        let error = error.start as usize - self.lexer.offset;
        let from = if error == source.len() { start } else { start.max(error.saturating_sub(1)) };
        // What follows the console's prompt is code.
        if source[start..].starts_with("> ") {
            return start + 1;
        }
        let indent = source[..start].bytes().rev().take_while(|byte| b" \t".contains(byte)).count();
        let opens = |&line: &usize| {
            let mut first = source[line..].bytes().take(indent + 1).skip_while(|byte| b" \t".contains(byte));
            first.next().is_some_and(|byte| !byte.is_ascii_whitespace() && !b")]}".contains(&byte))
        };
        let breaks = (from..).zip(source.as_bytes()[from..].iter().copied()).filter(|&(_, byte)| byte == b'\n');
        breaks.map(|(at, _)| at + 1).find(opens).unwrap_or(source.len())
    }

    fn statement(&mut self) -> Parsed<Node> {
        let node = self.expression(0)?;
        let closes = self.context == Context::Braces && self.at("}");
        if self.token.starts_line || self.token.kind == TokenKind::End || self.at(";") || closes {
            Ok(node)
        } else {
            Err(self.unexpected("the end of the statement"))
        }
    }

    fn advance(&mut self) -> Token<'a> {
        self.previous_end = self.token.span.end;
        std::mem::replace(&mut self.token, self.lexer.next_token())
    }

    fn at(&self, text: &str) -> bool {
        self.token.text == text
    }

    fn eat(&mut self, text: &str) -> bool {
        self.at(text) && self.advance().text == text
    }

    fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"))) }
    }

    fn unexpected(&self, wanted: &str) -> SyntaxError {
        let message = match (self.token.kind, self.token.text) {
            (TokenKind::End, _) => format!("expected {wanted}, but the code ends"),
            (TokenKind::Invalid, quote @ ("\"" | "'" | "`" | "%")) => format!("this {quote} is never closed"),
            (TokenKind::Text, _) => format!("expected {wanted}, found a string"),
            (_, text) => format!("expected {wanted}, found `{}`", text.chars().take(40).collect::<String>()),
        };
        SyntaxError { span: self.token.span, message, is_limit: false }
    }

    fn within_limit(&self, level: usize) -> Parsed<()> {
        if level <= MAX_HEIGHT {
            return Ok(());
        }
        let message = format!("this code is nested more than {MAX_HEIGHT} levels deep");
        Err(SyntaxError { span: self.token.span, message, is_limit: true })
    }

    fn finish(&self, start: u32, kind: Kind) -> Node {
        Node::new(Span { start, end: self.previous_end }, kind)
    }

    fn inside<T>(&mut self, context: Context, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = std::mem::replace(&mut self.context, context);
        let result = read(self);
        self.context = outer;
        result
    }

    fn expression(&mut self, least: u8) -> Parsed<Node> {
        self.depth += 1;
        self.within_limit(self.depth)?;
        let siblings = std::mem::take(&mut self.height);
        let start = self.token.span.start;
        let operand = self.operand()?;
        let mut left = self.finish(start, operand);
        loop {
            self.height += 1;
            self.within_limit(self.height)?;
            if self.token.kind != TokenKind::Mark || (self.token.starts_line && self.context != Context::Brackets) {
                break;
            }
            let kind = match (self.token.text, infix_power(self.token.text)) {
                ("(", _) => Kind::Call(left, self.arguments(")")?),
                ("[", _) => Kind::Subset(left, self.arguments("]")?),
                ("[[", _) => {
                    let positions = self.arguments("]")?;
                    self.expect("]")?;
                    Kind::Extract(left, positions)
                }
                ("$" | "@", _) => {
                    self.advance();
                    Kind::Field(left, self.name()?)
                }
                (mark, Some((holds_left, holds_right))) if holds_left >= least => {
                    self.advance();
                    let right = self.expression(holds_right)?;
                    match mark {
                        "->" => Kind::Binary("<-".into(), right, left),
                        "->>" => Kind::Binary("<<-".into(), right, left),
                        "=" => Kind::Binary("<-".into(), left, right),
                        "**" => Kind::Binary("^".into(), left, right),
                        "|>" | "%>%" | "%<>%" | "%T>%" | "%$%" | "%!>%" => pipe(mark, left, right),
                        _ => Kind::Binary(mark.into(), left, right),
                    }
                }
                _ => break,
            };
            left = self.finish(start, kind);
        }
        self.height = self.height.max(siblings);
        self.depth -= 1;
        Ok(left)
    }

    fn name(&mut self) -> Parsed<Name> {
        match self.token.kind {
            TokenKind::Word => Ok(self.advance().text.into()),
            TokenKind::Backticked | TokenKind::Text => Ok(unquote(self.advance().text)),
            _ => Err(self.unexpected("a name")),
        }
    }

    fn operand(&mut self) -> Parsed<Kind> {
        let Token { kind, text, .. } = self.token;
        let is_misplaced = match kind {
            TokenKind::Mark => !matches!(text, "(" | "{" | "\\") && prefix_power(text).is_none(),
            TokenKind::Word => matches!(text, "else" | "in"),
            _ => matches!(kind, TokenKind::Invalid | TokenKind::End),
        };
        if is_misplaced {
            return Err(self.unexpected("an expression"));
        }
        let span = self.advance().span;
        Ok(match (kind, text) {
            (TokenKind::Number, _) => number(text).map_or(Kind::OtherNumber, Kind::Number),
            (TokenKind::Text, _) => Kind::Text(unquote(text)),
            (TokenKind::Backticked, _) => Kind::Symbol(unquote(text)),
            (_, "NULL") => Kind::Null,
            (_, "TRUE" | "FALSE") => Kind::Bool(text == "TRUE"),
            (_, "break") => Kind::Break,
            (_, "next") => Kind::Next,
            (_, "function" | "\\") => Kind::Function(self.parameters()?, self.expression(EQUALS)?),
            (_, "if") => self.conditional()?,
            (_, "for") => self.for_loop()?,
            (_, "while") => Kind::While(self.condition()?, self.expression(EQUALS)?),
            (_, "repeat") => Kind::While(Node::new(span, Kind::Bool(true)), self.expression(EQUALS)?),
            (_, "(") => Kind::Parenthesised(self.closed_by_parenthesis()?),
            (_, "{") => Kind::Braces(self.inside(Context::Braces, Self::braces)?),
            _ => match prefix_power(text) {
                Some(power) => Kind::Unary(text.into(), self.expression(power)?),
                None if self.eat("::") || self.eat(":::") => Kind::Exported(text.into(), self.name()?),
                None => Kind::Symbol(text.into()),
            },
        })
    }

    fn closed_by_parenthesis(&mut self) -> Parsed<Node> {
        let inner = self.inside(Context::Brackets, |parser| parser.expression(0))?;
        self.expect(")")?;
        Ok(inner)
    }

    fn condition(&mut self) -> Parsed<Node> {
        self.expect("(")?;
        self.closed_by_parenthesis()
    }

    fn conditional(&mut self) -> Parsed<Kind> {
        let (condition, then) = (self.condition()?, self.expression(EQUALS)?);
        let continues = (self.context != Context::TopLevel || !self.token.starts_line) && self.eat("else");
        Ok(Kind::If(condition, then, continues.then(|| self.expression(EQUALS)).transpose()?))
    }

    fn for_loop(&mut self) -> Parsed<Kind> {
        self.expect("(")?;
        let variable = Node::symbol(self.token.span, self.name()?);
        self.expect("in")?;
        Ok(Kind::For(variable, self.closed_by_parenthesis()?, self.expression(EQUALS)?))
    }

    fn braces(&mut self) -> Parsed<Vec<Node>> {
        let mut items = Vec::new();
        loop {
            while self.eat(";") {}
            if self.at("}") || self.token.kind == TokenKind::End {
                return self.expect("}").map(|()| items);
            }
            items.push(self.statement()?);
        }
    }

    fn parameters(&mut self) -> Parsed<Vec<Arg>> {
        if !self.at("(") {
            return Err(self.unexpected("`(`"));
        }
        let parameter = |argument: Arg| match (&argument.name, argument.value.as_symbol()) {
            (Some(_), _) => Ok(argument),
            (None, Some(name)) => {
                Ok(Arg { name: Some(name.clone()), value: Node::new(argument.value.span, Kind::Empty) })
            }
            (None, None) => {
                Err(SyntaxError { span: argument.value.span, message: "expected a parameter".into(), is_limit: false })
            }
        };
        self.arguments(")")?.into_iter().map(parameter).collect()
    }

    /// From an opening bracket to its closing one.
    fn arguments(&mut self, closing: &str) -> Parsed<Vec<Arg>> {
        self.advance();
        let mut arguments = Vec::new();
        if self.eat(closing) {
            return Ok(arguments);
        }
        loop {
            let mut argument = Arg::positional(self.argument_value(closing)?);
            let is_null = matches!(*argument.value.kind, Kind::Null);
            if let Some(name) = argument.value.as_name().cloned().or(is_null.then(|| "NULL".into()))
                && self.eat("=")
            {
                argument = Arg { name: Some(name), value: self.argument_value(closing)? };
            }
            arguments.push(argument);
            if self.eat(closing) {
                return Ok(arguments);
            }
            if !self.eat(",") {
                return Err(self.unexpected(&format!("`,` or `{closing}`")));
            }
        }
    }

    fn argument_value(&mut self, closing: &str) -> Parsed<Node> {
        if self.at(",") || self.at(closing) {
            return Ok(Node::new(Span { start: self.previous_end, end: self.previous_end }, Kind::Empty));
        }
        self.inside(Context::Brackets, |parser| parser.expression(EQUALS + 1))
    }
}

fn number(text: &str) -> Option<Number> {
    let digits = text.strip_suffix('L').unwrap_or(text);
    match digits.strip_prefix("0x").or_else(|| digits.strip_prefix("0X")) {
        Some(hexadecimal) => i64::from_str_radix(hexadecimal, 16).ok().map(|value| Number::ratio(value, 1)),
        None => Number::parse(digits),
    }
}
