//! The calibrated rules. A term is *valid* for a hypothesis if, wherever that is false, the term is at most α with
//! probability at most α.

use rustc_hash::FxHashMap;
use statproof_catalogue::Control;

use super::cover::is_covered;
use super::evidence::Evidence;
use super::goals::{Beliefs, Claim, Promise};
use super::published;
use super::stepwise::{Correction, Steps};
use crate::term::{Contents, Fold, Head, Piece, Term, Terms};
use crate::theory::{Answer, Scope};
use crate::trace::EventKind;

/// A hypothesis with more clauses than this is not split.
const MAX_CLAUSES: usize = 256;

#[derive(Clone, Debug)]
pub enum Proof {
    /// One proof where a fixed condition holds, and one where it does not.
    Cases(Term, Box<[Proof; 2]>),
    /// Trivial, Test, Weaken, Or and Procedure at once: for each claim, the evidence whose least multiple it is at
    /// least. The reciprocals of the multiples, one for each block of evidence, add up to at most 1.
    Union(Vec<Vec<Use>>),
    /// And: one proof for each of the hypothesis's [`clauses`].
    Clauses(Vec<Proof>),
    /// The closure principle: one proof for each non-empty subset of the claims, counted in binary.
    Closure(Vec<Proof>),
    /// The claims are exactly the output of one procedure; a proof that each input is valid.
    Discoveries(Vec<Proof>),
    /// One claim is never below a procedure's output; a proof of the same claims of that output.
    Stepwise(Correction, &'static Steps, Box<Proof>),
    /// StatWhy's composition.
    Published,
}

#[derive(Clone, Debug)]
pub struct Use {
    pub evidence: Evidence,
    pub factor: Term,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    Invalid,
    /// This event bears on a claim and does not reach its p-values.
    Dropped(usize),
}

pub(super) fn ensure(holds: bool) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal::Invalid) }
}

impl Beliefs {
    /// Checks a whole proof: in each case the error bound, and that no test is dropped.
    pub fn check(&self, scope: &Scope, proof: &Proof) -> Result<(), Refusal> {
        if self.is_composed(scope) {
            return ensure(matches!(proof, Proof::Published) && published::holds(scope, self));
        }
        if let Proof::Cases(condition, proofs) = proof {
            return self.by_cases(scope, *condition, proofs, Self::check);
        }
        self.check_bound(scope, proof)?;
        self.dropped(scope).map_or(Ok(()), |event| Err(Refusal::Dropped(event)))
    }

    /// Checks the error bound alone.
    pub fn check_bound(&self, scope: &Scope, proof: &Proof) -> Result<(), Refusal> {
        let t = scope.theory.terms;
        if let Proof::Cases(condition, proofs) = proof {
            return self.by_cases(scope, *condition, proofs, Self::check_bound);
        }
        if let Proof::Stepwise(correction, steps, proof) = proof {
            return self.of_procedure(scope, *correction, steps).ok_or(Refusal::Invalid)?.check_bound(scope, proof);
        }
        ensure(self.claims.iter().all(|claim| is_hypothesis(scope, claim.hypothesis)))?;
        let each = |parts: Option<Vec<Self>>, proofs: &[Proof]| {
            let parts = parts.filter(|parts| parts.len() == proofs.len()).ok_or(Refusal::Invalid)?;
            parts.iter().zip(proofs).try_for_each(|(part, proof)| part.check_bound(scope, proof))
        };
        match proof {
            Proof::Union(uses) => self.check_union(scope, uses),
            Proof::Clauses(proofs) => each(self.clauses(t), proofs),
            Proof::Closure(proofs) => each(self.subsets(t), proofs),
            Proof::Discoveries(proofs) => each(self.procedure_inputs(scope), proofs),
            Proof::Cases(..) | Proof::Stepwise(..) | Proof::Published => Err(Refusal::Invalid),
        }
    }

    fn by_cases(
        &self,
        scope: &Scope,
        condition: Term,
        proofs: &[Proof; 2],
        check: fn(&Self, &Scope, &Proof) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        ensure(self.may_split_on(scope, condition))?;
        for (holds, proof) in [true, false].into_iter().zip(proofs) {
            if let Some((beliefs, scope)) = self.in_case(scope, condition, holds) {
                check(&beliefs, &scope, proof)?;
            }
        }
        Ok(())
    }

