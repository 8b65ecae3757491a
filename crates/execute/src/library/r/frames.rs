//! Data frames.

use statproof_core::{Name, SequenceKind};

use super::matrices::{columns, is_matrix, rows, transposed};
use super::{NA, dots, entries, is_list, named, vector};
use crate::fault::{Eval, Stop};
use crate::library::frames::{row_count, select_rows};
use crate::library::{Given, Native, native, not_for};
use crate::machine::Machine;
use crate::value::{Items, Sequence, Table, Value};

const OPTIONS: &[&str] = &["stringsAsFactors", "check.names", "row.names", "deparse.level"];

pub(super) static NATIVES: &[Native] = &[
    native(&["r.data.frame", "r.tibble", "r.data.table", "r.bind_cols"], "...", |machine, given| {
        let table = frame(machine, with_names_of_variables(machine, given))?;
        if given.flag("stringsAsFactors") {
            super::texts_as_factors(&*table.table()?).map(Value::from)
        } else {
            Ok(table)
        }
    }),
    native(
        &["r.as.data.frame", "r.as_tibble", "r.as.data.table", "r.setDT"],
        "x, stringsAsFactors=FALSE",
        |machine, given| frame(machine, vec![(Value::text(""), given[0].clone())]),
    ),
    native(&["r.cbind"], "...", |machine, given| {
        let parts = with_names_of_variables(machine, given);
        if parts.iter().any(|part| matches!(part.1, Value::Table(_))) {
            return frame(machine, parts);
        }
        let lines: Vec<_> =
            parts.into_iter().flat_map(|part| if is_matrix(&part.1) { columns(&part.1) } else { vec![part] }).collect();
        Ok(named(SequenceKind::Array, transposed(&lines)))
    }),
    native(&["r.rbind"], "...", |machine, given| {
        let parts = with_names_of_variables(machine, given);
        if parts.iter().any(|part| matches!(part.1, Value::Table(_))) {
            return stack(machine, parts.into_iter().map(|part| part.1).collect());
        }
        let lines: Vec<_> =
            parts.into_iter().flat_map(|part| if is_matrix(&part.1) { rows(&part.1) } else { vec![part] }).collect();
        Ok(named(SequenceKind::Array, transposed(&transposed(&lines))))
    }),
    native(&["r.bind_rows"], "...", |machine, given| {
        let is_list_of_rows = |part: &Value| matches!(part, Value::Sequence(all) if all.values().iter().all(|it| it.is_nothing() || matches!(it, Value::Table(_) | Value::Sequence(_))));
        let opened =
            |(_, part): (Value, Value)| if is_list_of_rows(&part) { vector(&part).values() } else { vec![part] };
        stack(machine, present(given).into_iter().flat_map(opened).collect())
    }),
    native(&["r..keep"], "x, condition", |_, given| {
        let flags = vector(&given[1]).values();
        let kept = (0..row_count(&given[0])?).zip(flags.iter().cycle()).filter(|it| matches!(it.1, Value::Bool(true)));
        select_rows(&given[0], &kept.map(|it| it.0).collect::<Vec<_>>())
    }),
    native(&["r..moved"], "x, names, anchor, after", |machine, given| {
        let all = entries(&given[0]);
        let place = |column: &Value| match column.as_text() {
            Some(name) => all.iter().position(|it| it.0.as_text() == Some(name)).ok_or_else(|| not_for(column)),
            None => Ok((column.whole()?.max(1) - 1) as usize),
        };
        let moved = vector(&given[1]).values().iter().map(place).collect::<Eval<Vec<_>>>()?;
        let ahead = place(&given[2])? + usize::from(matches!(given[3], Value::Bool(true)));
        let order = statproof_catalogue::relocated(all.len(), &moved, ahead);
        frame(machine, order.into_iter().map(|at| all[at].clone()).collect())
    }),
    native(&["r.complete.cases"], "...", |_, given| {
        let parts: Vec<_> = given.rest().map(|(_, part)| rows(part)).collect();
        let height = parts.first().map_or(0, Vec::len);
        if parts.iter().any(|part| part.len() != height) {
            return Err(Stop::raise("error", "not all arguments have the same length"));
        }
        let has_gap = |row: &Value| vector(row).values().iter().any(Value::is_missing);
        Ok(Value::array((0..height).map(|at| Value::Bool(!parts.iter().any(|part| has_gap(&part[at].1)))).collect()))
    }),
    native(&["r.head", "r.tail"], "x, n=6", |_, given| {
        let (length, wanted) = (row_count(&given[0])? as i64, given[1].whole()?);
        let count = if wanted < 0 { length + wanted } else { wanted }.clamp(0, length);
        let start = if given.path.ends_with("head") { 0 } else { length - count };
        select_rows(&given[0], &(start as usize..(start + count) as usize).collect::<Vec<_>>())
    }),
    native(&["r..unnest"], "data, column", |machine, given| {
        let (table, name) = (given[0].table()?, given[1].name()?);
        let mut parts = Vec::new();
        for at in 0..table.rows() {
            let opened = |(column, cell): (Value, Value)| match cell {
                Value::Table(_) if column.as_text() == Some(&name) => (Value::text(""), cell),
                _ if is_list(&cell) && column.as_text() != Some(&name) => (column, Value::list(vec![cell])),
                _ => (column, cell),
            };
            parts.push(frame(machine, entries(&table.row(at).into()).into_iter().map(opened).collect())?);
        }
        stack(machine, parts)
    }),
];

