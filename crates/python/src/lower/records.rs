//! Dataclasses that hold only numbers, text and such dataclasses. They are the program's data types.

use std::sync::Arc;

use ruff_python_ast as ast;
use statproof_core::{Constructor, DataType, Expr, ExprKind, Function, Name, Param, ParamKind, Stmt, StmtKind, Type};

use super::{Lowerer, variable};

impl Lowerer<'_> {
    /// Declares the class if it is one, and gives the function that makes its values.
    pub(super) fn data_type(&mut self, def: &ast::StmtClassDef) -> Option<Expr> {
        let (name, span) = (Name::from(def.name.as_str()), self.span(def));
        let [decorator] = &def.decorator_list[..] else { return None };
        let decorator = self.text(&decorator.expression).trim_start_matches("dataclasses.");
        let is_plain = matches!(decorator, "dataclass" | "dataclass(frozen=True)") && def.arguments.is_none();
        (is_plain && self.scopes.is_empty() && self.data_types.iter().all(|known| known.name != name)).then_some(())?;
        let mut params = Vec::new();
        for statement in
            def.body.iter().filter(|it| !it.as_expr_stmt().is_some_and(|it| it.value.is_string_literal_expr()))
        {
            let field =
                statement.as_ann_assign_stmt().filter(|it| it.value.as_ref().is_none_or(|it| it.is_literal_expr()))?;
            let annotation = Some(self.annotation(&field.annotation));
            annotation.as_ref().filter(|of| self.is_value(of, &name))?;
            let default = field.value.as_deref().map(|value| self.expr(value));
            params.push(Param {
                name: field.target.as_name_expr()?.id.as_str().into(),
                span,
                kind: ParamKind::Either,
                annotation,
                default,
            });
        }
        let fields =
            params.iter().filter_map(|param| Some((Some(param.name.clone()), param.annotation.clone()?))).collect();
        let constructors = vec![Constructor { name: name.clone(), fields }];
        self.data_types.push(DataType { name: name.clone(), variables: Vec::new(), constructors });
        let record =
            ExprKind::Record(params.iter().map(|param| (param.name.clone(), variable(span, &param.name))).collect());
        let body = Some(vec![Stmt { span, kind: StmtKind::Return(Expr::new(span, record)) }]);
        let function = Function {
            name: "".into(),
            name_span: span,
            span,
            params,
            returns: None,
            body,
            contract: None,
            curried: false,
        };
        Some(Expr::new(span, ExprKind::Function(Arc::new(function))))
    }

    fn is_value(&self, of: &Type, own: &Name) -> bool {
        match of {
            Type::Bool | Type::Int | Type::Real | Type::Text => true,
            Type::Tuple(parts) => parts.iter().all(|part| self.is_value(part, own)),
            // A type that holds itself needs a way to end.
            Type::Named(name, parts) if name == Type::OPTIONAL => parts
                .iter()
                .all(|part| matches!(part, Type::Named(inner, _) if inner == own) || self.is_value(part, own)),
            Type::Named(name, _) => self.data_types.iter().any(|known| known.name == *name),
            _ => false,
        }
    }
}
