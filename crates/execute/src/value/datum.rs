//! Values as they cross the crate's boundary: plain trees that can move between threads.

use std::fmt;

use serde_json::Value as Json;
use statproof_core::{Name, Number, SequenceKind, written_name};

use super::{Items, MAX_CONTAINERS, Table, Value};

/// Values nested deeper than this, as one that holds itself is, are cut short.
const MAX_DEPTH: usize = 2000;

/// An argument or a result.
#[derive(Clone, Debug, PartialEq)]
pub enum Datum {
    Nothing,
    Bool(bool),
    Int(Number),
    Real(f64),
    Text(String),
    Sequence(SequenceKind, Vec<Datum>),
    Mapping(Vec<(Datum, Datum)>),
    Record(Vec<(Name, Datum)>),
    Construct(Name, Vec<Datum>),
    /// Columns by name.
    Table(Vec<(Name, Vec<Datum>)>),
    /// A value that is only described, such as a function.
    Other(String),
}

impl Datum {
    pub fn int(value: i64) -> Self {
        Self::Int(value.into())
    }

    /// Sequences of every kind are arrays; a number that JSON cannot hold is `null`.
    pub fn to_json(&self) -> Json {
        let array = |items: &[Self]| Json::Array(items.iter().map(Self::to_json).collect());
        match self {
            Self::Nothing => Json::Null,
            Self::Bool(b) => Json::from(*b),
            Self::Int(n) => n.to_i64().map_or_else(|| Json::from(n.to_f64()), Json::from),
            Self::Real(x) => Json::from(*x),
            Self::Text(text) | Self::Other(text) => Json::from(text.as_str()),
            Self::Sequence(_, items) => array(items),
            Self::Mapping(entries) => entries.iter().map(|(key, value)| (key.plain(), value.to_json())).collect(),
            Self::Record(fields) => fields.iter().map(|(name, value)| (name.as_str(), value.to_json())).collect(),
            Self::Construct(name, items) if items.is_empty() => Json::from(written_name(name)),
            Self::Construct(name, items) => [(written_name(name), array(items))].into_iter().collect(),
            Self::Table(columns) => columns.iter().map(|(name, items)| (name.as_str(), array(items))).collect(),
        }
    }

    /// As `Display`, but no longer than a line or two.
    pub fn abridged(&self) -> String {
        let text = self.to_string();
        text.char_indices().nth(200).map_or(text.clone(), |(end, _)| format!("{}...", &text[..end]))
    }

    /// As `Display`, but text has no quotes.
    pub(crate) fn plain(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            other => other.to_string(),
        }
    }

    pub(crate) fn to_value(&self, indexed: bool) -> Value {
        let all = |items: &[Self]| items.iter().map(|item| item.to_value(indexed)).collect::<Vec<_>>();
        match self {
            Self::Nothing => Value::Nothing,
            Self::Bool(b) => Value::Bool(*b),
            Self::Int(n) => Value::integer(n.clone()),
            Self::Real(x) => Value::Real(*x),
            Self::Text(text) => Value::text(text.as_str()),
            Self::Other(what) => Value::opaque(what.as_str()),
            Self::Sequence(kind, items) => Value::sequence(*kind, all(items)),
            Self::Mapping(entries) => {
                Value::mapping(entries.iter().map(|(k, v)| (k.to_value(indexed), v.to_value(indexed))).collect())
            }
            Self::Record(fields) => {
                Value::data("", fields.iter().map(|(name, value)| (name.clone(), value.to_value(indexed))).collect())
            }
            Self::Construct(name, items) => Value::construct(name.clone(), all(items)),
            Self::Table(columns) => {
                let columns = columns.iter().map(|(name, items)| (name.clone(), Items::Values(all(items))));
                Table::observed(columns.collect(), None, indexed, false).into()
            }
        }
    }
}

impl Value {
    pub fn to_datum(&self) -> Datum {
        self.datum(MAX_DEPTH, &mut (10 * MAX_CONTAINERS))
    }

    fn datum(&self, depth: usize, budget: &mut usize) -> Datum {
        if depth == 0 || *budget == 0 {
            return Datum::Other("...".into());
        }
        *budget = budget.saturating_sub(if self.is_container() { 10 } else { 1 });
        let mut inner = |value: &Value| value.datum(depth - 1, budget);
        match self {
            Self::Unset | Self::Nothing => Datum::Nothing,
            Self::Bool(b) => Datum::Bool(*b),
            Self::Int(n) => Datum::int(*n),
            Self::Big(n) => Datum::Int(Number::clone(n)),
            Self::Real(x) | Self::PValue(x, _) => Datum::Real(*x),
            Self::Text(text) => Datum::Text(text.to_string()),
            Self::Sequence(sequence) => match sequence.labels() {
                Some(labels) if sequence.kind == SequenceKind::List => {
                    Datum::Mapping(labels.iter().zip(sequence.values()).map(|(k, v)| (inner(k), inner(&v))).collect())
                }
                _ => Datum::Sequence(sequence.kind, sequence.values().iter().map(inner).collect()),
            },
            Self::Mapping(entries) => {
                Datum::Mapping(entries.borrow().iter().map(|(key, value)| (inner(key), inner(value))).collect())
            }
            Self::Data(data) if data.name.is_empty() => {
                Datum::Record(data.fields.borrow().iter().map(|(name, value)| (name.clone(), inner(value))).collect())
            }
            Self::Data(data) => Datum::Construct(data.name.clone(), data.values().iter().map(inner).collect()),
            Self::Table(table) => Datum::Table(
                (table.columns.borrow().iter())
                    .map(|(name, column)| (name.clone(), column.values().iter().map(&mut inner).collect()))
                    .collect(),
            ),
            Self::Outcome(outcome) => inner(&outcome.as_plain_value()),
            Self::Population(population) => Datum::Other(population.name.to_string()),
            Self::Quantity(quantity) => Datum::Other(quantity.to_string()),
            Self::Hypothesis(hypothesis) => Datum::Other(hypothesis.statement.to_string()),
            Self::Opaque(what) => Datum::Other(format!("<not computed: {what}>")),
            other => Datum::Other(format!("<{}>", other.describe())),
        }
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn join(items: impl Iterator<Item = impl fmt::Display> + Clone) -> impl fmt::Display {
            let parts = move || items.clone().zip(std::iter::once("").chain(std::iter::repeat(", ")));
            fmt::from_fn(move |f| parts().try_for_each(|(item, comma)| write!(f, "{comma}{item}")))
        }
        match self {
            Self::Nothing => f.write_str("None"),
            Self::Bool(b) => f.write_str(if *b { "True" } else { "False" }),
            Self::Int(n) => write!(f, "{n}"),
            Self::Real(x) => write!(f, "{x:?}"),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Other(text) => f.write_str(text),
            Self::Sequence(SequenceKind::Tuple, items) => write!(f, "({})", join(items.iter())),
            Self::Sequence(SequenceKind::Set, items) => write!(f, "{{{}}}", join(items.iter())),
            Self::Sequence(_, items) => write!(f, "[{}]", join(items.iter())),
            Self::Mapping(entries) => write!(f, "{{{}}}", join(entries.iter().map(|(k, v)| format!("{k}: {v}")))),
            Self::Record(fields) => write!(f, "{{{}}}", join(fields.iter().map(|(k, v)| format!("{k} = {v}")))),
            Self::Construct(name, items) if items.is_empty() => f.write_str(written_name(name)),
            Self::Construct(name, items) => write!(f, "{}({})", written_name(name), join(items.iter())),
            Self::Table(columns) => f.write_str(&super::show_table(columns)),
        }
    }
}
