//! Operations on groups of rows.

use statproof_catalogue::TableOperation;
use statproof_core::Name;

use super::frames::{column_of, named_columns, names_in, row_count, row_keys};
use super::{Given, not_for};
use crate::fault::{Eval, Stop};
use crate::machine::Machine;
use crate::ops::{self, each};
use crate::value::{Groups, Labels, Sequence, Table, Value, split};

impl Machine<'_> {
    /// One value for each group, of a column or of each column of a table but its keys.
    pub(super) fn summarise_groups(
        &mut self,
        groups: &Groups,
        summarise: &mut dyn FnMut(&mut Self, &Value) -> Eval,
    ) -> Eval {
        let keys: Labels = groups.parts.iter().map(|(key, _)| key.clone()).collect();
        let mut summary = |machine: &mut Self, name: Name, column: &Sequence| {
            let values = groups
                .parts
                .iter()
                .map(|(_, rows)| summarise(machine, &column.select(rows).into()))
                .collect::<Eval<_>>()?;
            let mut summary = column_of(values).labelled(Some(keys.clone()));
            summary.headings = Some(groups.by.iter().cloned().chain([name.clone()]).collect());
            Ok((name, summary))
        };
        let result = match &groups.whole {
            Value::Table(table) => {
                let measured = table.names().into_iter().filter(|name| !groups.by.contains(name));
                let columns =
                    measured.map(|name| summary(self, name.clone(), &*table.column(&name)?)).collect::<Eval<_>>()?;
                Table::with_labels(columns, Some(keys.clone())).into()
            }
            column => summary(self, groups.column.clone(), &*column.sample()?)?.1.into(),
        };
        if groups.keys_as_columns { self.keys_as_columns(&result, &Value::Nothing) } else { Ok(result) }
    }

    /// A summary by group as a table whose first columns are the keys.
    pub(super) fn keys_as_columns(&mut self, summary: &Value, name: &Value) -> Eval {
        let columns: Vec<_> = match summary {
            Value::Table(table) => table.columns.borrow().iter().map(|(_, column)| column.clone()).collect(),
            _ => vec![summary.sample()?],
        };
        let mut entries = Vec::new();
        for column in &columns {
            let (Some([keys @ .., own]), Some(labels)) = (column.headings.as_deref(), column.labels()) else {
                return Err(not_for(summary));
            };
            if entries.is_empty() {
                let parts =
                    if keys.len() == 1 { vec![Value::array(labels.to_vec())] } else { super::transposed(labels)? };
                entries.extend(keys.iter().cloned().map(Value::text).zip(parts));
            }
            entries.push((
                if name.is_nothing() { Value::text(own.clone()) } else { name.clone() },
                Value::array(column.values()),
            ));
        }
        self.make_table(&Value::mapping(entries), &Value::Nothing, &Value::Nothing)
    }

    pub(super) fn group_by(&mut self, given: &Given) -> Eval {
        let (mut by, mut columns) = (Vec::new(), Vec::new());
        for key in given.rest().map(|(_, key)| key).chain([given.named("by")]).filter(|key| !key.is_nothing()) {
            match key {
                Value::Sequence(column) if column.is_array() => columns.push(column.clone()),
                names => {
                    by.extend(names_in(names)?);
                    columns.extend(named_columns(&*given[0].table()?, names)?);
                }
            }
        }
        // Each key is split on its own first, so that one that holds no labels yet says so.
        columns.iter().try_for_each(|column| split(column).map(drop))?;
        if columns.is_empty() || columns.iter().any(|column| Ok(column.len()) != row_count(&given[0]).map_err(drop)) {
            return Err(Stop::data("the groups need one label for each row"));
        }
        let mut parts = split(&row_keys(&columns))?;
        if matches!(given.named("sort"), Value::Bool(false)) {
            parts.sort_by_key(|(_, rows)| rows[0]);
        }
        Ok(Groups {
            whole: given[0].clone(),
            by,
            parts: parts.into(),
            column: "value".into(),
            keys_as_columns: matches!(given.named("as_index"), Value::Bool(false)),
        }
        .into())
    }

    pub(super) fn on_groups(&mut self, operation: TableOperation, given: &Given) -> Eval {
        let function = match &given[1] {
            Value::Text(name) if operation == TableOperation::Aggregate => {
                super::Symbol::value(&format!("method.{name}"))
            }
            other => other.clone(),
        };
        let entries = match &given[0] {
            Value::Groups(groups) if operation == TableOperation::Group => {
                if let ([key], Value::Table(table)) = (&groups.by[..], &groups.whole) {
                    crate::tables::require_labels(&Value::Sequence(table.column(key)?), &given[1])?;
                }
                let part = groups.parts.iter().find(|(key, _)| ops::equal(key, &given[1]).unwrap_or(false));
                let absent = || Stop::raise("KeyError", format!("there is no group {}", given[1].literal()));
                return part.map(|(_, rows)| groups.part(rows)).ok_or_else(absent);
            }
            Value::Sequence(_) if let Value::Mapping(entries) = &function => {
                let entries = entries.borrow();
                return each(&given[0], &mut |cell| Ok(entries.find(cell).unwrap_or(Value::Real(f64::NAN))));
            }
            Value::Groups(groups) if operation == TableOperation::Aggregate && function.is_callable() => {
                return self.summarise_groups(groups, &mut |machine, part| {
                    machine.call_value(&function, std::slice::from_ref(part))
                });
            }
            _ if !function.is_callable() => return Err(not_for(&function)),
            Value::Groups(groups) => groups.parts.iter().map(|(key, rows)| (key.clone(), groups.part(rows))).collect(),
            Value::Table(table) if given[2].as_real() == Some(1.0) || given[2].as_text() == Some("columns") => (0
                ..table.rows())
                .map(|at| (table.labels().map_or(Value::count(at), |it| it[at].clone()), table.row(at).into()))
                .collect(),
            other if operation == TableOperation::Apply => self.entries(other)?,
            other => return Err(not_for(other)),
        };
        let (labels, parts): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
        let results = parts.into_iter().map(|part| self.call_value(&function, &[part])).collect::<Eval<Vec<_>>>()?;
        Ok(column_of(results).labelled(Some(labels.into())).into())
    }
}

/// A wide table, where no two rows share a cell.
pub(super) fn pivot(given: &Given) -> Eval {
    let table = given[0].table()?;
    let across = [given.named("columns"), given.named("on")].into_iter().find(|name| !name.is_nothing());
    let [rows, columns, values] = [given.named("index"), across.unwrap_or(&Value::Nothing), given.named("values")]
        .map(|name| table.column(&name.name()?));
    let (rows, values) = (split(&*rows?)?, values?);
    let mut wide = Vec::new();
    for (level, positions) in split(&*columns?)? {
        let cell = |(_, row): &(Value, Vec<usize>)| match row
            .iter()
            .filter(|at| positions.binary_search(at).is_ok())
            .collect::<Vec<_>>()[..]
        {
            [] => Ok(None),
            [&at] => Ok(Some(at)),
            _ => Err(Stop::unsupported("several rows fall in one cell")),
        };
        let cells = rows.iter().map(cell).collect::<Eval<Vec<_>>>()?;
        let column = match cells.iter().copied().collect::<Option<Vec<_>>>() {
            Some(complete) => values.select(&complete),
            None => column_of(
                cells.iter().map(|at| at.and_then(|at| values.get(at)).unwrap_or(Value::Real(f64::NAN))).collect(),
            ),
        };
        wide.push((level.show().into(), column));
    }
    Ok(Table::with_labels(wide, Some(rows.into_iter().map(|(label, _)| label).collect())).into())
}
