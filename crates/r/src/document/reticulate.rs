//! Where one language of a document may change the variables of the other, through reticulate's `r` and `py`.

use statproof_core::{self as core, Expr, ExprKind, Pattern, Span, Stmt, StmtKind, is_among};

use crate::sugar::{Bindings, changed_variable, is_binder};
use crate::syntax::{Kind, Node};

const RUN_PYTHON: &str = "py_run_string py_run_file py_eval source_python repl_python import_main";
const FIND_ANY_NAME: &str = "globals vars eval exec";

/// The places in R that do more with `py` than read a variable.
pub fn reaching_python(node: &Node, bindings: &Bindings, found: &mut Vec<Span>) {
    let is_py = |it: &Node| matches!(&*it.kind, Kind::Symbol(name) | Kind::Exported(_, name) if name == "py");
    let is_part_of_py = |it: &Node| it.contains(&is_py) && changed_variable(it).is_none_or(|name| name == "py");
    let reaches = match &*node.kind {
        _ if let Some((_, target, _)) = node.as_assignment() => !is_py(target) && is_part_of_py(target),
        Kind::Call(callee, _) => is_part_of_py(callee),
        Kind::Field(whole, _) | Kind::Extract(whole, _) if is_py(whole) => return,
        Kind::Symbol(name) | Kind::Exported(_, name) => {
            is_among(RUN_PYTHON, name) || name == "py" && !bindings.is_bound(name)
        }
        _ => false,
    };
    if reaches { found.push(node.span) } else { node.for_each_child(|child| reaching_python(child, bindings, found)) }
}

/// The places in Python that do more with `r` than read a variable. The bindings are those of R.
pub fn reaching_r(python: &[Stmt], bindings: &Bindings) -> Vec<Span> {
    let mut search = Search { bindings, is_hidden: false, found: Vec::new() };
    search.block(python);
    search.found
}

struct Search<'a> {
    bindings: &'a Bindings,
    /// Whether `r` is sure to be a variable of Python's own here.
    is_hidden: bool,
    found: Vec<Span>,
}

impl Search<'_> {
    fn block(&mut self, body: &[Stmt]) {
        self.scoped(|this| body.iter().for_each(|statement| this.visit(core::Node::Stmt(statement))));
    }

    fn scoped(&mut self, search: impl FnOnce(&mut Self)) {
        let was_hidden = self.is_hidden;
        search(self);
        self.is_hidden = was_hidden;
    }

    fn visit_parts(&mut self, node: core::Node) {
        node.parts(&mut |part| self.visit(part));
    }

    fn visit(&mut self, node: core::Node) {
        match node {
            core::Node::Pattern(Pattern::Bind(name)) => self.is_hidden |= name == "r",
            core::Node::Pattern(Pattern::Place(place)) if self.is_r(outermost(place)) => self.found.push(place.span),
            core::Node::Pattern(_) => self.visit_parts(node),
            core::Node::Stmt(statement) => match &statement.kind {
                StmtKind::If(condition, then, otherwise) => {
                    self.visit(core::Node::Expr(condition));
                    self.block(then);
                    self.block(otherwise);
                }
                StmtKind::Loop(_) | StmtKind::Try(_) => self.scoped(|this| this.visit_parts(node)),
                StmtKind::NotAnalysed { names, .. } if !self.is_hidden && names.iter().any(|name| name == "r") => {
                    self.found.push(statement.span)
                }
                _ => self.visit_parts(node),
            },
            core::Node::Expr(expr) => match &expr.kind {
                ExprKind::Field(whole, name) if self.is_r(whole) && self.is_data(name) => {}
                ExprKind::Index(_, whole, at)
                    if self.is_r(whole)
                        && matches!(&at[..], [Expr { kind: ExprKind::Text(name), .. }] if self.is_data(name)) => {}
                ExprKind::Var(name) if self.is_r(expr) || is_among(FIND_ANY_NAME, name) => self.found.push(expr.span),
                ExprKind::Library(path) if path.starts_with("__main__") => self.found.push(expr.span),
                _ => self.scoped(|this| {
                    this.is_hidden |=
                        matches!(&expr.kind, ExprKind::Function(it) if it.params.iter().any(|param| param.name == "r"));
                    this.visit_parts(node)
                }),
            },
        }
    }

    fn is_r(&self, expr: &Expr) -> bool {
        !self.is_hidden && matches!(&expr.kind, ExprKind::Var(name) if name == "r")
    }

    /// reticulate evaluates the name as code, and a function that it gives runs among R's variables.
    fn is_data(&self, name: &str) -> bool {
        name.chars().all(|c| c.is_alphanumeric() || c == '.' || c == '_')
            && !(name.starts_with("__") || is_binder(name) || self.bindings.may_be_function(name))
    }
}

fn outermost(place: &Expr) -> &Expr {
    match &place.kind {
        ExprKind::Field(whole, _) | ExprKind::Index(_, whole, _) => outermost(whole),
        _ => place,
    }
}
