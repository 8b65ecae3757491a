//! What must hold on input for which no library is a reference.

use std::collections::BTreeMap;

use statproof_numerics::Alternative::{Greater, Less, TwoSided};
use statproof_numerics::distribution::{Simultaneous, cramer_von_mises_tail};
use statproof_numerics::hypothesis::*;
use statproof_numerics::random::{Distribution, Stream};
use statproof_numerics::rank::Ranks;
use statproof_numerics::{Basis, Confidence, Error, ExactWhen, effect};

use crate::golden::Case;

/// Plain, tied, heavy-tailed, crowded and huge values, from normal ones.
const SHAPES: [fn(f64) -> f64; 5] =
    [|z| z, |z| (3.0 * z).round(), |z| (40.0 * z).exp(), |z| 1.0 + z * 1e-14, |z| z.tanh() * f64::MAX];

/// One case for each kernel and set of options that takes samples: the one with the fewest values.
fn one_case_each() -> impl Iterator<Item = Case> {
    let mut cases = Case::all();
    cases.retain(|case| !case.samples.is_empty());
    cases.sort_by_key(|case| std::cmp::Reverse(case.samples.concat().len()));
    cases.into_iter().map(|case| (case.test().to_owned(), case)).collect::<BTreeMap<_, _>>().into_values()
}

fn normals(n: usize, stream: &mut Stream) -> Vec<f64> {
    let mut values = vec![0.0; n];
    Distribution::normal(0.0, 1.0).unwrap().fill(stream, &mut values);
    values
}

#[test]
fn a_value_that_is_not_finite_is_named() {
    for case in one_case_each() {
        for (group, bad) in (0..case.samples.len()).zip([f64::NAN, f64::INFINITY, f64::NEG_INFINITY].iter().cycle()) {
            let mut samples = case.samples.clone();
            samples[group][1] = *bad;
            let result = case.run(&samples, 0.0);
            assert!(matches!(result, Err(Error::NotFinite { index: 1, .. })), "{}: {result:?}", case.test());
        }
    }
}

#[test]
fn empty_samples_are_refused() {
    for case in one_case_each() {
        let result = case.run(&vec![Vec::new(); case.samples.len()], 0.0);
        assert!(matches!(result, Err(Error::Empty { .. })), "{}: {result:?}", case.test());
    }
}

#[test]
fn constant_samples_are_refused_where_the_statistic_needs_spread() {
    let defined = ["signed_rank", "quantile", "ks_", "hodges_lehmann", "pseudomedian"];
    for case in one_case_each() {
        let result = case.run(&vec![vec![0.1; 9]; case.samples.len()], 0.0);
        let has_answer = defined.iter().any(|name| case.test().starts_with(name)) || case.test() == "cramer_von_mises";
        let refused = matches!(result, Err(Error::Constant { .. } | Error::Undefined { .. }));
        assert!(if has_answer { result.is_ok() } else { refused }, "{}: {result:?}", case.test());
    }
}

#[test]
fn tiny_tied_and_extreme_samples_never_give_nan() {
    let pool = [0.0, -0.0, 1.0, 2.0, -1.0, 0.1, 1e9, 1e-140, 1e140, 5e-324, f64::MAX, f64::MIN];
    let mut stream = Stream::new(3);
    for case in one_case_each() {
        for round in 0..40 {
            let (length, kinds) = (1 + round % 9, 3 + round % 10);
            let mut sample = || (0..length).map(|_| pool[stream.word() as usize % kinds]).collect();
            let samples: Vec<Vec<f64>> = case.samples.iter().map(|_| sample()).collect();
            let numbers = case.run(&samples, 0.0).unwrap_or_default();
            assert!(!numbers.iter().any(|number| number.is_nan()), "{} on {samples:?}: {numbers:?}", case.test());
        }
    }
}

