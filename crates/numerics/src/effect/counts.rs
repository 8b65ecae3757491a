//! Effect sizes of counts.

use super::noncentrality;
use crate::distribution::{Continuous, solve_increasing};
use crate::exact::noncentral_hypergeometric;
use crate::hypothesis::{ContingencyOptions, Proportion, chi_square_contingency, fisher_exact};
use crate::{Alternative, Confidence, Error, Estimate, Result};

/// A proportion with its exact interval.
pub fn clopper_pearson(sample: Proportion, confidence: Confidence) -> Estimate {
    let ((k, n), tail) = (sample.counts(), confidence.tail());
    let low = || if k == 0.0 { 0.0 } else { xsf::betaincinv(k, n - k + 1.0, tail) };
    let high = || if k == n { 1.0 } else { xsf::betainccinv(k + 1.0, n - k, tail) };
    confidence.estimate(sample.value(), (0.0, 1.0), low, high)
}

/// A proportion with its score interval, corrected for continuity if asked.
pub fn wilson(sample: Proportion, continuity: bool, confidence: Confidence) -> Estimate {
    let ((k, n), z) = (sample.counts(), Continuous::Normal.upper_quantile(confidence.tail()));
    let end = |side: f64| {
        let k = k + side * 0.5 * f64::from(continuity);
        if !(0.0..=n).contains(&k) {
            return side.max(0.0);
        }
        ((k + z * z / 2.0 + side * z * (k * (n - k) / n + z * z / 4.0).sqrt()) / (n + z * z)).clamp(0.0, 1.0)
    };
    confidence.estimate(sample.value(), (0.0, 1.0), || end(-1.0), || end(1.0))
}

/// The first proportion less the second, with Wald's interval, corrected for continuity if asked, as in `prop.test`.
pub fn difference_of_proportions(
    first: Proportion,
    second: Proportion,
    continuity: bool,
    confidence: Confidence,
) -> Estimate {
    let difference = first.value() - second.value();
    let spread = (first.variance_at(first.value()) + second.variance_at(second.value())).sqrt();
    let correction = (0.5 / first.counts().1 + 0.5 / second.counts().1).min(difference.abs()) * f64::from(continuity);
    let margin = Continuous::Normal.upper_quantile(confidence.tail()) * spread + correction;
    confidence.around(difference, margin).map(|end| end.clamp(-1.0, 1.0))
}

/// The conditional maximum-likelihood odds ratio with its exact interval, as in R's `fisher.test`.
pub fn conditional_odds_ratio(table: [[u64; 2]; 2], confidence: Confidence) -> Result<Estimate> {
    let n = fisher_exact(table, Alternative::Greater)?.n as u64;
    let [[a, b], [c, d]] = table;
    let (is_least, is_most) = (a.min(d) == 0, b.min(c) == 0);
    if is_least && is_most {
        return Err(Error::Undefined { reason: "a row or column of the table is all zero" });
    }
    let logs = [a, b, c, d].map(|count| (count as f64 + 0.5).ln());
    let solve = |gap: &dyn Fn(crate::exact::ExactNull) -> f64| {
        let at = |log_odds: f64| gap(noncentral_hypergeometric(n, a + b, a + c, log_odds.exp()));
        solve_increasing(logs[0] - logs[1] - logs[2] + logs[3], (n as f64).sqrt().recip(), at).exp()
    };
    let value = match (is_least, is_most) {
        (true, _) => 0.0,
        (_, true) => f64::INFINITY,
        _ => solve(&|null| null.mean_above(a)),
    };
    let low = || if is_least { 0.0 } else { solve(&|null| null.at_least(a) - confidence.tail()) };
    let high = || if is_most { f64::INFINITY } else { solve(&|null| confidence.tail() - null.at_most(a)) };
    Ok(confidence.estimate(value, (0.0, f64::INFINITY), low, high))
}

/// Cramér's V, with an interval from the noncentral chi-square.
pub fn cramers_v(table: &[&[f64]], confidence: Confidence) -> Result<Estimate> {
    let statistic = chi_square_contingency(table, ContingencyOptions { yates: false, lambda: 1.0 })?.statistic;
    let (rows, columns) = (table.len() as f64 - 1.0, table[0].len() as f64 - 1.0);
    let largest = table.concat().iter().sum::<f64>() * rows.min(columns);
    let estimate = noncentrality(statistic, confidence, |shift| xsf::chndtr(statistic, rows * columns, shift))?;
    Ok(estimate.map(|shift| (shift / largest).sqrt().min(1.0)))
}
