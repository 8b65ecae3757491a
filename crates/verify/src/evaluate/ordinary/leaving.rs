//! What is known of a loop that a round may leave, where that depends on the round alone.

use statproof_core::SequenceKind;
use statproof_logic::term::{Contents, Fold, Head, Term};

use super::invariants::Course;
use crate::evaluate::Evaluator;
use crate::evaluate::state::ExitKind;

impl Evaluator<'_> {
    /// Whether leaving the loop depends on the round alone.
    fn stops_by_round(&self, course: &Course, stop: Term) -> bool {
        let t = self.t;
        let is_unknown = |head: &Head| matches!(head, Head::Returned(..) | Head::Opaque(_) | Head::Observation(_));
        let varies = t.find(&[stop], Contents::VARIABLE, is_unknown).iter().any(|&x| t.depends_on(x, course.position));
        course.is_counted && !varies
    }

    /// Whether leaving only makes the later rounds of an analysis do nothing.
    pub(super) fn only_breaks(&self, course: &Course, stop: Term, first_exit: usize) -> bool {
        !self.ordinary.is_unit
            && course.repeat.otherwise.is_empty()
            && self.stops_by_round(course, stop)
            && self.exits[first_exit..].iter().all(|exit| exit.kind == ExitKind::Break)
    }

    pub(super) fn none_before(&self, course: &Course, stop: Term, count: Term) -> Term {
        let t = self.t;
        let stops = t.listing(SequenceKind::Tuple, count, |at| t.substitute(stop, &[(course.position, at)]));
        t.not(t.fold(Fold::Any, stops))
    }

    /// No earlier round has left, and at the end none has.
    pub(super) fn exclude_earlier_exits(&mut self, course: &Course, stop: Term, first_exit: usize) {
        if !self.stops_by_round(course, stop) || !course.repeat.contract.invariants.is_empty() {
            return;
        }
        self.narrow(self.none_before(course, stop, self.t.count(course.position)));
        let earlier = self.none_before(course, stop, course.position);
        self.exits[first_exit..].iter_mut().for_each(|exit| exit.state.path.push(earlier));
    }
}
