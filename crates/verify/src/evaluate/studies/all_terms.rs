//! In plain code, the p-values of all the terms of a model at once. One test stands for them, so a loop over
//! outcomes is a family, and the terms of one model are not.

use statproof_catalogue::{Tail, UNLISTED_TEST};
use statproof_core::{SequenceKind, Span};
use statproof_logic::term::{Head, Term};

use super::results::{P_VALUES, Results};
use crate::evaluate::Evaluator;

/// What `data.frame` makes of the names of those columns.
const AS_NAMES: &[&str] = &["Pr..F.", "Pr...t..", "Pr...z..", "Pr..Chisq."];

impl Evaluator<'_> {
    fn p_value_of_terms(&mut self, results: Results, span: Span) -> Option<Term> {
        let t = self.t;
        let (Head::Study(_), &[response, predictors, ..]) = t.view(results.fit) else { return None };
        let name = if self.has_vectors() { "lm" } else { "ols" };
        let test = self.unlisted_test(&UNLISTED_TEST, t.tuple(&[response, predictors]), Tail::Both, name, span);
        Some(t.p_value(test, Tail::Both, 0))
    }

    /// For a column of p-values that a loop has picked from a model's table, or a list of those.
    pub(in crate::evaluate) fn column_of_terms(&mut self, value: Term, span: Span) -> Option<Term> {
        let t = self.t;
        let column = |this: &Self, value: Term| {
            this.results(value).filter(|it| t.as_text(it.column).is_some_and(|name| P_VALUES.contains(&name)))
        };
        if let Some(results) = column(self, value).filter(|_| !self.repetitions.is_empty()) {
            return self.p_value_of_terms(results, span);
        }
        let all = t.pieces(value).filter(|all| !all.is_empty())?;
        all.iter().all(|item| column(self, item.value).is_some()).then_some(())?;
        let p_values = self.flat_map(t.args(value), span, &mut |this, item| {
            column(this, item).and_then(|results| this.p_value_of_terms(results, span)).into_iter().collect()
        });
        Some(t.sequence(SequenceKind::Array, &p_values))
    }

    /// For a model's table that a loop goes on to use as any other table. The p-values are its fourth column too.
    pub(in crate::evaluate) fn table_of_terms(&mut self, value: Term, span: Span) -> Option<Term> {
        let t = self.t;
        let is_whole = |it: &Results| it.column == Term::NOTHING && !it.has_limits();
        let results = self.results(value).filter(|it| self.lenient && !self.repetitions.is_empty() && is_whole(it))?;
        let p = t.sequence(SequenceKind::Array, &[self.p_value_of_terms(results, span)?]);
        let other = t.sequence(SequenceKind::Array, &[self.apply("an estimate of a model", &[results.fit])]);
        let first = ["Estimate", "Std. Error", "statistic"].map(|name| (t.text(name), other));
        let named = P_VALUES.iter().chain(AS_NAMES).map(|name| (t.text(name), p));
        Some(self.listed_table(&first.into_iter().chain(named).collect::<Vec<_>>()))
    }
}
