//! Tests that variances are equal.

use super::anova;
use crate::distribution::Continuous;
use crate::rank::Ranks;
use crate::sort::{sorted, sorted_quantile};
use crate::summary::{
    FIRST, SECOND, Summary, check_groups, check_positive, parts, pooled_variance, summarize, total_length,
};
use crate::{Alternative, Error, Result, TestResult};

/// The point of each group from which Levene's and Fligner's tests measure deviations.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Centre {
    /// The median; Levene's test is then Brown and Forsythe's.
    #[default]
    Median,
    /// The mean.
    Mean,
    /// The mean after cutting this share from each end.
    Trimmed(f64),
}

/// The F-test that the first variance is `ratio` times the second.
pub fn f_test(first: &[f64], second: &[f64], ratio: f64, alternative: Alternative) -> Result<TestResult> {
    check_positive("the null ratio", ratio)?;
    let (a, b) = (Summary::varying(FIRST, first, 2)?, Summary::varying(SECOND, second, 2)?);
    let statistic = a.variance() / b.variance() / ratio;
    Continuous::F(a.n - 1.0, b.n - 1.0).test(statistic, alternative, first.len() + second.len())
}

/// Bartlett's test.
pub fn bartlett(groups: &[&[f64]]) -> Result<TestResult> {
    let summaries = summarize(groups, 2, Summary::varying)?;
    let (pooled, df) = pooled_variance(&summaries)?;
    let between_df = groups.len() as f64 - 1.0;
    // The terms `ratio - 1` sum to zero, and make each summand non-negative.
    let divergence = |ratio: f64| ratio - 1.0 - ratio.ln();
    let sum: f64 = summaries.iter().map(|group| (group.n - 1.0) * divergence(group.variance() / pooled)).sum();
    let reciprocals: f64 = summaries.iter().map(|group| 1.0 / (group.n - 1.0)).sum();
    let statistic = sum / (1.0 + (reciprocals - 1.0 / df) / (3.0 * between_df));
    Continuous::ChiSquare(between_df).test(statistic, Alternative::Greater, total_length(groups))
}

/// The absolute deviations of all groups, end to end.
fn deviations(groups: &[&[f64]], centre: Centre) -> Result<Vec<f64>> {
    check_groups(groups, 2)?;
    let mut all = Vec::with_capacity(total_length(groups));
    for group in groups {
        let centre = match centre {
            Centre::Median => Summary::new("a group", &[sorted_quantile(&sorted(group), 0.5)], 1)?,
            Centre::Mean => Summary::new("a group", group, 1)?,
            Centre::Trimmed(share) => {
                Error::check_range("the share to trim", share, (0.0..0.5).contains(&share), "in [0, 0.5)")?;
                let cut = (share * group.len() as f64) as usize;
                Summary::new("a group", &sorted(group)[cut..group.len() - cut], 1)?
            }
        };
        all.extend(group.iter().map(|&value| centre.deviation(value).abs()));
    }
    Error::check_sample("a group", &all, 1).map_err(|_| Error::Overflow { what: "a deviation" })?;
    Ok(all)
}

/// Levene's test.
pub fn levene(groups: &[&[f64]], centre: Centre) -> Result<TestResult> {
    let all = deviations(groups, centre)?;
    let by_group: Vec<&[f64]> = parts(&all, groups).collect();
    // The two deviations of a pair are equal, though rounding may hide it.
    if by_group.iter().all(|group| group.len() == 2 || group.iter().all(|&value| value == group[0])) {
        return Err(Error::Constant { what: "the absolute deviation within every group" });
    }
    anova(&by_group)
}

/// The Fligner-Killeen test.
pub fn fligner(groups: &[&[f64]], centre: Centre) -> Result<TestResult> {
    let mut scores = Ranks::of_finite(deviations(groups, centre)?).ranks;
    let n = scores.len();
    scores.iter_mut().for_each(|rank| *rank = xsf::ndtri(0.5 + *rank / (2.0 * (n as f64 + 1.0))));
    let all = Summary::varying("the absolute deviation", &scores, 2)?;
    let squares =
        |part: &[f64]| part.iter().map(|&score| all.deviation(score)).sum::<f64>().powi(2) / part.len() as f64;
    let statistic = parts(&scores, groups).map(squares).sum::<f64>() / all.variance();
    Continuous::ChiSquare(groups.len() as f64 - 1.0).test(statistic, Alternative::Greater, n)
}
