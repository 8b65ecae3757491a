//! Tests of normality by skewness and kurtosis.

use crate::distribution::Continuous;
use crate::summary::{SAMPLE, Summary, sum_by};
use crate::{Alternative, Result, TestResult};

/// The biased sample skewness and kurtosis.
struct Shape {
    n: f64,
    skewness: f64,
    kurtosis: f64,
}

impl Shape {
    fn new(sample: &[f64], needed: usize) -> Result<Self> {
        let summary = Summary::varying(SAMPLE, sample, needed)?;
        let scale = (summary.n / summary.squares).sqrt();
        let moment = |power| sum_by(sample, |value| (summary.deviation(value) * scale).powi(power)) / summary.n;
        Ok(Self { n: summary.n, skewness: moment(3), kurtosis: moment(4) })
    }

    /// D'Agostino's transformation.
    fn skewness_z(&self) -> f64 {
        let n = self.n;
        let y = self.skewness * ((n + 1.0) * (n + 3.0) / (6.0 * (n - 2.0))).sqrt();
        // The excess kurtosis of y, and W² - 1, in forms that do not cancel for large n.
        let excess = 36.0 * (n - 7.0) * (n * n + 2.0 * n - 5.0) / ((n - 2.0) * (n + 5.0) * (n + 7.0) * (n + 9.0));
        let w = 2.0 * excess / ((4.0 + 2.0 * excess).sqrt() + 2.0);
        (y * (w / 2.0).sqrt()).asinh() / (0.5 * w.ln_1p()).sqrt()
    }

    /// Anscombe and Glynn's transformation.
    fn kurtosis_z(&self) -> f64 {
        let n = self.n;
        let variance = 24.0 * n * (n - 2.0) * (n - 3.0) / ((n + 1.0).powi(2) * (n + 3.0) * (n + 5.0));
        let x = (self.kurtosis - 3.0 * (n - 1.0) / (n + 1.0)) / variance.sqrt();
        let skew = 6.0 * (n * n - 5.0 * n + 2.0) / ((n + 7.0) * (n + 9.0))
            * (6.0 * (n + 3.0) * (n + 5.0) / (n * (n - 2.0) * (n - 3.0))).sqrt();
        let a = 6.0 + 8.0 / skew * (2.0 / skew + (2.0 / skew).hypot(1.0));
        // The fitted distribution has a lower end. A kurtosis below it is infinitely low, not high.
        let position = (1.0 + x * (2.0 / (a - 4.0)).sqrt()).max(0.0);
        (1.0 - 2.0 / (9.0 * a) - ((1.0 - 2.0 / a) / position).cbrt()) / (2.0 / (9.0 * a)).sqrt()
    }
}

/// D'Agostino's test that the skewness is that of a normal distribution.
pub fn skew_test(sample: &[f64], alternative: Alternative) -> Result<TestResult> {
    Continuous::Normal.test(Shape::new(sample, 8)?.skewness_z(), alternative, sample.len())
}

/// Anscombe and Glynn's test that the kurtosis is that of a normal distribution.
pub fn kurtosis_test(sample: &[f64], alternative: Alternative) -> Result<TestResult> {
    Continuous::Normal.test(Shape::new(sample, 5)?.kurtosis_z(), alternative, sample.len())
}

/// D'Agostino and Pearson's omnibus test.
pub fn normal_test(sample: &[f64]) -> Result<TestResult> {
    let shape = Shape::new(sample, 8)?;
    let statistic = shape.skewness_z().powi(2) + shape.kurtosis_z().powi(2);
    Continuous::ChiSquare(2.0).test(statistic, Alternative::Greater, sample.len())
}

/// The Jarque-Bera test.
pub fn jarque_bera(sample: &[f64]) -> Result<TestResult> {
    let shape = Shape::new(sample, 2)?;
    let statistic = shape.n / 6.0 * (shape.skewness.powi(2) + (shape.kurtosis - 3.0).powi(2) / 4.0);
    Continuous::ChiSquare(2.0).test(statistic, Alternative::Greater, sample.len())
}
