//! Tails and quantiles of the continuous null distributions. A small tail is never formed as one minus the other.

mod edf;
mod quadrature;
mod simultaneous;
mod williams;

pub use edf::{cramer_von_mises_limit_tail, cramer_von_mises_tail, kolmogorov_tail};
pub(crate) use quadrature::solve_increasing;
pub use simultaneous::Simultaneous;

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
            Self::StudentT(df) => xsf::stdtr(df, x),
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

/// The standard normal density.
fn phi(z: f64) -> f64 {
    (-0.5 * z * z).exp() / std::f64::consts::TAU.sqrt()
}
