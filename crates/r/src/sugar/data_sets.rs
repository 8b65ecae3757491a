//! `data(...)`, which binds global variables.

use statproof_core::{Name, Span};

use super::{Sugar, binary, call, steps, text};
use crate::syntax::{Arg, Kind, Node};

/// The sets that a call of `data` loads, unless the program computes which, or where to.
fn loaded(arguments: &[Arg]) -> Option<Vec<&Name>> {
    let is_idle = |it: &&Arg| ["package", "lib.loc", "verbose"].iter().any(|option| it.is_named(option));
    let sets = arguments.iter().filter(|it| !is_idle(it));
    sets.map(|it| match &*it.value.kind {
        Kind::Text(name) if it.is_named("list") => Some(name),
        _ => it.value.as_name().filter(|_| it.name.is_none()),
    })
    .collect()
}

impl Sugar {
    /// The program's variables that these sets replace. `data(state)` binds `state.name` and its like.
    fn replaced(&self, sets: &[&Name]) -> Vec<Name> {
        let belongs = |variable: &str, set: &str| {
            variable.strip_prefix(set).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let mut names: Vec<Name> =
            self.bindings.assigned().filter(|name| sets.iter().any(|set| belongs(name, set))).cloned().collect();
        names.sort();
        names
    }

    pub(super) fn data_sets(&self, span: Span, arguments: &[Arg]) -> Option<Node> {
        let replaced = if self.has_contracts { self.replaced(&loaded(arguments)?) } else { Vec::new() };
        let load = |name| {
            binary("<<-", Node::symbol(span, name), call(span, ".opaque", [text(span, "a set that `data` loads")]))
        };
        Some(steps(span, replaced.into_iter().map(load).collect(), Node::new(span, Kind::Null)))
    }

    pub(super) fn data_hazard(&self, node: &Node) -> Option<&'static str> {
        let sets = |node| match Node::as_call(node) {
            Some(("data", arguments)) if !self.bindings.is_defined_function("data") => Some(loaded(arguments)),
            _ => None,
        };
        if let Kind::Function(_, body) = &*node.kind {
            let mut replaces = false;
            body.walk(&mut |it| replaces |= sets(it).flatten().is_some_and(|sets| !self.replaced(&sets).is_empty()));
            return replaces.then_some("`data` replaces a global variable whenever this function is called");
        }
        sets(node)?.is_none().then_some("this call of `data` may rebind any name")
    }
}
