//! Unbiased random indices, and the shuffles and resamples made of them.

use std::array;

use super::Stream;
use crate::arithmetic::{Bits, WideProduct};
use crate::{Error, Result};

/// How many indices are asked for at once. One word yields four below 2^15.
const BATCH: usize = 4;

/// A source of uniform indices: a [`Stream`], or in the proofs an enumeration of every possible draw.
pub trait IndexSource {
    /// Independent indices, each uniform below its bound. Every bound must be positive.
    fn indices_below<const K: usize>(&mut self, bounds: [usize; K]) -> [usize; K];
}

impl IndexSource for Stream {
    #[inline(always)]
    fn indices_below<const K: usize>(&mut self, bounds: [usize; K]) -> [usize; K] {
        let bounds = bounds.map(|bound| bound as u64);
        let mut indices = [0; K];
        // While the product is under 2^60, at most one word in 16 is rejected.
        if bounds.iter().fold(0, |all, bound| all | bound) >> (60 / K.max(1)) == 0 {
            indices = self.share_word(bounds);
        } else {
            for (index, bound) in indices.iter_mut().zip(bounds) {
                [*index] = self.share_word([bound]);
            }
        }
        indices.map(|index| index as usize)
    }
}

impl Stream {
    #[inline(always)]
    fn share_word<const K: usize>(&mut self, bounds: [u64; K]) -> [u64; K] {
        loop {
            if let Some(indices) = unbiased_indices::<64, K>(self.word(), bounds) {
                return indices;
            }
        }
    }
}

/// Reads a word as a fraction and returns its leading digits in the mixed radix `bounds`, and what is left.
#[inline(always)]
pub fn split_word<W: WideProduct, const K: usize>(mut word: W, mut bounds: [W; K]) -> ([W; K], W) {
    for bound in &mut bounds {
        (*bound, word) = word.wide_product(*bound);
    }
    (bounds, word)
}

/// The indices that a word of `WIDTH` bits yields, or `None` for the few words that would bias them (the batched
/// form of Lemire's method). The product of the bounds must fit in a word.
#[inline(always)]
pub fn unbiased_indices<const WIDTH: u32, const K: usize>(word: u64, bounds: [u64; K]) -> Option<[u64; K]> {
    let (digits, Bits(rest)) = split_word(Bits::<WIDTH>(word), bounds.map(Bits));
    let outcomes: u64 = bounds.iter().product();
    // The first comparison nearly always spares the division.
    let fair = rest >= outcomes || rest >= ((u64::MAX >> (64 - WIDTH)) - outcomes + 1) % outcomes;
    fair.then_some(digits.map(|digit| digit.0))
}

/// Moves a uniform ordered selection of `count` values (or all, if there are fewer) to the front, by Fisher-Yates.
#[inline]
pub fn partial_shuffle<T>(values: &mut [T], count: usize, source: &mut impl IndexSource) {
    let length = values.len();
    let count = count.min(length);
    let batched = count - count % BATCH;
    for start in (0..batched).step_by(BATCH) {
        let rest = &mut values[start..];
        let offsets: [usize; BATCH] = source.indices_below(array::from_fn(|lane| rest.len() - lane));
        for (lane, offset) in offsets.into_iter().enumerate() {
            rest.swap(lane, lane + offset);
        }
    }
    for position in batched..count {
        let [offset] = source.indices_below([length - position]);
        values.swap(position, position + offset);
    }
}

/// Puts the values in a uniformly random order.
pub fn shuffle<T>(values: &mut [T], source: &mut impl IndexSource) {
    partial_shuffle(values, values.len(), source);
}

/// A uniformly random order of `0..length`.
pub fn permutation(length: usize, source: &mut impl IndexSource) -> Result<Vec<usize>> {
    Error::check_limit("the length of the permutation", length, 1 << 30)?;
    let mut order: Vec<usize> = (0..length).collect();
    shuffle(&mut order, source);
    Ok(order)
}

/// Fills `resample` with independent uniform picks from `sample`.
pub fn sample_with_replacement<T: Copy>(sample: &[T], resample: &mut [T], source: &mut impl IndexSource) -> Result<()> {
    Error::check_length("the sample", sample.len(), 1)?;
    visit_picks(sample, resample.len(), source, |position, _, pick| resample[position] = pick);
    Ok(())
}

/// The sum of the picks that [`sample_with_replacement`] would make, without storing them.
#[inline(always)]
pub(crate) fn sum_with_replacement(sample: &[f64], source: &mut impl IndexSource) -> f64 {
    let mut sums = [0.0; BATCH];
    visit_picks(sample, sample.len(), source, |_, lane, pick| sums[lane] += pick);
    sums.iter().sum()
}

/// Calls `visit(position, lane, pick)` for `count` picks from a sample that is not empty.
#[inline(always)]
fn visit_picks<T: Copy>(
    sample: &[T],
    count: usize,
    source: &mut impl IndexSource,
    mut visit: impl FnMut(usize, usize, T),
) {
    for batch in 0..count / BATCH {
        for (lane, index) in source.indices_below([sample.len(); BATCH]).into_iter().enumerate() {
            visit(batch * BATCH + lane, lane, sample[index]);
        }
    }
    for position in count - count % BATCH..count {
        let [index] = source.indices_below([sample.len()]);
        visit(position, 0, sample[index]);
    }
}
