//! Pilot runs: they find inputs that a unit accepts, and what it assumes, tests and claims.

use rustc_hash::FxHashSet;
use statproof_catalogue::{Accuracy, Design};
use statproof_numerics::random::Stream;

use super::bench::{Bench, Unit};
use super::feed::Fill;
use super::inputs::{Inputs, Shape};
use super::plan::{Observed, Tested};
use super::scenarios::{Scenario, Search};
use super::usage::Usage;
use crate::fault::{Cause, Fault, Kind, Stop};
use crate::ledger::{Detail, Fact, OUTSIDE};
use crate::machine::Checks;
use crate::value::{Population, Statement, Value};

pub(crate) const DEFAULT_SIZE: usize = 30;
/// Where the contract says `large_sample`.
const LARGE_SIZE: usize = 1000;
const MAX_SIZE: f64 = 100_000.0;
const MAX_LESSONS: usize = 200;
const MAX_TRIALS: u64 = 60;
/// Pilots have streams of their own, so that the seed cannot change what is simulated.
const PILOT_SEED: u64 = 0x5eed;
/// A first run shows the populations, a second which tests take the data, and a third runs on data that fit.
const SETTLING_RUNS: u64 = 3;
/// In each of a few worlds, to meet the claims that depend on the data.
const EXPLORING_RUNS: u64 = 12;

/// What a unit assumes and claims.
#[derive(Clone, Debug, Default)]
pub(super) struct Findings {
    pub claims: Vec<Statement>,
    pub known: Vec<Statement>,
    /// The alternatives of its tests.
    pub tested: Vec<Statement>,
    /// Those that data are drawn from.
    pub populations: Vec<Population>,
    /// Each argument that is one sample, with its population.
    pub samples: Vec<(statproof_core::Name, statproof_core::Name)>,
    pub large: bool,
    /// The size from which all its tests are trusted, if some are approximate.
    pub trusted_from: Option<u32>,
    pub pairing_matters: bool,
    pub couplings: Vec<f64>,
    /// The parameters that are true or false.
    pub switches: Vec<usize>,
    /// Whether a claim is about the hypotheses behind its p-values.
    pub needs_hypotheses: bool,
    /// Whether some test is more than a check of assumptions.
    pub has_main_tests: bool,
    pub has_tests: bool,
    /// Whether it assumes anything that data cannot settle.
    pub has_facts: bool,
    /// How many tests bear on the conclusion, where every pilot has as many.
    pub family: Option<usize>,
    pub invented: bool,
    /// For a model's coefficient, the value that shifts the response by about a standard deviation.
    pub scales: Vec<(statproof_core::Name, f64)>,
    /// Whether several columns of one table are outcomes, which may then be correlated.
    pub has_outcomes: bool,
    /// The most observations that one test takes.
    pub observations: usize,
    /// Whether it makes some claims only for some data.
    pub is_gated: bool,
    /// About how much work one study is, in steps.
    pub cost: u64,
    /// How many statements of a plain script cannot be run.
    pub passed_over: usize,
}

pub(crate) struct Survey {
    pub inputs: Inputs,
    pub(super) findings: Findings,
    /// Why the unit could not be run.
    pub fault: Option<Fault>,
}

impl Survey {
    pub fn is_statistical(&self) -> bool {
        let is_data = |shape: &Shape| matches!(shape, Shape::Of(Kind::Sample | Kind::PValue));
        self.findings.has_tests
            || !self.findings.claims.is_empty()
            || self.findings.has_facts
            || self.inputs.shapes.iter().any(is_data)
    }
}

/// `size` is the user's choice of sample size.
pub(crate) fn survey(unit: &Unit, size: Option<usize>) -> Survey {
    let mut inputs = Inputs::of(super::code_of(unit).as_deref());
    let first = survey_at(unit, &mut inputs, size.unwrap_or(DEFAULT_SIZE));
    let needed = if first.findings.large { LARGE_SIZE } else { first.findings.trusted_from.unwrap_or(0) as usize };
    if size.is_none() && needed > DEFAULT_SIZE { survey_at(unit, &mut inputs, needed) } else { first }
}

