//! The values of a running program.

mod columns;
mod datum;
mod entries;
mod hypothesis;
mod origin;
mod sequence;
mod show;
mod table;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use statproof_core::{Name, Number, SequenceKind};

pub use datum::Datum;
pub(crate) use entries::Entries;
pub(crate) use hypothesis::*;
pub(crate) use origin::*;
pub(crate) use sequence::*;
pub use show::brief;
pub(crate) use show::show_table;
pub(crate) use table::*;

use crate::code::Closure;
use crate::fault::{Eval, Kind, Stop};
use crate::library::Symbol;
use crate::stats::Outcome;

/// How many containers one pass over a value enters. Sharing can make them exponentially many.
pub(crate) const MAX_CONTAINERS: usize = 1_000_000;

#[derive(Clone, Default)]
#[allow(clippy::enum_variant_names, reason = "a p-value is not named after this type")]
pub(crate) enum Value {
    /// A variable with no value yet. Only slots hold this.
    #[default]
    Unset,
    Nothing,
    Bool(bool),
    Int(i64),
    Real(f64),
    /// A number computed from the p-value of this entry of the history.
    PValue(f64, u32),
    /// The truth of something that data cannot settle.
    Unsettled,
    /// Stands for a number computed from p-values: a step of the ledger's trace.
    Traced(u32),
    /// An input whose kind is still to be learnt from its use.
    Hole(u32),
    /// A variable shared with a closure. Only slots hold this.
    Cell(Rc<RefCell<Value>>),
    /// An integer outside the range of `Int`.
    Big(Rc<Number>),
    Text(Rc<Name>),
    Sequence(Rc<Sequence>),
    Mapping(Rc<RefCell<Entries>>),
    Data(Rc<Data>),
    Slice(Rc<[Value; 3]>),
    Table(Rc<Table>),
    Groups(Rc<Groups>),
    /// A table or a column, about to be indexed by label or by position.
    Locator(Rc<(Value, Locate)>),
    Deferred(Rc<Deferred>),
    Formula(Rc<Formula>),
    Function(Rc<Closure>),
    Library(Rc<Symbol>),
    /// A function with its first arguments; a method with its object.
    Partial(Rc<(Value, Vec<Value>)>),
    Outcome(Rc<Outcome>),
    Population(Rc<Population>),
    Quantity(Rc<Quantity>),
    Hypothesis(Rc<Hypothesis>),
    /// The result of something harmless that was not computed, such as a plot. Any real use stops the run.
    Opaque(Rc<Name>),
}

/// A constructor with its arguments, or a record (which has no name).
pub(crate) struct Data {
    pub name: Name,
    pub fields: RefCell<Vec<(Name, Value)>>,
}

impl Data {
    pub fn field(&self, name: &str) -> Option<Value> {
        self.fields.borrow().iter().find(|(field, _)| field == name).map(|(_, value)| value.clone())
    }

    pub fn values(&self) -> Vec<Value> {
        self.fields.borrow().iter().map(|(_, value)| value.clone()).collect()
    }
}

/// R's `response ~ a + b`, with the terms evaluated only when a table is at hand.
pub(crate) struct Formula {
    pub response: Option<Term>,
    pub terms: Vec<Term>,
}

/// One term of a formula: its text, and a function of no arguments that computes it.
pub(crate) struct Term {
    pub text: Name,
    pub compute: Value,
}

impl Value {
    pub fn text(text: impl Into<Name>) -> Self {
        Self::Text(Rc::new(text.into()))
    }

    pub fn opaque(what: impl Into<Name>) -> Self {
        Self::Opaque(Rc::new(what.into()))
    }

    pub fn count(count: usize) -> Self {
        Self::Int(count as i64)
    }

    pub fn integer(number: Number) -> Self {
        number.to_i64().map_or_else(|| Self::Big(Rc::new(number)), Self::Int)
    }

    pub fn sequence(kind: SequenceKind, items: Vec<Value>) -> Self {
        Sequence::new(kind, Items::Values(items)).into()
    }

    pub fn tuple(items: Vec<Value>) -> Self {
        Self::sequence(SequenceKind::Tuple, items)
    }

    pub fn list(items: Vec<Value>) -> Self {
        Self::sequence(SequenceKind::List, items)
    }

    pub fn array(items: Vec<Value>) -> Self {
        Self::sequence(SequenceKind::Array, items)
    }

    pub fn reals(values: Vec<f64>) -> Self {
        Sequence::new(SequenceKind::Array, Items::Reals(values)).into()
    }

    pub fn mapping(entries: Vec<(Value, Value)>) -> Self {
        Self::Mapping(Rc::new(RefCell::new(entries.into())))
    }

    pub fn data(name: impl Into<Name>, fields: Vec<(Name, Value)>) -> Self {
        Self::Data(Rc::new(Data { name: name.into(), fields: RefCell::new(fields) }))
    }

    pub fn construct(name: impl Into<Name>, values: Vec<Value>) -> Self {
        Self::data(name, values.into_iter().map(|value| (Name::default(), value)).collect())
    }

