//! Fills in the types that OCaml and Gospel leave out, by unification. A definition with a clash in it, or
//! with anything from an unknown library, is left as it was written.

use rustc_hash::FxHashMap;
use statproof_core::{DataType, Expr, ExprKind, Function, LoopHead, Name, Node, NodeMut, Operator, Pattern, Program};
use statproof_core::{SequenceKind, Span, Stmt, StmtKind, Type, UnaryOperator, Word};

use crate::unify::{Ty, Unifier};

/// Library functions, with `'a` and `'b` for any type.
const LIBRARY: &[(&[&str], &str)] = &[
    (&["List.length"], "'a list -> int"),
    (&["Array.length"], "'a array -> int"),
    (&["min", "max"], "'a -> 'a -> 'a"),
    (&["abs", "succ", "pred"], "int -> int"),
    (&["float", "float_of_int"], "int -> float"),
    (&["sqrt", "abs_float"], "float -> float"),
    (&["fst"], "'a * 'b -> 'a"),
    (&["snd"], "'a * 'b -> 'b"),
    (&["List.hd"], "'a list -> 'a"),
    (&["List.nth"], "'a list -> int -> 'a"),
    (&["List.tl", "List.rev", "reverse"], "'a list -> 'a list"),
    (&["List.append"], "'a list -> 'a list -> 'a list"),
    (&["List.mem", "mem"], "'a -> 'a list -> bool"),
    (&["Array.make", "make"], "int -> 'a -> 'a array"),
    (&["Array.copy"], "'a array -> 'a array"),
    (&["Array.get"], "'a array -> int -> 'a"),
    (&["Array.set"], "'a array -> int -> 'a -> unit"),
];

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

