use serde_json::Value;
use statproof_numerics::random::{Distribution, Stream};
use statproof_numerics::resample::*;
use statproof_numerics::{Alternative, Error};

use crate::{assert_close, assert_refused, golden, numbers};

fn plan(resamples: usize) -> Plan {
    Plan { resamples, seed: 3 }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn samples(case: &Value) -> Vec<Vec<f64>> {
    case["samples"].as_array().unwrap().iter().map(numbers).collect()
}

fn permute(case: &Value, plan: Plan) -> Vec<PermutationTest> {
    let samples = samples(case);
    let samples: Vec<&[f64]> = samples.iter().map(Vec::as_slice).collect();
    let tests = match (case["kind"].as_str().unwrap(), &samples[..]) {
        ("independent", &[x, y]) => {
            let offset = |sample: &[f64]| sample.iter().map(|value| 1e9 + value).collect::<Vec<_>>();
            let decimal = |sample: &[f64]| sample.iter().map(|value| 1e4 + value / 10.0).collect::<Vec<_>>();
            vec![
                permute_groups(&samples, |groups| mean(groups[0]) - mean(groups[1]), plan),
                permute_mean_difference(x, y, plan),
                permute_mean_difference(&offset(x), &offset(y), plan),
                permute_mean_difference(&decimal(x), &decimal(y), plan),
            ]
        }
        ("independent", _) => {
            vec![permute_groups(&samples, |groups| groups.iter().map(|group| mean(group)).fold(0.0, f64::max), plan)]
        }
        ("pairings", &[x, y]) => vec![permute_pairings(x, y, |x, y| x.iter().zip(y).map(|(x, y)| x * y).sum(), plan)],
        _ => vec![permute_signs(samples[0], |values| values.iter().sum(), plan)],
    };
    tests.into_iter().map(Result::unwrap).collect()
}

#[test]
fn exact_permutation_tests_agree_with_scipy() {
    for case in golden("permutations") {
        for test in permute(&case, plan(1_000)) {
            assert!(test.exact);
            for (name, found) in
                [("less", test.less), ("greater", test.greater), ("two-sided", test.p_value(Alternative::TwoSided))]
            {
                assert_close(found, case[name].as_f64().unwrap(), 1e-14);
            }
        }
    }
}

#[test]
fn sampled_permutation_tests_converge_on_the_exact_ones() {
    for case in golden("permutations").iter().filter(|case| samples(case)[0].len() > 2) {
        let tests: Vec<_> = (0..400).flat_map(|seed| permute(case, Plan { resamples: 50, seed })).collect();
        assert!(tests.iter().all(|test| !test.exact));
        let found = mean(&tests.iter().map(|test| test.greater).collect::<Vec<_>>());
        let expected = (1.0 + 50.0 * case["greater"].as_f64().unwrap()) / 51.0;
        assert!((found - expected).abs() < 0.012, "{found} for {expected} in {case}");
    }
}

#[test]
fn rounding_does_not_break_a_tie_at_zero() {
    let test = permute_signs(&[0.1, 0.2, -0.3], |values| values.iter().sum(), plan(8)).unwrap();
    assert_eq!((test.less, test.greater), (5.0 / 8.0, 5.0 / 8.0));
}

/// Both sides are Monte Carlo estimates, so they agree to a small part of a standard error.
#[test]
fn bootstrap_intervals_agree_with_scipy() {
    for case in golden("bootstraps") {
        let samples = samples(&case);
        let samples: Vec<&[f64]> = samples.iter().map(Vec::as_slice).collect();
        let ratio = |samples: &[&[f64]]| mean(samples[0]) / mean(samples[1]);
        for (name, interval) in
            [("percentile", IntervalMethod::Percentile), ("basic", IntervalMethod::Basic), ("bca", IntervalMethod::Bca)]
        {
            let result = match case["kind"].as_str().unwrap() {
                "mean" => bootstrap_mean(samples[0], interval, plan(50_000)),
                "paired" => bootstrap_paired(&samples, ratio, interval, plan(50_000)),
                _ => bootstrap(&samples, ratio, interval, plan(50_000)),
            };
            let (result, error) = (result.unwrap(), case["standard_error"].as_f64().unwrap());
            assert_close(result.standard_error().unwrap(), error, 0.015);
            let found: [f64; 2] = result.interval(0.9).unwrap().into();
            for (found, expected) in found.into_iter().zip(numbers(&case[name])) {
                assert!((found - expected).abs() < 0.06 * error, "{name}: {found} for {expected} in {case}");
            }
        }
    }
}

#[test]
fn the_fast_mean_draws_the_resamples_of_the_general_bootstrap() {
    let sample = &samples(&golden("bootstraps")[0])[0];
    let fast = bootstrap_mean(sample, IntervalMethod::Percentile, plan(600)).unwrap();
    let general = bootstrap(&[sample], |samples| mean(samples[0]), IntervalMethod::Percentile, plan(600)).unwrap();
    fast.replicates().iter().zip(general.replicates()).for_each(|(&fast, &general)| assert_close(fast, general, 1e-14));
}

#[test]
fn a_standard_error_scales_with_the_data() {
    let error = |unit: f64| {
        let sample = [1.0, 2.0, 4.0, 8.0].map(|value| value * unit);
        bootstrap_mean(&sample, IntervalMethod::Bca, plan(100)).unwrap().standard_error().unwrap() / unit
    };
    assert_close(error(1e-200), error(1.0), 1e-12);
    assert_close(error(1e200), error(1.0), 1e-12);
}

#[test]
fn bca_counts_ties_with_the_estimate_despite_rounding() {
    let sample = [1.0, 2.0, 2.0, 3.0, 3.0, 4.0, 9.0];
    let whole = bootstrap(&[&sample], |samples| samples[0].iter().sum(), IntervalMethod::Bca, plan(2_000)).unwrap();
    let tenths = bootstrap_mean(&sample.map(|value| value / 10.0), IntervalMethod::Bca, plan(2_000)).unwrap();
    for level in [0.5, 0.6, 0.7, 0.8, 0.9, 0.95] {
        let (found, expected) = (tenths.interval(level).unwrap(), whole.interval(level).unwrap());
        assert_close(found.0 * 70.0, expected.0, 1e-12);
        assert_close(found.1 * 70.0, expected.1, 1e-12);
    }
}

#[test]
fn results_do_not_depend_on_the_number_of_threads() {
    let mut values = [0.0; 70];
    Distribution::normal(0.0, 1.0).unwrap().fill(&mut Stream::new(1), &mut values);
    let (x, y) = values.split_at(30);
    let run = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let tests = [permute_mean_difference(x, y, plan(3_000)), permute_signs(&values, mean, plan(3_000))];
            (tests.map(Result::unwrap), bootstrap_mean(x, IntervalMethod::Bca, plan(3_000)).unwrap())
        })
    };
    assert_eq!(run(1), run(5));
}

