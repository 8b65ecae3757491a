//! `match`, as a ladder of conditions: Python goes on where no case fits, and binds in the running function.

use ruff_python_ast as ast;
use statproof_core::{Expr, ExprKind, Indexing, Number, Operator, Pattern, Span, Stmt};

use super::statement::ladder;
use super::{Lowerer, assign, call_library, join, opaque, variable};

impl Lowerer<'_> {
    pub(super) fn matching(&mut self, matching: &ast::StmtMatch, into: &mut Vec<Stmt>) {
        let (value, kept) = (self.expr(&matching.subject), self.temporary("subject"));
        let subject = variable(value.span, &kept);
        let is_sequence = matches!(&*matching.subject, ast::Expr::Tuple(_) | ast::Expr::List(_));
        into.push(assign(value.span, Pattern::Bind(kept), value));
        let arms = self.nested(matching.cases.len(), subject.span, |it| {
            let arm = |case: &ast::MatchCase| {
                let mut conditions = vec![it.fits(&case.pattern, &subject, is_sequence)];
                conditions.extend(case.guard.as_deref().map(|guard| it.expr(guard)));
                let always = case.guard.is_none() && case.pattern.is_wildcard();
                (it.span(case), join(conditions, ExprKind::And).filter(|_| !always), it.block(&case.body))
            };
            matching.cases.iter().map(arm).collect()
        });
        into.extend(ladder(arms.unwrap_or_default()));
    }

    /// A condition that binds the pattern's names once all of it fits.
    fn fits(&mut self, pattern: &ast::Pattern, subject: &Expr, is_sequence: bool) -> Expr {
        let span = self.span(pattern);
        let (mut conditions, mut bindings) = (Vec::new(), Vec::new());
        self.nested(1, span, |it| it.take_apart(pattern, subject, is_sequence, &mut conditions, &mut bindings));
        let fits = Expr::new(span, ExprKind::Bool(true));
        if !bindings.is_empty() {
            conditions.push(Expr::new(span, ExprKind::Block(bindings, Box::new(fits.clone()))));
        }
        self.nested(conditions.len(), span, |_| join(conditions, ExprKind::And)).flatten().unwrap_or(fits)
    }

    fn take_apart(
        &mut self,
        pattern: &ast::Pattern,
        subject: &Expr,
        is_sequence: bool,
        conditions: &mut Vec<Expr>,
        bindings: &mut Vec<Stmt>,
    ) {
        let span = self.span(pattern);
        let mut parts: Vec<(&ast::Pattern, Expr)> = Vec::new();
        let mut captured = None;
        let mut unreadable = |what: &str| {
            conditions.push(opaque(span, what, vec![subject.clone()]));
            opaque(span, what, vec![subject.clone()])
        };
        match pattern {
            ast::Pattern::MatchValue(value) => {
                conditions.push(binary(span, Operator::Equal, subject.clone(), self.expr(&value.value)))
            }
            ast::Pattern::MatchSingleton(singleton) => {
                let value = match singleton.value {
                    ast::Singleton::None => ExprKind::Nothing,
                    truth => ExprKind::Bool(truth == ast::Singleton::True),
                };
                conditions.push(binary(span, Operator::Is, subject.clone(), Expr::new(span, value)));
            }
            ast::Pattern::MatchAs(named) => {
                parts.extend(named.pattern.as_deref().map(|inner| (inner, subject.clone())));
                captured = named.name.as_ref().map(|name| (name, subject.clone()));
            }
            ast::Pattern::MatchStar(rest) => {
                captured = rest.name.as_ref().map(|name| (name, call_library(span, "builtins.list", [subject.clone()])))
            }
            ast::Pattern::MatchOr(any) => {
                let either = self.nested(any.patterns.len(), span, |it| {
                    join(any.patterns.iter().map(|one| it.fits(one, subject, is_sequence)), ExprKind::Or)
                });
                conditions.extend(either.flatten());
            }
            ast::Pattern::MatchSequence(sequence) => {
                conditions.extend((!is_sequence).then(|| call_library(span, "match.is_sequence", [subject.clone()])));
                parts = items(span, &sequence.patterns, subject, conditions);
            }
            ast::Pattern::MatchMapping(mapping) => {
                let part = unreadable("a mapping pattern");
                parts.extend(mapping.patterns.iter().map(|inner| (inner, part.clone())));
                captured = mapping.rest.as_ref().map(|name| (name, part));
            }
            ast::Pattern::MatchClass(class) => {
                let part = unreadable("a class pattern");
                let named = class.arguments.keywords.iter().map(|keyword| &keyword.pattern);
                parts.extend(class.arguments.patterns.iter().chain(named).map(|inner| (inner, part.clone())));
            }
        }
        for (inner, part) in parts {
            self.nested(2, span, |it| it.take_apart(inner, &part, false, conditions, bindings));
        }
        bindings.extend(captured.map(|(name, value)| assign(span, self.bind(name), value)));
    }
}

fn binary(span: Span, operator: Operator, left: Expr, right: Expr) -> Expr {
    Expr::new(span, ExprKind::Binary(operator, Box::new(left), Box::new(right)))
}

/// Checks the length, and gives each pattern its item.
fn items<'p>(
    span: Span,
    patterns: &'p [ast::Pattern],
    subject: &Expr,
    conditions: &mut Vec<Expr>,
) -> Vec<(&'p ast::Pattern, Expr)> {
    let int = |value: i64| Expr::new(span, ExprKind::Int(Number::from(value)));
    let nothing = || Expr::new(span, ExprKind::Nothing);
    let count = patterns.len() as i64;
    let star = patterns.iter().position(ast::Pattern::is_match_star).map(|at| at as i64);
    let length = call_library(span, "builtins.len", [subject.clone()]);
    conditions.push(match star {
        Some(_) => binary(span, Operator::GreaterEqual, length, int(count - 1)),
        None => binary(span, Operator::Equal, length, int(count)),
    });
    let position = |at: i64| match star {
        Some(star) if at == star => {
            let stop = if at + 1 == count { nothing() } else { int(at + 1 - count) };
            Expr::new(span, ExprKind::Slice(Box::new([int(at), stop, nothing()])))
        }
        Some(star) if at > star => int(at - count),
        _ => int(at),
    };
    let item = |at| Expr::new(span, ExprKind::Index(Indexing::Wrapping, Box::new(subject.clone()), vec![position(at)]));
    patterns.iter().zip((0..).map(item)).collect()
}
