//! Functions, lambdas, classes and their decorators.

use std::sync::Arc;

use compact_str::format_compact;
use ruff_python_ast as ast;
use statproof_core::{
    Class, Contract, Expr, ExprKind, Function, Name, Param, ParamKind, Pattern, Span, Stmt, StmtKind,
};

use super::scope::{FunctionScope, Scope};
use super::{Lowerer, assign, call, not_analysed, opaque, variable};
use crate::parse;

impl Lowerer<'_> {
    pub(super) fn function(&mut self, def: &ast::StmtFunctionDef, contract: Option<Contract>, into: &mut Vec<Stmt>) {
        let span = self.span(def);
        let mut seen = rustc_hash::FxHashSet::default();
        if let Some(twice) = def.parameters.iter().find(|param| !seen.insert(param.name().as_str())) {
            let why = format!("two parameters are named `{}`", twice.name());
            return into.push(self.invalid(span, &why));
        }
        let decorators = self.decorators(&def.decorator_list, &def.name, into);
        let params = self.params(&def.parameters);
        let (mut body, yields) = self.body(span, &params, |it| it.block(&def.body));
        let wrapper = def.decorator_list.iter().find(|decorator| !keeps_results(self.text(&decorator.expression)));
        if contract.is_some() && (wrapper.is_some() || yields || def.is_async) {
            let (span, why) = (
                wrapper.map_or(self.span(&def.name), |x| self.span(x)),
                "callers do not get what this function's body returns".to_owned(),
            );
            body.insert(0, Stmt { span, kind: StmtKind::NotAnalysed { why, names: Vec::new() } });
        }
        let target = self.bind(&def.name);
        let name = self.read(&def.name);
        let function = Function {
            name: name.clone(),
            name_span: self.span(&def.name),
            span,
            params,
            returns: def.returns.as_deref().map(|annotation| self.annotation(annotation)),
            body: (contract.is_none() || !is_stub(&def.body)).then_some(body),
            contract,
            curried: false,
        };
        into.push(assign(span, target.clone(), Expr::new(span, ExprKind::Function(Arc::new(function)))));
        // Calling one of these does not run its body.
        if yields || def.is_async {
            let what = if def.is_async { "an async function" } else { "a generator function" };
            into.push(assign(span, target.clone(), opaque(span, what, vec![variable(span, &name)])));
        }
        decorate(decorators, &target, &name, into);
    }

    pub(super) fn lambda(&mut self, lambda: &ast::ExprLambda) -> ExprKind {
        let span = self.span(lambda);
        let params = lambda.parameters.as_deref().map(|parameters| self.params(parameters)).unwrap_or_default();
        let (body, yields) = self.body(span, &params, |it| {
            vec![Stmt { span: it.span(&*lambda.body), kind: StmtKind::Return(it.expr(&lambda.body)) }]
        });
        let (name, body) = (Name::default(), Some(body));
        let function =
            Function { name, name_span: span, span, params, returns: None, body, contract: None, curried: false };
        let function = ExprKind::Function(Arc::new(function));
        if yields { ExprKind::Opaque("a generator function".into(), vec![Expr::new(span, function)]) } else { function }
    }

    /// The body of a function, and whether it yields.
    fn body(&mut self, span: Span, params: &[Param], lower: impl FnOnce(&mut Self) -> Vec<Stmt>) -> (Vec<Stmt>, bool) {
        self.scopes.push(Scope::Function(FunctionScope::default()));
        let loops = std::mem::take(&mut self.loops);
        let mut body = lower(self);
        self.loops = loops;
        let Some(Scope::Function(scope)) = self.scopes.pop() else { unreachable!("scopes are pushed in pairs") };
        let is_param = |name: &Name| params.iter().any(|param| param.name == name);
        // `Pattern::Outer` stops at the nearest scope that has the name, which is then this one.
        if let Some(name) = scope.global_inside.iter().find(|name| is_param(name) || scope.bound.contains(name)) {
            let why = format!("`{name}` is local here, and `global` in a function inside");
            body = vec![not_analysed(span, &why, parse::names(span.text(self.source), true))];
        }
        let hoisted = scope.hoisted.into_iter().filter(|name| !is_param(name));
        body.splice(
            ..0,
            hoisted.map(|name| assign(span, Pattern::Bind(name), opaque(span, "an unbound name", vec![]))),
        );
        (body, scope.yields)
    }

    fn params(&mut self, all: &ast::Parameters) -> Vec<Param> {
        fn defaulted(
            it: &ast::ParameterWithDefault,
            kind: ParamKind,
        ) -> (&ast::Parameter, Option<&ast::Expr>, ParamKind) {
            (&it.parameter, it.default.as_deref(), kind)
        }
        (all.posonlyargs.iter().chain(&all.args).map(|it| defaulted(it, ParamKind::Either)))
            .chain(all.vararg.as_deref().map(|it| (it, None, ParamKind::Rest)))
            .chain(all.kwonlyargs.iter().map(|it| defaulted(it, ParamKind::ByName)))
            .chain(all.kwarg.as_deref().map(|it| (it, None, ParamKind::NamedRest)))
            .map(|(parameter, default, kind)| Param {
                name: parameter.name.as_str().into(),
                span: self.span(&parameter.name),
                kind,
                // On `*args` and `**options`, an annotation is about each item.
                annotation: (parameter.annotation.as_deref())
                    .filter(|_| matches!(kind, ParamKind::Either | ParamKind::ByName))
                    .map(|annotation| self.annotation(annotation))
                    .map(|of| if default.is_some_and(ast::Expr::is_none_literal_expr) { of.or_none() } else { of }),
                default: default.map(|default| self.expr(default)),
            })
            .collect()
    }

    pub(super) fn class(&mut self, def: &ast::StmtClassDef, into: &mut Vec<Stmt>) {
        let span = self.span(def);
        let decorators = self.decorators(&def.decorator_list, &def.name, into);
        let bases = def.arguments.as_deref().map(|bases| self.arguments(bases)).unwrap_or_default();
        let mut bases: Vec<Expr> = bases.into_iter().map(|base| base.value).collect();
        let name = match self.scopes.last() {
            Some(Scope::Class { name, .. }) => format_compact!("{name}.{}", def.name),
            _ => def.name.as_str().into(),
        };
        self.scopes.push(Scope::Class { name, members: Vec::new(), outer: Default::default() });
        into.extend(self.block(&def.body));
        let Some(Scope::Class { name, members, .. }) = self.scopes.last() else {
            unreachable!("scopes are pushed in pairs")
        };
        let members = members
            .iter()
            .map(|member| (self.attribute(member), variable(span, &format_compact!("{name}.{member}"))))
            .collect();
        let name = name.clone();
        self.scopes.pop();
        let annotated = def.body.iter().filter_map(ast::Stmt::as_ann_assign_stmt);
        if annotated
            .clone()
            .any(|field| ["InitVar", "KW_ONLY"].iter().any(|it| self.text(&*field.annotation).contains(it)))
        {
            bases.push(opaque(span, "a field that is no attribute", Vec::new()));
        }
        let fields = annotated
            .filter(|field| !self.text(&*field.annotation).contains("ClassVar"))
            .filter_map(|field| Some(field.target.as_name_expr()?.id.as_str().into()))
            .collect();
        let class = ExprKind::Class(Box::new(Class { name, bases, members, fields, constructor: self.data_type(def) }));
        let target = self.bind(&def.name);
        let decorated = |class: Expr, decorator: Expr| call(decorator.span, decorator, [class]);
        into.push(assign(
            span,
            target,
            decorators.into_iter().rfold(Expr::new(self.span(&def.name), class), decorated),
        ));
    }

    /// Decorators are evaluated before the name is bound, which matters where they mention it: `@size.setter`.
    fn decorators(&mut self, list: &[ast::Decorator], name: &str, into: &mut Vec<Stmt>) -> Vec<Expr> {
        let lower = |decorator: &ast::Decorator| {
            let lowered = self.expr(&decorator.expression);
            if !self.text(decorator).contains(name) {
                return lowered;
            }
            let (span, kept) = (lowered.span, self.temporary("decorator"));
            into.push(assign(span, Pattern::Bind(kept.clone()), lowered));
            variable(span, &kept)
        };
        list.iter().map(lower).collect()
    }
}

/// Whether a body is only `...`, perhaps after a docstring.
fn is_stub(body: &[ast::Stmt]) -> bool {
    let value = |statement: &ast::Stmt, wanted: fn(&ast::Expr) -> bool| {
        statement.as_expr_stmt().is_some_and(|it| wanted(&it.value))
    };
    body.split_last().is_some_and(|(last, earlier)| {
        value(last, ast::Expr::is_ellipsis_literal_expr)
            && earlier.iter().all(|it| value(it, ast::Expr::is_string_literal_expr))
    })
}

/// Whether a decorator leaves a function's results as they are.
fn keeps_results(decorator: &str) -> bool {
    let name = decorator.split('(').next().unwrap_or_default();
    matches!(name.trim_start_matches("functools."), "staticmethod" | "classmethod" | "property" | "cache" | "lru_cache")
}

fn decorate(decorators: Vec<Expr>, target: &Pattern, name: &Name, into: &mut Vec<Stmt>) {
    for decorator in decorators.into_iter().rev() {
        let span = decorator.span;
        into.push(assign(span, target.clone(), call(span, decorator, [variable(span, name)])));
    }
}
