//! The tables of a fitted model. Until one cell is picked, a table is opaque.

use statproof_catalogue::{FITTED_MODEL, LIKELIHOOD_RATIO, Math, Tail, Test};
use statproof_core::{Name, Positions, SequenceKind, Span};
use statproof_logic::term::{Contents, Head, Sort, Study, Term, TestParts};
use statproof_logic::trace::EventKind;

use crate::evaluate::{Evaluator, Given};

const WHOLE_TABLE: &str = "a model's results for all its terms at once; pick each term by its name";
/// `[how they are picked]`, in the place of a row: several rows whose names are not known.
const SOME_ROWS: &str = "some rows";
pub(super) const P_VALUES: &[&str] =
    &["Pr(>|t|)", "Pr(>|z|)", "PR(>F)", "Pr(>F)", "Pr > F", "Pr(>Chi)", "Pr(>Chisq)", "p.value"];
/// Their names in statsmodels' `summary2`.
const PRINTED_P_VALUES: &[&str] = &["P>|t|", "P>|z|"];
pub(super) const STATISTICS: &[&str] = &["t value", "z value", "statistic"];
pub(super) const ESTIMATES: &[&str] = &["Estimate", "estimate"];
/// They read a fit and change nothing.
const READERS: &[&str] = &["predict", "get_prediction", "get_influence", "cov_params", "get_margeff", "summary2"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Table {
    Coefficients,
    /// Wald's, and those of the profile likelihood. Each has the confidence as its option.
    Limits,
    ProfileLimits,
    /// With the type of its sums of squares as its option; or, for two nested models, the terms that only one has.
    Anova,
}

const TABLES: [Table; 4] = [Table::Coefficients, Table::Limits, Table::ProfileLimits, Table::Anova];

/// One of a model's tables, with the row or the column that has been picked so far.
#[derive(Clone, Copy)]
pub(super) struct Results {
    pub fit: Term,
    pub table: Table,
    pub option: Term,
    pub row: Term,
    pub column: Term,
    /// Of R's `Error`, as the program picks it. A term may be in several.
    pub stratum: Term,
    /// As for odds ratios.
    pub is_exponentiated: bool,
}

impl Results {
    pub fn new(fit: Term, table: Table, option: Term) -> Self {
        Self {
            fit,
            table,
            option,
            row: Term::NOTHING,
            column: Term::NOTHING,
            stratum: Term::NOTHING,
            is_exponentiated: false,
        }
    }

    pub fn has_limits(self) -> bool {
        matches!(self.table, Table::Limits | Table::ProfileLimits)
    }
}

impl Evaluator<'_> {
    pub(super) fn results(&self, value: Term) -> Option<Results> {
        let (Head::Opaque(origin), &[fit, table, option, row, column, stratum, power, ..]) = self.t.view(value) else {
            return None;
        };
        (origin.what == WHOLE_TABLE).then_some(())?;
        let table = *TABLES.get(self.t.as_int(table)? as usize)?;
        Some(Results { fit, table, option, row, column, stratum, is_exponentiated: power == Term::TRUE })
    }

    pub(super) fn unpicked(&self, results: Results, span: Span) -> Term {
        let Results { fit, table, option, row, column, stratum, is_exponentiated } = results;
        self.opaque(
            WHOLE_TABLE,
            span,
            &[fit, self.t.int(table as i64), option, row, column, stratum, is_exponentiated.into()],
        )
    }

    /// `exp` of a table.
    pub(super) fn exponentiated(&self, table: Term, span: Span) -> Option<Term> {
        let results = self.results(table).filter(|results| !results.is_exponentiated)?;
        Some(self.unpicked(Results { is_exponentiated: true, ..results }, span))
    }

    fn is_one_row(&self, row: Term) -> bool {
        row != Term::NOTHING && !matches!(self.t.head(row), Head::Apply(name) if name == SOME_ROWS)
    }

    /// The cell, if both its row and its column are picked.
    pub(super) fn picked(&mut self, results: Results, span: Span) -> Term {
        let t = self.t;
        if self.lenient && t.as_text(results.column).is_some_and(|name| PRINTED_P_VALUES.contains(&name)) {
            return self.picked(Results { column: t.text(P_VALUES[0]), ..results }, span);
        }
        let Results { fit, table, option, row, column, .. } = results;
        let scaled = |x: Term| if results.is_exponentiated { t.make(Head::Math(Math::Exp), &[x]) } else { x };
        let is_among = |names: &[&str]| t.as_text(column).is_some_and(|name| names.contains(&name));
        // Only the first of statsmodels' three kinds of table has a column of mean squares.
        let is_last_column = |at: Option<i64>| {
            let last = if option == Term::ONE { 4 } else { 3 };
            self.lenient && table == Table::Anova && !self.has_vectors() && at.is_some_and(|at| at == last || at == -1)
        };
        match (table, t.as_int(column)) {
            _ if !self.is_one_row(row) => self.unpicked(results, span),
            (_, side) if results.has_limits() && (column == Term::NOTHING || matches!(side, Some(0 | 1))) => {
                let test = self.test_term(results, span);
                let limits = self.limits(test, Tail::Both, option).map(scaled);
                side.map_or_else(|| t.sequence(SequenceKind::Array, &limits), |side| limits[side as usize])
            }
            _ if column == Term::NOTHING => self.unpicked(results, span),
            (Table::Coefficients | Table::Anova, at) if is_among(P_VALUES) || is_last_column(at) => {
                scaled(t.p_value(self.test_term(results, span), Tail::Both, 0))
            }
            (Table::Anova, _) if self.lenient && is_among(&["F", "F value", "F Value"]) => {
                t.make(Head::Statistic, &[self.term_test(results)])
            }
            (Table::Coefficients, _) if is_among(STATISTICS) => {
                scaled(t.make(Head::Statistic, &[self.term_test(results)]))
            }
            (Table::Coefficients, _) if is_among(ESTIMATES) => scaled(t.study(Study::Estimate, &[fit, row])),
            _ => scaled(self.apply("a cell of a model's table", &[fit, t.int(table as i64), option, row, column])),
        }
    }

    fn term_test(&self, results: Results) -> Term {
        let t = self.t;
        let Results { fit, table, option, row, .. } = results;
        let (entry, response): (&'static Test, Term) = match t.view(fit) {
            (Head::Study(Study::Fit(entry)), args) => (entry, args[0]),
            _ => (&FITTED_MODEL, fit),
        };
        let (entry, name) = match table {
            Table::Anova => (super::anova::entry_of_terms(entry), self.anova_term(results, row)),
            Table::ProfileLimits => (&LIKELIHOOD_RATIO, row),
            Table::Coefficients | Table::Limits => (entry, row),
        };
        let options =
            if results.has_limits() || option == Term::NOTHING { &[][..] } else { &[option, results.stratum] };
        let (options, populations) = (t.tuple(options), t.tuple(&[t.unnamed_source(fit)]));
        t.test(entry, TestParts { level: name, options, populations, ..t.plain_parts(&[response]) })
    }

    /// Adds the test of a term to the history, once for each path. The library has run it, so a clause may pick it too.
    pub(super) fn test_term(&mut self, results: Results, span: Span) -> Term {
        self.require_no_covariate_within(results, span);
        let (test, path) = (self.term_test(results), self.path());
        let is_known = self.trace.history.iter().any(|event| {
            matches!(event.kind, EventKind::Test { test: known, .. } if known == test)
                && ([path, Term::TRUE].contains(&event.path) && event.role == self.role
                    || self.specifying && event.role.is_some())
        });
        if !is_known && !self.t.has(test, Contents::BOUND) {
            let name = self.t.entry(test).name;
            self.add_event(EventKind::Test { test, tail: Tail::Both }, name, span);
        }
        test
    }

    /// The p-values of several coefficients, as a list of unknown length.
    pub(in crate::evaluate) fn model_items(&mut self, column: Term, span: Span) -> Option<Vec<Term>> {
        let t = self.t;
        let is_of_p_values = |it: &Results| t.as_text(it.column).is_some_and(|name| P_VALUES.contains(&name));
        let results =
            self.results(column).filter(|it| !self.lenient && it.table == Table::Coefficients && is_of_p_values(it))?;
        let names = self.apply("terms", &[t.unnamed_source(results.fit), results.row]);
        let names = self.iterate(names, span);
        Some(self.flat_map(&names, span, &mut |this, row| vec![this.picked(Results { row, ..results }, span)]))
    }

    pub(super) fn model_method(&mut self, fit: Term, name: &Name, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        if let Some(results) = self.results(fit).filter(|it| !self.lenient && it.column != Term::NOTHING) {
            return match (name.as_str(), arguments) {
                ("drop", [left_out]) if left_out.name.is_none() => {
                    self.some_rows(results, self.resolve(left_out.value), span)
                }
                ("min" | "tolist" | "to_numpy", []) => {
                    let items = self.model_items(fit, span)?;
                    let array = self.new_sequence(SequenceKind::Array, &items);
                    Some(self.call_method(array, name, Vec::new(), span))
                }
                _ => None,
            };
        }
        if matches!(name.as_str(), "assign" | "reset_index" | "rename_axis" | "round")
            && let Some(table) = self.table_of_terms(fit, span)
        {
            return Some(self.call_method(table, name, arguments.to_vec(), span));
        }
        let reads = READERS.contains(&name.as_str());
        ((name == "conf_int" || reads) && self.is_fit(fit)).then_some(())?;
        if reads {
            return Some(self.apply(name, &[vec![fit], crate::evaluate::calls::values(arguments)].concat()));
        }
        let [alpha] = self.by_parameter(arguments, ["alpha"])?;
        Some(self.picked(Results::new(fit, Table::Limits, t.subtract(Term::ONE, self.or_percent(alpha, 5))), span))
    }

    pub(in crate::evaluate) fn model_field(&mut self, whole: Term, name: &Name, span: Span) -> Option<Term> {
        let t = self.t;
        let coefficients = |columns: &[&str]| Results {
            column: t.text(columns[0]),
            ..Results::new(whole, Table::Coefficients, Term::NOTHING)
        };
        match (name.as_str(), self.results(whole)) {
            ("pvalues", None) if self.is_fit(whole) => Some(self.picked(coefficients(P_VALUES), span)),
            ("tvalues", None) if self.is_fit(whole) => Some(self.picked(coefficients(STATISTICS), span)),
            ("params", None) if self.is_fit(whole) && !self.lenient => Some(self.picked(coefficients(ESTIMATES), span)),
            ("f_pvalue" | "llr_pvalue", None) if !self.lenient => self.whole_model(whole, span),
            ("tables", None)
                if self.lenient
                    && let (Head::Apply(made_by), &[fit]) = t.view(whole)
                    && made_by == "summary2" =>
            {
                let terms = self.unpicked(Results::new(fit, Table::Coefficients, Term::NOTHING), span);
                let other = self.apply("a table about the whole model", &[fit]);
                Some(t.tuple(&[other, terms, other]))
            }
            ("anova_table", None) => self.anova_table(whole, Term::ONE, span),
            ("iloc" | "iat" | "values", Some(results)) if self.lenient && results.column != Term::NOTHING => {
                Some(whole)
            }
            ("loc" | "at", Some(results)) => Some(self.apply("rows first", &[self.unpicked(results, span)])),
            ("iloc" | "iat", Some(results)) if !self.lenient || results.table == Table::Anova => {
                Some(self.apply("by position", &[self.unpicked(results, span)]))
            }
            ("values", Some(results)) if !self.lenient && results.column != Term::NOTHING => Some(whole),
            (name, Some(results)) if self.formula_of(results.fit).is_some_and(|it| it.predictors().contains(&name)) => {
                self.model_index(whole, &[t.text(name)], span)
            }
            _ => None,
        }
    }

    /// Python's `table[column]`, `series[label]` and `table.loc[row, column]`.
    pub(in crate::evaluate) fn model_index(&mut self, whole: Term, index: &[Term], span: Span) -> Option<Term> {
        let t = self.t;
        let (results, rows_first) = match t.view(whole) {
            (Head::Apply(name), &[table]) if name == "rows first" || name == "by position" => {
                (self.results(table)?, true)
            }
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

    /// Picks a row, or each of a list of rows: by name, or by a position that is seen to be a term's.
    pub(super) fn named_cells(&mut self, results: Results, row: Term, column: Term, span: Span) -> Option<Term> {
        let t = self.t;
        let is_name = |row: Term| {
            matches!(t.head(row), Head::Nothing | Head::Text(_) | Head::Format)
                || t.sort(row) == Sort::Unknown
                || self.lenient && t.sort(row) == Sort::Int
        };
        let results = Results { column, ..results };
        match (t.items(row), t.as_int(row)) {
            (Some(rows), _) if column != Term::NOTHING && rows.iter().all(|&row| is_name(row)) => {
                let each: Vec<Term> = rows.iter().map(|&row| self.picked(Results { row, ..results }, span)).collect();
                Some(self.new_sequence(SequenceKind::Array, &each))
            }
            (_, Some(at)) if at >= 0 || self.program.language.positions != Positions::FromOne => {
                let term = usize::try_from(at - i64::from(self.program.language.first_position()))
                    .ok()
                    .and_then(|at| self.term_at(results, at));
                let row = term.or(Some(row).filter(|&row| is_name(row)))?;
                Some(self.picked(Results { row, ..results }, span))
            }
            _ if is_name(row) => Some(self.picked(Results { row, ..results }, span)),
            _ => self.some_rows(results, row, span),
        }
    }

    /// The rows that a constant picks, or leaves out.
    fn some_rows(&mut self, results: Results, how: Term, span: Span) -> Option<Term> {
        let t = self.t;
        let repeats = t.items(how).is_some_and(|all| (1..all.len()).any(|at| all[..at].contains(&all[at])));
        (!self.lenient && results.row == Term::NOTHING && !t.has(how, Contents::VARIABLE) && !repeats).then(|| {
            // Equal constants may pick rows in one call and drop them in another.
            let row = self.apply(SOME_ROWS, &[how, t.int(t.serial().into())]);
            self.unpicked(Results { row, ..results }, span)
        })
    }

    /// The term of a row, counted from 0, where the formula shows which it is.
    fn term_at(&self, results: Results, at: usize) -> Option<Term> {
        let t = self.t;
        let Some(formula) = self.formula_of(results.fit) else {
            let is_of_arrays =
                t.args(results.fit).get(2).is_some_and(|&formula| t.args(formula).first() == Some(&Term::NOTHING));
            return (is_of_arrays && results.table != Table::Anova).then(|| t.int(at as i64));
        };
        let is_categorical = |factor: &String| statproof_catalogue::formula::categorical(factor).is_some();
        // patsy puts the terms with no numeric factor first, and a bare name may be either.
        let is_in_order = |terms: &[Vec<String>]| {
            self.program.language.uses_r_stats()
                || formula.terms.len() == 1
                || formula.strata.is_some()
                || terms.iter().flatten().all(is_categorical)
        };
        let at = match (results.table, t.as_int(results.option)) {
            (Table::Anova, None) => return (at == 1).then_some(results.option),
            // R splits the terms among strata, and starts a table of deviances with the empty model.
            (Table::Anova, _)
                if self.program.language.uses_r_stats() && formula.strata.is_some() && formula.terms.len() > 1 =>
            {
                return None;
            }
            (Table::Anova, Some(1)) if self.is_generalised(results.fit) => at.checked_sub(1)?,
            (Table::Anova, Some(1 | 2)) => at,
            (Table::Anova, _) => return None,
            // Only the first term's first coefficient has a known place.
            _ => (at == 1 && formula.intercept).then_some(0)?,
        };
        let term = formula.terms.get(at)?;
        is_in_order(&formula.terms[..=at]).then(|| t.text(&term.join(":")))
    }
}
