//! The Mantel-Haenszel test: a model of 2 by 2 tables, whose one term is their common log odds ratio.

use statproof_catalogue::{MANTEL_HAENSZEL, Tail};
use statproof_core::Span;
use statproof_logic::term::{Head, Study, Term};

use super::Named;
use super::results::{Results, Table};
use crate::evaluate::{Evaluator, Given};

impl Evaluator<'_> {
    /// statsmodels gives an object to test later, and R the result of the test.
    pub(super) fn stratified(&mut self, named: &Named, span: Span) -> Term {
        let t = self.t;
        let data = if self.program.language.uses_r_stats() { t.tuple(&named.values[..3]) } else { named.values[0] };
        let fit = t.study(Study::Fit(&MANTEL_HAENSZEL), &[data, t.tuple(&[]), t.tuple(&[Term::NOTHING; 2]), data]);
        if self.program.language.uses_r_stats() {
            self.test_strata(fit, named.get(&["correct"]), "p.value", span)
        } else {
            fit
        }
    }

    pub(super) fn test_null_odds(&mut self, fit: Term, arguments: &[Given], span: Span) -> Option<Term> {
        (*self.t.head(fit) == Head::Study(Study::Fit(&MANTEL_HAENSZEL))).then_some(())?;
        let [correction] = self.by_parameter(arguments, ["correction"])?;
        Some(self.test_strata(fit, correction, "pvalue", span))
    }

    fn test_strata(&mut self, fit: Term, correction: Term, field: &str, span: Span) -> Term {
        let t = self.t;
        let results = Results::new(fit, Table::Coefficients, t.truth(correction));
        let test = self.test_term(Results { row: t.text("log odds ratio"), ..results }, span);
        let parts = [t.p_value(test, Tail::Both, 0), t.make(Head::Statistic, &[test])];
        t.make(Head::Record { names: [field, "statistic"].map(Into::into).into(), positional: 0 }, &parts)
    }
}
