//! Expressions.

use ruff_python_ast as ast;
use statproof_core::{
    Argument, Comprehension, Expr, ExprKind, Generator, Indexing, Number, Operator, Pattern, Rounding, SequenceKind,
    Span, UnaryOperator,
};

use super::scope::Scope;
use super::{Lowerer, assign, call_library, join, opaque, variable};

/// The core's operator, or else the name of the function in Python's `operator` module.
pub fn operator(operator: ast::Operator) -> Result<Operator, &'static str> {
    Ok(match operator {
        ast::Operator::Add => Operator::Add,
        ast::Operator::Sub => Operator::Subtract,
        ast::Operator::Mult => Operator::Multiply,
        ast::Operator::Div => Operator::Divide,
        ast::Operator::FloorDiv => Operator::Quotient(Rounding::Down),
        ast::Operator::Mod => Operator::Remainder(Rounding::Down),
        ast::Operator::Pow => Operator::Power,
        ast::Operator::BitAnd => Operator::Both,
        ast::Operator::BitOr => Operator::Either,
        ast::Operator::MatMult => return Err("matmul"),
        ast::Operator::LShift => return Err("lshift"),
        ast::Operator::RShift => return Err("rshift"),
        ast::Operator::BitXor => return Err("xor"),
    })
}

fn compare(op: ast::CmpOp, left: Expr, right: Expr) -> Expr {
    let operator = match op {
        ast::CmpOp::Eq => Operator::Equal,
        ast::CmpOp::NotEq => Operator::NotEqual,
        ast::CmpOp::Lt => Operator::Less,
        ast::CmpOp::LtE => Operator::LessEqual,
        ast::CmpOp::Gt => Operator::Greater,
        ast::CmpOp::GtE => Operator::GreaterEqual,
        ast::CmpOp::Is | ast::CmpOp::IsNot => Operator::Is,
        ast::CmpOp::In | ast::CmpOp::NotIn => Operator::In,
    };
    let span = left.span.to(right.span);
    let compared = Expr::new(span, ExprKind::Binary(operator, Box::new(left), Box::new(right)));
    match op {
        ast::CmpOp::IsNot | ast::CmpOp::NotIn => {
            Expr::new(span, ExprKind::Unary(UnaryOperator::Not, Box::new(compared)))
        }
        _ => compared,
    }
}

