//! Applications, names, literals, and everything in brackets.

use compact_str::format_compact;
use statproof_core::{Expr, ExprKind, Indexing, InputError, Name, Number, Pattern, SequenceKind, Span, StmtKind};
use statproof_core::{UnaryOperator, Word};

use crate::build::{assign, block, call, cons, effect, nothing, variable};
use crate::contracts::mistyped_clause;
use crate::lexer::{Kind, Token};
use crate::parser::{Notation, Parsed, Parser};

impl<'a> Parser<'a> {
    pub fn application(&mut self) -> Parsed<Expr> {
        let head = self.peek();
        if head.kind == Kind::Upper && self.ahead(1).text != "." {
            self.advance();
            let arguments = self.arguments()?;
            return self.construct(head, arguments);
        }
        if self.eat_keyword("old") {
            let operand = self.nested(Self::application)?;
            return Ok(old(self.since(head.span), operand));
        }
        if let Some(step) = self.variable_step() {
            return Ok(step);
        }
        let callee = self.selection()?;
        let mut arguments = self.arguments()?;
        let span = self.since(head.span);
        if self.eat_keyword("at") {
            if Some(self.expect_kind(Kind::Upper, "a label")?.text) == self.entry.1 {
                let value = if arguments.is_empty() { callee } else { call(span, callee, arguments) };
                return Ok(old(self.since(head.span), value));
            }
            return Ok(self.finish(span, ExprKind::Opaque("a value at a label".into(), Vec::new())));
        }
        let is_free = head.span == callee.span && self.scope.find(head.text).is_none();
        Ok(match (if is_free { head.text } else { "" }, arguments.len()) {
            (_, 0) => callee,
            ("not", 1) => Expr::new(span, ExprKind::Unary(UnaryOperator::Not, Box::new(arguments.remove(0)))),
            ("raise", 1) => {
                self.escapes.note(span, &arguments[0]);
                effect(span, StmtKind::Raise(None))
            }
            ("raise" | "failwith" | "invalid_arg", _) => effect(span, StmtKind::Raise(None)),
            ("ignore", 1) => effect(span, StmtKind::Expr(arguments.remove(0))),
            ("div" | "mod", 2) => Expr { span, ..self.operate(head, arguments.remove(0), arguments.remove(0)) },
            (field, 1) if self.is_whyml() && self.record_fields(field).is_some() => {
                Expr::new(span, ExprKind::Field(Box::new(arguments.remove(0)), field.into()))
            }
            _ => call(span, callee, arguments),
        })
    }

    fn arguments(&mut self) -> Parsed<Vec<Expr>> {
        let mut arguments = Vec::new();
        loop {
            let token = self.peek();
            let starts_argument = match token.kind {
                Kind::Lower | Kind::Upper | Kind::Integer | Kind::Decimal | Kind::Text => true,
                Kind::Operator if token.text == "~" => return Err(self.unsupported("labelled arguments")),
                _ => matches!(token.text, "(" | "[" | "[|" | "{" | "!" | "true" | "false" | "begin"),
            };
            if !starts_argument {
                return Ok(arguments);
            }
            arguments.push(self.selection()?);
        }
    }

    /// A constructor that the file does not declare belongs to a library, and is called like a function.
    fn construct(&mut self, name: Token<'a>, mut arguments: Vec<Expr>) -> Parsed<Expr> {
        let (span, arity) = (self.since(name.span), self.constructor_arity(name.text));
        if let [Expr { kind: ExprKind::Sequence(SequenceKind::Tuple, items), .. }] = arguments.as_mut_slice()
            && !self.is_whyml()
            && arity != Some(1)
        {
            arguments = std::mem::take(items);
        }
        Ok(match (name.text, arity, arguments.len()) {
            (_, Some(arity), given) if arity == given => {
                Expr::new(span, ExprKind::Construct(name.text.into(), arguments))
            }
            (_, Some(arity), given) => {
                return Err(InputError::new(span, format!("`{}` takes {arity} arguments, not {given}", name.text)));
            }
            ("Nil", _, 0) => Expr::new(span, ExprKind::Sequence(SequenceKind::Chain, arguments)),
            ("Cons", _, 2) => cons(span, arguments.remove(0), arguments.remove(0)),
            ("True" | "False", _, 0) => Expr::new(span, ExprKind::Bool(name.text == "True")),
            (_, _, 0) => variable(span, name.text),
            _ => call(span, variable(name.span, name.text), arguments),
        })
    }

