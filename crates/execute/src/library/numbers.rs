//! Functions of numbers, and reductions of sequences to one.

use statproof_catalogue::{Math, Operation, Summary};
use statproof_core::{Number, Operator};

use super::{Given, not_for};
use crate::fault::{Eval, Stop};
use crate::machine::Machine;
use crate::ops::{self, each, order};
use crate::value::{Items, Quantity, Sequence, Statement, Table, Value};

/// Keeps the mark of a p-value on what is computed from it.
pub(super) fn like(value: &Value, result: f64) -> Value {
    if let Value::PValue(_, test) = value { Value::PValue(result, *test) } else { Value::Real(result) }
}

pub(super) fn apply(operation: Operation, value: &Value, digits: &Value) -> Eval {
    let whole = |x: f64| match x {
        _ if !x.is_finite() => Ok(Value::Real(x)),
        _ if x.abs() < 9e18 => Ok(Value::Int(x as i64)),
        _ => Number::parse(&format!("{x:.0}")).map(Value::integer).ok_or_else(|| not_for(value)),
    };
    let x = match (operation, value) {
        (Operation::Absolute, Value::Quantity(inner)) => {
            return Ok(Quantity::Absolute(Box::new((**inner).clone())).into());
        }
        (Operation::Absolute, Value::Int(n)) => return Ok(Value::integer(Number::from(*n).abs())),
        (Operation::Absolute, Value::Big(n)) => return Ok(Value::integer(n.abs())),
        (Operation::Floor | Operation::Ceiling | Operation::Truncate, Value::Int(_) | Value::Big(_)) => {
            return Ok(value.clone());
        }
        (Operation::ToReal | Operation::Truncate, Value::Text(text)) => {
            text.trim().parse().map_err(|_| Stop::raise("ValueError", format!("{text:?} is not a number")))?
        }
        (Operation::ToReal, Value::Nothing) => f64::NAN,
        _ => value.real()?,
    };
    Ok(match operation {
        Operation::Absolute => like(value, x.abs()),
        Operation::Floor => whole(x.floor())?,
        Operation::Ceiling => whole(x.ceil())?,
        Operation::Truncate => whole(x.trunc())?,
        Operation::Round if digits.is_nothing() => whole(x.round_ties_even())?,
        Operation::Round => like(value, round(x, digits.whole()?)),
        Operation::Math(Math::Sqrt) => like(value, x.sqrt()),
        Operation::Math(Math::Exp) => Value::Real(x.exp()),
        Operation::Math(Math::Log) => Value::Real(x.ln()),
        Operation::Math(Math::Log10) => Value::Real(x.log10()),
        Operation::Math(Math::Log2) => Value::Real(x.log2()),
        Operation::Math(Math::Log1p) => Value::Real(x.ln_1p()),
        _ => like(value, x),
    })
}

fn round(x: f64, digits: i64) -> f64 {
    match usize::try_from(digits) {
        Ok(digits) => format!("{x:.*}", digits.min(340)).parse().unwrap_or(x),
        Err(_) => {
            let unit = 10f64.powi(digits.saturating_neg().min(308) as i32);
            (x / unit).round_ties_even() * unit
        }
    }
}

/// R takes the nearer of the two candidates as floating point measures it, and else the even one.
pub(super) fn round_as_r(x: f64, digits: i64) -> f64 {
    let unit = 10f64.powi(digits.clamp(-308, 308) as i32);
    let (size, scaled) = (x.abs(), x.abs() * unit);
    if digits <= 0 || !(0.0..1e15).contains(&scaled) {
        return round(x, digits);
    }
    let (down, up) = (scaled.floor() / unit, scaled.ceil() / unit);
    let goes_down = size - down < up - size || size - down == up - size && scaled.floor() % 2.0 == 0.0;
    if goes_down { down } else { up }.copysign(x)
}

/// The lesser or the greater; the first where they are equal, and NaN where one is.
#[inline]
pub(super) fn extreme(least: bool, first: &Value, second: &Value) -> Eval {
    let ordering = match (first, second) {
        (Value::Real(x) | Value::PValue(x, _), Value::Real(y) | Value::PValue(y, _)) => match y.partial_cmp(x) {
            Some(ordering) => ordering,
            None => return Ok(Value::Real(f64::NAN)),
        },
        _ => order(second, first)?,
    };
    Ok(if ordering.is_ne() && ordering.is_lt() == least { second } else { first }.clone())
}