#[test]
fn constant_data_are_refused() {
    let (x, method) = ([1.0, 2.0, 4.0], IntervalMethod::Percentile);
    // One plan takes every arrangement, and the other draws some.
    for (same, plan) in [([0.1; 3], plan(999)), ([0.0, -0.0, 0.0], plan(2))] {
        let errors = [
            (permute_mean_difference(&same, &same[..2], plan).err(), "the pooled sample"),
            (permute_groups(&[&same, &same, &same], |groups| mean(groups[0]), plan).err(), "the pooled sample"),
            (permute_pairings(&same, &x, |x, y| x[0] * y[0], plan).err(), "the first sample"),
            (permute_pairings(&x, &same, |x, y| x[0] * y[0], plan).err(), "the second sample"),
            (permute_signs(&same, mean, plan).err(), "the sample"),
            (bootstrap_mean(&same, method, plan).err(), "the sample"),
            (bootstrap(&[&same, &[7.0; 2]], |samples| mean(samples[0]), method, plan).err(), "every sample"),
            (bootstrap_paired(&[&same, &[7.0; 3]], |columns| mean(columns[0]), method, plan).err(), "every column"),
        ];
        for (error, what) in errors {
            assert_eq!(error, Some(Error::Constant { what }));
        }
    }
}

#[test]
fn a_constant_group_beside_other_values_is_resampled() {
    assert_eq!(permute_mean_difference(&[2.0; 3], &[1.0; 3], plan(99)).unwrap().greater, 1.0 / 20.0);
    let samples: [&[f64]; 2] = [&[1.0; 3], &[1.0, 2.0, 4.0]];
    let difference = |samples: &[&[f64]]| mean(samples[0]) - mean(samples[1]);
    let method = IntervalMethod::Percentile;
    for result in
        [bootstrap(&samples, difference, method, plan(99)), bootstrap_paired(&samples, difference, method, plan(99))]
    {
        assert!(result.unwrap().standard_error().unwrap() > 0.0);
    }
}

#[test]
fn bad_input_is_named() {
    let (x, percentile) = ([1.0, 2.0, 4.0], IntervalMethod::Percentile);
    assert_refused(permute_mean_difference(&[], &x, plan(9)), "the first sample is empty");
    assert_refused(permute_mean_difference(&x, &[f64::NAN], plan(9)), "the second sample holds NaN");
    assert_refused(permute_mean_difference(&x, &[f64::MAX, f64::MIN], plan(9)), "beyond the range");
    assert_refused(permute_mean_difference(&x, &x, plan(0)), "resamples is empty");
    assert_refused(permute_mean_difference(&x, &x, plan(usize::MAX)), "past the limit");
    assert_refused(permute_signs(&vec![1.0; 20_000], mean, plan(Plan::MOST_RESAMPLES)), "at most 1e12");
    assert_refused(permute_groups(&[&x], |_| 0.0, plan(9)), "at least 2");
    assert_refused(permute_pairings(&x, &x[..2], |_, _| 0.0, plan(9)), "different lengths");
    assert_refused(permute_signs(&x, |values| values[0].sqrt(), plan(9)), "NaN on a permutation");
    assert_refused(bootstrap_mean(&[1.0], percentile, plan(9)), "at least 2");
    assert_refused(bootstrap(&[&x], |_| 0.1, percentile, plan(9)).unwrap().interval(0.9), "constant");
    assert_refused(bootstrap_mean(&x, percentile, plan(9)).unwrap().interval(95.0), "confidence level");
    assert_refused(bootstrap(&[&x], |_| f64::NAN, percentile, plan(9)), "the observed statistic is NaN");
    assert_refused(bootstrap_paired(&[&x, &x[..2]], |_| 0.0, percentile, plan(9)), "different lengths");
    assert_refused(Folds::consecutive(3, 4), "at least 4");
    assert_refused(Folds::consecutive(3, 1), "the number of folds is 1");
    assert_refused(Folds::leave_one_out(0), "empty");
}
