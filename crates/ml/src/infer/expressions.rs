//! The types of expressions, and of the library functions that they call.

use rustc_hash::FxHashMap;
use statproof_core::{Expr, ExprKind, Node, Operator, SequenceKind, Span, Stmt, StmtKind, Type, UnaryOperator, Word};

use super::Inference;
use crate::unify::Ty;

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
    (&["Array.init", "init"], "int -> (int -> 'a) -> 'a array"),
    (&["List.map"], "('a -> 'b) -> 'a list -> 'b list"),
    (&["List.filter"], "('a -> bool) -> 'a list -> 'a list"),
    (&["List.for_all", "List.exists"], "('a -> bool) -> 'a list -> bool"),
    (&["Array.for_all", "Array.exists"], "('a -> bool) -> 'a array -> bool"),
    (&["Array.sub"], "'a array -> int -> int -> 'a array"),
    (&["Array.make_matrix"], "int -> int -> 'a -> 'a array array"),
    (&["ref"], "'a -> 'a ref"),
    (&["!"], "'a ref -> 'a"),
    (&[":="], "'a ref -> 'a -> unit"),
    (&["compare"], "'a -> 'a -> int"),
    (&["power", "gcd"], "int -> int -> int"),
    (&["fact"], "int -> int"),
    (&["sum"], "int array -> int -> int -> int"),
    (&["sorted"], "'a -> bool"),
    (&["sorted_sub"], "int array -> int -> int -> bool"),
    (&["permut", "permut_all"], "'a -> 'a -> bool"),
    (&["num_occ"], "'a -> 'a list -> int"),
    (&["swap"], "'a array -> int -> int -> unit"),
    (&["Array.copy"], "'a array -> 'a array"),
    (&["Array.get"], "'a array -> int -> 'a"),
    (&["Array.set"], "'a array -> int -> 'a -> unit"),
];

impl Inference<'_> {
    fn library(&mut self, path: &str) -> Ty {
        let signature = LIBRARY.iter().find(|(names, _)| names.contains(&path.trim_start_matches("ml.")));
        match signature.and_then(|(_, signature)| crate::parse_type(signature)) {
            Some(of) => self.types.import(&of, &mut FxHashMap::default()),
            None => self.types.unknown(),
        }
    }

    pub(super) fn expression(&mut self, expr: &Expr) -> Ty {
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
