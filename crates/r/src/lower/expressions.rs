//! Expressions.

use std::cmp::Ordering;
use std::sync::Arc;

use compact_str::format_compact;
use statproof_core::{
    Argument, Comprehension, Contract, Expr, ExprKind, Function, Generator, Indexing, Name, Operator, Param, ParamKind,
    Pattern, Rounding, SequenceKind, Span, UnaryOperator, Word,
};

use super::statements::Sink;
use super::{Lowerer, Scope};
use crate::sugar::{Primitive, is_library_name};
use crate::syntax::{Arg, Kind, Node};

fn library(name: &str) -> ExprKind {
    ExprKind::Library(format_compact!("r.{name}"))
}

fn operator(mark: &str) -> Option<Operator> {
    Some(match mark {
        "+" => Operator::Add,
        "-" => Operator::Subtract,
        "*" => Operator::Multiply,
        "/" => Operator::Divide,
        "%/%" => Operator::Quotient(Rounding::Down),
        "%%" => Operator::Remainder(Rounding::Down),
        "^" => Operator::Power,
        "==" => Operator::Equal,
        "!=" => Operator::NotEqual,
        "<" => Operator::Less,
        "<=" => Operator::LessEqual,
        ">" => Operator::Greater,
        ">=" => Operator::GreaterEqual,
        "&" => Operator::Both,
        "|" => Operator::Either,
        _ => return None,
    })
}

impl Lowerer {
    pub(super) fn expression(&mut self, node: &Node) -> Expr {
        let kind = self.descend(node, |this, node| this.plain_expression(node).kind);
        Expr::new(node.span, kind.unwrap_or(ExprKind::Nothing))
    }

    fn boxed(&mut self, node: &Node) -> Box<Expr> {
        Box::new(self.expression(node))
    }

    /// An expression whose outermost form is no sugar.
    pub(super) fn plain_expression(&mut self, node: &Node) -> Expr {
        let span = node.span;
        let kind = match &*node.kind {
            Kind::Null | Kind::Empty => ExprKind::Nothing,
            Kind::Bool(value) => ExprKind::Bool(*value),
            Kind::Number(value) if value.is_integer() => ExprKind::Int(value.clone()),
            Kind::Number(value) => ExprKind::Real(value.clone()),
            Kind::OtherNumber => ExprKind::Opaque("a number that is not real".into(), Vec::new()),
            Kind::Text(text) => ExprKind::Text(text.clone()),
            Kind::Symbol(name) => self.variable(span, name),
            Kind::Exported(_, name) => library(name),
            Kind::Call(callee, arguments) => self.call(node, callee, arguments),
            Kind::Subset(base, positions) => self.index(Indexing::Subset, base, positions),
            Kind::Extract(base, positions) => self.index(Indexing::Extract, base, positions),
            Kind::Field(base, name) => ExprKind::Field(self.boxed(base), name.clone()),
            Kind::Unary(mark, operand) => match mark.as_str() {
                "-" => ExprKind::Unary(UnaryOperator::Negate, self.boxed(operand)),
                "!" => ExprKind::Unary(UnaryOperator::Invert, self.boxed(operand)),
                // Like a minus, it makes a number of a truth value and stops at a text.
                "+" => {
                    let negated = ExprKind::Unary(UnaryOperator::Negate, self.boxed(operand));
                    ExprKind::Unary(UnaryOperator::Negate, Box::new(Expr::new(span, negated)))
                }
                "~" => ExprKind::Formula(None, self.terms(operand)),
                _ => ExprKind::Nothing,
            },
            Kind::Binary(mark, left, right) => match (mark.as_str(), operator(mark)) {
                ("<-" | "<<-", _) => self.statement_value(node),
                _ if self.sugar.bindings.may_be_function(mark) => self.operator_call(node, mark, [left, right]),
                ("~", _) => ExprKind::Formula(Some(self.boxed(left)), self.terms(right)),
                ("&&", _) => ExprKind::And(self.boxed(left), self.boxed(right)),
                ("||", _) => ExprKind::Or(self.boxed(left), self.boxed(right)),
                (_, Some(operator)) => ExprKind::Binary(operator, self.boxed(left), self.boxed(right)),
                _ => self.operator_call(node, mark, [left, right]),
            },
            Kind::Parenthesised(inner) => self.expression(inner).kind,
            Kind::Function(params, body) => self.function(Name::default(), span, span, params, body, None),
            Kind::If(condition, then, otherwise) => {
                let otherwise = otherwise.clone().unwrap_or_else(|| Node::new(span, Kind::Null));
                ExprKind::If(self.boxed(condition), self.boxed(then), self.boxed(&otherwise))
            }
            Kind::Braces(_) | Kind::Steps(_) | Kind::For(..) | Kind::While(..) | Kind::Break | Kind::Next => {
                self.statement_value(node)
            }
        };
        Expr::new(span, kind)
    }

