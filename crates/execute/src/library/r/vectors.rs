//! Vectors and lists.

use std::cmp::Ordering;

use statproof_core::{Operator, SequenceKind};

use super::factors::collate;
use super::{NA, dots, entries, is_list, named, vector};
use crate::fault::{Eval, Stop};
use crate::library::frames::column_of;
use crate::library::numbers::{extreme, like, quantile};
use crate::library::{Given, Native, native, not_for};
use crate::machine::Machine;
use crate::ops::{self, each};
use crate::value::{Entries, Sequence, Value};

pub(super) static NATIVES: &[Native] = &[
    native(&["r.c"], "...", |machine, given| machine.concatenate(dots(given, &["use.names"]))),
    native(&["r.list"], "...", |_, given| Ok(named(SequenceKind::List, dots(given, &[])))),
    native(&["r.append"], "x, values", |machine, given| {
        machine.concatenate(given.all().iter().map(|part| (Value::text(""), part.clone())).collect())
    }),
    native(&["r.unlist"], "x, use.names=TRUE", |machine, given| {
        let mut flat = given[0].clone();
        while matches!(&flat, Value::Table(_)) || matches!(&flat, Value::Sequence(items) if !items.is_array()) {
            let parts = entries(&flat);
            if let Some((_, object)) =
                parts.iter().find(|it| is_list(&it.1) && !matches!(it.1, Value::Sequence(_) | Value::Table(_)))
            {
                return Err(not_for(object));
            }
            flat = machine.concatenate(parts)?;
        }
        Ok(if given[1].truth()? { flat } else { vector(&flat).labelled(None).into() })
    }),
    native(&["r.compact"], ".x", |_, given| {
        let items = vector(&given[0]);
        Ok(items.select(&items.positions(|item| !item.is_nothing())).into())
    }),
    native(&["r.:"], "from, to", |machine, given| machine.steps(&given[0], &given[1], &Value::Nothing)),
    native(&["r.seq"], "from, to, by=NULL", |machine, given| machine.steps(&given[0], &given[1], &given[2])),
    native(&["r.seq"], "from, to, *, length.out", |machine, given| {
        let (from, to, count) = (given[0].real()?, given[1].real()?, size(&given[2])?);
        machine.reserve(count)?;
        let step = (to - from) / (count.max(2) - 1) as f64;
        Ok(Value::reals(
            (0..count).map(|at| if at > 0 && at + 1 == count { to } else { from + at as f64 * step }).collect(),
        ))
    }),
    native(&["r.seq"], "from", |machine, given| match &given[0] {
        Value::Sequence(items) if items.len() != 1 => machine.first_numbers(items.len()),
        last => machine.steps(&Value::Int(1), last, &Value::Nothing),
    }),
    native(&["r.seq_len"], "length.out", |machine, given| machine.first_numbers(size(&given[0])?)),
    native(&["r.seq_along"], "along.with", |machine, given| machine.first_numbers(vector(&given[0]).len())),
    // Those of several vectors that are gone through together.
    native(&["r..positions"], "...", |machine, given| {
        let lengths: Vec<usize> = dots(given, &[]).iter().map(|it| vector(&it.1).len()).collect();
        if lengths.iter().any(|&length| length != lengths[0]) {
            return Err(Stop::unsupported("vectors of different lengths, which R recycles"));
        }
        machine.first_numbers(lengths.first().copied().unwrap_or(0))
    }),
    native(&["r..position"], "x", |_, given| Ok(given[0].clone())),
    native(&["r..selector"], "x", |_, given| {
        given[0].sole_item().unwrap_or(given[0].clone()).as_text().map(Value::text).ok_or_else(|| not_for(&given[0]))
    }),
    native(&["r.isTRUE", "r.isFALSE"], "x", |_, given| {
        let wanted = given.path.ends_with("TRUE");
        Ok(Value::Bool(matches!(vector(&given[0]).values()[..], [Value::Bool(truth)] if truth == wanted)))
    }),
    native(&["r.rep"], "x, times=1, *, each=1, length.out=NULL", repeat),
    native(&["r.numeric", "r.integer", "r.character", "r.logical"], "length=0", |machine, given| {
        machine.blank(&given.path[2..], &given[0])
    }),
    native(&["r.vector"], "mode='logical', length=0", |machine, given| machine.blank(&given[0].name()?, &given[1])),
    native(&["r.names"], "x", |machine, given| match &given[0] {
        Value::Table(table) => machine.column_names(table).map(Value::array),
        Value::Outcome(_) => Err(not_for(&given[0])),
        other => Ok(vector(other).labels().map_or(Value::Nothing, |names| Value::array(names.to_vec()))),
    }),
    native(&["r.names<-"], "x, value", |_, given| with_names(&given[0], &given[1])),
    native(&["r.setNames", "r.set_names", "r..named"], "object, nm", |_, given| with_names(&given[0], &given[1])),
    native(&["r.set_names"], "x", |_, given| with_names(&given[0], &given[0])),
    native(&["r.unname", "r.as.vector"], "x", |_, given| match &given[0] {
        Value::Sequence(items) => {
            Ok(if given.path.ends_with("unname") { Sequence::clone(items) } else { vector(&given[0]) }
                .labelled(None)
                .into())
        }
        other => Ok(other.clone()),
    }),
    // The names that `sapply` gives its results: those of its input, or else the input's own texts.
    native(&["r..labels"], "x", |_, given| {
        let items = vector(&given[0]);
        let is_text = items.is_array() && items.get(0).is_some_and(|item| item.as_text().is_some());
        Ok(match items.labels() {
            Some(names) => Value::array(names.to_vec()),
            None if is_text => items.into(),
            None => Value::Nothing,
        })
    }),
    native(&["r.as.list"], "x", |_, given| Ok(named(SequenceKind::List, entries(&given[0])))),
    native(&["r..may_be_omitted"], "x", |_, _| Ok(Value::Bool(false))),
    native(&["r..is_absent"], "x", |_, given| {
        Ok(Value::Bool(matches!(&given[0], Value::Library(it) if it.path == "r..absent")))
    }),
    // `combn(n, m)` chooses among the numbers up to `n`.
    native(&["r..choices"], "x", |machine, given| match given[0].real() {
        Ok(_) => machine.first_numbers(size(&given[0])?),
        Err(_) => Ok(given[0].clone()),
    }),
    native(&["r..combinations"], "x, m", |machine, given| {
        let items = vector(&given[0]);
        let chosen = machine.combinations(&items.values(), size(&given[1])?)?;
        Ok(Value::list(chosen.into_iter().map(|some| Value::sequence(items.kind, some)).collect()))
    }),
    native(&["r.xtfrm"], "x", |machine, given| {
        let items = vector(&given[0]);
        let sorted = machine.distinct(items.select(&ordering(std::slice::from_ref(&items), false)).values())?;
        let position = finder(&sorted);
        each(&given[0], &mut |item| Ok(position(item).filter(|_| !item.is_missing()).map_or(NA, Value::count)))
    }),
    native(&["r.p.adjust"], "p, method", |_, given| {
        if given[1].as_text() == Some("none") { Ok(given[0].clone()) } else { Err(not_for(&given[1])) }
    }),
    native(&["r.is.null"], "x", |_, given| Ok(Value::Bool(given[0].is_nothing()))),
    native(&["r.is.numeric", "r.is.character"], "x", |_, given| {
        let items = vector(&given[0]);
        let fits = |item: Value| match item {
            Value::Text(_) => given.path.ends_with("character"),
            Value::Bool(_) => false,
            _ => given.path.ends_with("numeric") || item.is_missing(),
        };
        Ok(Value::Bool(
            items.is_array() && items.levels.is_none() && !is_list(&given[0]) && items.values().into_iter().all(fits),
        ))
    }),
    native(&["r.is.finite"], "x", |_, given| {
        each(&given[0], &mut |x| Ok(Value::Bool(x.as_real().is_some_and(f64::is_finite))))
    }),
    native(&["r.as.logical"], "x", |_, given| {
        each(&given[0], &mut |x| x.real().map(|x| if x.is_nan() { NA } else { Value::Bool(x != 0.0) }))
    }),
    native(&["r.sign"], "x", |_, given| {
        each(&given[0], &mut |x| x.real().map(|x| Value::Real(if x == 0.0 { x } else { x.signum() })))
    }),
    native(&["r.signif"], "x, digits=6", |_, given| {
        let digits = size(&given[1])?.clamp(1, 22) - 1;
        each(&given[0], &mut |x| {
            x.real().map(|number| like(x, format!("{number:.digits$e}").parse().unwrap_or(number)))
        })
    }),
    native(&["r.choose"], "n, k", |_, given| {
        let (n, k) = (given[0].real()?, size(&given[1])?.min(2_000));
        Ok(Value::Real((0..k).fold(1.0, |ways, at| ways * (n - at as f64) / (at + 1) as f64).round()))
    }),
    native(&["r.which"], "x", |_, given| {
        let flags = vector(&given[0]);
        let set = flags.positions(|flag| matches!(flag, Value::Bool(true)));
        Ok(Sequence::clone(&*ranks(&set).sample()?).labelled(flags.select(&set).labels).into())
    }),
    native(&["r.rev"], "x", |_, given| {
        let items = vector(&given[0]);
        Ok(items.select(&(0..items.len()).rev().collect::<Vec<_>>()).into())
    }),
    native(&["r.sort"], "x, decreasing=FALSE", |_, given| {
        let items = vector(&given[0]);
        let mut positions = ordering(std::slice::from_ref(&items), given[1].truth()?);
        positions.retain(|&at| items.get(at).is_some_and(|item| !item.is_missing()));
        Ok(items.select(&positions).into())
    }),
    native(&["r.order"], "..., decreasing=FALSE", |_, given| {
        let keys: Vec<Sequence> = dots(given, &[]).iter().map(|it| vector(&it.1)).collect();
        Ok(ranks(&ordering(&keys, given.flag("decreasing"))))
    }),
    native(&["r.unique"], "x", |machine, given| match &given[0] {
        Value::Table(_) => Err(not_for(&given[0])),
        items => Ok(column_of(machine.distinct(vector(items).values())?).with_levels(vector(items).levels).into()),
    }),
    native(&["r.setdiff", "r.intersect"], "x, y", |machine, given| {
        let mut items = machine.distinct(vector(&given[0]).values())?;
        let position = finder(&machine.iterate(&vector(&given[1]).into())?);
        items.retain(|item| position(item).is_some() == given.path.ends_with("intersect"));
        Ok(Value::array(items))
    }),
    native(&["r.union"], "x, y", |machine, given| {
        machine.distinct([vector(&given[0]).values(), vector(&given[1]).values()].concat()).map(Value::array)
    }),
    native(&["r.match"], "x, table", |machine, given| {
        let position = finder(&machine.iterate(&vector(&given[1]).into())?);
        each(&given[0], &mut |item| Ok(position(item).map_or(NA, |at| Value::count(at + 1))))
    }),
    native(&["r.cumsum"], "x", |machine, given| {
        Ok(named_like(&given[0], &machine.accumulate_by(&given[0], Operator::Add)?))
    }),
    native(&["r.cummin", "r.cummax"], "x", |machine, given| {
        Ok(named_like(
            &given[0],
            &machine.accumulate(&given[0], &mut |_, a, b| extreme(given.path.ends_with("min"), a, b))?,
        ))
    }),
    native(&["r.diff"], "x", |_, given| {
        Ok(Value::reals(vector(&given[0]).reals()?.windows(2).map(|it| it[1] - it[0]).collect()))
    }),
    native(&["r.range", "r.IQR"], "x, *, na.rm=FALSE", |_, given| {
        let mut values = vector(&given[0]).reals()?;
        values.retain(|x| !(x.is_nan() && given.flag("na.rm")));
        let at = |level: f64| quantile(values.clone(), level);
        Ok(if given.path.ends_with("IQR") {
            Value::Real(at(0.75) - at(0.25))
        } else {
            Value::reals(vec![at(0.0), at(1.0)])
        })
    }),
    native(&["r.scale"], "x", |_, given| {
        let values =
            Some(&given[0]).filter(|x| !is_list(x) && super::cells(x).is_none()).ok_or_else(|| not_for(&given[0]))?;
        let present: Vec<f64> = vector(values).reals()?.into_iter().filter(|x| !x.is_nan()).collect();
        let centre = crate::library::mean(&present);
        let spread = (present.iter().map(|x| (x - centre).powi(2)).sum::<f64>() / (present.len() as f64 - 1.0)).sqrt();
        each(values, &mut |x| Ok(Value::Real((x.real()? - centre) / spread)))
    }),
    native(&["r.log"], "x, base", |_, given| {
        let unit = given[1].real()?.log2();
        each(&given[0], &mut |x| Ok(Value::Real(x.real()?.log2() / unit)))
    }),
    native(&["r.duplicated"], "x", |_, given| {
        let items =
            Some(&given[0]).filter(|x| !is_list(x)).map(|x| vector(x).values()).ok_or_else(|| not_for(&given[0]))?;
        let mut seen = rustc_hash::FxHashSet::default();
        Ok(Value::array(items.iter().map(|item| Value::Bool(!seen.insert(item.as_r_text()))).collect()))
    }),
    native(&["r.is.data.frame"], "x", |_, given| Ok(Value::Bool(matches!(given[0], Value::Table(_))))),
];

