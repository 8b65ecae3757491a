//! Unary and binary operators, on numbers, sequences and statements about populations.

use statproof_core::{Language, Number, Operator, Rounding, SequenceKind, UnaryOperator, Values, ZeroDivisor};

use super::{MAX_LENGTH, compare, contains, each_among, equal, is_comparison, require_aligned};
use crate::fault::{Cause, Eval, Kind, Stop};
use crate::value::{Items, Quantity, Sequence, Statement, Value, symbol};

#[derive(Clone, Copy)]
pub(crate) struct Rules {
    pub values: Values,
    zero_divisor: ZeroDivisor,
    /// In a clause, a comparison that rounding could have decided is not settled.
    pub forgiving: bool,
}

impl Rules {
    pub fn of(language: &Language, forgiving: bool) -> Self {
        Self { values: language.values, zero_divisor: language.zero_divisor, forgiving }
    }

    /// For the items of an array, which are machine numbers.
    fn for_items(self) -> Self {
        if self.values == Values::Vectors { self } else { Self { zero_divisor: ZeroDivisor::RaisesIfWhole, ..self } }
    }

    /// For the rows of an array, which are recycled as vectors are.
    fn for_rows(self) -> Self {
        Self { values: Values::Vectors, zero_divisor: ZeroDivisor::NeverRaises, ..self }
    }

    /// Whether operators on arrays work item by item.
    fn broadcasts(self) -> bool {
        self.values != Values::Algebraic
    }
}

pub(crate) fn binary(rules: Rules, operator: Operator, left: &Value, right: &Value) -> Eval {
    if let (Some(x), Some(y)) = (left.as_real(), right.as_real()) {
        return numeric(rules, operator, (left, x), (right, y));
    }
    let is_array = |value: &Value| matches!(value, Value::Sequence(sequence) if sequence.is_array());
    match (operator, left, right) {
        (Operator::Is, ..) => Ok(Value::Bool(match (left, right) {
            (Value::Sequence(a), Value::Sequence(b)) => std::rc::Rc::ptr_eq(a, b),
            _ => equal(left, right)?,
        })),
        (_, opaque @ Value::Opaque(_), _) | (_, _, opaque @ Value::Opaque(_)) => Ok(opaque.clone()),
        (Operator::In, ..)
            if rules.values == Values::Vectors
                && !left.is_nothing()
                && let Some(found) = crate::library::among(left, right) =>
        {
            found
        }
        (Operator::In, Value::Sequence(_), _) if rules.values == Values::Vectors => each_among(left, right),
        (Operator::Less | Operator::LessEqual | Operator::Greater | Operator::GreaterEqual, ..)
            if let Some([left, right]) = crate::library::by_order_of_levels(left, right) =>
        {
            binary(rules, operator, &left, &right)
        }
        (Operator::In, ..) => contains(right, left).map(Value::Bool),
        (_, Value::Deferred(_), _) | (_, _, Value::Deferred(_)) => Ok(crate::library::defer(operator, left, right)),
        (Operator::Cons, _, Value::Sequence(rest)) => {
            Ok(Value::sequence(SequenceKind::Chain, [left.clone()].into_iter().chain(rest.values()).collect()))
        }
        _ if operator != Operator::Concatenate && rules.broadcasts() && (is_array(left) || is_array(right)) => {
            if matches!(operator, Operator::Equal | Operator::NotEqual) {
                crate::tables::require_labels(left, right)?;
            }
            if let Some(result) = on_reals(operator, left, right).or_else(|| on_labels(operator, left, right)) {
                return Ok(result);
            }
            pairwise(left, right, rules.values == Values::Vectors, &mut |a, b| match (a, b) {
                (Value::Sequence(_), _) | (_, Value::Sequence(_)) => binary(rules.for_rows(), operator, a, b),
                _ => binary(rules.for_items(), operator, a, b),
            })
        }
        (_, hole @ Value::Hole(_), other) | (_, other, hole @ Value::Hole(_)) => {
            Err(Stop::expected(kind_of(other), hole))
        }
        (_, Value::Unsettled | Value::Hypothesis(_), _) | (_, _, Value::Unsettled | Value::Hypothesis(_)) => {
            connect(operator, left, right)
        }
        (Operator::Equal, Value::Population(a), Value::Population(b)) => {
            Ok(Statement::Same((**a).clone(), (**b).clone()).into())
        }
        (Operator::NotEqual, Value::Population(a), Value::Population(b)) => {
            Ok(Statement::Same((**a).clone(), (**b).clone()).negated().into())
        }
        (_, Value::Quantity(_), _) | (_, _, Value::Quantity(_)) => {
            let (left, right) = (left.quantity()?, right.quantity()?);
            Ok(if is_comparison(operator) {
                Statement::Compare(operator, left, right).into()
            } else {
                Quantity::binary(operator, left, right).into()
            })
        }
        _ if is_comparison(operator) => compare(rules, operator, left, right),
        _ => on_containers(operator, left, right),
    }
}

