//! Runs one scenario many times, on all threads. Each replication has its own stream.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use statproof_numerics::random::Stream;

use super::bench::{Bench, Unit};
use super::inputs::Inputs;
use super::scenarios::Scenario;
use super::screen::Screen;
use super::survey::Survey;
use super::tally::{KEPT, Tally};
use crate::fault::{Cause, Fault};
use crate::ledger::Detail;
use crate::machine::{Checks, spawn};
use crate::testing::{Counterexample, Evidence, Options, Outcome, Progress};

/// The most replications that a thread takes at a time.
const BLOCK: u64 = 2048;

pub(super) struct Study<'a> {
    pub unit: &'a Unit<'a>,
    pub survey: &'a Survey,
    pub options: &'a Options,
    pub progress: &'a dyn Progress,
}

pub(super) enum Interruption {
    /// The scenario's data do not meet the assumptions.
    Unsuited,
    Ended(Outcome, Box<Evidence>),
}

/// What the threads share.
struct Work {
    seed: u64,
    total: u64,
    block: u64,
    next: AtomicU64,
    /// The first replication that is known to end the simulation.
    end: AtomicU64,
}

impl Study<'_> {
    fn inputs(&self, scenario: &Scenario) -> Inputs {
        let mut inputs = self.survey.inputs.clone();
        let names = super::code_of(self.unit)
            .map_or(Vec::new(), |code| code.params.iter().map(|param| param.name.clone()).collect());
        for (choice, name) in inputs.choices.iter_mut().zip(&names) {
            let population =
                self.survey.findings.samples.iter().find(|(sample, _)| sample == statproof_core::written_name(name));
            if population.zip(scenario.small.as_ref()).is_some_and(|((_, population), small)| population != small) {
                *choice *= 3;
            }
        }
        scenario.flipped.inspect(|&at| inputs.choices[at] += 1);
        inputs
    }

    /// Of the samples that are arguments, or of each group of a made-up table.
    pub fn sizes(&self, scenario: &Scenario) -> Vec<usize> {
        let Some(bench) = self.bench(scenario).ok() else { return Vec::new() };
        let samples =
            bench.feeds.iter().filter(|feed| feed.is_argument && feed.source.length > 1).map(|feed| feed.source.length);
        samples.chain(self.survey.findings.invented.then_some(self.survey.inputs.rows)).collect()
    }

    fn bench(&self, scenario: &Scenario) -> Result<Bench<'_>, Interruption> {
        let settled = |inputs: &Inputs| {
            let mut bench = Bench::new(self.unit, inputs, false);
            let fault = bench.settle(self.unit, scenario).1;
            fault.is_none_or(|fault| fault.cause == Cause::Data && scenario.small.is_none()).then_some(bench)
        };
        // Where the contract fixes the sizes, the rest of the scenario still stands.
        let same_sizes = || settled(&self.survey.inputs).filter(|_| scenario.small.is_some());
        let mut bench = settled(&self.inputs(scenario)).or_else(same_sizes).ok_or(Interruption::Unsuited)?;
        let (machine, findings) = (&mut bench.machine, &self.survey.findings);
        machine.checks = if self.unit.has_contract { Checks::Conclusions } else { Checks::None };
        machine.ledger.detail = if findings.needs_hypotheses { Detail::Hypotheses } else { Detail::Nothing };
        machine.ledger.watches_decisions = !self.unit.has_contract;
        Ok(bench)
    }

    /// `index` keeps the streams of scenarios apart.
    pub fn replicate(&self, scenario: &Scenario, index: u64, total: u64) -> Result<Tally, Interruption> {
        if !self.unit.has_contract
            && let Some(why) = self.bench(scenario)?.lacks_null(self.survey.findings.has_main_tests)
        {
            return Err(Interruption::Ended(
                Outcome::Skipped,
                Box::new(Evidence::None { why: why.into(), span: None }),
            ));
        }
        let seed = Stream::substream(self.options.seed, index).word();
        let work = Work {
            seed,
            total,
            block: (total / 200).clamp(1, BLOCK),
            next: AtomicU64::new(0),
            end: AtomicU64::new(total),
        };
        let threads = (self.options.threads as u64).clamp(1, total.div_ceil(256));
        let parts: Vec<_> = std::thread::scope(|scope| {
            let others: Vec<_> = (1..threads).map_while(|_| spawn(scope, || self.work(scenario, &work))).collect();
            let own = self.work(scenario, &work);
            others.into_iter().map(|join| join()).chain([own]).collect()
        });
        let (mut tally, mut endings) = (Tally::default(), Vec::new());
        for part in parts {
            match part {
                Ok(part) => tally = tally.merge(part),
                Err(ending) => endings.push(ending),
            }
        }
        endings.into_iter().min_by_key(|(study, _)| *study).map_or(Ok(tally), |(_, ending)| Err(ending))
    }

    fn work(&self, scenario: &Scenario, work: &Work) -> Result<Tally, (u64, Interruption)> {
        let mut bench = self.bench(scenario).map_err(|interruption| (0, interruption))?;
        let (mut tally, alpha) = (Tally::default(), self.options.alpha);
        let mut screen =
            (self.unit.has_contract && work.total > KEPT).then(|| Screen::new(&mut bench, &scenario.world)).flatten();
        loop {
            let start = work.next.fetch_add(work.block, Relaxed);
            if start >= work.end.load(Relaxed) {
                return Ok(tally);
            }
            for study in start..work.total.min(start + work.block) {
                tally.studies += 1;
                let stream = Stream::substream(work.seed, study);
                if study >= KEPT && screen.as_mut().is_some_and(|screen| screen.clears(&bench, stream.clone(), alpha)) {
                    continue;
                }
                match bench.replicate(stream) {
                    Ok(_) if self.unit.has_contract => {
                        tally.count_claims(study, &bench.machine.ledger.claims, &scenario.world, alpha)
                    }
                    Ok(result) => {
                        tally.count_discoveries(study, &bench.machine.ledger, &result, &self.survey.findings, alpha)
                    }
                    Err(stop) => {
                        match self.ending(&mut bench, stop.into_fault(), Stream::substream(work.seed, study)) {
                            None => tally.void += 1,
                            Some(ending) => {
                                work.end.fetch_min(study, Relaxed);
                                return Err((study, ending));
                            }
                        }
                    }
                }
            }
            self.progress.advance(work.total.min(start + work.block), work.total);
        }
    }

    /// What a fault in one study means for the whole; `None` where that study is only void.
    #[cold]
    fn ending(&self, bench: &mut Bench, fault: Fault, stream: Stream) -> Option<Interruption> {
        if matches!(fault.cause, Cause::Unsupported | Cause::Limit) {
            return Some(Interruption::Ended(
                Outcome::Skipped,
                Box::new(Evidence::None { why: fault.message, span: Some(fault.span) }),
            ));
        }
        if !self.unit.has_contract || !fault.breaks_contract() {
            return None;
        }
        // Assumptions are not evaluated in a simulation, and these data may not meet them.
        bench.machine.checks = Checks::All;
        let confirmed = bench
            .replicate(stream)
            .err()
            .map(|stop| bench.machine.vouched(stop.into_fault()))
            .filter(Fault::breaks_contract);
        bench.machine.checks = Checks::Conclusions;
        let counterexample =
            Counterexample { arguments: bench.named_arguments(), fault: confirmed?, cases: 0, shrinks: 0 };
        Some(Interruption::Ended(Outcome::Falsified, Box::new(Evidence::Counterexample(counterexample))))
    }
}
