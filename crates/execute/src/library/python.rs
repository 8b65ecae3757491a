//! Python's built-in functions and the methods of its containers, where the catalogue does not say what they give.

use statproof_core::{Operator, Rounding, SequenceKind};

use super::text::{braces, formatted};
use super::{Given, Native, native, not_for};
use crate::fault::{Eval, Stop};
use crate::machine::Machine;
use crate::ops::{self, equal};
use crate::value::Value;

/// The functions that give an iterator, or that may stop going through one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Iteration {
    Any,
    All,
    Enumerate,
    Zip,
    Map,
    Filter,
    Reversed,
    /// One of itertools, which is always computed at once.
    Tool,
}

impl Iteration {
    pub(super) fn of(path: &str) -> Option<Self> {
        Some(match path {
            "builtins.any" => Self::Any,
            "builtins.all" => Self::All,
            "builtins.enumerate" => Self::Enumerate,
            "builtins.zip" => Self::Zip,
            "builtins.map" => Self::Map,
            "builtins.filter" => Self::Filter,
            "builtins.reversed" => Self::Reversed,
            _ if path.starts_with("itertools.") => Self::Tool,
            _ => return None,
        })
    }
}

pub(super) static NATIVES: &[Native] = &[
    native(&["builtins.min"], "items, *, key", |machine, given| Ok(machine.best(&given[0], &given[1], true)?.1)),
    native(&["builtins.max"], "items, *, key", |machine, given| Ok(machine.best(&given[0], &given[1], false)?.1)),
    native(&["builtins.sum"], "items, start", |machine, given| {
        machine
            .iterate(&given[0])?
            .iter()
            .try_fold(given[1].clone(), |total, item| machine.binary(Operator::Add, &total, item))
    }),
    native(&["builtins.divmod"], "a, b", |machine, given| {
        let mut part = |operator| machine.binary(operator, &given[0], &given[1]);
        Ok(Value::tuple(vec![part(Operator::Quotient(Rounding::Down))?, part(Operator::Remainder(Rounding::Down))?]))
    }),
    native(&["builtins.zip"], "*iterables, strict", |machine, given| {
        let iterables: Vec<Value> = given.rest().map(|(_, value)| value.clone()).collect();
        Ok(Value::list(machine.zipped(&iterables)?.into_iter().map(Value::tuple).collect()))
    }),
    native(&["itertools.chain"], "*iterables", |machine, given| {
        Ok(Value::list(machine.iterate_each(given.all())?.concat()))
    }),
    native(&["match.is_sequence"], "x", |_, given| match &given[0] {
        Value::Sequence(items) => Ok(Value::Bool(matches!(items.kind, SequenceKind::List | SequenceKind::Tuple))),
        Value::Nothing | Value::Int(_) | Value::Real(_) | Value::Text(_) => Ok(Value::Bool(false)),
        other => Err(not_for(other)),
    }),
    native(&["dataclasses.dataclass"], "cls=None, *, frozen=False", |_, given| match &given[0] {
        Value::Nothing => super::Symbol::known(given.path).ok_or_else(|| not_for(&given[0])),
        class => Ok(class.clone()),
    }),
    native(&["copy.deepcopy"], "x", |_, given| Ok(given[0].snapshot())),
    native(&["operator.pos", "pathlib.Path", "tqdm.tqdm"], "x", |_, given| Ok(given[0].clone())),
    native(&["os.path.join"], "*parts", |_, given| {
        Ok(Value::text(given.all().iter().map(Value::name).collect::<Eval<Vec<_>>>()?.join("/")))
    }),
    native(&["math.isfinite", "numpy.isfinite"], "x", |_, given| {
        ops::each(&given[0], &mut |x| Ok(Value::Bool(x.real()?.is_finite())))
    }),
    native(&["math.log"], "x, base", |_, given| Ok(Value::Real(given[0].real()?.log(given[1].real()?)))),
    native(&["math.factorial", "ml.Fact.fact"], "n", |machine, given| match given[0].whole()? {
        ..0 => Err(Stop::raise("ValueError", "a negative number has no factorial")),
        n => (2..=n).try_fold(Value::Int(1), |product, factor| {
            machine.spend(factor as usize)?;
            machine.binary(Operator::Multiply, &product, &Value::Int(factor))
        }),
    }),
    native(
        &["operator.lshift", "operator.ilshift", "operator.rshift", "operator.irshift"],
        "a, b",
        |machine, given| {
            if given[1].whole()? < 0 {
                return Err(Stop::raise("ValueError", "a shift is negative"));
            }
            let factor = machine.binary(Operator::Power, &Value::Int(2), &given[1])?;
            let is_left = given.path.ends_with("lshift");
            machine.binary(
                if is_left { Operator::Multiply } else { Operator::Quotient(Rounding::Down) },
                &given[0],
                &factor,
            )
        },
    ),
    native(&["math.gcd", "ml.Gcd.gcd"], "a, b", |_, given| {
        let (mut a, mut b) = (given[0].whole()?.saturating_abs(), given[1].whole()?.saturating_abs());
        while b != 0 {
            (a, b) = (b, a % b);
        }
        Ok(Value::Int(a))
    }),
    native(&["math.comb", "scipy.special.comb", "r.choose"], "n, k, exact=False", |machine, given| {
        let (n, k) = (given[0].whole()?, given[1].whole()?);
        (0..k.min(n + 1)).try_fold(Value::Int(1), |count, at| {
            machine.spend(1)?;
            let product = machine.binary(Operator::Multiply, &count, &Value::Int(n - at))?;
            machine.binary(Operator::Quotient(Rounding::Down), &product, &Value::Int(at + 1))
        })
    }),
    native(&["builtins.format"], "value, format=''", |machine, given| {
        machine.ledger.text_of(&given[0], false);
        Ok(Value::text(formatted(&given[0], &given[1].name()?)))
    }),
    native(&["method.format"], "self, *values, **named", |machine, given| {
        machine.ledger.text_of(&Value::tuple(given.all().to_vec()), false);
        let field =
            |name: &str| name.parse().map_or(Some(given.named(name)), |at: usize| given.all().get(at + 1)).cloned();
        Ok(Value::text(braces(&given[0].name()?, field)))
    }),
    native(&["method.join"], "self, items", |machine, given| {
        Ok(Value::text(machine.iterate(&given[1])?.iter().map(Value::show).collect::<Vec<_>>().join(&given[0].name()?)))
    }),
    native(&["method.lower"], "self", |_, given| on_text(given, |text| Value::text(text.to_lowercase()))),
    native(&["method.upper"], "self", |_, given| on_text(given, |text| Value::text(text.to_uppercase()))),
    native(&["method.strip"], "self", |_, given| on_text(given, |text| Value::text(text.trim()))),
    native(&["method.startswith"], "self, start", |_, given| {
        given[1].name().and_then(|start| on_text(given, |text| Value::Bool(text.starts_with(&*start))))
    }),
    native(&["method.endswith"], "self, end", |_, given| {
        given[1].name().and_then(|end| on_text(given, |text| Value::Bool(text.ends_with(&*end))))
    }),
    native(&["method.count"], "self, item", |machine, given| Ok(Value::count(occurrences(machine, given)?.len()))),
    native(&["method.index"], "self, item", |machine, given| first_occurrence(machine, given).map(Value::count)),
    native(&["method.remove"], "self, item", |machine, given| {
        let at = first_occurrence(machine, given)?;
        machine.list_to_change(&given[0])?.values_mut().remove(at);
        Ok(Value::Nothing)
    }),
    native(&["method.sort"], "self, *, key=None, reverse=False", |machine, given| {
        let sorted = machine.sorted(&given[0], &given[1], given[2].truth()?)?;
        *machine.list_to_change(&given[0])?.values_mut() = sorted;
        Ok(Value::Nothing)
    }),
    native(&["method.reverse"], "self", |machine, given| {
        machine.list_to_change(&given[0])?.values_mut().reverse();
        Ok(Value::Nothing)
    }),
    native(&["method.add"], "self, item", |machine, given| match machine.list_to_change(&given[0])? {
        set if set.kind == SequenceKind::Set => {
            let new = (!ops::contains(&given[0], &given[1])?).then(|| given[1].clone());
            set.values_mut().extend(new);
            Ok(Value::Nothing)
        }
        _ => Err(not_for(&given[0])),
    }),
    native(&["method.insert"], "self, at, item", |machine, given| {
        let (list, at) = (machine.list_to_change(&given[0])?, given[1].whole()?);
        let length = list.len() as i64;
        list.values_mut().insert(if at < 0 { at + length } else { at }.clamp(0, length) as usize, given[2].clone());
        Ok(Value::Nothing)
    }),
    native(&["method.pop", "method.__delitem__"], "self, at=-1", pop),
    native(&["method.setdefault"], "self, key, default=None", |machine, given| {
        let Value::Mapping(entries) = &given[0] else { return Err(not_for(&given[0])) };
        machine.changed = true;
        let known = entries.borrow().find(&given[1]);
        Ok(known.unwrap_or_else(|| {
            entries.borrow_mut().put(None, given[1].clone(), given[2].clone());
            given[2].clone()
        }))
    }),
    native(&["method.update"], "self, other", |machine, given| {
        machine.changed = true;
        for (key, value) in machine.entries(&given[1])? {
            ops::store(statproof_core::Indexing::Wrapping, &given[0], &[key], &value)?;
        }
        Ok(Value::Nothing)
    }),
];

