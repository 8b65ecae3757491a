//! Expressions.

use std::sync::Arc;

use statproof_core::{self as core, Argument, Expr, ExprKind, Function, Name, Operator, Scopes, Stmt, StmtKind};

use super::Compiler;
use crate::code::{Call, Case, Comprehension, Field, Generator, Node, Op, Quantified};
use crate::library::Symbol;
use crate::value::{Quantity, Value};

impl Compiler<'_> {
    pub(super) fn nodes(&mut self, exprs: &[Expr]) -> Vec<Node> {
        exprs.iter().map(|expr| self.node(expr)).collect()
    }

    pub(super) fn node(&mut self, expr: &Expr) -> Node {
        Node { span: expr.span, op: self.op(expr) }
    }

    fn boxed(&mut self, expr: &Expr) -> Box<Node> {
        Box::new(self.node(expr))
    }

    pub(super) fn pair(&mut self, left: &Expr, right: &Expr) -> Box<[Node; 2]> {
        Box::new([self.node(left), self.node(right)])
    }

    fn op(&mut self, expr: &Expr) -> Op {
        match &expr.kind {
            ExprKind::Nothing => Op::Constant(Value::Nothing),
            ExprKind::Bool(b) => Op::Constant(Value::Bool(*b)),
            ExprKind::Int(n) => Op::Constant(Value::integer(n.clone())),
            ExprKind::Real(x) => Op::Constant(Value::Real(x.to_f64())),
            ExprKind::Text(text) => Op::Constant(Value::text(text.clone())),
            ExprKind::Format(parts) => Op::Format(self.nodes(parts)),
            ExprKind::Var(name) => {
                let scope = self.scope();
                let slot = scope.slot(name);
                scope.reads.push(slot);
                if scope.masked { Op::Masked(slot) } else { Op::Variable(slot) }
            }
            ExprKind::Library(path) => Op::Constant(Symbol::value(path)),
            ExprKind::Word(word) => Op::Opaque(format!("`{}` without its arguments", word.name()).into()),
            ExprKind::Declared(name) => self.declared(name, None),
            ExprKind::Parameter(name) => {
                Op::Constant(Quantity::Parameter { name: name.clone(), indexed: false }.into())
            }
            ExprKind::Arbitrary(name, _) => {
                Op::Opaque(format!("`{}`, which has no value", core::written_name(name)).into())
            }
            ExprKind::Sequence(kind, items) => Op::Sequence(*kind, self.nodes(items)),
            ExprKind::Mapping(entries) => Op::Mapping(
                entries.iter().map(|(key, value)| (key.as_ref().map(|key| self.node(key)), self.node(value))).collect(),
            ),
            ExprKind::Record(fields) => {
                Op::Data(Name::default(), fields.iter().map(|(name, e)| (name.clone(), self.node(e))).collect())
            }
            ExprKind::Construct(name, items) => {
                Op::Data(name.clone(), items.iter().map(|e| (Name::default(), self.node(e))).collect())
            }
            ExprKind::Spread(e) => Op::Spread(self.boxed(e)),
            ExprKind::Field(base, name) => Op::Field(Box::new(Field {
                base: self.node(base),
                name: name.clone(),
                member: Default::default(),
                method: Default::default(),
                attribute: Default::default(),
                part: Default::default(),
            })),
            ExprKind::Index(indexing, base, positions) => {
                let keys = self.nodes(positions);
                if let (ExprKind::Declared(population), [Node { op: Op::Constant(level), .. }]) =
                    (&base.kind, &keys[..])
                {
                    self.levels.push((population.clone(), level.clone()));
                }
                Op::Index(*indexing, self.boxed(base), keys)
            }
            ExprKind::Slice(bounds) => Op::Slice(Box::new(bounds.each_ref().map(|bound| self.node(bound)))),
            ExprKind::Call(callee, arguments) => self.call(callee, arguments),
            ExprKind::Unary(operator, e) => Op::Unary(*operator, self.boxed(e)),
            ExprKind::Binary(Operator::Implies, a, b) => Op::Implies(self.pair(a, b)),
            ExprKind::Binary(operator, a, b) => Op::Binary(*operator, self.pair(a, b)),
            ExprKind::And(a, b) => Op::And(self.pair(a, b)),
            ExprKind::Or(a, b) => Op::Or(self.pair(a, b)),
            ExprKind::If(a, b, c) => Op::If(Box::new([a, b, c].map(|e| self.node(e)))),
            ExprKind::Match(subject, cases) => {
                Op::Match(self.boxed(subject), cases.iter().map(|case| self.case(case)).collect())
            }
            ExprKind::Block(body, value) => Op::Block(self.steps(body), self.boxed(value)),
            ExprKind::Function(function) => self.closure(function),
            ExprKind::Comprehension(built) => self.scoped(|compiler| compiler.comprehension(built)),
            ExprKind::Quantified(quantifier, bound, body) => self.scoped(|compiler| {
                let variables = bound.iter().map(|(name, of)| (compiler.scope().shadow(name), of.clone())).collect();
                Op::Quantified(Box::new(Quantified { quantifier: *quantifier, variables, body: compiler.node(body) }))
            }),
            ExprKind::Formula(response, terms) => {
                let mut parts: Vec<&Expr> = response.iter().map(|response| &**response).collect();
                summands(terms, &mut parts);
                Op::Formula(response.is_some(), parts.into_iter().map(|part| self.term(part)).collect())
            }
            ExprKind::Within(table, body) => {
                let table = self.node(table);
                let outer = std::mem::replace(&mut self.scope().masked, true);
                let body = self.node(body);
                self.scope().masked = outer;
                Op::Within(Box::new([table, body]))
            }
            ExprKind::Opaque(what, _) => Op::Opaque(what.clone()),
            ExprKind::Class(class) if let Some(constructor) = &class.constructor => self.node(constructor).op,
            ExprKind::Class(class) => Op::Opaque(format!("the class `{}`", class.name).into()),
        }
    }

    /// Where a function's names are its own throughout, its defaults belong to the scope around it and are evaluated
    /// once, with the definition.
    fn closure(&mut self, function: &Arc<Function>) -> Op {
        let (mut function, mut defaults) = (function.clone(), Vec::new());
        for at in 0..if self.scoping == Scopes::Functions { function.params.len() } else { 0 } {
            let Some(default) = function.params[at].default.as_ref().filter(|it| !is_literal(it)) else { continue };
            let (span, node) = (default.span, self.node(default));
            let name = Name::from(format!("{}#default{}", core::written_name(&function.params[at].name), span.start));
            defaults.push((self.scope().assign(&name), node));
            Arc::make_mut(&mut function).params[at].default = Some(Expr::new(span, ExprKind::Var(name)));
        }
        let (span, masked) = (function.span, self.scope().masked);
        let op = Op::Function(self.defer(function, masked));
        if defaults.is_empty() { op } else { Op::Defaults(defaults, Box::new(Node { span, op })) }
    }

    fn call(&mut self, callee: &Expr, arguments: &[Argument]) -> Op {
        match &callee.kind {
            ExprKind::Word(word) => return self.word(*word, arguments),
            ExprKind::Declared(name) => return self.declared(name, Some(arguments)),
            _ => {}
        }
        let named = arguments.iter().any(|argument| argument.name.is_some());
        let mut callee = self.node(callee);
        if let Op::Masked(slot) = callee.op {
            callee.op = Op::Variable(slot);
        }
        Op::Call(Box::new(Call {
            callee,
            arguments: arguments.iter().map(|argument| self.node(&argument.value)).collect(),
            names: arguments.iter().filter(|_| named).map(|argument| argument.name.clone()).collect(),
            spreads: arguments.iter().any(|argument| matches!(argument.value.kind, ExprKind::Spread(_))),
            plan: Default::default(),
        }))
    }

    fn case(&mut self, case: &core::Case) -> Case {
        let pattern = self.pattern(&case.pattern, false);
        Case { pattern, guard: case.guard.as_ref().map(|guard| self.node(guard)), body: self.node(&case.body) }
    }

    fn comprehension(&mut self, built: &core::Comprehension) -> Op {
        let generator = |generator: &core::Generator| {
            let over = self.node(&generator.over);
            Generator { over, pattern: self.pattern(&generator.pattern, true), filters: self.nodes(&generator.filters) }
        };
        let generators = built.generators.iter().map(generator).collect();
        let key = built.key.as_ref().map(|key| self.node(key));
        Op::Comprehension(Box::new(Comprehension { kind: built.kind, key, item: self.node(&built.item), generators }))
    }

    /// A term of a formula, as a function that looks its names up among the columns.
    fn term(&mut self, term: &Expr) -> (Name, Node) {
        let span = term.span;
        let function = Function {
            name: Name::default(),
            name_span: span,
            span,
            params: Vec::new(),
            returns: None,
            body: Some(vec![Stmt { span, kind: StmtKind::Return(term.clone()) }]),
            contract: None,
            curried: false,
        };
        let text = if let ExprKind::Var(name) = &term.kind { name } else { span.text(self.source) };
        (text.into(), Node { span, op: Op::Function(self.defer(Arc::new(function), true)) })
    }
}

fn is_literal(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Nothing | ExprKind::Bool(_) | ExprKind::Int(_) | ExprKind::Real(_) | ExprKind::Text(_) => true,
        ExprKind::Unary(_, inner) => is_literal(inner),
        _ => false,
    }
}

fn summands<'a>(expr: &'a Expr, into: &mut Vec<&'a Expr>) {
    match &expr.kind {
        ExprKind::Binary(Operator::Add, left, right) => {
            summands(left, into);
            summands(right, into);
        }
        _ => into.push(expr),
    }
}
