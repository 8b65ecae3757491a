//! Intervals, fitted models, interim looks and power. The terms are those of [`statproof_logic::term::Study`].
//!
//! Each entry point gives `None` where its value is none of these, and the general rule then applies.

mod all_terms;
mod anova;
mod collected;
mod combinations;
mod intervals;
mod models;
mod observed_effects;
mod one_way;
mod power;
mod r;
mod results;
mod simultaneous;
mod strata;

pub(super) use simultaneous::CONFIDENCE;

use statproof_catalogue::{Bound, Row, StudyOperation, bind};
use statproof_core::{Name, Number, ParamKind, Span, Word};
use statproof_logic::term::{Contents, Head, Term};

use statproof_logic::trace::Event;

use super::slots::Slots;
use super::{Evaluator, Given};

/// What is kept of the unit at hand until it ends.
#[derive(Default)]
pub(super) struct Notes {
    /// The tests behind intervals that came with no p-value of theirs.
    intervals: Vec<Event>,
    powers: Vec<power::Use>,
    /// The arguments of `model`, as given.
    modelled: Vec<Term>,
    /// Changes whenever R's contrasts may, since they decide what a coefficient means.
    contrasts: u32,
}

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
    /// The `unit` statements among the facts so far.
    fn stated_units(&self) -> Vec<Term> {
        let facts: Vec<Term> = self.trace.facts.iter().map(|fact| fact.term).collect();
        self.t.find(&facts, Contents::STATEMENT, |head| *head == Head::Statement(Word::Unit))
    }

    pub(super) fn call_study(
        &mut self,
        operation: StudyOperation,
        row: &Row,
        path: &str,
        args: &[Term],
        span: Span,
    ) -> Option<Term> {
        let values: Vec<Term> = args.iter().map(|&arg| self.resolve(arg)).collect();
        if let Some(at) = values.iter().position(|&value| *self.t.head(value) == Head::If) {
            return Some(self.each_alternative(values[at], &mut |this, value| {
                let args = [&values[..at], &[value], &values[at + 1..]].concat();
                let known = this.call_study(operation, row, path, &args, span);
                known.unwrap_or_else(|| this.opaque("a call with these arguments", span, &args))
            }));
        }
        let named = Named { names: row.params().iter().map(|param| param.0).collect(), values: &values };
        match operation {
            StudyOperation::Equivalence => self.equivalence(&named, span),
            StudyOperation::PowerSolver => Some(self.library(row.paths[0])),
            StudyOperation::Power => Some(self.solve_power(path, &named, span)),
            StudyOperation::Stratified => Some(self.stratified(&named, span)),
            StudyOperation::EffectSize => Some(self.effect_size(row.paths[0], &values)),
            StudyOperation::ProportionInterval => self.proportion_interval(&named, span),
            StudyOperation::AnovaTable if values[1] == Term::NOTHING => self.anova_table(values[0], values[2], span),
            StudyOperation::AnovaTable => self.comparison_of_fits(values[0], values[1], span),
            _ => self.specify_model(operation, path, &named, span),
        }
    }

    pub(super) fn study_method(&mut self, whole: Term, name: &Name, arguments: &[Given], span: Span) -> Option<Term> {
        match (name.as_str(), self.t.head(whole)) {
            (_, Head::If) => None,
            ("confidence_interval" | "proportion_ci", Head::Record { .. }) => self.interval_of(whole, arguments, span),
            ("tconfint_mean" | "tconfint_diff", Head::Apply(_)) => self.described_interval(whole, arguments, span),
            ("test_null_odds", _) => self.test_null_odds(whole, arguments, span),
            ("fit", _) => self.fit(whole, arguments),
            _ => self.model_method(whole, name, arguments, span),
        }
    }

    /// A formula that is written out by hand, as the interval or the combination that it is.
    pub(super) fn study_idiom(&mut self, path: &str, arguments: &[Given], span: Span) -> Option<Term> {
        match path {
            _ if self.lenient || self.ordinary.is_unit => None,
            "numpy.exp" => self.exponentiated(self.by_parameter(arguments, ["x"])?[0], span),
            "numpy.maximum.accumulate" | "r.cummax" => self.fixed_sequence(self.by_parameter(arguments, ["x"])?[0]),
            "scipy.stats.t.interval" => self.t_interval(arguments, span),
            _ => self.combined_by_hand(path, arguments, span),
        }
    }

    pub(super) fn finish_study(&mut self) {
        for power in std::mem::take(&mut self.studies).powers {
            self.judge_power(power);
        }
    }

    /// Whether the events of a survival test are computed from its times. Each group could then be censored in its
    /// own way.
    pub(super) fn is_computed_from(&self, events: Term, slots: &Slots) -> bool {
        let t = self.t;
        let mut times = slots.samples.iter().flat_map(|&sample| t.itemwise_leaves(t.placement(sample).values));
        let is_read = |time: Term| t.has(time, Contents::VARIABLE) && t.mentions(t.placement(events).values, time);
        !self.lenient && times.any(is_read)
    }

    pub(super) fn study_word(&mut self, word: Word, args: &[Term], span: Span) -> Option<Term> {
        let t = self.t;
        match (word, args) {
            (Word::Model, _) => {
                self.studies.modelled.extend(args);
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
            (Word::Power, _) => self.power_word(args, span),
            _ => None,
        }
    }

    /// The arguments in the order of these parameters, with `Nothing` for one that is not given.
    fn by_parameter<const N: usize>(&self, arguments: &[Given], params: [&str; N]) -> Option<[Term; N]> {
        let signature = params.map(|name| (name, ParamKind::Either));
        let given = arguments.iter().map(|argument| (argument.name.clone(), argument.value)).collect();
        let value = |bound| match bound {
            Bound::One(value) => self.t.is_single(value).then(|| self.resolve(value)),
            _ => Some(Term::NOTHING),
        };
        let values = bind(self.program.language.calls, &signature, given).ok()?.into_iter().map(value);
        values.collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    /// The value, or so many hundredths where it is `Nothing`.
    fn or_percent(&self, value: Term, hundredths: i64) -> Term {
        if value == Term::NOTHING { self.t.number(Number::ratio(hundredths, 100)) } else { value }
    }
}
