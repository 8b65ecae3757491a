//! A test's result that is taken for something that it is not.

use statproof_catalogue::Tail;
use statproof_logic::arithmetic::{Satisfiable, satisfiable};
use statproof_logic::term::{Contents, Head, RESULT_PART, Sort, Term};
use statproof_logic::trace::EventKind;
use statproof_report::{Finding, Rule};

use super::Failed;

impl Failed<'_> {
    /// A statistic, or anything else that is no probability, stands where the p-value should.
    pub(super) fn not_a_p_value(&self) -> Option<Finding> {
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
                (Head::Apply(name), _) if name == RESULT_PART => wrong = Some(value),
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
    pub(super) fn halved(&self, clause: Term) -> Option<Finding> {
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
}
