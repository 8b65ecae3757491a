//! OCaml's compilers and Why3 evaluate operands from right to left; the core goes the other way.
//! Where that could show, the operands are named first, in their true order.

use compact_str::format_compact;
use statproof_core::{Expr, ExprKind, Node, NodeMut, Pattern, Stmt, StmtKind};

use crate::build::{assign, block, nothing, variable};
use crate::lexer::Token;

/// Without one of these a file changes nothing that an operand could read.
const CHANGES: [&str; 11] =
    [":=", "<-", "incr", "decr", "set", "fill", "blit", "sort", "stable_sort", "swap", "unsafe_set"];

pub fn right_to_left(body: &mut [Stmt], tokens: &[Token]) {
    if tokens.iter().any(|token| CHANGES.contains(&token.text)) {
        let mut count = 0;
        body.iter_mut().for_each(|statement| reorder(NodeMut::Stmt(statement), &mut count));
    }
}

fn reorder(node: NodeMut, count: &mut usize) {
    let NodeMut::Expr(expr) = node else { return node.parts(&mut |part| reorder(part, count)) };
    NodeMut::Expr(expr).parts(&mut |part| reorder(part, count));
    let operands: Vec<&mut Expr> = match &mut expr.kind {
        ExprKind::Call(callee, _) if matches!(&callee.kind, ExprKind::Library(path) if path == "builtins.range") => {
            return;
        }
        ExprKind::Call(_, arguments) => arguments.iter_mut().map(|argument| &mut argument.value).collect(),
        ExprKind::Sequence(_, items) | ExprKind::Construct(_, items) => items.iter_mut().collect(),
        ExprKind::Record(fields) => fields.iter_mut().map(|field| &mut field.1).collect(),
        ExprKind::Binary(_, left, right) => vec![left, right],
        ExprKind::Index(_, whole, index) => [&mut **whole].into_iter().chain(index).collect(),
        _ => return,
    };
    let reaches: Vec<Reach> = operands.iter().map(|operand| reach(operand)).collect();
    let at_least = |least| reaches.iter().filter(|&&reach| reach >= least).count();
    let interferes = at_least(Reach::Assigns) > 0 && at_least(Reach::Variables) > 1
        || at_least(Reach::Calls) > 0 && at_least(Reach::Objects) > 1;
    if !interferes {
        return;
    }
    let mut named = Vec::new();
    for operand in operands.into_iter().rev() {
        *count += 1;
        let (span, name) = (operand.span, format_compact!("_#operand{count}"));
        named.push(assign(span, Pattern::Bind(name.clone()), std::mem::replace(operand, variable(span, name))));
    }
    *expr = block(expr.span, named, std::mem::replace(expr, nothing(expr.span)));
}

/// The most that evaluating an operand may read or change.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Nothing,
    Variables,
    Objects,
    /// It may change objects.
    Calls,
    /// It may change variables too.
    Assigns,
}

fn reach(operand: &Expr) -> Reach {
    let only_reads = |callee: &Expr| matches!(&callee.kind, ExprKind::Var(name) | ExprKind::Library(name) if matches!(name.as_str(), "!" | "ml.Array.length" | "ml.List.length" | "length"));
    let mut most = Reach::Nothing;
    Node::Expr(operand).walk(&mut |node| {
        most = most.max(match node {
            Node::Stmt(Stmt { kind: StmtKind::Assign(Pattern::Bind(name), _), .. }) if name.starts_with("_#") => {
                Reach::Nothing
            }
            Node::Stmt(_) => Reach::Assigns,
            Node::Expr(expr) => match &expr.kind {
                ExprKind::Call(callee, _) if !only_reads(callee) => Reach::Calls,
                ExprKind::Call(..) | ExprKind::Index(..) => Reach::Objects,
                ExprKind::Var(_) => Reach::Variables,
                _ => Reach::Nothing,
            },
            Node::Pattern(_) => Reach::Nothing,
        });
        most < Reach::Assigns && !matches!(node, Node::Expr(Expr { kind: ExprKind::Function(_), .. }))
    });
    most
}
