//! Infix operators: their precedence in each notation, and what they lower to.

use statproof_core::{Expr, ExprKind, Operator, SequenceKind, UnaryOperator};

use crate::build::{balanced, binary, call, cons, one_or};
use crate::lexer::{Kind, Token};
use crate::parser::{Notation, Parsed, Parser};

/// Loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Hint,
    Implication,
    Or,
    And,
    Comparison,
    Append,
    Cons,
    Sum,
    Product,
    Other,
    Operand,
}

impl Level {
    fn tighter(self) -> Self {
        use Level::*;
        [Implication, Or, And, Comparison, Append, Cons, Sum, Product, Other, Operand, Operand][self as usize]
    }
}

impl<'a> Parser<'a> {
    /// A term of a contract.
    pub fn term(&mut self) -> Parsed<Expr> {
        let outer = std::mem::replace(&mut self.in_term, true);
        let term = self.expression();
        self.in_term = outer;
        term
    }

    /// An expression that stops at a semicolon.
    pub fn expression(&mut self) -> Parsed<Expr> {
        let start = self.peek().span;
        if let Some(assignment) = self.variable_assignment()? {
            return Ok(assignment);
        }
        let items = self.separated(",", Self::operation)?;
        let target = one_or(items, |items| self.finish(start, ExprKind::Sequence(SequenceKind::Tuple, items)));
        if !self.in_term && matches!(self.peek().text, "<-" | ":=") { self.store(target) } else { Ok(target) }
    }

    /// An expression that stops at a comma too.
    pub fn operation(&mut self) -> Parsed<Expr> {
        self.nested(|parser| parser.infix(Level::Hint))
    }

    fn level(&self) -> Option<Level> {
        let Token { kind, text, .. } = self.peek();
        match (kind, text) {
            (Kind::Keyword, "mod") => return Some(Level::Product),
            (Kind::Keyword, "by" | "so") => return Some(Level::Hint),
            (Kind::Operator, _) => {}
            _ => return None,
        }
        let deciding = if self.notation == Notation::OCaml { &text[..1] } else { text };
        Some(match text {
            "->" | "<->" => return (self.notation != Notation::OCaml).then_some(Level::Implication),
            "||" | "\\/" => Level::Or,
            "&&" | "/\\" => Level::And,
            "::" => Level::Cons,
            "!=" => Level::Comparison,
            "@" | "@@" | "^" if !self.is_whyml() => Level::Append,
            "**" if !self.is_whyml() => Level::Other,
            _ if text.starts_with(['!', '?']) || text == "~" => return None,
            _ if deciding.contains(['=', '<', '>', '~']) => Level::Comparison,
            _ if deciding.contains(['+', '-']) => Level::Sum,
            _ if deciding.contains(['*', '/', '\\', '%']) => Level::Product,
            _ if self.notation == Notation::OCaml => Level::Comparison,
            _ => Level::Other,
        })
    }

    fn infix(&mut self, loosest: Level) -> Parsed<Expr> {
        let start = self.peek().span;
        let mut left = self.signed()?;
        while let Some(level) = self.level().filter(|level| *level >= loosest) {
            self.deepen()?;
            left = match level {
                Level::And | Level::Or => self.connective(left, level)?,
                Level::Comparison if self.notation != Notation::OCaml => self.comparison_chain(left)?,
                _ => {
                    let operator = self.advance();
                    let groups_right = level < Level::Or || matches!(level, Level::Append | Level::Cons);
                    let right =
                        self.operand(if groups_right || operator.text == "**" { level } else { level.tighter() })?;
                    self.operate(operator, left, right)
                }
            };
            left.span = self.since(start);
        }
        Ok(left)
    }

    fn operand(&mut self, loosest: Level) -> Parsed<Expr> {
        self.nested(|parser| parser.infix(loosest))
    }

    fn connective(&mut self, first: Expr, level: Level) -> Parsed<Expr> {
        let mut operands = vec![first];
        while self.level() == Some(level) {
            self.advance();
            operands.push(self.operand(level.tighter())?);
        }
        Ok(balanced(operands, if level == Level::And { ExprKind::And } else { ExprKind::Or }))
    }

