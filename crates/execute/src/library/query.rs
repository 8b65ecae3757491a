//! pandas' `query`, for comparisons of columns with constants, joined by `and` or by `or`.

use statproof_core::Operator;

use crate::fault::{Eval, Stop};
use crate::machine::Machine;
use crate::ops::index;
use crate::value::{Value, symbol};

const COMPARISONS: [Operator; 6] = [
    Operator::Equal,
    Operator::NotEqual,
    Operator::LessEqual,
    Operator::GreaterEqual,
    Operator::Less,
    Operator::Greater,
];

impl Machine<'_> {
    pub(super) fn query(&mut self, table: &Value, text: &str) -> Eval {
        let mask = self.query_mask(table, &text.replace(" & ", " and ").replace(" | ", " or "))?;
        index(statproof_core::Indexing::Wrapping, table, &[mask])
    }

    fn query_mask(&mut self, table: &Value, text: &str) -> Eval {
        let refuse = || Stop::unsupported(format!("the query {text:?}"));
        if text.contains(['(', '[']) || text.len() > 2000 {
            return Err(refuse());
        }
        for (word, operator) in [(" or ", Operator::Either), (" and ", Operator::Both)] {
            if let Some((left, right)) = text.split_once(word) {
                let (left, right) = (self.query_mask(table, left)?, self.query_mask(table, right)?);
                return self.binary(operator, &left, &right);
            }
        }
        let (operator, (left, right)) =
            COMPARISONS.into_iter().find_map(|it| Some((it, text.split_once(symbol(it))?))).ok_or_else(refuse)?;
        let mut operand = |text: &str| match text.trim() {
            text if let Some(inner) =
                ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote)) =>
            {
                Ok(Value::text(inner))
            }
            text if let Some(name) = text.strip_prefix('@') => self.variable_named(name).ok_or_else(refuse),
            text if let Ok(number) = text.parse() => Ok(Value::Real(number)),
            text if text.contains([' ', '"', '\'']) && !text.starts_with('`') => Err(refuse()),
            text => table.table()?.column(text.trim_matches('`')).map(Value::Sequence),
        };
        let (left, right) = (operand(left)?, operand(right)?);
        self.binary(operator, &left, &right)
    }
}
