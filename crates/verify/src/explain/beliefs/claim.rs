//! One claim whose p-value is not valid for its hypothesis.

use statproof_logic::kernel::{Claim, clauses};
use statproof_logic::term::{Contents, Head, Term};
use statproof_logic::theory::Calculus;
use statproof_logic::trace::Event;
use statproof_report::{Finding, Rule};

use super::Failed;
use crate::context::Context;
use crate::explain::forks;
use crate::explain::studies;
use crate::search::{self, Candidate};
use crate::show::in_words;

impl Failed<'_> {
    pub(super) fn one_claim(&self) -> Finding {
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
        let of_studies = [studies::overspent, studies::interval, studies::unfollowed, studies::no_evidence];
        if let Some(finding) = of_studies.iter().find_map(|explain| explain(context, self.scope, &self.claim)) {
            return finding;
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
        let mut each = self.beliefs.clauses(t).into_iter().flatten().filter(|x| x.within != self.beliefs.within);
        if each.any(|part| !search::candidates(&part, self.scope, &part.claims[0]).is_empty()) {
            let message = format!("`{claimed}` is claimed with a p-value that one part alone can make small");
            return self.error(Rule::WeakConjunction, message).fix("report the greatest of the p-values");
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
        let is_combined = !t.find(&[bound], Contents::TEST, |head| matches!(head, Head::Combined(_))).is_empty();
        if evidence.is_empty() && !(is_combined && parts.len() > 1 && self.events.len() > 1) {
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
            let is_summed = self.context.language().uses_statwhy();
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
        let counts = t.free_positions(self.claim.bound).into_iter().map(|position| t.count(position));
        let is_counted = !t.find(&[self.claim.bound], Contents::VARIABLE, |head| *head == Head::Product).is_empty();
        if let Some(count) = counts.into_iter().next().filter(|_| is_counted) {
            let message = format!("`{}` is adjusted for fewer tests than there are", context.show(self.claim.bound));
            let count = if matches!(t.args(count), &[all] if matches!(t.head(all), Head::Apply(_))) {
                "the number of tests".to_owned()
            } else {
                format!("`{}`", context.show(count))
            };
            return self.error(Rule::Multiplicity, message).fix(format!("multiply by {count}"));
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
            ([], _) if context.theory.givens.iter().any(|given| self.scope.implies(given.hypothesis, clause)) => {
                format!("the claimed p-value is not the one that is given for `{claimed}`")
            }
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
