//! The direct parts of each node, for passes that treat most nodes alike.

use crate::{Expr, ExprKind, LoopHead, Pattern, Stmt, StmtKind};

macro_rules! parts {
    ($part:ident, $function:ty, $open:expr, $iter:ident $(, $mut:tt)?) => {
        /// A node of the syntax tree. Contracts are not parts of the code that they describe.
        pub enum $part<'a> {
            Stmt(&'a $($mut)? Stmt),
            Expr(&'a $($mut)? Expr),
            Pattern(&'a $($mut)? Pattern),
        }

        impl<'a> $part<'a> {
            /// Calls `visit` on each direct part.
            pub fn parts(self, visit: &mut dyn FnMut($part<'a>)) {
                macro_rules! each {
                    ($variant:ident, $items:expr) => {
                        for item in $items {
                            visit($part::$variant(item));
                        }
                    };
                }
                match self {
                    Self::Stmt(stmt) => match &$($mut)? stmt.kind {
                        StmtKind::Expr(e) | StmtKind::Show(e) | StmtKind::Return(e) | StmtKind::Assert(e) => {
                            visit(Self::Expr(e))
                        }
                        StmtKind::Assign(target, e) | StmtKind::Update(target, _, e) => {
                            visit(Self::Expr(e));
                            visit(Self::Pattern(target));
                        }
                        StmtKind::If(condition, then, otherwise) => {
                            visit(Self::Expr(condition));
                            each!(Stmt, then.$iter().chain(otherwise));
                        }
                        StmtKind::Loop(repeat) => {
                            match &$($mut)? repeat.head {
                                LoopHead::While(condition) => visit(Self::Expr(condition)),
                                LoopHead::For(target, over) => {
                                    visit(Self::Expr(over));
                                    visit(Self::Pattern(target));
                                }
                            }
                            each!(Stmt, repeat.body.$iter().chain(repeat.otherwise.$iter()));
                        }
                        StmtKind::Raise(e) => each!(Expr, e.$iter()),
                        StmtKind::Try(attempt) => {
                            each!(Stmt, attempt.body.$iter());
                            for handler in attempt.handlers.$iter() {
                                each!(Expr, handler.catches.$iter());
                                each!(Stmt, handler.body.$iter());
                            }
                            each!(Stmt, attempt.otherwise.$iter().chain(attempt.finally.$iter()));
                        }
                        StmtKind::Role(_, body) | StmtKind::Driver(body) => each!(Stmt, body),
                        StmtKind::Open(_)
                        | StmtKind::Break
                        | StmtKind::Continue
                        | StmtKind::Assume(_)
                        | StmtKind::Claim(_)
                        | StmtKind::NotAnalysed { .. } => {}
                    },
                    Self::Pattern(pattern) => match pattern {
                        Pattern::Ignore | Pattern::Bind(_) | Pattern::Outer(_) => {}
                        Pattern::Place(e) | Pattern::Equal(e) => visit(Self::Expr(e)),
                        Pattern::Sequence(items)
                        | Pattern::Construct(_, items)
                        | Pattern::Any(items)
                        | Pattern::All(items) => each!(Pattern, items),
                        Pattern::Rest(item) => visit(Self::Pattern(item)),
                        Pattern::Cons(head, tail) => each!(Pattern, [head, tail]),
                        Pattern::Record(fields) => each!(Pattern, fields.$iter().map(|(_, field)| field)),
                    },
                    Self::Expr(expr) => match &$($mut)? expr.kind {
                        ExprKind::Nothing
                        | ExprKind::Bool(_)
                        | ExprKind::Int(_)
                        | ExprKind::Real(_)
                        | ExprKind::Text(_)
                        | ExprKind::Var(_)
                        | ExprKind::Library(_)
                        | ExprKind::Word(_)
                        | ExprKind::Declared(_)
                        | ExprKind::Parameter(_)
                        | ExprKind::Arbitrary(..) => {}
                        ExprKind::Format(items)
                        | ExprKind::Sequence(_, items)
                        | ExprKind::Construct(_, items)
                        | ExprKind::Opaque(_, items) => each!(Expr, items),
                        ExprKind::Mapping(entries) => {
                            for (key, value) in entries {
                                each!(Expr, key.$iter().chain([value]));
                            }
                        }
                        ExprKind::Record(fields) => each!(Expr, fields.$iter().map(|(_, field)| field)),
                        ExprKind::Class(class) => {
                            each!(Expr, class.bases.$iter());
                            each!(Expr, class.members.$iter().map(|(_, member)| member));
                        }
                        ExprKind::Spread(e)
                        | ExprKind::Field(e, _)
                        | ExprKind::Unary(_, e)
                        | ExprKind::Quantified(_, _, e) => visit(Self::Expr(e)),
                        ExprKind::Index(_, base, positions) => {
                            visit(Self::Expr(base));
                            each!(Expr, positions);
                        }
                        ExprKind::Slice(bounds) => each!(Expr, bounds.$iter()),
                        ExprKind::Call(callee, arguments) => {
                            visit(Self::Expr(callee));
                            each!(Expr, arguments.$iter().map(|argument| &$($mut)? argument.value));
                        }
                        ExprKind::Binary(_, a, b) | ExprKind::And(a, b) | ExprKind::Or(a, b) | ExprKind::Within(a, b) => {
                            each!(Expr, [a, b])
                        }
                        ExprKind::If(a, b, c) => each!(Expr, [a, b, c]),
                        ExprKind::Match(subject, cases) => {
                            visit(Self::Expr(subject));
                            for case in cases {
                                visit(Self::Pattern(&$($mut)? case.pattern));
                                each!(Expr, case.guard.$iter().chain([&$($mut)? case.body]));
                            }
                        }
                        ExprKind::Block(body, value) => {
                            each!(Stmt, body);
                            visit(Self::Expr(value));
                        }
                        ExprKind::Function(function) => {
                            let function: $function = $open(function);
                            each!(Expr, function.params.$iter().flat_map(|param| param.default.$iter()));
                            each!(Stmt, function.body.$iter().flatten());
                        }
                        ExprKind::Comprehension(built) => {
                            for generator in built.generators.$iter() {
                                visit(Self::Expr(&$($mut)? generator.over));
                                visit(Self::Pattern(&$($mut)? generator.pattern));
                                each!(Expr, generator.filters.$iter());
                            }
                            each!(Expr, built.key.$iter().chain([&$($mut)? built.item]));
                        }
                        ExprKind::Formula(response, terms) => each!(Expr, response.$iter().chain([terms])),
                    },
                }
            }
        }
    };
}

parts!(Node, &crate::Function, std::sync::Arc::as_ref, iter);
parts!(NodeMut, &mut crate::Function, std::sync::Arc::make_mut, iter_mut, mut);

impl<'a> Node<'a> {
    /// Calls `visit` on this node, and goes on to its parts wherever `visit` gives `true`.
    pub fn walk(self, visit: &mut dyn FnMut(&Node<'a>) -> bool) {
        if visit(&self) {
            self.parts(&mut |part| part.walk(visit));
        }
    }
}
