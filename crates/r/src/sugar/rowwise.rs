//! Whether a row's result depends on that row alone, so that groups make no difference.

use statproof_core::Name;

use super::{Sugar, is_among};
use crate::syntax::{Arg, Kind, Node};

const ITEM_BY_ITEM: &str = "ifelse if_else case_when c factor round signif abs sqrt exp lapply sapply pmin pmax format";
const PREFIXES: [&str; 7] = ["as.", "is.", "map", "log", "paste", "str_", "."];
/// They have such a prefix, but read all the items together.
const READ_ALL: &str = "is.unsorted is.element str_flatten str_sort str_order str_rank str_unique str_subset mapply";
const OPERATORS: &str = "+ - * / ^ %% %/% < <= > >= == != & | ~";

fn works_item_by_item(name: &str) -> bool {
    is_among(ITEM_BY_ITEM, name) || PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

fn is_lambda(node: &Node) -> bool {
    matches!(*node.kind, Kind::Function(..)) || matches!(&*node.kind, Kind::Unary(tilde, _) if tilde == "~")
}

/// Plain code goes by the names of the functions that are called.
fn seems_rowwise(node: &Node) -> bool {
    let is_inside_lambda = |part: &Node| {
        node.contains(&|it| (it.is_formula() || matches!(*it.kind, Kind::Function(..))) && it.span.contains(part.span))
    };
    !node.contains(&|inner| {
        matches!(*inner.kind, Kind::Call(..))
            && !inner.as_call().is_some_and(|(name, _)| works_item_by_item(name))
            && !is_inside_lambda(inner)
    })
}

/// Whether code may read a whole column, or the group, beside these variables of its own.
fn reads_the_group(node: &Node, own: &[Name]) -> bool {
    match (&*node.kind, node.as_call()) {
        (Kind::Symbol(name), _) => !own.contains(name) && !name.starts_with('.') && !is_among("T F NA", name),
        (_, Some((name, _))) if is_among("n row_number pick across", name) || name.starts_with("cur_") => true,
        (_, Some((_, given))) => given.iter().any(|it| reads_the_group(&it.value, own)),
        (Kind::Field(pronoun, _) | Kind::Extract(pronoun, _), _) if pronoun.is_symbol(".data") => true,
        // A model's formula names the columns of its own table.
        (Kind::Binary(tilde, ..), _) if tilde == "~" => false,
        (Kind::Function(params, body), _) => {
            let own: Vec<Name> = params.iter().flat_map(|it| &it.name).chain(own).cloned().collect();
            params.iter().map(|it| &it.value).chain([body]).any(|it| reads_the_group(it, &own))
        }
        _ => {
            let mut found = false;
            node.for_each_child(|child| found |= reads_the_group(child, own));
            found
        }
    }
}

impl Sugar {
    pub(super) fn are_rowwise(&self, given: &[Arg]) -> bool {
        given.iter().all(|it| if self.has_contracts { self.is_rowwise(&it.value) } else { seems_rowwise(&it.value) })
    }

    fn is_rowwise(&self, node: &Node) -> bool {
        match (&*node.kind, node.as_call()) {
            (_, Some((name, given))) => {
                let is_listed = works_item_by_item(name) && !is_among(READ_ALL, name);
                is_listed && !self.bindings.may_be_function(name) && self.is_called_by_row(name, given)
            }
            (Kind::Binary(mark, items, set), _) if mark == "%in%" => {
                self.is_rowwise(items) && self.names_no_column(set)
            }
            (Kind::Binary(mark, a, b), _) if is_among(OPERATORS, mark) => self.is_rowwise(a) && self.is_rowwise(b),
            (Kind::Unary(_, inner) | Kind::Parenthesised(inner), _) => self.is_rowwise(inner),
            (Kind::Field(whole, _), _) => whole.is_symbol(".data") || self.names_no_column(whole),
            (Kind::Subset(whole, at) | Kind::Extract(whole, at), _) => {
                (whole.is_symbol(".data") || self.names_no_column(whole)) && self.are_rowwise(at)
            }
            _ => {
                let mut is_leaf = true;
                node.for_each_child(|_| is_leaf = false);
                is_leaf
            }
        }
    }

    fn is_called_by_row(&self, name: &str, given: &[Arg]) -> bool {
        if name == "c" {
            return given.iter().all(|it| self.names_no_column(&it.value));
        }
        if !name.starts_with("map") && !name.ends_with("apply") {
            return self.are_rowwise(given) && !given.iter().any(|it| it.is_named("collapse"));
        }
        let Some((columns, [function, passed @ ..])) =
            given.split_at_checked(1 + usize::from(name.starts_with("map2")))
        else {
            return false;
        };
        self.are_rowwise(columns)
            && columns.iter().all(|it| !is_lambda(&it.value))
            && (function.value.as_name().is_some() || !reads_the_group(&function.value, &[]))
            && passed.iter().all(|it| !reads_the_group(&it.value, &[]))
    }

    fn names_no_column(&self, node: &Node) -> bool {
        match (&*node.kind, node.as_call()) {
            (Kind::Symbol(name), _) => self.bindings.is_bound(name) || is_among("T F NA .env", name),
            (_, Some(("c", given))) => given.iter().all(|it| self.names_no_column(&it.value)),
            (Kind::Field(whole, _), _) => self.names_no_column(whole),
            _ => !reads_the_group(node, &[]),
        }
    }
}
