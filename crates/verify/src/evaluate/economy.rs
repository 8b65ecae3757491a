//! Keeps plain code cheap. Its findings need the tests and their number, not every round and every case.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_core::{Function, SequenceKind, Span};
use statproof_logic::term::{Contents, Head, Sort, Term, Terms};
use statproof_logic::trace::Event;

use super::{Evaluated, Evaluator};

/// Once the rounds of a loop have cost this much work, one more stands for all that are left.
const LOOP_BUDGET: u64 = 10_000;
/// A container or a sample is followed in at most this many alternatives. Each operation on it is done once for each.
const MAX_ALTERNATIVES: usize = 8;

/// The work that a file is given before evaluation hurries: this much, and this much for each byte.
const FILE_BUDGET: [u64; 2] = [8_000, 1];
/// A call that takes more work than this is costly.
const COSTLY_CALL: u64 = 400;
/// Items that are repeated more often are not written out.
const MAX_REPEATS: usize = 100;
/// In a hurry, a list in which no test has a part is not followed past this many items.
const MAX_HURRIED_ITEMS: usize = 8;

#[derive(Default)]
pub struct Economy {
    /// The functions of which a call took much work and ran no test.
    costly: FxHashSet<Span>,
    /// The tests that a call of a function ran.
    tests_of: FxHashMap<Span, Vec<Event>>,
}

fn has_few_alternatives(t: &Terms, value: Term, most: usize) -> bool {
    fn count(t: &Terms, value: Term, left: usize) -> Option<usize> {
        match t.view(value) {
            (Head::If, &[_, a, b]) => count(t, b, count(t, a, left.checked_sub(1)?)?),
            _ => Some(left),
        }
    }
    count(t, value, most - 1).is_some()
}

impl Evaluator<'_> {
    /// Whether a file has cost more than its size warrants. From then on only the first round of a loop is unrolled,
    /// no value has more than two alternatives, and a costly function that ran no test is not run again, unless it
    /// is given a test's output.
    pub(super) fn is_hurried(&self) -> bool {
        self.has_spent_budgets(1)
    }

    /// Whether a file has cost twice as much. Then no round is unrolled, and no such function is run again at all.
    fn is_rushed(&self) -> bool {
        self.has_spent_budgets(2)
    }

    fn has_spent_budgets(&self, how_many: u64) -> bool {
        let bytes = self.program.body.last().map_or(0, |last| u64::from(last.span.end));
        self.lenient && self.t.work() > how_many * (FILE_BUDGET[0] + FILE_BUDGET[1] * bytes)
    }

    /// Some items, so many times over.
    pub(super) fn times_over(&self, items: &[Term], times: usize) -> Vec<Term> {
        let t = self.t;
        if self.lenient && times > MAX_REPEATS && !items.iter().any(|&item| t.has(item, Contents::REFERENCE)) {
            return vec![t.each(t.make(Head::Position(t.serial()), &[t.int(times as i64)]), items)];
        }
        items.repeat(times)
    }

    /// Runs a function's body, unless that is not worth its cost.
    pub(super) fn run_if_worth_it(&mut self, function: &Function, arguments: &[Term], span: Span) -> Term {
        if self.economy.costly.contains(&function.span)
            && (self.is_rushed() || self.is_hurried() && self.watched(arguments).is_none())
        {
            return self.opaque("what a function gives that is not followed again", span, arguments);
        }
        let (work, tests) = (self.t.work(), self.trace.history.len());
        let result = self.run_body(function, arguments, span);
        if self.lenient && self.t.work() - work > COSTLY_CALL && self.trace.history.len() == tests {
            self.economy.costly.insert(function.span);
        }
        let is_whole_story = self.trace.facts.is_empty() && self.trace.gaps.is_empty();
        let may_stand_for_unit = self.lenient && is_whole_story && (function.params.is_empty() || self.is_hurried());
        if may_stand_for_unit && self.trace.history.len() > tests {
            self.economy.tests_of.entry(function.span).or_insert_with(|| self.trace.history[tests..].to_vec());
        }
        result
    }

    /// A function's unit, made from a call of it. Without parameters, a run of its own would only repeat that call.
    pub(super) fn unit_from_call(&mut self, function: &Arc<Function>) -> Option<Evaluated> {
        self.trace.history = self.economy.tests_of.remove(&function.span)?;
        Some(self.finish(Some(function.clone()), false, Vec::new(), Term::NOTHING))
    }

    /// The items that a loop has still to see, as one item at any of their positions.
    pub(super) fn rolled_up(&self, items: &[Term], spent: u64) -> Option<Term> {
        let t = self.t;
        let is_costly = spent > LOOP_BUDGET || spent > 0 && self.is_hurried() || self.is_rushed();
        (self.lenient && items.len() > 2 && is_costly).then_some(())?;
        let pieces = t.pieces(t.tuple(items)).filter(|all| all.iter().all(|piece| piece.positions.is_empty()))?;
        let position = t.make(Head::Position(t.serial()), &[t.int(pieces.len() as i64)]);
        let values: Vec<Term> = pieces.iter().map(|piece| self.resolve(piece.value)).collect();
        Some(t.each(position, &[self.any_of(&values, position)]))
    }

    /// The value at a position. Rows of one shape give a row, so that it can be taken apart.
    fn any_of(&self, values: &[Term], position: Term) -> Term {
        let t = self.t;
        let (head, first) = t.view(values[0]);
        let is_alike = |&value: &Term| t.head(value) == head && t.args(value).len() == first.len();
        let is_row = match head {
            Head::Sequence(SequenceKind::Tuple) => values.iter().all(|&value| t.items(value).is_some()),
            _ => matches!(head, Head::Mapping | Head::Record { .. }),
        };
        if values.iter().all(|&value| value == values[0]) {
            values[0]
        } else if is_row && values.iter().all(is_alike) {
            let column =
                |at: usize| self.any_of(&values.iter().map(|&row| t.args(row)[at]).collect::<Vec<_>>(), position);
            t.make(head.clone(), &(0..first.len()).map(column).collect::<Vec<_>>())
        } else {
            t.make(Head::Index, &[t.sequence(SequenceKind::List, values), position])
        }
    }

    /// The choice between two values. Where that has too many alternatives, plain code goes on with the one
    /// that holds a test's output, or else with the newer one.
    pub(super) fn bounded_choice(&self, condition: Term, then: Term, otherwise: Term) -> Term {
        let t = self.t;
        let choice = t.choose(condition, then, otherwise);
        if !self.lenient || matches!(t.sort(choice), Sort::Bool | Sort::Int | Sort::Real) {
            return choice;
        }
        let most = if self.is_hurried() { 2 } else { MAX_ALTERNATIVES };
        let is_long = matches!(t.view(choice), (Head::Sequence(_), items) if items.len() > MAX_HURRIED_ITEMS);
        if is_long
            && self.is_hurried()
            && !t.has(choice, Contents::TEST | Contents::REFERENCE)
            && t.items(choice).is_none()
        {
            return self.holder("a long list", Span::default(), &[choice]);
        }
        if has_few_alternatives(t, choice, most) {
            return choice;
        }
        std::cmp::max_by_key(then, otherwise, |&value| {
            (has_few_alternatives(t, value, most), t.has(self.resolve(value), Contents::TEST), value)
        })
    }
}
