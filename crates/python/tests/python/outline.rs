//! A lowered program as one line of text.

use statproof_core::{Expr, ExprKind, Node, Pattern, Program, Stmt, StmtKind};

fn head(debug: String) -> String {
    debug.split(|c: char| !c.is_alphanumeric()).next().unwrap_or("").to_lowercase()
}

fn block(body: &[Stmt]) -> String {
    body.iter().map(|stmt| show(Node::Stmt(stmt))).collect::<Vec<_>>().join("; ")
}

pub fn formula(expr: &Expr) -> String {
    show(Node::Expr(expr))
}

fn show(node: Node) -> String {
    let label = match &node {
        Node::Expr(Expr { kind, .. }) => match kind {
            ExprKind::Var(name) => name.to_string(),
            ExprKind::Int(number) | ExprKind::Real(number) => number.to_string(),
            ExprKind::Bool(truth) => truth.to_string(),
            ExprKind::Text(text) => format!("'{text}'"),
            ExprKind::Library(path) => format!("<{path}>"),
            ExprKind::Word(word) => format!("word:{}", word.name()),
            ExprKind::Declared(name) => format!("declared:{name}"),
            ExprKind::Parameter(name) => format!("parameter:{name}"),
            ExprKind::Field(_, name) => format!(".{name}"),
            ExprKind::Binary(operator, ..) => head(format!("{operator:?}")),
            ExprKind::Unary(operator, ..) => head(format!("{operator:?}")),
            ExprKind::Function(function) => format!("def:{}", function.name),
            other => head(format!("{other:?}")),
        },
        Node::Pattern(Pattern::Bind(name)) => format!("->{name}"),
        Node::Pattern(Pattern::Outer(name)) => format!("->outer:{name}"),
        Node::Pattern(other) => head(format!("{other:?}")),
        Node::Stmt(Stmt { kind, .. }) => match kind {
            StmtKind::Expr(value) => return formula(value),
            StmtKind::If(condition, then, otherwise) => {
                return format!("if {} {{{}}} {{{}}}", formula(condition), block(then), block(otherwise));
            }
            StmtKind::Assume(clause) => format!("assume {}", formula(&clause.expr)),
            StmtKind::Claim(clause) => format!("claim {}", formula(&clause.expr)),
            StmtKind::NotAnalysed { names, .. } => format!("unread[{}]", names.join(" ")),
            other => head(format!("{other:?}")),
        },
    };
    let mut parts = Vec::new();
    node.parts(&mut |part| parts.push(show(part)));
    if parts.is_empty() { label } else { format!("{label}({})", parts.join(" ")) }
}

pub fn of(program: &Program) -> String {
    block(&program.body)
}

#[track_caller]
pub fn check(source: &str, expected: &str) {
    assert_eq!(of(&statproof_python::lower(source).unwrap()), expected, "for {source:?}");
}

/// Asserts that the first error stands on `line`, and that its message or help holds `expected`.
#[track_caller]
pub fn refused(source: &str, line: usize, expected: &str) {
    let error = statproof_python::lower(source).map(|program| of(&program)).unwrap_err().remove(0);
    let said = format!("{} / {}", error.message, error.help.unwrap_or_default());
    assert!(said.contains(expected), "{said}");
    assert_eq!(source[..error.span.start as usize].matches('\n').count() + 1, line, "{said}");
}
