//! Rank tests of several groups.

use super::rank_sum::RankSum;
use super::{all_pairs, treatment_sizes};
use crate::distribution::{Continuous, Simultaneous};
use crate::rank::Ranks;
use crate::summary::{check_groups, parts, sum_by, total_length};
use crate::{Alternative, Basis, Comparison, Error, Result, TestResult};

/// Each group's mean rank less the overall one, and the variance of one rank.
fn mean_ranks(groups: &[&[f64]]) -> Result<(Vec<f64>, f64)> {
    check_groups(groups, 1)?;
    let pooled = Ranks::of_finite(groups.concat());
    let n = pooled.ranks.len() as f64;
    let variance = pooled.sum_of_squares("the pooled sample")? / (n - 1.0);
    let mean = |ranks: &[f64]| sum_by(ranks, |rank| rank - (n + 1.0) / 2.0) / ranks.len() as f64;
    Ok((parts(&pooled.ranks, groups).map(mean).collect(), variance))
}

/// The Kruskal-Wallis test, corrected for ties.
pub fn kruskal_wallis(groups: &[&[f64]]) -> Result<TestResult> {
    let (means, variance) = mean_ranks(groups)?;
    let between: f64 = means.iter().zip(groups).map(|(mean, group)| group.len() as f64 * mean * mean).sum();
    Continuous::ChiSquare(groups.len() as f64 - 1.0).test(
        between / variance,
        Alternative::Greater,
        total_length(groups),
    )
}

/// Friedman's test, corrected for ties. Each treatment has one value for each block.
pub fn friedman(treatments: &[&[f64]]) -> Result<TestResult> {
    check_groups(treatments, 1)?;
    let (blocks, k) = (treatments[0].len(), treatments.len() as f64);
    treatments.iter().try_for_each(|treatment| Error::check_same_length("the treatments", blocks, treatment.len()))?;
    let (mut sums, mut squares) = (vec![0.0; treatments.len()], 0.0);
    for block in 0..blocks {
        let ranks = Ranks::of_finite(treatments.iter().map(|treatment| treatment[block]).collect()).ranks;
        for (sum, rank) in sums.iter_mut().zip(ranks) {
            let centred = rank - (k + 1.0) / 2.0;
            *sum += centred;
            squares += centred * centred;
        }
    }
    if squares == 0.0 {
        return Err(Error::Constant { what: "every block" });
    }
    Continuous::ChiSquare(k - 1.0).test(
        (k - 1.0) * sum_by(&sums, |sum| sum * sum) / squares,
        Alternative::Greater,
        blocks,
    )
}

/// Dunn's z-tests of all pairs. The p-values are not adjusted: pass them to [`crate::correction::adjust`].
pub fn dunn(groups: &[&[f64]], alternative: Alternative) -> Result<Vec<Comparison>> {
    let (means, variance) = mean_ranks(groups)?;
    let compare = |(first, second): (usize, usize)| {
        let (m, n, difference) = (groups[first].len(), groups[second].len(), means[first] - means[second]);
        let z = difference / (variance * (1.0 / m as f64 + 1.0 / n as f64)).sqrt();
        Ok(Comparison { first, second, difference, result: Continuous::Normal.test(z, alternative, m + n)? })
    };
    all_pairs(groups.len())?.map(compare).collect()
}

/// Ranks two groups by themselves. The statistic is `scale` times their z.
fn compare_ranks(
    groups: &[&[f64]],
    (first, second): (usize, usize),
    scale: f64,
    tail: impl FnOnce(f64) -> f64,
) -> Result<Comparison> {
    let sum = RankSum::new(groups[first], groups[second])?;
    let statistic = scale * sum.excess() / sum.spread()?;
    let result = TestResult::new(statistic, tail(statistic), (sum.m + sum.n) as usize, Basis::Continuous);
    Ok(Comparison { first, second, difference: sum.excess() * (1.0 / sum.m + 1.0 / sum.n), result })
}

/// The Steel-Dwass test of all pairs, with asymptotic familywise p-values. The statistic is √2 times z.
pub fn steel_dwass(groups: &[&[f64]]) -> Result<Vec<Comparison>> {
    check_groups(groups, 1)?;
    let mut null = Simultaneous::studentized_range(groups.len(), f64::INFINITY)?;
    let compare = |pair| compare_ranks(groups, pair, std::f64::consts::SQRT_2, |q| null.upper(q.abs()));
    all_pairs(groups.len())?.map(compare).collect()
}

/// Steel's test of each group against the first, with asymptotic familywise p-values.
/// `Greater` means above the control.
pub fn steel(groups: &[&[f64]], alternative: Alternative) -> Result<Vec<Comparison>> {
    check_groups(groups, 1)?;
    let two_sided = alternative == Alternative::TwoSided;
    let mut null = Simultaneous::dunnett(groups[0].len(), &treatment_sizes(groups), f64::INFINITY, two_sided)?;
    (1..groups.len()).map(|i| compare_ranks(groups, (i, 0), 1.0, |z| null.upper(alternative.orient(z)))).collect()
}
