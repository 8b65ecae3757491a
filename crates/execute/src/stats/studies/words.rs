//! The words `model`, `effect` and `power`.

use std::collections::HashMap;
use std::rc::Rc;

use statproof_core::{Family, Operator, Word};
use statproof_numerics::design::PlannedTest;

use super::design::{Design, transformed};
use super::least_squares::Link;
use super::{not_fitted, strata};
use crate::fault::{Eval, Stop};
use crate::ledger::Fact;
use crate::library::{mean, variance};
use crate::machine::{Checks, Machine};
use crate::ops::member;
use crate::value::{Feature, Population, Quantity, Value};

fn parameter(name: String) -> Quantity {
    Quantity::Parameter { name: name.into(), indexed: false }
}

fn total(parts: impl Iterator<Item = Quantity>) -> Quantity {
    parts.reduce(|a, b| Quantity::binary(Operator::Add, a, b)).unwrap_or(Quantity::Constant(0.0))
}

fn scaled(factor: f64, quantity: Quantity) -> Quantity {
    Quantity::binary(Operator::Multiply, Quantity::Constant(factor), quantity)
}

impl Design {
    /// As a contract writes it.
    pub(super) fn named_effect(&self, name: &str) -> Quantity {
        parameter(format!("effect({}, {name:?})", self.written))
    }

    /// The population that `sampled` gives each row, if it gives them all one.
    fn stated_populations(&self) -> Option<Vec<Rc<Population>>> {
        let origin = self.origin.as_ref()?;
        let marks = origin.source.populations.borrow();
        origin.rows().map(|row| marks.get(row)?.clone().filter(|it| it.name != origin.source.name)).collect()
    }

    /// Where the rows' populations are stated, a linear model's coefficient is what least squares makes of their means.
    fn coefficient(&self, name: &str) -> Quantity {
        let of_means = || {
            let (rows, at) = (self.stated_populations()?, self.names.iter().position(|own| own == name)?);
            let mut shares: Vec<(&Rc<Population>, f64)> = Vec::new();
            for (population, weight) in rows.iter().zip(&self.decomposition().ok()?.weights().column(at)) {
                match shares.iter_mut().find(|known| known.0.name == population.name) {
                    Some(known) => known.1 += weight,
                    None => shares.push((population, *weight)),
                }
            }
            shares.sort_by(|a, b| a.0.name.cmp(&b.0.name));
            let share = |(population, weight): (&Rc<Population>, f64)| {
                scaled((weight * 1e12).round() / 1e12 + 0.0, population.feature(Feature::Mean))
            };
            Some(total(shares.into_iter().map(share)))
        };
        of_means().unwrap_or_else(|| self.named_effect(name))
    }

    /// A coefficient. For a factor or an interaction, a number that is 0 only where all its coefficients are, and
    /// those of the terms that contain it: a test of a main effect averages over these.
    pub(super) fn effect(&self, name: &str) -> Quantity {
        let holds = |term: &&(Vec<String>, _)| name.split(':').all(|factor| term.0.iter().any(|own| own == factor));
        let all: Vec<&String> = self.terms.iter().filter(holds).flat_map(|term| &self.names[term.1.clone()]).collect();
        match all[..] {
            _ if all.is_empty() || self.names.iter().any(|own| own == name) => self.coefficient(name),
            [only] => self.coefficient(only),
            _ => total(all.iter().map(|name| Quantity::Absolute(Box::new(self.coefficient(name))))),
        }
    }

