//! Kolmogorov-Smirnov and Cramér-von Mises tests.
//!
//! As in scipy and R, `Greater` means that the first distribution function lies above the other somewhere, so that
//! its values tend to be smaller.

use crate::distribution::{MAX_EXACT_KOLMOGOROV, cramer_von_mises_limit_tail, cramer_von_mises_tail, kolmogorov_tail};
use crate::rank::Ranks;
use crate::sort::sorted;
use crate::summary::{SAMPLE, check_two};
use crate::{Alternative, Basis, Error, ExactWhen, Result, TestResult, exact};

/// Options of the Kolmogorov-Smirnov tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KsOptions {
    /// When the exact distribution is used.
    pub exact: ExactWhen,
    /// Whether the asymptotic two-sample test allows for the sample sizes, as scipy's does, or uses the plain limit.
    pub finite_sample: bool,
}

impl KsOptions {
    /// The defaults of `ks_1samp`.
    pub const SCIPY_ONE_SAMPLE: Self = Self { exact: ExactWhen::ALWAYS, finite_sample: true };
    /// The defaults of `ks_2samp`.
    pub const SCIPY: Self =
        Self { exact: ExactWhen { given_ties: false, ..ExactWhen::up_to(10_000) }, finite_sample: true };
    /// The defaults of `ks.test` for one sample.
    pub const R_ONE_SAMPLE: Self = Self { exact: ExactWhen::untied_up_to(99), finite_sample: false };
    /// The defaults of `ks.test` for two samples.
    pub const R: Self = Self { exact: ExactWhen { product: 9_999, ..ExactWhen::ALWAYS }, finite_sample: false };
}

/// The distribution function at each of the ascending values, and whether any values are tied.
fn levels(sample: &[f64], needed: usize, cdf: impl Fn(f64) -> f64) -> Result<(Vec<f64>, bool)> {
    Error::check_sample(SAMPLE, sample, needed)?;
    let mut values = sorted(sample);
    let tied = values.windows(2).any(|pair| pair[0] == pair[1]);
    let mut previous = 0.0;
    for value in &mut values {
        *value = cdf(*value);
        let valid = (0.0..=1.0).contains(value) && *value >= previous - 1e-9;
        Error::check_range("the distribution function", *value, valid, "rising from 0 to 1")?;
        previous = *value;
    }
    Ok((values, tied))
}

/// The limiting tail of a distance that is scaled by the root of the sample size.
fn limit_tail(scaled: f64, alternative: Alternative) -> f64 {
    if alternative == Alternative::TwoSided { xsf::kolmogorov(scaled) } else { (-2.0 * scaled * scaled).exp() }
}

/// The Kolmogorov-Smirnov test against the continuous distribution function `cdf`.
pub fn ks_one_sample(
    sample: &[f64],
    cdf: impl Fn(f64) -> f64,
    alternative: Alternative,
    options: KsOptions,
) -> Result<TestResult> {
    let (levels, tied) = levels(sample, 1, cdf)?;
    let (n, size) = (sample.len(), sample.len() as f64);
    let gaps = levels.iter().enumerate().flat_map(|(i, level)| [i, i + 1].map(|step| step as f64 / size - level));
    let d = gaps.map(|gap| alternative.orient(gap)).fold(0.0, f64::max);
    if !options.exact.applies(n, n, tied) {
        return Ok(TestResult::new(d, limit_tail(size.sqrt() * d, alternative), n, Basis::Continuous));
    }
    let p_value = match alternative {
        Alternative::TwoSided => kolmogorov_tail(n, d),
        _ => xsf::smirnov(n.try_into().unwrap_or(i32::MAX), d),
    };
    let expanded = alternative == Alternative::TwoSided && n > MAX_EXACT_KOLMOGOROV;
    Ok(TestResult::new(d, p_value, n, if expanded { Basis::Continuous } else { Basis::Exact }))
}

