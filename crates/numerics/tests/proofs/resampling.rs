//! Shuffles, folds and bootstrap resamples, for every sequence of draws.

use std::ops::RangeInclusive;

use statproof_numerics::random::{IndexSource, partial_shuffle, permutation, sample_with_replacement};
use statproof_numerics::resample::Folds;

use crate::enumeration::{EveryDraw, Verdict, exhaust, require, selections};

/// Each of `0..length` occurs exactly once.
fn is_bijection(indices: impl IntoIterator<Item = usize>, length: usize) -> Verdict {
    let mut seen = vec![false; length];
    for index in indices {
        let seen = seen.get_mut(index).ok_or("an index is out of range")?;
        require(!std::mem::replace(seen, true), "an index is repeated")?;
    }
    require(!seen.contains(&false), "an index is dropped")
}

/// Every sequence of draws has probability `1 / outcomes` and an outcome of its own, so the outcomes are uniform.
fn is_uniform(outcomes: usize, mut outcome: impl FnMut(&mut EveryDraw) -> Verdict<Vec<usize>>) -> Verdict<usize> {
    let mut seen = Vec::with_capacity(outcomes);
    let cases = exhaust(|source| {
        seen.push(outcome(source)?.iter().fold(0, |code, &index| code << 4 | index as u64));
        require(source.odds() == outcomes, "a sequence of draws has the wrong probability")
    })?;
    seen.sort_unstable();
    require(seen.is_sorted_by(|low, high| low < high), "an outcome arises twice").map(|()| cases)
}

fn permutation_harness(length: usize, source: &mut impl IndexSource) -> Verdict<Vec<usize>> {
    let order = permutation(length, source).unwrap();
    is_bijection(order.iter().copied(), length).map(|()| order)
}

fn prove_permutations(lengths: RangeInclusive<usize>) {
    for length in lengths {
        let orders = selections(length, length);
        assert_eq!(is_uniform(orders, |source| permutation_harness(length, source)), Ok(orders));
    }
}

#[test]
fn a_permutation_is_a_bijection_and_the_shuffle_is_uniform() {
    prove_permutations(0..=9);
}

#[test]
#[ignore = "slow"]
fn a_permutation_is_a_bijection_and_the_shuffle_is_uniform_to_eleven() {
    prove_permutations(10..=11);
}

#[test]
fn a_partial_shuffle_selects_uniformly() {
    for (length, count) in (0..=8).flat_map(|length| (0..=length).map(move |count| (length, count))) {
        let cases = is_uniform(selections(length, count), |source| {
            let mut values: Vec<usize> = (0..length).collect();
            partial_shuffle(&mut values, count, source);
            is_bijection(values.iter().copied(), length).map(|()| values[..count].to_vec())
        });
        assert_eq!(cases, Ok(selections(length, count)));
    }
}

#[test]
fn a_fault_in_one_permutation_of_40320_is_caught() {
    let verdict = exhaust(|source| {
        let mut order = permutation(8, source).unwrap();
        if order == [5, 2, 7, 0, 3, 6, 1, 4] {
            order[6] = order[2];
        }
        is_bijection(order, 8)
    });
    assert_eq!(verdict, Err("an index is repeated"));
}

/// Passes each draw through a function of the draw and its bound.
struct Bent<'a>(&'a mut EveryDraw, fn(usize, usize) -> usize);

impl IndexSource for Bent<'_> {
    fn indices_below<const K: usize>(&mut self, bounds: [usize; K]) -> [usize; K] {
        bounds.map(|bound| self.1(self.0.below(bound), bound))
    }
}

#[test]
fn a_shuffle_that_never_leaves_a_value_in_place_is_caught() {
    let sattolo = |draw: usize, bound: usize| draw.max(1).min(bound - 1);
    let verdict = is_uniform(40_320, |source| permutation_harness(8, &mut Bent(source, sattolo)));
    assert_eq!(verdict, Err("an outcome arises twice"));
}

/// The held-out and the training indices of each split.
type Splits = Vec<(Vec<usize>, Vec<usize>)>;

fn splits(folds: statproof_numerics::Result<Folds>) -> Splits {
    folds.unwrap().splits().map(|split| (split.test.to_vec(), split.train().collect())).collect()
}

