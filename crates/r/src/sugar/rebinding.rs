//! Assignments that are not written with an arrow between a name and a value.

use super::is_among;
use super::templates::calls_its_function;
use crate::syntax::{Kind, Node};

const ARROWS: &str = "<- <<- = for";
const BINDERS: &str = "assign delayedAssign makeActiveBinding list2env eval evalq eval.parent load source sys.source";
/// These find a function by its name.
const FINDERS: &str = "match.fun get get0 getFunction getExportedValue call exec invoke mapply Map";

/// `%<-%`, `%->%`, `%=%` and their like.
fn is_assigning_operator(mark: &str) -> bool {
    let inside = mark.strip_prefix('%').and_then(|it| it.strip_suffix('%'));
    inside
        .is_some_and(|it| is_among("= :=", it) || ["<-", "->", "<~", "~>", "<>"].iter().any(|arrow| it.contains(arrow)))
}

fn is_arrow(name: &str) -> bool {
    is_among(ARROWS, name) || is_assigning_operator(name)
}

pub fn is_binder(name: &str) -> bool {
    is_arrow(name) || is_among(BINDERS, name)
}

fn names_a_binder(node: &Node) -> bool {
    matches!(&*node.kind, Kind::Text(name) if is_binder(name))
}

/// A text that is kept, and is more likely a function's name than a word.
fn may_be_called_later(node: &Node) -> bool {
    matches!(&*node.kind, Kind::Text(name) if is_among("<- <<- assign", name))
}

/// Whether this very node may assign in a way that is not followed.
pub fn hides_an_assignment(node: &Node) -> bool {
    match (&*node.kind, node.as_call()) {
        (Kind::Symbol(name) | Kind::Exported(_, name), _) => is_arrow(name),
        _ if let Some((_, _, value)) = node.as_assignment() => may_be_called_later(value),
        (_, Some(("c" | "list", items))) => items.iter().any(|it| may_be_called_later(&it.value)),
        (Kind::Binary(mark, ..), _) => is_assigning_operator(mark),
        (_, Some((name, arguments))) if is_among(FINDERS, name) || calls_its_function(name) => {
            arguments.iter().any(|it| names_a_binder(&it.value) && !it.is_named("sep") && !it.is_named("split"))
        }
        (Kind::Call(callee, _), _) => matches!(&*callee.kind, Kind::Text(name) if is_arrow(name)),
        _ => false,
    }
}

/// Whether code may change a variable, short of what the functions that it calls do.
pub fn may_assign(code: &Node) -> bool {
    let binds = |it: &Node| it.as_call().is_some_and(|(name, _)| is_among(BINDERS, name) || name == "rm");
    let loops = |it: &Node| matches!(*it.kind, Kind::For(..));
    code.contains(&|it| it.as_assignment().is_some() || loops(it) || binds(it) || hides_an_assignment(it))
}
