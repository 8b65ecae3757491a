//! What a design achieves before any data are seen: the error that interim looks spend, and the power of a test.

use crate::distribution::{Continuous, solve_increasing};

/// Intervals of Simpson's rule.
const STEPS: usize = 400;
/// The normal density is negligible beyond so many standard deviations.
const REACH: f64 = 8.5;
/// The grid cannot resolve the step between two looks that are closer than this share of the later one.
const LEAST_STEP: f64 = 0.01;

/// One analysis of a group-sequential design.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// The share of the final information that it has.
    pub fraction: f64,
    /// It rejects where its p-value is at most this.
    pub threshold: f64,
}

/// The nodes and weights of Simpson's rule.
fn simpson(low: f64, high: f64) -> impl Iterator<Item = (f64, f64)> {
    let width = (high - low) / STEPS as f64;
    let weight = |at: usize| if at.is_multiple_of(STEPS) { 1.0 } else { [2.0, 4.0][at % 2] };
    (0..=STEPS).map(move |at| (low + width * at as f64, weight(at) * width / 3.0))
}

/// The chance under the null hypothesis that some look rejects, where the statistics are those of a Brownian motion
/// (Armitage, McPherson and Rowe, 1969). `None` unless the fractions rise by at least 1% each and the thresholds are
/// from 0 to below one half.
pub fn crossing_chance(looks: &[Look], two_sided: bool) -> Option<f64> {
    let normal = Continuous::Normal;
    // The mass of the paths that have not stopped, by their value at the last look.
    let (mut paths, mut time, mut spent) = (vec![(0.0, 1.0)], 0.0, 0.0);
    for (at, &Look { fraction, threshold }) in looks.iter().enumerate() {
        (fraction > 0.0 && fraction - time >= LEAST_STEP * fraction && (0.0..0.5).contains(&threshold)).then_some(())?;
        let (spread, step) = (fraction.sqrt(), (fraction - time).sqrt());
        let high = spread * normal.upper_quantile(if two_sided { threshold / 2.0 } else { threshold }).min(REACH);
        let low = if two_sided { -high } else { -REACH * spread };
        let leaving =
            |&(x, mass): &(f64, f64)| mass * (normal.upper((high - x) / step) + normal.lower((low - x) / step));
        spent += paths.iter().map(leaving).sum::<f64>();
        if at + 1 == looks.len() {
            break;
        }
        let density = |y: f64| {
            let arriving = paths.iter().map(|&(x, mass)| mass * (-0.5 * ((y - x) / step).powi(2)).exp());
            arriving.sum::<f64>() / (step * std::f64::consts::TAU.sqrt())
        };
        (paths, time) = (simpson(low, high).map(|(y, weight)| (y, weight * density(y))).collect(), fraction);
    }
    Some(spent)
}

/// The statistic of a planned test.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Statistic {
    /// Of a t-test of normal populations.
    Student,
    /// A normal one of known variance.
    Normal,
    /// Of the z-test of two proportions, which are truly these.
    Proportions([f64; 2]),
}

/// A test, as planned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlannedTest {
    /// Which test it is.
    pub statistic: Statistic,
    /// The true difference from the null value, in standard deviations; for one tail, in its direction.
    pub effect: f64,
    /// The significance level.
    pub alpha: f64,
    /// Two groups of equal size, or else one sample.
    pub two_groups: bool,
    /// Whether both tails reject.
    pub two_sided: bool,
}

impl PlannedTest {
    /// The effect is one standardised difference, or two proportions. There are two groups and two tails, unless the
    /// words say otherwise, in the spelling of statsmodels or of R. `None` for another word, or for a level that is no
    /// probability.
    pub fn described(effect: &[f64], alpha: f64, words: &[&str]) -> Option<Self> {
        let (statistic, effect) = match *effect {
            [effect] => (Statistic::Student, effect),
            [a, b] if a.min(b) > 0.0 && a.max(b) < 1.0 => {
                (Statistic::Proportions([a, b]), (a - b).abs() / ((a * (1.0 - a) + b * (1.0 - b)) / 2.0).sqrt())
            }
            _ => return None,
        };
        let mut planned = Self { statistic, effect, alpha, two_groups: true, two_sided: true };
        let is_of_means = statistic == Statistic::Student;
        for word in words {
            match word.replace('.', "-").as_str() {
                "two-sample" | "two-sided" => {}
                "normal" if is_of_means => planned.statistic = Statistic::Normal,
                "one-sample" | "paired" if is_of_means => planned.two_groups = false,
                "one-sided" | "larger" | "greater" => planned.two_sided = false,
                "smaller" | "less" if is_of_means => (planned.two_sided, planned.effect) = (false, -effect),
                _ => return None,
            }
        }
        (alpha > 0.0 && alpha < 1.0).then_some(planned)
    }

    /// The level in each tail that rejects.
    pub fn tail(self) -> f64 {
        self.alpha / if self.two_sided { 2.0 } else { 1.0 }
    }

    /// The chance of rejecting with `size` observations in each group. NaN for a size below 2.
    pub fn power(self, size: f64) -> f64 {
        if size < 2.0 {
            return f64::NAN;
        }
        let groups = if self.two_groups { 2.0 } else { 1.0 };
        let (df, shift) = (groups * (size - 1.0), self.effect * (size / groups).sqrt());
        let beyond = |critical: f64| {
            let toward = |shift: f64| Continuous::Normal.upper(critical - shift);
            toward(shift) + if self.two_sided { toward(-shift) } else { 0.0 }
        };
        let z = Continuous::Normal.upper_quantile(self.tail());
        let critical = match self.statistic {
            Statistic::Student => Continuous::StudentT(df).upper_quantile(self.tail()),
            Statistic::Normal => return beyond(z),
            // The test's variance is that of the pooled proportion.
            Statistic::Proportions([a, b]) => {
                return beyond(z * ((a + b) * (1.0 - (a + b) / 2.0) / (a * (1.0 - a) + b * (1.0 - b))).sqrt());
            }
        };
        // Averages over the logarithm of the estimated standard deviation, whose density is smooth for every `df`.
        let reach = REACH / (2.0 * df).sqrt();
        let (mut rejecting, mut total) = (0.0, 0.0);
        for (log, weight) in simpson(-reach - 20.0 / df, reach.min(3.0)) {
            let mass = weight * (df * (log - 0.5 * (2.0 * log).exp_m1())).exp();
            rejecting += mass * beyond(critical * log.exp());
            total += mass;
        }
        rejecting / total
    }

    /// The size of each group, not rounded and at least 2, from which the power is reached. `None` if none reaches it.
    pub fn size(self, power: f64) -> Option<f64> {
        const LARGEST: f64 = 1e9;
        (self.power(LARGEST) > power && power > self.alpha).then_some(())?;
        if self.power(2.0) >= power {
            return Some(2.0);
        }
        let size = |log: f64| log.exp().clamp(2.0, LARGEST);
        Some(size(solve_increasing(3.0, 1.0, |log| self.power(size(log)) - power)))
    }
}

/// Cohen's h: the difference of two proportions on the scale where each observation has variance 1.
pub fn proportions_effect(first: f64, second: f64) -> f64 {
    2.0 * (first.sqrt().asin() - second.sqrt().asin())
}
