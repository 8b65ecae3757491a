//! The catalogue's operations on tables and columns.

use std::rc::Rc;

use statproof_catalogue::TableOperation;
use statproof_core::{Name, Operator, SequenceKind};

use super::{Given, Native, native, not_for};
use crate::fault::{Eval, Kind, Stop, Wanted};
use crate::machine::Machine;
use crate::ops::{self, each, sorting};
use crate::value::{Deferred, Items, Locate, Sequence, Table, Value, split};

pub(super) static NATIVES: &[Native] = &[
    native(&["attribute.index"], "self", |_, given| {
        let labels = match &given[0] {
            Value::Table(table) => table.labels(),
            other => other.sample()?.labels().cloned(),
        };
        labels.map(|labels| Value::array(labels.to_vec())).ok_or_else(|| not_for(&given[0]))
    }),
    native(&["attribute.str"], "self", |_, given| Ok(Value::Sequence(given[0].sample()?))),
    native(&["attribute.empty"], "self", |_, given| Ok(Value::Bool(row_count(&given[0])? == 0))),
    native(&["method.count"], "self", |machine, given| {
        machine.reduce(given, &mut |_, items| Ok(Value::count(items.len())))
    }),
    native(&["method.nunique"], "self", |machine, given| {
        machine.reduce(given, &mut |machine, items| Ok(Value::count(machine.distinct(items)?.len())))
    }),
    native(&["method.to_dict"], "self", |machine, given| {
        given[0].sample().and_then(|_| machine.entries(&given[0])).map(Value::mapping)
    }),
    native(&["method.idxmin", "method.idxmax"], "self", |machine, given| {
        let best = machine.best(&given[0], &Value::Nothing, given.path.ends_with("min"))?.0;
        Ok(machine.entries(&given[0])?.swap_remove(best).0)
    }),
    native(&["method.fillna"], "self, value", |machine, given| {
        given[1].real().map(drop).or_else(|_| given[1].name().map(drop))?;
        machine.each_cell(&given[0], &mut |cell| Ok(if cell.is_missing() { &given[1] } else { cell }.clone()))
    }),
    native(&["method.drop"], "self, *, columns", |_, given| {
        let (table, dropped) = (given[0].table()?, names_in(&given[1])?);
        table
            .select_columns(&table.names().into_iter().filter(|name| !dropped.contains(name)).collect::<Vec<_>>())
            .map(Value::from)
    }),
    native(&["method.rename"], "self, *, columns", |_, given| {
        let table = Table::clone(&*given[0].table()?);
        for (name, _) in table.columns.borrow_mut().iter_mut() {
            *name = ops::member(&given[1], name).map_or(Ok(name.clone()), |new| new.name())?;
        }
        Ok(table.into())
    }),
];

impl Value {
    pub fn table(&self) -> Eval<Rc<Table>> {
        if let Self::Table(table) = self { Ok(table.clone()) } else { Err(Stop::expected(Kind::Table, self)) }
    }
}

pub(super) fn row_count(value: &Value) -> Eval<usize> {
    if let Value::Table(table) = value { Ok(table.rows()) } else { Ok(value.sample()?.len()) }
}

pub(super) fn select_rows(value: &Value, positions: &[usize]) -> Eval {
    Ok(if let Value::Table(table) = value {
        table.select_rows(positions).into()
    } else {
        value.sample()?.select(positions).into()
    })
}

pub(super) fn names_in(value: &Value) -> Eval<Vec<Name>> {
    if let Value::Sequence(names) = value {
        names.values().iter().map(Value::name).collect()
    } else {
        Ok(vec![value.name()?])
    }
}

pub(super) fn column_of(items: Vec<Value>) -> Sequence {
    Sequence::new(SequenceKind::Array, Items::Values(items))
}

/// One key for each row: the value of the one column, or a tuple of the values of several.
pub(crate) fn row_keys(columns: &[Rc<Sequence>]) -> Sequence {
    let row = |at| Value::tuple(columns.iter().filter_map(|column| column.get(at)).collect());
    match columns {
        [column] => Sequence::clone(column),
        _ => column_of((0..columns.first().map_or(0, |column| column.len())).map(row).collect()),
    }
}

/// The columns that a value names; all of them for `Nothing`.
pub(super) fn named_columns(table: &Table, names: &Value) -> Eval<Vec<Rc<Sequence>>> {
    let names = if names.is_nothing() { table.names() } else { names_in(names)? };
    names.iter().map(|name| table.column(name)).collect()
}

