//! Welford's variance and the P² markers. Each lemma is a step that keeps an invariant, so it holds for any stream.

use statproof_numerics::arithmetic::{Ordered, Real, Word};
use statproof_numerics::streaming::Quantile;
use statproof_numerics::streaming::steps::{Markers, Welford};

use crate::enumeration::{Verdict, exhaust, require};
use crate::smt::{Fault, Float, Integer, Lemma, Truth, all, assume, kernel, number};

/// `Moments::push` keeps a state only if it is finite, so a sum that is not negative is at least 0.
#[test]
fn welford_never_makes_a_negative_sum_of_squares() {
    Lemma::new(|| {
        let [mean, squares, value, seen] = Float::several();
        assume(squares.within(0.0, f64::MAX) & seen.within(0.0, f64::MAX));
        !kernel(|| Welford { mean, squares }.update(value, seen)).squares.below(number(0.0))
    })
    .prove(Fault::replace("fp.add RNE", 2, "fp.sub RNE"));
}

#[test]
fn welford_variance_is_finite_and_never_negative() {
    Lemma::new(|| {
        let [mean, squares, divisor] = Float::several();
        assume(squares.within(0.0, f64::MAX) & divisor.within(1.0, f64::MAX));
        kernel(|| Welford { mean, squares }.variance(divisor)).within(0.0, f64::MAX)
    })
    .prove(Fault::replace("fp.div RNE", 0, "fp.sub RNE"));
}

/// The heights are finite and never decrease; the ranks strictly increase.
fn ordered(markers: &Markers<Float>) -> Truth {
    let Markers { heights, ranks } = markers;
    let pairs = (0..4).map(|low| heights[low].at_most(heights[low + 1]) & ranks[low].below(ranks[low + 1]));
    heights[0].finite() & heights[4].finite() & all(pairs)
}

fn any_ordered_markers() -> Markers<Float> {
    let markers = Markers { heights: Float::several(), ranks: [(); 5].map(|()| Integer::any()) };
    assume(ordered(&markers) & markers.ranks[4].below(Integer::constant(u64::MAX)));
    markers
}

#[test]
fn counting_a_value_keeps_the_markers_ordered() {
    Lemma::new(|| {
        let (mut markers, value) = (any_ordered_markers(), Float::any());
        assume(value.finite());
        kernel(|| markers.count(value));
        ordered(&markers)
    })
    .prove(Fault::replace("fp.lt", 1, "fp.leq"));
}

#[test]
fn moving_a_marker_keeps_the_markers_ordered() {
    for marker in 1..=3 {
        let lemma = Lemma::new(|| {
            let (mut markers, target) = (any_ordered_markers(), Float::any());
            kernel(|| markers.adjust(marker, target));
            ordered(&markers)
        });
        let lemma = lemma.for_any_arithmetic();
        lemma.prove(Fault::replace("bvult", 0, "bvule"));
        lemma.refute(Fault::replace("fp.lt", 3, "fp.gt"));
    }
}

/// Covers what the lemmas leave out: the first five values, and how `push` joins the steps.
fn streams_stay_ordered(length: usize, probability: f64, observe: impl Fn(&mut Markers<f64>)) -> Verdict<usize> {
    const VALUES: [f64; 4] = [-8e307, 0.0, 5e-324, 1.0];
    exhaust(|source| {
        let mut quantile = Quantile::new(probability).unwrap();
        for count in 1..=length as u64 {
            quantile.push(VALUES[source.below(VALUES.len())]).unwrap();
            require(
                (VALUES[0]..=VALUES[3]).contains(&quantile.estimate().unwrap()),
                "the estimate is outside the data",
            )?;
            if let Some(mut markers) = quantile.markers().copied() {
                observe(&mut markers);
                let Markers { heights, ranks } = markers;
                require(heights.is_sorted() && ranks.is_sorted_by(|low, high| low < high), "the markers cross")?;
                require((ranks[0], ranks[4]) == (1, count), "the ranks do not span the stream")?;
            }
        }
        Ok(())
    })
}

#[test]
fn every_short_stream_keeps_the_markers_ordered() {
    for probability in [0.01, 0.5, 0.9] {
        assert_eq!(streams_stay_ordered(8, probability, |_| ()), Ok(65_536));
    }
    assert_eq!(streams_stay_ordered(8, 0.5, |markers| markers.ranks[1] += 1), Err("the markers cross"));
}

/// The symbolic arithmetic means what `f64` computes, bit for bit, on a case that takes the parabolic path.
#[test]
fn the_symbolic_kernels_compute_what_the_real_ones_do() {
    fn run<R: Real>() -> [R; 3] {
        let heights = [0.1, 0.7, 1.3, 2.9, 7.7].map(R::constant);
        let mut markers = Markers { heights, ranks: [1, 3, 6, 10, 12].map(R::Word::constant) };
        markers.count(R::constant(0.9));
        markers.adjust(2, R::constant(5.5));
        let state = Welford { mean: heights[3], squares: heights[4] }.update(markers.heights[2], R::constant(6.0));
        [markers.heights[2], state.mean.abs(), state.squares.sqrt()]
    }
    Lemma::new(|| {
        all(kernel(run::<Float>).into_iter().zip(run::<f64>()).map(|(term, value)| term.within(value, value)))
    })
    .prove(Fault::float(0.7, 0.71));
}
