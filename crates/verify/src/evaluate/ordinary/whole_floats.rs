//! Floats whose values are whole. Terms take `4 / 2` for 2, but Python neither counts nor indexes with it.

use statproof_core::{Expr, ExprKind, Operator, Pattern, SequenceKind, UnaryOperator};
use statproof_logic::term::{Head, Term};

use super::kinds::Kind;
use crate::evaluate::Evaluator;

impl Evaluator<'_> {
    /// Remembers, to the end of the unit, a variable that is given a float.
    pub(in crate::evaluate) fn note_float(&mut self, target: &Pattern, operator: Option<Operator>, value: &Expr) {
        if let Pattern::Bind(name) = target
            && self.checks_classes()
            && (operator == Some(Operator::Divide) || self.is_written_as_float(value))
        {
            self.ordinary.float_names.insert(name.clone());
        }
    }

    pub(super) fn require_whole_positions(&mut self, expr: &Expr, value: Term) {
        let is_sequence = |whole: &Expr| match &whole.kind {
            ExprKind::Var(name) => self.find(name).is_some_and(|value| {
                matches!(self.kind(value), Kind::Items(SequenceKind::List | SequenceKind::Tuple) | Kind::Text)
            }),
            _ => false,
        };
        let has_float = self.checks_classes()
            && match &expr.kind {
                ExprKind::Call(callee, bounds) if matches!(&callee.kind, ExprKind::Var(name) if name == "range") => {
                    *self.t.head(value) == Head::Range && bounds.iter().any(|it| self.is_written_as_float(&it.value))
                }
                ExprKind::Index(_, whole, at) => at.iter().any(|it| self.is_written_as_float(it)) && is_sequence(whole),
                _ => false,
            };
        if has_float {
            self.may_fail("counting with a float", expr.span);
        }
    }

    fn is_written_as_float(&self, expr: &Expr) -> bool {
        use Operator::{Add, Divide, Multiply, Power, Quotient, Remainder, Subtract};
        match &expr.kind {
            ExprKind::Real(_) | ExprKind::Binary(Divide, ..) => true,
            ExprKind::Var(name) => self.ordinary.float_names.contains(name),
            ExprKind::Unary(UnaryOperator::Negate, inner) => self.is_written_as_float(inner),
            ExprKind::Binary(Add | Subtract | Multiply | Power | Quotient(_) | Remainder(_), a, b)
            | ExprKind::If(_, a, b) => self.is_written_as_float(a) || self.is_written_as_float(b),
            ExprKind::Slice(bounds) => bounds.iter().any(|bound| self.is_written_as_float(bound)),
            ExprKind::Call(callee, _) => matches!(&callee.kind, ExprKind::Var(name) if name == "float"),
            _ => false,
        }
    }
}