fn survey_at(unit: &Unit, inputs: &mut Inputs, size: usize) -> Survey {
    let stated = unit
        .numbers
        .iter()
        .filter(|x| x.fract() == 0.0 && (3.0..=MAX_SIZE).contains(*x))
        .flat_map(|&x| [x as usize, x as usize + 1, 2 * x as usize]);
    let mut sizes: Vec<usize> = stated.collect();
    // Of the sizes that a contract allows, the nearest to the one asked for.
    sizes.sort_by_key(|&other| other.abs_diff(size));
    sizes.insert(0, size);
    let (mut trial, mut lessons, mut first) = (0, 0, None);
    while trial < MAX_TRIALS.max(sizes.len().min(200) as u64) && lessons < MAX_LESSONS {
        choose(inputs, &sizes, trial);
        let mut bench = Bench::new(unit, inputs, unit.has_contract);
        let (observed, fault) = bench.settle(unit, &Scenario::default());
        let mut findings = bench.findings(&observed, inputs);
        let fault = fault.or_else(|| bench.explore(unit, observed, inputs, &mut findings));
        match fault {
            Some(fault) if fault.wanted.as_ref().is_some_and(|wanted| inputs.learn(wanted)) => lessons += 1,
            None => return Survey { inputs: inputs.clone(), findings, fault: None },
            Some(fault) => {
                let may_help = !inputs.shapes.is_empty() && fault.cause != Cause::Limit;
                // A run that met the assumptions says more than one that did not.
                let is_unmet = |fault: &Fault| matches!(fault.cause, Cause::Clause(_));
                if first
                    .as_ref()
                    .and_then(|it: &Survey| it.fault.as_ref())
                    .is_none_or(|known| is_unmet(known) && !is_unmet(&fault))
                {
                    first = Some(Survey { inputs: inputs.clone(), findings, fault: Some(fault) });
                }
                trial = if may_help { trial + 1 } else { u64::MAX };
            }
        }
    }
    let fault = Some(Fault::new(Cause::Unsupported, "the shape of its inputs could not be found"));
    first.unwrap_or(Survey { inputs: inputs.clone(), findings: Findings::default(), fault })
}

/// The first trials give all samples one size and all else its likeliest value; later ones mix at random.
fn choose(inputs: &mut Inputs, sizes: &[usize], trial: u64) {
    let mut stream = Stream::substream(PILOT_SEED, trial);
    let in_order = (trial as usize) < sizes.len() && inputs.shapes.iter().any(Shape::holds_samples) || trial == 0;
    let mut pick = |count: usize| (stream.word() % count as u64) as usize * usize::from(!in_order);
    (inputs.rows, inputs.length) = (sizes[0], [3, 2, 4, 5][pick(4)]);
    let common = if in_order { Some(trial as usize) } else { trial.is_multiple_of(2).then_some(0) };
    for (choice, shape) in inputs.choices.iter_mut().zip(&inputs.shapes) {
        *choice = if shape.holds_samples() { sizes[common.unwrap_or_else(|| pick(sizes.len()))] } else { pick(1000) };
    }
}