pub(super) fn size(value: &Value) -> Eval<usize> {
    usize::try_from(value.real()? as i64).map_err(|_| Stop::raise("error", "a length cannot be negative"))
}

/// Finds values among these items, as `match` does: a number is also found as its text.
pub(super) fn finder(items: &[Value]) -> impl Fn(&Value) -> Option<usize> + use<> {
    let text = |item: &Value| Value::text(item.as_r_text());
    let (values, texts) = (Entries::of_keys(items.to_vec()), Entries::of_keys(items.iter().map(text)));
    move |wanted| values.position(wanted).or_else(|| texts.position(&text(wanted)))
}

/// `%in%` of two vectors, which also matches missing values; `None` for any other operands.
pub(crate) fn among(items: &Value, table: &Value) -> Option<Eval> {
    if is_list(items) || is_list(table) {
        return None;
    }
    let position = finder(&vector(table).values());
    Some(each(items, &mut |item| Ok(Value::Bool(position(item).is_some()))))
}

fn named_like(model: &Value, items: &Value) -> Value {
    vector(items).labelled(vector(model).labels).into()
}

/// Positions as R counts them.
fn ranks(positions: &[usize]) -> Value {
    Value::array(positions.iter().map(|at| Value::count(at + 1)).collect())
}

/// Missing values come last in both directions, and ties keep their order.
pub(super) fn ordering(keys: &[Sequence], decreasing: bool) -> Vec<usize> {
    let columns: Vec<Vec<Value>> = keys.iter().map(super::factors::codes).collect();
    let mut positions: Vec<usize> = (0..columns.iter().map(Vec::len).min().unwrap_or(0)).collect();
    positions.sort_by(|&a, &b| {
        let by_column = columns.iter().map(|column| match (&column[a], &column[b]) {
            (x, y) if x.is_missing() || y.is_missing() => x.is_missing().cmp(&y.is_missing()),
            (x, y) if decreasing => collate(y, x),
            (x, y) => collate(x, y),
        });
        by_column.fold(Ordering::Equal, Ordering::then)
    });
    positions
}

