//! What the test or correction under the cursor requires.

use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind, Position, Uri};
use statproof_catalogue::explain;
use statproof_core::{Expr, ExprKind, Node, Pattern, Program, Span, StmtKind};

use super::document::Document;

pub fn at(document: &Document, uri: &Uri, position: Position) -> Option<Hover> {
    let offset = document.offset(uri, position)?;
    let cursor = Span { start: offset, end: offset };
    document.analysis().programs.iter().find_map(|program| in_program(document, program, cursor))
}

fn in_program(document: &Document, program: &Program, cursor: Span) -> Option<Hover> {
    let mut names = Vec::new();
    walk(program, &mut |node| match node {
        Node::Expr(expr) if expr.span.contains(cursor) => names.push(*expr),
        _ => {}
    });
    names.into_iter().rev().find_map(|name| {
        let value = paths(program, name).iter().find_map(|path| explain(path))?;
        let contents = HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value });
        Some(Hover { contents, range: document.location(name.span).map(|location| location.range) })
    })
}

fn walk<'a>(program: &'a Program, visit: &mut dyn FnMut(&Node<'a>)) {
    for statement in &program.body {
        Node::Stmt(statement).walk(&mut |node| {
            visit(node);
            true
        });
    }
}

/// The library paths that a name may stand for, going by the file's imports alone.
fn paths(program: &Program, name: &Expr) -> Vec<String> {
    match &name.kind {
        ExprKind::Library(path) => vec![path.to_string()],
        ExprKind::Field(module, member) => {
            paths(program, module).iter().map(|path| format!("{path}.{member}")).collect()
        }
        ExprKind::Var(variable) => {
            let (mut bindings, mut opened) = (Vec::new(), Vec::new());
            walk(program, &mut |node| match node {
                Node::Stmt(statement) => match &statement.kind {
                    StmtKind::Assign(Pattern::Bind(bound), value) if bound == variable => bindings.push(value),
                    StmtKind::Open(library) => opened.push(library.as_str()),
                    _ => {}
                },
                Node::Expr(_) | Node::Pattern(_) => {}
            });
            if bindings.is_empty() {
                opened.extend(program.language.preludes);
                return opened.iter().map(|library| format!("{library}.{variable}")).collect();
            }
            let imports = bindings.into_iter().filter(|value| matches!(value.kind, ExprKind::Library(_)));
            imports.flat_map(|import| paths(program, import)).collect()
        }
        _ => Vec::new(),
    }
}
