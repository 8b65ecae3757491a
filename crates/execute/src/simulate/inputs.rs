//! What a unit takes, learnt by running it on placeholders and seeing what it asks of them.

use statproof_core::{Operator, ParamKind, Type};

use crate::code::Code;
use crate::fault::{Kind, Wanted};
use crate::tables::Sketch;
use crate::value::{Datum, Population, Quantity, Statement, Value};

/// A placeholder's number is its parameter times this, plus how deep in lists it lies.
pub(super) const DEPTHS: u32 = 4;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Unknown,
    /// The parameter takes its default.
    Default,
    Fixed(Datum),
    Whole,
    Of(Kind),
    List(Box<Shape>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Inputs {
    pub shapes: Vec<Shape>,
    pub sketch: Sketch,
    /// For each parameter: the size of its samples, or which of the usual values it has.
    pub choices: Vec<usize>,
    /// Of lists.
    pub length: usize,
    /// Of each group of a made-up table.
    pub rows: usize,
}

impl Inputs {
    pub fn of(code: Option<&Code>) -> Self {
        let shape = |param: &crate::code::Param| match (&param.annotation, param.kind) {
            _ if param.default.is_some() => Shape::Default,
            (_, ParamKind::NamedRest) => Shape::Fixed(Datum::Mapping(Vec::new())),
            (_, ParamKind::Rest) => Shape::List(Box::new(Shape::Unknown)),
            (Some(Type::Unit), _) => Shape::Fixed(Datum::Nothing),
            (Some(Type::Bool), _) => Shape::Of(Kind::Truth),
            (Some(Type::Int), _) => Shape::Whole,
            _ => Shape::Unknown,
        };
        let shapes: Vec<Shape> = code.iter().flat_map(|code| &code.params).map(shape).collect();
        Self { choices: vec![0; shapes.len()], shapes, ..Self::default() }
    }

    /// Gives the unit what it wanted, and says whether that is new.
    pub fn learn(&mut self, wanted: &Wanted) -> bool {
        let &Wanted::Input(hole, kind) = wanted else { return self.sketch.learn(wanted) };
        let Some(mut shape) = self.shapes.get_mut((hole / DEPTHS) as usize) else { return false };
        for _ in 0..hole % DEPTHS {
            let Shape::List(item) = shape else { return false };
            shape = item;
        }
        let learnt = match kind {
            Kind::Function => return false,
            Kind::Sequence if hole % DEPTHS == DEPTHS - 1 => return false,
            Kind::Sequence => Shape::List(Box::new(Shape::Unknown)),
            _ => Shape::Of(kind),
        };
        std::mem::replace(shape, learnt.clone()) != learnt
    }
}

impl Shape {
    pub fn is_sample(&self) -> bool {
        match self {
            Self::List(item) => **item == Self::Of(Kind::Number),
            _ => *self == Self::Of(Kind::Sample),
        }
    }

    pub fn holds_samples(&self) -> bool {
        self.is_sample() || matches!(self, Self::List(item) if item.holds_samples())
    }

    /// The value of an input that is no data. `name` is how the contract would write it.
    pub(super) fn constant(&self, name: &str, choice: usize, numbers: &[f64]) -> Option<Value> {
        let whole: Vec<f64> = numbers.iter().copied().filter(|x| x.fract() == 0.0).collect();
        let pick = |among: &[f64]| among[choice % among.len()];
        Some(match self {
            Self::Default => Value::Unset,
            Self::Fixed(datum) => datum.to_value(false),
            Self::Whole => Value::Int(pick(&whole) as i64),
            Self::Of(Kind::Number) => Value::Real(pick(numbers)),
            Self::Of(Kind::Truth) => Value::Bool(choice % 2 == 1),
            Self::Of(Kind::Text) => Value::text(name),
            Self::Of(Kind::Population) => Population::unknown(name, false).into(),
            Self::Of(Kind::Hypothesis) => {
                let effect = Quantity::Parameter { name: format!("effect of {name}").into(), indexed: false };
                Statement::Compare(Operator::NotEqual, effect, Quantity::Constant(0.0)).into()
            }
            _ => return None,
        })
    }
}
