//! Matrices. One is held as an array of rows, which carry the names of the columns.

use statproof_core::SequenceKind::{Array, List};

use super::vectors::{size, with_names};
use super::{NA, entries, is_list, named, vector};
use crate::fault::{Eval, Stop};
use crate::library::numbers::mean;
use crate::library::{Given, Native, native, not_for};
use crate::machine::Machine;
use crate::value::{Items, Sequence, Table, Value};

pub(super) static NATIVES: &[Native] = &[
    native(&["r.matrix"], "data=NULL, nrow=NULL, ncol=NULL, byrow=FALSE, dimnames=NULL", matrix),
    native(&["r.as.matrix"], "x", |_, given| Ok(named(Array, rows(&given[0])))),
    native(&["r.as.table"], "x", |_, given| Ok(given[0].clone())),
    // Of arrays, only a pile of 2 by 2 tables is known, and only `mantelhaen.test` reads it.
    native(&["r.array"], "data, dim, dimnames=NULL", |_, given| {
        let (cells, sizes) = (vector(&given[0]).reals()?, vector(&given[1]).reals()?);
        if sizes != [2.0, 2.0, cells.len() as f64 / 4.0] {
            return Err(not_for(&given[1]));
        }
        Ok(Value::data("", vec![(PILE.into(), Value::list(cells.chunks_exact(4).map(two_by_two).collect()))]))
    }),
    native(&["r.t"], "x", |_, given| Ok(named(Array, columns(&given[0])))),
    native(&["r.asplit"], "x, MARGIN", |_, given| {
        Ok(named(List, if given[1].whole()? == 1 { rows(&given[0]) } else { columns(&given[0]) }))
    }),
    native(&["r.simplify2array", "r..simplified"], "x", |_, given| {
        let parts = entries(&given[0]);
        let width = parts.first().map(|part| vector(&part.1).len());
        let is_even = parts.iter().all(|part| Some(vector(&part.1).len()) == width);
        let is_object = |part: &(Value, Value)| is_list(&part.1) && !matches!(part.1, Value::Hypothesis(_));
        Ok(match width {
            Some(1) if is_even && !parts.iter().any(is_object) => {
                named(Array, parts.into_iter().map(|(name, item)| (name, item.sole_item().unwrap_or(item))).collect())
            }
            None if given.path == "r..simplified" => named(Array, Vec::new()),
            Some(2..) if is_even && !parts.iter().any(is_object) => named(Array, transposed(&parts)),
            _ => given[0].clone(),
        })
    }),
    native(&["r.nrow", "r.NROW"], "x", |_, given| {
        Ok(shape(&given[0])?.map_or(
            if given.path.ends_with('W') { Value::count(vector(&given[0]).len()) } else { Value::Nothing },
            |it| Value::count(it[0]),
        ))
    }),
    native(&["r.ncol"], "x", |_, given| Ok(shape(&given[0])?.map_or(Value::Nothing, |it| Value::count(it[1])))),
    native(&["r.dim"], "x", |_, given| {
        Ok(shape(&given[0])?.map_or(Value::Nothing, |it| Value::array(it.map(Value::count).into())))
    }),
    native(&["r.rownames", "r.row.names"], "x", |_, given| match &given[0] {
        // R numbers the rows, and a selection keeps their numbers, which are not held here.
        Value::Table(table) if table.labels().is_none() => Err(not_for(&given[0])),
        other => Ok(names(rows(other))),
    }),
    native(&["r.colnames"], "x", |machine, given| match &given[0] {
        Value::Table(table) => machine.column_names(table).map(Value::array),
        other => Ok(names(columns(other))),
    }),
    native(&["r.rownames<-", "r.row.names<-"], "x, value", |_, given| with_row_names(&given[0], &given[1])),
    native(&["r.colnames<-"], "x, value", |_, given| with_column_names(&given[0], &given[1])),
    native(&["r.rowMeans", "r.colMeans", "r.rowSums", "r.colSums"], "x, na.rm=FALSE", |_, given| {
        let total = |(name, part): (Value, Value)| {
            let mut values = vector(&part).reals()?;
            values.retain(|x| !(x.is_nan() && given.flag("na.rm")));
            Ok((name, Value::Real(if given.path.ends_with("Means") { mean(&values) } else { values.iter().sum() })))
        };
        let parts = if given.path.starts_with("r.row") { rows(&given[0]) } else { columns(&given[0]) };
        Ok(named(Array, parts.into_iter().map(total).collect::<Eval<_>>()?))
    }),
];

const PILE: &str = " tables";

/// From its cells, column by column.
fn two_by_two(cells: &[f64]) -> Value {
    Value::list(vec![Value::reals(vec![cells[0], cells[2]]), Value::reals(vec![cells[1], cells[3]])])
}

/// The 2 by 2 tables in an array, or those of two factors at each level of a third.
pub(crate) fn strata(x: &Value, y: &Value, z: &Value) -> Eval {
    if y.is_nothing() {
        return crate::ops::member(x, PILE).ok_or_else(|| not_for(x));
    }
    let [rows, columns, strata] = [x, y, z].map(|labels| super::by_level(&vector(labels)));
    let (rows, columns) = (rows?, columns?);
    if (rows.len(), columns.len()) != (2, 2) {
        return Err(Stop::unsupported("strata that are not 2 by 2 tables"));
    }
    let table = |(_, own): &(Value, Vec<usize>)| {
        let is_in = |at: &&usize, cell: usize| {
            [&rows[cell % 2], &columns[cell / 2]].iter().all(|it| it.1.binary_search(at).is_ok())
        };
        two_by_two(&[0, 1, 2, 3].map(|cell| own.iter().filter(|at| is_in(at, cell)).count() as f64))
    };
    Ok(Value::list(strata?.iter().map(table).collect()))
}

