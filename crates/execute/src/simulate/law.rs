//! A population with all its parameters fixed.

use std::f64::consts::PI;

use statproof_core::Family;
use statproof_numerics::distribution::Continuous;
use statproof_numerics::hypothesis::Moments;
use statproof_numerics::random::{Distribution, Stream};

use crate::fault::{Eval, Stop};
use crate::value::{Feature, Population, Quantity};

/// `location + scale * X`, where `X` has the standard form.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Law {
    pub form: Form,
    pub location: f64,
    pub scale: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Form {
    Normal,
    /// Lognormal with this deviation of its logarithm, moved to mean 0 and variance 1; mirrored where negative.
    Skewed(f64),
    StudentT(f64),
    Logistic,
    Uniform,
    Gamma(f64),
    Poisson(f64),
    /// The probabilities of 0, 1, 2 and so on.
    Discrete(Vec<f64>),
}

/// Stands for a normal sample. Its mean and variance are all that a t-test needs, and cost two draws.
#[derive(Clone, Copy)]
pub(crate) struct NormalSummary {
    pub moments: Moments,
    /// Of the values, should they be needed.
    pub seed: u64,
}

impl NormalSummary {
    /// Given its mean and variance, a normal sample points in a uniformly random direction, as any other does.
    pub fn expand(self) -> Vec<f64> {
        let Moments { count, mean, variance } = self.moments;
        let mut values = vec![0.0; count];
        standard_normal().fill(&mut Stream::new(self.seed), &mut values);
        let centre = crate::library::mean(&values);
        let stretch = (variance / crate::library::variance(&values, 1.0)).sqrt();
        values.iter_mut().for_each(|x| *x = mean + (*x - centre) * stretch);
        values
    }
}

pub(crate) fn standard_normal() -> Distribution {
    Distribution::normal(0.0, 1.0).expect("these parameters are valid")
}

impl Law {
    pub fn normal(mean: f64, deviation: f64) -> Self {
        Self { form: Form::Normal, location: mean, scale: deviation }
    }

    /// `None` where the arguments are outside the family's range. An unknown population takes `shape`.
    pub fn new(family: Family, arguments: &[f64], shape: &Form) -> Option<Self> {
        let (form, location, scale) = match (family, arguments) {
            (Family::Normal, &[mean, variance]) => (Form::Normal, mean, variance.sqrt()),
            (Family::Unknown, &[mean, variance]) => (shape.clone(), mean, (variance / shape.moments()[1]).sqrt()),
            (Family::Bernoulli, &[p]) => (Form::Discrete(vec![1.0 - p, p]), 0.0, 1.0),
            (Family::Categorical, _) => {
                let total: f64 = arguments.iter().sum();
                (Form::Discrete(arguments.iter().map(|p| p / total).collect()), 0.0, 1.0)
            }
            (Family::Poisson, &[rate]) => (Form::Poisson(rate), 0.0, 1.0),
            (Family::Exponential, &[scale]) => (Form::Gamma(1.0), 0.0, scale),
            (Family::Exponential, &[location, scale]) => (Form::Gamma(1.0), location, scale),
            (Family::Logistic, &[location, scale]) => (Form::Logistic, location, scale),
            (Family::Uniform, &[location, width]) => (Form::Uniform, location, width),
            (Family::Gamma, &[shape, scale]) => (Form::Gamma(shape), 0.0, scale),
            (Family::Gamma, &[shape, location, scale]) => (Form::Gamma(shape), location, scale),
            _ => return None,
        };
        let proper = match &form {
            Form::Gamma(size) | Form::Poisson(size) => *size > 0.0 && *size < 1e6,
            Form::Discrete(probabilities) => probabilities.iter().all(|p| (0.0..=1.0).contains(p)),
            _ => true,
        };
        (proper && scale > 0.0 && scale.is_finite() && location.is_finite()).then_some(Self { form, location, scale })
    }

