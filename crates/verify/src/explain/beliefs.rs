//! Findings about beliefs that do not follow.

use statproof_catalogue::{Control, Dependence, Tail};
use statproof_logic::arithmetic::{Satisfiable, satisfiable};
use statproof_logic::kernel::{Beliefs, Claim, Evidence, Promise, clauses};
use statproof_logic::term::{Contents, Head, Sort, Term};
use statproof_logic::theory::{Answer, Calculus, Scope};
use statproof_logic::trace::{Event, EventKind};
use statproof_report::{Finding, Rule};

use super::forks;
use crate::context::Context;
use crate::search::{self, Candidate, Cause, Failure};
use crate::show::in_words;

pub fn beliefs(context: &Context, Failure { beliefs, scope, cause }: &Failure) -> Finding {
    let Some(first) = beliefs.claims.first() else {
        return context.not_understood("this claim", &[], Default::default());
    };
    let finding = match *cause {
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
    .fix(match context.language().is_statwhy() {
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
        if let Some(finding) = self.events.iter().find_map(|event| forks::stops_on(context, event)) {
            return Some(finding);
        }
        if terms.iter().any(|&term| t.has(term, Contents::OPAQUE)) && self.rests_on_opaque(&terms) {
            return Some(context.not_understood("the claim", &terms, self.claim.span));
        }
        let procedures = t.find(&terms, Contents::TEST, |head| matches!(head, Head::Adjusted(_) | Head::Combined(_)));
        procedures.into_iter().find_map(|output| {
            let (Head::Adjusted(procedure) | Head::Combined(procedure), &[inputs, ..]) = t.view(output) else {
                return None;
            };
            if !context.theory.is_fixed(t.length(inputs)) {
                let finding =
                    self.error(Rule::Selection, format!("the data choose which p-values {} is given", procedure.title));
                return Some(finding.fix("give it the p-values of all the tests"));
            }
            let applies =
                procedure.controls != Control::FalseDiscovery || self.beliefs.promise == Promise::FalseDiscovery;
            (applies && self.scope.dependence(inputs, procedure.dependence) != Answer::Yes).then(|| {
                let (needed, word) = match procedure.dependence {
                    Dependence::Positive => ("independent or positively dependent", "positive_dependence"),
                    _ => ("independent", "independent"),
                };
                let instead = match procedure.controls {
                    Control::FalseDiscovery => "Benjamini-Yekutieli",
                    Control::Familywise => "Holm",
                    Control::Combined => "Bonferroni",
                };
                self.error(
                    Rule::MissingAssumption,
                    format!("{} needs {needed} p-values; nothing says that these are", procedure.title),
                )
                .note("p-values are independent where all their samples are, and no sample is used twice")
                .fix(format!(
                    "use {instead}, which needs nothing, or state: #@ assume {word}({})",
                    context.show(inputs)
                ))
            })
        })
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

    fn family(&self) -> Finding {
        let (context, t) = (self.context, self.context.t);
        let claims = &self.beliefs.claims;
        let is_open = claims.iter().any(|claim| !t.free_positions(claim.bound).is_empty());
        let size = if is_open { "many".to_owned() } else { claims.len().to_string() };
        let adjusted = t.find(&self.beliefs.bounds(), Contents::TEST, |head| matches!(head, Head::Adjusted(_)));
        let procedure = adjusted
            .first()
            .and_then(|&x| if let Head::Adjusted(procedure) = t.head(x) { Some(*procedure) } else { None });
        if let Some(finding) = self.too_hard() {
            return finding;
        }
        let message = match (procedure, self.beliefs.promise) {
            (Some(procedure), Promise::FalseDiscovery) => {
                format!("the claim is not about exactly the list that {} adjusted", procedure.title)
            }
            (Some(procedure), _) if procedure.controls == Control::FalseDiscovery => {
                format!("{} bounds the share of false discoveries, not the chance of making any", procedure.title)
            }
            (_, Promise::Decisions) => format!("{size} decisions share one error rate, and are not adjusted for that"),
            _ => format!("{size} p-values are claimed as one family, and are not adjusted for all of it"),
        };
        let holm = match context.language() {
            statproof_core::Language::R => "p.adjust(ps, \"holm\")",
            _ => "multipletests(ps, method=\"holm\")[1]",
        };
        let finding = self.error(Rule::Multiplicity, message).fix(format!("adjust them all together: {holm}"));
        let chance = 100.0 * (1.0 - 0.95_f64.powi(claims.len() as i32));
        match procedure {
            None if !is_open => finding.note(format!(
                "of {size} independent tests at 5%, some false one is significant in {chance:.0}% of studies"
            )),
            _ => finding,
        }
    }

    /// A claim whose arithmetic is beyond the built-in rules may still be right.
    fn too_hard(&self) -> Option<Finding> {
        let t = self.context.t;
        let mut is_hard = self.beliefs.claims.len() > 10 && t.has(t.tuple(&self.beliefs.bounds()), Contents::IF);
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
            let matters = t.has(part, Contents::TEST | Contents::RETURNED) || self.context.theory.is_fixed(part);
            is_hard |= is_unmodelled && matters && !is_given;
            !is_test && !is_given && !is_unmodelled
        });
        (is_hard || t.exhausted()).then(|| {
            let what = format!("that `{}` is a valid p-value", self.context.show(self.claim.bound));
            self.context.not_understood(&what, &[], self.claim.span)
        })
    }

    fn one_claim(&self) -> Finding {
        let (context, t) = (self.context, self.context.t);
        let (Claim { hypothesis, bound, .. }, claimed) = (self.claim, self.hypothesis());
        if !context.theory.is_fixed(hypothesis) {
            return self
                .error(Rule::Selection, format!("the hypothesis `{claimed}` depends on the data"))
                .fix("state it about populations and constants that are fixed in advance");
        }
        if !self.scope.allows(hypothesis) {
            return self
                .error(
                    Rule::WrongTest,
                    "the assumptions rule out the claimed hypothesis, so no test can support it".into(),
                )
                .fix("give the populations different parameters, or drop the assumption that excludes it");
        }
        if let Some(finding) = self.not_a_p_value().or_else(|| self.too_hard()) {
            return finding;
        }
        if context.theory.rules.calculus == Calculus::StatWhy && search::bound(self.beliefs, self.scope).is_some() {
            let published =
                self.beliefs.published(self.scope, hypothesis).map_or("none".to_owned(), |p| context.show(p));
            return self
                .error(Rule::Selection, format!("the published rules give `{claimed}` a larger p-value"))
                .fix(format!("report {published}"));
        }
        let parts = clauses(t, hypothesis).unwrap_or_else(|| vec![hypothesis]);
        let fails = |&clause: &Term| search::bound(&self.beliefs.single(clause, bound, &[]), self.scope).is_none();
        let clause = parts.iter().copied().find(fails).unwrap_or(hypothesis);
        let evidence = self.evidence(clause);
        let fork =
            |kind: fn(&Context, &Event) -> Option<Finding>| self.events.iter().find_map(|event| kind(context, event));
        if let Some(finding) = fork(forks::picks_tail).or_else(|| self.halved(clause)) {
            return finding;
        }
        if evidence.is_empty() {
            return fork(forks::pretest).unwrap_or_else(|| self.untested(clause));
        }
        if let Some(finding) = fork(forks::pretest).or_else(|| fork(forks::repeats)) {
            return finding;
        }
        let bears_on =
            |event: &Event, goal: Term| self.scope.event_hypotheses(event).iter().any(|&h| self.scope.implies(h, goal));
        let borrowed =
            self.events.iter().find(|event| !bears_on(event, clause) && !self.scope.event_hypotheses(event).is_empty());
        if parts.len() > 1 && borrowed.is_some_and(|event| parts.iter().any(|&part| bears_on(event, part))) {
            let right = self.valid_formula(hypothesis).unwrap_or_else(|| "the greatest of the p-values".to_owned());
            return self
                .error(
                    Rule::WeakConjunction,
                    format!("`{claimed}` is claimed with a p-value that one part alone can make small"),
                )
                .note(format!(
                    "where only `{}` is false, the other tests still reject, and so the claim is made",
                    context.show(clause)
                ))
                .fix(format!("report {right}"));
        }
        self.too_small(&evidence, borrowed.is_some())
    }

    /// The simplest term that the tests make valid for a hypothesis.
    fn valid_formula(&self, hypothesis: Term) -> Option<String> {
        let t = self.context.t;
        let valid = |clause: Term| {
            let mut ps: Vec<Term> = self.evidence(clause).iter().map(|x| x.anchor).collect();
            ps.dedup();
            // Only the sum also meets a StatWhy contract's `compose_pvs`.
            let is_summed = self.context.language().is_statwhy();
            (!ps.is_empty())
                .then(|| if is_summed { t.sum(&ps) } else { t.multiply(t.int(ps.len() as i64), t.least(&ps)) })
        };
        Some(
            self.context.show(t.greatest(&clauses(t, hypothesis)?.into_iter().map(valid).collect::<Option<Vec<_>>>()?)),
        )
    }

    fn too_small(&self, evidence: &[Candidate], borrows: bool) -> Finding {
        let (context, t) = (self.context, self.context.t);
        let claimed = self.hypothesis();
        let mut anchors: Vec<Term> = evidence.iter().map(|x| x.anchor).collect();
        anchors.dedup();
        let is_open = evidence.iter().any(|x| self.beliefs.copies(t, x.member.block) != Term::ONE);
        let right = self.valid_formula(self.claim.hypothesis).filter(|_| !is_open);
        let fix = format!("report {}", right.as_deref().unwrap_or("the least p-value times the number of tests"));
        if anchors.len() > 1 || is_open || borrows {
            let count = anchors.len().max(self.events.len());
            let size = if is_open { "many".to_owned() } else { count.to_string() };
            let chance = 100.0 * (1.0 - 0.95_f64.powi(count as i32));
            let finding = self.error(
                Rule::Selection,
                format!("`{claimed}` is claimed with the best of {size} p-values, not adjusted for the choice"),
            );
            let harm = format!(
                "the least of {size} independent p-values is below 0.05 in {chance:.1}% of studies with no effect"
            );
            return (if is_open { finding } else { finding.note(harm) }).fix(fix);
        }
        let is_rounded = !t
            .find(&[self.claim.bound], Contents::VARIABLE, |head| matches!(head, Head::Round | Head::Floor))
            .is_empty();
        let why = if is_rounded {
            "rounding can lower it; round only for display"
        } else {
            "a p-value may be raised, but never lowered"
        };
        let message = format!("`{}` can be smaller than the test's p-value", context.show(self.claim.bound));
        self.error(Rule::NotAPValue, message).note(why).fix(fix)
    }

    /// A statistic, or anything else that is no probability, stands where the p-value should.
    fn not_a_p_value(&self) -> Option<Finding> {
        let t = self.context.t;
        let mut wrong = None;
        let mut pending = vec![self.claim.bound];
        let mut seen = rustc_hash::FxHashSet::default();
        while let Some(value) = pending.pop() {
            match t.view(value) {
                _ if !seen.insert(value) => {}
                (Head::If, [_, branches @ ..]) => pending.extend(branches),
                (Head::Sum(_) | Head::Product | Head::Least | Head::Greatest, parts) => pending.extend(parts),
                (Head::Statistic | Head::Summary(_), _) => wrong = Some(value),
                (Head::Apply(name), _) if name == "part" => wrong = Some(value),
                _ if matches!(t.sort(value), Sort::Other | Sort::Bool) => wrong = Some(value),
                _ => {}
            }
        }
        let wrong = wrong.or_else(|| {
            let has_p_value =
                !t.find(&[self.claim.bound], Contents::TEST, |head| matches!(head, Head::PValue(..))).is_empty();
            let mut conditions =
                t.find(&[self.claim.bound], Contents::TEST, |head| *head == Head::Positive).into_iter();
            let is_level = |condition: &Term| {
                let linear = t.linear(t.args(*condition)[0]);
                matches!(&linear.addends[..], [(x, _)] if *t.head(*x) == Head::Statistic)
                    && linear.constant.abs() < statproof_core::Number::ONE
            };
            conditions
                .find(is_level)
                .filter(|_| !has_p_value)
                .map(|condition| t.linear(t.args(condition)[0]).addends[0].0)
        })?;
        let what = match t.head(wrong) {
            Head::Statistic => "the test's statistic".to_owned(),
            Head::Nothing => "nothing: on some path no value is returned".to_owned(),
            _ => format!("`{}`", self.context.show(wrong)),
        };
        let finding = self.error(Rule::NotAPValue, format!("the claimed p-value is {what}"));
        Some(finding.fix("take the p-value by name, as in result.pvalue; results unpack as (statistic, pvalue)"))
    }

    /// A two-sided p-value is halved, or read as one-sided, without regard to the sign.
    fn halved(&self, clause: Term) -> Option<Finding> {
        let t = self.context.t;
        let (test, event) = self.events.iter().find_map(|event| match event.kind {
            EventKind::Test { test, tail: Tail::Both } if t.entry(test).symmetric && self.events.len() == 1 => {
                Some((test, event))
            }
            _ => None,
        })?;
        let p = t.p_value(test, Tail::Both, 0);
        let side = [Tail::Greater, Tail::Less]
            .into_iter()
            .find(|&side| self.scope.implies(self.scope.hypotheses(test, side)[0], clause))?;
        let is_directed = !self.scope.implies(self.scope.hypotheses(test, Tail::Both)[0], clause);
        let half = t.divide(p, t.int(2));
        let is_halved = t.mentions(self.claim.bound, half) || self.claim.bound == t.least(&[p, half]);
        let right = t.choose(
            t.less(
                Term::ZERO,
                t.scale(t.make(Head::Statistic, &[test]), &(if side == Tail::Greater { 1 } else { -1 }).into()),
            ),
            half,
            Term::ONE,
        );
        let is_right =
            satisfiable(t, &[t.less(self.claim.bound, t.least(&[right, t.p_value(test, side, 0)]))]) == Satisfiable::No;
        if is_right && is_directed {
            let planned = t.statement(statproof_core::Word::Planned, &[self.scope.hypotheses(test, side)[0]]);
            let finding = Finding::error(
                Rule::MissingAssumption,
                event.span,
                "this is read as a one-sided test; nothing says that its direction was fixed in advance",
            );
            return Some(self.context.stating(
                finding,
                "report the two-sided p-value, or state",
                &self.context.show(planned),
            ));
        }
        let is_signed = t.mentions(self.claim.bound, t.make(Head::Statistic, &[test]));
        (is_halved || is_directed && (is_signed || t.has(self.claim.bound, Contents::IF))).then(|| {
            let sign = if side == Tail::Greater { ">" } else { "<" };
            self.error(
                Rule::DataDrivenTail,
                format!(
                    "a two-sided p-value is read as one-sided evidence for `{}`, whichever way the effect points",
                    self.hypothesis()
                ),
            )
            .note("an effect in the opposite direction then counts for the claim")
            .fix(format!("ask the test for the tail that you planned, or use: p / 2 if t {sign} 0 else 1 - p / 2"))
        })
    }

    fn untested(&self, clause: Term) -> Finding {
        let (context, t) = (self.context, self.context.t);
        let claimed = context.show(clause);
        let history = &context.theory.trace.history[..self.beliefs.history];
        let all = |events: &mut dyn Iterator<Item = &Event>| {
            events.flat_map(|x| self.scope.event_hypotheses(x).to_vec()).collect::<Vec<_>>()
        };
        let mut tested = all(&mut self.events.iter().copied());
        tested.dedup();
        if let Some(&h) =
            tested.iter().find(|&&h| self.scope.implies(t.not(h), clause) && self.scope.implies(clause, t.not(h)))
        {
            return self
                .error(
                    Rule::AcceptsNull,
                    format!("`{claimed}` is the null hypothesis of the test, which can only reject it"),
                )
                .note(format!(
                    "failing to show `{}` is no evidence against it: a small study fails whatever is true",
                    context.show(h)
                ))
                .fix("claim that the difference lies within a margin, and test both ends of it with one-sided tests");
        }
        let elsewhere = history.iter().find(|event| {
            all(&mut std::iter::once(*event)).iter().any(|&h| self.scope.implies(h, clause) && self.scope.allows(h))
        });
        let message = match (&tested[..], elsewhere) {
            (_, Some(event)) if event.role.is_some() => {
                format!("`{claimed}` rests on a test whose role lets it support no claim")
            }
            (_, Some(_)) => format!("the claimed p-value does not come from the test of `{claimed}`"),
            ([], _) => format!("`{claimed}` is claimed, and nothing tests it"),
            _ => format!(
                "`{claimed}` is claimed, but what is tested is {}",
                in_words(tested.iter().map(|&h| format!("`{}`", context.show(h))).collect())
            ),
        };
        let fix = match tested.first() {
            Some(&h) if elsewhere.is_none() => {
                format!("test the claim itself, or claim what was tested: {}", context.show_belief(h, "..."))
            }
            _ => "report the p-value of a test of this hypothesis".to_owned(),
        };
        self.error(Rule::UntestedClaim, message)
            .note("a p-value is evidence only for the test's hypothesis and what follows from it")
            .fix(fix)
    }
}
