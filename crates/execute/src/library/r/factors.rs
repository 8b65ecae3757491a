//! Factors, and the order of groups.

use std::cmp::Ordering;

use statproof_core::SequenceKind;

use super::vectors::finder;
use super::{NA, is_list, named, vector};
use crate::fault::{Eval, Stop};
use crate::library::frames::{column_of, select_rows};
use crate::library::numbers::like;
use crate::library::text::formatted;
use crate::library::{Given, Native, native, not_for};
use crate::machine::Machine;
use crate::value::{Items, Sequence, Table, Value, split};

const MAX_COMBINATIONS: usize = 100_000;

pub(super) static NATIVES: &[Native] = &[
    native(&["r.factor", "r.ordered"], "x, levels=NULL, labels=NULL, ordered=FALSE", |machine, given| {
        machine.spend(vector(&given[1]).len())?;
        factor(&given[0], &given[1], &given[2]).map(Value::from)
    }),
    native(&["r.as.factor"], "x", |_, given| as_factor(&given[0]).map(Value::from)),
    native(&["r.droplevels"], "x", |_, given| match &given[0] {
        Value::Table(table) => refactored(table, |column| column.levels.is_some()).map(Value::from),
        other => factor(other, &Value::Nothing, &Value::Nothing).map(Value::from),
    }),
    native(&["r.levels<-"], "x, value", |_, given| {
        let levels = vector(&given[0]).levels.filter(|_| !is_list(&given[1])).ok_or_else(|| not_for(&given[1]))?;
        factor(&given[0], &Value::array(levels.to_vec()), &given[1]).map(Value::from)
    }),
    native(&["r.fct_relevel"], ".f, ...", |_, given| {
        let items = as_factor(&given[0])?;
        let mut levels = items.levels.as_deref().unwrap_or_default().to_vec();
        let first: Vec<Value> = given.rest().flat_map(|it| vector(it.1).values()).collect();
        if given.rest().any(|it| it.0.is_some()) || first.iter().any(|level| level.as_text().is_none()) {
            return Err(Stop::unsupported("it is given more than the names of levels"));
        }
        let position = finder(&first);
        levels.sort_by_key(|level| position(level).unwrap_or(usize::MAX));
        Ok(items.with_levels(Some(levels.into())).into())
    }),
    native(&["r.cut"], "x, breaks, labels=NULL, include.lowest=FALSE, right=TRUE", cut),
    native(&["r.interaction"], "..., drop=FALSE", |_, given| {
        let keys: Vec<Sequence> = super::dots(given, &[]).iter().map(|it| vector(&it.1)).collect();
        let parts = combinations(&keys, given.flag("drop"))?;
        let mut labels = vec![NA; keys.iter().map(Sequence::len).max().unwrap_or(0)];
        parts.iter().for_each(|(level, rows)| rows.iter().for_each(|&row| labels[row] = level.clone()));
        Ok(column_of(labels).with_levels(Some(parts.into_iter().map(|it| it.0).collect())).into())
    }),
    native(&["r.is.factor"], "x", |_, given| Ok(Value::Bool(vector(&given[0]).levels.is_some()))),
    native(&["r.levels"], "x", |_, given| {
        Ok(vector(&given[0]).levels.map_or(Value::Nothing, |levels| Value::array(levels.to_vec())))
    }),
    native(&["r.nlevels"], "x", |_, given| Ok(Value::count(vector(&given[0]).levels.map_or(0, |levels| levels.len())))),
    native(&["r.relevel"], "x, ref", |_, given| {
        let mut items = vector(&given[0]);
        let mut levels = items.levels.as_deref().unwrap_or_default().to_vec();
        let first = finder(&levels)(&Value::text(given[1].name()?))
            .ok_or_else(|| Stop::raise("error", "`ref` must be a level of a factor"))?;
        levels[..=first].rotate_right(1);
        items.levels = Some(levels.into());
        Ok(items.into())
    }),
    native(&["r.fct_rev"], "f", |_, given| {
        let mut items = vector(&given[0]);
        let levels = match items.levels.as_deref() {
            Some(levels) => levels.to_vec(),
            None if items.values().iter().any(|item| item.as_text().is_none() && !item.is_missing()) => {
                return Err(Stop::raise("error", "`f` must be a factor or a vector of texts"));
            }
            None => by_level(&items)?.into_iter().map(|(level, _)| level).collect(),
        };
        items.levels = Some(levels.into_iter().rev().collect::<Vec<_>>().into());
        Ok(items.into())
    }),
    native(&["r.as.numeric", "r.as.double"], "x", |machine, given| {
        let items = vector(&given[0]);
        let number = |item: &Value| match item.sole_item().as_ref().unwrap_or(item) {
            Value::Text(text) => Ok(match text.trim().parse() {
                Ok(number) => Value::Real(number),
                Err(_) if matches!(text.trim(), "" | "NA") => NA,
                Err(_) => machine.warn("NAs introduced by coercion").map(|()| NA)?,
            }),
            Value::Nothing => Ok(NA),
            item => item.real().map(|x| like(item, x)),
        };
        let numbers = Items::Values(codes(&items).iter().map(number).collect::<Eval<_>>()?);
        let mut converted = items.with_items(numbers).labelled(None);
        (converted.kind, converted.levels) = (SequenceKind::Array, None);
        Ok(converted.into())
    }),
    native(&["r.split"], "x, f, drop=FALSE", |_, given| {
        let parts = match &given[1] {
            Value::Sequence(keys) if !keys.is_array() => {
                combinations(&keys.values().iter().map(vector).collect::<Vec<_>>(), given[2].truth()?)?
            }
            Value::Table(_) => {
                combinations(&vector(&given[1]).values().iter().map(vector).collect::<Vec<_>>(), given[2].truth()?)?
            }
            Value::Formula(_) | Value::Opaque(_) => return Err(not_for(&given[1])),
            key if given[2].truth()? => by_level(&vector(key))?,
            key => by_every_level(&vector(key))?,
        };
        parts_of(&given[0], parts)
    }),
    native(&["r.table"], "x", |_, given| {
        let count = |(level, rows): (Value, Vec<usize>)| (Value::text(level.as_r_text()), Value::count(rows.len()));
        Ok(named(SequenceKind::Array, by_every_level(&*given[0].sample()?)?.into_iter().map(count).collect()))
    }),
    native(&["r.table"], "x, y", |_, given| {
        let (rows, columns) = (by_every_level(&*given[0].sample()?)?, by_every_level(&*given[1].sample()?)?);
        let row = |(level, own): &(Value, Vec<usize>)| {
            let both =
                |other: &Vec<usize>| Value::count(other.iter().filter(|at| own.binary_search(at).is_ok()).count());
            let cells = columns.iter().map(|(level, other)| (Value::text(level.as_r_text()), both(other)));
            (Value::text(level.as_r_text()), named(SequenceKind::Array, cells.collect()))
        };
        Ok(named(SequenceKind::Array, rows.iter().map(row).collect()))
    }),
];