impl Machine<'_> {
    pub fn column_names(&self, table: &Table) -> Eval<Vec<Value>> {
        if self.tables.lacks_columns(table) {
            return Err(Stop::data("the columns are not known").wanting(Wanted::ManyColumns));
        }
        Ok(table.names().into_iter().map(Value::text).collect())
    }

    pub(super) fn table_operation(&mut self, operation: TableOperation, given: &Given) -> Eval {
        let result = self.table_result(operation, given)?;
        if !given.flag("inplace") {
            return Ok(result);
        }
        self.changed = true;
        given[0].table()?.replace(&*result.table()?);
        Ok(Value::Nothing)
    }

    fn table_result(&mut self, operation: TableOperation, given: &Given) -> Eval {
        use TableOperation::*;
        let first = &given[0];
        self.spend(if let Value::Table(table) = first { table.rows() / 8 } else { 0 })?;
        Ok(match operation {
            Read => self.read_table(given)?,
            Make => self.make_table(first, &given[1], &given[2])?,
            MakeFromColumns => {
                let columns =
                    given.rest().map(|(name, value)| (Value::text(name.cloned().unwrap_or_default()), value.clone()));
                self.make_table(&Value::mapping(columns.collect()), &Value::Nothing, &Value::Nothing)?
            }
            MakeColumn => {
                let (labels, items): (Vec<_>, _) = match self.entries(first) {
                    Ok(entries) => entries.into_iter().unzip(),
                    Err(_) => {
                        self.iterate(first)?.into_iter().enumerate().map(|(at, item)| (Value::count(at), item)).unzip()
                    }
                };
                let labels = if given[1].is_nothing() { labels } else { self.iterate(&given[1])? };
                column_of(items).labelled(Some(labels.into())).into()
            }
            Stack => {
                let parts = self.iterate(first)?;
                self.stack_rows(&parts)?
            }
            ColumnReference => Value::Deferred(Rc::new(Deferred::Column(first.name()?))),
            Names => Value::array(self.column_names(&*first.table()?)?),
            Column => Value::Sequence(first.table()?.column(&given[1].name()?)?),
            Select => {
                let names = given.rest().map(|(_, names)| names_in(names)).collect::<Eval<Vec<_>>>()?.concat();
                first.table()?.select_columns(&names)?.into()
            }
            Assign => {
                let table = Value::from(Table::clone(&*first.table()?));
                for (name, value) in given.rest() {
                    let value = if value.is_callable() {
                        self.call_value(value, std::slice::from_ref(&table))?
                    } else {
                        self.over_table(&table, value)?
                    };
                    table.table()?.set(name.cloned().ok_or_else(|| not_for(&value))?, &value)?;
                }
                table
            }
            Keep => {
                let rows = Value::array(vec![Value::Bool(true); row_count(first)?]);
                let mask = given.all()[1..].iter().try_fold(rows, |mask, condition| {
                    let condition = self.over_table(first, condition)?;
                    self.binary(Operator::Both, &mask, &condition)
                })?;
                select_rows(first, &mask.sample()?.positions(|flag| matches!(flag, Value::Bool(true))))?
            }
            Query => self.query(first, &given[1].name()?)?,
            KeepComplete => self.drop_missing(first, &given[1])?,
            KeepDistinct if given.named("keep").as_text().is_none_or(|keep| keep == "first") => {
                let keys = match first {
                    Value::Table(table) => row_keys(&named_columns(table, &given[1])?),
                    _ => row_keys(&[first.sample()?]),
                };
                let mut firsts: Vec<usize> = split(&keys)?.into_iter().map(|(_, rows)| rows[0]).collect();
                firsts.sort_unstable();
                select_rows(first, &firsts)?
            }
            Head => {
                select_rows(first, &(0..row_count(first)?.min(given[1].whole()?.max(0) as usize)).collect::<Vec<_>>())?
            }
            ByLabel => Value::Locator(Rc::new((first.clone(), Locate::ByLabel))),
            ByPosition => Value::Locator(Rc::new((first.clone(), Locate::ByPosition))),
            Sort => {
                let keys = if let Value::Table(table) = first {
                    named_columns(table, &given[1])?
                } else {
                    vec![first.sample()?]
                };
                let ascending = given[2].is_nothing() || given[2].truth()?;
                let sorted = select_rows(first, &sorting(&row_keys(&keys).values(), !ascending)?)?;
                if given.flag("ignore_index") { renumbered(&sorted)? } else { sorted }
            }
            Relabel if given.path.ends_with("reset_index") && given.flag("drop") => renumbered(first)?,
            Relabel if given.path.ends_with("reset_index") => self.keys_as_columns(first, given.named("name"))?,
            Relabel if given.path.ends_with(".set_index") => {
                first.table()?.indexed_by(&given[1].name()?, given.flag("drop"))?.into()
            }
            GroupBy => self.group_by(given)?,
            Group | Aggregate | Apply => self.on_groups(operation, given)?,
            Pivot => super::groups::pivot(given)?,
            LabelledRows | Rows => {
                let table = first.table()?;
                let row = |at| match (operation, table.labels().map_or(Value::count(at), |labels| labels[at].clone())) {
                    (LabelledRows, label) => Value::tuple(vec![label, table.row(at).into()]),
                    (_, label) if given.flag("index") && given.path.ends_with("itertuples") => {
                        let labels = ["Index".into()].into_iter().chain(table.names()).map(Value::text).collect();
                        column_of([label].into_iter().chain(table.row(at).values()).collect())
                            .labelled(Some(labels))
                            .into()
                    }
                    _ => table.row(at).into(),
                };
                Value::list((0..table.rows()).map(row).collect())
            }
            Levels => {
                let mut parts = split(&*first.sample()?)?;
                if given.path.ends_with("unique") && !given.path.starts_with("numpy.") {
                    parts.sort_by_key(|(_, rows)| rows[0]);
                }
                Value::array(parts.into_iter().map(|(level, _)| level).collect())
            }
            Counts => match given.all() {
                [rows, columns] => crate::stats::cross_tabulate(&*rows.sample()?, &*columns.sample()?)?,
                _ => {
                    let mut parts = split(&*first.sample()?)?;
                    if given.path.ends_with("value_counts") {
                        parts.sort_by_key(|(_, rows)| (std::cmp::Reverse(rows.len()), rows[0]));
                    }
                    let (levels, counts): (Vec<_>, _) =
                        parts.into_iter().map(|(level, rows)| (level, Value::count(rows.len()))).unzip();
                    column_of(counts).labelled(Some(levels.into())).into()
                }
            },
            IsPresent => self.each_cell(first, &mut |cell| Ok(Value::Bool(!cell.is_missing())))?,
            IsIn => {
                self.iterate(&given[1])?.iter().try_for_each(|level| crate::tables::require_labels(first, level))?;
                ops::each_among(first, &given[1])?
            }
            IsBetween => {
                let (above, below) = (
                    self.binary(Operator::GreaterEqual, first, &given[1])?,
                    self.binary(Operator::LessEqual, first, &given[2])?,
                );
                self.binary(Operator::Both, &above, &below)?
            }
            Convert => self.convert(given)?,
            _ => return Err(Stop::unsupported("it is known by name only")),
        })
    }

    pub(super) fn drop_missing(&mut self, value: &Value, names: &Value) -> Eval {
        let columns =
            if let Value::Table(table) = value { named_columns(table, names)? } else { vec![value.sample()?] };
        let complete = |&at: &usize| columns.iter().all(|column| column.get(at).is_some_and(|cell| !cell.is_missing()));
        let (rows, kept): (_, Vec<usize>) = (row_count(value)?, (0..row_count(value)?).filter(complete).collect());
        if kept.len() < rows {
            self.ledger.note(|| match (value, columns[0].origin()) {
                (Value::Sequence(_), Some(origin)) => {
                    format!("dropped {} missing of {rows} values of {}", rows - kept.len(), origin.label())
                }
                _ => format!("dropped {} of {rows} rows for missing values", rows - kept.len()),
            });
        }
        select_rows(value, &kept)
    }

    fn convert(&mut self, given: &Given) -> Eval {
        let kind = if let Value::Library(symbol) = &given[1] { symbol.path.clone() } else { given[1].name()? };
        let plain = if given.path.ends_with("astype") {
            given[0].clone()
        } else {
            self.converted(&given[0], SequenceKind::Array)?
        };
        let Value::Sequence(source) = &plain else { return Err(not_for(&plain)) };
        let converted = each(&plain, &mut |cell| match kind.rsplit('.').next().unwrap_or_default() {
            "float" | "float64" => super::numbers::apply(statproof_catalogue::Operation::ToReal, cell, &Value::Nothing),
            "int" | "int64" | "int32" => {
                super::numbers::apply(statproof_catalogue::Operation::Truncate, cell, &Value::Nothing)
            }
            "bool" => cell.truth().map(Value::Bool),
            "str" => Ok(Value::text(cell.show())),
            "category" | "object" => Ok(cell.clone()),
            other => Err(Stop::unsupported(format!("it is given the type `{other}`"))),
        })?;
        Ok(source.with_items(converted.sample()?.items().clone()).into())
    }

    pub fn make_table(&mut self, data: &Value, names: &Value, labels: &Value) -> Eval {
        let names = if names.is_nothing() { None } else { Some(self.iterate(names)?) };
        let columns = match data {
            Value::Mapping(_) | Value::Table(_) => self.entries(data)?,
            _ => {
                let rows = if data.is_nothing() { Vec::new() } else { self.iterate(data)? };
                let mut columns: Vec<(Value, Vec<Value>)> =
                    names.iter().flatten().map(|name| (name.clone(), Vec::new())).collect();
                for (at, row) in rows.iter().enumerate() {
                    let cells = match self.entries(row) {
                        Ok(cells) => cells,
                        Err(_) => {
                            let name = |at| {
                                names.as_ref().and_then(|names| names.get(at).cloned()).unwrap_or(Value::count(at))
                            };
                            let cells = if matches!(row, Value::Sequence(_) | Value::Outcome(_)) {
                                self.iterate(row)?
                            } else {
                                vec![row.clone()]
                            };
                            cells.into_iter().enumerate().map(|(at, cell)| (name(at), cell)).collect()
                        }
                    };
                    for (name, cell) in cells {
                        let known = columns.iter().position(|(known, _)| ops::equal(known, &name).unwrap_or(false));
                        let column = known.unwrap_or_else(|| {
                            columns.push((name, Vec::new()));
                            columns.len() - 1
                        });
                        columns[column].1.resize(at, Value::Real(f64::NAN));
                        columns[column].1.push(cell);
                    }
                }
                columns.iter_mut().for_each(|(_, cells)| cells.resize(rows.len(), Value::Real(f64::NAN)));
                columns.into_iter().map(|(name, cells)| (name, Value::array(cells))).collect()
            }
        };
        let longest = columns.iter().filter_map(|(_, column)| column.sample().ok()).max_by_key(|column| column.len());
        let rows = longest.as_ref().map_or(usize::from(!columns.is_empty()), |column| column.len());
        let own = longest
            .and_then(|column| column.labels().cloned())
            .unwrap_or_else(|| (0..rows).map(Value::count).collect());
        let labels = if labels.is_nothing() { own } else { self.iterate(labels)?.into() };
        let table = Table::with_labels(Vec::new(), self.has_lists().then_some(labels));
        for (name, column) in columns {
            let column = if matches!(column, Value::Sequence(_)) { column } else { Value::array(vec![column; rows]) };
            let column = if self.has_lists() { column } else { (*column.sample()?).clone().labelled(None).into() };
            table.set(name.show().into(), &column)?;
        }
        Ok(table.into())
    }

    /// Tables, or columns, one after another. The rows are numbered afresh.
    fn stack_rows(&mut self, parts: &[Value]) -> Eval {
        if !parts.iter().any(|part| matches!(part, Value::Table(_))) && self.has_lists() {
            return renumbered(&Value::array(self.iterate_each(parts)?.concat()));
        }
        let mut rows = Vec::new();
        for part in parts {
            match part {
                Value::Table(table) => rows.extend((0..table.rows()).map(|at| Value::from(table.row(at)))),
                Value::Nothing => {}
                row => rows.push(row.clone()),
            }
        }
        self.make_table(&Value::list(rows), &Value::Nothing, &Value::Nothing)
    }
}

/// The same rows, labelled from 0.
fn renumbered(value: &Value) -> Eval {
    let labels = Some((0..row_count(value)?).map(Value::count).collect());
    Ok(match value {
        Value::Table(table) => Table::with_labels(
            table.columns.borrow().iter().map(|it| (it.0.clone(), (*it.1).clone())).collect(),
            labels,
        )
        .into(),
        _ => (*value.sample()?).clone().labelled(labels).into(),
    })
}
