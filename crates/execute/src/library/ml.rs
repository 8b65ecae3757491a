//! The parts of OCaml's and Why3's standard libraries that the catalogue does not list.

use statproof_core::{Indexing, Operator, SequenceKind};

use super::numbers::joined;
use super::{Given, Native, native, not_for};
use crate::fault::{Eval, Stop};
use crate::machine::Machine;
use crate::ops;
use crate::value::Value;

pub(super) static NATIVES: &[Native] = &[
    native(&["ml.ref"], "value", |_, given| Ok(Value::data("", vec![("contents".into(), given[0].clone())]))),
    native(&["ml.!"], "reference", |_, given| match &given[0] {
        Value::Unsettled => Ok(Value::Unsettled),
        other => ops::member(other, "contents").ok_or_else(|| not_for(other)),
    }),
    native(&["ml.:="], "reference, value", |machine, given| match &given[0] {
        Value::Unsettled => Ok(Value::Nothing),
        reference => store(machine, reference, Value::text("contents"), &given[1]),
    }),
    native(&["ml.ignore"], "value", |_, _| Ok(Value::Nothing)),
    native(&["ml.fst"], "pair", |_, given| item(&given[0], &Value::Int(0))),
    native(&["ml.snd"], "pair", |_, given| item(&given[0], &Value::Int(1))),
    native(&["ml.List.hd"], "items", |_, given| item(&given[0], &Value::Int(0))),
    native(&["ml.List.tl"], "items", |machine, given| match machine.iterate(&given[0])?.split_first() {
        Some((_, rest)) => Ok(chain(rest.to_vec())),
        None => Err(Stop::raise("Failure", "the list is empty")),
    }),
    native(&["ml.List.nth", "ml.Array.get"], "items, at", |_, given| item(&given[0], &given[1])),
    native(&["ml.Array.set"], "items, at, value", |machine, given| {
        store(machine, &given[0], given[1].clone(), &given[2])
    }),
    native(&["ml.Array.make", "ml.make"], "length, item", |machine, given| {
        let positions = machine.range(&given[0], &Value::Nothing, &Value::Nothing)?;
        Ok(Value::array(vec![given[1].clone(); positions.len()]))
    }),
    native(&["ml.Array.make_matrix"], "rows, columns, item", |machine, given| {
        let size =
            |machine: &mut Machine, count| Ok::<_, Stop>(machine.range(count, &Value::Nothing, &Value::Nothing)?.len());
        let rows =
            (0..size(machine, &given[0])?).map(|_| Ok(Value::array(vec![given[2].clone(); size(machine, &given[1])?])));
        rows.collect::<Eval<_>>().map(Value::array)
    }),
    native(&["ml.Array.init", "ml.List.init"], "length, function", |machine, given| {
        let positions = chain(machine.range(&given[0], &Value::Nothing, &Value::Nothing)?);
        let kind = if given.path.contains("Array") { SequenceKind::Array } else { SequenceKind::Chain };
        Ok(Value::sequence(kind, mapped(machine, &given[1], &[positions])?))
    }),
    native(&["ml.List.iter", "ml.Array.iter"], "function, items", |machine, given| {
        mapped(machine, &given[0], &given.all()[1..]).map(|_| Value::Nothing)
    }),
    native(&["ml.List.iter2", "ml.Array.iter2"], "function, first, second", |machine, given| {
        mapped(machine, &given[0], &given.all()[1..]).map(|_| Value::Nothing)
    }),
    native(&["ml.List.iteri", "ml.Array.iteri"], "function, items", |machine, given| {
        numbered(machine, given).map(|_| Value::Nothing)
    }),
    native(&["ml.List.mapi"], "function, items", |machine, given| numbered(machine, given).map(chain)),
    native(&["ml.List.map2"], "function, first, second", |machine, given| {
        mapped(machine, &given[0], &given.all()[1..]).map(chain)
    }),
    native(&["ml.List.for_all", "ml.Array.for_all", "ml.for_all"], "test, items", |machine, given| {
        holds(machine, given, true)
    }),
    native(&["ml.List.for_all2", "ml.for_all2"], "test, first, second", |machine, given| holds(machine, given, true)),
    native(&["ml.List.exists", "ml.Array.exists", "ml.for_some"], "test, items", |machine, given| {
        holds(machine, given, false)
    }),
    native(
        &["ml.List.fold_left", "ml.Array.fold_left", "ml.fold_left", "ml.fold"],
        "function, start, items",
        |machine, given| {
            machine
                .iterate(&given[2])?
                .into_iter()
                .try_fold(given[1].clone(), |total, item| machine.call_value(&given[0], &[total, item]))
        },
    ),
    native(&["ml.List.fold_right", "ml.fold_right"], "function, items, start", |machine, given| {
        machine
            .iterate(&given[1])?
            .into_iter()
            .rev()
            .try_fold(given[2].clone(), |total, item| machine.call_value(&given[0], &[item, total]))
    }),
    native(&["ml.compare"], "a, b", |_, given| Ok(Value::Int(given[0].whole()?.cmp(&given[1].whole()?) as i64))),
    native(&["ml.Array.sub"], "items, start, count", |machine, given| {
        let (items, start, count) = (machine.iterate(&given[0])?, given[1].whole()?, given[2].whole()?);
        let within = usize::try_from(start)
            .ok()
            .zip(usize::try_from(count).ok())
            .and_then(|(start, count)| items.get(start..)?.get(..count));
        within
            .map(|part| Value::array(part.to_vec()))
            .ok_or_else(|| Stop::raise("Invalid_argument", "this part is not inside the array"))
    }),
    native(&["ml.swap"], "items, i, j", |machine, given| {
        let (first, second) = (item(&given[0], &given[1])?, item(&given[0], &given[2])?);
        store(machine, &given[0], given[1].clone(), &second)?;
        store(machine, &given[0], given[2].clone(), &first)
    }),
    native(&["ml.Power.power"], "x, n", |machine, given| match given[1].whole()? {
        ..0 => Ok(Value::Unsettled),
        _ => machine.binary(Operator::Power, &given[0], &given[1]),
    }),
    native(&["ml.ArraySum.sum"], "items, start, stop", |machine, given| {
        part(machine, given)?.iter().try_fold(Value::Int(0), |total, item| machine.binary(Operator::Add, &total, item))
    }),
    native(&["ml.IntArraySorted.sorted", "ml.SortedInt.sorted"], "items", |machine, given| {
        ascends(&machine.iterate(&given[0])?)
    }),
    native(&["ml.IntArraySorted.sorted_sub"], "items, start, stop", |machine, given| ascends(&part(machine, given)?)),
    native(&["ml.NumOcc.num_occ"], "item, items", |machine, given| {
        Ok(Value::count(occurrences(&machine.iterate(&given[1])?, &given[0])))
    }),
    native(&["ml.ArrayPermut.permut_all", "ml.Permut.permut"], "a, b", |machine, given| {
        let (a, b) = (machine.iterate(&given[0])?, machine.iterate(&given[1])?);
        machine.spend(a.len() * a.len())?;
        Ok(Value::Bool(a.len() == b.len() && a.iter().all(|item| occurrences(&a, item) == occurrences(&b, item))))
    }),
    native(&["ml.List.concat", "ml.List.flatten"], "lists", |machine, given| {
        let lists = machine.iterate(&given[0])?;
        Ok(chain(machine.iterate_each(&lists)?.concat()))
    }),
];