impl Bench<'_> {
    /// Runs pilots until the data are drawn as the scenario says. Gives the fault of the last, if it had one.
    pub(super) fn settle(&mut self, unit: &Unit, scenario: &Scenario) -> (Observed, Option<Fault>) {
        let mut observed = Observed::default();
        let mut fault = None;
        self.plan(&observed, scenario, unit.has_contract);
        for run in 0..SETTLING_RUNS {
            fault = self.pilot(run, &mut observed);
            if fault.as_ref().is_some_and(|fault| fault.wanted.is_some() || fault.cause == Cause::Limit) {
                break;
            }
            self.plan(&observed, scenario, unit.has_contract);
        }
        (observed, fault)
    }

    fn pilot(&mut self, run: u64, observed: &mut Observed) -> Option<Fault> {
        let machine = &mut self.machine;
        (machine.checks, machine.ledger.detail, machine.ledger.keeps_facts) =
            (Checks::Survey, Detail::Hypotheses, true);
        let fault = self.replicate(Stream::substream(PILOT_SEED, run)).err().map(Stop::into_fault);
        self.adopt_tables();
        let facts: Vec<Fact> = self.machine.ledger.facts.drain(..).map(|(fact, _)| fact).collect();
        let can_sample = self.can_sample(&facts, &observed.facts);
        if facts.len() >= observed.facts.len() {
            observed.facts = facts;
        }
        if !can_sample && fault.as_ref().is_none_or(|fault| fault.wanted.is_none()) {
            return Some(Fault::new(
                Cause::Unsupported,
                "it says `sampled` of values that it computes or picks by value, and such data cannot be generated",
            ));
        }
        let ledger = &mut self.machine.ledger;
        for fact in &observed.facts {
            if let Fact::PValue(id @ OUTSIDE.., hypothesis) = fact {
                ledger.outside.insert(*id, Value::from(hypothesis.clone()));
            }
        }
        if ledger.history.len() >= observed.tests.len() {
            let tested = |performed: &crate::ledger::Performed| {
                let (test, details) = (performed.test?, performed.details.as_ref()?);
                Some(Tested {
                    test,
                    origins: details.origins.clone(),
                    untraced: details.origins.len() < details.samples,
                    null: details.null,
                })
            };
            observed.tests = ledger.history.iter().filter_map(tested).collect();
        }
        let unmet = ledger.clauses.iter().find(|clause| clause.holds == Some(false) && clause.kind.is_assumed());
        match unmet {
            Some(clause) if fault.as_ref().is_none_or(|fault| fault.wanted.is_none()) => {
                let message = format!("no generated data met this `{}`", clause.kind.keyword());
                Some(Stop::new(Cause::Clause(clause.kind), message).at(clause.span).into_fault())
            }
            // The simulation reports a false conclusion, with the data that gave it.
            _ => fault.filter(|fault| !matches!(fault.cause, Cause::Clause(_))),
        }
    }

    /// Runs the unit with no effects and with large ones, to meet the claims and the wants of every path.
    fn explore(
        &mut self,
        unit: &Unit,
        mut observed: Observed,
        inputs: &Inputs,
        findings: &mut Findings,
    ) -> Option<Fault> {
        let search = Search::new(findings);
        let worlds = [Scenario::default(), search.start(1.0), search.start(-1.0)];
        let (mut claims, mut families) = (findings.claims.clone(), Vec::new());
        let (mut fewest, mut cost) = (usize::MAX, 0);
        for (nth, scenario) in (1..).zip(&worlds) {
            self.plan(&observed, scenario, unit.has_contract);
            for run in 0..if findings.has_tests || findings.has_facts { EXPLORING_RUNS } else { 0 } {
                if let Some(fault) =
                    self.pilot(nth * EXPLORING_RUNS + run, &mut observed).filter(|fault| fault.wanted.is_some())
                {
                    return Some(fault);
                }
                self.add_claims(&mut claims);
                fewest = fewest.min(self.machine.ledger.claims.len());
                cost = cost.max(self.cost());
                families
                    .push(self.machine.ledger.history.iter().filter(|it| it.counts(findings.has_main_tests)).count());
            }
        }
        let family = families.first().copied().filter(|first| families.iter().all(|size| size == first));
        *findings =
            Findings { is_gated: fewest < claims.len(), cost, claims, family, ..self.findings(&observed, inputs) };
        None
    }

    fn add_claims(&self, claims: &mut Vec<Statement>) {
        for claim in &self.machine.ledger.claims {
            claims.extend((!claims.contains(&claim.hypothesis.statement)).then(|| claim.hypothesis.statement.clone()));
        }
    }

    fn findings(&self, observed: &Observed, inputs: &Inputs) -> Findings {
        let ledger = &self.machine.ledger;
        let size = |tested: &Tested| tested.origins.iter().map(|origin| origin.rows().count()).sum();
        let mut findings = Findings {
            large: observed.facts.iter().any(|fact| matches!(fact, Fact::Large)),
            switches: (0..inputs.shapes.len()).filter(|&at| inputs.shapes[at] == Shape::Of(Kind::Truth)).collect(),
            needs_hypotheses: ledger.asked_for_hypotheses,
            has_main_tests: ledger.history.iter().any(|performed| !performed.checks_assumption()),
            has_tests: !observed.tests.is_empty() || !ledger.history.is_empty(),
            has_facts: !observed.facts.is_empty(),
            invented: self.machine.tables.invented,
            passed_over: self.passed_over,
            has_outcomes: !self.outcomes(observed).is_empty(),
            observations: observed.tests.iter().map(size).max().unwrap_or(0),
            ..Findings::default()
        };
        self.add_claims(&mut findings.claims);
        findings.tested =
            ledger.history.iter().filter_map(|it| Some(it.details.as_ref()?.hypothesis.statement.clone())).collect();
        findings.known = observed
            .facts
            .iter()
            .filter_map(|fact| if let Fact::Known(known) = fact { Some(known.clone()) } else { None })
            .collect();
        for fact in &observed.facts {
            if let Fact::Model { scales, .. } = fact {
                findings.scales.extend_from_slice(scales);
            }
        }
        let (usage, mut names) = (Usage::of(self, observed), FxHashSet::default());
        for (at, feed) in self.feeds.iter().enumerate() {
            for population in usage.populations(&self.feeds, at).into_iter().flatten() {
                if feed.is_argument && findings.samples.last().is_none_or(|(name, _)| *name != feed.source.name) {
                    findings.samples.push((feed.source.name.clone(), population.name.clone()));
                }
                if names.insert(population.name.clone()) {
                    findings.populations.push(Population::clone(&population));
                }
            }
        }
        let trusted =
            |tested: &Tested| if let Accuracy::Approximate { from } = tested.test.accuracy { Some(from) } else { None };
        findings.trusted_from = observed.tests.iter().filter_map(trusted).max();
        let one_paired_test = matches!(&observed.tests[..], [only] if only.test.design == Design::Paired);
        findings.pairing_matters =
            observed.facts.iter().any(|fact| matches!(fact, Fact::Paired(_))) && !one_paired_test;
        let loose = self.loose_feeds(observed);
        let is_loose = |origin: &&crate::value::Origin| {
            loose.iter().any(|&at| std::rc::Rc::ptr_eq(&self.feeds[at].source, &origin.source))
        };
        if observed
            .tests
            .iter()
            .any(|tested| tested.test.design != Design::Paired && tested.origins.iter().filter(is_loose).count() > 1)
        {
            findings.couplings.push(-0.8);
        }
        if !loose.is_empty() && (ledger.relies_on_dependence || matches!(self.feeds[loose[0]].fill, Fill::PValue(_))) {
            findings.couplings.push(0.9);
        }
        findings
    }

    /// Why the p-values of plain code do not behave as if there were no effect, if they do not.
    pub(super) fn lacks_null(&mut self, has_main_tests: bool) -> Option<&'static str> {
        const RUNS: u64 = 40;
        let mut first = |run| {
            let _ = self.replicate(Stream::substream(PILOT_SEED, run));
            self.machine
                .ledger
                .history
                .iter()
                .find(|performed| performed.counts(has_main_tests))
                .map(|performed| performed.p)
        };
        let pvalues: Vec<f64> = (0..RUNS).filter_map(&mut first).collect();
        match pvalues.iter().filter(|&&p| p < 0.05).count() {
            _ if pvalues.is_empty() => None,
            _ if pvalues.iter().all(|p| p.to_bits() == pvalues[0].to_bits()) => {
                Some("its tests take no data that could be generated")
            }
            small if small * 2 > pvalues.len() => {
                Some("no data could be generated in which its tests have nothing to find")
            }
            _ => None,
        }
    }
}