fn on_text(given: &Given, apply: impl Fn(&str) -> Value) -> Eval {
    ops::each(&given[0], &mut |text| if text.is_missing() { Ok(text.clone()) } else { Ok(apply(&text.name()?)) })
}

fn occurrences(machine: &mut Machine, given: &Given) -> Eval<Vec<usize>> {
    let Value::Sequence(items) = &given[0] else { return Err(not_for(&given[0])) };
    machine.spend(items.len())?;
    Ok(items.positions(|item| equal(item, &given[1]).unwrap_or(false)))
}

fn first_occurrence(machine: &mut Machine, given: &Given) -> Eval<usize> {
    let absent = || Stop::raise("ValueError", format!("{} is not in the list", given[1].literal()));
    occurrences(machine, given)?.first().copied().ok_or_else(absent)
}

fn pop(machine: &mut Machine, given: &Given) -> Eval {
    let indexing = statproof_core::Indexing::Wrapping;
    let item = ops::index(indexing, &given[0], std::slice::from_ref(&given[1]))?;
    machine.changed = true;
    match &given[0] {
        Value::Mapping(entries) => {
            machine.spend(entries.borrow().len())?;
            let known = entries.borrow().position(&given[1]);
            known.into_iter().for_each(|at| entries.borrow_mut().remove(at));
        }
        Value::Table(table) => table.columns.borrow_mut().retain(|(name, _)| Some(name.as_str()) != given[1].as_text()),
        other => {
            let list = machine.list_to_change(other)?;
            let at = given[1].whole()?.rem_euclid(list.len() as i64);
            list.values_mut().remove(at as usize);
        }
    }
    Ok(item)
}