fn kind_of(value: &Value) -> Kind {
    match value {
        Value::Text(_) => Kind::Text,
        Value::Sequence(_) => Kind::Sequence,
        _ => Kind::Number,
    }
}

fn on_containers(operator: Operator, left: &Value, right: &Value) -> Eval {
    let times = |length: usize, count: i64| match usize::try_from(count).unwrap_or(0) {
        count if length.saturating_mul(count) <= MAX_LENGTH => Ok(count),
        _ => Err(too_long()),
    };
    Ok(match (operator, left, right) {
        (Operator::Add | Operator::Concatenate, Value::Text(a), Value::Text(b)) => {
            times(a.len() + b.len(), 1)?;
            Value::text(format!("{a}{b}"))
        }
        (Operator::Multiply, Value::Text(text), &Value::Int(count)) => {
            Value::text(text.repeat(times(text.len(), count)?))
        }
        (Operator::Remainder(_), Value::Text(template), values) => {
            Value::text(crate::library::printf(template, values))
        }
        (_, Value::Sequence(a), Value::Sequence(b)) if a.kind == SequenceKind::Set => {
            let among = |items: &Sequence, other, wanted| {
                items.values().into_iter().filter(move |item| contains(other, item).is_ok_and(|found| found == wanted))
            };
            let items = match operator {
                Operator::Both => among(a, right, true).collect(),
                Operator::Subtract => among(a, right, false).collect(),
                Operator::Either => a.values().into_iter().chain(among(b, left, false)).collect(),
                _ => return Err(undefined(operator, left, right)),
            };
            Value::sequence(SequenceKind::Set, items)
        }
        (Operator::Add | Operator::Concatenate, Value::Sequence(a), Value::Sequence(b)) => {
            times(a.len() + b.len(), 1)?;
            Value::sequence(a.kind, [a.values(), b.values()].concat())
        }
        (Operator::Multiply, Value::Sequence(items), &Value::Int(count))
        | (Operator::Multiply, &Value::Int(count), Value::Sequence(items)) => {
            let total = items.len() * times(items.len(), count)?;
            Value::sequence(items.kind, items.values().into_iter().cycle().take(total).collect())
        }
        _ => return Err(undefined(operator, left, right)),
    })
}

pub(crate) fn too_long() -> Stop {
    Stop::new(Cause::Limit, format!("a range or sequence would pass the limit of {MAX_LENGTH} items"))
}

fn undefined(operator: Operator, left: &Value, right: &Value) -> Stop {
    Stop::unsupported(format!("`{}` on {} and {}", symbol(operator), left.describe(), right.describe()))
}

#[inline]
fn numeric(rules: Rules, operator: Operator, (left, x): (&Value, f64), (right, y): (&Value, f64)) -> Eval {
    match operator {
        _ if is_comparison(operator) => return compare(rules, operator, left, right),
        Operator::Is => {
            return Ok(Value::Bool(std::mem::discriminant(left) == std::mem::discriminant(right) && x == y));
        }
        Operator::In => return Ok(Value::Bool(x == y)),
        Operator::Both | Operator::Either => {
            let both = operator == Operator::Both;
            return Ok(match (left, right) {
                (Value::Int(a), Value::Int(b)) if rules.values != Values::Vectors => {
                    Value::Int(if both { a & b } else { a | b })
                }
                // R's missing value counts only where the other side does not decide.
                _ if x.is_nan() || y.is_nan() => {
                    if [x, y].contains(&if both { 0.0 } else { 1.0 }) {
                        Value::Bool(!both)
                    } else {
                        Value::Real(f64::NAN)
                    }
                }
                _ => Value::Bool(if both { x != 0.0 && y != 0.0 } else { x != 0.0 || y != 0.0 }),
            });
        }
        _ => {}
    }
    let is_whole = |value: &Value| matches!(value, Value::Int(_) | Value::Big(_) | Value::Bool(_));
    let whole = is_whole(left) && is_whole(right);
    if y == 0.0 && matches!(operator, Operator::Divide | Operator::Quotient(_) | Operator::Remainder(_)) {
        let raises = match rules.zero_divisor {
            ZeroDivisor::NeverRaises => false,
            ZeroDivisor::RaisesIfWhole => operator != Operator::Divide,
            ZeroDivisor::Raises => true,
        };
        if raises {
            return Err(Stop::raise("ZeroDivisionError", "division by zero"));
        }
    } else if whole && operator != Operator::Divide && !(operator == Operator::Power && y < 0.0) {
        return integral(operator, left, right);
    }
    let result = real(operator, x, y).ok_or_else(|| undefined(operator, left, right))?;
    Ok(match (left, right) {
        (Value::PValue(_, test), _) | (_, Value::PValue(_, test)) => Value::PValue(result, *test),
        _ => Value::Real(result),
    })
}

