//! Lilliefors' test of normality.

use super::{KsOptions, ks_one_sample, polynomial};
use crate::summary::{SAMPLE, Summary};
use crate::{Alternative, ExactWhen, Result, TestResult};

/// The Kolmogorov-Smirnov distance from the normal distribution with the sample's mean and variance.
///
/// A p-value up to 0.1 is Dallal and Wilkinson's approximation. A larger one is that of R's nortest.
pub fn lilliefors(sample: &[f64]) -> Result<TestResult> {
    let scores = Summary::varying(SAMPLE, sample, 4)?.standardize(sample);
    let options = KsOptions { exact: ExactWhen::NEVER, finite_sample: false };
    let distance = ks_one_sample(&scores, xsf::ndtr, Alternative::TwoSided, options)?;
    let (d, n) = (distance.statistic, sample.len() as f64);
    let tail = dallal_wilkinson(d, n);
    Ok(TestResult { p_value: if tail <= 0.1 { tail } else { large_p_value(d, n) }, ..distance })
}

/// Dallal and Wilkinson (1986), The American Statistician 40, 294-296. A sample beyond 100 is scaled to that size.
fn dallal_wilkinson(d: f64, n: f64) -> f64 {
    let fitted = n.min(100.0);
    let scaled = d * (n / fitted).powf(0.49) * (fitted + 2.78019).sqrt();
    let size_term = polynomial(&[-0.122119, 0.974598, 1.67997], fitted.sqrt().recip());
    polynomial(&[size_term, 2.99587, -7.01256], scaled).exp()
}

/// Quartics in Stephens' modified statistic, which hardly depends on the size.
fn large_p_value(d: f64, n: f64) -> f64 {
    let modified = d * (n.sqrt() - 0.01 + 0.85 / n.sqrt());
    let coefficients: &[f64] = match modified {
        ..=0.302 => &[1.0],
        ..=0.5 => &[2.76773, -19.828315, 80.709644, -138.55152, 81.218052],
        ..=0.9 => &[-4.901232, 40.662806, -97.490286, 94.029866, -32.355711],
        _ => &[6.198765, -19.558097, 23.186922, -12.234627, 2.423045],
    };
    polynomial(coefficients, modified).clamp(0.0, 1.0)
}
