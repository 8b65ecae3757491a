//! The conditions that pandas' `query` takes as text: comparisons of columns, joined by `and`, `or` and `not`.

use statproof_core::{Number, Operator, SequenceKind, Span, UnaryOperator};
use statproof_logic::term::Term;

use super::Evaluator;

/// A longer text is not read, which also bounds its nesting.
const MAX_LENGTH: usize = 2000;

const COMPARISONS: &[(&str, Operator)] = &[
    ("==", Operator::Equal),
    ("!=", Operator::NotEqual),
    ("<=", Operator::LessEqual),
    (">=", Operator::GreaterEqual),
    ("<", Operator::Less),
    (">", Operator::Greater),
];

impl Evaluator<'_> {
    /// The mask that the text stands for; `None` if it holds anything else.
    pub(super) fn query(&mut self, table: Term, text: &str, span: Span) -> Option<Term> {
        (text.len() <= MAX_LENGTH).then_some(())?;
        let mut query = Query { evaluator: self, table, rest: text, span };
        query.any().filter(|_| query.rest.trim().is_empty())
    }
}

struct Query<'e, 'a> {
    evaluator: &'e mut Evaluator<'a>,
    table: Term,
    rest: &'e str,
    span: Span,
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

impl<'e> Query<'e, '_> {
    fn eat(&mut self, token: &str) -> bool {
        let after = self.rest.trim_start().strip_prefix(token);
        let after = after.filter(|after| !(token.ends_with(is_in_word) && after.starts_with(is_in_word)));
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'e str {
        let (taken, rest) = self.rest.split_at(self.rest.find(|letter| !belongs(letter)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn joined(&mut self, operator: Operator, tokens: [&str; 2], part: fn(&mut Self) -> Option<Term>) -> Option<Term> {
        let mut all = part(self)?;
        while tokens.iter().any(|token| self.eat(token)) {
            let next = part(self)?;
            all = self.evaluator.binary(operator, all, next, self.span);
        }
        Some(all)
    }

    fn any(&mut self) -> Option<Term> {
        self.joined(Operator::Either, ["or", "|"], |this| this.joined(Operator::Both, ["and", "&"], Self::negation))
    }

    fn negation(&mut self) -> Option<Term> {
        if self.eat("not") || self.eat("~") {
            let inner = self.negation()?;
            return Some(self.negated(inner));
        }
        if self.eat("(") {
            return self.any().filter(|_| self.eat(")"));
        }
        let left = self.operand()?;
        let operator = match COMPARISONS.iter().find(|(token, _)| self.eat(token)) {
            Some(&(_, operator)) => operator,
            None if self.eat("in") => Operator::In,
            None if self.eat("not") => return self.eat("in").then(|| self.membership(left))?.map(|x| self.negated(x)),
            None => return Some(left),
        };
        if operator == Operator::In {
            return self.membership(left);
        }
        // Against a list, `==` means `in`.
        let right = self.operand().filter(|&right| self.evaluator.t.items(right).is_none())?;
        Some(self.evaluator.binary(operator, left, right, self.span))
    }

    fn negated(&mut self, mask: Term) -> Term {
        self.evaluator.unary(UnaryOperator::Invert, mask, self.span)
    }

    fn membership(&mut self, left: Term) -> Option<Term> {
        let among = self.operand()?;
        Some(self.evaluator.is_in(left, among, self.span))
    }

    fn operand(&mut self) -> Option<Term> {
        let t = self.evaluator.t;
        if self.eat("[") {
            let mut items = vec![self.operand()?];
            while self.eat(",") {
                items.push(self.operand()?);
            }
            return self.eat("]").then(|| t.sequence(SequenceKind::List, &items));
        }
        if let Some(quote) = ["'", "\"", "`"].into_iter().find(|quote| self.eat(quote)) {
            let text = t.text(self.take_while(|letter| !quote.contains(letter) && letter != '\\'));
            return self
                .eat(quote)
                .then(|| if quote == "`" { self.evaluator.column_of(self.table, text) } else { text });
        }
        if self.eat("@") {
            let name = self.take_while(is_in_word);
            return self.evaluator.find(name).map(|value| self.evaluator.resolve(value));
        }
        self.rest = self.rest.trim_start();
        if self.rest.starts_with(|letter: char| letter.is_ascii_digit() || letter == '-') {
            let sign = if self.eat("-") { Number::from(-1) } else { Number::ONE };
            return Some(
                t.number(&sign * &Number::parse(self.take_while(|letter| is_in_word(letter) || letter == '.'))?),
            );
        }
        match self.take_while(is_in_word) {
            "" | "index" => None,
            "True" => Some(Term::TRUE),
            "False" => Some(Term::FALSE),
            name => Some(self.evaluator.column_of(self.table, t.text(name))),
        }
    }
}
