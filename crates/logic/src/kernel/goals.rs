//! Splits a trace into the goals that must each be proved.

use statproof_catalogue::{Need, Tail};
use statproof_core::{Span, Word};

use crate::term::{Contents, Head, Piece, Tabular, Term};
use crate::theory::{Calculus, Requirement, Scope, Theory};
use crate::trace::{EventKind, Obligation, ObligationKind};

/// Nested choices between hypotheses that are followed for one p-value.
const MAX_CHOICES: usize = 6;

#[derive(Clone, Debug)]
pub enum Goal {
    Requirement { event: usize, requirement: Requirement },
    Condition { obligation: usize, term: Term, path: Term },
    Beliefs(Beliefs),
}

/// Claims that share one error rate.
#[derive(Clone, Debug)]
pub struct Beliefs {
    pub promise: Promise,
    pub claims: Vec<Claim>,
    /// Fixed conditions that hold wherever the claims are made.
    pub case: Term,
    /// Positions for each value of which the claims are made anew. For any other position they are made once.
    pub within: Vec<Term>,
    /// How many facts and events came before.
    pub facts: usize,
    pub history: usize,
    /// Whether the claims are conclusions, and not p-values that are handed on.
    pub is_reported: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    Belief,
    /// Beliefs asserted under conditions that depend on the data.
    Decisions,
    Familywise,
    FalseDiscovery,
}

#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub hypothesis: Term,
    /// The claimed p-value, and 1 where the claim is not made.
    pub bound: Term,
    pub span: Span,
}

impl Beliefs {
    pub fn scope<'a>(&self, theory: &'a Theory<'a>) -> Scope<'a> {
        theory.before_data(self.case, self.facts)
    }

    /// One belief, made in the same place.
    pub fn single(&self, hypothesis: Term, bound: Term, within: &[Term]) -> Self {
        let claims = vec![Claim { hypothesis, bound, span: self.claims.first().map_or(Span::default(), |x| x.span) }];
        Self { promise: Promise::Belief, claims, within: [&self.within, within].concat(), ..*self }
    }

    pub fn bounds(&self) -> Vec<Term> {
        self.claims.iter().map(|claim| claim.bound).collect()
    }
}

/// Past the limit of work the list is cut short, and `Checker::finish` accepts nothing.
pub fn goals(theory: &Theory) -> Vec<Goal> {
    let trace = theory.trace;
    let mut splitter =
        Splitter { theory, goals: Vec::new(), decisions: None, only_discoveries: None, passed_on: Vec::new() };
    for (at, event) in trace.history.iter().enumerate().take_while(|_| !theory.terms.exhausted()) {
        if let (EventKind::Test { test, tail }, None) = (&event.kind, event.role) {
            // A StatWhy command brings its prior beliefs, and all of upstream's requirements, as obligations.
            let is_command =
                theory.rules.published_reading && theory.terms.parts_of(*test).populations != Term::NOTHING;
            if is_command && theory.rules.calculus == Calculus::StatWhy {
                continue;
            }
            let tail = if is_command && !theory.terms.entry(*test).needs.contains(&Need::Monotone) {
                Tail::Both
            } else {
                *tail
            };
            let requirements = theory.before_data(event.path, trace.facts.len()).requirements(*test, tail);
            splitter
                .goals
                .extend(requirements.into_iter().map(|requirement| Goal::Requirement { event: at, requirement }));
        }
    }
    for (at, obligation) in trace.obligations.iter().enumerate().take_while(|_| !theory.terms.exhausted()) {
        let whole = Piece { positions: obligation.positions[..].into(), guard: Term::TRUE, value: obligation.goal };
        splitter.split(at, obligation, whole);
    }
    // Such a family has spent the whole error rate, so it must be the only claim that the data choose.
    let is_alone = splitter.decisions.is_none()
        && matches!(splitter.passed_on[..], [only] if trace.obligations[only].positions.is_empty());
    for &obligation in splitter.passed_on.iter().filter(|_| !is_alone) {
        let term = theory.terms.make(Head::Fixed, &[trace.obligations[obligation].path]);
        splitter.goals.push(Goal::Condition { obligation, term, path: Term::TRUE });
    }
    splitter.goals.extend(splitter.only_discoveries.or(splitter.decisions).map(Goal::Beliefs));
    splitter.goals
}

