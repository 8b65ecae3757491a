//! Binomial and hypergeometric distributions, from the ratios of neighbouring probabilities.

use super::ExactNull;
use crate::{Error, Result};

/// The largest number of trials, or total of a table, in an exact test.
pub const MAX_COUNT: u64 = 10_000_000_000;

/// The weight at the mode. It is large so that probabilities down to 1e-320 have normal weights.
const PEAK: f64 = 1e30;
const NEGLIGIBLE: f64 = 1e-295;

/// A log-concave distribution on `low..=high`, where `ratio(k)` is P(k + 1) / P(k) as a fraction.
fn log_concave(low: u64, high: u64, ratio: impl Fn(f64) -> (f64, f64)) -> ExactNull {
    let (mut mode, mut end) = (low, high);
    while mode < end {
        let middle = mode.midpoint(end);
        let (above, below) = ratio(middle as f64);
        if above > below { mode = middle + 1 } else { end = middle }
    }
    let mut weights = Vec::with_capacity((high - low + 1).min(1024) as usize);
    let extend = |weights: &mut Vec<f64>, weight: &mut f64, factor: f64| {
        *weight *= factor;
        weights.push(*weight);
        *weight > NEGLIGIBLE
    };
    let mut weight = PEAK;
    (low..mode).rev().map(|k| ratio(k as f64)).all(|(above, below)| extend(&mut weights, &mut weight, below / above));
    let first = mode - weights.len() as u64;
    weights.reverse();
    weight = PEAK;
    weights.push(PEAK);
    (mode..high).map(|k| ratio(k as f64)).all(|(above, below)| extend(&mut weights, &mut weight, above / below));
    ExactNull::new(first, weights)
}

fn check_count(what: &'static str, count: u64) -> Result<()> {
    Error::check_range(what, count as f64, count <= MAX_COUNT, "at most 1e10")
}

/// The number of successes in `trials` independent trials.
pub fn binomial(trials: u64, probability: f64) -> Result<ExactNull> {
    check_count("the number of trials", trials)?;
    Error::check_range("the probability", probability, (0.0..=1.0).contains(&probability), "between 0 and 1")?;
    let n = trials as f64;
    Ok(log_concave(0, trials, |k| ((n - k) * probability, (k + 1.0) * (1.0 - probability))))
}

/// The number of marked items among `draws` taken without replacement from `total`, of which `marked` are marked.
pub fn hypergeometric(total: u64, marked: u64, draws: u64) -> Result<ExactNull> {
    check_count("the total count", total)?;
    let margin = marked.max(draws);
    Error::check_range("a margin", margin as f64, margin <= total, "at most the total")?;
    Ok(noncentral_hypergeometric(total, marked, draws, 1.0))
}

/// Fisher's noncentral form, for arguments that [`hypergeometric`] accepts.
pub(crate) fn noncentral_hypergeometric(total: u64, marked: u64, draws: u64, odds: f64) -> ExactNull {
    let (m, d) = (marked as f64, draws as f64);
    let rest = total as f64 - m - d;
    log_concave((marked + draws).saturating_sub(total), marked.min(draws), |k| {
        ((m - k) * (d - k) * odds, (k + 1.0) * (rest + k + 1.0))
    })
}
