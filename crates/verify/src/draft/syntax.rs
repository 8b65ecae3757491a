//! Questions about the syntax tree.

use crate::context::File;
use statproof_catalogue::{Spelling, Test, last_name};
use statproof_core::{Expr, ExprKind, Node, Pattern, Program, Span, Stmt, StmtKind, written_name};

/// The spellings of a test that the file's language may have called by this name.
pub fn spellings(file: &File, test: &Test, callee: &str) -> impl Iterator<Item = &'static Spelling> {
    let in_r = file.program.language.uses_r_stats();
    let is_called = move |path: &&str| last_name(path) == callee && path.starts_with("r.") == in_r;
    test.spellings.iter().filter(move |spelling| spelling.paths.iter().any(is_called))
}

/// Whether the front end has made this variable up.
pub fn is_made_up(pattern: &Pattern) -> bool {
    matches!(pattern, Pattern::Bind(name) if name.contains('#'))
}

pub fn assigns(statement: &Stmt, name: &str) -> bool {
    let mut found = false;
    Node::Stmt(statement).walk(&mut |node| {
        found |= matches!(node, Node::Pattern(Pattern::Bind(bound)) if bound == name);
        !found
    });
    found
}

/// What a variable was last given above its use. Any other expression stands for itself.
pub fn definition<'a>(program: &'a Program, expr: &'a Expr) -> &'a Expr {
    let ExprKind::Var(name) = &expr.kind else { return expr };
    let mut found = expr;
    for top in &program.body {
        Node::Stmt(top).walk(&mut |node| match node {
            Node::Stmt(statement)
                if let StmtKind::Assign(Pattern::Bind(target), value) = &statement.kind
                    && target == name =>
            {
                found = if statement.span.end <= expr.span.start || name.contains('#') { value } else { found };
                false
            }
            Node::Expr(Expr { kind: ExprKind::Function(function), .. }) => function.span.contains(expr.span),
            _ => true,
        });
    }
    if name.contains('#') && !std::ptr::eq(found, expr) { definition(program, found) } else { found }
}

/// Calls `visit` on the statements and expressions that hold the span, from the outside in.
pub fn visit_around<'a>(file: &File<'a>, span: Span, visit: &mut dyn FnMut(&Node<'a>)) {
    for top in file.names.statements_near(file.program, span).iter().filter(|top| top.span.contains(span)) {
        Node::Stmt(top).walk(&mut |node| {
            let holds = match node {
                Node::Stmt(statement) => statement.span.contains(span),
                Node::Expr(expr) => expr.span.contains(span),
                Node::Pattern(_) => false,
            };
            if holds {
                visit(node);
            }
            holds
        });
    }
}

pub fn names(pattern: &Pattern) -> Vec<&str> {
    match pattern {
        Pattern::Bind(name) => vec![written_name(name)],
        Pattern::Sequence(parts) => parts.iter().flat_map(names).collect(),
        _ => Vec::new(),
    }
}
