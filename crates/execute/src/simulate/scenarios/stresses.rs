//! The harder scenarios, which are tried once the plain ones have shown no fault.

use std::cmp::Ordering;

use statproof_core::Family;

use super::{Scenario, Search, direction};
use crate::simulate::law::Form;
use crate::simulate::world::{CORRELATION, Parameters, Part, differences};
use crate::value::{Feature, Population, Statement};

/// Effects that a test sometimes finds and sometimes misses, in standard errors.
const DOUBTFUL_EFFECTS: [(f64, &str); 3] = [
    (1.0, "a true effect of 1 standard error"),
    (2.0, "a true effect of 2 standard errors"),
    (3.0, "a true effect of 3 standard errors"),
];
const OUTCOME_CORRELATION: f64 = 0.8;

impl Search<'_> {
    /// Where one claim opens the way to another, a test that passes by luck may bring the next along. That shows only
    /// if the first effect is neither surely found nor surely missed, and the outcomes are correlated.
    pub fn doubtful(&self) -> Vec<Scenario> {
        let (count, findings) = (self.atoms.len(), self.findings);
        let mut gates =
            if findings.is_gated && findings.has_outcomes && count > 1 { vec![1, count - 1] } else { vec![] };
        gates.dedup();
        let error = 2.0 / (findings.observations.max(1) as f64).sqrt();
        let scenario = |(open, (errors, stress)): (usize, (f64, &'static str))| {
            let side = |(at, atom): (usize, &&Statement)| {
                if at < open { direction(atom).unwrap_or(Ordering::Greater) } else { Ordering::Equal }
            };
            let sides = self.atoms.iter().enumerate().map(side).collect();
            let scenario = Scenario { sides, stress, outcomes: OUTCOME_CORRELATION, ..self.start(1.0) };
            self.place(scenario, Some(errors * error)).filter(|scenario| self.refutes(scenario))
        };
        gates.into_iter().flat_map(|open| DOUBTFUL_EFFECTS.map(|effect| (open, effect))).filter_map(scenario).collect()
    }

    /// The unfavourable variations on `base` that the assumptions leave open.
    pub fn stresses(&self, base: &Scenario, tried: &[Scenario]) -> Vec<Scenario> {
        let findings = self.findings;
        let vary = |stress, change: &dyn Fn(&mut Scenario)| {
            let mut scenario = Scenario { stress, ..base.clone() };
            change(&mut scenario);
            self.place(scenario, None)
                .filter(|scenario| self.signature(scenario) == base.sides && self.refutes(scenario))
        };
        let mut found = Vec::new();
        let variance = |scenario: &Scenario, of: &Population| scenario.world.value(&of.feature(Feature::Variance));
        for wide in findings.populations.first().into_iter().chain(findings.populations.last()) {
            let mut own = Parameters::default();
            own.add_population(wide);
            let widen = |scenario: &mut Scenario| {
                scenario.small = Some(wide.name.clone());
                for (name, _) in own.0.iter().filter(|it| it.1 == Part::Spread) {
                    scenario.world.parameters.insert(name.clone(), 9.0);
                }
            };
            let differs = |scenario: &Scenario| {
                findings.populations.iter().any(|it| variance(scenario, wide) > 1.5 * variance(scenario, it))
            };
            found.extend(vary("unequal variances and sizes", &widen).filter(differs));
        }
        // A test against a value near the claim's is told from one at it only by precise data.
        let mut is_near = false;
        for tested in &findings.tested {
            tested.for_each_atom(&mut |atom| {
                is_near |=
                    differences(atom).iter().take(1).any(|it| (1e-6..self.unit).contains(&base.world.value(it).abs()));
            });
        }
        let spreads = || self.parameters.0.iter().filter(|it| it.1 == Part::Spread).map(|it| (it.0.clone(), 1e-3));
        if is_near && spreads().next().is_some() {
            found.extend(vary("small variances", &|scenario| scenario.world.parameters.extend(spreads())));
        }
        let unknown: Vec<_> = findings.populations.iter().filter(|it| it.family == Family::Unknown).collect();
        // `large_sample` says that the sample is large enough for its population, so that one is milder.
        let (skew, df) = if findings.large { (0.55, 5.0) } else { (1.0, 3.0) };
        let shapes = [
            ("skewed populations", 1, [Form::Skewed(skew), Form::Skewed(skew)]),
            (
                "populations skewed the other way",
                if self.atoms.iter().any(|it| direction(it).is_some()) { 1 } else { usize::MAX },
                [Form::Skewed(-skew), Form::Skewed(-skew)],
            ),
            ("heavy tails", 1, [Form::StudentT(df), Form::StudentT(df)]),
            ("populations skewed in opposite directions", 2, [Form::Skewed(skew), Form::Skewed(-skew)]),
        ];
        for (stress, _, forms) in shapes.into_iter().filter(|shape| unknown.len() >= shape.1) {
            let reshape = |scenario: &mut Scenario| {
                let named = unknown.iter().enumerate().map(|(at, it)| (it.name.clone(), forms[at.min(1)].clone()));
                scenario.world.shapes.extend(named);
            };
            found.extend(vary(stress, &reshape));
        }
        for (stress, correlation) in [("negatively correlated pairs", -0.8), ("closely correlated pairs", 0.9)] {
            if findings.pairing_matters && self.parameters.0.iter().all(|it| it.1 != Part::Correlation) {
                found.extend(vary(stress, &|scenario| {
                    scenario.world.parameters.extend([(CORRELATION.into(), correlation)])
                }));
            }
        }
        let coupled =
            |&coupling| Scenario { coupling, stress: "dependence that no assumption rules out", ..base.clone() };
        found.extend(findings.couplings.iter().map(coupled));
        found.extend(
            (findings.has_outcomes && self.atoms.len() > 1)
                .then(|| Scenario { outcomes: OUTCOME_CORRELATION, ..base.clone() }),
        );
        let flipped =
            |&at| Scenario { flipped: Some(at), stress: "the other value of a true-or-false argument", ..base.clone() };
        found.extend(findings.switches.iter().map(flipped));
        found.dedup();
        found.extend(self.opposites(tried));
        found
    }
}
