//! Two-sample distance statistics as random paths on a lattice.
//!
//! A path stands at (i, j) when i values of the first sample and j of the second have been passed in pooled order.
//! There the empirical distribution functions differ by the gap `i·n - j·m`, in units of 1 / (m·n).

use super::check_work;
use crate::{Alternative, Error, Result};

const MAX_CRAMER_SIZE: usize = 1000;
const MAX_CRAMER_WORK: usize = 20_000_000;

/// The probability that the gap, turned by `alternative`, reaches `gap`.
///
/// The gap counts only after `k` pooled values where `visible(k)`, which is false inside a run of ties.
pub fn smirnov_tail(
    m: usize,
    n: usize,
    gap: u64,
    alternative: Alternative,
    visible: impl Fn(usize) -> bool,
) -> Result<f64> {
    Error::check_length("a sample", m.min(n), 1)?;
    check_work(&[m, n])?;
    if gap == 0 {
        return Ok(1.0);
    }
    // mass[i] is the probability of standing at (i, step - i) without having reached the gap.
    let mut mass = vec![0.0; m + 2];
    mass[0] = 1.0;
    let (mut low, mut high, mut reached) = (0, 0, 0.0);
    for step in 0..m + n {
        let share = 1.0 / (m + n - step) as f64;
        let mut arriving = 0.0;
        for (i, here) in (low..=high).zip(&mut mass[low..=high]) {
            let leaving = *here * share;
            *here = arriving + leaving * ((n + i) as f64 - step as f64);
            arriving = leaving * (m - i) as f64;
        }
        high += 1;
        mass[high] = arriving;
        let is_visible = visible(step + 1);
        let mut absorb = |i: usize| {
            let here = alternative.orient((i * (m + n)) as f64 - ((step + 1) * m) as f64);
            let hit = is_visible && here >= gap as f64;
            reached += if hit { mass[i] } else { 0.0 };
            hit || mass[i] < f64::MIN_POSITIVE
        };
        while absorb(low) {
            if low == high {
                return Ok(reached.min(1.0));
            }
            low += 1;
        }
        while absorb(high) {
            high -= 1;
        }
    }
    Ok(reached.min(1.0))
}

/// The probability that the squared gaps along the path sum to at least `sum`.
pub fn cramer_von_mises_tail(m: usize, n: usize, sum: u64) -> Result<f64> {
    Error::check_length("a sample", m.min(n), 1)?;
    Error::check_limit("the pooled size of the exact Cramér-von Mises test", m.saturating_add(n), MAX_CRAMER_SIZE)?;
    // For each point of one row: the sums so far, ascending and capped at `sum`, with their numbers of paths.
    let mut row: Vec<Vec<(u64, f64)>> = vec![Vec::new(); n + 1];
    row[0].push((0, 1.0));
    let mut work = 0;
    for i in 0..=m {
        for j in 0..=n {
            let mut paths = std::mem::take(&mut row[j]);
            if j > 0 {
                paths.extend_from_slice(&row[j - 1]);
            }
            work += paths.len();
            Error::check_limit("the work for the exact distribution", work, MAX_CRAMER_WORK)?;
            let square = ((i * n).abs_diff(j * m) as u64).pow(2);
            paths.iter_mut().for_each(|path| path.0 = sum.min(path.0 + square));
            // The stable sort merges the two ascending runs in linear time.
            paths.sort_by_key(|path| path.0);
            let merged = paths.chunk_by(|a, b| a.0 == b.0).map(|run| (run[0].0, run.iter().map(|path| path.1).sum()));
            row[j] = merged.collect();
        }
    }
    let count = |least: u64| row[n].iter().filter(|path| path.0 >= least).fold(0.0, |count, path| count + path.1);
    Ok(count(sum) / count(0))
}
