//! Tables whose rows are summed up, picked once, spread out, stacked or joined.

use std::rc::Rc;

use statproof_core::Name;

use super::vectors::ordering;
use super::{NA, vector};
use crate::fault::{Eval, Stop};
use crate::library::frames::{column_of, row_keys};
use crate::library::{Given, Native, native, not_for};
use crate::machine::Machine;
use crate::value::{Sequence, Table, Value, split};

pub(super) static NATIVES: &[Native] = &[
    native(&["r.aggregate"], "x, data, FUN, ...", aggregate),
    native(&["r..distinct"], "data, columns, keep_all, last=FALSE", |_, given| {
        let (table, keys) = (given[0].table()?, names(&given[1])?);
        let keys = if keys.is_empty() { table.names() } else { keys };
        let all = groups(&columns(&table, &keys)?, table.rows())?;
        let lasts = || all.iter().filter_map(|rows| rows.last().copied()).collect();
        let rows = table.select_rows(&if given[3].truth()? { lasts() } else { firsts(&all) });
        Ok(if given[2].truth()? { rows } else { rows.select_columns(&keys)? }.into())
    }),
    native(&["r..wider"], "data, id_cols, names_from, values_from", wider),
    native(&["r..longer", "r..gather"], "data, cols, names_to, values_to", longer),
    native(&["r.left_join", "r.inner_join"], "x, y, by=NULL", |machine, given| join(machine, given).map(Value::from)),
    native(&["r.merge"], "x, y, by=NULL", |machine, given| {
        let (joined, keys) = (join(machine, given)?, join_keys(given)?);
        let by_keys: Vec<Sequence> = columns(&joined, &keys)?.iter().map(|it| Sequence::clone(it)).collect();
        let all = [keys.clone(), others(&joined, &keys)].concat();
        Ok(joined.select_rows(&ordering(&by_keys, false)).select_columns(&all)?.into())
    }),
];

fn names(given: &Value) -> Eval<Vec<Name>> {
    vector(given).values().iter().map(Value::name).collect()
}

pub(super) fn others(table: &Table, names: &[Name]) -> Vec<Name> {
    table.names().into_iter().filter(|name| !names.contains(name)).collect()
}

fn columns(table: &Table, names: &[Name]) -> Eval<Vec<Rc<Sequence>>> {
    names.iter().map(|name| table.column(name)).collect()
}

/// The rows that agree in all these columns, in the order in which each kind first comes.
fn groups(keys: &[Rc<Sequence>], rows: usize) -> Eval<Vec<Vec<usize>>> {
    if keys.is_empty() {
        return Ok(vec![(0..rows).collect()]);
    }
    let mut groups: Vec<Vec<usize>> = split(&row_keys(keys))?.into_iter().map(|group| group.1).collect();
    if groups.iter().map(Vec::len).sum::<usize>() != rows {
        return Err(Stop::unsupported("a key is missing"));
    }
    groups.sort_by_key(|rows| rows[0]);
    Ok(groups)
}

fn firsts(groups: &[Vec<usize>]) -> Vec<usize> {
    groups.iter().filter_map(|rows| rows.first().copied()).collect()
}

/// These columns at these rows.
fn taken(table: &Table, names: &[Name], rows: &[usize]) -> Eval<Vec<(Name, Sequence)>> {
    names.iter().map(|name| Ok((name.clone(), table.column(name)?.select(rows)))).collect()
}

/// Rows with a missing value are left out, and the first key changes fastest.
fn aggregate(machine: &mut Machine, given: &Given) -> Eval {
    let Value::Formula(formula) = &given[0] else { return Err(not_for(&given[0])) };
    let response = formula.response.as_ref().ok_or_else(|| not_for(&given[0]))?;
    if given.rest().any(|(name, _)| name.is_none_or(|name| name != "na.rm")) {
        return Err(Stop::unsupported("it passes arguments on"));
    }
    let mut all = Vec::new();
    for term in formula.terms.iter().chain([response]) {
        let values = machine.within(&given[1], |machine| machine.call_value(&term.compute, &[]))?;
        if super::matrices::is_matrix(&values) {
            return Err(not_for(&values));
        }
        all.push((term.text.clone(), vector(&values)));
    }
    let is_complete = |&row: &usize| all.iter().all(|it| it.1.get(row).is_some_and(|cell| !cell.is_missing()));
    let complete: Vec<usize> = (0..all[0].1.len()).filter(is_complete).collect();
    let table = Table::new(all, false).select_rows(&complete);
    let keys = others(&table, std::slice::from_ref(&response.text));
    let groups = groups(&columns(&table, &keys)?, table.rows())?;
    let last_first: Vec<Sequence> = taken(&table, &keys, &firsts(&groups))?.into_iter().rev().map(|it| it.1).collect();
    let groups: Vec<Vec<usize>> = ordering(&last_first, false).into_iter().map(|at| groups[at].clone()).collect();
    let (values, mut summaries) = (table.column(&response.text)?, Vec::new());
    for rows in &groups {
        summaries.push(machine.call_value(&given[2], &[values.select(rows).into()])?);
    }
    let mut result = taken(&table, &keys, &firsts(&groups))?;
    result.push((response.text.clone(), column_of(summaries)));
    Ok(Table::new(result, false).into())
}

