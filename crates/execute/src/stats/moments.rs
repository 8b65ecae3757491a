//! t-tests of simulated normal samples, which need only each sample's mean and variance.

use statproof_numerics::distribution::Continuous;
use statproof_numerics::hypothesis::{Contrast, Moments};
use statproof_numerics::{Alternative, Basis, Df, TestResult};

use super::{Answer, Request};
use crate::fault::Eval;

/// The series has a term for every two degrees of freedom; beyond this the library's tail is as quick.
const MAX_SERIES_DF: f64 = 200.0;
/// The series gives one minus the tail, so a smaller tail would keep too few digits.
const LEAST_SERIES_TAIL: f64 = 1e-6;

pub(super) type FromMoments = fn(&[Moments], f64) -> statproof_numerics::Result<Contrast>;

/// `None` unless every sample is still only its summary.
#[inline]
pub(super) fn contrast(of: FromMoments, request: &Request) -> Option<Eval<Contrast>> {
    let moments = |at: usize| request.samples[at].values.summary().map(|summary| summary.moments);
    let shift = request.shift().ok()?;
    let contrast = match request.samples.len() {
        1 => of(&[moments(0)?], shift),
        2 => of(&[moments(0)?, moments(1)?], shift),
        _ => return None,
    };
    Some(contrast.map_err(Into::into))
}

#[inline]
pub(super) fn answer(contrast: Contrast, alternative: Alternative) -> Eval<Answer> {
    let statistic = contrast.statistic();
    let quick = match contrast.null() {
        Continuous::StudentT(df) if df <= MAX_SERIES_DF && f64::from(df as u32) == df => {
            Some((df, both_tails(statistic, df as u32))).filter(|&(_, tails)| tails > LEAST_SERIES_TAIL)
        }
        _ => None,
    };
    let result = match quick {
        Some((df, tails)) => {
            let p_value = match alternative {
                Alternative::TwoSided => tails,
                _ if alternative.orient(statistic) > 0.0 => tails / 2.0,
                _ => 1.0 - tails / 2.0,
            };
            TestResult { statistic, p_value, df: Df::One(df), n: 0, basis: Basis::Continuous }
        }
        None => contrast.test(alternative)?,
    };
    Ok(Answer { contrast: Some(contrast), ..result.into() })
}

/// The coefficients of the series for even and for odd degrees of freedom.
const COEFFICIENTS: [[f64; 100]; 2] = {
    let mut table = [[1.0; 100]; 2];
    let mut at = 2;
    while at < 200 {
        table[at % 2][at / 2] = table[at % 2][at / 2 - 1] * (at - 1) as f64 / at as f64;
        at += 1;
    }
    table
};

/// P(|T| ≥ |t|), from the finite series for whole degrees of freedom (Abramowitz and Stegun, 26.7.3 and 26.7.4).
#[inline]
fn both_tails(t: f64, df: u32) -> f64 {
    let tangent = t.abs() / f64::from(df).sqrt();
    let cosine_squared = 1.0 / (1.0 + tangent * tangent);
    let terms = &COEFFICIENTS[df as usize % 2][..df as usize / 2];
    // Two terms at a time halves the chain of dependent operations.
    let pair = |pair: &[f64]| pair[0] + pair.get(1).map_or(0.0, |next| next * cosine_squared);
    let series = terms.chunks(2).rev().fold(0.0, |sum, terms| sum * (cosine_squared * cosine_squared) + pair(terms));
    let within = match df % 2 {
        0 => tangent * cosine_squared.sqrt() * series,
        _ => (tangent.atan() + tangent * cosine_squared * series) * std::f64::consts::FRAC_2_PI,
    };
    1.0 - within
}
