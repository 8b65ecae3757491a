//! What `let`, `val` and `fun` define: values and functions.

use std::sync::Arc;

use statproof_core::{
    Clause, Contract, Expr, ExprKind, Function, Name, NodeMut, Param, ParamKind, Pattern, Span, Stmt, StmtKind, Type,
};

use crate::build::{assign, block, call, nothing, one_or, returning, variable};
use crate::contracts::{allows_exceptions, excuse_exceptions, prefix};
use crate::lexer::{Kind, Token};
use crate::parser::{Notation, Parsed, Parser};
use crate::patterns::Binders;
use crate::scope::Binding;

/// A function's parameters, with the assignments that take apart those written as patterns.
#[derive(Default)]
pub struct Parameters {
    pub list: Vec<Param>,
    unpacking: Vec<Stmt>,
}

impl<'a> Parser<'a> {
    /// What follows `let`, up to any `in`.
    pub fn definitions(&mut self) -> Parsed<Vec<Stmt>> {
        let start = self.previous().span;
        let is_driver = self.peek().kind == Kind::Run && self.advance().kind == Kind::Run;
        let is_recursive = self.eat("rec");
        let statements = self.group(start, is_recursive)?;
        Ok(if is_driver {
            vec![Stmt { span: self.since(start), kind: StmtKind::Driver(statements) }]
        } else {
            statements
        })
    }

    /// Definitions joined by `and` or `with`. Recursive ones see each other; others see none of the group.
    pub fn group(&mut self, start: Span, is_recursive: bool) -> Parsed<Vec<Stmt>> {
        for name in self.hindsight.groups.get(&start.start).cloned().unwrap_or_default() {
            self.scope.declare(&name);
        }
        let is_first_reading = !self.hindsight.groups.contains_key(&start.start);
        let (mut statements, mut bound) = (Vec::new(), Vec::new());
        let mut binders = Binders::default();
        loop {
            let is_logic = self.modifiers();
            if is_recursive {
                let name = self.defined_name()?;
                if is_first_reading && !statements.is_empty() {
                    self.hindsight.groups.entry(start.start).or_default().push(name.text.into());
                }
                let unique = match self.scope.find(name.text) {
                    Some(binding) if !is_first_reading && !statements.is_empty() => binding.unique.clone(),
                    _ => self.scope.declare(name.text),
                };
                statements.extend(self.named(start, name, unique, is_logic)?);
            } else if self.at_name() {
                let name = self.defined_name()?;
                let (unique, reference) = (self.scope.fresh(name.text), self.plain_reference_start(name));
                statements.extend(match reference {
                    Some(_) => vec![assign(name.span, Pattern::Bind(unique.clone()), self.selection()?)],
                    None => self.named(start, name, unique.clone(), is_logic)?,
                });
                bound.push((name.text, Binding { unique, depth: self.scope.depth(), reference }));
            } else {
                let pattern = self.pattern(&mut binders)?;
                self.annotation()?;
                self.expect("=")?;
                let value = self.sequence()?;
                statements.push(assign(self.since(start), pattern, value));
            }
            if !(self.eat_keyword("and") || (is_recursive && self.is_whyml() && self.eat("with"))) {
                break;
            }
        }
        self.reveal(binders);
        for (written, binding) in bound {
            self.scope.show(written, binding);
        }
        Ok(statements)
    }

    /// Skips WhyML's words before a defined name. Whether they declare a function of the logic.
    pub fn modifiers(&mut self) -> bool {
        let mut is_logic = false;
        loop {
            let token = self.peek();
            let is_reference = self.is_whyml() && token.text == "ref" && self.ahead(1).kind == Kind::Lower;
            let is_keyword = matches!(token.text, "function" | "predicate" | "constant" | "ghost" | "lemma" | "rec");
            if !(is_reference || (token.kind == Kind::Keyword && is_keyword)) {
                return is_logic;
            }
            is_logic |= matches!(self.advance().text, "function" | "predicate" | "constant");
        }
    }

    fn at_name(&self) -> bool {
        match self.peek().kind {
            Kind::Lower => !matches!(self.ahead(1).text, "," | "::" | "as"),
            _ => self.at("(") && self.ahead(1).kind == Kind::Operator && self.ahead(2).text == ")",
        }
    }

