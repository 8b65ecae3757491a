use std::collections::HashSet;

use statproof_numerics::Result;
use statproof_numerics::random::{Distribution, IndexSource, Stream, normal_density};

use crate::{assert_close, assert_refused, golden, numbers};

fn draws(distribution: &Distribution, count: usize) -> Vec<f64> {
    let mut values = vec![0.0; count];
    distribution.fill(&mut Stream::new(11), &mut values);
    values
}

/// The share of draws at or below each point is within 4.5 standard errors of the distribution function.
#[track_caller]
fn assert_follows(distribution: Result<Distribution>, count: usize, points: &[f64], cdf: impl Fn(f64) -> f64) {
    let values = draws(&distribution.unwrap(), count);
    for &point in points {
        let (found, expected) = (values.iter().filter(|&&value| value <= point).count() as f64, cdf(point));
        let error = (count as f64 * expected * (1.0 - expected)).sqrt();
        assert!(
            (found - count as f64 * expected).abs() <= 4.5 * error,
            "at {point}: {found} of {count}, not {expected}"
        );
    }
}

#[test]
fn normal_draws_follow_the_distribution_into_its_tails() {
    let points = [-4.3, -4.04, -3.5, -2.0, -0.1, 0.0, 0.05, 1.0, 3.0, 3.9, 4.04, 4.3];
    assert_follows(Distribution::normal(0.0, 1.0), 4_000_000, &points, xsf::ndtr);
}

#[test]
fn continuous_draws_follow_their_distributions() {
    let (count, points) = (100_000, [0.01, 0.3, 1.0, 2.0, 4.0, 9.0]);
    assert_follows(Distribution::normal(2.0, 3.0), count, &points, |x| xsf::ndtr((x - 2.0) / 3.0));
    assert_follows(Distribution::lognormal(0.5, 2.0), count, &points, |x| xsf::ndtr((x.ln() - 0.5) / 2.0));
    assert_follows(Distribution::uniform(-1.0, 4.0), count, &points, |x| ((x + 1.0) / 5.0).min(1.0));
    assert_follows(Distribution::logistic(2.0, 1.5), count, &points, |x| 1.0 / (1.0 + ((2.0 - x) / 1.5).exp()));
    assert_follows(Distribution::exponential(0.4), count, &points, |x| 1.0 - (-0.4 * x).exp());
    for shape in [0.2, 1.0, 2.0] {
        assert_follows(Distribution::gamma(shape, 2.0), count, &points, |x| xsf::gammainc(shape, x / 2.0));
    }
    for df in [0.125, 1.0, 2.0, 4.5] {
        assert_follows(Distribution::student_t(df), count, &[-3.0, 0.0, 0.5, 2.0], |x| xsf::stdtr(df, x));
    }
}

#[test]
fn discrete_draws_follow_their_distributions() {
    let count = 100_000;
    for probability in [0.0, 0.3, 1.0] {
        assert_follows(Distribution::bernoulli(probability), count, &[0.0], |_| 1.0 - probability);
    }
    let cumulative = [0.0, 0.25, 0.25, 1.0];
    assert_follows(Distribution::categorical(&[0.0, 5e307, 0.0, 1.5e308]), count, &[0.0, 1.0, 2.0, 3.0], |index| {
        cumulative[index as usize]
    });
    assert_follows(Distribution::poisson(0.0), count, &[0.0], |_| 1.0);
    for mean in [0.05_f64, 3.0, 64.0, 65.0, 1e4] {
        let points = [-2.0, -0.5, 0.0, 1.0, 3.0].map(|z| (mean + z * mean.sqrt()).floor().max(0.0));
        assert_follows(Distribution::poisson(mean), count, &points, |k| xsf::gammaincc(k + 1.0, mean));
    }
    assert_follows(Distribution::poisson(1e12), count, &[1e12 - 2e6, 1e12, 1e12 + 1e6], |k| {
        xsf::ndtr((k - 1e12) / 1e6)
    });
}

