//! The project's other modules, in plain code. What happens in them is placed at the call that leads there.

use statproof_core::{Expr, ExprKind, Node, Pattern, Span, Stmt, StmtKind, is_among};
use statproof_logic::term::Term;

use super::{Evaluator, Frame};

/// Modules that import one another are followed this deep.
const MAX_IMPORT_DEPTH: usize = 3;
const MAKE_CONSTANTS: &str = "comb combinations dict float int len list range round set sorted tuple";

impl Evaluator<'_> {
    /// The function or constant that a path names in one of the program's modules.
    pub(super) fn imported(&mut self, path: &str, span: Span) -> Option<Term> {
        let (name, member) = path.rsplit_once('.').filter(|_| self.lenient && self.importing < MAX_IMPORT_DEPTH)?;
        let at = self.program.modules.iter().position(|(known, _)| known == name)?;
        self.member_of(at, member, span).or_else(|| self.reexported(at, member, span))
    }

    /// A name that a module has from `from other import *`.
    fn reexported(&mut self, at: usize, member: &str, span: Span) -> Option<Term> {
        let program = self.program;
        program.modules[at].1.body.iter().find_map(|statement| {
            let StmtKind::Open(other) = &statement.kind else { return None };
            self.member_of(program.modules.iter().position(|(known, _)| known == other)?, member, span)
        })
    }

    fn member_of(&mut self, at: usize, member: &str, span: Span) -> Option<Term> {
        if let Some((frame, then)) = self.modules_read.get(&(at, self.importing)) {
            let cell = *self.frames[*frame].names.get(member)?;
            // What was defined on another branch is gone.
            if then.get(cell) == self.state.get(cell) {
                return then.get(cell);
            }
        }
        let frame = self.define_members(&self.program.modules[at].1.body, span);
        self.modules_read.insert((at, self.importing), (frame, self.state.clone()));
        self.state.get(*self.frames[frame].names.get(member)?)
    }

    /// Runs the definitions of a module, and gives their frame.
    fn define_members(&mut self, body: &[Stmt], span: Span) -> usize {
        self.frames.push(Frame { names: Default::default(), parent: None });
        let frame = self.frames.len() - 1;
        let site = self.site.unwrap_or(span);
        let outer = (std::mem::replace(&mut self.frame, frame), self.site.replace(site));
        self.importing += 1;
        body.iter().filter(|statement| is_definition(statement)).for_each(|x| self.block(std::slice::from_ref(x)));
        self.importing -= 1;
        (self.frame, self.site) = outer;
        frame
    }

    /// Runs the body of a function, which may belong to another module, for a call at `span`.
    pub(super) fn at_call<T>(&mut self, span: Span, body: impl FnOnce(&mut Self) -> T) -> T {
        let root = std::iter::successors(Some(self.frame), |&frame| self.frames[frame].parent).last();
        let site = (root != Some(0)).then(|| self.site.unwrap_or(span));
        self.callers.push(self.placed(span));
        let outer = std::mem::replace(&mut self.site, site);
        let result = body(self);
        self.callers.pop();
        self.site = outer;
        result
    }

    /// The place in this file that answers for a span.
    pub(super) fn placed(&self, span: Span) -> Span {
        self.site.unwrap_or(span)
    }
}

/// An import, a function, a class or a constant: whatever binds a name and runs none of the analysis.
fn is_definition(statement: &Stmt) -> bool {
    let StmtKind::Assign(target, value) = &statement.kind else { return matches!(statement.kind, StmtKind::Open(_)) };
    let undecorated = std::iter::successors(Some(value), |expr| match &expr.kind {
        ExprKind::Call(_, given) if given.len() == 1 => Some(&given[0].value),
        _ => None,
    });
    let is_decorated = |inner: &Expr| match (&inner.kind, target) {
        (ExprKind::Var(name), Pattern::Bind(own)) => name == own,
        (kind, _) => matches!(kind, ExprKind::Class(_)),
    };
    if undecorated.last().is_some_and(is_decorated) {
        return true;
    }
    let mut calls = false;
    Node::Expr(value).walk(&mut |node| {
        let Node::Expr(expr) = node else { return true };
        calls |= match &expr.kind {
            ExprKind::Call(callee, _) => {
                !matches!(&callee.kind, ExprKind::Var(name) | ExprKind::Field(_, name) if is_among(MAKE_CONSTANTS, name))
            }
            kind => matches!(kind, ExprKind::Opaque(..) | ExprKind::Class(_)),
        };
        !calls && !matches!(expr.kind, ExprKind::Function(_))
    });
    !calls
}
