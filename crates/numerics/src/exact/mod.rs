//! Exact null distributions of integer statistics.

mod counts;
mod paths;
mod ranks;

pub(crate) use counts::noncentral_hypergeometric;
pub use counts::{MAX_COUNT, binomial, hypergeometric};
pub use paths::{cramer_von_mises_tail, smirnov_tail};
pub use ranks::{kendall, mann_whitney, rank_sum_of_scores, signed_rank, signed_rank_of_scores, spearman};

use crate::{Alternative, Error, Result};

/// The most additions that one exact distribution may take.
pub const MAX_WORK: usize = 2_000_000_000;

/// Outcomes whose probabilities agree to this factor are equally likely, as in scipy and R.
pub(crate) const SAME_LIKELIHOOD: f64 = 1.0 + 1e-7;

fn check_work(factors: &[usize]) -> Result<()> {
    let work = factors.iter().fold(1usize, |work, &factor| work.saturating_mul(factor));
    Error::check_limit("the work for the exact distribution", work, MAX_WORK)
}

/// A distribution on consecutive integers.
#[derive(Clone, Debug, PartialEq)]
pub struct ExactNull {
    first: u64,
    weights: Vec<f64>,
    total: f64,
}

impl ExactNull {
    fn new(first: u64, weights: Vec<f64>) -> Self {
        let total = weights.iter().sum();
        Self { first, weights, total }
    }

    /// The values that have a weight. Every other value has a probability below 1e-320.
    pub fn support(&self) -> std::ops::Range<u64> {
        self.first..self.first + self.weights.len() as u64
    }

    /// The weight of each value of the support. For a rank statistic it is the number of arrangements, which is
    /// exact while below 2^53.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// The sum of the weights.
    pub fn total(&self) -> f64 {
        self.total
    }

    /// P(X = value).
    pub fn pmf(&self, value: u64) -> f64 {
        self.weight(value) / self.total
    }

    /// P(X ≤ value).
    pub fn at_most(&self, value: u64) -> f64 {
        self.share(self.weights[..self.count_below(value.saturating_add(1))].iter())
    }

    /// P(X ≥ value).
    pub fn at_least(&self, value: u64) -> f64 {
        self.share(self.weights[self.count_below(value)..].iter())
    }

    /// One tail, or twice the smaller tail.
    pub fn p_value(&self, value: u64, alternative: Alternative) -> f64 {
        alternative.select(|| self.at_most(value), || self.at_least(value))
    }

    /// One tail, or the probability of all values that are no more likely than this one.
    pub fn likelihood_p_value(&self, value: u64, alternative: Alternative) -> f64 {
        if alternative != Alternative::TwoSided {
            return self.p_value(value, alternative);
        }
        let threshold = self.weight(value) * SAME_LIKELIHOOD;
        self.share(self.weights.iter().filter(|&&weight| weight <= threshold))
    }

    /// The least value whose lower tail reaches `probability`.
    pub fn quantile(&self, probability: f64) -> u64 {
        let mut sum = 0.0;
        let short = self.weights[..self.weights.len() - 1].iter().take_while(|&&weight| {
            sum += weight;
            sum < probability * self.total
        });
        self.first + short.count() as u64
    }

    /// The mean, less `origin`.
    pub(crate) fn mean_above(&self, origin: u64) -> f64 {
        self.support().zip(&self.weights).map(|(k, weight)| (k as f64 - origin as f64) * weight / self.total).sum()
    }

    fn weight(&self, value: u64) -> f64 {
        if self.support().contains(&value) { self.weights[self.count_below(value)] } else { 0.0 }
    }

    fn count_below(&self, value: u64) -> usize {
        value.saturating_sub(self.first).min(self.weights.len() as u64) as usize
    }

    fn share<'a>(&self, weights: impl Iterator<Item = &'a f64>) -> f64 {
        (weights.fold(0.0, |sum, weight| sum + weight) / self.total).min(1.0)
    }
}
