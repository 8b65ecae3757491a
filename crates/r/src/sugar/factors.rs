//! As a position, a factor stands for its codes. The text tells which positions are no factors; the verifier is asked
//! about the rest.

use rustc_hash::FxHashSet;
use statproof_core::Name;

use super::{Sugar, call, is_among};
use crate::syntax::{Arg, Kind, Node};

const MAKERS: &str = "factor as.factor relevel fct_rev gl expand.grid";
const GIVE_NO_FACTOR: &str = "as.character as.integer as.numeric as.vector levels nlevels names colnames rownames paste \
    paste0 sprintf length nrow ncol seq seq_len seq_along which which.min which.max order match is.na match.arg";
const KEEP_THE_KIND: &str = "c unique sort rev rep head tail setdiff combn";
const GO_THROUGH_ITEMS: &str = "lapply sapply vapply map map_dbl map_chr map_df map_dfr walk";

#[derive(Default)]
pub struct Factors {
    are_made: bool,
    /// The names that hold no factor, wherever they are bound.
    plain: FxHashSet<Name>,
}

fn makes_factors(node: &Node) -> bool {
    match &*node.kind {
        Kind::Symbol(name) | Kind::Text(name) | Kind::Exported(_, name) => is_among(MAKERS, name),
        Kind::Call(_, arguments) => arguments.iter().any(|it| it.is_named("stringsAsFactors")),
        _ => false,
    }
}

/// Each name that is bound here, with the value that it takes or takes items of, if that is known.
fn collect_sources<'a>(node: &'a Node, items: Option<&'a Node>, sources: &mut Vec<(&'a Name, Option<&'a Node>)>) {
    match &*node.kind {
        _ if let Some((_, target, value)) = node.as_assignment() => {
            let whole = target.as_name().map(|_| value);
            sources.extend(super::bindings::changed_variable(target).map(|name| (name, whole)))
        }
        // `for` takes the labels of a factor, but a list may hold factors.
        Kind::For(variable, over, _) => {
            let is_vector = matches!(over.as_call(), Some(("unique" | "sort", _)));
            sources.extend(variable.as_symbol().map(|name| (name, Some(if is_vector { variable } else { over }))))
        }
        Kind::Function(params, _) => {
            let names = params.iter().flat_map(|it| &it.name).enumerate();
            sources.extend(names.map(|(at, name)| (name, items.filter(|_| at == 0))))
        }
        _ => {}
    }
    let applied = match node.as_call() {
        Some((name, [Arg { name: None, value }, function])) if is_among(GO_THROUGH_ITEMS, name) => {
            Some((value, function.value.span))
        }
        _ => None,
    };
    node.for_each_child(|child| {
        collect_sources(child, applied.filter(|it| it.1 == child.span).map(|it| it.0), sources)
    });
}

impl Factors {
    pub fn of(program: &[&Node]) -> Self {
        if !program.iter().any(|item| item.contains(&makes_factors)) {
            return Self::default();
        }
        let mut sources = Vec::new();
        program.iter().for_each(|item| collect_sources(item, None, &mut sources));
        let mut factors = Self { are_made: true, plain: sources.iter().map(|it| it.0.clone()).collect() };
        loop {
            let before = factors.plain.len();
            for &(name, value) in &sources {
                if !value.is_some_and(|value| factors.is_plain(value)) {
                    factors.plain.remove(name);
                }
            }
            if factors.plain.len() == before {
                return factors;
            }
        }
    }

    fn is_plain(&self, node: &Node) -> bool {
        match (&*node.kind, node.as_call()) {
            (Kind::Null | Kind::Empty | Kind::Bool(_) | Kind::Number(_) | Kind::Text(_) | Kind::Unary(..), _) => true,
            (Kind::Binary(mark, ..), _) => !mark.contains("<-") && (!mark.starts_with('%') || mark == "%in%"),
            (Kind::Symbol(name), _) => self.plain.contains(name) || name.starts_with("position#"),
            (Kind::Parenthesised(whole) | Kind::Subset(whole, _) | Kind::Extract(whole, _), _) => self.is_plain(whole),
            (_, Some((name, given))) if is_among(KEEP_THE_KIND, name) || name == "list" => {
                given.iter().all(|it| self.is_plain(&it.value))
            }
            (_, Some((name, _))) => is_among(GIVE_NO_FACTOR, name),
            _ => false,
        }
    }
}

impl Sugar {
    /// A position in an index, or the subject of `switch`.
    pub fn as_position(&self, node: &Node) -> Node {
        if !self.factors.are_made || self.factors.is_plain(node) {
            return node.clone();
        }
        call(node.span, ".position", [node.clone()])
    }
}
