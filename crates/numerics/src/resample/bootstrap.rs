//! Bootstrap standard errors and intervals, with the conventions of scipy's `bootstrap`.

use rayon::prelude::*;

use super::{Plan, centre, check_samples, check_varies, cut, lane_sum};
use crate::random::{sample_with_replacement, sum_with_replacement};
use crate::streaming::interpolate;
use crate::vector::norm;
use crate::{Error, Result};

/// How an interval is read from the replicates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntervalMethod {
    /// Their quantiles.
    Percentile,
    /// Their quantiles, reflected about the estimate.
    Basic,
    /// Efron's bias-corrected and accelerated quantiles. It costs one more statistic for each observation.
    Bca,
}

/// The bootstrap distribution of a statistic.
#[derive(Clone, Debug, PartialEq)]
pub struct Bootstrap {
    estimate: f64,
    sorted: Vec<f64>,
    method: IntervalMethod,
    acceleration: f64,
}

impl Bootstrap {
    /// `jackknife` gives, for each independent sample, the statistic with each observation left out.
    fn new(
        estimate: f64,
        mut replicates: Vec<f64>,
        method: IntervalMethod,
        jackknife: impl FnOnce() -> Vec<Vec<f64>>,
    ) -> Result<Self> {
        Error::check_range("the observed statistic", estimate, estimate.is_finite(), "finite")?;
        Error::check_sample("the list of resampled statistics", &replicates, 1)?;
        replicates.sort_unstable_by(f64::total_cmp);
        let acceleration = if method == IntervalMethod::Bca { acceleration(jackknife())? } else { 0.0 };
        Ok(Self { estimate, sorted: replicates, method, acceleration })
    }

    /// The statistic of the data as given.
    pub fn estimate(&self) -> f64 {
        self.estimate
    }

    /// The statistic of each resample, in increasing order.
    pub fn replicates(&self) -> &[f64] {
        &self.sorted
    }

    /// The standard deviation of the replicates.
    pub fn standard_error(&self) -> Result<f64> {
        let mut deviations = self.sorted.clone();
        centre(&mut deviations)?;
        Ok(norm(&deviations)? / ((deviations.len() - 1) as f64).sqrt())
    }

    /// The ends of the two-sided interval at a confidence level such as 0.95.
    pub fn interval(&self, level: f64) -> Result<(f64, f64)> {
        Error::check_level("the confidence level", level)?;
        if self.sorted.first() == self.sorted.last() {
            return Err(Error::Constant { what: "the bootstrap distribution" });
        }
        let tail = (1.0 - level) / 2.0;
        let quantile = |probability| interpolate(&self.sorted, probability);
        let reflected = |probability| self.estimate + (self.estimate - quantile(probability));
        let (low, high) = match self.method {
            IntervalMethod::Percentile => (quantile(tail), quantile(1.0 - tail)),
            IntervalMethod::Basic => (reflected(1.0 - tail), reflected(tail)),
            IntervalMethod::Bca => {
                let z = xsf::ndtri(tail);
                (quantile(self.corrected(z)?), quantile(self.corrected(-z)?))
            }
        };
        if low.is_finite() && high.is_finite() {
            Ok((low, high))
        } else {
            Err(Error::Overflow { what: "the interval" })
        }
    }

    /// The probability at which BCa reads the end that belongs to the normal quantile `z`.
    fn corrected(&self, z: f64) -> Result<f64> {
        // Discrete data tie with the estimate often, and rounding must not send all those ties to one side.
        let spread = interpolate(&self.sorted, 0.75) - interpolate(&self.sorted, 0.25);
        let rounding = f64::EPSILON * (4.0 * self.estimate.abs() + 100.0 * spread);
        let below = self.sorted.partition_point(|&value| value < self.estimate - rounding);
        let at_most = self.sorted.partition_point(|&value| value <= self.estimate + rounding);
        let bias = xsf::ndtri((below + at_most) as f64 / (2 * self.sorted.len()) as f64);
        let stretch = 1.0 - self.acceleration * (bias + z);
        if bias.is_finite() && stretch > 0.0 {
            Ok(xsf::ndtr(bias + (bias + z) / stretch))
        } else {
            Err(Error::Undefined { reason: "the bootstrap distribution is too biased or skewed for a BCa interval" })
        }
    }
}

