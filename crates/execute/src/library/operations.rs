//! The concrete meaning of the catalogue's operations.

use statproof_catalogue::Operation;
use statproof_core::{Operator, SequenceKind};

use super::{Given, not_for, numbers, printf};
use crate::fault::{Cause, Eval, Stop};
use crate::machine::Machine;
use crate::ops::{self, each, pairwise};
use crate::value::{Sequence, Value};

impl Machine<'_> {
    pub(super) fn operate(&mut self, operation: Operation, given: &Given) -> Eval {
        let first = &given[0];
        match operation {
            Operation::Least | Operation::Greatest => self.extreme_of(operation == Operation::Least, given),
            Operation::Binary(operator) => self.binary(operator, first, &given[1]),
            Operation::Unary(operator) => ops::unary(operator, first),
            Operation::LeastOfEach | Operation::GreatestOfEach => {
                let least = operation == Operation::LeastOfEach;
                pairwise(first, &given[1], false, &mut |a, b| numbers::extreme(least, a, b))
            }
            Operation::RunningGreatest => self.accumulate(first, &mut |_, a, b| numbers::extreme(false, a, b)),
            Operation::Study(operation) => self.study(operation, given),
            Operation::Clip => {
                [(false, &given[1]), (true, &given[2])].into_iter().try_fold(first.clone(), |value, (least, bound)| {
                    if bound.is_nothing() {
                        Ok(value)
                    } else {
                        pairwise(&value, bound, false, &mut |a, b| numbers::extreme(least, a, b))
                    }
                })
            }
            Operation::ArgLeast | Operation::ArgGreatest
                if self.language.has_vectors()
                    && let Value::Sequence(items) = first
                    && let Some(names) = items.labels() =>
            {
                let position = self.sequence_operation(operation, given)?;
                let name = position.whole().ok().and_then(|at| names.get(usize::try_from(at - 1).ok()?));
                Ok(name.map_or(position.clone(), |name| {
                    super::frames::column_of(vec![position]).labelled(Some([name.clone()].into())).into()
                }))
            }
            Operation::Truncate if let Some(codes) = super::r::as_codes(first) => Ok(codes),
            // R's result is as long as its test.
            Operation::Where
                if self.language.has_vectors()
                    && let Value::Bool(holds) = first =>
            {
                let chosen = &given[if *holds { 1 } else { 2 }];
                Ok(if let Value::Sequence(items) = chosen {
                    items.get(0).unwrap_or(Value::Real(f64::NAN))
                } else {
                    chosen.clone()
                })
            }
            Operation::Where => {
                let side = |at: usize| {
                    super::r::as_codes(&given[at])
                        .filter(|_| given.path == "r.ifelse")
                        .unwrap_or_else(|| given[at].clone())
                };
                let both = pairwise(&side(1), &side(2), true, &mut |a, b| {
                    Ok(Value::construct("", vec![a.clone(), b.clone()]))
                })?;
                let chosen = pairwise(first, &both, true, &mut |condition, both| match both {
                    _ if condition.is_missing() => Ok(condition.clone()),
                    Value::Data(both) => Ok(both.values().swap_remove(usize::from(!condition.truth()?))),
                    other => Err(not_for(other)),
                })?;
                let has_texts = |items: &Sequence| items.items().iter().any(|item| item.as_text().is_some());
                match &chosen {
                    // A vector of R holds one kind of value.
                    Value::Sequence(items) if self.language.has_vectors() && has_texts(items) => as_texts(&chosen),
                    _ => Ok(chosen),
                }
            }
            Operation::Sum | Operation::Product => {
                let (operator, unit) =
                    if operation == Operation::Sum { (Operator::Add, 0) } else { (Operator::Multiply, 1) };
                let total = self.reduce(given, &mut |machine, items| {
                    items.iter().try_fold(Value::Int(unit), |total, item| machine.binary(operator, &total, item))
                })?;
                if operation == Operation::Sum {
                    self.ledger.note_total(&given[0], &total);
                }
                Ok(total)
            }
            Operation::Any | Operation::All => {
                let (all, keeps_missing) = (operation == Operation::All, self.language.has_vectors());
                self.reduce(given, &mut |_, mut items| {
                    let count = items.len();
                    items.retain(|item| !(keeps_missing && item.is_missing()));
                    let has_missing = items.len() < count;
                    Ok(match numbers::joined(all, items)? {
                        Value::Bool(truth) if has_missing && truth == all => Value::Real(f64::NAN),
                        settled => settled,
                    })
                })
            }
            Operation::Summary(summary) => {
                self.reduce(given, &mut |machine, items| machine.summarise(summary, &Value::array(items)))
            }
            Operation::Length
                if self.language.has_vectors()
                    && let Some(cells) = super::cells(first) =>
            {
                Ok(Value::count(cells.len()))
            }
            Operation::Length => self.length(first, given.path.ends_with("size")),
            Operation::ToBool => Ok(Value::Bool(first.truth()?)),
            Operation::ToText if self.language.has_vectors() => as_texts(first),
            Operation::ToText => Ok(Value::text(self.ledger.text_of(first, true))),
            Operation::IsMissing => self.each_cell(first, &mut |item| Ok(Value::Bool(item.is_missing()))),
            Operation::DropMissing => self.drop_missing(first, &Value::Nothing),
            Operation::Round if self.language.uses_r_stats() => self.each_cell(first, &mut |item| {
                Ok(numbers::like(
                    item,
                    numbers::round_as_r(if item.is_nothing() { f64::NAN } else { item.real()? }, given[1].whole()?),
                ))
            }),
            Operation::Absolute
            | Operation::Round
            | Operation::Floor
            | Operation::Ceiling
            | Operation::Truncate
            | Operation::ToReal
            | Operation::Math(_) => self.each_cell(first, &mut |item| numbers::apply(operation, item, &given[1])),
            Operation::Table(operation) => self.table_operation(operation, given),
            Operation::Append | Operation::Extend => {
                let items =
                    if operation == Operation::Append { vec![given[1].clone()] } else { self.iterate(&given[1])? };
                self.extend_list(first, items).map(|()| Value::Nothing)
            }
            Operation::Output if given.path == "r.cat" => self.concatenate_and_print(given),
            Operation::Output if given.path == "r.warning" => self.warn(&first.as_r_text()).map(|()| Value::Nothing),
            Operation::Output => Ok(self.output(given)),
            Operation::Exit => Err(Stop::new(Cause::Exit, "the program ended itself")),
            Operation::Random if given.path.ends_with("seed") => Ok(Value::Nothing),
            Operation::Random => {
                Ok(Value::opaque(format!("`{}`: it does not draw a library's random numbers", given.path)))
            }
            _ => self.sequence_operation(operation, given),
        }
    }

    pub fn extend_list(&mut self, list: &Value, items: Vec<Value>) -> Eval<()> {
        let list = self.list_to_change(list)?;
        if list.len() + items.len() > ops::MAX_LENGTH {
            return Err(ops::too_long());
        }
        list.values_mut().extend(items);
        Ok(())
    }

    pub(super) fn list_to_change<'v>(&mut self, value: &'v Value) -> Eval<&'v Sequence> {
        self.changed = true;
        match value {
            Value::Sequence(list) if list.labels.is_none() && list.kind != SequenceKind::Tuple => Ok(list),
            other => Err(not_for(other)),
        }
    }

    fn length(&mut self, value: &Value, of_cells: bool) -> Eval {
        let r = self.language.has_vectors();
        Ok(Value::count(match value {
            Value::Sequence(sequence) if of_cells => self.flatten(sequence.values())?.len(),
            Value::Sequence(sequence) => sequence.len(),
            Value::Table(table) if r => table.names().len(),
            Value::Table(table) if !of_cells => table.rows(),
            Value::Groups(groups) if !of_cells => groups.parts.len(),
            Value::Text(text) if !r => text.chars().count(),
            Value::Mapping(entries) => entries.borrow().len(),
            _ if of_cells => return Err(not_for(value)),
            _ => self.iterate(value)?.len(),
        }))
    }

    fn output(&mut self, given: &Given) -> Value {
        let name = given.path.rsplit('.').next().unwrap_or_default();
        let positional: Vec<Value> =
            given.rest().filter(|(name, _)| name.is_none()).map(|(_, value)| value.clone()).collect();
        match given.all() {
            [Value::Text(template), values @ ..] if name.ends_with("printf") => {
                let values = Value::tuple(values.to_vec());
                self.ledger.text_of(&values, false);
                self.ledger.show(&[Value::text(printf(template, &values).trim_end())]);
            }
            _ if name.starts_with("print") || ["display", "pprint", "message", "writeLines"].contains(&name) => {
                self.ledger.show(if positional.is_empty() { given.all() } else { &positional });
            }
            _ => return Value::opaque(format!("the result of `{}`", given.path.trim_start_matches("method."))),
        }
        if self.language.has_vectors() { given[0].clone() } else { Value::Nothing }
    }
}

fn as_texts(value: &Value) -> Eval {
    each(value, &mut |item| Ok(if item.is_missing() { item.clone() } else { Value::text(item.as_r_text()) }))
}
