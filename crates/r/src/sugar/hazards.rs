//! What R does otherwise than the evaluators would. With contracts, each place leaves the file's claims unknown.

use rustc_hash::FxHashSet;
use statproof_core::Name;

use super::{Sugar, call, text};
use crate::syntax::{Arg, Kind, Node};

const SYNTAX: &str = "$ [ [[ $<- [<- [[<- { ( <- <<- = if for while repeat function && || ~ ::";
const BY_REFERENCE: &str = "set setnames setorder setorderv setkey setkeyv setattr setnafill setcolorder";
const IN_PLACE: &str = "data.table changes a table in place here, under every name that it has";

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|own| own == name)
}

fn each_node<'a>(node: &'a Node, visit: &mut impl FnMut(&'a Node)) {
    visit(node);
    node.for_each_child(|child| each_node(child, visit));
}

/// Whether evaluating the node assigns to a variable of the code around it.
fn assigns(node: &Node) -> bool {
    let mut found = matches!(&*node.kind, Kind::Binary(arrow, ..) if arrow == "<-" || arrow == "<<-");
    if !matches!(*node.kind, Kind::Function(..)) {
        node.for_each_child(|child| found = found || assigns(child));
    }
    found
}

fn is_walrus(position: &Arg) -> bool {
    matches!(&*position.value.kind, Kind::Binary(mark, ..) if mark == ":=")
        || matches!(position.value.as_call(), Some((":=" | "let", _)))
}

impl Sugar {
    /// A call for each such place, which tells the verifier of it and does nothing when run.
    pub fn hazards(&self, program: &[&Node]) -> Vec<Node> {
        let mut changed_from_afar = FxHashSet::default();
        let mut found = Vec::new();
        for item in program {
            each_node(item, &mut |node| {
                if let Kind::Binary(arrow, target, _) = &*node.kind
                    && arrow == "<<-"
                {
                    each_node(target, &mut |part| changed_from_afar.extend(part.as_symbol()));
                }
            });
        }
        for item in program {
            each_node(item, &mut |node| {
                let why = self.hazard(node, &changed_from_afar);
                found.extend(why.map(|why| call(node.span, ".unfollowed", [text(node.span, why)])));
            });
        }
        found
    }

    fn hazard(&self, node: &Node, changed_from_afar: &FxHashSet<&Name>) -> Option<&'static str> {
        let may_change = |it: &Node| it.as_symbol().is_some_and(|name| changed_from_afar.contains(name));
        match (&*node.kind, node.as_call()) {
            (Kind::Subset(_, positions), _) if positions.iter().any(is_walrus) => Some(IN_PLACE),
            (Kind::Binary(arrow, target, _), _) if arrow == "<-" || arrow == "<<-" => {
                target.as_name().filter(|name| is_among(SYNTAX, name)).map(|_| "R's own syntax is redefined here")
            }
            (Kind::Function(params, body), _) if self.gives_function(body) => {
                let is_forced = |name: &Name| {
                    body.contains(&|it| matches!(it.as_call(), Some(("force", [only])) if only.value.is_symbol(name)))
                };
                let is_kept = |name: &Name| {
                    let reads = |inner: &Node| inner.contains(&|it| it.is_symbol(name));
                    body.contains(&|it| matches!(&*it.kind, Kind::Function(_, inner) if reads(inner)))
                };
                (params.iter().flat_map(|param| &param.name).any(|name| is_kept(name) && !is_forced(name)))
                    .then_some("the function made here reads an argument late, unless `force` is called on it")
            }
            (_, Some((name, arguments))) if self.bindings.may_be_function(name) || name == "ifelse" => {
                let is_late = |it: &Arg| assigns(&it.value) || name != "ifelse" && it.value.contains(&may_change);
                arguments.iter().any(is_late).then_some("it matters when R evaluates an argument of this call")
            }
            (_, Some((name, _))) if is_among(BY_REFERENCE, name) => Some(IN_PLACE),
            _ => None,
        }
    }

    fn gives_function(&self, result: &Node) -> bool {
        match (&*result.kind, result.as_call()) {
            (Kind::Function(..), _) => true,
            (Kind::Symbol(name), _) => self.bindings.is_defined_function(name),
            (Kind::Parenthesised(inner), _) => self.gives_function(inner),
            (Kind::Braces(items), _) => items.last().is_some_and(|last| self.gives_function(last)),
            (Kind::If(_, then, other), _) => [then].into_iter().chain(other).any(|it| self.gives_function(it)),
            (_, Some(("return" | "invisible" | "list" | "c", parts))) => {
                parts.iter().any(|part| self.gives_function(&part.value))
            }
            _ => false,
        }
    }
}
