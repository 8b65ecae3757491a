//! Exact null distributions against a count of every arrangement: they sum to 1 and their p-values are valid.

use std::collections::BTreeMap;

use statproof_numerics::random::permutation;
use statproof_numerics::{Alternative, exact};

use crate::enumeration::{EveryDraw, Verdict, exhaust, require, selections};

const ALTERNATIVES: [Alternative; 3] = [Alternative::Less, Alternative::Greater, Alternative::TwoSided];
/// What a probability may be off by, relative to itself, through rounding.
const ROUNDING: f64 = 1e-13;

/// How many of the equally likely arrangements give each value of a statistic.
struct Tally {
    counts: BTreeMap<u64, usize>,
    total: usize,
}

impl Tally {
    /// Arrangements for which `statistic` gives `None` are left out. `total` must remain.
    fn new(total: usize, mut statistic: impl FnMut(&mut EveryDraw) -> Option<usize>) -> Self {
        let mut counts = BTreeMap::new();
        let counted = exhaust(|source| {
            statistic(source).into_iter().for_each(|value| *counts.entry(value as u64).or_default() += 1);
            Ok(())
        });
        assert_eq!(counted.map(|_| counts.values().sum()), Ok(total));
        Self { counts, total }
    }

    /// Over the ways to choose `chosen` of `length` positions, given as the set bits of a word.
    fn of_choices(length: usize, chosen: usize, statistic: impl Fn(usize) -> usize) -> Self {
        Self::new(selections(length, chosen) / selections(chosen, chosen), |source| {
            let choice = source.below(1 << length);
            (choice.count_ones() as usize == chosen).then(|| statistic(choice))
        })
    }

    fn of_signs(scores: &[usize]) -> Self {
        Self::new(1 << scores.len(), |source| Some(chosen_sum(scores, source.below(1 << scores.len()))))
    }

    fn share(&self, counted: impl Fn(u64) -> bool) -> f64 {
        let count: usize = self.counts.iter().filter(|&(&value, _)| counted(value)).map(|(_, count)| count).sum();
        count as f64 / self.total as f64
    }

    /// P(p <= α) <= α for every α. The left side rises only at attained p-values, so those suffice.
    fn is_valid(&self, p_value: impl Fn(u64) -> f64) -> Verdict {
        let p: BTreeMap<u64, f64> = self.counts.keys().map(|&value| (value, p_value(value))).collect();
        p.values().try_for_each(|&level| {
            require(level <= 1.0, "a p-value is not a probability")?;
            require(self.share(|value| p[&value] <= level) <= level * (1.0 + ROUNDING), "a p-value is too small")
        })
    }

    fn agrees_with(&self, null: statproof_numerics::Result<exact::ExactNull>) -> Verdict {
        let null = null.unwrap();
        require(close(null.support().map(|value| null.pmf(value)).sum(), 1.0), "the sum is not 1")?;
        for value in 0..=null.support().end {
            require(close(null.pmf(value), self.share(|other| other == value)), "a probability is wrong")?;
            require(close(null.at_most(value), self.share(|other| other <= value)), "a lower tail is wrong")?;
            require(close(null.at_least(value), self.share(|other| other >= value)), "an upper tail is wrong")?;
        }
        ALTERNATIVES.into_iter().try_for_each(|alternative| {
            self.is_valid(|value| null.p_value(value, alternative))?;
            self.is_valid(|value| null.likelihood_p_value(value, alternative))
        })
    }

    /// A true upper tail is 1 at 0, and is a valid p-value.
    fn has_tail(&self, tail: impl Fn(u64) -> statproof_numerics::Result<f64>) -> Verdict {
        self.counts.keys().flat_map(|&value| [0, value, value + 1]).try_for_each(|value| {
            require(close(tail(value).unwrap(), self.share(|other| other >= value)), "an upper tail is wrong")
        })
    }
}

fn close(found: f64, expected: f64) -> bool {
    (found - expected).abs() <= ROUNDING * expected
}

fn chosen_sum(scores: &[usize], choice: usize) -> usize {
    scores.iter().enumerate().map(|(position, score)| score * (choice >> position & 1)).sum()
}

/// A pooled size from 2 to `largest`, and the size of the first sample.
fn any_sizes(source: &mut EveryDraw, largest: usize) -> (usize, usize) {
    let pooled = 2 + source.below(largest - 1);
    (pooled, 1 + source.below(pooled - 1))
}

/// Twice the midranks, for any pattern of ties.
fn any_scores(source: &mut EveryDraw, length: usize) -> Vec<usize> {
    let mut scores = Vec::new();
    while scores.len() < length {
        let (before, tied) = (scores.len(), 1 + source.below(length - scores.len()));
        scores.resize(before + tied, 2 * before + tied + 1);
    }
    scores
}

/// The differences between the empirical distribution functions after each pooled value, times both sizes.
fn gaps(pooled: usize, choice: usize) -> impl Iterator<Item = (usize, isize)> {
    let count = move |passed: usize| (choice % (1 << passed)).count_ones() as usize;
    (1..=pooled).map(move |passed| (passed, (count(passed) * pooled) as isize - (passed * count(pooled)) as isize))
}

