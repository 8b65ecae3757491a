//! Loops that ask what a test would give, as for a confidence limit or a critical value, and judge no new data.

use rustc_hash::FxHashSet;
use statproof_catalogue::GRANGER;
use statproof_logic::term::{Contents, Head, Term, Terms};

use super::provenance::is_call;
use super::samples::is_prefix;
use super::{Review, Run};
use crate::evaluate::COUNTED_FROM_ONE;
use crate::forks::ended_loop;

/// Whether a variable only counts the rounds. One that the data raise counts observations.
fn adds_a_constant(t: &Terms, before: Term, after: Term) -> bool {
    match t.view(after) {
        (Head::If, [condition, both @ ..]) => {
            t.has(*condition, Contents::TEST) && both.iter().all(|&side| adds_a_constant(t, before, side))
        }
        _ => t.as_number(t.subtract(after, before)).is_some(),
    }
}

/// Whether a sample lacks just the row of the round, as in a check of each row's influence.
fn leaves_one_out(t: &Terms, sample: Term) -> bool {
    let is_round = |part: Term| matches!(t.head(part), Head::Position(_));
    t.any_part(sample, |part| match t.view(part) {
        (Head::Index, &[all, left_out, ..]) if matches!(t.head(all), Head::Apply(name) if name == COUNTED_FROM_ONE) => {
            matches!(t.view(left_out), (Head::Sum(by), &[at]) if is_round(at) && by[0].is_negative())
        }
        (_, &[_, at, ..]) => is_round(at) && is_call(t, part, "delete"),
        _ => false,
    })
}

impl Review<'_> {
    pub(super) fn excuse_searches(&mut self) {
        self.excuse_loops(|this, run| this.varies_only_a_number(run) || this.seeks_a_tipping_point(run));
    }

    /// Leaving out each row in turn is no family, unless the loop stops at a result.
    pub(super) fn excuse_influence_checks(&mut self) {
        self.excuse_loops(|this, run| {
            run.samples.iter().all(|&sample| leaves_one_out(this.t, sample))
                && ended_loop(this.t, &this.unit.record.loops, run.event).is_none()
        });
    }

    fn excuse_loops(&mut self, is_search: fn(&Self, &Run) -> bool) {
        let in_loops = || self.runs.iter().filter(|run| !run.usage.loops.is_empty());
        // The first rounds of a loop are unrolled, and only the rest show what changes.
        let searches = in_loops().filter(|run| is_search(self, run));
        let sites: FxHashSet<_> = searches.map(|run| (run.event.span, run.usage.occasion())).collect();
        let tests = in_loops().filter(|run| sites.contains(&(run.event.span, run.usage.occasion())));
        let tests: Vec<Term> = tests.map(|run| run.test).collect();
        self.explained.extend(tests);
    }

    fn moves(&self, part: Term) -> bool {
        !self.t.free_positions(part).is_empty()
    }

    /// Whether the rounds differ only in the null value, in a shift of the data, or in counts that the loop makes up.
    fn varies_only_a_number(&self, run: &Run) -> bool {
        let (t, parts) = (self.t, self.t.args(run.test));
        self.moves(run.test)
            && *t.entry(run.test) != GRANGER
            && !self.moves(t.tuple(&parts[2..]))
            && self.is_tried_value(parts[1])
            && run.samples.iter().all(|&sample| self.is_shifted(sample) || self.is_counted_up(sample))
    }

    /// A number that the round picks, and that no part of the data gives.
    fn is_tried_value(&self, value: Term) -> bool {
        let t = self.t;
        match t.view(value) {
            _ if !self.moves(value) => true,
            (Head::Position(_), _) => true,
            (Head::Sum(_), parts) => parts.iter().all(|&part| self.is_tried_value(part)),
            (Head::Index, &[grid, _]) => is_call(t, grid, "arange linspace seq"),
            (_, &[start, ..]) if self.is_carried(value) => {
                t.as_number(start).is_some() || matches!(t.head(start), Head::Summary(_) | Head::Fold(_))
            }
            _ => false,
        }
    }

    fn is_shifted(&self, sample: Term) -> bool {
        let t = self.t;
        let addends = t.linear(sample).addends;
        let is_data = |part: Term| !self.moves(part) && t.table_of(part).is_some();
        !self.moves(sample)
            || addends.iter().any(|it| is_data(it.0)) && addends.iter().all(|it| self.is_tried_value(it.0))
    }

    /// Counts that follow from the number of the round.
    fn is_counted_up(&self, counts: Term) -> bool {
        let t = self.t;
        let steps = || self.unit.record.loops.iter().flat_map(|open| &open.steps);
        match t.view(counts) {
            _ if !self.moves(counts) => true,
            (Head::Position(_), _) => !t.has(counts, Contents::TABLE),
            (Head::Sum(_) | Head::Sequence(_), parts) => parts.iter().all(|&part| self.is_counted_up(part)),
            (Head::Apply(_) | Head::Construct(_), parts)
                if is_call(t, counts, "matrix") || parts.len() == 1 && matches!(t.head(counts), Head::Construct(_)) =>
            {
                parts.iter().all(|&part| self.is_counted_up(part))
            }
            _ => steps().any(|step| step.0 == counts && adds_a_constant(t, step.0, step.1)),
        }
    }

    /// Whether one test is made less favourable until it fails, as for a fragility index.
    fn seeks_a_tipping_point(&self, run: &Run) -> bool {
        if run.samples.iter().any(|&sample| is_prefix(self.t, sample, &|_| true)) {
            return false;
        }
        let ended = ended_loop(self.t, &self.unit.record.loops, run.event);
        let is_of_an_earlier_round = |test: Term| self.run_of(test).is_some_and(|it| it.event.span == run.event.span);
        let on_path = self.decided_in(run.event.path);
        let follows_only_successes = run.usage.loops.len() == 1
            && !on_path.is_empty()
            && on_path.iter().all(|(earlier, is_significant)| {
                *is_significant && is_of_an_earlier_round(earlier.test) && earlier.test != run.test
            });
        follows_only_successes
            || ended.is_some_and(|open| {
                matches!(&self.decided_in(open.stop)[..], [(decision, false)] if decision.test == run.test)
                    && run.event.positions == [open.position]
            })
    }
}
