//! NumPy and SciPy functions of which the catalogue says only that they change nothing.

use statproof_catalogue::{Operation, Summary};
use statproof_core::Operator;
use statproof_numerics::distribution::Continuous;

use super::numbers::{extreme, mean, quantile, transposed, variance};
use super::{Given, Native, native, not_for};
use crate::fault::{Eval, Stop};
use crate::machine::Machine;
use crate::ops::each;
use crate::value::Value;

const ALONG: &str = "a, axis=None";
const SPREAD: &str = "a, axis=None, *, ddof=None";

pub(super) static NATIVES: &[Native] = &[
    native(&["numpy.mean", "numpy.nanmean", "method.mean"], ALONG, |machine, given| {
        machine.operate(Operation::Summary(Summary::Mean), given)
    }),
    native(&["numpy.median", "numpy.nanmedian", "method.median"], ALONG, |machine, given| {
        machine.operate(Operation::Summary(Summary::Median), given)
    }),
    native(&["numpy.sum", "numpy.nansum", "method.sum"], ALONG, |machine, given| {
        machine.operate(Operation::Sum, given)
    }),
    native(&["numpy.var", "numpy.nanvar", "method.var"], SPREAD, |machine, given| {
        spread(machine, given, |variance, _| variance)
    }),
    native(&["numpy.std", "numpy.nanstd", "method.std"], SPREAD, |machine, given| {
        spread(machine, given, |variance, _| variance.sqrt())
    }),
    native(&["scipy.stats.sem", "method.sem"], "a, *, ddof=1", |machine, given| {
        spread(machine, given, |variance, n| (variance / n).sqrt())
    }),
    native(&["numpy.quantile", "numpy.nanquantile", "method.quantile"], "a, q=0.5", |machine, given| {
        quantiles(machine, given, 1.0)
    }),
    native(&["numpy.percentile", "numpy.nanpercentile"], "a, q", |machine, given| quantiles(machine, given, 100.0)),
    native(&["numpy.count_nonzero"], ALONG, |machine, given| {
        machine.reduce(given, &mut |_, items| {
            Ok(Value::count(items.iter().filter(|item| item.truth().unwrap_or(true)).count()))
        })
    }),
    native(&["scipy.stats.zscore"], "a, *, ddof=0", |_, given| {
        let values = given[0].sample()?.reals()?;
        let (centre, unit) = (mean(&values), variance(&values, given[1].real()?).sqrt());
        each(&given[0], &mut |x| Ok(Value::Real((x.real()? - centre) / unit)))
    }),
    native(&["scipy.stats.rankdata", "method.rank", "r.rank"], "a", |_, given| {
        Ok(Value::reals(statproof_numerics::rank::Ranks::new(&given[0].sample()?.reals()?)?.ranks))
    }),
    native(&["numpy.sort"], "a", |machine, given| machine.sorted(&given[0], &Value::Nothing, false).map(Value::array)),
    native(&["numpy.flip"], "a", |machine, given| {
        Ok(Value::array(machine.iterate(&given[0])?.into_iter().rev().collect()))
    }),
    native(&["numpy.cumsum", "method.cumsum"], "a", |machine, given| machine.accumulate_by(&given[0], Operator::Add)),
    native(&["numpy.cumprod", "method.cumprod", "r.cumprod"], "a", |machine, given| {
        machine.accumulate_by(&given[0], Operator::Multiply)
    }),
    native(&["numpy.minimum.accumulate"], "a", |machine, given| {
        machine.accumulate(&given[0], &mut |_, a, b| extreme(true, a, b))
    }),
    native(&["numpy.sign", "r.sign"], "x", |_, given| on_reals(given, |x| if x == 0.0 { 0.0 } else { x.signum() })),
    native(&["numpy.square"], "x", |_, given| on_reals(given, |x| x * x)),
    native(&["numpy.zeros", "numpy.empty"], "shape, dtype=None", |machine, given| {
        filled(machine, &given[0], &Value::Real(0.0))
    }),
    native(&["numpy.ones"], "shape, dtype=None", |machine, given| filled(machine, &given[0], &Value::Real(1.0))),
    native(&["numpy.full"], "shape, fill_value", |machine, given| filled(machine, &given[0], &given[1])),
    native(&["numpy.zeros_like", "numpy.empty_like"], "a, dtype=None", |_, given| on_reals(given, |_| 0.0)),
    native(&["numpy.ones_like"], "a, dtype=None", |_, given| on_reals(given, |_| 1.0)),
    native(&["numpy.arange"], "start, stop=None, step=None", |machine, given| {
        machine.range(&given[0], &given[1], &given[2]).map(Value::array)
    }),
    native(&["numpy.append"], "arr, values", |machine, given| machine.flatten(given.all().to_vec()).map(Value::array)),
    native(&["numpy.ravel", "method.ravel", "method.flatten"], "a", |machine, given| match &given[0] {
        Value::Sequence(array) => machine.flatten(array.values()).map(Value::array),
        other => Err(not_for(other)),
    }),
    native(&["numpy.transpose", "method.transpose", "attribute.T"], "a", |_, given| {
        transposed(&given[0].sample()?.values()).map(Value::array)
    }),
    native(&["numpy.where", "numpy.nonzero"], "a", |_, given| Ok(Value::tuple(vec![set_positions(given)?]))),
    native(&["numpy.flatnonzero"], "a", |_, given| set_positions(given)),
    native(&["method.item"], "a", |_, given| Ok(given[0].sole_item().unwrap_or_else(|| given[0].clone()))),
    native(&["numpy.shape", "attribute.shape"], "a", |_, given| {
        let sizes = match &given[0] {
            Value::Table(table) => vec![table.rows(), table.names().len()],
            Value::Sequence(rows) => {
                [rows.len()].into_iter().chain(rows.get(0).and_then(|row| Some(row.sample().ok()?.len()))).collect()
            }
            other => return Err(not_for(other)),
        };
        Ok(Value::tuple(sizes.into_iter().map(Value::count).collect()))
    }),
    native(
        &["scipy.stats.norm.cdf", "scipy.stats.norm.sf", "scipy.stats.norm.ppf", "scipy.stats.norm.isf"],
        "x",
        |_, given| tail(given, Continuous::Normal),
    ),
    native(
        &["scipy.stats.t.cdf", "scipy.stats.t.sf", "scipy.stats.t.ppf", "scipy.stats.t.isf"],
        "x, df",
        |_, given| tail(given, Continuous::StudentT(given[1].real()?)),
    ),
    native(
        &["scipy.stats.chi2.cdf", "scipy.stats.chi2.sf", "scipy.stats.chi2.ppf", "scipy.stats.chi2.isf"],
        "x, df",
        |_, given| tail(given, Continuous::ChiSquare(given[1].real()?)),
    ),
    native(
        &["scipy.stats.f.cdf", "scipy.stats.f.sf", "scipy.stats.f.ppf", "scipy.stats.f.isf"],
        "x, dfn, dfd",
        |_, given| tail(given, Continuous::F(given[1].real()?, given[2].real()?)),
    ),
    native(
        &["method.confidence_interval", "method.proportion_ci"],
        "self, confidence_level=0.95, method=None",
        |_, given| match &given[0] {
            Value::Outcome(outcome) => outcome.interval(given[1].real()?, &given[2]),
            other => Err(not_for(other)),
        },
    ),
];

