//! Anderson-Darling tests. Their p-values are interpolated in published tables, so they may be only bounds.

use super::polynomial;
use crate::distribution::solve_increasing;
use crate::sort::sorted;
use crate::summary::{SAMPLE, Summary, check_groups, sum_by};
use crate::{Basis, Error, Result, TestResult};

/// The family that [`anderson`] fits to the sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AndersonFamily {
    /// Normal, with unknown mean and variance.
    Normal,
    /// Exponential from zero, with unknown scale.
    Exponential,
    /// Logistic, with unknown location and scale.
    Logistic,
    /// Gumbel's distribution of maxima, with unknown location and scale.
    GumbelRight,
    /// Gumbel's distribution of minima, with unknown location and scale.
    GumbelLeft,
}

/// Stephens's significance levels, each with its critical value for `n` observations, to three decimals.
pub fn anderson_critical_values(family: AndersonFamily, n: usize) -> Vec<(f64, f64)> {
    let n = n as f64;
    let (first_level, limits, factor): (f64, &[f64], f64) = match family {
        AndersonFamily::Normal => (0.15, &[0.561, 0.631, 0.752, 0.873, 1.035], 1.0 + 0.75 / n + 2.25 / (n * n)),
        AndersonFamily::Exponential => (0.15, &[0.916, 1.062, 1.321, 1.591, 1.959], 1.0 + 0.6 / n),
        AndersonFamily::Logistic => (0.25, &[0.426, 0.563, 0.660, 0.769, 0.906, 1.010], 1.0 + 0.25 / n),
        _ => (0.25, &[0.474, 0.637, 0.757, 0.877, 1.038], 1.0 + 0.2 / n.sqrt()),
    };
    let critical = limits.iter().map(|limit| (limit / factor * 1e3).round_ties_even() / 1e3);
    [first_level, 0.1, 0.05, 0.025, 0.01, 0.005].into_iter().zip(critical).collect()
}

/// The result for a table of levels and ascending critical values; `between` gives the p-value inside it.
fn tabulated(statistic: f64, n: usize, table: &[(f64, f64)], between: impl FnOnce() -> f64) -> TestResult {
    let (first, last) = (table[0], table[table.len() - 1]);
    if statistic < first.1 {
        TestResult::new(statistic, first.0, n, Basis::AtLeast)
    } else if statistic > last.1 {
        TestResult::new(statistic, last.0, n, Basis::AtMost)
    } else {
        TestResult::new(statistic, between(), n, Basis::Continuous)
    }
}

/// The Anderson-Darling test that the sample comes from some member of `family`.
pub fn anderson(sample: &[f64], family: AndersonFamily) -> Result<TestResult> {
    let summary = Summary::varying(SAMPLE, sample, 2)?;
    let values = sorted(sample);
    let standard = summary.standardize(&values);
    // The logarithms of both tails, from the hazard accumulated on one side.
    let from_hazard = |hazard: f64| ((-(-hazard).exp_m1()).ln(), -hazard);
    let log_tails: Vec<(f64, f64)> = match family {
        AndersonFamily::Normal => standard.iter().map(|&z| (xsf::log_ndtr(z), xsf::log_ndtr(-z))).collect(),
        AndersonFamily::Exponential => {
            Error::check_range("the least value of an exponential sample", values[0], values[0] >= 0.0, "at least 0")?;
            values.iter().map(|value| from_hazard(value / summary.mean())).collect()
        }
        AndersonFamily::Logistic => fit_logistic(&standard).map(|z| (xsf::log_expit(z), xsf::log_expit(-z))).collect(),
        AndersonFamily::GumbelLeft => gumbel_hazards(&standard).map(from_hazard).collect(),
        AndersonFamily::GumbelRight => {
            gumbel_hazards(&standard.iter().rev().map(|z| -z).collect::<Vec<_>>()).map(from_hazard).collect()
        }
    };
    let term = |(i, (lower, upper)): (usize, &(f64, f64))| {
        let weight = (2 * i + 1) as f64 / summary.n;
        -1.0 - weight * lower - (2.0 - weight) * upper
    };
    let statistic: f64 = log_tails.iter().enumerate().map(term).sum();
    let table = anderson_critical_values(family, sample.len());
    Ok(tabulated(statistic, sample.len(), &table, || {
        let above = table.partition_point(|row| row.1 < statistic).max(1);
        let (low, high) = (table[above - 1], table[above]);
        low.0 + (high.0 - low.0) * (statistic - low.1) / (high.1 - low.1)
    }))
}

/// The values in units of their maximum-likelihood logistic fit.
fn fit_logistic(values: &[f64]) -> impl Iterator<Item = f64> {
    let location = |scale: f64| solve_increasing(0.0, 0.1, |at| sum_by(values, |x| ((at - x) / (2.0 * scale)).tanh()));
    let score = |log_scale: f64| {
        let scale = log_scale.exp();
        let at = location(scale);
        sum_by(values, |x| 1.0 - (x - at) / scale * ((x - at) / (2.0 * scale)).tanh())
    };
    let scale = solve_increasing(-0.6, 0.1, score).exp();
    let at = location(scale);
    values.iter().map(move |x| (x - at) / scale)
}

