//! Argmax and the norm.

use statproof_numerics::arithmetic::{Ordered, Real};
use statproof_numerics::vector::argmax;
use statproof_numerics::vector::steps::{add_square, keep_greater, safe_scale, unscaled_root, widen};

use crate::enumeration::{Verdict, exhaust, require};
use crate::smt::{Fault, Float, Integer, Lemma, Truth, assume, kernel, number, power};

/// The best index so far is one that was seen, whatever the scores, so at the end it is below the length.
#[test]
fn argmax_is_a_valid_index_at_any_length() {
    Lemma::new(|| {
        let ([best, next], [best_index, next_index]) = (Float::several(), [Integer::any(), Integer::any()]);
        assume(best_index.at_most(next_index));
        let (index, score) = kernel(|| keep_greater((best_index, best), (next_index, next)));
        let kept = index.equals(best_index) & score.equals(best) & !best.below(next);
        let replaced = index.equals(next_index) & score.equals(next) & best.below(next);
        index.at_most(next_index) & (kept | replaced)
    })
    .prove(Fault::replace("fp.lt", 0, "fp.leq"));
}

fn finds_the_first_maximum(argmax: impl Fn(&[f64]) -> Option<usize>) -> Verdict<usize> {
    const SCORES: [f64; 5] = [f64::MIN, -0.0, 0.0, f64::MAX, f64::NAN];
    exhaust(|source| {
        let scores: Vec<f64> = (0..source.below(9)).map(|_| SCORES[source.below(SCORES.len())]).collect();
        let first = scores.iter().position(|score| scores.iter().all(|other| other <= score));
        require(argmax(&scores) == first, "that is not the first maximum")
    })
}

#[test]
fn argmax_is_the_first_maximum_or_an_error() {
    assert_eq!(finds_the_first_maximum(|scores| argmax(scores).ok()), Ok((5usize.pow(9) - 1) / 4));
    let last =
        |scores: &[f64]| scores.iter().rposition(|&score| argmax(scores).is_ok_and(|best| scores[best] == score));
    assert_eq!(finds_the_first_maximum(last), Err("that is not the first maximum"));
}

#[test]
fn the_norm_scales_by_a_bound_on_every_magnitude() {
    Lemma::new(|| {
        let [largest, value] = Float::several();
        assume(largest.within(0.0, f64::MAX) & value.finite());
        let wider = kernel(|| widen(largest, value));
        wider.finite() & largest.at_most(wider) & value.abs().at_most(wider)
    })
    .prove(Fault::replace("fp.abs", 0, "fp.neg"));
}

/// A term is at most 2^848, which a sum of 2^902 absorbs, so no number of terms passes this.
fn bounded(sum: Float) -> Truth {
    sum.within(0.0, 2f64.powi(902))
}

#[test]
fn the_sum_of_squares_is_finite_and_never_negative_at_any_length() {
    Lemma::new(|| {
        let [sum, value, largest] = Float::several();
        assume(bounded(sum) & value.abs().at_most(largest) & largest.finite());
        bounded(kernel(|| add_square(sum, value, safe_scale(largest))))
    })
    .prove(Fault::float(2f64.powi(-600), 2f64.powi(-500)));
}

/// For larger data the last division, by a power of two, may overflow; `norm` reports that as an error.
#[test]
fn the_norm_is_never_negative_or_nan() {
    Lemma::new(|| {
        let [sum, largest] = Float::several();
        assume(bounded(sum) & largest.within(0.0, f64::MAX));
        let norm = kernel(|| unscaled_root(sum, safe_scale(largest)));
        number(0.0).at_most(norm) & (norm.finite() | power(400).below(largest))
    })
    .prove(Fault::float(1.0, 0.0));
}
