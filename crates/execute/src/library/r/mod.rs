//! The functions of R that have no counterpart in other languages.

mod factors;
mod frames;
mod matrices;
mod models;
mod printing;
mod reshaping;
mod summaries;
mod text;
mod vectors;
mod verbs;

use statproof_core::SequenceKind;

pub(crate) use factors::{as_codes, by_level, by_order_of_levels, texts_as_factors};
pub(crate) use matrices::{cells, strata};
pub(crate) use printing::number_text;
pub(crate) use vectors::among;

use super::Native;
use crate::value::{Items, Sequence, Value};

pub(super) static NATIVES: &[&[Native]] = &[
    vectors::NATIVES,
    text::NATIVES,
    factors::NATIVES,
    matrices::NATIVES,
    frames::NATIVES,
    reshaping::NATIVES,
    models::NATIVES,
    printing::NATIVES,
    summaries::NATIVES,
    verbs::NATIVES,
];

const NA: Value = Value::Real(f64::NAN);

/// Items with their names, of which some or all may be empty.
fn named(kind: SequenceKind, entries: Vec<(Value, Value)>) -> Value {
    let (names, items): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
    let has_names = names.iter().any(|name| name.as_text() != Some(""));
    Sequence::new(kind, Items::Values(items)).labelled(has_names.then(|| names.into())).into()
}

/// In R a scalar is a vector of one, `NULL` one of none, and a table a list of columns.
fn vector(value: &Value) -> Sequence {
    match value {
        Value::Sequence(_) if let Some(cells) = cells(value) => cells,
        Value::Sequence(items) => Sequence::clone(items),
        Value::Nothing => Sequence::new(SequenceKind::Array, Items::Values(Vec::new())),
        Value::Table(table) => {
            let columns = table.columns.borrow().iter().map(|it| Value::Sequence(it.1.clone())).collect();
            let names = table.names().into_iter().map(Value::text).collect();
            Sequence::new(SequenceKind::List, Items::Values(columns)).labelled(Some(names))
        }
        _ => Sequence::new(SequenceKind::Array, Items::Values(vec![value.clone()])),
    }
}

fn entries(value: &Value) -> Vec<(Value, Value)> {
    let items = vector(value);
    let name = |at: usize| items.labels().map_or(Value::text(""), |labels| labels[at].clone());
    items.values().into_iter().enumerate().map(|(at, item)| (name(at), item)).collect()
}

/// Whether the value is a list, a table or another object, and no vector of numbers, texts or truth values.
fn is_list(value: &Value) -> bool {
    match value {
        Value::Sequence(items) => !items.is_array(),
        Value::Nothing | Value::Text(_) => false,
        _ => value.as_real().is_none(),
    }
}

/// The arguments of a function that takes only `...`, but for the options named here.
fn dots(given: &super::Given, options: &[&str]) -> Vec<(Value, Value)> {
    let kept = given.rest().filter(|(name, _)| name.is_none_or(|name| !options.contains(&name.as_str())));
    kept.map(|(name, value)| (Value::text(name.cloned().unwrap_or_default()), value.clone())).collect()
}

/// Whether this is one of R's own functions, whose answer depends on what its first argument holds.
pub(super) fn inspects(given: &super::Given) -> bool {
    given.path.strip_prefix("r.").is_some_and(|name| !name.starts_with('.'))
        && given.params.first().is_some_and(|it| it.0 == "x")
}

/// What a program wrote, where the front end put one of its own operations.
pub(super) fn as_written(path: &str) -> Option<&'static str> {
    Some(match path.strip_prefix("r.")? {
        ".some_columns" => "this choice of columns",
        ".recode" => "`across` or another change to columns that are not named",
        ".positions" => "`mapply` or `Map`",
        "asplit" => "`apply` over these margins",
        ".wider" => "`pivot_wider`",
        ".longer" => "`pivot_longer`",
        ".keep" => "`filter` or `subset`",
        ".groups_sorted" | ".groups_seen" | ".groups_kept" | ".numbered" | ".in_row_order" => "`group_by`",
        ".present" => "`slice_min`",
        ".renamed" => "`rename`",
        ".if_else" | ".holds" => "`if_else` or `case_when`",
        ".selector" => "`switch`",
        ".completed" => "`match.arg`",
        ".model" => "this model",
        ".layer" => "a plot",
        _ => return None,
    })
}
