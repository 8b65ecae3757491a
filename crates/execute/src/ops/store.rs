//! Writes into containers.

use statproof_core::{Indexing, SequenceKind};

use super::{Axis, MAX_LENGTH, Picked, index, too_long};
use crate::fault::{Eval, Kind, Stop};
use crate::library::cells;
use crate::value::{Items, Locate, Sequence, Table, Value};

/// Changes `container` in place. Where it has to grow new labels, as only R's do, gives the one that replaces it.
pub(crate) fn store(indexing: Indexing, container: &Value, keys: &[Value], value: &Value) -> Eval<Option<Value>> {
    match (container, keys) {
        // A library's settings, such as those of plots, are not followed.
        (Value::Opaque(_), _) => {}
        (Value::Library(settings), _)
            if ["matplotlib.", "pandas.options", "IPython."].iter().any(|it| settings.path.starts_with(it)) => {}
        (Value::Mapping(entries), _) => {
            let key = if let [key] = keys { key.clone() } else { Value::tuple(keys.to_vec()) };
            let known = entries.borrow().position(&key);
            entries.borrow_mut().put(known, key, value.clone());
        }
        (Value::Data(record), [Value::Text(name)]) => {
            let mut fields = record.fields.borrow_mut();
            match fields.iter_mut().find(|(field, _)| *field == **name) {
                Some((_, place)) => *place = value.clone(),
                None => fields.push(((**name).clone(), value.clone())),
            }
        }
        (Value::Table(table), [key]) => {
            let (names, _) = table.pick_columns(indexing, key)?;
            match (&names[..], value) {
                ([name], Value::Nothing) if indexing != Indexing::Wrapping => {
                    table.columns.borrow_mut().retain(|it| it.0 != *name)
                }
                ([name], _) => table.set(name.clone(), value)?,
                _ => return Err(Stop::unsupported("an assignment to several columns")),
            }
        }
        (Value::Table(table), [rows, column]) => {
            store_cells(table, table.row_axis(indexing, None), rows, column, value)?
        }
        (Value::Locator(locator), [rows, column]) if let Value::Table(table) = &locator.0 => {
            store_cells(table, table.row_axis(indexing, Some(locator.1)), rows, column, value)?;
        }
        (Value::Sequence(matrix), [rows, columns]) if matches!(indexing, Indexing::Subset | Indexing::Extract) => {
            let (mut lines, picked) = (matrix.values(), matrix.axis(indexing, None).pick(rows)?.all());
            let given = cells(value)
                .map_or_else(|| value.sample().map_or(vec![value.clone()], |it| it.values()), |it| it.values());
            for (down, &at) in picked.iter().enumerate() {
                // The values fill the chosen cells column by column.
                let (row, own) =
                    (Sequence::clone(&*lines[at].sample()?), given.iter().cycle().skip(down).step_by(picked.len()));
                let across = row.axis(indexing, None).pick(columns)?.all();
                across.into_iter().zip(own).for_each(|(at, item)| row.values_mut()[at] = item.clone());
                lines[at] = row.into();
            }
            return Ok(Some(matrix.with_items(Items::Values(lines)).into()));
        }
        (Value::Sequence(_), [_]) if indexing != Indexing::Wrapping && cells(container).is_some() => {
            return Err(Stop::unsupported("an assignment into a matrix by one index"));
        }
        (Value::Sequence(sequence), [key]) if matches!(indexing, Indexing::Subset | Indexing::Extract) => {
            let grown = grow(sequence, key)?;
            // `NULL` takes items out of a list.
            if value.is_nothing() && !sequence.is_array() {
                let removed = grown.axis(indexing, None).pick(key)?.all();
                let kept: Vec<usize> = (0..sequence.len()).filter(|at| !removed.contains(at)).collect();
                return Ok(Some(sequence.select(&kept).into()));
            }
            fill(&grown, grown.axis(indexing, None).pick(key)?, value, indexing)?;
            return Ok(Some(among_levels(grown, sequence.levels.clone()).into()));
        }
        (Value::Sequence(sequence), [_]) if sequence.kind == SequenceKind::Tuple => {
            return Err(Stop::raise("TypeError", "a tuple cannot be changed"));
        }
        (Value::Sequence(sequence), [key]) if sequence.labels.is_none() => {
            fill(sequence, sequence.axis(indexing, Some(Locate::ByPosition)).pick(key)?, value, indexing)?;
        }
        (Value::Sequence(_), [row, column]) if row.as_real().is_some() && indexing == Indexing::Wrapping => {
            store(indexing, &index(indexing, container, &keys[..1])?, std::slice::from_ref(column), value)?;
        }
        (Value::Hole(_), _) => return Err(Stop::expected(Kind::Sequence, container)),
        _ => return Err(Stop::unsupported(format!("this assignment into {}", container.describe()))),
    }
    Ok(None)
}

