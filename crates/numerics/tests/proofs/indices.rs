//! From random words to indices and table rows.

use std::convert::Infallible;

use rand::TryRng;
use rand_distr::{Distribution, Exp1, StandardNormal};
use statproof_numerics::arithmetic::{Ordered, Word};
use statproof_numerics::random::Stream;
use statproof_numerics::random::steps::{TABLE_LENGTH, split_word, table_rows, unbiased_indices};

use crate::enumeration::{Verdict, exhaust, require};
use crate::smt::{Fault, Integer, Lemma, Natural, all, assume, kernel};

/// By induction this covers any number of indices from a word, since what is left is again a word.
#[test]
fn an_index_is_below_its_bound_for_every_word_and_bound() {
    Lemma::new(|| {
        let (word, bound) = (Natural::any_word(), Natural::any_word());
        assume(Natural::constant(0).below(bound));
        let ([index], rest) = kernel(|| split_word(word, [bound]));
        index.is_word() & index.below(bound) & rest.is_word()
    })
    .prove(Fault::replace("div", 0, "mod"));
}

/// For all `K` bounds whose product fits in a word, every tuple of indices comes from equally many words.
fn indices_are_unbiased<const WIDTH: u32, const K: usize>(
    indices: impl Fn(u64, [u64; K]) -> Option<[u64; K]>,
) -> Verdict<usize> {
    exhaust(|source| {
        let mut outcomes = 1;
        let bounds = [(); K].map(|()| {
            let bound = 1 + source.below(((1 << WIDTH) - 1) / outcomes);
            outcomes *= bound;
            bound as u64
        });
        let mut counts = vec![0; outcomes];
        for drawn in (0..1 << WIDTH).filter_map(|word| indices(word, bounds)) {
            require(drawn.iter().zip(bounds).all(|(&index, bound)| index < bound), "an index is out of range")?;
            counts[drawn.iter().zip(bounds).fold(0, |code, (index, bound)| code * bound + index) as usize] += 1;
        }
        require(counts.iter().all(|&count| count == (1 << WIDTH) / outcomes), "the indices are biased")
    })
}

#[test]
fn indices_from_narrow_words_are_unbiased() {
    assert_eq!(indices_are_unbiased::<11, 1>(unbiased_indices::<11, 1>), Ok(2_047));
    assert_eq!(indices_are_unbiased::<8, 4>(unbiased_indices::<8, 4>), Ok(13_873));
}

#[test]
#[ignore = "slow"]
fn indices_from_wider_words_are_unbiased() {
    assert_eq!(indices_are_unbiased::<16, 1>(unbiased_indices::<16, 1>), Ok(65_535));
    assert_eq!(indices_are_unbiased::<12, 4>(unbiased_indices::<12, 4>), Ok(613_053));
}

#[test]
fn indices_that_reject_no_word_are_caught() {
    let unrejected = |word, bounds| unbiased_indices::<8, 4>(word, bounds).or(Some([0; 4]));
    assert_eq!(indices_are_unbiased::<8, 4>(unrejected), Err("the indices are biased"));
}

#[test]
fn ziggurat_lookups_are_in_range_for_every_word() {
    Lemma::new(|| {
        let word = Integer::any();
        all(kernel(|| table_rows(word)).map(|row| row.below(Integer::constant(TABLE_LENGTH as u64))))
    })
    .prove(Fault::word(1023, 1024));
}

/// A chosen word, and then a stream.
struct Primed(Option<u64>, Stream);

impl TryRng for Primed {
    type Error = Infallible;

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.0.take().unwrap_or_else(|| self.1.word()))
    }

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.1.try_next_u32()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.1.try_fill_bytes(bytes)
    }
}

/// `rand_distr` picks a layer by a word's low byte. The extreme upper bits miss the layer's core, so that every
/// lookup of that layer is made; one out of range would panic.
fn visits_every_library_layer(sample: impl Fn(&mut Primed) -> f64) -> Verdict<usize> {
    exhaust(|source| {
        let mut primed = Primed(Some(u64::MAX << 8 | source.below(256) as u64), Stream::new(0));
        require(sample(&mut primed).is_finite(), "a draw is not finite")?;
        require(primed.1 != Stream::new(0), "the slow path was not taken")
    })
}

#[test]
fn the_library_ziggurats_behind_other_distributions_stay_in_range() {
    assert_eq!(visits_every_library_layer(|primed| Exp1.sample(primed)), Ok(256));
    assert_eq!(visits_every_library_layer(|primed| StandardNormal.sample(primed)), Ok(256));
}

#[test]
#[should_panic = "index out of bounds"]
fn a_table_that_is_one_row_short_is_caught() {
    visits_every_library_layer(|primed| [1.0; 256][primed.0.unwrap() as usize % 256 + 1] * primed.1.uniform()).unwrap();
}