/// `all` or `any`, of truths or of hypotheses.
pub(super) fn joined(all: bool, items: Vec<Value>) -> Eval {
    let mut result = Value::Bool(all);
    let mut statements = Vec::new();
    for item in items {
        match item {
            Value::Unsettled => result = Value::Unsettled,
            Value::Hypothesis(hypothesis) => statements.push(hypothesis.statement.clone()),
            _ if item.truth()? != all => return Ok(Value::Bool(!all)),
            _ => {}
        }
    }
    Ok(match (statements.is_empty() || matches!(result, Value::Unsettled), all) {
        (true, _) => result,
        (false, true) => Statement::All(statements).into(),
        (false, false) => Statement::Any(statements).into(),
    })
}

pub(crate) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub(crate) fn variance(values: &[f64], ddof: f64) -> f64 {
    let centre = mean(values);
    values.iter().map(|x| (x - centre).powi(2)).sum::<f64>() / (values.len() as f64 - ddof).max(0.0)
}

/// With linear interpolation, the default of numpy, pandas and R.
pub(crate) fn quantile(mut values: Vec<f64>, level: f64) -> f64 {
    if values.is_empty() || values.iter().any(|x| x.is_nan()) || !(0.0..=1.0).contains(&level) {
        return f64::NAN;
    }
    values.sort_unstable_by(f64::total_cmp);
    let position = level * (values.len() - 1) as f64;
    let (below, above) = (values[position.floor() as usize], values[position.ceil() as usize]);
    below + (above - below) * position.fract()
}

pub(super) type Reducer<'r> = dyn FnMut(&mut Machine, Vec<Value>) -> Eval + 'r;

