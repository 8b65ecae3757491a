//! R states no types, so those of ordinary code are read from what a function and its contract do with a parameter.

use statproof_core::{
    Contract, Expr, ExprKind, Function, Indexing, LoopHead, Name, Node, Operator, SequenceKind, StmtKind, Type, Word,
};

use crate::sugar::Bindings;

const WHOLE: [&str; 5] = ["floor", "ceiling", "round", "trunc", "as.integer"];
const OF_VECTORS: [&str; 7] = ["length", "seq_along", "sum", "cumsum", "rev", "sort", "mean"];

fn is_named(expr: &Expr, name: &Name) -> bool {
    matches!(&expr.kind, ExprKind::Var(own) if own == name)
}

/// The name and the argument of a call that has just one.
fn applied(expr: &Expr) -> Option<(&str, &Expr)> {
    let ExprKind::Call(callee, arguments) = &expr.kind else { return None };
    let (ExprKind::Var(name) | ExprKind::Library(name), [only]) = (&callee.kind, &arguments[..]) else { return None };
    Some((name.strip_prefix("r.").unwrap_or(name), &only.value))
}

fn is_number(expr: &Expr, wanted: i64) -> bool {
    matches!(&expr.kind, ExprKind::Int(number) if number.to_i64() == Some(wanted))
}

/// Whether this holds of one of the conditions that `&&` joins.
fn has_conjunct(expr: &Expr, wanted: &dyn Fn(&Expr) -> bool) -> bool {
    match &expr.kind {
        ExprKind::And(a, b) | ExprKind::Binary(Operator::Both, a, b) => {
            has_conjunct(a, wanted) || has_conjunct(b, wanted)
        }
        _ => wanted(expr),
    }
}

fn has_equation(condition: &Expr, sides: &dyn Fn(&Expr, &Expr) -> bool) -> bool {
    matches!(&condition.kind, ExprKind::Binary(Operator::Equal, a, b) if sides(a, b) || sides(b, a))
}

/// `n == floor(n)` or `n %% 1 == 0`.
fn says_whole(condition: &Expr, name: &Name) -> bool {
    has_equation(condition, &|a, b| match (&a.kind, applied(a)) {
        (ExprKind::Binary(Operator::Remainder(_), n, one), _) => {
            is_named(n, name) && is_number(one, 1) && is_number(b, 0)
        }
        (_, Some((function, n))) => WHOLE.contains(&function) && is_named(n, name) && is_named(b, name),
        _ => false,
    })
}

/// Whether an operator takes the parameter, with no function in between.
fn is_operand(expr: &Expr, name: &Name) -> bool {
    match &expr.kind {
        ExprKind::Binary(_, a, b) => is_operand(a, name) || is_operand(b, name),
        ExprKind::Unary(_, inner) => is_operand(inner, name),
        _ => is_named(expr, name),
    }
}

fn occurs(function: &Function, contract: &Contract, wanted: &dyn Fn(&Node) -> bool) -> bool {
    let clauses = contract.requires.iter().chain(&contract.ensures).map(|clause| Node::Expr(&clause.expr));
    let mut found = false;
    for root in clauses.chain(function.body.iter().flatten().map(Node::Stmt)) {
        root.walk(&mut |node| {
            found |= wanted(node);
            !found && !matches!(node, Node::Stmt(stmt) if matches!(stmt.kind, StmtKind::Raise(_)))
        });
    }
    found
}

/// Whether the function only computes with numbers: it has no text, and calls only these and itself.
fn is_numerical(function: &Function, contract: &Contract) -> bool {
    let is_plain = |name: &str| {
        let is_word = Word::ALL.iter().any(|word| word.name() == name && !matches!(word, Word::Implies | Word::Old));
        let rows = statproof_catalogue::lookup(&format!("r.{name}"));
        let is_function = |entry: &_| matches!(entry, statproof_catalogue::Entry::Function(_));
        !is_word && (!rows.is_empty() && rows.iter().all(is_function) || matches!(name, "implies" | "old"))
    };
    !occurs(function, contract, &|node| match node {
        Node::Expr(Expr { kind: ExprKind::Call(callee, _), .. }) => {
            matches!(&callee.kind, ExprKind::Var(name) if *name != function.name && !is_plain(name))
        }
        Node::Expr(expr) => matches!(expr.kind, ExprKind::Text(_) | ExprKind::Field(..) | ExprKind::Declared(_)),
        _ => false,
    })
}

fn type_of(function: &Function, contract: &Contract, name: &Name) -> Option<Type> {
    let requires = |wanted: &dyn Fn(&Expr) -> bool| contract.requires.iter().any(|it| has_conjunct(&it.expr, wanted));
    if requires(&|condition| says_whole(condition, name)) {
        return Some(Type::Int);
    }
    let has_length_one =
        |a: &Expr, b: &Expr| applied(a).is_some_and(|it| it.0 == "length" && is_named(it.1, name)) && is_number(b, 1);
    let is_single = requires(&|condition| is_operand(condition, name) || has_equation(condition, &has_length_one));
    let is_vector = occurs(function, contract, &|node| match node {
        Node::Expr(Expr { kind: ExprKind::Index(Indexing::Subset, whole, at), .. }) => {
            at.len() == 1 && is_named(whole, name)
        }
        Node::Expr(expr) => applied(expr).is_some_and(|(callee, of)| match callee {
            "all" | "any" => !is_named(of, name) && is_operand(of, name),
            _ => OF_VECTORS.contains(&callee) && is_named(of, name),
        }),
        Node::Stmt(stmt) => {
            matches!(&stmt.kind, StmtKind::Loop(it) if matches!(&it.head, LoopHead::For(_, over) if is_named(over, name)))
        }
        Node::Pattern(_) => false,
    });
    (is_vector && !is_single && is_numerical(function, contract))
        .then(|| Type::Sequence(SequenceKind::Array, Box::new(Type::Real)))
}

pub fn with_types(mut function: Function, bindings: &Bindings) -> Function {
    let is_redefined = || WHOLE.iter().chain(&OF_VECTORS).any(|name| bindings.is_defined_function(name));
    let Some(contract) = function.contract.as_ref().filter(|_| !is_redefined()) else { return function };
    let types: Vec<_> = function.params.iter().map(|param| type_of(&function, contract, &param.name)).collect();
    function.params.iter_mut().zip(types).for_each(|(param, of)| param.annotation = of);
    function
}