fn wider(machine: &mut Machine, given: &Given) -> Eval {
    let (table, ids) = (given[0].table()?, names(&given[1])?);
    let from = [names(&given[2])?, names(&given[3])?].concat();
    let [labels, values] = &columns(&table, &from)?[..] else {
        return Err(Stop::unsupported("it spreads several columns"));
    };
    let ids = if ids.is_empty() { others(&table, &from) } else { ids };
    let (rows, levels) =
        (groups(&columns(&table, &ids)?, table.rows())?, groups(std::slice::from_ref(labels), table.rows())?);
    machine.reserve(rows.len().saturating_mul(levels.len()))?;
    let mut result = taken(&table, &ids, &firsts(&rows))?;
    for level in &levels {
        let cell = |own: &Vec<usize>| {
            let mut found = own.iter().filter(|row| level.binary_search(row).is_ok());
            match (found.next(), found.next()) {
                (row, None) => Ok(row.and_then(|&row| values.get(row)).unwrap_or(NA)),
                _ => Err(Stop::unsupported("a cell would hold several values")),
            }
        };
        let name = labels.get(level[0]).unwrap_or(NA).as_r_text();
        result.push((name.into(), column_of(rows.iter().map(cell).collect::<Eval<_>>()?)));
    }
    Ok(Table::new(result, false).into())
}

fn longer(machine: &mut Machine, given: &Given) -> Eval {
    let (table, stacked) = (given[0].table()?, names(&given[1])?);
    let sources = columns(&table, &stacked)?;
    if sources.is_empty() {
        return Err(Stop::unsupported("its columns are not listed"));
    }
    machine.reserve(table.rows().saturating_mul(stacked.len()))?;
    let mut cells: Vec<(usize, usize)> =
        (0..table.rows()).flat_map(|row| (0..stacked.len()).map(move |at| (row, at))).collect();
    if given.path.ends_with("gather") {
        cells.sort_by_key(|cell| cell.1);
    }
    let mut result = taken(&table, &others(&table, &stacked), &cells.iter().map(|cell| cell.0).collect::<Vec<_>>())?;
    result.push((given[2].name()?, column_of(cells.iter().map(|cell| Value::text(stacked[cell.1].clone())).collect())));
    result.push((
        given[3].name()?,
        column_of(cells.iter().map(|&(row, at)| sources[at].get(row).unwrap_or(NA)).collect()),
    ));
    Ok(Table::new(result, false).into())
}

fn join_keys(given: &Given) -> Eval<Vec<Name>> {
    let (left, right) = (given[0].table()?, given[1].table()?);
    let shared: Vec<Name> = left.names().into_iter().filter(|name| right.find(name).is_some()).collect();
    let named = names(&given[2])?;
    let is_plain = named.is_empty() || named.len() == shared.len() && named.iter().all(|name| shared.contains(name));
    if shared.is_empty() || !is_plain || vector(&given[2]).labels().is_some() {
        return Err(Stop::unsupported("its keys are not just the columns that both tables have"));
    }
    Ok(if named.is_empty() { shared } else { named })
}

fn join(machine: &mut Machine, given: &Given) -> Eval<Table> {
    let (left, right, keys) = (given[0].table()?, given[1].table()?, join_keys(given)?);
    let texts = |table: &Table| {
        let keys = columns(table, &keys)?;
        let key = |row| keys.iter().map(|column| column.get(row).unwrap_or(NA).as_r_text()).collect::<Vec<_>>();
        Eval::Ok((0..table.rows()).map(key).collect::<Vec<_>>())
    };
    let mut partners = rustc_hash::FxHashMap::<_, Vec<Option<usize>>>::default();
    (0..).zip(texts(&right)?).for_each(|(row, key)| partners.entry(key).or_default().push(Some(row)));
    let unmatched = if given.path.ends_with("left_join") { vec![None] } else { Vec::new() };
    let mut pairs = Vec::new();
    for (row, key) in texts(&left)?.iter().enumerate() {
        pairs.extend(partners.get(key).unwrap_or(&unmatched).iter().map(|&partner| (row, partner)));
        machine.reserve(pairs.len())?;
    }
    let mut result = taken(&left, &left.names(), &pairs.iter().map(|pair| pair.0).collect::<Vec<_>>())?;
    for name in others(&right, &keys) {
        let column = right.column(&name)?;
        let mut added =
            column_of(pairs.iter().map(|pair| pair.1.and_then(|row| column.get(row)).unwrap_or(NA)).collect());
        added.levels = column.levels.clone();
        result.push((name, added));
    }
    Ok(Table::new(result, false))
}
