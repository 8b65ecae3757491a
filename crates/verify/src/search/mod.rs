//! Searches for proofs of beliefs. Nothing here is trusted: the kernel checks whatever is found.

mod boundaries;
mod candidates;
mod corrections;
mod weights;

use std::cell::Cell;

pub use boundaries::{boundaries, thresholds};
pub use candidates::{Candidate, candidates};
pub use corrections::{corrections, is_p_value};
use statproof_logic::kernel::{Beliefs, Proof};
use statproof_logic::term::{Contents, Head, Term};
use statproof_logic::theory::Scope;

/// Cases tried for one goal.
const MAX_CASES: usize = 512;

/// The case in which no proof was found.
pub struct Failure<'a> {
    pub beliefs: Beliefs,
    pub scope: Scope<'a>,
    pub cause: Cause,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    NoBound,
    Dropped(usize),
    TooManyCases,
}

pub fn prove<'a>(beliefs: &Beliefs, scope: &Scope<'a>) -> Result<Proof, Box<Failure<'a>>> {
    if beliefs.is_composed(scope) {
        let failure = |_| Box::new(Failure { beliefs: beliefs.clone(), scope: scope.clone(), cause: Cause::NoBound });
        return beliefs.check(scope, &Proof::Published).map(|()| Proof::Published).map_err(failure);
    }
    let abandoned = || scope.theory.terms.abandoned.get();
    let before = abandoned();
    by_cases(beliefs, scope, true, &Cell::new(MAX_CASES)).map_err(|failure| match failure.cause {
        Cause::NoBound if abandoned() > before => Box::new(Failure { cause: Cause::TooManyCases, ..*failure }),
        _ => failure,
    })
}

/// A proof of the error bound alone, whatever tests are dropped.
pub fn bound(beliefs: &Beliefs, scope: &Scope) -> Option<Proof> {
    by_cases(beliefs, scope, false, &Cell::new(MAX_CASES / 8)).ok()
}

fn by_cases<'a>(
    beliefs: &Beliefs,
    scope: &Scope<'a>,
    whole: bool,
    left: &Cell<usize>,
) -> Result<Proof, Box<Failure<'a>>> {
    let failure = |cause| Box::new(Failure { beliefs: beliefs.clone(), scope: scope.clone(), cause });
    let cause = match in_one_case(beliefs, scope) {
        Some(proof) => match whole.then(|| beliefs.dropped(scope)).flatten() {
            Some(event) => Cause::Dropped(event),
            None => return Ok(proof),
        },
        None => Cause::NoBound,
    };
    let condition = fixed_condition(beliefs, scope).ok_or_else(|| failure(cause))?;
    let case = |holds: bool| {
        left.set(left.get().checked_sub(1).ok_or_else(|| failure(Cause::TooManyCases))?);
        match beliefs.in_case(scope, condition, holds) {
            // That a hypothesis may be false explains nothing, so the failure is told without that case.
            Some((beliefs, inner)) => by_cases(&beliefs, &inner, whole, left).map_err(|found| match found.cause {
                Cause::NoBound if is_hypothesis(scope, condition) => failure(cause),
                _ => found,
            }),
            None => Ok(Proof::Union(Vec::new())),
        }
    };
    Ok(Proof::Cases(condition, Box::new([case(true)?, case(false)?])))
}

fn in_one_case(beliefs: &Beliefs, scope: &Scope) -> Option<Proof> {
    let t = scope.theory.terms;
    let each = |parts: Vec<Beliefs>| parts.iter().map(|part| bound(part, scope)).collect::<Option<Vec<Proof>>>();
    if let Some(proofs) = beliefs.procedure_inputs(scope).and_then(each) {
        return Some(Proof::Discoveries(proofs));
    }
    let is_split = |clauses: &Vec<Beliefs>| clauses.len() > 1 || clauses.iter().any(|x| x.within != beliefs.within);
    weights::union(beliefs, scope).or_else(|| corrections::stepwise(beliefs, scope)).or_else(|| {
        match beliefs.claims.len() {
            1 => each(beliefs.clauses(t).filter(is_split)?).map(Proof::Clauses),
            _ => each(beliefs.subsets(t)?).map(Proof::Closure),
        }
    })
}

/// Whether a condition is, or is part of, a hypothesis that is passed in with its p-value.
fn is_hypothesis(scope: &Scope, condition: Term) -> bool {
    let t = scope.theory.terms;
    scope
        .theory
        .givens
        .iter()
        .any(|x| !t.has(x.hypothesis, Contents::POPULATION) && t.mentions(x.hypothesis, condition))
}

/// A fixed condition on which the claims still branch.
fn fixed_condition(beliefs: &Beliefs, scope: &Scope) -> Option<Term> {
    let t = scope.theory.terms;
    let roots: Vec<Term> = beliefs.claims.iter().flat_map(|claim| [claim.bound, claim.hypothesis]).collect();
    let mut found = None;
    t.walk(&roots, |part| {
        let is_atom = matches!(t.head(part), Head::Positive | Head::Zero | Head::Equal | Head::Truth | Head::Symbol(_))
            && t.sort(part) == statproof_logic::term::Sort::Bool;
        let is_new = || !scope.assumed.contains(&part) && !scope.assumed.contains(&t.not(part));
        if found.is_none()
            && is_atom
            && !t.has(part, Contents::POPULATION)
            && is_new()
            && beliefs.may_split_on(scope, part)
        {
            found = Some(part);
        }
        found.is_none() && !matches!(t.head(part), Head::Test(_) | Head::Opaque(_) | Head::Returned(..))
    });
    found
}