    #[inline]
    pub fn as_real(&self) -> Option<f64> {
        match self {
            Self::Real(x) | Self::PValue(x, _) => Some(*x),
            Self::Int(n) => Some(*n as f64),
            Self::Bool(b) => Some(f64::from(*b)),
            Self::Big(n) => Some(n.to_f64()),
            _ => None,
        }
    }

    /// The item of an array of one, which R and numpy accept for a scalar.
    pub fn sole_item(&self) -> Option<Value> {
        match self {
            Self::Sequence(sequence) if sequence.is_array() && sequence.len() == 1 => sequence.get(0),
            _ => None,
        }
    }

    #[inline]
    pub fn real(&self) -> Eval<f64> {
        self.as_real().or_else(|| self.sole_item()?.as_real()).ok_or_else(|| Stop::expected(Kind::Number, self))
    }

    pub fn whole(&self) -> Eval<i64> {
        match self {
            Self::Int(n) => Ok(*n),
            _ => match self.real()? {
                x if x.fract() == 0.0 => Ok(x as i64),
                x => Err(Stop::unsupported(format!("this with {x} in place of a whole number"))),
            },
        }
    }

    /// The text, or the name of a constructor without arguments.
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Data(data) if data.fields.borrow().is_empty() => Some(&data.name),
            _ => None,
        }
    }

    pub fn name(&self) -> Eval<Name> {
        match self.sole_item() {
            Some(item) => item.name(),
            None => self.as_text().map(Name::from).ok_or_else(|| Stop::expected(Kind::Text, self)),
        }
    }

    pub fn is_nothing(&self) -> bool {
        matches!(self, Self::Nothing)
    }

    pub fn is_missing(&self) -> bool {
        self.is_nothing() || self.as_real().is_some_and(f64::is_nan)
    }

    pub fn is_container(&self) -> bool {
        matches!(self, Self::Sequence(_) | Self::Mapping(_) | Self::Data(_))
    }

    /// The steps that making this value took, beyond the first; none if it was there before.
    #[inline]
    pub fn cost(&self) -> usize {
        match self {
            Self::Big(number) if Rc::strong_count(number) == 1 => 500,
            Self::Text(text) if Rc::strong_count(text) == 1 => 4 + text.len() / 16,
            Self::Sequence(items) if Rc::strong_count(items) == 1 => 8 + items.len(),
            Self::Mapping(entries) if Rc::strong_count(entries) == 1 => 8 + 2 * entries.borrow().len(),
            Self::Table(table) if Rc::strong_count(table) == 1 => 8 + table.rows() + 8 * table.columns.borrow().len(),
            _ => 0,
        }
    }

    pub fn is_callable(&self) -> bool {
        matches!(self, Self::Function(_) | Self::Library(_) | Self::Partial(_))
    }

    pub fn truth(&self) -> Eval<bool> {
        Ok(match self {
            Self::Bool(b) => *b,
            Self::Nothing => false,
            Self::Text(text) => !text.is_empty(),
            Self::Sequence(sequence) if !sequence.is_array() => sequence.len() > 0,
            Self::Mapping(entries) => !entries.borrow().is_empty(),
            _ => match self.sole_item() {
                Some(item) => item.truth()?,
                None => self.as_real().ok_or_else(|| Stop::expected(Kind::Truth, self))? != 0.0,
            },
        })
    }

    /// A copy that later changes to this value do not reach.
    pub fn snapshot(&self) -> Self {
        self.snapshot_to(64, &Cell::new(MAX_CONTAINERS))
    }

    /// A container may hold itself, or another many times over, so copying stops at some depth and number.
    fn snapshot_to(&self, depth: u32, containers: &Cell<usize>) -> Self {
        let inner = |value: &Value| value.snapshot_to(depth - 1, containers);
        containers.update(|left| left.saturating_sub(usize::from(self.is_container())));
        match self {
            _ if depth == 0 || containers.get() == 0 => self.clone(),
            Self::Cell(cell) => inner(&cell.borrow()),
            Self::Sequence(sequence) if sequence.kind != SequenceKind::Chain => match &*sequence.items() {
                Items::Values(items) => sequence.with_items(Items::Values(items.iter().map(inner).collect())).into(),
                reals => sequence.with_items(reals.clone()).into(),
            },
            Self::Mapping(entries) => {
                Self::mapping(entries.borrow().iter().map(|(key, value)| (key.clone(), inner(value))).collect())
            }
            Self::Data(data) => Self::data(
                data.name.clone(),
                data.fields.borrow().iter().map(|(name, value)| (name.clone(), inner(value))).collect(),
            ),
            Self::Table(table) => Table::clone(table).into(),
            _ => self.clone(),
        }
    }
}

macro_rules! wraps {
    ($($kind:ident),*) => {
        $(impl From<$kind> for Value {
            fn from(value: $kind) -> Self {
                Self::$kind(Rc::new(value))
            }
        })*
    };
}

wraps!(Sequence, Table, Groups, Formula, Outcome, Population, Quantity, Hypothesis);
