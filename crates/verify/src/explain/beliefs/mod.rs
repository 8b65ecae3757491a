//! Findings about beliefs that do not follow.

mod by_hand;
mod claim;
mod family;
mod misreading;

use statproof_catalogue::{Control, Dependence, Procedure, Tail};
use statproof_logic::kernel::{Beliefs, Claim, Evidence, Promise};
use statproof_logic::term::{Contents, Fold, Head, Sort, Tabular, Term};
use statproof_logic::theory::{Answer, Calculus, Scope};
use statproof_logic::trace::Event;
use statproof_report::{Finding, Rule};

use super::forks;
use crate::context::Context;
use crate::search::{self, Candidate, Cause, Failure};

pub fn beliefs(context: &Context, Failure { beliefs, scope, cause }: &Failure) -> Finding {
    let Some(first) = beliefs.claims.first() else {
        return context.not_understood("this claim", &[], Default::default());
    };
    let finding = match *cause {
        Cause::NoBound | Cause::TooManyCases if let Some(finding) = by_hand::finding(context, beliefs, scope) => {
            finding
        }
        Cause::TooManyCases => {
            Finding::warning(Rule::Unsupported, first.span, "this claim has too many cases to check")
        }
        Cause::Dropped(event) => dropped(context, scope, &context.theory.trace.history[event], first),
        Cause::NoBound => {
            let alone = |claim: &Claim| {
                let positions =
                    [context.t.free_positions(claim.bound), context.t.free_positions(claim.hypothesis)].concat();
                Beliefs { claims: vec![*claim], ..beliefs.single(claim.hypothesis, claim.bound, &positions) }
            };
            let is_single = beliefs.promise == Promise::Belief;
            let invalid = beliefs.claims.iter().map(alone).find(|one| is_single || search::bound(one, scope).is_none());
            // A false discovery rate is a property of the whole list, so no one claim is to blame for a procedure.
            let is_adjusted =
                |claim: &Claim| matches!(context.t.head(context.t.uncapped(claim.bound)), Head::Adjusted(_));
            let invalid =
                invalid.filter(|one| beliefs.promise != Promise::FalseDiscovery || !is_adjusted(&one.claims[0]));
            let failed = if is_single { beliefs } else { invalid.as_ref().unwrap_or(beliefs) };
            let failed = Failed {
                context,
                beliefs: failed,
                scope,
                claim: failed.claims[0],
                events: context.events_in(&failed.bounds()),
            };
            failed.common().unwrap_or_else(|| if invalid.is_some() { failed.one_claim() } else { failed.family() })
        }
    };
    let other_rules = match context.theory.rules.calculus {
        _ if beliefs.promise != Promise::Belief || finding.rule == Rule::Unsupported => None,
        Calculus::Calibrated => (beliefs.is_published(scope) && *cause == Cause::NoBound).then_some(
            "StatWhy's published rules accept this (--calculus statwhy), but they do not bound the error rate",
        ),
        Calculus::StatWhy => search::bound(beliefs, scope).map(|_| "the calibrated rules, the default, accept this"),
    };
    other_rules.into_iter().fold(finding, Finding::note)
}

fn dropped(context: &Context, scope: &Scope, event: &Event, claim: &Claim) -> Finding {
    let tested = context.show(context.t.or(&scope.event_hypotheses(event)));
    Finding::error(
        Rule::DroppedTest,
        event.span,
        format!("this test of `{tested}` is run and then left out of the claim"),
    )
    .related(claim.span, "the claim")
    .note("a reader cannot tell whether it was left out because of what it showed")
    .fix(match context.language().uses_statwhy() {
        true => "count it, as in p1 +. p2, or remove it",
        false => "count it, as in 2 * min(p1, p2), or remove it, or mark it: #@ role exploratory",
    })
}

struct Failed<'a> {
    context: &'a Context<'a>,
    beliefs: &'a Beliefs,
    scope: &'a Scope<'a>,
    claim: Claim,
    /// The tests that reach the claimed p-values.
    events: Vec<&'a Event>,
}

