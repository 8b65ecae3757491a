//! What the front end reads, skips and refuses. The meaning of programs is tested by running and checking them.

mod documents;
mod scripts;

use statproof_core::{ExprKind, Node, Program, StmtKind};

/// The text of each callee, in source order.
fn calls<'a>(program: &Program, source: &'a str) -> Vec<&'a str> {
    let mut callees = Vec::new();
    for stmt in &program.body {
        Node::Stmt(stmt).walk(&mut |node| {
            if let Node::Expr(expr) = node
                && let ExprKind::Call(callee, _) = &expr.kind
            {
                callees.push(callee.span);
            }
            true
        });
    }
    callees.sort();
    callees.into_iter().map(|span| span.text(source)).collect()
}

fn not_analysed<'a>(program: &Program, source: &'a str) -> Vec<&'a str> {
    let skipped = program.body.iter().filter(|stmt| matches!(stmt.kind, StmtKind::NotAnalysed { .. }));
    skipped.map(|stmt| stmt.span.text(source)).collect()
}