    pub fn may_split_on(&self, scope: &Scope, condition: Term) -> bool {
        let t = scope.theory.terms;
        scope.theory.is_fixed(condition)
            && !t.has(condition, Contents::BOUND | Contents::STATEMENT)
            && t.free_positions(condition).iter().all(|position| self.within.contains(position))
    }

    /// The claims where a condition holds or fails; `None` if that cannot be.
    pub fn in_case<'a>(&self, scope: &Scope<'a>, condition: Term, holds: bool) -> Option<(Self, Scope<'a>)> {
        let t = scope.theory.terms;
        let scope = scope.assuming(if holds { condition } else { t.not(condition) });
        let decided = |term| t.decided(term, condition, holds);
        let claim =
            |claim: &Claim| Claim { hypothesis: decided(claim.hypothesis), bound: decided(claim.bound), ..*claim };
        let claims = self.claims.iter().map(claim).collect();
        scope.allows(Term::TRUE).then(|| (Self { claims, within: self.within.clone(), ..*self }, scope))
    }

    /// A claim is valid if it is valid for each clause of its hypothesis.
    pub fn clauses(&self, t: &Terms) -> Option<Vec<Self>> {
        let [claim] = self.claims[..] else { return None };
        let taken = self.taken(t, &claim);
        let is_fresh = |parts: &Vec<Piece>| parts.iter().flat_map(|x| &x.positions).all(|at| !taken.contains(at));
        // Where a conjunction of unknown length is false, its part at some fixed position is.
        let at_position = |part: &Piece| {
            let present = t.and(&[t.in_range(&part.positions), part.guard]);
            self.single(t.truth(part.value), t.choose(present, claim.bound, Term::ONE), &part.positions)
        };
        let parts = |clause: Term| match t.view(clause) {
            (Head::Fold(Fold::All), &[list]) if let Some(parts) = t.pieces(list).filter(is_fresh) => {
                parts.iter().map(at_position).collect()
            }
            _ => vec![self.single(clause, claim.bound, &[])],
        };
        Some(clauses(t, claim.hypothesis)?.into_iter().flat_map(parts).collect())
    }

    /// That the rounds exist from which a term comes, other than the claim's own.
    pub fn in_range(&self, t: &Terms, term: Term, claim: &Claim) -> Term {
        let mut positions = t.free_positions(term);
        let taken = if positions.is_empty() { return Term::TRUE } else { self.taken(t, claim) };
        positions.retain(|position| !taken.contains(position));
        t.in_range(&positions)
    }

    /// The positions that already mean one round to a claim.
    fn taken(&self, t: &Terms, claim: &Claim) -> Vec<Term> {
        [self.within.clone(), t.free_positions(claim.hypothesis), t.free_positions(claim.bound)].concat()
    }

    /// For each subset of the claims, the belief that its least p-value is valid for its disjunction.
    pub fn subsets(&self, t: &Terms) -> Option<Vec<Self>> {
        let is_listed = |x: Term| t.free_positions(x).iter().all(|position| self.within.contains(position));
        let listed = self.claims.iter().all(|claim| is_listed(claim.hypothesis) && is_listed(claim.bound));
        let subset = |members: usize| {
            let chosen = self.claims.iter().enumerate().filter(|(at, _)| members >> at & 1 == 1);
            let (hypotheses, bounds): (Vec<Term>, Vec<Term>) = chosen.map(|(_, x)| (x.hypothesis, x.bound)).unzip();
            self.single(t.or(&hypotheses), t.least(&bounds), &[])
        };
        (listed && self.claims.len() <= 10).then(|| (1..1 << self.claims.len()).map(subset).collect())
    }

    /// If the claims are all the outputs of one procedure whose requirement holds, the beliefs that its inputs need.
    pub fn procedure_inputs(&self, scope: &Scope) -> Option<Vec<Self>> {
        let t = scope.theory.terms;
        // A claim may be left out exactly where its p-value is not among the inputs.
        let output = |claim: &Claim| match t.view(claim.bound) {
            (Head::If, &[_, p, Term::ONE] | &[_, Term::ONE, p])
                if t.adjusted_input(t.uncapped(p)).is_some_and(|x| t.choose(x.guard, p, Term::ONE) == claim.bound) =>
            {
                t.uncapped(p)
            }
            _ => t.uncapped(claim.bound),
        };
        let outputs: Vec<Term> = self.claims.iter().map(output).collect();
        let (head @ Head::Adjusted(procedure), &[inputs, ..]) = t.view(*outputs.first()?) else { return None };
        let mut distinct = outputs.clone();
        distinct.sort_unstable();
        distinct.dedup();
        let is_whole = outputs.iter().all(|&output| t.head(output) == head && t.args(output)[0] == inputs)
            && distinct.len() == outputs.len()
            && t.pieces(inputs)?.len() == outputs.len();
        let applies = self.promise == Promise::FalseDiscovery
            && procedure.controls != Control::Combined
            && scope.theory.is_fixed(t.length(inputs))
            && scope.dependence(inputs, procedure.dependence) == Answer::Yes;
        let input = |(claim, &output): (&Claim, &Term)| {
            let input = t.adjusted_input(output).filter(|input| scope.theory.is_fixed(input.guard))?;
            Some(self.single(claim.hypothesis, t.choose(input.guard, input.value, Term::ONE), &input.positions))
        };
        (is_whole && applies).then(|| self.claims.iter().zip(&outputs).map(input).collect())?
    }

    fn check_union(&self, scope: &Scope, uses: &[Vec<Use>]) -> Result<(), Refusal> {
        let t = scope.theory.terms;
        ensure(uses.len() == self.claims.len())?;
        // By the block and how many copies of it are used.
        let mut blocks: FxHashMap<(Term, Term), Term> = FxHashMap::default();
        for (claim, uses) in self.claims.iter().zip(uses) {
            let mut floors = Vec::with_capacity(uses.len());
            for Use { evidence, factor } in uses {
                let member = evidence.member(scope, self)?;
                let exists = self.in_range(t, member.term, claim);
                ensure(scope.implies(t.and(&[exists, member.hypothesis]), claim.hypothesis))?;
                let (used, copies) = self.rounds_paid_for(scope, member.block, *factor);
                let least = blocks.entry((member.block, copies)).or_insert(*factor);
                *least = t.least(&[*least, *factor]);
                floors.push(t.choose(t.and(&[exists, used]), t.multiply(*factor, member.term), Term::ONE));
            }
            let taken = self.taken(t, claim);
            ensure(
                uses.is_empty() && scope.proves(claim.hypothesis) || is_covered(scope, claim.bound, &floors, &taken),
            )?;
        }
        ensure(blocks.values().all(|&factor| self.may_split_on(scope, factor)))?;
        let shares: Vec<(Term, Term)> = blocks.iter().map(|(&(_, copies), &factor)| (copies, factor)).collect();
        ensure(shares.iter().all(|&(copies, _)| self.may_split_on(scope, copies)))?;
        ensure(scope.proves(t.within_budget(&shares)))
    }

    /// The rounds in which a block may be used, and their number: those that its factor counts, those in which its
    /// test runs if the factor takes some away, or else all.
    fn rounds_paid_for(&self, scope: &Scope, block: Term, factor: Term) -> (Term, Term) {
        let (theory, t) = (scope.theory, scope.theory.terms);
        if !t.has(block, Contents::POSITION) {
            return (Term::TRUE, Term::ONE);
        }
        let counted = |count: Term| {
            let (Head::Length, &[rounds]) = t.view(count) else { return None };
            let [round] = &t.pieces(rounds)?[..] else { return None };
            let mut own = t.free_positions(block).into_iter().filter(|at| !self.within.contains(at)).peekable();
            let fits = own.peek().is_some()
                && own.all(|at| round.positions.contains(&at))
                && round.positions.iter().all(|at| !self.within.contains(at));
            fits.then_some((round.guard, count))
        };
        let mut counts = t.linear(factor).addends.into_iter().flat_map(|addend| t.factors(addend.0));
        let run = || {
            let &event = theory
                .events_of(*t.args(block).first()?)
                .first()
                .filter(|_| t.linear(factor).constant.is_negative())?;
            counted(t.length(theory.rounds_of(&theory.trace.history[event])))
        };
        counts.find_map(counted).or_else(run).unwrap_or_else(|| (Term::TRUE, self.copies(t, block)))
    }

    /// How many tests a block stands for.
    pub fn copies(&self, t: &Terms, block: Term) -> Term {
        let positions = t.free_positions(block).into_iter().filter(|position| !self.within.contains(position));
        t.product(&positions.map(|position| t.count(position)).collect::<Vec<_>>())
    }

    /// The first event that bears on a claim but reaches no claimed p-value, through data or control flow.
    pub fn dropped(&self, scope: &Scope) -> Option<usize> {
        self.is_reported.then_some(())?;
        let t = scope.theory.terms;
        let mut reached = rustc_hash::FxHashSet::default();
        // What is sorted decides which p-value goes where.
        let sorted = t.find(&self.bounds(), Contents::POSITION, |head| matches!(head, Head::Order | Head::Rank));
        t.walk(&[self.bounds(), sorted].concat(), |part| {
            reached.insert(part);
            !matches!(t.head(part), Head::Test(_) | Head::Position(_))
        });
        let hypotheses: Vec<Term> = self.claims.iter().map(|claim| claim.hypothesis).collect();
        scope.events_near(&hypotheses).into_iter().take_while(|&at| at < self.history).find(|&at| {
            let event = &scope.theory.trace.history[at];
            let (EventKind::Test { test: carrier, .. } | EventKind::Reported { carrier, .. }) = event.kind;
            let bears_on = |claim: &Claim| {
                let scope = scope.assuming(t.and(&scope.theory.fixed_part(event.path)));
                let supports = |&h: &Term| scope.implies(h, claim.hypothesis) && scope.allows(h);
                scope.event_hypotheses(event).iter().any(supports) && !scope.proves(claim.hypothesis)
            };
            event.role.is_none() && !reached.contains(&carrier) && self.claims.iter().any(bears_on)
        })
    }
}