impl Failed<'_> {
    fn error(&self, rule: Rule, message: String) -> Finding {
        let belief = self.context.t.statement(statproof_core::Word::Belief, &[self.claim.hypothesis, self.claim.bound]);
        let mut finding = Finding::error(rule, self.context.place_of(belief, self.claim.span), message);
        let mut spans: Vec<_> = self.events.iter().map(|event| (event.span, *event)).collect();
        spans.dedup_by_key(|(span, _)| *span);
        for (span, event) in spans.into_iter().take(4) {
            let times = self.events.iter().filter(|other| other.span == span).count();
            let label = match &self.scope.event_hypotheses(event)[..] {
                _ if !event.positions.is_empty() => "a test in each round".to_owned(),
                [hypothesis] if times == 1 => format!("tests {}", self.context.show(*hypothesis)),
                hypotheses => format!("{} tests", times * hypotheses.len()),
            };
            finding = finding.related(span, label);
        }
        finding
    }

    fn hypothesis(&self) -> String {
        self.context.show(self.claim.hypothesis)
    }

    fn evidence(&self, hypothesis: Term) -> Vec<Candidate> {
        let mut all = search::candidates(self.beliefs, self.scope, &Claim { hypothesis, ..self.claim });
        // Another tail of a test could have been used, but was not.
        let is_tail = |x: &Candidate| matches!(x.evidence, Evidence::Test { .. } | Evidence::Signed { .. });
        let is_two_sided = |x: &Candidate| matches!(x.evidence, Evidence::Test { tail: Tail::Both, .. });
        all.retain(|x| !is_tail(x) || x.member.term == x.anchor || is_two_sided(x));
        all
    }

    /// The causes that are the same for one claim and for a family.
    fn common(&self) -> Option<Finding> {
        let (context, t) = (self.context, self.context.t);
        let terms: Vec<Term> = self.beliefs.claims.iter().flat_map(|claim| [claim.bound, claim.hypothesis]).collect();
        let in_rounds =
            |event: &&Event| forks::spends(context, event, &terms).or_else(|| forks::stops_on(context, event));
        if let Some(finding) = self.events.iter().find_map(in_rounds) {
            return Some(finding);
        }
        let is_never_run =
            |test: Term| context.unit.record.quoted_tests.contains(&test) && context.theory.events_of(test).is_empty();
        if t.tests_in(&terms).into_iter().any(is_never_run) {
            let message = "the claim rests on a test that is written only in a clause, so the program never runs it";
            let finding = self.error(Rule::UntestedClaim, message.into());
            return Some(finding.fix("run the test in the code, keep its p-value in a variable, and claim that"));
        }
        if terms.iter().any(|&term| t.has(term, Contents::OPAQUE)) && self.rests_on_opaque(&terms) {
            return Some(context.not_understood("the claim", &terms, self.claim.span));
        }
        let counts = t.find(&[self.claim.hypothesis], Contents::POPULATION, |head| {
            matches!(head, Head::If | Head::Fold(Fold::Sum))
        });
        if counts.iter().any(|&count| t.sort(count) == Sort::Int) {
            return Some(context.not_understood("a claim about how many hypotheses hold", &[], self.claim.span));
        }
        let procedures = t.find(&terms, Contents::TEST, |head| matches!(head, Head::Adjusted(_) | Head::Combined(_)));
        procedures.into_iter().find_map(|output| {
            let (Head::Adjusted(procedure) | Head::Combined(procedure), &[inputs, ..]) = t.view(output) else {
                return None;
            };
            if !context.theory.is_fixed(t.length(inputs)) {
                if self.has_unseen_count(inputs) {
                    return Some(context.not_understood("that the number of p-values is fixed", &[], self.claim.span));
                }
                let finding =
                    self.error(Rule::Selection, format!("the data choose which p-values {} is given", procedure.title));
                return Some(finding.fix("give it the p-values of all the tests"));
            }
            let may_be_valid = Contents::TEST | Contents::RETURNED | Contents::OPAQUE;
            if context.theory.givens.is_empty() && t.items(inputs).is_none() && !t.has(inputs, may_be_valid) {
                let message = format!("{} needs valid p-values; nothing says that these are", procedure.title);
                let fix = "say what each is evidence for: all(pvalue(p, h) for p in ps)";
                return Some(self.error(Rule::MissingAssumption, message).fix(fix));
            }
            let applies =
                procedure.controls != Control::FalseDiscovery || self.beliefs.promise == Promise::FalseDiscovery;
            (applies && self.scope.dependence(inputs, procedure.dependence) != Answer::Yes)
                .then(|| self.unstated_dependence(procedure, inputs))
        })
    }

    /// Whether a loop that made these p-values runs over something whose length is not followed.
    fn has_unseen_count(&self, inputs: Term) -> bool {
        let t = self.context.t;
        let is_unseen = |all: Term| matches!(t.head(all), Head::Apply(_) | Head::Table(Tabular::Names));
        let mut counts = t.pieces(inputs).into_iter().flatten().flat_map(|piece| piece.positions).map(|at| t.count(at));
        counts.any(|count| !self.context.theory.is_fixed(count) && matches!(t.args(count), &[all] if is_unseen(all)))
    }

    fn unstated_dependence(&self, procedure: &Procedure, inputs: Term) -> Finding {
        let (context, t) = (self.context, self.context.t);
        let (needed, word) = match procedure.dependence {
            Dependence::Positive => ("independent or positively dependent", "positive_dependence"),
            _ => ("independent", "independent"),
        };
        let instead = match procedure.controls {
            Control::FalseDiscovery => "Benjamini-Yekutieli",
            Control::Familywise => "Holm",
            Control::Combined => "Bonferroni",
        };
        let message = format!("{} needs {needed} p-values; nothing says that these are", procedure.title);
        let finding = self
            .error(Rule::MissingAssumption, message)
            .note("p-values are independent where all their samples are, and no sample is used twice");
        let advice = format!("use {instead}, which needs nothing, or state");
        let samples: Vec<Term> = t.tests_in(&[inputs]).into_iter().flat_map(|test| t.samples(test)).copied().collect();
        if t.items(inputs).is_some() && samples.len() > 1 && self.scope.independent(&samples) == Answer::Open {
            let statement = t.statement(statproof_core::Word::Independent, &samples);
            context.stating_about(finding, &advice, statement, &context.show(statement))
        } else if t.has(inputs, Contents::TEST) {
            finding.fix(format!("{advice} of the list `ps` that it is given: #@ assume {word}(ps)"))
        } else {
            finding.fix(format!("{advice}: #@ assume {word}({})", context.show(inputs)))
        }
    }

    /// Whether anything not understood lies outside the samples that are assumed to be sound.
    fn rests_on_opaque(&self, terms: &[Term]) -> bool {
        let t = self.context.t;
        let mut found = false;
        t.walk(terms, |part| {
            let is_assumed = self.scope.facts_about(part).next().is_some()
                || self.context.theory.givens.iter().any(|x| x.term == part);
            found |= matches!(t.head(part), Head::Opaque(_)) && !is_assumed;
            t.has(part, Contents::OPAQUE)
                && !is_assumed
                && !matches!(
                    t.head(part),
                    Head::Test(_) | Head::Summary(_) | Head::Observation(_) | Head::Position(_) | Head::Length
                )
        });
        found
    }

    /// A claim whose arithmetic is beyond the built-in rules may still be right.
    fn too_hard(&self) -> Option<Finding> {
        let t = self.context.t;
        // A p-value that is claimed only where it is small itself is not adjusted by that.
        let is_raw = |&bound: &Term| {
            let (Head::If, &[small, p, Term::ONE]) = t.view(bound) else { return false };
            matches!(t.head(p), Head::PValue(..))
                && t.itemwise_leaves(small).iter().all(|&it| it == p || t.as_number(it).is_some())
        };
        let has_cases = |bound: &Term| t.has(*bound, Contents::IF) && !is_raw(bound);
        let mut is_hard = self.beliefs.claims.len() > 10 && self.beliefs.bounds().iter().any(has_cases);
        // Weights that are ratios of sizes add up only by arithmetic that is not linear.
        let ratios =
            t.find(&self.beliefs.bounds(), Contents::INPUT, |head| matches!(head, Head::Inverse | Head::Test(_)));
        let is_of_sizes = |&&x: &&Term| {
            *t.head(x) == Head::Inverse && !t.find(&[x], Contents::INPUT, |head| *head == Head::Length).is_empty()
        };
        is_hard |= ratios.iter().filter(is_of_sizes).count() > 1;
        t.walk(&self.beliefs.bounds(), |part| {
            let is_test = matches!(
                t.head(part),
                Head::Test(_) | Head::Summary(_) | Head::Length | Head::Returned(..) | Head::Observation(_)
            );
            let is_given = self.context.theory.givens.iter().any(|given| given.term == part);
            let is_unmodelled = matches!(
                t.head(part),
                Head::Apply(_) | Head::Math(_) | Head::Power | Head::Index | Head::Field(_) | Head::Quotient(_)
            );
            let is_unmodelled = is_unmodelled || matches!(t.head(part), Head::Fold(Fold::Greatest | Fold::Sum));
            let matters = t.has(part, Contents::TEST | Contents::RETURNED)
                || self.context.theory.is_fixed(part)
                || self.events.is_empty() && matches!(t.head(part), Head::Apply(_));
            is_hard |= is_unmodelled && matters && !is_given;
            let is_on_labels = *t.head(part) == Head::Equal && self.context.theory.is_fixed(part);
            !is_test && !is_given && !is_unmodelled && !is_on_labels
        });
        (is_hard || t.exhausted()).then(|| {
            let what = format!("that `{}` is a valid p-value", self.context.show(self.claim.bound));
            self.context.not_understood(&what, &[], self.claim.span)
        })
    }
}
