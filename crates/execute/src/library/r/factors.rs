//! Factors, and the order of groups.

use std::cmp::Ordering;

use statproof_core::SequenceKind;

use super::vectors::finder;
use super::{NA, named, vector};
use crate::fault::{Eval, Stop};
use crate::library::frames::{row_keys, select_rows};
use crate::library::numbers::like;
use crate::library::{Given, Native, native, not_for};
use crate::machine::Machine;
use crate::value::{Items, Sequence, Value, split};

pub(super) static NATIVES: &[Native] = &[
    native(&["r.factor", "r.as.factor", "r.droplevels"], "x, levels=NULL, labels=NULL, ordered=FALSE", factor),
    native(&["r.is.factor"], "x", |_, given| Ok(Value::Bool(vector(&given[0]).levels.is_some()))),
    native(&["r.levels"], "x", |_, given| {
        Ok(vector(&given[0]).levels.map_or(Value::Nothing, |levels| Value::array(levels.to_vec())))
    }),
    native(&["r.nlevels"], "x", |_, given| Ok(Value::count(vector(&given[0]).levels.map_or(0, |levels| levels.len())))),
    native(&["r.relevel"], "x, ref", |_, given| {
        let mut items = vector(&given[0]);
        let mut levels = items.levels.as_deref().unwrap_or_default().to_vec();
        let first = finder(&levels)(&Value::text(given[1].name()?))
            .ok_or_else(|| Stop::raise("error", "`ref` must be a level of a factor"))?;
        levels[..=first].rotate_right(1);
        items.levels = Some(levels.into());
        Ok(items.into())
    }),
    native(&["r.fct_rev"], "f", |_, given| {
        let mut items = vector(&given[0]);
        let levels = match items.levels.as_deref() {
            Some(levels) => levels.to_vec(),
            None if items.values().iter().any(|item| item.as_text().is_none() && !item.is_missing()) => {
                return Err(Stop::raise("error", "`f` must be a factor or a vector of texts"));
            }
            None => by_level(&items)?.into_iter().map(|(level, _)| level).collect(),
        };
        items.levels = Some(levels.into_iter().rev().collect::<Vec<_>>().into());
        Ok(items.into())
    }),
    native(&["r.as.numeric", "r.as.double"], "x", |_, given| {
        let items = vector(&given[0]);
        let number = |item: &Value| match item.sole_item().as_ref().unwrap_or(item) {
            Value::Text(text) => Ok(text.trim().parse().map_or(NA, Value::Real)),
            item => item.real().map(|x| like(item, x)),
        };
        let numbers = Items::Values(codes(&items).iter().map(number).collect::<Eval<_>>()?);
        let mut converted = items.with_items(numbers).labelled(None);
        (converted.kind, converted.levels) = (SequenceKind::Array, None);
        Ok(converted.into())
    }),
    native(&["r.split", "r..groups_sorted", "r..groups_seen", "r..groups_kept"], "x, f, drop=FALSE", |_, given| {
        let part =
            |(level, rows): (Value, Vec<usize>)| Ok((Value::text(level.as_r_text()), select_rows(&given[0], &rows)?));
        let parts = match &given[1] {
            Value::Sequence(keys) if !keys.is_array() => {
                crossed(&keys.values().iter().map(vector).collect::<Vec<_>>())?
            }
            Value::Formula(_) => return Err(not_for(&given[1])),
            key if given[2].truth()? => by_level(&vector(key))?,
            key => by_every_level(&vector(key))?,
        };
        Ok(named(SequenceKind::List, parts.into_iter().map(part).collect::<Eval<_>>()?))
    }),
    native(&["r.table"], "x", |_, given| {
        let count = |(level, rows): (Value, Vec<usize>)| (Value::text(level.as_r_text()), Value::count(rows.len()));
        Ok(named(SequenceKind::Array, by_every_level(&*given[0].sample()?)?.into_iter().map(count).collect()))
    }),
    native(&["r.table"], "x, y", |_, given| {
        let (rows, columns) = (by_every_level(&*given[0].sample()?)?, by_every_level(&*given[1].sample()?)?);
        let row = |(level, own): &(Value, Vec<usize>)| {
            let both =
                |other: &Vec<usize>| Value::count(other.iter().filter(|at| own.binary_search(at).is_ok()).count());
            let cells = columns.iter().map(|(level, other)| (Value::text(level.as_r_text()), both(other)));
            (Value::text(level.as_r_text()), named(SequenceKind::Array, cells.collect()))
        };
        Ok(named(SequenceKind::Array, rows.iter().map(row).collect()))
    }),
];