fn present(given: &Given) -> Vec<(Value, Value)> {
    dots(given, OPTIONS).into_iter().filter(|part| !part.1.is_nothing()).collect()
}

/// The same, where a vector that is given as a variable is named after it.
fn with_names_of_variables(machine: &Machine, given: &Given) -> Vec<(Value, Value)> {
    let written = given.site.call.map_or(&[][..], |call| &call.arguments);
    let name = |(at, (name, part)): (usize, (Option<&Name>, &Value))| {
        let variable = written.get(at).filter(|_| !is_list(part)).and_then(|node| machine.variable_name(node));
        let name = name.map(Name::as_str).or(variable).unwrap_or_default();
        (!OPTIONS.contains(&name) && !part.is_nothing()).then(|| (Value::text(name), part.clone()))
    };
    given.rest().enumerate().filter_map(name).collect()
}

/// A part without a name gives its own columns; one value is repeated down its column.
fn frame(machine: &mut Machine, parts: Vec<(Value, Value)>) -> Eval {
    let mut all: Vec<(Name, Sequence)> = Vec::new();
    for (name, part) in parts {
        let opened = match &part {
            Value::Opaque(_) | Value::Hole(_) => return Err(not_for(&part)),
            Value::Table(_) => entries(&part),
            _ if is_matrix(&part) => columns(&part),
            Value::Sequence(_) if name.as_text() == Some("") && is_list(&part) => entries(&part),
            _ => vec![(name, part)],
        };
        for (name, column) in opened.into_iter().filter(|it| !it.1.is_nothing()) {
            let name = Some(name.name()?)
                .filter(|name| !name.is_empty())
                .unwrap_or_else(|| format!("V{}", all.len() + 1).into());
            all.retain(|earlier| earlier.0 != name);
            all.push((name, vector(&column)));
        }
    }
    let is_empty = all.iter().any(|it| it.1.len() == 0);
    let height = all.iter().map(|it| it.1.len()).max().filter(|_| !is_empty).unwrap_or(0);
    machine.spend(height * all.len() / 8)?;
    for (name, column) in &mut all {
        if height > 0 && !height.is_multiple_of(column.len()) {
            return Err(Stop::raise("error", format!("`{name}` has {} values for {height} rows", column.len())));
        }
        if column.len() != height {
            *column = column.select(&(0..column.len()).cycle().take(height).collect::<Vec<_>>());
        }
    }
    Ok(Table::new(all, false).into())
}

/// Columns are matched by name, or by position where a row has no names.
fn stack(machine: &mut Machine, parts: Vec<Value>) -> Eval {
    let mut all: Vec<(Name, Vec<Value>, Option<crate::value::Labels>)> = Vec::new();
    let mut height = 0;
    for part in parts.iter().filter(|part| !part.is_nothing()) {
        let added = if let Value::Table(table) = part { table.rows() } else { 1 };
        machine.reserve(height + added)?;
        for (at, (name, cells)) in entries(part).into_iter().enumerate() {
            let (name, cells) = (name.name()?, vector(&cells));
            let known = if name.is_empty() { all.get(at).map(|_| at) } else { all.iter().position(|it| it.0 == name) };
            let column = known.unwrap_or_else(|| {
                all.push((name, vec![NA; height], cells.levels.clone()));
                all.len() - 1
            });
            if let (Some(levels), Some(more)) =
                (&mut all[column].2, cells.levels.clone().or_else(|| Some(cells.values().into())))
                && !std::rc::Rc::ptr_eq(levels, &more)
            {
                let known = machine.distinct([&levels[..], &more[..]].concat())?;
                *levels = known.into_iter().filter(|level| !level.is_missing()).collect();
            }
            all[column].1.extend(cells.values());
        }
        height += added;
        all.iter_mut().for_each(|column| column.1.resize(height, NA));
    }
    let column = |(name, cells, levels)| {
        let mut column = Sequence::new(SequenceKind::Array, Items::Values(cells));
        column.levels = levels;
        (name, column)
    };
    Ok(Table::new(all.into_iter().map(column).collect(), false).into())
}
