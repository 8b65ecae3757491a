//! Midranks.

use crate::sort::key;
use crate::{Error, Result};

/// Up to this many values, comparing all pairs in vector registers beats sorting.
const MAX_COUNTED: usize = 128;

/// The midranks of a sample.
#[derive(Clone, Debug, PartialEq)]
pub struct Ranks {
    /// The rank of each value, from 1; equal values share the mean of their ranks.
    pub ranks: Vec<f64>,
    /// The sum of t³ - t over the runs of t equal values.
    pub ties: f64,
}

impl Ranks {
    /// Ranks a sample.
    pub fn new(values: &[f64]) -> Result<Self> {
        Error::check_sample("the sample", values, 1)?;
        Ok(Self::of_finite(values.to_vec()))
    }

    /// Replaces finite values by their ranks.
    pub(crate) fn of_finite(mut values: Vec<f64>) -> Self {
        let ties =
            if values.len() <= MAX_COUNTED { rank_by_counting(&mut values) } else { rank_by_sorting(&mut values) };
        Self { ranks: values, ties }
    }

    /// The sum of squared deviations of the ranks from their mean, or an error if all values are equal.
    pub(crate) fn sum_of_squares(&self, what: &'static str) -> Result<f64> {
        let n = self.ranks.len() as f64;
        if self.ranks.iter().all(|&rank| rank == self.ranks[0]) {
            return Err(Error::Constant { what });
        }
        Ok((tie_term(n) - self.ties) / 12.0)
    }
}

fn tie_term(run: f64) -> f64 {
    (run * run - 1.0) * run
}

fn rank_by_counting(values: &mut [f64]) -> f64 {
    const LANES: usize = 8;
    let mut below = [0u64; MAX_COUNTED];
    for (block, counts) in values.chunks(LANES).zip(below.as_chunks_mut::<LANES>().0) {
        let mut lanes = [0.0; LANES];
        lanes[..block.len()].copy_from_slice(block);
        *counts = values.iter().fold([0; LANES], |counts, &other| {
            std::array::from_fn(|lane| counts[lane] + u64::from(other < lanes[lane]))
        });
    }
    // Values are equal exactly when they have equally many below them.
    let mut runs = [0u32; MAX_COUNTED];
    below[..values.len()].iter().for_each(|&count| runs[count as usize] += 1);
    let mut ties = 0;
    for (value, &count) in values.iter_mut().zip(&below) {
        let run = runs[count as usize];
        *value = f64::from(2 * count as u32 + run + 1) * 0.5;
        ties += run * run - 1;
    }
    f64::from(ties)
}

fn rank_by_sorting(values: &mut [f64]) -> f64 {
    let mut order: Vec<(i64, usize)> = values.iter().map(|&value| key(value)).zip(0..).collect();
    order.sort_unstable_by_key(|entry| entry.0);
    let (mut below, mut ties) = (0.0, 0.0);
    for run in order.chunk_by(|a, b| a.0 == b.0) {
        let length = run.len() as f64;
        run.iter().for_each(|entry| values[entry.1] = below + (length + 1.0) / 2.0);
        below += length;
        ties += tie_term(length);
    }
    ties
}
