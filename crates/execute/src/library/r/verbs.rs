//! What dplyr's verbs are rewritten to, and its functions of columns.

use statproof_core::{Name, SequenceKind};

use super::factors::{crossed, parts_of};
use super::vectors::{ordering, size};
use super::{NA, vector};
use crate::fault::Eval;
use crate::library::frames::{column_of, names_in};
use crate::library::{Native, native};
use crate::ops::pairwise;
use crate::value::{Items, Sequence, Table, Value};

/// A column that no program can name, by which rows find their way back from their groups.
const ROW: &str = " row";

pub(super) static NATIVES: &[Native] = &[
    native(&["r..groups_sorted", "r..groups_seen", "r..groups_kept"], "x, f, drop", |_, given| {
        let keys = match &given[1] {
            Value::Sequence(keys) if !keys.is_array() => keys.values().iter().map(vector).collect(),
            key => vec![vector(key)],
        };
        let mut parts = crossed(&keys)?;
        if given.path == "r..groups_seen" {
            parts.sort_by_key(|part| part.1[0]);
        }
        parts_of(&given[0], parts)
    }),
    native(&["r..key"], "item, column", |_, given| match &given[1] {
        Value::Sequence(column) if column.levels.is_some() => {
            Ok(column_of(vec![given[0].clone()]).with_levels(column.levels.clone()).into())
        }
        _ => Ok(given[0].clone()),
    }),
    native(&["r..numbered"], "table", |_, given| {
        let table = Table::clone(&*given[0].table()?);
        table.set(ROW.into(), &Value::reals((0..table.rows()).map(|at| at as f64).collect()))?;
        Ok(table.into())
    }),
    native(&["r..in_row_order"], "table", |_, given| {
        let table = given[0].table()?;
        let Some(numbers) = table.find(ROW) else { return Ok(given[0].clone()) };
        without(&table.select_rows(&ordering(&[Sequence::clone(&numbers)], false)), &[ROW.into()])
    }),
    // The copy under the new name takes the place of the old column.
    native(&["r..renamed"], "table, new, old", |_, given| {
        let (table, new, old) = (given[0].table()?, names_in(&given[1])?, names_in(&given[2])?);
        let kept = table.names().into_iter().filter(|name| old.contains(name) || !new.contains(name));
        let renamed = |name: Name| old.iter().position(|it| *it == name).map_or(name, |at| new[at].clone());
        Ok(table.select_columns(&kept.map(renamed).collect::<Vec<_>>())?.into())
    }),
    native(&["r..without"], "unknown, table, names", |_, given| {
        let (table, names) = (given[1].table()?, names_in(&given[2])?);
        if names.iter().all(|name| table.find(name).is_some()) { without(&table, &names) } else { Ok(given[0].clone()) }
    }),
    native(&["r..roughly"], "table, what", |_, given| Ok(Value::opaque(given[1].name()?))),
    native(&["r..present"], "values", |_, given| {
        let items = vector(&given[0]);
        Ok(items.select(&items.positions(|item| !item.is_missing())).into())
    }),
    native(&["r..holds"], "condition", |_, given| {
        crate::ops::each(&given[0], &mut |it| Ok(if it.is_missing() { Value::Bool(false) } else { it.clone() }))
    }),
    native(&["r.lead"], "x, n=1", |_, given| {
        let (items, by) = (vector(&given[0]), size(&given[1])?);
        let moved = (0..items.len()).map(|at| items.get(at.saturating_add(by)).unwrap_or(NA));
        Ok(column_of(moved.collect()).with_levels(items.levels).into())
    }),
    native(&["r.coalesce"], "x, y", |_, given| {
        let first = Sequence::new(SequenceKind::Array, Items::Values(vector(&given[0]).values())).into();
        pairwise(&first, &given[1], true, &mut |x, y| Ok(if x.is_missing() { y } else { x }.clone()))
    }),
];

fn without(table: &Table, names: &[Name]) -> Eval {
    Ok(table.select_columns(&super::reshaping::others(table, names))?.into())
}
