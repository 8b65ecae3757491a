//! Argmax and the Euclidean norm.

use crate::{Error, Result};

/// The index of the first greatest score.
pub fn argmax(scores: &[f64]) -> Result<usize> {
    Error::check_sample("the list of scores", scores, 1)?;
    let indexed = (0..).zip(scores.iter().copied());
    Ok(indexed.fold((0, scores[0]), steps::keep_greater).0 as usize)
}

/// The Euclidean norm. No square overflows or vanishes on the way: only a norm past `f64::MAX` is an error.
pub fn norm(values: &[f64]) -> Result<f64> {
    Error::check_sample("the vector", values, 1)?;
    let scale = steps::safe_scale(values.iter().fold(0.0, |largest, &value| steps::widen(largest, value)));
    let sum = values.iter().fold(0.0, |sum, &value| steps::add_square(sum, value, scale));
    let norm = steps::unscaled_root(sum, scale);
    if norm.is_finite() { Ok(norm) } else { Err(Error::Overflow { what: "the norm" }) }
}

/// The steps that the proofs run on symbolic values; see [`crate::arithmetic`].
pub mod steps {
    use crate::arithmetic::{Ordered, Real, power_of_two};

    /// The indexed score that is greater; `best` in a tie.
    #[inline]
    pub fn keep_greater<R: Real>(best: (R::Word, R), next: (R::Word, R)) -> (R::Word, R) {
        let greater = best.1.below(next.1);
        (best.0.replace_if(greater, || next.0), best.1.replace_if(greater, || next.1))
    }

    /// The greater of `largest` and the magnitude of `value`.
    #[inline]
    pub fn widen<R: Real>(largest: R, value: R) -> R {
        value.abs().raised_to(largest)
    }

    /// A power of two that brings the largest magnitude to where its square is safe.
    #[inline]
    pub fn safe_scale<R: Real>(largest: R) -> R {
        let power = |exponent| R::constant(power_of_two(exponent));
        power(0)
            .replace_if(power(400).below(largest), || power(-600))
            .replace_if(largest.below(power(-400)), || power(600))
    }

    /// The sum of scaled squares, with one more term.
    #[inline]
    pub fn add_square<R: Real>(sum: R, value: R, scale: R) -> R {
        let scaled = value * scale;
        sum + scaled * scaled
    }

    /// The norm, from the sum of scaled squares.
    #[inline]
    pub fn unscaled_root<R: Real>(sum: R, scale: R) -> R {
        sum.sqrt() / scale
    }
}
