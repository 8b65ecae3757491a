//! The evidence that might stand behind a claim.

use statproof_catalogue::{Control, Tail};
use statproof_core::Number;
use statproof_logic::kernel::{Beliefs, Claim, Evidence, Member, Promise};
use statproof_logic::term::{Contents, Head, Term, Terms};
use statproof_logic::theory::Scope;

use super::bound;

pub struct Candidate {
    pub evidence: Evidence,
    pub member: Member,
    /// The part of the claimed p-value that suggested it.
    pub anchor: Term,
    /// What the anchor is, as a multiple of the member's term, where both are small.
    pub ratio: Number,
}

/// The evidence for the claim's hypothesis that its p-value mentions; for each anchor, the likeliest first.
pub fn candidates(beliefs: &Beliefs, scope: &Scope, claim: &Claim) -> Vec<Candidate> {
    let (theory, t) = (scope.theory, scope.theory.terms);
    let hypothesis = claim.hypothesis;
    let mut found = Vec::new();
    let mut offer = |evidence: Evidence, anchor: Term, ratio: Number| {
        let Ok(member) = evidence.member(scope, beliefs) else { return false };
        // A test of what is ruled out is valid for anything, and evidence for nothing.
        let bears = scope.implies(t.and(&[beliefs.in_range(t, member.term, claim), member.hypothesis]), hypothesis)
            && scope.allows(member.hypothesis);
        found.extend(bears.then_some(Candidate { evidence, member, anchor, ratio }));
        bears
    };
    let valid = |p: Term, positions: &[Term]| bound(&beliefs.single(hypothesis, p, positions), scope);
    for boundary in super::boundaries(scope, claim.bound) {
        let anchor = t.tuple(&[boundary[0].0]);
        offer(Evidence::Boundary(boundary), anchor, Number::ONE);
    }
    let mut outside = Vec::new();
    let mut pending = vec![claim.bound];
    while let Some(root) = pending.pop() {
        t.walk(&[root], |part| {
            match t.view(part) {
                (Head::PValue(tail, at), &[test]) => {
                    let of = |tail| Evidence::Test { test, tail, comparison: *at as usize };
                    if !offer(of(*tail), part, Number::ONE) && t.entry(test).symmetric {
                        let halves = if *tail == Tail::Both { Number::from(2) } else { Number::ONE };
                        for side in [Tail::Greater, Tail::Less].into_iter().filter(|side| side != tail) {
                            let _ = offer(of(side), part, halves.clone())
                                || offer(Evidence::Signed { test, tail: side }, part, Number::ONE);
                        }
                    }
                    if *tail != Tail::Both && t.entry(test).symmetric {
                        offer(of(Tail::Both), part, Number::ratio(1, 2));
                    }
                }
                (Head::Adjusted(procedure), &[list, ..]) if let Some(input) = t.adjusted_input(part) => {
                    let needed = match procedure.controls {
                        Control::FalseDiscovery
                            if beliefs.promise == Promise::Belief && *t.head(hypothesis) != Head::Not =>
                        {
                            t.pieces(list).unwrap_or_default()
                        }
                        _ => vec![input.clone()],
                    };
                    let inputs = needed.iter().map_while(|x| valid(x.value, &x.positions)).collect();
                    if !offer(Evidence::Procedure { output: part, hypothesis, inputs }, part, Number::ONE) {
                        pending.push(input.value);
                    }
                }
                (Head::Study(_), _) if let Some(evidence) = Evidence::of(t, part) => {
                    offer(evidence, part, Number::ONE);
                }
                (Head::Combined(_), &[list, ..]) => {
                    let inputs =
                        t.pieces(list).into_iter().flatten().map_while(|x| valid(x.value, &x.positions)).collect();
                    offer(Evidence::Procedure { output: part, hypothesis, inputs }, part, Number::ONE);
                }
                (Head::Power, &[base, power]) => {
                    let chosen = sidak_inputs(t, base)
                        .into_iter()
                        .filter_map(|p| Some((p, valid(p, &rounds(beliefs, t, p))?)))
                        .collect();
                    let family = sidak_family(beliefs, scope, power);
                    return !offer(Evidence::Sidak { family, power, chosen, hypothesis }, part, Number::ONE);
                }
                (Head::Symbol(_) | Head::Returned(..) | Head::Opaque(_) | Head::Observation(_), _) => {
                    outside.push(part)
                }
                (Head::Test(_) | Head::Position(_), _) => {}
                _ => return t.has(part, Contents::VARIABLE),
            }
            false
        });
    }
    outside.retain(|&part| !theory.is_fixed(part));
    for (at, given) in theory.givens.iter().enumerate() {
        let is_constant = !t.has(given.term, Contents::VARIABLE);
        if is_constant || outside.iter().any(|&part| t.mentions(given.term, part)) {
            let anchor = match t.view(given.term) {
                (Head::If, &[_, p, Term::ONE]) if !theory.is_fixed(p) => p,
                _ => given.term,
            };
            offer(Evidence::Given(at), anchor, Number::ONE);
        }
    }
    found
}

/// The p-values in a base of the form `1 - p` or `1 - min(ps)`.
fn sidak_inputs(t: &Terms, base: Term) -> Vec<Term> {
    let least = t.subtract(Term::ONE, base);
    if *t.head(least) == Head::Least { t.args(least).to_vec() } else { vec![least] }
}

/// The p-values that the claims raise to this power, as in `1 - (1 - p) ** power`.
fn sidak_family(beliefs: &Beliefs, scope: &Scope, power: Term) -> Term {
    let t = scope.theory.terms;
    let mut family = Vec::new();
    for raised in t.find(&beliefs.bounds(), Contents::VARIABLE, |head| *head == Head::Power) {
        if t.args(raised)[1] == power {
            family.extend(sidak_inputs(t, t.args(raised)[0]));
        }
    }
    family.sort_unstable();
    family.dedup();
    let in_each_round =
        |p: Term| rounds(beliefs, t, p).into_iter().rfold(p, |item, position| t.each(position, &[item]));
    t.tuple(&family.into_iter().map(in_each_round).collect::<Vec<_>>())
}

/// The positions over which a p-value varies within one family.
fn rounds(beliefs: &Beliefs, t: &Terms, p: Term) -> Vec<Term> {
    t.free_positions(p).into_iter().filter(|position| !beliefs.within.contains(position)).collect()
}
