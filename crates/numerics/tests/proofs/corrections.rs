//! Corrections never lower a p-value, never pass 1, and are monotone.

use statproof_numerics::arithmetic::Ordered;
use statproof_numerics::correction::steps::{step_down, step_up};
use statproof_numerics::correction::{Method, adjust};

use crate::enumeration::{Verdict, exhaust, require};
use crate::smt::{Fault, Float, Lemma, assume, kernel};

/// Every method ends in this step or the next, whatever it inflates a p-value to.
#[test]
fn stepping_down_keeps_the_order_and_lowers_nothing() {
    Lemma::new(|| {
        let [previous, p, inflated] = Float::several();
        assume(previous.within(0.0, 1.0) & p.within(0.0, 1.0));
        let adjusted = kernel(|| step_down(previous, p, inflated));
        adjusted.within(0.0, 1.0) & p.at_most(adjusted) & previous.at_most(adjusted)
    })
    .prove(Fault::replace("fp.lt", 2, "fp.gt"));
}

/// `p <= next` because the p-values are sorted and, by this lemma, the one above was not lowered.
#[test]
fn stepping_up_keeps_the_order_and_lowers_nothing() {
    Lemma::new(|| {
        let [next, p, inflated] = Float::several();
        assume(next.within(0.0, 1.0) & p.within(0.0, 1.0) & p.at_most(next));
        let adjusted = kernel(|| step_up(next, p, inflated));
        p.at_most(adjusted) & adjusted.at_most(next)
    })
    .prove(Fault::replace("fp.lt", 1, "fp.gt"));
}

const GRID: [f64; 8] = [0.0, 5e-324, 1e-17, 0.02, 0.05, 0.05f64.next_up(), 1f64.next_down(), 1.0];

/// Over every family of `size` p-values from the grid, in every order.
fn is_monotone(size: usize, adjust: impl Fn(&[f64]) -> Vec<f64>) -> Verdict<usize> {
    // Families come in lexicographic order, so one with a p-value lowered by a grid step is already here.
    let mut earlier: Vec<f64> = Vec::new();
    exhaust(|source| {
        let family: Vec<f64> = (0..size).map(|_| GRID[source.below(GRID.len())]).collect();
        let adjusted = adjust(&family);
        for (index, (&p, &own)) in family.iter().zip(&adjusted).enumerate() {
            require(p <= own && own <= 1.0, "a p-value is lowered or passes 1")?;
            let in_order = family.iter().zip(&adjusted).all(|(&other, &theirs)| other < p || own <= theirs);
            require(in_order, "the order changes")?;
            if p > 0.0 {
                let lowered = &earlier[earlier.len() - size * GRID.len().pow((size - 1 - index) as u32)..];
                require(
                    lowered.iter().zip(&adjusted).all(|(before, now)| before <= now),
                    "raising one lowers another",
                )?;
            }
        }
        earlier.extend(adjusted);
        Ok(())
    })
}

fn prove_monotone(size: usize) {
    for method in Method::ALL {
        let cases = is_monotone(size, |family| adjust(method, family).unwrap());
        assert_eq!(cases, Ok(GRID.len().pow(size as u32)), "{method:?}");
    }
}

#[test]
fn every_method_is_monotone_on_a_grid() {
    (1..=5).for_each(prove_monotone);
}

#[test]
#[ignore = "slow"]
fn every_method_is_monotone_on_a_grid_to_eight() {
    (6..=8).for_each(prove_monotone);
}

#[test]
fn textbook_slips_are_caught() {
    let cancelling_sidak = |family: &[f64]| family.iter().map(|p| 1.0 - (1.0 - p).powi(3)).collect();
    assert_eq!(is_monotone(3, cancelling_sidak), Err("a p-value is lowered or passes 1"));
    let holm_without_maximum = |family: &[f64]| {
        family.iter().map(|p| (p * family.iter().filter(|&other| other >= p).count() as f64).min(1.0)).collect()
    };
    assert!(is_monotone(3, holm_without_maximum).is_err());
    let counting_only_small = |family: &[f64]| {
        family
            .iter()
            .map(|p| (p * family.iter().filter(|&&other| other < 1.0).count().max(1) as f64).min(1.0))
            .collect()
    };
    assert_eq!(is_monotone(3, counting_only_small), Err("raising one lowers another"));
}
