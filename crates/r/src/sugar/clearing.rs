//! `rm(list = ls())`, which is passed over. That is right unless a name from before it is read again.

use statproof_core::Span;

use super::Bindings;
use super::bindings::is_library_name;
use super::forms::is_clearing_the_workspace;
use crate::syntax::{Kind, Node};

/// The statements that may read a cleared name before it is assigned anew.
pub fn reads_after_clearing(program: &[&Node]) -> Vec<Span> {
    let mut found = Vec::new();
    for (at, statement) in program.iter().enumerate().filter(|(_, it)| it.contains(&clears_its_frame)) {
        let earlier = Bindings::of_nodes(program[..=at].iter().copied());
        // A pattern spares most names, so only those are doubted that R is known to have too.
        let is_selective = statement.contains(
            &|it| matches!(it.as_call(), Some(("ls", given)) if given.iter().any(|option| option.is_named("pattern"))),
        );
        let is_cleared = |name: &str| !is_selective || is_library_name(name) || matches!(name, "T" | "F");
        let later = &program[at + usize::from(clears_its_frame(statement))..];
        for name in earlier.assigned().filter(|name| is_cleared(name)) {
            let first = later.iter().find(|it| mentions(it, name));
            found.extend(first.filter(|it| !assigns_anew(it, name)).map(|it| it.span));
        }
    }
    found.sort_by_key(|span| span.start);
    found.dedup();
    found
}

pub fn clears_its_frame(node: &Node) -> bool {
    node.as_call().is_some_and(|(name, arguments)| is_clearing_the_workspace(name, arguments))
}

fn mentions(node: &Node, name: &str) -> bool {
    if matches!(&*node.kind, Kind::Function(params, _) if params.iter().any(|it| it.is_named(name))) {
        return false;
    }
    let mut is_found = node.is_symbol(name);
    node.for_each_child(|child| is_found = is_found || mentions(child, name));
    is_found
}

fn assigns_anew(statement: &Node, name: &str) -> bool {
    let (target, value) = match (&*statement.kind, statement.as_assignment()) {
        (Kind::For(variable, items, _), _) => (variable, items),
        (_, Some((_, target, value))) => (target, value),
        _ => return false,
    };
    target.is_symbol(name) && !mentions(value, name)
}
