//! Tests of generated data that show how a test behaves, and claim nothing.

use statproof_logic::term::{Contents, Head};

use super::Review;
use super::provenance::is_listed;
use crate::evaluate::{Usage, UsageKind};

impl Review<'_> {
    /// Tests of generated data are part of a simulation where the same calls are also made in one, or where
    /// their rejections are only counted.
    pub(super) fn mark_demonstrations(&mut self) {
        let simulated: rustc_hash::FxHashSet<&str> =
            self.runs.iter().filter(|run| run.is_simulated).map(|run| run.event.span.text(self.source)).collect();
        let is_only_counted = self.counts_only();
        for at in 0..self.runs.len() {
            let run = &self.runs[at];
            let is_repeated = run.usage.loops.is_empty() && simulated.contains(run.event.span.text(self.source));
            let is_shown = (is_repeated || is_only_counted && !run.usage.loops.is_empty()) && self.is_generated(run);
            self.runs[at].is_simulated |= is_shown;
        }
    }

    /// Whether significant results are counted, and none is picked out.
    pub(super) fn counts_only(&self) -> bool {
        let on_decisions =
            |usage: &&Usage| self.t.args(usage.value).get(2).is_some_and(|&it| !self.decided_in(it).is_empty());
        let calls: Vec<&str> = self.usages(UsageKind::Call).filter(on_decisions).map(|it| self.callee(it)).collect();
        let picks = || {
            self.usages(UsageKind::Output)
                .any(|it| !self.t.find(&[it.value], Contents::TEST, |head| *head == Head::When).is_empty())
        };
        !calls.is_empty()
            && calls.iter().all(|name| is_listed("sum table", name))
            && self.usages(UsageKind::Condition).next().is_none()
            && !picks()
    }

    /// Whether nothing but random draws went into its samples.
    pub(super) fn is_generated(&self, run: &super::Run) -> bool {
        let reads = self.t.has(self.t.tuple(&run.samples), Contents::TABLE);
        !reads && self.draws_since(run, 0)
    }
}