    /// The variables that a formula's right side joins, as a sum.
    fn terms(&mut self, node: &Node) -> Box<Expr> {
        let kind = match &*node.kind {
            Kind::Binary(mark, left, right) if ["+", "-", "*", "/", ":", "|", "^", "%in%"].contains(&mark.as_str()) => {
                ExprKind::Binary(Operator::Add, self.terms(left), self.terms(right))
            }
            Kind::Parenthesised(inner) => return self.terms(inner),
            Kind::Symbol(dot) if dot == "." => ExprKind::Opaque("`.` in a formula".into(), Vec::new()),
            _ => match self.expression(node) {
                sum @ Expr { kind: ExprKind::Binary(..), .. } => ExprKind::Block(Vec::new(), Box::new(sum)),
                term => term.kind,
            },
        };
        Box::new(Expr::new(node.span, kind))
    }

    fn operator_call(&mut self, node: &Node, mark: &Name, sides: [&Node; 2]) -> ExprKind {
        self.call(node, &Node::symbol(node.span, mark.clone()), &sides.map(|side| Arg::positional(side.clone())))
    }

    /// Masking is resolved name by name, so `Within` only ever holds a variable, or another `Within`.
    fn variable(&mut self, span: Span, name: &Name) -> ExprKind {
        let is_bound = self.sugar.bindings.is_bound(name);
        match name.as_str() {
            "T" | "F" if !is_bound && !self.in_contract => return ExprKind::Bool(name == "T"),
            "NA" | "NA_real_" | "NA_integer_" | "NA_character_" => return library("NA"),
            "NaN" | "Inf" => return library(name),
            _ if name.contains('#') => return ExprKind::Var(name.clone()),
            _ => {}
        }
        let hides = |scope: &&Scope| matches!(scope, Scope::Names(names) if names.contains(name));
        let masks = self.scopes.iter().rev().take_while(|scope| !hides(scope)).filter_map(|scope| match scope {
            Scope::Table(table, span) => Some((table, *span)),
            Scope::Names(_) => None,
        });
        let attached = self.sugar.attached.iter().filter(|_| !is_bound).map(|table| (table, span));
        let innermost_first: Vec<_> = masks.chain(attached).collect();
        innermost_first.into_iter().rev().fold(ExprKind::Var(name.clone()), |outer, (table, table_span)| {
            let table = Expr::new(table_span, ExprKind::Var(table.clone()));
            ExprKind::Within(Box::new(table), Box::new(Expr::new(span, outer)))
        })
    }

    /// From here on, the masks around this code no longer hide the variable.
    pub(super) fn shadow(&mut self, name: &Name) {
        if let Some(Scope::Names(names)) = self.scopes.last_mut().filter(|_| !name.contains('#'))
            && !names.contains(name)
        {
            names.push(name.clone());
        }
    }

