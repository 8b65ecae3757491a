//! One-sided p-values whose side the data choose.

use statproof_catalogue::Tail;
use statproof_core::Number;
use statproof_logic::term::{Contents, Head, Term};
use statproof_report::{Finding, Rule};

use super::provenance::readings;
use super::samples::share_data;
use super::{Run, Study};
use crate::evaluate::UsageKind;

pub const HARM: &str = "a tail that follows the data doubles the rate of false findings";

impl Study<'_> {
    pub(super) fn chosen_tails(&mut self) {
        let t = self.t;
        let runs = self.open_runs();
        for run in runs.iter().filter(|run| t.args(t.args(run.test)[3]).contains(&t.text("one-sided"))) {
            let message = format!("with \"one-sided\", `{}` tests the tail that the data point to", run.event.callee);
            self.report(
                Finding::warning(Rule::DataDrivenTail, run.event.span, message)
                    .note(HARM)
                    .fix("name the tail: \"greater\" or \"less\""),
            );
        }
        for (at, run) in runs.iter().enumerate().filter(|(_, run)| run.tail != Tail::Both) {
            let asks_the_same = |other: &&Run| {
                t.entry(other.test) == t.entry(run.test)
                    && other.samples == run.samples
                    && t.args(other.test)[1] == t.args(run.test)[1]
            };
            let is_opposite = |other: &Run| (other.tail != run.tail) == (t.samples(other.test) == t.samples(run.test));
            let looks = |&condition: &Term| self.looks_at_values(condition, run);
            let finding = runs[..at].iter().filter(asks_the_same).filter_map(|other| {
                let callee = &run.event.callee;
                let finding = match (other.tail, &self.partings(run, other)[..]) {
                    (Tail::Both, []) => Finding::warning(
                        Rule::DataDrivenTail,
                        run.event.span,
                        format!("`{callee}` is run one-sided after the two-sided result is known"),
                    ),
                    (Tail::Both, _) => return None,
                    (_, partings) if is_opposite(other) && partings.iter().any(looks) => Finding::error(
                        Rule::DataDrivenTail,
                        run.event.span,
                        format!("the data decide which tail `{callee}` tests"),
                    ),
                    (_, []) if is_opposite(other) && self.decisions_on(run.test).any(|x| x.level.is_customary()) => {
                        Finding::warning(
                            Rule::DataDrivenTail,
                            run.event.span,
                            format!("`{callee}` is run in both directions, each at the full level"),
                        )
                    }
                    _ => return None,
                };
                Some((self.with_runs(finding, &[other]), other.test))
            });
            if let Some((finding, other)) = finding.max_by_key(|(finding, _)| finding.severity) {
                self.explained.extend([run.test, other]);
                self.report(
                    finding.note(HARM).fix("run one two-sided test, or fix the direction before seeing the data"),
                );
            }
        }
    }

    /// Whether a condition compares something that is computed from a test's samples, other than their sizes.
    fn looks_at_values(&self, condition: Term, run: &Run) -> bool {
        let t = self.t;
        let mut measured = Vec::new();
        t.walk(&[condition], |part| match t.view(part) {
            (head, _) if t.has(part, Contents::TEST) && !super::provenance::is_statistic(t, part) => {
                !matches!(head, Head::PValue(..) | Head::Test(_) | Head::Position(_))
            }
            (Head::Summary(_) | Head::Statistic | Head::Fold(_) | Head::Apply(_) | Head::Index | Head::Field(_), _) => {
                measured.push(part);
                false
            }
            (head, _) => !matches!(head, Head::Length | Head::PValue(..) | Head::Equal | Head::Zero),
        });
        share_data(t, &measured, &run.samples)
    }

    /// Half of a two-sided p-value, where nothing looks at the direction of the effect.
    pub(super) fn halving(&mut self) {
        let t = self.t;
        let mut halved: Vec<_> =
            self.decisions.iter().filter(|x| x.halved).map(|x| (x.p, x.usage.span, true)).collect();
        for usage in self.usages(UsageKind::Output).chain(self.usages(UsageKind::Result)) {
            let halves = readings(t, usage.value).into_iter().filter(|x| x.factor == Some(Number::ratio(1, 2)));
            halved.extend(halves.map(|x| (x.atom, usage.span, false)));
        }
        for (p, span, is_decided) in halved {
            let (Head::PValue(Tail::Both, _), &[test]) = t.view(p) else { continue };
            let Some(run) = self.run_of(test).filter(|run| run.is_hypothesis() && !self.explained.contains(&test))
            else {
                continue;
            };
            let is_sign = |value: Term| *t.head(value) != Head::Length && self.looks_at_values(value, run);
            let signs = self.usages(UsageKind::Comparison).chain(self.usages(UsageKind::Condition));
            if signs.into_iter().any(|usage| is_sign(usage.value)) || self.run_conditions().any(is_sign) {
                continue;
            }
            let message =
                format!("the two-sided p-value of `{}` is halved whichever way the effect goes", run.event.callee);
            let finding = if is_decided {
                Finding::error(Rule::DataDrivenTail, span, message)
            } else {
                Finding::warning(Rule::DataDrivenTail, span, message)
            };
            let finding = self.with_runs(finding, &[run]).note(HARM);
            self.explained.insert(test);
            self.report(finding.fix("pass the planned direction to the test as `alternative`, and do not halve"));
        }
    }

    /// The conditions under which p-values are used, or that choose between them.
    fn run_conditions(&self) -> impl Iterator<Item = Term> {
        let t = self.t;
        let usages = &self.unit.record.usages;
        let values: Vec<Term> = usages.iter().map(|usage| usage.value).collect();
        let choices = t.find(&values, Contents::IF, |head| matches!(head, Head::If | Head::Test(_)));
        let choices =
            choices.into_iter().filter(move |&part| *t.head(part) == Head::If).map(move |choice| t.args(choice)[0]);
        choices.chain(usages.iter().filter(|usage| usage.kind == UsageKind::Comparison).map(|usage| usage.path))
    }
}
