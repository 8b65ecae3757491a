//! Presents a proof: a row of the table of claims, and a tree from assumptions through tests and rules to the belief.

use statproof_catalogue::Tail;
use statproof_logic::arithmetic::smtlib;
use statproof_logic::kernel::{Beliefs, Claim, Evidence, Promise, Proof, Use, side_condition};
use statproof_logic::term::{Contents, Head, Term};
use statproof_logic::theory::Scope;
use statproof_logic::trace::EventKind;
use statproof_report::{ClaimReport, Step};

use crate::context::Context;
use crate::show::in_words;

pub fn report(context: &Context, beliefs: &Beliefs, proof: Option<&Proof>) -> ClaimReport {
    let t = context.t;
    let scope = beliefs.scope(context.theory);
    let events = context.events_in(&beliefs.bounds());
    let title = |kind: &EventKind, callee: &str| match kind {
        EventKind::Test { test, .. } => t.entry(*test).title.to_owned(),
        EventKind::Reported { .. } => format!("the tests of `{callee}`"),
    };
    let mut tests: Vec<String> = events.iter().map(|event| title(&event.kind, &event.callee)).collect();
    tests.sort();
    tests.dedup();
    let family = match events.iter().map(|event| scope.event_hypotheses(event).len().max(1)).sum() {
        _ if events.iter().any(|event| !event.positions.is_empty()) => "every test of a loop".to_owned(),
        1 => "1 test".to_owned(),
        size => format!("{size} tests"),
    };
    let mut presenter = Presenter { context, adjustments: Vec::new(), side_conditions: Vec::new() };
    let derivation = proof.map(|proof| presenter.step(beliefs, &scope, proof));
    let Presenter { mut adjustments, side_conditions, .. } = presenter;
    adjustments.sort();
    adjustments.dedup();
    let adjustment = if adjustments.is_empty() { "none".to_owned() } else { in_words(adjustments) };
    let span = beliefs.claims.first().map(|claim| claim.span).unwrap_or_default();
    let claim = if context.unit.has_contract
        && !context.language().uses_statwhy()
        && beliefs.claims.len() > 1
        && beliefs.promise != Promise::Decisions
    {
        context.quote(span)
    } else {
        conclusion(context, beliefs)
    };
    ClaimReport { claim, span, tests, family, adjustment, derivation, side_conditions }
}

fn conclusion(context: &Context, beliefs: &Beliefs) -> String {
    let list = |part: fn(&Claim) -> Term| {
        context.show(
            context
                .t
                .sequence(statproof_core::SequenceKind::List, &beliefs.claims.iter().map(part).collect::<Vec<_>>()),
        )
    };
    match (beliefs.promise, &beliefs.claims[..]) {
        (Promise::Belief | Promise::Decisions, [claim]) => belief(context, claim.hypothesis, claim.bound),
        (Promise::FalseDiscovery, _) => format!("fdr({}, {})", list(|x| x.hypothesis), list(|x| x.bound)),
        _ => format!("familywise({}, {})", list(|x| x.hypothesis), list(|x| x.bound)),
    }
}

fn belief(context: &Context, hypothesis: Term, p: Term) -> String {
    context.show_belief(hypothesis, &context.show(p))
}

fn step(rule: &str, conclusion: String, premises: Vec<Step>) -> Step {
    Step { rule: rule.to_owned(), conclusion, span: None, premises }
}

struct Presenter<'a> {
    context: &'a Context<'a>,
    adjustments: Vec<String>,
    side_conditions: Vec<String>,
}

