//! Permutation tests, the bootstrap and cross-validation splits.
//!
//! Resamples run on the current `rayon` pool. The result depends on the [`Plan`] and never on the number of threads.
//! Constant data give [`Error::Constant`].
//!
//! ```
//! use statproof_numerics::resample::{Plan, permute_mean_difference};
//!
//! let test = permute_mean_difference(&[5.0, 6.0, 7.0], &[1.0, 2.0, 3.0], Plan { resamples: 9_999, seed: 1 })?;
//! assert!(test.exact);
//! assert_eq!(test.greater, 1.0 / 20.0);
//! # Ok::<(), statproof_numerics::Error>(())
//! ```

mod arrangements;
mod bootstrap;
mod folds;
mod permutation;

use rayon::prelude::*;

pub use bootstrap::{Bootstrap, IntervalMethod, bootstrap, bootstrap_mean, bootstrap_paired};
pub use folds::{Folds, Split};
pub use permutation::{PermutationTest, permute_groups, permute_mean_difference, permute_pairings, permute_signs};

use crate::random::Stream;
use crate::{Error, Result};

/// Resamples that share a substream. Changing this changes every seeded result.
const BLOCK: usize = 256;

/// How many resamples to draw, and from which seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    /// From 1 to [`Plan::MOST_RESAMPLES`].
    pub resamples: usize,
    /// The seed of the substreams.
    pub seed: u64,
}

impl Plan {
    /// The limit on resamples, whose statistics are all kept.
    pub const MOST_RESAMPLES: usize = 100_000_000;

    /// Requires at least `least` resamples, and a bearable amount of work when each has `length` values.
    fn check(self, least: usize, length: usize) -> Result<()> {
        Error::check_length("the list of resamples", self.resamples, least)?;
        Error::check_limit("the number of resamples", self.resamples, Self::MOST_RESAMPLES)?;
        let work = self.resamples as f64 * length as f64;
        Error::check_range("the number of values in all resamples", work, work <= 1e12, "at most 1e12")
    }

    /// The statistic of each resample. Every block starts from fresh `scratch` and its own substream.
    fn run<S>(self, scratch: impl Fn() -> S + Sync, draw: impl Fn(&mut S, &mut Stream) -> f64 + Sync) -> Vec<f64> {
        let mut statistics = vec![0.0; self.resamples];
        statistics.par_chunks_mut(BLOCK).enumerate().for_each(|(block, statistics)| {
            let (mut scratch, mut stream) = (scratch(), Stream::substream(self.seed, block as u64));
            statistics.fill_with(|| draw(&mut scratch, &mut stream));
        });
        statistics
    }
}

fn check_samples(samples: &[&[f64]], least_samples: usize, least_length: usize) -> Result<()> {
    Error::check_length("the list of samples", samples.len(), least_samples)?;
    samples.iter().try_for_each(|sample| Error::check_sample("a sample", sample, least_length))
}

/// Refuses data in which no sample varies: resampling them shows nothing.
fn check_varies(what: &'static str, samples: &[&[f64]]) -> Result<()> {
    let varies = samples.iter().any(|sample| sample.windows(2).any(|pair| pair[0] != pair[1]));
    if varies { Ok(()) } else { Err(Error::Constant { what }) }
}

/// Cuts `pooled` into consecutive parts as long as those of `shape`.
fn cut<'a>(mut pooled: &'a [f64], shape: &[&[f64]]) -> Vec<&'a [f64]> {
    shape.iter().filter_map(|part| pooled.split_off(..part.len())).collect()
}

/// A sum in eight lanes, which vectorises and gives the same bits on every platform.
#[inline]
fn lane_sum(values: &[f64]) -> f64 {
    let (chunks, rest) = values.as_chunks::<8>();
    let lanes = chunks.iter().fold([0.0; 8], |sums, chunk| std::array::from_fn(|lane| sums[lane] + chunk[lane]));
    lanes.iter().chain(rest).sum()
}

/// Subtracts the mean from values that are not empty, so that sums of any of them keep their digits; returns it.
fn centre(values: &mut [f64]) -> Result<f64> {
    let count = values.len() as f64;
    let mean = lane_sum(values) / count;
    values.iter_mut().for_each(|value| *value -= mean);
    let summable = values.iter().all(|value| (4.0 * count * value).is_finite());
    if summable { Ok(mean) } else { Err(Error::Overflow { what: "the sum of the sample" }) }
}