/// The order of R's usual locales: letters before their case, and the lower case first.
pub(super) fn collate(a: &Value, b: &Value) -> Ordering {
    match (a.as_real(), b.as_real()) {
        (Some(x), Some(y)) => x.total_cmp(&y),
        (None, None) => statproof_core::collate(&a.as_r_text(), &b.as_r_text()),
        (x, y) => y.is_some().cmp(&x.is_some()),
    }
}

/// The items, or for a factor the number of each one's level.
pub(super) fn codes(items: &Sequence) -> Vec<Value> {
    let Some(levels) = &items.levels else { return items.values() };
    let position = finder(levels);
    items.values().iter().map(|item| position(item).map_or(NA, |at| Value::count(at + 1))).collect()
}

/// The codes of a factor as a vector; `None` for any other value.
pub(crate) fn as_codes(value: &Value) -> Option<Value> {
    let Value::Sequence(items) = value else { return None };
    items.levels.as_ref().map(|_| Value::array(codes(items)))
}

/// The levels that occur, in R's order, each with its positions.
pub(crate) fn by_level(labels: &Sequence) -> Eval<Vec<(Value, Vec<usize>)>> {
    let mut parts = split(labels)?;
    match &labels.levels {
        Some(levels) => {
            let position = finder(levels);
            parts.sort_by_cached_key(|part| position(&part.0))
        }
        None => parts.sort_by(|a, b| collate(&a.0, &b.0)),
    }
    Ok(parts)
}

/// The same, with the levels of a factor that do not occur.
fn by_every_level(labels: &Sequence) -> Eval<Vec<(Value, Vec<usize>)>> {
    let parts = by_level(labels)?;
    let Some(levels) = labels.levels.as_deref() else { return Ok(parts) };
    let (position, mut all) =
        (finder(levels), levels.iter().map(|level| (level.clone(), Vec::new())).collect::<Vec<_>>());
    for (level, rows) in parts {
        position(&level).into_iter().for_each(|at| all[at].1.extend(&rows));
    }
    Ok(all)
}

/// The combinations that occur, with the first key changing slowest, as dplyr has them.
fn crossed(keys: &[Sequence]) -> Eval<Vec<(Value, Vec<usize>)>> {
    let mut parts = split(&row_keys(&keys.iter().cloned().map(std::rc::Rc::new).collect::<Vec<_>>()))?;
    let order = super::vectors::ordering(keys, false);
    let mut rank = vec![0; order.len()];
    order.iter().enumerate().for_each(|(place, &row)| rank[row] = place);
    parts.sort_by_key(|part| rank.get(part.1[0]).copied());
    let label = |key: &Value| vector(key).values().iter().map(Value::as_r_text).collect::<Vec<_>>().join(".");
    Ok(parts.into_iter().map(|(key, rows)| (Value::text(label(&key)), rows)).collect())
}

fn factor(machine: &mut Machine, given: &Given) -> Eval {
    if let Value::Table(_) = &given[0] {
        return Ok(given[0].clone());
    }
    let items = vector(&given[0]);
    vector(&given[1]).values().iter().try_for_each(|level| crate::tables::require_labels(&given[0], level))?;
    let levels = match &given[1] {
        Value::Nothing => by_level(&items)?.into_iter().map(|part| part.0).collect(),
        levels => vector(levels).values(),
    };
    let labels = if given[2].is_nothing() { levels.clone() } else { vector(&given[2]).values() };
    let labels: Vec<Value> = labels.iter().map(|label| Value::text(label.as_r_text())).collect();
    machine.spend(levels.len())?;
    let position = finder(&levels);
    let label = |item: &Value| position(item).and_then(|at| labels.get(at).cloned()).unwrap_or(NA);
    let mut factor = items.with_items(Items::Values(items.values().iter().map(label).collect()));
    factor.levels = Some(labels.into());
    Ok(factor.into())
}