    /// A word, or an operator in parentheses.
    pub fn defined_name(&mut self) -> Parsed<Token<'a>> {
        if !self.eat("(") {
            return self.expect_kind(Kind::Lower, "a name");
        }
        let operator = self.expect_kind(Kind::Operator, "an operator")?;
        self.expect(")")?;
        Ok(operator)
    }

    /// Reads `= ref` after a local name that is only ever read and assigned, and so can be a plain variable.
    fn plain_reference_start(&mut self, name: Token) -> Option<u32> {
        let is_plain = self.at("=")
            && self.ahead(1).text == "ref"
            && self.scope.depth() > 0
            && self.scope.find("ref").is_none()
            && !self.hindsight.shared_references.contains(&name.span.start);
        (is_plain && self.eat("=") && self.eat("ref")).then_some(name.span.start)
    }

    /// All that follows a defined name: parameters, type, body and contract, each of which may be absent.
    pub fn named(&mut self, start: Span, name: Token<'a>, unique: Name, is_logic: bool) -> Parsed<Vec<Stmt>> {
        let is_function = self.at_pattern() || (self.at("=") && matches!(self.ahead(1).text, "fun" | "function"));
        if is_function {
            self.scope.enter_function();
        }
        let mark = self.scope.mark();
        let mut parameters = self.parameters()?;
        let mut contract = None;
        let mut returns = self.result_type(&mut contract)?;
        self.clauses(&mut contract)?;
        let is_declaration = start.text(self.source) != "let";
        let first = self.ahead(1).span.start;
        let outer = if is_function { Some(std::mem::replace(&mut self.entry, (first, None))) } else { None };
        let body =
            if is_declaration && !self.at("=") { None } else { Some(self.body(&mut parameters, &mut contract)?) };
        self.entry = outer.unwrap_or(self.entry);
        if start.text(self.source) == "external" || (body.is_none() && !is_logic && parameters.list.is_empty()) {
            parameters.list = self.parameters_of(&mut returns, name.span);
        }
        let body = body.filter(|_| start.text(self.source) != "external");
        let span = self.since(start);
        if self.notation == Notation::Gospel {
            self.clauses(&mut contract)?;
        } else if parameters.list.is_empty() && self.peek().kind == Kind::GospelStart {
            self.scope.alias(name.text, "result".into());
        }
        self.gospel_contract(&parameters.list, &mut contract)?;
        // With no body to show the change, callers would take the object to be as it was.
        if let (Some(clause), Some(contract), None) = (self.changed.take(), &mut contract, &body) {
            let unread = ExprKind::Opaque("what a function with no body changes".into(), Vec::new());
            contract.requires.push(Clause { expr: Expr::new(clause, unread), reason: None });
        }
        self.scope.hide_since(mark);
        if is_function {
            self.scope.leave_function();
        }
        let define = |kind| assign(span, Pattern::Bind(unique.clone()), Expr::new(span, kind));
        let is_constant = parameters.list.is_empty();
        if contract.is_none() {
            match body {
                Some(value) if is_constant => return Ok(vec![assign(span, Pattern::Bind(unique), value)]),
                None if is_constant => return Ok(vec![define(ExprKind::Arbitrary(unique.clone(), returns))]),
                None if is_logic => {
                    let signature = function_type(&parameters.list, returns);
                    return Ok(vec![define(ExprKind::Arbitrary(unique.clone(), Some(signature)))]);
                }
                None => contract = Some(Contract::default()),
                Some(_) => {}
            }
        }
        let mut body = body;
        if let Some(body) = body.as_mut().filter(|_| contract.as_ref().is_some_and(allows_exceptions)) {
            excuse_exceptions(NodeMut::Expr(body));
        }
        let value = self.function(name, span, parameters, returns.clone(), body, contract);
        if !is_constant {
            return Ok(vec![define(value.kind)]);
        }
        // A constant with a contract is checked as a function of no arguments.
        let checked = self.scope.fresh(name.text);
        let definition = assign(span, Pattern::Bind(checked.clone()), value);
        let evaluation = define(call(span, variable(name.span, checked), Vec::new()).kind);
        Ok(if self.scope.depth() > 0 {
            vec![definition, evaluation]
        } else {
            let unknown = define(ExprKind::Arbitrary(unique.clone(), returns));
            vec![definition, unknown, Stmt { span, kind: StmtKind::Driver(vec![evaluation]) }]
        })
    }

    /// `: t`, or WhyML's `: (q : int, r : int)`, whose names the contract may use.
    fn result_type(&mut self, contract: &mut Option<Contract>) -> Parsed<Option<Type>> {
        if !(self.is_whyml() && self.at(":") && self.ahead(1).text == "(" && self.ahead(3).text == ":") {
            return self.annotation();
        }
        self.advance();
        self.advance();
        let part = |parser: &mut Self| {
            let name = parser.expect_kind(Kind::Lower, "the result's name")?.text;
            parser.expect(":")?;
            Ok((Pattern::Bind(parser.scope.declare(name)), parser.type_()?))
        };
        let (names, types): (Vec<Pattern>, Vec<Type>) = self.separated(",", part)?.into_iter().unzip();
        self.expect(")")?;
        contract.get_or_insert_default().result = Some(one_or(names, Pattern::Sequence));
        Ok(Some(one_or(types, Type::Tuple)))
    }

    /// `= e`. A `fun` or `function` that is the whole body adds its parameters to the definition's own.
    fn body(&mut self, parameters: &mut Parameters, contract: &mut Option<Contract>) -> Parsed<Expr> {
        self.expect("=")?;
        if self.eat("function") || (parameters.list.is_empty() && self.eat("fun")) {
            return self.abstraction(parameters, contract);
        }
        // Cameleer writes a contract as `= (begin requires { ... } e end)`.
        let wrappers = usize::from(self.at("("));
        if !(self.ahead(wrappers).text == "begin" && self.at_clause(wrappers + 1)) {
            return self.sequence();
        }
        self.eat("(");
        self.advance();
        self.clauses(contract)?;
        let body = self.sequence()?;
        self.expect("end")?;
        if wrappers > 0 {
            self.expect(")")?;
        }
        Ok(body)
    }

    fn at_clause(&self, ahead: usize) -> bool {
        self.is_whyml() && matches!(self.ahead(ahead).text, "requires" | "ensures" | "returns")
    }

    /// What follows `begin`.
    pub fn begin_end(&mut self) -> Parsed<Expr> {
        let begin = self.previous();
        if self.at_clause(0) {
            return Err(self.unsupported("a contract on a block that is not a whole definition"));
        }
        let body = if self.at("end") { nothing(begin.span) } else { self.sequence()? };
        self.expect("end")?;
        Ok(body)
    }

    /// What follows `fun` or `function`.
    fn abstraction(&mut self, parameters: &mut Parameters, contract: &mut Option<Contract>) -> Parsed<Expr> {
        let keyword = self.previous();
        if keyword.text == "function" {
            let subject = self.unnamed_parameter(keyword.span, None);
            let value = variable(keyword.span, subject.name.clone());
            parameters.list.push(subject);
            let cases = self.cases()?;
            return Ok(self.finish(keyword.span, ExprKind::Match(Box::new(value), cases)));
        }
        *parameters = self.parameters()?;
        if parameters.list.is_empty() {
            return Err(self.unexpected("a parameter"));
        }
        self.clauses(contract)?;
        self.expect("->")?;
        self.sequence()
    }

    pub fn lambda(&mut self, start: Span) -> Parsed<Expr> {
        self.scope.enter_function();
        let (mut parameters, mut contract) = (Parameters::default(), None);
        let body = self.abstraction(&mut parameters, &mut contract)?;
        self.scope.leave_function();
        let span = self.since(start);
        Ok(self.function(Token { kind: Kind::Lower, text: "", span }, span, parameters, None, Some(body), contract))
    }

    /// `(+)` is `fun a b -> a + b`.
    pub fn operator_as_function(&mut self, operator: Token<'a>) -> Expr {
        let span = operator.span;
        let list = vec![self.unnamed_parameter(span, None), self.unnamed_parameter(span, None)];
        let body = self.operate(operator, variable(span, list[0].name.clone()), variable(span, list[1].name.clone()));
        let parameters = Parameters { list, unpacking: Vec::new() };
        self.function(Token { text: "", ..operator }, span, parameters, None, Some(body), None)
    }

    pub fn function(
        &mut self,
        name: Token,
        span: Span,
        Parameters { list: params, unpacking }: Parameters,
        returns: Option<Type>,
        body: Option<Expr>,
        mut contract: Option<Contract>,
    ) -> Expr {
        let mut before = Vec::new();
        if let Some(contract) = &mut contract {
            prefix(contract, &unpacking);
            before = self.lemma_calls(name.span);
        }
        before.extend(unpacking);
        let mut body = body.map(|body| returning(block(span, before, body)));
        body.iter_mut().for_each(|body| self.escapes.return_early(body));
        let (name, name_span) = (name.text.into(), name.span);
        let function = Function { name, name_span, span, params, returns, body, contract, curried: true };
        Expr::new(span, ExprKind::Function(Arc::new(function)))
    }

    pub fn parameters(&mut self) -> Parsed<Parameters> {
        let mut parameters = Parameters::default();
        while self.at_pattern() {
            let start = self.peek().span;
            if let Some(group) = self.parameter_group()? {
                parameters.list.extend(group);
                continue;
            }
            let is_unit = self.at("(") && self.ahead(1).text == ")";
            let mut binders = Binders::default();
            let pattern = self.pattern_atom(&mut binders)?;
            let (span, annotation) = (self.since(start), binders.annotation.take().or(is_unit.then_some(Type::Unit)));
            self.reveal(binders);
            let param = match pattern {
                Pattern::Bind(name) => parameter(name, span, annotation),
                Pattern::Ignore => self.unnamed_parameter(span, annotation),
                _ => {
                    let whole = self.unnamed_parameter(span, annotation);
                    parameters.unpacking.push(assign(span, pattern, variable(span, whole.name.clone())));
                    whole
                }
            };
            parameters.list.push(param);
        }
        Ok(parameters)
    }

    /// `(a b : t)`.
    fn parameter_group(&mut self) -> Parsed<Option<Vec<Param>>> {
        let is_word = |token: &Token| token.kind == Kind::Lower || token.text == "ghost";
        let words: Vec<_> = (1..).map(|ahead| self.ahead(ahead)).take_while(is_word).collect();
        if !self.at("(") || words.is_empty() || self.ahead(words.len() + 1).text != ":" {
            return Ok(None);
        }
        if self.is_whyml() && words[0].text == "ref" {
            return Err(self.unsupported("`ref` parameters"));
        }
        for _ in 0..=words.len() {
            self.advance();
        }
        let annotation = self.annotation()?;
        self.expect(")")?;
        let names = words.iter().filter(|word| word.kind == Kind::Lower);
        Ok(Some(names.map(|name| parameter(self.scope.declare(name.text), name.span, annotation.clone())).collect()))
    }

    /// The parameters of OCaml's `val f : a -> b -> c`, which leaves `c` as the result.
    fn parameters_of(&mut self, signature: &mut Option<Type>, span: Span) -> Vec<Param> {
        let Some(Type::Function(types, result)) = signature.clone().filter(|_| !self.is_whyml()) else {
            return Vec::new();
        };
        *signature = Some(*result);
        types.into_iter().map(|annotation| self.unnamed_parameter(span, Some(annotation))).collect()
    }

    fn unnamed_parameter(&mut self, span: Span, annotation: Option<Type>) -> Param {
        parameter(self.scope.fresh("_"), span, annotation)
    }
}

fn parameter(name: Name, span: Span, annotation: Option<Type>) -> Param {
    Param { name, span, kind: ParamKind::Either, annotation, default: None }
}

/// A predicate gives no result type.
fn function_type(params: &[Param], returns: Option<Type>) -> Type {
    let types =
        params.iter().map(|param| param.annotation.clone().unwrap_or_else(|| Type::Variable(param.name.clone())));
    Type::Function(types.collect(), Box::new(returns.unwrap_or(Type::Bool)))
}
