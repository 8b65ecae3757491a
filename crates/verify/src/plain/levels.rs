//! Corrections by hand that count the tests, and still do not bound the error rate.

use statproof_core::Number;
use statproof_logic::term::{Head, Term};
use statproof_report::{Finding, Rule};

use super::Review;
use super::decisions::{Decision, Level};
use crate::evaluate::{Usage, UsageKind};

impl Review<'_> {
    pub(super) fn faulty_levels(&mut self) {
        let mut found = Vec::new();
        for (at, decision) in self.decisions.iter().enumerate() {
            let Some(run) = self.run_of(decision.test).filter(|run| run.is_hypothesis()) else { continue };
            let is_judged_at_once = !run.usage.loops.is_empty() && run.usage.loops == decision.usage.loops;
            let (what, fix) = if self.is_divided_by_the_count(decision) {
                ("divides the p-values by their number", "multiply the p-values by their number, or divide the level")
            } else if is_judged_at_once && self.shrinks_with_each_test(decision, &self.decisions[at + 1..]) {
                ("corrects only for the tests that have run so far", "divide the level by the number of all the tests")
            } else {
                continue;
            };
            let span = decision.usage.span;
            found.push((
                run.test,
                Finding::error(Rule::Multiplicity, span, format!("`{}` {what}", self.quote(span))).fix(fix),
            ));
        }
        for (test, finding) in found {
            let at_the_site = self.decisions.iter().filter(|other| other.usage.span == finding.span);
            self.explained.extend(at_the_site.map(|other| other.test).chain([test]).collect::<Vec<_>>());
            self.report(finding);
        }
    }

    /// Whether the decision comes to `p < level * n`, for the `n` tests that are run.
    fn is_divided_by_the_count(&self, decision: &Decision) -> bool {
        let t = self.t;
        let &[position] = &t.free_positions(decision.test)[..] else { return false };
        let bound = t.scale(t.count(position), &Number::ratio(1, 20));
        let is_small = |part: Term| part == t.less(decision.p, bound) || part == t.at_most(decision.p, bound);
        decision.level == Level::Adjusted && t.any_part(decision.significant, is_small)
    }

    /// Whether the level is divided by the length of a list that each round adds to.
    fn shrinks_with_each_test(&self, decision: &Decision, later: &[Decision]) -> bool {
        let t = self.t;
        match &decision.level {
            Level::Constant(level) if *level == Number::ratio(1, 20) => {
                let next = later.iter().take(8).filter(|other| other.usage.span == decision.usage.span).take(2);
                next.map(|other| other.level.clone()).eq([40, 60].map(|over| Level::Constant(Number::ratio(1, over))))
            }
            Level::Adjusted => {
                let is_added_to = |list: Term| {
                    let adds =
                        |call: &Usage| self.callee(call).ends_with("append") && t.mentions(call.value, decision.p);
                    self.usages(UsageKind::Call).any(|call| adds(call) && t.mentions(call.value, list))
                };
                t.any_part(decision.usage.value, |part| {
                    matches!(t.view(part), (Head::Length, &[list]) if self.is_carried(list) && is_added_to(list))
                })
            }
            _ => false,
        }
    }
}