#[inline]
pub(crate) fn real(operator: Operator, x: f64, y: f64) -> Option<f64> {
    let quotient = |rounding| match rounding {
        Rounding::Down => (x / y).floor(),
        Rounding::TowardZero => (x / y).trunc(),
        Rounding::Euclidean => x.div_euclid(y),
    };
    Some(match operator {
        Operator::Add => x + y,
        Operator::Subtract => x - y,
        Operator::Multiply => x * y,
        Operator::Divide => x / y,
        Operator::Power => x.powf(y),
        Operator::Quotient(rounding) => quotient(rounding),
        Operator::Remainder(rounding) => x - y * quotient(rounding),
        _ => return None,
    })
}

/// Integers are unbounded. The divisor is not zero, and the exponent is not negative.
fn integral(operator: Operator, left: &Value, right: &Value) -> Eval {
    if let (&Value::Int(a), &Value::Int(b)) = (left, right) {
        let quotient = |rounding| match rounding {
            Rounding::Down => a.checked_div(b).map(|q| q - i64::from(a % b != 0 && (a < 0) != (b < 0))),
            Rounding::TowardZero => a.checked_div(b),
            Rounding::Euclidean => a.checked_div_euclid(b),
        };
        let small = match operator {
            Operator::Add => a.checked_add(b),
            Operator::Subtract => a.checked_sub(b),
            Operator::Multiply => a.checked_mul(b),
            Operator::Quotient(rounding) => quotient(rounding),
            Operator::Remainder(rounding) => quotient(rounding).and_then(|q| a.checked_sub(q.checked_mul(b)?)),
            _ => None,
        };
        if let Some(small) = small {
            return Ok(Value::Int(small));
        }
    }
    let (a, b) = (exact(left), exact(right));
    let quotient = |rounding| {
        let ratio = &a * &b.inverse().unwrap_or_default();
        let down = match rounding {
            Rounding::Down => true,
            Rounding::TowardZero => !ratio.is_negative(),
            Rounding::Euclidean => b.is_positive(),
        };
        if down { ratio.floor() } else { -&(-&ratio).floor() }
    };
    let result = match operator {
        Operator::Add => Some(&a + &b),
        Operator::Subtract => Some(&a - &b),
        Operator::Multiply => Some(&a * &b),
        Operator::Quotient(rounding) => Some(quotient(rounding)),
        Operator::Remainder(rounding) => Some(&a - &(&b * &quotient(rounding))),
        Operator::Power => b.to_i64().and_then(|exponent| a.pow(exponent)),
        _ => return Err(undefined(operator, left, right)),
    };
    let too_large = || Stop::new(Cause::Limit, "an integer grows past 16,384 bits");
    result.filter(|result| !result.is_huge()).map(Value::integer).ok_or_else(too_large)
}

pub(super) fn exact(value: &Value) -> Number {
    match value {
        Value::Big(n) => Number::clone(n),
        _ => value.whole().unwrap_or(0).into(),
    }
}

/// Arithmetic on plain arrays of numbers, without a value for each item.
fn on_reals(operator: Operator, left: &Value, right: &Value) -> Option<Value> {
    let reals = |value: &Value| match value {
        Value::Sequence(array) if array.labels.is_none() => match &*array.items() {
            Items::Reals(values) => Some(values.clone()),
            Items::Values(_) => None,
        },
        _ => None,
    };
    let scalar = |value: &Value| value.as_real().filter(|_| !matches!(value, Value::PValue(..)));
    let values: Option<Vec<f64>> = match (reals(left), reals(right)) {
        (Some(xs), Some(ys)) if xs.len() == ys.len() => xs.iter().zip(ys).map(|(&x, y)| real(operator, x, y)).collect(),
        (Some(xs), None) => scalar(right).and_then(|y| xs.iter().map(|&x| real(operator, x, y)).collect()),
        (None, Some(ys)) => scalar(left).and_then(|x| ys.iter().map(|&y| real(operator, x, y)).collect()),
        _ => None,
    };
    values.map(Value::reals)
}