#[test]
fn signed_rank_without_ties() {
    let cases = exhaust(|source| {
        let ranks: Vec<usize> = (1..=1 + source.below(16)).collect();
        Tally::of_signs(&ranks).agrees_with(exact::signed_rank(ranks.len()))
    });
    assert_eq!(cases, Ok(16));
}

#[test]
fn signed_rank_with_every_pattern_of_ties() {
    let cases = exhaust(|source| {
        let length = 1 + source.below(8);
        let scores = any_scores(source, length);
        Tally::of_signs(&scores).agrees_with(exact::signed_rank_of_scores(&scores))
    });
    assert_eq!(cases, Ok(255));
}

#[test]
fn mann_whitney_without_ties() {
    let cases = exhaust(|source| {
        let (pooled, first) = any_sizes(source, 16);
        let ranks: Vec<usize> = (0..pooled).collect();
        let tally = Tally::of_choices(pooled, first, |choice| chosen_sum(&ranks, choice) - first * (first - 1) / 2);
        tally.agrees_with(exact::mann_whitney(first, pooled - first))
    });
    assert_eq!(cases, Ok(120));
}

#[test]
fn rank_sum_and_smirnov_with_every_pattern_of_ties() {
    let cases = exhaust(|source| {
        let (pooled, first) = any_sizes(source, 8);
        let scores = any_scores(source, pooled);
        let sums = Tally::of_choices(pooled, first, |choice| chosen_sum(&scores, choice));
        sums.agrees_with(exact::rank_sum_of_scores(&scores, first))?;

        let visible = |passed: usize| scores.get(passed) != Some(&scores[passed - 1]);
        let orientations: [fn(isize) -> isize; 3] = [|gap| -gap, |gap| gap, isize::abs];
        ALTERNATIVES.into_iter().zip(orientations).try_for_each(|(alternative, orient)| {
            let widest = Tally::of_choices(pooled, first, |choice| {
                let seen = gaps(pooled, choice).filter(|&(passed, _)| visible(passed));
                seen.map(|(_, gap)| orient(gap)).fold(0, isize::max) as usize
            });
            widest.has_tail(|gap| exact::smirnov_tail(first, pooled - first, gap, alternative, visible))
        })
    });
    assert_eq!(cases, Ok(1_538));
}

#[test]
fn cramer_von_mises_without_ties() {
    let cases = exhaust(|source| {
        let (pooled, first) = any_sizes(source, 12);
        let squares = |choice| gaps(pooled, choice).map(|(_, gap)| (gap * gap) as usize).sum();
        Tally::of_choices(pooled, first, squares)
            .has_tail(|sum| exact::cramer_von_mises_tail(first, pooled - first, sum))
    });
    assert_eq!(cases, Ok(66));
}

#[test]
fn kendall_and_spearman_without_ties() {
    let cases = exhaust(|source| {
        let length = 2 + source.below(7);
        let tally = |term: fn(&[usize], usize) -> usize| {
            Tally::new(selections(length, length), |source| {
                let order = permutation(length, source).unwrap();
                Some((0..length).map(|position| term(&order, position)).sum())
            })
        };
        tally(|order, at| order[at..].iter().filter(|&&later| later < order[at]).count())
            .agrees_with(exact::kendall(length))?;
        tally(|order, at| order[at].abs_diff(at).pow(2)).agrees_with(exact::spearman(length))
    });
    assert_eq!(cases, Ok(7));
}

#[test]
fn binomial_at_every_quarter() {
    let cases = exhaust(|source| {
        let (trials, quarters) = (1 + source.below(8), source.below(5));
        let successes = |source: &mut EveryDraw| Some((0..trials).filter(|_| source.below(4) < quarters).count());
        Tally::new(1 << (2 * trials), successes).agrees_with(exact::binomial(trials as u64, quarters as f64 / 4.0))
    });
    assert_eq!(cases, Ok(40));
}

#[test]
fn hypergeometric_at_every_margin() {
    let cases = exhaust(|source| {
        let total = 1 + source.below(12);
        let (marked, draws) = (source.below(total + 1), source.below(total + 1));
        let tally = Tally::of_choices(total, draws, |choice| (choice % (1 << marked)).count_ones() as usize);
        tally.agrees_with(exact::hypergeometric(total as u64, marked as u64, draws as u64))
    });
    assert_eq!(cases, Ok(818));
}

#[test]
fn ignored_ties_and_tails_that_omit_the_observed_value_are_caught() {
    let null = exact::signed_rank(8).unwrap();
    assert_eq!(Tally::of_signs(&[1, 2, 4, 4, 4, 6, 7, 8]).agrees_with(Ok(null.clone())), Err("a probability is wrong"));
    let untied = Tally::of_signs(&[1, 2, 3, 4, 5, 6, 7, 8]);
    assert_eq!(untied.is_valid(|sum| null.at_least(sum + 1)), Err("a p-value is too small"));
    assert_eq!(untied.is_valid(|sum| null.at_least(sum).min(null.at_most(sum))), Err("a p-value is too small"));
    assert_eq!(untied.has_tail(|sum| Ok(null.at_least(sum + 1))), Err("an upper tail is wrong"));
}
