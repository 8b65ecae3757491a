//! Small constructors of core syntax.

use statproof_core::{Argument, Expr, ExprKind, Name, Operator, Pattern, SequenceKind, Span, Stmt, StmtKind};

pub fn variable(span: Span, name: impl Into<Name>) -> Expr {
    Expr::new(span, ExprKind::Var(name.into()))
}

pub fn nothing(span: Span) -> Expr {
    Expr::new(span, ExprKind::Nothing)
}

pub fn integer(span: Span, value: i64) -> Expr {
    Expr::new(span, ExprKind::Int(value.into()))
}

pub fn call(span: Span, callee: Expr, arguments: Vec<Expr>) -> Expr {
    let arguments = arguments.into_iter().map(|value| Argument { name: None, value }).collect();
    Expr::new(span, ExprKind::Call(Box::new(callee), arguments))
}

pub fn binary(operator: Operator, left: Expr, right: Expr) -> Expr {
    Expr::new(left.span.to(right.span), ExprKind::Binary(operator, Box::new(left), Box::new(right)))
}

/// `head :: tail`, as one literal where the tail is one.
pub fn cons(span: Span, head: Expr, tail: Expr) -> Expr {
    match tail.kind {
        ExprKind::Sequence(SequenceKind::Chain, mut items) => {
            items.insert(0, head);
            Expr::new(span, ExprKind::Sequence(SequenceKind::Chain, items))
        }
        _ => Expr { span, ..binary(Operator::Cons, head, tail) },
    }
}

/// Joins one or more operands of an associative connective as a balanced tree, so that long ones stay shallow.
pub fn balanced(mut operands: Vec<Expr>, join: fn(Box<Expr>, Box<Expr>) -> ExprKind) -> Expr {
    if operands.len() == 1 {
        return operands.remove(0);
    }
    let right = balanced(operands.split_off(operands.len() / 2), join);
    let left = balanced(operands, join);
    Expr::new(left.span.to(right.span), join(Box::new(left), Box::new(right)))
}

pub fn assign(span: Span, target: Pattern, value: Expr) -> Stmt {
    Stmt { span, kind: StmtKind::Assign(target, value) }
}

/// A statement where an expression is expected.
pub fn effect(span: Span, kind: StmtKind) -> Expr {
    block(span, vec![Stmt { span, kind }], nothing(span))
}

pub fn block(span: Span, statements: Vec<Stmt>, value: Expr) -> Expr {
    if statements.is_empty() { value } else { Expr::new(span, ExprKind::Block(statements, Box::new(value))) }
}

/// The statements that evaluate `expr` for its effects alone.
pub fn statements(expr: Expr) -> Vec<Stmt> {
    let span = expr.span;
    match expr.kind {
        ExprKind::Nothing => Vec::new(),
        ExprKind::Block(mut before, value) => {
            before.extend(statements(*value));
            before
        }
        ExprKind::If(test, yes, no) => {
            vec![Stmt { span, kind: StmtKind::If(*test, statements(*yes), statements(*no)) }]
        }
        _ => vec![Stmt { span, kind: StmtKind::Expr(expr) }],
    }
}

/// The statements that return the value of `expr`.
pub fn returning(expr: Expr) -> Vec<Stmt> {
    match expr.kind {
        ExprKind::Block(mut before, value) => {
            before.extend(returning(*value));
            before
        }
        _ => vec![Stmt { span: expr.span, kind: StmtKind::Return(expr) }],
    }
}

/// The only item, or a tuple of them all.
pub fn one_or<T>(mut items: Vec<T>, tuple: impl FnOnce(Vec<T>) -> T) -> T {
    if items.len() == 1 { items.remove(0) } else { tuple(items) }
}
