//! Uniform draws and the normal density, for every input.

use statproof_numerics::arithmetic::{Ordered, Real};
use statproof_numerics::random::steps::{density, unit_interval};

use crate::smt::{Fault, Float, Integer, Lemma, assume, kernel, number, power};

#[test]
fn a_uniform_draw_is_in_the_unit_interval_for_every_word() {
    Lemma::new(|| {
        let word = Integer::any();
        let draw: Float = kernel(|| unit_interval(word));
        number(0.0).at_most(draw) & draw.below(number(1.0))
    })
    .prove(Fault::word(11, 10));
}

/// The draw is exactly `floor(word / 2^11) / 2^53`: nothing is rounded, so each draw has 2^11 words.
#[test]
fn the_conversion_of_a_word_is_faithful() {
    Lemma::new(|| {
        let word = Integer::any();
        let draw: Float = kernel(|| unit_interval(word));
        (draw * power(53)).is_exactly(word >> 11)
    })
    .prove(Fault::float(2f64.powi(-53), 2f64.powi(-53).next_up()));
}

/// The premises are the checks of `normal_density`. The point may be infinite or subnormal.
#[test]
fn the_normal_density_is_total() {
    Lemma::new(|| {
        let [x, mean, sd] = Float::several();
        assume(!x.is_nan() & mean.finite() & sd.within(f64::MIN_POSITIVE, f64::MAX));
        kernel(|| density(x, mean, sd)).within(0.0, f64::MAX)
    })
    .prove(Fault::float(-0.25, 0.25));
}