#[test]
fn single_draws_equal_a_batch() {
    let all = [Distribution::normal(1.0, 2.0), Distribution::logistic(0.0, 1.0), Distribution::gamma(2.0, 1.0)];
    for distribution in all.map(Result::unwrap) {
        let mut stream = Stream::new(11);
        let singles: Vec<f64> = (0..5_000).map(|_| distribution.sample(&mut stream)).collect();
        assert_eq!(singles, draws(&distribution, 5_000));
    }
}

#[test]
fn a_uniform_draw_never_reaches_the_upper_end() {
    assert_eq!(draws(&Distribution::uniform(1.0, 1f64.next_up()).unwrap(), 100), [1.0; 100]);
}

/// Seeded results are part of the interface, on every platform.
#[test]
fn the_stream_is_pinned() {
    let mut stream = Stream::substream(42, 3);
    let normal = draws(&Distribution::normal(0.0, 1.0).unwrap(), 100_000);
    let digest = normal.iter().fold(0, |digest: u64, value| digest.rotate_left(1) ^ value.to_bits());
    assert_eq!(
        (stream.word(), stream.uniform(), stream.indices_below([10, 1000]), digest),
        (3_976_731_684_554_870_899, 0.155_465_891_741_909_4, [0, 514], 13_990_532_426_352_735_345)
    );
}

#[test]
fn neighbouring_substreams_are_unrelated() {
    let words: HashSet<u64> = (0..10_000).map(|pair| Stream::substream(pair / 100, pair % 100).word()).collect();
    assert_eq!(words.len(), 10_000);
    let first = |index| Stream::substream(0, index).uniform() - 0.5;
    let correlation = (0..40_000).map(|index| 12.0 * first(index) * first(index + 1)).sum::<f64>() / 40_000.0;
    assert!(correlation.abs() < 0.02, "{correlation}");
}

#[test]
fn indices_are_uniform_whether_or_not_they_share_a_word() {
    for bound in [3, 32_766, 32_769, usize::MAX] {
        let mut stream = Stream::new(5);
        let indices: Vec<usize> = (0..10_000).flat_map(|_| stream.indices_below([bound; 4])).collect();
        assert!(indices.iter().all(|&index| index < bound));
        assert_close(indices.iter().filter(|&&index| index < bound / 3).count() as f64, 40_000.0 / 3.0, 0.03);
    }
}

#[test]
fn the_density_agrees_with_mpmath() {
    for case in golden("densities").iter().map(numbers) {
        assert_close(normal_density(case[0], case[1], case[2]).unwrap(), case[3], 1e-12);
    }
    assert_eq!(normal_density(f64::NEG_INFINITY, 0.0, 1.0), Ok(0.0));
}

#[test]
fn bad_parameters_are_named() {
    assert_refused(Distribution::normal(f64::NAN, 1.0), "the mean is NaN");
    assert_refused(Distribution::normal(0.0, -1.0), "the standard deviation is -1");
    assert_refused(Distribution::normal(0.0, 1e308), "beyond the range");
    assert_refused(Distribution::lognormal(0.0, 100.0), "beyond the range");
    assert_refused(Distribution::uniform(1.0, 1.0), "above the lower end");
    assert_refused(Distribution::uniform(f64::MIN, f64::MAX), "beyond the range");
    assert_refused(Distribution::logistic(0.0, f64::INFINITY), "the scale is inf");
    assert_refused(Distribution::exponential(0.0), "the rate is 0");
    assert_refused(Distribution::gamma(-1.0, 1.0), "the shape is -1");
    assert_refused(Distribution::student_t(0.01), "degrees of freedom");
    assert_refused(Distribution::bernoulli(1.1), "the probability");
    assert_refused(Distribution::categorical(&[]), "empty");
    assert_refused(Distribution::categorical(&[0.0, 0.0]), "the largest weight is 0");
    assert_refused(Distribution::categorical(&[1.0, -1.0]), "a weight is -1");
    assert_refused(Distribution::poisson(1e13), "the mean");
    assert_refused(normal_density(f64::NAN, 0.0, 1.0), "the point is NaN");
    assert_refused(normal_density(0.0, 0.0, 0.0), "the standard deviation is 0");
}