pub(super) fn is_matrix(value: &Value) -> bool {
    matches!(value, Value::Sequence(rows) if rows.is_array() && rows.summary().is_none() && matches!(rows.get(0), Some(Value::Sequence(_))))
}

/// The cells of a matrix, column by column.
pub(crate) fn cells(value: &Value) -> Option<Sequence> {
    let all = || columns(value).iter().flat_map(|column| vector(&column.1).values()).collect();
    is_matrix(value).then(|| Sequence::new(Array, Items::Values(all())))
}

fn shape(value: &Value) -> Eval<Option<[usize; 2]>> {
    Ok(match value {
        Value::Table(table) => Some([table.rows(), table.names().len()]),
        Value::Sequence(all) if is_matrix(value) => all.get(0).map(|row| [all.len(), vector(&row).len()]),
        Value::Hole(_) | Value::Opaque(_) => return value.table().map(|_| None),
        _ => None,
    })
}

/// A vector counts as one column.
pub(super) fn rows(value: &Value) -> Vec<(Value, Value)> {
    let name =
        |labels: Option<&crate::value::Labels>, at: usize| labels.map_or(Value::text(""), |labels| labels[at].clone());
    match value {
        Value::Table(table) => {
            (0..table.rows()).map(|at| (name(table.labels().as_ref(), at), table.row(at).into())).collect()
        }
        Value::Sequence(all) if is_matrix(value) => {
            all.values().into_iter().enumerate().map(|(at, row)| (name(all.labels(), at), row)).collect()
        }
        _ => entries(value).into_iter().map(|(name, item)| (name, Value::array(vec![item]))).collect(),
    }
}

pub(super) fn columns(value: &Value) -> Vec<(Value, Value)> {
    if matches!(value, Value::Table(_)) { entries(value) } else { transposed(&rows(value)) }
}

/// Shorter lines are recycled.
pub(super) fn transposed(lines: &[(Value, Value)]) -> Vec<(Value, Value)> {
    let items: Vec<Vec<(Value, Value)>> = lines.iter().map(|line| entries(&line.1)).collect();
    let longest = items.iter().rev().max_by_key(|line| line.len()).map_or(&[][..], Vec::as_slice);
    let across = |at: usize| {
        let cell = |line: &Vec<(Value, Value)>| line.get(at % line.len().max(1)).map_or(NA, |it| it.1.clone());
        named(Array, lines.iter().zip(&items).map(|(line, items)| (line.0.clone(), cell(items))).collect())
    };
    longest.iter().enumerate().map(|(at, (name, _))| (name.clone(), across(at))).collect()
}

fn names(lines: Vec<(Value, Value)>) -> Value {
    let has_names = lines.iter().any(|line| line.0.as_text() != Some(""));
    if has_names { Value::array(lines.into_iter().map(|line| line.0).collect()) } else { Value::Nothing }
}

fn with_row_names(value: &Value, names: &Value) -> Eval {
    let labels = vector(&with_names(&named(List, rows(value)), names)?).labels;
    Ok(match value {
        Value::Table(table) => {
            let columns = table.columns.borrow().iter().map(|it| (it.0.clone(), Sequence::clone(&it.1))).collect();
            Table::with_labels(columns, labels).into()
        }
        _ => Sequence::clone(&*value.sample()?).labelled(labels).into(),
    })
}

fn with_column_names(value: &Value, names: &Value) -> Eval {
    if matches!(value, Value::Table(_)) {
        return with_names(value, names);
    }
    let rename = |(name, row): (Value, Value)| Ok((name, with_names(&row, names)?));
    Ok(named(Array, rows(value).into_iter().map(rename).collect::<Eval<_>>()?))
}

fn matrix(machine: &mut Machine, given: &Given) -> Eval {
    if is_list(&given[0]) {
        return Err(not_for(&given[0]));
    }
    let data = vector(&given[0]).values();
    let [height, width] = [1, 2].map(|at| (!given[at].is_nothing()).then(|| size(&given[at])).transpose());
    let other = |known: usize| data.len().max(1).div_ceil(known.max(1));
    let (height, width) = match (height?, width?) {
        (Some(height), Some(width)) => (height, width),
        (Some(height), None) => (height, other(height)),
        (None, width) => (other(width.unwrap_or(1)), width.unwrap_or(1)),
    };
    if height == 0 || width == 0 {
        return Err(Stop::unsupported("it has no cells"));
    }
    machine.reserve(height.saturating_mul(width))?;
    let by_row = given[3].truth()?;
    let cell = |i: usize, j: usize| {
        data.get(if by_row { i * width + j } else { j * height + i } % data.len().max(1)).cloned().unwrap_or(NA)
    };
    let matrix = Value::array((0..height).map(|i| Value::array((0..width).map(|j| cell(i, j)).collect())).collect());
    match &vector(&given[4]).values()[..] {
        [row_names, column_names] => with_column_names(&with_row_names(&matrix, row_names)?, column_names),
        _ => Ok(matrix),
    }
}
