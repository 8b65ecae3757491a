//! Statements.

use compact_str::format_compact;
use ruff_python_ast as ast;
use statproof_core::{
    Above, Expr, ExprKind, Handler, Loop, LoopContract, LoopHead, Name, Pattern, Span, Stmt, StmtKind, Try, is_among,
};

use super::expression::operator;
use super::scope::Scope;
use super::{Lowerer, assign, call, call_library, opaque, variable};

/// Context managers of well-known libraries that let every exception through.
const TRANSPARENT_MANAGERS: &str = "open catch_warnings errstate printoptions option_context rc_context context \
    axes_style plotting_context PdfPages ExcelWriter ExcelFile File ZipFile TemporaryDirectory NamedTemporaryFile \
    redirect_stdout redirect_stderr no_grad tqdm Pool ThreadPoolExecutor ProcessPoolExecutor";

impl Lowerer<'_> {
    pub(super) fn statement(&mut self, stmt: &ast::Stmt, above: &mut Above, into: &mut Vec<Stmt>) {
        let span = self.span(stmt);
        let in_function = matches!(self.scopes.last(), Some(Scope::Function(_)));
        let kind = match stmt {
            ast::Stmt::FunctionDef(def) => return self.function(def, above.contract.take(), into),
            ast::Stmt::ClassDef(def) => return self.class(def, into),
            ast::Stmt::With(with) => return self.with(with, into),
            ast::Stmt::Match(matching) => return self.matching(matching, into),
            ast::Stmt::Import(import) => return self.import(import, into),
            ast::Stmt::ImportFrom(import) => return self.import_from(import, into),
            ast::Stmt::Delete(delete) => return delete.targets.iter().for_each(|target| self.delete(target, into)),
            ast::Stmt::Global(global) => return global.names.iter().for_each(|name| self.declare_outer(name, true)),
            ast::Stmt::Nonlocal(outer) => return outer.names.iter().for_each(|name| self.declare_outer(name, false)),
            ast::Stmt::Pass(_) | ast::Stmt::IpyEscapeCommand(_) => return,
            ast::Stmt::Expr(alone)
                if alone.value.is_string_literal_expr() || alone.value.is_ellipsis_literal_expr() =>
            {
                return;
            }
            ast::Stmt::Expr(alone) => StmtKind::Expr(self.expr(&alone.value)),
            ast::Stmt::Return(_) if !in_function => {
                return into.push(self.invalid(span, "`return` outside a function"));
            }
            ast::Stmt::Return(exit) => StmtKind::Return(self.optional(exit.value.as_deref(), span)),
            ast::Stmt::Break(_) | ast::Stmt::Continue(_) if self.loops == 0 => {
                return into.push(self.invalid(span, &format!("`{}` outside a loop", self.text(stmt))));
            }
            ast::Stmt::Break(_) => StmtKind::Break,
            ast::Stmt::Continue(_) => StmtKind::Continue,
            ast::Stmt::Assign(assignment) => {
                let value = self.expr(&assignment.value);
                match assignment.targets.as_slice() {
                    [target] => StmtKind::Assign(self.target(target), value),
                    targets => StmtKind::Assign(Pattern::All(self.targets(targets)), value),
                }
            }
            ast::Stmt::AnnAssign(assignment) => {
                let Some(value) = assignment.value.as_deref().map(|value| self.expr(value)) else { return };
                StmtKind::Assign(self.target(&assignment.target), value)
            }
            ast::Stmt::AugAssign(update) => match operator(update.op) {
                Ok(operator) => {
                    let value = self.expr(&update.value);
                    StmtKind::Update(self.target(&update.target), operator, value)
                }
                Err(function) => {
                    let operands = [self.expr(&update.target), self.expr(&update.value)];
                    let value = call_library(span, &format!("operator.i{function}"), operands);
                    StmtKind::Assign(self.target(&update.target), value)
                }
            },
            ast::Stmt::TypeAlias(alias) => StmtKind::Assign(self.target(&alias.name), opaque(span, "a type", vec![])),
            ast::Stmt::If(choice) => {
                let Some(kind) = self.nested(choice.elif_else_clauses.len(), span, |it| it.choice(choice)) else {
                    return;
                };
                kind
            }
            ast::Stmt::While(repeat) => {
                let head = LoopHead::While(self.expr(&repeat.test));
                self.repeat(head, &repeat.body, &repeat.orelse, std::mem::take(&mut above.loop_contract))
            }
            ast::Stmt::For(repeat) => {
                let over = self.iterable(&repeat.iter, repeat.is_async);
                let head = LoopHead::For(self.target(&repeat.target), over);
                self.repeat(head, &repeat.body, &repeat.orelse, std::mem::take(&mut above.loop_contract))
            }
            ast::Stmt::Raise(raise) => StmtKind::Raise(raise.exc.as_deref().map(|raised| self.expr(raised))),
            ast::Stmt::Assert(assertion) => StmtKind::Assert(self.expr(&assertion.test)),
            ast::Stmt::Try(attempt) => StmtKind::Try(Box::new(Try {
                body: self.block(&attempt.body),
                handlers: attempt.handlers.iter().map(|handler| self.handler(handler)).collect(),
                otherwise: self.block(&attempt.orelse),
                finally: self.block(&attempt.finalbody),
            })),
        };
        into.push(Stmt { span, kind });
    }

    fn choice(&mut self, choice: &ast::StmtIf) -> StmtKind {
        let (condition, then) = (self.expr(&choice.test), self.block(&choice.body));
        let arms = choice.elif_else_clauses.iter().map(|clause| {
            (self.span(clause), clause.test.as_ref().map(|test| self.expr(test)), self.block(&clause.body))
        });
        StmtKind::If(condition, then, ladder(arms.collect()))
    }

    fn repeat(&mut self, head: LoopHead, body: &[ast::Stmt], orelse: &[ast::Stmt], contract: LoopContract) -> StmtKind {
        self.loops += 1;
        let body = self.block(body);
        self.loops -= 1;
        StmtKind::Loop(Box::new(Loop { head, body, otherwise: self.block(orelse), contract }))
    }

    fn handler(&mut self, ast::ExceptHandler::ExceptHandler(handler): &ast::ExceptHandler) -> Handler {
        let catches = handler.type_.as_deref().map(|caught| self.expr(caught));
        let target = handler.name.as_ref().map(|name| (self.span(name), self.bind(name)));
        let mut body = self.block(&handler.body);
        let name = target.map(|(span, target)| match target {
            Pattern::Bind(name) => name,
            outer => {
                let caught = self.temporary("caught");
                body.insert(0, assign(span, outer, variable(span, &caught)));
                caught
            }
        });
        Handler { catches, name, body }
    }

    fn with(&mut self, with: &ast::StmtWith, into: &mut Vec<Stmt>) {
        let mut may_swallow = None;
        for item in &with.items {
            let (span, manager) = (self.span(item), self.expr(&item.context_expr));
            if !self.is_transparent(&item.context_expr) {
                may_swallow = Some(span);
            }
            let target = item.optional_vars.as_deref().map_or(Pattern::Ignore, |target| self.target(target));
            into.push(assign(span, target, opaque(span, "a context manager", vec![manager])));
        }
        let body = self.block(&with.body);
        let Some(span) = may_swallow else { return into.extend(body) };
        let catches = Some(opaque(span, "the exceptions that a context manager swallows", vec![]));
        let handlers = vec![Handler { catches, name: None, body: Vec::new() }];
        let attempt = Try { body, handlers, otherwise: Vec::new(), finally: Vec::new() };
        into.push(Stmt { span: self.span(with), kind: StmtKind::Try(Box::new(attempt)) });
    }

    fn is_transparent(&self, manager: &ast::Expr) -> bool {
        let ast::Expr::Call(made) = manager else { return false };
        let name = self.text(&*made.func).rsplit('.').next().unwrap_or("");
        let is_own = || ["def", "class", "as"].iter().any(|word| self.source.contains(&format!("{word} {name}")));
        is_among(TRANSPARENT_MANAGERS, name) && !(self.contracts.has_contracts() && is_own())
    }

    fn import(&mut self, import: &ast::StmtImport, into: &mut Vec<Stmt>) {
        for alias in &import.names {
            let root = alias.name.split('.').next().unwrap_or("");
            let (name, path) = alias.asname.as_ref().map_or((root, root), |name| (name.as_str(), alias.name.as_str()));
            into.push(self.imported(self.span(alias), name, path.into()));
        }
    }

    fn import_from(&mut self, import: &ast::StmtImportFrom, into: &mut Vec<Stmt>) {
        let dots = ".".repeat(import.level as usize);
        let module = import.module.as_ref().map_or("", |module| module.as_str());
        for alias in &import.names {
            if alias.name.as_str() == "*" {
                into.push(Stmt { span: self.span(import), kind: StmtKind::Open(format_compact!("{dots}{module}")) });
            } else {
                let path = format_compact!("{dots}{module}{}{}", if module.is_empty() { "" } else { "." }, alias.name);
                into.push(self.imported(self.span(alias), alias.asname.as_ref().unwrap_or(&alias.name), path));
            }
        }
    }

    fn imported(&mut self, span: Span, name: &str, path: Name) -> Stmt {
        assign(span, self.bind(name), Expr::new(span, ExprKind::Library(path)))
    }

    fn delete(&mut self, target: &ast::Expr, into: &mut Vec<Stmt>) {
        let span = self.span(target);
        let deletion = match target {
            ast::Expr::Tuple(ast::ExprTuple { elts, .. }) | ast::Expr::List(ast::ExprList { elts, .. }) => {
                self.nested(1, span, |it| elts.iter().for_each(|target| it.delete(target, into)));
                return;
            }
            ast::Expr::Subscript(item) => {
                let method = ExprKind::Field(Box::new(self.expr(&item.value)), "__delitem__".into());
                call(span, Expr::new(span, method), [self.expr(&item.slice)])
            }
            ast::Expr::Attribute(field) => opaque(span, "`del` of an attribute", vec![self.expr(&field.value)]),
            name => return into.push(assign(span, self.target(name), opaque(span, "a deleted name", vec![]))),
        };
        into.push(Stmt { span, kind: StmtKind::Expr(deletion) });
    }

    fn targets(&mut self, targets: &[ast::Expr]) -> Vec<Pattern> {
        targets.iter().map(|target| self.target(target)).collect()
    }

    pub(super) fn target(&mut self, target: &ast::Expr) -> Pattern {
        let lower = |it: &mut Self| match target {
            ast::Expr::Name(name) => it.bind(&name.id),
            ast::Expr::Tuple(ast::ExprTuple { elts, .. }) | ast::Expr::List(ast::ExprList { elts, .. }) => {
                Pattern::Sequence(it.targets(elts))
            }
            ast::Expr::Starred(rest) => Pattern::Rest(Box::new(it.target(&rest.value))),
            place => Pattern::Place(Box::new(it.expr(place))),
        };
        self.nested(1, self.span(target), lower).unwrap_or(Pattern::Ignore)
    }
}

/// Nests arms that are tried in order. One without a condition is always taken.
pub fn ladder(arms: Vec<(Span, Option<Expr>, Vec<Stmt>)>) -> Vec<Stmt> {
    let end = arms.last().map_or(0, |(span, ..)| span.end);
    arms.into_iter().rfold(Vec::new(), |otherwise, (span, condition, body)| match condition {
        Some(condition) => vec![Stmt { span: Span { end, ..span }, kind: StmtKind::If(condition, body, otherwise) }],
        None => body,
    })
}