impl Lowerer<'_> {
    pub(super) fn expr(&mut self, expr: &ast::Expr) -> Expr {
        let span = self.span(expr);
        let levels = match expr {
            ast::Expr::BoolOp(chain) => chain.values.len(),
            ast::Expr::Compare(chain) => chain.ops.len(),
            _ => 1,
        };
        Expr::new(span, self.nested(levels, span, |it| it.kind(expr, span)).unwrap_or(ExprKind::Nothing))
    }

    fn boxed(&mut self, expr: &ast::Expr) -> Box<Expr> {
        Box::new(self.expr(expr))
    }

    fn each(&mut self, exprs: &[ast::Expr]) -> Vec<Expr> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    pub(super) fn optional(&mut self, expr: Option<&ast::Expr>, span: Span) -> Expr {
        expr.map_or(Expr::new(span, ExprKind::Nothing), |expr| self.expr(expr))
    }

    pub(super) fn iterable(&mut self, over: &ast::Expr, is_async: bool) -> Expr {
        let over = self.expr(over);
        if is_async { opaque(over.span, "`async for`", vec![over]) } else { over }
    }

    fn kind(&mut self, expr: &ast::Expr, span: Span) -> ExprKind {
        use ast::Expr as Py;
        match expr {
            _ if self.contracts.has_contracts()
                && let Some(rebinds) = crate::parse::may_rebind(expr) =>
            {
                if rebinds {
                    call_library(span, "IPython.run_cell", []).kind
                } else {
                    ExprKind::Nothing
                }
            }
            Py::Name(name) => ExprKind::Var(self.read(&name.id)),
            Py::NoneLiteral(_) => ExprKind::Nothing,
            Py::BooleanLiteral(truth) => ExprKind::Bool(truth.value),
            Py::NumberLiteral(number) => self.number(number),
            Py::StringLiteral(text) => ExprKind::Text(text.value.to_str().into()),
            Py::BytesLiteral(_) => ExprKind::Opaque("bytes".into(), Vec::new()),
            Py::EllipsisLiteral(_) => ExprKind::Library("builtins.Ellipsis".into()),
            Py::IpyEscapeCommand(_) => ExprKind::Opaque("a magic".into(), Vec::new()),
            Py::FString(text) => self.format(text),
            Py::TString(text) => {
                ExprKind::Opaque("a template string".into(), text.value.elements().map(|it| self.element(it)).collect())
            }
            Py::Attribute(field) => ExprKind::Field(self.boxed(&field.value), self.attribute(&field.attr)),
            Py::Call(call) => ExprKind::Call(self.boxed(&call.func), self.arguments(&call.arguments)),
            Py::Subscript(item) => {
                let base = self.boxed(&item.value);
                let positions = match &*item.slice {
                    Py::Tuple(tuple) if tuple.len() > 1 && !tuple.iter().any(Py::is_starred_expr) => {
                        self.each(&tuple.elts)
                    }
                    position => vec![self.expr(position)],
                };
                ExprKind::Index(Indexing::Wrapping, base, positions)
            }
            Py::Slice(slice) => {
                let bounds = [&slice.lower, &slice.upper, &slice.step];
                ExprKind::Slice(Box::new(bounds.map(|bound| self.optional(bound.as_deref(), span))))
            }
            Py::Starred(spread) => ExprKind::Spread(self.boxed(&spread.value)),
            Py::List(list) => ExprKind::Sequence(SequenceKind::List, self.each(&list.elts)),
            Py::Tuple(tuple) => ExprKind::Sequence(SequenceKind::Tuple, self.each(&tuple.elts)),
            Py::Set(set) => ExprKind::Sequence(SequenceKind::Set, self.each(&set.elts)),
            Py::Dict(dict) => ExprKind::Mapping(
                dict.iter().map(|it| (it.key.as_ref().map(|key| self.expr(key)), self.expr(&it.value))).collect(),
            ),
            Py::ListComp(built) => self.comprehension(SequenceKind::List, None, &built.elt, &built.generators),
            Py::SetComp(built) => self.comprehension(SequenceKind::Set, None, &built.elt, &built.generators),
            Py::Generator(built) => self.comprehension(SequenceKind::Stream, None, &built.elt, &built.generators),
            Py::DictComp(built) => {
                let lowered =
                    self.comprehension(SequenceKind::List, built.key.as_deref(), &built.value, &built.generators);
                match built.key {
                    Some(_) => lowered,
                    None => ExprKind::Opaque("`**` in a comprehension".into(), vec![Expr::new(span, lowered)]),
                }
            }
            Py::BoolOp(chain) => {
                let kind = if chain.op.is_and() { ExprKind::And } else { ExprKind::Or };
                join(self.each(&chain.values), kind).map_or(ExprKind::Nothing, |joined| joined.kind)
            }
            Py::BinOp(binary) => {
                let (left, right) = (self.boxed(&binary.left), self.boxed(&binary.right));
                match operator(binary.op) {
                    Ok(operator) => ExprKind::Binary(operator, left, right),
                    Err(function) => call_library(span, &format!("operator.{function}"), [*left, *right]).kind,
                }
            }
            Py::UnaryOp(unary) => {
                let operand = self.boxed(&unary.operand);
                match unary.op {
                    ast::UnaryOp::Not => ExprKind::Unary(UnaryOperator::Not, operand),
                    ast::UnaryOp::Invert => ExprKind::Unary(UnaryOperator::Invert, operand),
                    ast::UnaryOp::USub => ExprKind::Unary(UnaryOperator::Negate, operand),
                    ast::UnaryOp::UAdd if unary.operand.is_number_literal_expr() => operand.kind,
                    ast::UnaryOp::UAdd => call_library(span, "operator.pos", [*operand]).kind,
                }
            }
            Py::Compare(chain) => self.comparison(chain),
            Py::If(choice) => {
                ExprKind::If(self.boxed(&choice.test), self.boxed(&choice.body), self.boxed(&choice.orelse))
            }
            Py::Lambda(lambda) => self.lambda(lambda),
            Py::Named(named) => {
                let (value, written) = (self.expr(&named.value), self.text(&*named.target));
                let assignment = assign(span, self.bind_named(written), value);
                ExprKind::Block(vec![assignment], Box::new(variable(span, &self.read(written))))
            }
            Py::Await(awaited) => ExprKind::Opaque("`await`".into(), vec![self.expr(&awaited.value)]),
            Py::Yield(given) => self.yielded(given.value.as_deref(), span),
            Py::YieldFrom(given) => self.yielded(Some(&given.value), span),
        }
    }

    fn yielded(&mut self, value: Option<&ast::Expr>, span: Span) -> ExprKind {
        if let Some(function) = self.function_scope() {
            function.yields = true;
        }
        ExprKind::Opaque("`yield`".into(), vec![self.optional(value, span)])
    }

    fn number(&self, literal: &ast::ExprNumberLiteral) -> ExprKind {
        /// Reading takes time quadratic in the number of digits.
        const MAX_DIGITS: usize = 4_300;
        let text = self.text(literal);
        let decimal = || (text.len() <= MAX_DIGITS).then(|| Number::parse(text)).flatten();
        let exact = match &literal.value {
            ast::Number::Int(int) => int.as_i64().map(Number::from).or_else(decimal).map(ExprKind::Int),
            // A literal that overflows or underflows a float does not mean what it says.
            ast::Number::Float(float) => {
                decimal().filter(|exact| float.is_finite() && (*float != 0.0 || exact.is_zero())).map(ExprKind::Real)
            }
            ast::Number::Complex { .. } => None,
        };
        exact.unwrap_or_else(|| ExprKind::Opaque("a complex or extreme number".into(), Vec::new()))
    }

    pub(super) fn arguments(&mut self, given: &ast::Arguments) -> Vec<Argument> {
        let mut arguments = Vec::with_capacity(given.len());
        arguments.extend(given.args.iter().map(|value| Argument { name: None, value: self.expr(value) }));
        arguments.extend(given.keywords.iter().map(|keyword| match &keyword.arg {
            Some(name) => Argument { name: Some(name.as_str().into()), value: self.expr(&keyword.value) },
            None => {
                let value = Expr::new(self.span(keyword), ExprKind::Spread(self.boxed(&keyword.value)));
                Argument { name: Some(statproof_core::SPREAD_BY_NAME.into()), value }
            }
        }));
        arguments
    }

    /// `a < b < c` is `a < b and b < c`, with `b` evaluated once.
    fn comparison(&mut self, chain: &ast::ExprCompare) -> ExprKind {
        let mut left = self.expr(&chain.left);
        let mut links = Vec::with_capacity(chain.ops.len());
        for (at, (&op, operand)) in chain.ops.iter().zip(&chain.comparators).enumerate() {
            let (span, mut right) = (self.span(operand), self.expr(operand));
            let may_repeat = || {
                operand.is_name_expr()
                    || operand.is_literal_expr()
                    || (self.is_formula && self.text(operand).matches(['<', '>', '=']).count() <= 4)
            };
            let next = if at + 1 == chain.ops.len() {
                Expr::new(span, ExprKind::Nothing)
            } else if may_repeat() {
                right.clone()
            } else {
                let kept = self.temporary("compared");
                let keep = assign(span, Pattern::Bind(kept.clone()), right);
                right = Expr::new(span, ExprKind::Block(vec![keep], Box::new(variable(span, &kept))));
                variable(span, &kept)
            };
            links.push(compare(op, std::mem::replace(&mut left, next), right));
        }
        join(links, ExprKind::And).map_or(ExprKind::Nothing, |joined| joined.kind)
    }

    fn comprehension(
        &mut self,
        kind: SequenceKind,
        key: Option<&ast::Expr>,
        item: &ast::Expr,
        clauses: &[ast::Comprehension],
    ) -> ExprKind {
        let around = self.scopes.len();
        let lower = |it: &mut Self| {
            let generator = |clause: &ast::Comprehension| {
                // The first iterable belongs to the scope around the comprehension.
                let over = it.iterable(&clause.iter, clause.is_async);
                it.scopes.push(Scope::Comprehension);
                Generator { over, pattern: it.target(&clause.target), filters: it.each(&clause.ifs) }
            };
            let generators = clauses.iter().map(generator).collect();
            let (key, item) = (key.map(|key| it.expr(key)), it.expr(item));
            ExprKind::Comprehension(Box::new(Comprehension { kind, key, item, generators }))
        };
        let lowered = self.nested(clauses.len(), self.span(item), lower);
        self.scopes.truncate(around);
        lowered.unwrap_or(ExprKind::Nothing)
    }

    fn format(&mut self, text: &ast::ExprFString) -> ExprKind {
        let mut parts = Vec::new();
        for part in &text.value {
            match part {
                ast::FStringPart::Literal(plain) => {
                    parts.push(Expr::new(self.span(plain), ExprKind::Text(plain.as_str().into())))
                }
                ast::FStringPart::FString(inner) => parts.extend(inner.elements.iter().map(|it| self.element(it))),
            }
        }
        ExprKind::Format(parts)
    }

    fn element(&mut self, element: &ast::InterpolatedStringElement) -> Expr {
        let span = self.span(element);
        let field = match element {
            ast::InterpolatedStringElement::Literal(plain) => {
                return Expr::new(span, ExprKind::Text((*plain.value).into()));
            }
            ast::InterpolatedStringElement::Interpolation(field) => field,
        };
        let mut value = self.expr(&field.expression);
        let label = field.debug_text.as_ref().map(|_| {
            let after = &self.source[value.span.end as usize..];
            let end = value.span.end as usize + after.len() - after.trim_start_matches([' ', ')', '=']).len();
            Expr::new(span, ExprKind::Text(self.source[span.start as usize + 1..end].into()))
        });
        let shows_repr = matches!(field.conversion, ast::ConversionFlag::Repr | ast::ConversionFlag::Ascii);
        if shows_repr || (label.is_some() && field.format_spec.is_none() && field.conversion.is_none()) {
            value = call_library(span, "builtins.repr", [value]);
        }
        if let Some(spec) = &field.format_spec {
            let parts = self.nested(2, span, |it| spec.elements.iter().map(|part| it.element(part)).collect());
            let spec = Expr::new(self.span(&**spec), ExprKind::Format(parts.unwrap_or_default()));
            value = call_library(span, "builtins.format", [value, spec]);
        }
        match label {
            Some(label) => Expr::new(span, ExprKind::Format(vec![label, value])),
            None => value,
        }
    }
}
