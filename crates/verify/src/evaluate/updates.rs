//! `+=` rebinds a number, but changes a list or an array under every name that it has. A value of no known type is
//! taken for a number, until the unit shows that it is none.

use statproof_core::{Span, Word};
use statproof_logic::term::{Head, Tabular, Term};

use super::Evaluator;
use super::state::Cell;

impl Evaluator<'_> {
    /// A place that held this value has been given the result of `+=` or the like.
    pub(super) fn take_for_a_number(&mut self, old: Term, span: Span) {
        if self.lenient || !self.program.language.shares_mutation() || self.is_scalar(old) {
            return;
        }
        let wholes = self.sharers(old);
        self.t.spend(self.cells.owners.len() / 4);
        let mut held = (0..self.cells.owners.len() as Cell).filter_map(|cell| self.state.get(cell));
        if held.any(|value| wholes.contains(&value) || self.holds(value, old)) {
            self.changes.taken_for_numbers.push((old, span));
        }
    }

    /// Leaves the unit unknown if this value is computed from the items of one that was taken for a number.
    pub(super) fn require_numbers_updated(&mut self, value: Term) {
        let t = self.t;
        let Some(oldest) = self.changes.taken_for_numbers.iter().map(|it| it.0).min() else { return };
        let mut opened = Vec::new();
        t.walk(&[value], |part| {
            match t.view(part) {
                (Head::Table(Tabular::Parameter | Tabular::PairMember), _) => {}
                (Head::Apply(name), [object, ..]) if name.starts_with("method.") => opened.push(*object),
                (Head::Length | Head::Index | Head::Field(_) | Head::Table(_), [whole, ..])
                | (Head::Fold(_) | Head::Summary(_) | Head::Statement(Word::Sampled), [whole, ..]) => {
                    opened.push(*whole)
                }
                _ => {}
            }
            part > oldest
        });
        // `+` and `*` also join and repeat lists.
        let opened: Vec<Term> = opened.into_iter().flat_map(|whole| t.itemwise_leaves(whole)).collect();
        let changed = self.changes.taken_for_numbers.iter().find(|it| opened.contains(&it.0));
        if let Some(&(_, span)) = changed.filter(|it| self.trace.gaps.iter().all(|gap| gap.span != it.1)) {
            self.gap(
                span,
                "this changes in place a list or an array that has another name; write `a = a + b`, or copy it",
            );
        }
    }
}
