//! Measures how often a program makes a false claim.

mod bench;
mod feed;
mod inputs;
mod law;
mod plan;
mod replicate;
mod scenarios;
mod screen;
mod solve;
mod survey;
mod tally;
mod usage;
mod world;

use std::rc::Rc;

pub(crate) use bench::Unit;
pub(crate) use inputs::Shape;
pub(crate) use law::{Law, NormalSummary, standard_normal};
pub use scenarios::POWER_EFFECT;
pub(crate) use screen::{Step, Trace};
pub(crate) use survey::{Survey, survey};

use crate::code::Code;
use crate::machine::Machine;
use crate::testing::{ErrorRate, Evidence, Options, Outcome, Progress};
use replicate::{Interruption, Study};
use scenarios::{Scenario, Search};
use tally::{Estimate, Tally};

/// The chance that a unit which keeps its level is called falsified, over all that is tried on it.
const FALSE_ALARM: f64 = 1e-4;
/// An approximate test promises only to come near its level: here, within this factor.
const APPROXIMATION: f64 = 1.25;
const DEFAULT_REPLICATIONS: u64 = 10_000;
/// A unit whose scenarios would take more steps than this gets fewer replications, but at least [`tally::KEPT`].
const DEFAULT_STEPS: u64 = 400_000_000;
/// The worst scenario is measured again, on so many times as many new studies, where its rate would come by chance
/// less often than this. The highest of many rates is too high, and a small excess needs many studies to show.
const CONFIRMATION: (u64, f64) = (4, 0.025);

fn code_of(unit: &Unit) -> Option<Rc<Code>> {
    let at = unit.function?;
    Some(Machine::new(unit.program, unit.source, Default::default()).functions().swap_remove(at).code.clone())
}

/// The highest error rate so far, against its level.
struct Worst {
    scenario: Scenario,
    estimate: Estimate,
    tally: Tally,
    falsified: bool,
}

impl Worst {
    /// Of one scenario's rates, which share the chance `alarm` of being called too high wrongly.
    fn of(scenario: &Scenario, tally: Tally, alpha: f64, allowance: f64, alarm: f64) -> Option<Self> {
        let estimates = tally.estimates(alpha);
        let judged = |&estimate: &Estimate| Self {
            scenario: scenario.clone(),
            estimate,
            tally: tally.clone(),
            falsified: estimate.chance(allowance) <= alarm / estimates.len() as f64,
        };
        estimates.iter().map(judged).reduce(Self::or)
    }

    fn or(self, other: Self) -> Self {
        let rank = |it: &Self| (it.falsified, it.estimate.rate / it.estimate.level);
        if rank(&other) > rank(&self) { other } else { self }
    }
}

