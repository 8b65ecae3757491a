//! Welford's running mean and variance.

use crate::arithmetic::Real;
use crate::{Error, Result};

/// A running mean and sum of squared deviations.
#[derive(Clone, Copy, Debug, Default)]
pub struct Welford<R> {
    /// The mean so far.
    pub mean: R,
    /// The sum of squared deviations from it.
    pub squares: R,
}

impl<R: Real> Welford<R> {
    /// The state after one more value, when `seen` values came before it.
    #[inline]
    pub fn update(self, value: R, seen: R) -> Self {
        let deviation = value - self.mean;
        let step = deviation / (seen + R::constant(1.0));
        // West's form: its factors share a sign however they round, which `value - new mean` does not ensure.
        Self { mean: self.mean + step, squares: self.squares + deviation * step * seen }
    }

    /// The variance with the given divisor.
    #[inline]
    pub fn variance(self, divisor: R) -> R {
        self.squares / divisor
    }
}

/// The count, mean and variance of a stream.
///
/// ```
/// let mut moments = statproof_numerics::streaming::Moments::default();
/// for value in [1e9 + 1.0, 1e9 + 2.0, 1e9 + 3.0] {
///     moments.push(value)?;
/// }
/// assert_eq!(moments.variance()?, 1.0);
/// # Ok::<(), statproof_numerics::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    count: u64,
    /// The first value. Measuring from it keeps the digits of data with a large offset.
    origin: f64,
    state: Welford<f64>,
}

impl Moments {
    /// Adds a value. After an error the summary is as it was.
    #[inline]
    pub fn push(&mut self, value: f64) -> Result<()> {
        super::check_observation(value, self.count)?;
        let origin = if self.count == 0 { value } else { self.origin };
        let state = self.state.update(value - origin, self.count as f64);
        if !(state.mean.is_finite() && state.squares.is_finite()) {
            return Err(Error::Overflow { what: "the variance" });
        }
        *self = Self { count: self.count + 1, origin, state };
        Ok(())
    }

    /// How many values were added.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The mean.
    pub fn mean(&self) -> Result<f64> {
        self.require(1).map(|()| self.origin + self.state.mean)
    }

    /// The sample variance, with divisor n - 1.
    pub fn variance(&self) -> Result<f64> {
        self.require(2).map(|()| self.state.variance((self.count - 1) as f64))
    }

    /// The variance with divisor n.
    pub fn population_variance(&self) -> Result<f64> {
        self.require(1).map(|()| self.state.variance(self.count as f64))
    }

    fn require(&self, needed: usize) -> Result<()> {
        Error::check_length("the stream", usize::try_from(self.count).unwrap_or(usize::MAX), needed)
    }
}
