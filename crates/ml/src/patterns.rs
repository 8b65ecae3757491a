//! Patterns. Their names get unique at once, and visible only when the caller says so.

use statproof_core::{Expr, ExprKind, Name, Pattern, Type, written_name};

use crate::build::one_or;
use crate::lexer::Kind;
use crate::parser::{Parsed, Parser};

/// The names that a pattern binds. Alternatives share theirs.
#[derive(Default)]
pub struct Binders {
    names: Vec<Name>,
    /// The type of the last `(p : t)`.
    pub annotation: Option<Type>,
}

impl Parser<'_> {
    pub fn reveal(&mut self, binders: Binders) {
        for name in binders.names {
            self.scope.alias(written_name(&name), name.clone());
        }
    }

    /// A pattern whose names are visible from here on.
    pub fn visible_pattern(&mut self) -> Parsed<Pattern> {
        let mut binders = Binders::default();
        let pattern = self.pattern(&mut binders)?;
        self.reveal(binders);
        Ok(pattern)
    }

    pub fn pattern(&mut self, binders: &mut Binders) -> Parsed<Pattern> {
        self.nested(|parser| {
            let alternatives = parser.separated("|", |parser| {
                Ok(one_or(parser.separated(",", |parser| parser.cons_pattern(binders))?, Pattern::Sequence))
            })?;
            let pattern = one_or(alternatives, Pattern::Any);
            Ok(if parser.eat("as") { Pattern::All(vec![pattern, parser.pattern_atom(binders)?]) } else { pattern })
        })
    }

    fn cons_pattern(&mut self, binders: &mut Binders) -> Parsed<Pattern> {
        let head = if self.peek().kind == Kind::Upper {
            let name = self.constructor_name();
            let mut arguments = Vec::new();
            while self.at_pattern() {
                arguments.push(self.pattern_atom(binders)?);
            }
            self.constructor_pattern(name, arguments)
        } else {
            self.pattern_atom(binders)?
        };
        if !self.eat("::") {
            return Ok(head);
        }
        Ok(Pattern::Cons(Box::new(head), Box::new(self.nested(|parser| parser.cons_pattern(binders))?)))
    }

    fn constructor_name(&mut self) -> Name {
        while self.ahead(1).text == "." && self.ahead(2).kind == Kind::Upper {
            self.advance();
            self.advance();
        }
        self.advance().text.into()
    }

    fn constructor_pattern(&mut self, name: Name, mut arguments: Vec<Pattern>) -> Pattern {
        let arity = self.constructor_arity(&name);
        if !self.is_whyml() && arity != Some(1) {
            match arguments.as_mut_slice() {
                [Pattern::Sequence(items)] => arguments = std::mem::take(items),
                [Pattern::Ignore] => arguments = vec![Pattern::Ignore; arity.unwrap_or(1)],
                _ => {}
            }
        }
        match (name.as_str(), arity, arguments.len()) {
            ("Nil", None, 0) => Pattern::Sequence(Vec::new()),
            ("Cons", None, 2) => Pattern::Cons(Box::new(arguments.remove(0)), Box::new(arguments.remove(0))),
            ("True" | "False", None, 0) => {
                Pattern::Equal(Box::new(Expr::new(self.previous().span, ExprKind::Bool(name == "True"))))
            }
            _ => Pattern::Construct(name, arguments),
        }
    }

    pub fn at_pattern(&self) -> bool {
        match self.peek().kind {
            Kind::Lower => !(self.is_whyml() && self.ahead(1).text == "{"),
            Kind::Upper | Kind::Integer | Kind::Decimal | Kind::Text => true,
            _ => matches!(self.peek().text, "_" | "(" | "[" | "{" | "true" | "false"),
        }
    }

    pub fn pattern_atom(&mut self, binders: &mut Binders) -> Parsed<Pattern> {
        let token = self.peek();
        match (token.kind, token.text) {
            (Kind::Lower, _) => {
                self.advance();
                return Ok(self.bind(token.text, binders));
            }
            (Kind::Upper, _) => {
                let name = self.constructor_name();
                return Ok(self.constructor_pattern(name, Vec::new()));
            }
            (Kind::Integer | Kind::Decimal | Kind::Text, _) | (_, "true" | "false" | "-") => {
                return Ok(Pattern::Equal(Box::new(self.signed()?)));
            }
            (_, "_" | "(" | "[" | "{") => self.advance(),
            _ => return Err(self.unexpected("a pattern")),
        };
        Ok(match token.text {
            "[" => Pattern::Sequence(self.until("]", |parser| parser.pattern(binders))?),
            "{" => {
                let fields = self.until("}", |parser| parser.field_pattern(binders))?;
                Pattern::Record(fields.into_iter().flatten().collect())
            }
            "(" if !self.eat(")") => {
                let pattern = self.pattern(binders)?;
                binders.annotation = self.annotation()?;
                self.expect(")")?;
                pattern
            }
            _ => Pattern::Ignore,
        })
    }

    fn field_pattern(&mut self, binders: &mut Binders) -> Parsed<Option<(Name, Pattern)>> {
        if self.eat("_") {
            return Ok(None);
        }
        let field = self.expect_kind(Kind::Lower, "a field")?.text;
        let pattern = if self.eat("=") { self.pattern(binders)? } else { self.bind(field, binders) };
        Ok(Some((field.into(), pattern)))
    }

    fn bind(&mut self, written: &str, binders: &mut Binders) -> Pattern {
        if let Some(name) = binders.names.iter().find(|name| written_name(name) == written) {
            return Pattern::Bind(name.clone());
        }
        let name = self.scope.fresh(written);
        binders.names.push(name.clone());
        Pattern::Bind(name)
    }
}
