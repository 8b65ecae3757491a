//! Reads group-sequential boundaries off the conditions under which a claim is made.

use statproof_core::Number;
use statproof_logic::term::{Contents, Head, Study, Term};
use statproof_logic::theory::Scope;

/// The p-values that are compared with constants, each with the greatest of those.
pub fn thresholds(scope: &Scope, bound: Term) -> Vec<(Term, Term)> {
    let t = scope.theory.terms;
    let mut found: Vec<(Term, Term)> = Vec::new();
    for comparison in t.find(&[bound], Contents::TEST, |head| *head == Head::Positive) {
        let linear = t.linear(t.args(comparison)[0]);
        let [(p, coefficient)] = &linear.addends[..] else { continue };
        let (Head::PValue(..) | Head::Study(Study::Inverted(_)), Some(factor)) = (t.head(*p), coefficient.inverse())
        else {
            continue;
        };
        let threshold = t.negate(t.number(&linear.constant * &factor));
        // A greater one stops for futility, which only lowers the error rate.
        if t.as_number(threshold).is_some_and(|value| *value >= Number::ratio(1, 5)) {
            continue;
        }
        match found.iter_mut().find(|known| known.0 == *p) {
            Some(known) => known.1 = t.greatest(&[known.1, threshold]),
            None => found.push((*p, threshold)),
        }
    }
    found
}

/// For each test that is repeated at planned looks, its p-values and their thresholds, in the order of the looks.
pub fn boundaries(scope: &Scope, bound: Term) -> Vec<Vec<(Term, Term)>> {
    let (theory, t) = (scope.theory, scope.theory.terms);
    if !theory.plans_looks() {
        return Vec::new();
    }
    let at_look = |(p, threshold)| {
        let (last, looks) = scope.at_look(p)?;
        let size = looks.first()?.size;
        Some(((last, p == last, t.as_number(size), theory.events_of(t.args(p)[0]).first()), (p, threshold)))
    };
    let mut all: Vec<_> = thresholds(scope, bound).into_iter().filter_map(at_look).collect();
    all.sort();
    all.chunk_by(|a, b| a.0.0 == b.0.0).map(|same| same.iter().map(|look| look.1).collect()).collect()
}
