//! StatWhy's published composition: sums for repeats and disjunctions, the minimum for conjunctions.

use super::goals::{Beliefs, Promise};
use crate::term::{Contents, Head, Term};
use crate::theory::{Calculus, Scope};
use crate::trace::EventKind;

pub fn holds(scope: &Scope, beliefs: &Beliefs) -> bool {
    let t = scope.theory.terms;
    beliefs.claims.iter().all(|claim| {
        let reaches =
            |composed| composed == claim.bound || scope.proves(t.at_most(t.least(&[composed, Term::ONE]), claim.bound));
        beliefs.published(scope, claim.hypothesis).is_some_and(reaches) || scope.proves(claim.hypothesis)
    })
}

impl Beliefs {
    /// Whether the published composition judges these claims. A combination of p-values keeps its own rule.
    pub fn is_composed(&self, scope: &Scope) -> bool {
        let t = scope.theory.terms;
        scope.theory.rules.calculus == Calculus::StatWhy
            && self.promise == Promise::Belief
            && t.find(&self.bounds(), Contents::TEST, |head| matches!(head, Head::Combined(_))).is_empty()
    }

    /// Whether the published rules accept the claims.
    pub fn is_published(&self, scope: &Scope) -> bool {
        holds(scope, self)
    }

    /// The p-value that the published rules give a hypothesis; `None` if a part of it was never tested.
    pub fn published(&self, scope: &Scope, hypothesis: Term) -> Option<Term> {
        let (theory, t) = (scope.theory, scope.theory.terms);
        if let Some(&composed) = theory.trace.composed.get(&(hypothesis, self.history)) {
            return Some(composed);
        }
        let (mut recorded, mut paths) = (Vec::new(), Vec::new());
        for event in theory.trace.history[..self.history].iter().filter(|event| event.role.is_none()) {
            let EventKind::Test { test, tail } = event.kind else { continue };
            for (at, _) in scope.hypotheses(test, tail).iter().enumerate().filter(|(_, h)| **h == hypothesis) {
                if event.positions.iter().any(|position| !self.within.contains(position)) {
                    return None;
                }
                recorded.push(t.choose(event.path, t.p_value(test, tail, at), Term::ZERO));
                paths.push(event.path);
            }
        }
        for given in theory.givens.iter().filter(|given| given.hypothesis == hypothesis && given.fact < self.facts) {
            recorded.push(given.term);
            paths.push(Term::TRUE);
        }
        let parts = || t.args(hypothesis).iter().map(|&part| self.published(scope, part)).collect::<Option<Vec<_>>>();
        match t.head(hypothesis) {
            _ if !recorded.is_empty() => Some(t.choose(t.or(&paths), t.sum(&recorded), Term::ONE)),
            Head::Or => Some(t.sum(&parts()?)),
            Head::And => Some(t.least(&parts()?)),
            _ => None,
        }
    }
}
