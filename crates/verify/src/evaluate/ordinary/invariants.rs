//! Loops that are proved by an invariant. It must hold at the start, and one arbitrary round must keep it.

use statproof_core::{Expr, ExprKind, Loop, LoopHead, Node, Span, Type};
use statproof_logic::term::{Contents, Head, Sort, Term};
use statproof_logic::trace::{Basis, ObligationKind};

use super::measures::{best, falls, guesses};
use super::rounds::{Carried, Rounds};
use crate::evaluate::state::ExitKind;
use crate::evaluate::{Evaluator, OpenLoop};

/// A `for` with an invariant is unrolled if it has at most this many rounds.
const MAX_UNROLLED: usize = 16;

/// So many indices of a round are looked at for a measure.
const MAX_INDICES: usize = 4;

/// One loop under evaluation.
pub(super) struct Course<'l> {
    pub repeat: &'l Loop,
    pub span: Span,
    /// The number of the round.
    pub position: Term,
    /// What a `for` takes in that round.
    pub item: Option<Term>,
    /// Whether the number of rounds is known.
    pub is_counted: bool,
}

impl Evaluator<'_> {
    /// Whether a loop that cannot be unrolled is always run by [`Self::run_with_invariant`].
    fn is_proved_by_invariant(&self, repeat: &Loop) -> bool {
        self.ordinary.is_unit || has_contract(repeat)
    }

    /// In an analysis a loop with no invariant is run this way only if that tells exactly what it leaves.
    fn attempt(&mut self, course: Course) -> bool {
        let (mark, before, repeat) = (self.mark(), self.state.clone(), course.repeat);
        let (writes, views) = (self.cells.writes.len(), self.cells.views.len());
        // A loop that runs tests is better followed as a family, unless it needs this.
        let (events, needs_it) = (self.trace.history.len(), course.item.is_none() || stores(repeat));
        let is_exact = self.run_with_invariant(course) && (needs_it || self.trace.history.len() == events);
        let is_kept = is_exact || self.is_proved_by_invariant(repeat);
        if !is_kept {
            self.rewind(mark, &before);
            self.cells.writes.truncate(writes);
            self.cells.views.truncate(views);
        }
        is_kept
    }

    /// False if the loop is to be run like any other.
    pub(in crate::evaluate) fn while_with_invariant(&mut self, repeat: &Loop, span: Span) -> bool {
        let rounds = self.arbitrary("the number of rounds", Type::Int, span, &[]);
        let position = self.t.make(Head::Position(self.t.serial()), &[rounds]);
        !self.specifying
            && !self.lenient
            && self.attempt(Course { repeat, span, position, item: None, is_counted: false })
    }

    /// False if the loop is to be run like any other.
    pub(in crate::evaluate) fn for_with_invariant(
        &mut self,
        repeat: &Loop,
        over: Term,
        items: &[Term],
        span: Span,
    ) -> bool {
        let t = self.t;
        let listed = t.items(t.tuple(items));
        let fills = self.ordinary.has_sorted
            || *t.head(over) == Head::Range && stores(repeat) && !self.grows_by_storing(repeat);
        let is_wanted = self.is_proved_by_invariant(repeat) || !self.lenient && fills;
        if self.specifying || !is_wanted || listed.is_some() && !has_contract(repeat) && !self.ordinary.is_unit {
            return false;
        }
        let count = t.length(t.tuple(items));
        let usual = t.make(Head::Position(0), &[count]);
        let position =
            if self.positions.contains(&usual) { t.make(Head::Position(t.serial()), &[count]) } else { usual };
        let item = match t.view(over) {
            (Head::Range, &[start, _, step]) => Some(t.add(start, t.multiply(step, position))),
            _ => t.item_in_range(t.tuple(items), position).or(listed.map(|_| Term::NOTHING)),
        };
        let Some(item) = item else {
            if has_contract(repeat) {
                self.gap(span, "an invariant is not checked in a loop over such items");
            }
            return false;
        };
        let course = || Course { repeat, span, position, item: Some(item), is_counted: true };
        // As in Why3, nothing is asked of a range that ends before it starts.
        let is_reversed = match t.view(over) {
            (Head::Range, &[start, stop, step])
                if !self.follows(t.not(t.is_negative(t.multiply(step, t.subtract(stop, start))))) =>
            {
                t.less(t.multiply(step, t.subtract(stop, start)), Term::ZERO)
            }
            _ => Term::FALSE,
        };
        if !self.is_proved_by_invariant(repeat) {
            return self.attempt(course());
        }
        let first_write = self.cells.writes.len();
        self.branch(is_reversed, &mut |this, is_reversed| {
            match listed {
                _ if is_reversed => {}
                Some(items) if items.len() <= MAX_UNROLLED || !this.ordinary.is_unit || !has_contract(repeat) => {
                    this.unroll(&course(), items)
                }
                _ => _ = this.run_with_invariant(course()),
            }
            Term::NOTHING
        });
        if let LoopHead::For(_, source) = &repeat.head
            && *t.head(over) != Head::Range
            && let read = self.objects_named_in(source, over)
            && self.cells.writes[first_write..].iter().any(|write| read.contains(&write.cell))
        {
            self.gap(span, "this loop changes the list that it goes through");
        }
        true
    }

    fn objects_named_in(&self, expr: &Expr, value: Term) -> Vec<crate::evaluate::state::Cell> {
        let mut values = vec![value];
        Node::Expr(expr).walk(&mut |node| {
            values.extend(if let Node::Expr(Expr { kind: ExprKind::Var(name), .. }) = node {
                self.find(name)
            } else {
                None
            });
            true
        });
        self.objects_in(&values)
    }

    fn unroll(&mut self, course: &Course, items: &[Term]) {
        let LoopHead::For(pattern, _) = &course.repeat.head else { return };
        self.require_invariants(course, Term::ZERO, ObligationKind::Invariant);
        for (next, &item) in (1..).zip(items) {
            self.assign(pattern, item, course.span);
            self.round(&course.repeat.body);
            self.require_invariants(course, self.t.int(next), ObligationKind::InvariantKept);
        }
    }

    /// Runs `read` where the target of a `for` holds what it takes in this round, which may be one past the last.
    fn in_round<T>(&mut self, course: &Course, round: Term, read: impl FnOnce(&mut Self) -> T) -> T {
        self.ordinary.loops += 1;
        let result = self.in_frame(self.frame, |this| {
            if let (LoopHead::For(pattern, _), Some(item)) = (&course.repeat.head, course.item) {
                let (outer, path) = (std::mem::replace(&mut this.specifying, true), this.state.path.clone());
                let item = this.t.substitute(item, &[(course.position, round)]);
                this.assign(pattern, item, course.span);
                (this.specifying, this.state.path) = (outer, path);
            }
            read(this)
        });
        self.ordinary.loops -= 1;
        result
    }

    fn invariants(&mut self, course: &Course, round: Term) -> Vec<(Term, Span)> {
        let clauses = &course.repeat.contract.invariants;
        self.in_round(course, round, |this| clauses.iter().map(|x| (this.specify(&x.expr), x.expr.span)).collect())
    }

    fn require_invariants(&mut self, course: &Course, round: Term, kind: ObligationKind) {
        for (goal, span) in self.invariants(course, round) {
            self.require(kind.clone(), goal, span);
        }
    }

    fn assume_invariants(&mut self, course: &Course, round: Term) {
        for (term, span) in self.invariants(course, round) {
            if self.t.has(term, Contents::STATEMENT) {
                self.gap(span, "an invariant about beliefs or samples needs a loop that can be unrolled");
            } else {
                self.narrow(term);
            }
        }
    }

    fn measure(&mut self, course: &Course, round: Term) -> Vec<Term> {
        self.in_round(course, round, |this| {
            course.repeat.contract.decreases.iter().map(|x| this.specified(x)).collect()
        })
    }

    /// True if what the loop leaves is known exactly.
    fn run_with_invariant(&mut self, mut course: Course) -> bool {
        let (t, span) = (self.t, course.span);
        if !self.state.is_alive() {
            return true;
        }
        self.require_invariants(&course, Term::ZERO, ObligationKind::Invariant);
        let (mark, before, first_exit) = (self.mark(), self.state.clone(), self.exits.len());
        let (first_obligation, first_event) = (self.trace.obligations.len(), self.trace.history.len());
        let mut rounds = Rounds::new(self, course.repeat.contract.invariants.is_empty());
        // Where a round can leave the loop, this tells such a round from the loop's own end.
        let mut is_left = None;
        self.ordinary.loops += 1;
        self.depth += 1;
        let entered = loop {
            self.positions.push(course.position);
            let first_write = self.cells.writes.len();
            is_left.into_iter().for_each(|condition| self.narrow(condition));
            let (entered, goes_on) = self.one_round(&course, &mut rounds);
            let mut is_settled = self.revise(&mut rounds, &before, first_write, span);
            if is_settled {
                self.check_round(&course, &rounds, before.path.len());
            }
            self.positions.pop();
            if is_left.is_none() && self.exits.len() > first_exit {
                // The round that leaves keeps its number afterwards, so no later loop may share it.
                let own = t.make(Head::Position(t.serial()), t.args(course.position));
                course.item = course.item.map(|item| t.substitute(item, &[(course.position, own)]));
                (course.position, is_left) =
                    (own, Some(self.arbitrary("whether the loop is left", Type::Bool, span, &[])));
                is_settled = false;
            } else if is_settled && is_left.is_none() && !course.is_counted && !self.ordinary.is_unit {
                is_settled = !self.count_rounds(&mut course, &mut rounds, goes_on);
            }
            if is_settled || t.exhausted() {
                break entered;
            }
            self.rewind(mark, &before);
        };
        self.depth -= 1;
        if course.item.is_some() && rounds.infers && is_left.is_none() {
            self.assume_of_every_round(mark.facts, before.path.len()..entered, course.position);
        }
        let mut last = std::mem::replace(&mut self.state, before.clone());
        let stop = t.or(&self.exits[first_exit..]
            .iter()
            .map(|exit| t.and(&exit.state.path[entered.min(exit.state.path.len())..]))
            .collect::<Vec<_>>());
        self.record.loops.push(OpenLoop { position: course.position, stop, span, steps: Vec::new() });
        let mut is_summed = course.is_counted && (rounds.infers || !self.ordinary.is_unit);
        let mut runs = Term::TRUE;
        if let Some(is_left) = is_left {
            is_summed &= self.only_breaks(&course, stop, first_exit) && self.trace.history.len() == first_event;
            if is_summed {
                self.state = last;
                self.collect_exits(ExitKind::Break, first_exit, Term::NOTHING);
                last = std::mem::replace(&mut self.state, before.clone());
                runs = self.none_before(&course, stop, course.position);
            } else {
                self.narrow(t.not(is_left));
                self.exclude_earlier_exits(&course, stop, first_exit);
            }
        }
        let solved = if is_summed { self.solutions(&rounds, course.position, &last, runs) } else { Vec::new() };
        let starts: Vec<(Term, Term)> = solved.iter().flat_map(|found| &found.1.starts).copied().collect();
        for obligation in self.trace.obligations[first_obligation..].iter_mut().filter(|_| rounds.infers) {
            [obligation.goal, obligation.path] =
                [obligation.goal, t.and(&[obligation.path, runs])].map(|x| t.substitute(x, &starts));
        }
        let is_exact = self.end_rounds(&mut rounds, &solved, span);
        // A loop that was left has not reached the end that its invariant speaks of.
        if (!is_exact || self.ordinary.is_unit) && !(is_summed && is_left.is_some()) {
            self.assume_invariants(&course, t.count(course.position));
        }
        if let (LoopHead::While(condition), false) = (&course.repeat.head, course.is_counted) {
            let goes_on = self.condition(condition);
            self.narrow(t.not(goes_on));
        }
        self.ordinary.loops -= 1;
        is_summed && is_exact
    }

    /// Every round begins with this part of the path, so it is no condition on what a round assumes of its own samples.
    fn assume_of_every_round(&mut self, first_fact: usize, entry: std::ops::Range<usize>, position: Term) {
        let t = self.t;
        let Some(entry) = self.state.path.get(entry.clone()).map(|own| (own, &self.state.path[..entry.start])) else {
            return;
        };
        let [own, outer] = [entry.0, entry.1].map(|path| t.conjuncts(t.and(path)));
        for fact in &mut self.trace.facts[first_fact..] {
            if fact.basis != Basis::Derived && t.has(fact.term, Contents::STATEMENT) && t.mentions(fact.term, position)
            {
                let mut guard = t.conjuncts(fact.guard);
                guard.retain(|part| !own.contains(part) || outer.contains(part));
                fact.guard = t.and(&guard);
            }
        }
    }

    /// Runs an arbitrary round. Gives the length of the path where its body begins, and the condition of a `while`.
    fn one_round(&mut self, course: &Course, rounds: &mut Rounds) -> (usize, Term) {
        let t = self.t;
        if course.is_counted {
            self.narrow(t.less(course.position, t.count(course.position)));
        }
        self.begin_round(rounds, course.position, course.span);
        self.assume_invariants(course, course.position);
        rounds.measure = self.measure(course, course.position);
        let goes_on = match (&course.repeat.head, course.item) {
            (LoopHead::For(pattern, _), Some(item)) => {
                self.assign(pattern, item, course.span);
                Term::TRUE
            }
            (LoopHead::While(condition), _) => self.condition(condition),
            _ => Term::TRUE,
        };
        self.narrow(goes_on);
        let entered = self.state.path.len();
        self.round(&course.repeat.body);
        (entered, goes_on)
    }

    /// The obligations at the end of a round.
    fn check_round(&mut self, course: &Course, rounds: &Rounds, outside: usize) {
        let t = self.t;
        let next = t.add(course.position, Term::ONE);
        if !self.state.is_alive() {
            return;
        }
        self.require_invariants(course, next, ObligationKind::InvariantKept);
        if let Some(first) = course.repeat.contract.decreases.first() {
            let goal = falls(t, &rounds.measure, &self.measure(course, next));
            return self.require(ObligationKind::Termination, goal, first.span);
        }
        if !course.is_counted {
            let step = |known: &Carried| Some((known.start?, self.resolve(self.state.get(known.cell)?)));
            let steps: Vec<(Term, Term)> = rounds.carried.iter().filter_map(step).collect();
            let starts: Vec<Term> = steps.iter().map(|step| step.0).collect();
            let goal = |measure: &Vec<Term>| falls(t, measure, t.args(t.substitute(t.tuple(measure), &steps)));
            // What else changes from round to round would seem to stand still.
            let is_own = |measure: &Vec<Term>| {
                let held: Vec<(Term, Term)> = starts.iter().map(|&start| (start, Term::ZERO)).collect();
                !t.free_positions(t.substitute(t.tuple(measure), &held)).contains(&course.position)
            };
            // An index that must stay in range bounds the rounds, as a condition would.
            let indices = self
                .trace
                .obligations
                .iter()
                .filter(|x| x.kind == ObligationKind::Index && x.positions.contains(&course.position));
            let indices: Vec<Term> = indices.map(|x| x.goal).take(MAX_INDICES).collect();
            let conditions: Vec<Term> = self.state.path[outside..].iter().rev().chain(&indices).copied().collect();
            let guessed = guesses(t, &starts, &conditions).into_iter().filter(is_own).collect();
            let premises = [Term::TRUE, t.and(&indices)];
            let chosen = best(guessed, 2, |measure, at| self.follows(t.implies(premises[at], goal(measure))));
            let goal = chosen.as_ref().map_or(Term::FALSE, goal);
            // A goal that is false outright would read as a function that never returns.
            let unknown = t.truth(self.opaque("a loop with no measure", course.span, &[]));
            self.require(ObligationKind::Termination, if goal == Term::FALSE { unknown } else { goal }, course.span);
        }
    }

    /// Reads `while i < n: ...; i += 1` as a loop with a known number of rounds.
    fn count_rounds(&mut self, course: &mut Course, rounds: &mut Rounds, goes_on: Term) -> bool {
        let t = self.t;
        let counts = |known: &Carried| {
            let (start, first) = (known.start?, known.before?);
            let (gap, extra) = match t.view(goes_on) {
                (Head::Positive, &[gap]) => (gap, Term::ZERO),
                (Head::Not, &[inner]) if let (Head::Positive, &[gap]) = t.view(inner) => (t.negate(gap), Term::ONE),
                _ => return None,
            };
            let count = t.subtract(t.sum(&[gap, start, extra]), first);
            let steps = self.state.get(known.cell) == Some(t.add(start, Term::ONE));
            (steps && t.sort(count) == Sort::Int && !t.free_positions(count).contains(&course.position))
                .then_some((known.cell, count))
        };
        let Some((cell, count)) = rounds.carried.iter().find_map(counts) else { return false };
        let count = if t.is_negative(count) == Term::FALSE { count } else { t.greatest(&[Term::ZERO, count]) };
        let usual = t.make(Head::Position(0), &[count]);
        course.position =
            if self.positions.contains(&usual) { t.make(Head::Position(t.serial()), &[count]) } else { usual };
        (course.is_counted, rounds.counter) = (true, Some(cell));
        true
    }
}

pub(in crate::evaluate) fn has_contract(repeat: &Loop) -> bool {
    !repeat.contract.invariants.is_empty() || !repeat.contract.decreases.is_empty()
}

/// Whether a loop's own statements store an item.
fn stores(repeat: &Loop) -> bool {
    use statproof_core::{Pattern, StmtKind};
    repeat.body.iter().any(|statement| matches!(statement.kind, StmtKind::Assign(Pattern::Place(_), _)))
}
