//! Sequences, branches, loops, quantifiers and assignments.

use statproof_core::{Case, Expr, ExprKind, Handler, Loop, LoopHead, Name, Operator, Pattern, Quantifier, Span};
use statproof_core::{StmtKind, Try};

use crate::build::{assign, binary, block, call, effect, integer, nothing, statements, variable};
use crate::lexer::{Kind, Token};
use crate::parser::{Notation, Parsed, Parser};

impl<'a> Parser<'a> {
    /// `let`s and `;`s in a row. They are read in a loop, so that a long function is not a deep one.
    pub fn sequence(&mut self) -> Parsed<Expr> {
        let start = self.peek().span;
        self.scoped(|parser| {
            let mut before = Vec::new();
            loop {
                if parser.eat("let") {
                    before.extend(parser.nested(Self::definitions)?);
                    parser.expect("in")?;
                    continue;
                }
                if parser.eat_keyword("label") {
                    let is_first = parser.previous().span.start == parser.entry.0;
                    let label = parser.expect_kind(Kind::Upper, "a label")?.text;
                    parser.entry.1 =
                        if is_first { Some(label) } else { parser.entry.1.filter(|&entry| entry != label) };
                    parser.expect("in")?;
                    continue;
                }
                let value = parser.expression()?;
                if parser.in_term || !parser.eat(";") || matches!(parser.peek().text, "done" | "end" | ")" | "in") {
                    return Ok(block(parser.since(start), before, value));
                }
                before.extend(statements(value));
            }
        })
    }

    pub fn control_or_application(&mut self) -> Parsed<Expr> {
        let Token { kind: Kind::Keyword, text, span: start } = self.peek() else { return self.application() };
        let read: fn(&mut Self, Span) -> Parsed<Expr> = match text {
            "let" => return self.sequence(),
            "if" => Self::branch,
            "match" => Self::matching,
            "fun" | "function" => Self::lambda,
            "forall" | "exists" => Self::quantified,
            "while" | "for" => Self::repetition,
            "try" => Self::attempt,
            "ghost" => |parser, _| parser.nested(Self::expression),
            "assert" | "assume" | "check" | "absurd" | "return" | "break" | "continue" => Self::command,
            _ => return self.application(),
        };
        self.advance();
        self.scoped(|parser| read(parser, start))
    }

    fn branch(&mut self, start: Span) -> Parsed<Expr> {
        let test = self.sequence()?;
        self.expect("then")?;
        let yes = self.expression()?;
        let no = if self.eat("else") { self.expression()? } else { nothing(self.since(start)) };
        Ok(self.finish(start, ExprKind::If(Box::new(test), Box::new(yes), Box::new(no))))
    }

    fn matching(&mut self, start: Span) -> Parsed<Expr> {
        let subject = self.sequence()?;
        self.expect("with")?;
        let cases = self.cases()?;
        Ok(self.finish(start, ExprKind::Match(Box::new(subject), cases)))
    }

    pub fn cases(&mut self) -> Parsed<Vec<Case>> {
        self.eat("|");
        let cases = self.separated("|", |parser| {
            parser.scoped(|parser| {
                let pattern = parser.visible_pattern()?;
                let guard = parser.eat_keyword("when").then(|| parser.operation()).transpose()?;
                parser.expect("->")?;
                Ok(Case { pattern, guard, body: parser.sequence()? })
            })
        })?;
        match self.notation {
            Notation::WhyML => self.expect("end")?,
            Notation::Gospel => _ = self.eat("end"),
            Notation::OCaml => {}
        }
        Ok(cases)
    }

    fn quantified(&mut self, start: Span) -> Parsed<Expr> {
        let quantifier = if self.previous().text == "forall" { Quantifier::ForAll } else { Quantifier::Exists };
        let mut variables = Vec::new();
        self.separated(",", |parser| {
            let mut names = vec![parser.expect_kind(Kind::Lower, "a variable")?];
            while parser.peek().kind == Kind::Lower {
                names.push(parser.advance());
            }
            let annotation = parser.annotation()?;
            variables.extend(names.iter().map(|name| (parser.scope.declare(name.text), annotation.clone())));
            Ok(())
        })?;
        if self.eat("[") {
            // Triggers only steer a solver.
            self.separated("|", Self::expression)?;
            self.expect("]")?;
        }
        self.expect(".")?;
        let body = self.sequence()?;
        Ok(self.finish(start, ExprKind::Quantified(quantifier, variables, Box::new(body))))
    }

    fn repetition(&mut self, start: Span) -> Parsed<Expr> {
        let head = if self.previous().text == "while" { LoopHead::While(self.sequence()?) } else { self.counting()? };
        self.expect("do")?;
        let contract = self.loop_contract()?;
        let body = if self.at("done") { Vec::new() } else { statements(self.sequence()?) };
        self.expect("done")?;
        Ok(effect(self.since(start), StmtKind::Loop(Box::new(Loop { head, body, otherwise: Vec::new(), contract }))))
    }