/// The quick way to the mask of a group.
fn on_labels(operator: Operator, left: &Value, right: &Value) -> Option<Value> {
    let (Operator::Equal | Operator::NotEqual, Value::Sequence(column), Value::Text(label)) = (operator, left, right)
    else {
        return None;
    };
    let Items::Values(cells) = &*column.items() else { return None };
    let flag = |cell: &Value| Some(Value::Bool((cell.as_text()? == label.as_str()) == (operator == Operator::Equal)));
    let flags = Items::Values(cells.iter().map(flag).collect::<Option<_>>()?);
    Some(Sequence::new(SequenceKind::Array, flags).labelled(column.labels().cloned()).into())
}

/// Applies `apply` to a scalar, or to each item of a sequence however nested.
pub(crate) fn each(value: &Value, apply: &mut dyn FnMut(&Value) -> Eval) -> Eval {
    let Value::Sequence(sequence) = value else { return apply(value) };
    let items = sequence.values().iter().map(|item| each(item, apply)).collect::<Eval<_>>()?;
    Ok(Sequence::new(SequenceKind::Array, Items::Values(items)).labelled(sequence.labels().cloned()).into())
}

/// Joins two operands item by item. A scalar is repeated; with `recycle`, so is the shorter sequence.
pub(crate) fn pairwise(
    left: &Value,
    right: &Value,
    recycle: bool,
    join: &mut dyn FnMut(&Value, &Value) -> Eval,
) -> Eval {
    let parts = |value: &Value| match value {
        Value::Sequence(sequence) => (sequence.values(), sequence.labels().cloned()),
        _ => (vec![value.clone()], None),
    };
    if !matches!(left, Value::Sequence(_)) && !matches!(right, Value::Sequence(_)) {
        return join(left, right);
    }
    let ((xs, x_labels), (ys, y_labels)) = (parts(left), parts(right));
    if !recycle && xs.len() != ys.len() && xs.len() != 1 && ys.len() != 1 {
        return Err(Stop::raise("ValueError", format!("the operands have {} and {} items", xs.len(), ys.len())));
    }
    if !recycle {
        require_aligned(x_labels.as_ref(), y_labels.as_ref())?;
    }
    let length = if xs.is_empty() || ys.is_empty() { 0 } else { xs.len().max(ys.len()) };
    let items = xs.iter().cycle().zip(ys.iter().cycle()).take(length).map(|(x, y)| join(x, y)).collect::<Eval<_>>()?;
    Ok(Sequence::new(SequenceKind::Array, Items::Values(items)).labelled(x_labels.or(y_labels)).into())
}

pub(crate) fn unary(operator: UnaryOperator, operand: &Value) -> Eval {
    Ok(match (operator, operand) {
        (_, Value::Unsettled | Value::Opaque(_)) => operand.clone(),
        (UnaryOperator::Negate | UnaryOperator::Invert, Value::Sequence(_)) => {
            each(operand, &mut |item| unary(operator, item))?
        }
        (UnaryOperator::Negate, Value::Real(x) | Value::PValue(x, _)) => Value::Real(-x),
        (UnaryOperator::Negate, _) => {
            let rules = Rules { values: Values::Lists, zero_divisor: ZeroDivisor::Raises, forgiving: false };
            binary(rules, Operator::Subtract, &Value::Int(0), operand)?
        }
        (_, Value::Hypothesis(hypothesis)) => hypothesis.statement.clone().negated().into(),
        (UnaryOperator::Invert, Value::Real(x)) if x.is_nan() => operand.clone(),
        _ => Value::Bool(!operand.truth()?),
    })
}

/// A logical operator, where a side is a hypothesis or is not settled.
pub(crate) fn connect(operator: Operator, left: &Value, right: &Value) -> Eval {
    if matches!(left, Value::Unsettled) || matches!(right, Value::Unsettled) {
        let is = |value: &Value, truth| matches!(value, Value::Bool(b) if *b == truth);
        return Ok(match operator {
            Operator::Both if is(left, false) || is(right, false) => Value::Bool(false),
            Operator::Either if is(left, true) || is(right, true) => Value::Bool(true),
            Operator::Implies if is(left, false) || is(right, true) => Value::Bool(true),
            _ => Value::Unsettled,
        });
    }
    let (a, b) = (left.statement()?, right.statement()?);
    let flat = |statement: Statement, all: bool| match statement {
        Statement::All(parts) if all => parts,
        Statement::Any(parts) if !all => parts,
        other => vec![other],
    };
    Ok(Value::from(match operator {
        Operator::Both => Statement::All([flat(a, true), flat(b, true)].concat()),
        Operator::Either => Statement::Any([flat(a, false), flat(b, false)].concat()),
        Operator::Implies => Statement::Any(vec![a.negated(), b]),
        Operator::Equal | Operator::NotEqual => return Ok(Value::Unsettled),
        _ => return Err(undefined(operator, left, right)),
    }))
}