fn fill(mut node: NodeMut, found: &FxHashMap<Span, Vec<Option<Type>>>) {
    let complete = |span: Span, slots: Vec<&mut Option<Type>>| {
        for (slot, inferred) in slots.into_iter().zip(found.get(&span).into_iter().flatten()) {
            // A stated variable may turn out to be a definite type; a type that is stated in full stays.
            *slot = inferred.clone().or(slot.take());
        }
    };
    let mut clauses: Vec<&mut Expr> = Vec::new();
    match &mut node {
        NodeMut::Expr(Expr { span, kind: ExprKind::Quantified(_, variables, _) }) => {
            complete(*span, variables.iter_mut().map(|variable| &mut variable.1).collect());
        }
        NodeMut::Expr(Expr { kind: ExprKind::Function(function), .. }) => {
            let Function { name_span, params, returns, contract, .. } = std::sync::Arc::make_mut(function);
            complete(*name_span, params.iter_mut().map(|param| &mut param.annotation).chain([returns]).collect());
            if let Some(contract) = contract {
                clauses.extend(contract.requires.iter_mut().chain(&mut contract.ensures).map(|x| &mut x.expr));
            }
        }
        NodeMut::Stmt(Stmt { kind: StmtKind::Claim(clause) | StmtKind::Assume(clause), .. }) => {
            clauses.push(&mut clause.expr)
        }
        NodeMut::Stmt(Stmt { kind: StmtKind::Loop(repeat), .. }) => {
            clauses.extend(repeat.contract.invariants.iter_mut().map(|clause| &mut clause.expr));
        }
        _ => {}
    }
    clauses.into_iter().for_each(|clause| fill(NodeMut::Expr(clause), found));
    node.parts(&mut |part| fill(part, found));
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
        !(before.contains(":=") || before.contains("<-") || before.starts_with("incr") || before.starts_with("decr"))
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

    fn pattern(&mut self, pattern: &Pattern, of: Ty, is_update: bool) {
        match pattern {
            Pattern::Bind(name) if !is_update => _ = self.names.insert(name.clone(), (of, false)),
            Pattern::Bind(name) | Pattern::Outer(name) if let Some(&(known, _)) = self.names.get(name) => {
                self.types.unify(known, of)
            }
            Pattern::Place(expr) | Pattern::Equal(expr) => self.expect(expr, of),
            Pattern::Any(all) | Pattern::All(all) => all.iter().for_each(|inner| self.pattern(inner, of, false)),
            Pattern::Cons(first, rest) => {
                let item = self.item_of(SequenceKind::Chain, of);
                self.pattern(first, item, false);
                self.pattern(rest, of, false);
            }
            // The core writes `[a; b]` and `(a, b)` alike, and no tuple has fewer than two parts.
            Pattern::Sequence(parts) if parts.len() < 2 || self.types.is_sequence(of) => {
                let item = self.item_of(SequenceKind::Chain, of);
                parts.iter().for_each(|part| self.pattern(part, item, false));
            }
            Pattern::Sequence(parts) => {
                let types: Vec<Ty> = parts.iter().map(|_| self.types.fresh()).collect();
                let tuple = self.types.compound(Type::Tuple(Vec::new()), types.clone());
                self.types.unify(of, tuple);
                parts.iter().zip(types).for_each(|(part, of)| self.pattern(part, of, false));
            }
            Pattern::Construct(name, parts) => {
                let types = self.constructor(|x| x.name == *name, of);
                for (at, part) in parts.iter().enumerate() {
                    let of = types.get(at).map_or_else(|| self.types.unknown(), |field| field.1);
                    self.pattern(part, of, false);
                }
            }
            Pattern::Record(fields) => fields.iter().for_each(|(name, part)| {
                let field = self.field(name, of);
                self.pattern(part, field, false);
            }),
            _ => {}
        }
    }

    fn item_of(&mut self, kind: SequenceKind, whole: Ty) -> Ty {
        let item = self.types.fresh();
        let sequence = self.types.compound(Type::Sequence(kind, Box::new(Type::Unit)), vec![item]);
        self.types.unify(whole, sequence);
        item
    }

    /// The fields of the last declared constructor that is `wanted`, where it makes a `whole`.
    fn constructor(
        &mut self,
        wanted: impl Fn(&statproof_core::Constructor) -> bool,
        whole: Ty,
    ) -> Vec<(Option<Name>, Ty)> {
        let found = self.data_types.iter().rev().find_map(|of| Some((of, of.constructors.iter().find(|x| wanted(x))?)));
        let mut variables = FxHashMap::default();
        let own = match found {
            Some((of, _)) => {
                let arguments = of.variables.iter().cloned().map(Type::Variable).collect();
                self.types.import(&Type::Named(of.name.clone(), arguments), &mut variables)
            }
            None => self.types.unknown(),
        };
        self.types.unify(whole, own);
        let fields = found.iter().flat_map(|(_, constructor)| &constructor.fields);
        fields.map(|(name, of)| (name.clone(), self.types.import(of, &mut variables))).collect()
    }

    fn field(&mut self, name: &Name, whole: Ty) -> Ty {
        let is_it = |field: &Option<Name>| field.as_ref() == Some(name);
        let fields = self.constructor(|record| record.fields.iter().any(|field| is_it(&field.0)), whole);
        fields.into_iter().find(|field| is_it(&field.0)).map_or_else(|| self.types.unknown(), |field| field.1)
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

    fn library(&mut self, path: &str) -> Ty {
        let signature = LIBRARY.iter().find(|(names, _)| names.contains(&path.trim_start_matches("ml.")));
        match signature.and_then(|(_, signature)| crate::parse_type(signature)) {
            Some(of) => self.types.import(&of, &mut FxHashMap::default()),
            None => self.types.unknown(),
        }
    }

    fn expression(&mut self, expr: &Expr) -> Ty {
        let own = self.types.fresh();
        let of = match &expr.kind {
            ExprKind::Nothing => self.types.simple(Type::Unit),
            ExprKind::Bool(_) => self.types.simple(Type::Bool),
            ExprKind::Real(_) => self.types.simple(Type::Real),
            ExprKind::Text(_) => self.types.simple(Type::Text),
            ExprKind::Int(_) => self.number(own),
            ExprKind::Var(name) => match self.names.get(name) {
                Some(&(of, true)) => self.types.copy(of, &mut FxHashMap::default()),
                Some(&(of, false)) => of,
                // A function that is defined later in the same recursive group.
                None if let Some(stated) = self.later.get(name).cloned() => {
                    let all: Vec<Ty> = stated.iter().map(|of| self.annotation(of.as_ref())).collect();
                    let of = self.types.function(&all);
                    self.names.insert(name.clone(), (of, false));
                    of
                }
                None => self.library(name),
            },
            ExprKind::Library(path) => self.library(path),
            ExprKind::Arbitrary(_, Some(of)) => self.annotation(Some(of)),
            ExprKind::Sequence(SequenceKind::Tuple, parts) => {
                let types = parts.iter().map(|part| self.expression(part)).collect();
                self.types.compound(Type::Tuple(Vec::new()), types)
            }
            ExprKind::Sequence(kind, items) => {
                let item = self.item_of(*kind, own);
                items.iter().for_each(|each| self.expect(each, item));
                own
            }
            ExprKind::Construct(name, parts) => {
                let types = self.constructor(|x| x.name == *name, own);
                parts.iter().zip(types).for_each(|(part, field)| self.expect(part, field.1));
                own
            }
            ExprKind::Record(fields) => {
                for (name, value) in fields {
                    let field = self.field(name, own);
                    self.expect(value, field);
                }
                own
            }
            ExprKind::Field(whole, name) => {
                let whole = self.expression(whole);
                self.field(name, whole)
            }
            ExprKind::Index(_, whole, positions) => {
                let (whole, int) = (self.expression(whole), self.types.simple(Type::Int));
                positions.iter().for_each(|position| self.expect(position, int));
                self.item_of(SequenceKind::Array, whole)
            }
            ExprKind::Call(callee, arguments) => {
                let mut types: Vec<Ty> = arguments.iter().map(|argument| self.expression(&argument.value)).collect();
                match &callee.kind {
                    ExprKind::Word(Word::Old) => types[0],
                    ExprKind::Library(path) if path == "builtins.range" => {
                        let int = self.types.simple(Type::Int);
                        types.into_iter().for_each(|bound| self.types.unify(bound, int));
                        own
                    }
                    ExprKind::Var(name) if name == "length" && !self.names.contains_key(name) => {
                        self.types.simple(Type::Int)
                    }
                    _ => {
                        types.push(own);
                        let used = self.types.function(&types);
                        self.expect(callee, used);
                        own
                    }
                }
            }
            ExprKind::Unary(UnaryOperator::Negate, operand) => self.expression(operand),
            ExprKind::Binary(operator, left, right) => self.binary(*operator, left, right),
            ExprKind::Unary(_, a) => {
                self.condition(a);
                self.types.simple(Type::Bool)
            }
            ExprKind::And(a, b) | ExprKind::Or(a, b) => {
                [a, b].into_iter().for_each(|side| self.condition(side));
                self.types.simple(Type::Bool)
            }
            ExprKind::If(condition, then, otherwise) => {
                self.condition(condition);
                [then, otherwise].into_iter().for_each(|side| self.expect(side, own));
                own
            }
            ExprKind::Match(subject, cases) => {
                let subject = self.expression(subject);
                for case in cases {
                    self.pattern(&case.pattern, subject, false);
                    case.guard.iter().for_each(|guard| self.condition(guard));
                    self.expect(&case.body, own);
                }
                own
            }
            ExprKind::Block(body, value) => {
                body.iter().for_each(|statement| self.statement(statement));
                let ends =
                    |last: &Stmt| matches!(last.kind, StmtKind::Raise(_) | StmtKind::Return(_) | StmtKind::Assert(_));
                if matches!(value.kind, ExprKind::Nothing) && body.last().is_some_and(ends) {
                    own
                } else {
                    self.expression(value)
                }
            }
            ExprKind::Function(function) => self.function(function),
            ExprKind::Quantified(_, variables, body) => {
                let types: Vec<Ty> = variables.iter().map(|variable| self.annotation(variable.1.as_ref())).collect();
                variables
                    .iter()
                    .zip(&types)
                    .for_each(|(variable, &of)| _ = self.names.insert(variable.0.clone(), (of, false)));
                self.found.insert(expr.span, types);
                self.condition(body);
                self.types.simple(Type::Bool)
            }
            _ => {
                self.parts(Node::Expr(expr));
                self.types.unknown()
            }
        };
        self.types.unify(own, of);
        own
    }

    fn number(&mut self, of: Ty) -> Ty {
        self.numbers.push(of);
        of
    }

    fn binary(&mut self, operator: Operator, left: &Expr, right: &Expr) -> Ty {
        let (a, b) = (self.expression(left), self.expression(right));
        let first = if operator == Operator::Cons { self.item_of(SequenceKind::Chain, b) } else { b };
        self.types.unify(a, first);
        // The core writes `+` and `+.` alike.
        if (Span { start: left.span.end, end: right.span.start }).text(self.source).contains('.')
            || operator == Operator::Divide
        {
            let real = self.types.simple(Type::Real);
            self.types.unify(b, real);
        }
        use Operator::*;
        match operator {
            Add | Subtract | Multiply | Divide | Quotient(_) | Remainder(_) | Power => self.number(b),
            Cons | Concatenate => b,
            _ => self.types.simple(Type::Bool),
        }
    }
}