fn is_partition(splits: &Splits, length: usize, count: usize) -> Verdict {
    require(splits.len() == count, "the number of folds is wrong")?;
    is_bijection(splits.iter().flat_map(|(test, _)| test).copied(), length)?;
    splits.iter().try_for_each(|(test, train)| {
        require((length / count..=length.div_ceil(count)).contains(&test.len()), "the folds are uneven")?;
        is_bijection(test.iter().chain(train).copied(), length)
    })
}

fn prove_shuffled_folds(lengths: RangeInclusive<usize>) {
    for (length, count) in lengths.flat_map(|length| (2..=length).map(move |count| (length, count))) {
        let cases = exhaust(|source| is_partition(&splits(Folds::shuffled(length, count, source)), length, count));
        assert_eq!(cases, Ok(selections(length, length)));
    }
}

#[test]
fn shuffled_folds_partition_the_data() {
    prove_shuffled_folds(2..=8);
}

#[test]
#[ignore = "slow"]
fn shuffled_folds_partition_the_data_to_ten() {
    prove_shuffled_folds(9..=10);
}

#[test]
fn consecutive_folds_partition_the_data() {
    let cases = exhaust(|source| {
        let length = 2 + source.below(63);
        let count = 2 + source.below(length - 1);
        is_partition(&splits(Folds::consecutive(length, count)), length, count)
    });
    assert_eq!(cases, Ok(63 * 64 / 2));
}

#[test]
fn leave_one_out_partitions_the_data() {
    let cases = exhaust(|source| {
        let length = 2 + source.below(199);
        is_partition(&splits(Folds::leave_one_out(length)), length, length)
    });
    assert_eq!(cases, Ok(199));
}

#[test]
fn folds_that_drop_the_remainder_or_train_on_their_test_are_caught() {
    let dropped = exhaust(|source| {
        let mut splits = splits(Folds::shuffled(8, 3, source));
        splits.iter_mut().for_each(|(test, _)| test.truncate(8 / 3));
        is_partition(&splits, 8, 3)
    });
    assert_eq!(dropped, Err("an index is dropped"));
    let mut leaky = splits(Folds::leave_one_out(8));
    leaky[7].1.push(7);
    assert_eq!(is_partition(&leaky, 8, 8), Err("an index is repeated"));
}

/// An index out of range would panic in the kernel.
fn bootstrap_harness(length: usize, source: &mut impl IndexSource) -> Verdict<Vec<usize>> {
    let (sample, mut resample): (Vec<usize>, _) = ((0..length).collect(), vec![usize::MAX; length]);
    sample_with_replacement(&sample, &mut resample, source).unwrap();
    require(resample.iter().all(|&index| index < length), "a pick is not from the sample").map(|()| resample)
}

fn prove_bootstrap(length: usize) {
    let resamples = length.pow(length as u32);
    assert_eq!(is_uniform(resamples, |source| bootstrap_harness(length, source)), Ok(resamples));
}

#[test]
fn bootstrap_resamples_are_in_range_and_uniform() {
    (1..=7).for_each(prove_bootstrap);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow without --release")]
fn bootstrap_resamples_are_in_range_and_uniform_at_eight() {
    prove_bootstrap(8);
}

#[test]
#[should_panic = "index out of bounds"]
fn a_bootstrap_that_counts_from_one_is_caught() {
    exhaust(|source| bootstrap_harness(5, &mut Bent(source, |draw, _| draw + 1)).map(drop)).unwrap();
}

/// The same harnesses for Kani. They have not been run.
#[cfg(kani)]
#[kani::proof]
#[kani::unwind(10)]
fn resampling_is_sound() {
    use crate::enumeration::AnyDraw;
    assert!(permutation_harness(5, &mut AnyDraw).is_ok());
    assert!(bootstrap_harness(5, &mut AnyDraw).is_ok());
    assert!(is_partition(&splits(Folds::shuffled(5, 2, &mut AnyDraw)), 5, 2).is_ok());
    assert!(is_partition(&splits(Folds::leave_one_out(5)), 5, 5).is_ok());
}