#[test]
fn errors_say_what_is_wrong() {
    let message = |error: Option<Error>| error.expect("an error").to_string();
    assert_eq!(
        message(t_welch(&[1.0, 2.0], &[1.0], 0.0).err()),
        "the second sample has length 1, but at least 2 is needed"
    );
    assert_eq!(message(t_paired(&[1.0, 2.0], &[1.0], 0.0).err()), "the paired samples have different lengths: 2 and 1");
    assert!(message(t_one_sample(&[1e-200, 2e-200], 0.0).err()).contains("rescale"));
    assert!(message(chi_square(&[5.0, 6.0], Some(&[0.5, 0.5]), 0).err()).contains("sum of the observed counts"));
    assert!(message(williams(&[&[1.0, 2.0], &[3.0, 5.0]], TwoSided).err()).contains("one-sided"));
    assert!(message(Proportion::new(4, 3).err()).contains("at most the trials"));
    let large = normals(2000, &mut Stream::new(1));
    let options = RankSumOptions { exact: ExactWhen::ALWAYS, continuity: false };
    assert!(message(mann_whitney(&large[..1000], &large[1000..], Less, options).err()).contains("past the limit"));
}

#[test]
fn ranks_follow_their_definition_at_every_size() {
    let mut stream = Stream::new(2);
    for n in [1, 2, 7, 8, 9, 64, 127, 128, 129, 700] {
        for shape in SHAPES {
            let values: Vec<f64> = normals(n, &mut stream).into_iter().map(shape).collect();
            let count = |holds: &dyn Fn(f64) -> bool| values.iter().filter(|&&other| holds(other)).count() as f64;
            let ranks = values.iter().map(|&v| count(&|x| x < v) + (count(&|x| x == v) + 1.0) / 2.0).collect();
            let ties = values.iter().map(|&v| count(&|x| x == v).powi(2) - 1.0).sum();
            assert_eq!(Ranks::new(&values), Ok(Ranks { ranks, ties }));
        }
    }
}

#[test]
fn williams_rejects_at_its_level_with_unequal_doses() {
    let (sizes, runs) = ([6, 3, 8, 2, 4], 40_000);
    let critical = Simultaneous::williams(sizes[0], &sizes[1..], f64::INFINITY).unwrap().upper_quantile(0.05).unwrap();
    let mut stream = Stream::new(4);
    let rejects = |_: &u32| {
        let totals = sizes.map(|size| normals(1, &mut stream)[0] * (size as f64).sqrt());
        let top_mean = |from: usize| totals[from..].iter().sum::<f64>() / sizes[from..].iter().sum::<usize>() as f64;
        let excess = (1..5).map(top_mean).fold(f64::MIN, f64::max) - totals[0] / 6.0;
        excess > critical * (1.0f64 / 6.0 + 1.0 / 4.0).sqrt()
    };
    let rate = (0..runs).filter(rejects).count() as f64 / f64::from(runs);
    assert!((rate - 0.05).abs() < 0.0035, "{rate}");
}

#[test]
fn williams_has_one_distribution_for_equal_and_almost_equal_doses() {
    let tail = |sizes: &[usize], t| Simultaneous::williams(500_000_000, sizes, 40.0).unwrap().upper(t);
    for t in [-1.0, 0.0, 2.0, 30.0] {
        let ratio = tail(&[1_000_000_000; 4], t) / tail(&[999_999_999, 1_000_000_000, 1_000_000_000, 1_000_000_000], t);
        assert!((ratio - 1.0).abs() < 1e-9, "{t}: {ratio}");
    }
}

#[test]
fn williams_steps_down_and_mirrors() {
    let groups: [&[f64]; 4] = [&[1.0, 2.0, 3.0], &[5.0, 6.0, 8.0], &[4.0, 5.0, 6.0], &[5.0, 6.0, 5.5]];
    let negated = groups.map(|group| group.iter().map(|x| -x).collect::<Vec<_>>());
    let rising = williams(&groups, Greater).unwrap();
    let falling = williams(&negated.each_ref().map(Vec::as_slice), Less).unwrap();
    assert!(rising.is_sorted_by(|low, high| low.result.p_value >= high.result.p_value));
    assert!(rising[0].result.p_value < 0.01);
    for (up, down) in rising.iter().zip(&falling) {
        assert_eq!((up.result.p_value, up.difference), (down.result.p_value, -down.difference));
    }
}

#[test]
fn a_simultaneous_interval_ends_at_zero_at_the_level_of_its_p_value() {
    let family = dunnett(&[&[1.0, 2.0, 4.0], &[5.0, 6.0, 8.0, 3.0], &[4.0, 5.0]], Greater).unwrap();
    let interval = family.estimates(1.0 - family.tests().unwrap()[0].result.p_value).unwrap()[0].interval;
    assert!(interval.low.abs() < 1e-10 && interval.high == f64::INFINITY, "{interval:?}");
}

