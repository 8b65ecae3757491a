//! t and z tests of means.

use crate::distribution::Continuous;
use crate::summary::{FIRST, SAMPLE, SECOND, Summary, check_finite, check_positive, differences, pooled_variance};
use crate::{Alternative, Confidence, Error, Estimate, Result, TestResult};

/// A mean or a difference of means, set against its null value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contrast {
    pub(super) value: f64,
    /// `value` less the null value, without the rounding of `value`.
    excess: f64,
    standard_error: f64,
    /// The variance of one observation, which is the unit of Cohen's d.
    pub(crate) unit_variance: f64,
    null: Continuous,
    pub(super) n: usize,
}

impl Contrast {
    /// The t or z statistic.
    pub fn statistic(&self) -> f64 {
        self.excess / self.standard_error
    }

    /// The standard error of the estimate.
    pub fn standard_error(&self) -> f64 {
        self.standard_error
    }

    /// The null distribution of the statistic.
    pub fn null(&self) -> Continuous {
        self.null
    }

    /// The test.
    pub fn test(&self, alternative: Alternative) -> Result<TestResult> {
        self.null.test(self.statistic(), alternative, self.n)
    }

    /// The test rejects at level `alpha` when `alternative.orient(statistic)` reaches this value.
    pub fn critical_value(&self, alpha: f64, alternative: Alternative) -> Result<f64> {
        Error::check_level("the significance level", alpha)?;
        Ok(self.null.upper_quantile(alpha / alternative.tails()))
    }

    /// The mean or the difference of means.
    pub fn estimate(&self, confidence: Confidence) -> Estimate {
        confidence.around(self.value, self.standard_error * self.null.upper_quantile(confidence.tail()))
    }

    /// The same statistic, referred to the normal distribution: the `ztest` of statsmodels.
    pub fn as_normal(self) -> Self {
        Self { null: Continuous::Normal, ..self }
    }

    fn of_mean(sample: &Summary, mean: f64, variance: f64) -> Result<Self> {
        check_finite("the null mean", mean)?;
        Ok(Self {
            value: sample.mean(),
            excess: -sample.deviation(mean),
            standard_error: (variance / sample.n).sqrt(),
            unit_variance: variance,
            null: Continuous::StudentT(sample.n - 1.0),
            n: sample.n as usize,
        })
    }

    pub(super) fn of_difference(samples: [&Summary; 2], shift: f64, variances: [f64; 2], df: f64) -> Result<Self> {
        check_finite("the null difference", shift)?;
        let [first, second] = samples;
        Ok(Self {
            value: first.excess_over(second, 0.0),
            excess: first.excess_over(second, shift),
            standard_error: (variances[0] / first.n + variances[1] / second.n).sqrt(),
            unit_variance: variances[0].midpoint(variances[1]),
            null: Continuous::StudentT(df),
            n: (first.n + second.n) as usize,
        })
    }

    pub(super) fn welch(first: &Summary, second: &Summary, shift: f64) -> Result<Self> {
        pooled_variance(&[*first, *second])?;
        let share = first.squared_error() / (first.squared_error() + second.squared_error());
        let df = (share.powi(2) / (first.n - 1.0) + (1.0 - share).powi(2) / (second.n - 1.0)).recip();
        Self::of_difference([first, second], shift, [first.variance(), second.variance()], df.max(1.0))
    }
}

/// All that a t-test needs of a sample.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moments {
    /// The number of observations.
    pub count: usize,
    /// Their mean.
    pub mean: f64,
    /// Their variance, with the divisor `count - 1`.
    pub variance: f64,
}

impl Moments {
    /// As [`t_one_sample`].
    #[inline]
    pub fn t_one_sample(self, mean: f64) -> Result<Contrast> {
        Contrast::of_mean(&Summary::of_moments(SAMPLE, self)?, mean, self.variance)
    }

    /// As [`t_student`].
    pub fn t_student(self, second: Self, shift: f64) -> Result<Contrast> {
        let samples = [Summary::of_moments(FIRST, self)?, Summary::of_moments(SECOND, second)?];
        let (variance, df) = pooled_variance(&samples)?;
        Contrast::of_difference(samples.each_ref(), shift, [variance; 2], df)
    }

    /// As [`t_welch`].
    pub fn t_welch(self, second: Self, shift: f64) -> Result<Contrast> {
        Contrast::welch(&Summary::of_moments(FIRST, self)?, &Summary::of_moments(SECOND, second)?, shift)
    }
}

/// The one-sample t-test against `mean`.
pub fn t_one_sample(sample: &[f64], mean: f64) -> Result<Contrast> {
    let sample = Summary::varying(SAMPLE, sample, 2)?;
    Contrast::of_mean(&sample, mean, sample.variance())
}

/// The paired t-test that `first - second` has the mean `shift`.
pub fn t_paired(first: &[f64], second: &[f64], shift: f64) -> Result<Contrast> {
    let sample = Summary::varying("the sample of differences", &differences(first, second)?, 2)?;
    Contrast::of_mean(&sample, shift, sample.variance())
}

/// Student's t-test, with a pooled variance, that the means differ by `shift`.
pub fn t_student(first: &[f64], second: &[f64], shift: f64) -> Result<Contrast> {
    let samples = [Summary::new(FIRST, first, 1)?, Summary::new(SECOND, second, 1)?];
    let (variance, df) = pooled_variance(&samples)?;
    Contrast::of_difference(samples.each_ref(), shift, [variance; 2], df)
}

/// Welch's t-test that the means differ by `shift`.
pub fn t_welch(first: &[f64], second: &[f64], shift: f64) -> Result<Contrast> {
    Contrast::welch(&Summary::new(FIRST, first, 2)?, &Summary::new(SECOND, second, 2)?, shift)
}

fn known_variance(sd: f64) -> Result<f64> {
    check_positive("the standard deviation", sd)?;
    if (1e-145..1e145).contains(&sd) { Ok(sd * sd) } else { Err(Error::Overflow { what: "the variance" }) }
}

/// The z-test against `mean`, for a known standard deviation.
pub fn z_one_sample(sample: &[f64], mean: f64, sd: f64) -> Result<Contrast> {
    Contrast::of_mean(&Summary::new(SAMPLE, sample, 1)?, mean, known_variance(sd)?).map(Contrast::as_normal)
}

/// The z-test that the means differ by `shift`, for known standard deviations.
pub fn z_two_sample(first: &[f64], second: &[f64], shift: f64, sds: [f64; 2]) -> Result<Contrast> {
    let samples = [&Summary::new(FIRST, first, 1)?, &Summary::new(SECOND, second, 1)?];
    let variances = [known_variance(sds[0])?, known_variance(sds[1])?];
    Contrast::of_difference(samples, shift, variances, f64::INFINITY).map(Contrast::as_normal)
}
