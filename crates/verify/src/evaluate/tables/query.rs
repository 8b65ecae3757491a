//! The masks that pandas' `query` stands for.

use statproof_catalogue::query::Query;
use statproof_core::{Operator, SequenceKind, Span, UnaryOperator};
use statproof_logic::term::Term;

use super::Evaluator;

impl Evaluator<'_> {
    pub(super) fn query(&mut self, table: Term, text: &str, span: Span) -> Option<Term> {
        self.queried(table, &Query::parse(text)?, span)
    }

    fn queried(&mut self, table: Term, query: &Query, span: Span) -> Option<Term> {
        let t = self.t;
        Some(match query {
            Query::Column(name) => self.column_of(table, t.text(name)),
            Query::Variable(name) => self.resolve(self.find(name)?),
            Query::Text(text) => t.text(text),
            Query::Number(number) => t.number(number.clone()),
            Query::Bool(value) => (*value).into(),
            Query::List(items) => {
                let items: Option<Vec<Term>> = items.iter().map(|item| self.queried(table, item, span)).collect();
                t.sequence(SequenceKind::List, &items?)
            }
            Query::Not(inner) => {
                let mask = self.queried(table, inner, span)?;
                self.unary(UnaryOperator::Invert, mask, span)
            }
            Query::Binary(operator, sides) => {
                let (left, right) = (self.queried(table, &sides[0], span)?, self.queried(table, &sides[1], span)?);
                match operator {
                    Operator::In => self.is_in(left, right, span),
                    Operator::Both | Operator::Either => self.binary(*operator, left, right, span),
                    _ if t.items(right).is_some() => return None,
                    _ => self.binary(*operator, left, right, span),
                }
            }
        })
    }
}