pub(super) fn with_names(object: &Value, names: &Value) -> Eval {
    let mut labels: Vec<Value> = vector(names).values().iter().map(|name| Value::text(name.as_r_text())).collect();
    if let Value::Table(table) = object {
        let table = crate::value::Table::clone(table);
        table.columns.borrow_mut().iter_mut().zip(labels).for_each(|(column, name)| column.0 = name.show().into());
        return Ok(table.into());
    }
    let items = vector(object);
    labels.resize(items.len(), Value::text(""));
    Ok(items.labelled((!names.is_nothing()).then(|| labels.into())).into())
}

fn repeat(machine: &mut Machine, given: &Given) -> Eval {
    let (items, times, each) = (vector(&given[0]), vector(&given[1]).values(), size(&given[2])?);
    let (mut positions, mut rounds) = (Vec::new(), 1);
    for at in 0..items.len() {
        let count = if times.len() == 1 { each } else { size(times.get(at).ok_or_else(|| not_for(&given[1]))?)? };
        machine.reserve(positions.len().saturating_add(count))?;
        positions.extend(std::iter::repeat_n(at, count));
    }
    if let [times] = &times[..] {
        rounds = size(times)?;
    }
    let length = if given[3].is_nothing() { positions.len().saturating_mul(rounds) } else { size(&given[3])? };
    machine.reserve(length)?;
    Ok(items.select(&positions.into_iter().cycle().take(length).collect::<Vec<_>>()).into())
}

