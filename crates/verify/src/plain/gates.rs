//! Families whose error rate is held by the order of their tests, and not by a correction.

use statproof_catalogue::{Design, Slot};
use statproof_logic::term::Term;

use super::provenance::is_listed;
use super::{Review, Run};
use crate::evaluate::UsageKind;

impl Review<'_> {
    /// Decisions that count only while all before them hold, as by `cummin`, are tests in a fixed order.
    pub(super) fn excuse_running_conjunctions(&mut self) {
        let t = self.t;
        let calls = self.usages(UsageKind::Call).filter(|call| is_listed("cummin cumprod cumall", self.callee(call)));
        let decided = calls.flat_map(|call| self.decided_in(t.args(call.value)[2]));
        let tests: Vec<Term> = decided.filter(|it| it.1).map(|it| it.0.test).collect();
        self.explained.extend(tests);
    }

    /// Whether pairs of three groups are tested only once a test of all three is significant. That is a closed test.
    pub(super) fn is_closed_by_an_omnibus_test(&self, pairs: &[&Run]) -> bool {
        let is_gated = |pair: &&Run| {
            let passed = self.decided_in(pair.event.path).into_iter().filter(|it| it.1);
            let mut omnibus =
                passed.filter_map(|it| self.run_of(it.0.test)).filter(|it| it.samples.len() == 3 && !it.is_check);
            pair.samples.len() == 2 && omnibus.any(|all| pair.samples.iter().all(|sample| all.samples.contains(sample)))
        };
        pairs.len() == 3 && pairs.iter().all(is_gated)
    }

    /// Whether a test runs only while those before it are significant. Tests in a fixed order need no correction.
    pub(super) fn is_in_sequence(&self, run: &Run, family: &[&Run]) -> bool {
        let gates = self.decided_in(run.event.path);
        let is_passed =
            |test: Term| gates.iter().any(|x| x.0.test == test) && gates.iter().all(|x| x.0.test != test || x.1);
        let own = self.unit.record.loops.iter().filter(|open| run.event.positions == [open.position]);
        let ends_on_failure =
            |stop: Term| matches!(&self.decided_in(stop)[..], [(decision, false)] if decision.test == run.test);
        own.into_iter().any(|open| ends_on_failure(open.stop))
            || !gates.is_empty()
                && family.iter().filter(|other| other.at < run.at).all(|other| is_passed(other.test))
                && family[0].at < run.at
    }

    /// An omnibus test that is followed, on the same data, by comparisons that are adjusted.
    pub(super) fn gates_adjusted(&self, run: &Run) -> bool {
        let t = self.t;
        let is_omnibus = t
            .entry(run.test)
            .spellings
            .iter()
            .take(1)
            .flat_map(|spelling| spelling.params)
            .all(|param| !matches!(param.slot, Slot::Tail(_)))
            && matches!(t.entry(run.test).design, Design::Independent | Design::Paired);
        let is_adjusted = |later: &Run| {
            later.is_adjusted || self.settled.contains(&later.test) || self.corrected.contains_key(&later.test)
        };
        let follows = |later: &&Run| {
            later.at > run.at && later.test != run.test && later.usage.loops.starts_with(&run.usage.loops)
        };
        let next = self.runs.iter().filter(follows).find(|later| later.event.span != run.event.span && !later.is_check);
        is_omnibus && next.is_some_and(is_adjusted)
    }
}