/// A hypothesis is a fixed condition with no statement in it.
fn is_hypothesis(scope: &Scope, term: Term) -> bool {
    let t = scope.theory.terms;
    scope.theory.is_fixed(term) && t.sort(term) == crate::term::Sort::Bool && !t.has(term, Contents::STATEMENT)
}

/// Disjunctions whose conjunction is the hypothesis.
pub fn clauses(t: &Terms, hypothesis: Term) -> Option<Vec<Term>> {
    let mut all = Vec::new();
    for part in t.conjuncts(hypothesis).into_iter().flat_map(|part| t.conjuncts(t.each_within(part).unwrap_or(part))) {
        let options = t.disjuncts(part);
        let mut product = vec![Term::FALSE];
        for &option in &options {
            let inner = if options.len() == 1 { vec![option] } else { clauses(t, option)? };
            if product.len() * inner.len() + all.len() > MAX_CLAUSES {
                return None;
            }
            product = product.iter().flat_map(|&a| inner.iter().map(move |&b| t.or(&[a, b]))).collect();
        }
        all.extend(product);
    }
    Some(all)
}

impl Terms {
    /// `min(1, p)` as `p`.
    pub fn uncapped(&self, term: Term) -> Term {
        if let (Head::Least, &[Term::ONE, inner]) = self.view(term) { inner } else { term }
    }

