//! Populations, and statements about them. `run` prints these; `test` gives them a truth in each scenario.

use std::cell::Cell;
use std::fmt;
use std::rc::Rc;

use statproof_core::{Family, Name, Operator};

use super::Value;
use crate::fault::{Eval, Kind, Stop};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Population {
    pub name: Name,
    pub family: Family,
    /// Those of `Unknown` are its mean and its variance.
    pub arguments: Vec<Quantity>,
    /// Whether this stands for one population at each level.
    pub indexed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Quantity {
    Constant(f64),
    Parameter { name: Name, indexed: bool },
    Feature(Feature, Box<Population>),
    Correlation(Box<[Population; 2]>),
    Binary(Operator, Box<[Quantity; 2]>),
    Absolute(Box<Quantity>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Feature {
    Mean,
    Variance,
    Quantile(f64),
    /// Of successes, or of one category.
    Proportion(Option<usize>),
    Skew,
    Kurtosis,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Statement {
    Constant(bool),
    Compare(Operator, Quantity, Quantity),
    Same(Population, Population),
    Member(Family, Population),
    Continuous(Population),
    Symmetric(Population),
    Dependent(Population, Population),
    Not(Box<Statement>),
    All(Vec<Statement>),
    Any(Vec<Statement>),
}

pub(crate) struct Hypothesis {
    pub statement: Statement,
    /// Remembered once judged: a machine lives in one scenario.
    pub truth: Cell<Option<bool>>,
}

impl From<Statement> for Value {
    fn from(statement: Statement) -> Self {
        Hypothesis { statement, truth: Cell::new(None) }.into()
    }
}

impl Population {
    pub fn unknown(name: &str, indexed: bool) -> Self {
        let parameter = |what| Quantity::Parameter { name: format!("{what} of {name}").into(), indexed };
        let arguments = vec![parameter("mean"), parameter("variance")];
        Self { name: name.into(), family: Family::Unknown, arguments, indexed }
    }

    /// A tuple gives several levels. The result can be narrowed further: `Y["a"]` at 1 is `Y["a", 1]`.
    pub fn at(&self, level: &Value) -> Self {
        let levels = if let Value::Sequence(levels) = level { levels.values() } else { vec![level.clone()] };
        let level = levels.iter().map(Value::literal).collect::<Vec<_>>().join(", ");
        let arguments = self.arguments.iter().map(|argument| argument.at(&level)).collect();
        Self { name: narrowed(&self.name, &level), family: self.family, arguments, indexed: true }
    }

    pub fn feature(&self, feature: Feature) -> Quantity {
        Quantity::Feature(feature, Box::new(self.clone()))
    }
}

impl Quantity {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    fn at(&self, level: &str) -> Self {
        match self {
            Self::Parameter { name, indexed: true } => Self::Parameter { name: narrowed(name, level), indexed: true },
            Self::Binary(operator, sides) => Self::binary(*operator, sides[0].at(level), sides[1].at(level)),
            other => other.clone(),
        }
    }
}

impl Statement {
    pub fn negated(self) -> Self {
        match self {
            Self::Not(inner) => *inner,
            other => Self::Not(Box::new(other)),
        }
    }

    /// Calls `visit` on each part that is not built from others.
    pub fn for_each_atom<'a>(&'a self, visit: &mut impl FnMut(&'a Statement)) {
        match self {
            Self::Constant(_) => {}
            Self::Not(inner) => inner.for_each_atom(visit),
            Self::All(parts) | Self::Any(parts) => parts.iter().for_each(|part| part.for_each_atom(visit)),
            atom => visit(atom),
        }
    }
}

impl Value {
    pub fn population(&self) -> Eval<Rc<Population>> {
        match self {
            Self::Population(population) => Ok(population.clone()),
            _ => Err(Stop::expected(Kind::Population, self)),
        }
    }

    pub fn quantity(&self) -> Eval<Quantity> {
        match self {
            Self::Quantity(quantity) => Ok(Quantity::clone(quantity)),
            _ => self.real().map(Quantity::Constant),
        }
    }

    pub fn hypothesis(&self) -> Eval<Rc<Hypothesis>> {
        match self {
            Self::Hypothesis(hypothesis) => Ok(hypothesis.clone()),
            Self::Bool(truth) => Value::from(Statement::Constant(*truth)).hypothesis(),
            _ => self.sole_item().ok_or_else(|| Stop::expected(Kind::Hypothesis, self))?.hypothesis(),
        }
    }

    pub fn statement(&self) -> Eval<Statement> {
        Ok(self.hypothesis()?.statement.clone())
    }
}

pub(crate) fn symbol(operator: Operator) -> &'static str {
    match operator {
        Operator::Add | Operator::Concatenate => "+",
        Operator::Subtract => "-",
        Operator::Multiply => "*",
        Operator::Divide => "/",
        Operator::Quotient(_) => "//",
        Operator::Remainder(_) => "%",
        Operator::Power => "**",
        Operator::Equal => "==",
        Operator::NotEqual => "!=",
        Operator::Less => "<",
        Operator::LessEqual => "<=",
        Operator::Greater => ">",
        Operator::GreaterEqual => ">=",
        Operator::Is => "is",
        Operator::In => "in",
        Operator::Both => "&",
        Operator::Either => "|",
        Operator::Implies => "->",
        Operator::Cons => "::",
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Constant(x) => write!(f, "{x}"),
            Self::Parameter { name, .. } => write!(f, "{name}"),
            Self::Feature(feature, population) => {
                let name = &population.name;
                match feature {
                    Feature::Mean => write!(f, "mean({name})"),
                    Feature::Variance => write!(f, "variance({name})"),
                    Feature::Quantile(0.5) => write!(f, "median({name})"),
                    Feature::Quantile(level) => write!(f, "quantile({name}, {level})"),
                    Feature::Proportion(None) => write!(f, "proportion({name})"),
                    Feature::Proportion(Some(category)) => write!(f, "proportion({name}, {category})"),
                    Feature::Skew => write!(f, "skew({name})"),
                    Feature::Kurtosis => write!(f, "kurtosis({name})"),
                }
            }
            Self::Correlation(pair) => write!(f, "correlation({}, {})", pair[0].name, pair[1].name),
            Self::Absolute(inner) => write!(f, "abs({inner})"),
            Self::Binary(operator, sides) => {
                let side = |side: &Self| match side {
                    Self::Binary(..) => format!("({side})"),
                    _ => side.to_string(),
                };
                write!(f, "{} {} {}", side(&sides[0]), symbol(*operator), side(&sides[1]))
            }
        }
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |part: &Self| match part {
            Self::All(_) | Self::Any(_) => format!("({part})"),
            _ => part.to_string(),
        };
        let join = |parts: &[Self], word| parts.iter().map(part).collect::<Vec<_>>().join(word);
        match self {
            Self::Constant(truth) => write!(f, "{truth}"),
            Self::Compare(operator, left, right) => write!(f, "{left} {} {right}", symbol(*operator)),
            Self::Same(a, b) => write!(f, "{} == {}", a.name, b.name),
            Self::Member(family, population) => write!(f, "{}({})", family.name().to_lowercase(), population.name),
            Self::Continuous(population) => write!(f, "continuous({})", population.name),
            Self::Symmetric(population) => write!(f, "symmetric({})", population.name),
            Self::Dependent(a, b) => write!(f, "dependent({}, {})", a.name, b.name),
            Self::Not(inner) => match &**inner {
                Self::Same(a, b) => write!(f, "{} != {}", a.name, b.name),
                _ => write!(f, "not {}", part(inner)),
            },
            Self::All(parts) => f.write_str(&join(parts, " and ")),
            Self::Any(parts) => f.write_str(&join(parts, " or ")),
        }
    }
}

fn narrowed(name: &str, level: &str) -> Name {
    name.strip_suffix(']').map_or_else(|| format!("{name}[{level}]"), |open| format!("{open}, {level}]")).into()
}