    /// An atom with its fields and indices.
    pub fn selection(&mut self) -> Parsed<Expr> {
        let start = self.peek().span;
        let mut value = self.atom()?;
        loop {
            let touches = self.peek().span.start == self.previous().span.end;
            let indexes = self.at("[") && (self.is_whyml() || (self.notation == Notation::Gospel && touches));
            if !indexes && !self.eat(".") {
                return Ok(value);
            }
            self.deepen()?;
            let token = self.peek();
            let kind = if self.eat("(") || self.eat("[") {
                let position = self.operation()?;
                self.expect(if token.text == "(" { ")" } else { "]" })?;
                ExprKind::Index(Indexing::FromZero, Box::new(value), vec![position])
            } else {
                let field = self.expect_kind(Kind::Lower, "a field")?.text;
                let is_function = field == "length" || self.scope.find(field).is_some_and(|found| found.depth == 0);
                if self.is_whyml() && is_function && self.record_fields(field).is_none() {
                    call(start, self.name(field, token.span), vec![value]).kind
                } else {
                    ExprKind::Field(Box::new(value), field.into())
                }
            };
            value = self.finish(start, kind);
        }
    }

    fn atom(&mut self) -> Parsed<Expr> {
        let token = self.peek();
        let opens = matches!(token.text, "(" | "[" | "[|" | "{" | "!" | "true" | "false" | "begin");
        if !opens && !matches!(token.kind, Kind::Lower | Kind::Upper | Kind::Integer | Kind::Decimal | Kind::Text) {
            return Err(self.unexpected("an expression"));
        }
        self.advance();
        let kind = match (token.kind, token.text) {
            (Kind::Lower, written) => {
                let is_suspect = self.notation != Notation::OCaml && self.scope.find(written).is_none();
                return match is_suspect.then(|| mistyped_clause(token)).flatten() {
                    Some(error) => Err(error),
                    None => Ok(self.name(written, token.span)),
                };
            }
            (Kind::Upper, _) => return self.qualified(token),
            (Kind::Integer, _) => ExprKind::Int(self.integer(token)?),
            (Kind::Decimal, _) => ExprKind::Real(number(token)?),
            (Kind::Text, quoted) => ExprKind::Text(unescape(&quoted[1..quoted.len() - 1])),
            (_, "true" | "false") => ExprKind::Bool(token.text == "true"),
            (_, "!") => return self.nested(|parser| parser.dereference(token.span)),
            (_, "[") => ExprKind::Sequence(SequenceKind::Chain, self.until("]", Self::expression)?),
            (_, "[|") => ExprKind::Sequence(SequenceKind::Array, self.until("|]", Self::expression)?),
            (_, "{") => self.nested(Self::record)?.kind,
            (_, "begin") => self.begin_end()?.kind,
            _ => self.parenthesised()?.kind,
        };
        Ok(self.finish(token.span, kind))
    }

    /// OCaml takes decimal literals up to 2^62 and others up to 2^63 - 1, and wraps those that pass `max_int`.
    fn integer(&self, token: Token) -> Parsed<Number> {
        let value = number(token)?;
        let is_decimal = !token.text.contains(['x', 'o', 'b']);
        if self.notation == Notation::OCaml && is_decimal && value > Number::from(1 << 62) {
            return Err(InputError::new(token.span, format!("`{}` is too large for OCaml's 63 bits", token.text)));
        }
        Ok(self.wrapped(value))
    }

    /// A literal's value in code. The integers of contracts, and WhyML's, have no bounds.
    pub fn wrapped(&self, value: Number) -> Number {
        value.to_i64().filter(|_| self.notation == Notation::OCaml).map_or(value, |bits| (bits << 1 >> 1).into())
    }

    pub fn name(&mut self, written: &str, span: Span) -> Expr {
        let Some(binding) = self.scope.find(written) else {
            self.scope.note_free(written);
            return variable(span, written);
        };
        self.hindsight.shared_references.extend(binding.reference);
        variable(span, binding.unique.clone())
    }