struct Splitter<'a> {
    theory: &'a Theory<'a>,
    goals: Vec<Goal>,
    decisions: Option<Beliefs>,
    /// An `fdr` that is the one claim that the data choose to make. With any other, it is judged as `familywise`.
    only_discoveries: Option<Beliefs>,
    /// The obligations that claim a callee's whole family where the data choose to.
    passed_on: Vec<usize>,
}

impl Splitter<'_> {
    fn split(&mut self, at: usize, obligation: &Obligation, goal: Piece) {
        let t = self.theory.terms;
        let path = t.and(&[obligation.path, goal.guard]);
        for term in t.conjuncts(goal.value) {
            if let Some(beliefs) = self.beliefs(obligation, &goal, term) {
                self.add(obligation, &goal, beliefs);
            } else if let Some(parts) = t.has(term, Contents::STATEMENT).then(|| t.guarded_parts(term)).flatten() {
                for part in parts {
                    let positions = goal.positions.iter().chain(&part.positions).copied().collect();
                    let guard = t.and(&[goal.guard, part.guard]);
                    self.split(at, obligation, Piece { positions, guard, value: part.value });
                }
            } else {
                let path = t.and(&[t.in_range(&goal.positions), path]);
                // Each of two samples may be sound, and the one that the data pick is not.
                let is_picked = matches!(t.head(term), Head::Statement(_)) && !self.theory.is_fixed(goal.guard);
                let term = if is_picked && !matches!(t.head(term), Head::Statement(Word::Known)) {
                    t.make(Head::Fixed, &[goal.guard])
                } else {
                    term
                };
                self.goals.push(Goal::Condition { obligation: at, term, path });
                if let (Head::Statement(Word::Familywise | Word::Fdr), args) = t.view(term) {
                    self.pass_on(at, obligation, &goal, args);
                }
                // A caller may cut a slice from a sample that it is given.
                if obligation.kind == ObligationKind::Postcondition && *t.head(term) == Head::Statement(Word::Sampled) {
                    let term = t.make(Head::Fixed, &[t.tabular(Tabular::Order, &t.args(term)[..1])]);
                    self.goals.push(Goal::Condition { obligation: at, term, path });
                }
            }
        }
    }

    /// A family that is claimed as a callee gave it. Its bound is the callee's, and no other test may be dropped.
    fn pass_on(&mut self, at: usize, obligation: &Obligation, goal: &Piece, args: &[Term]) {
        let t = self.theory.terms;
        if self.is_chosen(obligation) {
            self.passed_on.push(at);
        }
        if let Some(mut beliefs) = self.beliefs(obligation, goal, t.statement(Word::Familywise, args)) {
            beliefs.claims.iter_mut().for_each(|claim| claim.bound = t.greatest(&[Term::ONE, claim.bound]));
            self.goals.push(Goal::Beliefs(beliefs));
        }
    }

    fn beliefs(&self, obligation: &Obligation, goal: &Piece, term: Term) -> Option<Beliefs> {
        let t = self.theory.terms;
        let (Head::Statement(word), args) = t.view(term) else { return None };
        let path = t.and(&[obligation.path, goal.guard]);
        let scope = self.theory.before_data(path, obligation.facts);
        let alone = |value| Piece { value, guard: Term::TRUE, positions: Default::default() };
        let (promise, pairs) = match (word, args) {
            (Word::Belief, &[hypothesis, p]) | (Word::PValue, &[p, hypothesis]) => {
                (Promise::Belief, vec![(hypothesis, alone(p))])
            }
            (Word::Familywise, _) => (Promise::Familywise, family(&scope, args)?),
            (Word::Fdr, _) if scope.facts_about(term).next().is_none() => {
                (Promise::FalseDiscovery, family(&scope, args)?)
            }
            _ => return None,
        };
        let chance: Vec<Term> = t.conjuncts(path).into_iter().filter(|part| !scope.assumed.contains(part)).collect();
        // Leaving out some discoveries can raise the false discovery rate; leaving out all of them cannot.
        let made = if promise == Promise::FalseDiscovery { Term::TRUE } else { t.and(&chance) };
        let claim = |(hypothesis, p): (Term, Piece)| Claim {
            hypothesis,
            bound: t.choose(t.and(&[made, p.guard]), p.value, Term::ONE),
            span: obligation.span,
        };
        let (claims, case) = (pairs.into_iter().map(claim).collect(), t.and(&scope.assumed));
        let within = goal.positions.to_vec();
        let is_reported = *word != Word::PValue || !matches!(obligation.kind, ObligationKind::Precondition(..));
        Some(Beliefs {
            promise,
            claims,
            case,
            within,
            facts: obligation.facts,
            history: obligation.history,
            is_reported,
        })
    }

    /// Whether the data choose to make a claim.
    fn is_chosen(&self, obligation: &Obligation) -> bool {
        // Where one claim is followed by an exit, the path to a later one is a choice between them.
        let is_alternative =
            obligation.kind == ObligationKind::Claim && (self.decisions.is_some() || !self.passed_on.is_empty());
        (!obligation.incidental || is_alternative) && !self.theory.is_fixed(obligation.path)
    }

    /// Claims that the data choose to make are judged together.
    fn add(&mut self, obligation: &Obligation, goal: &Piece, beliefs: Beliefs) {
        let (theory, t) = (self.theory, self.theory.terms);

        let is_chosen = !theory.is_fixed(goal.guard) || self.is_chosen(obligation);
        if !is_chosen || theory.rules.calculus == Calculus::StatWhy {
            return self.goals.push(Goal::Beliefs(beliefs));
        }
        let made = match beliefs.promise {
            Promise::FalseDiscovery => t.and(&[obligation.path, goal.guard]),
            _ => beliefs.case,
        };
        let is_only =
            self.decisions.is_none() && beliefs.promise == Promise::FalseDiscovery && beliefs.within.is_empty();
        self.only_discoveries = is_only.then(|| beliefs.clone());
        let none = Beliefs {
            promise: Promise::Decisions,
            claims: Vec::new(),
            case: Term::TRUE,
            within: Vec::new(),
            ..beliefs
        };
        let all = self.decisions.get_or_insert(none);
        let in_case = |claim: &Claim| Claim { bound: t.choose(made, claim.bound, Term::ONE), ..*claim };
        all.is_reported |= beliefs.is_reported;
        all.claims.extend(beliefs.claims.iter().map(in_case));
        (all.facts, all.history) = (all.facts.max(beliefs.facts), all.history.max(beliefs.history));
    }
}