    /// Gives each row of the response the population that the model gives it, for a simulation to draw from.
    fn mark_rows(&self) -> Eval<Fact> {
        let is_plain = transformed(&self.formula.response)?.1.is_none();
        let origin = self.origin.as_ref().filter(|_| is_plain);
        let origin = origin.ok_or_else(|| not_fitted("a response that cannot be generated"))?;
        let (link, name) = (self.link()?, &origin.source.name);
        let predictors = self.predictors.iter().filter_map(|(_, column)| column.origin().cloned()).collect();
        let subjects = self.predictors.iter().find(|(name, _)| Some(name.as_str()) == self.formula.subjects());
        let subjects = subjects.and_then(|(_, column)| column.origin().cloned());
        if self.stated_populations().is_some() {
            return match link {
                Some(_) => Err(not_fitted("a link, for a response whose populations are also stated")),
                None => Ok(Fact::Model { predictors, subjects, scales: Vec::new() }),
            };
        }
        let columns: Vec<&[f64]> = self.x.as_slice().chunks(self.y.len().max(1)).collect();
        // Under a link, a slope must not move all the rows to one end of the range.
        let centres: Vec<f64> =
            (0..columns.len()).map(|at| if link.is_some() && at > 0 { mean(columns[at]) } else { 0.0 }).collect();
        let coefficients: Vec<Quantity> = self.names.iter().map(|name| self.named_effect(name)).collect();
        let population = |row: usize| {
            let part =
                |(at, coefficient): (usize, &Quantity)| scaled(columns[at][row] - centres[at], coefficient.clone());
            let linear = total(coefficients.iter().enumerate().map(part));
            let power = |exponent| Quantity::binary(Operator::Power, Quantity::Constant(std::f64::consts::E), exponent);
            let (family, arguments) = match link {
                None => (Family::Normal, vec![linear, parameter(format!("variance of {name}"))]),
                Some(Link::Log) => (Family::Poisson, vec![power(linear)]),
                Some(Link::Logit) => {
                    let odds = Quantity::binary(Operator::Add, Quantity::Constant(1.0), power(scaled(-1.0, linear)));
                    (Family::Bernoulli, vec![Quantity::binary(Operator::Divide, Quantity::Constant(1.0), odds)])
                }
            };
            Rc::new(Population { name: name.clone(), family, arguments, indexed: false })
        };
        let (mut marks, mut alike) = (origin.source.populations.borrow_mut(), HashMap::new());
        marks.resize(origin.source.length, None);
        for (at, row) in origin.rows().enumerate() {
            let key: Vec<u64> = columns.iter().map(|column| column[at].to_bits()).collect();
            marks[row] = Some(alike.entry(key).or_insert_with(|| population(at)).clone());
        }
        let scale = |(column, coefficient): (&&[f64], &Quantity)| {
            let is_indicator = column.iter().all(|x| *x == 0.0 || *x == 1.0);
            let spread = if is_indicator { 1.0 } else { variance(column, 0.0).sqrt() };
            (coefficient.to_string().into(), if link == Some(Link::Logit) { 2.0 } else { 1.0 } / spread)
        };
        Ok(Fact::Model { predictors, subjects, scales: columns.iter().zip(&coefficients).map(scale).collect() })
    }
}

impl Machine<'_> {
    pub(crate) fn study_word(&mut self, word: Word, arguments: &[Value], names: &[String]) -> Eval {
        match (word, arguments) {
            (Word::Effect, [model, _])
                if member(model, " class").is_some_and(|it| it.as_text() == Some(strata::CLASS)) =>
            {
                Ok(strata::log_odds_ratio().into())
            }
            (Word::Effect, [model, name]) if member(model, " class").is_some() => {
                let (design, name) = (self.design(model)?, name.name()?);
                if self.checks != Checks::All && name == design.names[0] && design.link()?.is_some() {
                    return Err(not_fitted("a link, in a claim about its intercept"));
                }
                Ok(if self.checks == Checks::All { design.named_effect(&name) } else { design.effect(&name) }.into())
            }
            (Word::Effect | Word::Model, [Value::Opaque(what), ..]) if self.checks != Checks::All => {
                Err(Stop::unsupported(what))
            }
            (Word::Effect, [Value::Opaque(_), _]) => Ok(parameter(format!("effect({})", names.join(", "))).into()),
            (Word::Model, _) => {
                for model in arguments.iter().filter(|_| self.checks == Checks::Survey).collect::<Vec<_>>() {
                    let fact = self.design(model)?.mark_rows()?;
                    self.ledger.state(fact, String::new);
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
