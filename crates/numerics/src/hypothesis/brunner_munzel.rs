//! The Brunner-Munzel test, which compares two samples by rank without assuming equal shapes.

use crate::distribution::Continuous;
use crate::rank::Ranks;
use crate::summary::{FIRST, SECOND, Summary};
use crate::{Alternative, Error, Result, TestResult};

/// Tests that a value of either sample is as likely to be the larger. As in scipy, the statistic is positive where
/// the second sample tends to be the larger.
pub fn brunner_munzel(first: &[f64], second: &[f64], alternative: Alternative) -> Result<TestResult> {
    Error::check_sample(FIRST, first, 2)?;
    Error::check_sample(SECOND, second, 2)?;
    let pooled = Ranks::new(&[first, second].concat())?.ranks;
    // How many of the other sample's values lie below each value.
    let placements = |what, sample: &[f64], pooled: &[f64]| {
        let own = Ranks::new(sample)?.ranks;
        Summary::new(what, &pooled.iter().zip(own).map(|(pooled, own)| pooled - own).collect::<Vec<_>>(), 2)
    };
    let x = placements(FIRST, first, &pooled[..first.len()])?;
    let y = placements(SECOND, second, &pooled[first.len()..])?;
    let shares = [x.n * x.variance(), y.n * y.variance()];
    let total = shares[0] + shares[1];
    if total == 0.0 {
        return Err(Error::Undefined { reason: "the samples do not overlap, or all their values are equal" });
    }
    let statistic = (y.n * y.mean() - x.n * x.mean()) / (2.0 * total.sqrt());
    let df = total * total / (shares[0].powi(2) / (x.n - 1.0) + shares[1].powi(2) / (y.n - 1.0));
    Continuous::StudentT(df).test(statistic, alternative.reversed(), first.len() + second.len())
}
