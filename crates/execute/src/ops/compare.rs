//! Equality and order.

use std::cell::{Cell, RefCell};
use std::cmp::Ordering;
use std::rc::Rc;

use statproof_core::{Operator, SequenceKind, Values};

use super::{Rules, each, exact};
use crate::fault::{Cause, Eval, Kind, Stop};
use crate::value::{Entries, Labels, MAX_CONTAINERS, Value};

/// Contracts speak of real numbers. Floats that agree this closely may stand for equal reals.
const ROUNDING: f64 = 1e-9;
/// A container that holds itself would otherwise be compared for ever.
const MAX_DEPTH: usize = 20_000;

pub(crate) fn is_comparison(operator: Operator) -> bool {
    use Operator::*;
    matches!(operator, Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual)
}

pub(crate) fn satisfies(operator: Operator, ordering: Ordering) -> bool {
    match operator {
        Operator::Equal => ordering.is_eq(),
        Operator::Less => ordering.is_lt(),
        Operator::LessEqual => ordering.is_le(),
        Operator::Greater => ordering.is_gt(),
        Operator::GreaterEqual => ordering.is_ge(),
        _ => ordering.is_ne(),
    }
}

#[inline]
pub(crate) fn compare(rules: Rules, operator: Operator, left: &Value, right: &Value) -> Eval {
    if let (Value::Int(a), Value::Int(b)) = (left, right) {
        return Ok(Value::Bool(satisfies(operator, a.cmp(b))));
    }
    let is_float = |value: &Value| matches!(value, Value::Real(_) | Value::PValue(..));
    if let (Some(x), Some(y), true) = (left.as_real(), right.as_real(), is_float(left) || is_float(right)) {
        return Ok(match x.partial_cmp(&y) {
            Some(ordering) if rules.forgiving && ordering.is_ne() && is_near(x, y) => Value::Unsettled,
            Some(ordering) => Value::Bool(satisfies(operator, ordering)),
            None if rules.values == Values::Vectors => Value::Real(f64::NAN),
            None => Value::Bool(operator == Operator::NotEqual),
        });
    }
    if rules.values == Values::Vectors {
        if left.is_missing() || right.is_missing() {
            return Ok(Value::Real(f64::NAN));
        }
        let is_order = !matches!(operator, Operator::Equal | Operator::NotEqual);
        let texts = [left, right].iter().filter(|side| matches!(side, Value::Text(_))).count();
        if texts == 1 || texts == 2 && is_order {
            return Ok(Value::Bool(satisfies(
                operator,
                statproof_core::collate(&left.as_r_text(), &right.as_r_text()),
            )));
        }
    }
    if !matches!(operator, Operator::Equal | Operator::NotEqual) {
        return Ok(Value::Bool(satisfies(operator, order(left, right)?)));
    }
    let same = equal(left, right)?;
    if !same && rules.forgiving && alike(left, right, true, MAX_DEPTH, &Cell::new(MAX_CONTAINERS))? {
        return Ok(Value::Unsettled);
    }
    Ok(Value::Bool(same == (operator == Operator::Equal)))
}

fn is_near(x: f64, y: f64) -> bool {
    (x - y).abs() <= ROUNDING * x.abs().max(y.abs()).max(1e-3) && (x - y).is_finite()
}

impl Value {
    /// As R turns a value into text: a whole number has no point.
    pub fn as_r_text(&self) -> String {
        match self {
            Self::Nothing => "NA".into(),
            Self::Real(x) | Self::PValue(x, _) => crate::library::number_text(*x, 15),
            Self::Bool(truth) => truth.to_string().to_uppercase(),
            _ => self.show(),
        }
    }
}

pub(crate) fn equal(left: &Value, right: &Value) -> Eval<bool> {
    alike(left, right, false, MAX_DEPTH, &Cell::new(MAX_CONTAINERS))
}

