//! R's `lm`, `glm` and `aov`, and the generic functions and indexing that read them.

use statproof_catalogue::formula::Formula;
use statproof_catalogue::{FITTED_MODEL, LINEAR_MODEL, LOGISTIC_MODEL, REPEATED_MEASURES};
use statproof_core::Span;
use statproof_logic::term::{Head, Study, Term};

use super::results::{ESTIMATES, P_VALUES, Results, STATISTICS, Table};
use crate::evaluate::{Evaluator, Given};

/// `[table]`: what `summary` makes of an `aov`. With `Error`, there is one such list for each stratum.
const TABLES: &str = "a list of ANOVA tables";
/// `[table of coefficients]`: what it makes of any other model.
const SUMMARY: &str = "a model's summary";

/// `[table of limits]`: what `cbind` makes of a model's estimates and those limits.
const BESIDE: &str = "estimates beside their limits";

/// `[table of coefficients]`: what `tidy` makes of it with `exponentiate`.
const RATIOS: &str = "a table of exponentiated estimates";

/// The columns of broom's `tidy`.
const TIDY: &[&str] = &["term", "estimate", "statistic", "p.value"];
const GENERICS: &[&str] = &[
    ".summary",
    ".anova",
    "anova",
    "drop1",
    ".tidy",
    "coef",
    "coefficients",
    "confint",
    "confint.default",
    "exp",
    "cbind",
    "update",
];

