//! Tests that claim nothing: those that show how a test behaves on generated data, and those that pick a model's inputs.

use statproof_logic::term::{Contents, Head};

use super::Review;
use super::phrases::{has, name_words};
use super::provenance::is_listed;
use super::samples::unbound_name;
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
            let is_screen = self.only_picks_features(run);
            self.runs[at].is_simulated |= is_shown;
            self.runs[at].is_check |= is_screen;
        }
    }

    /// Whether a test of training rows picks the inputs of a model, and nothing is said of its result.
    fn only_picks_features(&self, run: &super::Run) -> bool {
        let t = self.t;
        let is_split = |part| unbound_name(t, part).is_some_and(|name| name.ends_with("train_test_split"));
        let is_trained =
            |call: &Usage| is_listed("fit train predict", self.callee(call)) && t.mentions(call.value, run.test);
        let is_of_training_rows = || has(&name_words(run.event.span.text(self.source)), " train | tr | training ");
        let is_tested_later =
            |other: &super::Run| other.at > run.at && other.test != run.test && t.mentions(other.test, run.test);
        // A formula that is pasted together does not show what picked its terms.
        let is_scored_later = || self.source[run.event.span.end as usize..].contains("predict(");
        !run.usage.loops.is_empty()
            && !self.shown.contains(&run.test)
            && (is_of_training_rows() || t.any_part(run.samples[0], is_split))
            && (self.usages(UsageKind::Call).any(is_trained) || is_scored_later())
            && !self.runs.iter().any(is_tested_later)
            && !self.is_spoken_of(|condition| t.mentions(condition, run.test))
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
