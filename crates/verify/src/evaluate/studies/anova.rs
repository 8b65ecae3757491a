//! Tests of a model's terms: the rows of its ANOVA table, and comparisons with a smaller model.

use statproof_catalogue::formula::{Formula, categorical, variables};
use statproof_catalogue::{
    FITTED_MODEL, LIKELIHOOD_RATIO, LINEAR_MODEL, LINEAR_MODEL_TERM, LOGISTIC_MODEL, REPEATED_MEASURES, Test,
};
use statproof_core::Span;
use statproof_logic::term::{Head, Study, Term};

use super::results::{P_VALUES, Results, Table};
use crate::evaluate::Evaluator;

/// The test of a term, in a model whose coefficients have this test.
pub(super) fn entry_of_terms(entry: &'static Test) -> &'static Test {
    match entry {
        _ if *entry == LINEAR_MODEL => &LINEAR_MODEL_TERM,
        _ if *entry == REPEATED_MEASURES => entry,
        _ => &LIKELIHOOD_RATIO,
    }
}

fn names(terms: &[Vec<String>]) -> Vec<&str> {
    terms.iter().flatten().flat_map(|it| variables(it).unwrap_or_default()).collect()
}

/// A predictor that `Error(...)` does not name is orthogonal to the conditions only if it is the same in all of a
/// subject's rows. These are the ones of which the row of the term at this place needs that, or else why it is no test.
fn predictors_between(formula: &Formula, at: usize, is_between: bool) -> Result<Vec<&str>, String> {
    let (within, so_far) = (formula.within(), names(&formula.terms[..=at]));
    if names(&formula.terms[at..=at]).iter().any(|name| within.contains(name)) {
        return Ok(names(&formula.terms)
            .into_iter()
            .filter(|it| !within.contains(it) && !so_far.contains(it))
            .collect());
    }
    let row = formula.terms[at].join(":");
    (is_between || within.is_empty()).then(Vec::new).ok_or_else(|| {
        format!("`{row}` is read within subjects, but is none of the conditions in `Error(...)`; fit a mixed model")
    })
}

impl Evaluator<'_> {
    fn entry_of_fit(&self, fit: Term) -> Option<&'static Test> {
        if let Head::Study(Study::Fit(entry)) = self.t.head(fit) { Some(entry) } else { None }
    }

    pub(super) fn is_generalised(&self, fit: Term) -> bool {
        self.entry_of_fit(fit).is_some_and(|entry| [&LOGISTIC_MODEL, &FITTED_MODEL].contains(&entry))
    }

    /// A row of an ANOVA table tests the term of the full model only if it is adjusted for all the other terms.
    pub(super) fn anova_term(&self, results: Results, name: Term) -> Term {
        let t = self.t;
        let is_adjusted = self.formula_of(results.fit).is_some_and(|formula| {
            let is_last = formula.terms.last().is_some_and(|last| Some(&*last.join(":")) == t.as_text(name));
            let is_interaction = formula.terms.last().is_some_and(|last| last.len() > 1);
            // patsy puts categorical terms first, so the last one written need not be the last one fitted.
            let is_fitted_last = formula.terms.len() == 1
                || self.program.language.uses_r_stats()
                || matches!(&formula.terms[..], [a, b, both] if *both == [&a[..], b].concat());
            match t.as_int(results.option) {
                // Factors within subjects are balanced, and so orthogonal to all else.
                _ if formula.strata.is_some() => {
                    let within = formula.within();
                    let is_within = t.as_text(name).is_some_and(|row| row.split(':').all(|it| within.contains(&it)));
                    is_last || is_within || formula.predictors().len() <= within.len() + 2
                }
                Some(1) => is_last && is_fitted_last,
                Some(2) => is_last || !is_interaction,
                Some(_) => true,
                None => name == results.option,
            }
        });
        if is_adjusted { name } else { self.apply("unadjusted", &[name, results.option]) }
    }

    /// A row that is not seen to be one term's may be any term's.
    pub(super) fn require_no_covariate_within(&mut self, results: Results, span: Span) {
        let t = self.t;
        let is_checked = !self.lenient && results.table == Table::Anova;
        let Some(formula) = self.formula_of(results.fit).filter(|_| is_checked) else { return };
        let stratum = t.as_text(results.stratum).and_then(|name| name.strip_prefix("Error: "));
        let is_between =
            results.stratum == Term::ONE || stratum.map(|it| categorical(it).unwrap_or(it)) == formula.subjects();
        let row = t.as_text(results.row).map(str::trim);
        let own = formula.terms.iter().position(|term| Some(&*term.join(":")) == row);
        for at in own.map_or(0..formula.terms.len(), |at| at..at + 1) {
            let late = match predictors_between(&formula, at, is_between) {
                Ok(late) => late,
                Err(why) => return self.gap(span, why),
            };
            if let Some(name) = late.iter().find(|name| !self.is_group_of_subjects(results.fit, &formula, name)) {
                let row = formula.terms[at].join(":");
                let why =
                    format!("`{row}` is not adjusted for `{name}`, which may vary within subjects; write it first");
                return self.gap(span, why);
            }
            let subject = formula.subjects().unwrap_or_default();
            let granted = |name| (format!("`{name}` is the same in all the rows of each `{subject}`"), span);
            self.record.granted.extend(late.iter().map(granted));
        }
    }

    /// A predictor that is crossed with the conditions is taken for the groups of a mixed design, unless the program
    /// computes it from a condition or from the response.
    fn is_group_of_subjects(&self, fit: Term, formula: &Formula, name: &str) -> bool {
        let t = self.t;
        let &[response, _, _, table] = t.args(fit) else { return false };
        let (within, column) = (formula.within(), |name: &str| self.column_of(table, t.text(name)));
        let is_crossed = formula
            .terms
            .chunks(1)
            .map(names)
            .any(|own| own.contains(&name) && own.iter().any(|it| within.contains(it)));
        let mut varying = within.iter().map(|&it| column(it)).chain([response]);
        is_crossed && !varying.any(|it| t.mentions(t.placement(column(name)).values, t.placement(it).values))
    }

    /// The term that `effect` means by a name, beside a fit or one of its tables.
    pub(super) fn term_named(&self, fit: Term, name: Term) -> Term {
        let anova = self.results(fit).filter(|it| it.table == Table::Anova && self.t.as_int(it.option).is_some());
        anova.map_or(name, |results| self.anova_term(results, name))
    }

    pub(super) fn anova_table(&mut self, fit: Term, kind: Term, span: Span) -> Option<Term> {
        let t = self.t;
        let kind = t
            .as_int(kind)
            .or_else(|| Some(["I", "II", "III"].iter().position(|&x| Some(x) == t.as_text(kind))? as i64 + 1))?;
        let has_table = [&LINEAR_MODEL, &REPEATED_MEASURES].contains(&self.entry_of_fit(fit)?)
            || self.program.language.uses_r_stats() && self.is_generalised(fit);
        if kind == 1 && self.has_subjects_late(fit) {
            self.gap(span, "a term before the subjects' may differ only between subjects; write theirs first");
        }
        (has_table && (1..=3).contains(&kind)).then(|| self.picked(Results::new(fit, Table::Anova, t.int(kind)), span))
    }

    /// Whether a stated unit is a term of the formula, but not the first.
    fn has_subjects_late(&self, fit: Term) -> bool {
        let t = self.t;
        let units = self.stated_units();
        let is_unit = |name: &str| units.iter().any(|&unit| t.as_text(t.args(unit)[1]) == Some(name));
        let is_of_subjects = |term: &Vec<String>| matches!(&term[..], [only] if categorical(only).is_some_and(is_unit));
        self.formula_of(fit).is_some_and(|formula| formula.terms.iter().skip(1).any(is_of_subjects))
    }

    /// The table whose second row tests the terms that only the larger model has.
    pub(super) fn comparison_of_fits(&mut self, smaller: Term, larger: Term, span: Span) -> Option<Term> {
        let t = self.t;
        let (few, all) = (self.formula_of(smaller)?, self.formula_of(larger)?);
        let setting = |fit: Term| {
            let &[response, _, formula, table] = t.args(fit) else { return None };
            // The first of R's options is the model's class, and the rest order the levels of its own predictors.
            let options = t.args(formula)[1];
            Some((self.entry_of_fit(fit)?, response, table, t.args(options).first().copied().unwrap_or(options)))
        };
        let added: Vec<&Vec<String>> = all.terms.iter().filter(|term| !few.terms.contains(term)).collect();
        let is_margin = |term: &&Vec<String>| few.terms.iter().any(|kept| term.iter().all(|it| kept.contains(it)));
        let is_nested = (&few.response, few.intercept, &few.strata) == (&all.response, all.intercept, &None)
            && few.terms.len() + added.len() == all.terms.len()
            && !added.is_empty()
            && !added.iter().any(is_margin);
        let has_test = self.entry_of_fit(larger)? == &LINEAR_MODEL
            || self.program.language.uses_r_stats() && self.is_generalised(larger);
        (is_nested && has_test && setting(smaller) == setting(larger)).then_some(())?;
        let names: Vec<Term> = added.iter().map(|term| t.text(&term.join(":"))).collect();
        Some(self.picked(Results::new(larger, Table::Anova, t.tuple(&names)), span))
    }

    /// The p-value of all a model's terms together.
    pub(super) fn whole_model(&mut self, fit: Term, span: Span) -> Option<Term> {
        let t = self.t;
        [&LINEAR_MODEL, &LOGISTIC_MODEL].contains(&self.entry_of_fit(fit)?).then_some(())?;
        let formula = self.formula_of(fit).filter(|formula| formula.intercept)?;
        let all = t.tuple(&formula.terms.iter().map(|term| t.text(&term.join(":"))).collect::<Vec<_>>());
        Some(
            self.picked(
                Results { row: all, column: t.text(P_VALUES[0]), ..Results::new(fit, Table::Anova, all) },
                span,
            ),
        )
    }
}