    /// The term where a condition is known to hold or to fail. Tests stay as they are in the history.
    pub(super) fn decided(&self, term: Term, condition: Term, holds: bool) -> Term {
        let atomic = |head: &Head| matches!(head, Head::Test(_) | Head::Returned(..) | Head::Opaque(_));
        let kept = self.find(&[term], Contents::VARIABLE, atomic).into_iter().map(|part| (part, part));
        self.substitute(term, &kept.chain([(condition, holds.into())]).collect::<Vec<_>>())
    }

    /// That the shares, each so many copies of the reciprocal of a factor, add up to at most 1.
    pub fn within_budget(&self, shares: &[(Term, Term)]) -> Term {
        let Some(&(_, common)) = shares.first() else { return Term::TRUE };
        if shares.iter().all(|share| share.1 == common) {
            return self.at_most(self.sum(&shares.iter().map(|share| share.0).collect::<Vec<_>>()), common);
        }
        let weights: Vec<Term> = shares.iter().map(|&(copies, factor)| self.divide(copies, factor)).collect();
        let positive = |&(copies, factor): &(Term, Term)| {
            self.or(&[self.equal(copies, Term::ZERO), self.less(Term::ZERO, factor)])
        };
        let mut conditions: Vec<Term> = shares.iter().map(positive).collect();
        conditions.push(self.at_most(self.sum(&weights), Term::ONE));
        self.and(&conditions)
    }
}
