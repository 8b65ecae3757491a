//! The observed and the expected counts of a test of fit.

use statproof_core::Span;
use statproof_logic::term::{Fold, TALLY, Tabular, Term};

use super::Evaluator;

impl Evaluator<'_> {
    /// Expected counts that are shares of the observed total stand for those shares.
    pub(super) fn expected_shares(&self, counts: Term, expected: Term) -> Term {
        let (t, total) = (self.t, self.t.fold(Fold::Sum, counts));
        let share = |&count: &Term| {
            Some(t.substitute(count, &[(total, Term::ONE)])).filter(|&share| t.product(&[share, total]) == count)
        };
        let shares = t.items(expected).and_then(|all| all.iter().map(share).collect::<Option<Vec<_>>>());
        shares.map_or(expected, |shares| t.rebuild(t.head(expected), &shares))
    }

    /// The library chooses the order in which a column's values are counted, which only even shares make harmless.
    pub(super) fn counts_to_fit(&self, counts: Term, expected: Term, span: Span) -> Term {
        let t = self.t;
        let Some(&[labels]) = t.as_tabular(Tabular::Counts, counts) else { return counts };
        let are_even =
            expected == Term::NOTHING || t.items(expected).is_some_and(|all| all.iter().all(|&it| it == all[0]));
        let is_of_a_sample = [labels, t.placement(labels).values].iter().any(|it| self.samples.contains(it));
        // A level that no row has would be one category too many.
        let has_no_empty_level =
            if self.has_vectors() { self.uses_all_its_levels(labels) } else { self.has_no_categories(labels) };
        if !are_even && !self.has_vectors() {
            self.opaque("`value_counts`, which puts the most frequent first; add `sort_index()`", span, &[counts])
        } else if are_even && is_of_a_sample && has_no_empty_level && !self.samples.contains(&counts) {
            self.apply(TALLY, &[counts])
        } else {
            counts
        }
    }
}