#[test]
fn known_deviations_and_rank_effects_follow_their_definitions() {
    assert_eq!(z_one_sample(&[1.0, 2.0, 3.0, 6.0], 1.0, 2.0).unwrap().statistic(), 2.0);
    assert_eq!(z_two_sample(&[12.0], &[1.0], 1.0, [3.0, 4.0]).unwrap().statistic(), 2.0);
    assert_eq!(effect::rank_biserial(&[2.0, 3.0], &[1.0, 2.0]), Ok(0.75));
}

#[test]
fn the_faults_of_the_references_are_not_copied() {
    let symmetric: Vec<f64> = (0..=10).map(f64::from).collect();
    assert!(skew_test(&symmetric, TwoSided).unwrap().statistic.abs() < 1e-15);
    let two_points: Vec<f64> = (0..200).map(|i| f64::from(i % 2)).collect();
    assert!(kurtosis_test(&two_points, Less).unwrap().p_value < 1e-10);
    let tails: Vec<f64> = (1..400).map(|i| cramer_von_mises_tail(20, f64::from(i) / 60.0)).collect();
    assert!(tails.is_sorted_by(|a, b| a > b) && tails[398] > 0.0);
    let skewed: Vec<f64> = (0..60).map(|i| 1.3f64.powi(i)).collect();
    assert_eq!(anderson(&skewed, AndersonFamily::Normal).unwrap().basis, Basis::AtMost);
}

#[test]
fn quantiles_of_large_samples_match_a_plain_sort() {
    let confidence = Confidence::new(0.9, TwoSided).unwrap();
    let mut stream = Stream::new(6);
    for n in [257, 4097, 65_533] {
        for shape in SHAPES {
            let values: Vec<f64> = normals(n, &mut stream).into_iter().map(shape).collect();
            let mut ascending = values.clone();
            ascending.sort_by(f64::total_cmp);
            for quarter in 1..4 {
                let found = effect::quantile(&values, quarter as f64 / 4.0, confidence).unwrap().value;
                assert_eq!(found, ascending[quarter * (n - 1) / 4]);
            }
        }
    }
}

#[test]
fn intervals_from_noncentral_distributions_surround_huge_effects() {
    let confidence = Confidence::new(0.95, TwoSided).unwrap();
    for (n, gap) in [(2, 5.0), (3, 1000.0), (30, -50.0), (5000, 3.0), (5000, 100.0), (40, 0.0)] {
        let first = normals(n, &mut Stream::new(7));
        let second: Vec<f64> = normals(n, &mut Stream::new(8)).iter().map(|x| x + gap).collect();
        let d = effect::cohens_d(&t_student(&first, &second, 0.0).unwrap(), confidence).unwrap();
        let spread = (2.0 / n as f64 + d.value.powi(2) / (4.0 * (n as f64 - 1.0))).sqrt();
        let width = (d.interval.high - d.interval.low) / (2.0 * 1.96 * spread);
        assert!(
            d.interval.low < d.value && d.value < d.interval.high && (width - 1.0).abs() < 0.15,
            "{n} {gap}: {d:?}"
        );
        let eta = effect::eta_squared(&[&first, &second], confidence).unwrap();
        assert!(eta.interval.low <= eta.value && eta.value <= eta.interval.high && eta.interval.high < 1.0, "{eta:?}");
    }
    let v = effect::cramers_v(&[&[4e5, 1e5], &[1e5, 4e5]], confidence).unwrap();
    assert!((v.interval.low - 0.59804).abs() < 1e-5 && (v.interval.high - 0.60196).abs() < 1e-5, "{v:?}");
}

#[test]
fn the_exact_cramer_von_mises_test_covers_the_sizes_where_scipy_uses_it() {
    let first: Vec<f64> = (0..20).map(f64::from).collect();
    let second: Vec<f64> = (20..39).map(f64::from).collect();
    let result = cramer_von_mises_two_sample(&first, &second, ExactWhen::up_to(20)).unwrap();
    // Two of the C(39, 19) arrangements separate the samples.
    assert_eq!(result.p_value, 2.0 / 68_923_264_410.0);
}
