//! Which tests could bear on a hypothesis, so that a claim need not be compared with every test before it.
//!
//! Two terms are of one topic if they share an unknown, directly or through facts. Where two conditions have no topic
//! in common, one implies the other only if the first is impossible or the second is certain.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use statproof_catalogue::Subject;

use super::comparisons::Comparisons;
use super::{Scope, Theory};
use crate::term::{Head, Term, Terms};
use crate::trace::EventKind;

#[derive(Default)]
pub(super) struct Topics {
    /// Each step leads nearer to the term that stands for a topic.
    parents: FxHashMap<Term, Term>,
    events: FxHashMap<Term, Vec<usize>>,
    /// The same events again: those that test a comparison, and by topic the others.
    comparisons: Comparisons,
    others: FxHashMap<Term, Vec<usize>>,
    /// The events whose hypotheses may be of any topic, since another case may give their samples a source.
    unplaced: Vec<usize>,
}

impl Topics {
    fn new(scope: &Scope) -> Self {
        let (theory, t) = (scope.theory, scope.theory.terms);
        let mut topics = Self::default();
        for plain in &theory.plain {
            topics.join(&unknowns(t, &[plain.term]));
        }
        for (at, event) in theory.trace.history.iter().enumerate().filter(|(_, event)| event.role.is_none()) {
            let scope = scope.assuming(t.and(&theory.fixed_part(event.path)));
            let hypotheses = scope.event_hypotheses(event);
            let (mut terms, mut comparison) = ([&scope.assumed[..], &hypotheses].concat(), None);
            if let EventKind::Test { test, .. } = event.kind {
                if t.samples(test).iter().any(|&sample| scope.source(sample).is_err()) {
                    topics.unplaced.push(at);
                    continue;
                }
                // With other facts in sight the hypothesis may take another form, but it is made of these.
                terms.extend(scope.sources(test).into_iter().chain([test]));
                // That of a test of means has one form only.
                if let (Subject::Mean, &[only]) = (t.entry(test).subject, &hypotheses[..]) {
                    comparison = theory.as_comparison(only, &scope.assumed);
                }
            }
            for topic in topics.of(t, &terms) {
                topics.events.entry(topic).or_default().push(at);
                topics.others.entry(topic).or_default().extend(comparison.is_none().then_some(at));
            }
            comparison.into_iter().for_each(|tested| topics.comparisons.insert(tested, at));
        }
        topics
    }

    fn root(&self, term: Term) -> Term {
        std::iter::successors(Some(term), |term| self.parents.get(term).copied()).last().unwrap_or(term)
    }

    fn join(&mut self, unknowns: &[Term]) {
        let roots: Vec<Term> = unknowns.iter().map(|&unknown| self.root(unknown)).collect();
        let Some(&first) = roots.iter().min() else { return };
        let members = roots.iter().chain(unknowns).filter(|&&member| member != first);
        self.parents.extend(members.map(|&member| (member, first)));
    }

    fn of(&self, t: &Terms, terms: &[Term]) -> Vec<Term> {
        let mut roots: Vec<Term> = unknowns(t, terms).into_iter().map(|unknown| self.root(unknown)).collect();
        roots.sort_unstable();
        roots.dedup();
        roots
    }
}

/// Every part but the literals: arithmetic takes even a function of constants for an unknown.
fn unknowns(t: &Terms, terms: &[Term]) -> Vec<Term> {
    let mut all = Vec::new();
    t.walk(terms, |part| {
        use Head::{Bool, Nothing, Number, Sequence, Text};
        all.extend((!matches!(t.head(part), Bool(_) | Nothing | Number(_) | Sequence(_) | Text(_))).then_some(part));
        true
    });
    all
}

impl Theory<'_> {
    fn topics(&self, case: &[Term]) -> Rc<Topics> {
        let case = if self.conditional_sources { case } else { &[] };
        if let Some(known) = self.topics.borrow().get(case) {
            return known.clone();
        }
        let scope = Scope { theory: self, assumed: case.to_vec(), facts: self.trace.facts.len(), sees_data: false };
        let topics = Rc::new(Topics::new(&scope));
        self.topics.borrow_mut().insert(case.to_vec(), topics.clone());
        topics
    }
}

impl Scope<'_> {
    /// The places in the history, in order, of all the events that could be evidence for one of these hypotheses.
    pub fn events_near(&self, hypotheses: &[Term]) -> Vec<usize> {
        let topics = self.theory.topics(&self.assumed);
        let own = topics.of(self.theory.terms, &[hypotheses, &self.assumed].concat());
        let claimed: Option<Vec<_>> =
            hypotheses.iter().map(|&it| self.theory.as_comparison(it, &self.assumed)).collect();
        let by_topic = if claimed.is_some() { &topics.others } else { &topics.events };
        let placed = own.iter().filter_map(|topic| by_topic.get(topic)).flatten();
        let mut events: Vec<usize> = placed.chain(&topics.unplaced).copied().collect();
        events.extend(claimed.iter().flatten().flat_map(|it| topics.comparisons.implying(it)));
        events.sort_unstable();
        events.dedup();
        events
    }
}
