//! The conditions that pandas' `query` takes as text: comparisons of columns, joined by `and`, `or` and `not`.

use statproof_core::{Number, Operator};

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

pub enum Query<'e> {
    Column(&'e str),
    /// `@name`
    Variable(&'e str),
    Text(&'e str),
    Number(Number),
    Bool(bool),
    List(Vec<Self>),
    Not(Box<Self>),
    /// A comparison, `In`, `Both` or `Either`. Against a list pandas reads `==` as `in`, which is not done here.
    Binary(Operator, Box<[Self; 2]>),
}

impl<'e> Query<'e> {
    /// `None` if the text holds anything else.
    pub fn parse(text: &'e str) -> Option<Self> {
        (text.len() <= MAX_LENGTH).then_some(())?;
        let mut parser = Parser { rest: text };
        parser.any().filter(|_| parser.rest.trim().is_empty())
    }
}

struct Parser<'e> {
    rest: &'e str,
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

impl<'e> Parser<'e> {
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

    fn joined(
        &mut self,
        operator: Operator,
        tokens: [&str; 2],
        part: fn(&mut Self) -> Option<Query<'e>>,
    ) -> Option<Query<'e>> {
        let mut all = part(self)?;
        while tokens.iter().any(|token| self.eat(token)) {
            all = Query::Binary(operator, Box::new([all, part(self)?]));
        }
        Some(all)
    }

    fn any(&mut self) -> Option<Query<'e>> {
        self.joined(Operator::Either, ["or", "|"], |this| this.joined(Operator::Both, ["and", "&"], Self::negation))
    }

    fn negation(&mut self) -> Option<Query<'e>> {
        if self.eat("not") {
            return Some(Query::Not(Box::new(self.negation()?)));
        }
        // This binds tighter than a comparison.
        if self.eat("~") {
            return Some(Query::Not(Box::new(if self.eat("(") { self.bracketed()? } else { self.operand()? })));
        }
        if self.eat("(") {
            return self.bracketed();
        }
        let left = self.operand()?;
        let (operator, is_denied) = match COMPARISONS.iter().find(|(token, _)| self.eat(token)) {
            Some(&(_, operator)) => (operator, false),
            None if self.eat("in") => (Operator::In, false),
            None if self.eat("not") => (self.eat("in").then_some(Operator::In)?, true),
            None => return Some(left),
        };
        let comparison = Query::Binary(operator, Box::new([left, self.operand()?]));
        Some(if is_denied { Query::Not(Box::new(comparison)) } else { comparison })
    }

    fn bracketed(&mut self) -> Option<Query<'e>> {
        self.any().filter(|_| self.eat(")"))
    }

    fn operand(&mut self) -> Option<Query<'e>> {
        if self.eat("[") {
            let mut items = vec![self.operand()?];
            while self.eat(",") {
                items.push(self.operand()?);
            }
            return self.eat("]").then_some(Query::List(items));
        }
        if let Some(quote) = ["'", "\"", "`"].into_iter().find(|quote| self.eat(quote)) {
            let text = self.take_while(|letter| !quote.contains(letter) && letter != '\\');
            return self.eat(quote).then_some(if quote == "`" { Query::Column(text) } else { Query::Text(text) });
        }
        if self.eat("@") {
            return Some(Query::Variable(self.take_while(is_in_word)));
        }
        self.rest = self.rest.trim_start();
        if self.rest.starts_with(|letter: char| letter.is_ascii_digit() || letter == '-') {
            let sign = if self.eat("-") { Number::from(-1) } else { Number::ONE };
            let digits = self.take_while(|letter| is_in_word(letter) || letter == '.');
            return Some(Query::Number(&sign * &Number::parse(digits)?));
        }
        match self.take_while(is_in_word) {
            "" | "index" => None,
            "True" => Some(Query::Bool(true)),
            "False" => Some(Query::Bool(false)),
            name => Some(Query::Column(name)),
        }
    }
}
