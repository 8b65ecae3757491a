//! The clauses of Gospel and WhyML contracts.

use statproof_core::{
    Clause, Contract, Expr, ExprKind, InputError, LoopContract, Node, NodeMut, Param, Pattern, Stmt, StmtKind,
    written_name,
};

use crate::build::{assign, block, call, nothing, one_or, variable};
use crate::lexer::{Kind, Token};
use crate::parser::{Parsed, Parser};
use crate::patterns::Binders;

/// The error for a word that is nearly a clause's keyword.
pub fn mistyped_clause(token: Token) -> Option<InputError> {
    let word = token.text;
    let meant = match word {
        "decreases" => "variant",
        _ if word.len() < 6 || !matches!(token.kind, Kind::Lower | Kind::Upper) => return None,
        _ => ["requires", "ensures", "invariant", "variant", "modifies"].into_iter().find(|clause| {
            word.len().abs_diff(clause.len()) <= 2 && strsim::osa_distance(word, clause) <= clause.len() / 4
        })?,
    };
    Some(InputError::new(token.span, format!("`{word}` is not a clause")).with_help(format!("did you mean `{meant}`?")))
}

impl Parser<'_> {
    pub fn clause(&mut self) -> Parsed<Clause> {
        Ok(Clause { expr: self.braced(Self::term)?, reason: None })
    }

    /// WhyML puts a clause's content in braces; Gospel does not.
    fn braced<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if !self.is_whyml() {
            return read(self);
        }
        self.expect("{")?;
        let content = read(self)?;
        self.expect("}")?;
        Ok(content)
    }

    fn measures(&mut self) -> Parsed<Vec<Expr>> {
        let measure = self.braced(Self::term)?;
        Ok(if let ExprKind::Sequence(statproof_core::SequenceKind::Tuple, parts) = measure.kind {
            parts
        } else {
            vec![measure]
        })
    }

    /// Reads clauses for as long as there are any, and adds them to `contract`.
    pub fn clauses(&mut self, contract: &mut Option<Contract>) -> Parsed<()> {
        while let Token { kind: Kind::Keyword, text, span } = self.peek() {
            if !matches!(
                text,
                "requires"
                    | "checks"
                    | "ensures"
                    | "returns"
                    | "variant"
                    | "raises"
                    | "equivalent"
                    | "writes"
                    | "reads"
                    | "modifies"
                    | "consumes"
                    | "diverges"
                    | "pure"
            ) {
                break;
            }
            self.advance();
            let contract = contract.get_or_insert_default();
            match text {
                "requires" | "checks" => contract.requires.push(self.clause()?),
                "ensures" => contract.ensures.push(self.scoped(Self::postcondition)?),
                "returns" => contract.ensures.push(self.returns()?),
                "variant" => contract.decreases.extend(self.measures()?),
                "diverges" | "pure" => {}
                "raises" | "equivalent" => {
                    self.braced(|parser| parser.separated("|", Self::term))?;
                    let unread = ExprKind::Opaque(format!("the `{text}` clause").into(), Vec::new());
                    contract.ensures.push(Clause { expr: self.finish(span, unread), reason: None });
                }
                _ => {
                    let named = self.braced(|parser| if parser.at("}") { Ok(nothing(span)) } else { parser.term() })?;
                    let mut is_own = false;
                    Node::Expr(&named).walk(&mut |node| {
                        is_own |= matches!(node, Node::Expr(Expr { kind: ExprKind::Var(name), .. }) if self.scope.find(written_name(name)).is_some());
                        true
                    });
                    self.changed = self.changed.or((is_own && text != "reads").then(|| self.since(span)));
                }
            }
        }
        Ok(())
    }

    fn postcondition(&mut self) -> Parsed<Clause> {
        if self.is_whyml() {
            self.scope.alias("result", "result".into());
        }
        self.clause()
    }

    /// `returns { p -> t | q -> u }`.
    fn returns(&mut self) -> Parsed<Clause> {
        let start = self.previous().span;
        let cases = self.braced(|parser| {
            parser.eat("|");
            parser.separated("|", |parser| {
                parser.scoped(|parser| {
                    let pattern = parser.visible_pattern()?;
                    parser.expect("->")?;
                    Ok(statproof_core::Case { pattern, guard: None, body: parser.term()? })
                })
            })
        })?;
        let (span, result) = (self.since(start), variable(start, "result"));
        let expr = match <[_; 1]>::try_from(cases) {
            Ok([only]) if matches!(only.pattern, Pattern::Bind(_)) => {
                block(only.body.span, vec![assign(start, only.pattern, result)], only.body)
            }
            Ok(only) => Expr::new(span, ExprKind::Match(Box::new(result), only.into())),
            Err(cases) => Expr::new(span, ExprKind::Match(Box::new(result), cases)),
        };
        Ok(Clause { expr, reason: None })
    }

    /// Whether a Gospel comment starts here that declares something of its own.
    pub fn at_gospel_item(&self) -> bool {
        self.peek().kind == Kind::GospelStart
            && matches!(self.ahead(1).text, "function" | "predicate" | "lemma" | "axiom" | "open" | "type" | "val")
    }

    /// The Gospel comments after a definition with these parameters.
    pub fn gospel_contract(&mut self, params: &[Param], contract: &mut Option<Contract>) -> Parsed<()> {
        while self.peek().kind == Kind::GospelStart && !self.at_gospel_item() {
            self.advance();
            let mut aliases = Vec::new();
            if !matches!(self.peek().kind, Kind::Keyword | Kind::GospelEnd) {
                let result = self.header(params, &mut aliases)?;
                contract.get_or_insert_default().result = result;
            }
            self.clauses(contract)?;
            self.expect_kind(Kind::GospelEnd, "`requires`, `ensures`, `variant` or `*)`")?;
            if let Some(contract) = contract {
                prefix(contract, &aliases);
            }
        }
        Ok(())
    }

    /// `r = f a b`. The function's name is ignored, and the arguments stand for the parameters by position.
    fn header(&mut self, params: &[Param], aliases: &mut Vec<Stmt>) -> Parsed<Option<Pattern>> {
        let start = self.peek();
        if let Some(error) = mistyped_clause(start).filter(|_| self.ahead(1).text != "=") {
            return Err(error);
        }
        let mut results = Binders::default();
        let mut result = None;
        if start.kind != Kind::Lower || matches!(self.ahead(1).text, "=" | ",") {
            let names = self.separated(",", |parser| parser.pattern_atom(&mut results))?;
            result = Some(one_or(names, Pattern::Sequence));
            self.expect("=")?;
        }
        self.expect_kind(Kind::Lower, "the function's name")?;
        let mut count = 0;
        while self.at_pattern() {
            let (token, param) = (self.peek(), params.get(count));
            count += 1;
            match param {
                None => return Err(mistyped_clause(token).unwrap_or_else(|| self.wrong_header(start, params))),
                Some(param) if token.kind == Kind::Lower => self.scope.alias(self.peek().text, param.name.clone()),
                Some(param) => {
                    let mut binders = Binders::default();
                    let pattern = self.pattern_atom(&mut binders)?;
                    self.reveal(binders);
                    aliases.push(assign(token.span, pattern, variable(token.span, param.name.clone())));
                    continue;
                }
            }
            self.advance();
        }
        self.reveal(results);
        if count == params.len() { Ok(result) } else { Err(self.wrong_header(start, params)) }
    }

    fn wrong_header(&self, start: Token, params: &[Param]) -> InputError {
        let message = format!("this header does not name the definition's {} parameters", params.len());
        InputError::new(self.since(start.span), message)
            .with_help("a header reads `result = name arguments`; `requires` and `ensures` clauses follow it")
    }

    /// The invariants and variants after `do`.
    pub fn loop_contract(&mut self) -> Parsed<LoopContract> {
        let mut contract = LoopContract::default();
        loop {
            if self.peek().kind == Kind::GospelStart {
                self.advance();
            } else if self.eat_keyword("invariant") {
                contract.invariants.push(self.clause()?);
            } else if self.eat_keyword("variant") {
                contract.decreases.extend(self.measures()?);
            } else if self.notation == crate::parser::Notation::Gospel {
                self.expect_kind(Kind::GospelEnd, "`invariant`, `variant` or `*)`")?;
            } else {
                return Ok(contract);
            }
        }
    }

    /// Calls of the lemmas so far: a call brings a lemma's statement as a fact.
    pub fn lemma_calls(&self, at: statproof_core::Span) -> Vec<Stmt> {
        let use_of = |lemma: &statproof_core::Name| call(at, variable(at, lemma.clone()), Vec::new());
        self.lemmas.iter().map(|lemma| Stmt { span: at, kind: StmtKind::Expr(use_of(lemma)) }).collect()
    }
}

/// Lets every clause see the names that `bindings` assign.
pub fn prefix(contract: &mut Contract, bindings: &[Stmt]) {
    let clauses = contract.requires.iter_mut().chain(&mut contract.ensures).map(|clause| &mut clause.expr);
    for term in clauses.chain(&mut contract.decreases) {
        *term = block(term.span, bindings.to_vec(), std::mem::replace(term, nothing(term.span)));
    }
}

pub fn allows_exceptions(contract: &Contract) -> bool {
    contract
        .ensures
        .iter()
        .any(|clause| matches!(&clause.expr.kind, ExprKind::Opaque(what, _) if what.contains("`raises`")))
}

/// A `raises` clause is not read, so an exception that it may allow must not count as a fault.
pub fn excuse_exceptions(mut node: NodeMut) {
    if let NodeMut::Stmt(Stmt { kind: kind @ StmtKind::Raise(_), .. }) = &mut node {
        *kind = StmtKind::NotAnalysed {
            why: "an exception that a `raises` clause may allow is not followed".into(),
            names: Vec::new(),
        };
    }
    node.parts(&mut excuse_exceptions);
}
