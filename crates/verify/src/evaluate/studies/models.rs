//! Specifying and fitting models. A fit runs no test: a term is tested where its p-value or its interval is read.

use statproof_catalogue::formula::{Formula, variables, words};
use statproof_catalogue::{
    FITTED_MODEL, LINEAR_MODEL, LOGISTIC_MODEL, REPEATED_MEASURES, ROBUST_LINEAR_MODEL, StudyOperation, Test,
};
use statproof_core::{Span, Word};
use statproof_logic::term::{Head, Study, Tabular, Term};

use super::Named;
use crate::evaluate::{Evaluator, Given};

const UNFITTED: &str = "a model that is not fitted";

impl Evaluator<'_> {
    pub(super) fn specify_model(
        &mut self,
        operation: StudyOperation,
        path: &str,
        named: &Named,
        span: Span,
    ) -> Option<Term> {
        let t = self.t;
        let (mut formula, table, family) = (named.get(&["formula"]), named.get(&["data"]), named.get(&["family"]));
        let entry = match (operation, t.view(family)) {
            (StudyOperation::Linear, _) => &LINEAR_MODEL,
            (StudyOperation::Logistic, _) => &LOGISTIC_MODEL,
            _ if named.names.contains(&"groups") => &FITTED_MODEL,
            (_, (Head::Apply(path), [])) if path.ends_with("Binomial") => &LOGISTIC_MODEL,
            (StudyOperation::RepeatedMeasures, _) => {
                let text = |name| t.as_text(named.get(&[name]));
                let within: Option<Vec<&str>> =
                    t.items(named.get(&["within"]))?.iter().map(|&x| t.as_text(x)).collect();
                formula = t.text(&Formula::of_repeated_measures(text("depvar")?, text("subject")?, &within?));
                &REPEATED_MEASURES
            }
            _ => &FITTED_MODEL,
        };
        let fit = match named.get(&["endog"]) {
            Term::NOTHING => self.model_of(entry, formula, family, table, span),
            response => {
                let predictors = named.get(&["exog"]);
                t.study(Study::Fit(entry), &[response, t.tuple(&[]), t.tuple(&[Term::NOTHING, family]), predictors])
            }
        };
        let options = t.tuple(&[t.text(path), named.get(&["re_formula"]), named.get(&["cov_struct"])]);
        let fit = if *entry == FITTED_MODEL { self.with_groups(fit, options, named.get(&["groups"])) } else { fit };
        Some(self.apply(UNFITTED, &[fit]))
    }

    /// A model that is told apart by these options, and whose rows may depend on one another within any groups.
    fn with_groups(&self, fit: Term, options: Term, groups: Term) -> Term {
        let t = self.t;
        let &[response, predictors, formula, table] = t.args(fit) else { return fit };
        let labels = match t.head(groups) {
            Head::Nothing => None,
            Head::Text(_) => Some(self.column_of(table, groups)),
            _ => Some(groups),
        };
        let predictors = t.tuple(&[t.args(predictors), labels.as_slice()].concat());
        let formula = t.tuple(&[t.args(formula), &[options, labels.is_some().into()]].concat());
        t.study(Study::Fit(&FITTED_MODEL), &[response, predictors, formula, table])
    }

    /// The formula is kept beside the family, which also tells one model from another.
    pub(super) fn model_of(&self, entry: &'static Test, formula: Term, family: Term, table: Term, span: Span) -> Term {
        let t = self.t;
        let (start, is_complete) = self.spelled_out(formula);
        // `d$y` names its own table, and so does `d.y` in Python.
        let of_table = |name: &str| {
            let (owner, column) = name.split_once(if self.program.language.uses_r_stats() { '$' } else { '.' })?;
            Some((self.resolve(self.find(owner)?), t.text(column)))
        };
        let column = |name: &str| match (of_table(name), self.find(name)) {
            (Some((owner, column)), _) => self.column_of(owner, column),
            (_, Some(variable)) if table == Term::NOTHING => self.resolve(variable),
            _ => self.column_of(table, t.text(name)),
        };
        let (left, right) = start.split_once('~').unwrap_or_default();
        let parsed = Formula::parse(&start).filter(|_| is_complete);
        let responses = variables(left).unwrap_or_else(|| words(left));
        let response = match responses[..] {
            [] => self.column_of(table, formula),
            [name] => column(name),
            // Only a sum or a difference may be adjusted for one of its parts.
            _ if left.contains(['*', '/', '^']) && !self.lenient => {
                t.product(&responses.iter().map(|name| column(name)).collect::<Vec<_>>())
            }
            _ => t.sum(&responses.iter().map(|name| column(name)).collect::<Vec<_>>()),
        };
        let names = parsed.as_ref().map_or_else(|| words(right), Formula::predictors);
        let mut predictors: Vec<Term> = names.iter().map(|name| column(name)).collect();
        // A name that is no column is looked up among the program's variables, and a constant also makes another model.
        for value in names.iter().chain(&responses).filter_map(|name| self.find(name)).map(|value| self.resolve(value))
        {
            let is_idle = matches!(
                t.head(value),
                Head::Library(_) | Head::Closure(_) | Head::Table(Tabular::Read | Tabular::Assigned)
            ) || self.is_table(value) && t.as_tabular(Tabular::Rows, value).is_some();
            predictors.extend((!is_idle && value != response && !predictors.contains(&value)).then_some(value));
        }
        // Nothing says what such a formula reads, so it equals no other model.
        predictors.extend(parsed.is_none().then(|| self.opaque("a formula that is not understood", span, &[formula])));
        let owners: Vec<Term> = names.iter().chain(&responses).filter_map(|name| Some(of_table(name)?.0)).collect();
        let rows = owners.first().copied().filter(|_| table == Term::NOTHING).unwrap_or(table);
        let is_found = |name: &&str| table != Term::NOTHING || of_table(name).is_some() || self.find(name).is_some();
        let is_placed = owners.iter().all(|&owner| owner == rows) && responses.iter().all(is_found);
        let is_own_function = |name: &str| {
            start.contains(&format!("{name}("))
                && self.bound_value(name).is_some_and(|x| matches!(t.head(x), Head::Closure(_)))
        };
        let formula = match t.head(formula) {
            _ if !self.lenient
                && start.split(|c: char| !c.is_alphanumeric() && !"._".contains(c)).any(is_own_function) =>
            {
                self.opaque("a function in a formula, which may read any column", span, &[])
            }
            _ if self.lenient && !is_complete => formula,
            _ if is_complete && (is_placed || self.lenient) => t.text(&start),
            Head::Construct(_) => self.opaque("a formula that is not understood", span, &[]),
            _ if is_placed => formula,
            _ => self.opaque("a formula whose variables are not seen to be of one table", span, &[]),
        };
        t.study(Study::Fit(entry), &[response, t.tuple(&predictors), t.tuple(&[formula, family]), rows])
    }

    /// As much of the start of a text as is known, and whether that is all of it.
    fn spelled_out(&self, text: Term) -> (String, bool) {
        let t = self.t;
        let (separator, parts) = match t.view(text) {
            (Head::Text(text), _) => return (text.to_string(), true),
            (Head::Format, parts) => ("", parts),
            (Head::Apply(name), &[separator, list])
                if name == "method.join"
                    && let (Some(separator), Some(parts)) = (t.as_text(separator), t.items(list)) =>
            {
                (separator, parts)
            }
            _ => return (String::new(), false),
        };
        let mut pieces = Vec::new();
        for &part in parts {
            let (piece, is_complete) = self.spelled_out(part);
            pieces.push(piece);
            if !is_complete {
                return (pieces.join(separator), false);
            }
        }
        (pieces.join(separator), true)
    }

    pub(super) fn fit(&mut self, model: Term, arguments: &[Given]) -> Option<Term> {
        let t = self.t;
        let (Head::Apply(name), &[mut fit]) = t.view(model) else { return None };
        (name == UNFITTED).then_some(())?;
        for Given { name, value } in arguments {
            match (name.as_deref()?, t.as_text(*value), t.view(fit)) {
                ("cov_type", Some("cluster"), _) => {
                    let options = arguments.iter().find(|it| it.name.as_deref() == Some("cov_kwds"))?;
                    let (Head::Mapping, &[key, groups]) = t.view(self.resolve(options.value)) else { return None };
                    fit = self.with_groups(fit, *value, Some(groups).filter(|_| t.as_text(key) == Some("groups"))?);
                }
                ("disp" | "maxiter" | "cov_kwds", ..) | ("cov_type", Some("nonrobust"), _) => {}
                (
                    "cov_type",
                    Some("HC0" | "HC1" | "HC2" | "HC3"),
                    (Head::Study(Study::Fit(entry)), &[y, xs, formula, table]),
                ) if **entry == LINEAR_MODEL => {
                    let formula = t.tuple(&[t.args(formula)[0], *value]);
                    fit = t.study(Study::Fit(&ROBUST_LINEAR_MODEL), &[y, xs, formula, table]);
                }
                _ => return None,
            }
        }
        Some(fit)
    }

    /// Whether this is a fitted model: one that was fitted here, or one that an assumption has called a model.
    pub(in crate::evaluate) fn is_fit(&self, value: Term) -> bool {
        let t = self.t;
        match t.head(value) {
            Head::Study(Study::Fit(_)) => true,
            Head::Symbol(_) | Head::Opaque(_) => {
                let stated = t.statement(Word::Model, &[value]);
                self.trace.facts.iter().any(|fact| t.conjuncts(fact.term).contains(&stated))
            }
            _ => false,
        }
    }

    /// The model that a contract means by a fit, or by one of its tables.
    pub(super) fn named_fit(&self, value: Term) -> Option<Term> {
        if let (Head::Record { .. }, &[p, _]) = self.t.view(value)
            && let (Head::PValue(..), &[test]) = self.t.view(p)
        {
            return self.t.fit_of(test);
        }
        let value = self.fit_behind(value);
        let is_fit = matches!(self.t.head(value), Head::Study(Study::Fit(_)) | Head::Symbol(_) | Head::Opaque(_));
        self.results(value).map(|results| results.fit).or(is_fit.then_some(value))
    }

    /// In plain code, `update(fit, . ~ . + age)`. A term that is dropped also makes another model.
    pub(super) fn updated(&mut self, fit: Term, change: Term, span: Span) -> Option<Term> {
        let t = self.t;
        let name = |&part: &Term| match t.head(part) {
            &Head::Closure(at) => Some(self.closures[at as usize].function.name.as_str()),
            _ => None,
        };
        let mut added: Vec<&str> = t.args(change).iter().skip(1).filter_map(name).collect();
        added.retain(|name| !matches!(*name, "" | "."));
        let (&[_, _, formula, table], [_, ..]) = (t.args(fit), &added[..]) else { return None };
        let written = t.text(&format!("{} + {}", t.as_text(t.args(formula)[0])?, added.join(" + ")));
        Some(self.r_fit(*t.args(t.args(formula)[1]).first()?, written, table, span))
    }

    pub(in crate::evaluate) fn formula_of(&self, fit: Term) -> Option<Formula> {
        let t = self.t;
        let (Head::Study(Study::Fit(_)), &[_, _, formula, _]) = t.view(fit) else { return None };
        Formula::parse(t.as_text(t.args(formula)[0])?)
    }
}