/// The cumulative hazards of ascending values of mean zero, under their maximum-likelihood Gumbel fit for minima.
fn gumbel_hazards(values: &[f64]) -> impl Iterator<Item = f64> {
    let largest = values[values.len() - 1];
    let weight = move |x: f64, scale: f64| ((x - largest) / scale).exp();
    let score = |log_scale: f64| {
        let scale = log_scale.exp();
        scale - sum_by(values, |x| x * weight(x, scale)) / sum_by(values, |x| weight(x, scale))
    };
    let scale = solve_increasing(-0.25, 0.1, score).exp();
    let mean_weight = sum_by(values, |x| weight(x, scale)) / values.len() as f64;
    values.iter().map(move |&x| weight(x, scale) / mean_weight)
}

/// Scholz and Stephens's levels, each with its critical value as a polynomial in 1 / √(k - 1).
const K_SAMPLE_TABLE: [(f64, [f64; 3]); 7] = [
    (0.25, [0.675, -0.245, -0.105]),
    (0.1, [1.281, 0.25, -0.305]),
    (0.05, [1.645, 0.678, -0.362]),
    (0.025, [1.96, 1.149, -0.391]),
    (0.01, [2.326, 1.822, -0.396]),
    (0.005, [2.573, 2.364, -0.345]),
    (0.001, [3.085, 3.615, -0.154]),
];

/// The k-sample Anderson-Darling test, standardized. `midrank`, scipy's default, treats ties symmetrically.
pub fn anderson_k_sample(groups: &[&[f64]], midrank: bool) -> Result<TestResult> {
    check_groups(groups, 1)?;
    let pooled = sorted(&groups.concat());
    Error::check_length("the pooled sample", pooled.len(), 4.max(groups.len() + 1))?;
    if pooled[0] == pooled[pooled.len() - 1] {
        return Err(Error::Constant { what: "the pooled sample" });
    }
    let sum: f64 = groups.iter().map(|group| distance_from_pool(&sorted(group), &pooled, midrank)).sum();
    let df = groups.len() as f64 - 1.0;
    let statistic = (sum - df) / k_sample_variance(groups, pooled.len()).sqrt();
    let table = K_SAMPLE_TABLE.map(|(level, critical)| (level, polynomial(&critical, df.sqrt().recip())));
    Ok(tabulated(statistic, pooled.len(), &table, || log_quadratic_fit(&table, statistic)))
}

fn distance_from_pool(mut group: &[f64], pooled: &[f64], midrank: bool) -> f64 {
    let (size, total) = (group.len() as f64, pooled.len() as f64);
    let half = 0.5 * f64::from(midrank);
    let (mut passed, mut sum) = (0.0, 0.0);
    for run in pooled.chunk_by(|a, b| a == b) {
        let (length, own) = (run.len() as f64, group.iter().take_while(|&&value| value == run[0]).count());
        group = &group[own..];
        passed += length;
        let (position, own_position) = (passed - half * length, size - group.len() as f64 - half * own as f64);
        let variance = position * (total - position) - half * total * length / 2.0;
        if variance > 0.0 {
            sum += length * (total * own_position - size * position).powi(2) / variance;
        }
    }
    sum / (total * size) * if midrank { (total - 1.0) / total } else { 1.0 }
}

fn k_sample_variance(groups: &[&[f64]], total: usize) -> f64 {
    let (k, n) = (groups.len() as f64, total as f64);
    let reciprocals: f64 = groups.iter().map(|group| 1.0 / group.len() as f64).sum();
    let (mut h, mut g) = (0.0, 0.0);
    for j in 2..total {
        h += 1.0 / (total + 1 - j) as f64;
        g += h / j as f64;
    }
    h += 1.0;
    let coefficients = [
        (2.0 * h + 6.0) * k * k - 4.0 * h * k,
        polynomial(&[4.0 * h, 4.0 * h - 4.0 * g + 6.0, 6.0 * h + 2.0 * g - 2.0], k) + (2.0 * h - 6.0) * reciprocals,
        polynomial(&[4.0 * g - 8.0 * h - 6.0, 8.0 * h, 2.0 * g - 4.0], k) + (2.0 * g - 14.0 * h - 4.0) * reciprocals,
        (4.0 * g - 6.0) * (k - 1.0) + (10.0 - 6.0 * g) * reciprocals,
    ];
    polynomial(&coefficients, n) / ((n - 1.0) * (n - 2.0) * (n - 3.0))
}

/// The level at `statistic` on the least-squares parabola of log level against critical value.
fn log_quadratic_fit(table: &[(f64, f64)], statistic: f64) -> f64 {
    let sum = |term: &dyn Fn(f64, f64) -> f64| table.iter().map(|&(level, x)| term(level.ln(), x)).sum::<f64>();
    let rows = table.len() as f64;
    let centre = sum(&|_, x| x) / rows;
    let [squares, cubes] = [2, 3].map(|power| sum(&|_, x| (x - centre).powi(power)));
    let orthogonal: [&dyn Fn(f64) -> f64; 3] =
        [&|_| 1.0, &|x| x - centre, &|x| (x - centre) * (x - centre - cubes / squares) - squares / rows];
    orthogonal.iter().map(|p| p(statistic) * sum(&|y, x| y * p(x)) / sum(&|_, x| p(x).powi(2))).sum::<f64>().exp()
}
