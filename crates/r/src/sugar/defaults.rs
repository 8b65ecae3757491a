//! R computes a parameter's default when the parameter is first read, among the function's own variables.

use super::{Sugar, binary, call, callee};
use crate::syntax::{Arg, Kind, Node};

fn reads_a_variable(node: &Node) -> bool {
    match &*node.kind {
        Kind::Symbol(name) => !matches!(name.as_str(), "T" | "F" | "NA" | "Inf"),
        Kind::Call(_, arguments) => arguments.iter().any(|argument| reads_a_variable(&argument.value)),
        _ => {
            let mut found = false;
            node.for_each_child(|child| found |= reads_a_variable(child));
            found
        }
    }
}

impl Sugar {
    /// The parameters and the body of a function, with its defaults where R reads them.
    pub fn with_defaults_placed(&self, params: &[Arg], body: &Node) -> (Vec<Arg>, Node) {
        if !self.has_contracts {
            return with_late_defaults(params, body, &reads_a_variable);
        }
        with_late_defaults(params, &with_omissions(&with_choices(params, body)), &|it| {
            reads_a_variable(it) || it.contains(&|part| self.bindings.calls_own(part))
        })
    }
}

/// A contract must also hold for the calls that leave a parameter out.
fn with_omissions(body: &Node) -> Node {
    body.replace(&|it| match (&*it.kind, it.as_call()) {
        (Kind::Function(..), _) => Some(it.clone()),
        (_, Some(("missing", [only]))) => {
            Some(binary("||", it.clone(), call(it.span, ".may_be_omitted", [only.value.clone()])))
        }
        _ => None,
    })
}

/// `match.arg(x)` takes its choices from the default of `x`.
fn with_choices(params: &[Arg], body: &Node) -> Node {
    body.replace(&|it| match (&*it.kind, it.as_call()) {
        (Kind::Function(..), _) => Some(it.clone()),
        (Kind::Call(head, _), Some(("match.arg", [chosen]))) => {
            let param =
                params.iter().find(|it| it.name.as_ref() == chosen.value.as_symbol() && !it.value.is_empty())?;
            Some(Node::new(
                it.span,
                Kind::Call(head.clone(), vec![chosen.clone(), Arg::positional(param.value.clone())]),
            ))
        }
        _ => None,
    })
}

/// Moves each default that may change into the body, above the first statement that needs it.
fn with_late_defaults(params: &[Arg], body: &Node, may_change: &dyn Fn(&Node) -> bool) -> (Vec<Arg>, Node) {
    let is_asked_about = |name: &str| {
        body.contains(&|it| matches!(it.as_call(), Some(("missing", [only])) if only.value.is_symbol(name)))
    };
    let mut statements = if let Kind::Braces(items) = &*body.kind { items.clone() } else { vec![body.clone()] };
    let (mut params, written) = (params.to_vec(), statements.len());
    for Arg { name, value } in params.iter_mut().rev() {
        let Some(name) = name.as_deref().filter(|name| may_change(value) || is_asked_about(name)) else {
            continue;
        };
        // The place of the default precedes every clause in the body, so the new statement takes none.
        let (span, default) = (value.span, std::mem::replace(value, callee(value.span, ".absent")));
        let needs = |statement: &Node| statement.contains(&|it| it.is_symbol(name));
        if let Some(at) = statements.iter().position(needs).filter(|_| !default.is_empty()) {
            let (variable, absent) = (Node::symbol(span, name), Node::symbol(span, format!("{name}#absent")));
            let fill = Node::new(span, Kind::If(absent.clone(), Node::assignment(variable.clone(), default), None));
            statements.insert(at, fill);
            statements.insert(0, Node::assignment(absent, call(span, ".is_absent", [variable])));
            statements.iter_mut().for_each(|it| *it = asking_the_flag(it, name));
        }
    }
    let body = if statements.len() == written { body.clone() } else { Node::new(body.span, Kind::Braces(statements)) };
    (params, body)
}

/// `missing(x)` stays true after the default has been filled in.
fn asking_the_flag(statement: &Node, name: &str) -> Node {
    statement.replace(&|it| match it.as_call() {
        Some(("missing", [only])) if only.value.is_symbol(name) => {
            Some(Node::symbol(it.span, format!("{name}#absent")))
        }
        _ => None,
    })
}