/// With `loosely`, floats may differ by rounding and statements that are not settled match anything.
fn alike(left: &Value, right: &Value, loosely: bool, depth: usize, containers: &Cell<usize>) -> Eval<bool> {
    let all = |a: Vec<Value>, b: Vec<Value>| -> Eval<bool> {
        if depth == 0 || containers.get() == 0 {
            return Err(Stop::new(Cause::Limit, "values are too large or too deeply nested to compare"));
        }
        containers.update(|left| left - 1);
        let mut same = a.len() == b.len();
        for (x, y) in a.iter().zip(&b) {
            same = same && alike(x, y, loosely, depth - 1, containers)?;
        }
        Ok(same)
    };
    Ok(match (left, right) {
        (Value::Int(a), Value::Int(b)) => a == b,
        (Value::Text(a), Value::Text(b)) => a == b,
        (Value::Big(_), Value::Big(_) | Value::Int(_)) | (Value::Int(_), Value::Big(_)) => exact(left) == exact(right),
        _ if let (Some(x), Some(y)) = (left.as_real(), right.as_real()) => x == y || loosely && is_near(x, y),
        (Value::Nothing, Value::Nothing) => true,
        (odd @ (Value::Opaque(_) | Value::Hole(_) | Value::Traced(_)), _)
        | (_, odd @ (Value::Opaque(_) | Value::Hole(_) | Value::Traced(_))) => {
            return Err(Stop::expected(Kind::Number, odd));
        }
        (Value::Unsettled, _) | (_, Value::Unsettled) => loosely,
        (Value::Sequence(a), Value::Sequence(b)) if a.kind == SequenceKind::Set && b.kind == SequenceKind::Set => {
            a.len() == b.len() && a.values().iter().all(|item| contains(right, item).unwrap_or(false))
        }
        (Value::Sequence(a), Value::Sequence(b)) => {
            let clash = matches!(
                (a.kind, b.kind),
                (SequenceKind::List, SequenceKind::Tuple)
                    | (SequenceKind::Tuple, SequenceKind::List)
                    | (SequenceKind::Set, _)
                    | (_, SequenceKind::Set)
            );
            !clash && all(a.values(), b.values())?
        }
        (Value::Data(a), Value::Data(b)) if a.name.is_empty() && b.name.is_empty() => {
            let matching = a.fields.borrow().iter().filter_map(|(name, _)| b.field(name)).collect();
            all(a.values(), matching)?
        }
        (Value::Data(a), Value::Data(b)) => a.name == b.name && all(a.values(), b.values())?,
        (Value::Mapping(a), Value::Mapping(b)) => {
            let (a, b) = (a.borrow(), b.borrow());
            let matching = a.iter().filter_map(|(key, _)| b.find(key)).collect();
            a.len() == b.len() && all(a.iter().map(|(_, value)| value.clone()).collect(), matching)?
        }
        (Value::Library(a), Value::Library(b)) => a.path == b.path,
        (Value::Function(a), Value::Function(b)) => Rc::ptr_eq(&a.code, &b.code),
        (Value::Population(a), Value::Population(b)) => a == b,
        (Value::Quantity(a), Value::Quantity(b)) => a == b,
        (Value::Hypothesis(a), Value::Hypothesis(b)) => a.statement == b.statement,
        _ => false,
    })
}

/// A total order, in which NaN comes last.
pub(crate) fn order(left: &Value, right: &Value) -> Eval<Ordering> {
    let by_items = |a: Vec<Value>, b: Vec<Value>| {
        for (x, y) in a.iter().zip(&b) {
            if !equal(x, y)? {
                return order(x, y);
            }
        }
        Ok(a.len().cmp(&b.len()))
    };
    Ok(match (left, right) {
        (Value::Int(a), Value::Int(b)) => a.cmp(b),
        (Value::Text(a), Value::Text(b)) => a.cmp(b),
        (Value::Big(_), Value::Big(_) | Value::Int(_)) | (Value::Int(_), Value::Big(_)) => {
            exact(left).cmp(&exact(right))
        }
        _ if let (Some(x), Some(y)) = (left.as_real(), right.as_real()) => {
            x.partial_cmp(&y).unwrap_or_else(|| x.is_nan().cmp(&y.is_nan()))
        }
        (Value::Sequence(a), Value::Sequence(b)) if a.kind != SequenceKind::Set => by_items(a.values(), b.values())?,
        (Value::Data(a), Value::Data(b)) if a.name == b.name => by_items(a.values(), b.values())?,
        (Value::Nothing, Value::Text(_)) => Ordering::Greater,
        (Value::Text(_), Value::Nothing) => Ordering::Less,
        (odd @ (Value::Opaque(_) | Value::Hole(_) | Value::Traced(_)), _)
        | (_, odd @ (Value::Opaque(_) | Value::Hole(_) | Value::Traced(_))) => {
            return Err(Stop::expected(Kind::Number, odd));
        }
        _ => return Err(Stop::unsupported(format!("a comparison of {} with {}", left.describe(), right.describe()))),
    })
}

