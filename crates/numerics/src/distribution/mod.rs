//! Tails and quantiles of the continuous null distributions. A small tail is never formed as one minus the other.

mod edf;
mod quadrature;
mod simultaneous;
mod williams;

pub(crate) use edf::MAX_EXACT_KOLMOGOROV;
pub use edf::{cramer_von_mises_limit_tail, cramer_von_mises_tail, kolmogorov_tail};
pub(crate) use quadrature::solve_increasing;
pub use simultaneous::{Simultaneous, keep_integrals};

use crate::{Alternative, Basis, Df, Error, Result, TestResult};

/// A continuous reference distribution. As with the functions of `f64`, an argument outside the domain gives NaN.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Continuous {
    /// The standard normal distribution.
    Normal,
    /// Student's t with these degrees of freedom.
    StudentT(f64),
    /// Chi-square with these degrees of freedom.
    ChiSquare(f64),
    /// Snedecor's F with the numerator's and the denominator's degrees of freedom.
    F(f64, f64),
}

impl Continuous {
    /// P(X ≤ x).
    pub fn lower(self, x: f64) -> f64 {
        match self {
            Self::Normal => xsf::ndtr(x),
            Self::StudentT(df) => student_body(df, x).unwrap_or_else(|| xsf::stdtr(df, x)),
            Self::ChiSquare(_) | Self::F(..) if x <= 0.0 => 0.0,
            Self::ChiSquare(_) | Self::F(..) if x == f64::INFINITY => 1.0,
            Self::ChiSquare(df) => xsf::chdtr(df, x),
            Self::F(numerator, denominator) => xsf::fdtr(numerator, denominator, x),
        }
    }

    /// P(X ≥ x).
    pub fn upper(self, x: f64) -> f64 {
        match self {
            Self::Normal | Self::StudentT(_) => self.lower(-x),
            _ if x <= 0.0 => 1.0,
            _ if x == f64::INFINITY => 0.0,
            Self::ChiSquare(df) => xsf::chdtrc(df, x),
            Self::F(numerator, denominator) => xsf::fdtrc(numerator, denominator, x),
        }
    }

    /// The x whose upper tail is `tail`.
    pub fn upper_quantile(self, tail: f64) -> f64 {
        match self {
            Self::Normal => -xsf::ndtri(tail),
            Self::StudentT(df) => -xsf::stdtri(df, tail),
            Self::ChiSquare(df) => xsf::chdtri(df, tail),
            Self::F(numerator, denominator) => 1.0 / xsf::fdtri(denominator, numerator, tail),
        }
    }

    /// One tail, or twice the smaller tail.
    pub fn p_value(self, x: f64, alternative: Alternative) -> f64 {
        match self {
            Self::Normal | Self::StudentT(_) => alternative.tails() * self.upper(alternative.orient(x)),
            _ => alternative.select(|| self.lower(x), || self.upper(x)),
        }
    }

    /// The result of a test whose statistic has this distribution.
    pub(crate) fn test(self, statistic: f64, alternative: Alternative, n: usize) -> Result<TestResult> {
        let p_value = self.p_value(statistic, alternative);
        if statistic.is_nan() || p_value.is_nan() {
            return Err(Error::Overflow { what: "the statistic" });
        }
        Ok(TestResult { df: self.df(), ..TestResult::new(statistic, p_value, n, Basis::Continuous) })
    }

    /// The degrees of freedom.
    pub fn df(self) -> Df {
        match self {
            Self::Normal => Df::None,
            Self::StudentT(df) | Self::ChiSquare(df) => Df::One(df),
            Self::F(numerator, denominator) => Df::Two(numerator, denominator),
        }
    }
}

/// The distribution function of t as a finite sum, for small whole degrees of freedom. It is several times faster
/// than the incomplete beta function, but only absolutely accurate, so it is kept to tails above 3e-5.
fn student_body(df: f64, t: f64) -> Option<f64> {
    let whole = df as u8;
    if f64::from(whole) != df || whole == 0 || t.abs() > 4.0 {
        return None;
    }
    let (cos_squared, odd) = (df / (df + t * t), whole % 2);
    let (mut term, mut sum) = (1.0, 0.0);
    for j in 1..whole / 2 + 1 {
        sum += term;
        let next = 2.0 * f64::from(j) + f64::from(odd);
        term *= cos_squared * (next - 1.0) / next;
    }
    let tan = t / df.sqrt();
    let from_centre = match odd {
        0 => tan * cos_squared.sqrt() * sum / 2.0,
        _ => (tan.atan() + tan * cos_squared * sum) / std::f64::consts::PI,
    };
    Some(0.5 + from_centre)
}

/// The standard normal density.
pub(crate) fn phi(z: f64) -> f64 {
    (-0.5 * z * z).exp() / std::f64::consts::TAU.sqrt()
}