    /// `i = a to b`, which includes `b`.
    fn counting(&mut self) -> Parsed<LoopHead> {
        let counter = self.advance();
        self.expect("=")?;
        let first = self.sequence()?;
        let down = self.eat("downto");
        if !down {
            self.expect("to")?;
        }
        let last = self.sequence()?;
        let span = first.span.to(last.span);
        let step = integer(last.span, if down { -1 } else { 1 });
        let mut bounds = vec![first, binary(Operator::Add, last, step.clone())];
        bounds.extend(down.then_some(step));
        let range = call(span, Expr::new(span, ExprKind::Library("builtins.range".into())), bounds);
        Ok(LoopHead::For(Pattern::Bind(self.scope.declare(counter.text)), range))
    }

    /// Which exception was raised, and what it carries, is not modelled.
    fn attempt(&mut self, start: Span) -> Parsed<Expr> {
        let outcome = self.scope.fresh("the outcome");
        let keep = |value: Expr| assign(value.span, Pattern::Bind(outcome.clone()), value);
        let body = vec![keep(self.sequence()?)];
        self.expect("with")?;
        let cases = self.cases()?;
        let span = self.since(start);
        let raised = Expr::new(span, ExprKind::Opaque("an exception".into(), Vec::new()));
        let handled = keep(Expr::new(span, ExprKind::Match(Box::new(raised), cases)));
        let handlers = vec![Handler { catches: None, name: None, body: vec![handled] }];
        let attempt = Try { body, handlers, otherwise: Vec::new(), finally: Vec::new() };
        Ok(block(span, statements(effect(span, StmtKind::Try(Box::new(attempt)))), variable(span, outcome)))
    }

    fn command(&mut self, start: Span) -> Parsed<Expr> {
        let kind = match self.previous().text {
            "assert" if !self.is_whyml() => StmtKind::Assert(self.nested(Self::selection)?),
            "assert" | "check" => StmtKind::Claim(self.clause()?),
            "assume" => StmtKind::Assume(self.clause()?),
            "absurd" => StmtKind::Assert(Expr::new(start, ExprKind::Bool(false))),
            "break" => StmtKind::Break,
            "continue" => StmtKind::Continue,
            _ if matches!(self.peek().text, ";" | "end" | "done" | "else") => StmtKind::Return(nothing(start)),
            _ => StmtKind::Return(self.nested(Self::expression)?),
        };
        Ok(effect(self.since(start), kind))
    }

    /// The variable that stands for a reference, where the token names one. A closure must share the cell itself.
    pub fn plain_reference(&self, token: Token) -> Option<Name> {
        let binding = self.scope.find(token.text)?;
        let is_local = self.in_term || binding.depth == self.scope.depth();
        (binding.reference.is_some() && is_local).then(|| binding.unique.clone())
    }

    /// `r := e` and `r += e`, where `r` has become a plain variable.
    pub fn variable_assignment(&mut self) -> Parsed<Option<Expr>> {
        let operator = match self.ahead(1).text {
            ":=" => None,
            other if self.scope.find(other).is_some() || !self.is_whyml() => return Ok(None),
            "+=" => Some(Operator::Add),
            "-=" => Some(Operator::Subtract),
            "*=" => Some(Operator::Multiply),
            _ => return Ok(None),
        };
        let Some(name) = self.plain_reference(self.peek()) else { return Ok(None) };
        let start = self.advance().span;
        self.advance();
        let mut value = self.nested(Self::expression)?;
        if let Some(operator) = operator {
            value = binary(operator, variable(start, name.clone()), value);
        }
        Ok(Some(effect(self.since(start), StmtKind::Assign(Pattern::Bind(name), value))))
    }

    /// `incr r` and `decr r`, where `r` has become a plain variable.
    pub fn variable_step(&mut self) -> Option<Expr> {
        let verb = self.peek();
        let operator = match verb.text {
            "incr" => Operator::Add,
            "decr" => Operator::Subtract,
            _ => return None,
        };
        let name = self.plain_reference(self.ahead(1)).filter(|_| self.scope.find(verb.text).is_none())?;
        let span = self.advance().span.to(self.advance().span);
        let value = binary(operator, variable(span, name.clone()), integer(span, 1));
        Some(effect(span, StmtKind::Assign(Pattern::Bind(name), value)))
    }

    /// What follows `target` in `target <- e` and `target := e`.
    pub fn store(&mut self, target: Expr) -> Parsed<Expr> {
        let is_place = matches!(target.kind, ExprKind::Var(_) | ExprKind::Index(..) | ExprKind::Field(..));
        if self.at("<-") && !is_place {
            return Err(self.unsupported("an assignment to anything but a variable, a field or an array's item"));
        }
        let arrow = self.advance();
        let value = self.nested(Self::expression)?;
        let span = self.since(target.span);
        let place = match target.kind {
            _ if arrow.text == ":=" => return Ok(call(span, variable(arrow.span, ":="), vec![target, value])),
            ExprKind::Var(name) => match self.scope.find(statproof_core::written_name(&name)) {
                Some(binding) if binding.depth == self.scope.depth() => Pattern::Bind(name),
                _ => Pattern::Outer(name),
            },
            // The core's records are values, so the change would not show under the record's other names.
            ExprKind::Field(..) => {
                let why = "an assignment to a record's field is not followed".to_owned();
                let unread = effect(span, StmtKind::NotAnalysed { why, names: Vec::new() });
                return Ok(block(span, [statements(value), statements(unread)].concat(), nothing(span)));
            }
            _ => Pattern::Place(Box::new(target)),
        };
        Ok(effect(span, StmtKind::Assign(place, value)))
    }
}