    fn call(&mut self, node: &Node, callee: &Node, arguments: &[Arg]) -> ExprKind {
        match Primitive::of(node) {
            Some((Primitive::Each, [variable, over, item])) => {
                let pattern = Pattern::Bind(variable.value.as_symbol().cloned().unwrap_or_default());
                let generators = vec![Generator { pattern, over: self.expression(&over.value), filters: Vec::new() }];
                let (kind, item) = (SequenceKind::List, self.expression(&item.value));
                return ExprKind::Comprehension(Box::new(Comprehension { kind, key: None, item, generators }));
            }
            Some((Primitive::Within, [table, masked])) => {
                let table = Scope::Table(table.value.as_symbol().cloned().unwrap_or_default(), table.value.span);
                return self.in_scope(table, |this| {
                    this.in_scope(Scope::Names(Vec::new()), |this| this.expression(&masked.value).kind)
                });
            }
            Some((Primitive::Unmasked, [inner])) => {
                let scopes = std::mem::take(&mut self.scopes);
                let kind = self.expression(&inner.value).kind;
                self.scopes = scopes;
                return kind;
            }
            Some((Primitive::Column, [name])) => {
                let table = self.scopes.iter().rev().find_map(|scope| match scope {
                    Scope::Table(table, span) => Some(Node::symbol(*span, table.clone())),
                    Scope::Names(_) => None,
                });
                let Some(table) = table else {
                    return self.expression(&Node::library_call(node.span, ".term", [name.value.clone()])).kind;
                };
                return self.index(Indexing::Extract, &table, std::slice::from_ref(name));
            }
            Some((Primitive::Opaque, [what, parts @ ..])) => {
                let parts = parts.iter().map(|part| self.expression(&part.value)).collect();
                return ExprKind::Opaque(what.value.as_name().cloned().unwrap_or_default(), parts);
            }
            // A rewrite has taken the whole list for one argument.
            Some((Primitive::Spread, [list])) => {
                return ExprKind::Opaque("arguments that come in a list".into(), vec![self.expression(&list.value)]);
            }
            Some(_) => return self.statement_value(node),
            None => {}
        }
        let callee = match callee.as_name() {
            Some(name) => Expr::new(callee.span, self.function_named(name)),
            None => self.expression(callee),
        };
        let given = arguments.iter().filter(|argument| !argument.value.is_empty());
        let arguments = given.map(|it| Argument { name: it.name.clone(), value: self.argument(&it.value) }).collect();
        ExprKind::Call(Box::new(callee), arguments)
    }

    /// R passes over variables that hold no function when it looks for one: `t <- t(x)` hides nothing.
    fn function_named(&self, name: &Name) -> ExprKind {
        let bindings = &self.sugar.bindings;
        let is_word = || self.in_contract && Word::ALL.iter().any(|word| word.name() == name);
        if bindings.is_bound(name) && !bindings.may_be_function(name) && is_library_name(name) && !is_word() {
            library(name)
        } else {
            ExprKind::Var(name.clone())
        }
    }

    fn argument(&mut self, node: &Node) -> Expr {
        let spread = match Primitive::of(node) {
            Some((Primitive::Spread, [list])) => self.expression(&list.value),
            _ if node.is_symbol("...") => Expr::new(node.span, ExprKind::Var("...".into())),
            _ => return self.expression(node),
        };
        Expr::new(node.span, ExprKind::Spread(Box::new(spread)))
    }

    fn index(&mut self, indexing: Indexing, base: &Node, positions: &[Arg]) -> ExprKind {
        let base = self.boxed(base);
        let whole = [Arg::positional(Node::new(base.span, Kind::Empty))];
        let positions: Vec<Expr> = if positions.is_empty() { &whole } else { positions }
            .iter()
            .filter(|position| !position.is_named("drop") && !position.is_named("exact"))
            .map(|Arg { value, .. }| {
                let absent = || Expr::new(value.span, ExprKind::Nothing);
                let everything = || Expr::new(value.span, ExprKind::Slice(Box::new([absent(), absent(), absent()])));
                if value.is_empty() { everything() } else { self.expression(&self.sugar.as_position(value)) }
            })
            .collect();
        ExprKind::Index(indexing, base, positions)
    }

    pub(super) fn function(
        &mut self,
        name: Name,
        name_span: Span,
        span: Span,
        written: &[Arg],
        body: &Node,
        contract: Option<Contract>,
    ) -> ExprKind {
        let (written, body) = &self.sugar.with_defaults_placed(written, body);
        let names: Vec<Name> = written.iter().filter_map(|param| param.name.clone()).collect();
        let rest = names.iter().position(|name| name == "...").unwrap_or(usize::MAX);
        let outside = self.sugar.enter_function(&names);
        let (params, body) = self.in_scope(Scope::Names(names.clone()), |this| {
            let params = names.into_iter().zip(written).enumerate().map(|(at, (name, Arg { value, .. }))| {
                let kind = match at.cmp(&rest) {
                    Ordering::Less => ParamKind::Either,
                    Ordering::Equal => ParamKind::Rest,
                    Ordering::Greater => ParamKind::ByName,
                };
                let default = (!value.is_empty()).then(|| this.expression(value));
                Param { name, span: value.span, kind, annotation: None, default }
            });
            (params.collect(), Some(this.block(body, Sink::Return)))
        });
        self.sugar.leave_function(outside);
        let function = Function { name, name_span, span, params, returns: None, body, contract, curried: false };
        ExprKind::Function(Arc::new(super::types::with_types(function, &self.sugar.bindings)))
    }
}
