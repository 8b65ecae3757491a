//! Boundaries against published tables, and power against R.

use statproof_numerics::design::{Look, PlannedTest, crossing_chance};
use statproof_numerics::distribution::Continuous;

/// The two-sided level of these critical values at equally spaced looks.
fn level(critical: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = critical.len() as f64;
    let look =
        |(z, nth): (f64, u32)| Look { fraction: f64::from(nth) / count, threshold: 2.0 * Continuous::Normal.upper(z) };
    crossing_chance(&critical.zip(1..).map(look).collect::<Vec<_>>(), true).unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() < tolerance, "{found} is not {expected}");
}

/// Jennison and Turnbull (2000), tables 2.1 and 2.3, give three decimals.
#[test]
fn the_constants_of_pocock_and_of_obrien_and_fleming_spend_five_percent() {
    for (looks, pocock, fleming) in
        [(2, 2.178, 1.977), (3, 2.289, 2.004), (4, 2.361, 2.024), (5, 2.413, 2.040), (10, 2.555, 2.087)]
    {
        assert_near(level(std::iter::repeat_n(pocock, looks)), 0.05, 1e-4);
        assert_near(level((0..looks).map(|at| fleming * (looks as f64 / (at + 1) as f64).sqrt())), 0.05, 1e-4);
    }
}

/// Armitage, McPherson and Rowe (1969).
#[test]
fn unadjusted_looks_spend_more() {
    for (looks, expected) in [(1, 0.050), (2, 0.083), (3, 0.107), (5, 0.142), (10, 0.193)] {
        assert_near(level(std::iter::repeat_n(1.959964, looks)), expected, 5e-4);
    }
}

/// The spending function of Lan and DeMets (1983) that resembles O'Brien and Fleming's, at five looks.
#[test]
fn a_spending_boundary_spends_its_function_at_each_look() {
    let look = |(z, fraction)| Look { fraction, threshold: Continuous::Normal.upper(z) };
    let looks = [(4.877, 0.2), (3.357, 0.4), (2.680, 0.6), (2.290, 0.8), (2.031, 1.0)].map(look);
    for count in 1..=5 {
        let allowed = 2.0 * Continuous::Normal.upper(2.241403 / looks[count - 1].fraction.sqrt());
        assert_near(crossing_chance(&looks[..count], false).unwrap(), allowed, 0.003 * allowed);
    }
}

/// `power.t.test(..., strict = TRUE)`
#[test]
fn power_agrees_with_r() {
    for (size, effect, alpha, word, expected) in [
        (64.0, 0.5, 0.05, "two.sample", 0.8014595579),
        (2.0, 3.0, 0.05, "two.sample", 0.3874001285),
        (10.0, 1.0, 0.05, "paired", 0.8030968566),
        (2.0, 5.0, 0.05, "one.sample", 0.4209614092),
        (1000.0, 0.1, 0.01, "one.sided", 0.4634308268),
    ] {
        assert_near(PlannedTest::described(&[effect], alpha, &[word]).unwrap().power(size), expected, 1e-6);
    }
    assert_near(PlannedTest::described(&[0.5], 0.05, &[]).unwrap().size(0.8).unwrap(), 63.76561019, 1e-6);
}
