//! Tests of training rows that only pick the inputs of a model, and claim nothing.

use rustc_hash::FxHashSet;
use statproof_logic::term::Term;

use super::phrases::{has, name_words};
use super::provenance::is_listed;
use super::samples::unbound_name;
use super::statements::speaks_of_test;
use super::{Review, Run};
use crate::evaluate::UsageKind;

impl Review<'_> {
    pub(super) fn mark_screens(&mut self) {
        let t = self.t;
        let mut screens: Vec<usize> =
            (0..self.runs.len()).filter(|&at| self.is_of_training_rows(&self.runs[at])).collect();
        if screens.is_empty() {
            return;
        }
        let tests_in = |terms: Vec<Term>| t.tests_in(&terms).into_iter().collect::<FxHashSet<Term>>();
        let trainings = self.usages(UsageKind::Call).filter(|call| is_listed("fit train predict", self.callee(call)));
        let trained = tests_in(trainings.map(|call| call.value).collect());
        // A formula that is pasted together does not show what picked its terms.
        let last_prediction = self.source.rfind("predict(").unwrap_or(0);
        let spoken =
            self.messages.iter().filter(|message| speaks_of_test(&message.text)).map(|message| message.condition);
        let announced = self.usages(UsageKind::Output).filter(|it| !it.loops.is_empty()).map(|it| it.path);
        let claimed =
            tests_in(spoken.chain(announced).chain(self.runs.iter().map(|run| t.tuple(t.args(run.test)))).collect());
        screens.retain(|&at| {
            let run = &self.runs[at];
            (trained.contains(&run.test) || last_prediction > run.event.span.start as usize)
                && !claimed.contains(&run.test)
        });
        screens.into_iter().for_each(|at| self.runs[at].is_check = true);
    }

    /// Whether a loop tests rows that are set apart for training, and shows no p-value.
    fn is_of_training_rows(&self, run: &Run) -> bool {
        let t = self.t;
        let is_split = |part| unbound_name(t, part).is_some_and(|name| name.ends_with("train_test_split"));
        !run.usage.loops.is_empty()
            && !self.shown.contains(&run.test)
            && (has(&name_words(run.event.span.text(self.source)), " train | tr | training ")
                || t.any_part(run.samples[0], is_split))
    }
}
