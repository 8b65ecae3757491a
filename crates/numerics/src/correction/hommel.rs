//! Hommel's procedure in O(n log n).
//!
//! Of the subsets of size k that hold a given p-value, the hardest to reject adds the largest others. So with S(k)
//! for the Simes p-value of the k largest, the adjusted value is the greatest `min(k p, S(k))`. One side of that
//! rises with k and the other falls, so bisection finds where they cross.

use std::ops::Range;

pub(super) struct Closure {
    /// Each subset size k, in increasing order, with S(k).
    simes: Vec<(f64, f64)>,
}

impl Closure {
    pub(super) fn new(sorted: &[f64]) -> Self {
        let mut simes: Vec<_> = (1..=sorted.len()).map(|size| (size as f64, 0.0)).collect();
        fill_simes(sorted, 0..sorted.len(), 0..sorted.len(), &mut simes);
        Self { simes }
    }

    pub(super) fn adjust(&self, p: f64) -> f64 {
        let crossing = self.simes.partition_point(|&(size, simes)| size * p <= simes);
        let beyond = self.simes.get(crossing).map_or(0.0, |&(_, simes)| simes);
        beyond.max(crossing as f64 * p)
    }
}

/// Finds the Simes p-value of `sorted[start..]` for each start. The p-value that attains it, known to lie in
/// `candidates`, moves right as the start does, so solving the middle start divides the candidates.
fn fill_simes(sorted: &[f64], starts: Range<usize>, candidates: Range<usize>, simes: &mut [(f64, f64)]) {
    if starts.is_empty() {
        return;
    }
    let start = starts.start.midpoint(starts.end);
    let size = sorted.len() - start;
    let (mut least, mut attained) = (f64::INFINITY, start);
    for (index, p) in sorted.iter().enumerate().take(candidates.end).skip(candidates.start.max(start)) {
        let bound = p * (size as f64 / (index - start + 1) as f64);
        if bound < least {
            (least, attained) = (bound, index);
        }
    }
    simes[size - 1].1 = least;
    fill_simes(sorted, starts.start..start, candidates.start..attained + 1, simes);
    fill_simes(sorted, start + 1..starts.end, attained..candidates.end, simes);
}
