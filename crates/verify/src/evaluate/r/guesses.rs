//! Guesses that are right for nearly all plain R, and that no proof may rest on.

use statproof_logic::term::{Head, Sort, Term};

use crate::evaluate::Evaluator;

impl Evaluator<'_> {
    /// data.table changes a table in place, so a function's callers see the change too.
    pub(super) fn change_for_callers(&mut self, old: Term, new: Term) {
        let frames = self.frames.iter().take(if self.stack.is_empty() { 0 } else { 1 });
        let cells = frames.flat_map(|frame| frame.names.values().copied());
        let holders: Vec<_> = cells.filter(|&cell| self.state.get(cell) == Some(old)).collect();
        holders.into_iter().for_each(|cell| self.write(cell, new));
    }

    /// The condition in R's `as.character(condition)`.
    pub(super) fn flag_as_text(&self, text: Term) -> Option<Term> {
        let is_flag = |&part: &Term| self.t.sort(part) == Sort::Bool;
        let is_made_of_one = matches!(self.t.head(text), Head::Apply(_) | Head::Format);
        Some(text)
            .filter(is_flag)
            .or_else(|| self.t.args(text).iter().copied().find(is_flag).filter(|_| is_made_of_one))
    }
}