pub(super) fn chain(items: Vec<Value>) -> Value {
    Value::sequence(SequenceKind::Chain, items)
}

fn item(items: &Value, at: &Value) -> Eval {
    ops::index(Indexing::FromZero, items, std::slice::from_ref(at))
}

/// The items from a start up to a stop.
fn part(machine: &mut Machine, given: &Given) -> Eval<Vec<Value>> {
    machine.range(&given[1], &given[2], &Value::Nothing)?.iter().map(|at| item(&given[0], at)).collect()
}

fn ascends(items: &[Value]) -> Eval {
    Ok(Value::Bool(items.iter().map(Value::whole).collect::<Eval<Vec<_>>>()?.is_sorted()))
}

fn occurrences(items: &[Value], wanted: &Value) -> usize {
    items.iter().filter(|item| ops::equal(item, wanted).unwrap_or(false)).count()
}

fn store(machine: &mut Machine, container: &Value, key: Value, value: &Value) -> Eval {
    machine.changed = true;
    ops::store(Indexing::FromZero, container, &[key], value).map(|_| Value::Nothing)
}

fn mapped(machine: &mut Machine, function: &Value, lists: &[Value]) -> Eval<Vec<Value>> {
    machine.zipped(lists)?.iter().map(|row| machine.call_value(function, row)).collect()
}

fn numbered(machine: &mut Machine, given: &Given) -> Eval<Vec<Value>> {
    let items = machine.iterate(&given[1])?;
    items.into_iter().enumerate().map(|(at, item)| machine.call_value(&given[0], &[Value::count(at), item])).collect()
}

fn holds(machine: &mut Machine, given: &Given, all: bool) -> Eval {
    joined(all, mapped(machine, &given[0], &given.all()[1..])?)
}