/// The order of R's usual locales: letters before their case, and the lower case first.
pub(super) fn collate(a: &Value, b: &Value) -> Ordering {
    match (a.as_real(), b.as_real()) {
        (Some(x), Some(y)) => x.total_cmp(&y),
        (None, None) => statproof_core::collate(&a.as_r_text(), &b.as_r_text()),
        (x, y) => y.is_some().cmp(&x.is_some()),
    }
}

/// The items, or for a factor the number of each one's level.
pub(super) fn codes(items: &Sequence) -> Vec<Value> {
    let Some(levels) = &items.levels else { return items.values() };
    let position = finder(levels);
    items.values().iter().map(|item| position(item).map_or(NA, |at| Value::count(at + 1))).collect()
}

/// The codes of a factor as a vector; `None` for any other value.
pub(crate) fn as_codes(value: &Value) -> Option<Value> {
    let Value::Sequence(items) = value else { return None };
    items.levels.as_ref().map(|_| Value::array(codes(items)))
}

/// The levels that occur, in R's order, each with its positions.
pub(crate) fn by_level(labels: &Sequence) -> Eval<Vec<(Value, Vec<usize>)>> {
    let mut parts = split(labels)?;
    match &labels.levels {
        Some(levels) => {
            let position = finder(levels);
            parts.sort_by_cached_key(|part| position(&part.0))
        }
        None => parts.sort_by(|a, b| collate(&a.0, &b.0)),
    }
    Ok(parts)
}

