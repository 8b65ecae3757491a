//! pandas' `query`.

use statproof_catalogue::query::Query;
use statproof_core::{Indexing, Operator, SequenceKind, UnaryOperator};

use crate::fault::{Eval, Stop};
use crate::machine::Machine;
use crate::ops::{each_among, index, unary};
use crate::value::Value;

impl Machine<'_> {
    pub(super) fn query(&mut self, table: &Value, text: &str) -> Eval {
        let refuse = || Stop::unsupported(format!("the query {text:?}"));
        let mask = self.queried(table, &Query::parse(text).ok_or_else(refuse)?, &refuse)?;
        index(Indexing::Wrapping, table, &[mask])
    }

    fn queried(&mut self, table: &Value, query: &Query, refuse: &dyn Fn() -> Stop) -> Eval {
        Ok(match query {
            Query::Column(name) => Value::Sequence(table.table()?.column(name)?),
            Query::Variable(name) => self.variable_named(name).ok_or_else(refuse)?,
            Query::Text(text) => Value::text(*text),
            Query::Number(number) => Value::Real(number.to_f64()),
            Query::Bool(value) => Value::Bool(*value),
            Query::List(items) => {
                Value::list(items.iter().map(|item| self.queried(table, item, refuse)).collect::<Eval<Vec<_>>>()?)
            }
            Query::Not(inner) => unary(UnaryOperator::Invert, &self.queried(table, inner, refuse)?)?,
            Query::Binary(operator, sides) => {
                let (left, right) = (self.queried(table, &sides[0], refuse)?, self.queried(table, &sides[1], refuse)?);
                match (operator, &right) {
                    (Operator::In, _) => each_among(&left, &right)?,
                    (_, Value::Sequence(items)) if items.kind != SequenceKind::Array => return Err(refuse()),
                    _ => self.binary(*operator, &left, &right)?,
                }
            }
        })
    }
}