impl Machine<'_> {
    /// `c(...)`: a list if a part is one, and text if an item is.
    pub(super) fn concatenate(&mut self, mut parts: Vec<(Value, Value)>) -> Eval {
        parts.retain(|part| !part.1.is_nothing());
        if let Some((_, unknown)) = parts.iter().find(|part| matches!(part.1, Value::Opaque(_) | Value::Hole(_))) {
            return Err(not_for(unknown));
        }
        let mut all = Vec::new();
        for (outer, part) in &parts {
            let items = entries(part);
            self.reserve(4 * items.len())?;
            let (outer, is_alone) = (outer.as_text().unwrap_or_default(), items.len() == 1);
            all.extend(items.into_iter().enumerate().map(|(at, (inner, item))| match inner.as_text() {
                _ if outer.is_empty() => (inner, item),
                Some("") if is_alone => (Value::text(outer), item),
                Some("") => (Value::text(format!("{outer}{}", at + 1)), item),
                _ => (Value::text(format!("{outer}.{}", inner.show())), item),
            }));
        }
        if parts
            .iter()
            .any(|part| matches!(&part.1, Value::Sequence(_) | Value::Table(_) | Value::Outcome(_)) && is_list(&part.1))
        {
            return Ok(named(SequenceKind::List, all));
        }
        if all.iter().any(|it| matches!(it.1, Value::Text(_))) {
            all.iter_mut().filter(|it| !it.1.is_missing()).for_each(|it| it.1 = Value::text(it.1.as_r_text()));
        } else if all.iter().any(|it| !matches!(it.1, Value::Bool(_)) && it.1.as_real().is_some_and(|x| !x.is_nan())) {
            all.iter_mut().for_each(|it| {
                if let Value::Bool(truth) = it.1 {
                    it.1 = Value::Int(truth.into());
                }
            });
        }
        Ok(if parts.is_empty() { Value::Nothing } else { named(SequenceKind::Array, all) })
    }

    fn first_numbers(&mut self, count: usize) -> Eval {
        self.reserve(count)?;
        Ok(Value::array((1..=count).map(Value::count).collect()))
    }

    /// Both ends count, and without a step it goes down where it must.
    fn steps(&mut self, from: &Value, to: &Value, by: &Value) -> Eval {
        let distance = to.real()? - from.real()?;
        let by = if by.is_nothing() { Value::Int(if distance < 0.0 { -1 } else { 1 }) } else { by.clone() };
        let last = if distance == 0.0 { 0.0 } else { (distance / by.real()? + 1e-10).floor() };
        if last.is_nan() || last < 0.0 {
            return Err(Stop::raise("error", "this sequence never reaches its end"));
        }
        self.reserve((last as usize).saturating_add(1))?;
        let rules = ops::Rules::of(self.language, false);
        let item = |at| {
            ops::binary(rules, Operator::Add, from, &ops::binary(rules, Operator::Multiply, &by, &Value::count(at))?)
        };
        (0..=last as usize).map(item).collect::<Eval<_>>().map(Value::array)
    }

    fn blank(&mut self, mode: &str, length: &Value) -> Eval {
        let length = size(length)?;
        self.reserve(length)?;
        Ok(match mode {
            "list" => Value::list(vec![Value::Nothing; length]),
            "character" => Value::array(vec![Value::text(""); length]),
            "logical" => Value::array(vec![Value::Bool(false); length]),
            _ => Value::array(vec![Value::Int(0); length]),
        })
    }
}