fn on_reals(given: &Given, apply: impl Fn(f64) -> f64) -> Eval {
    each(&given[0], &mut |x| Ok(Value::Real(apply(x.real()?))))
}

fn tail(given: &Given, distribution: Continuous) -> Eval {
    on_reals(given, |x| match given.path.rsplit('.').next() {
        Some("cdf") => distribution.lower(x),
        Some("sf") => distribution.upper(x),
        Some("isf") => distribution.upper_quantile(x),
        _ => distribution.upper_quantile(1.0 - x),
    })
}

/// NumPy divides by n unless told otherwise, and a method of pandas by n - 1.
fn spread(machine: &mut Machine, given: &Given, finish: fn(f64, f64) -> f64) -> Eval {
    let of_numpy = given.path.starts_with("numpy.") || matches!(&given[0], Value::Sequence(it) if it.labels.is_none());
    let ddof = given.named("ddof").as_real().unwrap_or(if of_numpy { 0.0 } else { 1.0 });
    machine.reduce(given, &mut |_, items| {
        let values = Value::array(items).sample()?.reals()?;
        Ok(Value::Real(finish(variance(&values, ddof), values.len() as f64)))
    })
}

fn quantiles(machine: &mut Machine, given: &Given, whole: f64) -> Eval {
    machine.reduce(given, &mut |_, items| {
        let values = Value::array(items).sample()?.reals()?;
        each(&given[1], &mut |level| Ok(Value::Real(quantile(values.clone(), level.real()? / whole))))
    })
}

fn filled(machine: &mut Machine, shape: &Value, item: &Value) -> Eval {
    let sizes = if let Value::Sequence(sizes) = shape { sizes.values() } else { vec![shape.clone()] };
    let mut cells = 1usize;
    sizes.iter().rev().try_fold(item.clone(), |inner, size| {
        let size = usize::try_from(size.whole()?).map_err(|_| Stop::raise("ValueError", "a size is negative"))?;
        cells = cells.saturating_mul(size);
        machine.reserve(cells)?;
        Ok(Value::array((0..size).map(|_| inner.snapshot()).collect()))
    })
}

fn set_positions(given: &Given) -> Eval {
    let positions = given[0].sample()?.positions(|flag| flag.truth().unwrap_or(false));
    Ok(Value::array(positions.into_iter().map(Value::count).collect()))
}
