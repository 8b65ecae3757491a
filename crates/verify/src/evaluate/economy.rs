//! Keeps plain code cheap. Its findings need the tests and their number, not every round and every case.

use statproof_core::SequenceKind;
use statproof_logic::term::{Head, Sort, Term, Terms};

use super::Evaluator;

/// Once the rounds of a loop have cost this much work, one more stands for all that are left.
const LOOP_BUDGET: u64 = 10_000;
/// A container or a sample is followed in at most this many alternatives. Each operation on it is done once for each.
const MAX_ALTERNATIVES: usize = 8;

/// Past this much work in a file, only the first round of a loop is unrolled, and no value has more than two alternatives.
const FILE_BUDGET: u64 = 1_000_000;

fn has_few_alternatives(t: &Terms, value: Term) -> bool {
    fn count(t: &Terms, value: Term, left: usize) -> Option<usize> {
        match t.view(value) {
            (Head::If, &[_, a, b]) => count(t, b, count(t, a, left.checked_sub(1)?)?),
            _ => Some(left),
        }
    }
    count(t, value, if t.work() > FILE_BUDGET { 1 } else { MAX_ALTERNATIVES - 1 }).is_some()
}

impl Evaluator<'_> {
    /// The items that a loop has still to see, as one item at any of their positions.
    pub(super) fn rolled_up(&self, items: &[Term], spent: u64) -> Option<Term> {
        let t = self.t;
        (self.lenient && (spent > LOOP_BUDGET || spent > 0 && t.work() > FILE_BUDGET) && items.len() > 2)
            .then_some(())?;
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

    /// The choice between two values. Where that has too many alternatives, plain code goes on with the newer value.
    pub(super) fn bounded_choice(&self, condition: Term, then: Term, otherwise: Term) -> Term {
        let t = self.t;
        let choice = t.choose(condition, then, otherwise);
        if !self.lenient
            || matches!(t.sort(choice), Sort::Bool | Sort::Int | Sort::Real)
            || has_few_alternatives(t, choice)
        {
            return choice;
        }
        std::cmp::max_by_key(then, otherwise, |&value| (has_few_alternatives(t, value), value))
    }
}
