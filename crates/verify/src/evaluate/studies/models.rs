//! Specifying and fitting models. A fit runs no test: a term is tested where its p-value or its interval is read.

use statproof_catalogue::formula::{Formula, variables};
use statproof_catalogue::{
    FITTED_MODEL, LINEAR_MODEL, LOGISTIC_MODEL, REPEATED_MEASURES, ROBUST_LINEAR_MODEL, StudyOperation, Test,
};
use statproof_core::{Span, Word};
use statproof_logic::term::{Contents, Head, Study, Term};

use super::Named;
use crate::evaluate::{Evaluator, Given};

const UNFITTED: &str = "a model that is not fitted";

impl Evaluator<'_> {
    pub(super) fn specify_model(&mut self, operation: StudyOperation, named: &Named, span: Span) -> Option<Term> {
        let t = self.t;
        let (mut formula, table, family) = (named.get(&["formula"]), named.get(&["data"]), named.get(&["family"]));
        let entry = match (operation, t.view(family)) {
            (StudyOperation::Linear, _) => &LINEAR_MODEL,
            (StudyOperation::Logistic, _) => &LOGISTIC_MODEL,
            (_, (Head::Apply(path), [])) if path.ends_with("Binomial") => &LOGISTIC_MODEL,
            (StudyOperation::RepeatedMeasures, _) => {
                let text = |name| t.as_text(named.get(&[name]));
                let within: Option<Vec<&str>> =
                    t.items(named.get(&["within"]))?.iter().map(|&x| t.as_text(x)).collect();
                formula =
                    t.text(&format!("{} ~ {} + Error({})", text("depvar")?, within?.join(" * "), text("subject")?));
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
        Some(self.apply(UNFITTED, &[fit]))
    }

    /// The formula is kept beside the family, which also tells one model from another.
    pub(super) fn model_of(&self, entry: &'static Test, formula: Term, family: Term, table: Term, span: Span) -> Term {
        let t = self.t;
        let (start, is_complete) = self.spelled_out(formula);
        let column = |name: &str| match self.find(name) {
            Some(variable) if table == Term::NOTHING => self.resolve(variable),
            _ => self.column_of(table, t.text(name)),
        };
        let written = start.split_once('~').map(|sides| sides.0.trim());
        let response = match written.and_then(variables).as_deref() {
            Some(&[name]) => column(name),
            Some(names @ [_, ..]) => t.sum(&names.iter().map(|name| column(name)).collect::<Vec<_>>()),
            _ => self.column_of(table, formula),
        };
        let mut predictors = Vec::new();
        match Formula::parse(&start).filter(|_| is_complete) {
            Some(parsed) => {
                predictors.extend(parsed.predictors().into_iter().map(column));
                // A name that is no column is looked up among the program's variables.
                let names = parsed.predictors().into_iter().chain(variables(&parsed.response).unwrap_or_default());
                let outer = names.filter_map(|name| self.find(name)).map(|value| self.resolve(value));
                let is_other = |x: &Term| t.has(*x, Contents::VARIABLE) && *x != response && !predictors.contains(x);
                predictors.extend(outer.filter(is_other).collect::<Vec<_>>());
            }
            // Nothing says what it reads, so it equals no other model.
            None => predictors.push(self.opaque("a formula that is not understood", span, &[formula])),
        }
        let formula = if is_complete { t.text(&start) } else { formula };
        t.study(Study::Fit(entry), &[response, t.tuple(&predictors), t.tuple(&[formula, family]), table])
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
                ("disp" | "maxiter", ..) | ("cov_type", Some("nonrobust"), _) => {}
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

    pub(super) fn formula_of(&self, fit: Term) -> Option<Formula> {
        let t = self.t;
        let (Head::Study(Study::Fit(_)), &[_, _, formula, _]) = t.view(fit) else { return None };
        Formula::parse(t.as_text(t.args(formula)[0])?)
    }
}