impl Machine<'_> {
    #[inline]
    fn extreme(&mut self, least: bool, first: &Value, second: &Value) -> Eval {
        match &mut self.ledger.trace {
            Some(trace) if matches!(first, Value::Traced(_)) || matches!(second, Value::Traced(_)) => {
                trace.extreme(least, first, second)
            }
            _ if let (Value::Text(a), Value::Text(b), true) = (first, second, self.language.has_vectors()) => {
                Ok(if statproof_core::collate(b, a).is_lt() == least { second } else { first }.clone())
            }
            _ => extreme(least, first, second),
        }
    }

    #[inline]
    pub(super) fn extreme_of(&mut self, least: bool, given: &Given) -> Eval {
        if let [first, second] = given.all()
            && (first.as_real().is_some() && second.as_real().is_some() || !self.language.has_vectors())
            && given.named("key").is_nothing()
        {
            return self.extreme(least, first, second);
        }
        let mut choose = |machine: &mut Machine, items: Vec<Value>| {
            let (first, rest) = items.split_first().ok_or_else(|| Stop::raise("ValueError", "there are no items"))?;
            rest.iter().try_fold(first.clone(), |best, item| machine.extreme(least, &best, item))
        };
        if given.all().len() > 1 && !self.language.has_vectors() {
            choose(self, given.all().to_vec())
        } else {
            self.reduce(given, &mut choose)
        }
    }

    pub fn summarise(&mut self, summary: Summary, sample: &Value) -> Eval {
        let values = sample.sample()?.reals()?;
        Ok(Value::Real(match summary {
            Summary::Mean => mean(&values),
            Summary::Median => quantile(values, 0.5),
            Summary::Variance(ddof) => variance(&values, ddof.into()),
            Summary::StandardDeviation(ddof) => variance(&values, ddof.into()).sqrt(),
        }))
    }

    /// The scalars in these items, however nested.
    pub(super) fn flatten(&mut self, mut items: Vec<Value>) -> Eval<Vec<Value>> {
        while items.iter().any(|item| matches!(item, Value::Sequence(_))) {
            self.spend(items.len())?;
            items = items
                .into_iter()
                .flat_map(|item| if let Value::Sequence(inner) = &item { inner.values() } else { vec![item] })
                .collect();
        }
        Ok(items)
    }

    /// Reduces the first argument as its library would: each column of a table, each group, along an `axis`, and
    /// without missing values where pandas or `na.rm` leaves them out.
    pub(super) fn reduce(&mut self, given: &Given, reducer: &mut Reducer) -> Eval {
        let r = self.language.has_vectors();
        let unnamed: Vec<Value> = given.rest().filter(|(name, _)| r && name.is_none()).map(|it| it.1.clone()).collect();
        let subject = if unnamed.len() > 1 { Value::list(unnamed) } else { given[0].clone() };
        let skips = given.flag("na.rm") || given.path.starts_with("numpy.nan");
        let builtin = given.path.starts_with("builtins.") || given.path.starts_with("ml.");
        self.reduce_value(&subject, given.named("axis"), (skips, builtin), reducer)
    }

    fn reduce_value(
        &mut self,
        subject: &Value,
        axis: &Value,
        (skips, builtin): (bool, bool),
        reducer: &mut Reducer,
    ) -> Eval {
        let mut along = |machine: &mut Self, parts: Vec<Value>, labels| {
            let reduce = |part: &Value| machine.reduce_value(part, &Value::Nothing, (skips, builtin), reducer);
            let items = parts.iter().map(reduce).collect::<Eval<_>>()?;
            Ok(Sequence::new(statproof_core::SequenceKind::Array, Items::Values(items)).labelled(labels).into())
        };
        match subject {
            Value::Groups(groups) => self.summarise_groups(groups, &mut |machine, part| {
                machine.reduce_value(part, &Value::Nothing, (skips, builtin), reducer)
            }),
            Value::Table(table) if axis.as_real() == Some(1.0) => {
                along(self, (0..table.rows()).map(|at| table.row(at).into()).collect(), table.labels())
            }
            Value::Table(table) if self.has_lists() && !builtin => {
                let columns =
                    table.columns.borrow().iter().map(|(_, column)| Value::Sequence(column.clone())).collect();
                along(self, columns, Some(table.names().into_iter().map(Value::text).collect()))
            }
            Value::Sequence(rows) if !axis.is_nothing() && matches!(rows.get(0), Some(Value::Sequence(_))) => {
                let parts = if axis.whole()? == 0 { transposed(&rows.values())? } else { rows.values() };
                along(self, parts, None)
            }
            _ => {
                let is_column =
                    matches!(subject, Value::Sequence(column) if column.labels.is_some()) && self.has_lists();
                let items = if subject.as_real().is_some() { vec![subject.clone()] } else { self.iterate(subject)? };
                let mut items = if builtin { items } else { self.flatten(items)? };
                items.retain(|item| !((skips || is_column && !builtin) && item.is_missing()));
                reducer(self, items)
            }
        }
    }

    /// Applies a function of one scalar to each that a value holds.
    pub(super) fn each_cell(&mut self, value: &Value, apply: &mut dyn FnMut(&Value) -> Eval) -> Eval {
        let Value::Table(table) = value else { return each(value, apply) };
        let result = Table::clone(table);
        for (name, column) in table.columns.borrow().iter() {
            let mut cell = |item: &Value| apply(item).or_else(|stop| item.as_text().map(|_| item.clone()).ok_or(stop));
            result.set(name.clone(), &each(&Value::Sequence(column.clone()), &mut cell)?)?;
        }
        Ok(result.into())
    }

    /// The running results of an operator.
    pub(super) fn accumulate(
        &mut self,
        value: &Value,
        step: &mut dyn FnMut(&mut Self, &Value, &Value) -> Eval,
    ) -> Eval {
        let mut items = self.iterate(value)?;
        for at in 1..items.len() {
            items[at] = step(self, &items[at - 1], &items[at])?;
        }
        Ok(Value::array(items))
    }

    pub(super) fn accumulate_by(&mut self, value: &Value, operator: Operator) -> Eval {
        self.accumulate(value, &mut |machine, a, b| machine.binary(operator, a, b))
    }
}

/// The columns of these rows.
pub(crate) fn transposed(rows: &[Value]) -> Eval<Vec<Value>> {
    let width = rows.first().map_or(Ok(0), |row| row.sample().map(|row| row.len()))?;
    let cell = |row: &Value, at| ops::index(statproof_core::Indexing::FromZero, row, &[Value::count(at)]);
    (0..width).map(|at| rows.iter().map(|row| cell(row, at)).collect::<Eval<_>>().map(Value::array)).collect()
}
