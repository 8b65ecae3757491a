//! A test of two samples fails on any other number of levels, so it compares the two that the contract names. That
//! holds only where the rows and the factor still have both.

use statproof_core::{Span, Word};
use statproof_logic::term::{Contents, Head, Term};

use super::Evaluator;

impl Evaluator<'_> {
    /// A test compares these levels of the labels.
    pub(super) fn note_two_levels(&mut self, labels: Term, levels: &[Term], span: Span) {
        let t = self.t;
        if levels.iter().any(|&level| t.has(level, Contents::VARIABLE)) || t.table_of(labels).is_none() {
            return;
        }
        if levels.iter().any(|&level| self.may_have_lost(labels, level)) {
            self.gap(span, "the `levels` of this factor may leave out a level that the contract names");
        }
        self.changes.compared.push((labels, span));
    }

    /// Some rows of three groups may hold any two. A test of all rows, or planned looks, show that there are only two.
    pub(in crate::evaluate) fn require_levels_in_slices(&mut self) {
        let (t, compared) = (self.t, std::mem::take(&mut self.changes.compared));
        let facts: Vec<Term> = self.trace.facts.iter().map(|fact| fact.term).collect();
        if compared.is_empty()
            || !t.find(&facts, Contents::STATEMENT, |head| *head == Head::Statement(Word::Looks)).is_empty()
        {
            return;
        }
        for &(labels, span) in &compared {
            if let (Head::Index, &[whole, _]) = t.view(labels)
                && compared.iter().all(|other| other.0 != whole)
            {
                self.gap(span, "which two levels these rows hold is not known; choose them by name, as with `%in%`");
            }
        }
    }
}
