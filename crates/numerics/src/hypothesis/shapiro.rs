//! The Shapiro-Wilk test, with Royston's approximations of its weights and null distribution.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_3, PI};

use super::polynomial;
use crate::distribution::{Continuous, phi};
use crate::sort::sorted;
use crate::summary::{SAMPLE, Summary, sum_by};
use crate::{Basis, Result, TestResult};

/// Corrections of the two outermost weights, as polynomials in 1 / √n.
const OUTER: [[f64; 6]; 2] = [
    [0.0, 0.221157, -0.147981, -2.07119, 4.434685, -2.706056],
    [0.0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633],
];

/// The Shapiro-Wilk test. Its p-value was fitted for at most 5,000 values, and is extrapolated beyond that.
pub fn shapiro_wilk(sample: &[f64]) -> Result<TestResult> {
    let summary = Summary::varying(SAMPLE, sample, 3)?;
    let (values, n) = (sorted(sample), sample.len());
    let spans = values.iter().zip(values.iter().rev()).map(|(low, high)| high - low);
    let slope: f64 = weights(n).iter().zip(spans).map(|(weight, span)| weight * span).sum();
    let w = (slope * slope / summary.squares).min(1.0);
    Ok(TestResult::new(w, p_value(w, summary.n), n, if n == 3 { Basis::Exact } else { Basis::Continuous }))
}

/// The weights of the upper half, outermost first. With their mirror image they have norm 1.
fn weights(n: usize) -> Vec<f64> {
    if n == 3 {
        return vec![FRAC_1_SQRT_2];
    }
    let mut scores = normal_scores(n);
    let squares = |scores: &[f64]| 2.0 * sum_by(scores, |score| score * score);
    let norm = squares(&scores).sqrt();
    let (outer, inner) = scores.split_at_mut(if n > 5 { 2 } else { 1 });
    for (score, correction) in outer.iter_mut().zip(&OUTER) {
        *score = *score / norm + polynomial(correction, (n as f64).sqrt().recip());
    }
    let scale = ((1.0 - squares(outer)) / squares(inner)).sqrt();
    inner.iter_mut().for_each(|score| *score *= scale);
    scores
}

/// Blom's scores of the upper half, outermost first.
fn normal_scores(n: usize) -> Vec<f64> {
    let spacing = (n as f64 + 0.25).recip();
    let mut scores = Vec::with_capacity(n / 2);
    while scores.len() < n / 2 {
        // One quantile serves the neighbours within 2% of its tail, by a Taylor series that errs by about 1e-13.
        let reach = (scores.len() / 50) as i32;
        let z = Continuous::Normal.upper_quantile((scores.len() as f64 + f64::from(reach) + 0.625) * spacing);
        if reach == 0 {
            scores.push(z);
            continue;
        }
        let square = z * z;
        let series = [
            z,
            1.0,
            z / 2.0,
            polynomial(&[1.0, 2.0], square) / 6.0,
            z * polynomial(&[7.0, 6.0], square) / 24.0,
            polynomial(&[7.0, 46.0, 24.0], square) / 120.0,
            z * polynomial(&[127.0, 326.0, 120.0], square) / 720.0,
        ];
        let step = -spacing / phi(z);
        scores.extend((-reach..reach + 1).map(|offset| polynomial(&series, f64::from(offset) * step)));
    }
    scores.truncate(n / 2);
    scores
}

fn p_value(w: f64, n: f64) -> f64 {
    let y = (1.0 - w).ln();
    let z = if n == 3.0 {
        return 6.0 / PI * (w.sqrt().asin() - FRAC_PI_3);
    } else if n <= 11.0 {
        let y = -(0.459 * n - 2.273 - y).max(0.0).ln();
        (y - polynomial(&[0.544, -0.39978, 0.025054, -6.714e-4], n))
            / polynomial(&[1.3822, -0.77857, 0.062767, -0.0020322], n).exp()
    } else {
        (y - polynomial(&[-1.5861, -0.31082, -0.083751, 0.0038915], n.ln()))
            / polynomial(&[-0.4803, -0.082676, 0.0030302], n.ln()).exp()
    };
    Continuous::Normal.upper(z)
}
