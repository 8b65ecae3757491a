//! Statements and patterns.

use statproof_core::{self as core, Expr, ExprKind, LoopHead, Name, Scopes, Stmt, StmtKind};

use super::Compiler;
use crate::code::{Action, Handler, Loop, Pattern, Step, Try};

impl Compiler<'_> {
    pub(super) fn steps(&mut self, body: &[Stmt]) -> Vec<Step> {
        body.iter().map(|stmt| Step { span: stmt.span, action: self.action(&stmt.kind) }).collect()
    }

    fn action(&mut self, kind: &StmtKind) -> Action {
        match kind {
            StmtKind::Expr(e) => Action::Evaluate(self.node(e)),
            StmtKind::Show(e) => Action::Show(self.node(e)),
            StmtKind::Assign(target, e) => {
                let value = self.node(e);
                Action::Assign(self.pattern(target, false), value)
            }
            StmtKind::Update(target, operator, e) => {
                let value = self.node(e);
                Action::Update(self.pattern(target, false), *operator, value)
            }
            StmtKind::Open(path) => Action::Open(path.clone()),
            StmtKind::If(condition, then, otherwise) => {
                Action::If(self.node(condition), self.steps(then), self.steps(otherwise))
            }
            StmtKind::Loop(repeat) => Action::Loop(Box::new(self.repeat(repeat))),
            StmtKind::Break => Action::Break,
            StmtKind::Continue => Action::Continue,
            StmtKind::Return(e) => Action::Return(self.node(e)),
            StmtKind::Raise(e) => Action::Raise(e.iter().flat_map(exceptions).next().unwrap_or("an error".into())),
            StmtKind::Try(attempt) => Action::Try(Box::new(self.attempt(attempt))),
            StmtKind::Assert(e) => Action::Assert(self.node(e)),
            StmtKind::Assume(clause) => Action::Assume(self.clause(clause)),
            StmtKind::Claim(clause) => Action::Claim(self.clause(clause)),
            StmtKind::Role(role, body) => Action::Role(*role, self.steps(body)),
            StmtKind::Driver(body) => Action::Driver(self.steps(body)),
            StmtKind::NotAnalysed { why, names } => {
                Action::Unsupported(why.clone(), names.iter().map(|name| self.scope().slot(name)).collect())
            }
        }
    }

    fn repeat(&mut self, repeat: &core::Loop) -> Loop {
        let (head, target) = match &repeat.head {
            LoopHead::While(condition) => (self.node(condition), None),
            LoopHead::For(target, over) => (self.node(over), Some(self.pattern(target, false))),
        };
        Loop {
            target,
            head,
            body: self.steps(&repeat.body),
            otherwise: self.steps(&repeat.otherwise),
            invariants: self.clauses(&repeat.contract.invariants),
            decreases: self.nodes(&repeat.contract.decreases),
        }
    }

    fn attempt(&mut self, attempt: &core::Try) -> Try {
        let body = self.steps(&attempt.body);
        let handler = |handler: &core::Handler| Handler {
            catches: handler.catches.iter().flat_map(exceptions).collect(),
            target: handler.name.as_ref().map_or(Pattern::Ignore, |name| Pattern::Bind(self.scope().assign(name))),
            body: self.steps(&handler.body),
        };
        let handlers = attempt.handlers.iter().map(handler).collect();
        Try { body, handlers, otherwise: self.steps(&attempt.otherwise), finally: self.steps(&attempt.finally) }
    }

    /// With `local`, the names bound are those of a scope of their own.
    pub(super) fn pattern(&mut self, pattern: &core::Pattern, local: bool) -> Pattern {
        let mut all = |items: &[core::Pattern]| items.iter().map(|item| self.pattern(item, local)).collect();
        match pattern {
            core::Pattern::Ignore => Pattern::Ignore,
            core::Pattern::Bind(name) if local => Pattern::Bind(self.scope().shadow(name)),
            core::Pattern::Bind(name) => Pattern::Bind(self.scope().assign(name)),
            core::Pattern::Outer(name) => {
                // A comprehension has no frame here, so what `:=` binds outside it may be the function's own.
                let slot = self.scope().slot(name);
                let is_own = self.scoping == Scopes::Functions && self.scopes.len() > 1 && self.scope().assigned[slot];
                if is_own { Pattern::Bind(slot) } else { Pattern::Outer(slot) }
            }
            core::Pattern::Place(place) => Pattern::Place(Box::new(self.node(place))),
            core::Pattern::Sequence(items) => Pattern::Sequence(all(items)),
            core::Pattern::Rest(item) => Pattern::Rest(Box::new(self.pattern(item, local))),
            core::Pattern::Cons(head, tail) => {
                Pattern::Cons(Box::new([self.pattern(head, local), self.pattern(tail, local)]))
            }
            core::Pattern::Construct(name, items) => Pattern::Construct(name.clone(), all(items)),
            core::Pattern::Record(fields) => {
                Pattern::Record(fields.iter().map(|(name, field)| (name.clone(), self.pattern(field, local))).collect())
            }
            core::Pattern::Equal(value) => Pattern::Equal(Box::new(self.node(value))),
            core::Pattern::Any(items) => Pattern::Any(all(items)),
            core::Pattern::All(items) => Pattern::All(all(items)),
        }
    }
}

/// The exceptions that an expression names. They are told apart by name alone.
fn exceptions(expr: &Expr) -> Vec<Name> {
    match &expr.kind {
        ExprKind::Var(name) | ExprKind::Field(_, name) | ExprKind::Construct(name, _) => {
            vec![core::written_name(name).into()]
        }
        ExprKind::Library(path) => path.rsplit('.').take(1).map(Name::from).collect(),
        ExprKind::Text(class) => vec![class.clone()],
        ExprKind::Call(callee, _) => exceptions(callee),
        ExprKind::Sequence(_, items) => items.iter().flat_map(exceptions).collect(),
        _ => Vec::new(),
    }
}
