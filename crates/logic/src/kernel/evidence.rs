//! The terms that are valid to begin with.

use statproof_catalogue::{Control, Dependence, Tail};

use super::belief::{Proof, Refusal, ensure};
use super::goals::Beliefs;
use crate::term::{Head, Study, Term, Terms};
use crate::theory::{Answer, Scope};
use crate::trace::EventKind;

#[derive(Clone, Debug)]
pub enum Evidence {
    /// A p-value of a test in the history; for a symmetric statistic, of any of its tails.
    Test { test: Term, tail: Tail, comparison: usize },
    /// Twice a one-sided p-value: a two-sided test, read with the sign of its statistic.
    Signed { test: Term, tail: Tail },
    /// What a confidence limit says of a margin. Those of one limit are valid together, whatever their margins, and
    /// so are those of one family of simultaneous limits.
    Interval { test: Term, tail: Tail, margin: Term, family: Option<Term> },
    /// The level of a group-sequential boundary where it is crossed, and else 1. For each planned look, the p-value
    /// of one test and its threshold.
    Boundary(Vec<(Term, Term)>),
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
    /// The evidence whose term is this p-value.
    pub fn of(t: &Terms, p: Term) -> Option<Self> {
        match t.view(p) {
            (&Head::PValue(tail, at), &[test]) => Some(Self::Test { test, tail, comparison: at as usize }),
            (&Head::Study(Study::Inverted(tail)), &[test, margin, ref family @ ..]) => {
                Some(Self::Interval { test, tail, margin, family: family.first().copied() })
            }
            _ => None,
        }
    }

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
            Self::Interval { test, tail, margin, family } => {
                let is_run = |test| tails_run(scope, beliefs, test).iter().any(|&run| run == tail || run == Tail::Both);
                ensure(match family {
                    Some(family) => t.tests_in(&[family]).into_iter().all(is_run),
                    None => is_run(test) && t.has_interval(test),
                })?;
                ensure(tail != Tail::Both && theory.is_fixed(margin))?;
                let term = t.study(Study::Inverted(tail), &[&[test, margin], family.as_slice()].concat());
                let hypothesis = scope.hypotheses(t.with_null(test, margin), tail)[0];
                Ok(Member { term, hypothesis, block: family.unwrap_or_else(|| t.p_value(test, tail, 0)) })
            }
            Self::Boundary(ref looks) => {
                let level = scope.boundary_level(looks).ok_or(Refusal::Invalid)?;
                let at_look = |&(p, _): &(Term, Term)| Self::of(t, p).ok_or(Refusal::Invalid)?.member(scope, beliefs);
                let signed = |&(p, _): &(Term, Term)| match t.view(p) {
                    (&Head::PValue(tail, _), &[test]) => Self::Signed { test, tail }.member(scope, beliefs),
                    _ => Err(Refusal::Invalid),
                };
                // A direction that was not planned pays for the other one too.
                let (members, level) = match looks.iter().map(at_look).collect::<Result<Vec<_>, _>>() {
                    Ok(members) => (members, level),
                    Err(_) => (looks.iter().map(signed).collect::<Result<_, _>>()?, t.add(level, level)),
                };
                ensure(members.iter().all(|member| member.hypothesis == members[0].hypothesis))?;
                let crossed =
                    t.or(&looks.iter().map(|&(p, threshold)| scope.crossed(p, threshold)).collect::<Vec<_>>());
                let term = t.choose(crossed, level, Term::ONE);
                Ok(Member { term, hypothesis: members[0].hypothesis, block: term })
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
                    // Where all inputs must be valid for one hypothesis, it may not vary with them.
                    let varies =
                        || t.free_positions(hypothesis).iter().any(|position| input.positions.contains(position));
                    ensure(theory.is_fixed(input.guard) && (procedure.controls == Control::Familywise || !varies()))?;
                    valid(hypothesis, input.value, &input.positions, proof)?;
                }
                let is_combined = procedure.controls == Control::Combined;
                ensure(!is_combined || t.args(output)[1..].iter().all(|&weights| theory.is_fixed(weights)))?;
                let block = if is_combined { output } else { t.make(Head::Combined(procedure), &[list]) };
                Ok(Member { term: output, hypothesis, block })
            }
            Self::Sidak { family, power, ref chosen, hypothesis } => {
                let all = t.pieces(family).ok_or(Refusal::Invalid)?;
                ensure(
                    !chosen.is_empty()
                        && all.iter().all(|p| p.guard == Term::TRUE)
                        && theory.is_fixed(t.length(family)),
                )?;
                ensure(theory.is_fixed(power) && scope.proves(t.at_most(t.length(family), power)))?;
                ensure(scope.dependence(family, Dependence::Independent) == Answer::Yes)?;
                for (p, proof) in chosen {
                    ensure(scope.proves(t.at_most(*p, Term::ONE)))?;
                    let own = all.iter().find(|own| own.value == *p).ok_or(Refusal::Invalid)?;
                    valid(hypothesis, *p, &own.positions, proof)?;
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
