//! The functions of R that have no counterpart in other languages.

mod factors;
mod frames;
mod matrices;
mod models;
mod reshaping;
mod text;
mod vectors;

use statproof_core::SequenceKind;

pub(crate) use factors::{as_codes, by_level};
pub(crate) use matrices::{cells, strata};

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
