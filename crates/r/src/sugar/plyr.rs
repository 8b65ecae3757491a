//! plyr's functions over the groups of a table, as dplyr's verbs.

use statproof_core::Span;

use super::columns::column_names;
use super::{call, call_with};
use crate::syntax::{Arg, Kind, Node};

/// The columns in `"a"`, `c("a", "b")`, `.(a, b)` or `~ a`. A bare name is a variable that holds their names.
fn keys(given: &Node) -> Option<Vec<Node>> {
    let is_text = |it: &Node| matches!(*it.kind, Kind::Text(_));
    let is_literal = match given.as_call() {
        Some(("c", names)) => names.iter().all(|it| is_text(&it.value)),
        Some((maker, _)) => maker == ".",
        None => is_text(given),
    };
    match &*given.kind {
        Kind::Unary(mark, column) if mark == "~" => column_names(std::slice::from_ref(column)),
        _ => column_names(std::slice::from_ref(given)).filter(|_| is_literal),
    }
}

/// `ddply` or `dlply`.
pub fn over_groups(span: Span, name: &str, arguments: &[Arg]) -> Option<Node> {
    let [table, given, function, rest @ ..] = arguments else { return None };
    let (keys, table) = (keys(&given.value)?, table.value.clone());
    let with = |first: Vec<Node>| first.into_iter().map(Arg::positional).chain(rest.iter().cloned()).collect();
    let grouped = call(span, "group_by", [table].into_iter().chain(keys));
    Some(match (name, function.value.as_symbol().map(|it| it.as_str())) {
        ("dlply", _) => {
            call_with(span, "lapply", with(vec![call(span, "group_split", [grouped]), function.value.clone()]))
        }
        (_, Some(verb @ ("summarise" | "summarize"))) => {
            call(span, "ungroup", [call_with(span, verb, with(vec![grouped]))])
        }
        _ => {
            let applied = Kind::Call(function.value.clone(), with(vec![Node::symbol(span, ".")]));
            call(span, "ungroup", [call(span, "do", [grouped, Node::new(span, applied)])])
        }
    })
}