    /// Of a population whose parameters are all constants.
    pub fn of_known(population: &Population) -> Eval<Self> {
        let constant = |argument: &Quantity| if let Quantity::Constant(x) = argument { Some(*x) } else { None };
        let arguments: Option<Vec<f64>> = population.arguments.iter().map(constant).collect();
        let law = arguments.and_then(|arguments| Self::new(population.family, &arguments, &Form::Normal));
        law.ok_or_else(|| Stop::data(format!("the distribution {} is not fully known", population.name)))
    }

    /// By SciPy's name and parameters, or those of R's distribution function.
    pub fn named(name: &str, parameters: &[f64]) -> Option<Self> {
        let at = |at: usize, default: f64| parameters.get(at).copied().unwrap_or(default);
        let (form, location, scale) = match name {
            "norm" | "pnorm" => (Form::Normal, at(0, 0.0), at(1, 1.0)),
            "logistic" | "plogis" => (Form::Logistic, at(0, 0.0), at(1, 1.0)),
            "uniform" => (Form::Uniform, at(0, 0.0), at(1, 1.0)),
            "punif" => (Form::Uniform, at(0, 0.0), at(1, 1.0) - at(0, 0.0)),
            "expon" => (Form::Gamma(1.0), at(0, 0.0), at(1, 1.0)),
            "pexp" => (Form::Gamma(1.0), 0.0, 1.0 / at(0, 1.0)),
            "gamma" => (Form::Gamma(*parameters.first()?), at(1, 0.0), at(2, 1.0)),
            "pgamma" => (Form::Gamma(*parameters.first()?), 0.0, 1.0 / at(1, 1.0)),
            "chi2" | "pchisq" => (Form::Gamma(parameters.first()? / 2.0), at(1, 0.0), 2.0 * at(2, 1.0)),
            "t" | "pt" => (Form::StudentT(*parameters.first()?), at(1, 0.0), at(2, 1.0)),
            _ => return None,
        };
        Some(Self { form, location, scale })
    }

    pub fn cdf(&self, x: f64) -> f64 {
        let x = (x - self.location) / self.scale;
        match &self.form {
            Form::Normal => Continuous::Normal.lower(x),
            Form::Skewed(sigma) => {
                let (centre, unit) = lognormal(*sigma);
                Continuous::Normal.lower((centre + unit * x).max(0.0).ln() / sigma)
            }
            Form::StudentT(df) => Continuous::StudentT(*df).lower(x),
            Form::Logistic => 1.0 / (1.0 + (-x).exp()),
            Form::Uniform => x.clamp(0.0, 1.0),
            Form::Gamma(shape) => Continuous::ChiSquare(2.0 * shape).lower(2.0 * x),
            _ if x < 0.0 => 0.0,
            Form::Poisson(rate) => Continuous::ChiSquare(2.0 * (x.floor() + 1.0)).upper(2.0 * rate),
            Form::Discrete(probabilities) => probabilities.iter().take((x as usize).saturating_add(1)).sum(),
        }
    }

    /// The value as far up this law as `z` is up the standard normal.
    pub fn at_normal(&self, z: f64) -> f64 {
        let above = || Continuous::Normal.upper(z);
        let standard = match &self.form {
            Form::Normal => z,
            Form::Skewed(sigma) => {
                let (centre, unit) = lognormal(*sigma);
                ((sigma * z).exp() - centre) / unit
            }
            Form::StudentT(df) => Continuous::StudentT(*df).upper_quantile(above()),
            Form::Logistic => (Continuous::Normal.lower(z) / above()).ln(),
            Form::Uniform => 1.0 - above(),
            Form::Gamma(shape) => Continuous::ChiSquare(2.0 * shape).upper_quantile(above()) / 2.0,
            Form::Discrete(shares) if shares.len() == 2 => f64::from(above() < shares[1]),
            Form::Poisson(_) | Form::Discrete(_) => {
                let ([mean, variance, ..], level) = (self.form.moments(), (1.0 - above()).min(1.0 - 1e-12));
                let start = if matches!(self.form, Form::Poisson(_)) {
                    (mean + (z - 3.0) * variance.sqrt()).max(0.0)
                } else {
                    0.0
                };
                (start as u32..).map(f64::from).find(|&count| self.cdf(count) >= level).unwrap_or(0.0)
            }
        };
        self.location + self.scale * standard
    }

