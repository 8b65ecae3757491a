//! The normal density.

use crate::arithmetic::Real;
use crate::{Error, Result};

const PEAK: f64 = 0.398_942_280_401_432_7;

/// The density at `x` of the normal distribution with the given mean and standard deviation; 0 at either infinity.
pub fn normal_density(x: f64, mean: f64, sd: f64) -> Result<f64> {
    Error::check_range("the point", x, !x.is_nan(), "a number")?;
    Error::check_range("the mean", mean, mean.is_finite(), "finite")?;
    Error::check_range("the standard deviation", sd, sd > 0.0 && sd.is_normal(), "finite and at least 2.3e-308")?;
    Ok(density(x, mean, sd))
}

/// [`normal_density`] without its checks.
#[inline]
pub fn density<R: Real>(x: R, mean: R, sd: R) -> R {
    let z = (x - mean) / sd;
    // The exponential enters as two factors, so that it cannot underflow before a tiny `sd` scales it up.
    let root = (z * z * R::constant(-0.25)).exp();
    R::constant(PEAK) / sd * root * root
}
