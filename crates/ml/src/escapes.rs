//! `try ... raise Exit ... with Exit -> e`, as all that is left of a function, is how OCaml says `return e`.

use statproof_core::{Case, Expr, ExprKind, Name, NodeMut, Pattern, Span, Stmt, StmtKind};

use crate::build::{assign, block, returning};

/// The exceptions that no library raises, and each `raise` of one that nothing is yet seen to catch.
pub struct Escapes {
    exceptions: Vec<Name>,
    raised: Vec<Raised>,
}

struct Raised {
    span: Span,
    name: Name,
    arguments: Vec<Expr>,
}

impl Default for Escapes {
    fn default() -> Self {
        Self { exceptions: vec!["Exit".into()], raised: Vec::new() }
    }
}

impl Escapes {
    pub fn declare(&mut self, name: &str) {
        self.exceptions.push(name.into());
    }

    pub fn note(&mut self, span: Span, exception: &Expr) {
        let (constructor, arguments) = match &exception.kind {
            ExprKind::Call(callee, arguments) => (&callee.kind, arguments.iter().map(|x| x.value.clone()).collect()),
            other => (other, Vec::new()),
        };
        // What is computed may be any exception.
        let name = if let ExprKind::Var(name) = constructor
            && name.starts_with(char::is_uppercase)
        {
            name.clone()
        } else {
            Name::default()
        };
        self.raised.push(Raised { span, name, arguments });
    }

    /// Takes the `try` out of a body that ends in one, if it catches only what it is seen to raise itself.
    pub fn return_early(&mut self, body: &mut Vec<Stmt>) {
        let [.., Stmt { kind: StmtKind::Try(attempt), .. }, Stmt { kind: StmtKind::Return(value), .. }] = &body[..]
        else {
            return;
        };
        let [Stmt { kind: StmtKind::Assign(Pattern::Bind(outcome), handled), .. }] = &attempt.handlers[0].body[..]
        else {
            return;
        };
        let (ExprKind::Match(_, cases), ExprKind::Var(returned)) = (&handled.kind, &value.kind) else { return };
        let mut inner = attempt.body.clone();
        let mut caught = Vec::new();
        inner.iter_mut().for_each(|statement| self.replace(NodeMut::Stmt(statement), cases, &mut caught));
        let is_own = |case: &Case| {
            let Pattern::Construct(name, _) = &case.pattern else { return false };
            let may_be_it = |raised: &&Raised| {
                (raised.name == *name || raised.name.is_empty()) && raised.span.start < case.body.span.start
            };
            self.exceptions.contains(name)
                && self.raised.iter().filter(may_be_it).all(|raised| caught.contains(&raised.span))
        };
        if returned == outcome && !caught.is_empty() && cases.iter().all(is_own) {
            self.raised.retain(|raised| !caught.contains(&raised.span));
            let at = body.len() - 2;
            body.splice(at..=at, inner);
        }
    }

    fn replace(&self, mut node: NodeMut, cases: &[Case], caught: &mut Vec<Span>) {
        match &mut node {
            NodeMut::Expr(Expr { kind: ExprKind::Function(_), .. })
            | NodeMut::Stmt(Stmt { kind: StmtKind::Try(_), .. }) => {}
            NodeMut::Stmt(Stmt { span, kind: kind @ StmtKind::Raise(_) }) => {
                if let Some(handler) =
                    self.raised.iter().find(|raised| raised.span == *span).and_then(|raised| raised.handled(cases))
                {
                    *kind = StmtKind::Expr(handler);
                    caught.push(*span);
                }
            }
            _ => node.parts(&mut |part| self.replace(part, cases, caught)),
        }
    }
}

impl Raised {
    /// The first handler of this exception, if it takes whatever the exception carries.
    fn handled(&self, cases: &[Case]) -> Option<Expr> {
        let case =
            cases.iter().find(|case| matches!(&case.pattern, Pattern::Construct(name, _) if *name == self.name))?;
        let Pattern::Construct(_, patterns) = &case.pattern else { return None };
        let takes_all = patterns.iter().all(|pattern| matches!(pattern, Pattern::Bind(_) | Pattern::Ignore));
        (takes_all && case.guard.is_none() && patterns.len() == self.arguments.len()).then_some(())?;
        let bound = patterns
            .iter()
            .zip(&self.arguments)
            .rev()
            .map(|(pattern, value)| assign(value.span, pattern.clone(), value.clone()));
        Some(block(self.span, bound.chain(returning(case.body.clone())).collect(), crate::build::nothing(self.span)))
    }
}
