//! Fills in the types that OCaml and Gospel leave out, by unification. A definition with a clash in it, or
//! with anything from an unknown library, is left as it was written.

mod expressions;
mod fill;
mod patterns;

use fill::fill;
use rustc_hash::FxHashMap;
use statproof_core::{DataType, Expr, ExprKind, Function, LoopHead, Name, Node, NodeMut, Pattern, Program};
use statproof_core::{Span, Stmt, StmtKind, Type};

use crate::unify::{Ty, Unifier};

struct Inference<'a> {
    source: &'a str,
    data_types: &'a [DataType],
    types: Unifier,
    /// Each name's type, and whether each use takes a copy of it. Names are unique among those in sight.
    names: FxHashMap<Name, (Ty, bool)>,
    /// The type variables that annotations have named in this definition.
    stated: FxHashMap<Name, Ty>,
    results: Vec<Ty>,
    /// The stated types of the functions of the top level that are still to come.
    later: FxHashMap<Name, Vec<Option<Type>>>,
    /// The operands of `+` and its like, which are integers unless something else says that they are not.
    numbers: Vec<Ty>,
    /// By the span of a function, the types of its parameters and result; by that of a quantifier, of its variables.
    found: FxHashMap<Span, Vec<Ty>>,
}

pub fn annotate(program: &mut Program, source: &str) {
    let (names, stated, found) = Default::default();
    let (data_types, types) = (&program.data_types, Unifier::default());
    let signature = |statement: &Stmt| match &statement.kind {
        StmtKind::Assign(Pattern::Bind(name), Expr { kind: ExprKind::Function(function), .. }) => {
            let params = function.params.iter().map(|param| param.annotation.clone());
            Some((name.clone(), params.chain([function.returns.clone()]).collect()))
        }
        _ => None,
    };
    let later = program.body.iter().filter_map(signature).collect();
    let mut inference =
        Inference { later, source, data_types, types, names, stated, results: vec![], numbers: vec![], found };
    let mut found = Vec::new();
    for statement in &program.body {
        inference.statement(statement);
        found.extend(inference.close_definition(statement));
    }
    let types = inference.types;
    let found = found.into_iter().map(|(span, all)| (span, all.into_iter().map(|x| types.stated(x)).collect()));
    let found = found.collect();
    program.body.iter_mut().for_each(|statement| fill(NodeMut::Stmt(statement), &found));
}

impl Inference<'_> {
    /// A function of the top level is polymorphic from here on.
    fn close_definition(&mut self, statement: &Stmt) -> FxHashMap<Span, Vec<Ty>> {
        for number in std::mem::take(&mut self.numbers) {
            self.types.default_to_int(number);
        }
        self.stated.clear();
        let found = std::mem::take(&mut self.found);
        if std::mem::take(&mut self.types.is_doubtful) {
            if let StmtKind::Assign(Pattern::Bind(name), _) = &statement.kind {
                self.names.remove(name);
            }
            return FxHashMap::default();
        }
        if let StmtKind::Assign(
            Pattern::Bind(name),
            Expr { kind: ExprKind::Function(_) | ExprKind::Arbitrary(..), .. },
        ) = &statement.kind
        {
            self.names.entry(name.clone()).and_modify(|known| known.1 = true);
        }
        found
    }

    fn annotation(&mut self, of: Option<&Type>) -> Ty {
        match of {
            Some(of) => self.types.import(of, &mut self.stated),
            None => self.types.fresh(),
        }
    }

    fn expect(&mut self, expr: &Expr, wanted: Ty) {
        let found = self.expression(expr);
        self.types.unify(wanted, found);
    }

    fn statement(&mut self, statement: &Stmt) {
        match &statement.kind {
            StmtKind::Assign(pattern, value) => {
                let of = self.types.fresh();
                let is_expected = matches!(pattern, Pattern::Bind(name) if self.results.is_empty() && self.later.remove(name).is_some() && self.names.get(name).is_some_and(|known| self.types.is_function(known.0)));
                self.pattern(pattern, of, is_expected || !self.declares(statement));
                self.expect(value, of);
            }
            StmtKind::Return(value) if let Some(&result) = self.results.last() => self.expect(value, result),
            StmtKind::Claim(clause) | StmtKind::Assume(clause) => self.condition(&clause.expr),
            StmtKind::If(condition, then, otherwise) => {
                self.condition(condition);
                then.iter().chain(otherwise).for_each(|inner| self.statement(inner));
            }
            StmtKind::Loop(repeat) => {
                match &repeat.head {
                    LoopHead::While(condition) => self.condition(condition),
                    LoopHead::For(counter, range) => {
                        let int = self.types.simple(Type::Int);
                        self.expression(range);
                        self.pattern(counter, int, false);
                    }
                }
                repeat.body.iter().for_each(|inner| self.statement(inner));
                repeat.contract.invariants.iter().for_each(|clause| self.condition(&clause.expr));
            }
            _ => self.parts(Node::Stmt(statement)),
        }
    }

    /// Whether an assignment makes a new variable, and is no `:=` or `<-` to an old one.
    fn declares(&self, statement: &Stmt) -> bool {
        let StmtKind::Assign(_, value) = &statement.kind else { return false };
        let before = Span { start: statement.span.start, end: value.span.start }.text(self.source);
        let is_step = before.is_empty() && matches!(value.kind, ExprKind::Binary(..));
        !(before.contains(":=")
            || before.contains("<-")
            || is_step
            || before.starts_with("incr")
            || before.starts_with("decr"))
    }

    fn parts(&mut self, node: Node) {
        node.parts(&mut |part| match part {
            Node::Stmt(statement) => self.statement(statement),
            Node::Expr(expr) => _ = self.expression(expr),
            Node::Pattern(_) => {}
        });
    }

    fn condition(&mut self, expr: &Expr) {
        let truth = self.types.simple(Type::Bool);
        self.expect(expr, truth);
    }

    fn function(&mut self, function: &Function) -> Ty {
        let stated = function.params.iter().map(|param| param.annotation.as_ref()).chain([function.returns.as_ref()]);
        let all: Vec<Ty> = stated.map(|of| self.annotation(of)).collect();
        let (result, whole) = (all[function.params.len()], self.types.function(&all));
        function
            .params
            .iter()
            .zip(&all)
            .for_each(|(param, &of)| _ = self.names.insert(param.name.clone(), (of, false)));
        self.results.push(result);
        function.body.iter().flatten().for_each(|statement| self.statement(statement));
        self.results.pop();
        if let Some(contract) = &function.contract {
            self.names.insert("result".into(), (result, false));
            contract.result.iter().for_each(|pattern| self.pattern(pattern, result, false));
            contract.requires.iter().chain(&contract.ensures).for_each(|clause| self.condition(&clause.expr));
        }
        self.found.insert(function.name_span, all);
        whole
    }
}
