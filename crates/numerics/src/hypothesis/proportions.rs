//! Tests of proportions, and of quantiles, which reduce to them.

use super::correct_continuity;
use crate::distribution::Continuous;
use crate::summary::{SAMPLE, check_finite};
use crate::{Alternative, Basis, Error, Result, TestResult, exact};

/// Successes among trials.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proportion {
    successes: u64,
    trials: u64,
}

impl Proportion {
    /// Requires at least one trial, and no more successes than trials.
    pub fn new(successes: u64, trials: u64) -> Result<Self> {
        Error::check_range("the number of trials", trials as f64, (1..=1 << 53).contains(&trials), "from 1 to 2^53")?;
        Error::check_range("the number of successes", successes as f64, successes <= trials, "at most the trials")?;
        Ok(Self { successes, trials })
    }

    /// Successes divided by trials.
    pub fn value(self) -> f64 {
        self.successes as f64 / self.trials as f64
    }

    pub(crate) fn counts(self) -> (f64, f64) {
        (self.successes as f64, self.trials as f64)
    }

    /// The variance of the observed proportion if the true one is `p`.
    pub(crate) fn variance_at(self, p: f64) -> f64 {
        p * (1.0 - p) / self.trials as f64
    }
}

/// Options of the z-tests of proportions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProportionOptions {
    /// Whether the variance comes from the null proportion, or for two samples the pooled one (the score test).
    /// Otherwise it comes from each observed proportion (the Wald test).
    pub null_variance: bool,
    /// Whether Yates's correction applies.
    pub continuity: bool,
}

impl ProportionOptions {
    /// The defaults of statsmodels' `proportions_ztest` for one sample.
    pub const WALD: Self = Self { null_variance: false, continuity: false };
    /// The defaults of statsmodels' `proportions_ztest` for two samples.
    pub const SCORE: Self = Self { null_variance: true, continuity: false };
    /// The defaults of `prop.test`, which reports the square of z.
    pub const R: Self = Self { null_variance: true, continuity: true };

    fn test(self, excess: f64, variance: f64, samples: &[Proportion], alternative: Alternative) -> Result<TestResult> {
        if variance == 0.0 {
            return Err(Error::Constant { what: "the outcome of the trials" });
        }
        let half_unit: f64 = samples.iter().map(|sample| 0.5 * f64::from(self.continuity) / sample.trials as f64).sum();
        // Yates's correction moves towards zero whatever the alternative.
        let z = correct_continuity(excess, half_unit, Alternative::TwoSided) / variance.sqrt();
        Continuous::Normal.test(z, alternative, samples.iter().map(|sample| sample.trials as usize).sum())
    }
}

/// The z-test that a proportion is `null`.
pub fn z_proportion(
    sample: Proportion,
    null: f64,
    alternative: Alternative,
    options: ProportionOptions,
) -> Result<TestResult> {
    Error::check_level("the null proportion", null)?;
    let variance = sample.variance_at(if options.null_variance { null } else { sample.value() });
    options.test(sample.value() - null, variance, &[sample], alternative)
}

/// The z-test that two proportions differ by `shift`.
pub fn z_two_proportions(
    first: Proportion,
    second: Proportion,
    shift: f64,
    alternative: Alternative,
    options: ProportionOptions,
) -> Result<TestResult> {
    Error::check_range("the null difference", shift, shift.abs() < 1.0, "strictly between -1 and 1")?;
    let pooled = (first.successes + second.successes) as f64 / (first.trials + second.trials) as f64;
    let variance = |sample: Proportion| sample.variance_at(if options.null_variance { pooled } else { sample.value() });
    let excess = first.value() - second.value() - shift;
    options.test(excess, variance(first) + variance(second), &[first, second], alternative)
}

/// The exact binomial test. The statistic is the number of successes, as in R; scipy reports [`Proportion::value`].
pub fn binomial_test(sample: Proportion, null: f64, alternative: Alternative) -> Result<TestResult> {
    let p_value = exact::binomial(sample.trials, null)?.likelihood_p_value(sample.successes, alternative);
    Ok(TestResult::new(sample.successes as f64, p_value, sample.trials as usize, Basis::Exact))
}

/// The exact test that the quantile at `level` is `value`. The statistic counts the observations below `value`,
/// and those equal to it if the evidence is for a larger quantile.
pub fn quantile_test(sample: &[f64], level: f64, value: f64, alternative: Alternative) -> Result<TestResult> {
    Error::check_sample(SAMPLE, sample, 1)?;
    Error::check_level("the level of the quantile", level)?;
    check_finite("the null quantile", value)?;
    let below = sample.iter().filter(|&&x| x < value).count() as u64;
    let up_to = sample.iter().filter(|&&x| x <= value).count() as u64;
    let null = exact::binomial(sample.len() as u64, level)?;
    let (less, greater) = (null.at_least(below), null.at_most(up_to));
    let is_less = alternative == Alternative::Less || (alternative == Alternative::TwoSided && less < greater);
    let statistic = if is_less { below } else { up_to };
    Ok(TestResult::new(statistic as f64, alternative.select(|| less, || greater), sample.len(), Basis::Exact))
}

/// The forms of McNemar's test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum McNemarMethod {
    /// Binomial; the statistic is the smaller discordant count. The default of statsmodels.
    Exact,
    /// Chi-square with a continuity correction. The default of R.
    Corrected,
    /// Chi-square.
    Uncorrected,
}

/// McNemar's test on a table of paired outcomes.
pub fn mcnemar(table: [[u64; 2]; 2], method: McNemarMethod) -> Result<TestResult> {
    let (b, c, n) = (table[0][1], table[1][0], super::fisher::total(table.as_flattened())? as usize);
    if method == McNemarMethod::Exact {
        let p_value = exact::binomial(b + c, 0.5)?.p_value(b, Alternative::TwoSided);
        return Ok(TestResult::new(b.min(c) as f64, p_value, n, Basis::Exact));
    }
    if b + c == 0 {
        return Err(Error::Undefined { reason: "the table has no discordant pairs" });
    }
    let excess = b.abs_diff(c).saturating_sub(u64::from(method == McNemarMethod::Corrected)) as f64;
    Continuous::ChiSquare(1.0).test(excess * excess / (b + c) as f64, Alternative::Greater, n)
}