/// The hypotheses and p-values of `familywise` or `fdr`; with one argument, the hypotheses behind the p-values.
fn family(scope: &Scope, args: &[Term]) -> Option<Vec<(Term, Piece)>> {
    let t = scope.theory.terms;
    match *args {
        [hypotheses, ps] => t.aligned(hypotheses, ps),
        [ps] => {
            let own = |p: Piece| in_each_case(scope, scope.hypothesis_behind(p.value), p, MAX_CHOICES);
            Some(t.pieces(ps)?.into_iter().flat_map(own).collect())
        }
        _ => None,
    }
}

/// Where the data choose whose p-value stands in a place, each of them is claimed where it does.
fn in_each_case(scope: &Scope, hypothesis: Term, p: Piece, choices: usize) -> Vec<(Term, Piece)> {
    let t = scope.theory.terms;
    let choice = t.find(&[hypothesis], Contents::IF, |head| *head == Head::If).into_iter();
    let mut conditions = choice.map(|choice| t.args(choice)[0]).filter(|&x| !scope.theory.is_fixed(x));
    let Some(condition) = conditions.find(|&x| t.has(x, Contents::TEST | Contents::RETURNED) && choices > 0) else {
        return vec![(hypothesis, p)];
    };
    let case = |holds: bool| {
        let guard = t.and(&[p.guard, if holds { condition } else { t.not(condition) }]);
        let p = Piece { guard, value: t.decided(p.value, condition, holds), ..p.clone() };
        in_each_case(scope, t.decided(hypothesis, condition, holds), p, choices - 1)
    };
    [true, false].into_iter().flat_map(case).collect()
}
