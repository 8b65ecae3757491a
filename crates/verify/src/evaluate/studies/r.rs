//! R's `lm`, `glm` and `aov`, and the generic functions and indexing that read them.

use statproof_catalogue::formula::Formula;
use statproof_catalogue::{FITTED_MODEL, LINEAR_MODEL, LOGISTIC_MODEL, REPEATED_MEASURES};
use statproof_core::{Number, Span};
use statproof_logic::term::{Head, Study, Term};

use super::results::{Results, Table};
use crate::evaluate::{Evaluator, Given};

/// `[table]`: what `summary` makes of an `aov`. With `Error`, there is one such list for each stratum.
const TABLES: &str = "a list of ANOVA tables";
/// `[table of coefficients]`: what it makes of any other model.
const SUMMARY: &str = "a model's summary";

impl Evaluator<'_> {
    /// `class` is the function's name, or the family of a `glm`.
    pub(in crate::evaluate) fn r_fit(&mut self, class: Term, written: Term, data: Term, span: Span) -> Term {
        if let Some(&choice) = [written, data].iter().find(|&&x| *self.t.head(x) == Head::If) {
            return self.each_alternative(choice, &mut |this, value| {
                let [written, data] = [written, data].map(|x| if x == choice { value } else { x });
                this.r_fit(class, written, data, span)
            });
        }
        let formula = self.t.as_text(written).and_then(Formula::parse);
        let entry = match (self.t.as_text(class), formula.as_ref().and_then(|it| it.strata.as_ref())) {
            (Some("aov"), Some(_)) => &REPEATED_MEASURES,
            (Some("lm" | "aov" | "gaussian"), None) => &LINEAR_MODEL,
            (Some("binomial"), None) => &LOGISTIC_MODEL,
            _ => &FITTED_MODEL,
        };
        // A factor is the same term as its labels, so the order of its levels must tell models apart.
        let mut options = vec![class];
        for name in formula.iter().flat_map(Formula::predictors) {
            let order = self.assigned_order(data, self.t.text(name));
            options.extend(order.map(|it| if it == Term::NOTHING { self.t.int(self.t.serial().into()) } else { it }));
        }
        self.model_of(entry, written, self.t.tuple(&options), data, span)
    }

    pub(in crate::evaluate) fn r_study(&mut self, name: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        matches!(name, ".summary" | ".anova" | "coef" | "coefficients" | "confint" | "confint.default").then_some(())?;
        let first = arguments.first()?.value;
        if *t.head(first) == Head::If {
            return Some(self.each_alternative(first, &mut |this, value| {
                let arguments = [&[value.into()], &arguments[1..]].concat();
                this.r_study(name, &arguments, span).unwrap_or_else(|| this.opaque("this summary", span, &[value]))
            }));
        }
        if let ("coef" | "coefficients", (Head::Apply(kind), &[table])) = (name, t.view(first)) {
            return (kind == SUMMARY).then_some(table);
        }
        let fit = self.fit_behind(first);
        self.is_fit(fit).then_some(())?;
        let (entry, class) = match t.view(fit) {
            (&Head::Study(Study::Fit(entry)), &[_, _, formula, _]) => (entry, t.as_text(t.args(t.args(formula)[1])[0])),
            _ => (&FITTED_MODEL, None),
        };
        match (name, &arguments[1..]) {
            (".summary", []) if class == Some("aov") => {
                let table = self.anova_table(fit, Term::ONE, span)?;
                let tables = self.apply(TABLES, &[table]);
                Some(if *entry == REPEATED_MEASURES { self.apply(TABLES, &[tables]) } else { tables })
            }
            (".summary", []) => {
                let table = self.picked(Results::new(fit, Table::Coefficients, Term::NOTHING), span);
                Some(self.apply(SUMMARY, &[table]))
            }
            (".anova", [kind]) if class != Some("gaussian") => self.anova_table(fit, kind.value, span),
            // For a `glm`, `confint` profiles the likelihood, which is not the inverse of the Wald test.
            ("confint", _) | ("confint.default", _) if (name == "confint") == matches!(class, Some("lm" | "aov")) => {
                let [_, row, level] = self.in_order(arguments, &["object", "parm", "level"])?[..] else { return None };
                let level = if level == Term::NOTHING { t.number(Number::ratio(95, 100)) } else { level };
                (t.items(row).is_none() && class != Some("gaussian")).then_some(())?;
                self.named_cells(Results::new(fit, Table::Limits, level), row, Term::NOTHING, span)
            }
            _ => None,
        }
    }

    /// The model whose table this is.
    pub(in crate::evaluate) fn fit_of_table(&self, table: Term) -> Option<Term> {
        self.results(table).map(|results| results.fit)
    }

    /// `x$name`
    pub(in crate::evaluate) fn r_model_field(&mut self, whole: Term, name: &str, span: Span) -> Option<Term> {
        self.r_model_index(whole, &[self.t.text(name)], span)
    }

    pub(in crate::evaluate) fn r_model_index(&mut self, whole: Term, index: &[Term], span: Span) -> Option<Term> {
        let t = self.t;
        match (t.view(whole), index) {
            ((Head::Apply(kind), &[inner]), &[at]) if kind == TABLES => {
                // A term is in one stratum only, and in any other its p-value is missing.
                let is_stratum = self.results(inner).is_none();
                return (at == Term::ONE || is_stratum && t.items(at).is_none()).then_some(inner);
            }
            ((Head::Apply(kind), &[table]), &[at]) if kind == SUMMARY => {
                let is_table = t.as_text(at).is_some_and(|name| name.len() > 3 && "coefficients".starts_with(name));
                return Some(if is_table { table } else { self.opaque("this part of a summary", span, &[whole]) });
            }
            _ => {}
        }
        let results = self.results(whole)?;
        let picked = |at: Term| if *t.head(at) == Head::Slice { Term::NOTHING } else { at };
        let (row, column) = match (index, results.row, results.column) {
            (&[row, column], Term::NOTHING, Term::NOTHING) => (picked(row), picked(column)),
            (&[column], row, Term::NOTHING) if row != Term::NOTHING || results.table == Table::Anova => (row, column),
            (&[row], Term::NOTHING, column) if column != Term::NOTHING => (picked(row), column),
            _ => return None,
        };
        let column = match (results.table, t.as_int(column)) {
            (Table::Limits, Some(side)) if results.column == Term::NOTHING => t.int(side - 1),
            (Table::Coefficients, Some(3)) => t.text("t value"),
            (Table::Coefficients, Some(4)) => t.text("Pr(>|t|)"),
            (Table::Anova, Some(5)) if results.option == Term::ONE => t.text("Pr(>F)"),
            _ => column,
        };
        // The rows of a sequential table are the formula's terms. Strata split them up.
        let numbered = self.formula_of(results.fit).filter(|formula| {
            results.table == Table::Anova
                && results.option == Term::ONE
                && (formula.strata.is_none() || formula.terms.len() == 1)
        });
        let term =
            |at: i64| numbered.as_ref()?.terms.get(usize::try_from(at - 1).ok()?).map(|it| t.text(&it.join(":")));
        // In models that are pasted together from each variable in turn, a row's number is another term each time.
        let pasted = t.args(results.fit).get(2).filter(|_| self.lenient).and_then(|&formula| t.args(formula).first());
        let varies = |formula: &&Term| match t.view(**formula) {
            (Head::Format, [start, ..]) => t.as_text(*start).is_some_and(|it| it.trim_end().ends_with('~')),
            (Head::Text(_), _) => results.table == Table::Coefficients,
            _ => false,
        };
        let first_term = |&formula: &Term| {
            self.formula_of(results.fit).and_then(|it| Some(t.text(&it.terms.first()?.join(":")))).unwrap_or(formula)
        };
        let row = pasted.filter(varies).filter(|_| t.as_int(row) == Some(2)).map_or(row, first_term);
        self.named_cells(results, t.as_int(row).and_then(term).unwrap_or(row), column, span)
    }
}
