use statproof_numerics::random::Stream;
use statproof_numerics::streaming::{Moments, Quantile};
use statproof_numerics::vector::{argmax, norm};

use crate::{assert_close, assert_refused};

#[test]
fn moments_keep_their_digits_at_an_offset() {
    let mut moments = Moments::default();
    (0..1_000).for_each(|index| moments.push(1e9 + f64::from(index * 7 % 1_000) / 1024.0).unwrap());
    assert_close(moments.mean().unwrap(), 1e9 + 499.5 / 1024.0, 1e-15);
    assert_close(moments.variance().unwrap(), 1_000.0 * 1_001.0 / 12.0 / 1024.0 / 1024.0, 1e-14);
    assert_close(moments.population_variance().unwrap(), 999_999.0 / 12.0 / 1024.0 / 1024.0, 1e-14);
}

#[test]
fn a_refused_value_leaves_the_summary_as_it_was() {
    let (mut moments, mut median) = (Moments::default(), Quantile::new(0.5).unwrap());
    assert_refused(moments.mean(), "empty");
    assert_refused(median.estimate(), "empty");
    moments.push(1e308).unwrap();
    median.push(1e308).unwrap();
    assert_refused(moments.variance(), "at least 2");
    for (value, cause) in [(f64::NAN, "NaN at index 1"), (-1e308, "beyond the range")] {
        assert_refused(moments.push(value), cause);
        assert_refused(median.push(value), cause);
    }
    assert_eq!((moments.count(), moments.mean(), median.estimate()), (1, Ok(1e308), Ok(1e308)));
}

#[test]
fn a_quantile_is_exact_for_a_few_values_and_converges_for_many() {
    let mut quartile = Quantile::new(0.25).unwrap();
    [8.0, 0.0, 4.0, 2.0].into_iter().for_each(|value| quartile.push(value).unwrap());
    assert_eq!(quartile.estimate(), Ok(1.5));
    for probability in [0.05, 0.5, 0.99] {
        let (mut quantile, mut stream) = (Quantile::new(probability).unwrap(), Stream::new(2));
        (0..100_000).for_each(|_| quantile.push(-(-stream.uniform()).ln_1p()).unwrap());
        assert_close(quantile.estimate().unwrap(), -(-probability).ln_1p(), 0.04);
    }
    assert_refused(Quantile::new(1.0), "strictly between 0 and 1");
}

#[test]
fn the_norm_is_accurate_at_every_magnitude() {
    let mut unit = f64::from_bits(1);
    while unit < f64::MAX / 8.0 {
        assert_eq!(norm(&[3.0 * unit, 0.0, -4.0 * unit]), Ok(5.0 * unit));
        unit *= 2.0;
    }
    assert_eq!(norm(&[f64::MAX, 1.0]), Ok(f64::MAX));
    assert_refused(norm(&[f64::MAX, f64::MAX]), "beyond the range");
}

#[test]
fn degenerate_vectors_are_named() {
    assert_refused(argmax(&[]), "empty");
    assert_refused(argmax(&[1.0, f64::NAN]), "NaN at index 1");
    assert_refused(norm(&[f64::INFINITY]), "inf at index 0");
}