/// The two-sample Kolmogorov-Smirnov test.
pub fn ks_two_sample(
    first: &[f64],
    second: &[f64],
    alternative: Alternative,
    options: KsOptions,
) -> Result<TestResult> {
    check_two(first, second, 1)?;
    let (first, second, m, n) = (sorted(first), sorted(second), first.len(), second.len());
    let (mut i, mut j, mut gap) = (0, 0, 0.0f64);
    let mut ends_run = vec![false; m + n + 1];
    while let Some(next) = first.get(i).into_iter().chain(second.get(j)).copied().reduce(f64::min) {
        i += first[i..].iter().take_while(|&&value| value == next).count();
        j += second[j..].iter().take_while(|&&value| value == next).count();
        ends_run[i + j] = true;
        gap = gap.max(alternative.orient(i as f64 * n as f64 - j as f64 * m as f64));
    }
    let (small, large) = (m.min(n) as f64, m.max(n) as f64);
    let d = gap / (small * large);
    if options.exact.applies(m, n, ends_run[1..].contains(&false)) {
        let visible = |step: usize| ends_run[step] || !options.exact.given_ties;
        return Ok(TestResult::new(
            d,
            exact::smirnov_tail(m, n, gap as u64, alternative, visible)?,
            m + n,
            Basis::Exact,
        ));
    }
    let effective = small * large / (small + large);
    let z = effective.sqrt() * d;
    let p_value = match (options.finite_sample, alternative) {
        (false, _) => limit_tail(z, alternative),
        (true, Alternative::TwoSided) => kolmogorov_tail(effective.round_ties_even() as usize, d),
        // Hodges's correction.
        (true, _) => {
            let correction = 2.0 * z * (large + 2.0 * small) / (3.0 * (small * large * (small + large)).sqrt());
            limit_tail(z, alternative) * (-correction).exp()
        }
    };
    Ok(TestResult::new(d, p_value, m + n, Basis::Continuous))
}

/// The Cramér-von Mises test against the continuous distribution function `cdf`.
pub fn cramer_von_mises(sample: &[f64], cdf: impl Fn(f64) -> f64) -> Result<TestResult> {
    let (levels, _) = levels(sample, 2, cdf)?;
    let n = sample.len();
    let squares: f64 = levels.iter().enumerate().map(|(i, level)| ((i as f64 + 0.5) / n as f64 - level).powi(2)).sum();
    let statistic = squares + 1.0 / (12.0 * n as f64);
    Ok(TestResult::new(statistic, cramer_von_mises_tail(n, statistic), n, Basis::Continuous))
}

/// The two-sample Cramér-von Mises test. scipy's default is `ExactWhen::up_to(20)`.
/// The exact distribution is always that of untied data.
pub fn cramer_von_mises_two_sample(first: &[f64], second: &[f64], exact: ExactWhen) -> Result<TestResult> {
    check_two(first, second, 2)?;
    let pooled = Ranks::of_finite([sorted(first), sorted(second)].concat());
    pooled.sum_of_squares("the pooled sample")?;
    // Anderson's U is about 2 (m n)² / 3, so it is kept in whole numbers until that part is removed.
    let squares = |ranks: &[f64]| {
        let doubled = ranks.iter().zip(1..).map(|(rank, order)| ((2.0 * rank) as i128 - 2 * order).pow(2));
        ranks.len() as i128 * doubled.sum::<i128>()
    };
    let (left, right) = pooled.ranks.split_at(first.len());
    let (size, pairs) = (pooled.ranks.len(), first.len() as i128 * second.len() as i128);
    let excess = 3 * (squares(left) + squares(right)) - 2 * pairs * (4 * pairs - 1);
    let (total, product) = (size as f64, pairs as f64);
    let statistic = excess as f64 / (12.0 * product * total);
    if exact.applies(first.len(), second.len(), pooled.ties > 0.0) {
        let sum = (excess * size as i128 / 12).max(0) as u64;
        let p_value = exact::cramer_von_mises_tail(first.len(), second.len(), sum)?;
        return Ok(TestResult::new(statistic, p_value, size, Basis::Exact));
    }
    let spread =
        (total + 1.0) * (4.0 * product * (total + 1.0) - 3.0 * total * total) / (4.0 * product * total * total);
    let standardized = 1.0 / 6.0 + (statistic - (1.0 + 1.0 / total) / 6.0) / spread.sqrt();
    Ok(TestResult::new(statistic, cramer_von_mises_limit_tail(standardized), size, Basis::Continuous))
}