/// A sixth of the skewness of the jackknife's influence values.
fn acceleration(jackknife: Vec<Vec<f64>>) -> Result<f64> {
    let mut influences = Vec::new();
    for mut statistics in jackknife {
        Error::check_sample("the list of jackknife statistics", &statistics, 2)?;
        if statistics.iter().any(|&value| value != statistics[0]) {
            centre(&mut statistics)?;
            let weight = 1.0 / statistics.len() as f64 - 1.0;
            influences.extend(statistics.iter().map(|deviation| weight * deviation));
        }
    }
    if influences.is_empty() {
        return Err(Error::Constant { what: "the jackknife distribution" });
    }
    let length = norm(&influences)?;
    Ok(influences.iter().map(|influence| (influence / length).powi(3)).sum::<f64>() / 6.0)
}

/// Bootstraps the mean. It draws the resamples that [`bootstrap`] would, without storing them.
pub fn bootstrap_mean(sample: &[f64], method: IntervalMethod, plan: Plan) -> Result<Bootstrap> {
    Error::check_sample("the sample", sample, 2)?;
    plan.check(2, sample.len())?;
    check_varies("the sample", &[sample])?;
    let mut centred = sample.to_vec();
    let (origin, count) = (centre(&mut centred)?, sample.len() as f64);
    let replicates = plan.run(|| (), |(), stream| origin + sum_with_replacement(&centred, stream) / count);
    // The acceleration ignores location and scale, and a mean without a value is linear in that value.
    let jackknife = || vec![centred.iter().map(|value| -value).collect()];
    Bootstrap::new(origin + lane_sum(&centred) / count, replicates, method, jackknife)
}

/// Bootstraps a statistic of one or more independent samples, each resampled on its own.
pub fn bootstrap(
    samples: &[&[f64]],
    statistic: impl Fn(&[&[f64]]) -> f64 + Sync,
    method: IntervalMethod,
    plan: Plan,
) -> Result<Bootstrap> {
    check_samples(samples, 1, 2)?;
    plan.check(2, samples.iter().map(|sample| sample.len()).sum())?;
    check_varies("every sample", samples)?;
    let replicates = plan.run(
        || samples.concat(),
        |pooled, stream| {
            let mut rest = pooled.as_mut_slice();
            for sample in samples {
                let resample;
                (resample, rest) = rest.split_at_mut(sample.len());
                sample_with_replacement(sample, resample, stream).expect("no sample is empty");
            }
            statistic(&cut(pooled, samples))
        },
    );
    let jackknife = || (0..samples.len()).map(|which| leave_out(samples, which..which + 1, &statistic)).collect();
    Bootstrap::new(statistic(samples), replicates, method, jackknife)
}

/// Bootstraps a statistic of equally long columns by resampling whole rows.
pub fn bootstrap_paired(
    columns: &[&[f64]],
    statistic: impl Fn(&[&[f64]]) -> f64 + Sync,
    method: IntervalMethod,
    plan: Plan,
) -> Result<Bootstrap> {
    check_samples(columns, 1, 2)?;
    plan.check(2, columns.len() * columns[0].len())?;
    let rows: Vec<usize> = (0..columns[0].len()).collect();
    columns.iter().try_for_each(|column| Error::check_same_length("the columns", rows.len(), column.len()))?;
    check_varies("every column", columns)?;
    let replicates = plan.run(
        || (rows.clone(), columns.concat()),
        |(picks, pooled), stream| {
            sample_with_replacement(&rows, picks, stream).expect("no column is empty");
            for (resample, column) in pooled.chunks_mut(rows.len()).zip(columns) {
                resample.iter_mut().zip(&*picks).for_each(|(value, &row)| *value = column[row]);
            }
            statistic(&cut(pooled, columns))
        },
    );
    Bootstrap::new(statistic(columns), replicates, method, || vec![leave_out(columns, 0..columns.len(), &statistic)])
}

/// The statistic with each row in turn left out of the samples at `which`.
fn leave_out(
    samples: &[&[f64]],
    which: std::ops::Range<usize>,
    statistic: &(impl Fn(&[&[f64]]) -> f64 + Sync),
) -> Vec<f64> {
    let without = |row: usize| {
        let shortened: Vec<Vec<f64>> =
            samples[which.clone()].iter().map(|sample| [&sample[..row], &sample[row + 1..]].concat()).collect();
        let mut parts = samples.to_vec();
        parts.splice(which.clone(), shortened.iter().map(Vec::as_slice));
        statistic(&parts)
    };
    (0..samples[which.start].len()).into_par_iter().map(without).collect()
}
