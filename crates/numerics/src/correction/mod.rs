//! P-values adjusted for multiple testing.
//!
//! ```
//! use statproof_numerics::correction::{Method, adjust};
//!
//! assert_eq!(adjust(Method::Holm, &[0.04, 0.01, 0.03])?, [0.06, 0.03, 0.06]);
//! # Ok::<(), statproof_numerics::Error>(())
//! ```

mod hommel;

use crate::{Error, Result};

/// The most tests that a family may have beyond those whose p-values are given.
const MOST_UNSEEN: usize = 10_000_000;

/// A way to adjust a family of p-values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Method {
    /// Bounds the familywise error rate under any dependence.
    Bonferroni,
    /// Bounds the familywise error rate of independent tests.
    Sidak,
    /// Step-down Bonferroni, under any dependence.
    Holm,
    /// Step-down Šidák, for independent tests.
    HolmSidak,
    /// Step-up Bonferroni, under independence or positive dependence.
    Hochberg,
    /// The closure of Simes' test, under independence or positive dependence.
    Hommel,
    /// Bounds the false discovery rate under independence or positive dependence.
    BenjaminiHochberg,
    /// Bounds the false discovery rate under any dependence.
    BenjaminiYekutieli,
}

impl Method {
    /// Every method.
    pub const ALL: [Self; 8] = [
        Self::Bonferroni,
        Self::Sidak,
        Self::Holm,
        Self::HolmSidak,
        Self::Hochberg,
        Self::Hommel,
        Self::BenjaminiHochberg,
        Self::BenjaminiYekutieli,
    ];
}

/// The adjusted p-values, in the order given. Every method takes O(n log n) time.
pub fn adjust(method: Method, pvalues: &[f64]) -> Result<Vec<f64>> {
    adjust_within(method, pvalues, pvalues.len())
}

/// [`adjust`] for part of a family of `family_size` tests. The others count as 1, as with `n` in R's `p.adjust`.
pub fn adjust_within(method: Method, pvalues: &[f64], family_size: usize) -> Result<Vec<f64>> {
    Error::check_sample("the list of p-values", pvalues, 1)?;
    pvalues.iter().try_for_each(|&p| Error::check_range("a p-value", p, (0.0..=1.0).contains(&p), "from 0 to 1"))?;
    let holds_all = family_size >= pvalues.len();
    Error::check_range("the size of the family", family_size as f64, holds_all, "at least the number of p-values")?;
    Error::check_limit("the size of the family", family_size, pvalues.len() + MOST_UNSEEN)?;

    let mut order: Vec<(f64, usize)> = pvalues.iter().copied().zip(0..).collect();
    order.sort_unstable_by(|left, right| left.0.total_cmp(&right.0));
    let mut sorted: Vec<f64> = order.iter().map(|&(p, _)| p).collect();
    sorted.resize(family_size, 1.0);
    adjust_sorted(method, &mut sorted);

    let mut adjusted = vec![0.0; pvalues.len()];
    for (&(_, index), value) in order.iter().zip(sorted) {
        adjusted[index] = value;
    }
    Ok(adjusted)
}

fn adjust_sorted(method: Method, sorted: &mut [f64]) {
    let size = sorted.len() as f64;
    // The single-step methods and Hommel's are monotone already; stepping down keeps them so despite rounding.
    match method {
        Method::Bonferroni => step_down(sorted, |p, _| p * size),
        Method::Sidak => step_down(sorted, |p, _| sidak(p, size)),
        Method::Holm => step_down(sorted, |p, smaller| p * (size - smaller)),
        Method::HolmSidak => step_down(sorted, |p, smaller| sidak(p, size - smaller)),
        Method::Hommel => {
            let closure = hommel::Closure::new(sorted);
            step_down(sorted, |p, _| closure.adjust(p));
        }
        Method::Hochberg => step_up(sorted, |p, smaller| p * (size - smaller)),
        Method::BenjaminiHochberg => step_up(sorted, |p, smaller| p * (size / (smaller + 1.0))),
        Method::BenjaminiYekutieli => {
            let harmonic: f64 = (1..=sorted.len()).rev().map(|rank| 1.0 / rank as f64).sum();
            step_up(sorted, |p, smaller| p * (harmonic * size / (smaller + 1.0)));
        }
    }
}

/// 1 - (1 - p)^tests, without the cancellation that would turn a tiny `p` into 0.
fn sidak(p: f64, tests: f64) -> f64 {
    -libm::expm1(tests * libm::log1p(-p))
}

/// `inflate` takes a p-value and the number that sort before it.
fn step_down(sorted: &mut [f64], inflate: impl Fn(f64, f64) -> f64) {
    let mut previous = 0.0;
    for (smaller, p) in sorted.iter_mut().enumerate() {
        previous = steps::step_down(previous, *p, inflate(*p, smaller as f64));
        *p = previous;
    }
}

fn step_up(sorted: &mut [f64], inflate: impl Fn(f64, f64) -> f64) {
    let mut next = 1.0;
    for (smaller, p) in sorted.iter_mut().enumerate().rev() {
        next = steps::step_up(next, *p, inflate(*p, smaller as f64));
        *p = next;
    }
}

/// The steps that the proofs run on symbolic values; see [`crate::arithmetic`].
pub mod steps {
    use crate::arithmetic::Real;

    /// The adjusted value of `p`, from its inflated value and the adjusted value of the p-value below it.
    #[inline]
    pub fn step_down<R: Real>(previous: R, p: R, inflated: R) -> R {
        inflated.lowered_to(R::constant(1.0)).raised_to(p).raised_to(previous)
    }

    /// The adjusted value of `p`, from its inflated value and the adjusted value of the p-value above it.
    #[inline]
    pub fn step_up<R: Real>(next: R, p: R, inflated: R) -> R {
        inflated.lowered_to(next).raised_to(p)
    }
}
