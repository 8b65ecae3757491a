//! The top level of a file or module.

use compact_str::format_compact;
use statproof_core::{Contract, Pattern, Rounding, Span, Stmt, StmtKind};

use crate::build::{assign, block, nothing, statements};
use crate::lexer::{Kind, Token};
use crate::parser::{Parsed, Parser};

impl Parser<'_> {
    pub fn file(&mut self) -> Parsed<Vec<Stmt>> {
        let body = self.items()?;
        self.expect_kind(Kind::End, "a definition")?;
        Ok(body)
    }

    fn items(&mut self) -> Parsed<Vec<Stmt>> {
        let mut body = Vec::new();
        while !matches!(self.peek().kind, Kind::End | Kind::GospelEnd) && !self.at("end") {
            body.extend(self.nested(Self::item)?);
        }
        Ok(body)
    }

    fn item(&mut self) -> Parsed<Vec<Stmt>> {
        let Token { kind, text, span: start } = self.peek();
        if self.at_gospel_item() {
            self.advance();
            let outer = std::mem::replace(&mut self.in_term, true);
            let declared = self.items()?;
            self.in_term = outer;
            self.expect_kind(Kind::GospelEnd, "`*)`")?;
            return Ok(declared);
        }
        let read: fn(&mut Self, Span) -> Parsed<Vec<Stmt>> = match (kind, text) {
            (_, ";;") => Self::phrase,
            (Kind::Keyword, "function" | "predicate" | "constant") => return self.group(start, true),
            (Kind::Keyword, "let") => Self::top_level_let,
            (Kind::Keyword, "val" | "external") => |parser, start| parser.group(start, false),
            (Kind::Keyword, "module" | "theory" | "scope") => Self::module,
            (Kind::Keyword, "open" | "include" | "use" | "import") => Self::imports,
            (Kind::Keyword, "type") => |parser, _| parser.type_declarations().map(|()| Vec::new()),
            (Kind::Keyword, "lemma" | "axiom" | "goal") => Self::proposition,
            (Kind::Keyword, "exception" | "meta") => Self::ignored,
            (Kind::Keyword, "clone" | "inductive") => return Err(self.unsupported(&format!("`{text}`"))),
            _ => return Err(self.unexpected("a definition")),
        };
        self.advance();
        read(self, start)
    }

    /// After `;;` OCaml allows a bare expression.
    fn phrase(&mut self, _: Span) -> Parsed<Vec<Stmt>> {
        let is_expression = matches!(self.peek().kind, Kind::Lower | Kind::Upper)
            || matches!(self.peek().text, "(" | "if" | "for" | "while" | "match" | "assert" | "begin");
        Ok(if is_expression { statements(self.sequence()?) } else { Vec::new() })
    }

    fn top_level_let(&mut self, start: Span) -> Parsed<Vec<Stmt>> {
        let mark = self.scope.mark();
        let defined = self.definitions()?;
        if !self.eat("in") {
            return Ok(defined);
        }
        let rest = self.sequence()?;
        self.scope.hide_since(mark);
        Ok(statements(block(start, defined, rest)))
    }

    fn module(&mut self, _: Span) -> Parsed<Vec<Stmt>> {
        let name = self.expect_kind(Kind::Upper, "the module's name")?;
        if !(self.is_whyml() || (self.eat("=") && self.eat("struct"))) {
            return Err(self.unsupported("functors, signatures or module aliases"));
        }
        let (mark, lemmas) = (self.scope.mark(), self.lemmas.len());
        let division = (self.rounding, self.slash_is_quotient);
        let body = self.items()?;
        self.expect("end")?;
        self.scope.close_module(name.text, mark);
        self.lemmas.truncate(lemmas);
        (self.rounding, self.slash_is_quotient) = division;
        Ok(body)
    }

    fn imports(&mut self, start: Span) -> Parsed<Vec<Stmt>> {
        while self.eat_keyword("import") || self.eat_keyword("export") || self.eat("!") {}
        Ok(self.separated(",", |parser| parser.import(start))?.into_iter().flatten().collect())
    }

    fn import(&mut self, start: Span) -> Parsed<Option<Stmt>> {
        let mut files = Vec::new();
        while self.ahead(1).text == "." {
            files.push(self.advance().text);
            self.advance();
        }
        let module = self.expect_kind(Kind::Upper, "a module's name")?.text;
        if self.eat("as") {
            self.expect_kind(Kind::Upper, "a module's name")?;
            return Ok(None);
        }
        match (files.as_slice(), module) {
            ([], _) if self.scope.open_module(module) => return Ok(None),
            (["int"], "EuclideanDivision") => self.rounding = Rounding::Euclidean,
            (["int"], "ComputerDivision") => self.rounding = Rounding::TowardZero,
            (["mach", "int"], _) => (self.rounding, self.slash_is_quotient) = (Rounding::TowardZero, true),
            _ => {}
        }
        Ok(Some(Stmt { span: self.since(start), kind: StmtKind::Open(format_compact!("ml.{module}")) }))
    }

    /// A lemma is a function that does nothing and ensures its statement; an axiom is one with no body.
    fn proposition(&mut self, start: Span) -> Parsed<Vec<Stmt>> {
        let keyword = self.previous().text;
        if !matches!(self.peek().kind, Kind::Lower | Kind::Upper) {
            return Err(self.unexpected("a name"));
        }
        let name = self.advance();
        self.expect(":")?;
        self.scope.enter_function();
        let statement = statproof_core::Clause { expr: self.term()?, reason: None };
        self.scope.leave_function();
        let span = self.since(start);
        let contract = Contract { ensures: vec![statement], ..Contract::default() };
        let body = (keyword != "axiom").then(|| nothing(name.span));
        let function = self.function(name, span, Default::default(), None, body, Some(contract));
        let unique = self.scope.fresh(name.text);
        self.lemmas.extend((keyword != "goal").then(|| unique.clone()));
        Ok(vec![assign(span, Pattern::Bind(unique), function)])
    }

    /// Exceptions need no declaration in the core, and a `meta` only steers Why3.
    fn ignored(&mut self, _: Span) -> Parsed<Vec<Stmt>> {
        if self.previous().text == "exception" {
            let name = self.expect_kind(Kind::Upper, "the exception's name")?;
            self.escapes.declare(name.text);
            if self.eat("of") || (self.is_whyml() && self.at_pattern()) {
                self.type_()?;
            }
            return Ok(Vec::new());
        }
        self.advance();
        self.separated(",", |parser| {
            if parser.peek().kind == Kind::Keyword {
                parser.advance();
            }
            parser.selection()
        })?;
        Ok(Vec::new())
    }
}