/// The same, with the levels of a factor that do not occur.
fn by_every_level(labels: &Sequence) -> Eval<Vec<(Value, Vec<usize>)>> {
    let parts = by_level(labels)?;
    let Some(levels) = labels.levels.as_deref() else { return Ok(parts) };
    let (position, mut all) =
        (finder(levels), levels.iter().map(|level| (level.clone(), Vec::new())).collect::<Vec<_>>());
    for (level, rows) in parts {
        position(&level).into_iter().for_each(|at| all[at].1.extend(&rows));
    }
    Ok(all)
}

pub(super) fn parts_of(whole: &Value, parts: Vec<(Value, Vec<usize>)>) -> Eval {
    let part = |(level, rows): (Value, Vec<usize>)| Ok((Value::text(level.as_r_text()), select_rows(whole, &rows)?));
    Ok(named(SequenceKind::List, parts.into_iter().map(part).collect::<Eval<_>>()?))
}

/// The combinations of levels as base R has them: the first key changes fastest, and a missing one is in none.
fn combinations(keys: &[Sequence], only_present: bool) -> Eval<Vec<(Value, Vec<usize>)>> {
    let Some((first, rest)) = keys.split_first() else { return Ok(Vec::new()) };
    let mut parts = by_every_level(first)?;
    for key in rest {
        let levels = by_every_level(key)?;
        if parts.len().saturating_mul(levels.len()) > MAX_COMBINATIONS {
            return Err(Stop::unsupported("so many combinations of levels"));
        }
        let both = |(inner, own): &(Value, Vec<usize>), (outer, rows): &(Value, Vec<usize>)| {
            let shared = own.iter().copied().filter(|row| rows.binary_search(row).is_ok());
            (Value::text(format!("{}.{}", inner.as_r_text(), outer.as_r_text())), shared.collect())
        };
        parts = levels.iter().flat_map(|outer| parts.iter().map(move |inner| both(inner, outer))).collect();
    }
    parts.retain(|part| !(only_present && part.1.is_empty()));
    Ok(parts)
}

/// The combinations that occur, as dplyr has them: the first key changes slowest, and a missing one comes last.
pub(super) fn crossed(keys: &[Sequence]) -> Eval<Vec<(Value, Vec<usize>)>> {
    // A made-up column learns here that it holds labels.
    keys.iter().try_for_each(|key| split(key).map(drop))?;
    let cells =
        |row: usize| keys.iter().map(move |key| key.get(row).filter(|it| !it.is_missing()).map(|it| it.as_r_text()));
    let label = |row: usize| cells(row).map(|it| it.unwrap_or("NA".into())).collect::<Vec<_>>().join(".");
    let order = super::vectors::ordering(keys, false);
    Ok(order
        .chunk_by(|&a, &b| cells(a).eq(cells(b)))
        .map(|rows| (Value::text(label(rows[0])), rows.to_vec()))
        .collect())
}

