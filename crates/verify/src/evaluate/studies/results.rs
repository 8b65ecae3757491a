//! The tables of a fitted model. Until one cell is picked, a table is opaque, so nothing is claimed of it as a whole.

use statproof_catalogue::{FITTED_MODEL, LINEAR_MODEL, LINEAR_MODEL_TERM, REPEATED_MEASURES, Tail, Test};
use statproof_core::{Language, Name, Number, SequenceKind, Span};
use statproof_logic::term::{Head, Sort, Study, Term};
use statproof_logic::trace::EventKind;

use crate::evaluate::{Evaluator, Given};

const WHOLE_TABLE: &str = "a model's results for all its terms at once; pick each term by its name";
const P_VALUES: &[&str] = &["PR(>F)", "Pr(>F)", "Pr > F", "Pr(>|t|)", "Pr(>|z|)"];
const STATISTICS: &[&str] = &["t value", "z value"];
/// They read a fit and change nothing.
const READERS: &[&str] = &["predict", "get_prediction", "get_influence", "cov_params", "get_margeff", "summary2"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Table {
    Coefficients,
    /// With the confidence as its option.
    Limits,
    /// With the type of its sums of squares as its option.
    Anova,
}

const TABLES: [Table; 3] = [Table::Coefficients, Table::Limits, Table::Anova];

/// One of a model's tables, with the row or the column that has been picked so far.
#[derive(Clone, Copy)]
pub(super) struct Results {
    pub fit: Term,
    pub table: Table,
    pub option: Term,
    pub row: Term,
    pub column: Term,
}

impl Results {
    pub fn new(fit: Term, table: Table, option: Term) -> Self {
        Self { fit, table, option, row: Term::NOTHING, column: Term::NOTHING }
    }
}

impl Evaluator<'_> {
    pub(super) fn results(&self, value: Term) -> Option<Results> {
        let (Head::Opaque(origin), &[fit, table, option, row, column, ..]) = self.t.view(value) else { return None };
        let table = || TABLES.get(self.t.as_int(table)? as usize).copied();
        (origin.what == WHOLE_TABLE).then(|| Some(Results { fit, table: table()?, option, row, column }))?
    }

    /// The cell, if both its row and its column are picked.
    pub(super) fn picked(&mut self, results: Results, span: Span) -> Term {
        let t = self.t;
        let Results { fit, table, option, row, column } = results;
        if table == Table::Limits && row != Term::NOTHING && column == Term::NOTHING {
            let test = self.test_term(results, span);
            return t.sequence(SequenceKind::Array, &self.limits(test, Tail::Both, option));
        }
        let is_among = |names: &[&str]| t.as_text(column).is_some_and(|name| names.contains(&name));
        match (table, t.as_int(column)) {
            _ if row == Term::NOTHING || column == Term::NOTHING => self.unpicked(results, span),
            (Table::Limits, Some(side @ (0 | 1))) => {
                let test = self.test_term(results, span);
                self.limits(test, Tail::Both, option)[side as usize]
            }
            (Table::Coefficients | Table::Anova, _) if is_among(P_VALUES) => {
                t.p_value(self.test_term(results, span), Tail::Both, 0)
            }
            (Table::Coefficients, _) if is_among(STATISTICS) => t.make(Head::Statistic, &[self.term_test(results)]),
            _ => self.apply("a cell of a model's table", &[fit, t.int(table as i64), option, row, column]),
        }
    }

    fn term_test(&self, results: Results) -> Term {
        let t = self.t;
        let Results { fit, table, option, row, .. } = results;
        let (entry, response): (&'static Test, Term) = match t.view(fit) {
            (Head::Study(Study::Fit(entry)), args) => (entry, args[0]),
            _ => (&FITTED_MODEL, fit),
        };
        let is_anova = table == Table::Anova;
        let entry = if is_anova && *entry == LINEAR_MODEL { &LINEAR_MODEL_TERM } else { entry };
        let name = if is_anova { self.anova_term(results, row) } else { row };
        let options = if table == Table::Limits || option == Term::NOTHING { &[][..] } else { &[option] };
        let parts = [t.tuple(&[response]), Term::NOTHING, name, t.tuple(options), t.tuple(&[t.unnamed_source(fit)])];
        t.make(Head::Test(entry), &parts)
    }

    /// Adds the test of a term to the history, once for each path.
    pub(super) fn test_term(&mut self, results: Results, span: Span) -> Term {
        let (test, path) = (self.term_test(results), self.path());
        let is_known = self.trace.history.iter().any(|event| {
            matches!(event.kind, EventKind::Test { test: known, .. } if known == test)
                && [path, Term::TRUE].contains(&event.path)
                && event.role == self.role
        });
        if !self.specifying && !is_known {
            let name = self.t.entry(test).name;
            self.add_event(EventKind::Test { test, tail: Tail::Both }, name, span);
        }
        test
    }

    /// A row of an ANOVA table tests the term of the full model only if it is adjusted for all the other terms.
    fn anova_term(&self, results: Results, name: Term) -> Term {
        let t = self.t;
        let is_adjusted = self.formula_of(results.fit).is_some_and(|formula| {
            let is_last = formula.terms.last().is_some_and(|last| Some(&*last.join(":")) == t.as_text(name));
            let is_interaction = formula.terms.last().is_some_and(|last| last.len() > 1);
            // patsy puts categorical terms first, so the last one written need not be the last one fitted.
            let is_fitted_last = formula.terms.len() == 1
                || self.program.language == Language::R
                || is_interaction && formula.terms.len() == 3 && formula.terms[1].len() == 1;
            match t.as_int(results.option) {
                _ if formula.strata.is_some() => true,
                Some(1) => is_last && is_fitted_last,
                Some(2) => is_last || !is_interaction,
                _ => true,
            }
        });
        if is_adjusted { name } else { self.apply("unadjusted", &[name, results.option]) }
    }

    /// The term that `effect` means by a name, beside a fit or one of its tables.
    pub(super) fn term_named(&self, fit: Term, name: Term) -> Term {
        let anova = self.results(fit).filter(|results| results.table == Table::Anova);
        anova.map_or(name, |results| self.anova_term(results, name))
    }

    pub(super) fn anova_table(&mut self, fit: Term, kind: Term, span: Span) -> Option<Term> {
        let t = self.t;
        let Head::Study(Study::Fit(entry)) = t.head(fit) else { return None };
        let kind = t
            .as_int(kind)
            .or_else(|| Some(["I", "II", "III"].iter().position(|&x| Some(x) == t.as_text(kind))? as i64 + 1))?;
        ([&LINEAR_MODEL, &REPEATED_MEASURES].contains(entry) && (1..=3).contains(&kind))
            .then(|| self.picked(Results::new(fit, Table::Anova, t.int(kind)), span))
    }

    pub(super) fn model_method(&mut self, fit: Term, name: &Name, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        let reads = READERS.contains(&name.as_str());
        ((name == "conf_int" || reads) && self.is_fit(fit)).then_some(())?;
        if reads {
            return Some(self.apply(name, &[vec![fit], crate::evaluate::calls::values(arguments)].concat()));
        }
        let alpha = self.sole_argument(arguments, "alpha", Number::ratio(5, 100))?;
        Some(self.picked(Results::new(fit, Table::Limits, t.subtract(Term::ONE, alpha)), span))
    }

    pub(in crate::evaluate) fn model_field(&mut self, whole: Term, name: &Name, span: Span) -> Option<Term> {
        let t = self.t;
        let coefficients =
            |column| Results { column: t.text(column), ..Results::new(whole, Table::Coefficients, Term::NOTHING) };
        match (name.as_str(), self.results(whole)) {
            ("pvalues", None) if self.is_fit(whole) => Some(self.picked(coefficients("Pr(>|t|)"), span)),
            ("tvalues", None) if self.is_fit(whole) => Some(self.picked(coefficients("t value"), span)),
            ("anova_table", None) => self.anova_table(whole, Term::ONE, span),
            ("loc" | "at", Some(results)) => Some(self.apply("rows first", &[self.unpicked(results, span)])),
            (name, Some(results)) if self.formula_of(results.fit).is_some_and(|it| it.predictors().contains(&name)) => {
                self.model_index(whole, &[t.text(name)], span)
            }
            _ => None,
        }
    }

    fn unpicked(&self, Results { fit, table, option, row, column }: Results, span: Span) -> Term {
        self.opaque(WHOLE_TABLE, span, &[fit, self.t.int(table as i64), option, row, column])
    }

    /// Python's `table[column]`, `series[label]` and `table.loc[row, column]`.
    pub(in crate::evaluate) fn model_index(&mut self, whole: Term, index: &[Term], span: Span) -> Option<Term> {
        let t = self.t;
        let (results, rows_first) = match t.view(whole) {
            (Head::Apply(name), &[table]) if name == "rows first" => (self.results(table)?, true),
            _ => (self.results(whole)?, false),
        };
        let index = match *index {
            [pair] if *t.head(pair) == Head::Sequence(SequenceKind::Tuple) => t.args(pair),
            _ => index,
        };
        if let Some(at) = index.iter().position(|&key| *t.head(key) == Head::If) {
            return Some(self.each_alternative(index[at], &mut |this, key| {
                let index = [&index[..at], &[key], &index[at + 1..]].concat();
                this.model_index(whole, &index, span).unwrap_or_else(|| this.opaque(WHOLE_TABLE, span, &[whole]))
            }));
        }
        let (row, column) = match (index, results.row, results.column) {
            (&[row, column], Term::NOTHING, Term::NOTHING) if rows_first => (row, column),
            (&[row], Term::NOTHING, column) if rows_first || column != Term::NOTHING => (row, column),
            (&[column], row, Term::NOTHING) => (row, column),
            _ => return None,
        };
        self.named_cells(results, row, column, span)
    }

    /// Picks a row, or each of a list of rows, by name.
    pub(super) fn named_cells(&mut self, results: Results, row: Term, column: Term, span: Span) -> Option<Term> {
        let t = self.t;
        if let Some(rows) = t.items(row).filter(|_| column != Term::NOTHING) {
            let each =
                rows.iter().map(|&row| self.named_cells(results, row, column, span)).collect::<Option<Vec<_>>>()?;
            return Some(self.new_sequence(SequenceKind::Array, &each));
        }
        let is_name =
            matches!(t.head(row), Head::Nothing | Head::Text(_) | Head::Format) || t.sort(row) == Sort::Unknown;
        (is_name || self.lenient && t.sort(row) == Sort::Int)
            .then(|| self.picked(Results { row, column, ..results }, span))
    }
}