/// The positions of the keys in sorted order; equal ones keep theirs.
pub(crate) fn sorting(keys: &[Value], reverse: bool) -> Eval<Vec<usize>> {
    // Keys that can all be ordered against one of them are of one kind, so the order below is total.
    keys.iter().try_for_each(|key| order(key, &keys[0]).map(drop))?;
    let mut positions: Vec<usize> = (0..keys.len()).collect();
    let compare = |a: usize, b: usize| order(&keys[a], &keys[b]).unwrap_or(Ordering::Equal);
    positions.sort_by(|&a, &b| if reverse { compare(b, a) } else { compare(a, b) });
    Ok(positions)
}

pub(crate) fn contains(container: &Value, item: &Value) -> Eval<bool> {
    Ok(match (container, item) {
        (Value::Sequence(sequence), _) => {
            for known in sequence.items().iter() {
                if equal(&known, item)? {
                    return Ok(true);
                }
            }
            false
        }
        (Value::Mapping(entries), _) => entries.borrow().find(item).is_some(),
        (Value::Table(table), _) => item.as_text().is_some_and(|name| table.find(name).is_some()),
        (Value::Text(text), Value::Text(part)) => text.contains(part.as_str()),
        _ if container.as_real().is_some() => equal(container, item)?,
        _ => return Err(Stop::expected(Kind::Sequence, container)),
    })
}

/// Whether each item is in the container.
pub(crate) fn each_among(items: &Value, container: &Value) -> Eval {
    let is_scalar = |value: &Value| value.is_missing() || value.as_real().is_some() || matches!(value, Value::Text(_));
    let among = match container {
        Value::Sequence(among) if among.items().iter().all(|it| is_scalar(&it)) => {
            Some(Entries::of_keys(among.values()))
        }
        _ => None,
    };
    each(items, &mut |item| match &among {
        Some(among) if is_scalar(item) => Ok(Value::Bool(among.position(item).is_some())),
        _ => contains(container, item).map(Value::Bool),
    })
}

/// Later entries replace earlier ones of the same key.
pub(crate) fn mapping_of(pairs: impl Iterator<Item = (Value, Value)>) -> Eval {
    Ok(Value::Mapping(Rc::new(RefCell::new(pairs.collect()))))
}

/// The truth of a clause, which in R may be a vector.
pub(crate) fn all_true(value: &Value) -> Eval<bool> {
    match value {
        Value::Sequence(array) if array.is_array() => {
            array.values().iter().try_fold(true, |all, it| Ok(all && all_true(it)?))
        }
        Value::Unsettled => Ok(true),
        _ => Ok(!value.is_missing() && value.truth()?),
    }
}

/// pandas matches rows by label, which is the same as by position only where the labels agree.
pub(crate) fn require_aligned(left: Option<&Labels>, right: Option<&Labels>) -> Eval<()> {
    match (left, right) {
        (Some(a), Some(b))
            if !Rc::ptr_eq(a, b) && a.iter().zip(b.iter()).any(|(x, y)| !equal(x, y).unwrap_or(false)) =>
        {
            Err(Stop::unsupported("an operation that aligns two columns whose row labels differ"))
        }
        _ => Ok(()),
    }
}
