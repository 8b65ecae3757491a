//! The words `model`, `effect` and `power`.

use std::rc::Rc;

use statproof_core::{Family, Language, Operator, Word};
use statproof_numerics::design::PlannedTest;

use super::design::Design;
use super::least_squares::linear;
use super::{not_fitted, strata};
use crate::fault::{Eval, Stop};
use crate::ledger::Fact;
use crate::machine::{Checks, Machine};
use crate::ops::member;
use crate::value::{Feature, Population, Quantity, Value};

fn parameter(name: String) -> Quantity {
    Quantity::Parameter { name: name.into(), indexed: false }
}

fn total(parts: impl Iterator<Item = Quantity>) -> Quantity {
    parts.reduce(|a, b| Quantity::binary(Operator::Add, a, b)).unwrap_or(Quantity::Constant(0.0))
}

impl Design {
    fn coefficient(&self, name: &str) -> Quantity {
        self.of_stated_means(name).unwrap_or_else(|| parameter(format!("effect({}, {name:?})", self.written)))
    }

    /// The population that `sampled` gives each row, if it gives them all one.
    fn stated_populations(&self) -> Option<Vec<Rc<Population>>> {
        let origin = self.response.origin()?;
        let marks = origin.source.populations.borrow();
        origin.rows().map(|row| marks.get(row)?.clone().filter(|it| it.name != origin.source.name)).collect()
    }

    /// Where the rows' populations are stated, a coefficient is what least squares makes of their means.
    fn of_stated_means(&self, name: &str) -> Option<Quantity> {
        let (rows, at) = (self.stated_populations()?, self.names.iter().position(|own| own == name)?);
        let mut distinct = rows.clone();
        distinct.sort_by(|a, b| a.name.cmp(&b.name));
        distinct.dedup_by(|a, b| a.name == b.name);
        let share = |population: &Rc<Population>| {
            let is_member: Vec<f64> = rows.iter().map(|row| f64::from(row.name == population.name)).collect();
            let weight = (linear(&self.x, &is_member.into()).ok()?.estimates[at] * 1e12).round() / 1e12;
            Some(Quantity::binary(
                Operator::Multiply,
                Quantity::Constant(weight + 0.0),
                population.feature(Feature::Mean),
            ))
        };
        Some(total(distinct.iter().map(share).collect::<Option<Vec<_>>>()?.into_iter()))
    }

    /// A coefficient; for a term with several, a number that is 0 only where they all are.
    pub(super) fn effect(&self, name: &str) -> Quantity {
        match self.terms.iter().find(|term| term.0 == name).map(|term| &self.names[term.1.clone()]) {
            Some([only]) => self.coefficient(only),
            Some(all) => total(all.iter().map(|name| Quantity::Absolute(Box::new(self.coefficient(name))))),
            None => self.coefficient(name),
        }
    }

    /// Gives each row of the response the normal population that the model gives it, for a simulation to draw from.
    fn mark_rows(&self) -> Eval<()> {
        let origin = self.response.origin().filter(|_| ["lm", "aov", "gaussian"].contains(&self.class.as_str()));
        let origin = origin.ok_or_else(|| not_fitted("a response that cannot be generated"))?;
        if self.stated_populations().is_some() {
            return Ok(());
        }
        let first = if self.has_subjects { self.terms[0].1.end } else { 0 };
        let coefficients: Vec<Quantity> = self.names[first..].iter().map(|name| self.coefficient(name)).collect();
        let variance = parameter(format!("variance of {}", origin.source.name));
        let mut marks = origin.source.populations.borrow_mut();
        marks.resize(origin.source.length, None);
        for (values, row) in self.x.row_iter().zip(origin.rows()) {
            let scaled = |(&x, coefficient): (&f64, &Quantity)| {
                Quantity::binary(Operator::Multiply, Quantity::Constant(x), coefficient.clone())
            };
            let arguments = vec![total(values.iter().skip(first).zip(&coefficients).map(scaled)), variance.clone()];
            let name = origin.source.name.clone();
            marks[row] = Some(Rc::new(Population { name, family: Family::Normal, arguments, indexed: false }));
        }
        Ok(())
    }
}

impl Machine<'_> {
    pub(crate) fn study_word(&mut self, word: Word, arguments: &[Value], names: &[String]) -> Eval {
        let of_r = self.language == Language::R;
        match (word, arguments) {
            (Word::Effect, [model, _])
                if member(model, " class").is_some_and(|it| it.as_text() == Some(strata::CLASS)) =>
            {
                Ok(strata::log_odds_ratio().into())
            }
            (Word::Effect, [model, name]) if member(model, " class").is_some() => {
                Ok(Design::of(model, of_r)?.effect(&name.name()?).into())
            }
            (Word::Model, _) => {
                for model in arguments.iter().filter(|_| self.checks == Checks::Survey) {
                    Design::of(model, of_r)?.mark_rows()?;
                }
                self.ledger.state(Fact::Other, || format!("model({})", names.join(", ")));
                Ok(Value::Unsettled)
            }
            (Word::Power, [effect, size, alpha, words @ ..]) => {
                let words: Vec<&str> = words.iter().map(|word| word.as_text().unwrap_or_default()).collect();
                let effect = effect.real().map(|one| vec![one]).or_else(|_| effect.sample()?.reals())?;
                let planned = PlannedTest::described(&effect, alpha.real()?, &words);
                Ok(Value::Real(
                    planned.ok_or_else(|| Stop::unsupported("the power of this design"))?.power(size.real()?),
                ))
            }
            _ => Err(Stop::unsupported(format!("this use of `{}`", word.name()))),
        }
    }
}
