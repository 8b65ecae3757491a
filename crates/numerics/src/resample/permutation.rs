//! Permutation tests, with the conventions of scipy's `permutation_test`.

use super::arrangements::{count_deals, each_deal};
use super::{Plan, centre, check_samples, check_varies, cut, lane_sum};
use crate::random::partial_shuffle;
use crate::{Alternative, Error, Result};

/// The outcome of a permutation test.
///
/// If the plan has as many resamples as there are arrangements, each is taken once and the test is exact.
/// Otherwise the observed arrangement counts as one more resample, so a p-value is valid and never 0.
#[derive(Clone, Debug, PartialEq)]
pub struct PermutationTest {
    /// The statistic of the data as given.
    pub statistic: f64,
    /// The p-value against the alternative that makes the statistic small.
    pub less: f64,
    /// The p-value against the alternative that makes the statistic large.
    pub greater: f64,
    /// Whether every arrangement was taken.
    pub exact: bool,
    /// The statistic of each arrangement taken.
    pub null_distribution: Vec<f64>,
}

impl PermutationTest {
    /// One tail, or twice the smaller tail.
    pub fn p_value(&self, alternative: Alternative) -> f64 {
        alternative.select(|| self.less, || self.greater)
    }

    /// Statistics within `tolerance` of the observed one differ only by rounding, and count as ties.
    fn new(statistic: f64, null: Null, tolerance: f64) -> Result<Self> {
        Error::check_range("the observed statistic", statistic, statistic.is_finite(), "finite")?;
        if null.statistics.iter().any(|value| value.is_nan()) {
            return Err(Error::Undefined { reason: "the statistic is NaN on a permutation of the data" });
        }
        let observed = usize::from(!null.exact);
        let share = |count: usize| (count + observed) as f64 / (null.statistics.len() + observed) as f64;
        let less = share(null.statistics.iter().filter(|&&value| value <= statistic + tolerance).count());
        let greater = share(null.statistics.iter().filter(|&&value| value >= statistic - tolerance).count());
        Ok(Self { statistic, less, greater, exact: null.exact, null_distribution: null.statistics })
    }

    /// For a statistic whose rounding is unknown. Its typical size stands in when the observed value is near 0.
    fn with_default_tolerance(statistic: f64, null: Null) -> Result<Self> {
        let mut sizes: Vec<f64> =
            null.statistics.iter().map(|value| value.abs()).filter(|size| size.is_finite()).collect();
        sizes.push(0.0);
        let middle = sizes.len() / 2;
        let typical = *sizes.select_nth_unstable_by(middle, f64::total_cmp).1;
        Self::new(statistic, null, 100.0 * f64::EPSILON * typical.max(statistic.abs()))
    }
}

struct Null {
    statistics: Vec<f64>,
    exact: bool,
}

/// The statistic over deals of `pooled` into groups of `sizes`, laid end to end.
fn deal(pooled: &[f64], sizes: &[usize], plan: Plan, statistic: impl Fn(&[f64]) -> f64 + Sync) -> Result<Null> {
    plan.check(1, pooled.len())?;
    check_varies("the pooled sample", &[pooled])?;
    if count_deals(sizes, plan.resamples).is_some() {
        return Ok(Null { statistics: each_deal(pooled, sizes, statistic), exact: true });
    }
    // The last group is whatever the others leave.
    let drawn = sizes.iter().rev().skip(1).sum();
    let statistics = plan.run(
        || pooled.to_vec(),
        |values, stream| {
            partial_shuffle(values, drawn, stream);
            statistic(values)
        },
    );
    Ok(Null { statistics, exact: false })
}

/// Tests whether independent samples share a distribution, by the difference `mean(first) - mean(second)`.
pub fn permute_mean_difference(first: &[f64], second: &[f64], plan: Plan) -> Result<PermutationTest> {
    Error::check_sample("the first sample", first, 1)?;
    Error::check_sample("the second sample", second, 1)?;
    // The sum of the smaller sample decides the statistic, so only that one is drawn.
    let (small, large, sign) = if first.len() <= second.len() { (first, second, 1.0) } else { (second, first, -1.0) };
    let mut pooled = [small, large].concat();
    let magnitude = |values: &[f64]| values.iter().map(|value| value.abs()).sum::<f64>();
    let raw = magnitude(&pooled);
    centre(&mut pooled)?;
    let (total, spread) = (lane_sum(&pooled), magnitude(&pooled));
    let [per_small, per_large] = [small, large].map(|sample| 1.0 / sample.len() as f64);
    let difference = |values: &[f64]| {
        let sum = lane_sum(&values[..small.len()]);
        sign * (sum * per_small - (total - sum) * per_large)
    };
    // Equal sums of decimals differ by the rounding of the data, which an offset inflates, and that of the additions.
    let rounding = (f64::EPSILON * raw).min(1e-6 * spread / pooled.len() as f64) + 8.0 * f64::EPSILON * spread;
    let null = deal(&pooled, &[small.len(), large.len()], plan, difference)?;
    PermutationTest::new(difference(&pooled), null, rounding * (per_small + per_large))
}

/// Tests whether two or more independent samples share a distribution. The statistic must not depend on the order
/// within a sample.
pub fn permute_groups(
    samples: &[&[f64]],
    statistic: impl Fn(&[&[f64]]) -> f64 + Sync,
    plan: Plan,
) -> Result<PermutationTest> {
    check_samples(samples, 2, 1)?;
    let sizes: Vec<usize> = samples.iter().map(|sample| sample.len()).collect();
    let null = deal(&samples.concat(), &sizes, plan, |pooled| statistic(&cut(pooled, samples)))?;
    PermutationTest::with_default_tolerance(statistic(samples), null)
}

/// Tests whether two measurements of the same units are independent, by pairing them anew.
pub fn permute_pairings(
    first: &[f64],
    second: &[f64],
    statistic: impl Fn(&[f64], &[f64]) -> f64 + Sync,
    plan: Plan,
) -> Result<PermutationTest> {
    check_samples(&[first, second], 2, 2)?;
    Error::check_same_length("the samples", first.len(), second.len())?;
    check_varies("the first sample", &[first])?;
    check_varies("the second sample", &[second])?;
    let null = deal(second, &vec![1; second.len()], plan, |reordered| statistic(first, reordered))?;
    PermutationTest::with_default_tolerance(statistic(first, second), null)
}

/// Tests whether values, such as paired differences, are symmetric about 0, by flipping their signs.
pub fn permute_signs(values: &[f64], statistic: impl Fn(&[f64]) -> f64 + Sync, plan: Plan) -> Result<PermutationTest> {
    Error::check_sample("the sample", values, 1)?;
    plan.check(1, values.len())?;
    check_varies("the sample", &[values])?;
    let flipped = |scratch: &mut Vec<f64>, signs: &mut dyn FnMut() -> u64| {
        for (targets, sources) in scratch.chunks_mut(64).zip(values.chunks(64)) {
            let word = signs();
            for (bit, (target, source)) in targets.iter_mut().zip(sources).enumerate() {
                *target = f64::from_bits(source.to_bits() ^ (word >> bit << 63));
            }
        }
        statistic(scratch)
    };
    let exact = values.len() <= plan.resamples.ilog2() as usize;
    let statistics = if exact {
        let mut scratch = values.to_vec();
        (0..1 << values.len()).map(|signs| flipped(&mut scratch, &mut || signs)).collect()
    } else {
        plan.run(|| values.to_vec(), |scratch, stream| flipped(scratch, &mut || stream.word()))
    };
    PermutationTest::with_default_tolerance(statistic(values), Null { statistics, exact })
}
