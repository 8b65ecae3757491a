//! Rank tests of two independent samples.

use super::correct_continuity;
use crate::distribution::Continuous;
use crate::rank::Ranks;
use crate::resample::{Plan, permute_groups};
use crate::sort::sorted;
use crate::summary::{check_two, sum_by};
use crate::{Alternative, Basis, ExactWhen, Result, TestResult, exact};

/// Options of [`mann_whitney`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RankSumOptions {
    /// When the exact distribution is used.
    pub exact: ExactWhen,
    /// Whether the normal approximation is corrected for continuity.
    pub continuity: bool,
}

impl RankSumOptions {
    /// The defaults of `mannwhitneyu`, up to a million pairs; beyond that the test is asymptotic.
    pub const SCIPY: Self = Self {
        exact: ExactWhen { smaller: 8, product: 1_000_000, ..ExactWhen::untied_up_to(usize::MAX) },
        continuity: true,
    };
    /// The defaults of `wilcox.test`.
    pub const R: Self = Self { exact: ExactWhen::untied_up_to(49), continuity: true };
}

/// The pooled ranks of two samples.
pub(super) struct RankSum {
    pooled: Ranks,
    pub m: f64,
    pub n: f64,
    /// The number of pairs in which the first sample's value is larger; a tie counts half.
    u: f64,
}

impl RankSum {
    pub fn new(first: &[f64], second: &[f64]) -> Result<Self> {
        check_two(first, second, 1)?;
        let pooled = Ranks::of_finite([first, second].concat());
        let (m, n) = (first.len() as f64, second.len() as f64);
        let u = sum_by(&pooled.ranks[..first.len()], |rank| rank) - m * (m + 1.0) / 2.0;
        Ok(Self { pooled, m, n, u })
    }

    /// U less its null mean.
    pub fn excess(&self) -> f64 {
        self.u - self.m * self.n / 2.0
    }

    /// The null standard deviation of U, given the ties.
    pub fn spread(&self) -> Result<f64> {
        let total = self.m + self.n;
        Ok((self.m * self.n * self.pooled.sum_of_squares("the pooled sample")? / (total * (total - 1.0))).sqrt())
    }

    fn exact_p_value(&self, alternative: Alternative, given_ties: bool) -> Result<f64> {
        let (m, n) = (self.m as usize, self.n as usize);
        if self.pooled.ties == 0.0 || !given_ties {
            // By symmetry both tails are upper tails, of U or of its complement, rounded down.
            let null = exact::mann_whitney(m, n)?;
            let complement = self.m * self.n - self.u;
            return Ok(alternative.select(|| null.at_least(complement as u64), || null.at_least(self.u as u64)));
        }
        let scores: Vec<usize> = self.pooled.ranks.iter().map(|rank| (2.0 * rank) as usize).collect();
        let (smaller, side) = if m <= n { (&scores[..m], alternative) } else { (&scores[m..], alternative.reversed()) };
        Ok(exact::rank_sum_of_scores(&scores, smaller.len())?.p_value(smaller.iter().sum::<usize>() as u64, side))
    }
}

/// The Mann-Whitney test. The statistic is the first sample's U.
pub fn mann_whitney(
    first: &[f64],
    second: &[f64],
    alternative: Alternative,
    options: RankSumOptions,
) -> Result<TestResult> {
    let sum = RankSum::new(first, second)?;
    let (spread, n) = (sum.spread()?, first.len() + second.len());
    if options.exact.applies(first.len(), second.len(), sum.pooled.ties > 0.0) {
        return Ok(TestResult::new(sum.u, sum.exact_p_value(alternative, options.exact.given_ties)?, n, Basis::Exact));
    }
    let z = correct_continuity(sum.excess(), 0.5 * f64::from(options.continuity), alternative) / spread;
    Ok(TestResult { statistic: sum.u, ..Continuous::Normal.test(z, alternative, n)? })
}

/// scipy's `ranksums`: the z statistic of the rank sum, with no correction for ties or continuity.
pub fn rank_sums(first: &[f64], second: &[f64], alternative: Alternative) -> Result<TestResult> {
    let sum = RankSum::new(first, second)?;
    sum.spread()?;
    let z = sum.excess() / (sum.m * sum.n * (sum.m + sum.n + 1.0) / 12.0).sqrt();
    Continuous::Normal.test(z, alternative, first.len() + second.len())
}

/// The Baumgartner-Weiss-Schindler test, by permutation; exact if `plan` has enough resamples for every arrangement.
pub fn bws(first: &[f64], second: &[f64], alternative: Alternative, plan: Plan) -> Result<TestResult> {
    let sum = RankSum::new(first, second)?;
    sum.spread()?;
    let (total, two_sided) = (sum.m + sum.n, alternative == Alternative::TwoSided);
    let one_side = |ranks: &[f64]| {
        let size = ranks.len() as f64;
        let term = |(rank, order): (f64, u32)| {
            let (gap, level) = (rank - total / size * f64::from(order), f64::from(order) / (size + 1.0));
            gap * (if two_sided { gap } else { gap.abs() }) / (level * (1.0 - level))
        };
        sorted(ranks).into_iter().zip(1..).map(term).sum::<f64>() / (2.0 * total * (total - size))
    };
    let sign = if two_sided { 1.0 } else { -1.0 };
    let ranks: [&[f64]; 2] = sum.pooled.ranks.split_at(first.len()).into();
    let test = permute_groups(&ranks, |ranks| one_side(ranks[0]) + sign * one_side(ranks[1]), plan)?;
    let p_value = if alternative == Alternative::Less { test.less } else { test.greater };
    let basis = if test.exact { Basis::Exact } else { Basis::MonteCarlo };
    Ok(TestResult::new(test.statistic, p_value, total as usize, basis))
}
