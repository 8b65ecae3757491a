//! Reads group-sequential boundaries off the conditions under which a claim is made.

use statproof_catalogue::Tail;
use statproof_logic::term::{Contents, Head, Study, Term, Terms};
use statproof_logic::theory::Scope;

/// A look that compares its p-value with more than this, or its statistic with less than 1, stops for futility. That
/// only lowers the error rate.
const FUTILE: f64 = 0.2;

/// The p-values that a comparison with a constant bounds: each with its threshold, and how lax that is.
fn compared(t: &Terms, comparison: Term) -> Option<Vec<(Term, Term, f64)>> {
    let linear = t.linear(t.args(comparison)[0]);
    let mut varying = linear.addends.iter().filter(|addend| t.has(addend.0, Contents::VARIABLE));
    let (&(atom, ref coefficient), None) = (varying.next()?, varying.next()) else { return None };
    let constant = t.subtract(atom, t.of_linear(linear.scaled(&coefficient.inverse()?)));
    let value = t.approximate(constant)?;
    let critical = |test: Term, tail: Tail| {
        let size = if value < 0.0 { t.negate(constant) } else { constant };
        (t.p_value(test, tail, 0), t.study(Study::Critical, &[size]), -value.abs())
    };
    Some(match t.view(atom) {
        (Head::PValue(..) | Head::Study(Study::Inverted(_)), _) if value < FUTILE => vec![(atom, constant, value)],
        (Head::Least, ps) if value < FUTILE && ps.iter().all(|&p| matches!(t.head(p), Head::PValue(..))) => {
            ps.iter().map(|&p| (p, constant, value)).collect()
        }
        (Head::Statistic, &[test]) if value.abs() >= 1.0 => {
            vec![critical(test, Tail::Both), critical(test, if value < 0.0 { Tail::Less } else { Tail::Greater })]
        }
        (Head::Greatest, &[statistic, _]) if value >= 1.0 && *t.head(statistic) == Head::Statistic => {
            vec![critical(t.args(statistic)[0], Tail::Both)]
        }
        _ => return None,
    })
}

/// The p-values that are compared with constants, each with the laxest of those.
pub fn thresholds(scope: &Scope, bound: Term) -> Vec<(Term, Term)> {
    let t = scope.theory.terms;
    let comparisons = t.find(&[bound], Contents::TEST, |head| *head == Head::Positive);
    let mut all: Vec<_> = comparisons.into_iter().filter_map(|comparison| compared(t, comparison)).flatten().collect();
    // A two-sided p-value that is read with its sign has half its threshold in each tail.
    let is_signed = |head: &Head| matches!(head, Head::Statistic | Head::Study(Study::Estimate) | Head::Summary(_));
    let are_signed = scope.theory.plans_looks() && !t.find(&[bound], Contents::VARIABLE, is_signed).is_empty();
    for (p, threshold, value) in all.clone() {
        if let (Head::PValue(Tail::Both, 0), &[test], true) = (t.head(p), t.args(p), are_signed && value > 0.0) {
            let half = |tail| (t.p_value(test, tail, 0), t.divide(threshold, t.int(2)), value / 2.0);
            all.extend([Tail::Greater, Tail::Less].map(half));
        }
    }
    all.sort_by(|a, b| a.0.cmp(&b.0).then(b.2.total_cmp(&a.2)));
    all.dedup_by_key(|found| found.0);
    all.into_iter().map(|(p, threshold, _)| (p, threshold)).collect()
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
