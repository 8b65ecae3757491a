//! The terms that are valid to begin with.

use statproof_catalogue::{Control, Dependence, Tail};

use super::belief::{Proof, Refusal, ensure};
use super::goals::Beliefs;
use crate::term::{Head, Term};
use crate::theory::{Answer, Scope};
use crate::trace::EventKind;

#[derive(Clone, Debug)]
pub enum Evidence {
    /// A p-value of a test in the history; for a symmetric statistic, of any of its tails.
    Test { test: Term, tail: Tail, comparison: usize },
    /// Twice a one-sided p-value: a two-sided test, read with the sign of its statistic.
    Signed { test: Term, tail: Tail },
    /// By its number in the theory's givens.
    Given(usize),
    /// The output of a procedure that controls the familywise error rate, or that combines p-values, with proofs
    /// that the inputs it rests on are valid for the hypothesis.
    Procedure { output: Term, hypothesis: Term, inputs: Vec<Proof> },
    /// `1 - (1 - min(chosen)) ** power`, where the chosen are among at most `power` independent p-values.
    Sidak { family: Term, power: Term, chosen: Vec<(Term, Proof)>, hypothesis: Term },
}

/// A term that is valid for a hypothesis. The members of one block are valid together, as a family.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub term: Term,
    pub hypothesis: Term,
    pub block: Term,
}

impl Evidence {
    pub fn member(&self, scope: &Scope, beliefs: &Beliefs) -> Result<Member, Refusal> {
        let (theory, t) = (scope.theory, scope.theory.terms);
        let valid = |hypothesis, input, positions: &[Term], proof| {
            beliefs.single(hypothesis, input, positions).check_bound(scope, proof)
        };
        match *self {
            Self::Test { test, tail, comparison } => {
                let hypothesis = *scope.hypotheses(test, tail).get(comparison).ok_or(Refusal::Invalid)?;
                let derivable = || {
                    t.entry(test).symmetric
                        && (tail == Tail::Both
                            || scope.establish(scope.one_sided(test, tail, comparison)) == Answer::Yes)
                };
                let tails = tails_run(scope, beliefs, test);
                ensure(tails.contains(&tail) || !tails.is_empty() && derivable())?;
                Ok(Member { term: t.p_value(test, tail, comparison), hypothesis, block: t.p_value(test, tail, 0) })
            }
            Self::Signed { test, tail } => {
                let &[hypothesis] = &scope.hypotheses(test, tail)[..] else { return Err(Refusal::Invalid) };
                ensure(t.entry(test).symmetric && !tails_run(scope, beliefs, test).is_empty())?;
                let term = t.multiply(t.int(2), t.p_value(test, tail, 0));
                Ok(Member { term, hypothesis, block: t.p_value(test, Tail::Both, 0) })
            }
            Self::Given(at) => {
                let given = theory.givens.get(at).filter(|given| given.fact < beliefs.facts).ok_or(Refusal::Invalid)?;
                ensure(theory.is_fixed(given.hypothesis))?;
                Ok(Member { term: given.term, hypothesis: given.hypothesis, block: given.block })
            }
            Self::Procedure { output, hypothesis, ref inputs } => {
                let (procedure, list, needed) = match t.view(output) {
                    (Head::Adjusted(procedure), &[list, ..]) if procedure.controls == Control::Familywise => {
                        (procedure, list, t.adjusted_input(output).map(|input| vec![input]))
                    }
                    // Where every hypothesis is false, any discovery makes the share of false ones 1.
                    (Head::Adjusted(procedure) | Head::Combined(procedure), &[list, ..]) => {
                        (procedure, list, t.pieces(list))
                    }
                    _ => return Err(Refusal::Invalid),
                };
                let needed = needed.filter(|needed| needed.len() == inputs.len()).ok_or(Refusal::Invalid)?;
                ensure(theory.is_fixed(t.length(list)) && scope.dependence(list, procedure.dependence) == Answer::Yes)?;
                for (input, proof) in needed.iter().zip(inputs) {
                    ensure(theory.is_fixed(input.guard))?;
                    valid(hypothesis, input.value, &input.positions, proof)?;
                }
                Ok(Member { term: output, hypothesis, block: t.make(Head::Combined(procedure), &[list]) })
            }
            Self::Sidak { family, power, ref chosen, hypothesis } => {
                let all = t.items(family).ok_or(Refusal::Invalid)?;
                ensure(!chosen.is_empty() && chosen.iter().all(|(p, _)| all.contains(p)))?;
                ensure(theory.is_fixed(power) && scope.proves(t.at_most(t.length(family), power)))?;
                ensure(scope.dependence(family, Dependence::Independent) == Answer::Yes)?;
                for (p, proof) in chosen {
                    ensure(scope.proves(t.at_most(*p, Term::ONE)))?;
                    valid(hypothesis, *p, &[], proof)?;
                }
                let least = t.least(&chosen.iter().map(|(p, _)| *p).collect::<Vec<_>>());
                let term = t.subtract(Term::ONE, t.power(t.subtract(Term::ONE, least), power));
                Ok(Member { term, hypothesis, block: t.tuple(&[family, power]) })
            }
        }
    }
}

/// The tails with which a test was run before the claims, outside any role.
fn tails_run(scope: &Scope, beliefs: &Beliefs, test: Term) -> Vec<Tail> {
    let earlier = scope.theory.events_of(test).iter().filter(|&&at| at < beliefs.history);
    let events = earlier.map(|&at| &scope.theory.trace.history[at]).filter(|event| event.role.is_none());
    events.filter_map(|event| if let EventKind::Test { tail, .. } = event.kind { Some(tail) } else { None }).collect()
}
