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

/// The rows of one kind that `fixtures/design.R` wrote, each as its fields.
fn from_r(kind: &str) -> impl Iterator<Item = Vec<&'static str>> {
    let rows = include_str!("fixtures/design.txt").lines().map(|line| line.split(' ').collect::<Vec<_>>());
    rows.filter(move |row| row[0] == kind)
}

fn numbers(field: &str) -> Vec<f64> {
    field.split(',').map(|number| number.parse().unwrap()).collect()
}

#[test]
fn the_boundaries_of_gsdesign_spend_their_levels() {
    assert_eq!(from_r("boundary").count(), 60);
    for row in from_r("boundary") {
        let sides = numbers(row[1])[0];
        let look = |(fraction, z)| Look { fraction, threshold: sides * Continuous::Normal.upper(z) };
        let looks: Vec<Look> = numbers(row[3]).into_iter().zip(numbers(row[4])).map(look).collect();
        assert_near(crossing_chance(&looks, sides == 2.0).unwrap(), numbers(row[2])[0], 1e-6);
    }
}

#[test]
fn power_and_size_agree_with_r() {
    assert_eq!(from_r("power").count(), 72);
    for row in from_r("power") {
        let [alpha, size, power] = [2, 3, 4].map(|at| numbers(row[at])[0]);
        let planned = PlannedTest::described(&numbers(row[1]), alpha, &row[5].split(',').collect::<Vec<_>>()).unwrap();
        assert_near(planned.power(size), power, 1e-6);
        if power < 0.999 {
            assert_near(planned.size(power).unwrap(), size, 1e-3 * size);
        }
    }
}
