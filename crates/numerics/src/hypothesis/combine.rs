//! One test from the p-values of independent tests.

use crate::Alternative::{Greater, Less};
use crate::distribution::Continuous;
use crate::summary::{check_positive, sum_by};
use crate::{Basis, Error, Result, TestResult};

/// The ways to combine p-values, with scipy's statistics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combination {
    /// -2 Σ ln p.
    Fisher,
    /// 2 Σ ln(1 - p).
    Pearson,
    /// The sum of the logits, negated.
    MudholkarGeorge,
    /// The least p-value.
    Tippett,
    /// The scaled sum of the normal scores.
    Stouffer,
}

/// A `symmetric` method maps 0 and 1 to opposite infinities.
fn check(p_values: &[f64], symmetric: bool) -> Result<()> {
    Error::check_sample("the list of p-values", p_values, 1)?;
    p_values.iter().try_for_each(|&p| Error::check_range("a p-value", p, (0.0..=1.0).contains(&p), "from 0 to 1"))?;
    if symmetric && p_values.contains(&0.0) && p_values.contains(&1.0) {
        return Err(Error::Undefined { reason: "this method cannot combine a p-value of 0 with one of 1" });
    }
    Ok(())
}

/// Tests that all the null hypotheses hold.
pub fn combine_p_values(p_values: &[f64], method: Combination) -> Result<TestResult> {
    check(p_values, method == Combination::MudholkarGeorge)?;
    let (n, k) = (p_values.len(), p_values.len() as f64);
    let (logs, complement_logs) = (|| sum_by(p_values, f64::ln), || sum_by(p_values, |p| (-p).ln_1p()));
    match method {
        Combination::Fisher => Continuous::ChiSquare(2.0 * k).test(-2.0 * logs(), Greater, n),
        Combination::Pearson => {
            let statistic = 2.0 * complement_logs();
            Ok(TestResult { statistic, ..Continuous::ChiSquare(2.0 * k).test(-statistic, Less, n)? })
        }
        Combination::MudholkarGeorge => {
            let (statistic, df) = (complement_logs() - logs(), 5.0 * k + 4.0);
            let t = statistic * (3.0 * df / (k * (df - 2.0))).sqrt() / std::f64::consts::PI;
            Ok(TestResult { statistic, ..Continuous::StudentT(df).test(t, Greater, n)? })
        }
        Combination::Tippett => {
            let least = p_values.iter().copied().fold(1.0, f64::min);
            Ok(TestResult::new(least, -(k * (-least).ln_1p()).exp_m1(), n, Basis::Continuous))
        }
        Combination::Stouffer => weighted_stouffer(p_values, &vec![1.0; n]),
    }
}

/// Stouffer's method with a positive weight for each test.
pub fn weighted_stouffer(p_values: &[f64], weights: &[f64]) -> Result<TestResult> {
    check(p_values, true)?;
    Error::check_same_length("the p-values and their weights", p_values.len(), weights.len())?;
    weights.iter().try_for_each(|&weight| check_positive("a weight", weight))?;
    let norm = crate::vector::norm(weights)?;
    let z = p_values.iter().zip(weights).map(|(&p, weight)| weight / norm * Continuous::Normal.upper_quantile(p)).sum();
    Continuous::Normal.test(z, Greater, p_values.len())
}