fn factor(values: &Value, levels: &Value, labels: &Value) -> Eval<Sequence> {
    if matches!(values, Value::Table(_)) {
        return Err(not_for(values));
    }
    let items = vector(values);
    vector(levels).values().iter().try_for_each(|level| crate::tables::require_labels(values, level))?;
    let mut levels = match levels {
        Value::Nothing => by_level(&items)?.into_iter().map(|part| part.0).collect(),
        levels => vector(levels).values(),
    };
    levels.retain(|level| !level.is_missing());
    let labels = if labels.is_nothing() { levels.clone() } else { vector(labels).values() };
    if labels.len() < levels.len() {
        return Err(Stop::unsupported(format!("it has {} labels for {} levels", labels.len(), levels.len())));
    }
    let mut labels: Vec<Value> = labels.iter().map(|label| Value::text(label.as_r_text())).collect();
    let position = finder(&levels);
    let label = |item: &Value| position(item).and_then(|at| labels.get(at).cloned()).unwrap_or(NA);
    let factor = items.with_items(Items::Values(items.values().iter().map(label).collect()));
    // Levels with one label become one.
    let mut seen = rustc_hash::FxHashSet::default();
    labels.retain(|label| seen.insert(label.as_r_text()));
    Ok(factor.with_levels(Some(labels.into())))
}

fn as_factor(values: &Value) -> Eval<Sequence> {
    let items = vector(values);
    if items.levels.is_some() { Ok(items) } else { factor(values, &Value::Nothing, &Value::Nothing) }
}

fn refactored(table: &Table, is_chosen: fn(&Sequence) -> bool) -> Eval<Table> {
    let changed = table.clone();
    for (name, column) in table.columns.borrow().iter().filter(|it| is_chosen(&it.1)) {
        changed
            .set(name.clone(), &factor(&Value::Sequence(column.clone()), &Value::Nothing, &Value::Nothing)?.into())?;
    }
    Ok(changed)
}

/// What `stringsAsFactors = TRUE` does.
pub(crate) fn texts_as_factors(table: &Table) -> Eval<Table> {
    refactored(table, |column| {
        let items = column.values();
        let is_text = |it: &Value| it.as_text().is_some();
        column.levels.is_none() && items.iter().any(is_text) && items.iter().all(|it| is_text(it) || it.is_missing())
    })
}

/// The operands of `<` and its like as positions among the levels, where one is a factor.
pub(crate) fn by_order_of_levels(left: &Value, right: &Value) -> Option<[Value; 2]> {
    let levels = |side: &Value| if let Value::Sequence(items) = side { items.levels.clone() } else { None };
    let levels = levels(left).or_else(|| levels(right))?;
    Some([left, right].map(|side| Value::array(codes(&vector(side).with_levels(Some(levels.clone()))))))
}

fn cut(_: &mut Machine, given: &Given) -> Eval {
    let (mut breaks, closes_ends, closes_right) = (vector(&given[1]).reals()?, given[3].truth()?, given[4].truth()?);
    breaks.sort_by(f64::total_cmp);
    let count = breaks.len().saturating_sub(1);
    let holds_low = |at: usize| !closes_right || closes_ends && at == 0;
    let holds_high = |at: usize| closes_right || closes_ends && at + 1 == count;
    let ends: Vec<String> = breaks
        .iter()
        .map(|&x| {
            if x.is_finite() { formatted(&Value::Real(x), ".3g") } else { format!("{:>4}", Value::Real(x).as_r_text()) }
        })
        .collect();
    let interval = |at: usize| {
        let (open, close) = (if holds_low(at) { '[' } else { '(' }, if holds_high(at) { ']' } else { ')' });
        Value::text(format!("{open}{},{}{close}", ends[at], ends[at + 1]))
    };
    let labels = if given[2].is_nothing() { (0..count).map(interval).collect() } else { vector(&given[2]).values() };
    if count == 0
        || labels.len() != count
        || matches!(given[2], Value::Bool(_))
        || ends.windows(2).any(|it| it[0] == it[1])
    {
        return Err(Stop::unsupported("it is not given distinct breaks, with a label for each interval"));
    }
    let holds = |x: f64, at: usize| {
        (x > breaks[at] || holds_low(at) && x == breaks[at])
            && (x < breaks[at + 1] || holds_high(at) && x == breaks[at + 1])
    };
    let position = |x: f64| (0..count).find(|&at| holds(x, at)).map_or(NA, Value::count);
    let positions = Value::array(vector(&given[0]).reals()?.into_iter().map(position).collect());
    factor(&positions, &Value::array((0..count).map(Value::count).collect()), &Value::array(labels)).map(Value::from)
}
