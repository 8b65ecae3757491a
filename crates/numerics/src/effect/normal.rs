//! Effect sizes of normal samples.

use super::{check_noncentrality, noncentrality};
use crate::distribution::{Continuous, solve_increasing};
use crate::hypothesis::{Contrast, Reported, anova, f_test, pearson};
use crate::outcome::REAL_LINE;
use crate::{Alternative, Confidence, Error, Estimate, Result};

/// Cohen's d: the excess over the null value in standard deviations, with an interval from the noncentral t.
/// The unit is the pooled deviation for Student's test, and the root of the mean variance for Welch's.
pub fn cohens_d(contrast: &Contrast, confidence: Confidence) -> Result<Estimate> {
    let t = contrast.statistic();
    let estimate = if let Continuous::StudentT(df) = contrast.null() {
        check_noncentrality(t * t)?;
        // The distribution is costly, so the search starts at the normal approximation and stops at its rounding error.
        let spread = (1.0 + t * t / (2.0 * df)).sqrt();
        let end = |tail: f64| {
            let gap = |shift| {
                Some(tail - xsf::nctdtr(df, shift, t))
                    .filter(|gap| gap.abs() >= 1e-12 * tail.min(1.0 - tail) || gap.is_nan())
            };
            let guess = t * (1.0 - 0.25 / df) + spread * Continuous::Normal.upper_quantile(tail);
            solve_increasing(guess, 0.01 * spread, |shift| gap(shift).unwrap_or(0.0))
        };
        confidence.estimate(t, REAL_LINE, || end(1.0 - confidence.tail()), || end(confidence.tail()))
    } else {
        confidence.around(t, Continuous::Normal.upper_quantile(confidence.tail()))
    };
    Ok(estimate.map(|t| t * contrast.standard_error() / contrast.unit_variance.sqrt()))
}

/// The first variance divided by the second.
pub fn variance_ratio(first: &[f64], second: &[f64], confidence: Confidence) -> Result<Estimate> {
    let ratio = f_test(first, second, 1.0, Alternative::Greater)?.statistic;
    let critical = |a: &[f64], b: &[f64]| {
        Continuous::F(a.len() as f64 - 1.0, b.len() as f64 - 1.0).upper_quantile(confidence.tail())
    };
    let (low, high) = (|| ratio / critical(first, second), || ratio * critical(second, first));
    Ok(confidence.estimate(ratio, (0.0, f64::INFINITY), low, high))
}

/// The share of variance between the groups, with an interval from the noncentral F.
pub fn eta_squared(groups: &[&[f64]], confidence: Confidence) -> Result<Estimate> {
    let test = anova(groups)?;
    let (n, between, within) = (test.n as f64, groups.len() as f64 - 1.0, (test.n - groups.len()) as f64);
    let squares = between * test.statistic;
    let estimate = noncentrality(squares, confidence, |shift| xsf::ncfdtr(between, within, shift, test.statistic))?;
    Ok(Estimate { value: squares / (squares + within), ..estimate.map(|shift| 1.0 / (1.0 + n / shift)) })
}

/// Pearson's r, with an interval from Fisher's transformation.
pub fn correlation(first: &[f64], second: &[f64], confidence: Confidence) -> Result<Estimate> {
    let r = pearson(first, second, Alternative::Greater, Reported::Coefficient)?.statistic;
    Error::check_length("the list of pairs", first.len(), 4)?;
    let margin = Continuous::Normal.upper_quantile(confidence.tail()) / (first.len() as f64 - 3.0).sqrt();
    Ok(Estimate { value: r, ..confidence.around(r.atanh(), margin).map(f64::tanh) })
}
