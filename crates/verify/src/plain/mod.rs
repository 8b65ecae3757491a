//! Code without a contract. What it does with its p-values is read as claims, and those are judged.
//!
//! Everything here reads the evaluator's terms: the same tests, paths and loop positions that contracts are proved
//! from. Nothing here can make a unit `verified`.

mod conclusions;
mod decisions;
mod demonstrations;
mod design;
mod families;
mod file;
mod matched;
mod paths;
mod phrases;
mod procedures;
mod provenance;
mod salvage;
mod samples;
mod selection;
mod specifications;
mod tails;
mod wording;

use decisions::Decision;
pub use file::{check, gap, is_at_test, is_test_name, is_test_or_fitter, names_a_test, speaks_of_a_test};
use rustc_hash::{FxHashMap, FxHashSet};
use statproof_catalogue::{Design, Subject, Tail};
use statproof_core::{Language, Name, SequenceKind, Span};
use statproof_logic::term::{Contents, Head, Term, Terms};
use statproof_logic::trace::{Event, EventKind};
use statproof_report::Finding;

use crate::context::File;
use crate::evaluate::{CARRIED, Evaluated, OpenLoop, Usage, UsageKind};

/// One test in the history.
#[derive(Clone)]
struct Run<'a> {
    at: usize,
    test: Term,
    tail: Tail,
    samples: Vec<Term>,
    event: &'a Event,
    usage: &'a Usage,
    /// It checks an assumption or the design, and so belongs to no family.
    is_check: bool,
    /// Its p-values are adjusted for one another already.
    is_adjusted: bool,
    /// It is one replication of a simulation, a permutation or a bootstrap.
    is_simulated: bool,
}

impl Run<'_> {
    fn is_hypothesis(&self) -> bool {
        !self.is_check && !self.is_adjusted && !self.is_simulated && self.event.role.is_none()
    }
}

struct Study<'a> {
    t: &'a Terms,
    unit: &'a Evaluated,
    source: &'a str,
    language: Language,
    labels: &'a FxHashMap<Term, Name>,
    runs: Vec<Run<'a>>,
    runs_by_test: FxHashMap<Term, usize>,
    decisions: Vec<Decision<'a>>,
    decisions_by_test: FxHashMap<Term, Vec<usize>>,
    /// With whether the result is significant where the comparison holds.
    decisions_by_atom: FxHashMap<Term, Vec<(usize, bool)>>,
    /// P-values that are compared with one another.
    picks: Vec<(Term, &'a Usage)>,
    /// Tests whose p-values the reader sees.
    shown: FxHashSet<Term>,
    /// Tests whose p-values are corrected, with the call that does it.
    corrected: FxHashMap<Term, Option<Span>>,
    /// Tests on whose corrected p-values something is decided.
    settled: FxHashSet<Term>,
    /// Tests whose fault has been reported.
    explained: FxHashSet<Term>,
    findings: Vec<Finding>,
}

fn findings(&File { t, source, labels, program, .. }: &File, unit: &Evaluated) -> Vec<Finding> {
    let language = program.language;
    let mut study = Study {
        t,
        unit,
        source,
        language,
        labels,
        runs: Vec::new(),
        runs_by_test: FxHashMap::default(),
        decisions: Vec::new(),
        decisions_by_test: FxHashMap::default(),
        decisions_by_atom: FxHashMap::default(),
        picks: Vec::new(),
        shown: FxHashSet::default(),
        corrected: FxHashMap::default(),
        settled: FxHashSet::default(),
        explained: FxHashSet::default(),
        findings: Vec::new(),
    };
    study.read_decisions();
    study.read_runs();
    study.mark_demonstrations();
    study.misread_statistics();
    study.designs();
    study.matched_samples();
    study.accumulating_filters();
    study.pretests();
    study.accepted_nulls();
    // From the most particular cause to the most general: a test is blamed for the first that fits.
    study.specification_search();
    study.repeated_looks();

    study.second_chances();
    study.repetitions();
    study.procedures();
    study.selection();
    study.chosen_tails();
    study.halving();
    study.multiplicity();
    study.findings
}

