//! Tests that several means are equal.

use super::polynomial;
use crate::Alternative::Greater;
use crate::distribution::Continuous;
use crate::summary::{Summary, centred_means, pooled_variance, summarize, total_length};
use crate::{Result, TestResult};

fn weighted_squares(groups: &[Summary], weight: impl Fn(&Summary) -> f64 + Copy) -> f64 {
    centred_means(groups, weight).iter().zip(groups).map(|(mean, group)| weight(group) * mean * mean).sum()
}

fn precision(group: &Summary) -> f64 {
    group.squared_error().recip()
}

/// One-way analysis of variance.
pub fn anova(groups: &[&[f64]]) -> Result<TestResult> {
    let summaries = summarize(groups, 1, Summary::new)?;
    let (within, df) = pooled_variance(&summaries)?;
    let between_df = groups.len() as f64 - 1.0;
    let between = weighted_squares(&summaries, |group| group.n) / between_df;
    Continuous::F(between_df, df).test(between / within, Greater, total_length(groups))
}

/// Welch's one-way analysis of variance, for unequal variances.
pub fn welch_anova(groups: &[&[f64]]) -> Result<TestResult> {
    let summaries = summarize(groups, 2, Summary::varying)?;
    let k = groups.len() as f64;
    let total: f64 = summaries.iter().map(precision).sum();
    let uncertainty: f64 = summaries.iter().map(|g| (1.0 - precision(g) / total).powi(2) / (g.n - 1.0)).sum();
    let uncertainty = uncertainty / (k * k - 1.0);
    let statistic = weighted_squares(&summaries, precision) / ((k - 1.0) * (1.0 + 2.0 * (k - 2.0) * uncertainty));
    Continuous::F(k - 1.0, 1.0 / (3.0 * uncertainty)).test(statistic, Greater, total_length(groups))
}

/// The Alexander-Govern test, for unequal variances.
pub fn alexander_govern(groups: &[&[f64]]) -> Result<TestResult> {
    let summaries = summarize(groups, 2, Summary::varying)?;
    // Hill's transformation of a t statistic to a normal one.
    let squared_z = |(mean, group): (&f64, &Summary)| {
        let a = group.n - 1.5;
        let b = 48.0 * a * a;
        let c2 = a * (mean * mean * precision(group) / (group.n - 1.0)).ln_1p();
        let last = polynomial(&[855.0, 240.0, 33.0, 4.0], c2) / (b * (10.0 * b + 8.0 * c2 * c2 + 1000.0));
        c2 * (1.0 + (c2 + 3.0) / b - last).powi(2)
    };
    let statistic = centred_means(&summaries, precision).iter().zip(&summaries).map(squared_z).sum();
    Continuous::ChiSquare(groups.len() as f64 - 1.0).test(statistic, Greater, total_length(groups))
}