impl Evaluator<'_> {
    /// `class` is the function's name, or the family of a `glm`.
    pub(in crate::evaluate) fn r_fit(&mut self, class: Term, written: Term, data: Term, span: Span) -> Term {
        if let Some(&choice) = [written, data].iter().find(|&&x| *self.t.head(x) == Head::If) {
            return self.each_alternative(choice, &mut |this, value| {
                let [written, data] = [written, data].map(|x| if x == choice { value } else { x });
                this.r_fit(class, written, data, span)
            });
        }
        let t = self.t;
        let formula = self.t.as_text(written).and_then(Formula::parse);
        let entry = match (self.t.as_text(class), formula.as_ref().and_then(|it| it.strata.as_ref())) {
            (Some("aov"), Some(_)) => &REPEATED_MEASURES,
            (Some("lm" | "aov" | "gaussian"), None) => &LINEAR_MODEL,
            (Some("binomial"), None) => &LOGISTIC_MODEL,
            _ => &FITTED_MODEL,
        };
        // A factor is the same term as its labels, so the order of its levels must tell models apart.
        let mut options = vec![class, t.int(self.studies.contrasts.into())];
        for name in formula.iter().flat_map(Formula::predictors) {
            let order = self.assigned_order(data, self.t.text(name));
            options.extend(order.map(|it| if it == Term::NOTHING { self.t.int(self.t.serial().into()) } else { it }));
        }
        self.model_of(entry, written, self.t.tuple(&options), data, span)
    }

    pub(in crate::evaluate) fn r_study(&mut self, name: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        if ["anova.lm", "TukeyHSD.aov", "glht.Tukey", "glht.Dunnett", "pairs.emmGrid"].contains(&name) {
            return self.one_way(name, arguments, span);
        }
        if name == "options" && arguments.iter().any(|it| it.name.as_ref().is_none_or(|name| name == "contrasts")) {
            self.studies.contrasts = t.serial();
        }
        GENERICS.contains(&name).then_some(())?;
        let first = arguments.first()?.value;
        if name == "cbind" {
            let [_, limits] = arguments else { return None };
            let (estimates, own) = (self.results(first)?, self.results(limits.value)?);
            let fits =
                t.as_text(estimates.column) == Some(ESTIMATES[0]) && own.has_limits() && own.column == Term::NOTHING;
            return fits.then(|| self.apply(BESIDE, &[limits.value]));
        }
        if let ("exp", (Head::Apply(kind), &[limits])) = (name, t.view(first))
            && kind == BESIDE
        {
            return self.exponentiated(limits, span).map(|limits| self.apply(BESIDE, &[limits]));
        }
        if name == "exp" {
            return self.exponentiated(first, span).filter(|_| arguments.len() == 1);
        }
        let has_fit = |&x: &Term| self.is_fit(self.fit_behind(x)) || *t.head(x) == Head::If;
        if *t.head(first) == Head::If && (name != ".tidy" && name != "update" || t.args(first)[1..].iter().any(has_fit))
        {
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
            (".tidy", []) if !self.lenient && class != Some("aov") => {
                Some(self.picked(Results::new(fit, Table::Coefficients, Term::NOTHING), span))
            }
            (".tidy", [_]) => self.r_study(name, &arguments[..1], span).map(|table| self.apply(RATIOS, &[table])),
            ("coef" | "coefficients", []) if !self.lenient => {
                let estimates =
                    Results { column: t.text(ESTIMATES[0]), ..Results::new(fit, Table::Coefficients, Term::NOTHING) };
                Some(self.picked(estimates, span))
            }
            ("update", [change]) if change.name.is_none() => self.updated(fit, change.value, span),
            ("update", [other]) if other.name.as_deref() == Some("data") => {
                let &[_, _, formula, _] = t.args(fit) else { return None };
                Some(self.r_fit(t.text(class?), t.args(formula)[0], other.value, span))
            }
            _ if class == Some("gaussian") => None,
            (".anova", [kind]) => self.anova_table(fit, kind.value, span),
            (".summary" | "anova" | "drop1", rest) => {
                let is_usual = |it: &Given| match (it.name.as_deref(), t.as_text(it.value)) {
                    (Some("test"), Some("Chisq" | "LRT")) => self.is_generalised(fit),
                    (name, word) => name == Some("test") && word == Some("F") && !self.is_generalised(fit),
                };
                match rest.iter().filter(|it| !is_usual(it)).collect::<Vec<_>>()[..] {
                    // `drop1` adjusts each term that it lists for all the others.
                    [] => self.anova_table(fit, t.int(if name == "drop1" { 3 } else { 1 }), span),
                    [larger] if name != "drop1" => self.comparison_of_fits(fit, self.fit_behind(larger.value), span),
                    _ => None,
                }
            }
            ("confint" | "confint.default", _) => {
                let [_, row, level] = self.by_parameter(arguments, ["object", "parm", "level"])?;
                // For a `glm`, `confint` profiles the likelihood. For an `lm`, the default method ignores the t distribution.
                let table = match (name == "confint", matches!(class, Some("lm" | "aov"))) {
                    (true, false) if self.is_generalised(fit) => Table::ProfileLimits,
                    (true, true) | (false, false) => Table::Limits,
                    _ => return None,
                };
                t.items(row).is_none().then_some(())?;
                self.named_cells(Results::new(fit, table, self.or_percent(level, 95)), row, Term::NOTHING, span)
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
                let Some(results) = t.args(inner).first().and_then(|&table| self.results(table)) else {
                    return (at == Term::ONE).then_some(inner);
                };
                let table = self.unpicked(Results { stratum: at, ..results }, span);
                return t.items(at).is_none().then(|| self.apply(TABLES, &[table]));
            }
            ((Head::Apply(kind), &[table]), &[at]) if kind == SUMMARY => {
                let is_table = t.as_text(at).is_some_and(|name| name.len() > 3 && "coefficients".starts_with(name));
                return Some(if is_table { table } else { self.opaque("this part of a summary", span, &[whole]) });
            }
            ((Head::Apply(kind), &[table]), [.., column]) if kind == RATIOS => {
                let picked = self.r_model_index(table, index, span)?;
                return Some(match t.as_text(*column) {
                    Some("term" | "statistic" | "p.value") => picked,
                    None if *t.head(*column) == Head::Slice => self.apply(RATIOS, &[picked]),
                    _ => self.opaque("an exponentiated estimate", span, &[whole]),
                });
            }
            ((Head::Apply(kind), &[limits]), &[row, column]) if kind == BESIDE => {
                let column = if t.as_text(column).is_some() { column } else { t.int(t.as_int(column)? - 1) };
                self.side_of(column).filter(|&side| side < 2)?;
                return self.r_model_index(limits, &[row, column], span);
            }
            ((Head::Record { .. }, _), &[row, column]) if let Some(row) = t.as_text(row) => {
                return self.tukey_cell(whole, row, column, span);
            }
            // The interval of one coefficient is a matrix of one row.
            ((Head::Sequence(_), limits @ &[low, _]), [.., column])
                if matches!(t.head(low), Head::Study(Study::Limit(_))) && t.fit_of(t.args(low)[0]).is_some() =>
            {
                return if *t.head(*column) == Head::Slice {
                    Some(whole)
                } else {
                    limits.get(self.side_of(*column)?).copied()
                };
            }
            _ => {}
        }
        let results = self.results(whole)?;
        let picked = |at: Term| match t.view(at) {
            (Head::Slice, _) => Term::NOTHING,
            _ => self.term_in_mask(results, at).unwrap_or(at),
        };
        // A tidy table has columns by name, as an ANOVA table has.
        let is_column =
            |at: Term| results.table == Table::Anova || t.as_text(at).is_some_and(|name| TIDY.contains(&name));
        let (row, column) = match (index, results.row, results.column) {
            (&[row, column], Term::NOTHING, Term::NOTHING) => (picked(row), picked(column)),
            (&[column], row, Term::NOTHING) if row != Term::NOTHING || is_column(column) => (row, column),
            (&[row], Term::NOTHING, column) if column != Term::NOTHING => (picked(row), column),
            _ => return None,
        };
        let column = match (results.table, t.as_int(column)) {
            _ if results.column != Term::NOTHING || column == Term::NOTHING => column,
            _ if results.has_limits() => t.int(self.side_of(column)? as i64),
            // Other kinds of model have other columns.
            _ if !matches!(t.head(results.fit), Head::Study(_)) && !self.lenient => column,
            (Table::Coefficients, Some(1)) => t.text(ESTIMATES[0]),
            (Table::Coefficients, Some(3)) => t.text(STATISTICS[0]),
            (Table::Coefficients, Some(4)) => t.text(P_VALUES[0]),
            // car's tables have no mean squares, and for a `glm` no sums of squares either.
            (Table::Anova, Some(at))
                if self.lenient
                    && t.as_int(results.option) == Some(2)
                    && at == 4 - i64::from(self.is_generalised(results.fit)) =>
            {
                t.text("Pr(>F)")
            }
            (Table::Anova, Some(5)) if results.option == Term::ONE => t.text("Pr(>F)"),
            _ => column,
        };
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
        self.named_cells(results, row, column, span)
    }

    /// 0 for the lower limit and 1 for the upper, by the column's position or by a name such as "2.5 %".
    fn side_of(&self, column: Term) -> Option<usize> {
        let by_name = || Some(usize::from(self.t.as_text(column)?.strip_suffix(" %")?.parse::<f64>().ok()? > 50.0));
        self.t.as_int(column).and_then(|at| usize::try_from(at - 1).ok()).or_else(by_name)
    }

    /// The name in `tidy$term == "name"`.
    fn term_in_mask(&self, results: Results, mask: Term) -> Option<Term> {
        let t = self.t;
        let is_names = |x: Term| {
            self.results(x)
                .is_some_and(|it| (it.fit, it.row, t.as_text(it.column)) == (results.fit, Term::NOTHING, Some("term")))
        };
        let (Head::Equal, &[a, b]) = t.view(mask) else { return None };
        [(a, b), (b, a)].into_iter().find(|&(names, name)| is_names(names) && t.as_text(name).is_some()).map(|it| it.1)
    }
}
