//! The populations that a study can be simulated from.

use rand_distr::{Distribution as _, Exp1, Poisson};

use super::Stream;
use super::gamma::StandardGamma;
use super::ziggurat::{FURTHEST_DRAW, ZIGGURAT};
use crate::{Error, Result};

/// Up to this mean a Poisson draw is a table lookup. The library's sampler costs a word for each event.
const LARGEST_TABULATED_MEAN: f64 = 64.0;
/// No logistic, exponential or gamma draw is this many times its scale (times its shape, if over 1).
const REACH: f64 = 1024.0;

/// A distribution with valid parameters, whose draws are all finite. Counts and categories are whole `f64`s.
#[derive(Clone, Debug)]
pub struct Distribution(Family);

#[derive(Clone, Debug)]
enum Family {
    Normal { mean: f64, sd: f64 },
    LogNormal { mean: f64, sd: f64 },
    Uniform { low: f64, high: f64 },
    Logistic { location: f64, scale: f64 },
    Exponential { scale: f64 },
    Bernoulli { probability: f64 },
    Table { cumulative: Vec<f64> },
    Poisson(Poisson<f64>),
    Gamma { standard: StandardGamma, scale: f64 },
    StudentT { half_df: f64, gamma: StandardGamma },
}

impl Distribution {
    /// Normal, by its mean and standard deviation (not its variance).
    pub fn normal(mean: f64, sd: f64) -> Result<Self> {
        check_location_scale(("the mean", mean), ("the standard deviation", sd), FURTHEST_DRAW)?;
        Ok(Self(Family::Normal { mean, sd }))
    }

    /// Lognormal, by the mean and standard deviation of its logarithm.
    pub fn lognormal(mean: f64, sd: f64) -> Result<Self> {
        Self::normal(mean, sd)?;
        check_largest_draw((mean + FURTHEST_DRAW * sd).exp())?;
        Ok(Self(Family::LogNormal { mean, sd }))
    }

    /// Uniform on [`low`, `high`).
    pub fn uniform(low: f64, high: f64) -> Result<Self> {
        Error::check_range("the lower end", low, low.is_finite(), "finite")?;
        Error::check_range("the upper end", high, high.is_finite() && high > low, "finite and above the lower end")?;
        check_largest_draw(high - low)?;
        Ok(Self(Family::Uniform { low, high }))
    }

    /// Logistic, by its location and scale; its standard deviation is `scale` π / √3.
    pub fn logistic(location: f64, scale: f64) -> Result<Self> {
        check_location_scale(("the location", location), ("the scale", scale), REACH)?;
        Ok(Self(Family::Logistic { location, scale }))
    }

    /// Exponential, by its rate; its mean is `1 / rate`.
    pub fn exponential(rate: f64) -> Result<Self> {
        check_positive("the rate", rate)?;
        check_largest_draw(REACH / rate)?;
        Ok(Self(Family::Exponential { scale: 1.0 / rate }))
    }

    /// Gamma, by its shape and scale (not its rate); its mean is `shape * scale`.
    pub fn gamma(shape: f64, scale: f64) -> Result<Self> {
        Error::check_range("the shape", shape, shape > 0.0 && shape <= 1e12, "positive and at most 1e12")?;
        check_positive("the scale", scale)?;
        check_largest_draw(REACH * shape.max(1.0) * scale)?;
        Ok(Self(Family::Gamma { standard: StandardGamma::new(shape), scale }))
    }

    /// Student's t. Under 0.125 degrees of freedom a draw could overflow, so those are refused.
    pub fn student_t(df: f64) -> Result<Self> {
        Error::check_range("the degrees of freedom", df, (0.125..=1e300).contains(&df), "from 0.125 to 1e300")?;
        Ok(Self(Family::StudentT { half_df: df / 2.0, gamma: StandardGamma::new(df / 2.0) }))
    }

    /// 1 with the given probability, else 0.
    pub fn bernoulli(probability: f64) -> Result<Self> {
        Error::check_range("the probability", probability, (0.0..=1.0).contains(&probability), "from 0 to 1")?;
        Ok(Self(Family::Bernoulli { probability }))
    }

