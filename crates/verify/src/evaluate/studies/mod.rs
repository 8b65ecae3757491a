//! Intervals, fitted models, interim looks and power. The terms are those of [`statproof_logic::term::Study`].
//!
//! Each entry point gives `None` where its value is none of these, and the general rule then applies.

mod intervals;
mod models;
mod power;
mod r;
mod results;
mod strata;

use statproof_catalogue::{Row, StudyOperation};
use statproof_core::{Name, Number, Span, Word};
use statproof_logic::term::{Head, Term};

use super::{Evaluator, Given};

/// The arguments of a call, by the names of its row's parameters.
struct Named<'a> {
    names: Vec<&'static str>,
    values: &'a [Term],
}

impl Named<'_> {
    /// The first of these that the row has, or `Nothing`.
    fn get(&self, names: &[&str]) -> Term {
        self.names.iter().position(|name| names.contains(name)).map_or(Term::NOTHING, |at| self.values[at])
    }
}

impl Evaluator<'_> {
    pub(super) fn call_study(
        &mut self,
        operation: StudyOperation,
        row: &Row,
        args: &[Term],
        span: Span,
    ) -> Option<Term> {
        let values: Vec<Term> = args.iter().map(|&arg| self.resolve(arg)).collect();
        if let Some(at) = values.iter().position(|&value| *self.t.head(value) == Head::If) {
            return Some(self.each_alternative(values[at], &mut |this, value| {
                let args = [&values[..at], &[value], &values[at + 1..]].concat();
                let known = this.call_study(operation, row, &args, span);
                known.unwrap_or_else(|| this.opaque("a call with these arguments", span, &args))
            }));
        }
        let named = Named { names: row.params().iter().map(|param| param.0).collect(), values: &values };
        match operation {
            StudyOperation::Equivalence => self.equivalence(&named, span),
            StudyOperation::PowerSolver => Some(self.library(row.paths[0])),
            StudyOperation::Power => Some(self.solve_power(row.paths[0], &named, span)),
            StudyOperation::Stratified => Some(self.stratified(&named, span)),
            StudyOperation::AnovaTable => self.anova_table(values[0], values[1], span),
            _ => self.specify_model(operation, &named, span),
        }
    }

    pub(super) fn study_method(&mut self, whole: Term, name: &Name, arguments: &[Given], span: Span) -> Option<Term> {
        match (name.as_str(), self.t.head(whole)) {
            (_, Head::If) => None,
            ("confidence_interval" | "proportion_ci", Head::Record { .. }) => self.interval_of(whole, arguments, span),
            ("test_null_odds", _) => self.test_null_odds(whole, arguments, span),
            ("fit", _) => self.fit(whole, arguments),
            _ => self.model_method(whole, name, arguments, span),
        }
    }

    pub(super) fn study_word(&mut self, word: Word, args: &[Term]) -> Option<Term> {
        let t = self.t;
        match (word, args) {
            (Word::Model, _) => {
                let each = args.iter().map(|&fit| Some(t.statement(word, &[self.named_fit(fit)?])));
                Some(t.and(&each.collect::<Option<Vec<_>>>()?))
            }
            (Word::Effect, &[fit, term]) => Some(t.effect(self.named_fit(fit)?, self.term_named(fit, term))),
            (Word::Looks, &[data, fractions]) => {
                let fractions = t.items(fractions)?;
                let rising: Vec<&Number> =
                    [Term::ZERO].iter().chain(fractions).map(|&x| t.as_number(x)).collect::<Option<_>>()?;
                (rising.is_sorted_by(|a, b| a < b) && rising.last() == Some(&&Number::ONE)).then_some(())?;
                let each =
                    self.listed_samples(&[data]).into_iter().map(|x| t.statement(word, &[x, t.tuple(fractions)]));
                Some(t.and(&each.collect::<Vec<_>>()))
            }
            (Word::Power, _) => self.power_word(args),
            _ => None,
        }
    }

    /// The only argument, given by position or by this name, or else its default.
    fn sole_argument(&self, arguments: &[Given], name: &str, default: Number) -> Option<Term> {
        match arguments {
            [] => Some(self.t.number(default)),
            [only] if only.name.as_ref().is_none_or(|given| given == name) && self.t.is_single(only.value) => {
                Some(self.resolve(only.value))
            }
            _ => None,
        }
    }
}