    /// `a <= b < c` is `a <= b /\ b < c`.
    fn comparison_chain(&mut self, mut left: Expr) -> Parsed<Expr> {
        let mut links = Vec::new();
        loop {
            let operator = self.advance();
            let copied = self.copied_bytes;
            let right = self.operand(Level::Append)?;
            if self.level() != Some(Level::Comparison) {
                links.push(self.operate(operator, left, right));
                return Ok(balanced(links, ExprKind::And));
            }
            self.note_copy(right.span, copied)?;
            links.push(self.operate(operator, left, right.clone()));
            left = right;
        }
    }

    /// An application, perhaps after a prefix operator.
    pub fn signed(&mut self) -> Parsed<Expr> {
        let token = self.peek();
        let (operator, loosest) = match (token.kind, token.text) {
            (Kind::Keyword, "not") => (UnaryOperator::Not, Level::Comparison),
            (Kind::Operator, "-" | "-.") => (UnaryOperator::Negate, Level::Operand),
            _ => return self.control_or_application(),
        };
        self.advance();
        let operand = self.operand(loosest)?;
        let kind = match (operator, &operand.kind) {
            (UnaryOperator::Negate, ExprKind::Int(value)) => ExprKind::Int(self.wrapped(-value)),
            (UnaryOperator::Negate, ExprKind::Real(value)) => ExprKind::Real(-value),
            _ => ExprKind::Unary(operator, Box::new(operand)),
        };
        Ok(self.finish(token.span, kind))
    }

    pub fn operate(&mut self, operator: Token<'a>, left: Expr, right: Expr) -> Expr {
        let span = left.span.to(right.span);
        if self.scope.find(operator.text).is_some() {
            return call(span, self.name(operator.text, operator.span), vec![left, right]);
        }
        let known = match operator.text {
            "+" | "+." => Operator::Add,
            "-" | "-." => Operator::Subtract,
            "*" | "*." => Operator::Multiply,
            "/" if self.slash_is_quotient => Operator::Quotient(self.rounding),
            "/" | "/." => Operator::Divide,
            "div" => Operator::Quotient(self.rounding),
            "mod" | "%" => Operator::Remainder(self.rounding),
            "**" => Operator::Power,
            "=" | "=." | "<->" => Operator::Equal,
            "<>" | "<>." => Operator::NotEqual,
            "<" | "<." => Operator::Less,
            "<=" | "<=." => Operator::LessEqual,
            ">" | ">." => Operator::Greater,
            ">=" | ">=." => Operator::GreaterEqual,
            "->" => Operator::Implies,
            "@" | "++" | "^" => Operator::Concatenate,
            // Equal values may or may not be one object, unless they are whole numbers or truth values.
            "==" | "!="
                if ![&left, &right].iter().any(|side| matches!(side.kind, ExprKind::Int(_) | ExprKind::Bool(_))) =>
            {
                return Expr::new(span, ExprKind::Opaque("physical equality".into(), vec![left, right]));
            }
            "==" => Operator::Equal,
            "!=" => Operator::NotEqual,
            "&&" | "/\\" | "by" | "so" => return balanced(vec![left, right], ExprKind::And),
            "||" | "\\/" => return balanced(vec![left, right], ExprKind::Or),
            "::" => return cons(span, left, right),
            "|>" => return apply(right, left),
            "@@" => return apply(left, right),
            other => return call(span, self.name(modern_spelling(other), operator.span), vec![left, right]),
        };
        binary(known, left, right)
    }
}

/// Gives `function` one more argument.
fn apply(mut function: Expr, argument: Expr) -> Expr {
    let span = function.span.to(argument.span);
    let ExprKind::Call(_, arguments) = &mut function.kind else { return call(span, function, vec![argument]) };
    arguments.push(statproof_core::Argument { name: None, value: argument });
    Expr { span, ..function }
}

/// StatWhy 1.1 and its paper spell the `$` operators differently.
fn modern_spelling(operator: &str) -> &str {
    match operator {
        "<'" | "$<'" => "$<",
        ">'" | "$>'" => "$>",
        "<='" | "$<='" => "$<=",
        ">='" | "$>='" => "$>=",
        "='" | "$='" => "$=",
        "=!'" | "$!='" => "$!=",
        "=^" => "$=^",
        "=^!" | "=!^" => "$!=^",
        "/\\*" => "$&&",
        "\\/+" => "$||",
        _ => operator,
    }
}