pub(crate) fn simulate(
    unit: &Unit,
    survey: &Survey,
    options: &Options,
    progress: &dyn Progress,
) -> (Outcome, Evidence) {
    let findings = &survey.findings;
    let skipped = |why: &str| (Outcome::Skipped, Evidence::None { why: why.into(), span: None });
    if unit.has_contract && findings.claims.is_empty() {
        return skipped("it claims no belief");
    }
    let search = Search::new(findings);
    let mut scenarios = if unit.has_contract { search.configurations() } else { vec![Scenario::default()] };
    let Some(first) = scenarios.first() else {
        return skipped("no scenario was found in which its assumptions hold and a claim is false");
    };
    // The first measurements, and each of two second ones, get a third of the chance of a false alarm.
    let (doubtful, alarm) = (search.doubtful(), FALSE_ALARM / 3.0);
    let searched =
        (scenarios.len() + if unit.has_contract { search.stresses(first, &scenarios).len() } else { 0 }) as f64;
    let allowance = if findings.large || findings.trusted_from.is_some() { APPROXIMATION } else { 1.0 };
    let affordable = DEFAULT_STEPS / (findings.cost * (searched as u64 + doubtful.len() as u64)).max(1) / 1000 * 1000;
    let replications = options.replications.unwrap_or(affordable.clamp(tally::KEPT, DEFAULT_REPLICATIONS));
    let study = Study { unit, survey, options, progress };

    let (mut worst, mut tried): (Option<Worst>, usize) = (None, 0);
    let configurations = scenarios.len();
    let judge = |scenario: &Scenario, tally, alarm| Worst::of(scenario, tally, options.alpha, allowance, alarm);
    for at in 0.. {
        match &worst {
            // The harder scenarios could only falsify it again, and nothing passes a rate of 1.
            Some(worst) if worst.falsified && (at >= configurations || worst.estimate.rate == 1.0) => break,
            Some(worst) if at == configurations && unit.has_contract => {
                scenarios.extend(search.stresses(&worst.scenario, &scenarios))
            }
            _ => {}
        }
        let Some(scenario) = scenarios.get(at) else { break };
        let tally = match study.replicate(scenario, at as u64, replications) {
            Ok(tally) => tally,
            Err(Interruption::Unsuited) => continue,
            Err(Interruption::Ended(outcome, evidence)) => return (outcome, *evidence),
        };
        tried += 1;
        worst = worst.into_iter().chain(judge(scenario, tally, alarm / searched)).reduce(Worst::or);
    }
    if let Some(first) = worst.take_if(|worst| !worst.falsified) {
        // These differ little, so they get the same random numbers, and the worst stands out.
        let measured = |scenario| judge(scenario, study.replicate(scenario, u64::MAX - 1, replications).ok()?, 0.0);
        let gate =
            doubtful.iter().filter_map(measured).reduce(Worst::or).filter(|it| it.estimate.rate > it.estimate.level);
        tried += doubtful.len();
        let again = |suspect: &Worst| {
            judge(
                &suspect.scenario,
                study.replicate(&suspect.scenario, u64::MAX - 2, replications * CONFIRMATION.0).ok()?,
                alarm,
            )
        };
        let confirmed = (first.estimate.chance(1.0) < CONFIRMATION.1).then(|| again(&first)).flatten();
        worst = gate.as_ref().and_then(again).into_iter().chain([confirmed.unwrap_or(first)]).reduce(Worst::or);
    }
    let Some(Worst { scenario, estimate, tally, falsified }) = worst else {
        return skipped("no generated data met its assumptions");
    };
    if tally.void * 2 > tally.studies {
        return skipped("its tests could not use most of the generated data");
    }
    if !unit.has_contract && tally.concluding == 0 {
        return skipped("it draws no conclusion: it compares no p-value with a threshold, and singles none out");
    }
    let power = search
        .for_power()
        .filter(|_| !falsified)
        .and_then(|scenario| study.replicate(&scenario, u64::MAX, replications.min(tally::KEPT)).ok());
    let data = if findings.invented { survey.inputs.sketch.describe() } else { "generated data".into() };
    let rate = ErrorRate {
        guarantee: unit.has_contract.then_some(estimate.guarantee),
        rate: estimate.rate,
        interval: estimate.interval(),
        level: estimate.level,
        allowance,
        scenario: match (unit.has_contract, findings.invented) {
            (true, false) => search.describe(&scenario),
            (true, true) => format!("{}; in {data}", search.describe(&scenario)),
            (false, _) => match findings.passed_over {
                0 => format!("no effect, in {data}"),
                1 => format!("no effect, in {data}; 1 statement could not be run"),
                count => format!("no effect, in {data}; {count} statements could not be run"),
            },
        },
        sizes: study.sizes(&scenario),
        corrected: findings
            .family
            .filter(|&tests| tests > 1 && falsified && !unit.has_contract)
            .map(|tests| (tests, tally.corrected as f64 / tally.studies as f64)),
        scenarios: tried,
        replications: tally.studies,
        power: power.map(|tally| tally.hits as f64 / tally.studies as f64),
        pvalues: tally.pvalues.iter().map(|&(_, p)| p).collect(),
    };
    (if falsified { Outcome::Falsified } else { Outcome::Passed }, Evidence::Rate(rate))
}
