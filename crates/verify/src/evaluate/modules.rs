//! The project's other modules, in plain code. What happens in them is placed at the call that leads there.

use statproof_core::{ExprKind, Node, Span, Stmt, StmtKind};
use statproof_logic::term::Term;

use super::{Evaluator, Frame};

/// Modules that import one another are followed this deep.
const MAX_IMPORT_DEPTH: usize = 3;

impl Evaluator<'_> {
    /// The function or constant that a path names in one of the program's modules.
    pub(super) fn imported(&mut self, path: &str, span: Span) -> Option<Term> {
        let (name, member) = path.rsplit_once('.').filter(|_| self.lenient && self.importing < MAX_IMPORT_DEPTH)?;
        let (_, module) = self.program.modules.iter().find(|(known, _)| known == name)?;
        self.frames.push(Frame { names: Default::default(), parent: None });
        let frame = self.frames.len() - 1;
        let site = self.site.unwrap_or(span);
        let outer = (std::mem::replace(&mut self.frame, frame), self.site.replace(site));
        self.importing += 1;
        module
            .body
            .iter()
            .filter(|statement| is_definition(statement))
            .for_each(|x| self.block(std::slice::from_ref(x)));
        self.importing -= 1;
        (self.frame, self.site) = outer;
        self.state.get(*self.frames[frame].names.get(member)?)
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

/// An import, a function, or a constant: whatever binds a name without calling anything.
fn is_definition(statement: &Stmt) -> bool {
    let StmtKind::Assign(_, value) = &statement.kind else { return matches!(statement.kind, StmtKind::Open(_)) };
    let mut calls = false;
    Node::Expr(value).walk(&mut |node| {
        let Node::Expr(expr) = node else { return true };
        calls |= matches!(expr.kind, ExprKind::Call(..) | ExprKind::Opaque(..) | ExprKind::Class(_));
        !calls && !matches!(expr.kind, ExprKind::Function(_))
    });
    !calls
}
