//! Arguments that a rewrite would pass over or misplace. With contracts, such a call is not rewritten.

use super::columns::without_options;
use super::is_among;
use crate::syntax::{Arg, Kind, Node};

/// Whether the rewrite of a verb reads all the arguments after its table as R does.
pub fn reads_all(verb: &str, rest: &[Arg]) -> bool {
    let is_read = |it: &Arg| match (verb, it.name.as_deref().unwrap_or_default(), &*it.value.kind) {
        ("mutate", ".keep", Kind::Text(kept)) => is_among("all unused", kept),
        ("mutate" | "relocate", ".before" | ".after", _) => true,
        ("arrange", ".by_group", Kind::Bool(_)) => true,
        (_, name, _) => !name.starts_with('.') || is_among(".by .groups .preserve", name),
    };
    let given = without_options(rest);
    let are_among = |allowed: &str| names(&given).all(|name| is_among(allowed, name));
    let fits = match verb {
        "subset" => names(&given).all(|name| is_among("subset select", name) || !is_parameter_of_subset(name)),
        "filter" | "slice" | "nest_by" | "summarise_at" | "summarise_all" | "summarise_each" | "summarize_at" => {
            names(&given).next().is_none()
        }
        "slice_min" => are_among("order_by n") && given.first().is_some_and(|key| !key.is_named("n")),
        // A column that is removed and made again keeps its place.
        "mutate" => removed(&given).all(|name| names(&given).filter(|&it| it == name).count() == 1),
        "transmute" => removed(&given).next().is_none(),
        "pull" => are_among("var"),
        "unnest" => are_among("cols"),
        "nest" => are_among("data"),
        "group_map" | "group_modify" => given.len() == 1,
        "select" | "rename" => renames_one_by_one(&given),
        "summarise" | "summarize" | "reframe" => given.iter().all(|it| !is_unusual_across(&it.value)),
        _ => true,
    };
    let places = rest.iter().filter(|it| it.is_named(".before") || it.is_named(".after")).count();
    fits && places < 2 && rest.iter().all(is_read) && !rest.iter().any(|it| it.value.is_symbol("..."))
}

fn names(arguments: &[Arg]) -> impl Iterator<Item = &str> {
    arguments.iter().filter_map(|it| it.name.as_deref())
}

fn removed(arguments: &[Arg]) -> impl Iterator<Item = &str> {
    arguments.iter().filter(|it| matches!(*it.value.kind, Kind::Null)).filter_map(|it| it.name.as_deref())
}

fn is_parameter_of_subset(name: &str) -> bool {
    ["x", "subset", "select", "drop"].iter().any(|parameter| parameter.starts_with(name))
}

/// `rename(a = b, b = a)` reads both columns before it names either.
fn renames_one_by_one(given: &[Arg]) -> bool {
    let is_taken_earlier = |at: usize, old: &str| names(&given[..at]).any(|new| new == old);
    let mut renamed = given.iter().enumerate().filter(|(_, it)| it.name.is_some());
    renamed.all(|(at, it)| it.value.as_name().is_some_and(|old| !is_taken_earlier(at, old)))
}

fn is_unusual_across(value: &Node) -> bool {
    matches!(value.as_call(), Some(("across", given)) if given.len() > 2 || !is_in_order(".cols .fns", given))
}

fn is_in_order(parameters: &str, arguments: &[Arg]) -> bool {
    let parameters: Vec<&str> = parameters.split(' ').collect();
    let is_in_place = |(at, it): (usize, &Arg)| match (it.name.as_deref(), parameters.get(at)) {
        (Some(name), Some(parameter)) => parameter.starts_with(name),
        (Some(name), None) => !parameters.contains(&name),
        (None, _) => true,
    };
    arguments.iter().enumerate().all(is_in_place)
}

/// The forms that take their arguments by position, and `foreach`, whose options may change its result.
pub fn hazard(node: &Node) -> Option<&'static str> {
    let (name, arguments) = node.as_call()?;
    let assigns = || arguments.iter().any(|it| super::acts_on_its_frame(&it.value));
    let is_read = match name {
        "assign" => is_in_order("x value", arguments),
        "within" => is_in_order("data expr", arguments),
        "with" if assigns() => is_in_order("data expr", arguments),
        "replicate" if assigns() => is_in_order("n expr", arguments),
        "gather" if arguments.len() == 3 || names(arguments.get(3..)?).next().is_none() => {
            is_in_order("data key value", arguments)
        }
        "ddply" | "dlply" => is_in_order(".data .variables .fun", arguments),
        "foreach" => !names(arguments).any(|option| is_among(".init .final .inorder .errorhandling", option)),
        // These put the pairs in another order.
        "TukeyHSD" => {
            arguments.iter().filter(|it| it.name.is_none()).count() < 3
                && !names(arguments).any(|it| "ordered".starts_with(it))
        }
        "pairs" => !names(arguments).any(|option| "reverse".starts_with(option)),
        // A key sorts the rows.
        "data.table" | "as.data.table" | "setDT" => !names(arguments).any(|option| option == "key"),
        _ => true,
    };
    (!is_read).then_some("the named arguments of this call are not followed")
}
