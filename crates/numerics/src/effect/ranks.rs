//! Estimates that go with the rank tests.

use crate::distribution::Continuous;
use crate::exact::{self, ExactNull};
use crate::hypothesis::{RankSumOptions, mann_whitney};
use crate::outcome::REAL_LINE;
use crate::sort::{sorted, sorted_quantile};
use crate::summary::{SAMPLE, check_two};
use crate::{Alternative, Confidence, Error, Estimate, ExactWhen, Result};

const MAX_PAIRS: usize = 25_000_000;
/// Up to this size an interval comes from the exact null distribution of untied data, as in R.
const MAX_EXACT: usize = 49;

/// The quantile at `level`, between the order statistics at the depths that `depth` gives for each level.
/// Too few values for the confidence give an infinite end.
fn between_order_statistics(
    values: &[f64],
    level: f64,
    confidence: Confidence,
    depth: impl Fn(f64) -> u64,
) -> Estimate {
    let values = sorted(values);
    let index = |level: f64| (depth(level) as usize).min(values.len()).checked_sub(1);
    let low = || index(level).map_or(REAL_LINE.0, |i| values[i]);
    let high = || index(1.0 - level).map_or(REAL_LINE.1, |i| values[values.len() - 1 - i]);
    confidence.estimate(sorted_quantile(&values, level), REAL_LINE, low, high)
}

/// The median of pairwise values whose count below the parameter has the distribution `null`, or else is normal.
fn median_of_pairs(pairs: &[f64], null: Option<ExactNull>, variance: f64, confidence: Confidence) -> Result<Estimate> {
    Error::check_sample(SAMPLE, pairs, 1).map_err(|_| Error::Overflow { what: "a difference" })?;
    let margin = Continuous::Normal.upper_quantile(confidence.tail()) * variance.sqrt();
    let depth = null.map_or((pairs.len() as f64 / 2.0 - margin + 0.5) as u64, |null| null.quantile(confidence.tail()));
    Ok(between_order_statistics(pairs, 0.5, confidence, |_| depth))
}

/// The Hodges-Lehmann shift: the median of all differences `first - second`.
pub fn hodges_lehmann(first: &[f64], second: &[f64], confidence: Confidence) -> Result<Estimate> {
    check_two(first, second, 1)?;
    let (m, n) = (first.len(), second.len());
    Error::check_limit("the number of pairs", m.saturating_mul(n), MAX_PAIRS)?;
    let pairs: Vec<f64> = first.iter().flat_map(|a| second.iter().map(move |b| a - b)).collect();
    let null = (m.max(n) <= MAX_EXACT).then(|| exact::mann_whitney(m, n)).transpose()?;
    median_of_pairs(&pairs, null, pairs.len() as f64 * (m + n + 1) as f64 / 12.0, confidence)
}

/// The median of the Walsh averages, which the signed-rank test is about.
pub fn pseudomedian(sample: &[f64], confidence: Confidence) -> Result<Estimate> {
    Error::check_sample(SAMPLE, sample, 1)?;
    let n = sample.len();
    Error::check_limit("the number of pairs", n.saturating_mul(n + 1) / 2, MAX_PAIRS)?;
    let pairs: Vec<f64> = (0..n).flat_map(|i| sample[i..].iter().map(move |b| b.midpoint(sample[i]))).collect();
    let null = (n <= MAX_EXACT).then(|| exact::signed_rank(n)).transpose()?;
    median_of_pairs(&pairs, null, pairs.len() as f64 * (2 * n + 1) as f64 / 12.0, confidence)
}

/// The quantile at `level`, with its distribution-free interval.
pub fn quantile(sample: &[f64], level: f64, confidence: Confidence) -> Result<Estimate> {
    Error::check_sample(SAMPLE, sample, 1)?;
    Error::check_level("the level of the quantile", level)?;
    let depth = |level| exact::binomial(sample.len() as u64, level).map_or(0, |null| null.quantile(confidence.tail()));
    Ok(between_order_statistics(sample, level, confidence, depth))
}

/// The rank-biserial correlation, or Cliff's delta: P(first > second) - P(first < second).
pub fn rank_biserial(first: &[f64], second: &[f64]) -> Result<f64> {
    let options = RankSumOptions { exact: ExactWhen::NEVER, continuity: false };
    let u = mann_whitney(first, second, Alternative::Greater, options)?.statistic;
    Ok(2.0 * u / (first.len() as f64 * second.len() as f64) - 1.0)
}
