//! Termination measures: what it means for one to fall, and which are worth trying where none is given.

use statproof_logic::term::{Head, Sort, Term, Terms};

/// No more guesses than this are combined into pairs.
const MAX_PAIRED: usize = 6;

/// A number stands for itself, and a structure for its size.
fn magnitude(t: &Terms, value: Term) -> Term {
    t.size(value).unwrap_or(value)
}

/// That the first part that differs was not negative and has fallen by at least 1.
pub fn falls(t: &Terms, old: &[Term], new: &[Term]) -> Term {
    old.iter().zip(new).rfold(Term::FALSE, |later, (&old, &new)| {
        let (old, new) = (magnitude(t, old), magnitude(t, new));
        let here = t.and(&[t.not(t.is_negative(old)), t.at_most(t.add(new, Term::ONE), old)]);
        t.or(&[here, t.and(&[t.equal(old, new), later])])
    })
}

/// Measures over these variables: each of them, what the conditions keep from going below zero, sums, and pairs.
pub fn guesses(t: &Terms, variables: &[Term], conditions: &[Term]) -> Vec<Vec<Term>> {
    let sizes: Vec<Term> = variables.iter().filter_map(|&x| t.size(x)).collect();
    let numbers: Vec<Term> = variables.iter().copied().filter(|&x| t.sort(x) == Sort::Int).collect();
    let mut gaps = Vec::new();
    conditions.iter().for_each(|&condition| collect_gaps(t, condition, true, &mut gaps));
    let is_over_variables = |&gap: &Term| {
        let unknowns = t.find(&[gap], statproof_logic::term::Contents::VARIABLE, |head| {
            matches!(head, Head::Index | Head::Call(_) | Head::Part(..))
        });
        unknowns.is_empty() && variables.iter().any(|&x| t.mentions(gap, x))
    };
    gaps.retain(is_over_variables);
    let mut singles = Vec::new();
    for &single in sizes.iter().chain(&gaps).chain(&numbers) {
        singles.extend((!singles.contains(&single)).then_some(single));
    }
    let mut all: Vec<Vec<Term>> = singles.iter().chain(&[t.sum(&sizes), t.sum(&numbers)]).map(|&x| vec![x]).collect();
    singles.truncate(MAX_PAIRED);
    let pairs = || singles.iter().flat_map(|&a| singles.iter().filter(move |&&b| a != b).map(move |&b| (a, b)));
    all.extend(pairs().filter(|(a, b)| a < b).map(|(a, b)| vec![t.add(a, b)]));
    all.extend(pairs().map(|(a, b)| vec![a, b]));
    all
}

fn collect_gaps(t: &Terms, condition: Term, holds: bool, gaps: &mut Vec<Term>) {
    // A comparison is scaled so that one coefficient is 1, which may leave a step of less than 1.
    let whole = |x: Term| t.linear(x).addends.iter().fold(x, |x, addend| t.scale(x, &addend.1.denominator()));
    match t.view(condition) {
        _ if gaps.len() > 64 => {}
        (Head::Not, &[inner]) => collect_gaps(t, inner, !holds, gaps),
        (Head::And | Head::Or, parts) => parts.iter().for_each(|&part| collect_gaps(t, part, holds, gaps)),
        (Head::Positive, &[x]) => gaps.push(whole(if holds { x } else { t.negate(x) })),
        (Head::Zero, &[x]) if !holds => gaps.push(t.absolute(whole(x))),
        _ => {}
    }
}

/// The first guess for which every step is seen to fall, or else the one for which most are.
pub fn best<G>(guesses: Vec<G>, steps: usize, falls_at: impl Fn(&G, usize) -> bool) -> Option<G> {
    let mut best: Option<(usize, G)> = None;
    for guess in guesses {
        let score = (0..steps).filter(|&step| falls_at(&guess, step)).count();
        if score == steps {
            return Some(guess);
        }
        if best.as_ref().is_none_or(|(most, _)| score > *most) {
            best = Some((score, guess));
        }
    }
    best.map(|(_, guess)| guess)
}
