//! Operations that build sequences and mappings.

use statproof_catalogue::Operation;
use statproof_core::{SequenceKind, Values};

use super::{Given, not_for};
use crate::fault::{Eval, Stop};
use crate::machine::Machine;
use crate::ops::{self, MAX_LENGTH, sorting};
use crate::value::{Entries, Items, Sequence, Table, Value};

impl Machine<'_> {
    pub(super) fn sequence_operation(&mut self, operation: Operation, given: &Given) -> Eval {
        let first = &given[0];
        let items = match operation {
            Operation::Collect(kind) if first.is_nothing() => return Ok(Value::sequence(kind, Vec::new())),
            Operation::Collect(kind) => return self.converted(first, kind),
            Operation::View if matches!(first, Value::Sequence(it) if it.is_array() && it.labels.is_none()) => {
                return Ok(first.clone());
            }
            Operation::View => return self.converted(first, SequenceKind::Array),
            Operation::Copy => return Ok(shallow_copy(first)),
            Operation::MakeMapping | Operation::Keys | Operation::Values | Operation::Items | Operation::Get => {
                return self.mapping_operation(operation, given);
            }
            Operation::Join => {
                let parts = self.iterate(first)?;
                return Ok(Value::array(self.iterate_each(&parts)?.concat()));
            }
            Operation::Range => self.range(first, &given[1], &given[2])?,
            Operation::Enumerate => {
                let numbered = |(at, item)| Value::tuple(vec![Value::Int(at), item]);
                (given[1].whole()?..).zip(self.iterate(first)?).map(numbered).collect()
            }
            Operation::Zip => self.zipped(given.all())?.into_iter().map(Value::tuple).collect(),
            Operation::Combinations => {
                let items = self.iterate(first)?;
                self.combinations(&items, given[1].whole()?.max(0) as usize)?.into_iter().map(Value::tuple).collect()
            }
            Operation::CartesianProduct => {
                let mut rows = vec![Vec::new()];
                for factor in self.iterate_each(given.all())? {
                    self.reserve(rows.len().saturating_mul(factor.len()))?;
                    let longer = |row: &Vec<Value>| {
                        factor.iter().map(|item| [&row[..], std::slice::from_ref(item)].concat()).collect::<Vec<_>>()
                    };
                    rows = rows.iter().flat_map(longer).collect();
                }
                rows.into_iter().map(Value::tuple).collect()
            }
            Operation::Map => {
                let rows = self.zipped(&given.all()[1..])?;
                rows.iter().map(|row| self.call_value(first, row)).collect::<Eval<_>>()?
            }
            Operation::Filter => {
                let mut kept = Vec::new();
                for item in self.iterate(&given[1])? {
                    let verdict = if first.is_nothing() {
                        item.clone()
                    } else {
                        self.call_value(first, std::slice::from_ref(&item))?
                    };
                    kept.extend(verdict.truth()?.then_some(item));
                }
                kept
            }
            Operation::Sorted => self.sorted(first, &given[1], given[2].truth()?)?,
            Operation::ArgSort => {
                let order = sorting(&self.iterate(first)?, false)?;
                return Ok(Value::array(order.into_iter().map(|at| self.position(at)).collect()));
            }
            Operation::ArgLeast | Operation::ArgGreatest => {
                let best = self.best(first, &Value::Nothing, operation == Operation::ArgLeast)?.0;
                return Ok(self.position(best));
            }
            Operation::Reversed => self.iterate(first)?.into_iter().rev().collect(),
            _ => return Err(Stop::unsupported("it is known by name only")),
        };
        let kind = match (self.language.values, given.all().last()) {
            (Values::Lists, _) => SequenceKind::List,
            (_, Some(Value::Sequence(source))) => source.kind,
            (Values::Vectors, _) => SequenceKind::Array,
            _ => SequenceKind::Chain,
        };
        Ok(Value::sequence(kind, items))
    }

    fn position(&self, at: usize) -> Value {
        Value::count(at + usize::from(self.language.first_position()))
    }

    /// Pays for a sequence of this length, before it is built.
    pub(super) fn reserve(&mut self, length: usize) -> Eval<()> {
        if length > MAX_LENGTH { Err(ops::too_long()) } else { self.spend(length) }
    }

    pub(super) fn iterate_each(&mut self, values: &[Value]) -> Eval<Vec<Vec<Value>>> {
        values.iter().map(|value| self.iterate(value)).collect()
    }

    pub(super) fn zipped(&mut self, values: &[Value]) -> Eval<Vec<Vec<Value>>> {
        let columns = self.iterate_each(values)?;
        let length = columns.iter().map(Vec::len).min().unwrap_or(0);
        Ok((0..length).map(|at| columns.iter().map(|column| column[at].clone()).collect()).collect())
    }

    /// The same observations in a sequence of another kind, without labels.
    pub fn converted(&mut self, value: &Value, kind: SequenceKind) -> Eval {
        let items = match value {
            Value::Sequence(source) if kind != SequenceKind::Set && source.kind != SequenceKind::Stream => {
                let items = match &*source.items() {
                    Items::Values(items) if kind == SequenceKind::Array || source.is_array() => {
                        self.spend(items.len())?;
                        let inner = |item: &Value| {
                            if matches!(item, Value::Sequence(_)) {
                                self.converted(item, kind)
                            } else {
                                Ok(item.clone())
                            }
                        };
                        Items::Values(items.iter().map(inner).collect::<Eval<_>>()?)
                    }
                    items => items.clone(),
                };
                let mut converted = source.with_items(items).labelled(None);
                converted.kind = kind;
                return Ok(converted.into());
            }
            Value::Table(table) if kind == SequenceKind::Array => {
                (0..table.rows()).map(|at| table.row(at).labelled(None).into()).collect()
            }
            _ if kind == SequenceKind::Array && value.as_real().is_some() => return Ok(value.clone()),
            _ => self.iterate(value)?,
        };
        self.collect(kind, items)
    }

    pub(super) fn range(&mut self, start: &Value, stop: &Value, step: &Value) -> Eval<Vec<Value>> {
        let (start, stop) = if stop.is_nothing() { (0, start.whole()?) } else { (start.whole()?, stop.whole()?) };
        let step = if step.is_nothing() { 1 } else { step.whole()? };
        if step == 0 {
            return Err(Stop::raise("ValueError", "a range cannot have a step of 0"));
        }
        let count = ((stop as f64 - start as f64) / step as f64).ceil().max(0.0) as usize;
        self.reserve(count)?;
        Ok((0..count as i64).map(|at| Value::Int(start.wrapping_add(at.wrapping_mul(step)))).collect())
    }

    pub(super) fn combinations(&mut self, items: &[Value], size: usize) -> Eval<Vec<Vec<Value>>> {
        let mut chosen: Vec<Vec<usize>> = vec![Vec::new()];
        for left in (0..size.min(items.len() + 1)).rev() {
            let mut longer = Vec::new();
            for start in &chosen {
                let choices = start.last().map_or(0, |last| last + 1)..items.len().saturating_sub(left);
                self.reserve(choices.len() * size)?;
                longer.extend(choices.map(|next| [&start[..], &[next]].concat()));
            }
            chosen = longer;
        }
        Ok(chosen.into_iter().map(|positions| positions.into_iter().map(|at| items[at].clone()).collect()).collect())
    }

    fn keys_of(&mut self, items: &[Value], key: &Value) -> Eval<Vec<Value>> {
        let key_of = |item: &Value| {
            if key.is_nothing() { Ok(item.clone()) } else { self.call_value(key, std::slice::from_ref(item)) }
        };
        items.iter().map(key_of).collect()
    }

    pub(super) fn sorted(&mut self, value: &Value, key: &Value, reverse: bool) -> Eval<Vec<Value>> {
        let items = self.iterate(value)?;
        Ok(sorting(&self.keys_of(&items, key)?, reverse)?.into_iter().map(|at| items[at].clone()).collect())
    }

    /// The position and value of the first least or greatest item.
    pub(super) fn best(&mut self, value: &Value, key: &Value, least: bool) -> Eval<(usize, Value)> {
        let items = self.iterate(value)?;
        let keys = self.keys_of(&items, key)?;
        let best = sorting(&keys, !least)?.into_iter().find(|&at| !keys[at].is_missing());
        best.map(|at| (at, items[at].clone())).ok_or_else(|| Stop::raise("ValueError", "there are no items"))
    }

    /// The first of each value, in order.
    pub fn distinct(&mut self, items: Vec<Value>) -> Eval<Vec<Value>> {
        self.spend(2 * items.len())?;
        let mut seen = Entries::default();
        let key = |item: &Value| if item.is_missing() { Value::Nothing } else { item.clone() };
        Ok(items.into_iter().filter(|item| seen.insert(key(item), Value::Nothing)).collect())
    }

    /// The keys and values of a mapping, a table or a labelled sequence.
    pub(super) fn entries(&mut self, value: &Value) -> Eval<Vec<(Value, Value)>> {
        Ok(match value {
            Value::Mapping(entries) => entries.borrow().to_vec(),
            Value::Table(table) => {
                let names = self.column_names(table)?;
                names.into_iter().zip(table.columns.borrow().iter().map(|it| Value::Sequence(it.1.clone()))).collect()
            }
            Value::Sequence(items) if let Some(labels) = items.labels() => {
                labels.iter().cloned().zip(items.values()).collect()
            }
            _ => return Err(not_for(value)),
        })
    }

    fn mapping_operation(&mut self, operation: Operation, given: &Given) -> Eval {
        if operation == Operation::MakeMapping {
            let mut pairs = Vec::new();
            for (name, value) in given.rest() {
                match (name, self.entries(value)) {
                    (Some(name), _) => pairs.push((Value::text(name.clone()), value.clone())),
                    (None, Ok(entries)) => pairs.extend(entries),
                    (None, Err(_)) => {
                        let items = self.iterate(value)?;
                        for pair in self.iterate_each(&items)? {
                            let [key, value] = <[Value; 2]>::try_from(pair)
                                .map_err(|_| Stop::raise("ValueError", "an item is no pair"))?;
                            pairs.push((key, value));
                        }
                    }
                }
            }
            return ops::mapping_of(pairs.into_iter());
        }
        if let (Operation::Get, Value::Mapping(entries)) = (operation, &given[0]) {
            return Ok(entries.borrow().find(&given[1]).unwrap_or_else(|| given[2].clone()));
        }
        let entries = self.entries(&given[0])?;
        Ok(match operation {
            Operation::Get => Entries::from(entries).find(&given[1]).unwrap_or_else(|| given[2].clone()),
            Operation::Keys => Value::list(entries.into_iter().map(|(key, _)| key).collect()),
            Operation::Values => Value::list(entries.into_iter().map(|(_, value)| value).collect()),
            _ => Value::list(entries.into_iter().map(|(key, value)| Value::tuple(vec![key, value])).collect()),
        })
    }
}

fn shallow_copy(value: &Value) -> Value {
    match value {
        Value::Sequence(sequence) => Sequence::clone(sequence).into(),
        Value::Mapping(entries) => Value::mapping(entries.borrow().to_vec()),
        Value::Table(table) => Table::clone(table).into(),
        _ => value.clone(),
    }
}
