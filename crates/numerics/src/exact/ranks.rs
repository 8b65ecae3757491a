//! Counts of the arrangements that give each value of a rank statistic.

use super::{ExactNull, check_work};
use crate::{Error, Result};

/// 2^1000 arrangements still fit in `f64`.
const MAX_SIGNS: usize = 1000;
/// So do 170! of them.
const MAX_PERMUTED: usize = 170;
const MAX_SPEARMAN: usize = 12;
/// The most counts held at once.
const MAX_CELLS: usize = 20_000_000;

fn add_shifted(target: &mut [f64], source: &[f64], shift: usize) {
    target.iter_mut().skip(shift).zip(source).for_each(|(sum, count)| *sum += count);
}

fn check_cells(rows: usize, columns: usize) -> Result<()> {
    Error::check_limit("the size of the exact distribution", rows.saturating_mul(columns), MAX_CELLS)
}

/// One more than the sum of the scores.
fn span(scores: &[usize]) -> usize {
    scores.iter().fold(1, |sum, &score| sum.saturating_add(score))
}

/// Wilcoxon's sum of the positive ranks among `n` untied differences.
pub fn signed_rank(n: usize) -> Result<ExactNull> {
    Error::check_limit("the sample size of the exact signed-rank test", n, MAX_SIGNS)?;
    signed_rank_of_scores(&(1..=n).collect::<Vec<_>>())
}

/// The sum of a uniformly random subset of `scores`. Doubled midranks give the signed-rank test with ties.
pub fn signed_rank_of_scores(scores: &[usize]) -> Result<ExactNull> {
    Error::check_limit("the sample size of the exact signed-rank test", scores.len(), MAX_SIGNS)?;
    let size = span(scores);
    check_cells(2, size)?;
    check_work(&[scores.len(), size])?;
    let (mut counts, mut next) = (vec![0.0; size], vec![0.0; size]);
    counts[0] = 1.0;
    let mut used = 1;
    for &score in scores {
        next[..used].copy_from_slice(&counts[..used]);
        add_shifted(&mut next, &counts[..used], score);
        std::mem::swap(&mut counts, &mut next);
        used += score;
    }
    Ok(ExactNull::new(0, counts))
}

/// Mann and Whitney's U for untied samples of `m` and `n` values.
pub fn mann_whitney(m: usize, n: usize) -> Result<ExactNull> {
    let (m, n) = (m.min(n), m.max(n));
    check_cells(m.max(1), n)?;
    let bits: f64 = (1..=m).map(|i| ((n + i) as f64 / i as f64).log2()).sum();
    if bits > 127.0 {
        let ranks: Vec<usize> = (0..m + n).collect();
        let sums = rank_sum_of_scores(&ranks, m)?;
        return Ok(ExactNull::new(0, sums.weights[m * (m - 1) / 2..].to_vec()));
    }
    // The Gaussian binomial coefficient, one factor (1 - q^(n+i)) / (1 - q^i) at a time. Its subtractions would
    // cancel in floating point; modulo 2^128 they are exact.
    let mut counts = vec![0u128; m * n + 1];
    counts[0] = 1;
    for i in 1..=m {
        for u in (n + i..=i * n).rev() {
            counts[u] = counts[u].wrapping_sub(counts[u - n - i]);
        }
        for u in i..=i * n {
            counts[u] = counts[u].wrapping_add(counts[u - i]);
        }
    }
    Ok(ExactNull::new(0, counts.into_iter().map(|count| count as f64).collect()))
}

/// The sum of `chosen` of the `scores`, drawn without replacement. Doubled midranks give Mann-Whitney with ties.
pub fn rank_sum_of_scores(scores: &[usize], chosen: usize) -> Result<ExactNull> {
    Error::check_length("the list of scores", scores.len(), chosen)?;
    let mut scores = scores.to_vec();
    scores.sort_unstable();
    let size = span(&scores[scores.len() - chosen..]);
    check_cells(chosen + 1, size)?;
    check_work(&[scores.len(), chosen, size])?;
    let mut by_count = vec![vec![0.0; size]; chosen + 1];
    by_count[0][0] = 1.0;
    for (seen, &score) in scores.iter().enumerate() {
        for count in (1..=chosen.min(seen + 1)).rev() {
            let (fewer, rest) = by_count.split_at_mut(count);
            let used = size.min((count - 1) * score + 1);
            add_shifted(&mut rest[0], &fewer[count - 1][..used], score);
        }
    }
    let null = ExactNull::new(0, by_count.swap_remove(chosen));
    if null.total.is_finite() { Ok(null) } else { Err(Error::Overflow { what: "the number of arrangements" }) }
}

/// The number of discordant pairs among `n` untied observations.
pub fn kendall(n: usize) -> Result<ExactNull> {
    Error::check_limit("the sample size of the exact Kendall test", n, MAX_PERMUTED)?;
    let mut counts = vec![1.0];
    for size in 2..=n {
        let mut next = vec![0.0; counts.len() + size - 1];
        (0..size).for_each(|inversions| add_shifted(&mut next, &counts, inversions));
        counts = next;
    }
    Ok(ExactNull::new(0, counts))
}

/// Spearman's sum of squared rank differences among `n` untied observations.
pub fn spearman(n: usize) -> Result<ExactNull> {
    Error::check_limit("the sample size of the exact Spearman test", n, MAX_SPEARMAN)?;
    // One distribution for each set of ranks that the first positions can take.
    let mut by_set = vec![vec![0.0; (n * n * n - n) / 3 + 1]; 1 << n];
    by_set[0][0] = 1.0;
    for set in 1usize..1 << n {
        let position = set.count_ones() as usize - 1;
        let (smaller, rest) = by_set.split_at_mut(set);
        for rank in (0..n).filter(|rank| set >> rank & 1 == 1) {
            add_shifted(&mut rest[0], &smaller[set ^ 1 << rank], rank.abs_diff(position).pow(2));
        }
    }
    Ok(ExactNull::new(0, by_set.swap_remove((1 << n) - 1)))
}