impl Presenter<'_> {
    fn step(&mut self, beliefs: &Beliefs, scope: &Scope, proof: &Proof) -> Step {
        let (context, t) = (self.context, self.context.t);
        let mut each = |parts: Option<Vec<Beliefs>>, proofs: &[Proof]| -> Vec<Step> {
            parts.iter().flatten().zip(proofs).map(|(part, proof)| self.step(part, scope, proof)).collect()
        };
        let (rule, premises) = match proof {
            Proof::Clauses(proofs) => ("and", each(beliefs.clauses(t), proofs)),
            Proof::Closure(proofs) => ("closure", each(beliefs.subsets(t), proofs)),
            Proof::Discoveries(proofs) => ("procedure", each(beliefs.procedure_inputs(scope), proofs)),
            Proof::Stepwise(correction, steps, proof) => {
                let known = beliefs.of_procedure(scope, *correction, steps);
                ("stepwise", each(known.map(|known| vec![known]), std::slice::from_ref(proof)))
            }
            Proof::Cases(condition, proofs) => {
                let case = |(holds, proof): (bool, &Proof)| {
                    let (beliefs, scope) = beliefs.in_case(scope, *condition, holds)?;
                    let condition = context.show(if holds { *condition } else { t.not(*condition) });
                    Some(step("case", format!("where {condition}"), vec![self.step(&beliefs, &scope, proof)]))
                };
                ("cases", [true, false].into_iter().zip(proofs.iter()).filter_map(case).collect())
            }
            Proof::Published => {
                let composed = beliefs
                    .claims
                    .iter()
                    .filter_map(|claim| Some((claim, beliefs.published(scope, claim.hypothesis)?)));
                let composed: Vec<Term> =
                    composed.map(|(claim, p)| self.side_condition(scope, claim.bound, &[p])).collect();
                let ps = t.find(&composed, Contents::TEST, |head| matches!(head, Head::PValue(..)));
                ("published composition", ps.into_iter().filter_map(|p| self.test(scope, p)).collect())
            }
            Proof::Union(uses) => {
                let mut steps: Vec<Step> = beliefs
                    .claims
                    .iter()
                    .zip(uses)
                    .map(|(claim, uses)| self.union(beliefs, scope, claim, uses))
                    .collect();
                if beliefs.promise == Promise::Belief && steps.len() == 1 {
                    return steps.remove(0);
                }
                ("family", steps)
            }
        };
        self.adjustments.extend(match proof {
            Proof::Clauses(_) => Some("intersection-union".to_owned()),
            Proof::Closure(_) => Some("closed testing".to_owned()),
            Proof::Discoveries(_) => t
                .find(&beliefs.bounds(), Contents::TEST, |head| matches!(head, Head::Adjusted(_)))
                .first()
                .map(|&x| self.title(x)),
            _ => None,
        });
        Step {
            span: beliefs.claims.first().map(|claim| claim.span),
            ..step(rule, conclusion(context, beliefs), premises)
        }
    }

    fn title(&self, output: Term) -> String {
        match self.context.t.head(output) {
            Head::Adjusted(procedure) | Head::Combined(procedure) => procedure.title.to_owned(),
            _ => "Šidák's correction".to_owned(),
        }
    }

    /// Keeps the script that confirms a side condition, and gives its floors.
    fn side_condition(&mut self, scope: &Scope, bound: Term, floors: &[Term]) -> Term {
        let t = self.context.t;
        // A minimum over a list of unknown length is opened by the kernel, not by arithmetic.
        if t.find(&[bound], Contents::POSITION, |head| matches!(head, Head::Fold(_))).is_empty() {
            self.script(scope, &side_condition(t, bound, floors));
        }
        t.tuple(floors)
    }

    fn script(&mut self, scope: &Scope, assertions: &[Term]) {
        let script = smtlib(self.context.t, &scope.with_facts(assertions), &|term| self.context.show(term));
        self.side_conditions.extend((!self.side_conditions.contains(&script)).then_some(script));
    }

    fn union(&mut self, beliefs: &Beliefs, scope: &Scope, claim: &Claim, uses: &[Use]) -> Step {
        let (context, t) = (self.context, self.context.t);
        let (mut premises, mut floors) = (Vec::new(), Vec::new());
        for Use { evidence, factor } in uses {
            let Ok(member) = evidence.member(scope, beliefs) else { continue };
            let shown = belief(context, member.hypothesis, member.term);
            let mut inputs = |pairs: &mut dyn Iterator<Item = (Term, &[Term], &Proof)>| {
                pairs
                    .map(|(p, within, proof)| self.step(&beliefs.single(member.hypothesis, p, within), scope, proof))
                    .collect()
            };
            let mut premise = match evidence {
                Evidence::Test { .. } => {
                    self.test(scope, member.term).unwrap_or_else(|| step("test", shown, Vec::new()))
                }
                Evidence::Signed { .. } => step("sign", shown, self.test(scope, member.block).into_iter().collect()),
                Evidence::Interval { .. } => {
                    step("interval", shown, self.test(scope, member.block).into_iter().collect())
                }
                Evidence::Boundary(looks) => {
                    let test = |look: &(Term, Term)| self.test(scope, t.p_value(t.args(look.0)[0], Tail::Both, 0));
                    step("boundary", shown, looks.iter().filter_map(test).collect())
                }
                Evidence::Given(at) => {
                    let fact = &context.theory.trace.facts[context.theory.givens[*at].fact];
                    let rule = if fact.basis == statproof_logic::trace::Basis::Derived { "call" } else { "assumption" };
                    Step { span: Some(fact.span), ..step(rule, shown, Vec::new()) }
                }
                Evidence::Procedure { output, inputs: proofs, .. } => {
                    let pieces = t
                        .adjusted_input(*output)
                        .map(|input| vec![input])
                        .or_else(|| t.pieces(t.args(*output)[0]))
                        .unwrap_or_default();
                    step(
                        "procedure",
                        shown,
                        inputs(&mut pieces.iter().zip(proofs).map(|(x, proof)| (x.value, &x.positions[..], proof))),
                    )
                }
                Evidence::Sidak { chosen, .. } => {
                    step("procedure", shown, inputs(&mut chosen.iter().map(|(p, proof)| (*p, &[][..], proof))))
                }
            };
            self.adjustments.extend(match evidence {
                Evidence::Procedure { .. } | Evidence::Sidak { .. } => Some(self.title(member.term)),
                Evidence::Boundary(_) => Some("a group-sequential boundary".to_owned()),
                Evidence::Test { test, tail, .. } if scope.hypotheses(*test, *tail).len() > 1 => {
                    Some("built into the test".to_owned())
                }
                _ => None,
            });
            self.adjustments.extend((*factor != Term::ONE).then(|| "Bonferroni".to_owned()));
            if member.hypothesis != claim.hypothesis && uses.len() == 1 {
                premise = step("weaken", belief(context, claim.hypothesis, member.term), vec![premise]);
            }
            if member.hypothesis != claim.hypothesis {
                self.script(scope, &[member.hypothesis, t.not(claim.hypothesis)]);
            }
            floors.push(t.multiply(*factor, member.term));
            premises.push(premise);
        }
        if !uses.is_empty() {
            self.side_condition(scope, claim.bound, &floors);
        }
        let rule = match &floors[..] {
            [] => "trivial",
            [only] if *only == claim.bound && uses[0].factor == Term::ONE => return premises.remove(0),
            [_] if uses[0].factor == Term::ONE => "at least",
            _ => "or",
        };
        Step { span: Some(claim.span), ..step(rule, belief(context, claim.hypothesis, claim.bound), premises) }
    }

    /// A test's p-value, from the requirements of the test.
    fn test(&self, scope: &Scope, p: Term) -> Option<Step> {
        let (context, t) = (self.context, self.context.t);
        let (Head::PValue(tail, at), &[test]) = t.view(p) else { return None };
        let event = &context.theory.trace.history[*context.theory.events_of(test).first()?];
        let sources = scope.sources(test);
        let requirements =
            scope.requirements(test, if let EventKind::Test { tail, .. } = event.kind { tail } else { *tail });
        let stated =
            requirements.iter().filter(|x| x.term != Term::TRUE && *t.head(x.term) != Head::Fixed).map(|requirement| {
                let holds = |&part: &Term| scope.establish(part) == statproof_logic::theory::Answer::Yes;
                let term = t.disjuncts(requirement.term).into_iter().find(holds).unwrap_or(requirement.term);
                let span = scope.facts_about(term).next().map(|fact| context.theory.trace.facts[fact].span);
                Step {
                    span,
                    ..step(
                        if span.is_some() { "assumption" } else { "follows" },
                        context.show_about(term, &sources),
                        Vec::new(),
                    )
                }
            });
        let conclusion =
            format!("{}: {}", t.entry(test).title, belief(context, scope.hypotheses(test, *tail)[*at as usize], p));
        Some(Step { span: Some(event.span), ..step("test", conclusion, stated.collect()) })
    }
}