    /// The index of a weight, counted from 0, with probability in proportion to that weight.
    pub fn categorical(weights: &[f64]) -> Result<Self> {
        Error::check_sample("the list of weights", weights, 1)?;
        weights.iter().try_for_each(|&weight| Error::check_range("a weight", weight, weight >= 0.0, "at least 0"))?;
        let largest = weights.iter().copied().fold(0.0, f64::max);
        check_positive("the largest weight", largest)?;
        let (mut cumulative, mut total) = (weights.to_vec(), 0.0);
        for entry in &mut cumulative {
            total += *entry / largest;
            *entry = total;
        }
        // The last positive weight ends at exactly 1, above every uniform draw.
        cumulative.iter_mut().for_each(|entry| *entry /= total);
        Ok(Self(Family::Table { cumulative }))
    }

    /// Poisson, by its mean of at most 1e12.
    pub fn poisson(mean: f64) -> Result<Self> {
        Error::check_range("the mean", mean, (0.0..=1e12).contains(&mean), "from 0 to 1e12")?;
        if mean > LARGEST_TABULATED_MEAN {
            return Ok(Self(Family::Poisson(Poisson::new(mean).expect("the mean is in the library's range"))));
        }
        // The table ends where the masses, relative to that of 0, are far below the resolution of a draw.
        let mut masses = Vec::new();
        let (mut mass, negligible) = (1.0, 1e-20 * libm::exp(mean));
        while masses.len() as f64 <= mean || mass > negligible {
            masses.push(mass);
            mass *= mean / masses.len() as f64;
        }
        Self::categorical(&masses)
    }

    /// One draw. [`Self::fill`] is faster for several, and gives the same values.
    pub fn sample(&self, stream: &mut Stream) -> f64 {
        let mut value = [0.0];
        self.fill(stream, &mut value);
        value[0]
    }

    /// Sets every value to an independent draw.
    pub fn fill(&self, stream: &mut Stream, values: &mut [f64]) {
        let ziggurat = &*ZIGGURAT;
        match self.0 {
            Family::Normal { mean, sd } => fill_normal(mean, sd, stream, values),
            Family::LogNormal { mean, sd } => {
                fill_normal(mean, sd, stream, values);
                values.iter_mut().for_each(|value| *value = value.exp());
            }
            Family::Uniform { low, high } => {
                // Rounding could otherwise reach the open end.
                let last = high.next_down();
                stream.fill_with(values, |stream| (low + (high - low) * stream.uniform()).min(last));
            }
            Family::Logistic { location, scale } => {
                stream.fill_with(values, Stream::open_uniform);
                values.iter_mut().for_each(|value| *value = location + scale * (*value / (1.0 - *value)).ln());
            }
            Family::Exponential { scale } => stream.fill_with(values, |stream| {
                let standard: f64 = Exp1.sample(stream);
                scale * standard
            }),
            Family::Bernoulli { probability } => {
                stream.fill_with(values, |stream| f64::from(stream.uniform() < probability));
            }
            Family::Table { ref cumulative } => stream.fill_with(values, |stream| {
                let uniform = stream.uniform();
                cumulative.partition_point(|&end| end <= uniform) as f64
            }),
            Family::Poisson(poisson) => stream.fill_with(values, |stream| poisson.sample(stream)),
            Family::Gamma { standard, scale } => {
                stream.fill_with(values, |stream| scale * standard.draw(ziggurat, stream))
            }
            Family::StudentT { half_df, gamma } => stream
                .fill_with(values, |stream| ziggurat.draw(stream) * (half_df / gamma.draw(ziggurat, stream)).sqrt()),
        }
    }
}

fn fill_normal(mean: f64, sd: f64, stream: &mut Stream, values: &mut [f64]) {
    let ziggurat = &*ZIGGURAT;
    stream.fill_with(values, |stream| mean + sd * ziggurat.draw(stream));
}

fn check_positive(what: &'static str, value: f64) -> Result<()> {
    Error::check_range(what, value, value > 0.0 && value.is_finite(), "positive and finite")
}

fn check_location_scale(location: (&'static str, f64), scale: (&'static str, f64), reach: f64) -> Result<()> {
    Error::check_range(location.0, location.1, location.1.is_finite(), "finite")?;
    Error::check_range(scale.0, scale.1, scale.1 >= 0.0 && scale.1.is_finite(), "finite and at least 0")?;
    check_largest_draw(location.1.abs() + reach * scale.1)
}

fn check_largest_draw(value: f64) -> Result<()> {
    if value.is_finite() { Ok(()) } else { Err(Error::Overflow { what: "the range of the distribution" }) }
}