    /// Draws from the standard form, where the numerics crate can; others go through [`Self::at_normal`].
    pub fn sampler(&self) -> Option<Distribution> {
        match &self.form {
            Form::Normal => Distribution::normal(0.0, 1.0),
            Form::Skewed(_) => return None,
            Form::StudentT(df) => Distribution::student_t(*df),
            Form::Logistic => Distribution::logistic(0.0, 1.0),
            Form::Uniform => Distribution::uniform(0.0, 1.0),
            Form::Gamma(shape) => Distribution::gamma(*shape, 1.0),
            Form::Poisson(rate) => Distribution::poisson(*rate),
            Form::Discrete(probabilities) => Distribution::categorical(probabilities),
        }
        .ok()
    }

    pub fn is_continuous(&self) -> bool {
        !matches!(self.form, Form::Poisson(_) | Form::Discrete(_))
    }

    pub fn feature(&self, feature: Feature) -> f64 {
        let [mean, variance, skew, kurtosis] = self.form.moments();
        match (feature, &self.form) {
            (Feature::Proportion(Some(category)), Form::Discrete(probabilities)) => {
                probabilities.get(category).copied().unwrap_or(0.0)
            }
            (Feature::Mean | Feature::Proportion(_), _) => self.location + self.scale * mean,
            (Feature::Variance, _) => self.scale * self.scale * variance,
            (Feature::Quantile(level), _) => {
                self.at_normal(Continuous::Normal.upper_quantile(1.0 - level.clamp(1e-9, 1.0 - 1e-9)))
            }
            (Feature::Skew, _) => skew,
            (Feature::Kurtosis, _) => kurtosis,
        }
    }
}

/// The mean of exp(σZ), and its standard deviation with the sign of σ.
fn lognormal(sigma: f64) -> (f64, f64) {
    let growth = (sigma * sigma).exp();
    (growth.sqrt(), (growth * (growth - 1.0)).sqrt().copysign(sigma))
}

impl Form {
    /// Mean, variance, skewness and excess kurtosis.
    fn moments(&self) -> [f64; 4] {
        match self {
            Self::Normal => [0.0, 1.0, 0.0, 0.0],
            Self::Skewed(sigma) => {
                let w = (sigma * sigma).exp();
                [
                    0.0,
                    1.0,
                    ((w + 2.0) * (w - 1.0).sqrt()).copysign(*sigma),
                    w.powi(4) + 2.0 * w.powi(3) + 3.0 * w * w - 6.0,
                ]
            }
            Self::StudentT(df) => [0.0, df / (df - 2.0), 0.0, 6.0 / (df - 4.0).max(1e-3)],
            Self::Logistic => [0.0, PI * PI / 3.0, 0.0, 1.2],
            Self::Uniform => [0.5, 1.0 / 12.0, 0.0, -1.2],
            Self::Gamma(shape) => [*shape, *shape, 2.0 / shape.sqrt(), 6.0 / shape],
            Self::Poisson(rate) => [*rate, *rate, 1.0 / rate.sqrt(), 1.0 / rate],
            Self::Discrete(probabilities) => {
                let about = |centre: f64, power| {
                    probabilities.iter().zip(0..).map(|(p, x)| p * (f64::from(x) - centre).powi(power)).sum::<f64>()
                };
                let mean = about(0.0, 1);
                let variance = about(mean, 2);
                [mean, variance, about(mean, 3) / variance.powf(1.5), about(mean, 4) / (variance * variance) - 3.0]
            }
        }
    }
}