    /// What follows a capitalised word: a module's member, or nothing if it is a constructor.
    fn qualified(&mut self, first: Token<'a>) -> Parsed<Expr> {
        let mut last = first;
        while self.eat(".") {
            if self.peek().kind != Kind::Upper {
                let member = self.expect_kind(Kind::Lower, "a member of the module")?.text;
                let kind = match self.scope.member(last.text, member) {
                    Some(binding) => ExprKind::Var(binding.unique.clone()),
                    None => ExprKind::Library(format_compact!("ml.{}.{member}", last.text)),
                };
                return Ok(self.finish(first.span, kind));
            }
            last = self.advance();
        }
        self.construct(last, Vec::new())
    }

    fn dereference(&mut self, start: Span) -> Parsed<Expr> {
        if let Some(name) = self.plain_reference(self.peek()) {
            self.advance();
            return Ok(variable(self.since(start), name));
        }
        let operand = self.atom()?;
        let span = self.since(start);
        let read = |reference| call(span, variable(start, "!"), vec![reference]);
        Ok(match operand.kind {
            // StatWhy's library writes `!(old st)` for what `st` held on entry.
            ExprKind::Call(callee, mut arguments) if matches!(callee.kind, ExprKind::Word(Word::Old)) => {
                old(span, read(arguments.remove(0).value))
            }
            _ => read(operand),
        })
    }

    fn parenthesised(&mut self) -> Parsed<Expr> {
        let first = self.peek();
        if self.eat(")") {
            return Ok(nothing(first.span));
        }
        if (first.kind == Kind::Operator || first.text == "mod") && self.ahead(1).text == ")" {
            self.advance();
            self.advance();
            return Ok(self.operator_as_function(first));
        }
        let inner = self.sequence()?;
        self.annotation()?;
        self.expect(")")?;
        Ok(inner)
    }

    fn record(&mut self) -> Parsed<Expr> {
        let start = self.previous().span;
        let is_copy = !matches!(self.ahead(1).text, "=" | ";" | "}");
        let original = is_copy.then(|| self.application()).transpose()?;
        if is_copy {
            self.expect("with")?;
        }
        let mut fields: Vec<(Name, Expr)> = self.until("}", |parser| {
            let field = parser.expect_kind(Kind::Lower, "a field")?;
            let value = if parser.eat("=") { parser.expression()? } else { parser.name(field.text, field.span) };
            Ok((field.text.into(), value))
        })?;
        let span = self.since(start);
        let declared = fields.first().and_then(|(field, _)| self.record_fields(field));
        let mut before = Vec::new();
        if let Some(original) = original {
            let Some(declared) = &declared else {
                let parts = fields.into_iter().map(|(_, value)| value).chain([original]).collect();
                return Ok(Expr::new(span, ExprKind::Opaque("a changed copy of a library's record".into(), parts)));
            };
            let name = self.scope.fresh("the record");
            for field in declared {
                if fields.iter().all(|(given, _)| given != field) {
                    let kept = ExprKind::Field(Box::new(variable(original.span, name.clone())), field.clone());
                    fields.push((field.clone(), Expr::new(span, kept)));
                }
            }
            before.push(assign(span, Pattern::Bind(name), original));
        }
        if let Some(declared) = declared {
            fields.sort_by_key(|(field, _)| declared.iter().position(|name| name == field));
        }
        Ok(block(span, before, Expr::new(span, ExprKind::Record(fields))))
    }
}

fn old(span: Span, operand: Expr) -> Expr {
    call(span, Expr::new(span, ExprKind::Word(Word::Old)), vec![operand])
}

fn number(token: Token) -> Parsed<Number> {
    let digits = token.text.replace('_', "");
    let in_base = |radix| i64::from_str_radix(&digits[2..], radix).ok().map(Number::from);
    let value = match digits.get(..2) {
        Some("0x") => in_base(16),
        Some("0o") => in_base(8),
        Some("0b") => in_base(2),
        _ => Number::parse(&digits),
    };
    value.ok_or_else(|| InputError::new(token.span, format!("`{}` is malformed or too large for a number", token.text)))
}

fn unescape(text: &str) -> Name {
    let mut characters = text.chars();
    std::iter::from_fn(|| match characters.next()? {
        '\\' => characters.next().map(|escaped| match escaped {
            'n' => '\n',
            't' => '\t',
            'r' => '\r',
            other => other,
        }),
        plain => Some(plain),
    })
    .collect()
}
