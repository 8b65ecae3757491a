//! Effect sizes with confidence intervals. They are apart from the tests, so a test never pays for one.
//!
//! A difference of means is [`Contrast::estimate`](crate::hypothesis::Contrast::estimate), and simultaneous intervals
//! are [`Family::estimates`](crate::hypothesis::Family::estimates).

mod counts;
mod normal;
mod ranks;

pub use counts::{clopper_pearson, conditional_odds_ratio, cramers_v, difference_of_proportions, wilson};
pub use normal::{cohens_d, correlation, eta_squared, variance_ratio};
pub use ranks::{hodges_lehmann, pseudomedian, quantile, rank_biserial};

use crate::distribution::solve_increasing;
use crate::{Confidence, Error, Estimate, Result};

/// The interval for a non-negative noncentrality. `cdf` gives the lower tail of the observed statistic under each.
fn noncentrality(observed: f64, confidence: Confidence, cdf: impl Fn(f64) -> f64) -> Result<Estimate> {
    check_noncentrality(observed)?;
    let end = |tail: f64| {
        let gap = |root: f64| tail - cdf(root.max(0.0).powi(2));
        if gap(0.0) >= 0.0 { 0.0 } else { solve_increasing(observed.sqrt(), 1.0, gap).powi(2) }
    };
    Ok(confidence.estimate(observed, (0.0, f64::INFINITY), || end(1.0 - confidence.tail()), || end(confidence.tail())))
}

/// The series of the noncentral distributions grow with the square of the statistic.
fn check_noncentrality(value: f64) -> Result<()> {
    Error::check_range("the noncentrality behind the interval", value, value <= 1e8, "at most 1e8")
}
