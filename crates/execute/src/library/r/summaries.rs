//! Descriptive statistics.

use statproof_core::SequenceKind::Array;
use statproof_numerics::rank::Ranks;

use super::matrices::{columns, is_matrix, rows, transposed};
use super::printing::number_text;
use super::{NA, entries, is_list, named, vector};
use crate::fault::{Eval, Stop};
use crate::library::numbers::{mean, quantile, variance};
use crate::library::{Given, Native, native, not_for};
use crate::ops::each;
use crate::value::Value;

/// Makes the median absolute deviation of a normal sample estimate its standard deviation.
const MAD_SCALE: f64 = 1.4826;

pub(super) static NATIVES: &[Native] = &[
    native(&["r.quantile"], "x, probs=NULL, na.rm=FALSE, names=TRUE", |_, given| {
        let values = numbers(given)?;
        if values.iter().any(|x| x.is_nan()) {
            return Err(Stop::raise("error", "missing values are not allowed unless `na.rm = TRUE`"));
        }
        let levels = if given[1].is_nothing() { vec![0.0, 0.25, 0.5, 0.75, 1.0] } else { vector(&given[1]).reals()? };
        let name = |level: f64| if given.flag("names") { number_text(100.0 * level, 7) + "%" } else { String::new() };
        let entry = |level: f64| (Value::text(name(level)), Value::Real(quantile(values.clone(), level)));
        Ok(named(Array, levels.into_iter().map(entry).collect()))
    }),
    native(&["r.mad"], "x, *, na.rm=FALSE", |_, given| {
        let values = numbers(given)?;
        let centre = quantile(values.clone(), 0.5);
        Ok(Value::Real(MAD_SCALE * quantile(values.iter().map(|x| (x - centre).abs()).collect(), 0.5)))
    }),
    native(&["r.weighted.mean"], "x, w, *, na.rm=FALSE", |_, given| {
        let kept = pairs(given)?.into_iter().filter(|(x, _)| !(x.is_nan() && given.flag("na.rm")));
        let (sum, weight) = kept.fold((0.0, 0.0), |(sum, weight), (x, w)| (sum + x * w, weight + w));
        Ok(Value::Real(sum / weight))
    }),
    native(&["r.cor", "r.cov"], "x, y, use='everything', method='pearson'", |_, given| {
        let (mut pairs, rule) = (pairs(given)?, given[2].name()?);
        let is_complete = |(x, y): &(f64, f64)| !x.is_nan() && !y.is_nan();
        if ["complete.obs", "pairwise.complete.obs", "na.or.complete"].iter().any(|it| it.starts_with(&*rule)) {
            pairs.retain(is_complete);
        }
        if !pairs.iter().all(is_complete) {
            return Ok(NA);
        }
        let (mut x, mut y): (Vec<f64>, Vec<f64>) = pairs.into_iter().unzip();
        match given[3].name()?.as_str() {
            "pearson" => {}
            "spearman" => (x, y) = (Ranks::new(&x)?.ranks, Ranks::new(&y)?.ranks),
            _ => return Err(not_for(&given[3])),
        }
        let centres = (mean(&x), mean(&y));
        let products: f64 = x.iter().zip(&y).map(|(x, y)| (x - centres.0) * (y - centres.1)).sum();
        let unit = if given.path == "r.cor" { (variance(&x, 1.0) * variance(&y, 1.0)).sqrt() } else { 1.0 };
        Ok(Value::Real(products / (x.len() as f64 - 1.0) / unit))
    }),
    native(&["r.prop.table", "r.proportions"], "x, margin=NULL", |_, given| {
        let by_line = |lines: Vec<(Value, Value)>| {
            lines.into_iter().map(|(name, line)| Ok((name, shares(&line)?))).collect::<Eval<Vec<_>>>()
        };
        match given[1].as_real() {
            _ if is_list(&given[0]) => Err(not_for(&given[0])),
            _ if given[1].is_nothing() => shares(&given[0]),
            Some(1.0) if is_matrix(&given[0]) => Ok(named(Array, by_line(rows(&given[0]))?)),
            Some(2.0) if is_matrix(&given[0]) => Ok(named(Array, transposed(&by_line(columns(&given[0]))?))),
            _ => Err(not_for(&given[1])),
        }
    }),
];

fn numbers(given: &Given) -> Eval<Vec<f64>> {
    let mut values = vector(&given[0]).reals()?;
    values.retain(|x| !(x.is_nan() && given.flag("na.rm")));
    Ok(values)
}

/// The items of the first two arguments, side by side.
fn pairs(given: &Given) -> Eval<Vec<(f64, f64)>> {
    if let Some(other) = [&given[0], &given[1]].into_iter().find(|it| is_list(it) || is_matrix(it)) {
        return Err(not_for(other));
    }
    let (x, y) = (vector(&given[0]).reals()?, vector(&given[1]).reals()?);
    statproof_numerics::Error::check_same_length("the two vectors", x.len(), y.len())?;
    Ok(x.into_iter().zip(y).collect())
}

fn shares(counts: &Value) -> Eval {
    let total = entries(counts).iter().map(|it| it.1.real()).sum::<Eval<f64>>()?;
    each(counts, &mut |count| Ok(Value::Real(count.real()? / total)))
}