impl<'a> Study<'a> {
    fn usages(&self, kind: UsageKind) -> impl Iterator<Item = &'a Usage> + use<'a> {
        self.unit.record.usages.iter().filter(move |usage| usage.kind == kind)
    }

    /// The function of a [`UsageKind::Call`].
    fn callee(&self, usage: &Usage) -> &'a str {
        self.t.as_text(self.t.args(usage.value)[0]).unwrap_or_default()
    }

    fn read_runs(&mut self) {
        let t = self.t;
        let mut balance: FxHashMap<Span, bool> = FxHashMap::default();
        for usage in &self.unit.record.usages {
            let UsageKind::Test(at) = usage.kind else { continue };
            let event = &self.unit.trace.history[at];
            let EventKind::Test { test, tail } = event.kind else { continue };
            let entry = t.entry(test);
            let checks_model =
                matches!(entry.subject, Subject::Outside(_) | Subject::Variance | Subject::Skew | Subject::Kurtosis)
                    || entry.subject == Subject::Distribution && entry.design == Design::OneSample;
            let place = usage.loops.first().map_or(event.span, |round| round.span);
            let is_check = checks_model || *balance.entry(place).or_insert_with(|| self.is_balance_check(place));
            let is_adjusted = matches!(entry.design, Design::AllPairs | Design::AgainstControl);
            let samples = samples::sample_set(t, test);
            let mut run = Run { at, test, tail, samples, event, usage, is_check, is_adjusted, is_simulated: false };
            run.is_simulated = self.is_simulated(&run);
            self.runs_by_test.entry(test).or_insert(self.runs.len());
            self.runs.push(run);
        }
        // A script that collects p-values has no caller who could still adjust them.
        let collects = |usage: &&Usage| self.unit.function.is_none() && self.callee(usage).ends_with(".append");
        let kept = self.usages(UsageKind::Call).filter(collects).flat_map(|usage| t.args(usage.value).get(3).copied());
        let seen: Vec<Term> = self.usages(UsageKind::Output).map(|usage| usage.value).chain(kept).collect();
        let shown =
            provenance::readings(t, t.sequence(SequenceKind::List, &seen)).into_iter().map(|reading| reading.atom);
        self.shown.extend(shown.filter(|&p| matches!(t.head(p), Head::PValue(..))).map(|p| t.args(p)[0]));
    }

    /// Whether the code, the comments just above it or the name of its function say that it checks the design.
    fn is_balance_check(&self, place: Span) -> bool {
        let before = &self.source[..place.start as usize];
        let end = self.source[place.end as usize..].find('\n').map_or(self.source.len(), |at| place.end as usize + at);
        let start = before.rmatch_indices('\n').nth(2).map_or(0, |(at, _)| at);
        let name = self.unit.function.as_ref().map_or("", |function| function.name.as_str());
        wording::checks_balance(&self.source[start..end]) || wording::checks_balance(name)
    }

    /// Whether a loop draws the samples anew in each round, and announces no single result.
    fn is_simulated(&self, run: &Run) -> bool {
        let t = self.t;
        run.usage.loops.iter().any(|round| {
            let is_inside = |usage: &&Usage| !usage.loops.is_empty();
            let speaks_of_it = |usage: &Usage| self.decided_in(usage.path).iter().any(|x| x.0.test == run.test);
            let announces = || self.usages(UsageKind::Output).filter(is_inside).any(speaks_of_it);
            let ends_on_it = || {
                self.unit
                    .record
                    .loops
                    .iter()
                    .any(|open| open.span == round.span && t.has(self.ends(open), Contents::TEST))
            };
            (self.draws_since(run, round.serial) || self.draws_since(run, 0) && self.gives_a_rate(run))
                && !announces()
                && !ends_on_it()
        })
    }

    /// Whether the decisions on a test are averaged.
    fn gives_a_rate(&self, run: &Run) -> bool {
        let t = self.t;
        let counts = |value: Term| self.decided_in(value).iter().any(|x| x.0.test == run.test);
        let averages =
            |usage: &Usage| provenance::is_listed("mean", self.callee(usage)) && counts(t.args(usage.value)[2]);
        let mut divides = false;
        let shown: Vec<Term> =
            self.usages(UsageKind::Output).map(|usage| usage.value).chain([self.unit.result]).collect();
        t.walk(&shown, |part| {
            let is_share = match t.view(part) {
                (Head::Sum(coefficients), _) => !coefficients[0].is_integer(),
                (head, _) => *head == Head::Product || matches!(head, Head::Apply(name) if name == "Divide"),
            };
            divides |= is_share && !t.find(&[part], Contents::TEST, |head| *head == Head::Positive).is_empty();
            !divides && t.has(part, Contents::TEST)
        });
        divides || self.usages(UsageKind::Call).any(averages)
    }

    /// Whether the samples are drawn anew in each round of the innermost loop.
    fn is_fresh(&self, run: &Run) -> bool {
        run.usage.loops.last().is_some_and(|round| self.draws_since(run, round.serial))
    }

    /// Whether a sample holds a random draw, or what a function gave that was not told which data to take.
    fn draws_since(&self, run: &Run, serial: u32) -> bool {
        let t = self.t;
        let mut found = false;
        t.walk(&run.samples, |part| {
            let (Head::Observation(origin) | Head::Opaque(origin), _) = t.view(part) else {
                return !matches!(t.head(part), Head::Position(_));
            };
            found |= origin.serial > serial && wording::draws(&origin.what, origin.span.text(self.source));
            !found
        });
        found
    }

    /// The conditions under which a round is the last, and under which the next one does not start.
    fn ends(&self, open: &OpenLoop) -> Term {
        self.t.tuple(&[open.stop, self.t.substitute(open.stop, &open.steps)])
    }

    /// Whether this stands for what earlier rounds of a loop left in a variable.
    fn is_carried(&self, value: Term) -> bool {
        matches!(self.t.head(value), Head::Opaque(origin) if origin.what == CARRIED)
    }

    fn run_of(&self, test: Term) -> Option<&Run<'a>> {
        self.runs_by_test.get(&test).map(|&at| &self.runs[at])
    }

    /// The tests of hypotheses that are neither corrected nor blamed yet.
    fn open_runs(&self) -> Vec<Run<'a>> {
        let is_open = |run: &&Run| {
            run.is_hypothesis() && !self.settled.contains(&run.test) && !self.explained.contains(&run.test)
        };
        self.runs.iter().filter(is_open).cloned().collect()
    }

    fn decisions_on(&self, test: Term) -> impl Iterator<Item = &Decision<'a>> {
        self.decisions_by_test.get(&test).into_iter().flatten().map(|&at| &self.decisions[at])
    }

    /// The decisions that a condition is made of, each with whether it asks for a significant result.
    fn decided_in(&self, condition: Term) -> Vec<(&Decision<'a>, bool)> {
        let decisions = |(atom, holds): (Term, bool)| {
            let on_atom = self.decisions_by_atom.get(&atom).into_iter().flatten();
            on_atom.map(move |&(at, is_significant)| (&self.decisions[at], holds == is_significant))
        };
        decisions::polarities(self.t, condition).into_iter().flat_map(decisions).collect()
    }

    /// The conditions that hold on the path of one test and fail on the other's.
    fn partings(&self, a: &Run, b: &Run) -> Vec<Term> {
        let t = self.t;
        if a.event.path == b.event.path {
            return Vec::new();
        }
        let (first, second) = (t.conjuncts(a.event.path), t.conjuncts(b.event.path));
        let denied = |own: &[Term], other: &[Term]| {
            own.iter()
                .copied()
                .filter(|&part| t.conjuncts(t.not(part)).iter().all(|opposite| other.contains(opposite)))
                .collect::<Vec<_>>()
        };
        [denied(&first, &second), denied(&second, &first)].concat()
    }

    fn exclude(&self, a: &Run, b: &Run) -> bool {
        !self.partings(a, b).is_empty()
    }

    /// The source at a place, on one line and cut short.
    fn quote(&self, span: Span) -> String {
        let text = span.text(self.source).split_whitespace().collect::<Vec<_>>().join(" ");
        if text.len() > 60 { format!("{}...", &text[..text.floor_char_boundary(57)]) } else { text }
    }

    fn report(&mut self, finding: Finding) {
        if self.findings.iter().all(|other| (other.rule, other.span) != (finding.rule, finding.span)) {
            self.findings.push(finding);
        }
    }
}