fn store_cells(table: &Table, rows: Axis, key: &Value, column: &Value, value: &Value) -> Eval<()> {
    let picked = rows.pick(key).map_err(|_| Stop::unsupported("an assignment that adds a row to a table"))?;
    let positions = picked.all();
    for name in table.pick_columns(rows.indexing, column)?.0 {
        let items =
            table.find(&name).map_or_else(|| Items::Reals(vec![f64::NAN; table.rows()]), |it| it.items().clone());
        let changed = Sequence::new(SequenceKind::Array, items);
        fill(&changed, Picked::Many(positions.clone()), value, rows.indexing)?;
        let levels = table.find(&name).and_then(|it| it.levels.clone());
        table.set(name, &among_levels(changed, levels).into())?;
    }
    Ok(())
}

/// A factor keeps its levels, and what is none of them becomes missing.
fn among_levels(changed: Sequence, levels: Option<crate::value::Labels>) -> Sequence {
    if let Some(levels) = &levels {
        let known = crate::value::Entries::of_keys(levels.to_vec());
        for item in changed.values_mut().iter_mut() {
            let label = Value::text(item.as_r_text());
            *item = if known.position(&label).is_some() { label } else { Value::Real(f64::NAN) };
        }
    }
    changed.with_levels(levels)
}

/// A copy that is long enough for the key, and has it among its labels if it is a name.
fn grow(sequence: &Sequence, key: &Value) -> Eval<Sequence> {
    let mut items = sequence.values();
    let mut labels: Vec<Value> = sequence.labels().map_or_else(Vec::new, |labels| labels.to_vec());
    match key {
        Value::Text(name) if !labels.iter().any(|label| label.as_text() == Some(name)) => {
            labels.resize(items.len(), Value::text(""));
            labels.push(key.clone());
            items.push(Value::Nothing);
        }
        Value::Int(_) | Value::Real(_) if key.real()? > MAX_LENGTH as f64 => return Err(too_long()),
        Value::Int(_) | Value::Real(_) if key.real()? > items.len() as f64 => {
            items.resize(
                key.whole()? as usize,
                if sequence.is_array() { Value::Real(f64::NAN) } else { Value::Nothing },
            );
        }
        _ => {}
    }
    if !labels.is_empty() {
        labels.resize(items.len(), Value::text(""));
    }
    Ok(Sequence::new(sequence.kind, Items::Values(items)).labelled((!labels.is_empty()).then(|| labels.into())))
}

fn fill(sequence: &Sequence, picked: Picked, value: &Value, indexing: Indexing) -> Eval<()> {
    let (positions, values) = match (picked, value) {
        (Picked::One(at), _) => {
            (vec![at], vec![value.sole_item().filter(|_| sequence.is_array()).unwrap_or_else(|| value.clone())])
        }
        (Picked::Many(positions), Value::Sequence(values)) => (positions, values.values()),
        (Picked::Many(positions), _) => (positions, vec![value.clone()]),
    };
    let repeats = sequence.is_array() && values.len() == 1 || indexing == Indexing::Subset && !values.is_empty();
    if values.len() != positions.len() && !repeats {
        return Err(Stop::unsupported(format!("putting {} values in {} places", values.len(), positions.len())));
    }
    let mut items = sequence.values_mut();
    for (at, value) in positions.into_iter().zip(values.iter().cycle()) {
        items[at] = value.clone();
    }
    Ok(())
}
