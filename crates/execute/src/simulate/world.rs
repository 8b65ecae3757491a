//! One state of nature: a value for each unknown parameter, and a shape for each unknown population.

use std::collections::BTreeMap;

use statproof_core::{Family, Name, Operator};

use super::law::{Form, Law};
use crate::ops::{real, satisfies};
use crate::value::{Feature, Population, Quantity, Statement};

/// The parameter that all paired samples share. No contract can write this name.
pub(super) const CORRELATION: &str = "correlation of pairs";
/// Quantities closer than this are equal.
const TOLERANCE: f64 = 1e-8;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct World {
    /// One that is absent has the usual value for its part.
    pub parameters: BTreeMap<Name, f64>,
    /// An unknown population that is absent is normal.
    pub shapes: BTreeMap<Name, Form>,
}

/// What a parameter is to its population.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Location,
    /// A variance or a scale.
    Spread,
    /// A rate or a shape.
    Size,
    Probability,
    Correlation,
}

impl Part {
    fn of(population: &Population, at: usize) -> Self {
        match (population.family, at, population.arguments.len() - at) {
            (Family::Bernoulli | Family::Categorical, ..) => Self::Probability,
            (Family::Poisson | Family::Gamma, 0, _) => Self::Size,
            (.., 1) => Self::Spread,
            _ => Self::Location,
        }
    }

    /// An exponent, such as a model's log odds, may have any value.
    fn to_the_right_of(self, operator: Operator) -> Self {
        if operator == Operator::Power { Self::Location } else { self }
    }

    pub fn usual(self) -> f64 {
        match self {
            Self::Location => 0.0,
            Self::Spread => 1.0,
            Self::Size => 4.0,
            Self::Probability | Self::Correlation => 0.5,
        }
    }

    pub fn clamp(self, value: f64) -> f64 {
        match self {
            Self::Location => value,
            Self::Spread | Self::Size => value.max(1e-4),
            Self::Probability => value.clamp(1e-4, 1.0 - 1e-4),
            Self::Correlation => value.clamp(-0.99, 0.99),
        }
    }
}

/// Parameters, in the order in which they were met.
#[derive(Clone, Debug, Default)]
pub(super) struct Parameters(pub Vec<(Name, Part)>);

impl Parameters {
    pub fn add_population(&mut self, population: &Population) {
        population.arguments.iter().enumerate().for_each(|(at, argument)| self.add(argument, Part::of(population, at)));
    }

    pub fn add(&mut self, quantity: &Quantity, part: Part) {
        let mut push = |name: &str, part| {
            if self.0.iter().all(|(known, _)| known != name) {
                self.0.push((name.into(), part));
            }
        };
        match quantity {
            Quantity::Constant(_) => {}
            Quantity::Parameter { name, .. } => push(name, part),
            Quantity::Correlation(_) => push(CORRELATION, Part::Correlation),
            Quantity::Feature(_, population) => self.add_population(population),
            Quantity::Binary(operator, sides) => {
                self.add(&sides[0], part);
                self.add(&sides[1], part.to_the_right_of(*operator));
            }
            Quantity::Absolute(inner) => self.add(inner, part),
        }
    }
}

impl World {
    pub fn correlation(&self) -> f64 {
        self.parameters.get(CORRELATION).copied().unwrap_or(Part::Correlation.usual())
    }

    pub fn law(&self, population: &Population) -> Option<Law> {
        let argument = |(at, argument)| self.value_as(argument, Part::of(population, at));
        let arguments: Vec<f64> = population.arguments.iter().enumerate().map(argument).collect();
        Law::new(population.family, &arguments, self.shapes.get(&population.name).unwrap_or(&Form::Normal))
    }

    pub fn value(&self, quantity: &Quantity) -> f64 {
        self.value_as(quantity, Part::Location)
    }

    fn value_as(&self, quantity: &Quantity, part: Part) -> f64 {
        match quantity {
            Quantity::Constant(x) => *x,
            Quantity::Parameter { name, .. } => self.parameters.get(name).copied().unwrap_or(part.usual()),
            Quantity::Correlation(_) => self.correlation(),
            Quantity::Feature(feature, population) => {
                self.law(population).map_or(f64::NAN, |law| law.feature(*feature))
            }
            Quantity::Absolute(inner) => self.value_as(inner, part).abs(),
            Quantity::Binary(operator, sides) => {
                let right = self.value_as(&sides[1], part.to_the_right_of(*operator));
                real(*operator, self.value_as(&sides[0], part), right).unwrap_or(f64::NAN)
            }
        }
    }

    /// Which side of the other a quantity is on.
    pub fn side(&self, left: &Quantity, right: &Quantity) -> std::cmp::Ordering {
        let (x, y) = (self.value(left), self.value(right));
        if (x - y).abs() <= TOLERANCE * x.abs().max(1.0) { std::cmp::Ordering::Equal } else { x.total_cmp(&y) }
    }

    pub fn holds(&self, statement: &Statement) -> bool {
        let form = |population| self.law(population).map(|law| law.form);
        match statement {
            Statement::Constant(truth) => *truth,
            Statement::Compare(operator, left, right) => satisfies(*operator, self.side(left, right)),
            Statement::Same(a, b) => {
                form(a).map(|it| std::mem::discriminant(&it)) == form(b).map(|it| std::mem::discriminant(&it))
                    && [Feature::Mean, Feature::Variance, Feature::Skew]
                        .iter()
                        .all(|&it| self.side(&a.feature(it), &b.feature(it)).is_eq())
            }
            Statement::Member(family, population) => match population.family {
                Family::Unknown => {
                    self.shapes.get(&population.name).unwrap_or(&Form::Normal) == &standard_form(*family)
                }
                own => own == *family,
            },
            Statement::Continuous(population) => self.law(population).is_some_and(|law| law.is_continuous()),
            Statement::Symmetric(population) => self.value(&population.feature(Feature::Skew)).abs() < TOLERANCE,
            Statement::Dependent(..) => self.correlation().abs() > TOLERANCE,
            Statement::Not(inner) => !self.holds(inner),
            Statement::All(parts) => parts.iter().all(|part| self.holds(part)),
            Statement::Any(parts) => parts.iter().any(|part| self.holds(part)),
        }
    }
}

/// The shape that makes an unknown population a member of the family.
pub(super) fn standard_form(family: Family) -> Form {
    match family {
        Family::Normal | Family::Unknown => Form::Normal,
        Family::Exponential => Form::Gamma(1.0),
        Family::Gamma => Form::Gamma(Part::Size.usual()),
        Family::Logistic => Form::Logistic,
        Family::Uniform => Form::Uniform,
        Family::Poisson => Form::Poisson(Part::Size.usual()),
        Family::Bernoulli | Family::Categorical => Form::Discrete(vec![0.5, 0.5]),
    }
}

/// The quantities that are all zero where an atom's two sides are equal; the first says which is the greater.
pub(super) fn differences(atom: &Statement) -> Vec<Quantity> {
    let minus = |a: Quantity, b: Quantity| Quantity::binary(Operator::Subtract, a, b);
    match atom {
        Statement::Compare(_, left, right) => vec![minus(left.clone(), right.clone())],
        Statement::Same(a, b) => {
            [Feature::Mean, Feature::Variance].map(|it| minus(a.feature(it), b.feature(it))).into()
        }
        Statement::Dependent(a, b) => vec![Quantity::Correlation(Box::new([a.clone(), b.clone()]))],
        _ => Vec::new(),
    }
}
